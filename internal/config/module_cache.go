package config

import (
	"cmp"
	"hash/maphash"
)

// moduleSizeOverhead is added to the size of each cached module. Without it, the cache would retain thousands of
// small root modules, which the garbage collector would have to scan.
const moduleSizeOverhead = 8 << 10

// ModuleCache caches modules by the names and contents of their files, so that a module is parsed once for all root
// modules of a monorepo and for successive checks in an editor. The copies that init creates in each root module
// share one entry. The zero value is an empty cache, and a nil *ModuleCache caches nothing. It is safe for
// concurrent use.
type ModuleCache struct {
	// Files, if not nil, replaces the ASTCache of each Loader. It uses more memory and speeds up checks after an edit.
	Files *ASTCache

	modules generationalCache[moduleKey, *Module]
}

type moduleKey struct {
	filesHash [2]uint64
	directory string
	dialect
}

// parseModule returns the cached result of the function parseModule. A module with an unreadable file is not cached.
func (c *ModuleCache) parseModule(directory string, files []file, language dialect, astCache *ASTCache) *Module {
	if c == nil {
		return parseModule(directory, files, language, astCache)
	}
	parseUncached := func() *Module { return parseModule(directory, files, language, cmp.Or(c.Files, astCache)) }
	key := moduleKey{directory: directory, dialect: language}
	size := moduleSizeOverhead
	for _, f := range files {
		if f.readErr != nil {
			return parseUncached()
		}
		for i, seed := range hashSeeds {
			hashes := [3]uint64{key.filesHash[i], maphash.String(seed, f.name), maphash.Bytes(seed, f.content)}
			key.filesHash[i] = maphash.Comparable(seed, hashes)
		}
		size += len(f.content)
	}
	return c.modules.getOrCompute(key, size, parseUncached)
}
