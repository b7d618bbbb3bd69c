package lsp

import (
	"bytes"
	"cmp"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/source"
)

// positionMapper converts between the byte offsets of a file and protocol positions.
type positionMapper struct {
	content []byte
	// lineOffsets contains the byte offset of the start of each line.
	lineOffsets []int
}

// newPositionMapper indexes the lines of content. As in the protocol, the line endings are \n, \r\n and \r.
func newPositionMapper(content []byte) positionMapper {
	lineOffsets := []int{0}
	for i, char := range content {
		if char == '\n' || char == '\r' && !bytes.HasPrefix(content[i+1:], []byte("\n")) {
			lineOffsets = append(lineOffsets, i+1)
		}
	}
	return positionMapper{content: content, lineOffsets: lineOffsets}
}

// measureByteOrderMark returns the length in bytes of the byte order mark, which HCL offsets exclude.
func (m positionMapper) measureByteOrderMark() int {
	return len(m.content) - len(source.TrimByteOrderMark(m.content))
}

// toRange converts the byte offsets of sourceRange. An end before the start produces an empty range.
func (m positionMapper) toRange(sourceRange hcl.Range) textRange {
	markLength := m.measureByteOrderMark()
	start := sourceRange.Start.Byte
	end := max(start, sourceRange.End.Byte)
	return textRange{Start: m.toPosition(start + markLength), End: m.toPosition(end + markLength)}
}

// toPosition converts a byte offset, which is clamped to the length of the content.
func (m positionMapper) toPosition(offset int) position {
	offset = min(offset, len(m.content))
	nextLine, _ := slices.BinarySearch(m.lineOffsets, offset+1)
	result := position{Line: nextLine - 1}
	linePrefix := bytes.TrimSuffix(m.content[m.lineOffsets[result.Line]:offset], []byte("\r"))
	for _, char := range string(linePrefix) {
		result.Character += utf16.RuneLen(char)
	}
	return result
}

// toOffset converts target to a byte offset. A target beyond the end of its line or of the content is clamped.
func (m positionMapper) toOffset(target position) int {
	if target.Line >= len(m.lineOffsets) {
		return len(m.content)
	}
	offset := m.lineOffsets[max(target.Line, 0)]
	codeUnitCount := 0
	for codeUnitCount < target.Character && offset < len(m.content) {
		char, size := utf8.DecodeRune(m.content[offset:])
		if char == '\n' || char == '\r' {
			break
		}
		offset += size
		codeUnitCount += utf16.RuneLen(char)
	}
	return offset
}

// applyContentChange returns a copy of content with change applied. Running checks may still read content.
func applyContentChange(content []byte, change contentChange) []byte {
	if change.Range == nil {
		return []byte(change.Text)
	}
	mapper := newPositionMapper(content)
	start := mapper.toOffset(change.Range.Start)
	end := max(start, mapper.toOffset(change.Range.End))
	return slices.Concat(content[:start], []byte(change.Text), content[end:])
}

func comparePositions(a, b position) int {
	return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Character, b.Character))
}

// intersects reports whether r and other overlap. Both ends are inclusive, because a cursor is an empty range.
func (r textRange) intersects(other textRange) bool {
	return comparePositions(r.Start, other.End) <= 0 && comparePositions(other.Start, r.End) <= 0
}
