package funcs

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/engine"
	"willapply/internal/limit"
)

// evalExpr evaluates content with the newest OpenTofu's functions, in a directory that contains a.txt.
func evalExpr(t *testing.T, content string) (cty.Value, hcl.Diagnostics) {
	t.Helper()
	directory := t.TempDir()
	if err := os.WriteFile(filepath.Join(directory, "a.txt"), []byte("hello"), 0o600); err != nil {
		t.Fatal(err)
	}
	expr, diags := hclsyntax.ParseExpression([]byte(content), "expr.tf", hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	return expr.Value(&hcl.EvalContext{
		Functions: NewTable(directory, engine.FindNewest(engine.OpenTofu)),
		Variables: map[string]cty.Value{
			"unknown":   cty.UnknownVal(cty.String),
			"ephemeral": cty.StringVal("x").Mark(Ephemeral),
		},
	})
}

func TestFunctionResults(t *testing.T) {
	tests := []struct {
		expr     string
		expected cty.Value
	}{
		{expr: `cidrcontains("10.0.0.0/8", "10.1.2.3")`, expected: cty.True},
		{expr: `cidrcontains("10.0.0.0/16", "10.0.0.0/8")`, expected: cty.False},
		{expr: `join("", distinct(["b", "a", "b"]))`, expected: cty.StringVal("ba")},
		{expr: `length(distinct([1, 2, 1]))`, expected: cty.NumberIntVal(2)},
		{expr: `urldecode("a%20b+c")`, expected: cty.StringVal("a b c")},
		{expr: `base64gunzip("H4sIAAAAAAAAA8tIzcnJBwCGphA2BQAAAA==")`, expected: cty.StringVal("hello")},
		{expr: `file("a.txt")`, expected: cty.StringVal("hello")},
		{expr: `filemd5("a.txt")`, expected: cty.StringVal("5d41402abc4b2a76b9719d911017c592")},
		{expr: `file(abspath("a.txt"))`, expected: cty.StringVal("hello")},
		{expr: `one(fileset(".", "**/*.txt"))`, expected: cty.StringVal("a.txt")},
		{expr: `sum([for s in ["1", "2", "1"] : jsondecode(s)])`, expected: cty.NumberIntVal(4)},
		{expr: `yamldecode("a: &x b\nc: *x").c`, expected: cty.StringVal("b")},
		{expr: `sensitive("a")`, expected: cty.StringVal("a").Mark(Sensitive)},
		{expr: `nonsensitive(sensitive(ephemeral))`, expected: cty.StringVal("x").Mark(Ephemeral)},
		{expr: `issensitive(sensitive("a"))`, expected: cty.True},
		{expr: `issensitive(unknown)`, expected: cty.UnknownVal(cty.Bool)},
		{expr: `ephemeralasnull({ a = ephemeral }).a`, expected: cty.NullVal(cty.String)},
		{expr: `assumenotnull(unknown) == null`, expected: cty.False},
		{expr: `assumeequal(unknown, "a")`, expected: cty.StringVal("a")},
		{expr: `provider::terraform::encode_expr(["a"])`, expected: cty.StringVal(`["a"]`)},
		{expr: `provider::terraform::encode_tfvars({ a = 1 })`, expected: cty.StringVal("a = 1\n")},
		{expr: `provider::terraform::decode_tfvars("a = true").a`, expected: cty.True},
	}
	for _, test := range tests {
		t.Run(test.expr, func(t *testing.T) {
			actual, diags := evalExpr(t, test.expr)
			if diags.HasErrors() || !actual.RawEquals(test.expected) {
				t.Errorf("result = %#v, %v, expected %#v", actual, diags, test.expected)
			}
		})
	}
}

func TestFunctionErrors(t *testing.T) {
	tests := []struct{ expr, expectedSubstring string }{
		{expr: `cidrcontains("10.0.0.0/8", "::1")`, expectedSubstring: "same address family"},
		{expr: `file("absent.txt")`, expectedSubstring: `there is no file "absent.txt"`},
		{expr: `file(".")`, expectedSubstring: `cannot read "."`},
		{expr: `assumenotnull(tostring(null))`, expectedSubstring: errAssumptionViolated.Error()},
		{expr: `assumeequal("a", "b")`, expectedSubstring: errAssumptionViolated.Error()},
		{expr: `assumelistlengthmax(["a", "b"], 1)`, expectedSubstring: errAssumptionViolated.Error()},
		{expr: `jsondecode("1e99999")`, expectedSubstring: limit.ErrDigits.Error()},
		{expr: `provider::terraform::encode_tfvars({ "a b" = 1 })`, expectedSubstring: "not a valid variable name"},
	}
	for _, test := range tests {
		t.Run(test.expr, func(t *testing.T) {
			_, diags := evalExpr(t, test.expr)
			if !diags.HasErrors() || !strings.Contains(diags[0].Detail, test.expectedSubstring) {
				t.Errorf("diagnostics = %v, expected an error with %q", diags, test.expectedSubstring)
			}
		})
	}
}

func TestCheckEstimatedSize(t *testing.T) {
	tests := []struct {
		function, args string
		expected       limit.ExceededError
	}{
		{function: "indent", args: `[4, "a\nb"]`},
		{function: "indent", args: `[1e9, "a"]`, expected: limit.ErrValueSize},
		{function: "indent", args: `[unknown]`},
		{function: "setproduct", args: `[range(100), range(100)]`},
		{function: "setproduct", args: `[range(100), range(100), range(100)]`, expected: limit.ErrValueSize},
		{function: "format", args: `["%10d%%", 1]`},
		{function: "format", args: `["%999999999d", 1]`, expected: limit.ErrValueSize},
		{function: "format", args: `["%s", "1e99999"]`},
		{function: "format", args: `["%[2]d", 1, "1e99999"]`, expected: limit.ErrDigits},
		{function: "formatlist", args: `["%999999d", range(200)]`, expected: limit.ErrValueSize},
		{function: "replace", args: `[format("%20000s", ""), "/x/", format("%20000s", "")]`},
		{function: "replace", args: `[format("%20000s", ""), " ", format("%20000s", "")]`, expected: limit.ErrValueSize},
	}
	for _, test := range tests {
		t.Run(test.function+test.args, func(t *testing.T) {
			args, diags := evalExpr(t, test.args)
			if diags.HasErrors() {
				t.Fatal(diags)
			}
			actual := CheckEstimatedSize(test.function, args.AsValueSlice(), &limit.SizeCache{})
			if actual != test.expected {
				t.Errorf("error = %q, expected %q", actual, test.expected)
			}
		})
	}
}

func TestConvertToCollectionConvertsOnlyLargeUniformValues(t *testing.T) {
	tests := []struct {
		name, expr        string
		target            cty.Type
		expectsCollection bool
	}{
		{name: "large tuple", expr: `[for n in range(16) : n]`, target: cty.Set(cty.String), expectsCollection: true},
		{name: "large object", expr: `{ for n in range(16) : n => n }`, target: cty.Map(cty.Number), expectsCollection: true},
		{name: "small tuple", expr: `[1, 2]`, target: cty.List(cty.Number)},
		{name: "mixed types", expr: `[for n in range(16) : [n, "a"][n % 2]]`, target: cty.List(cty.String)},
		{name: "untyped target", expr: `[for n in range(16) : n]`, target: cty.DynamicPseudoType},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			value, diags := evalExpr(t, test.expr)
			if diags.HasErrors() {
				t.Fatal(diags)
			}
			actual := ConvertToCollection(value, test.target)
			if actual.Type().IsCollectionType() != test.expectsCollection || actual.LengthInt() != value.LengthInt() {
				t.Errorf("result = %#v, expected a collection: %t", actual, test.expectsCollection)
			}
		})
	}
}
