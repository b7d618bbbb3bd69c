package infer

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"willapply/internal/schema"
)

// newValidator returns a validation function that reports message for each value that isValid rejects.
func newValidator(message string, isValid func(string) bool) func(string) []string {
	return func(value string) []string {
		if isValid(value) {
			return nil
		}
		return []string{message}
	}
}

func isOneOf(choices ...string) func(string) bool {
	return func(value string) bool { return slices.Contains(choices, value) }
}

func formatJSON(t *testing.T, value any) string {
	t.Helper()
	encoded, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(encoded)
}

func TestInferStringConstraints(t *testing.T) {
	isShort := func(value string) bool { return len(value) <= 20 }
	tests := []struct {
		name     string
		key      schema.Key
		validate func(string) []string
		expected []schema.Constraint
	}{
		{name: "no validation", validate: func(string) []string { return nil }},
		{
			name:     "quoted choices",
			validate: newValidator(`expected a to be one of ["ON" "OFF"], got x`, isOneOf("ON", "OFF")),
			expected: []schema.Constraint{{Kind: schema.OneOf, Values: []string{"ON", "OFF"}}},
		},
		{
			name:     "choices quoted twice",
			validate: newValidator(`value must be one of: ["\"ON\""], got: x`, isOneOf("ON")),
			expected: []schema.Constraint{{Kind: schema.OneOf, Values: []string{"ON"}}},
		},
		{
			name:     "unquoted choices with spaces",
			validate: newValidator("expected a to be one of [Hot Very Cold], got x", isOneOf("Hot", "Very Cold")),
			expected: []schema.Constraint{{Kind: schema.OneOf, Values: []string{"Hot", "Very Cold"}}},
		},
		{
			name:     "case-insensitive choices that allow the empty string",
			validate: newValidator(`expected a to be one of ["ON"], got x`, isOneOf("ON", "on", "")),
			expected: []schema.Constraint{{Kind: schema.OneOf, Values: []string{"ON"}, IgnoresCase: true, AllowsEmpty: true}},
		},
		{
			name:     "stated length",
			validate: newValidator("string length must be at most 20", isShort),
			expected: []schema.Constraint{{Kind: schema.Length, Max: new(20.0)}},
		},
		{
			name:     "stated length that an accepted value contradicts",
			validate: newValidator("string length must be at most 19", isShort),
		},
		{
			name:     "unstated length of a name",
			key:      "name",
			validate: newValidator("invalid", isShort),
			expected: []schema.Constraint{{Kind: schema.Length, Max: new(20.0)}},
		},
		{name: "unstated length of another argument", key: "policy", validate: newValidator("invalid", isShort)},
		{name: "crash", key: "name", validate: newValidator(crashMessage, isShort)},
		{
			name: "unstated forbidden characters of a name",
			key:  "name",
			validate: newValidator("invalid", func(value string) bool {
				return !strings.Contains(value, "_") && !strings.HasPrefix(value, "-")
			}),
			expected: []schema.Constraint{
				{Kind: schema.DoesNotMatch, Pattern: "[_]"},
				{Kind: schema.DoesNotMatch, Pattern: `^[\-]`},
			},
		},
		{
			name: "required prefix",
			validate: newValidator(`must start with "sg-".`, func(value string) bool {
				return strings.HasPrefix(value, "sg-")
			}),
			expected: []schema.Constraint{{Kind: schema.Matches, Pattern: "^(sg-)"}},
		},
		{
			name: "alternative validators",
			validate: func(value string) []string {
				if value == "auto" || len(value) <= 2 {
					return nil
				}
				return []string{`expected a to be one of ["auto"], got x`, "string length must be at most 2"}
			},
			expected: []schema.Constraint{{Kind: schema.AnyOf, Alternatives: []schema.Constraint{
				{Kind: schema.OneOf, Values: []string{"auto"}},
				{Kind: schema.Length, Max: new(2.0)},
			}}},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			actual := formatJSON(t, newSampler(test.key, test.validate).inferStringConstraints())
			if expected := formatJSON(t, test.expected); actual != expected {
				t.Errorf("constraints = %s, expected %s", actual, expected)
			}
		})
	}
}

func TestInferNumberConstraints(t *testing.T) {
	tests := []struct {
		name, message string
		isValid       func(float64) bool
		expected      []schema.Constraint
	}{
		{
			name:     "inclusive range",
			message:  "expected a to be in the range (1 - 10)",
			isValid:  func(n float64) bool { return n >= 1 && n <= 10 },
			expected: []schema.Constraint{{Kind: schema.Range, Min: new(1.0), Max: new(10.0)}},
		},
		{
			name:    "range that a boundary value contradicts",
			message: "expected a to be in the range (1 - 10)",
			isValid: func(n float64) bool { return n >= 1 && n <= 11 },
		},
		{
			name:     "exclusive minimum",
			message:  "a must be greater than 0",
			isValid:  func(n float64) bool { return n > 0 },
			expected: []schema.Constraint{{Kind: schema.Range, Min: new(0.0), IsMinExclusive: true}},
		},
		{
			name:     "choices",
			message:  "expected a to be one of [7 30]",
			isValid:  func(n float64) bool { return n == 7 || n == 30 },
			expected: []schema.Constraint{{Kind: schema.OneOf, Values: []string{"7", "30"}}},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			validate := func(value string) []string {
				if number, err := strconv.ParseFloat(value, 64); err == nil && test.isValid(number) {
					return nil
				}
				return []string{fmt.Sprintf("%s, got %s", test.message, value)}
			}
			actual := formatJSON(t, newSampler("a", validate).inferNumberConstraints())
			if expected := formatJSON(t, test.expected); actual != expected {
				t.Errorf("constraints = %s, expected %s", actual, expected)
			}
		})
	}
}
