package infer

import (
	"regexp"
	"slices"
	"strings"

	"willapply/internal/schema"
)

var (
	// exampleIDPattern captures the example that azurerm prints when it cannot parse a resource ID.
	exampleIDPattern = regexp.MustCompile(`Expected a .* ID that matched.*\s+> (/subscriptions/\S+)`)
	// constantSegmentPattern captures the choices for one segment of a resource ID, such as a DNS record type.
	constantSegmentPattern = regexp.MustCompile(`should be a Constant with one of the following values \[(.*)\]`)
)

// parseResourceIDMessage returns the constraint for the Azure resource ID that message describes, or nil.
// It adds samples that contradict the constraint if the example in message shows only one of several forms.
func (s *sampler) parseResourceIDMessage(message string) *schema.Constraint {
	match := exampleIDPattern.FindStringSubmatch(message)
	if match == nil {
		return nil
	}
	exampleID := match[1]
	s.addSamples(exampleID)
	// The example for an ID with an arbitrary scope has a resource group as its scope.
	if index := strings.LastIndex(exampleID, "/providers/"); index >= 0 {
		s.addSamples("/providers/Microsoft.Management/managementGroups/" + plainName + exampleID[index:])
	}
	for _, constants := range constantSegmentPattern.FindAllStringSubmatch(message, -1) {
		choices := parseQuotedStrings(constants[1])
		segments := strings.Split(exampleID, "/")
		index := slices.IndexFunc(segments, func(segment string) bool { return slices.Contains(choices, segment) })
		if index < 0 {
			continue
		}
		for _, choice := range choices[:min(len(choices), 2)] {
			segments[index] = choice
			s.addSamples(strings.Join(segments, "/"))
		}
	}
	return &schema.Constraint{Kind: schema.Matches, Pattern: buildResourceIDPattern(exampleID)}
}

// buildResourceIDPattern returns a regular expression for IDs of the form /key/name/key/name that have
// the keys of exampleID and any names. A key in braces is a placeholder and also matches anything.
func buildResourceIDPattern(exampleID string) string {
	segments := strings.Split(strings.Trim(exampleID, "/"), "/")
	for i, segment := range segments {
		if i%2 == 1 || strings.ContainsAny(segment, "{}") {
			segments[i] = "[^/]*"
		} else {
			segments[i] = regexp.QuoteMeta(segment)
		}
	}
	return "(?i)^/?" + strings.Join(segments, "/") + "/?$"
}
