package language_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/testutil"
	"willapply/internal/testutil/ruletest"
)

var resultPattern = regexp.MustCompile(`(?m)^# (accepted|rejected) by (.*)$`)

// featureCase is a root module and the recorded result of one engine.
type featureCase struct {
	files      map[string]string
	engine     testutil.Engine
	isRejected bool
}

// readFeatureCases returns the cases in testdata/engines/features.txtar by name.
func readFeatureCases(t *testing.T) map[string]featureCase {
	archive, err := txtar.ParseFile("testdata/engines/features.txtar")
	if err != nil {
		t.Fatal(err)
	}
	roots := map[string]map[string]string{}
	for _, file := range archive.Files {
		root, name, _ := strings.Cut(file.Name, "/")
		if roots[root] == nil {
			roots[root] = map[string]string{"empty.tfstate": `{"version": 4, "serial": 1, "lineage": "a"}`}
		}
		roots[root][name] = string(file.Data)
	}
	cases := map[string]featureCase{}
	for root, files := range roots {
		for _, match := range resultPattern.FindAllStringSubmatch(files["main.tf"], -1) {
			for selector := range strings.FieldsSeq(match[2]) {
				cases[root+"/"+selector] = featureCase{files, testutil.Engine(selector), match[1] == "rejected"}
			}
		}
	}
	return cases
}

func TestErrorsMatchRecordedEngineResults(t *testing.T) {
	cases := readFeatureCases(t)
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		t.Run(name, func(t *testing.T) {
			test := cases[name]
			result := ruletest.Check(t, test.files, func(options *check.Options) { options.Engine = string(test.engine) })
			if actual := slices.ContainsFunc(result.Findings, diag.Finding.IsError); actual != test.isRejected {
				t.Errorf("findings = %v, expected an error: %t", result.Findings, test.isRejected)
			}
		})
	}
}

func TestRecordedResultsAgreeWithEngines(t *testing.T) {
	installed := append([]testutil.Engine{testutil.OldTerraform}, testutil.Engines...)
	for name, test := range readFeatureCases(t) {
		if !slices.Contains(installed, test.engine) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			workspace := test.engine.NewWorkspace(t, test.files)
			_, stderr, isAccepted := workspace.TryRun("init")
			if isAccepted {
				_, stderr, isAccepted = workspace.TryRun("plan")
			}
			if isAccepted == test.isRejected {
				t.Errorf("accepted: %t, expected %t\n%s", isAccepted, !test.isRejected, stderr)
			}
		})
	}
}
