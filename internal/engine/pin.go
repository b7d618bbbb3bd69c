package engine

import (
	"path/filepath"
	"strings"

	"github.com/hashicorp/go-version"

	"willapply/internal/git"
	"willapply/internal/source"
)

// toolVersionsFile pins several tools, for asdf and mise.
const toolVersionsFile = ".tool-versions"

// pin is an entry of a version manager's file.
type pin struct {
	// version is nil if there is no entry, or if it is not a version, as with "latest".
	version   *version.Version
	directory string
}

// ListPinFiles returns the paths of all files that can pin the engine for the absolute directory.
func ListPinFiles(directory string) (paths []string) {
	for _, ancestor := range listPinDirectories(directory) {
		for _, name := range []string{".terraform-version", ".opentofu-version", toolVersionsFile} {
			paths = append(paths, filepath.Join(ancestor, name))
		}
	}
	return paths
}

// listPinDirectories returns directory and its ancestors, up to the top of the checkout if there is one.
func listPinDirectories(directory string) []string {
	top := git.FindTopLevel(directory)
	directories := []string{directory}
	for directory != top && directory != filepath.Dir(directory) {
		directory = filepath.Dir(directory)
		directories = append(directories, directory)
	}
	return directories
}

// findPin returns the nearest pin of product, as version managers do.
func findPin(directory string, product Product) pin {
	tool := "terraform"
	if product == OpenTofu {
		tool = "opentofu"
	}
	for _, ancestor := range listPinDirectories(directory) {
		text := readPin(ancestor, tool)
		if text == "" {
			continue
		}
		parsed, err := version.NewVersion(text)
		if err != nil {
			return pin{}
		}
		return pin{version: parsed.Core(), directory: ancestor}
	}
	return pin{}
}

// readPin returns the version that the files in directory give for tool, or "".
func readPin(directory, tool string) string {
	content, _ := source.ReadRegular(filepath.Join(directory, "."+tool+"-version")) // most directories have neither file
	if words := strings.Fields(string(source.TrimByteOrderMark(content))); len(words) > 0 {
		return words[0]
	}
	content, _ = source.ReadRegular(filepath.Join(directory, toolVersionsFile))
	for line := range strings.Lines(string(content)) {
		if fields := strings.Fields(line); len(fields) > 1 && fields[0] == tool {
			return fields[1]
		}
	}
	return ""
}

// isOpenTofuPinned reports whether the pins select OpenTofu for directory. An ancestor that pins both engines may serve
// roots of both, so it selects neither.
func isOpenTofuPinned(directory string, terraform, tofu pin) bool {
	return tofu.directory == directory || len(tofu.directory) > len(terraform.directory)
}
