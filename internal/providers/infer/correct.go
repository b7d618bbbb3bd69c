package infer

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/providers/infer/examples"
	"willapply/internal/providers/plugin"
	"willapply/internal/schema"
)

// Correction records that a field or a group rejected a part of an example that the provider accepts.
type Correction struct {
	examples.Example
	examples.Rejection
}

// CorrectSchemas changes schemas so that they reject no part of allExamples that the provider binary at binaryPath
// accepts. It calls the provider only for the rejected examples, which may well be invalid.
func CorrectSchemas(
	ctx context.Context, binaryPath string, schemas map[schema.Name]*schema.Resource, allExamples []examples.Example,
) (corrections []Correction, err error) {
	provider, err := startProvider(ctx, binaryPath, Options{}, nil)
	if err != nil {
		return nil, err
	}
	defer provider.Close()

	rejectedByName := map[schema.Name][]examples.Example{}
	for _, example := range allExamples {
		resource := schemas[example.Name]
		if resource == nil {
			continue
		}
		if _, rejections := example.Check(resource); len(rejections) > 0 {
			rejectedByName[example.Name] = append(rejectedByName[example.Name], example)
		}
	}
	for _, name := range slices.SortedFunc(maps.Keys(rejectedByName), compareNames) {
		declared := provider.Schemas.Decode(name)
		if declared == nil {
			return nil, fmt.Errorf("the snapshot has %s, but the provider binary does not", name)
		}
		c := corrector{
			schemaInference: newSchemaInference(provider, name, schemas[name]),
			declared:        declared,
		}
		c.correctSchema(rejectedByName[name])
		if provider.Err() != nil {
			return nil, fmt.Errorf("correcting %s: %w", name, provider.Err())
		}
		corrections = append(corrections, c.corrections...)
	}
	return corrections, nil
}

// corrector corrects one schema.
type corrector struct {
	*schemaInference
	// declared is the schema without inferred facts.
	declared    *schema.Resource
	corrections []Correction
}

func (c *corrector) correctSchema(rejected []examples.Example) {
	if !hasSameFields(c.declared, c.resource) {
		return // a pruned schema has no inferred facts
	}
	c.reinferValueConstraints(rejected)
	for _, example := range rejected {
		c.removeRefutedFacts(example)
	}
}

// reinferValueConstraints repeats the inference for each field with rejected values, which become samples.
func (c *corrector) reinferValueConstraints(rejected []examples.Example) {
	candidatesByKey := map[schema.Key][]Correction{}
	for _, example := range rejected {
		_, rejections := example.Check(c.resource)
		for _, rejection := range rejections {
			isDuplicate := slices.ContainsFunc(candidatesByKey[rejection.Key], func(other Correction) bool {
				return other.Rejection == rejection
			})
			if !isDuplicate && (rejection.Reason == examples.InvalidValue || rejection.Reason == examples.InvalidMapKey) {
				candidatesByKey[rejection.Key] = append(candidatesByKey[rejection.Key], Correction{example, rejection})
			}
		}
	}
	if len(candidatesByKey) == 0 {
		return
	}
	c.recordBaselineMessages()
	c.runBatched(slices.Sorted(maps.Keys(candidatesByKey)), func(key schema.Key, validate validateFunc) {
		c.reinferField(key, validate, candidatesByKey[key])
	})
}

// reinferField replaces the constraints of the field key if the new ones accept one of candidates.
func (c *corrector) reinferField(key schema.Key, validate validateFunc, candidates []Correction) {
	field := c.fields[key]
	oldConstraints := field.Constraints
	oldKeyConstraints := field.KeyConstraints
	var seeds []string
	for _, candidate := range candidates {
		seeds = append(seeds, candidate.Value)
	}
	// Most rejected values are invalid, which takes one call each to find out. A map element also needs a valid key.
	isAccepted := func(seed string) bool {
		return len(validate(buildCollection(field.Type(), parseSample(field, seed)))) == 0
	}
	if !field.Type().IsMapType() && !slices.ContainsFunc(seeds, isAccepted) {
		return
	}
	c.inferLeafConstraints(key, validate, seeds...)
	candidates = slices.DeleteFunc(candidates, func(candidate Correction) bool {
		return slices.ContainsFunc(*selectConstraints(field, candidate.Reason), newViolationTest(candidate.Value))
	})
	if len(candidates) == 0 {
		field.Constraints = oldConstraints
		field.KeyConstraints = oldKeyConstraints
		return
	}
	c.corrections = append(c.corrections, candidates[0])
}

