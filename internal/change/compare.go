package change

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/eval"
	"willapply/internal/provenance"
	"willapply/internal/schema"
	"willapply/internal/state"
)

// maxUnorderedBlocks limits the nested blocks of one type that are matched in any order, which takes quadratic time.
const maxUnorderedBlocks = 100

// recordedBlock contains the attributes of an object, or of one of its nested blocks, in the state.
type recordedBlock = map[string]json.RawMessage

// jsonNull is the recorded value of each field of a block that the state does not contain.
var jsonNull = json.RawMessage("null")

// difference is an argument or a nested block whose configuration does not match the state.
type difference struct {
	key    schema.Key
	arg    *eval.Arg // nil for a block and for an omitted argument
	effect effect
	// isUncertain is true if the value only differs if the replacement of another object does occur.
	isUncertain bool
}

// comparison compares the configuration of an instance with its object in the state.
type comparison struct {
	instance *eval.Instance
	object   *state.Object
	behavior *schema.Behavior // nil if none is recorded
}

// listDifferences returns the differences that neither ignore_changes nor the provider suppresses.
func (c comparison) listDifferences() []difference {
	if c.instance.Resource.Config.IgnoreAllChanges {
		return nil
	}
	return slices.DeleteFunc(c.compareBlock(c.instance.Block, c.object.Attributes()), func(d difference) bool {
		return isSuppressedByMode(c.object, d.key)
	})
}

// compareBlock returns the differences between block and recorded. It skips the fields that are absent from recorded,
// because another provider version wrote the state.
func (c comparison) compareBlock(block *eval.Block, recorded recordedBlock) (differences []difference) {
	for _, arg := range block.ListArgs() {
		differences = append(differences, c.compareArgument(arg, recorded[arg.Name])...)
	}
	blockNames := block.ListBlockNames()
	for _, name := range blockNames {
		differences = append(differences, c.compareNestedBlocks(block, name, recorded[name])...)
	}
	for _, field := range block.Fields {
		if !isUnset(recorded[field.Name]) && block.Arg(field.Name) == nil && !slices.Contains(blockNames, field.Name) {
			differences = append(differences, c.compareOmitted(block, field, recorded[field.Name])...)
		}
	}
	return slices.DeleteFunc(differences, func(d difference) bool { return d.effect == suppressed })
}

// compareArgument returns at most one difference between arg and recorded.
func (c comparison) compareArgument(arg *eval.Arg, recorded json.RawMessage) []difference {
	key := arg.Key()
	field := arg.Block.Fields.Get(arg.Name)
	if recorded == nil || hasFlag(field, schema.WriteOnly) {
		return nil
	}
	if isUnsetValue(arg.Value) {
		return c.compareOmitted(arg.Block, field, recorded)
	}
	value, recorded, isCompared := c.removeIgnored(key, arg.Value, recorded)
	if !isCompared {
		return nil
	}
	mayChange, isCertain := dependsOnNewObject(arg)
	isEquivalent := isEquivalentArgument(arg.Name, field, value, recorded)
	if isEquivalent && !mayChange {
		return nil
	}
	d := difference{key: key, arg: arg, effect: c.predictEffect(key, recorded, formatTransitionValue(value))}
	if isEquivalent && !isCertain {
		d.isUncertain = true
		d.effect = min(d.effect, mayReplace)
	}
	return []difference{d}
}

// removeIgnored returns value and recorded without the map keys that ignore_changes lists.
// isCompared is false if ignore_changes covers the field key or a part of a value that is not a map.
func (c comparison) removeIgnored(
	key schema.Key, value cty.Value, recorded json.RawMessage,
) (_ cty.Value, _ json.RawMessage, isCompared bool) {
	if len(c.instance.Resource.Config.IgnoreChanges) == 0 {
		return value, recorded, true
	}
	var members map[string]json.RawMessage
	if !value.IsKnown() || !value.Type().IsMapType() || json.Unmarshal(recorded, &members) != nil {
		return value, recorded, !c.instance.IgnoresKey(key)
	}
	isIgnored := func(name string) bool { return c.instance.IgnoresKey(key.Child(name)) }
	maps.DeleteFunc(members, func(name string, _ json.RawMessage) bool { return isIgnored(name) })
	recorded, err := json.Marshal(members)
	elements := map[string]cty.Value{}
	for _, element := range eval.ListElements(value) {
		if name, _ := element.AsString(); !isIgnored(name) {
			elements[name] = element.Value
		}
	}
	if len(elements) == 0 {
		return cty.MapValEmpty(value.Type().ElementType()), recorded, err == nil
	}
	return cty.MapVal(elements), recorded, err == nil
}

