package eval

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"

	"willapply/internal/config"
	"willapply/internal/eval/funcs"
	"willapply/internal/hclexpr"
)

// evalCall evaluates call. The functions that need unevaluated arguments or a scope are implemented in this package.
func (s *Scope) evalCall(call *hclsyntax.FunctionCallExpr) (cty.Value, hcl.Diagnostics) {
	name := hclexpr.GetFunctionName(call)
	switch {
	case s.Module.ev.isFunctionUnsupported(name):
		return unknown, newUnknownFunctionDiags(call)
	case call.ExpandFinal:
	case name == "try" && len(call.Args) > 0:
		return s.evalTry(call)
	case name == "can" && len(call.Args) == 1:
		return s.evalCan(call.Args[0]), nil
	case name == "convert" && len(call.Args) == 2:
		return s.evalConvert(call)
	case (name == "templatefile" || name == "templatestring") && len(call.Args) == 2:
		return s.evalTemplateCall(call, name == "templatefile")
	}
	s.recordCall(call, name)
	return s.evalTableCall(call, name)
}

// isExternalFunction reports whether a provider or a symbol library defines the function name.
func isExternalFunction(name string) bool {
	return strings.HasPrefix(name, "provider::") || strings.HasPrefix(name, "symbols::")
}

func newUnknownFunctionDiags(call *hclsyntax.FunctionCallExpr) hcl.Diagnostics {
	return newErrorDiags(call.NameRange, "Call to unknown function", "There is no function %q.", call.Name)
}

// recordCall records call for SensitiveArguments and RecordLookups.
func (s *Scope) recordCall(call *hclsyntax.FunctionCallExpr, name string) {
	ev := s.Module.ev
	switch {
	case name == "sensitive" && len(call.Args) == 1:
		ev.sensitiveArgs[call] = s.NewScopedExpr(call.Args[0])
	case name == "lookup" && len(call.Args) > 1 && ev.lookupCalls != nil:
		*ev.lookupCalls = append(*ev.lookupCalls, s.NewScopedExpr(call))
	}
}

// evalTableCall evaluates a call to a function of funcs.NewTable. Other provider functions return unknown.
func (s *Scope) evalTableCall(call *hclsyntax.FunctionCallExpr, name string) (cty.Value, hcl.Diagnostics) {
	ev := s.Module.ev
	callee, isDefined := ev.functions.Functions[name]
	operands := make([]config.Expr, len(call.Args))
	values := make([]cty.Value, len(call.Args))
	var diags hcl.Diagnostics
	for i, arg := range call.Args {
		operand := s.evalOperand(arg)
		ty := operand.value.Type()
		if isDefined && !call.ExpandFinal && (ty.IsTupleType() || ty.IsObjectType()) {
			operand.value = funcs.ConvertToCollection(operand.value, getParameterType(name, callee, i))
		}
		operands[i] = operand
		values[i] = operand.value
		diags = append(diags, operand.diags...)
	}
	if !isExternalFunction(name) && !ev.HasFunction(name) {
		return unknown, newUnknownFunctionDiags(call)
	}
	if !isDefined || diags.HasErrors() {
		return unknown, diags
	}
	if !call.ExpandFinal {
		if value, ok := evalFastPath(name, values); ok {
			return value, nil
		}
	}

	ev.chargeArguments(call, callee, values)
	delegate := *call
	delegate.Name = name
	delegate.Args = operands
	value, diags := delegate.Value(ev.functions)
	abortOnLimitError(call, diags)
	ev.chargeResult(call, value)

	// The engine has the exact argument types, so only an error about the argument count is certain.
	if diags.HasErrors() && slices.ContainsFunc(values, HasImpreciseType) &&
		!strings.HasSuffix(diags[0].Summary, "function arguments") {
		return unknown, nil
	}
	if !value.IsKnown() && value.Type() != cty.DynamicPseudoType && !funcs.MayReturnNull(name) {
		value = value.RefineNotNull()
	}
	return value, diags
}

// getParameterType returns the type to which callee converts the argument at index.
func getParameterType(name string, callee function.Function, index int) cty.Type {
	switch {
	case name == "tonumber":
		return cty.Number
	case name == "sum":
		return cty.List(cty.Number)
	case name == "tolist" || name == "toset":
		return cty.List(cty.DynamicPseudoType)
	case name == "tomap":
		return cty.Map(cty.DynamicPseudoType)
	case index < len(callee.Params()):
		return callee.Params()[index].Type
	case callee.VarParam() != nil:
		return callee.VarParam().Type
	}
	return cty.DynamicPseudoType
}

