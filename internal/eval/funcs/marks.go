package funcs

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// Mark is a cty value mark. A value with any mark is redacted in all output.
type Mark string

// The marks on values.
const (
	Sensitive Mark = "sensitive"
	Ephemeral Mark = "ephemeral"
	// FromState marks values read from a state, which does not flag all of its secrets. The engines have no such mark.
	FromState Mark = "from state"
)

func newUnaryFunction(resultType function.TypeFunc, apply func(cty.Value) cty.Value) function.Function {
	return function.New(&function.Spec{
		Params: []function.Parameter{newAnyParameter("value")},
		Type:   resultType,
		Impl:   func(args []cty.Value, _ cty.Type) (cty.Value, error) { return apply(args[0]), nil },
	})
}

var (
	sensitiveFunc = newUnaryFunction(getFirstArgType, func(value cty.Value) cty.Value {
		return value.Mark(Sensitive)
	})

	nonsensitiveFunc = newUnaryFunction(getFirstArgType, func(value cty.Value) cty.Value {
		value, marks := value.Unmark()
		delete(marks, Sensitive)
		return value.WithMarks(marks)
	})

	isSensitiveFunc = newUnaryFunction(function.StaticReturnType(cty.Bool), func(value cty.Value) cty.Value {
		if !value.IsKnown() {
			return cty.UnknownVal(cty.Bool)
		}
		return cty.BoolVal(value.HasMark(Sensitive))
	})

	ephemeralAsNullFunc = newUnaryFunction(getFirstArgType, func(value cty.Value) cty.Value {
		// The callback never returns an error.
		result, _ := cty.Transform(value, func(_ cty.Path, part cty.Value) (cty.Value, error) {
			if !part.HasMark(Ephemeral) {
				return part, nil
			}
			marks := part.Marks()
			delete(marks, Ephemeral)
			return cty.NullVal(part.Type()).WithMarks(marks), nil
		})
		return result
	})
)
