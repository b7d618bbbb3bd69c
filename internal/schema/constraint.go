package schema

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"willapply/internal/regexcache"
)

// ConstraintKind selects the fields of a Constraint that apply. Snapshots store these strings.
type ConstraintKind string

// The kinds of constraints that can be inferred from a provider.
const (
	OneOf        ConstraintKind = "one-of"        // equals an element of Values; see IgnoresCase
	NoneOf       ConstraintKind = "none-of"       // equals no element of Values
	Range        ConstraintKind = "range"         // a number from Min to Max; see IsMinExclusive
	Length       ConstraintKind = "length"        // a string with a length from Min to Max
	PrefixLength ConstraintKind = "prefix-length" // a CIDR range with a prefix length from Min to Max
	Within       ConstraintKind = "within"        // the first address is in one of the CIDR ranges in Values
	Matches      ConstraintKind = "matches"       // contains a match of the regular expression in Pattern
	DoesNotMatch ConstraintKind = "avoids"        // contains no match of the regular expression in Pattern
	HasFormat    ConstraintKind = "form"          // has the format StringFormats[Pattern]
	TimeLayout   ConstraintKind = "time-layout"   // a time in the layout Pattern, as in package time
	AnyOf        ConstraintKind = "any-of"        // satisfies at least one element of Alternatives
)

// Constraint is a condition on a string, or on the decimal representation of a number.
type Constraint struct {
	Kind   ConstraintKind `json:"k"`
	Values []string       `json:"v,omitempty"`
	// IgnoresCase makes the comparison of a OneOf constraint case-insensitive.
	IgnoresCase bool `json:"i,omitempty"`
	// Min and Max are inclusive bounds. A nil bound is no limit.
	Min *float64 `json:"lo,omitempty"`
	Max *float64 `json:"hi,omitempty"`
	// IsMinExclusive makes a Range constraint reject Min itself.
	IsMinExclusive bool         `json:"gt,omitempty"`
	Pattern        string       `json:"t,omitempty"`
	Alternatives   []Constraint `json:"any,omitempty"`
	// AllowsEmpty makes a constraint of any kind accept the empty string.
	AllowsEmpty bool `json:"e,omitempty"`
}

// Accepts reports whether value satisfies c. A Range constraint accepts a value that is not a number.
func (c Constraint) Accepts(value string) bool {
	if value == "" && c.AllowsEmpty {
		return true
	}
	switch c.Kind {
	case OneOf:
		equalsFolded := func(allowed string) bool { return strings.EqualFold(allowed, value) }
		return slices.Contains(c.Values, value) || c.IgnoresCase && slices.ContainsFunc(c.Values, equalsFolded)
	case NoneOf:
		return !slices.Contains(c.Values, value)
	case Range:
		number, err := strconv.ParseFloat(value, 64)
		return err != nil || c.isInBounds(number) && (!c.IsMinExclusive || number > *c.Min)
	case Length:
		// Providers count either bytes or characters, so each bound uses the more permissive count.
		return c.satisfiesMin(float64(len(value))) && c.satisfiesMax(float64(utf8.RuneCountInString(value)))
	case PrefixLength:
		bits, ok := parsePrefixLength(value)
		return ok && c.isInBounds(float64(bits))
	case Within:
		return slices.ContainsFunc(c.Values, func(outer string) bool { return startsWithin(value, outer) })
	case Matches:
		return regexcache.MustCompile(c.Pattern).MatchString(value)
	case DoesNotMatch:
		return !regexcache.MustCompile(c.Pattern).MatchString(value)
	case HasFormat:
		return StringFormats[c.Pattern].Accepts(value)
	case TimeLayout:
		_, err := time.Parse(c.Pattern, value)
		return err == nil
	}
	return slices.ContainsFunc(c.Alternatives, func(alternative Constraint) bool { return alternative.Accepts(value) })
}

// IsLexical reports whether c restricts only the length or the characters of a name, and not its structure.
func (c Constraint) IsLexical() bool {
	switch c.Kind {
	case Length, DoesNotMatch:
		return true
	case Matches:
		return slices.ContainsFunc([]string{"a", "a1a1a1a1"}, c.Accepts)
	}
	return c.Kind == HasFormat && (c.Pattern == "lowercase" || c.Pattern == "no-space")
}

func (c Constraint) isInBounds(number float64) bool {
	return c.satisfiesMin(number) && c.satisfiesMax(number)
}

func (c Constraint) satisfiesMin(number float64) bool { return c.Min == nil || number >= *c.Min }

func (c Constraint) satisfiesMax(number float64) bool { return c.Max == nil || number <= *c.Max }
