package providers

import (
	"regexp"
	"slices"
	"testing"
)

func TestRelaxationFilesAreWellFormed(t *testing.T) {
	namePattern := regexp.MustCompile(`^(provider\.|(resource|data|ephemeral)\.[\w-]+)$`)
	entryPattern := regexp.MustCompile(`^([+~!]\w+|\w+=[^,]+(,[^,]+)*)$`)
	for providerName, files := range listRelaxationFiles() {
		releases := listKnownReleases(ListEmbedded()[providerName])
		for _, file := range files {
			if !slices.ContainsFunc(releases, file.to.Equal) {
				t.Errorf("no snapshot of %s is followed by the file from %s to %s", providerName, file.from, file.to)
			}
			for name, words := range file.readLines() {
				isMalformed := func(entry string) bool { return !entryPattern.MatchString(entry) }
				if !namePattern.MatchString(name) || slices.ContainsFunc(words[1:], isMalformed) {
					t.Errorf("the file from %s %s has the malformed line %q", providerName, file.from, words)
				}
			}
		}
	}
}
