package eval_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/go-version"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/addr"
	"willapply/internal/engine"
	"willapply/internal/eval"
	"willapply/internal/schema"
	"willapply/internal/testutil/evaltest"
)

// parseEngine parses a selector of the form PRODUCT@VERSION.
func parseEngine(selector string) engine.Engine {
	product, number, _ := strings.Cut(selector, "@")
	parsed := version.Must(version.NewVersion(number))
	return engine.Engine{Product: engine.Product(product), Version: parsed, Basis: engine.Specified}
}

// TestFunctionResultsDependOnEngine has the results of the real binaries, encoded as JSON.
func TestFunctionResultsDependOnEngine(t *testing.T) {
	const failure = "failure"
	files := map[string]string{"a.txt": "x", "_b.txt": "y", "t.tpl": "${a}", "nested.tpl": `${templatefile("a.txt", {})}`}
	tests := []struct{ expr, engines, expected string }{
		{`fileset(".", "[!_]*.txt")`, "terraform@1.15.5", `["_b.txt"]`},
		{`fileset(".", "[!_]*.txt")`, "tofu@1.13.14", `["a.txt"]`},
		{`fileset(".", "{a,{_b,c}}.txt")`, "terraform@1.15.5", `["_b.txt"]`},
		{`fileset(".", "{a,{_b,c}}.txt")`, "tofu@1.13.14", `["_b.txt","a.txt"]`},
		{`cidrcontains("010.0.0.0/8", "10.0.0.1")`, "terraform@1.15.5", failure},
		{`cidrcontains("010.0.0.0/8", "10.0.0.1")`, "tofu@1.13.14", `true`},
		{`cidrcontains("10.0.0.0/8", "::ffff:10.0.0.1")`, "terraform@1.15.5", failure},
		{`cidrcontains("10.0.0.0/8", "::ffff:10.0.0.1")`, "tofu@1.13.14", `true`},
		{`cidrcontains("::/0", "::ffff:10.0.0.1")`, "terraform@1.15.5 tofu@1.13.14", failure},
		{`cidrsubnets("fd00::/16", 1, 48, 40, 48)`, "terraform@1.15.5 tofu@1.12.16", failure},
		{
			`cidrsubnets("fd00::/16", 1, 48, 40, 48)`,
			"tofu@1.13.14",
			`["fd00::/17","fd00:8000::/64","fd00:8000:0:100::/56","fd00:8000:0:200::/64"]`,
		},
		{`yamldecode("c:\n  <<:\n  - {x: 1}")`, "terraform@1.15.5 tofu@1.11.5", failure},
		{`yamldecode("c:\n  <<:\n  - {x: 1}")`, "tofu@1.12.16 tofu@1.13.14", `{"c":{"x":1}}`},
		{`yamldecode("a: &a [{x: 1}]\nc:\n  <<: *a")`, "terraform@1.15.5 tofu@1.11.5", failure},
		{`yamldecode("a: &a [{x: 1}]\nc:\n  <<: *a")`, "tofu@1.12.16 tofu@1.13.14", `{"a":[{"x":1}],"c":{"x":1}}`},
		{
			`yamldecode("a: |\n  <<: [x]\nb: {\"<<:\": [1]}")`,
			"terraform@1.15.5 tofu@1.13.14",
			`{"a":"\u003c\u003c: [x]\n","b":{"\u003c\u003c:":[1]}}`,
		},
		{`element(["a", "b"], -1)`, "terraform@1.11.2 tofu@1.9.1", failure},
		{`element(["a", "b"], -1)`, "terraform@1.13.5 terraform@1.15.5 tofu@1.11.5 tofu@1.13.14", `"b"`},
		{`element(tolist(["a", "b"]), -3)`, "terraform@1.9.8 tofu@1.9.1", failure},
		{`element(tolist(["a", "b"]), -3)`, "terraform@1.10.3 terraform@1.15.5 tofu@1.11.5 tofu@1.13.14", `"b"`},
		{`nonsensitive("a")`, "terraform@1.5.7", failure},
		{`nonsensitive("a")`, "terraform@1.7.5 terraform@1.15.5 tofu@1.13.14", `"a"`},
		{`merge(true ? null : {a = 1})`, "terraform@1.15.5 tofu@1.12.16", failure},
		{`merge(true ? null : {a = 1})`, "tofu@1.13.14", `{}`},
		{`merge(true ? null : {a = 1}, null)`, "terraform@1.15.5 tofu@1.13.14", `{}`},
		{`signum(0.5)`, "terraform@1.15.5 tofu@1.13.14", failure},
		{`contains(["a", null], tostring(null))`, "terraform@1.15.5 tofu@1.12.16", failure},
		{`contains(["a", null], tostring(null))`, "tofu@1.13.14", `true`},
		{`jsondecode("{\"a\":1,\"a\":\"x\"}")`, "terraform@1.11.2 tofu@1.9.1", `{"a":"x"}`},
		{
			`jsondecode("{\"a\":1,\"a\":\"x\"}")`,
			"terraform@1.13.5 terraform@1.15.5 tofu@1.11.5 tofu@1.13.14",
			failure,
		},
		{`timeadd("2020-01-01T1:02:03Z", "1h")`, "terraform@1.5.7", `"2020-01-01T02:02:03Z"`},
		{`timeadd("2020-01-01T1:02:03Z", "1h")`, "terraform@1.7.5 terraform@1.15.5 tofu@1.13.14", failure},
		{`formatdate("YYYY", "2020-01-01T01:02:03,5Z")`, "terraform@1.5.7", `"2020"`},
		{`formatdate("YYYY", "2020-01-01T01:02:03,5Z")`, "terraform@1.7.5 terraform@1.15.5 tofu@1.13.14", failure},
		{`templatestring(local.template, {a = 1})`, "terraform@1.8.5", failure},
		{`templatestring(local.template, {a = 1})`, "terraform@1.9.8 terraform@1.15.5", `"1"`},
		{`templatestring(local.template, {a = 1})`, "tofu@1.13.14", `1`},
		{`templatestring(local.template, {a = [1]})`, "terraform@1.15.5", failure},
		{`templatestring(local.template, {a = [1]})`, "tofu@1.13.14", `[1]`},
		{`templatestring("x", {})`, "terraform@1.15.5", failure},
		{`templatestring("x", {})`, "tofu@1.13.14", `"x"`},
		{`templatefile("t.tpl", {a = 1, "b c" = 1})`, "terraform@1.15.5 tofu@1.13.14", failure},
		{`templatefile("t.tpl", {a = null})`, "terraform@1.10.3 tofu@1.13.14", `null`},
		{`templatefile("t.tpl", {a = null})`, "terraform@1.11.2 terraform@1.15.5", failure},
		{`templatefile("nested.tpl", {})`, "terraform@1.15.5", failure},
		{`templatefile("nested.tpl", {})`, "tofu@1.13.14", `"x"`},
	}
	for _, test := range tests {
		for selector := range strings.FieldsSeq(test.engines) {
			t.Run(selector+" "+test.expr, func(t *testing.T) {
				options := eval.Options{Engine: parseEngine(selector)}
				c := evaltest.Config{Main: `locals { template = "$${a}" }`, Files: files, Options: options}
				expr := "try(jsonencode(" + test.expr + `), "` + failure + `")`
				actual := evaltest.ParseExpr(t, evaltest.NewEvaluator(t, c), expr).Value()
				if !actual.RawEquals(cty.StringVal(test.expected)) {
					t.Errorf("result = %#v, expected %s", actual, test.expected)
				}
			})
		}
	}
}

