package signature

import (
	"regexp/syntax"
	"slices"
	"strings"
	"testing"
)

func TestExtractRequiredLiterals(t *testing.T) {
	tests := []struct {
		name, pattern string
		expected      []string
	}{
		{name: "literal", pattern: `Quota`, expected: []string{"quota"}},
		{name: "longest literal of a concatenation", pattern: `no \w+ available`, expected: []string{" available"}},
		{name: "alternation", pattern: `(denied|forbidden)`, expected: []string{"denied", "forbidden"}},
		{name: "optional literal", pattern: `(?:optional)?id`, expected: []string{"id"}},
		{name: "alternative without a literal", pattern: `\d+|none`, expected: []string{"", "none"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			tree, err := syntax.Parse(test.pattern, syntax.Perl)
			if err != nil {
				t.Fatal(err)
			}
			if actual := extractRequiredLiterals(tree); !slices.Equal(actual, test.expected) {
				t.Errorf("literals = %q, expected %q", actual, test.expected)
			}
		})
	}
}

func TestPrefilterAgreesWithRegexp(t *testing.T) {
	const samplingInterval = 5
	var messages []string
	for signatures := range slices.Chunk(listSignatures(), samplingInterval) {
		messages = append(messages, strings.ToUpper(signatures[0].Sample))
	}
	for pattern := range getRequiredLiterals() {
		for _, message := range messages {
			actual := matchesPattern(pattern, message, strings.ToLower(message))
			expected := compileCaseInsensitive(pattern).MatchString(message)
			if actual != expected {
				t.Errorf("matchesPattern(%q, %q) = %t, expected %t", pattern, message, actual, expected)
			}
		}
	}
}
