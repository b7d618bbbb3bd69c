package providerschema

import (
	"slices"

	"willapply/internal/addr"
	"willapply/internal/analysis"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/providers"
)

const runInitRemedy = "Run init, so that willapply can query the installed provider."

// reportUncheckedProviders records each used provider that failed to run or has no schema.
func reportUncheckedProviders(pass *analysis.Pass) {
	for _, source := range listUsedProviders(pass.Tree) {
		switch provider := pass.Providers.Lookup(source); {
		case provider.Err() != nil:
			reportProviderFailure(pass, provider, provider.Err())
		case provider.Snapshot == nil && !provider.IsInstalled():
			pass.ReportUnchecked(diag.Unchecked{
				What:   "the arguments of " + source.String(),
				Why:    "no schema snapshot describes the selected provider version",
				Remedy: runInitRemedy,
			})
		case provider.VersionMatch == providers.NewMajor && !provider.IsInstalled():
			reportVersionSkew(pass, provider, diag.Finding{})
		}
	}
}

// reportVersionSkew records that the selected version of provider may differ from its snapshot.
// A pass gets one item for each provider. example is an undecided finding, or zero.
func reportVersionSkew(pass *analysis.Pass, provider *providers.Resolved, example diag.Finding) {
	selected := "the selected version of " + provider.Source.Name
	if provider.IsLockCurrent() {
		selected = provider.Source.Name + " " + provider.Version.String()
	}
	item := diag.Unchecked{
		What:   "the arguments that " + provider.Snapshot.String() + " does not accept",
		Why:    selected + " has no schema snapshot and may accept them",
		Remedy: runInitRemedy,
		Range:  example.Range,
	}
	if provider.VersionMatch == providers.NewMajor {
		item.What = "the changes after " + provider.Snapshot.String()
		item.Why = selected + " is a later major version, which has no schema snapshot"
	}
	if example.Summary != "" {
		item.What += " (" + example.Summary + ")"
	}
	if !slices.ContainsFunc(pass.Unchecked, func(other diag.Unchecked) bool { return other.Why == item.Why }) {
		pass.ReportUnchecked(item)
	}
}

// listUsedProviders returns the providers of all resources in order of first use, without the built-in provider.
func listUsedProviders(root *config.Tree) []addr.Provider {
	var sources []addr.Provider
	for tree := range root.All() {
		if !tree.IsUsable() {
			continue
		}
		for _, resource := range tree.Module.Resources.All() {
			source := tree.Module.ProviderSource(resource.Provider.Name)
			if source != addr.BuiltIn && !slices.Contains(sources, source) {
				sources = append(sources, source)
			}
		}
	}
	return sources
}

func reportProviderFailure(pass *analysis.Pass, provider *providers.Resolved, err error) {
	item := diag.Unchecked{What: "the installed " + provider.String(), Why: err.Error()}
	if provider.Snapshot != nil {
		item.Remedy = "The schema snapshot of " + provider.Snapshot.String() + " was used instead."
	}
	pass.ReportUnchecked(item)
}
