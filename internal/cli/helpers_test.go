package cli_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"willapply/internal/cli"
	"willapply/internal/testutil"
)

const reversedTableDirectory = "../../examples/reversed-table"

// checkResult contains the decoded output and the exit status of check --format=json.
type checkResult struct {
	Findings  []finding
	Unchecked []uncheckedItem
	Providers []string
	Accounts  []string
	status    cli.Status
}

type uncheckedItem struct{ What, Why, Remedy string }

type finding struct {
	Rule, Severity, Address, Summary, Detail, Condition, Remedy, Input string

	FailsAt  string `json:"fails_at"`
	Location location
	Trace    []traceStep
}

func (f finding) String() string {
	return fmt.Sprintf("%s[%s] %s | %s | %s | %s | %s | %s | at %s",
		f.Severity, f.Rule, f.Summary, f.Detail, f.Condition, f.Remedy, f.Input, f.Address, f.FailsAt)
}

type traceStep struct {
	Location location
	Note     string
}

type location struct {
	File string
	Line int
}

func (l location) String() string { return l.File + ":" + strconv.Itoa(l.Line) }

// runWillapply runs a command in the test process. output combines standard output and standard error.
func runWillapply(t *testing.T, args ...string) (output string, status cli.Status) {
	t.Helper()
	var combinedOutput bytes.Buffer
	status = cli.Main(t.Context(), args, &combinedOutput, &combinedOutput)
	return combinedOutput.String(), status
}

// runJSONCheck checks the root module in dir. The engine is testutil.Terraform unless flags override it.
func runJSONCheck(t *testing.T, dir string, flags ...string) checkResult {
	t.Helper()
	args := append([]string{"check", dir, "--format=json", "--engine", string(testutil.Terraform)}, flags...)
	output, status := runWillapply(t, args...)
	result := checkResult{status: status}
	if err := json.Unmarshal([]byte(output), &result); err != nil {
		t.Fatalf("invalid JSON output: %v\n%s", err, output)
	}
	return result
}

// assertUnchecked asserts that result has an unchecked item whose reason contains expectedReason.
func assertUnchecked(t *testing.T, result checkResult, expectedReason string) {
	t.Helper()
	hasReason := func(item uncheckedItem) bool { return strings.Contains(item.Why, expectedReason) }
	if !slices.ContainsFunc(result.Unchecked, hasReason) {
		t.Errorf("unchecked = %+v, expected a reason that contains %q", result.Unchecked, expectedReason)
	}
}

func assertContains(t *testing.T, output string, expectedSubstrings ...string) {
	t.Helper()
	for _, substring := range expectedSubstrings {
		if !strings.Contains(output, substring) {
			t.Errorf("output does not contain %q:\n%s", substring, output)
		}
	}
}

// assertCommand runs a command and returns its output. It stops the test if the exit status is not expectedStatus.
func assertCommand(t *testing.T, expectedStatus cli.Status, args ...string) string {
	t.Helper()
	output, status := runWillapply(t, args...)
	if status != expectedStatus {
		t.Fatalf("%q: %v, expected %v:\n%s", args, status, expectedStatus, output)
	}
	return output
}

func readFile(t *testing.T, pathElements ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(pathElements...))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// readArchive returns the comment of a txtar archive, and the content of each file by name.
func readArchive(t testing.TB, path string) (comment string, files map[string]string) {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	files = map[string]string{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	return string(archive.Comment), files
}

// listPaths returns the relative paths of all files and directories in dir, including ".".
func listPaths(t *testing.T, dir string) []string {
	t.Helper()
	var paths []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

// readTree returns the content of each path in dir. A directory maps to the empty string.
func readTree(t *testing.T, dir string) map[string]string {
	t.Helper()
	contents := map[string]string{}
	for _, path := range listPaths(t, dir) {
		content, _ := os.ReadFile(filepath.Join(dir, path)) // ReadFile fails for directories.
		contents[path] = string(content)
	}
	return contents
}

func runGit(t *testing.T, dir string, args ...string) {
	t.Helper()
	identityFlags := []string{"-c", "user.name=test", "-c", "user.email=test@example.org"}
	cmd := exec.CommandContext(t.Context(), "git", append(identityFlags, args...)...)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("git %s: %v\n%s", args, err, output)
	}
}

// assertElementsMatch asserts that actual has one element per pattern and that each element matches its pattern.
func assertElementsMatch[T any](t *testing.T, actual []T, patterns ...string) {
	t.Helper()
	matchesPattern := func(element T, pattern string) bool {
		return regexp.MustCompile(pattern).MatchString(fmt.Sprint(element))
	}
	if !slices.EqualFunc(actual, patterns, matchesPattern) {
		t.Errorf("actual %d elements: %v\nexpected matches for %q", len(actual), actual, patterns)
	}
}
