package eval_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/go-version"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/engine"
	"willapply/internal/eval"
	"willapply/internal/testutil/evaltest"
)

// valueTest is an expression and its formatted value, or "error" if its evaluation fails.
type valueTest struct{ name, expr, expected string }

func runValueTests(t *testing.T, c evaltest.Config, tests []valueTest) {
	t.Helper()
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			actual := formatResult(t, evaltest.NewEvaluator(t, c), test.expr)
			if actual != test.expected {
				t.Errorf("%s = %s, expected %s", test.expr, actual, test.expected)
			}
		})
	}
}

func formatResult(t *testing.T, ev *eval.Evaluator, content string) string {
	t.Helper()
	expr := evaltest.ParseExpr(t, ev, content)
	value, ok := expr.Scope.TryEval(expr.Expr)
	if !ok {
		return "error"
	}
	return eval.FormatWithin(value, 200)
}

func TestEvalKnownValues(t *testing.T) {
	c := evaltest.Config{
		Main: `locals {
			sizes   = { small = 1, large = 8 }
			servers = [{ id = "a" }, { id = "b" }]
		}`,
		Files: map[string]string{
			"greeting.tftpl":  "hello ${name}",
			"recursive.tftpl": `${templatefile("recursive.tftpl", {})}`,
		},
	}
	runValueTests(t, c, []valueTest{
		{name: "arithmetic", expr: `-(1 + 2) * 3`, expected: `-9`},
		{name: "string template", expr: `"n-${local.sizes.large}"`, expected: `"n-8"`},
		{name: "template directive", expr: `"%{for n in [1, 2]}${n};%{endfor}"`, expected: `"1;2;"`},
		{name: "computed index", expr: `local.sizes[lower("SMALL")]`, expected: `1`},
		{name: "splat", expr: `local.servers[*].id`, expected: `["a", "b"]`},
		{name: "splat of an object", expr: `local.sizes[*].small`, expected: `[1]`},
		{name: "for with a filter", expr: `[for k, v in local.sizes : k if v > 1]`, expected: `["large"]`},
		{name: "for with grouping", expr: `{ for s in local.servers : "k" => s.id... }`, expected: `{ k = ["a", "b"] }`},
		{name: "inner symbol shadows outer", expr: `[for v in [1] : [for v in [v + 1] : v]]`, expected: `[[2]]`},
		{name: "computed object key", expr: `{ (local.servers[0].id) = 1, b = 2 }`, expected: `{ a = 1, b = 2 }`},
		{name: "conditional unifies types", expr: `true ? 1 : "x"`, expected: `"1"`},
		{name: "error in the unselected result", expr: `true ? 1 : local.sizes.absent`, expected: `1`},
		{name: "conditional without a common type", expr: `true ? [1] : "x"`, expected: `error`},
		{name: "comparison with null", expr: `[local.sizes == null, null != null]`, expected: `[false, false]`},
		{name: "try skips an error", expr: `try(local.sizes.absent, 2)`, expected: `2`},
		{name: "try without a valid argument", expr: `try(local.sizes.absent, [][0])`, expected: `error`},
		{name: "can", expr: `[can(local.sizes.small), can(local.sizes.absent)]`, expected: `[true, false]`},
		{name: "lookup converts the default", expr: `lookup(tomap({ a = "x" }), "b", 1)`, expected: `"1"`},
		{name: "lookup without a default", expr: `lookup(local.sizes, "absent")`, expected: `error`},
		{name: "element wraps around", expr: `element(["a", "b"], 3)`, expected: `"b"`},
		{name: "keys of a map", expr: `keys(tomap(local.sizes))`, expected: `["large", "small"]`},
		{name: "expanded argument", expr: `max([1, 5, 3]...)`, expected: `5`},
		{name: "core namespace", expr: `core::upper("a")`, expected: `"A"`},
		{name: "convert", expr: `convert(["1"], list(number))`, expected: `[1]`},
		{name: "templatefile", expr: `templatefile("greeting.tftpl", { name = "x" })`, expected: `"hello x"`},
		{name: "missing template variable", expr: `templatefile("greeting.tftpl", {})`, expected: `error`},
		{name: "recursive template", expr: `templatefile("recursive.tftpl", {})`, expected: `(unknown)`},
		{name: "templatestring", expr: `templatestring("$${a + 1}!", { a = 1 })`, expected: `"2!"`},
		{name: "root path", expr: `path.root`, expected: `"."`},
	})
}

