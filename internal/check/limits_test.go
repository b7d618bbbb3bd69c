package check_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"willapply/internal/check"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/limit"
	"willapply/internal/source"
	"willapply/internal/testutil"
)

// Substrings of the error message of each limit.
const (
	bracketLimit  = "brackets nest"
	operatorLimit = "operators"
	digitLimit    = "digits"
	sizeLimit     = "grows larger"
	stepLimit     = "steps"
	instanceLimit = "instances"
)

const (
	megabyteExpr    = `format("%1000000s", "")`
	tenNumbers      = "[1,2,3,4,5,6,7,8,9,0]"
	unknownBoolExpr = `timestamp() == ""`
)

func TestExceededLimitsAreReported(t *testing.T) {
	const repeatCount = 100_000
	doublingAliases := "a0: &a0 [x]\n" + formatLines("a%[1]d: &a%[1]d [*a%[2]d, *a%[2]d]", 70)
	tests := []struct {
		name        string
		files       fileMap
		expected    string
		isExpensive bool
		// engine is Terraform if it is empty.
		engine testutil.Engine
	}{
		{name: "parentheses", files: buildOutput(nestString("(", "1", ")", repeatCount)), expected: bracketLimit},
		{name: "unclosed brackets", files: buildOutput(strings.Repeat("[", repeatCount)), expected: bracketLimit},
		{
			name:     "closing brackets in strings",
			files:    buildOutput(nestString(`["]",`, "1", "]", repeatCount)),
			expected: bracketLimit,
		},
		{name: "mismatched brackets", files: buildOutput(strings.Repeat("([)", repeatCount)), expected: bracketLimit},
		{
			name:     "blocks",
			files:    fileMap{"main.tf": nestString("a {\n", "", "}\n", repeatCount)},
			expected: bracketLimit,
		},
		{
			name:     "interpolations",
			files:    buildOutput(nestString(`"${`, "1", `}"`, repeatCount)),
			expected: bracketLimit,
		},
		{
			name:     "directives",
			files:    buildOutput(`"` + nestString("%{if true}", "a", "%{endif}", repeatCount) + `"`),
			expected: bracketLimit,
		},
		{
			name: "directives in a file",
			files: addFile(buildOutput(`templatefile("t", {})`), "t", nestString("%{ for a in [1] }\n", "a",
				"%{ endfor }\n", repeatCount)),
			expected: bracketLimit,
		},
		{
			name: "template in a string",
			files: addFile(buildOutput(`[for t in [file("t")] : templatestring(t, {})]`), "t",
				"${"+strings.Repeat("(", repeatCount)),
			expected: bracketLimit,
		},
		{name: "negations", files: buildOutput(strings.Repeat("!", repeatCount) + "true"), expected: operatorLimit},
		{name: "unary minus", files: buildOutput(strings.Repeat("-", repeatCount) + "1"), expected: operatorLimit},
		{
			name:     "conditionals",
			files:    buildOutput(strings.Repeat("false ? 0 : ", repeatCount) + "1"),
			expected: operatorLimit,
		},
		{name: "sums", files: buildOutput(strings.Repeat("1 + ", repeatCount) + "1"), expected: operatorLimit},
		{
			name:     "multiline sum",
			files:    buildOutput("{for a in [1] : a => 1" + strings.Repeat("\n+ 1", repeatCount) + "}"),
			expected: operatorLimit,
		},
		{
			name:     "nested sums",
			files:    buildOutput(nestString("(", "1", strings.Repeat("+1", 5000)+")", 20)),
			expected: operatorLimit,
		},
		{name: "attributes", files: buildOutput("{}" + strings.Repeat(".a", repeatCount)), expected: operatorLimit},
		{name: "splats", files: buildOutput("[]" + strings.Repeat("[*]", repeatCount)), expected: operatorLimit},
		{name: "heredoc", files: buildOutput("<<E\n" + strings.Repeat("a\n", repeatCount) + "E"), expected: "lines"},
		{
			name:     "tokens",
			files:    buildOutput("[" + strings.Repeat("1,", limit.MaxTokens/2+1) + "]"),
			expected: "tokens",
		},
		{
			name:     "JSON",
			files:    fileMap{"main.tf.json": nestString(`{"]":`, "1", "}", repeatCount)},
			expected: bracketLimit,
		},
		{
			name:     "expression in JSON",
			files:    fileMap{"main.tf.json": `{"locals": {"a": "${` + strings.Repeat("!", repeatCount) + `true}"}}`},
			expected: operatorLimit,
		},
		{
			name: "variables in JSON",
			files: fileMap{"main.tf": "", "terraform.tfvars.json": `{"a":` + nestString("[", "", "]",
				repeatCount) + "}"},
			expected: bracketLimit,
		},
		{
			name:     "jsondecode",
			files:    addFile(buildOutput(`jsondecode(file("t"))`), "t", nestString("[", "", "]", repeatCount)),
			expected: bracketLimit,
		},
		{
			name:     "YAML flow sequences",
			files:    addFile(buildOutput(`yamldecode(file("t"))`), "t", nestString("[", "", "]", repeatCount)),
			expected: bracketLimit,
		},
		{
			name:     "YAML block sequences",
			files:    addFile(buildOutput(`yamldecode(file("t"))`), "t", strings.Repeat("- ", repeatCount)),
			expected: bracketLimit,
		},
		{
			name:     "YAML aliases",
			files:    addFile(buildOutput(`yamldecode(file("t"))`), "t", doublingAliases),
			expected: sizeLimit,
		},

		{name: "large exponent", files: buildOutput(`"a${1e99999999}"`), expected: digitLimit},
		{name: "infinite number", files: buildOutput("1e999999999"), expected: digitLimit},
		{name: "small number", files: buildOutput("{}[1e-99999999]"), expected: digitLimit},
		{name: "long number", files: buildOutput(strings.Repeat("9", repeatCount)), expected: digitLimit},
		{
			name:     "number in JSON",
			files:    fileMap{"main.tf.json": `{"locals": {"a": 1e99999999}}`},
			expected: digitLimit,
		},
		{name: "decoded number", files: buildOutput(`jsondecode("1e99999999")`), expected: digitLimit},
		{name: "number in YAML", files: buildOutput(`"a${yamldecode("!!float 1e99999999")}"`), expected: digitLimit},
		{name: "tonumber", files: buildOutput(`tonumber("1e99999999")`), expected: digitLimit},
		{name: "numeric string as operand", files: buildOutput(`"1e99999999" % 7`), expected: digitLimit},
		{name: "numeric string as argument", files: buildOutput(`ceil("1e99999999")`), expected: digitLimit},
		{name: "numeric string in format", files: buildOutput(`format("%d", "1e99999999")`), expected: digitLimit},
		{
			name:     "numeric string converted by a type",
			files:    addFile(buildTfvars(`["1e99999999"]`), "main.tf", `variable "a" { type = set(number) }`),
			expected: digitLimit,
		},
		{name: "squares", files: buildLocalChain("10", "@ * @", 40), expected: digitLimit},
		{
			name:     "constant squares",
			files:    buildTfvars(nestString("[for a in ", "[1e999]", " : a * a]", 8)),
			expected: digitLimit,
		},

		{
			name:        "strings that double",
			files:       buildLocalChain(`"a"`, `"${@}${@}"`, 60),
			expected:    sizeLimit,
			isExpensive: true,
		},
		{name: "lists that double", files: buildLocalChain("1", "[@, @]", 60), expected: sizeLimit},
		{name: "objects that double", files: buildLocalChain("1", "{ a = @, b = @ }", 60), expected: sizeLimit},
		{
			name:     "types that double",
			files:    buildLocalChain("1", unknownBoolExpr+" ? [@, @] : null", 60),
			expected: sizeLimit,
		},
		{
			name:     "escapes that double",
			files:    buildLocalChain(`format("%1000000s", "\\")`, "join(@, [1, 2, 3])", 60),
			expected: sizeLimit,
		},
		{
			name:     "doubling in one value",
			files:    buildOutput(nestString("[for a in ", "[1]", " : [a, a]]", 60)),
			expected: sizeLimit,
		},
		{
			name:     "doubling under try",
			files:    buildOutput("try(" + nestString("[for a in ", "[1]", " : [a, a]]", 60) + ", 1)"),
			expected: sizeLimit,
		},
		{
			name:     "doubling in variables",
			files:    buildTfvars(nestString("[for a in ", "[1]", " : [a, a]]", 60)),
			expected: sizeLimit,
		},
		{
			name:     "loops in variables",
			files:    buildTfvars(nestString("[for a in "+tenNumbers+" : ", "1", "]", 12)),
			expected: sizeLimit,
		},
		{
			name: "loops in a default",
			files: fileMap{"main.tf": `variable "a" { default = ` + nestString("[for a in "+tenNumbers+" : ", "1",
				"]", 12) + "}"},
			expected: sizeLimit,
		},
		{
			name: "loops in a type",
			files: fileMap{"main.tf": `variable "a" { type = object({ b = optional(any, ` +
				nestString("[for a in "+tenNumbers+" : ", "1", "]", 12) + ")}) }"},
			expected: sizeLimit,
		},
		{
			name: "outputs that double",
			files: buildModuleChain(`module "m" { source = @ }
output "a" { value = module.m }
output "b" { value = module.m }`, "", 60),
			expected:    sizeLimit,
			isExpensive: true,
		},
		{
			name:     "nested loops",
			files:    buildOutput(nestString("[for a in range(1000) : ", `"`+strings.Repeat("a", 1000)+`"`, "]", 4)),
			expected: sizeLimit,
		},
		{
			name: "loops with empty results",
			files: buildOutput("[for a in [0] : " + nestString("[for a in range(1000 + a * 0) : 1 if [] == ",
				"[]", "]", 4) + "]"),
			expected:    stepLimit,
			isExpensive: true,
		},
		{
			name:     "loops that fail",
			files:    buildOutput(nestString("[for a in range(1000) : ", "a.b", "]", 4)),
			expected: stepLimit,
		},
		{
			name: "recursive template",
			files: addFile(buildOutput(`templatefile("t", {})`), "t", strings.Repeat(`${templatefile("t", {})}`,
				9)),
			expected:    stepLimit,
			isExpensive: true,
			engine:      testutil.OpenTofu, // Terraform rejects any recursion
		},
		{
			name:     "setproduct",
			files:    buildOutput("setproduct(" + strings.Repeat("range(1000), ", 4) + ")"),
			expected: sizeLimit,
		},
		{
			name:     "setproduct expanded",
			files:    buildOutput("setproduct([for a in range(64) : [1, 2]]...)"),
			expected: sizeLimit,
		},
		{name: "format", files: buildOutput(`format("%999999999d", 1)`), expected: sizeLimit},
		{
			name:     "format with a repeated argument",
			files:    buildOutput(`format(replace(format("%1000s", ""), " ", "%[1]s"), ` + megabyteExpr + ")"),
			expected: sizeLimit,
		},
		{
			name:     "formatlist",
			files:    buildOutput(`formatlist("%s%s", range(1000), ` + megabyteExpr + ")"),
			expected: sizeLimit,
		},
		{name: "indent", files: buildOutput(`indent(99999999999, "a")`), expected: sizeLimit},
		{
			name:     "replace",
			files:    buildOutput("replace(" + megabyteExpr + `, "", ` + megabyteExpr + ")"),
			expected: sizeLimit,
		},
		{
			name:     "replace by pattern",
			files:    buildOutput("replace(" + megabyteExpr + `, "/ /", ` + megabyteExpr + ")"),
			expected: sizeLimit,
		},
		{name: "split", files: buildOutput(`split("", format("%9000000s", ""))`), expected: sizeLimit},
		{name: "deeply nested value", files: buildLocalChain("1", "[@]", 2000), expected: "nests"},
		{name: "chain of locals", files: buildLocalChain("1", "@", 30_000), expected: "chain of references"},
		{
			name:     "chain of loops",
			files:    buildLocalChain("1", "[for a in [1] : @][0]", 10_000),
			expected: "chain of references",
		},
		{
			name: "chain of resources",
			files: fileMap{"main.tf": "locals { last = a_b.c30000.d }\nresource \"a_b\" \"c0\" {}\n" +
				formatLines(`resource "a_b" "c%[1]d" { d = a_b.c%[2]d }`, 30_000)},
			expected:    "nests",
			isExpensive: true,
		},
		{
			name: "memory of many instances",
			files: fileMap{"main.tf": `resource "terraform_data" "a" {` +
				"\ncount = 100000\ninput = format(\"%1000000d\", count.index)\n}"},
			expected:    stepLimit,
			isExpensive: true,
		},

		{
			name:     "count",
			files:    fileMap{"main.tf": `resource "terraform_data" "a" { count = 1000000000 }`},
			expected: instanceLimit,
		},
		{
			name: "counts of modules",
			files: buildModuleChain("module \"m\" {\nsource = @\ncount = 1000\n}",
				"resource \"a_b\" \"c\" { count = 999500 }", 1),
			expected: instanceLimit,
		},
		{
			name: "dynamic blocks",
			files: fileMap{"main.tf": "resource \"a_b\" \"c\" {\ncount = 1000\n" +
				nestString("dynamic \"d\" {\nfor_each = range(1000)\ncontent {\n", "", "}\n}\n", 3) + "}"},
			expected: instanceLimit,
		},
		{
			name:     "deeply nested modules",
			files:    buildModuleChain(`module "m" { source = @ }`, "", config.MaxModuleDepth),
			expected: "modules nest",
		},
		{
			name:     "exponential module calls",
			files:    buildModuleChain("module \"a\" { source = @ }\nmodule \"b\" { source = @ }", "", 60),
			expected: "calls",
		},
		{name: "recursive module", files: fileMap{"main.tf": `module "a" { source = "./" }`}, expected: "form a cycle"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if test.isExpensive {
				skipExpensiveOutsideCI(t)
			}
			options := writeRoot(t, test.files)
			options.Engine = string(cmp.Or(test.engine, testutil.Terraform))
			findings := runCheck(t, options).Findings
			isExpected := func(f diag.Finding) bool {
				return f.IsError() && f.Range.Start.Line > 0 && strings.Contains(f.Summary+f.Detail, test.expected)
			}
			if !slices.ContainsFunc(findings, isExpected) {
				t.Errorf("expected an error with a source range and %q: %.500s", test.expected, fmt.Sprint(findings))
			}
		})
	}
}

