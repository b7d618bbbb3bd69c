package examples

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"willapply/internal/schema"
)

// loadFile returns the examples in one file. A tilde in content stands for a backquote.
func loadFile(t *testing.T, path, content string) []Example {
	t.Helper()
	loaded, err := Load(fstest.MapFS{path: {Data: []byte(strings.ReplaceAll(content, "~", "`"))}})
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func TestLoad(t *testing.T) {
	tests := []struct {
		name, path, content string
		// expected contains the name and the JSON body of each example, with null for unknown values.
		expected []string
	}{
		{
			name: "documentation with an import ID and a syntax error",
			path: "docs/disk.html.markdown",
			content: `~~~hcl
resource "a_disk" "main" {
  count   = 2
  zones   = ["a", var.zone]
  network = a_network.main.id
  dynamic "rule" {
    for_each = []
    content { port = 80 }
  }
}
data "a_disk" "invalid" {
  ...
}
~~~
terraform import a_network.example /networks/1
`,
			expected: []string{`resource.a_disk {"network":"/networks/1","rule":[{"port":80}],"zones":["a",null]}`},
		},
		{
			name:     "duplicate blocks with a brace in a heredoc",
			path:     "main.tf",
			content:  strings.Repeat("data \"a_policy\" \"main\" {\n  text = <<EOF\n}\nEOF\n}\n", 2),
			expected: []string{`data.a_policy {"text":"}\n"}`},
		},
		{
			name: "format string",
			path: "disk_test.go",
			content: `package a
func TestDisk() { getConfig(name, "ssd", 10) }
func getConfig(name, kind string, size int) string {
	return fmt.Sprintf(~
resource "a_disk" "main" {
  name = "%[1]s-%{suffix}"
  kind = %[2]q
  size = %d
  load = "5%%"
  %[4]s
}~, name, kind, size, extra)
}`,
			expected: []string{
				`resource.a_disk {"kind":null,"load":"5%","name":null,"size":null}`,
				`resource.a_disk {"kind":"ssd","load":"5%","name":null,"size":10}`,
			},
		},
		{
			name: "map literal",
			path: "disk_test.go",
			content: `package a
func TestDisk() {
	address := "a_disk.main"
	testAccConfig(map[string]any{"name": "${var.name}", "rule": []map[string]any{{"port": "80"}}})
}`,
			expected: []string{`resource.a_disk {"name":null,"rule":[{"port":"80"}]}`},
		},
		{name: "vendored file", path: "vendor/main.tf", content: "data \"a_disk\" \"main\" {\n}\n"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var actual []string
			for _, example := range loadFile(t, test.path, test.content) {
				encoded, err := ctyjson.SimpleJSONValue{Value: cty.UnknownAsNull(example.Body)}.MarshalJSON()
				if err != nil {
					t.Fatal(err)
				}
				actual = append(actual, fmt.Sprintf("%s %s", example.Name, encoded))
			}
			if !slices.Equal(actual, test.expected) {
				t.Errorf("loaded %s, expected %s", actual, test.expected)
			}
		})
	}
}

func TestCheck(t *testing.T) {
	onlyA := []schema.Constraint{{Kind: schema.OneOf, Values: []string{"a"}}}
	resource := &schema.Resource{
		Fields: schema.Fields{
			{Name: "id", Flags: schema.Computed},
			{Name: "rule", Flags: schema.Block, Nesting: schema.List, MaxItems: 1, Fields: schema.Fields{
				{Name: "kind", Flags: schema.Required, Constraints: onlyA},
			}},
			{Name: "tags", Flags: schema.Optional, TypeJSON: `["map","string"]`, MinItems: 1, KeyConstraints: onlyA},
		},
		Groups: []schema.Group{{Kind: schema.AtMostOne, Keys: []schema.Key{"rule.kind", "tags"}}},
	}
	tests := []struct{ body, expected string }{
		{body: `rule { kind = var.kind }`},
		{body: `tags = { a = "b" }`},
		{body: `id = "a"`, expected: "unsettable id "},
		{body: `size = 1`, expected: "unknown-field size "},
		{body: `rule {}`, expected: "required rule.kind "},
		{body: `rule { kind = 1 }`, expected: "value rule.kind 1"},
		{body: `tags = { b = "a" }`, expected: "map-key tags b"},
		{body: `tags = {}`, expected: "min-items tags 0"},
		{body: `rule = [{ kind = "a" }, { kind = "a" }]`, expected: "max-items rule 2"},
		{body: "tags = var.tags\nrule { kind = \"a\" }", expected: "group rule.kind at-most-one [rule.kind tags]"},
	}
	for _, test := range tests {
		t.Run(test.body, func(t *testing.T) {
			config, rejections := loadFile(t, "main.tf", "resource \"a\" \"b\" {\n"+test.body+"\n}\n")[0].Check(resource)
			var actual string
			for _, rejection := range rejections {
				actual += fmt.Sprintf("%s %s %s", rejection.Reason, rejection.Key, rejection.Value)
			}
			if actual != test.expected {
				t.Errorf("rejections = %q, expected %q", actual, test.expected)
			}
			if !config.Type().Equals(resource.Fields.Type()) {
				t.Errorf("the configuration has the type %#v", config.Type())
			}
		})
	}
}
