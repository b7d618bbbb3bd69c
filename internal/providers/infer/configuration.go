package infer

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/schema"
)

// configuration maps the fields that are set to their values.
// cty.NilVal means that a nested field has one object, which consists of the entries below its key.
type configuration map[schema.Key]cty.Value

// setField sets the field key to value and adds its enclosing blocks.
func (c configuration) setField(key schema.Key, value cty.Value) {
	c[key] = value
	for block := key.Parent(); block != ""; block = block.Parent() {
		c[block] = cty.NilVal
	}
}

func (c configuration) hasField(key schema.Key) bool {
	_, ok := c[key]
	return ok
}

// omitFields returns a copy of c without keys and their nested fields.
func (c configuration) omitFields(keys []schema.Key) configuration {
	remaining := maps.Clone(c)
	maps.DeleteFunc(remaining, func(key schema.Key, _ cty.Value) bool { return slices.ContainsFunc(keys, key.IsWithin) })
	return remaining
}

// generateValue returns a value of valueType. Different variants produce different values where possible.
func generateValue(valueType cty.Type, variant int) cty.Value {
	switch {
	case valueType == cty.Bool:
		return cty.BoolVal(variant%2 == 0)
	case valueType == cty.Number:
		return cty.NumberIntVal(int64(variant + 1))
	case valueType.IsCollectionType():
		return buildCollection(valueType, generateValue(valueType.ElementType(), variant))
	case valueType.IsObjectType():
		attributes := map[string]cty.Value{}
		for name, attributeType := range valueType.AttributeTypes() {
			attributes[name] = generateValue(attributeType, variant)
		}
		return cty.ObjectVal(attributes)
	case valueType.IsTupleType():
		return cty.NullVal(valueType)
	}
	return cty.StringVal(plainName + formatBase26(variant))
}

// formatBase26 formats n with the digits a to z.
func formatBase26(n int) string {
	if n < 26 {
		return string(rune('a' + n))
	}
	return formatBase26(n/26) + formatBase26(n%26)
}

// buildCollection returns a list, set or map of valueType with elements. For any other type, it returns elements[0].
func buildCollection(valueType cty.Type, elements ...cty.Value) cty.Value {
	switch {
	case !valueType.IsCollectionType():
		return elements[0]
	case len(elements) == 0 && valueType.IsListType():
		return cty.ListValEmpty(valueType.ElementType())
	case len(elements) == 0 && valueType.IsSetType():
		return cty.SetValEmpty(valueType.ElementType())
	case len(elements) == 0:
		return cty.MapValEmpty(valueType.ElementType())
	case valueType.IsListType():
		return cty.ListVal(elements)
	case valueType.IsSetType():
		return cty.SetVal(elements)
	}
	entries := map[string]cty.Value{}
	for i, element := range elements {
		entries[plainName+formatBase26(i)] = element
	}
	return cty.MapVal(entries)
}
