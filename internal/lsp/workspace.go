package lsp

import (
	"context"
	"runtime"
	"slices"

	"willapply/internal/monorepo"
	"willapply/internal/paths"
	"willapply/internal/settings"
)

// workspace contains the workspace directories and documents that are open in the editor.
type workspace struct {
	workspaceDirs []*workspaceDirectory
	documents     map[documentURI]*document
	// isReindexing is true while the task of reindexInBackground runs.
	isReindexing bool
}

func newWorkspace() workspace { return workspace{documents: map[documentURI]*document{}} }

// workspaceDirectory is a top-level directory of the workspace, which the protocol calls a `WorkspaceFolder`.
type workspaceDirectory struct {
	// clientPath is the path that the client sent, and resolvedPath has its symbolic links resolved.
	clientPath   string
	resolvedPath string
	// moduleIndex is nil while no document is open, and if the directory is unreadable.
	moduleIndex *monorepo.ModuleIndex
	// excludePatterns is the exclude setting with which moduleIndex was built.
	excludePatterns []string
}

// addWorkspaceDirectories adds each identifier that is a local file URI.
func (w *workspace) addWorkspaceDirectories(identifiers []uriIdentifier) {
	for _, identifier := range identifiers {
		if path := identifier.URI.toPath(runtime.GOOS); path != "" {
			workspaceDir := &workspaceDirectory{clientPath: path, resolvedPath: paths.ResolveSymlinks(path)}
			w.workspaceDirs = append(w.workspaceDirs, workspaceDir)
		}
	}
}

// listOpenDirectories returns the sorted, distinct directories of the open documents.
func (w *workspace) listOpenDirectories() []string {
	var dirs []string
	for _, doc := range w.documents {
		dirs = append(dirs, doc.dir)
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// updateModuleIndex rereads changedDirs in the module index of workspaceDir. It rebuilds the index if the index is
// missing or the exclude setting changed.
func (w *workspace) updateModuleIndex(workspaceDir *workspaceDirectory, changedDirs []string, snapshot *snapshot) {
	// Indexing is deferred until a document is open, because the editor may be in use for unrelated files.
	if len(w.documents) == 0 {
		workspaceDir.moduleIndex = nil
		return
	}
	dirSettings, err := snapshot.newSettingsFinder().Find(workspaceDir.resolvedPath)
	hasNewPatterns := err == nil && !slices.Equal(dirSettings.Exclude, workspaceDir.excludePatterns)
	if workspaceDir.moduleIndex == nil || hasNewPatterns {
		workspaceDir.moduleIndex, workspaceDir.excludePatterns = snapshot.buildModuleIndex(workspaceDir.resolvedPath)
		changedDirs = w.listOpenDirectories() // A new index contains only the files on disk.
	}
	if workspaceDir.moduleIndex == nil {
		return
	}
	for _, dir := range changedDirs {
		workspaceDir.moduleIndex.UpdateDirectory(dir, snapshot.overlay)
	}
}

// buildModuleIndex indexes the modules below dir and returns the exclude patterns that it applied.
// The index is nil if dir is unreadable; each document is then checked with its directory as the root module.
func (s *snapshot) buildModuleIndex(dir string) (index *monorepo.ModuleIndex, excludePatterns []string) {
	dirSettings, err := s.newSettingsFinder().Find(dir)
	if err != nil {
		dirSettings = &settings.Settings{} // The checks report the error.
	}
	index, _ = monorepo.NewModuleIndex(dir, dirSettings.IsExcluded, s.checkOptions.ModuleCache)
	return index, dirSettings.Exclude
}

// reindexInBackground rebuilds the module index of every workspace directory without blocking edits.
func (s *server) reindexInBackground(ctx context.Context) {
	if s.isReindexing || len(s.documents) == 0 {
		return
	}
	s.isReindexing = true
	snapshot := s.createSnapshot()
	workspaceDirs := slices.Clone(s.workspaceDirs)
	rebuildIndexes := func() {
		for _, workspaceDir := range workspaceDirs {
			index, excludePatterns := snapshot.buildModuleIndex(workspaceDir.resolvedPath)
			s.mu.Lock()
			workspaceDir.moduleIndex = index
			workspaceDir.excludePatterns = excludePatterns
			s.mu.Unlock()
		}
	}
	s.runInBackground(ctx, rebuildIndexes, func() {
		s.isReindexing = false
		s.reassignRoots(s.listOpenDirectories()...)
	})
}
