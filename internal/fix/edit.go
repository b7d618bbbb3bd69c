package fix

import (
	"bytes"
	"cmp"
	"slices"
	"sort"
	"strings"

	"willapply/internal/diag"
	"willapply/internal/source"
)

// fileEdit is an edit with the canonical path of its file, which is the same in every root module.
type fileEdit struct {
	diag.TextEdit
	path string
}

// editKey identifies an edit regardless of the name under which its file was read.
type editKey struct {
	path       string
	start, end int
	text       string
}

func (e fileEdit) key() editKey {
	return editKey{e.path, e.Range.Start.Byte, e.Range.End.Byte, e.NewText}
}

func listEditKeys(edits []fileEdit) (keys []editKey) {
	for _, edit := range edits {
		keys = append(keys, edit.key())
	}
	return keys
}

func deduplicateEdits(edits []fileEdit) []fileEdit {
	seen := map[editKey]bool{}
	return slices.DeleteFunc(edits, func(edit fileEdit) bool {
		isDuplicate := seen[edit.key()]
		seen[edit.key()] = true
		return isDuplicate
	})
}

// CompareEdits orders the edits of one file by offset.
func CompareEdits(a, b diag.TextEdit) int {
	return cmp.Or(a.Range.Start.Byte-b.Range.Start.Byte, a.Range.End.Byte-b.Range.End.Byte)
}

// DetectLineEnding returns the line ending of the first line of content.
func DetectLineEnding(content []byte) string {
	if line, _, _ := bytes.Cut(content, []byte("\n")); bytes.HasSuffix(line, []byte("\r")) {
		return "\r\n"
	}
	return "\n"
}

// editedFile is the content of a file before and after the edits of a batch.
type editedFile struct {
	name     string
	old, new []byte
	// edits are sorted by offset.
	edits []appliedEdit
}

// appliedEdit is an edit with its fix, and with the offsets of its text in the new content.
type appliedEdit struct {
	diag.TextEdit
	fix              *candidate
	newStart, newEnd int
}

// applyEdits computes f.new, with the line endings of f.old. Offsets exclude a byte order mark.
// It returns the fix of an edit that overlaps another or exceeds the file, or nil.
func (f *editedFile) applyEdits() (invalid *candidate) {
	slices.SortStableFunc(f.edits, func(a, b appliedEdit) int { return CompareEdits(a.TextEdit, b.TextEdit) })
	content := source.TrimByteOrderMark(f.old)
	lineEnding := DetectLineEnding(content)
	var output []byte
	offset := 0
	for index := range f.edits {
		edit := &f.edits[index]
		if edit.Range.Start.Byte < offset || edit.Range.End.Byte > len(content) {
			return edit.fix
		}
		output = append(output, content[offset:edit.Range.Start.Byte]...)
		edit.newStart = len(output)
		output = append(output, strings.ReplaceAll(edit.NewText, "\n", lineEnding)...)
		edit.newEnd = len(output)
		offset = edit.Range.End.Byte
	}
	byteOrderMark := f.old[:len(f.old)-len(content)]
	f.new = slices.Concat(byteOrderMark, output, content[offset:])
	return nil
}

// mapOffset converts an offset of the old content to the new content.
func (f *editedFile) mapOffset(offset int) int {
	precedingCount := sort.Search(len(f.edits), func(index int) bool { return f.edits[index].Range.End.Byte > offset })
	if precedingCount == 0 {
		return offset
	}
	last := f.edits[precedingCount-1]
	return offset - last.Range.End.Byte + last.newEnd
}

// findFixAt returns the fix that wrote the byte at offset of the new content, or nil.
func (f *editedFile) findFixAt(offset int) *candidate {
	index := sort.Search(len(f.edits), func(index int) bool { return f.edits[index].newEnd > offset })
	if index == len(f.edits) || f.edits[index].newStart > offset {
		return nil
	}
	return f.edits[index].fix
}
