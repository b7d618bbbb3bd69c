package tf011

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/limit"
)

// expressionBracket is the entry in patcher.openBrackets for a bracket that does not start a block body.
const expressionBracket = -1

// ParseLegacySyntax parses content, which only the parser of Terraform 0.11 accepts. It patches a copy of content
// without moving any expression, so that source ranges remain valid, and returns a construct for each patch.
// It returns nil if the patched content has a syntax error or uses later syntax.
func ParseLegacySyntax(content []byte, filename string) (*hclsyntax.Body, []Construct) {
	tokens, _ := hclsyntax.LexConfig(content, filename, hcl.InitialPos) // ParseConfig reports the same errors.
	p := &patcher{content: slices.Clone(content), tokens: tokens}
	for p.index = range tokens {
		p.patchToken()
	}
	body, diags := limit.ParseConfig(p.content, filename, hcl.InitialPos)
	if diags.HasErrors() || HasLaterSyntax(body) {
		return nil, nil
	}
	return body, p.constructs
}

// patcher converts Terraform 0.11 syntax in content to current syntax of the same length.
type patcher struct {
	content []byte
	tokens  hclsyntax.Tokens
	index   int // of the current token
	// openBrackets is the stack of unclosed brackets: the token index of a block's brace, or expressionBracket.
	openBrackets []int
	constructs   []Construct
}

// hasTokensAt reports whether consecutive tokens of types start at offset from the current token.
func (p *patcher) hasTokensAt(offset int, types ...hclsyntax.TokenType) bool {
	start := p.index + offset
	if start < 0 || start+len(types) > len(p.tokens) {
		return false
	}
	hasType := func(token hclsyntax.Token, expected hclsyntax.TokenType) bool { return token.Type == expected }
	return slices.EqualFunc(p.tokens[start:start+len(types)], types, hasType)
}

// patchToken updates the bracket stack for the current token, and patches any legacy syntax that starts there.
func (p *patcher) patchToken() {
	depth := len(p.openBrackets)
	isInBody := depth == 0 || p.openBrackets[depth-1] != expressionBracket
	switch p.tokens[p.index].Type {
	case hclsyntax.TokenOBrace:
		if isInBody && !p.hasTokensAt(-1, hclsyntax.TokenEqual) {
			p.openBrackets = append(p.openBrackets, p.index)
			p.patchBraceOnNextLine()
		} else {
			p.openBrackets = append(p.openBrackets, expressionBracket)
		}
	case hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
		p.openBrackets = append(p.openBrackets, expressionBracket)
	case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenTemplateSeqEnd:
		p.openBrackets = p.openBrackets[:max(depth-1, 0)]
	case hclsyntax.TokenComma:
		if isInBody {
			p.patchComma()
		}
	case hclsyntax.TokenOQuote:
		if isInBody && p.hasTokensAt(1, hclsyntax.TokenQuotedLit, hclsyntax.TokenCQuote, hclsyntax.TokenEqual) {
			p.patchQuotedName()
		}
	case hclsyntax.TokenDot:
		if isInBody && p.hasTokensAt(1, hclsyntax.TokenIdent, hclsyntax.TokenEqual) {
			p.convertBlockToMap()
		}
	}
}

// patchComma removes a comma at the end of a line. A comma within a line is valid only in a map.
func (p *patcher) patchComma() {
	if !p.hasTokensAt(1, hclsyntax.TokenNewline) && !p.hasTokensAt(1, hclsyntax.TokenComment) {
		p.convertBlockToMap()
		return
	}
	comma := p.tokens[p.index].Range
	p.content[comma.Start.Byte] = ' '
	construct := newConstruct(comma, "a comma follows an argument", "Remove the comma.", newReplaceEdits(comma, ""))
	p.constructs = append(p.constructs, construct)
}

// patchQuotedName removes the quotes from the argument name that starts at the current token.
// A name that is not an identifier is valid only in a map.
func (p *patcher) patchQuotedName() {
	name := string(p.tokens[p.index+1].Bytes)
	if !hclsyntax.ValidIdentifier(name) {
		p.convertBlockToMap()
		return
	}
	quoted := hcl.RangeBetween(p.tokens[p.index].Range, p.tokens[p.index+2].Range)
	p.content[quoted.Start.Byte] = ' '
	p.content[quoted.End.Byte-1] = ' '
	construct := newConstruct(quoted, "the argument name is quoted", "Remove the quotes.", newReplaceEdits(quoted, name))
	p.constructs = append(p.constructs, construct)
}

// convertBlockToMap inserts an equals sign into the header of the enclosing block, if it is a nested block without
// labels and has whitespace before its brace.
func (p *patcher) convertBlockToMap() {
	depth := len(p.openBrackets)
	if depth < 2 {
		return
	}
	braceIndex := p.openBrackets[depth-1]
	name := p.tokens[braceIndex-1]
	gap := computeGap(name.Range, p.tokens[braceIndex].Range)
	if name.Type != hclsyntax.TokenIdent || gap.Empty() {
		return
	}
	p.content[gap.Start.Byte] = '='
	p.openBrackets[depth-1] = expressionBracket
	p.constructs = append(p.constructs, newMapBlockConstruct(string(name.Bytes), name.Range, gap))
}

// patchBraceOnNextLine moves the current token, a block's opening brace, to the end of a header on the previous line.
func (p *patcher) patchBraceOnNextLine() {
	followsHeader := p.hasTokensAt(-2, hclsyntax.TokenCQuote, hclsyntax.TokenNewline) ||
		p.hasTokensAt(-2, hclsyntax.TokenIdent, hclsyntax.TokenNewline)
	if !followsHeader {
		return
	}
	brace := p.tokens[p.index].Range
	gap := computeGap(p.tokens[p.index-2].Range, brace)
	copy(p.content[gap.Start.Byte:], slices.Concat([]byte("{"), gap.SliceBytes(p.content)))
	construct := newConstruct(brace, "the opening brace of a block is on a separate line",
		"Move the brace to the line of the block header.", newReplaceEdits(gap, " "))
	p.constructs = append(p.constructs, construct)
}
