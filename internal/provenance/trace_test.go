package provenance

import (
	"slices"
	"strings"
	"testing"

	"willapply/internal/diag"
	"willapply/internal/eval"
	"willapply/internal/testutil/evaltest"
)

var traceConfig = evaltest.Config{
	Main: `
		variable "tier" {}
		variable "zone" { default = "east" }
		variable "pools" { type = list(object({ min = optional(number, 3) })) }
		locals {
			first    = ["a", "b"]
			second   = ["d", "c"]
			sizes    = { gold = 8, silver = 4 }
			override = { gold = 9 }
			alias    = local.sizes
			is_large = true
			cycle    = local.cycle
			many     = [for n in range(100) : n]
		}
		resource "test_server" "a" {
			for_each = local.sizes
			name     = each.key
			size     = each.value
			policy   = "{}"
			disk { size = 10 }
		}
		module "m" {
			source = "./child"
			name   = "web"
		}`,
	Files: map[string]string{
		"terraform.tfvars": "tier = \"gold\"\npools = [{ min = 1 }, {}]",
		"child/main.tf":    "variable \"name\" {}\noutput \"name\" { value = var.name }",
	},
}

func parseExpr(t *testing.T, c evaltest.Config, content string) eval.ScopedExpr {
	t.Helper()
	return evaltest.ParseExpr(t, evaltest.NewEvaluator(t, c), content)
}

func TestTraceOriginFindsTheDefinition(t *testing.T) {
	tests := []struct{ name, expr, expected string }{
		{name: "literal", expr: `"a"`, expected: `"a" is "a"`},
		{name: "variable file", expr: `var.tier`, expected: `tier = "gold"`},
		{name: "variable default", expr: `"${var.zone}"`, expected: `var.zone defaults to "east"`},
		{name: "optional attribute that is set", expr: `var.pools[0].min`, expected: `pools[0].min = 1`},
		{name: "optional attribute default", expr: `var.pools[1].min`, expected: `var.pools[1].min defaults to 3`},
		{name: "computed index", expr: `local.alias[var.tier]`, expected: `local.sizes.gold = 8`},
		{name: "conditional", expr: `(false ? local.first : local.second)[0]`, expected: `local.second[0] = "d"`},
		{name: "module output", expr: `module.m.name`, expected: `name = "web"`},
		{name: "each.value", expr: `test_server.a["silver"].size`, expected: `local.sizes.silver = 4`},
		{name: "each.key", expr: `test_server.a["gold"].name`, expected: `local.sizes has the key "gold"`},
		{
			name:     "nested block",
			expr:     `test_server.a["gold"].disk[0].size`,
			expected: `test_server.a["gold"].disk[0].size = 10`,
		},
		{name: "for with a filter", expr: `[for s in local.first : s if s != "a"][0]`, expected: `local.first[1] = "b"`},
		{name: "for with grouping", expr: `{ for s in local.first : "k" => s... }.k[1]`, expected: `local.first[1] = "b"`},
		{name: "splat", expr: `([local.sizes][*].silver)[0]`, expected: `local.sizes.silver = 4`},
		{name: "set conversion reorders", expr: `tolist(toset(local.second))[0]`, expected: `local.second[1] = "c"`},
		{name: "merge uses the last", expr: `merge(local.sizes, local.override).gold`, expected: `local.override.gold = 9`},
		{name: "expanded argument", expr: `merge([local.sizes, {}]...).silver`, expected: `local.sizes.silver = 4`},
		{name: "concat", expr: `concat(local.first, local.second)[2]`, expected: `local.second[0] = "d"`},
		{name: "flatten", expr: `flatten([[local.first], local.second])[1]`, expected: `local.first[1] = "b"`},
		{name: "element wraps around", expr: `element(local.first, 3)`, expected: `local.first[1] = "b"`},
		{name: "slice", expr: `slice(local.first, 1, 2)[0]`, expected: `local.first[1] = "b"`},
		{name: "reverse", expr: `reverse(local.first)[0]`, expected: `local.first[1] = "b"`},
		{name: "sort", expr: `sort(local.second)[0]`, expected: `local.second[1] = "c"`},
		{name: "values", expr: `values(local.sizes)[1]`, expected: `local.sizes.silver = 4`},
		{name: "keys", expr: `keys(local.sizes)[1]`, expected: `local.sizes has the key "silver"`},
		{name: "zipmap", expr: `zipmap(local.first, local.second).b`, expected: `local.second[1] = "c"`},
		{name: "lookup hit", expr: `lookup(local.sizes, "gold", 0)`, expected: `local.sizes.gold = 8`},
		{name: "lookup miss", expr: `lookup(local.sizes, "tin", var.zone)`, expected: `var.zone defaults to "east"`},
		{name: "try", expr: `try(local.sizes.tin, var.tier)`, expected: `tier = "gold"`},
		{name: "coalesce", expr: `coalesce("", null, var.tier)`, expected: `tier = "gold"`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			actual := TraceOrigin(parseExpr(t, traceConfig, test.expr)).FormatOrigin()
			if actual != test.expected {
				t.Errorf("origin of %s is %s, expected %s", test.expr, actual, test.expected)
			}
		})
	}
}