func TestEvalUnknownValues(t *testing.T) {
	c := evaltest.Config{Main: `
		variable "word" { type = string }
		variable "flag" { type = bool }
		variable "untyped" {}
		variable "required" {
			type     = string
			nullable = false
		}
		locals { cycle = local.cycle }`,
	}
	runValueTests(t, c, []valueTest{
		{name: "unset variable", expr: `var.word`, expected: `(unknown)`},
		{name: "undeclared variable", expr: `var.absent`, expected: `(unknown)`},
		{name: "reference cycle", expr: `local.cycle`, expected: `(unknown)`},
		{name: "partly unknown tuple", expr: `[1, var.word]`, expected: `[1, (unknown)]`},
		{name: "length ignores unknown elements", expr: `length([1, var.word])`, expected: `2`},
		{name: "length of a set depends on its elements", expr: `length(toset(["a", var.word]))`, expected: `(unknown)`},
		{name: "unknown condition", expr: `var.flag ? 1 : 2`, expected: `(unknown)`},
		{name: "unselected result of unknown type", expr: `true ? 1 : var.untyped`, expected: `(unknown)`},
		{name: "string is unaffected by unification", expr: `true ? "a" : var.untyped`, expected: `"a"`},
		{name: "try of a partly unknown value", expr: `try([var.word], 1)`, expected: `(unknown)`},
		{name: "can of an unknown value", expr: `can(var.word)`, expected: `(unknown)`},
		{name: "nullable variable may be null", expr: `var.word == null`, expected: `(unknown)`},
		{name: "non-nullable variable is not null", expr: `var.required == null`, expected: `false`},
		{name: "function result is not null", expr: `upper(var.word) == null`, expected: `false`},
		{name: "unknown operand may suppress an error", expr: `[][0] || var.flag`, expected: `(unknown)`},
		{name: "impure function", expr: `timestamp()`, expected: `(unknown)`},
		{name: "provider function", expr: `provider::test::parse("a")`, expected: `(unknown)`},
		{name: "unselected workspace", expr: `terraform.workspace`, expected: `(unknown)`},
	})
}

func TestEvalVariablesAndModules(t *testing.T) {
	c := evaltest.Config{
		Main: `
			variable "size" { type = number }
			variable "zone" { default = "a" }
			variable "pool" {
				type    = object({ min = optional(number, 3) })
				default = {}
			}
			variable "hidden" {
				default   = "x"
				sensitive = true
			}
			module "single" {
				source = "./child"
				name   = null
			}
			module "counted" {
				source = "./child"
				count  = 2
				name   = count.index
			}
			module "keyed" {
				source   = "./child"
				for_each = { a = "x" }
				name     = "${each.key}${each.value}"
			}
			module "unloaded" { source = "example/absent/test" }`,
		Files: map[string]string{
			"terraform.tfvars": `size = "4"`,
			"child/main.tf": `
				variable "name" {
					type     = string
					default  = "fallback"
					nullable = false
				}
				output "name" { value = var.name }`,
		},
	}
	runValueTests(t, c, []valueTest{
		{name: "input is converted", expr: `var.size`, expected: `4`},
		{name: "default", expr: `var.zone`, expected: `"a"`},
		{name: "optional attribute default", expr: `var.pool.min`, expected: `3`},
		{name: "sensitive mark propagates", expr: `upper(var.hidden)`, expected: `(sensitive)`},
		{name: "nonsensitive", expr: `nonsensitive(var.hidden)`, expected: `"x"`},
		{name: "default replaces null", expr: `module.single.name`, expected: `"fallback"`},
		{name: "module with count", expr: `module.counted[*].name`, expected: `["0", "1"]`},
		{name: "module with for_each", expr: `module.keyed`, expected: `{ a = { name = "ax" } }`},
		{name: "index out of range", expr: `module.counted[2].name`, expected: `error`},
		{name: "undeclared output", expr: `module.single.absent`, expected: `error`},
		{name: "module that is not installed", expr: `module.unloaded.name`, expected: `(unknown)`},
	})
}

