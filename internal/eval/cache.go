package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/config"
)

// exprKey identifies an expression in a scope.
type exprKey struct {
	scope *Scope
	expr  config.Expr
}

type evalResult struct {
	value cty.Value
	ok    bool
}

// cacheForTracing returns the result of compute for expr and stores it in cache, because tracing revisits an
// expression for each of its elements. It bypasses cache while a memoized value is being computed.
func (s *Scope) cacheForTracing[T any](cache map[exprKey]T, expr config.Expr, compute func() T) T {
	if s.Module.ev.currentCell != nil {
		return compute()
	}
	key := exprKey{s, expr}
	result, ok := cache[key]
	if !ok {
		result = compute()
		cache[key] = result
	}
	return result
}

// CacheElementOrigins returns the result of compute, which lists the origin of each element of expr's value.
// It calls compute once, so tracing all elements takes linear time.
func (s *Scope) CacheElementOrigins(expr config.Expr, compute func() []ScopedExpr) []ScopedExpr {
	return s.cacheForTracing(s.Module.ev.elementOriginCache, expr, compute)
}

// evalNodeCached is evalNode with a cache for expensive expressions that would be evaluated repeatedly: during
// tracing, which evaluates each operand in turn, and for loop invariants, such as a.b[*].id in
// element(a.b[*].id, count.index).
func (s *Scope) evalNodeCached(expr config.Expr) (cty.Value, hcl.Diagnostics) {
	const minCachedSteps = 200
	module := s.Module
	ev := module.ev
	isTracing := ev.currentCell == nil
	if isTracing {
		if result := ev.resultCache[exprKey{s, expr}]; result.ok {
			return result.value, nil
		}
	}
	// An incremental evaluator must record every read, so it caches no loop invariants.
	cachesInvariants := s.loop != nil && s.loop.collection.Expr != nil && !ev.Incremental
	if value, ok := module.loopInvariants[expr]; ok && cachesInvariants {
		return value, nil
	}
	initialSteps := ev.stepCount
	value, diags := s.evalNode(expr)
	switch {
	case ev.stepCount-initialSteps < minCachedSteps || len(diags) > 0:
	case cachesInvariants && !s.dependsOnIteration(expr):
		if module.loopInvariants == nil {
			module.loopInvariants = map[config.Expr]cty.Value{}
		}
		module.loopInvariants[expr] = value
	case isTracing:
		ev.resultCache[exprKey{s, expr}] = evalResult{value, true}
	}
	return value, diags
}

// dependsOnIteration reports whether expr is in a template file or references self or a symbol that s binds.
func (s *Scope) dependsOnIteration(expr config.Expr) (found bool) {
	config.Visitor{
		OnReference: func(traversal hcl.Traversal) {
			_, isBound := s.LookupBinding(traversal.RootName())
			found = found || isBound || traversal.RootName() == "self"
		},
		OnNode: func(node config.Expr) {
			if symbol, ok := node.(*hclsyntax.AnonSymbolExpr); ok {
				_, isBound := s.LookupSplat(symbol)
				found = found || isBound
			}
		},
	}.VisitExprs(expr)
	return found || s.templateDepth > 0
}
