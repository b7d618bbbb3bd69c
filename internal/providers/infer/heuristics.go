package infer

import (
	"regexp"
	"slices"
	"sort"
	"strings"

	"willapply/internal/schema"
)

// formatHints lists string formats to test if an unrecognized error message matches messagePattern.
var formatHints = []struct {
	formatName     string
	messagePattern prefilteredRegexp
}{
	{"time-of-day", compilePrefiltered(`(?i)HH:mm`)},
	{"iso-duration", compilePrefiltered(`(?i)ISO.?8601 (duration|period)|expected 'P' period mark`)},
	{"qualified-name", compilePrefiltered(`name part must`)},
	{"url", compilePrefiltered(`expected 2 or 3 path segments`)},
	{"no-space", compilePrefiltered(`(?i)not contain (any )?(white)?space`)},
	{"private-cidr", compilePrefiltered(`RFC1918`)},
	{"iam-member", compilePrefiltered(`IAM members must have`)},
	{"semver", compilePrefiltered(`(?i)semantic version`)},
	{"v-semver", compilePrefiltered(`(?i)semantic version`)},
	{"octal", compilePrefiltered(`octal numeral`)},
	{"port", compilePrefiltered(`port must contain only`)},
	{"integer", compilePrefiltered(`represents a positive number`)},
	{"lowercase", compilePrefiltered(`(?i)upper.?case`)},
}

var (
	// nameFieldPattern matches the arguments that contain a plain name. Other arguments may accept a structured
	// value, such as an ID, that changing one character of a plain name does not reveal.
	nameFieldPattern = regexp.MustCompile(`(^|_)(name|name_prefix|namespace|dns_prefix|dns_prefix_private_cluster|` +
		`account_id|pool_id|provider_id|role_id|username|name_for_rotation|tags|labels|annotations)$|^(key|value)$`)
	// structuredValuePattern matches error messages that suggest that the field accepts a structured value.
	structuredValuePattern = regexp.MustCompile(`(?i)\b(arn|url|uri|email|resource id|fqdn|format)\b`)

	reservedPrefixPattern = regexp.MustCompile(`(?i)(?:not|n't) (?:start|begin) with ["']([\w:/.-]+)["']`)
	requiredPrefixPattern = regexp.MustCompile(`(?i)(?:should|must) (?:start|begin) with ` +
		`(?:either ([\w:/]+) or ([\w:/]+)|["']([\w:/.-]+)["'](?:[.)]|$| and))`)
)

// inferHeuristicConstraints returns candidates for constraints that the error messages do not state.
// unexplained are the rejected samples that satisfy all stated constraints.
func (s *sampler) inferHeuristicConstraints(unexplained []string) []schema.Constraint {
	messages := s.joinMessages(unexplained)
	if len(unexplained) == 0 || strings.Contains(messages, crashMessage) {
		return nil
	}
	constraints := s.inferFormats(messages)
	if s.isAccepted(plainName) && s.isAccepted("x") && s.isAccepted(specialCharacters) && !s.isAccepted("") {
		constraints = append(constraints, schema.Constraint{Kind: schema.NoneOf, Values: []string{""}})
	}
	if s.isAccepted(plainName) && nameFieldPattern.MatchString(s.key.Name()) &&
		!structuredValuePattern.MatchString(messages) {
		s.addSamples(structuredNames...)
		constraints = append(constraints, s.inferForbiddenCharacters()...)
		constraints = append(constraints, s.inferLengthLimits()...)
	}
	s.addSamples(s.listMentionedAlternatives(messages)...)
	return s.filterConsistent(append(constraints, s.inferPrefixes(messages)...))
}

// joinMessages returns the distinct error messages for samples.
// Quoted samples are removed, so that patterns match only the validator's own text.
func (s *sampler) joinMessages(samples []string) string {
	var distinct []string
	for _, sample := range samples {
		for _, message := range s.messagesBySample[sample] {
			message = strings.ReplaceAll(message, sample+`"`, `"`)
			if !slices.Contains(distinct, message) {
				distinct = append(distinct, message)
			}
		}
	}
	return strings.Join(distinct, "\n") + "\n"
}

