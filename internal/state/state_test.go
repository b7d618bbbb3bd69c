package state_test

import (
	"fmt"
	"reflect"
	"testing"

	"willapply/internal/addr"
	"willapply/internal/schema"
	"willapply/internal/state"
)

func TestParseObject(t *testing.T) {
	source := addr.Provider{Namespace: "acme", Name: "x"}
	resource := addr.Resource{Kind: schema.Managed, Type: "x_y", Name: "a"}
	tests := []struct {
		name, module, provider, instance string
		expected                         state.Object
	}{
		{
			name:     "tainted object with an integer key",
			provider: `provider["registry.terraform.io/acme/x"]`,
			instance: `{"index_key": 1, "status": "tainted", "dependencies": ["x_y.b"]}`,
			expected: state.Object{
				Target:       addr.Target{Resource: resource, Key: "[1]"},
				Tainted:      true,
				Provider:     state.ProviderConfig{Source: source},
				Dependencies: []string{"x_y.b"},
			},
		},
		{
			name:     "deposed object in a module with an aliased provider instance",
			module:   "module.m[0]",
			provider: `module.m.provider["acme/x"].east["k"]`,
			instance: `{"index_key": "1", "deposed": "00ff", "create_before_destroy": true}`,
			expected: state.Object{
				Target:              addr.Target{Calls: []addr.Call{{Name: "m", Key: "[0]"}}, Resource: resource, Key: `["1"]`},
				Deposed:             "00ff",
				Provider:            state.ProviderConfig{Calls: []addr.Call{{Name: "m"}}, Source: source, Alias: "east"},
				CreateBeforeDestroy: true,
			},
		},
		{
			name:     "provider address of Terraform 0.12",
			provider: "provider.x.east",
			instance: "{}",
			expected: state.Object{
				Target:   addr.Target{Resource: resource},
				Provider: state.ProviderConfig{Source: addr.ImpliedProvider("x"), Alias: "east"},
			},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			content := fmt.Sprintf(`{"version": 4, "resources": [{"mode": "managed", "type": "x_y", "name": "a",
				"module": %q, "provider": %q, "instances": [%s]}]}`, test.module, test.provider, test.instance)
			objects, err := state.Parse([]byte(content))
			if err != nil || len(objects) != 1 {
				t.Fatalf("Parse() = %v, %v; expected one object", objects, err)
			}
			actual := *objects[0]
			actual.Attributes = nil
			if !reflect.DeepEqual(actual, test.expected) {
				t.Errorf("object = %#v, expected %#v", actual, test.expected)
			}
		})
	}
}

func TestParseErrors(t *testing.T) {
	tests := []struct{ name, content, expected string }{
		{name: "truncated", content: `{"version": 4, "a": "secret`, expected: "the JSON is truncated"},
		{name: "invalid JSON", content: `{"version": 4 secret}`, expected: "invalid JSON at byte 15"},
		{name: "wrong type", content: `{"version": "secret"}`, expected: "the JSON value at byte 20 has the wrong type"},
		{name: "encrypted", content: `{"encryption_version": "v0"}`, expected: state.ErrEncrypted.Error()},
		{name: "no version", content: "{}", expected: `the file is not a state: the "version" field is missing`},
		{name: "old version", content: `{"version": 3}`, expected: state.ErrOldFormat.Error()},
		{
			name:     "new version",
			content:  `{"version": 5}`,
			expected: "state format version 5 is not supported; expected version 4",
		},
		{
			name:     "byte order mark",
			content:  "\ufeff{}",
			expected: "the engines reject the file's encoding; save the file as UTF-8 without a byte order mark",
		},
		{
			name:     "invalid module address",
			content:  `{"version": 4, "resources": [{"module": "m"}]}`,
			expected: `"m" is not a module address`,
		},
		{
			name:     "incomplete resource",
			content:  `{"version": 4, "resources": [{"mode": "data"}]}`,
			expected: `a resource entry is missing "mode", "type" or "name"`,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if _, err := state.Parse([]byte(test.content)); err == nil || err.Error() != test.expected {
				t.Errorf("error = %v, expected %q", err, test.expected)
			}
		})
	}
}

func TestLookupString(t *testing.T) {
	attributes := state.NewAttributes([]byte(`{"name": "a\u0062", "size": 1.5, "enabled": false, "unset": null,
		"empty": [], "rule": [{"port": 80}, {"port": 443}]}`))
	tests := []struct {
		key      schema.Key
		expected string
		isFound  bool
	}{
		{key: "name", expected: "ab", isFound: true},
		{key: "size", expected: "1.5", isFound: true},
		{key: "enabled", expected: "false", isFound: true},
		{key: "rule.port", expected: "80", isFound: true},
		{key: "rule"},
		{key: "unset"},
		{key: "missing"},
		{key: "empty.port"},
	}
	for _, test := range tests {
		t.Run(string(test.key), func(t *testing.T) {
			if actual, isFound := attributes.LookupString(test.key); actual != test.expected || isFound != test.isFound {
				t.Errorf("LookupString() = %q, %v; expected %q, %v", actual, isFound, test.expected, test.isFound)
			}
		})
	}
}
