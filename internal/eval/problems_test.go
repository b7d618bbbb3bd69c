package eval_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"willapply/internal/eval"
	"willapply/internal/testutil/evaltest"
)

func collectProblems(t *testing.T, main string) []eval.Problem {
	t.Helper()
	const child = `variable "size" {
		type     = number
		nullable = false
		validation {
			condition     = var.size > 0
			error_message = "Use a positive size."
		}
	}
	locals { selected = [1][var.size - 1] }`
	c := evaltest.Config{Main: main, Files: map[string]string{"child/main.tf": child}}
	return evaltest.NewEvaluator(t, c).CollectProblems()
}

func TestExpressionErrorsNameTheInvalidValue(t *testing.T) {
	tests := []struct{ name, expr, expectedSummary, expectedDetail string }{
		{
			name:            "missing key",
			expr:            `local.sizes.medium`,
			expectedSummary: `local.sizes has no key "medium"`,
			expectedDetail:  `Available keys: large and small.`,
		},
		{
			name:            "missing key in an empty object",
			expr:            `{}[lower("A")]`,
			expectedSummary: `{} has no key "a"`,
			expectedDetail:  `The collection is empty.`,
		},
		{
			name:            "index out of range in several iterations",
			expr:            `[for i in [1, 2] : ["a"][i]]`,
			expectedSummary: `["a"] has no element 1`,
			expectedDetail:  `The list has 1 element.`,
		},
		{name: "attribute of null", expr: `local.none.id`, expectedSummary: `local.none is null and has no element "id"`},
		{
			name:            "null in a template",
			expr:            `"a-${local.none}"`,
			expectedSummary: `local.none is null and cannot be used in a string template`,
		},
		{
			name:            "null argument",
			expr:            `upper(local.none)`,
			expectedSummary: `local.none is null and cannot be passed to upper`,
		},
		{name: "undefined function", expr: `uper("a")`, expectedSummary: `there is no function "uper"`},
		{name: "missing file", expr: `file("absent.txt")`, expectedSummary: `there is no file "absent.txt"`},
		{
			name:            "sensitive argument",
			expr:            `tonumber(sensitive("hunter2"))`,
			expectedSummary: `the call to tonumber fails`,
			expectedDetail:  eval.RedactedDetail,
		},
		{
			name:            "try does not suppress a limit error",
			expr:            `try(indent(1000000000, "a"), "")`,
			expectedSummary: `a value grows larger than 128 MiB`,
		},
		{name: "long number", expr: `"1e99999" + 1`, expectedSummary: `a number has more than 10000 digits`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			problems := collectProblems(t, `locals {
				sizes  = { small = 1, large = 8 }
				none   = null
				result = `+test.expr+"\n}")
			if len(problems) != 1 {
				t.Fatalf("problem count = %d, expected 1", len(problems))
			}
			actual := problems[0]
			if actual.Summary != test.expectedSummary || actual.Detail != test.expectedDetail {
				t.Errorf("problem = %q, %q, expected %q, %q",
					actual.Summary, actual.Detail, test.expectedSummary, test.expectedDetail)
			}
		})
	}
}

func TestInvalidRepetitionArgumentsAreReported(t *testing.T) {
	tests := []struct{ argument, value, expectedRule, expectedReason string }{
		{argument: "count", value: `true`, expectedReason: "is a bool, not a number"},
		{argument: "count", value: `null`, expectedReason: "is null"},
		{argument: "count", value: `1.5`, expectedReason: "is 1.5, not a non-negative integer"},
		{argument: "count", value: `"many"`, expectedReason: `is "many", not a non-negative integer`},
		{
			argument:       "count",
			value:          `1000001`,
			expectedRule:   "limit-exceeded",
			expectedReason: "exceeds the limit of 1000000 instances",
		},
		{
			argument:       "count",
			value:          `length(uuid())`,
			expectedRule:   "unknown-instances",
			expectedReason: "is not known until apply",
		},
		{argument: "for_each", value: `["a"]`, expectedReason: "is a list, not a map or a set of strings"},
		{argument: "for_each", value: `"a"`, expectedReason: "is a string, not a map or a set of strings"},
		{argument: "for_each", value: `toset([1])`, expectedReason: "is a set of number, not a set of strings"},
		{argument: "for_each", value: `toset(["a", null])`, expectedReason: "contains a null element"},
		{
			argument:       "for_each",
			value:          `sensitive({ a = 1 })`,
			expectedReason: "is sensitive, and instance addresses would expose its keys",
		},
	}
	for _, test := range tests {
		t.Run(test.argument+" = "+test.value, func(t *testing.T) {
			problems := collectProblems(t, fmt.Sprintf(`resource "t" "a" { %s = %s }`, test.argument, test.value))

			rule := cmp.Or(test.expectedRule, "invalid-instances")
			expected := fmt.Sprintf("t.a [%s] the %s of t.a %s", rule, test.argument, test.expectedReason)
			assertProblems(t, problems, []string{expected})
		})
	}
}

