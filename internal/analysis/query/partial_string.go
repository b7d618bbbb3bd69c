package query

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/eval"
)

// PartialString is a string in which wildcard characters replace the unknown parts.
type PartialString string

// The wildcards are Unicode private-use characters, all with the same encoded length.
const (
	// StringWildcard represents any string, including the empty string.
	StringWildcard = "\uE000"
	// lowercaseWildcard represents one lowercase letter or digit.
	lowercaseWildcard = "\uE001"
	// mixedCaseWildcard represents one random letter of either case, or a digit.
	mixedCaseWildcard = "\uE002"

	allWildcards = StringWildcard + lowercaseWildcard + mixedCaseWildcard
)

// AsPartialString returns the known parts of the string v. It returns "" for an absent value without a default.
func (v Value) AsPartialString() PartialString {
	raw := v.rawValue()
	converted, isKnown := eval.AsString(raw)
	switch {
	case isKnown && converted != "":
		return PartialString(converted)
	case isKnown || raw.IsNull() || v.fallback != "":
		return PartialString(v.fallback)
	case v.arg == nil || v.isDecoded:
		return StringWildcard
	}
	var builder partialStringBuilder
	return PartialString(builder.buildString(v.expr))
}

// MayEqual reports whether v can equal other for some values of its unknown parts.
func (v Value) MayEqual(other string) bool { return v.AsPartialString().MayEqual(PartialString(other)) }

// MayEqual reports whether s and other can be equal. It treats every wildcard as a string of any length.
func (s PartialString) MayEqual(other PartialString) bool {
	switch {
	case s.isFullyKnown() && other.isFullyKnown():
		return s == other
	case s.isFullyKnown():
		return other.matchesString(string(s))
	case other.isFullyKnown():
		return s.matchesString(string(other))
	}
	prefix, suffix := s.splitAffixes()
	otherPrefix, otherSuffix := other.splitAffixes()
	return (strings.HasPrefix(prefix, otherPrefix) || strings.HasPrefix(otherPrefix, prefix)) &&
		(strings.HasSuffix(suffix, otherSuffix) || strings.HasSuffix(otherSuffix, suffix))
}

// matchesString reports whether s matches all of known as a glob pattern.
func (s PartialString) matchesString(known string) bool {
	// The sentinels anchor the first and the last part of s.
	const startSentinel, endSentinel = "\x02", "\x03"
	remaining := startSentinel + known + endSentinel
	for part := range strings.FieldsFuncSeq(startSentinel+string(s)+endSentinel, isWildcard) {
		_, after, found := strings.Cut(remaining, part)
		if !found {
			return false
		}
		remaining = after
	}
	return true
}

func isWildcard(character rune) bool { return strings.ContainsRune(allWildcards, character) }

func (s PartialString) isFullyKnown() bool { return !strings.ContainsAny(string(s), allWildcards) }

// splitAffixes returns the parts before the first wildcard and after the last. s must contain a wildcard.
func (s PartialString) splitAffixes() (prefix, suffix string) {
	prefixEnd := strings.IndexAny(string(s), allWildcards)
	suffixStart := strings.LastIndexAny(string(s), allWildcards) + len(StringWildcard)
	return string(s[:prefixEnd]), string(s[suffixStart:])
}

// LongestKnownPart returns the longest substring of s without a wildcard.
func (s PartialString) LongestKnownPart() string {
	longest := ""
	for part := range strings.FieldsFuncSeq(string(s), isWildcard) {
		if len(part) > len(longest) {
			longest = part
		}
	}
	return longest
}

// FillWildcards replaces each StringWildcard with substring, and each single-character wildcard with character.
func (s PartialString) FillWildcards(substring, character string) string {
	replacer := strings.NewReplacer(StringWildcard, substring, lowercaseWildcard, character, mixedCaseWildcard, character)
	return replacer.Replace(string(s))
}

// String quotes s for a message, with "…" for an unknown string and "?" for an unknown character.
func (s PartialString) String() string {
	return eval.FormatValue(cty.StringVal(s.FillWildcards("…", "?")))
}