func TestTraceOriginClassifiesTheTerminal(t *testing.T) {
	tests := []struct {
		name, expr         string
		expectedKind       OriginKind
		expectedInputCount int
	}{
		{name: "constant", expr: `local.is_large`, expectedKind: Computed},
		{name: "template", expr: `"${var.tier}-${var.zone}"`, expectedKind: Computed, expectedInputCount: 3},
		{name: "all instances", expr: `test_server.a`, expectedKind: Computed, expectedInputCount: 2},
		{name: "computed attribute", expr: `test_server.a["gold"].id`, expectedKind: Provided},
		{name: "rewritten argument", expr: `test_server.a["gold"].policy`, expectedKind: Provided},
		{name: "impure function", expr: `uuid()`, expectedKind: ImpureCall},
		{name: "reference cycle", expr: `local.cycle`, expectedKind: KnownAtPlan},
		{name: "undeclared local", expr: `local.absent`, expectedKind: KnownAtPlan},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			actual := TraceOrigin(parseExpr(t, traceConfig, test.expr))
			if actual.Kind != test.expectedKind || len(actual.Inputs) != test.expectedInputCount {
				t.Errorf("kind = %d with %d inputs, expected %d with %d",
					actual.Kind, len(actual.Inputs), test.expectedKind, test.expectedInputCount)
			}
		})
	}
}

func TestTraceBoundedStopsAtLargeCollections(t *testing.T) {
	expr := parseExpr(t, traceConfig, `local.many[5]`)
	if actual := TraceBounded(expr).Kind; actual != KnownAtPlan {
		t.Errorf("TraceBounded kind = %d, expected KnownAtPlan", actual)
	}
	if actual := TraceOrigin(expr).Kind; actual != Computed {
		t.Errorf("TraceOrigin kind = %d, expected Computed", actual)
	}
}

func listNoteTexts(notes []diag.Note) (texts []string) {
	for _, note := range notes {
		texts = append(texts, note.Text)
	}
	return texts
}

func TestBuildNotesDescribesInputsAndSteps(t *testing.T) {
	tests := []struct {
		name, expr string
		expected   []string
	}{
		{name: "direct reference", expr: `var.tier`},
		{name: "intermediate local", expr: `local.alias.gold`, expected: []string{"local.alias.gold"}},
		{name: "module output", expr: `module.m.name`, expected: []string{"module.m.name"}},
		{name: "index key", expr: `local.sizes[var.tier]`, expected: []string{`tier = "gold"  selects the entry`}},
		{
			name:     "condition",
			expr:     `local.is_large ? 8 : 1`,
			expected: []string{"local.is_large = true  determines the condition"},
		},
		{
			name:     "repeated input is described once",
			expr:     `"${var.tier}-${upper(var.tier)}"`,
			expected: []string{`tier = "gold"  is an input of the value`},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			actual := listNoteTexts(TraceOrigin(parseExpr(t, traceConfig, test.expr)).BuildNotes())
			if !slices.Equal(actual, test.expected) {
				t.Errorf("notes = %q, expected %q", actual, test.expected)
			}
		})
	}
}

func TestFindInvalidInputSelectsTheEditablePart(t *testing.T) {
	c := evaltest.Config{Main: `locals {
		valid   = "production"
		invalid = "my_app"
	}`}
	isValid := func(name string) bool { return !strings.ContainsAny(name, "_A") }
	tests := []struct{ name, expr, expected string }{
		{name: "direct reference", expr: `local.invalid`, expected: `"my_app"`},
		{name: "one invalid interpolation", expr: `"${local.valid}-${local.invalid}"`, expected: `"my_app"`},
		{name: "invalid literal part", expr: `"${local.valid}_x"`, expected: `"${local.valid}_x"`},
		{name: "invalid argument of lower", expr: `lower(local.invalid)`, expected: `"my_app"`},
		{name: "upper makes the value invalid", expr: `upper("a")`, expected: `upper("a")`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			path := FindInvalidInput(parseExpr(t, c, test.expr), isValid, nil)
			if actual := formatSnippet(path.Origin().ScopedExpr); actual != test.expected {
				t.Errorf("origin = %s, expected %s", actual, test.expected)
			}
		})
	}
}

func TestFindReversedEntry(t *testing.T) {
	c := evaltest.Config{Main: `locals {
		swapped   = { NEW = "OLD" }
		duplicate = { NEW = "OLD", LEGACY = "OLD" }
	}`}
	isValid := func(value string) bool { return value == "NEW" }
	tests := []struct{ name, expr, expected string }{
		{name: "lookup hits the entry", expr: `lookup(local.swapped, "NEW", "")`, expected: `local.swapped.NEW = "OLD"`},
		{name: "lookup misses the entry", expr: `lookup(local.swapped, "OLD", "OLD")`, expected: `local.swapped.NEW = "OLD"`},
		{name: "another key has the same value", expr: `lookup(local.duplicate, "NEW", "")`},
		{name: "unrelated default", expr: `lookup(local.swapped, "OTHER", "OLD")`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var actual string
			if entry, _, found := FindReversedEntry(TraceOrigin(parseExpr(t, c, test.expr)), isValid); found {
				actual = entry.FormatOrigin()
			}
			if actual != test.expected {
				t.Errorf("entry = %q, expected %q", actual, test.expected)
			}
		})
	}
}
