// Package ruletest tests rules with configuration files that annotate every expected finding.
//
// A test file is a txtar archive in which each top-level directory is one root module. A comment of the form
//
//	# error[RULE] TEXT
//	# warning[RULE] TEXT
//
// expects a finding on its line whose summary contains TEXT. A line can have several annotations.
// Any finding without an annotation fails the test, so a root module without annotations is a valid example.
package ruletest

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/testutil"
)

// Option modifies the options of a check.
type Option func(*check.Options)

// WithLive queries the account, which must be a fake cloud that the test has started.
func WithLive(options *check.Options) {
	options.Live = true
	options.Account.Timeout = time.Minute
}

// RunArchives runs each root module of the archives that match pattern as a subtest.
func RunArchives(t *testing.T, pattern string, options ...Option) {
	t.Helper()
	archivePaths, err := filepath.Glob(pattern)
	if err != nil || len(archivePaths) == 0 {
		t.Fatalf("no file matches %s (%v)", pattern, err)
	}
	for _, archivePath := range archivePaths {
		roots := readRoots(t, archivePath)
		for _, name := range slices.Sorted(maps.Keys(roots)) {
			t.Run(strings.TrimSuffix(filepath.Base(archivePath), ".txtar")+"/"+name, func(t *testing.T) {
				AssertAnnotations(t, roots[name], options...)
			})
		}
	}
}

// readRoots returns the files of each root module in an archive.
func readRoots(t *testing.T, archivePath string) map[string]map[string]string {
	archive, err := txtar.ParseFile(archivePath)
	if err != nil {
		t.Fatal(err)
	}
	roots := map[string]map[string]string{}
	for _, file := range archive.Files {
		root, name, ok := strings.Cut(file.Name, "/")
		if !ok {
			t.Fatalf("%s: %s is not in the directory of a root module", archivePath, file.Name)
		}
		if roots[root] == nil {
			roots[root] = map[string]string{}
		}
		roots[root][name] = string(file.Data)
	}
	return roots
}

// Check checks a root module that consists of files, with the embedded provider schemas.
func Check(t testing.TB, files map[string]string, options ...Option) *check.EvaluatedResult {
	t.Helper()
	checkOptions := check.Options{
		Dir:          testutil.WriteTempFiles(t, testutil.PinAzureRM(files)),
		Environ:      os.Environ(),
		Engine:       string(testutil.Terraform),
		EmbeddedOnly: true,
	}
	for _, modify := range options {
		modify(&checkOptions)
	}
	result, err := check.Run(t.Context(), checkOptions)
	if err != nil {
		t.Fatal(err)
	}
	recordSummaries(result.Findings)
	return result
}

// AssertAnnotations checks files and asserts that the findings are exactly the annotated ones.
func AssertAnnotations(t testing.TB, files map[string]string, options ...Option) *check.EvaluatedResult {
	t.Helper()
	result := Check(t, files, options...)
	unexpected := slices.Clone(result.Findings)
	for _, expected := range parseAnnotations(files) {
		index := slices.IndexFunc(unexpected, expected.matches)
		if index < 0 {
			t.Errorf("missing finding: %s %s", expected.prefix, expected.text)
			continue
		}
		unexpected = slices.Delete(unexpected, index, index+1)
	}
	for _, f := range unexpected {
		t.Errorf("unexpected finding: %s %s", formatPrefix(f), f.Summary)
	}
	return result
}

// annotation is an expected finding.
type annotation struct {
	// prefix has the form FILE:LINE: SEVERITY[RULE].
	prefix string
	text   string
}

func (a annotation) matches(f diag.Finding) bool {
	return formatPrefix(f) == a.prefix && strings.Contains(f.Summary, a.text)
}

func formatPrefix(f diag.Finding) string {
	return fmt.Sprintf("%s:%d: %s[%s]", f.Range.Filename, f.Range.Start.Line, f.Severity(), f.Rule)
}

var annotationPattern = regexp.MustCompile(`# ((?:error|warning)\[[\w.-]+\])([^#]*)`)

func parseAnnotations(files map[string]string) []annotation {
	var annotations []annotation
	for _, name := range slices.Sorted(maps.Keys(files)) {
		for index, line := range strings.Split(files[name], "\n") {
			for _, match := range annotationPattern.FindAllStringSubmatch(line, -1) {
				prefix := fmt.Sprintf("%s:%d: %s", name, index+1, match[1])
				annotations = append(annotations, annotation{prefix: prefix, text: strings.TrimSpace(match[2])})
			}
		}
	}
	return annotations
}
