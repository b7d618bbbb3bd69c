package eval

import (
	"strconv"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"willapply/internal/config"
	"willapply/internal/eval/funcs"
	"willapply/internal/schema"
)

// AsString converts a known string, number or bool to a string, ignoring marks. It returns false for other values.
func AsString(value cty.Value) (string, bool) {
	value, _ = value.Unmark()
	if !value.IsKnown() || value.IsNull() {
		return "", false
	}
	switch value.Type() {
	case cty.String:
		return value.AsString(), true
	case cty.Bool:
		return strconv.FormatBool(value.True()), true
	case cty.Number:
		if integer, accuracy := value.AsBigFloat().Int64(); accuracy == 0 {
			return strconv.FormatInt(integer, 10), true
		}
		return value.AsBigFloat().Text('f', -1), true
	}
	return "", false
}

// AsBool converts value to a bool, ignoring marks. ok is false if value is unknown, null or not convertible.
func AsBool(value cty.Value) (isTrue, ok bool) {
	value, _ = value.Unmark()
	value, err := convert.Convert(value, cty.Bool)
	if err != nil || !value.IsKnown() || value.IsNull() {
		return false, false
	}
	return value.True(), true
}

// ConvertToFieldType converts value to the type of field. If field is nil, it returns value unchanged.
func ConvertToFieldType(value cty.Value, field *schema.Field) (cty.Value, error) {
	if field == nil {
		return value, nil
	}
	return convertToType(config.Type{Constraint: field.TypeConstraint()}, value)
}

// convertToType converts value to target. If the conversion fails, the result is unknown, and the error is nil
// unless the engine's conversion is certain to fail too.
func convertToType(target config.Type, value cty.Value) (cty.Value, error) {
	if target.Constraint == cty.DynamicPseudoType {
		return value, nil
	}
	closedValue := closeObjects(value, target.Constraint)
	converted, err := target.Convert(funcs.ConvertToCollection(closedValue, target.Constraint))
	if err == nil {
		return converted, nil
	}
	if target.Constraint.HasDynamicTypes() && HasImpreciseType(value) || containsOpenObject(value.Type()) {
		err = nil // the exact element types determine whether the elements unify
	}
	return target.NewUnknownValue(), err
}
