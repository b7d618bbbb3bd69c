package infer

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/providers/plugin"
	"willapply/internal/schema"
)

// maxFieldCount limits the fields that are kept for one schema. Some recursive schemas have over 100,000.
const maxFieldCount = 2500

// schemaInference is the state of inference for one schema.
type schemaInference struct {
	*providerProcess
	name       schema.Name
	resource   *schema.Resource
	objectType cty.Type

	fields map[schema.Key]*schema.Field
	// settableKeys are in breadth-first order.
	settableKeys []schema.Key
	// oversizedBlocks are the blocks whose fields would exceed maxFieldCount.
	oversizedBlocks []*schema.Field

	conflictsWith map[schema.Key][]schema.Key
	requiredWith  map[schema.Key][]schema.Key
	// acceptedValues are examples of values that the provider accepted.
	acceptedValues map[schema.Key][]cty.Value
	// baselineMessages are the errors for an empty configuration, which no generated value causes.
	baselineMessages map[string]bool

	// totalDuration and minDuration summarize the validation calls.
	totalDuration, minDuration time.Duration
}

// newSchemaInference returns an inference that adds its results to resource.
func newSchemaInference(provider *providerProcess, name schema.Name, resource *schema.Resource) *schemaInference {
	s := &schemaInference{
		providerProcess:  provider,
		name:             name,
		resource:         resource,
		objectType:       resource.Fields.Type(),
		fields:           map[schema.Key]*schema.Field{},
		conflictsWith:    map[schema.Key][]schema.Key{},
		requiredWith:     map[schema.Key][]schema.Key{},
		acceptedValues:   map[schema.Key][]cty.Value{},
		baselineMessages: map[string]bool{},
	}
	for level := []schema.Key{""}; len(level) > 0; {
		level = s.indexLevel(level)
	}
	for _, group := range resource.Groups {
		s.indexGroup(group)
	}
	return s
}

// indexLevel indexes the fields of the blocks at one nesting depth, unless they exceed maxFieldCount.
// It returns the blocks at the next depth.
func (s *schemaInference) indexLevel(blockKeys []schema.Key) (nextLevel []schema.Key) {
	fieldCount := len(s.fields)
	for _, blockKey := range blockKeys {
		fieldCount += len(s.getBlockFields(blockKey))
	}
	for _, blockKey := range blockKeys {
		if fieldCount > maxFieldCount && blockKey != "" && s.fields[blockKey].Is(schema.Block) {
			s.oversizedBlocks = append(s.oversizedBlocks, s.fields[blockKey])
			continue
		}
		for _, field := range s.getBlockFields(blockKey) {
			key := blockKey.Child(field.Name)
			s.fields[key] = field
			if !field.IsSettable() {
				continue
			}
			s.settableKeys = append(s.settableKeys, key)
			if field.Nesting != schema.Leaf {
				nextLevel = append(nextLevel, key)
			}
		}
	}
	return nextLevel
}

// getBlockFields returns the direct fields of the block blockKey. The empty key is the resource.
func (s *schemaInference) getBlockFields(blockKey schema.Key) schema.Fields {
	if blockKey == "" {
		return s.resource.Fields
	}
	return s.fields[blockKey].Fields
}

func (s *schemaInference) pruneOversizedBlocks() {
	for _, block := range s.oversizedBlocks {
		block.Fields = nil
		block.Flags |= schema.Pruned
	}
}

// buildObject returns the value of the block blockKey in config.
func (s *schemaInference) buildObject(config configuration, blockKey schema.Key) cty.Value {
	fields := s.getBlockFields(blockKey)
	values := map[string]cty.Value{}
	for _, field := range fields {
		key := blockKey.Child(field.Name)
		value, isSet := config[key]
		if !isSet {
			continue
		}
		if value == cty.NilVal {
			value = field.BuildNestedValue([]cty.Value{s.buildObject(config, key)}, []string{"a"})
		}
		values[field.Name] = value
	}
	return fields.BuildObject(values)
}

// validateConfig returns the provider's errors for config. ok is false if the provider crashed.
func (s *schemaInference) validateConfig(config configuration) (diags []plugin.Diagnostic, ok bool) {
	if s.isTooSlow() {
		// Treating every value as accepted omits constraints but never produces an incorrect one.
		return nil, true
	}
	return s.validateObject(s.buildObject(config, ""))
}

// validateObject returns the provider's errors for a value of the schema's type. ok is false if the provider crashed.
func (s *schemaInference) validateObject(object cty.Value) (diags []plugin.Diagnostic, ok bool) {
	start := time.Now()
	ok = s.TryCall(time.Minute, func(ctx context.Context) (err error) {
		diags, err = s.Client.Validate(ctx, s.name, object, s.objectType)
		return err
	})
	duration := time.Since(start)
	s.totalDuration += duration
	s.minDuration = min(cmp.Or(s.minDuration, duration), duration)
	for i := range diags {
		// Matching is slow on the messages that quote longSample.
		diags[i].Summary = strings.ReplaceAll(diags[i].Summary, longSample, "x")
		diags[i].Detail = strings.ReplaceAll(diags[i].Detail, longSample, "x")
	}
	return plugin.FilterErrors(diags), ok
}

// isTooSlow reports whether validating this schema takes much longer than the usual few milliseconds per call.
// It uses the fastest call and only considers very large schemas, so that a loaded machine loses no constraints.
func (s *schemaInference) isTooSlow() bool {
	const minFieldCount, minTotal, maxFastest = 1200, 10 * time.Second, 40 * time.Millisecond
	return len(s.fields) > minFieldCount && s.totalDuration > minTotal && s.minDuration > maxFastest
}

// selectPlaceholder returns a value for the field key, preferring values that the provider accepted.
// Different variants produce different values where possible.
func (s *schemaInference) selectPlaceholder(key schema.Key, variant int) cty.Value {
	if accepted := s.acceptedValues[key]; len(accepted) > 0 {
		return accepted[variant%len(accepted)]
	}
	if s.fields[key].Nesting != schema.Leaf {
		return cty.NilVal
	}
	return generateValue(s.fields[key].Type(), variant)
}
