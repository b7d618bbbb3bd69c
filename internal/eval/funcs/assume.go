package funcs

import (
	"errors"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/gocty"
)

var errAssumptionViolated = errors.New("the value does not satisfy the assumption")

// newAssumeFunctions returns OpenTofu's assume* functions, which refine an unknown value.
func newAssumeFunctions() map[string]function.Function {
	type builder = *cty.RefinementBuilder
	table := map[string]function.Function{
		"assumeequal": assumeEqualFunc,
		"assumenotnull": newAssumeFunction(cty.DynamicPseudoType,
			func(b builder, _ []cty.Value) builder { return b.NotNull() }),
		"assumestringprefix": newAssumeFunction(cty.String,
			func(b builder, args []cty.Value) builder { return b.StringPrefix(args[0].AsString()) }, cty.String),
	}
	collectionTypes := map[string]func(cty.Type) cty.Type{"list": cty.List, "set": cty.Set, "map": cty.Map}
	for typeName, newCollectionType := range collectionTypes {
		refineMinLength := func(b builder, args []cty.Value) builder {
			return b.CollectionLengthLowerBound(mustConvertToInt(args[0]))
		}
		refineMaxLength := func(b builder, args []cty.Value) builder {
			return b.CollectionLengthUpperBound(mustConvertToInt(args[len(args)-1]))
		}
		refineLengthRange := func(b builder, args []cty.Value) builder {
			return refineMaxLength(refineMinLength(b, args), args)
		}
		ty := newCollectionType(cty.DynamicPseudoType)
		table["assume"+typeName+"lengthmin"] = newAssumeFunction(ty, refineMinLength, cty.Number)
		table["assume"+typeName+"lengthmax"] = newAssumeFunction(ty, refineMaxLength, cty.Number)
		table["assume"+typeName+"length"] = newAssumeFunction(ty, refineLengthRange, cty.Number, cty.Number)
	}
	return table
}

// mustConvertToInt panics if value is not an integer. An invalid refinement also panics, so one recover handles both.
func mustConvertToInt(value cty.Value) (integer int) {
	if err := gocty.FromCtyValue(value, &integer); err != nil {
		panic(err)
	}
	return integer
}

// newAssumeFunction returns a function that applies refine to its first argument, of type ty. refine receives the
// remaining arguments, whose types are extraTypes.
func newAssumeFunction(
	ty cty.Type, refine func(*cty.RefinementBuilder, []cty.Value) *cty.RefinementBuilder, extraTypes ...cty.Type,
) function.Function {
	params := []function.Parameter{newAnyParameter("value")}
	params[0].Type = ty
	for _, extraType := range extraTypes {
		params = append(params, function.Parameter{Name: "assumption", Type: extraType})
	}
	return function.New(&function.Spec{
		Params: params,
		Type:   getFirstArgType,
		Impl: func(args []cty.Value, _ cty.Type) (result cty.Value, err error) {
			defer func() {
				if recover() != nil { // cty panics if a refinement contradicts the value
					err = errAssumptionViolated
				}
			}()
			if args[0].Type() == cty.DynamicPseudoType && !args[0].IsKnown() {
				return args[0], nil
			}
			return refine(args[0].Refine(), args[1:]).NewValue(), nil
		},
	})
}

var assumeEqualFunc = function.New(&function.Spec{
	Params: []function.Parameter{newAnyParameter("actual_value"), newAnyParameter("expected_value")},
	Type:   func(args []cty.Value) (cty.Type, error) { return args[1].Type(), nil },
	Impl: func(args []cty.Value, ty cty.Type) (cty.Value, error) {
		actual, err := convert.Convert(args[0], ty)
		if err != nil {
			return cty.NilVal, err
		}
		if equal, _ := actual.Equals(args[1]).Unmark(); equal.IsKnown() && equal.False() {
			return cty.NilVal, errAssumptionViolated
		}
		return args[1], nil
	},
})
