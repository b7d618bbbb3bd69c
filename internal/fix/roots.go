package fix

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/check"
	"willapply/internal/config"
	"willapply/internal/monorepo"
	"willapply/internal/paths"
	"willapply/internal/settings"
)

// rootIndex finds the root modules that read a file. All its paths have their symbolic links resolved.
type rootIndex struct {
	// roots has the root modules that load each module directory.
	roots map[string][]monorepo.Root
	// varFileRoots has the root modules whose settings name each variable file.
	varFileRoots map[string][]monorepo.Root
	// directories has the module directories that contain each file, directly or as a symbolic link.
	directories map[string][]string
	// hardLinks has, for each file, all paths of that file in a fixed order.
	hardLinks map[string]*[]string
}

func newRootIndex() *rootIndex {
	return &rootIndex{
		roots:        map[string][]monorepo.Root{},
		varFileRoots: map[string][]monorepo.Root{},
		directories:  map[string][]string{},
		hardLinks:    map[string]*[]string{},
	}
}

// indexRoots searches directory. It includes the root modules that the settings exclude from checks.
func (r *Repository) indexRoots(directory string, options check.Options) *rootIndex {
	index := newRootIndex()
	modules, _ := monorepo.NewModuleIndex(directory, func(string) bool { return false }, options.ModuleCache)
	if modules == nil {
		return index // An unreadable directory has no visible root modules.
	}
	for path := range options.EditorOverlay {
		modules.UpdateDirectory(filepath.Dir(path), options.EditorOverlay)
	}
	for _, root := range modules.ListRoots() {
		if root.IsTerragruntUnit() {
			continue
		}
		for _, module := range modules.ListDirectories(root) {
			index.roots[module] = append(index.roots[module], root)
		}
		checks, _ := r.listConfiguredChecks(settings.Request{Options: check.Options{Dir: root.Dir}})
		for _, configured := range checks { // A verification in this root module reports the error.
			for _, path := range listVarFiles(configured.Options) {
				index.varFileRoots[path] = append(index.varFileRoots[path], root)
			}
		}
	}
	index.addFiles()
	return index
}

func (r *Repository) listConfiguredChecks(request settings.Request) ([]settings.Check, error) {
	settings, err := r.Settings.Find(request.Dir)
	if err != nil {
		return nil, err
	}
	return settings.ListChecks(request)
}

func listVarFiles(options check.Options) (varFiles []string) {
	for _, path := range (monorepo.Job{Options: options}).ListVarFiles() {
		varFiles = append(varFiles, paths.ResolveSymlinks(path))
	}
	return varFiles
}

func isVarFile(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".tfvars")
}

func isInputFile(name string) bool { return config.IsConfigFile(name) || isVarFile(name) }

func isDownloadedFile(result *check.EvaluatedResult, name string) bool {
	return result.IsDownloaded(hcl.Range{Filename: name})
}

// addFiles sets directories and hardLinks.
func (index *rootIndex) addFiles() {
	for _, directory := range slices.Sorted(maps.Keys(index.roots)) {
		entries, _ := os.ReadDir(directory) // A check reports an unreadable module.
		for _, entry := range entries {
			path := filepath.Join(directory, entry.Name())
			if entry.Type()&fs.ModeSymlink != 0 {
				path = paths.ResolveSymlinks(path)
			}
			if isInputFile(entry.Name()) {
				index.directories[path] = append(index.directories[path], directory)
			}
		}
	}

	// Hard links have equal metadata, so only those files need os.SameFile.
	type metadata struct{ size, modificationTime int64 }
	type file struct {
		info  fs.FileInfo
		paths *[]string
	}
	files := map[metadata][]file{}
	for _, path := range slices.Sorted(maps.Keys(index.directories)) {
		info, err := os.Stat(path)
		if err != nil {
			continue
		}
		key := metadata{info.Size(), info.ModTime().UnixNano()}
		position := slices.IndexFunc(files[key], func(other file) bool { return os.SameFile(info, other.info) })
		if position < 0 {
			position = len(files[key])
			files[key] = append(files[key], file{info, new([]string)})
		}
		paths := files[key][position].paths
		*paths = append(*paths, path)
		index.hardLinks[path] = paths
	}
}

// listHardLinks returns all paths of the file at path. The first is its canonical path.
func (index *rootIndex) listHardLinks(path string) []string {
	if paths := index.hardLinks[path]; paths != nil {
		return *paths
	}
	return []string{path}
}

// listReaders returns the root modules that may read the file at path, with repetitions.
func (index *rootIndex) listReaders(path string) (roots []monorepo.Root) {
	for _, link := range index.listHardLinks(path) {
		roots = append(roots, index.varFileRoots[link]...)
		for _, directory := range append([]string{filepath.Dir(link)}, index.directories[link]...) {
			roots = append(roots, index.roots[directory]...)
		}
	}
	return roots
}
