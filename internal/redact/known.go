package redact

import (
	"encoding/base64"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// Redactor redacts known secret values in addition to what String finds. The zero value knows no values.
type Redactor struct {
	// values are sorted, and contain no white space.
	values []string
}

// minTruncatedLength is the shortest prefix of a value that counts as that value when an ellipsis follows it.
const minTruncatedLength = 8

// NewRedactor returns a Redactor for values. It finds each as a whole word, also when it is escaped, base64-encoded,
// wrapped over several lines or truncated.
func NewRedactor(values []string) Redactor {
	var r Redactor
	for _, value := range values {
		quoted := strconv.Quote(value)
		encoded := base64.RawStdEncoding.EncodeToString([]byte(value))
		for _, variant := range []string{value, quoted[1 : len(quoted)-1], url.QueryEscape(value), encoded} {
			compact, _ := removeSpace(variant)
			if compact != "" {
				r.values = append(r.values, compact)
			}
		}
	}
	slices.Sort(r.values)
	r.values = slices.Compact(r.values)
	return r
}

// String returns text with each secret replaced by Placeholder.
func (r Redactor) String(text string) string {
	return replaceSpans(text, mergeSpans(append(FindSecrets(text), r.findValues(text)...)))
}

func (r Redactor) findValues(text string) (spans []Span) {
	if len(r.values) == 0 {
		return nil
	}
	compact, offsets := removeSpace(text)
	for index := 0; index < len(compact); index++ {
		if !isWordBoundary(text, offsets[index]) {
			continue
		}
		length := r.measureMatch(compact[index:])
		if length == 0 {
			continue
		}
		end := offsets[index+length-1] + 1
		if isWordBoundary(text, end) {
			spans = append(spans, Span{offsets[index], end})
			index += length - 1
		}
	}
	return spans
}

// measureMatch returns the length of the longest value, or truncated value, at the start of text, or 0.
func (r Redactor) measureMatch(text string) int {
	for prefix := text; prefix != ""; {
		index, found := slices.BinarySearch(r.values, prefix)
		if found {
			return len(prefix)
		}
		// The neighbors in sorted order share the longest prefixes with text.
		length := 0
		for _, value := range r.values[max(index-1, 0):min(index+1, len(r.values))] {
			length = max(length, measureCommonPrefix(value, prefix))
		}
		isTruncated := length == len(text) || hasAnyPrefix(text[length:], "...", "…")
		if isTruncated && length >= minTruncatedLength {
			return length
		}
		prefix = prefix[:min(length, len(prefix)-1)]
	}
	return 0
}

func measureCommonPrefix(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

// isWordBoundary reports whether offset is not in the middle of an identifier. An escape sequence is not part of one.
func isWordBoundary(text string, offset int) bool {
	if offset == 0 || offset == len(text) {
		return true
	}
	isIdentifierByte := func(c byte) bool { return isAlphanumeric(c) || c == '_' }
	followsEscape := offset > 1 && text[offset-2] == '\\'
	return followsEscape || !isIdentifierByte(text[offset-1]) || !isIdentifierByte(text[offset])
}

// removeSpace returns text without ASCII white space, and the offset in text of each remaining byte.
func removeSpace(text string) (compact string, offsets []int) {
	var result strings.Builder
	for offset := range len(text) {
		if !isSpace(text[offset]) {
			result.WriteByte(text[offset])
			offsets = append(offsets, offset)
		}
	}
	return result.String(), offsets
}

// IsDistinctive reports whether an occurrence of value in a message is unlikely to be a coincidence.
// A password such as "postgres" is not distinctive: replacing that word everywhere would also disclose it.
func IsDistinctive(value string) bool {
	return len(value) >= 16 || len(value) >= 6 && !isNaturalWord(value) && countBytes(value, isLetter) > 0
}
