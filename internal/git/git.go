// Package git runs git commands on a checkout, which may be untrusted.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// FindTopLevel returns the top-level directory of the checkout that contains the absolute directory, or "".
func FindTopLevel(directory string) string {
	for ; ; directory = filepath.Dir(directory) {
		if _, err := os.Lstat(filepath.Join(directory, ".git")); err == nil {
			return directory
		}
		if directory == filepath.Dir(directory) {
			return ""
		}
	}
}

// IsTracked reports whether git tracks the entry name of directory, ignoring case.
func IsTracked(ctx context.Context, directory, name string) (bool, error) {
	if FindTopLevel(directory) == "" {
		return false, nil
	}
	listing, err := runGit(ctx, directory, "ls-files", "--", ":(literal,icase)"+name)
	return listing != "", err
}

// ListChangedFiles returns the absolute paths of the untracked files, and of the files in the work tree
// that differ from the merge base of ref and HEAD.
func ListChangedFiles(ctx context.Context, directory, ref string) (paths []string, err error) {
	topLevel := FindTopLevel(directory)
	if topLevel == "" {
		return nil, fmt.Errorf("%s is not in a git checkout", directory)
	}
	modified, err := listModifiedFiles(ctx, topLevel, ref)
	if err != nil {
		return nil, err
	}
	untracked, err := runGit(ctx, topLevel, "ls-files", "-z", "--others", "--exclude-standard")
	for name := range strings.FieldsFuncSeq(modified+untracked, func(r rune) bool { return r == 0 }) {
		paths = append(paths, filepath.Join(topLevel, name))
	}
	return paths, err
}

// listModifiedFiles returns the NUL-terminated names of the tracked files that differ from the merge base.
func listModifiedFiles(ctx context.Context, topLevel, ref string) (string, error) {
	base, err := runGit(ctx, topLevel, "merge-base", "--end-of-options", ref, "HEAD")
	if err != nil && ref == "HEAD" {
		// The repository has no commit yet.
		return runGit(ctx, topLevel, "ls-files", "-z")
	}
	if err != nil {
		return "", fmt.Errorf("the ref has no merge base with HEAD; a shallow clone needs more history (%w)", err)
	}
	return runGit(ctx, topLevel, "diff", "--name-only", "-z", "--no-renames", "--no-ext-diff",
		strings.TrimSpace(base), "--")
}

func runGit(ctx context.Context, directory string, args ...string) (string, error) {
	// A committed directory can have the layout of a bare repository, with a configuration that runs commands.
	safetyFlags := []string{"-c", "core.fsmonitor=false", "-c", "safe.bareRepository=explicit"}
	cmd := exec.CommandContext(ctx, "git", append(safetyFlags, args...)...)
	cmd.Dir = directory
	// In a git hook, GIT_DIR and GIT_INDEX_FILE are relative to another working directory.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "GIT_") && !strings.HasPrefix(entry, "GIT_CONFIG")
	})
	output, err := cmd.Output()
	if exitErr, ok := errors.AsType[*exec.ExitError](err); ok && len(exitErr.Stderr) > 0 {
		err = errors.New(string(bytes.TrimSpace(exitErr.Stderr)))
	}
	return string(output), err
}
