package tf011

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/diag"
)

// computeGap returns the range from the end of first to the start of second.
func computeGap(first, second hcl.Range) hcl.Range {
	return hcl.Range{Filename: first.Filename, Start: first.End, End: second.Start}
}

// collapseToStart returns the empty range at the start of r.
func collapseToStart(r hcl.Range) hcl.Range {
	return hcl.Range{Filename: r.Filename, Start: r.Start, End: r.Start}
}

// collapseToEnd returns the empty range at the end of r.
func collapseToEnd(r hcl.Range) hcl.Range {
	return hcl.Range{Filename: r.Filename, Start: r.End, End: r.End}
}

// newReplaceEdits returns the edit that replaces r with newText.
func newReplaceEdits(r hcl.Range, newText string) []diag.TextEdit {
	return []diag.TextEdit{{Range: r, NewText: newText}}
}

// newWrapEdits returns the edits that insert prefix before r and suffix after r.
func newWrapEdits(r hcl.Range, prefix, suffix string) []diag.TextEdit {
	return []diag.TextEdit{{Range: collapseToStart(r), NewText: prefix}, {Range: collapseToEnd(r), NewText: suffix}}
}

func newLiteralExpr(value cty.Value, r hcl.Range) hclsyntax.Expression {
	return &hclsyntax.LiteralValueExpr{Val: value, SrcRange: r}
}

// newCallExpr returns a call of the function name that has the same range as its argument.
func newCallExpr(name string, argument hclsyntax.Expression) hclsyntax.Expression {
	argumentRange := argument.Range()
	return &hclsyntax.FunctionCallExpr{
		Name:            name,
		Args:            []hclsyntax.Expression{argument},
		NameRange:       collapseToStart(argumentRange),
		OpenParenRange:  collapseToStart(argumentRange),
		CloseParenRange: collapseToEnd(argumentRange),
	}
}
