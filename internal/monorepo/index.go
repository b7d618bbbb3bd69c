package monorepo

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"willapply/internal/config"
	"willapply/internal/engine"
	"willapply/internal/parallel"
	"willapply/internal/paths"
	"willapply/internal/source"
)

// ModuleIndex lists the modules in or below one directory, and the local modules that they call.
type ModuleIndex struct {
	topDirectory string // absolute
	isExcluded   func(directory string) bool
	moduleCache  *config.ModuleCache
	overlay      source.EditorOverlay
	modules      map[string]*module // by resolved path
	discovered   []*module          // the modules in or below topDirectory
}

// module is a directory with configuration files, a Terragrunt unit, or an empty directory that a module block calls.
type module struct {
	// path is absolute. resolvedPath also has its symbolic links resolved.
	path, resolvedPath string
	// calleePaths are the resolved paths of the local modules that the module calls.
	calleePaths []string
	// hasBackend makes the module a root even if a test calls it.
	hasBackend bool
	// isReusable is set if the module appears to be written for other modules to call.
	isReusable        bool
	hasFiles          bool
	isTerragruntUnit  bool
	hasComputedSource bool
	readErr           error
}

// Root is a directory to check.
type Root struct {
	Dir string // absolute
	// IsModule is set for a reusable module that no root calls.
	IsModule bool
	module   *module // nil if the root is not from an index
}

// IsTerragruntUnit reports whether Terragrunt supplies the configuration and inputs of r.
func (r Root) IsTerragruntUnit() bool { return r.module != nil && r.module.isTerragruntUnit }

// NewModuleIndex reads the modules in or below the absolute topDirectory. It skips hidden and excluded directories.
func NewModuleIndex(
	topDirectory string, isExcluded func(directory string) bool, cache *config.ModuleCache,
) (*ModuleIndex, error) {
	resolvedTop, err := filepath.EvalSymlinks(topDirectory)
	if err != nil {
		return nil, source.UnwrapPathError(err)
	}
	index := &ModuleIndex{
		topDirectory: topDirectory,
		isExcluded:   isExcluded,
		moduleCache:  cache,
		modules:      map[string]*module{},
	}
	addModule := func(relativePath string) *module {
		resolvedPath := filepath.Join(resolvedTop, relativePath)
		if index.modules[resolvedPath] == nil {
			added := &module{path: filepath.Join(topDirectory, relativePath), resolvedPath: resolvedPath}
			index.modules[resolvedPath] = added
			index.discovered = append(index.discovered, added)
		}
		return index.modules[resolvedPath]
	}
	err = filepath.WalkDir(resolvedTop, func(entryPath string, entry fs.DirEntry, err error) error {
		relativePath := "." + string(filepath.Separator) + strings.TrimPrefix(entryPath, resolvedTop)
		name := filepath.Base(entryPath)
		switch {
		case entryPath == resolvedTop:
			return source.UnwrapPathError(err)
		case err != nil:
			addModule(relativePath).readErr = source.UnwrapPathError(err)
		case entry.IsDir() && index.isSkipped(filepath.Join(topDirectory, relativePath)):
			return filepath.SkipDir
		case entry.IsDir() || name[0] == '.':
		case strings.TrimSuffix(name, ".json") == "terragrunt.hcl" || name == "terragrunt.stack.hcl":
			addModule(filepath.Dir(relativePath)).isTerragruntUnit = true
		case config.IsConfigFile(name) && !config.IsOverride(name): // override files alone are meant to be copied
			addModule(filepath.Dir(relativePath))
		}
		return nil
	})
	index.loadModules(index.discovered)
	return index, err
}

func (index *ModuleIndex) isSkipped(directory string) bool {
	name := filepath.Base(directory)
	return name[0] == '.' || name == "node_modules" || index.isExcluded(directory)
}

// isSearched reports whether the search for roots visits the absolute directory.
func (index *ModuleIndex) isSearched(directory string) bool {
	parent := filepath.Dir(directory)
	if directory == index.topDirectory {
		return true
	}
	return directory != parent && !index.isSkipped(directory) && index.isSearched(parent)
}

// UpdateDirectory reloads the module in the absolute directory after files were changed, created or deleted.
func (index *ModuleIndex) UpdateDirectory(directory string, overlay source.EditorOverlay) {
	resolvedPath := paths.ResolveSymlinks(directory)
	updated := index.modules[resolvedPath]
	if updated == nil {
		if !index.isSearched(directory) {
			return
		}
		updated = &module{path: directory}
		index.modules[resolvedPath] = updated
	}
	*updated = module{path: updated.path, resolvedPath: resolvedPath, isTerragruntUnit: updated.isTerragruntUnit}
	index.overlay = overlay
	index.loadModules([]*module{updated})
	index.discovered = slices.DeleteFunc(index.discovered, func(other *module) bool { return other == updated })
	if index.isSearched(directory) && (updated.hasFiles || updated.isTerragruntUnit) {
		index.discovered = append(index.discovered, updated)
	}
}

// loadModules loads the pending modules and, transitively, their callees.
func (index *ModuleIndex) loadModules(pending []*module) {
	for len(pending) > 0 {
		parallel.ForEach(pending, index.loadModule)
		pending = index.addCallees(pending)
	}
}

// addCallees adds the callees of callers that are not in the index, and returns them.
func (index *ModuleIndex) addCallees(callers []*module) (added []*module) {
	for _, caller := range callers {
		for _, calleePath := range caller.calleePaths {
			if index.modules[calleePath] == nil {
				index.modules[calleePath] = &module{path: calleePath, resolvedPath: calleePath}
				added = append(added, index.modules[calleePath])
			}
		}
	}
	return added
}

func (index *ModuleIndex) loadModule(m *module) {
	loader := &config.Loader{
		Files:       source.NewFiles(m.path),
		Engine:      engine.FindNewest(engine.OpenTofu), // OpenTofu reads both .tf and .tofu files
		ModuleCache: index.moduleCache,
	}
	loader.Files.EditorOverlay = index.overlay
	loaded, err := loader.LoadModule(".")
	if err != nil {
		return // the check of the module reports the error
	}
	m.hasFiles = true
	m.hasBackend = loaded.Backend != nil
	m.isReusable = isReusable(loaded, strings.TrimPrefix(m.path, index.topDirectory))
	for _, address := range loaded.ListSources() {
		m.hasComputedSource = m.hasComputedSource || address == ""
		if config.IsLocalSource(address) {
			calleePath := filepath.Join(m.path, paths.NormalizeSeparators(address))
			m.calleePaths = append(m.calleePaths, paths.ResolveSymlinks(calleePath))
		}
	}
}

// isReusable reports whether the module at relativePath appears to be written for other modules to call.
func isReusable(loaded *config.Module, relativePath string) bool {
	slashPath := "/" + filepath.ToSlash(relativePath) + "/"
	isInModulesDirectory := strings.HasSuffix(path.Dir(path.Clean(slashPath)), "modules")
	if loaded.Backend == nil && isInModulesDirectory {
		return true
	}
	hasAliases := slices.ContainsFunc(loaded.Requirements.All(), func(requirement *config.Requirement) bool {
		return len(requirement.Aliases) > 0
	})
	return loaded.CanBeChildModule() && (hasAliases || strings.Contains(slashPath, "modules/"))
}
