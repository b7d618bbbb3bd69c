package paths

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestExpandHome(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	tests := []struct {
		name, path, expected string
		expectedErr          error
	}{
		{name: "home", path: "~", expected: home},
		{name: "file in home", path: "~/key.json", expected: filepath.Join(home, "key.json")},
		{name: "tilde that is not first", path: "a/~/b", expected: "a/~/b"},
		{name: "another user", path: "~root/key.json", expectedErr: ErrNamedHome},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			actual, err := ExpandHome(test.path)
			if actual != test.expected || !errors.Is(err, test.expectedErr) {
				t.Errorf("ExpandHome(%q) = %q, %v; expected %q, %v", test.path, actual, err, test.expected, test.expectedErr)
			}
		})
	}
}

func TestResolveAndIsWithin(t *testing.T) {
	root := filepath.Join(t.TempDir(), "prod")
	tests := []struct {
		name, path, expected string
		isWithin             bool
	}{
		{name: "the directory", path: ".", expected: root, isWithin: true},
		{name: "relative", path: "a/../b", expected: filepath.Join(root, "b"), isWithin: true},
		{name: "sibling with the same prefix", path: "../production", expected: root + "uction"},
		{name: "absolute", path: filepath.Dir(root), expected: filepath.Dir(root)},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			actual := Resolve(root, test.path)
			if actual != test.expected || IsWithin(root, actual) != test.isWithin {
				t.Errorf("Resolve(%q) = %q, expected %q within the root: %t", test.path, actual, test.expected, test.isWithin)
			}
		})
	}
}

func TestResolveSymlinksOfMissingFile(t *testing.T) {
	target := ResolveSymlinks(t.TempDir())
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	expected := filepath.Join(target, "missing", "main.tf")
	if actual := ResolveSymlinks(filepath.Join(link, "missing", "main.tf")); actual != expected {
		t.Errorf("ResolveSymlinks = %q, expected %q", actual, expected)
	}
}
