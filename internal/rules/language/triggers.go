package language

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/addr"
	"willapply/internal/analysis"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/eval"
)

// checkTriggers checks the kinds of the references in replace_triggered_by, and the actions of action_trigger blocks.
func (c referenceChecker) checkTriggers(resource *config.Resource) {
	config.Visitor{OnReference: func(traversal hcl.Traversal) {
		ref, err := addr.ParseRef(traversal)
		if err == nil && ref.Kind != addr.ResourceRef && ref.Kind != addr.CountRef && ref.Kind != addr.EachRef {
			finding := diag.Errorf(diag.InvalidConfiguration, traversal.SourceRange(),
				"replace_triggered_by can refer only to resources, count.index and each.key")
			c.reportFinding(finding.WithRemedy("Assign the value to the input of a terraform_data, and refer to that."))
		}
	}}.VisitExprs(resource.ReplaceTriggeredBy...)

	for _, expr := range resource.TriggeredActions {
		names, ok := config.ExtractNames(expr)
		if !ok || len(names) != 3 || names.RootName() != "action" {
			continue
		}
		labels := []string{names[1].(hcl.TraverseAttr).Name, names[2].(hcl.TraverseAttr).Name}
		isTarget := func(action *hclsyntax.Block) bool { return slices.Equal(action.Labels, labels) }
		if !slices.ContainsFunc(c.tree.Module.Actions, isTarget) {
			c.reportUndeclared(names, "", "this module declares no action.%s.%s", labels[0], labels[1])
		}
	}
}

// checkReplacementTriggers checks that the resources in replace_triggered_by are declared. Most engine versions
// check that only when they plan an instance.
func checkReplacementTriggers(pass *analysis.Pass, instance *eval.Instance) {
	for _, expr := range instance.Resource.Config.ReplaceTriggeredBy {
		names, ok := config.ExtractNames(expr)
		if !ok {
			continue
		}
		ref, err := addr.ParseRef(names)
		if err == nil && ref.Kind == addr.ResourceRef && instance.Resource.Module.Resource(ref.Resource) == nil {
			finding := diag.Errorf(diag.UndeclaredReference, expr.Range(), "this module declares no %s", ref.Resource)
			finding.Address = instance.Address()
			pass.Report(setPlanPhase(finding).WithCondition(instance.Condition))
		}
	}
}
