package graph_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/go-version"

	"willapply/internal/config"
	"willapply/internal/engine"
	"willapply/internal/graph"
	"willapply/internal/source"
	"willapply/internal/testutil"
)

func newEngine(product engine.Product, number string) engine.Engine {
	return engine.Engine{Product: product, Version: version.Must(version.NewVersion(number))}
}

// loadTree loads a root module with the content rootSource, whose directory ./child has the content childSource.
func loadTree(t *testing.T, rootSource, childSource string) (*config.Tree, *source.Files) {
	t.Helper()
	directory := testutil.WriteTempFiles(t, map[string]string{"main.tf": rootSource, "child/main.tf": childSource})
	loader := &config.Loader{Files: source.NewFiles(directory), Engine: engine.FindNewest(engine.Terraform)}
	tree, err := loader.Load()
	if err != nil {
		t.Fatal(err)
	}
	for module := range tree.All() {
		if len(module.Module.Findings) > 0 {
			t.Fatalf("invalid test configuration: %v", module.Module.Findings)
		}
	}
	return tree, loader.Files
}

// formatEdges returns "FROM -> TO: REASON" for each edge of cycle.
func formatEdges(cycle graph.Cycle) []string {
	var lines []string
	for _, edge := range cycle.Edges {
		lines = append(lines, fmt.Sprintf("%s -> %s: %s", edge.From, edge.To, edge.Reason))
	}
	return lines
}

func assertLines(t *testing.T, actual, expected []string) {
	t.Helper()
	if !slices.Equal(actual, expected) {
		t.Errorf("actual:\n%s\nexpected:\n%s", strings.Join(actual, "\n"), strings.Join(expected, "\n"))
	}
}
