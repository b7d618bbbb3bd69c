package infer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/schema"
)

// These patterns capture an item count limit: group 1 in a plugin SDK message, group 2 in a framework message.
var (
	maxItemsPattern = compilePrefiltered(`(?i)supports (\d+) item maximum|` +
		`(?:list|set|map) must contain (?:at least \d+ elements and )?at most (\d+) elements`)
	minItemsPattern = compilePrefiltered(`(?i)(?:requires|supports) (\d+) item (?:as a )?minimum|` +
		`(?:list|set|map) must contain at least (\d+) elements`)
)

// inferValueConstraints sets the item count limits and the value constraints of every settable field.
func (s *schemaInference) inferValueConstraints() {
	keys := slices.DeleteFunc(slices.Clone(s.settableKeys), func(key schema.Key) bool {
		field := s.fields[key]
		return !field.IsSettable() || field.Is(schema.Removed)
	})
	s.runBatched(keys, func(key schema.Key, validate validateFunc) {
		if s.fields[key].Nesting == schema.Leaf {
			s.inferLeafConstraints(key, validate)
		} else {
			s.inferMaxBlockCount(key, validate)
		}
	})
}

// inferLeafConstraints sets the constraints of a primitive field, or of a collection's size, elements and keys.
// seeds are additional samples.
func (s *schemaInference) inferLeafConstraints(key schema.Key, validate validateFunc, seeds ...string) {
	field := s.fields[key]
	elementType := getElementType(field)
	if field.Type().IsCollectionType() {
		inferItemCounts(field, validate)
	}
	// Samples have one element, so a field that requires more would reject all of them.
	if elementType != cty.String && elementType != cty.Number || field.MinItems > 1 {
		return
	}
	if field.Type().IsMapType() {
		s.inferMapConstraints(key, validate, seeds)
		return
	}
	s.inferElementConstraints(key, validate, seeds, func(element cty.Value) cty.Value {
		return buildCollection(field.Type(), element)
	})
}

// inferElementConstraints sets the Constraints of the field key. buildValue returns a value with one element.
func (s *schemaInference) inferElementConstraints(
	key schema.Key, validate validateFunc, seeds []string, buildValue func(element cty.Value) cty.Value,
) {
	field := s.fields[key]
	isNumeric := getElementType(field) == cty.Number
	if isNumeric {
		seeds = slices.DeleteFunc(slices.Clone(seeds), func(seed string) bool { return !numberPattern.MatchString(seed) })
	}
	valueSampler := newSampler(key, func(sample string) []string {
		return validate(buildValue(parseSample(field, sample)))
	}, seeds...)
	if isNumeric {
		field.Constraints = valueSampler.inferNumberConstraints()
	} else {
		field.Constraints = valueSampler.inferStringConstraints()
	}
	s.reportUnexplained(valueSampler, field.Constraints)
	for _, example := range valueSampler.listExamples() {
		s.acceptedValues[key] = append(s.acceptedValues[key], buildValue(parseSample(field, example)))
	}
}

// getElementType returns the type of field, or that of its elements if it is a collection.
func getElementType(field *schema.Field) cty.Type {
	if field.Type().IsCollectionType() {
		return field.Type().ElementType()
	}
	return field.Type()
}

// parseSample converts sample to the element type of field. For a numeric field, sample must be a number.
func parseSample(field *schema.Field, sample string) cty.Value {
	if getElementType(field) == cty.Number {
		return cty.MustParseNumberVal(sample)
	}
	return cty.StringVal(sample)
}

// inferMapConstraints sets the Constraints and KeyConstraints of a map. A message does not show whether it concerns
// the key or the element, so each is sampled together with an accepted value for the other.
func (s *schemaInference) inferMapConstraints(key schema.Key, validate validateFunc, seeds []string) {
	field := s.fields[key]
	inferForMapKey := func(mapKey string) {
		s.inferElementConstraints(key, validate, seeds, func(element cty.Value) cty.Value {
			return cty.MapVal(map[string]cty.Value{mapKey: element})
		})
	}
	inferForMapKey(plainName + "a")
	element := generateValue(field.Type().ElementType(), 0)
	hasAcceptedElement := len(s.acceptedValues[key]) > 0
	if hasAcceptedElement {
		element = s.acceptedValues[key][0].AsValueSlice()[0]
	}
	keySampler := newSampler(key, func(sample string) []string {
		return validate(cty.MapVal(map[string]cty.Value{sample: element}))
	}, seeds...)
	field.KeyConstraints = keySampler.inferStringConstraints()
	s.reportUnexplained(keySampler, field.KeyConstraints)
	if acceptedKeys := keySampler.listExamples(); !hasAcceptedElement && len(acceptedKeys) > 0 {
		inferForMapKey(acceptedKeys[0])
	}
}

// inferItemCounts sets MinItems and MaxItems of a field with a collection type.
func inferItemCounts(field *schema.Field, validate validateFunc) {
	// The count exceeds most limits and is still fast to validate.
	const elementCount = 51
	validateCount := func(count int) []string {
		elements := make([]cty.Value, count)
		for i := range elements {
			elements[i] = generateValue(field.Type().ElementType(), i)
		}
		return validate(buildCollection(field.Type(), elements...))
	}
	field.MinItems = inferItemLimit(validateCount, 0, minItemsPattern)
	field.MaxItems = inferItemLimit(validateCount, elementCount, maxItemsPattern)
}

// inferMaxBlockCount sets MaxItems for a list of blocks whose limit the plugin framework enforces but does not declare.
func (s *schemaInference) inferMaxBlockCount(key schema.Key, validate validateFunc) {
	field := s.fields[key]
	if field.Nesting != schema.List || field.MaxItems != 0 {
		return
	}
	emptyBlock := []cty.Value{s.buildObject(nil, key)}
	field.MaxItems = inferItemLimit(func(count int) []string {
		return validate(field.BuildNestedValue(slices.Repeat(emptyBlock, count), nil))
	}, 2, maxItemsPattern)
}

// inferItemLimit returns the limit that the messages for count items state, or 0.
// A message that persists at the limit concerns another field.
func inferItemLimit(validateCount func(int) []string, count int, pattern prefilteredRegexp) int {
	limit := parseItemCount(validateCount(count), pattern)
	if limit == 0 || parseItemCount(validateCount(limit), pattern) == limit {
		return 0
	}
	return limit
}

// parseItemCount returns the limit in the first of messages that matches pattern, or 0.
func parseItemCount(messages []string, pattern prefilteredRegexp) int {
	for _, message := range messages {
		if match := pattern.findSubmatch(message, strings.ToLower(message)); match != nil {
			count, _ := strconv.Atoi(match[1] + match[2]) // one group has digits and the other is empty
			return count
		}
	}
	return 0
}

// reportUnexplained calls Options.OnUnexplained for each rejected sample that satisfies constraints.
func (s *schemaInference) reportUnexplained(fieldSampler *sampler, constraints []schema.Constraint) {
	if s.options.OnUnexplained == nil {
		return
	}
	for _, sample := range fieldSampler.listUnexplained(constraints) {
		s.options.OnUnexplained(s.name, fieldSampler.key, sample, fieldSampler.messagesBySample[sample][0])
	}
}
