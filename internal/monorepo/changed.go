package monorepo

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"willapply/internal/paths"
)

// changeSet determines which roots a set of changed files can affect. An uncertain root counts as affected.
type changeSet struct {
	index *ModuleIndex
	paths map[string]bool
	// changedModules contain a changed file other than Markdown, directly or in a subdirectory that is not a module.
	changedModules map[*module]bool
	scans          map[*module]moduleScan
}

// moduleScan describes how a module depends on files other than its configuration files.
type moduleScan struct {
	reads                fileReads
	hasLinkToChangedFile bool
}

func newChangeSet(index *ModuleIndex, changedPaths []string) *changeSet {
	changes := &changeSet{
		index:          index,
		paths:          map[string]bool{},
		changedModules: map[*module]bool{},
		scans:          map[*module]moduleScan{},
	}
	for _, path := range changedPaths {
		changes.paths[filepath.Join(paths.ResolveSymlinks(filepath.Dir(path)), filepath.Base(path))] = true
	}
	for path := range changes.paths {
		if strings.EqualFold(filepath.Ext(path), ".md") {
			continue // Markdown affects only a module that reads the file
		}
		for directory := filepath.Dir(path); directory != filepath.Dir(directory); directory = filepath.Dir(directory) {
			if m := index.modules[directory]; m != nil {
				changes.changedModules[m] = true
				break
			}
		}
	}
	return changes
}

// affectsRoot reports whether c can alter the result for root, whose check also reads the files at inputPaths.
func (c *changeSet) affectsRoot(root Root, inputPaths []string) bool {
	if len(c.paths) == 0 {
		return false
	}
	modules := c.index.listReachable(root.module)
	reads := fileReads{calls: map[fileRead]bool{}}
	for _, m := range modules {
		if c.changedModules[m] || m.hasComputedSource || c.isChanged(m.resolvedPath) {
			return true
		}
		scan := c.scanModule(m)
		if scan.hasLinkToChangedFile {
			return true
		}
		maps.Copy(reads.calls, scan.reads.calls)
		reads.mayLeaveModule = reads.mayLeaveModule || scan.reads.mayLeaveModule
	}
	if slices.ContainsFunc(inputPaths, func(path string) bool { return c.isChanged(paths.ResolveSymlinks(path)) }) {
		return true
	}
	if len(reads.calls) == 0 {
		return false
	}
	for path := range c.paths {
		isInModule := slices.ContainsFunc(modules, func(m *module) bool { return isBelow(path, m.resolvedPath) })
		if reads.canRead(path, isInModule) {
			return true
		}
	}
	return false
}

// isChanged reports whether path has changed, or a git submodule or a symbolic link that is one of its ancestors.
func (c *changeSet) isChanged(path string) bool {
	return c.paths[path] || path != filepath.Dir(path) && c.isChanged(filepath.Dir(path))
}

func (c *changeSet) scanModule(m *module) moduleScan {
	if scan, isCached := c.scans[m]; isCached {
		return scan
	}
	entries, _ := os.ReadDir(m.resolvedPath) // a deleted directory has no dependencies
	scan := moduleScan{
		reads: findFileReads(m.resolvedPath, entries),
		hasLinkToChangedFile: slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
			return entry.Type()&os.ModeSymlink != 0 &&
				c.containsChange(paths.ResolveSymlinks(filepath.Join(m.resolvedPath, entry.Name())))
		}),
	}
	c.scans[m] = scan
	return scan
}

// containsChange reports whether path, or a file below path, has changed.
func (c *changeSet) containsChange(path string) bool {
	for changedPath := range c.paths {
		if isBelow(changedPath, path) {
			return true
		}
	}
	return c.isChanged(path)
}

// isBelow compares clean paths by prefix, because it runs for each pair of module and changed file.
func isBelow(path, directory string) bool {
	rest, hasPrefix := strings.CutPrefix(path, directory)
	return hasPrefix && rest != "" && os.IsPathSeparator(rest[0])
}
