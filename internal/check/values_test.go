package check_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"willapply/internal/check"
	"willapply/internal/testutil"
)

// preamble declares values of every kind for the test expressions. Only the engine receives values for var.hidden_*.
const preamble = `
terraform {
  required_providers {
    terraform = { source = "terraform.io/builtin/terraform" }
  }
}
variable "hidden_string" { type = string }
variable "hidden_list" { type = list(number) }
variable "hidden_any" { type = any }
variable "secret" {
  default   = "swordfish"
  sensitive = true
}
resource "terraform_data" "later" {}
locals {
  names    = tolist(["b", "a", "b"])
  zones    = toset(["y", "x"])
  sizes    = tomap({ small = 1, large = 8 })
  pool     = { name = "main", size = 3, labels = { team = "a" }, taints = null }
  pools    = [{ name = "a", size = 1 }, { name = "b", size = 2 }]
  many     = [for i in range(40) : "n${i % 25}"]
  partly   = { id = terraform_data.later.id, name = "known" }
  greeting = "Hello, $${name}!"
}
`

var (
	engineOnlyEnv = []string{"TF_VAR_hidden_string=7", "TF_VAR_hidden_list=[3,1]", `TF_VAR_hidden_any="text"`}
	// unknownInputPattern matches expressions that reference a value which only the engine knows.
	unknownInputPattern = regexp.MustCompile(`hidden|later|partly`)
)

// evalResult is the result of one expression: an error message, or a value that may be partly unknown.
type evalResult struct {
	errorMessage string
	value        cty.Value
}

// buildExprRoot returns a root module with one file NAME.tf that declares the output NAME for each entry of exprs.
func buildExprRoot(exprs map[string]string) fileMap {
	files := fileMap{
		"main.tf":           preamble,
		"files/hello.txt":   "Hello,\r\nworld\n",
		"files/hello.tftpl": "%{ for n in names ~}\n${upper(n)} ${greeting}\n%{ endfor ~}",
	}
	for name, expr := range exprs {
		files[name+".tf"] = fmt.Sprintf("output %q {\n  sensitive = true\n  value = %s\n}\n", name, expr)
	}
	return files
}

