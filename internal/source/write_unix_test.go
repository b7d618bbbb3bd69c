//go:build unix

package source

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func requireNoError(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func assertContent(t *testing.T, path, expected string) {
	t.Helper()
	actual, err := os.ReadFile(path)
	if err != nil || string(actual) != expected {
		t.Errorf("%s contains %q (%v), expected %q", path, actual, err, expected)
	}
}

func createFile(t *testing.T, mode fs.FileMode) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "main.tf")
	requireNoError(t, os.WriteFile(path, []byte("old content"), mode), os.Chmod(path, mode))
	return path
}

func writeChange(path, content string) error {
	return NewFiles("").Write([]Change{{Name: path, Old: []byte("old content"), New: []byte(content)}})
}

func TestWriteKeepsHardLinks(t *testing.T) {
	for _, content := range []string{"short", "longer than the old content"} {
		path := createFile(t, 0o644)
		link := filepath.Join(t.TempDir(), "link.tf")
		requireNoError(t, os.Link(path, link), writeChange(path, content))
		assertContent(t, path, content)
		assertContent(t, link, content)
		if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
			t.Errorf("directory contains %v, expected only main.tf", entries)
		}
	}
}

func TestWriteKeepsOwnerAndMode(t *testing.T) {
	path := createFile(t, 0o660)
	if err := os.Chown(path, 1234, 5678); err != nil {
		t.Skip(err)
	}
	requireNoError(t, writeChange(path, "new"))
	info, err := os.Stat(path)
	requireNoError(t, err)
	if stat := info.Sys().(*syscall.Stat_t); stat.Uid != 1234 || stat.Gid != 5678 || info.Mode() != 0o660 {
		t.Errorf("file has owner %d:%d and mode %v, expected 1234:5678 and 0660", stat.Uid, stat.Gid, info.Mode())
	}
}

func TestWriteRejectsReadOnlyFile(t *testing.T) {
	path := createFile(t, 0o444)
	if err := writeChange(path, "new"); !errors.Is(err, ErrReadOnly) {
		t.Errorf("Write() = %v, expected ErrReadOnly", err)
	}
	assertContent(t, path, "old content")
}

func TestWriteRemovesTempFileOfKilledRun(t *testing.T) {
	path := createFile(t, 0o644)
	tempPath := filepath.Join(filepath.Dir(path), ".main.tf.willapply")
	requireNoError(t, os.WriteFile(tempPath, []byte("partial"), 0o600), writeChange(path, "new"))
	assertContent(t, path, "new")
	if _, err := os.Lstat(tempPath); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("Lstat(%s) = %v, expected ErrNotExist", tempPath, err)
	}
}

func TestReplaceRenamesOverSymlinkTarget(t *testing.T) {
	path := createFile(t, 0o644)
	link := filepath.Join(filepath.Dir(path), "link")
	reader, err := os.Open(path)
	requireNoError(t, err, os.Symlink("main.tf", link), Replace(link, []byte("new")))
	assertContent(t, path, "new")

	// A write in place would change the content under the open descriptor.
	buffer := make([]byte, 3)
	_, err = reader.Read(buffer)
	target, linkErr := os.Readlink(link)
	requireNoError(t, err, linkErr, reader.Close())
	if string(buffer) != "old" || target != "main.tf" {
		t.Errorf("descriptor reads %q and link points to %q, expected \"old\" and \"main.tf\"", buffer, target)
	}
}
