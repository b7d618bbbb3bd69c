package git_test

import (
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"willapply/internal/git"
	"willapply/internal/testutil"
)

func runGit(t *testing.T, directory string, args ...string) {
	t.Helper()
	identity := []string{"-c", "user.name=test", "-c", "user.email=test@example.com", "-C", directory}
	if output, err := exec.CommandContext(t.Context(), "git", append(identity, args...)...).CombinedOutput(); err != nil {
		t.Fatalf("git %s: %v\n%s", args, err, output)
	}
}

// newRepository returns a checkout of a branch that has diverged from main, with uncommitted changes.
func newRepository(t *testing.T) string {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	directory := testutil.WriteTempFiles(t, map[string]string{"unchanged": "", "edited": "", ".gitignore": "ignored"})
	commitFile := func(name string) {
		testutil.WriteFiles(t, directory, map[string]string{name: ""})
		runGit(t, directory, "add", "--all")
		runGit(t, directory, "commit", "--message", name)
	}
	runGit(t, directory, "init", "--initial-branch=main")
	commitFile("base")
	commitFile("only-on-main")
	runGit(t, directory, "checkout", "-b", "feature", "HEAD~")
	commitFile("committed")
	testutil.WriteFiles(t, directory, map[string]string{"edited": "new", "untracked": "", "ignored": ""})
	return directory
}

func TestListChangedFiles(t *testing.T) {
	directory := newRepository(t)
	tests := []struct {
		ref      string
		expected []string
		isError  bool
	}{
		{ref: "main", expected: []string{"committed", "edited", "untracked"}},
		{ref: "HEAD", expected: []string{"edited", "untracked"}},
		{ref: "--all", isError: true},
	}
	for _, test := range tests {
		t.Run(test.ref, func(t *testing.T) {
			paths, err := git.ListChangedFiles(t.Context(), directory, test.ref)
			var actual []string
			for _, path := range paths {
				actual = append(actual, filepath.Base(path))
			}
			if (err != nil) != test.isError || !slices.Equal(actual, test.expected) {
				t.Errorf("ListChangedFiles = %q, %v; expected %q", actual, err, test.expected)
			}
		})
	}
}

func TestIsTracked(t *testing.T) {
	directory := newRepository(t)
	tests := []struct {
		name     string
		expected bool
	}{
		{name: "unchanged", expected: true},
		{name: "UNCHANGED", expected: true},
		{name: "untracked"},
		{name: "*"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if actual, err := git.IsTracked(t.Context(), directory, test.name); err != nil || actual != test.expected {
				t.Errorf("IsTracked = %t, %v; expected %t", actual, err, test.expected)
			}
		})
	}
}
