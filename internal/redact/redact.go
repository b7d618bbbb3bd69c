// Package redact finds secrets in text, by the name that they are assigned to or by their format, and replaces them.
// It needs no parser, so it also covers logs and files with syntax errors. It compiles no regular expression.
package redact

import (
	"cmp"
	"slices"
	"strings"
)

// Placeholder replaces each secret.
const Placeholder = "(sensitive)"

// Span is the byte range from Start up to, but not including, End.
type Span struct{ Start, End int }

// String returns text with each secret replaced by Placeholder.
func String(text string) string { return replaceSpans(text, FindSecrets(text)) }

// ContainsSecret reports whether String would change text.
func ContainsSecret(text string) bool { return len(FindSecrets(text)) > 0 }

// InstanceKeys applies redactText to a resource address from its first string key on. The names before that stay.
func InstanceKeys(address string, redactText func(string) string) string {
	start := strings.Index(address, `["`)
	if start < 0 {
		return address
	}
	return address[:start] + redactText(address[start:])
}

// FindSecrets returns the spans of the secrets in text. They are sorted, and neither overlap nor touch.
func FindSecrets(text string) []Span {
	s := newScanner(text)
	s.scanWords()
	s.scanURLs()
	s.scanPrivateKeys()
	s.scanBase64()
	return mergeSpans(s.spans)
}

func mergeSpans(spans []Span) []Span {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	var merged []Span
	for _, span := range spans {
		last := len(merged) - 1
		if last >= 0 && span.Start <= merged[last].End {
			merged[last].End = max(merged[last].End, span.End)
		} else {
			merged = append(merged, span)
		}
	}
	return merged
}

// replaceSpans replaces spans, which mergeSpans returned, by Placeholder.
func replaceSpans(text string, spans []Span) string {
	if len(spans) == 0 {
		return text
	}
	var result strings.Builder
	offset := 0
	for _, span := range spans {
		result.WriteString(text[offset:span.Start])
		result.WriteString(Placeholder)
		offset = span.End
	}
	result.WriteString(text[offset:])
	return result.String()
}
