package infer

import (
	"slices"
	"strings"
	"unicode/utf8"

	"willapply/internal/schema"
)

// isSupported reports whether the samples show that the validator whose message states constraint applies it to
// the entire value, and always. The same message can concern a part of the value, a map key, another field,
// or one of several accepted forms.
func (s *sampler) isSupported(constraint *schema.Constraint) bool {
	hasAcceptedSample := slices.ContainsFunc(s.samples, s.isAccepted)
	canBeSatisfied := false
	for _, sample := range s.samples {
		stated := s.listStatedConstraints(sample)
		isStated := slices.Contains(stated, constraint)
		switch {
		case constraint.Accepts(sample):
			canBeSatisfied = canBeSatisfied || !isStated
		case isStated || len(stated) == 0 || strings.TrimSpace(sample) == "":
			// filterConsistent handles accepted samples, and validators have separate messages for blank values.
		case !hasAcceptedSample && !s.isNumeric:
			// Nothing shows whether the other messages come from an earlier check or concern another part of the value.
			return false
		case slices.Contains(stated, nil):
			// A closed enum has no values with a validator of their own.
			if constraint.Kind == schema.OneOf {
				return false
			}
		case s.isContradicted(stated.buildConstraint()):
			// The validator took a branch that accepts other values, as opposed to stopping at an earlier check.
			return false
		}
	}
	return canBeSatisfied
}

// isContradicted reports whether constraint rejects an accepted sample other than the empty string.
func (s *sampler) isContradicted(constraint schema.Constraint) bool {
	return slices.ContainsFunc(s.samples, func(sample string) bool {
		return sample != "" && s.isAccepted(sample) && !constraint.Accepts(sample)
	})
}

// listVariants returns values that extend value or differ from it slightly. A validator that checks only a part of
// its input, each element of a list, or a normalized form accepts some of them or reports them with another message.
func listVariants(value string) []string {
	_, lastSize := utf8.DecodeLastRuneInString(value)
	stem := value[:len(value)-lastSize]
	return []string{
		stem + "X", stem + " ",
		value + "-2", value + "_2", value + ".2", value + ":2", value + "2", value + "/x", "x/" + value,
		value + "," + value, value + " " + value, value + "-" + value, " " + value + " ", strings.ToUpper(value),
	}
}

// addVariantsOfExample adds the variants of the first accepted sample, if there is one.
// They include values just above each stated maximum length, which may be wrong or apply to each segment.
func (s *sampler) addVariantsOfExample() {
	examples := s.listExamples()
	if len(examples) == 0 {
		return
	}
	example := examples[0]
	s.addSamples(listVariants(example)...)
	for _, constraint := range s.distinctConstraints {
		if constraint.Kind != schema.Length || constraint.Max == nil || *constraint.Max > maxSampleLength {
			continue
		}
		paddingLength := max(int(*constraint.Max)+1-len(example), 0)
		s.addSamples(example+strings.Repeat("x", paddingLength), example+strings.Repeat(".xx", paddingLength/3+1))
	}
}
