package eval

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/textfmt"
)

// openAttribute is the sentinel attribute of an open object: a resource value that may have more attributes than the
// available schema lists. It is preserved by merge and by conversion to a map. Its value is an unknown string if the
// schema is from another provider version, and has an unknown type if there is no schema.
const openAttribute = "\x00unlisted"

// isOpen reports whether value is an object or map that contains openAttribute.
func isOpen(value cty.Value) bool {
	if ty := value.Type(); !ty.IsMapType() {
		return ty.IsObjectType() && ty.HasAttribute(openAttribute)
	}
	value, _ = value.Unmark()
	return value.IsKnown() && !value.IsNull() && value.HasIndex(cty.StringVal(openAttribute)).True()
}

// makeOpenType returns ty with openAttribute added to each object type.
func makeOpenType(ty cty.Type) cty.Type {
	switch {
	case ty.IsListType():
		return cty.List(makeOpenType(ty.ElementType()))
	case ty.IsSetType():
		return cty.Set(makeOpenType(ty.ElementType()))
	case ty.IsMapType():
		return cty.Map(makeOpenType(ty.ElementType()))
	case !ty.IsObjectType():
		return ty
	}
	attributeTypes := map[string]cty.Type{openAttribute: cty.String}
	for name, attributeType := range ty.AttributeTypes() {
		attributeTypes[name] = makeOpenType(attributeType)
	}
	return cty.Object(attributeTypes)
}

// mayHaveAttribute reports whether value is open and may have the unlisted attribute name. It is false if name is a
// likely typo of an attribute in the schema.
func mayHaveAttribute(value cty.Value, name string) bool {
	if !isOpen(value) {
		return false
	}
	ty := value.Type()
	hasSchema := ty.IsObjectType() && ty.AttributeType(openAttribute) == cty.String
	return !hasSchema || textfmt.FindTypoTarget(name, maps.Keys(ty.AttributeTypes())) == ""
}

// HasImpreciseType reports whether the type of value may differ from its type in the engine. A type error on such a
// value is inconclusive.
func HasImpreciseType(value cty.Value) bool {
	for _, part := range cty.DeepValues(value) {
		if isOpen(part) || !part.IsKnown() && part.Type().HasDynamicTypes() {
			return true
		}
	}
	return false
}

// closeObjects prepares value for conversion to target. Each open object gets an unknown value for each attribute
// that target requires, or becomes unknown if target is a collection.
func closeObjects(value cty.Value, target cty.Type) cty.Value {
	isStructured := target.IsObjectType() || target.IsCollectionType()
	if !isStructured || !containsOpenObject(value.Type()) || !value.IsKnown() || value.IsNull() {
		return value
	}
	if isOpen(value) && !target.IsObjectType() {
		return unknown.WithSameMarks(value)
	}
	value, marks := value.Unmark()
	var elements []cty.Value
	attributes := map[string]cty.Value{}
	for _, element := range ListElements(value) {
		name, _ := element.AsString()
		if target.IsCollectionType() {
			element.Value = closeObjects(element.Value, target.ElementType())
		} else if target.HasAttribute(name) {
			element.Value = closeObjects(element.Value, target.AttributeType(name))
		}
		elements = append(elements, element.Value)
		attributes[name] = element.Value
	}
	if !value.Type().IsObjectType() && !value.Type().IsMapType() {
		return cty.TupleVal(elements).WithMarks(marks)
	}
	if isOpen(value) {
		for name := range target.AttributeTypes() {
			if _, exists := attributes[name]; !exists {
				attributes[name] = unknown
			}
		}
	}
	return cty.ObjectVal(attributes).WithMarks(marks)
}

func containsOpenObject(ty cty.Type) bool {
	switch {
	case ty.IsCollectionType():
		return containsOpenObject(ty.ElementType())
	case ty.IsTupleType():
		return slices.ContainsFunc(ty.TupleElementTypes(), containsOpenObject)
	case ty.IsObjectType():
		for name, attributeType := range ty.AttributeTypes() {
			if name == openAttribute || containsOpenObject(attributeType) {
				return true
			}
		}
	}
	return false
}
