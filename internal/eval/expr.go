package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/config"
	"willapply/internal/limit"
)

// evalExpr evaluates expr and sets the Extra of each diagnostic to an *errorOrigin. It panics with a *limitAbort if
// a limit is exceeded, so it must run inside evalWithinLimits.
func (s *Scope) evalExpr(expr config.Expr) (value cty.Value, diags hcl.Diagnostics) {
	s.Module.ev.enterExpr(expr)
	switch expr.(type) {
	case *hclsyntax.FunctionCallExpr, *hclsyntax.ForExpr, *hclsyntax.SplatExpr,
		*hclsyntax.BinaryOpExpr, *hclsyntax.UnaryOpExpr, *hclsyntax.ConditionalExpr:
		value, diags = s.evalNodeCached(expr)
	default:
		value, diags = s.evalNode(expr)
	}
	s.Module.ev.leaveExpr(expr, value)
	for _, diagnostic := range diags {
		if _, hasOrigin := diagnostic.Extra.(*errorOrigin); !hasOrigin {
			diagnostic.Extra = &errorOrigin{s.NewScopedExpr(expr), diagnostic.Extra}
		}
	}
	return value, diags
}

// evalNode dispatches on the type of node.
func (s *Scope) evalNode(node config.Expr) (cty.Value, hcl.Diagnostics) {
	switch expr := node.(type) {
	case *hclsyntax.LiteralValueExpr:
		return expr.Val, nil
	case *hclsyntax.ParenthesesExpr:
		return s.evalExpr(expr.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return s.evalExpr(expr.Wrapped)
	case *hclsyntax.ScopeTraversalExpr:
		return s.evalReference(expr.Traversal)
	case *hclsyntax.AnonSymbolExpr:
		if binding, ok := s.LookupSplat(expr); ok {
			return binding.Element.Value, nil
		}
	case *hclsyntax.RelativeTraversalExpr:
		source, sourceDiags := s.evalExpr(expr.Source)
		value, diags := traverseValue(source, expr.Traversal)
		return value, append(sourceDiags, diags...)
	case *hclsyntax.IndexExpr:
		return s.evalIndex(expr)
	case *hclsyntax.FunctionCallExpr:
		return s.evalCall(expr)
	case *hclsyntax.ConditionalExpr:
		value, diags := s.evalConditional(expr)
		if value.IsMarked() && !s.Module.ev.combinesMarks {
			value, _ = value.Unmark()
			value = value.WithSameMarks(s.evalSelectedResult(expr))
		}
		return value, diags
	case *hclsyntax.BinaryOpExpr:
		return s.evalBinaryOp(expr)
	case *hclsyntax.UnaryOpExpr:
		return s.evalUnaryOp(expr)
	case *hclsyntax.ForExpr:
		return s.evalFor(expr)
	case *hclsyntax.SplatExpr:
		return s.evalSplat(expr)
	case *hclsyntax.TemplateExpr:
		return s.evalTemplate(expr)
	case *hclsyntax.TemplateJoinExpr:
		return (&hclsyntax.TemplateJoinExpr{Tuple: lazyOperand{expr.Tuple, s}}).Value(nil)
	case *hclsyntax.TupleConsExpr:
		return (&hclsyntax.TupleConsExpr{Exprs: s.newLazyOperands(expr.Exprs)}).Value(nil)
	case *hclsyntax.ObjectConsExpr:
		return s.evalObject(expr)
	case *hclsyntax.ObjectConsKeyExpr:
		if isLiteralKey(expr) {
			return expr.Value(nil)
		}
		return s.evalExpr(expr.Wrapped)
	}
	return unknown, nil // a syntax error, which the reference check reports
}

func (s *Scope) evalIndex(expr *hclsyntax.IndexExpr) (cty.Value, hcl.Diagnostics) {
	collection := s.evalOperand(expr.Collection)
	key := s.evalOperand(expr.Key)
	step := hcl.TraverseIndex{Key: key.value, SrcRange: expr.BracketRange}
	value, diags := traverseValue(collection.value, hcl.Traversal{step})
	return value, append(append(collection.diags, key.diags...), diags...)
}

func (s *Scope) evalObject(expr *hclsyntax.ObjectConsExpr) (cty.Value, hcl.Diagnostics) {
	items := make([]hclsyntax.ObjectConsItem, len(expr.Items))
	for i, item := range expr.Items {
		items[i].KeyExpr = lazyOperand{item.KeyExpr, s}
		items[i].ValueExpr = lazyOperand{item.ValueExpr, s}
	}
	return (&hclsyntax.ObjectConsExpr{Items: items, SrcRange: expr.SrcRange}).Value(nil)
}

// evalTemplate evaluates a string template. It checks the size of the result before concatenating the parts.
func (s *Scope) evalTemplate(expr *hclsyntax.TemplateExpr) (cty.Value, hcl.Diagnostics) {
	if expr.IsStringLiteral() {
		if value := expr.Parts[0].(*hclsyntax.LiteralValueExpr).Val; value.Type() == cty.String {
			return value, nil
		}
	}
	parts := make([]config.Expr, len(expr.Parts))
	var totalSize limit.Size
	for i, part := range expr.Parts {
		operand := s.evalOperand(part)
		parts[i] = operand
		totalSize = totalSize.Add(s.Module.ev.sizes.ComputeSize(operand.value))
	}
	enforceSizeLimit(expr, totalSize)
	s.Module.ev.chargeAllocation(totalSize.Bytes)
	return (&hclsyntax.TemplateExpr{Parts: parts, SrcRange: expr.SrcRange}).Value(nil)
}

// evalConditional evaluates expr. The result is unknown if it depends on an operand type that the engine knows and
// this evaluator does not.
func (s *Scope) evalConditional(expr *hclsyntax.ConditionalExpr) (cty.Value, hcl.Diagnostics) {
	condition := s.evalOperand(expr.Condition)
	trueResult := s.evalOperand(expr.TrueResult)
	falseResult := s.evalOperand(expr.FalseResult)

	isTrue, isKnown := AsBool(condition.value)
	selected := trueResult
	unselected := falseResult
	if !isTrue {
		selected, unselected = unselected, selected
	}

	// Equal types need no unification, so HCL's conversion is skipped.
	if isKnown && len(condition.diags) == 0 && selected.value.Type().Equals(unselected.value.Type()) {
		return selected.value.WithSameMarks(condition.value, unselected.value), selected.diags
	}

	delegate := hclsyntax.ConditionalExpr{
		Condition:   condition,
		TrueResult:  trueResult,
		FalseResult: falseResult,
		SrcRange:    expr.SrcRange,
	}
	value, diags := delegate.Value(nil)

	// The engine has the exact types, so it may unify operands that fail here.
	if isUnificationError(diags) && (selected.hasImpreciseType() || unselected.hasImpreciseType()) {
		return unknown.WithSameMarks(condition.value, selected.value, unselected.value), condition.diags
	}

	// The engine converts selected to a type unified with that of unselected.
	// Only strings and nulls are unaffected by that conversion.
	isUnselectedTypeUnknown := unselected.value.Type() == cty.DynamicPseudoType && unselected.hasImpreciseType()
	if isKnown && isUnselectedTypeUnknown && value.Type() != cty.String && !value.IsNull() {
		return unknown.WithSameMarks(value), diags
	}
	return value, diags
}

// isUnificationError reports whether the last of diags is HCL's error for conditional results that have no common
// type. HCL has no error code for it.
func isUnificationError(diags hcl.Diagnostics) bool {
	return len(diags) > 0 && diags[len(diags)-1].Summary == "Inconsistent conditional result types"
}

// evalSelectedResult returns the selected result of a conditional before type unification. It returns unknown if
// expr is not a conditional or its condition is unknown.
func (s *Scope) evalSelectedResult(expr config.Expr) cty.Value {
	conditional, ok := expr.(*hclsyntax.ConditionalExpr)
	if !ok {
		return unknown
	}
	isTrue, isKnown := AsBool(s.Eval(conditional.Condition))
	switch {
	case !isKnown:
		return unknown
	case isTrue:
		return s.Eval(conditional.TrueResult)
	}
	return s.Eval(conditional.FalseResult)
}

func (s *Scope) evalUnaryOp(expr *hclsyntax.UnaryOpExpr) (cty.Value, hcl.Diagnostics) {
	operand := s.evalOperand(expr.Val)
	enforceDigitLimit(operand.Expr, operand.value, expr.Op.Type)
	delegate := *expr
	delegate.Val = operand
	return delegate.Value(nil)
}

func (s *Scope) evalBinaryOp(expr *hclsyntax.BinaryOpExpr) (cty.Value, hcl.Diagnostics) {
	ev := s.Module.ev
	left := s.evalOperand(expr.LHS)
	right := s.evalOperand(expr.RHS)
	operandDiagCount := len(left.diags) + len(right.diags)
	delegate := hclsyntax.BinaryOpExpr{LHS: left, Op: expr.Op, RHS: right, SrcRange: expr.SrcRange}
	isLogical := expr.Op.ShortCircuit != nil
	switch {
	case isLogical && ev.disablesShortCircuit:
		delegate.Op = &hclsyntax.Operation{Impl: expr.Op.Impl, Type: expr.Op.Type}
	case isLogical && left.diags.HasErrors() && !right.value.IsKnown() && !right.diags.HasErrors():
		return cty.UnknownVal(cty.Bool), nil // once known, the right operand may suppress the left operand's error
	case expr.Op == hclsyntax.OpEqual || expr.Op == hclsyntax.OpNotEqual:
		// cty traverses both operands several times, which is slow for the common comparison with null.
		comparesWithNull := operandDiagCount == 0 && right.value.IsNull() && !right.value.IsMarked()
		if comparesWithNull && left.value.IsKnown() && !left.value.ContainsMarked() {
			return cty.BoolVal(left.value.IsNull() == (expr.Op == hclsyntax.OpEqual)), nil
		}
	}
	operandType := expr.Op.Impl.Params()[0].Type
	if operandType == cty.DynamicPseudoType {
		ev.chargeTraversal(left.value, right.value)
	} else {
		enforceDigitLimit(left.Expr, left.value, operandType)
		enforceDigitLimit(right.Expr, right.value, operandType)
	}
	value, diags := delegate.Value(nil)
	if len(diags) < operandDiagCount {
		ev.ShortCircuited = true
	}
	return value, diags
}

func (s *Scope) evalFor(expr *hclsyntax.ForExpr) (cty.Value, hcl.Diagnostics) {
	collection := s.evalOperand(expr.CollExpr)
	if isOpen(collection.value) {
		return unknown, collection.diags
	}
	forLoop := s.newForLoop(expr)
	delegate := *expr
	delegate.KeyVar = loopKeyName
	delegate.ValVar = loopValueName
	delegate.CollExpr = collection
	for _, operand := range []*config.Expr{&delegate.KeyExpr, &delegate.ValExpr, &delegate.CondExpr} {
		if *operand != nil {
			*operand = loopBody{*operand, s, forLoop, collection.value.Type().IsSetType(), &limit.Size{}}
		}
	}
	return delegate.Value(nil)
}

func (s *Scope) evalSplat(expr *hclsyntax.SplatExpr) (cty.Value, hcl.Diagnostics) {
	delegate := *expr
	delegate.Source = lazyOperand{expr.Source, s}
	delegate.Each = loopBody{Expr: expr.Each, scope: s, loop: s.newSplatLoop(expr), totalSize: &limit.Size{}}
	return delegate.Value(&hcl.EvalContext{})
}
