package rowfile

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"willapply/internal/schema"
)

// elementName refers to the current element inside some() and every(), and in a row whose block is a list of values.
const elementName = "element"

// parser converts the expressions of one row. After an error, its results are meaningless.
type parser struct {
	allowsPriorState bool
	firstError       error
}

func (p *parser) recordError(expr hcl.Expression, expected string) {
	if p.firstError == nil {
		p.firstError = fmt.Errorf("%s: expected %s", expr.Range(), expected)
	}
}

func (p *parser) parsePredicate(expr hcl.Expression) schema.Predicate {
	switch expr := expr.(type) {
	case *hclsyntax.ParenthesesExpr:
		return p.parsePredicate(expr.Expression)
	case *hclsyntax.UnaryOpExpr:
		if expr.Op == hclsyntax.OpLogicalNot {
			return p.parsePredicate(expr.Val).Negate()
		}
	case *hclsyntax.BinaryOpExpr:
		return p.parseBinaryOperation(expr)
	case *hclsyntax.FunctionCallExpr:
		return p.parseCall(expr)
	}
	return schema.Predicate{Operator: schema.IsSet, Subject: p.parseOperand(expr)}
}

func (p *parser) parseBinaryOperation(expr *hclsyntax.BinaryOpExpr) schema.Predicate {
	switch expr.Op {
	case hclsyntax.OpLogicalAnd:
		return schema.Combine(schema.And, p.parsePredicate(expr.LHS), p.parsePredicate(expr.RHS))
	case hclsyntax.OpLogicalOr:
		return schema.Combine(schema.Or, p.parsePredicate(expr.LHS), p.parsePredicate(expr.RHS))
	case hclsyntax.OpEqual:
		return p.parseEquality(expr)
	case hclsyntax.OpNotEqual:
		return p.parseEquality(expr).Negate()
	case hclsyntax.OpLessThanOrEqual:
		return p.parseBound(expr, true)
	case hclsyntax.OpGreaterThan:
		return p.parseBound(expr, true).Negate()
	case hclsyntax.OpGreaterThanOrEqual:
		return p.parseBound(expr, false)
	case hclsyntax.OpLessThan:
		return p.parseBound(expr, false).Negate()
	}
	p.recordError(expr, "a logical operator or a comparison")
	return schema.Predicate{}
}

// parseEquality returns the predicate that both sides of expr are equal.
func (p *parser) parseEquality(expr *hclsyntax.BinaryOpExpr) schema.Predicate {
	subject := p.parseOperand(expr.LHS)
	if hcl.ExprAsKeyword(expr.RHS) == "null" {
		return schema.Predicate{Operator: schema.IsNull, Subject: subject}
	}
	if _, isLiteral := asLiteral(expr.RHS); isLiteral {
		return newSatisfies(subject, schema.Constraint{Kind: schema.OneOf, Values: p.parseLiterals(expr.RHS)})
	}
	return schema.Predicate{Operator: schema.Equals, Subject: subject, Other: p.parseOperand(expr.RHS)}
}

// parseBound returns the predicate that the right side of expr is an inclusive upper or lower bound of the left side.
func (p *parser) parseBound(expr *hclsyntax.BinaryOpExpr, isUpperBound bool) schema.Predicate {
	subject := p.parseOperand(expr.LHS)
	literal, _ := asLiteral(expr.RHS)
	bound, err := strconv.ParseFloat(literal, 64)
	switch {
	case err == nil && isUpperBound:
		return newSatisfies(subject, schema.Constraint{Kind: schema.Range, Max: &bound})
	case err == nil:
		return newSatisfies(subject, schema.Constraint{Kind: schema.Range, Min: &bound})
	case isUpperBound:
		return schema.Predicate{Operator: schema.Exceeds, Subject: subject, Other: p.parseOperand(expr.RHS)}.Negate()
	}
	return schema.Predicate{Operator: schema.Exceeds, Subject: p.parseOperand(expr.RHS), Other: subject}.Negate()
}

