package redact

import "strings"

// scanValue adds the value of an assignment to a sensitive name.
func (s *scanner) scanValue(a assignment) {
	a.valueStart = s.skipAnnotation(a.valueStart)
	start := a.valueStart
	switch {
	case s.closesEnclosingString(a):
	case s.hasPrefixAt(start, `"""`, "'''"):
		s.scanTripleQuoted(start)
	case s.measureQuote(start) > 0:
		end := s.scanQuoted(start)
		if s.hasPrefixAt(end, " -> ", " => ") { // a plan's old and new value
			s.scanQuoted(end + len(" -> "))
		}
	case s.hasPrefixAt(start, "<<"):
		s.scanHeredoc(start)
	case a.separator == ':' && s.startsYAMLBlock(start):
		s.scanYAMLBlock(a)
	case s.hasPrefixAt(start, "was cty.", "was null, "):
		s.scanLiterals(start, s.findLineEnd(start, ""))
	case s.startsExpression(a):
		s.scanExpression(start)
	default:
		s.scanUnquoted(a)
	}
	if s.isLineEnd(start) {
		s.scanWrappedValue(start)
	}
}

// scanWrappedValue adds a value that is alone in its string or looks generated, in the line after lineEnd.
func (s *scanner) scanWrappedValue(lineEnd int) {
	start := s.skipWhile(s.findNextLine(lineEnd), isBlank)
	value, isQuoted := s.findValue(start)
	text := s.text[value.Start:value.End]
	_, isKey := s.parseAssignment(value)
	if !isKey && (isQuoted || isRandom(text, 8) && !strings.ContainsAny(text, ":=")) {
		s.addValue(value.Start, value.End)
	}
}

// skipAnnotation returns the offset after what precedes a value in a Kubernetes field error, a Go dump or YAML.
func (s *scanner) skipAnnotation(offset int) int {
	for _, prefix := range []string{"Invalid value: ", "tftypes.String<", "!!str ", "!!binary "} {
		if s.hasPrefixAt(offset, prefix) {
			return offset + len(prefix)
		}
	}
	if s.hasPrefixAt(offset, "$'") { // a Bash string with escapes
		return offset + 1
	}
	if s.hasPrefixAt(offset, "(string) (len=") {
		return s.skipWhile(offset, func(c byte) bool { return c != '"' && c != '\\' && c != '\n' })
	}
	return offset
}

// scanTripleQuoted adds the content of the multi-line string of TOML or Python at offset.
func (s *scanner) scanTripleQuoted(offset int) {
	start := offset + len(`"""`)
	end := start
	for s.peek(end) != 0 && !s.hasPrefixAt(end, s.text[offset:start]) {
		end++
	}
	s.addValue(start, end)
}

// closesEnclosingString reports whether a's value is empty and the quote after it ends a string, as in ["token=", x].
func (s *scanner) closesEnclosingString(a assignment) bool {
	isNameQuoted := s.measureQuote(a.name.End) > 0
	isAttached := a.separator == ':' || !a.isSpaced
	next := a.valueStart + 1
	return !isNameQuoted && isAttached && isQuote(s.peek(a.valueStart)) &&
		(s.isLineEnd(next) || s.hasPrefixAt(next, ", ", ")", "]", " "))
}

// findValue returns the content of the quoted string, or the unquoted word, at offset.
func (s *scanner) findValue(offset int) (value Span, isQuoted bool) {
	offset = min(offset, len(s.text))
	if s.measureQuote(offset) > 0 {
		value, _ = s.findQuoted(offset)
		return value, true
	}
	return s.findUnquoted(offset), false
}

// findQuoted returns the content of the string that opens at offset, and the offset after it. The opening quote may
// be escaped, as in JSON within JSON. A string that is not closed ends with its line.
func (s *scanner) findQuoted(offset int) (content Span, next int) {
	if quote := s.findEncodedQuote(offset); quote != "" {
		end := offset + len(quote)
		for !s.isLineEnd(end) && !s.hasPrefixAt(end, quote) {
			end++
		}
		return Span{offset + len(quote), end}, end + len(quote)
	}
	escapeCount := s.measureQuote(offset) - 1
	if escapeCount < 0 {
		return Span{offset, offset}, offset + 1
	}
	quote := s.text[offset+escapeCount]
	start := offset + escapeCount + 1
	backslashCount := 0
	for end := start; ; end++ {
		end = s.skipInterpolation(end)
		switch c := s.peek(end); {
		case c == 0 || c == '\n' || c == '\r':
			return s.extendWrappedString(Span{start, end}, quote)
		case c == '\\':
			backslashCount++
		case c == '\'' && quote == c && s.peek(end+1) == c: // YAML and SQL double a quote to escape it
			end++
		case c == quote && backslashCount%(2*escapeCount+2) <= escapeCount:
			return Span{start, end - min(backslashCount, escapeCount)}, end + 1
		case c == '$' && s.skipInterpolation(end) > end:
			end--
		default:
			backslashCount = 0
		}
	}
}

// extendWrappedString extends content, which reaches the end of its line, to a closing quote in the next few lines.
func (s *scanner) extendWrappedString(content Span, quote byte) (extended Span, next int) {
	end := s.skipWhile(content.End, func(c byte) bool { return c != quote && c != '{' && c != '}' })
	wrapped := s.text[content.End:end]
	opensOtherString := strings.Contains(wrapped, "= ") || strings.Contains(wrapped, ": ") || isBlank(s.peek(end-1))
	if s.peek(end) != quote || opensOtherString || strings.Contains(wrapped, "\n\n") || isLetter(s.peek(end+1)) {
		return content, content.End
	}
	return Span{content.Start, end}, end + 1
}

