package query

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"willapply/internal/cloudmeta"
	"willapply/internal/eval"
	"willapply/internal/provenance"
	"willapply/internal/regexcache"
)

// Condition is the result of a predicate, with the values that a finding shows as evidence.
type Condition struct {
	// IsTrue is true only if the predicate is certain to be true.
	// It is also false for unknown values, so negating it does not give the opposite predicate.
	IsTrue bool

	values Values
	// missingDependency, if not nil, is the instance that a suggested depends_on references.
	missingDependency *eval.Instance
	// overlappingRanges is the subset of values that are overlapping CIDR ranges.
	overlappingRanges Values
}

// NewCondition returns a condition for a result that the caller has computed from values.
func NewCondition(isTrue bool, values ...Value) Condition {
	return Condition{IsTrue: isTrue, values: values}
}

// Any returns the first of conditions that is true, or a false condition.
func Any(conditions ...Condition) Condition {
	for _, condition := range conditions {
		if condition.IsTrue {
			return condition
		}
	}
	return Condition{}
}

// All is true if all conditions are true. Its values are those of conditions, in order.
func All(conditions ...Condition) Condition {
	if slices.ContainsFunc(conditions, func(c Condition) bool { return !c.IsTrue }) {
		return Condition{}
	}
	combined := Condition{IsTrue: true}
	for _, condition := range conditions {
		combined.values = append(combined.values, condition.values...)
		combined.missingDependency = cmp.Or(combined.missingDependency, condition.missingDependency)
		combined.overlappingRanges = append(combined.overlappingRanges, condition.overlappingRanges...)
	}
	return combined
}

// Any applies predicate to each value and returns the first true result, or a false condition.
func (vs Values) Any(predicate func(Value) Condition) Condition {
	for _, value := range vs {
		if condition := predicate(value); condition.IsTrue {
			return condition
		}
	}
	return Condition{}
}

// Satisfies is true if v is a known, non-empty string for which predicate returns true.
func (v Value) Satisfies(predicate func(string) bool) Condition {
	actual := v.AsString()
	return NewCondition(actual != "" && predicate(actual), v)
}

// Is is true if v equals one of choices, ignoring case.
func (v Value) Is(choices ...string) Condition {
	return v.Satisfies(func(actual string) bool { return containsFold(choices, actual) })
}

// IsNot is true if v is known and equals none of choices, ignoring case.
func (v Value) IsNot(choices ...string) Condition {
	return v.Satisfies(func(actual string) bool { return !containsFold(choices, actual) })
}

func containsFold(choices []string, value string) bool {
	return slices.ContainsFunc(choices, func(choice string) bool { return strings.EqualFold(value, choice) })
}

// Matches is true if v is known and contains a match of the regular expression pattern.
func (v Value) Matches(pattern string) Condition {
	return v.Satisfies(func(actual string) bool { return regexcache.MustCompile(pattern).MatchString(actual) })
}

// AlwaysMatches is like Matches for a partly known value. It assumes that each unknown part is a lowercase word.
func (v Value) AlwaysMatches(pattern string) Condition {
	partial := v.AsPartialString()
	hasKnownPart := partial.LongestKnownPart() != ""
	return NewCondition(hasKnownPart && regexcache.MustCompile(pattern).MatchString(partial.FillWildcards("a", "a")), v)
}

// DiffersFrom is true if v and other are both set and differ for all values of their unknown parts.
func (v Value) DiffersFrom(other Value) Condition {
	left := v.AsPartialString()
	right := other.AsPartialString()
	return NewCondition(left != "" && right != "" && !left.MayEqual(right), v, other)
}

// IsNoneOf is true if v is known and no element of others can equal v.
func (v Value) IsNoneOf(others Values) Condition {
	actual := v.AsString()
	mayEqual := func(other Value) bool { return other.MayEqual(actual) }
	return NewCondition(actual != "" && !slices.ContainsFunc(others, mayEqual), append(Values{v}, others...)...)
}

// IsGreaterThan is true if v and limit are known numbers and v > limit.
func (v Value) IsGreaterThan(limit Value) Condition {
	return NewCondition(v.AsNumber() > limit.AsNumber(), v, limit)
}

// IsLessThan is true if v is a known number and v < limit.
func (v Value) IsLessThan(limit float64) Condition { return NewCondition(v.AsNumber() < limit, v) }

// IsOutside is true if v is a known number outside the inclusive range from minimum to maximum.
func (v Value) IsOutside(minimum, maximum float64) Condition {
	number := v.AsNumber()
	return NewCondition(number < minimum || number > maximum, v)
}

// IsDurationOutside is true if v is known and is not a Go duration in the inclusive range from minimum to maximum.
func (v Value) IsDurationOutside(minimum, maximum time.Duration) Condition {
	return v.Satisfies(func(actual string) bool {
		duration, err := time.ParseDuration(actual)
		return err != nil || duration < minimum || duration > maximum
	})
}

// IsAbsent is true if v is omitted or null.
func (v Value) IsAbsent() Condition { return NewCondition(v.rawValue().IsNull(), v) }

// IsUnset is true if v is absent, empty, 0 or false. The plugin SDK treats all of these as not set.
func (v Value) IsUnset() Condition {
	raw, _ := v.rawValue().Unmark()
	primitive, isPrimitive := eval.AsString(raw)
	if len(v.remoteStrings) == 1 {
		primitive = v.remoteStrings[0]
		isPrimitive = true
	}
	isZero := isPrimitive && (primitive == "" || primitive == "0" || primitive == "false")
	isEmptyCollection := raw.IsKnown() && !raw.IsNull() && raw.CanIterateElements() && raw.LengthInt() == 0
	return NewCondition(raw.IsNull() || isEmptyCollection || isZero, v)
}

// IsSet is true if v is a block, or a value for which IsUnset cannot become true.
// An unknown value qualifies if it has a known part or is an identifier that a provider computes.
func (v Value) IsSet() Condition {
	if v.arg == nil || v.rawValue().IsKnown() {
		hasValue := v.arg != nil || v.remoteStrings != nil
		return NewCondition(v.isBlock() || hasValue && !v.IsUnset().IsTrue, v)
	}
	attribute := provenance.TraceBounded(v.expr).Attribute
	isIdentifier := len(attribute) == 1 &&
		regexcache.MustCompile(cloudmeta.IdentifierSuffixPattern).MatchString(attribute.String())
	return NewCondition(isIdentifier || v.AsPartialString().LongestKnownPart() != "", v)
}
