package redact

import "strings"

// findNextLine returns the start of the line after the line break at offset.
func (s *scanner) findNextLine(offset int) int {
	for _, lineBreak := range []string{"\r\n", `\r\n`, `\n`, `\r`} {
		if s.hasPrefixAt(offset, lineBreak) {
			return offset + len(lineBreak)
		}
	}
	return min(offset+1, len(s.text))
}

// scanHeredoc adds the lines of the heredoc that starts at offset, and returns its end.
func (s *scanner) scanHeredoc(offset int) int {
	markerStart := s.skipWhile(offset, func(c byte) bool { return isOneOf(c, "<-~'\"") })
	end := s.skipWhile(markerStart, isWordByte)
	marker := s.text[markerStart:end]
	for end = s.findLineEnd(end, ""); s.peek(end) != 0; {
		start := s.skipWhile(s.findNextLine(end), isBlank)
		end = s.findLineEnd(start, "")
		if strings.TrimSpace(s.text[start:end]) == marker {
			break
		}
		s.addValue(start, end)
	}
	return end
}

// startsYAMLBlock reports whether the rest of the line from offset is empty or the header of a block scalar.
func (s *scanner) startsYAMLBlock(offset int) bool {
	if isOneOf(s.peek(offset), "|>") {
		offset = s.skipWhile(offset+1, func(c byte) bool { return isDigit(c) || isOneOf(c, "+- ") })
	}
	return s.isLineEnd(offset) || s.hasPrefixAt(offset, "# ")
}

// scanYAMLBlock adds the block scalar, the list items or the mapping values that are nested under a's key.
func (s *scanner) scanYAMLBlock(a assignment) {
	isScalar := isOneOf(s.peek(a.valueStart), "|>")
	keyStart := s.skipBackWhile(a.name.Start, isQuote)
	if !isScalar && !s.isLineStart(keyStart) {
		return
	}
	keyIndent := keyStart - s.skipBackWhile(keyStart, func(c byte) bool { return isBlank(c) || c == '-' })
	if !s.isLineStart(keyStart) {
		keyIndent = 0
	}
	childIndent := 0
	for end := s.findLineEnd(a.valueStart, ""); s.peek(end) != 0; {
		lineStart := s.findNextLine(end)
		start := s.skipWhile(lineStart, isBlank)
		end = s.findLineEnd(start, "")
		if start == end {
			continue
		}
		if !isScalar && s.hasPrefixAt(start, "- ") && start-lineStart >= keyIndent {
			start += len("- ")
		}
		indent := start - lineStart
		if childIndent == 0 {
			childIndent = indent
		}
		switch {
		case indent <= keyIndent:
			return
		case isScalar:
			s.addValue(start, end)
		case indent == childIndent:
			s.scanYAMLChild(start, end)
		}
	}
}

// scanYAMLChild adds the list item or the mapping value in the line from start to end.
func (s *scanner) scanYAMLChild(start, end int) {
	keyStart := start + s.measureQuote(start)
	key := Span{keyStart, s.skipWhile(keyStart, isWordByte)}
	child, isMapping := s.parseAssignment(key)
	switch {
	case !isMapping && keyStart > start:
		s.scanQuoted(start)
	case !isMapping:
		if !s.hasPrefixAt(start, "#", "%{") {
			s.addValue(start, end)
		}
	case child.separator == '=':
		s.addValue(start, end)
	case !IsMetadataName(s.text[key.Start:key.End]) && !s.isLineEnd(child.valueStart):
		s.scanValue(child)
	}
}
