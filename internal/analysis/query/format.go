package query

import (
	"slices"
	"strings"

	"willapply/internal/regexcache"
	"willapply/internal/schema"
)

// StringFormat is a set of valid strings, defined by a pattern and a maximum length.
type StringFormat = schema.StringFormat

// The Kubernetes formats of package schema that rules use.
var (
	LabelKey   = schema.LabelKey
	LabelValue = schema.LabelValue
	DNSLabel   = schema.DNSLabel
	RFC1035    = schema.RFC1035Label
)

// wildcardSamples are the strings that mayBeAccepted substitutes for an unknown part.
var wildcardSamples = []string{"a", "", "1", "a1a1a1a1", "a/a"}

// ViolatesFormat is true if v is set and format rejects v. See ViolatesPredicate for partly known values.
func (v Value) ViolatesFormat(format StringFormat) Condition {
	return v.ViolatesPredicate(format.Accepts)
}

// ViolatesPredicate is true if v is set and accepts returns false for v.
// A partly known value must be rejected with every sample substituted for its unknown parts.
func (v Value) ViolatesPredicate(accepts func(string) bool) Condition {
	v.violatedPredicate = accepts
	partial := v.AsPartialString()
	if partial.isFullyKnown() {
		return NewCondition(partial != "" && !accepts(string(partial)), v)
	}
	return NewCondition(partial != StringWildcard && !partial.mayBeAccepted(accepts), v)
}

// mayBeAccepted reports whether accepts returns true for some substitution of wildcardSamples into s.
// To bound the number of calls, at most one wildcard gets a sample that differs from the others.
func (s PartialString) mayBeAccepted(accepts func(string) bool) bool {
	acceptsUniformFill := func(partial PartialString) bool {
		return slices.ContainsFunc(wildcardSamples, func(sample string) bool {
			return accepts(partial.FillWildcards(sample, "a")) || accepts(partial.FillWildcards(sample, "1"))
		})
	}
	if acceptsUniformFill(s) {
		return true
	}
	parts := strings.Split(string(s), StringWildcard)
	if len(parts) <= 2 {
		return false
	}
	for i := 1; i < len(parts); i++ {
		withOneWildcard := strings.Join(parts[:i], "a") + StringWildcard + strings.Join(parts[i:], "a")
		if acceptsUniformFill(PartialString(withOneWildcard)) {
			return true
		}
	}
	return false
}

// MayViolatePredicate is true if accepts rejects v only when a random part of v contains an uppercase letter.
func (v Value) MayViolatePredicate(accepts func(string) bool) Condition {
	partial := v.AsPartialString()
	if !strings.Contains(string(partial), mixedCaseWildcard) || !accepts(partial.FillWildcards("a", "a")) {
		return Condition{}
	}
	withUppercase := PartialString(strings.ReplaceAll(string(partial), mixedCaseWildcard, "A"))
	return NewCondition(!accepts(withUppercase.FillWildcards("a", "a")), v)
}

// ReportMalformedEntries reports each key and value of entries that violates its format.
// noun names an entry in the message, such as "label" or "taint".
func (o Object) ReportMalformedEntries(noun string, entries []Entry, keyFormat, valueFormat StringFormat) {
	for _, entry := range entries {
		o.ReportErrorIf("$1 is not a valid "+noun+" key", entry.Key.ViolatesFormat(keyFormat))
		o.ReportErrorIf("$1 is not a valid "+noun+" value", entry.Value.ViolatesFormat(valueFormat))
	}
}

// HasFewCharacterClasses reports whether password uses fewer than three of these classes:
// lowercase letters, uppercase letters, digits and other characters.
func HasFewCharacterClasses(password string) bool {
	classCount := 0
	for _, class := range []string{"[a-z]", "[A-Z]", "[0-9]", "[^a-zA-Z0-9]"} {
		if regexcache.MustCompile(class).MatchString(password) {
			classCount++
		}
	}
	return classCount < 3
}

// ProviderConstraints returns the constraints that the provider's schema puts on the argument of v.
func (v Value) ProviderConstraints() []schema.Constraint {
	if v.arg == nil {
		return nil
	}
	field := v.block.Fields.Get(v.arg.Name)
	if field == nil {
		return nil
	}
	return field.Constraints
}
