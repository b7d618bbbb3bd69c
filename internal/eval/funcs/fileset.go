package funcs

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	doublestarv1 "github.com/bmatcuk/doublestar"
	"github.com/bmatcuk/doublestar/v4"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"willapply/internal/engine"
	"willapply/internal/limit"
	"willapply/internal/paths"
)

const maxSymlinks = 10_000

var errTooManySymlinks = limit.ExceededError(fmt.Sprintf(
	"fileset would follow more than %d symbolic links to directories; the links may form a cycle", maxSymlinks))

// globFunc returns the paths that match pattern.
type globFunc func(pattern string) ([]string, error)

// newFilesetFunction returns a fileset function that uses the same major version of doublestar as target.
// The versions differ in negated classes, nested alternatives and invalid patterns.
func newFilesetFunction(rootDirectory string, target engine.Engine) function.Function {
	glob := doublestarv1.Glob
	if target.Has(engine.NewSince("", "1.7")) {
		glob = func(pattern string) ([]string, error) { return doublestar.FilepathGlob(pattern) }
	}
	return function.New(&function.Spec{
		Params: []function.Parameter{{Name: "path", Type: cty.String}, {Name: "pattern", Type: cty.String}},
		Type:   function.StaticReturnType(cty.Set(cty.String)),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			directory := args[0].AsString()
			matches, err := findFiles(rootDirectory, filepath.Join(directory, args[1].AsString()), glob)
			if err != nil || len(matches) == 0 {
				return cty.SetValEmpty(cty.String), err
			}
			names := make([]cty.Value, len(matches))
			for i, match := range matches {
				name, err := filepath.Rel(directory, match)
				if err != nil {
					return cty.NilVal, err
				}
				names[i] = cty.StringVal(filepath.ToSlash(name))
			}
			return cty.SetVal(names), nil
		},
	})
}

// findFiles returns the regular files that match the clean pattern, as a search in the working directory rootDirectory
// would name them. It fails if a ** pattern would follow more than maxSymlinks symbolic links.
func findFiles(rootDirectory, pattern string, glob globFunc) ([]string, error) {
	if strings.Contains(pattern, "**") {
		literalPrefix := filepath.Dir(pattern[:strings.IndexAny(pattern, "*?[{")] + "*")
		if countSymlinks(paths.Resolve(rootDirectory, literalPrefix), 0) > maxSymlinks {
			return nil, errTooManySymlinks
		}
	}
	escapedRoot := strings.NewReplacer("[", "[[]", "{", "[{]", "*", "[*]", "?", "[?]").Replace(rootDirectory)
	matches, err := glob(paths.Resolve(escapedRoot, pattern))
	if err != nil {
		return nil, fmt.Errorf("invalid pattern %q: %w", pattern, err)
	}
	// A match keeps the leading .. elements of pattern, even if it is inside rootDirectory.
	ancestor := ""
	for strings.HasPrefix(filepath.ToSlash(pattern[len(ancestor):]), "../") {
		ancestor += "../"
	}
	var files []string
	for _, match := range matches {
		info, err := os.Stat(match)
		if err != nil {
			return nil, err
		}
		if !info.Mode().IsRegular() {
			continue
		}
		if !filepath.IsAbs(pattern) {
			relativePath, _ := filepath.Rel(filepath.Join(rootDirectory, ancestor), match) // both paths are absolute
			match = ancestor + relativePath
		}
		files = append(files, match)
	}
	return files, nil
}

// countSymlinks returns count plus the number of directory links that a recursive search of dir follows. It stops once
// the sum exceeds maxSymlinks.
func countSymlinks(dir string, count int) int {
	entries, _ := os.ReadDir(dir) // fileset reports read errors
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if count > maxSymlinks {
			break
		}
		switch {
		case entry.IsDir():
			count = countSymlinks(path, count)
		case entry.Type() == fs.ModeSymlink:
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				count = countSymlinks(path, count+1)
			}
		}
	}
	return count
}
