package textfmt

import (
	"slices"
	"strings"
	"testing"
)

func TestSuggestions(t *testing.T) {
	candidates := slices.Values([]string{"name", "machine_type", "ipv4_range", "max_count"})
	tests := []struct{ name, input, nearest, typoTarget string }{
		{name: "missing letter", input: "machine_typ", nearest: "machine_type", typoTarget: "machine_type"},
		{name: "transposition in a short name", input: "anme", nearest: "name", typoTarget: "name"},
		{name: "case and punctuation", input: "MachineType", nearest: "machine_type", typoTarget: "machine_type"},
		{name: "different number", input: "ipv6_range", nearest: "ipv4_range"},
		{name: "different word", input: "min_count", nearest: "max_count"},
		{name: "unrelated", input: "zone"},
		{name: "exact match", input: "name"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if actual := FindNearest(test.input, candidates); actual != test.nearest {
				t.Errorf("FindNearest(%q) = %q, expected %q", test.input, actual, test.nearest)
			}
			if actual := FindTypoTarget(test.input, candidates); actual != test.typoTarget {
				t.Errorf("FindTypoTarget(%q) = %q, expected %q", test.input, actual, test.typoTarget)
			}
		})
	}
}

func TestFormatList(t *testing.T) {
	tests := []struct{ items, expected string }{
		{items: "", expected: ""},
		{items: "a", expected: "a"},
		{items: "a b c", expected: "a, b or c"},
		{items: "a b c d e f g h i j k", expected: "a, b, c, d, e, f, g, h, i or 2 more"},
	}
	for _, test := range tests {
		t.Run(test.items, func(t *testing.T) {
			if actual := FormatList(strings.Fields(test.items), "or"); actual != test.expected {
				t.Errorf("FormatList = %q, expected %q", actual, test.expected)
			}
		})
	}
}
