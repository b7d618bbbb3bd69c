package check_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"willapply/internal/check"
	"willapply/internal/testutil"
)

// fileMap maps relative file paths to their content.
type fileMap = map[string]string

// skipExpensiveOutsideCI skips a test that needs much CPU time, unless WILLAPPLY_REQUIRE_TOOLS is set, as in CI.
func skipExpensiveOutsideCI(t *testing.T) {
	t.Helper()
	if os.Getenv("WILLAPPLY_REQUIRE_TOOLS") == "" {
		t.Skip("expensive test: set WILLAPPLY_REQUIRE_TOOLS=1 to run it")
	}
}

// newOptions returns options that check directory without starting an engine or a provider.
func newOptions(directory string, engine testutil.Engine) check.Options {
	return check.Options{Dir: directory, Engine: string(engine), EmbeddedOnly: true}
}

// writeRoot writes files to a temporary directory and returns the options to check it.
func writeRoot(tb testing.TB, files fileMap) check.Options {
	return newOptions(testutil.WriteTempFiles(tb, files), testutil.Terraform)
}

func runCheck(tb testing.TB, options check.Options) *check.EvaluatedResult {
	tb.Helper()
	result, err := check.Run(tb.Context(), options)
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

// countAllocations returns the number of allocations of one check, a deterministic proxy for its run time.
func countAllocations(t *testing.T, options check.Options) float64 {
	return testing.AllocsPerRun(1, func() { runCheck(t, options) })
}

// newRandom returns the given stream of a generator whose seed is WILLAPPLY_SEED, or 0 if that is unset.
func newRandom(stream uint64) *rand.Rand {
	seed, _ := strconv.ParseUint(os.Getenv("WILLAPPLY_SEED"), 10, 64)
	return rand.New(rand.NewPCG(seed, stream))
}

func pickRandom[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

// nestString returns inner enclosed in depth pairs of opening and closing.
func nestString(opening, inner, closing string, depth int) string {
	return strings.Repeat(opening, depth) + inner + strings.Repeat(closing, depth)
}

// formatLines returns one line for each n from 1 to count. In format, %[1]d is n and %[2]d is n-1.
func formatLines(format string, count int) string {
	var lines strings.Builder
	for n := 1; n <= count; n++ {
		fmt.Fprintf(&lines, format+"%[3]s", n, n-1, "\n")
	}
	return lines.String()
}

// addFile adds a file to files and returns files.
func addFile(files fileMap, name, content string) fileMap {
	files[name] = content
	return files
}

// buildMain returns a root module whose main.tf consists of parts, separated by newlines.
func buildMain(parts ...string) fileMap { return fileMap{"main.tf": strings.Join(parts, "\n")} }

// buildOutput returns a root module with one output whose value is expr.
func buildOutput(expr string) fileMap { return buildMain(`output "a" {`, "value = "+expr, "}\n") }

// buildTfvars returns a root module whose variable a has the given value in terraform.tfvars.
func buildTfvars(value string) fileMap {
	return fileMap{"main.tf": `variable "a" {}`, "terraform.tfvars": "a = " + value}
}

// buildLocalChain returns a root module with the local value first and length more local values that each
// have the expression next, in which @ references the previous one. The end of the chain is evaluated first.
func buildLocalChain(first, next string, length int) fileMap {
	format := "a%[1]d = " + strings.NewReplacer("%", "%%", "@", "local.a%[2]d").Replace(next)
	return buildMain(
		fmt.Sprintf("locals {\nlast = local.a%d\na0 = %s\n%s}", length, first, formatLines(format, length)),
		"output \"a\" { value = local.last }\n")
}

// buildModuleChain returns a root module that calls a chain of length modules with the given content,
// in which @ is the source of the next module. The module after them has lastContent.
func buildModuleChain(content, lastContent string, length int) fileMap {
	files := fileMap{"main.tf": `module "m" { source = "./0" }`, fmt.Sprint(length, "/main.tf"): lastContent}
	for i := range length {
		files[fmt.Sprint(i, "/main.tf")] = strings.ReplaceAll(content, "@", fmt.Sprintf(`"../%d"`, i+1))
	}
	return files
}
