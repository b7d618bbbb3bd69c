package testutil

import (
	"os"
	"path/filepath"
	"testing"
)

// WriteTempFiles writes files, which maps relative names to content, into a new directory, and returns that directory.
func WriteTempFiles(t testing.TB, files map[string]string) string {
	t.Helper()
	directory := t.TempDir()
	WriteFiles(t, directory, files)
	return directory
}

// WriteFiles writes files, which maps relative names to content, into directory.
func WriteFiles(t testing.TB, directory string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(directory, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
