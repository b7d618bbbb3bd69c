package funcs

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// wrapDistinct returns a distinct function that takes linear time for a list of known strings. It calls fallback for
// other lists.
func wrapDistinct(fallback function.Function) function.Function {
	return function.New(&function.Spec{
		Params:       fallback.Params(),
		Type:         getFirstArgType,
		RefineResult: (*cty.RefinementBuilder).NotNull,
		Impl: func(args []cty.Value, ty cty.Type) (cty.Value, error) {
			if ty.ElementType() != cty.String || !args[0].IsWhollyKnown() || args[0].LengthInt() == 0 {
				return fallback.Call(args)
			}
			seen := map[cty.Value]bool{} // known strings compare by content
			var unique []cty.Value
			for _, element := range args[0].Elements() {
				if !seen[element] {
					seen[element] = true
					unique = append(unique, element)
				}
			}
			return cty.ListVal(unique), nil
		},
	})
}

// ConvertToCollection converts a tuple or object whose elements have one type to a list or map, if a conversion to
// target would start with that step, for which cty takes quadratic time. It returns other values unchanged.
func ConvertToCollection(value cty.Value, target cty.Type) cty.Value {
	const minLength = 16
	sourceType := value.Type()
	isConvertible := sourceType.IsTupleType() && (target.IsListType() || target.IsSetType()) ||
		sourceType.IsObjectType() && target.IsMapType()
	if !isConvertible || !value.IsKnown() || value.IsNull() || value.IsMarked() {
		return value
	}
	if value.LengthInt() < minLength || sourceType.HasDynamicTypes() {
		return value
	}
	if sourceType.IsObjectType() {
		if elements := value.AsValueMap(); cty.CanMapVal(elements) {
			return cty.MapVal(elements)
		}
	} else if elements := value.AsValueSlice(); cty.CanListVal(elements) {
		return cty.ListVal(elements)
	}
	return value
}
