package plugin

import (
	"reflect"
	"slices"
	"testing"

	"willapply/internal/schema"
)

func TestParseRelations(t *testing.T) {
	tests := []struct {
		name, message string
		expected      []Relation
	}{
		{
			name:     "SDK conflict with indexes",
			message:  `"disk.0.size": conflicts with disk.0.type`,
			expected: []Relation{{schema.AtMostOne, []schema.Key{"disk.size", "disk.type"}, "disk.size"}},
		},
		{
			name:     "SDK list that repeats the owner",
			message:  "\"b\": one of `a,b` must be specified",
			expected: []Relation{{schema.AtLeastOne, []schema.Key{"b", "a"}, "b"}},
		},
		{
			name:     "framework requirement",
			message:  `Attribute "key" must be specified when "certificate" is specified`,
			expected: []Relation{{schema.RequiredWith, []schema.Key{"certificate", "key"}, "certificate"}},
		},
		{
			name:    "framework exactly one",
			message: "Exactly one of these attributes must be configured: [a,b]",
			expected: []Relation{
				{Kind: schema.AtMostOne, Keys: []schema.Key{"a", "b"}},
				{Kind: schema.AtLeastOne, Keys: []schema.Key{"a", "b"}},
			},
		},
		{name: "value error", message: "expected size to be at least (1), got 0"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			actual := Diagnostic{Summary: "Invalid", Detail: test.message}.ParseRelations()
			if !reflect.DeepEqual(actual, test.expected) {
				t.Errorf("ParseRelations() = %v, expected %v", actual, test.expected)
			}
		})
	}
}

func TestFindUnsettableField(t *testing.T) {
	tests := []struct {
		name           string
		diagnostic     Diagnostic
		expectedKey    schema.Key
		expectedReason schema.Flags
	}{
		{
			name:           "removed field",
			diagnostic:     Diagnostic{Summary: `"disk.0.zone": [REMOVED] Use location`},
			expectedKey:    "disk.zone",
			expectedReason: schema.Removed,
		},
		{
			name:           "computed field in the message",
			diagnostic:     Diagnostic{Summary: "Unconfigurable", Detail: `Can't configure a value for "arn": computed`},
			expectedKey:    "arn",
			expectedReason: schema.Computed,
		},
		{
			name:           "computed field in the attribute path",
			diagnostic:     Diagnostic{Summary: "Invalid or unknown key", Key: "id"},
			expectedKey:    "id",
			expectedReason: schema.Computed,
		},
		{name: "value error", diagnostic: Diagnostic{Summary: "invalid value", Key: "name"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			key, reason, ok := test.diagnostic.FindUnsettableField()
			if key != test.expectedKey || reason != test.expectedReason || ok != (test.expectedKey != "") {
				t.Errorf("result = %q, %d, %t; expected %q, %d", key, reason, ok, test.expectedKey, test.expectedReason)
			}
		})
	}
}

func TestFindKey(t *testing.T) {
	candidates := []schema.Key{"rule", "rule.port", "rule.port_name", "a.b.c.d", "other"}
	tests := []struct {
		name, message  string
		path, expected schema.Key
	}{
		{name: "path only", message: "invalid", path: "rule", expected: "rule"},
		{name: "message extends path", message: "expected rule.0.port to be 1", path: "rule", expected: "rule.port"},
		{name: "message without path", message: `"other" is invalid`, expected: "other"},
		{name: "message outside path", message: `"other" is invalid`, path: "rule", expected: "rule"},
		{name: "key in prose", message: "no other value is valid", expected: ""},
		{name: "long path is truncated", message: "invalid", path: "a.b.c.x", expected: "a.b.c"},
		{name: "message corrects long path", message: "a.b.c.d: invalid", path: "a.b.c.x", expected: "a.b.c.d"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			actual := Diagnostic{Summary: test.message, Key: test.path}.FindKey(slices.Values(candidates))
			if actual != test.expected {
				t.Errorf("FindKey() = %q, expected %q", actual, test.expected)
			}
		})
	}
}
