package explain

import (
	"slices"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
	"willapply/internal/explain/runlog"
	"willapply/internal/explain/signature"
	"willapply/internal/rules"
)

// findMatchingRules returns the names of the cloud rules that have an ErrorMessages entry in logError's message.
// conclusiveRules is the subset whose match identifies the cause without checking the configuration.
func findMatchingRules(logError runlog.Error) (names []diag.Rule, conclusiveRules []query.Rule) {
	message := formatMatchInput(runlog.Error{Message: logError.Message})
	providerName := extractProviderName(runlog.ExtractResourceType(logError.Address))
	isAbsent := func(substring string) bool { return !strings.Contains(message, substring) }
	hasSameProvider := func(resourceType string) bool { return extractProviderName(resourceType) == providerName }
	for _, ruleSet := range rules.RuleSets {
		for _, rule := range ruleSet.Rules {
			substrings := slices.DeleteFunc(slices.Clone(rule.ErrorMessages), isAbsent)
			if len(substrings) == 0 {
				continue
			}
			names = append(names, rule.Name)
			isApplicable := providerName == "" || slices.ContainsFunc(rule.ResourceTypes, hasSameProvider)
			if isApplicable && slices.ContainsFunc(substrings, isDistinctive) {
				conclusiveRules = append(conclusiveRules, rule)
			}
		}
	}
	return names, conclusiveRules
}

// isDistinctive reports whether substring, a phrase or an error code, is too long to occur in an unrelated error.
func isDistinctive(substring string) bool {
	const (
		minPhraseLength = 24
		minCodeLength   = 18
	)
	if strings.Contains(substring, " ") {
		return len(substring) >= minPhraseLength
	}
	return len(substring) >= minCodeLength
}

// buildRuleSignature builds a signature from the requirements and remedies of matchingRules, which must not be empty.
func buildRuleSignature(matchingRules []query.Rule) signature.Signature {
	firstRule := matchingRules[0]
	result := signature.Signature{
		Name:      string(firstRule.Name),
		Cause:     "This requirement is not met: " + firstRule.Requirement,
		Remedy:    firstRule.Remedy,
		SourceURL: firstRule.SourceURL,
	}
	if len(matchingRules) > 1 {
		result.Cause = "One of these requirements is not met:"
		result.Remedy = "Run `willapply check` to identify the requirement."
		for _, rule := range matchingRules {
			result.Cause += "\n- " + rule.Requirement + " " + rule.Remedy
		}
	}
	return result
}
