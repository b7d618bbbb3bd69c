package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const preface = `willapply is linked with Go's standard library and the modules below, all unchanged.
The source of each, also of those under the Mozilla Public License, is at the address that its
name gives, and "go mod download NAME@VERSION" fetches it.
`

// listFormat prints, for each linked package, its module, the module's directory and the package's directory.
const listFormat = "{{if .Standard}}Go\t{{.Root}}\t{{.Root}}" +
	"{{else if not .Module.Main}}{{.Module.Path}}@{{.Module.Version}}\t{{.Module.Dir}}\t{{.Dir}}{{end}}"

var licenseFilePattern = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([.-]|$)`)

// collectLicenses concatenates the license files of all packages that are linked for t.
func (t target) collectLicenses(ctx context.Context) ([]byte, error) {
	listing, err := t.runGo(ctx, "list", "-deps", "-f", listFormat, mainPackage)
	if err != nil {
		return nil, err
	}
	pathsByHeading := map[string]string{}
	for line := range strings.Lines(listing) {
		module, directories, _ := strings.Cut(strings.TrimSpace(line), "\t")
		moduleDirectory, packageDirectory, _ := strings.Cut(directories, "\t")
		paths := findLicenseFiles(packageDirectory, moduleDirectory)
		if len(paths) == 0 {
			return nil, fmt.Errorf("%s has no license file in %s", module, moduleDirectory)
		}
		for _, path := range paths {
			pathsByHeading[module+filepath.ToSlash(strings.TrimPrefix(path, moduleDirectory))] = path
		}
	}
	licenses := []byte(preface)
	for _, heading := range slices.Sorted(maps.Keys(pathsByHeading)) {
		content, err := os.ReadFile(pathsByHeading[heading])
		if err != nil {
			return nil, err
		}
		licenses = fmt.Appendf(licenses, "\n======== %s\n\n%s", heading, content)
	}
	return licenses, nil
}

// findLicenseFiles returns the license files in directory and in its ancestors up to moduleDirectory.
// A subdirectory of a module can have its own license.
func findLicenseFiles(directory, moduleDirectory string) (paths []string) {
	for ; len(directory) >= len(moduleDirectory); directory = filepath.Dir(directory) {
		entries, _ := os.ReadDir(directory) // go list has just read the directory.
		for _, entry := range entries {
			if licenseFilePattern.MatchString(entry.Name()) && !entry.IsDir() && filepath.Ext(entry.Name()) != ".go" {
				paths = append(paths, filepath.Join(directory, entry.Name()))
			}
		}
	}
	return paths
}
