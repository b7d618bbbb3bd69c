// Package constraints checks resources against constraint rows: those in rows/, which were read in the providers'
// source, and the rejections that were recorded from the providers' binaries.
package constraints

//go:generate go run willapply/tools/compile-rows rows

import (
	"embed"
	"io/fs"
	"path"
	"strings"
	"sync"

	"willapply/internal/analysis"
	"willapply/internal/analysis/query"
	"willapply/internal/diag"
	"willapply/internal/providers/snapshot"
	"willapply/internal/schema"
)

// ProviderCheck is the rule name in the findings of all rows.
const ProviderCheck diag.Rule = "provider-check"

// Rule describes the findings of all rows.
var Rule = analysis.Rule{
	Name: ProviderCheck,
	Description: "A combination or a change of arguments that passes validation, " +
		"and that the provider rejects when it plans, creates or updates the resource.",
}

// Rules contains the rule that runs all rows. It must run after the rules that have more specific messages.
var Rules = query.RuleSet{Rules: []query.Rule{{Rule: Rule, ResourceTypes: []string{"*"}, Run: checkRows}}}

func checkRows(resource query.Object) {
	provider := resource.ResolvedProvider()
	if provider.Version == nil {
		return
	}
	resource.ReportViolatedRows(ListRows(resource.Type()))
	resource.ReportViolatedRows(provider.ListRejections(resource.Type()))
}

// compiledFiles contains the rows of each directory rows/PROVIDER, by resource type.
//
//go:embed rows/*.snapshot
var compiledFiles embed.FS

// listReaders returns a function that opens the compiled rows, for each provider name.
var listReaders = sync.OnceValue(func() map[string]func() (*snapshot.Reader[[]schema.Row], error) {
	readers := map[string]func() (*snapshot.Reader[[]schema.Row], error){}
	filePaths, _ := fs.Glob(compiledFiles, "rows/*") // the pattern is valid
	for _, filePath := range filePaths {
		providerName := strings.TrimSuffix(path.Base(filePath), snapshot.Extension)
		readers[providerName] = sync.OnceValues(func() (*snapshot.Reader[[]schema.Row], error) {
			return snapshot.OpenEmbedded[[]schema.Row](compiledFiles, filePath)
		})
	}
	return readers
})

// ListRows returns the reviewed rows of a managed resource type. It decodes the rows of no other type.
func ListRows(typeName string) []schema.Row {
	providerName, _, _ := strings.Cut(typeName, "_")
	openReader := listReaders()[providerName]
	if openReader == nil {
		return nil
	}
	// The tests decode the embedded files in full, so neither call fails.
	reader, _ := openReader()
	rows, _ := reader.Lookup(schema.Name{Kind: schema.Managed, Type: typeName})
	if rows == nil {
		return nil
	}
	return *rows
}