// evaluateWithCheck returns the evaluator's result for each output of a root module, by name.
func evaluateWithCheck(t *testing.T, options check.Options, exprs map[string]string) map[string]evalResult {
	root, err := check.Load(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	results := map[string]evalResult{}
	for name := range exprs {
		value, _ := root.Eval.Root.Attribute(name).UnmarkDeep()
		results[name] = evalResult{value: value}
	}
	for _, finding := range runCheck(t, options).Findings {
		if finding.IsError() {
			name := strings.TrimPrefix(finding.Address, "output.")
			results[name] = evalResult{errorMessage: finding.Summary + ". " + finding.Detail}
		}
	}
	return results
}

// evaluateWithEngine returns the engine's result for each output, by name.
// It deletes the files of failing outputs and applies again until the apply succeeds.
func evaluateWithEngine(t *testing.T, workspace *testutil.Workspace) map[string]evalResult {
	workspace.Env = append(workspace.Env, engineOnlyEnv...)
	workspace.Run("init")
	results := map[string]evalResult{}
	for {
		applyErrors := workspace.CollectErrors("apply", "-auto-approve")
		if len(applyErrors) == 0 {
			break
		}
		for _, diagnostic := range applyErrors {
			name, isConfigFile := strings.CutSuffix(diagnostic.Range.Filename, ".tf")
			if !isConfigFile || name == "main" {
				t.Fatalf("the engine reported an error outside the outputs: %+v", diagnostic)
			}
			results[name] = evalResult{errorMessage: diagnostic.Summary + ". " + diagnostic.Detail}
			// The file no longer exists if it has several errors.
			_ = os.Remove(filepath.Join(workspace.Dir, diagnostic.Range.Filename))
		}
	}

	var outputs map[string]struct{ Type, Value json.RawMessage }
	if err := json.Unmarshal(workspace.Run("output", "-json"), &outputs); err != nil {
		t.Fatal(err)
	}
	for name, output := range outputs {
		valueType, err := ctyjson.UnmarshalType(output.Type)
		if err != nil {
			t.Fatal(err)
		}
		// The engine encodes an untyped null without a type wrapper, which only the implied type can decode.
		if valueType.HasDynamicTypes() {
			valueType, _ = ctyjson.ImpliedType(output.Value)
		}
		value, err := ctyjson.Unmarshal(output.Value, valueType)
		if err != nil {
			t.Fatal(name, err)
		}
		results[name] = evalResult{value: value}
	}
	return results
}

// matchesKnownParts reports whether every known part of actual equals the corresponding part of expected.
func matchesKnownParts(actual, expected cty.Value) bool {
	isExpectedNull := expected == cty.NilVal || expected.IsNull()
	switch {
	case !actual.IsKnown():
		return true
	case actual.IsNull() || isExpectedNull:
		return actual.IsNull() && isExpectedNull
	case actual.Type() == cty.Number && expected.Type() == cty.Number:
		const significantDigits = 15
		areBothZero := actual.AsBigFloat().Sign() == 0 && expected.AsBigFloat().Sign() == 0
		return areBothZero ||
			actual.AsBigFloat().Text('g', significantDigits) == expected.AsBigFloat().Text('g', significantDigits)
	case !actual.CanIterateElements() || !expected.CanIterateElements():
		return actual.RawEquals(expected)
	case actual.Type().IsSetType() && !actual.IsWhollyKnown():
		return true
	case actual.LengthInt() != expected.LengthInt():
		return false
	}
	actualIterator := actual.ElementIterator()
	expectedIterator := expected.ElementIterator()
	for actualIterator.Next() && expectedIterator.Next() {
		actualKey, actualElement := actualIterator.Element()
		expectedKey, expectedElement := expectedIterator.Element()
		hasNamedKey := actualKey.Type() == cty.String && !actual.Type().IsSetType()
		if hasNamedKey && !actualKey.RawEquals(expectedKey) || !matchesKnownParts(actualElement, expectedElement) {
			return false
		}
	}
	return true
}

// hasTypeMismatch reports whether actual is known, not null, and has a concrete type other than that of expected.
func hasTypeMismatch(actual, expected cty.Value) bool {
	return actual.IsWhollyKnown() && !actual.IsNull() && !actual.Type().HasDynamicTypes() &&
		!actual.Type().Equals(expected.Type())
}

// compareWithEngine compares the evaluator's results for exprs with those of engine.
// If isStrict is true, the types must be equal, and a result may be unknown only if its expression is marked.
func compareWithEngine(t *testing.T, engine testutil.Engine, exprs []string, isStrict bool) {
	exprsByName := map[string]string{}
	for i, expr := range exprs {
		exprsByName[fmt.Sprint("e", i)] = expr
	}
	workspace := engine.NewWorkspace(t, buildExprRoot(exprsByName))
	actualResults := evaluateWithCheck(t, newOptions(workspace.Dir, engine), exprsByName)
	expectedResults := evaluateWithEngine(t, workspace)

	var equalCount, errorCount int
	for name, expr := range exprsByName {
		actual := actualResults[name]
		expected := expectedResults[name]
		mayBeUnknown := !isStrict || strings.Contains(expr, "later") || strings.Contains(expr, "/* unknown */")
		switch {
		case actual.errorMessage != "" && expected.errorMessage != "":
			errorCount++
		case actual.errorMessage != "":
			t.Errorf("%s\nactual error: %s\nexpected: %#v", expr, actual.errorMessage, expected.value)
		case !actual.value.IsWhollyKnown() && !mayBeUnknown:
			t.Errorf("%s\nactual: unknown\nexpected: %#v %s", expr, expected.value, expected.errorMessage)
		case expected.errorMessage != "":
			if actual.value.IsWhollyKnown() && !unknownInputPattern.MatchString(expr) {
				t.Errorf("%s\nactual: %#v\nexpected error: %s", expr, actual.value, expected.errorMessage)
			}
		case !matchesKnownParts(actual.value, expected.value),
			isStrict && hasTypeMismatch(actual.value, expected.value):
			t.Errorf("%s\nactual:   %#v\nexpected: %#v", expr, actual.value, expected.value)
		case actual.value.IsWhollyKnown():
			equalCount++
		}
	}
	t.Logf("of %d expressions, %d have equal values and %d fail in both", len(exprs), equalCount, errorCount)
	if equalCount < len(exprs)/4 {
		t.Errorf("%d values are known and equal, expected at least %d", equalCount, len(exprs)/4)
	}
}

func TestFunctionsAgreeWithEngines(t *testing.T) {
	content, err := os.ReadFile("testdata/functions.txt")
	if err != nil {
		t.Fatal(err)
	}
	calls := strings.Split(strings.TrimSpace(string(content)), "\n")
	for _, engine := range testutil.Engines {
		t.Run(string(engine), func(t *testing.T) {
			var metadata struct {
				Signatures map[string]json.RawMessage `json:"function_signatures"`
			}
			metadataJSON := engine.NewWorkspace(t, nil).Run("metadata", "functions", "-json")
			if err := json.Unmarshal(metadataJSON, &metadata); err != nil {
				t.Fatal(err)
			}
			for name := range metadata.Signatures {
				name = strings.TrimPrefix(name, "core::")
				if !slices.ContainsFunc(calls, func(call string) bool { return strings.HasPrefix(call, name+"(") }) {
					t.Errorf("testdata/functions.txt has no call of %s", name)
				}
			}
			compareWithEngine(t, engine, calls, true)
		})
	}
}

// TestVersionDependentFeaturesAgreeWithOldEngine covers functions and operators that differ between engine versions.
func TestVersionDependentFeaturesAgreeWithOldEngine(t *testing.T) {
	exprs := []string{
		`startswith("ab", "a")`,
		`strcontains("ab", "b")`,
		`one(["a"])`,
		`timecmp("2027-01-01T00:00:00Z", "2027-01-01T00:00:00Z")`,
		`issensitive("a")`,
		`templatestring(local.greeting, { name = "a" })`,
		`urldecode("a")`,
		`local.pool.taints == null || length(local.pool.taints) > 0`,
		`true || local.names[9] == "a"`,
	}
	compareWithEngine(t, testutil.OldTerraform, exprs, true)
}

func TestRandomExpressionsAgreeWithEngines(t *testing.T) {
	const exprCount, maxDepth = 600, 3
	for _, engine := range testutil.Engines {
		t.Run(string(engine), func(t *testing.T) {
			random := newRandom(2)
			exprs := make([]string, exprCount)
			for i := range exprs {
				exprs[i] = generateExpr(random, pickRandom(random, valueKinds), maxDepth)
			}
			compareWithEngine(t, engine, exprs, false)
		})
	}
}
