package language

import (
	"path"
	"slices"

	"willapply/internal/analysis"
	"willapply/internal/config/tf011"
	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/eval"
	"willapply/internal/rules/providerschema"
)

// legacySyntaxRemoval is the first engine version that rejects the constructs with IsAcceptedUntil015.
var legacySyntaxRemoval = engine.Since{Terraform: engine.MinorVersion{0, 15}, OpenTofu: engine.Always}

// reportLegacyConstructs reports the Terraform 0.11 constructs that the loader found in module.
func reportLegacyConstructs(pass *analysis.Pass, module *eval.Module) {
	for _, construct := range module.Config().Upgrade.Constructs {
		if construct.Operand != nil && !hasAffectedOperand(construct, module) {
			continue
		}
		finding := construct.Finding
		if construct.IsAmbiguous {
			finding = finding.WithCondition("the expression relies on the semantics of Terraform 0.11")
			finding.Edits = nil
		}
		if construct.IsAcceptedUntil015 && pass.Engine.Has(engine.HCL2Syntax) && !pass.Engine.Has(legacySyntaxRemoval) {
			finding = finding.WithCondition("you upgrade to Terraform 0.15 or later")
		}
		pass.Report(finding)
	}
}

// hasAffectedOperand reports whether the operand of construct has a known value for which the semantics changed.
func hasAffectedOperand(construct tf011.Construct, module *eval.Module) bool {
	value, _ := module.Scope().Eval(construct.Operand).UnmarkDeep()
	return value.IsKnown() && !value.IsNull() && construct.IsAffected(value)
}

// reclassifyLegacyFindings assigns the schema errors in Terraform 0.11 modules to the rule terraform-0.11.
// If the engine is Terraform 0.11, it does the same for evaluation errors, and turns all of them into warnings.
func reclassifyLegacyFindings(pass *analysis.Pass) {
	legacyDirectories := map[string]bool{}
	for tree := range pass.Tree.All() {
		if tree.IsUsable() && tree.Module.Upgrade.IsLegacy {
			legacyDirectories[path.Clean(tree.Module.Dir)] = true
		}
	}
	if len(legacyDirectories) == 0 {
		return
	}
	reclassifiedRules := []diag.Rule{
		providerschema.UnknownType, providerschema.UnsupportedArgument, providerschema.MissingArgument,
	}
	isLegacyEngine := !pass.Engine.Has(engine.HCL2Syntax)
	if isLegacyEngine {
		reclassifiedRules = append(reclassifiedRules, diag.WrongType, diag.ExpressionError, diag.InvalidConfiguration,
			providerschema.ConflictingArguments, providerschema.InvalidValue)
	}
	for i := range pass.Findings {
		finding := &pass.Findings[i]
		if slices.Contains(reclassifiedRules, finding.Rule) && legacyDirectories[path.Dir(finding.Range.Filename)] {
			finding.Rule = diag.Terraform011
		}
		if finding.Rule == diag.Terraform011 && isLegacyEngine {
			*finding = finding.WithCondition("you upgrade to current engines and providers")
		}
	}
}
