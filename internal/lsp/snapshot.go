package lsp

import (
	"context"
	"maps"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/check"
	"willapply/internal/config"
	"willapply/internal/monorepo"
	"willapply/internal/paths"
	"willapply/internal/settings"
	"willapply/internal/source"
)

// snapshot is a copy of the workspace state that one goroutine can use without the server's mutex.
// The keys of its maps are paths with symbolic links resolved.
type snapshot struct {
	checkOptions  check.Options
	workspaceDirs []workspaceDirectory
	openDocuments map[string]versionedIdentifier
	overlay       source.EditorOverlay
	// mappers is filled on demand by convertRange.
	mappers map[string]positionMapper
}

// createSnapshot copies the workspace state, except the module indexes. The caller must hold s.mu.
func (s *server) createSnapshot() *snapshot {
	overlay := source.EditorOverlay{}
	result := &snapshot{
		checkOptions: check.Options{
			Environ:       s.options.Environ,
			Cache:         s.options.Cache,
			CachedOnly:    !s.options.StartProviders,
			EditorOverlay: overlay,
			ModuleCache:   &s.moduleCache,
		},
		openDocuments: map[string]versionedIdentifier{},
		overlay:       overlay,
		mappers:       map[string]positionMapper{},
	}
	for _, doc := range s.documents {
		result.openDocuments[doc.path] = doc.versionedIdentifier
		overlay[doc.path] = doc.content
	}
	for _, workspaceDir := range s.workspaceDirs {
		withoutIndex := workspaceDirectory{clientPath: workspaceDir.clientPath, resolvedPath: workspaceDir.resolvedPath}
		result.workspaceDirs = append(result.workspaceDirs, withoutIndex)
	}
	return result
}

func (s *snapshot) newSettingsFinder() *settings.Finder {
	return &settings.Finder{EditorOverlay: s.overlay}
}

// newBatch returns a batch with one job for each input set of root.
func (s *snapshot) newBatch(ctx context.Context, root rootModule, finder *settings.Finder) (*monorepo.Batch, error) {
	request := settings.Request{Options: s.checkOptions}
	request.Dir = root.dir
	request.AsModule = root.isModule
	return monorepo.NewBatch(ctx, monorepo.Options{Request: request, Settings: finder})
}

// mayLoadVariablesFile reports whether the settings assign the variables file at path to root.
// It returns true if the settings are invalid, so that the file displays the error.
func (s *snapshot) mayLoadVariablesFile(root rootModule, path string) bool {
	// NewBatch does not block for a single root module, so it needs no cancellation.
	batch, err := s.newBatch(context.Background(), root, s.newSettingsFinder())
	isSameFile := func(varFile string) bool { return paths.ResolveSymlinks(varFile) == path }
	loadsFile := func(job monorepo.Job) bool { return slices.ContainsFunc(job.ListVarFiles(), isSameFile) }
	return err != nil || slices.ContainsFunc(batch.Jobs, loadsFile)
}

// hasConfigFiles reports whether dir contains a saved or unsaved configuration file.
func (s *snapshot) hasConfigFiles(dir string) bool {
	files := &source.Files{EditorOverlay: s.overlay}
	entries, _ := files.ListDirectory(dir) // An unreadable directory counts as empty.
	return slices.ContainsFunc(slices.Collect(maps.Keys(entries)), config.IsConfigFile)
}

// findWorkspaceDirectory returns the first workspace directory that contains resolvedPath, or nil.
func (s *snapshot) findWorkspaceDirectory(resolvedPath string) *workspaceDirectory {
	for i, workspaceDir := range s.workspaceDirs {
		if paths.IsWithin(workspaceDir.resolvedPath, resolvedPath) {
			return &s.workspaceDirs[i]
		}
	}
	return nil
}

// formatDirectory returns dir relative to the first workspace directory above dir, or else the base name of dir.
func (s *snapshot) formatDirectory(dir string) string {
	for _, workspaceDir := range s.workspaceDirs {
		if dir != workspaceDir.resolvedPath && paths.IsWithin(workspaceDir.resolvedPath, dir) {
			files := &source.Files{RootDirectory: workspaceDir.resolvedPath}
			return files.Name(dir)
		}
	}
	return filepath.Base(dir)
}

// identifyDocument returns the URI that the client uses for resolvedPath, with the version if the file is open.
func (s *snapshot) identifyDocument(resolvedPath string) versionedIdentifier {
	if identifier, isOpen := s.openDocuments[resolvedPath]; isOpen {
		return identifier
	}
	clientPath := resolvedPath
	if workspaceDir := s.findWorkspaceDirectory(resolvedPath); workspaceDir != nil {
		clientPath = filepath.Join(workspaceDir.clientPath, resolvedPath[len(workspaceDir.resolvedPath):])
	}
	return versionedIdentifier{URI: newFileURI(clientPath, runtime.GOOS)}
}

// fileRange is a range in the file at path, which has its symbolic links resolved.
type fileRange struct {
	path      string
	textRange textRange
}

// convertRange converts sourceRange, whose file name belongs to files, to a resolved path and protocol positions.
func (s *snapshot) convertRange(files *source.Files, sourceRange hcl.Range) fileRange {
	path := paths.ResolveSymlinks(files.Path(sourceRange.Filename))
	mapper, isCached := s.mappers[path]
	if !isCached {
		content, isOpen := s.overlay[path]
		if !isOpen {
			content = files.Content(sourceRange.Filename)
		}
		mapper = newPositionMapper(content)
		s.mappers[path] = mapper
	}
	return fileRange{path: path, textRange: mapper.toRange(sourceRange)}
}
