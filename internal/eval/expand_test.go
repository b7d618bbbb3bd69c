package eval_test

import (
	"slices"
	"testing"

	"willapply/internal/config"
	"willapply/internal/eval"
	"willapply/internal/testutil/evaltest"
)

func appendCondition(description, condition string) string {
	if condition == "" {
		return description
	}
	return description + " if " + condition
}

func TestInstancesExpandsRepetition(t *testing.T) {
	tests := []struct {
		name, main string
		expected   []string
	}{
		{name: "single instance", main: `resource "t" "a" {}`, expected: []string{"t.a"}},
		{name: "count", main: `resource "t" "a" { count = "2" }`, expected: []string{"t.a[0]", "t.a[1]"}},
		{name: "zero count", main: `resource "t" "a" { count = 0 }`},
		{name: "invalid count", main: `resource "t" "a" { count = -1 }`},
		{name: "disabled", main: "resource \"t\" \"a\" {\nlifecycle { enabled = false }\n}"},
		{
			name:     "for_each over a set",
			main:     `resource "t" "a" { for_each = toset(["y", "x", "y"]) }`,
			expected: []string{`t.a["x"]`, `t.a["y"]`},
		},
		{
			name:     "map with an unknown value",
			main:     `resource "t" "a" { for_each = { x = var.unset } }`,
			expected: []string{`t.a["x"]`},
		},
		{
			name:     "set with an unknown element",
			main:     `resource "t" "a" { for_each = toset(["x", tostring(var.unset)]) }`,
			expected: []string{"t.a[*] if t.a has any instances"},
		},
		{
			name: "empty result of a conditional with an unknown type",
			main: `resource "t" "a" { for_each = false ? var.unset : {} }`,
		},
		{
			name:     "module with count",
			main:     "module \"m\" {\nsource = \"./child\"\ncount = 2\n}",
			expected: []string{"module.m[0].t.b", "module.m[1].t.b"},
		},
		{
			name:     "module with an unknown count",
			main:     "module \"m\" {\nsource = \"./child\"\ncount = var.unset\n}",
			expected: []string{"module.m[*].t.b if module.m has any instances"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			ev := evaltest.NewEvaluator(t, evaltest.Config{
				Main:  test.main + "\nvariable \"unset\" {}",
				Files: map[string]string{"child/main.tf": `resource "t" "b" {}`},
			})

			var actual []string
			for instance := range ev.Root.Instances() {
				actual = append(actual, appendCondition(instance.Address(), instance.Condition))
			}
			if !slices.Equal(actual, test.expected) {
				t.Errorf("instances = %q, expected %q", actual, test.expected)
			}
		})
	}
}

func TestBlocksExpandsDynamicBlocks(t *testing.T) {
	tests := []struct {
		name, forEach string
		expected      []string
	}{
		{name: "list", forEach: `[5, 6]`, expected: []string{"[0, 5]", "[1, 6]"}},
		{name: "map", forEach: `{ a = 5 }`, expected: []string{`["a", 5]`}},
		{name: "set", forEach: `toset([5])`, expected: []string{"[5, 5]"}},
		{name: "empty", forEach: `[]`},
		{
			name:     "unknown",
			forEach:  `var.unset`,
			expected: []string{"[(unknown), (unknown)] if the for_each of dynamic block disk is not empty"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			ev := evaltest.NewEvaluator(t, evaltest.Config{Main: `
				variable "unset" {}
				resource "t" "a" {
					dynamic "disk" {
						for_each = ` + test.forEach + `
						iterator = item
						content { pair = [item.key, item.value] }
					}
				}`,
			})

			var actual []string
			for _, block := range slices.Collect(ev.Root.Instances())[0].ListBlocks("disk") {
				actual = append(actual, appendCondition(eval.FormatValue(block.Arg("pair").Value), block.Condition))
			}
			if !slices.Equal(actual, test.expected) {
				t.Errorf("blocks = %q, expected %q", actual, test.expected)
			}
		})
	}
}

func TestSetInputInvalidatesOnlyDependents(t *testing.T) {
	ev := evaltest.NewEvaluator(t, evaltest.Config{
		Main: `
			variable "replicas" { default = 1 }
			locals { constant = 1 }
			resource "test_server" "a" {
				count = var.replicas
				size  = count.index
			}`,
		Options: eval.Options{Incremental: true},
	})
	assertSizes := func(expected string) {
		t.Helper()
		if actual := formatResult(t, ev, `test_server.a[*].size`); actual != expected {
			t.Errorf("sizes = %s, expected %s", actual, expected)
		}
	}
	haveSizesChanged := ev.WatchReads(func() { assertSizes("[0]") })
	hasConstantChanged := ev.WatchReads(func() { ev.Root.Local("constant") })

	ev.SetInput("replicas", config.Input{Expr: evaltest.ParseExpr(t, ev, "2").Expr})
	if !haveSizesChanged() || hasConstantChanged() {
		t.Errorf("changed: sizes %t, constant %t, expected only sizes", haveSizesChanged(), hasConstantChanged())
	}
	assertSizes("[0, 1]")

	ev.SetInput("replicas", config.Input{})
	assertSizes("[0]")
}
