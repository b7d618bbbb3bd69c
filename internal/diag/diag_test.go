package diag_test

import (
	"reflect"
	"testing"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/diag"
)

func TestOnlyIf(t *testing.T) {
	tests := []struct {
		name                                string
		conditions                          []string
		expectedCondition, expectedSeverity string
	}{
		{name: "empty condition", conditions: []string{""}, expectedSeverity: "error"},
		{name: "one condition", conditions: []string{"a"}, expectedCondition: "a", expectedSeverity: "warning"},
		{name: "two conditions", conditions: []string{"x", "y"}, expectedCondition: "x, and y", expectedSeverity: "warning"},
		{name: "repeated condition", conditions: []string{"a", "a"}, expectedCondition: "a", expectedSeverity: "warning"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			finding := diag.Finding{Certainty: diag.Sometimes}
			for _, condition := range test.conditions {
				finding = finding.WithCondition(condition)
			}
			if finding.Condition != test.expectedCondition || finding.Severity() != test.expectedSeverity {
				t.Errorf("finding = %s only if %q, expected %s only if %q",
					finding.Severity(), finding.Condition, test.expectedSeverity, test.expectedCondition)
			}
		})
	}
}

func TestCompare(t *testing.T) {
	newFinding := func(rule diag.Rule, filename string, offset int) diag.Finding {
		return diag.Finding{Rule: rule, Range: hcl.Range{Filename: filename, Start: hcl.Pos{Byte: offset}}}
	}
	tests := []struct {
		name          string
		first, second diag.Finding
	}{
		{
			name:   "warning before a Terraform 0.11 error",
			first:  newFinding("a", "b.tf", 0).WithCondition("x"),
			second: newFinding(diag.Terraform011, "a.tf", 0),
		},
		{
			name:   "error before warning",
			first:  newFinding("a", "b.tf", 0),
			second: newFinding("a", "a.tf", 0).WithCondition("x"),
		},
		{name: "file name before offset", first: newFinding("a", "a.tf", 9), second: newFinding("a", "b.tf", 0)},
		{name: "offset before rule", first: newFinding("b", "a.tf", 0), second: newFinding("a", "a.tf", 9)},
		{name: "rule", first: newFinding("a", "a.tf", 0), second: newFinding("b", "a.tf", 0)},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			forward := diag.Compare(test.first, test.second)
			backward := diag.Compare(test.second, test.first)
			if forward != -1 || backward != 1 {
				t.Errorf("Compare() = %d forward and %d backward, expected -1 and 1", forward, backward)
			}
		})
	}
}

func TestConvertDiagnostics(t *testing.T) {
	subject := hcl.Range{Filename: "subject.tf"}
	fallback := hcl.Range{Filename: "fallback.tf"}
	diags := hcl.Diagnostics{
		{Severity: hcl.DiagWarning, Summary: "Deprecated"},
		{Severity: hcl.DiagError, Summary: "Invalid HCL", Detail: "Details.", Subject: &subject},
		{Severity: hcl.DiagError, Summary: "No subject"},
	}
	expected := []diag.Finding{
		{Rule: diag.SyntaxError, Range: subject, Summary: "invalid HCL", Detail: "Details."},
		{Rule: diag.SyntaxError, Range: fallback, Summary: "no subject"},
	}
	if actual := diag.ConvertDiagnostics(diag.SyntaxError, diags, fallback); !reflect.DeepEqual(actual, expected) {
		t.Errorf("ConvertDiagnostics() = %+v, expected %+v", actual, expected)
	}
}

func TestAllRangesYieldsMutablePointers(t *testing.T) {
	actual := diag.Finding{Trace: []diag.Note{{}}, Cycle: []diag.Edge{{}}}
	moved := hcl.Range{Filename: "moved.tf"}
	for sourceRange := range actual.AllRanges() {
		*sourceRange = moved
	}
	expected := diag.Finding{
		Range:         moved,
		EditableRange: moved,
		Trace:         []diag.Note{{Range: moved}},
		Cycle:         []diag.Edge{{Range: moved}},
	}
	if !reflect.DeepEqual(actual, expected) {
		t.Errorf("finding = %+v, expected %+v", actual, expected)
	}
}
