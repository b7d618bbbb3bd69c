package tf011_test

import (
	"slices"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"willapply/internal/config/tf011"
	"willapply/internal/diag"
)

// upgradeSource parses and upgrades a module with one file, using the legacy parser after a syntax error.
func upgradeSource(t *testing.T, source string, isEngine011 bool) (*hclsyntax.Body, tf011.Result) {
	t.Helper()
	file, diags := hclsyntax.ParseConfig([]byte(source), "main.tf", hcl.InitialPos)
	body := file.Body.(*hclsyntax.Body)
	var syntaxConstructs []tf011.Construct
	if diags.HasErrors() {
		body, syntaxConstructs = tf011.ParseLegacySyntax([]byte(source), "main.tf")
	}
	if body == nil {
		t.Fatalf("ParseLegacySyntax(%q) = nil", source)
	}
	return body, tf011.UpgradeModule([]*hclsyntax.Body{body}, syntaxConstructs, isEngine011)
}

// applyEdits returns source with the edits of all constructs applied.
func applyEdits(source string, constructs []tf011.Construct) string {
	var edits []diag.TextEdit
	for _, construct := range constructs {
		edits = append(edits, construct.Edits...)
	}
	slices.SortStableFunc(edits, func(a, b diag.TextEdit) int { return b.Range.Start.Byte - a.Range.Start.Byte })
	for _, edit := range edits {
		source = source[:edit.Range.Start.Byte] + edit.NewText + source[edit.Range.End.Byte:]
	}
	return source
}

func TestUpgradeModuleEdits(t *testing.T) {
	const resources = "resource \"a_b\" \"many\" { count = 2 }\nresource \"a_b\" \"one\" {}\n"
	tests := []struct {
		name, source, expected string
		isLegacy               bool
	}{
		{
			name:     "quoted type",
			source:   `variable "a" { type = "list" }`,
			expected: `variable "a" { type = list(any) }`,
			isLegacy: true,
		},
		{name: "comma", source: "locals {\na = 1,\n}", expected: "locals {\na = 1\n}", isLegacy: true},
		{name: "quoted name", source: "locals {\n\"a\" = 1\n}", expected: "locals {\na = 1\n}", isLegacy: true},
		{name: "brace on the next line", source: "locals\n{\n}", expected: "locals {\n}", isLegacy: true},
		{
			name:     "map as a block",
			source:   "locals {\na { b = 1 }\n}",
			expected: "locals {\na = { b = 1 }\n}",
			isLegacy: true,
		},
		{
			name:     "dotted key",
			source:   `locals { a = { b.c = 1 } }`,
			expected: `locals { a = { "b.c" = 1 } }`,
			isLegacy: true,
		},
		{
			name:     "count.index without count",
			source:   `locals { a = "${count.index}" }`,
			expected: `locals { a = "${0}" }`,
			isLegacy: true,
		},
		{
			name:     "missing index",
			source:   `locals { a = "${a_b.many.id}" }`,
			expected: `locals { a = "${a_b.many[0].id}" }`,
			isLegacy: true,
		},
		{
			name:     "surplus index",
			source:   `locals { a = "${a_b.one.0.id}" }`,
			expected: `locals { a = "${a_b.one.id}" }`,
			isLegacy: true,
		},
		{
			name:     "list function",
			source:   `locals { a = "${list(1, 2)}" }`,
			expected: `locals { a = "${tolist([1, 2])}" }`,
			isLegacy: true,
		},
		{
			name:     "map function",
			source:   `locals { a = "${map("b", 1)}" }`,
			expected: `locals { a = "${tomap({"b" = 1})}" }`,
			isLegacy: true,
		},
		{
			name:     "nested list",
			source:   `data "a_b" "c" { d = ["${keys(e)}"] }`,
			expected: `data "a_b" "c" { d = "${keys(e)}" }`,
			isLegacy: true,
		},
		{name: "division", source: `locals { a = "${5 / 2}" }`, expected: `locals { a = "${floor(5 / 2)}" }`},
		{
			name:     "comparison",
			source:   `locals { a = "${var.b == 1}" }`,
			expected: `locals { a = "${tostring(var.b) == "1"}" }`,
		},
		{name: "later syntax", source: `locals { a = list(1) }`, expected: `locals { a = list(1) }`},
		{
			name:     "reference inside try",
			source:   `locals { a = "${try(a_b.many.id)}" }`,
			expected: `locals { a = "${try(a_b.many.id)}" }`,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			_, result := upgradeSource(t, resources+test.source, false)
			actual := applyEdits(resources+test.source, result.Constructs)[len(resources):]
			if actual != test.expected || result.IsLegacy != test.isLegacy {
				t.Errorf("fixed source = %q, IsLegacy = %v; expected %q, %v",
					actual, result.IsLegacy, test.expected, test.isLegacy)
			}
		})
	}
}

func TestDivisionIsRewrittenOnlyIfModuleRequires011(t *testing.T) {
	tests := []struct {
		name, otherBlock string
		isEngine011      bool
		expected         float64
	}{
		{name: "no other construct", expected: 2.5},
		{name: "construct that 0.14 accepts", otherBlock: `variable "b" { type = "string" }`, expected: 2.5},
		{name: "construct that 0.12 rejects", otherBlock: `locals { b = "${count.index}" }`, expected: 2},
		{name: "engine 0.11", isEngine011: true, expected: 2},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			body, _ := upgradeSource(t, "locals { a = \"${5 / 2}\" }\n"+test.otherBlock, test.isEngine011)
			scope := &hcl.EvalContext{Functions: map[string]function.Function{"floor": stdlib.FloorFunc}}
			actual, diags := body.Blocks[0].Body.Attributes["a"].Expr.Value(scope)
			if diags.HasErrors() || actual.Equals(cty.NumberFloatVal(test.expected)).False() {
				t.Errorf("5 / 2 = %#v, %v; expected %v", actual, diags, test.expected)
			}
		})
	}
}

func TestParseLegacySyntaxRejectsOtherInput(t *testing.T) {
	tests := []struct{ name, source string }{
		{name: "unclosed block", source: "locals {\na = 1,\n"},
		{name: "later syntax", source: "locals {\na = var.b,\n}"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if body, constructs := tf011.ParseLegacySyntax([]byte(test.source), "main.tf"); body != nil || constructs != nil {
				t.Errorf("ParseLegacySyntax() = %v, %v; expected nil", body, constructs)
			}
		})
	}
}