func TestInputsWithinLimitsAreAccepted(t *testing.T) {
	const repeatCount = 20_000
	tests := []struct {
		name  string
		files fileMap
	}{
		{name: "brackets in a string", files: buildOutput(`"` + strings.Repeat("(", repeatCount) + `"`)},
		{name: "brackets in a heredoc", files: buildOutput("<<E\n" + strings.Repeat("[{(\n", 2000) + "E")},
		{name: "brackets in comments", files: buildOutput("1\n" + strings.Repeat("# (\n", repeatCount))},
		{
			name:  "brackets in a JSON string",
			files: fileMap{"main.tf.json": `{"locals": {"a": "\"` + strings.Repeat("[", repeatCount) + `"}}`},
		},
		{name: "deep brackets", files: buildOutput(nestString("[", "1", "]", limit.MaxBrackets-1))},
		{
			name: "deep blocks",
			files: fileMap{"main.tf": "resource \"a_b\" \"c\" {\n" + nestString("a {\n", "", "}\n",
				limit.MaxBrackets-1) + "}"},
		},
		{name: "long sum", files: buildOutput(strings.Repeat("1 + ", limit.MaxOperators) + "1")},
		{
			name: "long sum in count",
			files: fileMap{"main.tf": "variable \"a\" {}\nresource \"a_b\" \"c\" { count = var.a" +
				strings.Repeat(" + 1", 9000) + " }"},
		},
		{name: "long conditional", files: buildOutput(strings.Repeat("false ? 0 : ", limit.MaxOperators) + "1")},
		{name: "many short sums", files: buildOutput("{\n" + formatLines("a%[1]d : -%[2]d + 1", repeatCount) + "}")},
		{name: "many directives", files: buildOutput(`"` + strings.Repeat("%{if true}a%{endif}", 2000) + `"`)},
		{
			name:  "hash that resembles a number",
			files: buildOutput(`[upper("12e34567"), format("%s-%d", "12e34567", 1), "12e34567" == ""]`),
		},
		{
			name:  "loops in variables",
			files: buildTfvars(nestString("[for a in "+tenNumbers+" : ", `"${a}-${a}"`, "]", 3)),
		},
		{name: "YAML aliases", files: buildOutput(`yamldecode("a: &a [1]\nb: *a").b[0]`)},
		{name: "long chain of locals", files: buildLocalChain("1", "@ + 1", 10_000)},
		{name: "large shared value", files: buildLocalChain("1", "[@, @]", 14)},
		{
			name: "decoding for each key",
			files: addFile(buildOutput(`[for n in range(1000) : jsondecode(file("t"))[n].a]`), "t", "["+
				strings.Repeat(`{"a": "some text"},`, 30_000)+"{}]"),
		},
		{
			name: "one string in many instances",
			files: fileMap{"main.tf": "locals { a = " + megabyteExpr +
				" }\nresource \"a_b\" \"c\" {\ncount = 2000\nd = local.a\n}"},
		},
		{name: "large product", files: buildOutput("length(setproduct(range(300), range(300)))")},
	}
	isInternalError := func(unchecked diag.Unchecked) bool { return strings.Contains(unchecked.Why, "failed") }
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			result := runCheck(t, writeRoot(t, test.files))
			if len(result.Findings) > 0 || slices.ContainsFunc(result.Unchecked, isInternalError) {
				t.Errorf("unexpected findings or errors: %.500s", fmt.Sprint(result.Findings, result.Unchecked))
			}
		})
	}
}

