package redact

import "strings"

// assignment is a name, a separator and the start of a value.
type assignment struct {
	name Span
	// separator is '=' or ':'.
	separator byte
	// isSpaced is set if a blank follows the separator.
	isSpaced   bool
	valueStart int
}

// parseAssignment parses what follows name in `name = value`, `"name": value`, `["name"] => value` and their variants.
func (s *scanner) parseAssignment(name Span) (assignment, bool) {
	offset := name.End + s.measureQuote(name.End)
	if s.peek(offset) == ']' || s.peek(offset) == ')' && offset > name.End {
		offset++
	}
	offset = s.skipWhile(offset, isBlank)
	separator := s.peek(offset)
	switch {
	case s.hasPrefixAt(offset, "==", "=~", "::", "://"):
		return assignment{}, false
	case s.hasPrefixAt(offset, "=>", ":=", "?="):
		separator = '='
		offset += 2
	case s.hasPrefixAt(offset, "%3D"):
		separator = '='
		offset += 3
	case s.hasPrefixAt(offset, "%3A"):
		separator = ':'
		offset += 3
	case separator == '=' || separator == ':':
		offset++
	default:
		return assignment{}, false
	}
	valueStart := s.skipWhile(offset, isBlank)
	return assignment{name: name, separator: separator, isSpaced: valueStart > offset, valueStart: valueStart}, true
}

// scanAssignment adds the value that belongs to the sensitive name, in whichever syntax follows it.
func (s *scanner) scanAssignment(name Span) {
	if a, ok := s.parseAssignment(name); ok {
		s.scanValue(a)
		return
	}
	switch {
	case s.isElementName(name), s.hasPrefixAt(name.End, `">`, `\">`): // also <entry key="password">
		s.scanElementContent(name)
	case s.text[name.Start] == '-':
		s.scanFlagValue(name)
	case s.isBlockLabel(name):
		s.scanExpression(s.skipWhile(name.End+1, isBlank))
	default:
		s.scanAdjacentValue(name)
		s.scanRejectedValue(name)
	}
}

// scanRejectedValue adds the value in a validation error such as `expected password to be ..., got x`.
func (s *scanner) scanRejectedValue(name Span) {
	const maxDistance = 200
	rest := s.text[name.End:min(name.End+maxDistance, len(s.text))]
	if !hasAnyPrefix(strings.TrimLeft(rest, `\" `), "to ", "must ") {
		return
	}
	before, _, found := strings.Cut(rest, ", got")
	if !found {
		return
	}
	start := s.skipWhile(name.End+len(before)+len(", got"), func(c byte) bool { return c == ':' || isSpace(c) })
	value, _ := s.findValue(start)
	if !isKeyword(s.text[value.Start:value.End]) {
		s.addValue(value.Start, value.End)
	}
}

// isBlockLabel reports whether name labels an HCL variable or output block.
func (s *scanner) isBlockLabel(name Span) bool {
	return s.hasSuffixAt(name.Start, `variable "`, `output "`) && s.peek(s.skipWhile(name.End+1, isBlank)) == '{'
}

// isElementName reports whether name, which may have a namespace prefix, is in an XML start tag.
func (s *scanner) isElementName(name Span) bool {
	start := s.skipBackWhile(name.Start, func(c byte) bool { return isAlphanumeric(c) || c == ':' })
	isTag := s.peek(start-1) == '<' || s.peek(start-1) == '\\' && s.hasPrefixAt(start, "u003c")
	return isTag && (isOneOf(s.peek(name.End), "> ") || s.hasPrefixAt(name.End, `\u003e`))
}

// scanElementContent adds the text of the XML element that starts with name, if an end tag follows the text.
func (s *scanner) scanElementContent(name Span) {
	start := name.End + len(`\u003e`)
	if !s.hasPrefixAt(name.End, `\u003e`) {
		start = s.skipWhile(name.End, func(c byte) bool { return !isOneOf(c, "<>\n") }) + 1
	}
	terminators := []string{"<", `\u003c`}
	if s.hasPrefixAt(start, "<![CDATA[") {
		start += len("<![CDATA[")
		terminators = []string{"]]>"}
	}
	end := start
	for s.peek(end) != 0 && !s.hasPrefixAt(end, terminators...) {
		end++
	}
	if s.hasPrefixAt(end, "</", `<\/`, `\u003c/`, "]]>") || s.peek(end) == 0 && isAlphanumeric(s.peek(start)) {
		s.addValue(start, end)
	}
}

