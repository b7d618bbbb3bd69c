package config

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"willapply/internal/limit"
	"willapply/internal/schema"
)

// AsConstantString returns the value of expr as a string. It returns false if expr is nil, null, not constant, or
// not convertible to a string.
func AsConstantString(expr Expr) (string, bool) {
	value, ok := evalConstant(expr, cty.String)
	if !ok {
		return "", false
	}
	return value.AsString(), true
}

// evalConstant evaluates expr without a scope and converts the result to valueType. It returns false unless the
// result is known and not null.
func evalConstant(expr Expr, valueType cty.Type) (cty.Value, bool) {
	if expr == nil {
		return cty.NilVal, false
	}
	value, diags := limit.EvalConstant(expr)
	value, err := convert.Convert(value, valueType)
	return value, !diags.HasErrors() && err == nil && value.IsKnown() && !value.IsNull()
}

// findArgument returns the expression of the argument name in body, or nil.
func findArgument(body *hclsyntax.Body, name string) Expr {
	if attribute := body.Attributes[name]; attribute != nil {
		return attribute.Expr
	}
	return nil
}

// SortAttributes returns attributes ordered by file name and byte offset.
func SortAttributes(attributes hclsyntax.Attributes) []*hclsyntax.Attribute {
	sorted := slices.AppendSeq(make([]*hclsyntax.Attribute, 0, len(attributes)), maps.Values(attributes))
	slices.SortFunc(sorted, func(a, b *hclsyntax.Attribute) int {
		return cmp.Or(
			strings.Compare(a.SrcRange.Filename, b.SrcRange.Filename),
			a.SrcRange.Start.Byte-b.SrcRange.Start.Byte,
		)
	})
	return sorted
}

// listTupleElements returns the elements of expr, or nil if expr is not a tuple constructor.
func listTupleElements(expr Expr) []Expr {
	if tuple, ok := expr.(*hclsyntax.TupleConsExpr); ok {
		return tuple.Exprs
	}
	return nil
}

// unquoteExpr returns the expression inside the string expr, or expr if it is not such a string.
// It is for the arguments in which the engines still accept the quoted references of Terraform 0.11.
func unquoteExpr(expr Expr) Expr {
	switch quoted := expr.(type) {
	case *hclsyntax.TemplateWrapExpr:
		return quoted.Wrapped
	case *hclsyntax.TemplateExpr, *hclsyntax.LiteralValueExpr:
		content, isConstant := AsConstantString(expr)
		if !isConstant {
			return expr
		}
		inner, diags := limit.ParseExpression([]byte(content), expr.Range().Filename, expr.Range().Start)
		if !diags.HasErrors() {
			return inner
		}
	}
	return expr
}

// BlockName returns the type of block or, for a dynamic block, the type of the blocks that it generates.
func BlockName(block *hclsyntax.Block) string {
	if block.Type == "dynamic" && len(block.Labels) == 1 {
		return block.Labels[0]
	}
	return block.Type
}

// Dynamic is a dynamic block.
type Dynamic struct {
	Iterator string
	ForEach  Expr
	Labels   Expr
	Content  *hclsyntax.Body
}

// AsDynamic decodes block as a dynamic block. It returns false unless block has one label, a valid iterator name,
// for_each and a content block.
func AsDynamic(block *hclsyntax.Block) (Dynamic, bool) {
	dynamic := Dynamic{
		Iterator: BlockName(block),
		ForEach:  findArgument(block.Body, "for_each"),
		Labels:   findArgument(block.Body, "labels"),
	}
	if iterator := findArgument(block.Body, "iterator"); iterator != nil {
		dynamic.Iterator = hcl.ExprAsKeyword(unquoteExpr(iterator))
	}
	for _, nested := range block.Body.Blocks {
		if nested.Type == "content" {
			dynamic.Content = nested.Body
		}
	}
	isComplete := len(block.Labels) == 1 && dynamic.Iterator != "" && dynamic.ForEach != nil && dynamic.Content != nil
	return dynamic, isComplete
}

// ExtractNames returns the steps of the address expr without its instance keys, which may be arbitrary expressions.
// ok is false if expr is not an address.
func ExtractNames(expr Expr) (names hcl.Traversal, ok bool) {
	var steps hcl.Traversal
	switch expr := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		steps = expr.Traversal
		ok = true
	case *hclsyntax.LiteralValueExpr: // HCL parses a provider named null as a literal.
		steps = expr.AsTraversal()
		ok = steps != nil
	case *hclsyntax.IndexExpr:
		return ExtractNames(expr.Collection)
	case *hclsyntax.RelativeTraversalExpr:
		names, ok = ExtractNames(expr.Source)
		steps = expr.Traversal
	}
	for _, step := range steps {
		if _, isKey := step.(hcl.TraverseIndex); !isKey {
			names = append(names, step)
		}
	}
	return names, ok
}

// ListNestedBlocks returns the static and dynamic blocks of type name in body. JSON syntax does not distinguish
// blocks from arguments, so a JSON argument is decoded as blocks if field, which may be nil, is a block type.
func ListNestedBlocks(body *hclsyntax.Body, name string, field *schema.Field) []*hclsyntax.Block {
	var blocks []*hclsyntax.Block
	attribute := body.Attributes[name]
	if attribute != nil && field != nil && field.Is(schema.Block) && IsJSON(attribute.NameRange) {
		labelCount := 0
		if field.Nesting == schema.Map {
			labelCount = 1
		}
		blocks, _ = DecodeJSONBlocks(attribute, labelCount)
	}
	for _, block := range body.Blocks {
		if BlockName(block) == name {
			blocks = append(blocks, block)
		}
	}
	return blocks
}