func TestFileSizeLimit(t *testing.T) {
	tests := []struct {
		name, largeFile string
		files           fileMap
		expectedCount   int
	}{
		{name: "configuration file", largeFile: "large.tf", files: fileMap{}, expectedCount: 1},
		{name: "file function", largeFile: "text", files: buildOutput(`file("text")`), expectedCount: 1},
		{name: "hash function is exempt", largeFile: "a.zip", files: buildOutput(`filebase64sha256("a.zip")`)},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			options := writeRoot(t, addFile(test.files, test.largeFile, ""))
			if err := os.Truncate(filepath.Join(options.Dir, test.largeFile), source.MaxFileSize+1); err != nil {
				t.Fatal(err)
			}
			findings := runCheck(t, options).Findings
			if len(findings) != test.expectedCount {
				t.Fatalf("findings = %v, expected %d", findings, test.expectedCount)
			}
			for _, finding := range findings {
				if !strings.Contains(finding.Summary+finding.Detail, "64 MiB") {
					t.Errorf("finding = %v, expected it to state the limit of 64 MiB", finding)
				}
			}
		})
	}
}

func TestStateAndPlanLimits(t *testing.T) {
	deepArray := nestString("[", "", "]", 100_000)
	options := writeRoot(t, fileMap{
		"main.tf":    "",
		"large":      "",
		"deep-state": `{"version": 4, "resources": [{"instances": [{"attributes": {"a": ` + deepArray + "}}]}]}",
		"deep-plan":  `{"format_version": "1.2", "planned_values": ` + deepArray + "}",
	})
	if err := os.Truncate(filepath.Join(options.Dir, "large"), check.MaxStateSize+1); err != nil {
		t.Fatal(err)
	}
	tests := []struct{ name, state, plan, expected string }{
		{name: "deeply nested state", state: "deep-state", expected: "nested too deeply"},
		{name: "deeply nested plan", plan: "deep-plan", expected: "nested too deeply"},
		{name: "large state", state: "large", expected: "1024 MiB"},
		{name: "large plan", plan: "large", expected: "1024 MiB"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			options.StatePath = test.state
			options.PlanPath = test.plan
			_, err := check.Run(t.Context(), options)
			if err == nil || !strings.Contains(err.Error(), test.expected) {
				t.Errorf("error = %v, expected it to contain %q", err, test.expected)
			}
		})
	}
}
