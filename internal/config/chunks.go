package config

import (
	"bytes"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/limit"
	"willapply/internal/source"
)

// parseNative parses content in chunks of top-level blocks. HCL lexes its entire input into a slice that grows by
// 25% at a time, which for whole files accounts for over half of the allocations of a check.
//
// A chunk that does not consist of complete blocks, as when a boundary falls inside a heredoc, is parsed again
// together with the rest of content. The result may omit literal descriptions; see blankDescription.
func parseNative(content []byte, filename string) (*hclsyntax.Body, hcl.Diagnostics) {
	var blocks hclsyntax.Blocks
	start := hcl.InitialPos
	isChunkingEnabled := true
	for {
		rest := content[start.Byte:]
		chunk := rest
		if isChunkingEnabled {
			chunk = cutFirstChunk(rest)
		}
		body, diags := parseChunk(chunk, filename, start)
		if len(chunk) == len(rest) {
			body.Blocks = append(blocks, body.Blocks...)
			body.SrcRange.Start = hcl.InitialPos
			return body, diags
		}
		if diags.HasErrors() || len(body.Attributes) > 0 {
			isChunkingEnabled = false
			continue
		}
		blocks = append(blocks, body.Blocks...)
		start.Byte += len(chunk)
		start.Line += bytes.Count(chunk, []byte("\n"))
	}
}

// cutFirstChunk returns content up to and including the first line that consists of a closing brace.
func cutFirstChunk(content []byte) []byte {
	end := 0
	for line := range bytes.Lines(content) {
		end += len(line)
		if string(bytes.TrimRight(line, "\r\n")) != "}" {
			continue
		}
		// HCL would accept a byte order mark at the start of the next chunk, although it is invalid inside a file.
		if !bytes.HasPrefix(content[end:], []byte(source.ByteOrderMark)) {
			break
		}
	}
	return content[:end]
}

// parseChunk parses chunk, which begins at start. It skips a literal description only if that cannot affect the
// diagnostics: if the remaining text has an error or a second description, it parses the original chunk.
func parseChunk(chunk []byte, filename string, start hcl.Pos) (*hclsyntax.Body, hcl.Diagnostics) {
	if blanked, isBlanked := blankDescription(chunk); isBlanked {
		body, diags := limit.ParseConfig(blanked, filename, start)
		if !diags.HasErrors() && body.Blocks[0].Body.Attributes["description"] == nil {
			return body, diags
		}
	}
	return limit.ParseConfig(chunk, filename, start)
}

// blankDescription returns a copy of chunk in which spaces replace the description argument of the first block.
// It returns false unless the block is a variable or an output, the description satisfies isLiteralDescription,
// and no string, heredoc or comment precedes the description in the block's body.
//
// No rule reads these descriptions. They are a fifth of the text of public modules and the slowest part to parse.
func blankDescription(chunk []byte) ([]byte, bool) {
	lineEnd := 0
	depth := 0
	for line := range bytes.Lines(chunk) {
		lineStart := lineEnd
		lineEnd += len(line)
		code := bytes.TrimSpace(line)
		switch {
		case depth == 1 && isLiteralDescription(code):
			codeStart := lineStart + bytes.IndexByte(line, 'd')
			blanked := bytes.Clone(chunk)
			for i := range code {
				blanked[codeStart+i] = ' '
			}
			return blanked, true
		case depth > 0:
			depth += computeDepthChange(code)
			if depth < 1 || bytes.ContainsAny(code, `"#/<`) {
				return nil, false
			}
		case isVariableOrOutputHeader(code):
			depth = 1
		case len(code) > 0 && code[0] != '#':
			return nil, false
		}
	}
	return nil, false
}

// isVariableOrOutputHeader reports whether line is exactly `variable "NAME" {` or `output "NAME" {`.
func isVariableOrOutputHeader(line []byte) bool {
	blockType, rest, _ := bytes.Cut(line, []byte(` "`))
	label, hasOpenBrace := bytes.CutSuffix(rest, []byte(`" {`))
	return (string(blockType) == "variable" || string(blockType) == "output") && hasOpenBrace && isLiteralString(label)
}

// computeDepthChange returns the number of opening brackets in code minus the number of closing brackets.
func computeDepthChange(code []byte) int {
	change := 0
	for _, character := range code {
		switch character {
		case '(', '[', '{':
			change++
		case ')', ']', '}':
			change--
		}
	}
	return change
}

// isLiteralDescription reports whether line is exactly `description = "STRING"`, where STRING satisfies
// isLiteralString. Such a line is always valid.
func isLiteralDescription(line []byte) bool {
	name, rest, _ := bytes.Cut(line, []byte(`= "`))
	value, hasClosingQuote := bytes.CutSuffix(rest, []byte(`"`))
	return string(bytes.TrimRight(name, " ")) == "description" && hasClosingQuote && isLiteralString(value)
}

// isLiteralString reports whether value is printable ASCII without a quote, an escape or a template sequence.
func isLiteralString(value []byte) bool {
	return !bytes.ContainsFunc(value, func(r rune) bool {
		return r < ' ' || r > '~' || r == '"' || r == '\\' || r == '{'
	})
}