// removeRefutedFacts validates the entire example, and removes the inferred facts that reject a part of it
// for which the provider reports no error.
func (c *corrector) removeRefutedFacts(example examples.Example) {
	config, rejections := example.Check(c.resource)
	// The engine enforces the declared schema, so the provider need not.
	_, declaredRejections := example.Check(c.declared)
	rejections = slices.DeleteFunc(rejections, func(rejection examples.Rejection) bool {
		return slices.Contains(declaredRejections, rejection)
	})
	if len(rejections) == 0 {
		return
	}
	diags, ok := c.validateObject(replaceUnknowns(config))
	for _, rejection := range rejections {
		mayConfirm := func(diagnostic plugin.Diagnostic) bool { return c.mayConfirm(diagnostic, rejection) }
		if ok && !slices.ContainsFunc(diags, mayConfirm) && c.removeFact(rejection) {
			c.corrections = append(c.corrections, Correction{example, rejection})
		}
	}
}

// replaceUnknowns replaces the unknown values in config with placeholders, because the plugin SDK does not
// validate a field that is partly unknown.
func replaceUnknowns(config cty.Value) cty.Value {
	variant := 0
	// The callback returns no error.
	known, _ := cty.Transform(config, func(_ cty.Path, value cty.Value) (cty.Value, error) {
		if value.IsKnown() {
			return value, nil
		}
		variant++
		return generateValue(value.Type(), variant), nil
	})
	return known
}

// mayConfirm reports whether diagnostic may state rejection, or may have ended validation before reaching its field.
func (c *corrector) mayConfirm(diagnostic plugin.Diagnostic, rejection examples.Rejection) bool {
	keys := []schema.Key{rejection.Key}
	if rejection.Group != nil {
		keys = rejection.Group.Keys
	}
	diagnosticKey := diagnostic.FindKey(maps.Keys(c.fields))
	return slices.ContainsFunc(keys, func(key schema.Key) bool {
		return key.IsWithin(diagnosticKey) || diagnostic.MentionsKey(key) || strings.Contains(diagnostic.Detail, key.Name())
	})
}

// removeFact removes the inferred fact behind rejection. It reports whether the schema changed.
func (c *corrector) removeFact(rejection examples.Rejection) bool {
	field := c.fields[rejection.Key]
	declared := c.declared.Fields.Lookup(rejection.Key)
	switch rejection.Reason {
	case examples.InvalidValue, examples.InvalidMapKey:
		constraints := selectConstraints(field, rejection.Reason)
		count := len(*constraints)
		*constraints = slices.DeleteFunc(*constraints, newViolationTest(rejection.Value))
		return len(*constraints) < count
	case examples.TooFewItems:
		field.MinItems = declared.MinItems
	case examples.TooManyItems:
		field.MaxItems = declared.MaxItems
	case examples.MissingField, examples.Unsettable:
		const usageFlags = schema.Required | schema.Optional | schema.Computed | schema.Removed
		field.Flags = field.Flags&^usageFlags | declared.Flags&usageFlags
	case examples.ViolatedGroup:
		c.resource.Groups = slices.DeleteFunc(c.resource.Groups, func(group schema.Group) bool {
			return isSameGroup(group, *rejection.Group)
		})
	}
	return true
}

// selectConstraints returns the constraints of field that can cause a rejection for reason.
func selectConstraints(field *schema.Field, reason examples.Reason) *[]schema.Constraint {
	if reason == examples.InvalidMapKey {
		return &field.KeyConstraints
	}
	return &field.Constraints
}

// newViolationTest returns a predicate that is true for the constraints that reject value.
func newViolationTest(value string) func(schema.Constraint) bool {
	return func(constraint schema.Constraint) bool { return !constraint.Accepts(value) }
}
