package source

import (
	"slices"
	"sort"
)

// span is the half-open byte range [start, end).
type span struct{ start, end int }

// spans is a sorted list of spans that neither overlap nor are adjacent.
type spans []span

// searchEndingAfter returns the index of the first span that ends after offset.
func (s spans) searchEndingAfter(offset int) int {
	return sort.Search(len(s), func(index int) bool { return s[index].end > offset })
}

// insertSpan returns s with added merged into it.
func (s spans) insertSpan(added span) spans {
	if added.start >= added.end {
		return s
	}
	first := s.searchEndingAfter(added.start - 1)
	last := first
	for ; last < len(s) && s[last].start <= added.end; last++ {
		added = span{min(added.start, s[last].start), max(added.end, s[last].end)}
	}
	return slices.Replace(s, first, last, added)
}

// overlapsSpan reports whether other shares a byte with a span of s.
func (s spans) overlapsSpan(other span) bool {
	index := s.searchEndingAfter(other.start)
	return other.start < other.end && index < len(s) && s[index].start < other.end
}

// containsSpan reports whether other is not empty and is within one span of s.
func (s spans) containsSpan(other span) bool {
	index := s.searchEndingAfter(other.start)
	return other.start < other.end && index < len(s) && s[index].start <= other.start && other.end <= s[index].end
}
