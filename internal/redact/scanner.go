package redact

import (
	"slices"
	"strings"
)

// scanner collects the spans of the secrets in text.
type scanner struct {
	text  string
	spans []Span
	// budget is the number of bytes that lookahead may still read. It keeps the scan linear.
	budget int
	// records are the open braces and brackets, innermost last.
	records []record
	// passwordFlag is the short flag that takes a password in the current command line, if any.
	passwordFlag string
	// isCreatingSecret is set after `kubectl create secret generic`.
	isCreatingSecret bool
}

// lookaheadFactor is how often lookahead may read each byte on average.
const lookaheadFactor = 32

func newScanner(text string) *scanner {
	return &scanner{text: text, budget: lookaheadFactor*len(text) + 4096, records: make([]record, 1, 8)}
}

// peek returns the byte at offset, or 0 outside the text. Once the budget is spent, it always returns 0.
func (s *scanner) peek(offset int) byte {
	s.budget--
	if offset < 0 || offset >= len(s.text) || s.budget < 0 {
		return 0
	}
	return s.text[offset]
}

// skipWhile returns the offset of the first byte from offset that does not match.
func (s *scanner) skipWhile(offset int, matches func(byte) bool) int {
	for c := s.peek(offset); c != 0 && matches(c); c = s.peek(offset) {
		offset++
	}
	return offset
}

// skipBackWhile returns the start of the run of matching bytes that ends at offset.
func (s *scanner) skipBackWhile(offset int, matches func(byte) bool) int {
	for c := s.peek(offset - 1); c != 0 && matches(c); c = s.peek(offset - 1) {
		offset--
	}
	return offset
}

func (s *scanner) hasPrefixAt(offset int, prefixes ...string) bool {
	return offset <= len(s.text) && hasAnyPrefix(s.text[offset:], prefixes...)
}

func (s *scanner) hasSuffixAt(offset int, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s.text[:offset], suffix) })
}

// measureQuote returns the length of the quote at offset with the backslashes that escape it, or 0 if there is none.
func (s *scanner) measureQuote(offset int) int {
	if quote := s.findEncodedQuote(offset); quote != "" {
		return len(quote)
	}
	end := s.skipWhile(offset, func(c byte) bool { return c == '\\' })
	if !isQuote(s.peek(end)) {
		return 0
	}
	return end + 1 - offset
}

// findEncodedQuote returns the JSON, XML or URL encoding of a quote that is at offset, if there is one.
func (s *scanner) findEncodedQuote(offset int) string {
	if !isOneOf(s.peek(offset), `\&%`) {
		return ""
	}
	for _, quote := range []string{`\u0022`, `\\u0022`, `\u0027`, "&quot;", "&#34;", "&#39;", "%22"} {
		if s.hasPrefixAt(offset, quote) {
			return quote
		}
	}
	return ""
}

// isLineEnd reports whether a line break, which may be escaped, or the end of the text is at offset.
func (s *scanner) isLineEnd(offset int) bool {
	c := s.peek(offset)
	return c == 0 || c == '\n' || c == '\r' || c == '\\' && isOneOf(s.peek(offset+1), "nr")
}

// isLineStart reports whether only indentation and a list marker precede offset in its line or HCL string.
func (s *scanner) isLineStart(offset int) bool {
	start := s.skipBackWhile(offset, func(c byte) bool { return isBlank(c) || c == '-' })
	c := s.peek(start - 1)
	return c == 0 || c == '\n' || c == 'n' && s.peek(start-2) == '\\' || s.hasSuffixAt(start, `= "`)
}

func (s *scanner) addSpan(start, end int) {
	end = min(end, len(s.text))
	if start < end && s.text[start:end] != Placeholder {
		s.spans = append(s.spans, Span{start, end})
	}
}

// addValue adds the value from start to end without its template interpolations, unless it is an ordinary value.
func (s *scanner) addValue(start, end int) {
	if start >= end || IsOrdinaryValue(s.text[start:end]) {
		return
	}
	for offset := start; offset < end; {
		next := s.skipInterpolation(offset)
		if next == offset {
			offset++
			continue
		}
		s.addSpan(start, offset)
		start = next
		offset = next
	}
	s.addSpan(start, end)
}

// skipInterpolation returns the end of the ${...} sequence at offset, or offset if there is none.
func (s *scanner) skipInterpolation(offset int) int {
	if !s.hasPrefixAt(offset, "${") || s.peek(offset-1) == '$' {
		return offset
	}
	depth := 0
	for end := offset + 1; ; end++ {
		switch s.peek(end) {
		case 0, '\n':
			return offset
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 {
			return end + 1
		}
	}
}

// scanWords visits each word, and tracks the record and the command line that contain it.
func (s *scanner) scanWords() {
	for start := 0; start < len(s.text); {
		end := start
		for end < len(s.text) && isWordByte(s.text[end]) {
			end++
		}
		if end == start {
			end = s.scanPunctuation(start)
		} else {
			s.scanWord(Span{start, end})
		}
		if s.budget < 0 {
			// Only text that is built to be slow gets here. What was not examined must not be shown.
			s.addSpan(0, len(s.text))
			return
		}
		start = end
	}
}

// scanPunctuation handles the byte at offset, which is in no word, and returns the offset at which to continue.
func (s *scanner) scanPunctuation(offset int) int {
	if quote := s.findEncodedQuote(offset); quote != "" {
		return offset + len(quote)
	}
	switch s.text[offset] {
	case '{', '[':
		s.records = append(s.records, record{})
	case '}', ']':
		s.records = s.records[:max(len(s.records)-1, 1)]
	case '\n', ';', '|', '&':
		if s.peek(offset-1) != '\\' {
			s.passwordFlag = ""
		}
	case '\\':
		if isOneOf(s.peek(offset+1), "nrt") {
			return offset + 2
		}
	case '%':
		if s.hasPrefixAt(offset, "%20", "%26", "%3D", "%3F") {
			return offset + 3
		}
	}
	return offset + 1
}

func (s *scanner) scanWord(word Span) {
	s.scanToken(word)
	s.scanCommandWord(word)
	s.scanRecordField(word)

	name := s.text[word.Start:word.End]
	switch {
	case (strings.EqualFold(name, "bearer") || strings.EqualFold(name, "basic")) && s.isFollowedByWord(word):
		s.scanAuthorizationScheme(word)
	case IsSensitiveName(name), s.isSecretData(word), name == "key" && s.hasSuffixAt(word.Start, "API ", "api "):
		s.scanAssignment(word)
	default:
		s.scanAmbiguousName(word)
	}
}