// evalFastPath evaluates the calls that need only one element, the length or the keys of a collection, which cty
// would traverse in full, and the calls that would treat an open object as complete. It returns false for others.
func evalFastPath(name string, args []cty.Value) (cty.Value, bool) {
	if len(args) == 0 {
		return cty.NilVal, false
	}
	collection, marks := args[0].Unmark()
	ty := collection.Type()
	if isOpen(collection) && (name == "keys" || name == "values" || name == "length") {
		return unknown.WithMarks(marks), true
	}
	if len(args) == 1 && !collection.IsKnown() && name == "to"+ty.FriendlyName() {
		return args[0], true // an identity conversion preserves refinements
	}
	if !collection.IsKnown() || collection.IsNull() || !collection.CanIterateElements() {
		return cty.NilVal, false
	}
	switch {
	case name == "length" && len(args) == 1 && !ty.IsSetType():
		return cty.NumberIntVal(int64(collection.LengthInt())).WithMarks(marks), true
	case name == "element" && len(args) == 2 && (ty.IsListType() || ty.IsTupleType()) &&
		args[1].Type() == cty.Number && args[1].IsKnown() && !args[1].IsMarked():
		element, diags := hcl.Index(args[0], args[1], nil)
		return element, !diags.HasErrors()
	case name == "lookup" && (len(args) == 2 || len(args) == 3) && (ty.IsMapType() || ty.IsObjectType()):
		return evalLookup(args[0], args[1], args[2:])
	case name == "keys" && len(args) == 1 && ty.IsMapType() && collection.LengthInt() > 0:
		var keys []cty.Value
		for key := range collection.Elements() {
			keys = append(keys, key)
		}
		return cty.ListVal(keys).WithMarks(marks), true
	}
	return cty.NilVal, false
}

// evalLookup implements lookup. defaults has at most one element. It returns false if key is unknown or the call
// fails, so that the general implementation produces the result.
func evalLookup(collection, key cty.Value, defaults []cty.Value) (cty.Value, bool) {
	name, ok := AsString(key)
	if !ok {
		return cty.NilVal, false
	}
	if collection.Type().IsMapType() && len(defaults) > 0 {
		converted, err := convert.Convert(defaults[0], collection.Type().ElementType())
		if err != nil {
			return cty.NilVal, false
		}
		defaults = []cty.Value{converted}
	}
	value, diags := hcl.Index(collection, cty.StringVal(name), nil)
	switch {
	case !diags.HasErrors():
	case mayHaveAttribute(collection, name):
		value = unknown
	case len(defaults) > 0:
		value = defaults[0]
	default:
		return cty.NilVal, false
	}
	return value.WithSameMarks(collection, key), true
}

// evalTry implements try. As in the engines, the result is unknown if the first argument without errors is partly
// unknown, because that argument may still fail.
func (s *Scope) evalTry(call *hclsyntax.FunctionCallExpr) (cty.Value, hcl.Diagnostics) {
	var lastDiags hcl.Diagnostics
	for _, arg := range call.Args {
		value, diags := s.evalExpr(arg)
		if diags.HasErrors() {
			lastDiags = diags
			continue
		}
		s.Module.ev.chargeTraversal(value)
		if !value.IsWhollyKnown() {
			return unknown, nil
		}
		return value, nil
	}
	return unknown, lastDiags[:1]
}

func (s *Scope) evalCan(expr config.Expr) cty.Value {
	value, diags := s.evalExpr(expr)
	if !diags.HasErrors() && !value.IsWhollyKnown() {
		return cty.UnknownVal(cty.Bool)
	}
	return cty.BoolVal(!diags.HasErrors())
}

func (s *Scope) evalConvert(call *hclsyntax.FunctionCallExpr) (cty.Value, hcl.Diagnostics) {
	value, diags := s.evalExpr(call.Args[0])
	target, typeDiags := config.ParseType(call.Args[1])
	diags = append(diags, typeDiags...)
	if diags.HasErrors() {
		return unknown, diags
	}
	converted, err := convertToType(target, value)
	if err != nil {
		return converted, newErrorDiags(call.Args[0].Range(), "Invalid function argument",
			"The value cannot be converted to the type: %v.", err)
	}
	return converted, nil
}
