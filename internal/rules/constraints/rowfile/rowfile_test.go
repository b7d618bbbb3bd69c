package rowfile

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"willapply/internal/schema"
	"willapply/internal/testutil"
)

// parseRequirement parses a file with one row that has the given operation and requirement.
func parseRequirement(t *testing.T, operation, requirement string) (map[schema.Name]*[]schema.Row, error) {
	const format = `resource "cloud_disk" {
  source = "https://example.com/disk.go"
  also   = ["cloud_volume"]
  row "size" {
    on      = %q
    require = %s
    message = "size is ${disk.size}"
    remedy  = "Change size."
    error   = "bad size"
  }
}`
	content := fmt.Sprintf(format, operation, requirement)
	return ParseDirectory(testutil.WriteTempFiles(t, map[string]string{"disk.hcl": content}))
}

func TestParseDirectoryCompilesPredicates(t *testing.T) {
	tests := []struct{ requirement, expected string }{
		{requirement: `!!a.b`, expected: `{"op":"set","a":{"k":"a.b"}}`},
		{requirement: `a == null`, expected: `{"op":"null","a":{"k":"a"}}`},
		{requirement: `a == true`, expected: `{"op":"satisfies","a":{"k":"a"},"c":{"k":"one-of","v":["true"]}}`},
		{requirement: `a == resource.b`, expected: `{"op":"equals","a":{"k":"a"},"b":{"in":"resource","k":"b"}}`},
		{requirement: `a < b`, expected: `{"op":"exceeds","a":{"k":"b"},"b":{"k":"a"}}`},
		{requirement: `a > prior.a`, expected: `{"op":"exceeds","a":{"k":"a"},"b":{"in":"prior","k":"a"}}`},
		{
			requirement: `length(a) >= -1`,
			expected:    `{"op":"satisfies","a":{"k":"a","len":true},"c":{"k":"range","lo":-1}}`,
		},
		{
			requirement: `!every(a, !matches(element, "^x"))`,
			expected:    `{"op":"some","of":[{"op":"satisfies","c":{"k":"matches","t":"^x"}}],"a":{"k":"a"}}`,
		},
	}
	for _, test := range tests {
		t.Run(test.requirement, func(t *testing.T) {
			rowsByType, err := parseRequirement(t, "update", test.requirement)
			if err != nil {
				t.Fatal(err)
			}
			row := (*rowsByType[schema.Name{Kind: schema.Managed, Type: "cloud_volume"}])[0]
			if actual, _ := json.Marshal(row.Require); string(actual) != test.expected {
				t.Errorf("the predicate is %s, expected %s", actual, test.expected)
			}
			if row.Message != "size is ${disk.size}" || row.SourceURL != "https://example.com/disk.go" {
				t.Errorf("the row is %+v", row)
			}
		})
	}
}

func TestParseDirectoryRejectsInvalidRows(t *testing.T) {
	tests := []struct{ operation, requirement, expected string }{
		{operation: "delete", requirement: `a`, expected: `on is "delete"`},
		{operation: "plan", requirement: `changed(a)`, expected: `changed() requires on = "update"`},
		{operation: "plan", requirement: `prior.a`, expected: `expected on = "update"`},
		{operation: "plan", requirement: `a[0].b`, expected: "expected a key without indexes"},
		{operation: "plan", requirement: `a == ""`, expected: `a string other than ""`},
		{operation: "plan", requirement: `a + 1`, expected: "expected a logical operator or a comparison"},
		{operation: "plan", requirement: `matches(a, "(")`, expected: "matches with a valid pattern"},
		{operation: "plan", requirement: `has_format(a, "color")`, expected: "has_format with a known format"},
	}
	for _, test := range tests {
		t.Run(test.requirement, func(t *testing.T) {
			_, err := parseRequirement(t, test.operation, test.requirement)
			if err == nil || !strings.Contains(err.Error(), test.expected) || !strings.Contains(err.Error(), "disk.hcl:4") {
				t.Errorf("the error is %v, expected the row's line and %q", err, test.expected)
			}
		})
	}
}