// scanAdjacentValue handles a value with no separator: `password 'x'`, `var.token is "x"` and `password x1y2z3`.
func (s *scanner) scanAdjacentValue(name Span) {
	offset := name.End + s.measureQuote(name.End)
	if !isSpace(s.peek(offset)) {
		return
	}
	offset = s.skipWhile(offset, isSpace)
	if s.hasPrefixAt(offset, "provided: ") {
		offset += len("provided: ")
	}
	hasVerb := s.hasPrefixAt(offset, "is ", "to ")
	if hasVerb {
		offset += len("is ")
	}
	// In `secret "db" not found`, the quoted text is the name of an object.
	word := strings.ToLower(s.text[name.Start:name.End])
	if !hasVerb && (strings.HasSuffix(word, "secret") || strings.HasPrefix(word, "credential") || word == "secrets") {
		return
	}
	value, isQuoted := s.findValue(offset)
	text := s.text[value.Start:value.End]
	isLabel := s.peek(name.End) == '"' && !hasVerb
	if isQuoted && (hasVerb || word == "password" && !isLabel) || !isLabel && isRandom(text, 8) && !isReference(text) {
		s.addValue(value.Start, value.End)
	}
}

// scanAmbiguousName handles names such as auth and signature, of which only some values are secrets.
func (s *scanner) scanAmbiguousName(name Span) {
	_, word := cutLastWord(s.text[name.Start:name.End])
	minLength := 12
	switch word {
	case "authorization", "cookie", "auth", "signature":
	case "sig":
		minLength = 1
	case "key", "code":
		isQueryParameter := isOneOf(s.peek(name.Start-1), "?&")
		isHeader := s.hasPrefixAt(name.Start, "X-", "x-")
		if !isQueryParameter && !isHeader {
			s.scanKeyMaterial(name)
			return
		}
	default:
		return
	}
	a, ok := s.parseAssignment(name)
	if !ok {
		return
	}
	if s.peek(a.valueStart) == '[' { // a dump of Go's http.Header
		a.valueStart++
	}
	value, isQuoted := s.findValue(a.valueStart)
	text := s.text[value.Start:value.End]
	scheme, _, _ := strings.Cut(text, " ")
	switch {
	case word == "authorization" && isAuthorizationScheme(scheme):
		credential := s.findUnquoted(s.skipWhile(value.Start+len(scheme), isBlank))
		s.addValue(credential.Start, credential.End)
	case word == "cookie" && strings.Contains(text, "="):
		if !isQuoted {
			value.End = s.findLineEnd(value.Start, "\"'")
		}
		s.addValue(value.Start, value.End)
	case word == "sig" && !a.isSpaced, isRandom(text, minLength) && !isReference(text) && !isAlgorithmName(text):
		s.addValue(value.Start, value.End)
	}
}

// scanKeyMaterial adds the value of a name such as primaryKey, if it looks generated and is no SSH public key.
func (s *scanner) scanKeyMaterial(name Span) {
	a, ok := s.parseAssignment(name)
	if !ok {
		return
	}
	value, _ := s.findValue(a.valueStart)
	text := strings.TrimRight(s.text[value.Start:value.End], "=")
	isMixedCase := countBytes(text, isUpper)*5 > len(text) && countBytes(text, isLower) > 0
	if isMixedCase && isRandom(text, 20) && consistsOf(text, isBase64Byte) && !strings.HasPrefix(text, "AAAA") {
		s.addValue(value.Start, value.End)
	}
}

// isAlgorithmName reports whether text starts a signed Authorization header, whose parameters have their own names.
func isAlgorithmName(text string) bool { return hasAnyPrefix(text, "AWS4-", "ACS3-") }

func isAuthorizationScheme(word string) bool {
	switch strings.ToLower(word) {
	case "bearer", "basic", "token", "apikey", "api-key", "key", "sharedkey", "negotiate", "ntlm", "oauth", "acs":
		return true
	}
	return false
}

func (s *scanner) isFollowedByWord(word Span) bool {
	next := s.skipWhile(word.End, isSpace)
	return next > word.End && !isOneOf(s.peek(next), "=:")
}

// scanAuthorizationScheme adds the credential after the word Bearer or Basic.
func (s *scanner) scanAuthorizationScheme(scheme Span) {
	value := s.findUnquoted(s.skipWhile(scheme.End, isSpace))
	text := s.text[value.Start:value.End]
	isCredential := len(text) >= 8 && !isNaturalWord(text) && !strings.Contains(text, `="`) &&
		s.peek(value.End-1) != ':'
	if strings.EqualFold(s.text[scheme.Start:scheme.End], "basic") {
		decoded, _ := decodeBase64Text(text)
		isCredential = strings.Contains(decoded, ":") || isRandom(text, 16)
	}
	if isCredential && !hasAnyPrefix(text, "realm=", "error=", "authorization") {
		s.addValue(value.Start, value.End)
	}
}
