package lsp

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"willapply/internal/diag"
	"willapply/internal/settings"
	"willapply/internal/textfmt"
)

// maxUnlocatedDiagnostics limits the diagnostics without a source range that one document displays.
const maxUnlocatedDiagnostics = 5

// mergedDiagnostic combines the diagnostics that have the same location and cause.
type mergedDiagnostic struct {
	// rootDiagnostic is the first of the combined diagnostics, and root is the root module that reported it.
	rootDiagnostic
	root rootModule
	// addresses and checkNames list the instances and the checks that have the diagnostic, without duplicates.
	addresses  []string
	checkNames []string
}

// mergeKey is equal for diagnostics that are displayed as one.
type mergeKey struct {
	location fileRange
	severity severity
	code     string
	cause    string
}

// mergeDiagnostics combines the results of all root modules and groups the diagnostics by resolved file path.
func (s *server) mergeDiagnostics(snapshot *snapshot) map[string][]*mergedDiagnostic {
	byPath := map[string][]*mergedDiagnostic{}
	byKey := map[mergeKey]*mergedDiagnostic{}
	addDiagnostic := func(root rootModule, entry rootDiagnostic) *mergedDiagnostic {
		key := mergeKey{location: entry.fileRange(), severity: entry.Severity, code: entry.Code, cause: entry.cause}
		if byKey[key] == nil {
			byKey[key] = &mergedDiagnostic{rootDiagnostic: entry, root: root}
			byPath[entry.path] = append(byPath[entry.path], byKey[key])
		}
		return byKey[key]
	}
	isVisible := s.newVisibilityFilter(snapshot)
	for _, dir := range slices.Sorted(maps.Keys(s.resultsByDir)) {
		for _, entry := range s.resultsByDir[dir].diagnostics {
			if isVisible(entry) {
				addDiagnostic(s.activeRoots[dir], entry).recordOccurrence(entry, dir, snapshot)
			}
		}
	}
	for _, doc := range s.documents {
		for _, unlocated := range s.listUnlocatedDiagnostics(doc) {
			addDiagnostic(rootModule{}, rootDiagnostic{diagnostic: unlocated, path: doc.path, cause: unlocated.Message})
		}
	}
	return byPath
}

// newVisibilityFilter returns the predicate for diagnostics to publish. A hint is visible only in an open file.
// An unused ignore comment is visible only after all callers of its module are checked and none uses the comment.
func (s *server) newVisibilityFilter(snapshot *snapshot) func(rootDiagnostic) bool {
	usedIgnores := map[fileRange]bool{}
	for _, result := range s.resultsByDir {
		for _, location := range result.usedIgnores {
			usedIgnores[location] = true
		}
	}
	fullyCheckedDirs := map[string]bool{}
	for _, doc := range s.documents {
		fullyCheckedDirs[doc.dir] = !slices.ContainsFunc(doc.roots, s.isRootPending)
	}
	return func(entry rootDiagnostic) bool {
		if entry.Code == string(diag.UnusedIgnore) {
			return fullyCheckedDirs[filepath.Dir(entry.path)] && !usedIgnores[entry.fileRange()]
		}
		_, isOpen := snapshot.openDocuments[entry.path]
		return isOpen || entry.Severity != severityHint
	}
}

// listUnlocatedDiagnostics returns the most severe diagnostics without a source range of the root modules of doc.
// Hints are included only if doc is in the directory of the root module.
func (s *server) listUnlocatedDiagnostics(doc *document) []diagnostic {
	if len(doc.roots) == 0 && doc.isVariablesFile() {
		remedy := "Add the file to var_files or each_var_file in " + settings.FileName + "."
		return []diagnostic{newNotCheckedDiagnostic(severityHint, "this file", "no root module loads the file", remedy)}
	}
	var diagnostics []diagnostic
	for _, root := range doc.roots {
		result := s.resultsByDir[root.dir]
		if result == nil {
			continue
		}
		for _, unlocated := range result.unlocatedDiagnostics {
			if unlocated.Severity != severityHint || root.dir == doc.dir {
				diagnostics = append(diagnostics, unlocated)
			}
		}
	}
	slices.SortStableFunc(diagnostics, func(a, b diagnostic) int { return cmp.Compare(a.Severity, b.Severity) })
	return diagnostics[:min(len(diagnostics), maxUnlocatedDiagnostics)]
}

// recordOccurrence adds the address and the check name of entry. The check name includes rootDir only if the
// file of entry is in another directory.
func (m *mergedDiagnostic) recordOccurrence(entry rootDiagnostic, rootDir string, snapshot *snapshot) {
	checkName := entry.inputSet
	if filepath.Dir(entry.path) != rootDir {
		checkName = strings.TrimSpace(snapshot.formatDirectory(rootDir) + " " + entry.inputSet)
	}
	m.addresses = appendUniqueName(m.addresses, entry.address)
	m.checkNames = appendUniqueName(m.checkNames, checkName)
}

// appendUniqueName appends name to names, unless name is empty or already present.
func appendUniqueName(names []string, name string) []string {
	if name == "" || slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

// buildDiagnostic returns the protocol diagnostic, with the addresses and check names appended to its message.
func (m *mergedDiagnostic) buildDiagnostic() diagnostic {
	result := m.diagnostic
	if len(m.addresses) > 0 {
		result.Message += "\nIn " + textfmt.FormatTruncatedList(m.addresses, 1) + "."
	}
	if len(m.checkNames) > 0 {
		result.Message += "\nWhen checking " + textfmt.FormatTruncatedList(m.checkNames, 3) + "."
	}
	return result
}