func TestFilesetKeepsParentElementsOfPattern(t *testing.T) {
	ev := evaltest.NewEvaluator(t, evaltest.Config{})
	expected := "../" + filepath.Base(ev.Files.RootDirectory) + "/main.tf"
	actual := evaltest.ParseExpr(t, ev, `one(fileset(".", "`+expected+`"))`).Value()
	if !actual.RawEquals(cty.StringVal(expected)) {
		t.Errorf("result = %#v, expected %s", actual, expected)
	}
}

func TestEngineErrorIsWarningForInferredEngine(t *testing.T) {
	for basis, expected := range map[engine.Basis]string{engine.Pinned: "error", engine.OnPath: "warning"} {
		options := eval.Options{Engine: parseEngine("terraform@1.5.7")}
		options.Engine.Basis = basis
		c := evaltest.Config{Main: `locals { last = element(["a"], -1) }`, Options: options}
		problems := evaltest.NewEvaluator(t, c).CollectProblems()
		if len(problems) != 1 || problems[0].Severity() != expected {
			t.Errorf("%s: problems = %v, expected one %s", basis, problems, expected)
		}
	}
}

// blockSchemas gives every type a block that the provider plans as empty if absent, and one that it may compute.
type blockSchemas struct{ isExact bool }

func (s blockSchemas) Schema(addr.Provider, schema.Name) (resource *schema.Resource, isExact bool) {
	fields := schema.Fields{{Name: "size", Flags: schema.Optional}}
	return &schema.Resource{Fields: schema.Fields{
		{Name: "computed", Flags: schema.Block, Nesting: schema.List, Fields: fields},
		{Name: "optional", Flags: schema.Block | schema.KnownAtPlan, Nesting: schema.List, Fields: fields},
	}}, s.isExact
}

func TestAbsentBlockIsEmptyOnlyIfPlannedAsEmpty(t *testing.T) {
	tests := []struct {
		name, block                string
		isExact, mayExist, isEmpty bool
	}{
		{name: "new object", block: "optional", isExact: true, isEmpty: true},
		{name: "computed block", block: "computed", isExact: true},
		{name: "other provider version", block: "optional"},
		{name: "existing object", block: "optional", isExact: true, mayExist: true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			loaded := evaltest.NewEvaluator(t, evaltest.Config{Main: `resource "test_server" "a" {}`})
			options := loaded.Options
			options.Schemas = blockSchemas{isExact: test.isExact}
			options.MayExist = test.mayExist
			length := evaltest.ParseExpr(t, loaded.CloneWithOptions(options), "length(test_server.a."+test.block+")").Value()
			if actual := length.RawEquals(cty.Zero); actual != test.isEmpty {
				t.Errorf("length = %#v, expected an empty list: %t", length, test.isEmpty)
			}
		})
	}
}
