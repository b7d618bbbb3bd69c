package infer

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"willapply/internal/schema"
)

// sampler infers the constraints of one string or number field by validating sample values.
type sampler struct {
	key       schema.Key
	isNumeric bool
	// validate returns the provider's error messages for a value.
	validate func(string) []string
	// seeds are additional samples, which come from examples.
	seeds []string

	// samples are the values validated so far, in order.
	samples          []string
	messagesBySample map[string][]string
	// constraintsByMessage caches parseMessage. A nil entry is an unrecognized message.
	constraintsByMessage map[string]*schema.Constraint
	distinctConstraints  []*schema.Constraint
}

func newSampler(key schema.Key, validate func(string) []string, seeds ...string) *sampler {
	return &sampler{
		key:                  key,
		validate:             validate,
		seeds:                seeds,
		messagesBySample:     map[string][]string{},
		constraintsByMessage: map[string]*schema.Constraint{},
	}
}

// addSamples validates each of values that is not a sample yet.
func (s *sampler) addSamples(values ...string) {
	for _, value := range values {
		if _, exists := s.messagesBySample[value]; !exists {
			s.messagesBySample[value] = s.validate(value)
			s.samples = append(s.samples, value)
		}
	}
}

// isAccepted adds value to the samples and reports whether the provider accepts it.
func (s *sampler) isAccepted(value string) bool {
	s.addSamples(value)
	return len(s.messagesBySample[value]) == 0
}

// areAllAccepted adds all values to the samples and reports whether the provider accepts each of them.
func (s *sampler) areAllAccepted(values ...string) bool {
	s.addSamples(values...)
	return !slices.ContainsFunc(values, func(value string) bool { return !s.isAccepted(value) })
}

// listExamples returns up to two accepted samples that are suitable as placeholders.
func (s *sampler) listExamples() (examples []string) {
	const maxCount, lengthLimit = 2, 200
	for _, sample := range s.samples {
		isTypical := strings.TrimSpace(sample) != "" && sample != specialCharacters && len(sample) < lengthLimit
		if len(examples) < maxCount && isTypical && s.isAccepted(sample) {
			examples = append(examples, sample)
		}
	}
	return examples
}

func (s *sampler) inferNumberConstraints() []schema.Constraint {
	s.isNumeric = true
	if s.areAllAccepted("1", "2", "0", "-1", "1.5", "-2000000000", "2000000000") {
		return nil
	}
	s.addSamples(s.seeds...)
	return s.parseStatedConstraints()
}

func (s *sampler) inferStringConstraints() []schema.Constraint {
	if s.areAllAccepted(plainName, plainName+"b", specialCharacters, "", " ", longSample) {
		return nil
	}
	s.addSamples(s.seeds...)
	s.addSamples(structuredValues...)
	stated := s.parseStatedConstraints()
	if len(stated) == 1 && stated[0].Kind == schema.OneOf && len(s.listUnexplained(stated)) == 0 {
		return stated
	}
	s.addSamples(commonValues...)
	// The heuristics add samples, whose messages can state further constraints.
	heuristic := s.inferHeuristicConstraints(s.listUnexplained(s.parseStatedConstraints()))
	s.addVariantsOfExample()
	stated = s.parseStatedConstraints()
	unexplained := s.listUnexplained(stated)
	heuristic = slices.DeleteFunc(heuristic, func(constraint schema.Constraint) bool {
		return !slices.ContainsFunc(unexplained, func(sample string) bool { return !constraint.Accepts(sample) })
	})
	return s.filterConsistent(append(stated, heuristic...))
}

// disjunction is a set of constraints of which a valid value satisfies at least one.
type disjunction []*schema.Constraint

func (d disjunction) isSubsetOf(other disjunction) bool {
	return !slices.ContainsFunc(d, func(c *schema.Constraint) bool { return !slices.Contains(other, c) })
}

func (d disjunction) buildConstraint() schema.Constraint {
	if len(d) == 1 {
		return *d[0]
	}
	constraint := schema.Constraint{Kind: schema.AnyOf}
	for _, alternative := range d {
		constraint.Alternatives = append(constraint.Alternatives, *alternative)
	}
	return constraint
}

// parseStatedConstraints returns the constraints that the provider's error messages state.
//
// The errors for a sample list every validator that failed, whether the validators are combined with "and" or
// with "or". In both cases a valid value passes at least one of them, so each rejected sample yields a
// disjunction. A disjunction implies its supersets, which are omitted.
func (s *sampler) parseStatedConstraints() []schema.Constraint {
	disjunctions := s.collectDisjunctions()
	slices.SortStableFunc(disjunctions, func(a, b disjunction) int { return len(a) - len(b) })

	var minimal []disjunction
	var constraints []schema.Constraint
	for _, candidate := range disjunctions {
		if slices.ContainsFunc(minimal, func(d disjunction) bool { return d.isSubsetOf(candidate) }) {
			continue
		}
		consistent := s.filterConsistent([]schema.Constraint{candidate.buildConstraint()})
		if len(consistent) > 0 {
			minimal = append(minimal, candidate)
			constraints = append(constraints, consistent...)
		}
	}
	return constraints
}

