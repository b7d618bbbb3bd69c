package query

import (
	"slices"
	"strings"

	"willapply/internal/eval"
	"willapply/internal/schema"
)

// Object is a resource instance, one of its nested blocks, or a RemoteObject.
// A lookup that fails returns an unresolved Object, whose values are all unknown.
type Object struct {
	runner *runner
	// At most one of block and remote is set.
	block  *eval.Block
	remote *RemoteObject
}

func (r *runner) newObject(instance *eval.Instance) Object {
	return Object{block: instance.Block, runner: r}
}

// isCertain reports whether block exists whenever the current instance exists.
func (r *runner) isCertain(block *eval.Block) bool {
	return block.Condition == "" || block.Condition == r.currentInstance.Condition
}

// IsResolved reports whether the object is in the configuration or was fetched from the account.
func (o Object) IsResolved() bool { return o.block != nil || o.remote != nil }

// Type returns the type of the object's resource in the syntax of Rule.ResourceTypes, or "" if o is unresolved.
func (o Object) Type() string {
	switch {
	case o.remote != nil:
		return o.remote.Type
	case o.block == nil:
		return ""
	}
	return formatTypeName(o.block.Instance.Resource)
}

// Resource returns the resource instance that contains o, which must be in the configuration.
func (o Object) Resource() Object { return o.runner.newObject(o.block.Instance) }

// Address returns the address of the resource instance that contains o, which must be in the configuration.
func (o Object) Address() string { return o.block.Instance.Address() }

// AsValue returns a value that locates a finding at the header of o. For a remote object, it returns the ID.
func (o Object) AsValue() Value {
	if o.remote != nil {
		return o.Get("id")
	}
	return Value{runner: o.runner, block: o.block}
}

// LookupBlocks returns the nested blocks at key that are certain to exist.
// isComplete is false if more blocks may exist, as with a dynamic block whose for_each is unknown.
func (o Object) LookupBlocks(key schema.Key) (blocks []Object, isComplete bool) {
	if o.remote != nil {
		remoteBlocks, found := o.remote.Blocks[key]
		for _, remote := range remoteBlocks {
			blocks = append(blocks, Object{remote: remote, runner: o.runner})
		}
		return blocks, found
	}
	if o.block == nil {
		return nil, false
	}
	name, rest, isNested := strings.Cut(string(key), ".")
	isComplete = o.block.Arg(name) == nil
	for _, block := range o.block.ListBlocks(name) {
		child := Object{block: block, runner: o.runner}
		switch {
		case !o.runner.isCertain(block):
			isComplete = false
		case isNested:
			descendants, hasAllDescendants := child.LookupBlocks(schema.Key(rest))
			blocks = append(blocks, descendants...)
			isComplete = isComplete && hasAllDescendants
		default:
			blocks = append(blocks, child)
		}
	}
	return blocks, isComplete
}

// ListBlocks returns the nested blocks at any of keys that are certain to exist.
func (o Object) ListBlocks(keys ...schema.Key) []Object {
	var all []Object
	for _, key := range keys {
		blocks, _ := o.LookupBlocks(key)
		all = append(all, blocks...)
	}
	return all
}

// ListBlockEntries returns the "key" and "value" arguments of each nested block at key.
func (o Object) ListBlockEntries(key schema.Key) []Entry {
	var entries []Entry
	for _, block := range o.ListBlocks(key) {
		entries = append(entries, Entry{Key: block.Get("key"), Value: block.Get("value")})
	}
	return entries
}

// CollectArgument returns the value of argument in each nested block at key.
// isComplete is false if more blocks may exist or some value is not a known, non-empty string.
func (o Object) CollectArgument(key, argument schema.Key) (values Values, isComplete bool) {
	blocks, isComplete := o.LookupBlocks(key)
	values = make(Values, len(blocks))
	for i, block := range blocks {
		values[i] = block.Get(argument)
		isComplete = isComplete && values[i].AsString() != ""
	}
	return values, isComplete
}

// Get returns the argument or nested block at key, following the first block of each type.
// If key is absent, Get tries aliases, which are the argument's names in other provider versions.
func (o Object) Get(key schema.Key, aliases ...schema.Key) Value {
	value := o.lookupValue(key)
	for _, alias := range aliases {
		if !value.isAbsent {
			break
		}
		if aliased := o.lookupValue(alias); !aliased.isAbsent {
			value = aliased
		}
	}
	return value
}

func (o Object) lookupValue(key schema.Key) Value {
	if o.remote != nil {
		return o.runner.newRemoteValue(o.remote.Fields[key])
	}
	if o.block == nil || o.mayHaveDrifted(key) {
		return Value{runner: o.runner}
	}
	name, rest, isNested := strings.Cut(string(key), ".")
	if arg := o.block.Arg(name); arg != nil && !arg.RawValue.IsNull() {
		value := o.newArgumentValue(arg)
		if isNested {
			return value.Get(strings.Split(rest, ".")...)
		}
		return value
	}
	blocks := o.block.ListBlocks(name)
	switch {
	case len(blocks) == 0:
		return Value{runner: o.runner, block: o.block, isAbsent: true, absentKey: key}
	case !o.runner.isCertain(blocks[0]):
		return Value{runner: o.runner}
	case isNested:
		return Object{block: blocks[0], runner: o.runner}.lookupValue(schema.Key(rest))
	}
	return Value{runner: o.runner, block: blocks[0]}
}

// mayHaveDrifted reports whether ignore_changes covers key, so that the remote value may differ from the configured.
func (o Object) mayHaveDrifted(key schema.Key) bool {
	instance := o.block.Instance
	if resource := instance.Resource.Config; !resource.IgnoreAllChanges && len(resource.IgnoreChanges) == 0 {
		return false
	}
	absoluteKey := o.block.Path.Child(string(key))
	return instance.MayHaveDrifted(absoluteKey.Names()[0]) && instance.IgnoresKey(absoluteKey)
}

// Is is shorthand for o.Get(key).Is(choices...).
func (o Object) Is(key schema.Key, choices ...string) Condition { return o.Get(key).Is(choices...) }

// IsNot is shorthand for o.Get(key).IsNot(choices...).
func (o Object) IsNot(key schema.Key, choices ...string) Condition {
	return o.Get(key).IsNot(choices...)
}

// Has is shorthand for o.Get(key, aliases...).IsSet().
func (o Object) Has(key schema.Key, aliases ...schema.Key) Condition {
	return o.Get(key, aliases...).IsSet()
}

// IsUnset is true if Value.IsUnset is true for key and for all otherKeys. Its only value is the value at key.
func (o Object) IsUnset(key schema.Key, otherKeys ...schema.Key) Condition {
	mayBeSet := func(other schema.Key) bool { return !o.lookupValue(other).IsUnset().IsTrue }
	condition := o.lookupValue(key).IsUnset()
	condition.IsTrue = condition.IsTrue && !slices.ContainsFunc(otherKeys, mayBeSet)
	return condition
}