func assertProblems(t *testing.T, problems []eval.Problem, expected []string) {
	t.Helper()
	var actual []string
	for _, problem := range problems {
		description := fmt.Sprintf("%s [%s] %s", problem.Address, problem.Rule, problem.Summary)
		actual = append(actual, appendCondition(description, problem.Condition))
	}
	if !slices.Equal(actual, expected) {
		t.Errorf("problems = %q, expected %q", actual, expected)
	}
}

func TestCollectProblemsChecksBlocks(t *testing.T) {
	const moduleFormat = "module \"m\" {\nsource = \"./child\"\nsize = %s\n}"
	tests := []struct {
		name, main string
		expected   []string
	}{
		{name: "valid module argument", main: fmt.Sprintf(moduleFormat, "1")},
		{
			name:     "module argument of the wrong type",
			main:     fmt.Sprintf(moduleFormat, `"many"`),
			expected: []string{"module.m.var.size [wrong-type] the value for var.size does not match its type"},
		},
		{
			name: "null for a non-nullable variable",
			main: fmt.Sprintf(moduleFormat, "null"),
			expected: []string{"module.m.var.size [wrong-type] " +
				"var.size cannot be null: the variable sets nullable = false and has no default"},
		},
		{
			name:     "failed validation suppresses dependent errors",
			main:     fmt.Sprintf(moduleFormat, "0"),
			expected: []string{"module.m.var.size [failed-condition] a validation of var.size fails"},
		},
		{
			name:     "error in a child module",
			main:     fmt.Sprintf(moduleFormat, "2"),
			expected: []string{"module.m.local.selected [expression-error] [1] has no element 1"},
		},
		{
			name:     "sensitive value in a root output",
			main:     `output "o" { value = [sensitive(1)] }`,
			expected: []string{"output.o [exposed-secret] output.o would expose a value that is sensitive"},
		},
		{name: "sensitive output", main: "output \"o\" {\nvalue = sensitive(1)\nsensitive = true\n}"},
		{
			name: "postcondition that references self",
			main: `resource "test_server" "a" {
				count = 2
				size  = count.index
				lifecycle {
					postcondition {
						condition     = self.size > 0
						error_message = "Use a positive size."
					}
				}
			}`,
			expected: []string{"test_server.a[0] [failed-condition] a postcondition of test_server.a fails"},
		},
		{
			name: "dynamic block over a number",
			main: `resource "t" "a" {
				dynamic "disk" {
					for_each = 1
					content {}
				}
			}`,
			expected: []string{`t.a [invalid-instances] the for_each of dynamic "disk" is 1, not a collection`},
		},
		{
			name: "missing file in a provisioner",
			main: `resource "t" "a" {
				provisioner "local-exec" { command = file("run.sh") }
			}`,
			expected: []string{
				`t.a [expression-error] there is no file "run.sh" if nothing writes the file earlier in the apply`,
			},
		},
		{
			name: "destroy provisioner is not evaluated",
			main: `resource "t" "a" {
				provisioner "local-exec" {
					when    = destroy
					command = file("run.sh")
				}
			}`,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			assertProblems(t, collectProblems(t, test.main), test.expected)
		})
	}
}
