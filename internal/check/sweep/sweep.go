// Package sweep generates input cases for a module that has no caller: the values that each variable
// allows, and pairs of those values for variables that interact.
package sweep

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/config"
	"willapply/internal/eval"
)

// Setting is a value for one root variable.
type Setting struct {
	Variable *config.Variable
	Value    cty.Value
	// IsEdgeCase is true for null and empty values, which the type allows but the author may not intend to support.
	IsEdgeCase bool
}

// InputCase is a set of variable values to check together. All other variables keep their values.
type InputCase struct {
	Settings []Setting
	// IsControl is true for a case that sets only a generated collection element.
	// Its errors are caused by that element, so the cases that extend the element must not report them.
	IsControl bool
}

// Source is the config.Input.From of generated inputs, which findings display.
const Source = "the sweep"

// Apply sets the variables of c in evaluator, and returns a function that unsets them.
func (c InputCase) Apply(evaluator *eval.Evaluator) (undo func()) {
	for _, setting := range c.Settings {
		literal := &hclsyntax.LiteralValueExpr{Val: setting.Value, SrcRange: setting.Variable.Range}
		evaluator.SetInput(setting.Variable.Name, config.Input{Expr: literal, Origin: Source})
	}
	return func() {
		for _, setting := range c.Settings {
			evaluator.SetInput(setting.Variable.Name, config.Input{})
		}
	}
}

// String formats c as comma-separated assignments, with sensitive values redacted.
func (c InputCase) String() string {
	const maxValueWidth = 200
	assignments := make([]string, len(c.Settings))
	for i, setting := range c.Settings {
		value := strings.ReplaceAll(eval.FormatWithin(setting.Value, maxValueWidth), "(unknown)", "(any value)")
		if setting.Variable.Sensitive && !setting.Value.IsNull() {
			value = "(sensitive)"
		}
		assignments[i] = setting.Variable.Name + " = " + value
	}
	return strings.Join(assignments, ", ")
}

// GenerateCases returns the input cases for the root variables that have no input, simplest first:
// single values, lookup keys, edge cases, and pairs. evaluator must be incremental.
func GenerateCases(evaluator *eval.Evaluator) []InputCase {
	usage := collectVariableUsage(evaluator)
	regularSettings := map[string][]Setting{}
	var unsetVariables []*config.Variable
	var singleCases, edgeCases, pairCases []InputCase
	for _, variable := range evaluator.Root.Config().Variables.All() {
		if _, isSet := evaluator.Inputs[variable.Name]; isSet {
			continue
		}
		unsetVariables = append(unsetVariables, variable)
		for _, setting := range usage.generateSettings(variable) {
			inputCase := InputCase{Settings: []Setting{setting}}
			if setting.IsEdgeCase {
				edgeCases = append(edgeCases, inputCase)
				continue
			}
			singleCases = append(singleCases, inputCase)
			regularSettings[variable.Name] = append(regularSettings[variable.Name], setting)
		}
	}
	for _, pair := range usage.interactingPairs {
		for _, first := range regularSettings[pair[0]] {
			for _, second := range regularSettings[pair[1]] {
				pairCases = append(pairCases, InputCase{Settings: []Setting{first, second}})
			}
		}
	}
	return slices.Concat(singleCases, usage.generateKeyCases(unsetVariables), edgeCases, pairCases)
}

var (
	emptyString = cty.StringVal("")
	// anyNonEmptyString is an unknown string that compares unequal to null and to "".
	anyNonEmptyString = cty.UnknownVal(cty.String).Refine().NotNull().StringPrefixFull("x").NewValue()
)

// generateSettings returns the distinct values to check for variable, excluding its default.
func (u *variableUsage) generateSettings(variable *config.Variable) (settings []Setting) {
	addSetting := func(setting Setting) {
		converted, err := variable.Convert(setting.Value)
		if err != nil || !variable.IsRequired() && converted.RawEquals(variable.Default) {
			return
		}
		if !slices.ContainsFunc(settings, func(other Setting) bool { return other.Value.RawEquals(setting.Value) }) {
			setting.Variable = variable
			settings = append(settings, setting)
		}
	}
	for _, value := range u.valuesByVariable[variable.Name] {
		addSetting(Setting{Value: value, IsEdgeCase: value.RawEquals(emptyString)})
	}
	valueType := variable.Constraint
	if valueType == cty.DynamicPseudoType && !variable.IsRequired() {
		valueType = variable.Default.Type()
	}
	switch {
	case valueType == cty.Bool:
		addSetting(Setting{Value: cty.True})
		addSetting(Setting{Value: cty.False})
	case valueType == cty.String && hasEmptyDefault(variable) && len(variable.Validations) == 0:
		addSetting(Setting{Value: anyNonEmptyString})
	case valueType.IsListType() || valueType.IsSetType() || valueType.IsTupleType():
		addSetting(Setting{Value: cty.EmptyTupleVal, IsEdgeCase: true})
	case valueType.IsMapType() || valueType.IsObjectType():
		addSetting(Setting{Value: cty.EmptyObjectVal, IsEdgeCase: true})
	}
	if variable.Nullable {
		addSetting(Setting{Value: cty.NullVal(cty.DynamicPseudoType), IsEdgeCase: true})
	}
	return settings
}

// hasEmptyDefault reports whether the default of variable is null or "".
func hasEmptyDefault(variable *config.Variable) bool {
	return !variable.IsRequired() && (variable.Default.IsNull() || variable.Default.RawEquals(emptyString))
}
