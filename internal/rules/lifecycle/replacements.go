package lifecycle

import (
	"fmt"
	"slices"

	"willapply/internal/analysis"
	"willapply/internal/change"
	"willapply/internal/cloudmeta"
	"willapply/internal/diag"
	"willapply/internal/eval"
	"willapply/internal/provenance"
	"willapply/internal/schema"
)

// checkReplacements reports replacements that fail on a duplicate name, and replacements of clusters and node pools.
func checkReplacements(pass *analysis.Pass) {
	var createBeforeDestroyBlocks map[string]bool
	for _, c := range pass.ListChanges() {
		if c.Action != change.Replace || c.Instance == nil {
			continue
		}
		if createBeforeDestroyBlocks == nil {
			createBeforeDestroyBlocks = pass.BlockGraph().FindCreateBeforeDestroyBlocks()
		}
		metadata := cloudmeta.Types[c.Resource.Type]
		createsFirst := c.CreateBeforeDestroy || !c.IsPlanned && createBeforeDestroyBlocks[c.BlockAddress()]
		switch {
		case createsFirst && keepsName(c, metadata):
			summary := c.String() + " is created before the prior object is destroyed, under the same name"
			finding := newChangeFinding(pass, ReplacementKeepsName, c, summary)
			finding.Remedy = fmt.Sprintf("Change %s together with the replacement, or remove create_before_destroy "+
				"from this resource and from every resource that depends on it.", metadata.Name)
			pass.Report(qualifyInferredChange(finding, c))
		case metadata.Role == cloudmeta.Cluster || metadata.Role == cloudmeta.Pool:
			finding := newChangeFinding(pass, Replacement, c, c.String()+" will be destroyed and created again")
			finding.FailsAt = diag.Runtime
			finding.Remedy = "To avoid the replacement, restore the value or add the argument to ignore_changes."
			pass.Report(qualifyInferredChange(finding.WithCondition("its workloads are still needed"), c))
		}
	}
}

// newChangeFinding returns a finding for c. For a replacement, it is located at the value that forces c, if known.
func newChangeFinding(pass *analysis.Pass, rule diag.Rule, c *change.Change, summary string) diag.Finding {
	finding := diag.Finding{Rule: rule, FailsAt: diag.Apply, Address: c.String(), Summary: summary}
	if resource := pass.Tree.FindResource(c.Target); resource != nil {
		finding.Range = resource.Range
	}
	switch {
	case c.Action != change.Replace || c.Field == "":
	case c.Arg == nil:
		finding.Detail = fmt.Sprintf("The change of %s forces a replacement.", c.Field)
	default:
		pass.RedactSecrets()
		path := provenance.TraceOrigin(c.Arg.ScopedExpr)
		finding = analysis.LocateAtOrigin(finding, path, analysis.NewUseNote(c.Arg))
		finding.Detail = fmt.Sprintf("The change of %s to %s forces a replacement.", c.Field, path.FormatRedacted())
	}
	return finding
}

// qualifyInferredChange turns finding into a warning if c was inferred from the state and is not certain.
func qualifyInferredChange(finding diag.Finding, c *change.Change) diag.Finding {
	if c.IsCertain() {
		return finding
	}
	return finding.WithCondition("the provider plans the predicted replacement, which --plan would show")
}

// keepsName reports whether the replacement c has the name and the uniqueness scope of the prior object.
func keepsName(c *change.Change, metadata cloudmeta.Type) bool {
	if metadata.Name == "" || c.Object == nil || !matchesPriorValue(c.Instance, c, metadata.Name) {
		return false
	}
	changesScope := func(key schema.Key) bool {
		return c.Instance.FindArg(key) != nil && (key == c.Field || !matchesPriorValue(c.Instance, c, key))
	}
	return !slices.ContainsFunc(metadata.Scope, changesScope)
}

// matchesPriorValue reports whether instance sets key to the non-empty string that the prior object of c has.
func matchesPriorValue(instance *eval.Instance, c *change.Change, key schema.Key) bool {
	arg := instance.FindArg(key)
	if arg == nil {
		return false
	}
	configured, isKnown := eval.AsString(arg.Value)
	prior, found := c.Object.Attributes.LookupString(key)
	return isKnown && found && configured != "" && change.AreEquivalentStrings(configured, prior)
}
