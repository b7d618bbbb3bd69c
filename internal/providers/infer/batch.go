package infer

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/providers/plugin"
	"willapply/internal/schema"
)

// validateFunc returns the provider's error messages for one value of a field.
type validateFunc func(cty.Value) []string

// crashMessage is the error message recorded for a value that crashes the provider.
const crashMessage = "the provider crashed"

// fieldInference is a coroutine that infers the constraints of one field.
// It is suspended until the provider has validated pendingValue.
type fieldInference struct {
	key          schema.Key
	pendingValue cty.Value
	// messages are the provider's errors for pendingValue.
	messages []string
	// next resumes the coroutine and returns its next value, or false if it has finished.
	next func() (cty.Value, bool)
}

// runBatched runs inferField for all keys as coroutines, so that one provider call validates a value of many fields.
func (s *schemaInference) runBatched(keys []schema.Key, inferField func(schema.Key, validateFunc)) {
	var suspended []*fieldInference
	resumeInference := func(inference *fieldInference) {
		if value, ok := inference.next(); ok {
			inference.pendingValue = value
			suspended = append(suspended, inference)
		}
	}
	for _, key := range keys {
		inference := &fieldInference{key: key}
		// Every coroutine runs to completion, so the stop function is not needed.
		inference.next, _ = iter.Pull(func(yield func(cty.Value) bool) {
			inferField(key, func(value cty.Value) []string {
				yield(value)
				return inference.messages
			})
		})
		resumeInference(inference)
	}
	for len(suspended) > 0 {
		var batch []*fieldInference
		batch, suspended = s.selectBatch(suspended)
		s.validateBatch(batch)
		for _, inference := range batch {
			resumeInference(inference)
		}
	}
}

// selectBatch splits suspended into a batch whose pending values can share one configuration, and the remainder.
func (s *schemaInference) selectBatch(suspended []*fieldInference) (batch, remaining []*fieldInference) {
	combined := configuration{}
	for _, inference := range suspended {
		addition := configuration{}
		s.setWithDependencies(addition, inference.key, inference.pendingValue)
		if s.hasConflict(combined, addition) {
			remaining = append(remaining, inference)
			continue
		}
		batch = append(batch, inference)
		maps.Copy(combined, addition)
	}
	return batch, remaining
}

// hasConflict reports whether addition cannot be merged into config.
func (s *schemaInference) hasConflict(config, addition configuration) bool {
	for key, value := range addition {
		// A block either has a complete value or is built from the values of its fields.
		if existing, ok := config[key]; ok && (existing == cty.NilVal) != (value == cty.NilVal) {
			return true
		}
		if slices.ContainsFunc(s.conflictsWith[key], config.hasField) {
			return true
		}
	}
	return false
}

// validateBatch sets the messages of each inference in batch. It bisects the inferences
// for which a diagnostic or a crash is ambiguous.
func (s *schemaInference) validateBatch(batch []*fieldInference) {
	config := configuration{}
	for _, inference := range batch {
		inference.messages = nil
		s.setWithDependencies(config, inference.key, inference.pendingValue)
	}
	diags, ok := s.validateConfig(config)
	var ambiguous []*fieldInference
	if !ok {
		// The message is final only if the batch has one element; bisection resets it.
		batch[0].messages = []string{crashMessage}
		ambiguous = batch
	}
	for _, diagnostic := range diags {
		if s.isStructural(diagnostic) {
			continue
		}
		candidates := findCandidates(diagnostic, batch, config)
		if len(candidates) == 1 {
			candidates[0].messages = append(candidates[0].messages, diagnostic.Message())
			continue
		}
		for _, candidate := range candidates {
			if !slices.Contains(ambiguous, candidate) {
				ambiguous = append(ambiguous, candidate)
			}
		}
	}
	if len(ambiguous) > 1 {
		s.validateBatch(ambiguous[:len(ambiguous)/2])
		s.validateBatch(ambiguous[len(ambiguous)/2:])
	}
}

var structuralSummaries = []string{
	"Missing required argument",
	"Missing Configuration for Required Attribute",
	"Invalid Attribute Combination",
}

// isStructural reports whether diagnostic concerns which fields are set, as opposed to their values.
func (s *schemaInference) isStructural(diagnostic plugin.Diagnostic) bool {
	if s.baselineMessages[diagnostic.Message()] ||
		slices.Contains(structuralSummaries, diagnostic.Summary) ||
		strings.Contains(diagnostic.Detail, requiredBlockMessage) ||
		strings.HasSuffix(diagnostic.Summary, "required field is not set") {
		return true
	}
	// The substring tests avoid the regular expressions for most messages.
	message := diagnostic.Message()
	if containsAny(message, "REMOVED", "cannot be set", "configure a value", "unknown key") {
		if _, _, isUnsettable := diagnostic.FindUnsettableField(); isUnsettable {
			return true
		}
	}
	return containsAny(message, "conflicts with", "be specified", "be configured") && len(diagnostic.ParseRelations()) > 0
}

// findCandidates returns the inferences in batch whose pending value may have caused diagnostic.
// The result is empty if a placeholder value caused it.
func findCandidates(diagnostic plugin.Diagnostic, batch []*fieldInference, config configuration) []*fieldInference {
	key := diagnostic.Key
	// The path is exact if it is short and ends at a value.
	if config[key].IsNull() || strings.Count(string(key), ".") > 2 {
		key = diagnostic.FindKey(maps.Keys(config))
	}
	messages := []string{diagnostic.Message()}
	// An invalid number of blocks is not caused by the values inside those blocks.
	isItemCountError := parseItemCount(messages, maxItemsPattern)+parseItemCount(messages, minItemsPattern) > 0 &&
		diagnostic.MentionsKey(key)
	var candidates []*fieldInference
	for _, inference := range batch {
		if inference.key == key || inference.key.IsWithin(key) && !isItemCountError {
			candidates = append(candidates, inference)
		}
	}
	return candidates
}
