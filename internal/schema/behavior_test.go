package schema

import "testing"

func TestFindEffect(t *testing.T) {
	behavior := &Behavior{Transitions: map[Key][]Transition{
		"enabled":    {{From: "true", To: "false", Effect: Replaces}},
		"encryption": {{From: AnyValue, To: Unset, Effect: Replaces}},
		"mode":       {{From: Unset, To: "UNSPECIFIED", Effect: Suppressed}},
		"size":       {{From: AnyValue, To: LowerNumber, Effect: Replaces}},
	}}
	tests := []struct {
		name              string
		key               Key
		prior, configured string
		expected          Effect
	}{
		{name: "literal values", key: "enabled", prior: "true", configured: "false", expected: Replaces},
		{name: "reverse direction", key: "enabled", prior: "false", configured: "true"},
		{name: "removed block", key: "encryption", prior: AnyValue, configured: Unset, expected: Replaces},
		{name: "added block", key: "encryption", prior: Unset, configured: AnyValue},
		{name: "empty state", key: "mode", prior: Unset, configured: "UNSPECIFIED", expected: Suppressed},
		{name: "lower number", key: "size", prior: "100", configured: "20", expected: Replaces},
		{name: "higher number", key: "size", prior: "20", configured: "100"},
		{name: "removed number", key: "size", prior: "20", configured: Unset},
		{name: "other field", key: "name", prior: "a", configured: "b"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			actual, found := behavior.FindEffect(test.key, test.prior, test.configured)
			if actual != test.expected || found != (test.expected != "") {
				t.Errorf("FindEffect() = %q, %t, expected %q", actual, found, test.expected)
			}
		})
	}
}
