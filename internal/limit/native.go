package limit

import (
	"bytes"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// ParseConfig is hclsyntax.ParseConfig, but returns an empty body and an error if content exceeds a limit.
func ParseConfig(content []byte, filename string, start hcl.Pos) (*hclsyntax.Body, hcl.Diagnostics) {
	if diags := checkNativeSyntax(hclsyntax.LexConfig, content, filename, start); diags != nil {
		return &hclsyntax.Body{}, diags
	}
	file, diags := hclsyntax.ParseConfig(content, filename, start)
	return file.Body.(*hclsyntax.Body), diags
}

// ParseExpression is hclsyntax.ParseExpression, but returns an unknown literal and an error if content exceeds a limit.
func ParseExpression(content []byte, filename string, start hcl.Pos) (hclsyntax.Expression, hcl.Diagnostics) {
	if diags := checkNativeSyntax(hclsyntax.LexExpression, content, filename, start); diags != nil {
		return &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal}, diags
	}
	return hclsyntax.ParseExpression(content, filename, start)
}

// ParseTemplate is hclsyntax.ParseTemplate, but returns an unknown literal and an error if content exceeds a limit.
func ParseTemplate(content []byte, filename string, start hcl.Pos) (hclsyntax.Expression, hcl.Diagnostics) {
	if diags := checkNativeSyntax(hclsyntax.LexTemplate, content, filename, start); diags != nil {
		return &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal}, diags
	}
	return hclsyntax.ParseTemplate(content, filename, start)
}

type lexer func([]byte, string, hcl.Pos) (hclsyntax.Tokens, hcl.Diagnostics)

// checkNativeSyntax returns an error if content exceeds a limit. It calls lex only if a byte scan is inconclusive,
// which is rare.
func checkNativeSyntax(lex lexer, content []byte, filename string, start hcl.Pos) hcl.Diagnostics {
	if hasTooManyTokens(content) {
		return ErrTokens.AsDiagnostics(hcl.Range{Filename: filename, Start: start, End: start})
	}
	if isTriviallyWithinLimits(content) {
		return nil
	}
	tokens, _ := lex(content, filename, start) // the parser reports the same errors
	return checkTokens(tokens)
}

func checkTokens(tokens hclsyntax.Tokens) hcl.Diagnostics {
	stack := nestingStack{{}}
	literalCount := 0
	for i, token := range tokens {
		literalCount++
		if token.Type != hclsyntax.TokenStringLit && token.Type != hclsyntax.TokenQuotedLit {
			literalCount = 0
		}
		if literalCount > MaxLines { // HCL joins consecutive literal tokens in quadratic time
			return ErrLines.AsDiagnostics(token.Range)
		}
		err := stack.processToken(token, tokens[i+1:])
		if err != "" {
			return err.AsDiagnostics(token.Range)
		}
	}
	return nil
}

// hasTooManyTokens reports whether content exceeds MaxTokens. Each word and each other non-space byte counts as one
// token, even inside a string.
func hasTooManyTokens(content []byte) bool {
	if len(content) <= MaxTokens {
		return false
	}
	tokenCount := 0
	inWord := false
	for _, c := range content {
		isLetter := c == '_' || isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z'
		if c != ' ' && (!isLetter || !inWord) {
			tokenCount++
		}
		inWord = isLetter
	}
	return tokenCount > MaxTokens
}

// isTriviallyWithinLimits reports whether a byte scan proves that checkTokens would accept content. It counts every
// byte that could be an opening bracket or an operator, in any context. It excludes a bracket that closes before any
// string, comment or other bracket could start.
func isTriviallyWithinLimits(content []byte) bool {
	var bracketCount, closedCount, operatorCount int
	var expectedCloser byte
	for i := 0; i < len(content); i++ {
		switch c := content[i]; c {
		case '(', '[', '{':
			bracketCount++
			expectedCloser = closingBrackets[c]
			if i > 0 && content[i-1] == '%' {
				expectedCloser = 0 // a template directive stays open until endif or endfor
			}
		case ')', ']', '}':
			if c == expectedCloser {
				closedCount++
			}
			expectedCloser = 0
		case '/', '<', '*':
			operatorCount++
			expectedCloser = 0
		case '"', '#', '\n', '\r':
			expectedCloser = 0
		case '!', '-', '?', '+', '%', '&', '|', '>', '.':
			operatorCount++
		case '=':
			if i > 0 && content[i-1] == '=' {
				operatorCount++
			}
		case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
			number := getNumberPrefix(content[i:])
			if IsLongNumber(number) {
				return false
			}
			operatorCount += len(bytes.TrimLeft(number, "0123456789")) // periods and signs may be operators
			i += len(number) - 1
		}
	}
	// The lexer may split a literal into two tokens at each of these bytes.
	splitCount := bytes.Count(content, []byte("\n")) +
		bytes.Count(content, []byte("$")) + bytes.Count(content, []byte("%"))
	return bracketCount-closedCount+1 < MaxBrackets && operatorCount+bracketCount <= MaxOperators &&
		2*splitCount < MaxLines
}

var closingBrackets = [256]byte{'(': ')', '[': ']', '{': '}'}