// compareOmitted returns at most one difference between field, which block leaves unset, and recorded.
// field may be nil.
func (c comparison) compareOmitted(block *eval.Block, field *schema.Field, recorded json.RawMessage) []difference {
	if field == nil || !field.IsSettable() || field.Is(schema.Computed|schema.WriteOnly) {
		return nil
	}
	key := block.Path.Child(field.Name)
	_, recorded, isCompared := c.removeIgnored(key, cty.NullVal(field.Type()), recorded)
	if !isCompared || isUnset(recorded) || isImplicitValue(field.Name, recorded) {
		return nil
	}
	d := difference{key: key, arg: block.Arg(field.Name)}
	defaultValue, hasDefault := c.behavior.FindDefault(key)
	prior, _ := state.DecodeString(recorded)
	removalEffect, isRecorded := c.findTransition(key, recorded, schema.Unset)
	switch {
	// A provider may store 0 for a number that does not apply to the object, whatever its default is.
	case hasDefault && (prior == "0" || AreEquivalentStrings(defaultValue, prior) && defaultValue != ""),
		!hasDefault && containsOnlyZeros(recorded):
		return nil
	case isRecorded:
		d.effect = removalEffect
	case hasDefault:
		d.effect = c.predictEffect(key, recorded, defaultValue)
	case field.Nesting == schema.Leaf && field.Type().IsCollectionType(): // It cannot have a default.
		d.effect = min(c.predictEffect(key, recorded, schema.Unset), mayReplace)
	default:
		return nil // No schema shows the default of an argument, or that a block is computed.
	}
	return []difference{d}
}

// compareNestedBlocks returns the differences between the blocks of type name in parent and recorded.
func (c comparison) compareNestedBlocks(parent *eval.Block, name string, recorded json.RawMessage) []difference {
	field := parent.Fields.Get(name)
	key := parent.Path.Child(name)
	recordedBlocks, ok := decodeBlocks(recorded)
	if !ok || c.instance.IgnoresKey(key) || field != nil && field.Nesting == schema.Map {
		return nil
	}
	blocks := parent.ListBlocks(name)
	if len(blocks) == 0 {
		return c.compareOmitted(parent, field, recorded)
	}
	isSet := field != nil && field.Nesting == schema.Set
	var differences []difference
	for i, block := range blocks {
		switch {
		case block.Condition != parent.Condition:
			return differences // The number of blocks, and the indexes from i on, depend on an unknown for_each.
		case (isSet || len(blocks) > 1) && c.mayMatchAnyBlock(block, recordedBlocks):
		case i >= len(recordedBlocks):
			differences = append(differences, c.compareAddedBlock(block)...)
		case isSet && len(recordedBlocks) > 1:
			differences = append(differences, difference{key: key, effect: predictBlockEffect(field)})
		default:
			differences = append(differences, c.compareBlock(block, recordedBlocks[i])...)
		}
	}
	if len(recordedBlocks) > len(blocks) {
		differences = append(differences, difference{key: key, effect: predictBlockEffect(field)})
	}
	return differences
}

// mayMatchAnyBlock reports whether block equals one of candidates, or there are too many to compare.
func (c comparison) mayMatchAnyBlock(block *eval.Block, candidates []recordedBlock) bool {
	return len(candidates) > maxUnorderedBlocks || slices.ContainsFunc(candidates, func(candidate recordedBlock) bool {
		return len(c.compareBlock(block, candidate)) == 0
	})
}

// compareAddedBlock returns the differences of a block that the state does not contain. There are none if the block
// only sets zero values, because APIs omit such an object, and providers then suppress the difference.
func (c comparison) compareAddedBlock(block *eval.Block) []difference {
	recorded := recordedBlock{}
	for _, arg := range block.ListArgs() {
		recorded[arg.Name] = jsonNull
	}
	for _, name := range block.ListBlockNames() {
		recorded[name] = jsonNull
	}
	differences := c.compareBlock(block, recorded)
	if len(differences) == 0 && len(recorded) > 0 {
		return nil
	}
	added := difference{key: block.Path, effect: updates}
	if block.Fields == nil {
		added.effect = mayReplace
	}
	if blockEffect, found := c.findTransition(block.Path, jsonNull, schema.AnyValue); found {
		added.effect = blockEffect
		for i := range differences {
			differences[i].effect = min(differences[i].effect, blockEffect)
		}
	}
	return append([]difference{added}, differences...)
}

// decodeBlocks decodes an array of blocks, a single block or null. It returns false for any other value.
func decodeBlocks(recorded json.RawMessage) ([]recordedBlock, bool) {
	var blocks []recordedBlock
	if json.Unmarshal(recorded, &blocks) == nil {
		return blocks, true
	}
	var block recordedBlock
	err := json.Unmarshal(recorded, &block)
	return []recordedBlock{block}, err == nil
}

// isUnsetValue reports whether value is null, "" or an empty collection, which the plugin SDK does not distinguish.
func isUnsetValue(value cty.Value) bool {
	value, _ = value.Unmark()
	return value.IsKnown() && (value.IsNull() || value.RawEquals(cty.StringVal("")) ||
		value.CanIterateElements() && value.LengthInt() == 0)
}

// dependsOnNewObject reports whether arg is unknown because it derives from an object that may be created or
// replaced. isCertain is true if the value is also unknown in the engine's plan.
func dependsOnNewObject(arg *eval.Arg) (mayChange, isCertain bool) {
	if arg.Value.IsWhollyKnown() {
		return false, false
	}
	causes, _ := provenance.FindCauses(arg.ScopedExpr)
	for _, cause := range causes {
		if cause.KnownAt != provenance.DuringPlan {
			return true, true
		}
		mayChange = mayChange || cause.Instance != nil && cause.Instance.PlannedAction() == eval.MayBeCreated
	}
	return mayChange, false
}

// hasFlag reports whether field is not nil and has flag.
func hasFlag(field *schema.Field, flag schema.Flags) bool { return field != nil && field.Is(flag) }
