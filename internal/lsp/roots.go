package lsp

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"willapply/internal/config"
	"willapply/internal/monorepo"
	"willapply/internal/paths"
)

// rootModule is a directory that the server checks.
type rootModule struct {
	dir string
	// isModule is true for a reusable module that is checked without a caller.
	isModule bool
}

// reassignRoots updates the module indexes for changedDirs and recomputes the root modules of every document.
func (s *server) reassignRoots(changedDirs ...string) {
	snapshot := s.createSnapshot()
	for _, workspaceDir := range s.workspaceDirs {
		s.updateModuleIndex(workspaceDir, changedDirs, snapshot)
	}
	for _, doc := range s.documents {
		doc.roots = s.findDocumentRoots(doc, snapshot)
	}
	s.updateActiveRoots()
}

// findDocumentRoots returns the root modules whose checks read doc. For a configuration or settings file that has
// none in the workspace, the result is the directory of doc.
func (s *server) findDocumentRoots(doc *document, snapshot *snapshot) []rootModule {
	callerDir, _, isDownloaded := strings.Cut(doc.dir, filepath.FromSlash("/.terraform/modules/"))
	cacheDir := string(s.options.Cache)
	var roots []rootModule
	switch {
	case isDownloaded:
		return []rootModule{{dir: callerDir}}
	case cacheDir != "" && paths.IsWithin(paths.ResolveSymlinks(cacheDir), doc.dir):
		return nil // The path of a cached module does not identify its caller.
	case doc.isSettingsFile():
		roots = s.queryRoots((*monorepo.ModuleIndex).ListRoots)
		roots = slices.DeleteFunc(roots, func(root rootModule) bool { return !paths.IsWithin(doc.dir, root.dir) })
	case doc.isVariablesFile():
		return s.findVariablesFileRoots(doc, snapshot)
	default:
		roots = s.queryRoots(func(index *monorepo.ModuleIndex) []monorepo.Root { return index.ListCallers(doc.dir) })
	}
	if len(roots) == 0 {
		return []rootModule{{dir: doc.dir}}
	}
	return roots
}

// findVariablesFileRoots returns the root modules that load doc, automatically or through the settings.
func (w *workspace) findVariablesFileRoots(doc *document, snapshot *snapshot) []rootModule {
	roots := w.queryRoots((*monorepo.ModuleIndex).ListRoots)
	isSameDirectory := func(root rootModule) bool { return root.dir == doc.dir }
	if !slices.ContainsFunc(roots, isSameDirectory) && snapshot.hasConfigFiles(doc.dir) {
		roots = append(roots, rootModule{dir: doc.dir})
	}
	isAutoLoaded := config.IsAutoLoaded(filepath.Base(doc.URI.toPath(runtime.GOOS)))
	return slices.DeleteFunc(roots, func(root rootModule) bool {
		loadsFile := isAutoLoaded && isSameDirectory(root) || snapshot.mayLoadVariablesFile(root, doc.path)
		return !loadsFile
	})
}

// queryRoots returns the distinct results of query for all module indexes, except Terragrunt units and
// directories that were deleted after indexing.
func (w *workspace) queryRoots(query func(*monorepo.ModuleIndex) []monorepo.Root) []rootModule {
	var roots []rootModule
	seenDirs := map[string]bool{}
	for _, workspaceDir := range w.workspaceDirs {
		if workspaceDir.moduleIndex == nil {
			continue
		}
		for _, root := range query(workspaceDir.moduleIndex) {
			_, err := os.Stat(root.Dir)
			if errors.Is(err, fs.ErrNotExist) || seenDirs[root.Dir] || root.IsTerragruntUnit() {
				continue
			}
			seenDirs[root.Dir] = true
			roots = append(roots, rootModule{dir: root.Dir, isModule: root.IsModule})
		}
	}
	return roots
}
