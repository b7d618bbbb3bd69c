package plan_test

import (
	"fmt"
	"slices"
	"testing"

	"willapply/internal/plan"
	"willapply/internal/schema"
)

func TestParseChange(t *testing.T) {
	tests := []struct {
		name, fields string
		expected     plan.Change
	}{
		{
			name:     "replacement",
			fields:   `"change": {"actions": ["delete", "create"], "replace_paths": [["rule", 0, "port"]]}`,
			expected: plan.Change{Actions: "delete,create", ReplacePaths: []schema.Key{"rule.port"}},
		},
		{name: "move", fields: `"previous_address": "x_y.b"`, expected: plan.Change{MovedFrom: "x_y.b"}},
		{name: "unchanged address", fields: `"previous_address": "x_y.a"`},
		{name: "deposed object", fields: `"deposed": "00ff"`, expected: plan.Change{Deposed: "00ff"}},
		{
			name:     "import",
			fields:   `"change": {"importing": {"id":"1"}}`,
			expected: plan.Change{Importing: []byte(`{"id":"1"}`)},
		},
		{name: "null import", fields: `"change": {"importing": null}`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			content := fmt.Sprintf(`{"format_version": "1.2", "resource_changes": [{"address": "x_y.a", %s}]}`, test.fields)
			parsed, err := plan.Parse([]byte(content))
			if err != nil {
				t.Fatal(err)
			}
			actual := parsed.Changes[0]
			expected := test.expected
			isEqual := actual.Actions == expected.Actions && actual.MovedFrom == expected.MovedFrom &&
				actual.Deposed == expected.Deposed && slices.Equal(actual.Importing, expected.Importing) &&
				slices.Equal(actual.ReplacePaths, expected.ReplacePaths)
			if !isEqual || actual.String() != "x_y.a" {
				t.Errorf("change = %#v, expected %#v", actual, expected)
			}
		})
	}
}

func TestParseVariablesOutputsAndPriorState(t *testing.T) {
	parsed, err := plan.Parse([]byte(`{"format_version": "1.2", "planned_values": {},
		"variables": {"size": {"value": 3}},
		"output_changes": {"a": {"actions": ["no-op"]}, "b": {"actions": ["update"]}},
		"prior_state": {"values": {"root_module": {"child_modules": [{"resources": [
			{"address": "module.m.x_y.a", "provider_name": "acme/x", "tainted": true, "values": {"id": "1"}}]}]}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	object := parsed.Prior[0]
	id, _ := object.Attributes.LookupString("id")
	actual := fmt.Sprintf("size=%s outputs=%v %s provider=%s tainted=%v id=%s",
		parsed.Variables["size"], parsed.ChangesOutputs, object.Target, object.Provider.Source, object.Tainted, id)
	if expected := "size=3 outputs=true module.m.x_y.a provider=acme/x tainted=true id=1"; actual != expected {
		t.Errorf("plan = %q, expected %q", actual, expected)
	}
}

func TestParseErrors(t *testing.T) {
	tests := []struct{ name, content, expected string }{
		{
			name:     "unsupported version",
			content:  `{"format_version": "2.0"}`,
			expected: `plan format version "2.0" is not supported; expected 0.x or 1.x`,
		},
		{
			name:     "JSON representation of a state",
			content:  `{"format_version": "1.0", "values": {}}`,
			expected: "the file is not a plan; pass a saved plan or the output of `show -json PLAN`",
		},
		{
			name:     "module address",
			content:  `{"format_version": "1.2", "resource_changes": [{"address": "module.m"}]}`,
			expected: `"module.m" is not a resource address`,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if _, err := plan.Parse([]byte(test.content)); err == nil || err.Error() != test.expected {
				t.Errorf("error = %v, expected %q", err, test.expected)
			}
		})
	}
}
