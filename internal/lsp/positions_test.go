package lsp

import (
	"strings"
	"testing"
)

// mixedContent has characters of one, four and two bytes, and all three line endings.
const mixedContent = "a😀é\r\nb\rc\n"

func TestToPositionCountsUTF16CodeUnits(t *testing.T) {
	tests := []struct {
		name     string
		offset   int
		expected position
	}{
		{name: "start of content", offset: 0, expected: position{Line: 0, Character: 0}},
		{name: "after ASCII", offset: 1, expected: position{Line: 0, Character: 1}},
		{name: "after surrogate pair", offset: 5, expected: position{Line: 0, Character: 3}},
		{name: "after two-byte character", offset: 7, expected: position{Line: 0, Character: 4}},
		{name: "inside CRLF", offset: 8, expected: position{Line: 0, Character: 4}},
		{name: "after CRLF", offset: 9, expected: position{Line: 1, Character: 0}},
		{name: "after CR", offset: 11, expected: position{Line: 2, Character: 0}},
		{name: "after LF", offset: 13, expected: position{Line: 3, Character: 0}},
		{name: "beyond content", offset: 99, expected: position{Line: 3, Character: 0}},
	}
	mapper := newPositionMapper([]byte(mixedContent))
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if actual := mapper.toPosition(test.offset); actual != test.expected {
				t.Errorf("toPosition(%d) = %v, expected %v", test.offset, actual, test.expected)
			}
		})
	}
}

func TestToOffsetCountsBytes(t *testing.T) {
	tests := []struct {
		name     string
		target   position
		expected int
	}{
		{name: "start of content", target: position{Line: 0, Character: 0}, expected: 0},
		{name: "after ASCII", target: position{Line: 0, Character: 1}, expected: 1},
		{name: "after surrogate pair", target: position{Line: 0, Character: 3}, expected: 5},
		{name: "after two-byte character", target: position{Line: 0, Character: 4}, expected: 7},
		{name: "after CRLF", target: position{Line: 1, Character: 0}, expected: 9},
		{name: "after CR", target: position{Line: 2, Character: 0}, expected: 11},
		{name: "after LF", target: position{Line: 3, Character: 0}, expected: 13},
		{name: "beyond line", target: position{Line: 0, Character: 99}, expected: 7},
		{name: "beyond content", target: position{Line: 99, Character: 0}, expected: 13},
		{name: "negative", target: position{Line: -1, Character: -1}, expected: 0},
	}
	mapper := newPositionMapper([]byte(mixedContent))
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if actual := mapper.toOffset(test.target); actual != test.expected {
				t.Errorf("toOffset(%v) = %d, expected %d", test.target, actual, test.expected)
			}
		})
	}
}

func TestApplyContentChangeReturnsEditedCopy(t *testing.T) {
	const original = "abcd"
	tests := []struct {
		name     string
		target   *textRange
		expected string
	}{
		{name: "no range", target: nil, expected: "X"},
		{name: "insertion", target: new(newLineRange(0, 1, 1)), expected: "aXbcd"},
		{name: "replacement", target: new(newLineRange(0, 1, 3)), expected: "aXd"},
		{name: "end before start", target: new(newLineRange(0, 3, 1)), expected: "abcXd"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			content := []byte(original)
			actual := applyContentChange(content, contentChange{Range: test.target, Text: "X"})
			if string(actual) != test.expected {
				t.Errorf("applyContentChange() = %q, expected %q", actual, test.expected)
			}
			if string(content) != original {
				t.Errorf("applyContentChange() modified its input to %q", content)
			}
		})
	}
}

func FuzzPositions(f *testing.F) {
	f.Add(mixedContent+"\xff", 0, 2, 1, 1)
	f.Fuzz(func(t *testing.T, content string, startLine, startCharacter, endLine, endCharacter int) {
		mapper := newPositionMapper([]byte(content))
		target := textRange{
			Start: position{Line: startLine, Character: startCharacter},
			End:   position{Line: endLine, Character: endCharacter},
		}
		offset := mapper.toOffset(target.Start)
		if actual := mapper.toOffset(mapper.toPosition(offset)); actual != offset {
			t.Errorf("toOffset(toPosition(%d)) = %d", offset, actual)
		}
		actual := applyContentChange(mapper.content, contentChange{Range: &target, Text: "new"})
		if expectedPrefix := content[:offset] + "new"; !strings.HasPrefix(string(actual), expectedPrefix) {
			t.Errorf("applyContentChange() = %q, expected prefix %q", actual, expectedPrefix)
		}
	})
}