func TestEvalResourceAttributes(t *testing.T) {
	c := evaltest.Config{Main: `
		provider "aws" { region = "cn-north-1" }
		data "aws_partition" "current" {}
		data "aws_partition" "deferred" { depends_on = [test_server.a] }
		resource "test_server" "a" {
			name    = "web"
			size    = "2"
			policy  = "{}"
			license = "x"
			tags    = {}
			disk { size = 10 }
			dynamic "disk" {
				for_each = [20]
				content { size = disk.value }
			}
		}
		resource "test_inexact" "a" { name = "web" }
		resource "other_server" "a" {
			name = "web"
			size = 2
		}`,
	}
	runValueTests(t, c, []valueTest{
		{name: "argument is converted", expr: `test_server.a.size`, expected: `2`},
		{name: "computed attribute", expr: `test_server.a.id`, expected: `(unknown)`},
		{name: "argument that the provider rewrites", expr: `test_server.a.policy`, expected: `(unknown)`},
		{name: "empty map may become null", expr: `test_server.a.tags`, expected: `(unknown)`},
		{name: "sensitive attribute", expr: `test_server.a.license`, expected: `(sensitive)`},
		{name: "static and dynamic blocks", expr: `test_server.a.disk[*].size`, expected: `[10, 20]`},
		{name: "exact schema lacks an attribute", expr: `[test_server.a][0].endpoint`, expected: `error`},
		{name: "inexact schema may lack an attribute", expr: `[test_inexact.a][0].endpoint`, expected: `(unknown)`},
		{name: "typo with an inexact schema", expr: `[test_inexact.a][0].regoin`, expected: `error`},
		{name: "keys of an open object", expr: `keys(test_inexact.a)`, expected: `(unknown)`},
		{name: "lookup in an open object", expr: `lookup(test_inexact.a, "endpoint", 1)`, expected: `(unknown)`},
		{
			name:     "conversion of an open object",
			expr:     `convert(test_inexact.a, object({ name = string, endpoint = string }))`,
			expected: `{ endpoint = (unknown), name = "web" }`,
		},
		{name: "string without a schema", expr: `other_server.a.name`, expected: `"web"`},
		{name: "number without a schema may be converted", expr: `other_server.a.size`, expected: `(unknown)`},
		{name: "modeled data source", expr: `data.aws_partition.current.partition`, expected: `"aws-cn"`},
		{name: "deferred data source", expr: `data.aws_partition.deferred.partition`, expected: `(unknown)`},
	})
}

func TestEvalWithPriorState(t *testing.T) {
	attributes := map[string]cty.Value{"id": cty.StringVal("i-1"), "name": cty.StringVal("old"), "size": cty.Zero}
	c := evaltest.Config{
		Main: `resource "test_server" "a" {
			name = "new"
			size = 2
			lifecycle { ignore_changes = [size] }
		}`,
		Options: eval.Options{PriorState: evaltest.State{Action: eval.Updated, Attributes: attributes}},
	}
	runValueTests(t, c, []valueTest{
		{name: "computed attribute is read from the state", expr: `test_server.a.id`, expected: `"i-1"`},
		{name: "argument overrides the state", expr: `test_server.a.name`, expected: `"new"`},
		{name: "state overrides an ignored argument", expr: `test_server.a.size`, expected: `0`},
		{name: "attribute that is not recorded", expr: `test_server.a.arn`, expected: `(unknown)`},
	})
}

func TestShortCircuitDependsOnEngineVersion(t *testing.T) {
	tests := []struct{ version, expected string }{
		{version: "1.5.7", expected: "error"},
		{version: "1.14.0", expected: "true"},
	}
	for _, test := range tests {
		t.Run(test.version, func(t *testing.T) {
			engineVersion := version.Must(version.NewVersion(test.version))
			target := engine.Engine{Product: engine.Terraform, Version: engineVersion, Basis: engine.Specified}
			ev := evaltest.NewEvaluator(t, evaltest.Config{Options: eval.Options{Engine: target}})

			actual := formatResult(t, ev, `true || [][0]`)
			if actual != test.expected || ev.ShortCircuited != (test.expected == "true") {
				t.Errorf("result = %s, ShortCircuited = %t, expected %s", actual, ev.ShortCircuited, test.expected)
			}
		})
	}
}

func TestCachedLoopInvariantDoesNotIncludeIterator(t *testing.T) {
	ev := evaltest.NewEvaluator(t, evaltest.Config{Main: `resource "test_server" "a" {
		count = 3
		size  = sum([for n in range(100) : n]) + sum([for n in range(100) : count.index])
	}`})

	actual := formatResult(t, ev, `test_server.a[*].size`)
	if expected := `[4950, 5050, 5150]`; actual != expected {
		t.Errorf("sizes = %s, expected %s", actual, expected)
	}
}

func TestFormatTruncatesAndRedacts(t *testing.T) {
	tests := []valueTest{
		{name: "long string", expr: `"` + strings.Repeat("a", 30) + `"`, expected: `"aaaaaaaaaaaaaaaaaaaa..."`},
		{name: "long list", expr: `range(10, 99)`, expected: `[10, 11, 12, 13, 14, ...]`},
		{name: "key that is not an identifier", expr: `{ "a b" = null }`, expected: `{ "a b" = null }`},
		{name: "empty object", expr: `{}`, expected: `{}`},
		{name: "marked element", expr: `[1, sensitive(2)]`, expected: `[1, (sensitive)]`},
		{name: "credential without a mark", expr: `{ password = "hunter2x" }`, expected: `{ password = (sensitive) }`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			expr := evaltest.ParseExpr(t, evaltest.NewEvaluator(t, evaltest.Config{}), test.expr)

			actual := eval.FormatWithin(expr.Value(), 20)
			if actual != test.expected {
				t.Errorf("FormatWithin(%s, 20) = %s, expected %s", test.expr, actual, test.expected)
			}
		})
	}
}
