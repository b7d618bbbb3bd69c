package lsp

import (
	"bytes"
	"context"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"willapply/internal/config"
	"willapply/internal/paths"
	"willapply/internal/regexcache"
	"willapply/internal/settings"
)

// document is a file that is open in the editor.
type document struct {
	versionedIdentifier
	// path and dir have their symbolic links resolved. If the file itself is a link, path may be outside dir.
	path    string
	dir     string
	content []byte
	// roots are the root modules whose checks read the document.
	roots []rootModule
}

func (d *document) isSettingsFile() bool { return filepath.Base(d.path) == settings.FileName }

func (d *document) isVariablesFile() bool {
	return filepath.Ext(strings.TrimSuffix(d.path, ".json")) == ".tfvars"
}

// handleDidOpen tracks a configuration, variables or settings file. It ignores other files.
func (s *server) handleDidOpen(params didOpenParams) {
	item := params.TextDocument
	path := item.URI.toPath(runtime.GOOS)
	doc := &document{
		versionedIdentifier: versionedIdentifier{URI: item.URI, Version: new(item.Version)},
		path:                paths.ResolveSymlinks(path),
		dir:                 paths.ResolveSymlinks(filepath.Dir(path)),
		content:             []byte(item.Text),
	}
	if config.IsConfigFile(path) || doc.isVariablesFile() || doc.isSettingsFile() {
		s.documents[doc.URI] = doc
		s.reassignRoots(doc.dir)
		s.invalidateDocument(doc)
	}
}

func (s *server) handleDidChange(params didChangeParams) {
	doc := s.documents[params.TextDocument.URI]
	if doc == nil {
		return
	}
	previousContent := doc.content
	for _, change := range params.ContentChanges {
		doc.content = applyContentChange(doc.content, change)
	}
	doc.Version = params.TextDocument.Version
	if doc.isSettingsFile() || mayChangeModuleGraph(previousContent, doc.content) {
		s.reassignRoots(doc.dir)
	}
	s.invalidateDocument(doc)
}

// mayChangeModuleGraph reports whether an edit from before to after can change the calls of a module or its
// classification as a root module.
func mayChangeModuleGraph(before, after []byte) bool {
	return !slices.EqualFunc(findModuleGraphLines(before), findModuleGraphLines(after), bytes.Equal)
}

// moduleGraphPattern matches a source argument, the header of a block that affects the module graph, and the
// delimiters of a block comment, which can disable either.
const moduleGraphPattern = `\bsource"?\s*[=:]|\b(module|backend|cloud|provider|state_store)"?\s*["{:]|/\*|\*/`

// moduleGraphLiterals prefilter lines: every match of moduleGraphPattern contains one of these substrings.
var moduleGraphLiterals = [][]byte{
	[]byte("source"), []byte("module"), []byte("backend"), []byte("cloud"), []byte("provider"), []byte("state_store"),
	[]byte("/*"), []byte("*/"),
}

// findModuleGraphLines returns the lines of content that match moduleGraphPattern.
func findModuleGraphLines(content []byte) [][]byte {
	var lines [][]byte
	for line := range bytes.Lines(content) {
		isInLine := func(literal []byte) bool { return bytes.Contains(line, literal) }
		if slices.ContainsFunc(moduleGraphLiterals, isInLine) && regexcache.MustCompile(moduleGraphPattern).Match(line) {
			lines = append(lines, line)
		}
	}
	return lines
}

func (s *server) handleDidClose(params documentParams) {
	if doc := s.documents[params.TextDocument.URI]; doc != nil {
		delete(s.documents, doc.URI)
		s.invalidateDocument(doc)
		s.reassignRoots(doc.dir)
	}
}

// handleDidSave rechecks all root modules to read changes on disk. If the client does not watch files, it also
// rebuilds the module indexes.
func (s *server) handleDidSave(ctx context.Context) {
	if !s.clientCapabilities.Workspace.DidChangeWatchedFiles.DynamicRegistration {
		s.reindexInBackground(ctx)
	}
	s.invalidateAllRoots()
}

func (s *server) handleDidChangeWatchedFiles(params watchedFilesParams) {
	var changedDirs []string
	for _, file := range params.Changes {
		if path := file.URI.toPath(runtime.GOOS); config.IsConfigFile(path) {
			changedDirs = append(changedDirs, paths.ResolveSymlinks(filepath.Dir(path)))
		}
	}
	slices.Sort(changedDirs)
	s.reassignRoots(slices.Compact(changedDirs)...)
	s.invalidateAllRoots()
}

func (s *server) handleDidChangeWorkspaceFolders(params workspaceFoldersParams) {
	for _, removed := range params.Event.Removed {
		removedPath := removed.URI.toPath(runtime.GOOS)
		s.workspaceDirs = slices.DeleteFunc(s.workspaceDirs, func(workspaceDir *workspaceDirectory) bool {
			return workspaceDir.clientPath == removedPath
		})
	}
	s.addWorkspaceDirectories(params.Event.Added)
	s.reassignRoots()
}