func (p *parser) parseCall(call *hclsyntax.FunctionCallExpr) schema.Predicate {
	switch {
	case call.Name == "changed" && len(call.Args) == 1 && p.allowsPriorState:
		subject := schema.Operand{Scope: schema.ResourceScope, Key: p.parseKey(call.Args[0])}
		return schema.Predicate{Operator: schema.IsChanged, Subject: subject}
	case call.Name == "some" && len(call.Args) == 2:
		return newSome(p.parseOperand(call.Args[0]), p.parsePredicate(call.Args[1]))
	case call.Name == "every" && len(call.Args) == 2:
		return newSome(p.parseOperand(call.Args[0]), p.parsePredicate(call.Args[1]).Negate()).Negate()
	case len(call.Args) >= 2:
		return newSatisfies(p.parseOperand(call.Args[0]), p.parseConstraint(call, p.parseLiterals(call.Args[1:]...)))
	}
	p.recordError(call, `a known function; changed() requires on = "update"`)
	return schema.Predicate{}
}

// parseConstraint returns the constraint that call puts on its first argument. literals are its other arguments.
func (p *parser) parseConstraint(call *hclsyntax.FunctionCallExpr, literals []string) schema.Constraint {
	_, patternErr := regexp.Compile(literals[0])
	_, isFormat := schema.StringFormats[literals[0]]
	switch {
	case call.Name == "one_of", call.Name == "one_of_ignoring_case":
		return schema.Constraint{Kind: schema.OneOf, Values: literals, IgnoresCase: call.Name != "one_of"}
	case call.Name == "matches" && len(literals) == 1 && patternErr == nil:
		return schema.Constraint{Kind: schema.Matches, Pattern: literals[0]}
	case call.Name == "has_format" && len(literals) == 1 && isFormat:
		return schema.Constraint{Kind: schema.HasFormat, Pattern: literals[0]}
	}
	p.recordError(call, "one_of, one_of_ignoring_case, matches with a valid pattern, or has_format with a known format")
	return schema.Constraint{}
}

func (p *parser) parseOperand(expr hcl.Expression) schema.Operand {
	if call, ok := expr.(*hclsyntax.FunctionCallExpr); ok && call.Name == "length" && len(call.Args) == 1 {
		operand := p.parseOperand(call.Args[0])
		operand.IsLength = true
		return operand
	}
	key := p.parseKey(expr)
	scope := schema.Scope(key.Names()[0])
	switch {
	case key == elementName:
		return schema.Operand{}
	case scope == schema.PriorScope && !p.allowsPriorState:
		p.recordError(expr, `on = "update" in a row that reads the prior state`)
	case (scope == schema.PriorScope || scope == schema.ResourceScope) && key.Parent() != "":
		return schema.Operand{Scope: scope, Key: key[len(scope)+1:]}
	}
	return schema.Operand{Key: key}
}

func (p *parser) parseKey(expr hcl.Expression) schema.Key {
	traversal, diags := hcl.AbsTraversalForExpr(expr)
	if diags.HasErrors() {
		p.recordError(expr, "the name of an argument or block")
		return ""
	}
	key := schema.Key(traversal.RootName())
	for _, step := range traversal[1:] {
		attribute, ok := step.(hcl.TraverseAttr)
		if !ok {
			p.recordError(expr, "a key without indexes")
		}
		key = key.Child(attribute.Name)
	}
	return key
}

func (p *parser) parseLiterals(exprs ...hclsyntax.Expression) []string {
	literals := make([]string, len(exprs))
	for i, expr := range exprs {
		literals[i], _ = asLiteral(expr)
		if literals[i] == "" {
			p.recordError(expr, `a number, a bool or a string other than ""`)
		}
	}
	return literals
}

// asLiteral converts a constant string, number or bool to a string.
func asLiteral(expr hcl.Expression) (literal string, ok bool) {
	value, diags := expr.Value(nil)
	converted, err := convert.Convert(value, cty.String)
	if diags.HasErrors() || err != nil || converted.IsNull() {
		return "", false
	}
	return converted.AsString(), true
}

func newSatisfies(subject schema.Operand, constraint schema.Constraint) schema.Predicate {
	return schema.Predicate{Operator: schema.Satisfies, Subject: subject, Constraint: &constraint}
}

func newSome(subject schema.Operand, predicate schema.Predicate) schema.Predicate {
	return schema.Predicate{Operator: schema.Some, Subject: subject, Operands: []schema.Predicate{predicate}}
}
