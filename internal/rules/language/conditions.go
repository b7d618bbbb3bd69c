package language

import (
	"github.com/hashicorp/hcl/v2"

	"willapply/internal/addr"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/engine"
)

// crossObjectValidation allows a validation to refer to objects other than its variable.
var crossObjectValidation = engine.NewSince("1.9", "1.9")

// checkConditions checks precondition, postcondition or assert blocks.
func (c referenceChecker) checkConditions(conditions []config.Condition) {
	c.newVisitor().VisitConditions(conditions)
	for _, condition := range conditions {
		if config.IsConstant(condition.Test) {
			finding := diag.Errorf(diag.InvalidConfiguration, condition.Test.Range(),
				"the condition must refer to at least one object")
			c.reportFinding(finding.WithRemedy("Refer to a variable, a local value or a resource, or remove the block."))
		}
	}
}

// checkValidations checks the validation blocks of variable.
func (c referenceChecker) checkValidations(variable *config.Variable) {
	c.newVisitor().VisitConditions(variable.Validations)
	for _, validation := range variable.Validations {
		refersToVariable := false
		visitor := config.Visitor{OnReference: func(traversal hcl.Traversal) {
			ref, err := addr.ParseRef(traversal)
			switch {
			case err != nil: // checkReference reports it
			case ref.Kind == addr.VariableRef && ref.Name == variable.Name:
				refersToVariable = true
			default:
				c.checkEngineSupport(crossObjectValidation, "validations that refer to other objects",
					traversal.SourceRange())
			}
		}}
		visitor.VisitExprs(validation.Test)
		if !refersToVariable {
			finding := diag.Errorf(diag.InvalidConfiguration, validation.Test.Range(),
				"the condition must refer to var.%s", variable.Name)
			c.reportFinding(finding.WithRemedy("Move the validation to the variable that it checks."))
		}
		visitor.VisitExprs(validation.Message)
	}
}
