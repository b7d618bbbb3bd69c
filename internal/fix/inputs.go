package fix

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"willapply/internal/check"
	"willapply/internal/config"
	"willapply/internal/monorepo"
	"willapply/internal/paths"
	"willapply/internal/settings"
	"willapply/internal/source"
)

// rootCheck is a root module with one input set.
type rootCheck struct {
	options check.Options
	// inputs is the name of the input set or of its variable file, or empty.
	inputs string
	// paths has the canonical paths of the edited files that the root module may read.
	paths map[string]bool
	// err is set if the settings of the root module are invalid.
	err error
}

// listOtherChecks returns the checks, other than the verifier's, that may read the files at editedPaths.
func (v *verifier) listOtherChecks(editedPaths []string) (checks []rootCheck) {
	if v.repository.Settings == nil {
		return nil
	}
	own := paths.ResolveSymlinks(v.current.Files.RootDirectory)
	roots := map[string]monorepo.Root{own: {Dir: v.current.Files.RootDirectory, IsModule: v.options.AsModule}}
	pathsByRoot := map[string]map[string]bool{own: {}}
	for _, path := range editedPaths {
		pathsByRoot[own][path] = true
		for _, root := range v.index.listReaders(path) {
			if pathsByRoot[root.Dir] == nil {
				roots[root.Dir] = root
				pathsByRoot[root.Dir] = map[string]bool{}
			}
			pathsByRoot[root.Dir][path] = true
		}
	}
	for _, directory := range slices.Sorted(maps.Keys(roots)) {
		for _, other := range v.listInputSets(roots[directory], directory == own) {
			other.paths = pathsByRoot[directory]
			isRepeated := slices.Equal(other.options.Vars, v.options.Vars) &&
				slices.Equal(other.options.Environ, v.options.Environ)
			if directory != own || !isRepeated {
				checks = append(checks, other)
			}
		}
	}
	return checks
}

// listInputSets returns a check for each input set in the settings of root, and for each other variable file.
func (v *verifier) listInputSets(root monorepo.Root, isOwn bool) (checks []rootCheck) {
	user := v.repository.Request
	request := settings.Request{Providers: user.Providers, Options: check.Options{
		Dir:         root.Dir,
		AsModule:    root.IsModule,
		Environ:     user.Environ,
		Cache:       v.options.Cache,
		CachedOnly:  v.options.CachedOnly,
		ModuleCache: v.options.ModuleCache,
	}}
	var varFiles []string
	if isOwn {
		request.Engine = user.Engine
		varFiles = listVarFiles(v.options)
	}
	configured, err := v.repository.listConfiguredChecks(request)
	if err != nil {
		return []rootCheck{{options: request.Options, err: err}}
	}
	for _, inputSet := range configured {
		checks = append(checks, rootCheck{options: inputSet.Options, inputs: inputSet.Inputs})
		varFiles = append(varFiles, listVarFiles(inputSet.Options)...)
	}
	for _, path := range v.index.listOtherVarFiles(root.Dir, varFiles) {
		options := configured[0].Options
		if configured[0].Inputs != "" {
			options.Vars = nil
		}
		options.Vars = append(slices.Clip(options.Vars), config.VarFlag{Value: path, IsFile: true})
		options.SharesState = true
		checks = append(checks, rootCheck{options: options, inputs: source.NewFiles(root.Dir).Name(path)})
	}
	return checks
}

// listOtherVarFiles returns the variable files that only a flag would load: those up to two
// directories below root, and those beside one of usedPaths. It omits usedPaths.
func (index *rootIndex) listOtherVarFiles(root string, usedPaths []string) (varFiles []string) {
	root = paths.ResolveSymlinks(root)
	patterns := map[string][]string{root: {"*", "*/*", "*/*/*"}}
	for _, used := range usedPaths {
		if directory := filepath.Dir(used); patterns[directory] == nil {
			patterns[directory] = []string{"*"}
		}
	}
	for directory, patterns := range patterns {
		for _, pattern := range patterns {
			names, _ := fs.Glob(os.DirFS(directory), pattern+".tfvars*") // The pattern is valid.
			for _, name := range names {
				file := filepath.Join(directory, name)
				isLoaded := directory == root && config.IsAutoLoaded(name) || slices.Contains(usedPaths, file)
				if isVarFile(name) && !isLoaded && !index.isInOtherModule(directory, name) {
					varFiles = append(varFiles, file)
				}
			}
		}
	}
	slices.Sort(varFiles)
	return slices.Compact(varFiles)
}

// isInOtherModule reports whether name, relative to directory, is below a hidden directory or another module.
func (index *rootIndex) isInOtherModule(directory, name string) bool {
	for parent := path.Dir(name); parent != "."; parent = path.Dir(parent) {
		if strings.HasPrefix(path.Base(parent), ".") || index.roots[filepath.Join(directory, parent)] != nil {
			return true
		}
	}
	return false
}
