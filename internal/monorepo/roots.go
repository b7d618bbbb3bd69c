package monorepo

import (
	"path/filepath"
	"slices"
	"strings"

	"willapply/internal/paths"
)

// ListRoots returns the modules that have a backend or no caller, sorted by path. If modules call each other in a cycle
// that no root calls, one of them is a root too, so that each module is reachable from a root.
func (index *ModuleIndex) ListRoots() (roots []Root) {
	// Terragrunt units are not checked, so their calls do not count.
	hasCaller := map[string]bool{}
	for _, caller := range index.modules {
		for _, calleePath := range caller.calleePaths {
			hasCaller[calleePath] = hasCaller[calleePath] || !caller.isTerragruntUnit
		}
	}
	isCovered := map[*module]bool{}
	addRoot := func(m *module) {
		roots = append(roots, Root{Dir: m.path, IsModule: m.isReusable, module: m})
		isCovered[m] = true
		for _, reachable := range index.listReachable(m) {
			isCovered[reachable] = isCovered[reachable] || !m.isTerragruntUnit
		}
	}
	for _, m := range index.discovered {
		if !hasCaller[m.resolvedPath] || m.hasBackend || m.isTerragruntUnit {
			addRoot(m)
		}
	}
	for _, m := range index.discovered {
		if !isCovered[m] {
			addRoot(m)
		}
	}
	slices.SortFunc(roots, func(a, b Root) int {
		return strings.Compare(filepath.ToSlash(a.Dir), filepath.ToSlash(b.Dir))
	})
	return roots
}

// ListCallers returns the roots from which the absolute directory is reachable, except Terragrunt units.
// A root is reachable from itself.
func (index *ModuleIndex) ListCallers(directory string) []Root {
	callee := index.modules[paths.ResolveSymlinks(directory)]
	return slices.DeleteFunc(index.ListRoots(), func(root Root) bool {
		return root.IsTerragruntUnit() || !slices.Contains(index.listReachable(root.module), callee)
	})
}

// ListDirectories returns the resolved directories of root and of the local modules that it calls, transitively.
func (index *ModuleIndex) ListDirectories(root Root) (directories []string) {
	for _, reachable := range index.listReachable(root.module) {
		directories = append(directories, reachable.resolvedPath)
	}
	return directories
}

// listReachable returns caller and the modules that it calls, transitively.
func (index *ModuleIndex) listReachable(caller *module) []*module {
	reachable := []*module{caller}
	isVisited := map[string]bool{caller.resolvedPath: true}
	for i := 0; i < len(reachable); i++ {
		for _, calleePath := range reachable[i].calleePaths {
			if !isVisited[calleePath] {
				isVisited[calleePath] = true
				reachable = append(reachable, index.modules[calleePath])
			}
		}
	}
	return reachable
}
