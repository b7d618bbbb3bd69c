package language

import (
	"github.com/hashicorp/hcl/v2"

	"willapply/internal/addr"
	"willapply/internal/analysis"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/engine"
)

// checkRefactoring checks the addresses in moved, removed and import blocks against the declared blocks.
func checkRefactoring(pass *analysis.Pass, tree *config.Tree) {
	checkMovedBlocks(pass, tree)
	for _, removed := range tree.Module.Removed {
		if findDeclaration(tree, removed.From) == declared {
			pass.Report(diag.Errorf(diag.InvalidConfiguration, removed.Range,
				"%s is removed, but is still declared", removed.From))
		}
	}
	checkImportBlocks(pass, tree)
}

func checkMovedBlocks(pass *analysis.Pass, tree *config.Tree) {
	destinations := map[string]string{}
	sources := map[string]string{}
	for _, moved := range tree.Module.Moved {
		from := moved.From.String()
		to := moved.To.String()
		// If either address has an instance key, the source block may remain declared.
		movesEntireBlock := !moved.From.HasInstanceKey() && !moved.To.HasInstanceKey()
		switch previous, found := destinations[from]; {
		case found && previous != to:
			pass.Report(setPlanPhase(diag.Errorf(diag.InvalidConfiguration, moved.Range,
				"%s is moved to both %s and %s", from, previous, to)))
		case sources[to] != "" && sources[to] != from:
			pass.Report(setPlanPhase(diag.Errorf(diag.InvalidConfiguration, moved.Range,
				"both %s and %s are moved to %s", sources[to], from, to)))
		case destinations[to] == from:
			pass.Report(setPlanPhase(diag.Errorf(diag.InvalidConfiguration, moved.Range,
				"%s is moved to %s, which is moved back", from, to)))
		case movesEntireBlock && findDeclaration(tree, moved.From) == declared:
			pass.Report(setPlanPhase(diag.Errorf(diag.InvalidConfiguration, moved.Range,
				"%s is moved to %s, but is still declared", from, to)))
		}
		destinations[from] = to
		sources[to] = from
	}
}

func checkImportBlocks(pass *analysis.Pass, tree *config.Tree) {
	isImported := map[string]bool{}
	for _, block := range tree.Module.Imports {
		address := formatConstantTarget(block)
		isDuplicate := address != "" && isImported[address]
		isImported[address] = true
		switch {
		case tree.Parent != nil && !pass.Engine.Has(importsInModules):
			pass.Report(newChildImportError(pass.Engine, block))
		case isDuplicate:
			pass.Report(diag.Errorf(diag.InvalidConfiguration, block.Range, "%s is imported twice", address))
		case findDeclaration(tree, block.Target) == undeclared:
			finding := setPlanPhase(diag.Errorf(diag.UndeclaredReference, block.To.Range(),
				"the import's target %s is not declared", block.Target))
			if len(block.Target.Calls) == 0 {
				finding = finding.WithCondition("the plan runs without -generate-config-out")
			}
			pass.Report(finding)
		}
	}
}

// importsInModules allows an import block in a child module.
var importsInModules = engine.NewSince("1.16", "")

func newChildImportError(e engine.Engine, block *config.Import) diag.Finding {
	feature := config.Feature{Since: importsInModules, Description: "import blocks in child modules", Range: block.Range}
	finding := feature.NewUnsupportedError(e)
	if e.Has(engine.NewSince("1.15", "")) { // 1.15.5 does not report the block; the changelog of 1.15.9 fixes that
		finding = finding.WithCondition("this patch version validates child modules")
	}
	return finding
}

// formatConstantTarget returns the address that block imports to, or "" if the block has for_each or a computed key.
func formatConstantTarget(block *config.Import) string {
	traversal, diags := hcl.AbsTraversalForExpr(block.To)
	if diags.HasErrors() || block.ForEach != nil {
		return ""
	}
	target, _ := addr.ParseTarget(traversal)
	return target.String()
}

// setPlanPhase marks finding as an error that plan reports and validate does not.
func setPlanPhase(finding diag.Finding) diag.Finding {
	finding.FailsAt = diag.Plan
	return finding
}

// declarationStatus is the result of findDeclaration.
type declarationStatus uint8

const (
	possiblyDeclared declarationStatus = iota
	declared
	undeclared
)

// findDeclaration determines whether the block at target, an address relative to tree, exists.
// The result is possiblyDeclared inside a module that was not loaded or whose call has count or for_each.
func findDeclaration(tree *config.Tree, target addr.Target) declarationStatus {
	isInRepeatedModule := false
	for i, call := range target.Calls {
		tree = tree.Children[call.Name]
		if tree == nil {
			return undeclared
		}
		if target.IsModule() && i == len(target.Calls)-1 {
			break
		}
		if !tree.IsUsable() {
			return possiblyDeclared
		}
		isInRepeatedModule = isInRepeatedModule || tree.Call.Expr() != nil || call.Key != ""
	}
	switch {
	case !target.IsModule() && tree.Module.Resources.Get(target.Resource) == nil:
		return undeclared
	case isInRepeatedModule:
		return possiblyDeclared
	}
	return declared
}