// inferFormats returns a candidate constraint for each of formatHints that matches messages.
func (s *sampler) inferFormats(messages string) (constraints []schema.Constraint) {
	lowercaseMessages := strings.ToLower(messages)
	for _, hint := range formatHints {
		if hint.messagePattern.findSubmatch(messages, lowercaseMessages) == nil {
			continue
		}
		s.addSamples(formatSamples[hint.formatName]...)
		if len(s.listExamples()) > 0 {
			constraints = append(constraints, schema.Constraint{Kind: schema.HasFormat, Pattern: hint.formatName})
		}
	}
	return constraints
}

// characterClasses are ranges and single characters. The last character of a range represents the range.
var characterClasses = append([]string{"A-Z", "0-9"}, strings.Split(" !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", "")...)

// inferForbiddenCharacters finds the characters that the provider rejects anywhere, at the start, or at the end.
func (s *sampler) inferForbiddenCharacters() (constraints []schema.Constraint) {
	isAcceptedInside := func(character string) bool { return s.isAccepted(plainName[:3] + character + plainName[3:]) }
	var forbiddenAnywhere, forbiddenFirst, forbiddenLast string
	for _, class := range characterClasses {
		character := class[len(class)-1:]
		if len(class) == 1 && strings.Contains(`-[]\^`, class) {
			class = `\` + class
		}
		isAcceptedFirst := s.isAccepted(character + plainName)
		isAcceptedLast := s.isAccepted(plainName + character)
		if !isAcceptedInside(character) && !isAcceptedFirst && !isAcceptedLast {
			forbiddenAnywhere += class
			continue
		}
		if !isAcceptedFirst {
			forbiddenFirst += class
		}
		if !isAcceptedLast {
			forbiddenLast += class
		}
	}
	if forbiddenAnywhere != "" && !isAcceptedInside("é") && !isAcceptedInside("中") {
		forbiddenAnywhere += schema.NotASCII
	}
	addConstraint := func(prefix, classes, suffix string) {
		if classes != "" {
			pattern := prefix + "[" + classes + "]" + suffix
			constraints = append(constraints, schema.Constraint{Kind: schema.DoesNotMatch, Pattern: pattern})
		}
	}
	addConstraint("", forbiddenAnywhere, "")
	addConstraint("^", forbiddenFirst, "")
	addConstraint("", forbiddenLast, "$")
	return constraints
}

// inferLengthLimits finds the minimum and maximum length by binary search. plainName must be an accepted value.
func (s *sampler) inferLengthLimits() (constraints []schema.Constraint) {
	isLengthAccepted := func(length int) bool {
		return s.isAccepted(strings.Repeat(plainName, length/len(plainName)+1)[:length])
	}
	minLength := sort.Search(len(plainName), isLengthAccepted)
	if minLength > 0 {
		constraints = append(constraints, schema.Constraint{Kind: schema.Length, Min: new(float64(minLength))})
	}
	if isLengthAccepted(maxSampleLength) {
		return constraints
	}
	maxLength := len(plainName) + sort.Search(maxSampleLength, func(extraLength int) bool {
		return !isLengthAccepted(len(plainName) + 1 + extraLength)
	})
	// These samples disprove the limit if it applies to each segment and not to the entire name.
	segment := strings.Repeat("x", maxLength/2+1)
	for _, separator := range []string{".", "/", "-", ":", "_", "@", ","} {
		s.addSamples(segment + separator + segment)
	}
	return append(constraints, schema.Constraint{Kind: schema.Length, Max: new(float64(maxLength))})
}

// inferPrefixes returns the reserved and required prefixes that messages mention and samples confirm.
func (s *sampler) inferPrefixes(messages string) (constraints []schema.Constraint) {
	if !containsAny(strings.ToLower(messages), "start with", "begin with") {
		return nil
	}
	match := reservedPrefixPattern.FindStringSubmatch(messages)
	if match != nil && s.isAccepted(plainName) && !s.isAccepted(match[1]+plainName) {
		pattern := "^" + regexp.QuoteMeta(match[1])
		constraints = append(constraints, schema.Constraint{Kind: schema.DoesNotMatch, Pattern: pattern})
	}
	match = requiredPrefixPattern.FindStringSubmatch(messages)
	if match == nil {
		return constraints
	}
	prefixes := slices.DeleteFunc(match[1:], func(prefix string) bool { return prefix == "" })
	for i, prefix := range prefixes {
		if !s.isAccepted(prefix + plainName) {
			return constraints
		}
		prefixes[i] = regexp.QuoteMeta(prefix)
	}
	pattern := "^(" + strings.Join(prefixes, "|") + ")"
	return append(constraints, schema.Constraint{Kind: schema.Matches, Pattern: pattern})
}
