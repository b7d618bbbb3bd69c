package eval

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/config"
)

// Item is one element of a constructor expression. Key.Expr is nil for an element of a sequence.
type Item struct{ Key, Value ScopedExpr }

// Items lists the elements of a constructor expression.
type Items struct {
	All   []Item
	ByKey map[string][]Item
	// Unknowns are the unknown collections, keys and conditions that make All incomplete.
	Unknowns []ScopedExpr
}

// ListItems returns the elements of constructor, which is a tuple, object, splat or for expression.
func (s *Scope) ListItems(constructor config.Expr) Items {
	return s.cacheForTracing(s.Module.ev.itemCache, constructor, func() Items {
		items := Items{ByKey: map[string][]Item{}}
		items.addElements(s, constructor)
		for _, item := range items.All {
			if item.Key.Expr != nil {
				key, _ := AsString(item.Key.Value())
				items.ByKey[key] = append(items.ByKey[key], item)
			}
		}
		return items
	})
}

func (items *Items) addElements(scope *Scope, constructor config.Expr) {
	switch expr := constructor.(type) {
	case *hclsyntax.TupleConsExpr:
		for _, element := range expr.Exprs {
			items.All = append(items.All, Item{Value: scope.NewScopedExpr(element)})
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range expr.Items {
			items.recordIfUnknown(scope, item.KeyExpr)
			items.All = append(items.All, Item{scope.NewScopedExpr(item.KeyExpr), scope.NewScopedExpr(item.ValueExpr)})
		}
	case *hclsyntax.SplatExpr:
		items.recordIfUnknown(scope, expr.Source)
		for _, iteration := range scope.ListSplatScopes(expr) {
			items.All = append(items.All, Item{Value: iteration.NewScopedExpr(expr.Each)})
		}
	case *hclsyntax.ForExpr:
		items.recordIfUnknown(scope, expr.CollExpr)
		for _, iteration := range scope.ListIterations(expr) {
			items.addIteration(iteration, expr)
		}
	}
}

// addIteration adds the element that expr produces in scope, unless the if clause is false or unknown.
func (items *Items) addIteration(scope *Scope, expr *hclsyntax.ForExpr) {
	if expr.CondExpr != nil {
		items.recordIfUnknown(scope, expr.CondExpr)
		if isIncluded, _ := AsBool(scope.Eval(expr.CondExpr)); !isIncluded {
			return
		}
	}
	items.recordIfUnknown(scope, expr.KeyExpr)
	items.All = append(items.All, Item{scope.NewScopedExpr(expr.KeyExpr), scope.NewScopedExpr(expr.ValExpr)})
}

func (items *Items) recordIfUnknown(scope *Scope, expr config.Expr) {
	if expr != nil && !scope.Eval(expr).IsKnown() {
		items.Unknowns = append(items.Unknowns, scope.NewScopedExpr(expr))
	}
}
