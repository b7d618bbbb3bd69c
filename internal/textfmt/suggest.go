// Package textfmt formats lists, counts, suggestions and shell commands for messages.
package textfmt

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/agext/levenshtein"
)

// FindNearest returns the candidate with the smallest edit distance from name, or "" if none is close enough
// for name to be a typo of it. The allowed distance grows with the length of name, from 1 to 3.
func FindNearest(name string, candidates iter.Seq[string]) string {
	nearest := ""
	minDistance := min(1+len(name)/5, 3) + 1
	for candidate := range candidates {
		distance := computeTypoDistance(name, candidate)
		if candidate != name && (distance < minDistance || distance == minDistance && candidate < nearest) {
			nearest = candidate
			minDistance = distance
		}
	}
	return nearest
}

// computeTypoDistance returns the Levenshtein distance of a and b, except that a transposition counts as 1
// and differences in case and punctuation alone count as 0.
func computeTypoDistance(a, b string) int {
	if EqualNormalized(a, b) {
		return 0
	}
	distance := levenshtein.Distance(a, b, nil)
	if distance == 2 && slices.Equal(sortBytes(a), sortBytes(b)) {
		return 1
	}
	return distance
}

func sortBytes(text string) []byte { return slices.Sorted(slices.Values([]byte(text))) }

// FindTypoTarget is FindNearest for a name that a later provider version may have added. It returns "" if name
// differs from the nearest candidate in a number or in a whole word, as new names usually do.
func FindTypoTarget(name string, candidates iter.Seq[string]) string {
	nearest := FindNearest(name, candidates)
	if extractDigits(nearest) != extractDigits(name) {
		return ""
	}
	nearestWords := strings.Split(nearest, "_")
	isNewWord := func(word string) bool {
		return !strings.Contains(nearest, word) && FindNearest(word, slices.Values(nearestWords)) == ""
	}
	if !EqualNormalized(nearest, name) && slices.ContainsFunc(strings.Split(name, "_"), isNewWord) {
		return ""
	}
	return nearest
}

func extractDigits(name string) string {
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) }), "")
}

// EqualNormalized reports whether a and b differ only in case and punctuation.
func EqualNormalized(a, b string) bool { return normalizeName(a) == normalizeName(b) }

func normalizeName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// FormatSuggestion returns a "Did you mean" question for the result of FindNearest, or "" if there is none.
func FormatSuggestion(name string, candidates iter.Seq[string]) string {
	if nearest := FindNearest(name, candidates); nearest != "" {
		return fmt.Sprintf("Did you mean %q?", nearest)
	}
	return ""
}
