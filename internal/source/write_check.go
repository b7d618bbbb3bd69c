package source

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
)

// ListNames returns the sorted names of the files that have been read.
func (f *Files) ListNames() []string {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return slices.Sorted(maps.Keys(f.contents))
}

// ReadUnmodified reads the named file again, with its byte order mark.
// It returns ErrModified if the content differs from the content that was read.
func (f *Files) ReadUnmodified(name string) ([]byte, error) {
	content, _ := f.ReadRaw(name) // An unreadable file has no content, as on the first read.
	kept := f.Content(name)
	if !bytes.Equal(content, kept) && !bytes.Equal(TrimByteOrderMark(content), kept) {
		return nil, fmt.Errorf("%s: %w", name, ErrModified)
	}
	return content, nil
}
