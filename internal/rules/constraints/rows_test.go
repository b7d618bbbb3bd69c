package constraints_test

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"willapply/internal/providers"
	"willapply/internal/rules/constraints"
	"willapply/internal/rules/constraints/rowfile"
	"willapply/internal/schema"
)

// sourceRow is a row as parsed from its file.
type sourceRow struct {
	schema.Row
	providerName string
	name         schema.Name
}

// parseRows returns the rows of all files.
func parseRows(t *testing.T) []sourceRow {
	t.Helper()
	entries, err := os.ReadDir("rows")
	if err != nil {
		t.Fatal(err)
	}
	var all []sourceRow
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		rowsByType, err := rowfile.ParseDirectory(filepath.Join("rows", entry.Name()))
		if err != nil {
			t.Fatal(err)
		}
		compareTypes := func(a, b schema.Name) int { return strings.Compare(a.Type, b.Type) }
		for _, name := range slices.SortedFunc(maps.Keys(rowsByType), compareTypes) {
			for _, row := range *rowsByType[name] {
				all = append(all, sourceRow{Row: row, providerName: entry.Name(), name: name})
			}
		}
	}
	return all
}

func (r sourceRow) String() string { return r.name.Type + "/" + r.Name }

// listKeys returns the keys that r reads, relative to the resource.
func (r sourceRow) listKeys() []schema.Key {
	keys := slices.Collect(r.BuildViolation().IterateKeys(r.Block))
	for _, match := range regexp.MustCompile(`\$\{([\w.]+)\}`).FindAllStringSubmatch(r.Message, -1) {
		keys = append(keys, r.Block.Child(match[1]))
	}
	return keys
}

// listSnapshots returns the snapshots that have the resource type of r and a version that r admits, oldest first.
func (r sourceRow) listSnapshots() []*providers.Snapshot {
	return slices.DeleteFunc(slices.Clone(providers.ListEmbedded()[r.providerName]), func(s *providers.Snapshot) bool {
		return !r.AppliesTo(s.Version) || s.Schema(r.name) == nil
	})
}

func TestCompiledRowsAreCurrent(t *testing.T) {
	expectedByType := map[string][]schema.Row{}
	for _, row := range parseRows(t) {
		expectedByType[row.name.Type] = append(expectedByType[row.name.Type], row.Row)
	}
	typeNames := slices.Collect(maps.Keys(expectedByType))
	for _, snapshots := range providers.ListEmbedded() {
		for _, name := range snapshots[len(snapshots)-1].Names() {
			typeNames = append(typeNames, name.Type)
		}
	}
	for _, typeName := range typeNames {
		if !reflect.DeepEqual(constraints.ListRows(typeName), expectedByType[typeName]) {
			t.Errorf("the compiled rows of %s differ from their source; run go generate in this package", typeName)
		}
	}
}

func TestRowsNameExistingFields(t *testing.T) {
	for _, row := range parseRows(t) {
		snapshots := row.listSnapshots()
		for _, key := range row.listKeys() {
			hasField := func(s *providers.Snapshot) bool { return s.Schema(row.name).Fields.Lookup(key) != nil }
			if !slices.ContainsFunc(snapshots, hasField) {
				t.Errorf("%s: no snapshot in the range %q has the field %q", row, row.Versions, key)
			}
		}
	}
}
