package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"willapply/internal/providers/plugin"
	"willapply/internal/testutil"
)

var repositoryRoot, _ = filepath.Abs("../..")

const (
	validConfig   = "output \"a\" { value = 1 }\n"
	invalidConfig = "output \"a\" { value = var.absent }\n"
)

// shell runs commands in one directory, with an empty home directory and no network.
type shell struct {
	t   *testing.T
	dir string
	env []string
}

func newShell(t *testing.T, files map[string]string) shell {
	env := append(plugin.NewIsolatedEnv(t.TempDir()),
		"PATH="+os.Getenv("PATH"),
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	)
	return shell{t: t, dir: testutil.WriteTempFiles(t, files), env: env}
}

func (s shell) withEnv(entries ...string) shell {
	s.env = slices.Concat(s.env, entries)
	return s
}

// withGo adds the test's Go caches and the build settings of a release, so that nothing is compiled twice.
func (s shell) withGo() shell {
	caches, err := exec.CommandContext(s.t.Context(), "go", "env", "GOCACHE", "GOMODCACHE").Output()
	if err != nil {
		s.t.Fatal(err)
	}
	buildCache, moduleCache, _ := strings.Cut(strings.TrimSpace(string(caches)), "\n")
	// Go's telemetry would continue to write into the home directory while the test removes it.
	s.mustRun("go", "telemetry", "off")
	return s.withEnv("GOCACHE="+buildCache, "GOMODCACHE="+moduleCache,
		"GOPROXY=off", "GOTOOLCHAIN=local", "GOFLAGS=-trimpath", "CGO_ENABLED=0")
}

func (s shell) tryRun(executable string, args ...string) (output string, status int) {
	s.t.Helper()
	cmd := exec.CommandContext(s.t.Context(), executable, args...)
	cmd.Dir = s.dir
	cmd.Env = s.env
	combined, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		s.t.Fatal(err)
	}
	return string(combined), cmd.ProcessState.ExitCode()
}

func (s shell) mustRun(executable string, args ...string) string {
	s.t.Helper()
	output, status := s.tryRun(executable, args...)
	if status != 0 {
		s.t.Fatalf("%s %q: exit status %d\n%s", executable, args, status, output)
	}
	return output
}

// commitFiles writes files and commits the whole directory. It initializes the repository if necessary.
func (s shell) commitFiles(files map[string]string) {
	s.t.Helper()
	testutil.WriteFiles(s.t, s.dir, files)
	s.mustRun("git", "init", "--initial-branch=main")
	s.mustRun("git", "add", "--all")
	s.mustRun("git", "commit", "--message=A change")
}

// publishRepository commits the current work tree to a new repository with the tag v1.2.3, and returns its URL.
func publishRepository(t *testing.T) string {
	s := newShell(t, nil)
	s.mustRun("git", "init", "--bare", "--initial-branch=main")
	s = s.withEnv("GIT_DIR="+s.dir, "GIT_WORK_TREE="+repositoryRoot)
	s.mustRun("git", "add", "--all")
	s.mustRun("git", "commit", "--message=A release")
	s.mustRun("git", "tag", "v1.2.3")
	return "file://" + filepath.ToSlash(s.dir)
}

// installExecutable builds willapply into dir.
func installExecutable(t *testing.T, dir string) {
	newShell(t, nil).withGo().
		mustRun("go", "build", "-C", repositoryRoot, "-buildvcs=false", "-ldflags=-s -w", "-o", dir, mainPackage)
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func assertContainsAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%.3000s", part, text)
		}
	}
}
