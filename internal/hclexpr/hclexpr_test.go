package hclexpr

import (
	"slices"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func parseExpr(t *testing.T, content string) hclsyntax.Expression {
	t.Helper()
	expr, diags := hclsyntax.ParseExpression([]byte(content), "expr.tf", hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	return expr
}

func TestOperandsAreInTheSameScope(t *testing.T) {
	tests := []struct {
		name, expr string
		expected   []string
	}{
		{name: "literal", expr: `1`},
		{name: "reference", expr: `a.b[0]`},
		{name: "parentheses", expr: `(a)`, expected: []string{"a"}},
		{name: "single interpolation", expr: `"${a}"`, expected: []string{"a"}},
		{name: "template", expr: `"x${a}"`, expected: []string{"x", "a"}},
		{name: "relative traversal", expr: `f().b`, expected: []string{"f()"}},
		{name: "index", expr: `a[b]`, expected: []string{"a", "b"}},
		{name: "conditional", expr: `a ? b : c`, expected: []string{"a", "b", "c"}},
		{name: "binary operator", expr: `a + b * c`, expected: []string{"a", "b * c"}},
		{name: "unary operator", expr: `!a`, expected: []string{"a"}},
		{name: "tuple", expr: `[a, b]`, expected: []string{"a", "b"}},
		{name: "object", expr: `{ a = b }`, expected: []string{"a", "b"}},
		{name: "for excludes its body", expr: `[for v in a : b if c]`, expected: []string{"a"}},
		{name: "call", expr: `f(a, b)`, expected: []string{"a", "b"}},
		{name: "convert excludes its type", expr: `core::convert(a, string)`, expected: []string{"a"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var actual []string
			for _, operand := range ListOperands(parseExpr(t, test.expr)) {
				actual = append(actual, string(operand.Range().SliceBytes([]byte(test.expr))))
			}
			if !slices.Equal(actual, test.expected) {
				t.Errorf("operands of %s = %q, expected %q", test.expr, actual, test.expected)
			}
		})
	}
}

func TestOnlyComputedObjectKeyHasAnOperand(t *testing.T) {
	tests := []struct {
		expr          string
		expectedCount int
	}{
		{expr: `{ a = 1 }`, expectedCount: 0},
		{expr: `{ (a) = 1 }`, expectedCount: 1},
		{expr: `{ "${a}" = 1 }`, expectedCount: 1},
	}
	for _, test := range tests {
		t.Run(test.expr, func(t *testing.T) {
			key := ListOperands(parseExpr(t, test.expr))[0]
			if actual := len(ListOperands(key)); actual != test.expectedCount {
				t.Errorf("operand count = %d, expected %d", actual, test.expectedCount)
			}
		})
	}
}
