package config

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"willapply/internal/limit"
)

// minElementwiseLength is the collection length from which convertElementwise is used.
const minElementwiseLength = 16

// Convert applies the defaults of optional attributes to value and converts the result to t.
func (t Type) Convert(value cty.Value) (cty.Value, error) {
	if limit.MakesLongNumber(value, t.Constraint) {
		return cty.NilVal, limit.ErrDigits
	}
	if converted, ok := t.convertElementwise(value); ok {
		return converted, nil
	}
	return t.convertWithCty(value)
}

// convertWithCty converts value in one call of convert.Convert.
func (t Type) convertWithCty(value cty.Value) (cty.Value, error) {
	if t.Defaults != nil && !value.IsNull() {
		value = t.Defaults.Apply(value)
	}
	return convert.Convert(value, t.Constraint)
}

// canConvertElementwise reports whether value is a large collection and t has a fixed element type.
func (t Type) canConvertElementwise(value cty.Value) bool {
	if !t.Constraint.IsCollectionType() || t.Constraint.HasDynamicTypes() {
		return false
	}
	if value.IsMarked() || !value.IsKnown() || value.IsNull() || !value.CanIterateElements() {
		return false
	}
	valueType := value.Type()
	hasKeys := valueType.IsMapType() || valueType.IsObjectType()
	return !valueType.IsSetType() && value.LengthInt() >= minElementwiseLength &&
		!valueType.Equals(t.Constraint) && t.Constraint.IsMapType() == hasKeys
}

// convertElementwise converts each element of value separately, which avoids the quadratic type unification in
// convert.Convert. It returns false if that is not applicable or fails, so that cty produces the error message.
func (t Type) convertElementwise(value cty.Value) (cty.Value, bool) {
	if !t.canConvertElementwise(value) {
		return cty.NilVal, false
	}
	elementType := Type{Constraint: t.Constraint.ElementType()}
	if t.Defaults != nil {
		elementType.Defaults = t.Defaults.Children[""]
	}
	elements := make([]cty.Value, 0, value.LengthInt())
	elementsByKey := map[string]cty.Value{}
	for key, element := range value.Elements() {
		converted, err := elementType.Convert(element)
		if err != nil {
			return cty.NilVal, false
		}
		elements = append(elements, converted)
		if t.Constraint.IsMapType() {
			elementsByKey[key.AsString()] = converted
		}
	}
	switch {
	case !cty.CanListVal(elements):
		return cty.NilVal, false
	case t.Constraint.IsMapType():
		return cty.MapVal(elementsByKey), true
	case t.Constraint.IsSetType():
		return cty.SetVal(elements), true
	}
	return cty.ListVal(elements), true
}
