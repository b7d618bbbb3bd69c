package config

import (
	"reflect"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

const sourceWithAllNodeTypes = `resource "a" "b" {
  splat    = [{ id = 1 }, { id = 2 }][*].id
  logic    = !true || -1 < (2) ? null : a.b["c"][d].e
  template = "x${a}%{for k, v in b}${k}%{endfor}%{if c}d%{endif}"
  wrapped  = "${a}"
  loop     = { for k, v in f(a, b...) : k => v... if v }
  nested { key = { (a) = 1, b = a.*.c } }
}
`

func TestASTCacheMatchesUncachedParseForEachFilename(t *testing.T) {
	tests := []struct{ name, extension, content string }{
		{name: "native syntax", extension: ".tf", content: sourceWithAllNodeTypes},
		{name: "JSON syntax", extension: ".tf.json", content: `{"locals": {"a": ["${b[*].c}", {"d": 1}]}}`},
		{name: "syntax error", extension: ".tofu", content: "locals {"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var cache ASTCache
			for _, baseName := range []string{"first", "second", "first"} {
				f := file{name: baseName + test.extension, content: []byte(test.content)}
				expectedBody, expectedFindings := f.parseBody(configFileSchema)

				actualBody, actualFindings := cache.parseFile(f, dialect{})
				if !reflect.DeepEqual(actualBody, expectedBody) || !reflect.DeepEqual(actualFindings, expectedFindings) {
					t.Errorf("the cached result for %s differs from the result of parseBody", f.name)
				}
			}
		})
	}
}

func TestCloneWithFilenamePreservesPointerIdentity(t *testing.T) {
	body, _ := parseNative([]byte(sourceWithAllNodeTypes), "first.tf")
	attributes := cloneWithFilename(body, "second.tf").Blocks[0].Body.Attributes

	expected := cty.TupleVal([]cty.Value{cty.NumberIntVal(1), cty.NumberIntVal(2)})
	actual, diags := attributes["splat"].Expr.Value(&hcl.EvalContext{})
	if diags.HasErrors() || !actual.RawEquals(expected) {
		t.Errorf("splat = %#v, %v; expected %#v", actual, diags, expected)
	}
	condition := attributes["logic"].Expr.(*hclsyntax.ConditionalExpr).Condition
	if condition.(*hclsyntax.BinaryOpExpr).Op != hclsyntax.OpLogicalOr {
		t.Error("the operator of the cloned condition is not the pointer hclsyntax.OpLogicalOr")
	}
}
