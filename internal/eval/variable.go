package eval

import (
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/eval/funcs"
)

type variableMemos struct {
	rawValue memo[cty.Value]
	// isValid is false if a validation fails. The engine stops at that error, so the variable is then unknown and
	// causes no further findings.
	isValid memo[bool]
}

func (m *Module) getVariableMemos(name string) *variableMemos {
	return getOrCreate(&m.variables, name, newZero)
}

// FindArgument returns the input or module argument that sets the variable name, and false if there is none.
func (m *Module) FindArgument(name string) (ScopedExpr, bool) {
	if m.Parent == nil {
		input, ok := m.ev.Inputs[name]
		return m.scope.NewScopedExpr(input.Expr), ok
	}
	if attr := m.Tree.Call.Arguments[name]; attr != nil {
		return m.callerScope.NewScopedExpr(attr.Expr), true
	}
	return ScopedExpr{}, false
}

// Variable returns the value of var.name. It is unknown if the variable is undeclared, has no value or is invalid.
func (m *Module) Variable(name string) cty.Value {
	variable := m.config.Variables.Get(name)
	if variable == nil {
		return unknown
	}
	value := m.RawVariable(variable)
	if m.ev.SkipsValidations || len(variable.Validations) == 0 {
		return value
	}
	isValid := m.getVariableMemos(name).isValid.getOrCompute(m.ev, variable.Range, true, func() bool {
		return m.validateVariable(variable)
	})
	if !isValid {
		return variable.NewUnknownValue().WithSameMarks(value)
	}
	return value
}

// RawVariable returns the value of variable without running its validations.
func (m *Module) RawVariable(variable *config.Variable) cty.Value {
	return m.getVariableMemos(variable.Name).rawValue.getOrCompute(m.ev, variable.Range, unknown, func() cty.Value {
		return applyMarks(m.evalVariable(variable), variable.Sensitive, variable.Ephemeral)
	})
}

func applyMarks(value cty.Value, isSensitive, isEphemeral bool) cty.Value {
	if isSensitive {
		value = value.Mark(funcs.Sensitive)
	}
	if isEphemeral {
		value = value.Mark(funcs.Ephemeral)
	}
	return value
}

// evalVariable selects the argument or the default of variable, and enforces nullable = false.
func (m *Module) evalVariable(variable *config.Variable) cty.Value {
	argument, isSet := m.FindArgument(variable.Name)
	if !isSet && !variable.IsRequired() {
		return variable.Default
	}
	value := variable.NewUnknownValue()
	if isSet {
		value = m.convertArgument(variable, argument)
	}
	switch {
	case variable.Nullable:
	case value.IsNull() && variable.IsRequired():
		finding := diag.Errorf(diag.WrongType, argument.Range(),
			"var.%s cannot be null: the variable sets nullable = false and has no default", variable.Name)
		m.ev.reportProblem(Problem{Finding: finding, CauseExpr: new(argument)})
		return variable.NewUnknownValue()
	case value.IsNull():
		return variable.Default
	case !value.IsKnown() && value.Type() != cty.DynamicPseudoType:
		return value.RefineNotNull()
	}
	return value
}

// convertArgument evaluates argument and converts it to the type of variable. The result is unknown after an error.
func (m *Module) convertArgument(variable *config.Variable, argument ScopedExpr) cty.Value {
	rawValue := argument.Scope.evalAndReport(argument.Expr)
	value, err := convertToType(variable.Type, rawValue)
	if err != nil {
		isSecret := variable.Sensitive || variable.Ephemeral
		cause := argument
		if !isSecret && !rawValue.IsMarked() { // the keys of a secret must not be displayed either
			cause = argument.Select(FindErrorPath(err)...)
		}
		finding := diag.Errorf(diag.WrongType, argument.Range(),
			"the value for var.%s%s does not match its type", variable.Name, cause.Path)
		if !isSecret && !rawValue.ContainsMarked() {
			finding.Detail = FormatSentence(err)
		}
		address := m.Address.Join("var." + variable.Name)
		finding.Trace = []diag.Note{{Range: variable.TypeExpr.Range(), Text: "the type of " + address}}
		m.ev.reportProblem(Problem{Finding: finding, CauseExpr: &cause})
	}
	if !variable.Ephemeral && rawValue.HasMarkDeep(funcs.Ephemeral) {
		m.ev.reportProblem(Problem{Finding: diag.Errorf(diag.ExposedSecret, argument.Range(),
			"var.%s is not ephemeral and cannot accept an ephemeral value", variable.Name)})
	}
	return value
}

// validateVariable runs the validations of variable and attributes failures to the argument or default that is used.
func (m *Module) validateVariable(variable *config.Variable) bool {
	argument, isSet := m.FindArgument(variable.Name)
	rawValue := m.RawVariable(variable)
	var cause *ScopedExpr
	switch {
	case !variable.IsRequired() && (!isSet || argument.Value().IsNull() && !rawValue.IsNull()):
		cause = new(m.scope.NewScopedExpr(variable.DefaultExpr))
	case isSet:
		cause = new(argument)
	}
	return m.scope.checkConditions(variable.Validations, "a validation of var."+variable.Name, cause)
}
