// Package source reads, caches, excerpts and atomically writes the files of a run.
package source

import (
	"path/filepath"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/paths"
)

// Files reads files by name, and retains their content for excerpts. A name is relative to RootDirectory and has
// forward slashes. Files is safe for concurrent use.
type Files struct {
	// RootDirectory is an absolute path.
	RootDirectory string
	// Overlay maps names to content that takes precedence over EditorOverlay and the disk.
	Overlay map[string][]byte
	// EditorOverlay takes precedence over the disk.
	EditorOverlay EditorOverlay

	mutex    sync.Mutex
	contents map[string][]byte
	// redacted contains the ranges that were passed to Redact.
	redacted map[string]spans
	// credentials caches the result of findCredentials.
	credentials map[string]spans
}

// NewFiles returns a Files for the absolute rootDirectory.
func NewFiles(rootDirectory string) *Files {
	return &Files{
		RootDirectory: rootDirectory,
		contents:      map[string][]byte{},
		redacted:      map[string]spans{},
		credentials:   map[string]spans{},
	}
}

// Name returns the name of the file at path, which is absolute or relative to the root directory.
func (f *Files) Name(path string) string {
	if relative, err := filepath.Rel(f.RootDirectory, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(filepath.Clean(path))
}

// Path returns the absolute path of the named file.
func (f *Files) Path(name string) string { return paths.Resolve(f.RootDirectory, name) }

// Join returns the name of an entry of directory. Unlike path.Join, it keeps both leading slashes of a UNC path.
func Join(directory, name string) string { return filepath.ToSlash(filepath.Join(directory, name)) }

// Read returns the content of the named file and retains it. It removes a byte order mark,
// except from JSON files, in which the engines reject one.
func (f *Files) Read(name string) ([]byte, error) {
	content, err := f.ReadRaw(name)
	if err != nil {
		return nil, err
	}
	if !strings.HasSuffix(name, ".json") {
		content = TrimByteOrderMark(content)
	}
	f.SetContent(name, content)
	return content, nil
}

// ReadRaw returns the unmodified content of the named file, and does not retain it.
func (f *Files) ReadRaw(name string) ([]byte, error) {
	if content, ok := f.Overlay[name]; ok {
		return content, nil
	}
	if content, ok := f.EditorOverlay.Get(f.Path(name)); ok {
		return content, nil
	}
	return ReadRegular(f.Path(name))
}

// Content returns the retained content of the named file, to which source ranges refer.
func (f *Files) Content(name string) []byte {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.contents[name]
}

// SetContent retains content as that of the named file.
func (f *Files) SetContent(name string, content []byte) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.contents[name] = content
	delete(f.credentials, name)
}

// ImportFile copies the named file and its redacted ranges from other, and returns the file's name in f.
func (f *Files) ImportFile(other *Files, name string) string {
	localName := f.Name(other.Path(name))
	f.SetContent(localName, other.Content(name))
	other.mutex.Lock()
	defer other.mutex.Unlock()
	for _, secret := range other.redacted[name] {
		f.Redact(hcl.Range{Filename: localName, Start: hcl.Pos{Byte: secret.start}, End: hcl.Pos{Byte: secret.end}})
	}
	return localName
}

// FindSubstring returns the range of the first occurrence of substring in outer, or outer if there is none.
func (f *Files) FindSubstring(outer hcl.Range, substring string) hcl.Range {
	prefix, _, found := strings.Cut(string(outer.SliceBytes(f.Content(outer.Filename))), substring)
	if !found || substring == "" {
		return outer
	}
	start := hcl.Pos{
		Byte:   outer.Start.Byte + len(prefix),
		Line:   outer.Start.Line + strings.Count(prefix, "\n"),
		Column: outer.Start.Column + len(prefix),
	}
	if start.Line > outer.Start.Line {
		start.Column = len(prefix) - strings.LastIndexByte(prefix, '\n')
	}
	end := hcl.Pos{Byte: start.Byte + len(substring), Line: start.Line, Column: start.Column + len(substring)}
	return hcl.Range{Filename: outer.Filename, Start: start, End: end}
}
