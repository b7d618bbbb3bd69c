package analysis

import (
	"slices"
	"testing"
)

func TestSortAnalyzers(t *testing.T) {
	first := &Analyzer{Name: "first"}
	second := &Analyzer{Name: "second"}
	dependent := &Analyzer{Name: "dependent", Requires: []*Analyzer{second, first}}
	cyclic := &Analyzer{Name: "cyclic"}
	cyclic.Requires = []*Analyzer{{Name: "intermediate", Requires: []*Analyzer{cyclic}}}

	tests := []struct {
		name            string
		input, expected []*Analyzer
		expectsError    bool
	}{
		{name: "independent", input: []*Analyzer{second, first}, expected: []*Analyzer{second, first}},
		{name: "duplicate", input: []*Analyzer{first, first}, expected: []*Analyzer{first}},
		{name: "requirements", input: []*Analyzer{dependent, first}, expected: []*Analyzer{second, first, dependent}},
		{name: "cycle", input: []*Analyzer{first, cyclic}, expectsError: true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			actual, err := SortAnalyzers(test.input)
			if !slices.Equal(actual, test.expected) || (err != nil) != test.expectsError {
				t.Errorf("SortAnalyzers() = %v, %v, expected %v", actual, err, test.expected)
			}
		})
	}
}
