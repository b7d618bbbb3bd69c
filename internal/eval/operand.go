package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/config"
	"willapply/internal/limit"
)

// The semantics of each node type are delegated to HCL: evalNode copies a node, replaces its operands with the
// wrappers in this file, and evaluates the copy. References are thereby resolved lazily, without an hcl.EvalContext.

// lazyOperand is an operand that is evaluated in scope when HCL requests its value.
type lazyOperand struct {
	config.Expr
	scope *Scope
}

func (o lazyOperand) Value(*hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	return o.scope.evalExpr(o.Expr)
}

func (s *Scope) newLazyOperands(exprs []config.Expr) []config.Expr {
	operands := make([]config.Expr, len(exprs))
	for i, expr := range exprs {
		operands[i] = lazyOperand{expr, s}
	}
	return operands
}

// evaluatedOperand is an operand together with the result of its evaluation.
type evaluatedOperand struct {
	config.Expr
	value cty.Value
	diags hcl.Diagnostics
}

func (o evaluatedOperand) Value(*hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	return o.value, o.diags
}

func (s *Scope) evalOperand(expr config.Expr) evaluatedOperand {
	value, diags := s.evalExpr(expr)
	return evaluatedOperand{expr, value, diags}
}

// hasImpreciseType is false for an operand with errors, because the engine does not know its type either.
func (o evaluatedOperand) hasImpreciseType() bool {
	return !o.diags.HasErrors() && HasImpreciseType(o.value)
}

// loopBody is an operand of a for or splat expression that HCL evaluates once per element.
type loopBody struct {
	config.Expr
	scope       *Scope
	loop        *loop
	iteratesSet bool
	// totalSize is the size of the results of all iterations so far.
	totalSize *limit.Size
}

// The variable names under which HCL passes the current element to a loopBody.
const (
	loopKeyName   = "key"
	loopValueName = "value"
)

func (o loopBody) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	element := Element{Step{Key: ctx.Variables[loopKeyName], IsSetMember: o.iteratesSet}, ctx.Variables[loopValueName]}
	if o.loop.splatSymbol != nil {
		element.Key = unknown
		element.Value, _ = o.loop.splatSymbol.Value(ctx)
	}
	value, diags := o.scope.newChild(o.loop, element).evalExpr(o.Expr)
	o.scope.Module.ev.chargeIteration(o.totalSize, o.Expr, value, diags)
	return value, diags
}

// isLiteralKey reports whether HCL evaluates key without a scope: as a bare name, or as an ambiguous traversal, which
// is an error.
func isLiteralKey(key *hclsyntax.ObjectConsKeyExpr) bool {
	_, isTraversal := key.Wrapped.(*hclsyntax.ScopeTraversalExpr)
	return !key.ForceNonLiteral && (isTraversal || hcl.ExprAsKeyword(key.Wrapped) != "")
}
