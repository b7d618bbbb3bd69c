package lifecycle

import (
	"fmt"

	"willapply/internal/addr"
	"willapply/internal/analysis"
	"willapply/internal/change"
	"willapply/internal/cloudmeta"
	"willapply/internal/diag"
	"willapply/internal/graph"
)

// checkProtection reports the destroys that prevent_destroy or deletion_protection blocks.
func checkProtection(pass *analysis.Pass) {
	for _, c := range pass.ListChanges() {
		if !c.Destroys() || c.Object == nil || c.Deposed != "" {
			continue
		}
		action := "destroyed"
		if c.Action == change.Replace {
			action = "replaced"
		}
		resource := pass.Tree.FindResource(c.Target)
		deletionProtection, _ := c.Object.Attributes.LookupString(cloudmeta.DeletionProtectionKey)
		switch {
		case resource != nil && resource.PreventDestroy:
			summary := fmt.Sprintf("%s would be %s, but has prevent_destroy", c, action)
			finding := newChangeFinding(pass, ProtectedObject, c, summary)
			finding.FailsAt = diag.Plan
			finding.Remedy = "Revert the change, or remove prevent_destroy."
			pass.Report(qualifyInferredChange(finding, c))
		case deletionProtection == "true":
			summary := fmt.Sprintf("%s would be %s, but has deletion_protection in state", c, action)
			finding := newChangeFinding(pass, ProtectedObject, c, summary)
			finding.Remedy = "First apply deletion_protection = false by itself, because the provider reads the value " +
				"from the state. Otherwise the apply fails after destroying the object's dependents."
			pass.Report(qualifyInferredChange(finding, c))
		}
	}
}

// checkRemovedProviders reports objects that can only be destroyed with a provider configuration that was removed.
func checkRemovedProviders(pass *analysis.Pass) {
	for _, c := range pass.ListChanges() {
		if c.Action != change.Delete || c.Instance != nil {
			continue
		}
		if _, found := graph.FindProviderConfig(pass.Tree, c.Object); found || pass.Tree.FindResource(c.Target) != nil {
			continue
		}
		provider := c.Object.Provider
		localName := addr.ProviderConfig{Name: provider.Source.Name, Alias: provider.Alias}
		address := addr.Target{Calls: provider.Calls}.Module().Join("provider." + localName.String())
		pass.Report(diag.Finding{
			Rule:    diag.ProviderReference,
			FailsAt: diag.Plan,
			Address: c.String(),
			Summary: address + " was removed, but its objects are still in the state",
			Remedy:  "Restore the provider block until an apply has destroyed its objects.",
		})
	}
}
