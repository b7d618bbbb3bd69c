package live

import (
	"willapply/internal/paths"
	"willapply/internal/source"
)

// RootDirectory is the directory of the root module, which is the working directory of its providers.
type RootDirectory string

// ResolvePath expands a leading ~ in path and resolves a relative path against d, as a provider does.
func (d RootDirectory) ResolvePath(path string) string {
	if expanded, err := paths.ExpandHome(path); err == nil {
		path = expanded
	}
	return paths.Resolve(string(d), path)
}

// ReadFile reads the regular file at path. It rejects devices and pipes, which may never reach EOF.
// Errors omit path, which may contain a secret.
func (d RootDirectory) ReadFile(path string) ([]byte, error) {
	return source.ReadRegular(d.ResolvePath(path))
}
