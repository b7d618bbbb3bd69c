package infer

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"willapply/internal/schema"
)

var (
	quotedStringPattern = regexp.MustCompile(quotedGroup)
	cidrPattern         = regexp.MustCompile(`[\d.]+/\d+`)
	numberPattern       = regexp.MustCompile(`^` + numberFragment + `$`)
	// alternativePattern captures a keyword or a number that a message offers next to the constraint that it states.
	alternativePattern = regexp.MustCompile(`(?:\bor(?: be| equal to)?|either|must be) ["'` + "`" + `]?([\w*$.:/-]*[\w*])`)
)

// parseMessage returns the constraint that the error message states, or nil.
func (s *sampler) parseMessage(message string) *schema.Constraint {
	if constraint := s.parseResourceIDMessage(message); constraint != nil {
		return constraint
	}
	lowercaseMessage := strings.ToLower(message)
	for _, pattern := range messagePatterns {
		if match := pattern.expression.findSubmatch(message, lowercaseMessage); match != nil {
			return s.buildConstraint(pattern, match)
		}
	}
	return nil
}

// listMentionedAlternatives returns the values that message may name as accepted, as in `must be a CIDR or "any"`.
func (s *sampler) listMentionedAlternatives(message string) (values []string) {
	for _, match := range alternativePattern.FindAllStringSubmatch(message, -1) {
		if !s.isNumeric || numberPattern.MatchString(match[1]) {
			values = append(values, match[1])
		}
	}
	return values
}

// buildConstraint completes the template of pattern with the named groups in match.
// It returns nil if a list or a regular expression in the message cannot be parsed.
func (s *sampler) buildConstraint(pattern messagePattern, match []string) *schema.Constraint {
	constraint := pattern.template
	for i, groupName := range pattern.expression.SubexpNames() {
		capture := match[i]
		switch groupName {
		case "min":
			constraint.Min = parseBound(capture)
		case "max":
			constraint.Max = parseBound(capture)
		case "quoted":
			constraint.Pattern, _ = strconv.Unquote(capture) // on failure, the empty pattern matches every value
		case "ranges":
			constraint.Values = cidrPattern.FindAllString(capture, -1)
		case "raw":
			constraint.Pattern = capture
		case "unanchored":
			constraint.Pattern = "^(?:" + capture + ")$"
		case "list":
			constraint.Values = s.parseChoices(capture, constraint.Kind)
			if constraint.Values == nil {
				return nil
			}
			constraint.IgnoresCase = constraint.Kind == schema.OneOf && s.isCaseInsensitive(constraint.Values)
		}
	}
	if _, err := syntax.Parse(constraint.Pattern, syntax.Perl); err != nil {
		return nil
	}
	return &constraint
}

// parseBound parses number, which must match numberFragment.
func parseBound(number string) *float64 {
	bound, _ := strconv.ParseFloat(number, 64)
	return &bound
}

// parseChoices splits a list of quoted or space-separated values. It returns nil if list cannot be parsed.
func (s *sampler) parseChoices(list string, kind schema.ConstraintKind) []string {
	isQuoted := strings.HasPrefix(list, `"`)
	choices := strings.Fields(list)
	if isQuoted {
		choices = parseQuotedStrings(list)
	}
	switch {
	case s.isNumeric:
		return normalizeNumbers(choices)
	case isQuoted || kind != schema.OneOf:
		return choices
	}
	return s.joinMultiwordChoices(choices)
}

func parseQuotedStrings(list string) []string {
	values := quotedStringPattern.FindAllString(list, -1)
	for i := range values {
		// Early versions of the plugin framework's validators quote each value twice.
		for strings.HasPrefix(values[i], `"`) {
			unquoted, err := strconv.Unquote(values[i])
			if err != nil {
				break
			}
			values[i] = unquoted
		}
	}
	return values
}

// joinMultiwordChoices groups the tokens of an unquoted list into values that the provider accepts, because
// a value may contain spaces. It returns nil if a token belongs to no accepted value.
func (s *sampler) joinMultiwordChoices(tokens []string) (choices []string) {
	const maxTokensPerChoice = 8
	// A repeated token can be a choice and also a word of another choice, as in [Read Write Read Write].
	for i, token := range tokens {
		if i > 0 && slices.Contains(tokens[:i], token) {
			first := slices.Index(tokens, token)
			s.addSamples(tokens[i-1]+" "+token, token+" "+tokens[first+1])
		}
	}
	for len(tokens) > 0 {
		tokenCount := 1
		for !s.isAccepted(strings.Join(tokens[:tokenCount], " ")) {
			tokenCount++
			if tokenCount <= min(len(tokens), maxTokensPerChoice) {
				continue
			}
			// The previous choice may be valid on its own and also be the prefix of this choice.
			if len(choices) == 0 || !s.isAccepted(choices[len(choices)-1]+" "+tokens[0]) {
				return nil
			}
			tokens = append([]string{choices[len(choices)-1]}, tokens...)
			tokenCount = 2
		}
		choices = append(choices, strings.Join(tokens[:tokenCount], " "))
		tokens = tokens[tokenCount:]
	}
	return choices
}

// normalizeNumbers reformats values in place as decimal numbers. It returns nil if a value is not a number.
func normalizeNumbers(values []string) []string {
	for i, value := range values {
		number, err := strconv.ParseFloat(strings.TrimSuffix(value, ","), 64)
		if err != nil {
			return nil
		}
		values[i] = strconv.FormatFloat(number, 'f', -1, 64)
	}
	return values
}

// isCaseInsensitive reports whether the provider accepts an unlisted case variant of one of choices.
func (s *sampler) isCaseInsensitive(choices []string) bool {
	for _, choice := range choices {
		for _, variant := range []string{strings.ToLower(choice), strings.ToUpper(choice)} {
			if !slices.Contains(choices, variant) {
				return s.isAccepted(variant)
			}
		}
	}
	return false
}
