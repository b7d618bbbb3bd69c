package config

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/limit"
)

// FuzzParseNative asserts that parseNative and HCL reject the same inputs, and otherwise produce the same
// syntax tree except for omitted descriptions.
func FuzzParseNative(f *testing.F) {
	const block = "variable \"a\" {\n  description = \"text\"\n  default = {\n    description = \"kept\"\n  }\n}\n"
	for _, separator := range []string{
		"",
		"\n# é\n",
		"/*\n" + block + "*/\n",
		"\ufeff",
		"a = {\n}\n",
		"}\n",
		"x {\n",
		"locals {\n  a = <<E\n}\n" + block + "E\n}\n",
		"locals {\na = {\n}\n}\n",
		"locals {\n  a = \"${{\n}\n}\"\n}\n",
		"variable \"b\" {\n  type = object({\n    description = string\n  })\n  description = \"text\"\n}\n",
		"variable \"b\" {\n  default = {\n    description = \"kept\"\n  }\n}\n",
		"variable \"b\" {\n  default = <<E\n  description = \"kept\"\nE\n}\n",
		"variable \"b\" {\n  description = \"one\"\n  description = \"two\"\n}\n",
		"variable \"b\" /* \" {\n  description = \"*/\"\n*/ {\n}\n",
		"variable \"b\" {\n  default =\n  description = \"text\"\n}\n",
		"output \"b\" { value = { x = \"\" {\n",
		"output \"b\" {\n  description = \"${a b}\"\n}\n",
		"output \"b\" {\n  description = \"\\x\"\n}\n",
	} {
		f.Add(block + separator + block + separator)
		f.Add(strings.ReplaceAll(block+separator+block, "\n", "\r\n"))
	}
	f.Fuzz(func(t *testing.T, content string) {
		if strings.HasPrefix(content, "\ufeff") {
			t.Skip("parseBody rejects a byte order mark before it calls parseNative")
		}
		expected, expectedDiags := limit.ParseConfig([]byte(content), "main.tf", hcl.InitialPos)

		actual, actualDiags := parseNative([]byte(content), "main.tf")
		if actualDiags.HasErrors() != expectedDiags.HasErrors() {
			t.Fatalf("diagnostics = %v, expected %v", actualDiags, expectedDiags)
		}
		if expectedDiags.HasErrors() {
			return
		}
		for i, block := range expected.Blocks {
			isOmitted := i < len(actual.Blocks) && actual.Blocks[i].Body.Attributes["description"] == nil
			if isOmitted && (block.Type == "variable" || block.Type == "output") {
				delete(block.Body.Attributes, "description")
			}
		}
		if !maps.Equal(countNodes(actual), countNodes(expected)) {
			t.Fatalf("nodes = %v, expected %v", countNodes(actual), countNodes(expected))
		}
	})
}

// countNodes counts the blocks, attributes and expressions in body by type and source range.
func countNodes(body *hclsyntax.Body) map[string]int {
	counts := map[string]int{}
	_ = hclsyntax.VisitAll(body, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node.(type) {
		case *hclsyntax.Block, *hclsyntax.Attribute, Expr:
			counts[fmt.Sprintf("%T %#v", node, node.Range())]++
		}
		return nil
	})
	return counts
}

func TestParseNativeSkipsOnlyLiteralDescriptions(t *testing.T) {
	tests := []struct {
		name, header, body string
		isSkipped          bool
	}{
		{name: "variable", header: `variable "a"`, body: `description = "text"`, isSkipped: true},
		{name: "output", header: `output "a"`, body: "value = 1\ndescription = \"text\"", isSkipped: true},
		{name: "resource", header: `resource "a" "b"`, body: `description = "text"`},
		{name: "interpolation", header: `variable "a"`, body: `description = "${var.b}"`},
		{name: "escape sequence", header: `variable "a"`, body: `description = "a\nb"`},
		{name: "preceding string", header: `variable "a"`, body: "default = \"b\"\ndescription = \"text\""},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			body, diags := parseNative([]byte(test.header+" {\n"+test.body+"\n}\n"), "main.tf")
			if diags.HasErrors() {
				t.Fatal(diags)
			}
			if isSkipped := body.Blocks[0].Body.Attributes["description"] == nil; isSkipped != test.isSkipped {
				t.Errorf("description skipped = %v, expected %v", isSkipped, test.isSkipped)
			}
		})
	}
}
