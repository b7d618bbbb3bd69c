package providerschema

import (
	"bytes"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/schema"
)

// newExpectedArgumentError describes a block in body whose field requires argument syntax.
func (c structureChecker) newExpectedArgumentError(
	body *hclsyntax.Body, block *hclsyntax.Block, field *schema.Field,
) diag.Finding {
	finding := diag.Errorf(UnsupportedArgument, block.DefRange(),
		"%s is an argument in %s, not a block", field.Name, c.provider)
	finding.Remedy = "Write " + field.Name + " = ..., with an equals sign."
	isEditable := block.Type != "dynamic" && !config.IsJSON(block.TypeRange)
	switch {
	case isObjectList(field):
		finding.Remedy = "Write one list, " + field.Name + " = [{ ... }], with an object for each block."
		blocks := slices.DeleteFunc(slices.Clone(body.Blocks), func(other *hclsyntax.Block) bool {
			return config.BlockName(other) != field.Name
		})
		// The edits convert all blocks of the field, so only the first finding has them.
		if isEditable && block == blocks[0] && canMergeBlocks(body, blocks) {
			finding.Edits = suggestObjectList(blocks, c.Files.Content(block.TypeRange.Filename))
		}
	case isEditable && (field.Type().IsMapType() || field.Type().IsObjectType()):
		finding.Edits = []diag.TextEdit{{Range: computeRangeBetween(block.TypeRange, block.OpenBraceRange), NewText: " = "}}
	}
	return finding
}

// newExpectedBlockError describes an argument whose field requires block syntax.
func (c structureChecker) newExpectedBlockError(argument *hclsyntax.Attribute) diag.Finding {
	finding := diag.Errorf(UnsupportedArgument, argument.NameRange,
		"%s is a block in %s, not an argument", argument.Name, c.provider)
	if object, ok := argument.Expr.(*hclsyntax.ObjectConsExpr); ok && !config.IsJSON(argument.NameRange) {
		finding.Edits = []diag.TextEdit{{Range: computeRangeBetween(argument.NameRange, object.OpenRange), NewText: " "}}
	}
	return finding.WithRemedy("Write " + argument.Name + " { ... }, without the equals sign.")
}

// canMergeBlocks reports whether blocks are static, have no nested blocks, and are separated in body only by comments.
func canMergeBlocks(body *hclsyntax.Body, blocks []*hclsyntax.Block) bool {
	span := hcl.RangeBetween(blocks[0].Range(), blocks[len(blocks)-1].Range())
	for _, argument := range body.Attributes {
		if argument.NameRange.Overlaps(span) {
			return false
		}
	}
	isOtherBlockInSpan := func(b *hclsyntax.Block) bool { return b.Type != blocks[0].Type && b.Range().Overlaps(span) }
	isUnconvertible := func(b *hclsyntax.Block) bool {
		return len(b.Body.Blocks) > 0 || b.TypeRange.Filename != span.Filename
	}
	return !slices.ContainsFunc(body.Blocks, isOtherBlockInSpan) && !slices.ContainsFunc(blocks, isUnconvertible)
}

// suggestObjectList returns edits to content that turn blocks into one list argument and preserve comments.
func suggestObjectList(blocks []*hclsyntax.Block, content []byte) []diag.TextEdit {
	first := blocks[0]
	edits := []diag.TextEdit{{Range: computeRangeBetween(first.TypeRange, first.OpenBraceRange), NewText: " = ["}}
	for i, next := range blocks[1:] {
		closeBrace := blocks[i].CloseBraceRange
		separator := computeRangeBetween(closeBrace, next.TypeRange).SliceBytes(content)
		if len(bytes.TrimSpace(separator)) == 0 {
			edits = append(edits, diag.TextEdit{Range: computeRangeBetween(closeBrace, next.OpenBraceRange), NewText: ", "})
			continue
		}
		edits = append(edits,
			diag.TextEdit{Range: closeBrace, NewText: "},"},
			diag.TextEdit{Range: hcl.RangeBetween(next.TypeRange, next.OpenBraceRange), NewText: "{"})
	}
	return append(edits, diag.TextEdit{Range: blocks[len(blocks)-1].CloseBraceRange, NewText: "}]"})
}

// computeRangeBetween returns the range from the end of before to the start of after.
func computeRangeBetween(before, after hcl.Range) hcl.Range {
	return hcl.Range{Filename: before.Filename, Start: before.End, End: after.Start}
}
