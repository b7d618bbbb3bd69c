package redact

import "strings"

// startsExpression reports whether a's value is a reference, a function call or a collection.
func (s *scanner) startsExpression(a assignment) bool {
	start := a.valueStart
	end := s.skipWhile(start, isWordByte)
	word := s.text[start:end]
	next := s.peek(end)
	if word == "" && isOneOf(next, "[{(") {
		// Without a blank and a quote, this is a Go slice or a password in braces.
		return a.isSpaced || s.measureQuote(a.name.End) > 0 || s.measureQuote(end+1) > 0 ||
			s.hasPrefixAt(end, "[]", "(*")
	}
	if word == "b" || word == "u" { // a Python string prefix
		return isQuote(next) || isReference(word)
	}
	isCall := next == '(' && (s.measureQuote(end+1) > 0 || a.separator == '=' && a.isSpaced && isLower(word[0]))
	isIndexed := next == '[' && a.separator == '=' && a.isSpaced && isNaturalWord(word)
	// A blank before the colon is that of a conditional expression.
	isHCL := a.isSpaced && (a.separator == '=' || isBlank(s.peek(a.name.End)))
	isUnambiguous := isHCL || hasAnyPrefix(word, "var.", "local.", "each.", "data.", "module.", "cty.")
	return isCall || isIndexed || isReference(word) && isUnambiguous || s.hasPrefixAt(start, "provider::")
}

// bracket is an open bracket of an expression.
type bracket struct {
	// function is the name of the function, if the bracket starts its arguments.
	function      string
	argumentIndex int
	// isIgnored is set if the bracket contains no part of the secret, and isAttributeIgnored if the current
	// attribute in it does not.
	isIgnored, isAttributeIgnored bool
	objectDepth                   int
}

// isSecretPosition reports whether a literal at the current position in b can become part of the value.
func (b bracket) isSecretPosition() bool {
	switch b.function {
	case "file", "filebase64", "templatefile", "pathexpand", "join", "split", "regex", "get_env", "getenv":
		return !b.isIgnored && b.argumentIndex > 0
	case "lookup":
		return !b.isIgnored && b.argumentIndex != 1
	}
	return !b.isIgnored && !b.isAttributeIgnored
}

// scanExpression adds the string literals of the expression at start that can become part of its value.
// Object keys, index keys, file names, operands of comparisons and metadata attributes stay visible.
func (s *scanner) scanExpression(start int) {
	stack := []bracket{{}}
	for offset := start; ; {
		top := &stack[len(stack)-1]
		isOutermost := len(stack) == 1
		c := s.peek(offset)
		next := offset + 1
		switch {
		case c == 0, isOutermost && (s.isLineEnd(offset) || isOneOf(c, ",)]}#;")):
			return
		case s.measureQuote(offset) > 0:
			if isOutermost && offset > start+1 && !isBlank(s.peek(offset-1)) {
				return // the quote closes the string that contains the expression
			}
			next = s.scanExpressionString(offset, top)
		case s.hasPrefixAt(offset, "<<") && top.isSecretPosition():
			next = s.scanHeredoc(offset)
		case c == '#' || s.hasPrefixAt(offset, "//"):
			next = max(s.findLineEnd(offset, ""), next)
		case isOneOf(c, "([{"):
			stack = append(stack, s.openBracket(offset, *top))
		case isOneOf(c, ")]}"):
			stack = stack[:len(stack)-1]
			if len(stack) == 1 && !s.continuesExpression(next) {
				return
			}
		case c == ',':
			top.argumentIndex++
		case isWordByte(c):
			next = s.skipWhile(offset, isWordByte)
			isKey := s.scanObjectKey(Span{offset, next}, top)
			if isOutermost && !s.continuesExpression(next) && !isQuote(s.peek(next)) {
				return
			}
			if !isKey && top.isSecretPosition() && s.peek(start) != '(' && s.isBareElement(Span{offset, next}) {
				s.addValue(offset, next)
			}
		}
		offset = next
	}
}

// isBareElement reports whether word is an unquoted secret in a YAML flow collection or a Go dump.
func (s *scanner) isBareElement(word Span) bool {
	text := s.text[word.Start:word.End]
	return isRandom(text, 8) && !strings.Contains(text, ".") && !isOneOf(s.peek(word.End), "([")
}

// continuesExpression reports whether an operator or a bracket follows the operand that ends at offset.
func (s *scanner) continuesExpression(offset int) bool {
	if isOneOf(s.peek(offset), "([{.") || s.hasPrefixAt(offset, "::", "string{") {
		return true
	}
	return s.hasPrefixAt(s.skipWhile(offset, isBlank), "?", ": ", "==", "!=", "&&", "||", "->")
}

func (s *scanner) openBracket(offset int, parent bracket) bracket {
	opened := bracket{isIgnored: !parent.isSecretPosition(), objectDepth: parent.objectDepth}
	previous := s.peek(offset - 1)
	switch s.text[offset] {
	case '(':
		opened.function = s.text[s.skipBackWhile(offset, isWordByte):offset]
	case '[':
		isIndex := isWordByte(previous) || previous == ']' || previous == ')'
		opened.isIgnored = opened.isIgnored || isIndex
	case '{':
		// As in IsSensitivePath, a name covers its children only.
		opened.objectDepth++
		opened.isIgnored = opened.isIgnored || opened.objectDepth > 1
	}
	return opened
}

// scanObjectKey reports whether key starts an attribute of an object, and records that attribute in top.
func (s *scanner) scanObjectKey(key Span, top *bracket) bool {
	_, isAssigned := s.parseAssignment(key)
	start := s.skipBackWhile(key.Start, func(c byte) bool { return c == '"' || isBlank(c) })
	isConditionalResult := s.peek(start-1) == '?'
	if !isAssigned || isConditionalResult || top.objectDepth == 0 {
		return false
	}
	top.isAttributeIgnored = IsMetadataName(s.text[key.Start:key.End])
	return true
}

// scanExpressionString handles the string at offset, and returns the offset after it.
func (s *scanner) scanExpressionString(offset int, top *bracket) int {
	content, next := s.findQuoted(offset)
	before := s.text[:s.skipBackWhile(offset, isBlank)]
	isCompared := strings.HasSuffix(before, "==") || strings.HasSuffix(before, "!=")
	if !s.scanObjectKey(content, top) && !isCompared && top.isSecretPosition() {
		s.addValue(content.Start, content.End)
	}
	return next
}

// scanLiterals adds every string between start and end.
func (s *scanner) scanLiterals(start, end int) {
	for offset := start; offset < end; {
		offset = s.scanQuoted(offset)
	}
}
