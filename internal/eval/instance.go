package eval

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/addr"
	"willapply/internal/config"
	"willapply/internal/eval/funcs"
	"willapply/internal/schema"
)

// Instance is one instance of a resource. The embedded Block is its configuration.
type Instance struct {
	*Block
	Resource *Resource
	Key      addr.Key

	value      memo[cty.Value]
	attributes map[string]*memo[cty.Value]
	lifecycle  memo[bool]
}

// Address returns the absolute address of the instance.
func (i *Instance) Address() string { return i.Resource.Address() + string(i.Key) }

// Target returns the structured form of Address.
func (i *Instance) Target() addr.Target {
	return addr.Target{Calls: i.Resource.Module.callPath, Resource: i.Resource.Config.Resource, Key: i.Key}
}

// Value returns the value of a reference to the instance. It is an open object unless the schema is exact.
func (i *Instance) Value() cty.Value {
	return i.value.getOrCompute(i.evaluator(), i.Range, unknown, func() cty.Value {
		values := make(map[string]cty.Value, len(i.Fields)+1)
		for _, field := range i.Fields {
			values[field.Name] = i.computeAttribute(field.Name)
		}
		if i.Resource.Schema == nil {
			for name := range i.body.Attributes {
				values[name] = i.computeAttribute(name)
			}
			values[openAttribute] = unknown
		} else if !i.Resource.isSchemaExact {
			values[openAttribute] = cty.UnknownVal(cty.String)
		}
		return cty.ObjectVal(values)
	})
}

// Attribute returns the value of a reference to the attribute name of the instance.
func (i *Instance) Attribute(name string) cty.Value {
	return getOrCreate(&i.attributes, name, newZero).getOrCompute(i.evaluator(), i.Range, unknown, func() cty.Value {
		return i.computeAttribute(name)
	})
}

func (i *Instance) computeAttribute(name string) cty.Value {
	value := i.predictField(name)
	if i.MayHaveDrifted(name) {
		value = cty.UnknownVal(value.Type()).WithSameMarks(value)
	}
	value = i.resolveFromModel(name, value)
	value = i.resolveFromState(name, value)
	if i.Resource.Config.Kind == schema.Ephemeral {
		value = value.Mark(funcs.Ephemeral)
	}
	return value
}

// PreservesValue reports whether the provider plans the value of arg unchanged.
func (b *Block) PreservesValue(arg *Arg) bool {
	value, _ := arg.Value.Unmark()
	field := b.Fields.Get(arg.Name)
	switch {
	case value.IsNull():
		return false
	case (value.Type().IsMapType() || field == nil) && containsNull(value):
		return false // the plugin SDK removes null elements from a map
	case field == nil:
		// Without a schema, the argument may represent blocks or be converted to another type.
		return b.Fields == nil && (!value.IsKnown() ||
			value.Type() == cty.String && value.AsString() != "" ||
			!value.Type().IsPrimitiveType() && !config.IsJSON(arg.Range()))
	case field.Is(schema.Rewritten|schema.WriteOnly|schema.BlockOrValue) || field.Nesting != schema.Leaf,
		field.Is(schema.Computed) && b.Instance.Resource.Config.Kind != schema.Managed:
		return false
	}
	// The plugin SDK does not distinguish an empty value from null.
	return !value.IsKnown() || !isEmpty(value)
}

// isEmpty reports whether the known, unmarked value is an empty string or an empty collection.
func isEmpty(value cty.Value) bool {
	return value.RawEquals(cty.StringVal("")) || value.CanIterateElements() && value.LengthInt() == 0
}

func containsNull(collection cty.Value) bool {
	return slices.ContainsFunc(ListElements(collection), func(element Element) bool { return element.Value.IsNull() })
}

// predictField returns the value that the provider plans for the field name, or unknown if it cannot be predicted.
func (b *Block) predictField(name string) cty.Value {
	field := b.Fields.Get(name)
	value := unknown
	if field != nil {
		value = b.Instance.Resource.newUnknownValue(field)
	}
	arg := b.Arg(name)
	switch {
	case arg != nil && b.PreservesValue(arg):
		value = arg.Value
	case arg != nil && (field == nil || !field.Is(schema.WriteOnly)) && arg.Value.HasMarkDeep(funcs.Sensitive):
		value = value.Mark(funcs.Sensitive)
	case field != nil && field.Is(schema.Block) && !field.Is(schema.Pruned):
		value = b.predictNestedBlocks(field, value)
	}
	if field != nil && field.Is(schema.Sensitive) || arg != nil && b.hasSensitiveForEach {
		value = value.Mark(funcs.Sensitive)
	}
	return value
}

// predictNestedBlocks returns the planned value of the blocks of type field, or fallback if it cannot be predicted.
func (b *Block) predictNestedBlocks(field *schema.Field, fallback cty.Value) cty.Value {
	blocks := b.ListBlocks(field.Name)
	if len(blocks) == 0 && b.isPlannedAsAbsent(field) {
		return field.BuildNestedValue(nil, nil)
	}
	if len(blocks) == 0 || field.Nesting == schema.Set || b.Instance.Resource.Config.Kind != schema.Managed {
		return fallback // the provider may compute absent blocks, and a set merges equal blocks
	}
	objects := make([]cty.Value, len(blocks))
	labels := make([]string, len(blocks))
	for i, nested := range blocks {
		if nested.Condition != b.Condition {
			return fallback
		}
		values := make(map[string]cty.Value, len(field.Fields))
		for _, nestedField := range field.Fields {
			values[nestedField.Name] = nested.predictField(nestedField.Name)
		}
		if !b.Instance.Resource.isSchemaExact {
			values[openAttribute] = cty.UnknownVal(cty.String)
		}
		objects[i] = cty.ObjectVal(values)
		labels[i] = nested.Label
	}
	return field.BuildNestedValue(objects, labels)
}

// isPlannedAsAbsent reports whether the plan has no blocks of type field if b has none. The plugin SDK can compute
// blocks, which its schemas do not state, and can suppress the removal of an existing object's blocks.
func (b *Block) isPlannedAsAbsent(field *schema.Field) bool {
	i := b.Instance
	isCollection := (field.Nesting == schema.List || field.Nesting == schema.Set) && !field.Type().HasDynamicTypes()
	return field.Is(schema.KnownAtPlan) && isCollection && i.Resource.isSchemaExact &&
		i.Resource.Config.Kind == schema.Managed && !i.mayExist() && !i.IsImported()
}

// newUnknownValue returns an unknown value with the type of field. Its objects are open unless the schema is exact.
func (r *Resource) newUnknownValue(field *schema.Field) cty.Value {
	ty := field.Type()
	if r.isSchemaExact || ty.IsPrimitiveType() {
		return cty.UnknownVal(ty)
	}
	return cty.UnknownVal(field.WidenType(makeOpenType))
}
