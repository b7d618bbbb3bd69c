// Package paths resolves file paths as the engines and providers do.
package paths

import (
	"errors"
	"os"
	"os/user"
	"path/filepath"
	"strings"
)

// ErrNamedHome is the error for a path such as ~name/file, which the engines do not expand.
var ErrNamedHome = errors.New("cannot expand the home directory of another user")

// Resolve returns the cleaned absolute form of path, which is absolute or relative to the absolute directory.
func Resolve(directory, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(directory, path)
}

// ExpandHome replaces a leading ~ in path with the user's home directory.
func ExpandHome(path string) (string, error) {
	rest, hasTilde := strings.CutPrefix(path, "~")
	if !hasTilde {
		return path, nil
	}
	if rest != "" && rest[0] != '/' && rest[0] != '\\' {
		return "", ErrNamedHome
	}
	if home, err := os.UserHomeDir(); err == nil {
		return filepath.Join(home, rest), nil
	}
	// Without HOME, the engines read the user database.
	account, err := user.Current()
	if err != nil {
		return "", err
	}
	return filepath.Join(account.HomeDir, rest), nil
}

// NormalizeSeparators replaces backslashes with slashes, so that a path written on Windows works on all platforms.
func NormalizeSeparators(path string) string { return strings.ReplaceAll(path, `\`, "/") }

// ResolveSymlinks resolves the symbolic links in the longest existing prefix of path.
func ResolveSymlinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if _, err := os.Lstat(path); err == nil || path == filepath.Dir(path) {
		return path
	}
	return filepath.Join(ResolveSymlinks(filepath.Dir(path)), filepath.Base(path))
}

// IsWithin reports whether path is directory or is below it. It compares lexically.
func IsWithin(directory, path string) bool {
	relative, err := filepath.Rel(directory, path)
	return err == nil && filepath.IsLocal(relative)
}
