package lsp

import (
	"slices"
	"testing"
)

func TestSortRootsByPriority(t *testing.T) {
	tests := []struct {
		name             string
		openDirs         []string
		dirsWithFindings []string
		expectedDirs     []string
	}{
		{name: "by directory", expectedDirs: []string{"a", "b", "c"}},
		{name: "findings first", dirsWithFindings: []string{"c"}, expectedDirs: []string{"c", "a", "b"}},
		{
			name:             "open file before findings",
			openDirs:         []string{"c"},
			dirsWithFindings: []string{"b"},
			expectedDirs:     []string{"c", "b", "a"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			s := newServer(Options{})
			for _, dir := range test.openDirs {
				s.documents[documentURI(dir)] = &document{dir: dir}
			}
			for _, dir := range test.dirsWithFindings {
				s.resultsByDir[dir] = &rootResult{hasFindings: true}
			}
			var actualDirs []string
			for _, root := range s.sortRootsByPriority([]rootModule{{dir: "b"}, {dir: "c"}, {dir: "a"}}) {
				actualDirs = append(actualDirs, root.dir)
			}
			if !slices.Equal(actualDirs, test.expectedDirs) {
				t.Errorf("order = %q, expected %q", actualDirs, test.expectedDirs)
			}
		})
	}
}
