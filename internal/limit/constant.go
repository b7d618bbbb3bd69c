package limit

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/hclexpr"
)

// EvalConstant evaluates expr without variables or functions. It returns an error without evaluating expr if
// CheckConstant fails.
func EvalConstant(expr hclsyntax.Expression) (cty.Value, hcl.Diagnostics) {
	if diags := CheckConstant(expr); diags != nil {
		return cty.DynamicVal, diags
	}
	return expr.Value(nil)
}

// CheckConstant returns an error if the loops or the arithmetic of the constant expression expr could exceed a limit.
func CheckConstant(expr hclsyntax.Expression) hcl.Diagnostics {
	cost := estimateCost(expr, costBound{})
	if cost.exceedsMaxDigits {
		return ErrDigits.AsDiagnostics(expr.Range())
	}
	if cost.size > MaxValueSize {
		return ErrValueSize.AsDiagnostics(expr.Range())
	}
	return nil
}

// costBound is an upper bound on the cost of an expression. It is computed in advance, because HCL's evaluation cannot
// be interrupted.
type costBound struct {
	// size bounds the bytes of the value and its intermediate results. digits bounds the length of any number in them.
	size, digits     float64
	exceedsMaxDigits bool
}

func (b costBound) addBound(other costBound) costBound {
	return costBound{b.size + other.size, max(b.digits, other.digits), b.exceedsMaxDigits || other.exceedsMaxDigits}
}

// estimateCost returns the bound for expr. symbolCost is the bound for each symbol that an enclosing loop binds.
func estimateCost(expr hclsyntax.Expression, symbolCost costBound) costBound {
	b := costBound{size: ElementSize}
	switch node := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return b.addBound(estimateLiteralCost(node.Val))
	case *hclsyntax.ScopeTraversalExpr:
		return b.addBound(symbolCost)
	case *hclsyntax.BinaryOpExpr:
		left := estimateCost(node.LHS, symbolCost)
		right := estimateCost(node.RHS, symbolCost)
		b = b.addBound(left).addBound(right)
		if node.Op == hclsyntax.OpMultiply || node.Op == hclsyntax.OpDivide {
			b.digits = left.digits + right.digits
		}
		b.exceedsMaxDigits = b.exceedsMaxDigits || b.digits > MaxDigits && node.Op.Type == cty.Number
	case *hclsyntax.ForExpr:
		collection := estimateCost(node.CollExpr, symbolCost)
		for _, operand := range []hclsyntax.Expression{node.KeyExpr, node.ValExpr, node.CondExpr} {
			b = b.addBound(estimateCost(operand, symbolCost.addBound(collection)))
		}
		b.size *= estimateIterations(node.CollExpr, collection)
		return b.addBound(collection)
	case *hclsyntax.SplatExpr:
		source := estimateCost(node.Source, symbolCost)
		b = estimateCost(node.Each, symbolCost)
		b.size *= estimateIterations(node.Source, source)
		return b.addBound(source)
	default:
		var buffer [8]hclsyntax.Expression
		for _, operand := range hclexpr.AppendOperands(buffer[:0], node) {
			b = b.addBound(estimateCost(operand, symbolCost))
		}
	}
	return b
}

func estimateLiteralCost(value cty.Value) costBound {
	switch ty := value.Type(); {
	case !value.IsKnown() || value.IsNull():
	case ty == cty.Number:
		return costBound{digits: estimateDigits(value.AsBigFloat())}
	case ty == cty.String && IsLongNumber(value.AsString()):
		return costBound{size: float64(len(value.AsString())), digits: MaxDigits + 1}
	case ty == cty.String:
		return costBound{size: float64(len(value.AsString()))}
	}
	return costBound{}
}

// estimateIterations returns an upper bound on the number of elements of collection, whose cost bound is b.
func estimateIterations(collection hclsyntax.Expression, b costBound) float64 {
	switch node := collection.(type) {
	case *hclsyntax.TupleConsExpr:
		return float64(len(node.Exprs) + 1)
	case *hclsyntax.ObjectConsExpr:
		return float64(len(node.Items) + 1)
	}
	return b.size / ElementSize
}
