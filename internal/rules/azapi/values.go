package azapi

import (
	"fmt"
	"slices"
	"strings"

	"willapply/internal/analysis"
	"willapply/internal/diag"
	"willapply/internal/eval"
	"willapply/internal/provenance"
	"willapply/internal/providers/azuretypes"
	"willapply/internal/regexcache"
	"willapply/internal/rules/providerschema"
	"willapply/internal/schema"
	"willapply/internal/textfmt"
)

func (v validator) checkArray(subject node, expected azuretypes.Type) {
	elements := eval.ListElements(subject.value)
	// Unknown elements of a set may turn out to be equal.
	hasKnownLength := !subject.value.Type().IsSetType() || subject.value.IsWhollyKnown()
	if hasKnownLength && !isWithinBounds(float64(len(elements)), expected) {
		v.reportViolation(subject, subject.path, diag.Finding{
			Rule:    providerschema.InvalidValue,
			Summary: fmt.Sprintf("%s cannot have %s", subject, textfmt.FormatCount(len(elements), "element")),
			Detail:  v.describeAccepted("a list with a length of " + describeBounds(expected)),
		})
	}
	for _, element := range elements {
		v.checkValue(subject.selectElement(element), *expected.Element)
	}
}

// checkNumber checks the bounds, which the provider ignores.
func (v validator) checkNumber(subject node, expected azuretypes.Type) {
	value, _ := subject.value.Unmark()
	// The provider's own examples send 0 for a property with a higher minimum, which Azure treats as unset.
	if number, _ := value.AsBigFloat().Float64(); number != 0 && !isWithinBounds(number, expected) {
		finding := v.deferToAzure(v.newInvalidValueFinding(subject), "a value of "+describeBounds(expected))
		v.reportViolation(subject, subject.path, finding)
	}
}

func (v validator) checkString(subject node, expected azuretypes.Type) {
	value, _ := subject.asString()
	var accepted string
	switch {
	case expected.Values != nil:
		v.checkEnum(subject, value, expected)
		return
	case value == "" && !v.release.validatesConfiguration():
		return // these releases represent an unknown string as an empty one
	case !isWithinBounds(float64(len(value)), expected):
		accepted = "a string with a length of " + describeBounds(expected)
	case !regexcache.MustCompile(expected.Pattern).MatchString(value):
		accepted = "a string that matches " + expected.Pattern
	default:
		return
	}
	finding := v.newInvalidValueFinding(subject)
	finding.Detail = v.describeAccepted(accepted)
	v.reportViolation(subject, subject.path, finding)
}

// checkEnum reports a value that is not in a closed enum, or that is a likely typo of a value of an extensible enum.
func (v validator) checkEnum(subject node, value string, expected azuretypes.Type) {
	if slices.Contains(expected.Values, value) {
		return
	}
	choices := slices.Values(expected.Values)
	index := slices.IndexFunc(expected.Values, func(choice string) bool { return strings.EqualFold(choice, value) })
	if expected.IsExtensible && (index >= 0 || textfmt.FindTypoTarget(value, choices) == "") {
		return
	}
	accepted := schema.Constraint{Kind: schema.OneOf, Values: expected.Values}.String()
	finding := v.newInvalidValueFinding(subject)
	finding.Detail = v.describeAccepted(accepted)
	if expected.IsExtensible {
		finding = v.deferToAzure(finding, accepted)
	}
	if _, isPublic := subject.formatValue(); isPublic {
		finding.Remedy = textfmt.FormatSuggestion(value, choices)
		if index >= 0 && !subject.isParsed {
			finding.Edits = analysis.SuggestReplacement(provenance.TraceOrigin(subject.expr), expected.Values[index])
		}
	}
	v.reportViolation(subject, subject.path, finding)
}

func (v validator) newInvalidValueFinding(subject node) diag.Finding {
	return diag.Finding{Rule: providerschema.InvalidValue, Summary: v.describeValue(subject, "not a valid")}
}

func isWithinBounds(number float64, bounds azuretypes.Type) bool {
	return (bounds.Min == nil || number >= float64(*bounds.Min)) && (bounds.Max == nil || number <= float64(*bounds.Max))
}

// describeBounds formats the bounds of a type that has at least one.
func describeBounds(bounds azuretypes.Type) string {
	switch {
	case bounds.Max == nil:
		return fmt.Sprintf("at least %d", *bounds.Min)
	case bounds.Min == nil:
		return fmt.Sprintf("at most %d", *bounds.Max)
	}
	return fmt.Sprintf("%d to %d", *bounds.Min, *bounds.Max)
}