// collectDisjunctions returns a disjunction for each rejected sample whose messages all state supported constraints.
func (s *sampler) collectDisjunctions() (disjunctions []disjunction) {
	// resolveConstraint appends to s.samples during the loop.
	for i := 0; i < len(s.samples); i++ {
		if stated := s.listStatedConstraints(s.samples[i]); len(stated) > 0 {
			disjunctions = append(disjunctions, stated)
		}
	}
	supported := slices.DeleteFunc(slices.Clone(s.distinctConstraints), func(constraint *schema.Constraint) bool {
		return !s.isSupported(constraint)
	})
	return slices.DeleteFunc(disjunctions, func(d disjunction) bool { return !d.isSubsetOf(supported) })
}

// listStatedConstraints returns the distinct constraints in the messages for sample. nil is an unrecognized one.
func (s *sampler) listStatedConstraints(sample string) (stated disjunction) {
	for _, message := range s.messagesBySample[sample] {
		if constraint := s.resolveConstraint(message); !slices.Contains(stated, constraint) {
			stated = append(stated, constraint)
		}
	}
	return stated
}

// resolveConstraint returns the constraint that message states, or nil. Equal constraints share one pointer.
// The boundary values of each new constraint are added to the samples.
func (s *sampler) resolveConstraint(message string) *schema.Constraint {
	if constraint, isCached := s.constraintsByMessage[message]; isCached {
		return constraint
	}
	constraint := s.parseMessage(message)
	index := slices.IndexFunc(s.distinctConstraints, func(other *schema.Constraint) bool {
		return reflect.DeepEqual(other, constraint)
	})
	switch {
	case index >= 0:
		constraint = s.distinctConstraints[index]
	case constraint != nil:
		s.distinctConstraints = append(s.distinctConstraints, constraint)
		s.addSamples(s.listBoundaryValues(*constraint)...)
		s.addSamples(s.listMentionedAlternatives(message)...)
	}
	s.constraintsByMessage[message] = constraint
	return constraint
}

// listBoundaryValues returns values on both sides of the boundaries of constraint.
func (s *sampler) listBoundaryValues(constraint schema.Constraint) (values []string) {
	switch {
	case constraint.Kind == schema.HasFormat && !s.isNumeric:
		return formatSamples[constraint.Pattern]
	case constraint.Kind == schema.OneOf && len(constraint.Values) > 0:
		values = slices.Clone(constraint.Values[:min(len(constraint.Values), 2)])
		if !s.isNumeric {
			// Some fields accept several comma-separated choices in one string.
			values = append(values, strings.Join(values, ","), strings.Join(values, " "))
			values = append(values, listVariants(values[0])...)
		}
		return values
	case constraint.Kind == schema.Matches && !s.isNumeric:
		return generateMatches(constraint.Pattern)
	case constraint.Kind == schema.TimeLayout && !s.isNumeric:
		return append([]string{sampleTime.Format(constraint.Pattern)}, formatSamples["rfc3339"]...)
	case constraint.Kind == schema.Within:
		return slices.Concat(formatSamples["private-cidr"], constraint.Values)
	}
	for _, bound := range []*float64{constraint.Min, constraint.Max} {
		if bound == nil {
			continue
		}
		for _, magnitude := range []float64{*bound - 1, *bound, *bound + 1} {
			values = append(values, s.generateWithMagnitude(constraint.Kind, magnitude)...)
		}
	}
	return values
}

// generateWithMagnitude returns samples whose numeric value, length or prefix length, according to kind, is magnitude.
func (s *sampler) generateWithMagnitude(kind schema.ConstraintKind, magnitude float64) []string {
	const lengthLimit = 1 << 17
	switch {
	case kind == schema.Range:
		return []string{strconv.FormatFloat(magnitude, 'f', -1, 64)}
	case s.isNumeric || magnitude < 0:
		return nil
	case kind == schema.Length && magnitude < lengthLimit:
		return []string{strings.Repeat("x", int(magnitude))}
	case kind == schema.PrefixLength:
		suffix := "/" + strconv.Itoa(int(magnitude))
		return []string{"10.0.0.0" + suffix, "fd00::" + suffix, "10.0.0.1" + suffix}
	}
	return nil
}

// filterConsistent returns the distinct constraints that accept every accepted sample.
// If only the empty string contradicts a constraint, the constraint is kept with AllowsEmpty set.
func (s *sampler) filterConsistent(constraints []schema.Constraint) (consistent []schema.Constraint) {
	for _, constraint := range constraints {
		if !s.isNumeric && !constraint.Accepts("") {
			constraint.AllowsEmpty = s.isAccepted("")
		}
		isDuplicate := slices.ContainsFunc(consistent, func(other schema.Constraint) bool {
			return reflect.DeepEqual(other, constraint)
		})
		if !isDuplicate && !s.isContradicted(constraint) {
			consistent = append(consistent, constraint)
		}
	}
	return consistent
}

// listUnexplained returns the samples that the provider rejects although they satisfy all constraints.
func (s *sampler) listUnexplained(constraints []schema.Constraint) (unexplained []string) {
	for _, sample := range s.samples {
		isViolated := func(constraint schema.Constraint) bool { return !constraint.Accepts(sample) }
		if !s.isAccepted(sample) && !slices.ContainsFunc(constraints, isViolated) {
			unexplained = append(unexplained, sample)
		}
	}
	return unexplained
}
