package ruletest

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"willapply/internal/diag"
	"willapply/internal/testutil/fakecloud"
)

// summaryArgumentIndexes maps each report method of query.Object to the argument that contains its message.
var summaryArgumentIndexes = map[string]int{
	"ReportErrorIf":             0,
	"ReportMalformedEntries":    0,
	"ReportWarningIf":           1,
	"ReportMissingPrerequisite": 2,
}

// summaries contains the summary of every finding that Check has returned.
var summaries struct {
	sync.Mutex
	all []string
}

func recordSummaries(findings []diag.Finding) {
	summaries.Lock()
	defer summaries.Unlock()
	for _, f := range findings {
		summaries.all = append(summaries.all, f.Summary)
	}
}

// Main is the TestMain of a rule package. It isolates the tests from credentials and the network.
// After a run of all tests, it fails if no test produced the message of some report call in the package.
func Main(m *testing.M) {
	fakecloud.IsolateEnvironment()
	status := m.Run()
	if status != 0 || flag.Lookup("test.run").Value.String() != "" || flag.Lookup("test.skip").Value.String() != "" {
		os.Exit(status)
	}
	untested, err := findUntestedReports()
	if err != nil {
		untested = append(untested, err.Error())
	}
	for _, message := range untested {
		fmt.Println(message)
	}
	os.Exit(min(len(untested), 1))
}

func findUntestedReports() ([]string, error) {
	sourcePaths, err := filepath.Glob("*.go")
	if err != nil {
		return nil, err
	}
	var untested []string
	fileSet := token.NewFileSet()
	for _, sourcePath := range sourcePaths {
		file, err := parser.ParseFile(fileSet, sourcePath, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for node := range ast.Preorder(file) {
			if fragments := extractMessageFragments(node); !wasReported(fragments) {
				untested = append(untested, fmt.Sprintf("%s: no test reports %q", fileSet.Position(node.Pos()), fragments))
			}
		}
	}
	return untested, nil
}

var placeholderPattern = regexp.MustCompile(`\$\d|%[\[\]\d.]*[a-z%]`)

// extractMessageFragments returns the constant parts of the message if node is a report call, and otherwise nil.
func extractMessageFragments(node ast.Node) []string {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return nil
	}
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return nil
	}
	index, ok := summaryArgumentIndexes[method.Sel.Name]
	if !ok {
		return nil
	}
	return splitMessage(call.Args[index])
}

// splitMessage returns the constant parts of a string literal, a concatenation or a call to fmt.Sprintf.
func splitMessage(expr ast.Expr) []string {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		text, _ := strconv.Unquote(expr.Value)
		return placeholderPattern.Split(text, -1)
	case *ast.BinaryExpr:
		return append(splitMessage(expr.X), splitMessage(expr.Y)...)
	case *ast.CallExpr:
		if function, ok := expr.Fun.(*ast.SelectorExpr); ok && function.Sel.Name == "Sprintf" {
			return splitMessage(expr.Args[0])
		}
	}
	return nil
}

// wasReported reports whether fragments is empty or some recorded summary contains all of them.
func wasReported(fragments []string) bool {
	return len(fragments) == 0 || slices.ContainsFunc(summaries.all, func(summary string) bool {
		return !slices.ContainsFunc(fragments, func(fragment string) bool { return !strings.Contains(summary, fragment) })
	})
}
