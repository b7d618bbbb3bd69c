package change

import (
	"encoding/json"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/eval"
	"willapply/internal/schema"
	"willapply/internal/state"
	"willapply/internal/textfmt"
)

// isEquivalentArgument reports whether a provider is likely to plan no change from recorded to value,
// for the argument name. field is nil if the schema is unavailable.
func isEquivalentArgument(name string, field *schema.Field, value cty.Value, recorded json.RawMessage) bool {
	if configured, isPrimitive := eval.AsString(value); isPrimitive {
		recordedString, _ := state.DecodeString(recorded)
		isImplicit := isImplicitString(name, configured) &&
			(recordedString == "" || isImplicitString(name, recordedString))
		if isImplicit || hasFlag(field, schema.Rewritten) && mayNormalizeTo(configured, recordedString) {
			return true
		}
	}
	isAuthoritativeMap := field != nil && !field.Is(schema.Computed) && value.Type().IsMapType()
	return isEquivalentValue(value, recorded) && (!isAuthoritativeMap || !hasRemovedKey(value, recorded))
}

// isEquivalentValue reports whether a provider is likely to store value as recorded.
// An unknown value matches any recorded value, and so does null, for which the provider may use a default.
func isEquivalentValue(value cty.Value, recorded json.RawMessage) bool {
	if !value.IsKnown() || value.IsNull() {
		return true
	}
	if configured, isPrimitive := eval.AsString(value); isPrimitive {
		recordedString, _ := state.DecodeString(recorded)
		isZeroValue := configured == "false" || configured == "0"
		return AreEquivalentStrings(configured, recordedString) || mayBeStoredAs(configured, recordedString) ||
			isZeroValue && recordedString == ""
	}
	if value.Type().IsMapType() || value.Type().IsObjectType() {
		return isEquivalentMap(value, recorded)
	}
	return isEquivalentSequence(value, recorded)
}

// isEquivalentMap compares the keys that value sets and ignores additional keys in recorded.
func isEquivalentMap(value cty.Value, recorded json.RawMessage) bool {
	var members map[string]json.RawMessage
	if json.Unmarshal(recorded, &members) != nil {
		return true
	}
	return !slices.ContainsFunc(eval.ListElements(value), func(element eval.Element) bool {
		key, _ := element.AsString()
		return !isEquivalentValue(element.Value, members[key])
	})
}

// hasRemovedKey reports whether recorded has a key that is not in the map value, nor added by the cloud.
func hasRemovedKey(value cty.Value, recorded json.RawMessage) bool {
	var members map[string]json.RawMessage
	if !value.IsKnown() || json.Unmarshal(recorded, &members) != nil {
		return false
	}
	for _, element := range eval.ListElements(value) {
		key, _ := element.AsString()
		delete(members, key)
	}
	for key, member := range members {
		if !isUnset(member) && !isManagedKey(key) {
			return true
		}
	}
	return false
}

// isEquivalentSequence compares a list, set or tuple with recorded, ignoring the order and duplicates of elements.
func isEquivalentSequence(value cty.Value, recorded json.RawMessage) bool {
	elements := eval.ListElements(value)
	var recordedElements []json.RawMessage
	if len(elements) == 0 || json.Unmarshal(recorded, &recordedElements) != nil {
		return len(elements) == 0
	}
	isMatched := make([]bool, len(recordedElements))
	for i, element := range elements {
		if element.Value.IsKnown() && isUnsetValue(element.Value) {
			continue // The plugin SDK drops such an element.
		}
		// An unmatched element is preferred, because a value such as an unknown one matches several.
		index := -1
		for offset := range recordedElements {
			candidate := (i + offset) % len(recordedElements)
			if (index < 0 || !isMatched[candidate]) && isEquivalentValue(element.Value, recordedElements[candidate]) {
				index = candidate
			}
			if index >= 0 && !isMatched[index] {
				break
			}
		}
		if index < 0 {
			return false
		}
		isMatched[index] = true
	}
	for i, element := range recordedElements {
		text, _ := state.DecodeString(element)
		if !isMatched[i] && !isUnset(element) && text != addedScope {
			return !value.IsWhollyKnown() && len(recordedElements) <= len(elements)
		}
	}
	return true
}

// mayNormalizeTo reports whether a provider that rewrites configured may store it as recorded. Only short names, such
// as locations, and JSON documents are compared. Other strings match, because their rewritten form is unpredictable.
func mayNormalizeTo(configured, recorded string) bool {
	const maxNameLength = 30
	if isJSONDocument(configured) && isJSONDocument(recorded) {
		return false // mayBeStoredAs compares them.
	}
	return max(len(configured), len(recorded)) > maxNameLength || textfmt.EqualNormalized(configured, recorded)
}

// isUnset reports whether recorded is absent, null, "" or an empty collection.
func isUnset(recorded json.RawMessage) bool {
	switch string(recorded) {
	case "", "null", `""`, "[]", "{}":
		return true
	}
	return false
}

// containsOnlyZeros reports whether recorded is unset, false or 0, or is a block with only such values and
// implicit defaults. The plugin SDK stores any of them for an omitted field.
func containsOnlyZeros(recorded json.RawMessage) bool {
	if isUnset(recorded) || string(recorded) == "false" || string(recorded) == "0" {
		return true
	}
	var blocks []recordedBlock
	if json.Unmarshal(recorded, &blocks) != nil || len(blocks) != 1 {
		return false
	}
	for name, member := range blocks[0] {
		if !containsOnlyZeros(member) && !isImplicitValue(name, member) {
			return false
		}
	}
	return true
}
