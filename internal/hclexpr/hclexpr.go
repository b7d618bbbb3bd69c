// Package hclexpr provides helpers for inspecting HCL expressions.
package hclexpr

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// ListOperands returns the subexpressions of expr that are evaluated in the same scope. It excludes the body of a for
// expression, literal object keys and type expressions.
func ListOperands(expr hclsyntax.Expression) []hclsyntax.Expression { return AppendOperands(nil, expr) }

// AppendOperands appends the result of ListOperands(expr) to operands and returns the extended slice.
func AppendOperands(operands []hclsyntax.Expression, expr hclsyntax.Expression) []hclsyntax.Expression {
	switch node := expr.(type) {
	case *hclsyntax.ParenthesesExpr:
		return append(operands, node.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return append(operands, node.Wrapped)
	case *hclsyntax.TemplateExpr:
		return append(operands, node.Parts...)
	case *hclsyntax.TemplateJoinExpr:
		return append(operands, node.Tuple)
	case *hclsyntax.RelativeTraversalExpr:
		return append(operands, node.Source)
	case *hclsyntax.IndexExpr:
		return append(operands, node.Collection, node.Key)
	case *hclsyntax.SplatExpr:
		return append(operands, node.Source, node.Each)
	case *hclsyntax.ConditionalExpr:
		return append(operands, node.Condition, node.TrueResult, node.FalseResult)
	case *hclsyntax.BinaryOpExpr:
		return append(operands, node.LHS, node.RHS)
	case *hclsyntax.UnaryOpExpr:
		return append(operands, node.Val)
	case *hclsyntax.TupleConsExpr:
		return append(operands, node.Exprs...)
	case *hclsyntax.ForExpr:
		return append(operands, node.CollExpr)
	case *hclsyntax.FunctionCallExpr:
		if len(node.Args) == 2 && GetFunctionName(node) == "convert" {
			return append(operands, node.Args[0]) // the second argument is a type expression
		}
		return append(operands, node.Args...)
	case *hclsyntax.ObjectConsKeyExpr:
		if node.ForceNonLiteral || hcl.ExprAsKeyword(node.Wrapped) == "" {
			return append(operands, node.Wrapped)
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range node.Items {
			operands = append(operands, item.KeyExpr, item.ValueExpr)
		}
	}
	return operands
}

// GetFunctionName returns the name of the function that call invokes, without the optional core:: prefix.
func GetFunctionName(call *hclsyntax.FunctionCallExpr) string {
	return strings.TrimPrefix(call.Name, "core::")
}
