package source

import (
	"os"
	"path/filepath"

	"willapply/internal/paths"
)

// EditorOverlay maps paths, with symbolic links resolved, to the content of editor buffers.
// A file in the overlay does not have to exist on disk.
type EditorOverlay map[string][]byte

// Get returns the buffer of the file that the absolute path resolves to.
func (o EditorOverlay) Get(path string) (content []byte, found bool) {
	if len(o) > 0 {
		content, found = o[paths.ResolveSymlinks(path)]
	}
	return content, found
}

// ListDirectory maps each entry of the named directory, including editor buffers, to whether it is a file.
func (f *Files) ListDirectory(directory string) (isFile map[string]bool, err error) {
	entries, err := os.ReadDir(f.Path(directory))
	isFile = map[string]bool{}
	for _, entry := range entries {
		isFile[entry.Name()] = !entry.IsDir()
	}
	if len(f.EditorOverlay) > 0 {
		resolvedDirectory := paths.ResolveSymlinks(f.Path(directory))
		for path := range f.EditorOverlay {
			if filepath.Dir(path) == resolvedDirectory {
				isFile[filepath.Base(path)] = true
			}
		}
	}
	return isFile, UnwrapPathError(err)
}