// scanQuoted adds the content of the string at offset, if there is one, and returns the offset after it.
func (s *scanner) scanQuoted(offset int) int {
	content, next := s.findQuoted(offset)
	if s.hasPrefixAt(offset, `\"\"\"`) { // three escaped quotes
		content, next = s.findQuoted(offset + len(`\"\"`))
	}
	s.addValue(content.Start, content.End)
	return next
}

// findUnquoted returns the word at start. It ends at a blank, a quote or the next parameter of a list,
// and excludes the brackets and punctuation that close the enclosing text.
func (s *scanner) findUnquoted(start int) Span {
	start = min(start, len(s.text))
	end := start
	for !s.isLineEnd(end) && !isBlank(s.peek(end)) && !s.isPlainQuote(end) && !s.startsNextParameter(end) {
		end = max(s.skipInterpolation(end), end+1)
	}
	for end > start && isOneOf(s.peek(end-1), ",;)]}") && !s.hasOpeningBracket(start, end-1) {
		end--
	}
	return Span{start, end}
}

// isPlainQuote reports whether a quote is at offset, other than %22, which may be part of a password in a URL.
func (s *scanner) isPlainQuote(offset int) bool {
	return s.peek(offset) != '%' && s.measureQuote(offset) > 0
}

// hasOpeningBracket reports whether the byte at offset closes a bracket that was opened at or after start.
func (s *scanner) hasOpeningBracket(start, offset int) bool {
	index := strings.IndexByte(")]}", s.text[offset])
	if index < 0 {
		return false
	}
	s.budget -= offset - start
	text := s.text[start:offset]
	return strings.Count(text, "([{"[index:index+1]) > strings.Count(text, s.text[offset:offset+1])
}

// startsNextParameter reports whether a delimiter and another parameter, or an XML end tag, are at offset.
func (s *scanner) startsNextParameter(offset int) bool {
	if s.hasPrefixAt(offset, "</", `\u0026`, "&amp;", "%26") {
		return true
	}
	delimiter := s.peek(offset)
	if !isOneOf(delimiter, "&;,") {
		return false
	}
	end := s.skipWhile(offset+1, func(c byte) bool { return isWordByte(c) || c == ' ' && delimiter == ';' })
	return end > offset+1 && s.peek(end) == '='
}

// findLineEnd returns the offset of the first line break or byte of delimiters from offset.
func (s *scanner) findLineEnd(offset int, delimiters string) int {
	for !s.isLineEnd(offset) && !isOneOf(s.peek(offset), delimiters) {
		offset = max(s.skipInterpolation(offset), offset+1)
	}
	return offset
}

// scanUnquoted adds an unquoted value, unless it reads as the continuation of an error message.
func (s *scanner) scanUnquoted(a assignment) {
	value := s.findUnquoted(a.valueStart)
	text := s.text[value.Start:value.End]
	before := s.peek(a.name.Start - 1)
	switch {
	case text == "" || a.isSpaced && isKeyword(text) || IsOrdinaryValue(text):
		return
	case !a.isSpaced && a.separator == ':' && (before == ':' || before == '/'):
		return // a segment of an ARN, or the user of a URL
	case !a.isSpaced && before == ';':
		value.End = max(value.End, s.findLineEnd(value.Start, ";\"'\\")) // a connection string allows blanks
	case !a.isSpaced:
	case a.separator == ':' && s.isErrorMessage(a, value):
		return
	case len(text) <= 2 && consistsOf(text, isLower):
		return // the variable of a for expression
	case s.isLineStart(a.name.Start):
		value.End = max(value.End, s.skipBackWhile(s.findLineEnd(value.Start, "#,}\""), isBlank))
	}
	s.addValue(value.Start, value.End)
}

// isErrorMessage reports whether `name: value` is part of a chain of errors, and not YAML, a header or a log field.
func (s *scanner) isErrorMessage(a assignment, value Span) bool {
	text := s.text[value.Start:value.End]
	isPosition := strings.Contains(text, ":") && countBytes(text, isLetter) == 0
	isEntraErrorCode := strings.HasPrefix(text, "AADSTS")
	if isPosition || isEntraErrorCode {
		return true
	}
	if strings.HasSuffix(text, ":") || strings.HasSuffix(text, "...") && isNaturalWord(text) {
		return true
	}
	if !isNaturalWord(text) {
		return false
	}
	name := s.text[a.name.Start:a.name.End]
	_, word := cutLastWord(name)
	isPassword := strings.Contains(word, "pass")
	isLastWord := s.isLineEnd(value.End) || isOneOf(s.peek(value.End), ",}]\"'")
	if s.isLineStart(a.name.Start) {
		isIndented := isBlank(s.peek(a.name.Start - 1))
		return !isLastWord && (!isPassword && !isIndented || strings.Contains(name, "."))
	}
	followsWord := isBlank(s.peek(a.name.Start-1)) && isLetter(s.peek(a.name.Start-2))
	return !isLastWord || followsWord && !isPassword && len(word) == len(name)
}
