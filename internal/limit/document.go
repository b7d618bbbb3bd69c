package limit

import (
	"bytes"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
)

// CheckJSON returns an error if content exceeds a limit. content need not be valid JSON.
func CheckJSON(content []byte, filename string) hcl.Diagnostics {
	if hasTooManyTokens(content) {
		return ErrTokens.AsDiagnostics(newRangeAtOffset(content, 0, filename))
	}
	depth := 0
	inString := false
	for i := 0; i < len(content); i++ {
		switch c := content[i]; {
		case c == '"':
			inString = !inString
		case c < ' ': // HCL ends a string at a control character
			inString = false
		case inString && c == '\\' && i+1 < len(content) && content[i+1] >= ' ':
			i++
		case inString:
		case c == '[' || c == '{':
			depth++
			if depth > MaxBrackets {
				return ErrBrackets.AsDiagnostics(newRangeAtOffset(content, i, filename))
			}
		case c == ']' || c == '}':
			depth = max(depth-1, 0)
		case isDigit(c):
			number := getNumberPrefix(content[i:])
			if IsLongNumber(number) {
				return ErrDigits.AsDiagnostics(newRangeAtOffset(content, i, filename))
			}
			i += len(number) - 1
		}
	}
	return nil
}

func newRangeAtOffset(content []byte, offset int, filename string) hcl.Range {
	before := content[:offset]
	line := bytes.Count(before, []byte("\n")) + 1
	lineStart := bytes.LastIndexByte(before, '\n') + 1
	position := hcl.Pos{Byte: offset, Line: line, Column: utf8.RuneCount(before[lineStart:]) + 1}
	return hcl.Range{Filename: filename, Start: position, End: position}
}

// CheckText checks content in a format without nesting, such as CSV. It returns "" unless content exceeds MaxTokens.
func CheckText(content []byte) ExceededError {
	if hasTooManyTokens(content) {
		return ErrTokens
	}
	return ""
}

// CheckYAML returns "" unless content exceeds a limit. It also counts the brackets inside strings, so its nesting limit
// is higher than MaxBrackets.
func CheckYAML(content []byte) ExceededError {
	const maxDepth = 10 * MaxBrackets
	bracketDepth := 0
	for line := range bytes.Lines(content) {
		for _, c := range line {
			switch c {
			case '[', '{':
				bracketDepth++
			case ']', '}':
				bracketDepth = max(bracketDepth-1, 0)
			}
			if bracketDepth > maxDepth {
				return ErrBrackets
			}
		}
		if len(line)-len(bytes.TrimLeft(line, "-?: \t")) > maxDepth { // each of these characters may open a level
			return ErrBrackets
		}
	}
	return CheckText(content)
}
