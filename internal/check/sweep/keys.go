package sweep

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/config"
	"willapply/internal/eval"
	"willapply/internal/provenance"
)

// generateKeyCases returns cases for the variables that may be collections of objects. Each case
// has one element, and sets one key that the module reads from that element with lookup.
func (u *variableUsage) generateKeyCases(variables []*config.Variable) (cases []InputCase) {
	for _, variable := range variables {
		constraint := variable.Constraint
		hasComplexElements := constraint.IsCollectionType() && !constraint.ElementType().IsPrimitiveType()
		if hasComplexElements || constraint == cty.DynamicPseudoType {
			cases = append(cases, u.generateVariableKeyCases(variable)...)
		}
	}
	return cases
}

// generateVariableKeyCases returns a control case followed by one case for each value of each key,
// or nil if there are no such values.
func (u *variableUsage) generateVariableKeyCases(variable *config.Variable) []InputCase {
	baseElement := buildBaseElement(variable)
	control := newSingleElementCase(variable, baseElement)
	control.IsControl = true
	valuesByKey := u.findLookupValues(variable, control)
	if len(valuesByKey) == 0 {
		return nil
	}
	cases := []InputCase{control}
	for _, key := range slices.Sorted(maps.Keys(valuesByKey)) {
		for _, value := range valuesByKey[key] {
			element := maps.Clone(baseElement)
			element[key] = value
			cases = append(cases, newSingleElementCase(variable, element))
		}
	}
	return cases
}

// newSingleElementCase returns a case that sets variable to a list or map whose only element has attributes.
func newSingleElementCase(variable *config.Variable, attributes map[string]cty.Value) InputCase {
	element := cty.ObjectVal(attributes)
	value := cty.TupleVal([]cty.Value{element})
	if variable.Constraint.IsMapType() || !variable.IsRequired() && variable.Default.Type().IsObjectType() {
		value = cty.ObjectVal(map[string]cty.Value{"example": element})
	}
	return InputCase{Settings: []Setting{{Variable: variable, Value: value}}}
}

// buildBaseElement returns the attributes of a plausible element of variable: those of the default's
// first element, or else unknown values for the attributes that the type requires, or else only a name.
func buildBaseElement(variable *config.Variable) map[string]cty.Value {
	attributes := map[string]cty.Value{}
	if !variable.IsRequired() && len(eval.ListElements(variable.Default)) > 0 {
		firstElement := eval.ListElements(variable.Default)[0].Value
		for _, attribute := range eval.ListElements(firstElement) {
			if name, _ := attribute.AsString(); !attribute.Value.IsNull() && attribute.Key.Type() == cty.String {
				attributes[name] = attribute.Value
			}
		}
		return attributes
	}
	if variable.Constraint.IsCollectionType() && variable.Constraint.ElementType().IsObjectType() {
		elementType := variable.Constraint.ElementType()
		for name, attributeType := range elementType.AttributeTypes() {
			if !elementType.AttributeOptional(name) {
				attributes[name] = cty.UnknownVal(attributeType.WithoutOptionalAttributesDeep())
			}
		}
		return attributes
	}
	return map[string]cty.Value{"name": cty.StringVal("example")}
}

// findLookupValues evaluates the case control and finds the lookup calls that read an element of variable
// with a constant key. It returns the values to check for each such key.
func (u *variableUsage) findLookupValues(variable *config.Variable, control InputCase) map[string][]cty.Value {
	// After a full evaluation, only the expressions that depend on variable are evaluated again.
	u.evaluator.CollectProblems()
	undo := control.Apply(u.evaluator)
	defer undo()

	valuesByKey := map[string][]cty.Value{}
	for _, lookup := range u.evaluator.RecordLookups(func() { u.evaluator.CollectProblems() }) {
		call := lookup.Expr.(*hclsyntax.FunctionCallExpr)
		key, isConstant := config.AsConstantString(call.Args[1])
		origin := provenance.TraceOrigin(lookup.Scope.NewScopedExpr(call.Args[0])).Origin()
		if !isConstant || origin.Range() != variable.Range || len(origin.Path) != 1 {
			continue
		}
		// A variable with the same name as the key usually sets the same option for all elements.
		candidates := slices.Concat(u.valuesByLookupKey[key], u.valuesByVariable[key])
		if len(call.Args) > 2 {
			candidates = append(candidates, u.listAlternatives(lookup.Scope.NewScopedExpr(call.Args[2]))...)
		}
		for _, value := range candidates {
			if !slices.ContainsFunc(valuesByKey[key], value.RawEquals) && !value.RawEquals(emptyString) {
				valuesByKey[key] = append(valuesByKey[key], value)
			}
		}
	}
	return valuesByKey
}

// listAlternatives returns the values suggested by the default argument of a lookup call:
// both bools for a bool, and for a root variable the values that it is compared with.
func (u *variableUsage) listAlternatives(defaultArgument eval.ScopedExpr) (values []cty.Value) {
	if defaultArgument.Value().Type() == cty.Bool {
		values = append(values, cty.True, cty.False)
	}
	reference, isReference := defaultArgument.Expr.(*hclsyntax.ScopeTraversalExpr)
	isVariable := isReference && len(reference.Traversal) == 2 && reference.Traversal.RootName() == "var"
	if isVariable && defaultArgument.Scope.Module.Parent == nil {
		name, _ := eval.NewPath(reference.Traversal)[0].AsString()
		values = append(values, u.valuesByVariable[name]...)
	}
	return values
}
