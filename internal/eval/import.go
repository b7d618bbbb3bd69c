package eval

import (
	"github.com/hashicorp/hcl/v2"

	"willapply/internal/addr"
	"willapply/internal/config"
	"willapply/internal/diag"
)

// Import is one instance of an import block.
type Import struct {
	// Target has no instance keys.
	Target addr.Target
	Range  hcl.Range
}

// EvalImports evaluates and expands the module's import blocks.
func (m *Module) EvalImports() []Import {
	return m.imports.getOrCompute(m.ev, hcl.Range{}, nil, func() (imports []Import) {
		for _, block := range m.config.Imports {
			for _, scope := range m.expandImport(block.ForEach) {
				scope.evalAndReport(block.ID)
				imports = append(imports, Import{block.Target, block.Range})
			}
		}
		return imports
	})
}

// expandImport returns a scope for each instance of an import block. forEach may be nil.
func (m *Module) expandImport(forEach config.Expr) []*Scope {
	if forEach == nil {
		return []*Scope{m.scope}
	}
	expr := m.scope.NewScopedExpr(forEach)
	collection := m.scope.evalAndReport(forEach)
	elements := ListElements(collection)
	if !collection.IsKnown() {
		elements = []Element{newUnknownElement(collection)}
		finding := diag.Errorf(diag.UnknownInstances, expr.Range(),
			"the for_each of an import block is not known until apply")
		m.ev.reportProblem(Problem{Finding: finding, UnknownExpr: &expr})
	}
	return m.scope.newChildren(&loop{collection: expr, iteratorName: "each"}, elements)
}

// IsImported reports whether an import block targets the instance's resource, so that a plan may read the object
// instead of creating it.
func (i *Instance) IsImported() bool {
	for m := i.Resource.Module; m != nil; m = m.Parent {
		for _, imported := range m.EvalImports() {
			if imported.Target.Resource == i.Resource.Config.Resource &&
				m.Tree.FindDescendant(imported.Target.Calls) == i.Resource.Module.Tree {
				return true
			}
		}
	}
	return false
}
