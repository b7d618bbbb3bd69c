package provenance

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/config"
	"willapply/internal/eval"
	"willapply/internal/hclexpr"
)

// traceStep returns the step from which step receives its value. If there is none, next.Expr is nil and terminal
// describes the origin. It stores the key or condition that selects next in step.
func traceStep(step *Step) (next Step, terminal Terminal) {
	switch expr := step.Expr.(type) {
	case *hclsyntax.ParenthesesExpr:
		return step.newOperandStep(expr.Expression), Terminal{}
	case *hclsyntax.TemplateWrapExpr:
		return step.newOperandStep(expr.Wrapped), Terminal{}
	case *hclsyntax.ScopeTraversalExpr:
		return traceReference(step, expr.Traversal)
	case *hclsyntax.AnonSymbolExpr:
		if binding, ok := step.Scope.LookupSplat(expr); ok {
			return traceBinding(binding, step.Path)
		}
	case *hclsyntax.RelativeTraversalExpr:
		return step.newOperandStep(expr.Source, eval.NewPath(expr.Traversal)...), Terminal{}
	case *hclsyntax.IndexExpr:
		key := step.Scope.Eval(expr.Key)
		if !key.IsKnown() {
			return Step{}, newComputedTerminal(step.Scope.NewScopedExpr(expr.Key))
		}
		step.Key = step.Scope.NewScopedExpr(expr.Key)
		return step.newOperandStep(expr.Collection, eval.Step{Key: key}), Terminal{}
	case *hclsyntax.ConditionalExpr:
		return traceConditional(step, expr)
	case *hclsyntax.FunctionCallExpr:
		return traceCall(step, expr)
	case *hclsyntax.ObjectConsKeyExpr:
		if len(hclexpr.ListOperands(expr)) > 0 {
			return step.newOperandStep(expr.Wrapped), Terminal{}
		}
	case *hclsyntax.TupleConsExpr, *hclsyntax.ObjectConsExpr, *hclsyntax.ForExpr, *hclsyntax.SplatExpr:
		return traceConstructor(step)
	}
	return Step{}, newComputedTerminal(listOperands(step.ScopedExpr)...)
}

// newOperandStep returns the step for operand in the scope of s, with prefix followed by s.Path as its path.
func (s Step) newOperandStep(operand config.Expr, prefix ...eval.Step) Step {
	return Step{ScopedExpr: s.Scope.NewScopedExpr(operand).Select(prefix...).Select(s.Path...)}
}

func (s Step) isReference() bool {
	_, ok := s.Expr.(*hclsyntax.ScopeTraversalExpr)
	return ok
}

func listOperands(expr eval.ScopedExpr) (operands []eval.ScopedExpr) {
	for _, operand := range hclexpr.ListOperands(expr.Expr) {
		operands = append(operands, expr.Scope.NewScopedExpr(operand))
	}
	return operands
}

func traceConditional(step *Step, expr *hclsyntax.ConditionalExpr) (Step, Terminal) {
	condition := step.Scope.NewScopedExpr(expr.Condition)
	isTrue, isKnown := eval.AsBool(condition.Value())
	if !isKnown {
		return Step{}, newComputedTerminal(condition)
	}
	step.Condition = condition
	selected := expr.FalseResult
	if isTrue {
		selected = expr.TrueResult
	}
	if !step.Scope.Eval(expr).IsKnown() && step.Scope.Eval(selected).IsKnown() {
		return Step{}, newKnownAtPlanTerminal("the type of the conditional depends on an unknown value")
	}
	return step.newOperandStep(selected), Terminal{}
}

// traceConstructor traces a tuple, object, for or splat expression.
func traceConstructor(step *Step) (Step, Terminal) {
	items := step.Scope.ListItems(step.Expr)
	switch {
	case len(items.Unknowns) > 0:
		return Step{}, newComputedTerminal(items.Unknowns...)
	case !step.Scope.Eval(step.Expr).IsKnown():
		return Step{}, newKnownAtPlanTerminal("the collection has unknown elements")
	case len(step.Path) > 0:
		if item, ok := selectItem(step, items); ok {
			return Step{ScopedExpr: item}, Terminal{}
		}
	}
	var inputs []eval.ScopedExpr
	for _, item := range items.All {
		inputs = append(inputs, item.Value)
	}
	return Step{}, newComputedTerminal(inputs...)
}

// selectItem returns the item that step.Path selects, with the remaining path.
func selectItem(step *Step, items eval.Items) (eval.ScopedExpr, bool) {
	path := step.Path
	candidates := items.All
	if len(candidates) > 0 && candidates[0].Key.Expr != nil {
		key, _ := path[0].AsString()
		candidates = items.ByKey[key]
		forExpr, isFor := step.Expr.(*hclsyntax.ForExpr)
		switch {
		case len(candidates) == 0:
			return eval.ScopedExpr{}, false
		case path[0].SelectsKey:
			return candidates[0].Key, true
		case !isFor || !forExpr.Group:
			return candidates[len(candidates)-1].Value.Select(path[1:]...), true // the last duplicate key wins
		case len(path) == 1:
			return eval.ScopedExpr{}, false
		}
		path = path[1:] // in grouping mode, the second step indexes the items of the key
	}
	if index, ok := path[0].AsInt(); ok && index >= 0 && index < len(candidates) && !path[0].SelectsKey {
		return candidates[index].Value.Select(path[1:]...), true
	}
	return eval.ScopedExpr{}, false
}
