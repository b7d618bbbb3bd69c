package change

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"willapply/internal/regexcache"
	"willapply/internal/state"
)

// maxDocumentDepth limits the nesting that canonicalizeJSON follows, because it decodes each level separately.
const maxDocumentDepth = 16

// isJSONDocument reports whether text is a JSON object or array.
func isJSONDocument(text string) bool {
	text = strings.TrimSpace(text)
	return (strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")) && json.Valid([]byte(text))
}

// canonicalizeJSON returns the same string for documents that IAM treats as the same policy. It ignores the order
// of elements, empty members, the type of a primitive value, and the array around a single element.
func canonicalizeJSON(document string) string {
	return canonicalizeJSONValue(json.RawMessage(strings.TrimSpace(document)), maxDocumentDepth)
}

func canonicalizeJSONValue(value json.RawMessage, remainingDepth int) string {
	if text, isPrimitive := state.DecodeString(value); isPrimitive {
		// IAM expands an account ID to the ARN of the account's root.
		return regexcache.MustCompile(`^arn:[^:]+:iam::(\d+):root$`).ReplaceAllString(text, "$1")
	}
	if remainingDepth == 0 {
		return ""
	}
	var parts []string
	var elements []json.RawMessage
	var members map[string]json.RawMessage
	if json.Unmarshal(value, &elements) == nil {
		for _, element := range elements {
			parts = append(parts, canonicalizeJSONValue(element, remainingDepth-1))
		}
	} else if json.Unmarshal(value, &members) == nil {
		for _, name := range slices.Sorted(maps.Keys(members)) {
			if member := canonicalizeJSONValue(members[name], remainingDepth-1); member != "" {
				parts = append(parts, name+"=("+member+")")
			}
		}
		parts = []string{strings.Join(parts, " ")}
	}
	slices.Sort(parts)
	return strings.Join(slices.Compact(parts), ",")
}
