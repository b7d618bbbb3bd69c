package config

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/diag"
	"willapply/internal/regexcache"
)

// ignorePattern matches an ignore comment, and captures its rule list and its reason.
const ignorePattern = `(?s)^(?:#+|//+|/\*+)\s*willapply:\s*ignore\b\s*((?:[\w.-]+(?:\s*,\s*)?)*)(.*?)(?:\*/)?$`

// Ignore is a comment of the form "willapply:ignore RULE[,RULE] REASON".
type Ignore struct {
	Rules  []diag.Rule
	Reason string
	Range  hcl.Range
	// CoveredRange spans the blocks, arguments and expressions that start on the comment's line or, if that line
	// has no code, on the next line of code.
	CoveredRange hcl.Range
	// Block is the module-relative address of the resource or module block that starts on the covered line, or empty.
	Block string
}

// findIgnores returns the ignore comments in f. body is the syntax tree of f, before any override or upgrade.
func (f file) findIgnores(body *hclsyntax.Body) []Ignore {
	if f.isJSON() || !bytes.Contains(f.content, []byte("willapply:")) {
		return nil
	}
	rangesByLine := indexRangesByLine(body)
	addressesByLine := indexBlockAddressesByLine(body)
	tokens, _ := hclsyntax.LexConfig(f.content, f.name, hcl.InitialPos) // The content has been parsed without errors.
	var ignores []Ignore
	lastCodeLine := 0
	attachedCount := 0
	for _, token := range tokens {
		if token.Type == hclsyntax.TokenComment {
			if ignore, ok := parseIgnore(token); ok {
				ignores = append(ignores, ignore)
			}
		} else if token.Type != hclsyntax.TokenNewline {
			lastCodeLine = token.Range.Start.Line
		}
		for attachedCount < len(ignores) && lastCodeLine >= ignores[attachedCount].Range.Start.Line {
			ignores[attachedCount].CoveredRange = rangesByLine[lastCodeLine]
			ignores[attachedCount].Block = addressesByLine[lastCodeLine]
			attachedCount++
		}
	}
	return ignores
}

// parseIgnore returns false if comment is not an ignore comment.
func parseIgnore(comment hclsyntax.Token) (Ignore, bool) {
	content := bytes.TrimRight(comment.Bytes, "\r\n")
	match := regexcache.MustCompile(ignorePattern).FindSubmatch(content)
	if match == nil {
		return Ignore{}, false
	}
	ignore := Ignore{Reason: strings.Trim(string(match[2]), " \t\r\n:-"), Range: comment.Range}
	if len(content) < len(comment.Bytes) { // The token of a line comment includes the line terminator.
		ignore.Range.End = ignore.Range.Start
		ignore.Range.End.Column += utf8.RuneCount(content)
		ignore.Range.End.Byte += len(content)
	}
	for name := range strings.FieldsSeq(strings.ReplaceAll(string(match[1]), ",", " ")) {
		ignore.Rules = append(ignore.Rules, diag.Rule(strings.ToLower(name)))
	}
	return ignore, true
}

// indexRangesByLine maps each line number to the range that spans the blocks, arguments and expressions in body
// that start on that line.
func indexRangesByLine(body *hclsyntax.Body) map[int]hcl.Range {
	ranges := map[int]hcl.Range{}
	_ = hclsyntax.VisitAll(body, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node.(type) {
		case *hclsyntax.Block, *hclsyntax.Attribute, Expr:
			line := node.Range().Start.Line
			ranges[line] = hcl.RangeOver(ranges[line], node.Range())
		}
		return nil
	})
	return ranges
}

// indexBlockAddressesByLine maps the first line of each resource and module block in body to the block's address.
func indexBlockAddressesByLine(body *hclsyntax.Body) map[int]string {
	addresses := map[int]string{}
	for _, block := range body.Blocks {
		switch block.Type {
		case "resource", "module", "data", "ephemeral":
			address := block.Type + "." + strings.Join(block.Labels, ".")
			addresses[block.TypeRange.Start.Line] = strings.TrimPrefix(address, "resource.")
		}
	}
	return addresses
}
