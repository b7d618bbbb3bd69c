package internal_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const importPrefix = "willapply/internal/"

// layers lists the packages from the top. A package imports only packages that follow it.
var layers = []struct {
	name     string
	packages []string
}{
	{name: "front ends", packages: []string{"cli", "lsp", "apply", "report"}},
	{name: "features", packages: []string{
		"explain", "explain/signature", "explain/runlog", "fix", "fix/bootstrap", "monorepo", "settings",
	}},
	{name: "driver", packages: []string{"check", "check/sweep"}},
	{name: "rules", packages: []string{
		"rules", "rules/ack", "rules/aks", "rules/eks", "rules/gke", "rules/kubernetes", "rules/multicloud",
		"rules/azapi", "rules/lifecycle", "rules/language", "rules/providerschema",
		"rules/constraints", "rules/constraints/rowfile",
	}},
	{name: "rule framework", packages: []string{"analysis/query", "analysis"}},
	{name: "semantic model", packages: []string{"graph", "change", "provenance", "eval", "eval/funcs"}},
	{name: "inputs", packages: []string{
		"providers", "providers/probe", "providers/recorder", "providers/sample",
		"providers/infer", "providers/infer/examples",
		"providers/plugin", "providers/snapshot",
		"live/alibaba", "live/aws", "live/azure", "live/google", "live",
		"providers/azuretypes", "config", "config/tf011", "plan", "state", "engine", "cloudmeta",
	}},
	{name: "base", packages: []string{
		"diag", "addr", "schema", "limit", "hclexpr", "source", "redact", "paths", "cache", "git", "textfmt",
		"regexcache", "parallel",
	}},
}

func TestPackagesImportOnlyLowerPackages(t *testing.T) {
	var order []string
	for _, layer := range layers {
		order = append(order, layer.packages...)
	}
	const format = `{{.ImportPath}} {{join .Imports " "}}`
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", format, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		importer, isInternal := strings.CutPrefix(paths[0], importPrefix)
		if !isInternal || strings.HasPrefix(importer, "testutil") {
			continue
		}
		importerIndex := slices.Index(order, importer)
		if importerIndex < 0 {
			t.Errorf("%s is in no layer", importer)
		}
		for _, path := range paths[1:] {
			imported, isInternal := strings.CutPrefix(path, importPrefix)
			if isInternal && slices.Index(order, imported) <= importerIndex {
				t.Errorf("%s imports %s, which is not below it", importer, imported)
			}
			if importer == "eval" && path == "os/exec" {
				t.Error("eval imports os/exec, but the evaluator must not start a process")
			}
		}
	}
}

// TestFunctionLibraryIsPinned guards against `go get -u`: later tflint versions contain files under the BUSL.
func TestFunctionLibraryIsPinned(t *testing.T) {
	content, err := os.ReadFile("../go.mod")
	if err != nil || !strings.Contains(string(content), "github.com/terraform-linters/tflint v0.50.3\n") {
		t.Errorf("go.mod must require tflint v0.50.3 exactly (%v)", err)
	}
}
