// Package lifecycle reports dependency cycles, and replacements, deletions and updates of existing objects that fail.
package lifecycle

import (
	"willapply/internal/analysis"
	"willapply/internal/diag"
)

// Names of the rules in this package. Package diag declares DependencyCycle.
const (
	Replacement          diag.Rule = "replacement"
	MissingMove          diag.Rule = "missing-move"
	ReplacementKeepsName diag.Rule = "replacement-keeps-name"
	ProtectedObject      diag.Rule = "protected-object"
	RefusedUpdate        diag.Rule = "refused-update"
)

// Rules describes the rules in this package.
var Rules = []analysis.Rule{
	{
		Name:        diag.DependencyCycle,
		Description: "A dependency cycle between blocks, or between the create and destroy steps of an apply.",
		NeedsState:  true,
	},
	{
		Name: Replacement,
		Description: "A cluster or node pool that will be replaced, reported at the value that forces the " +
			"replacement. Always a warning.",
		NeedsState: true,
	},
	{
		Name: MissingMove,
		Description: "An object that is destroyed at one address and created at another with the same name, " +
			"with the `moved` block to add.",
		NeedsState: true,
	},
	{
		Name:        ReplacementKeepsName,
		Description: "A `create_before_destroy` replacement whose name is still in use by the old object.",
		NeedsState:  true,
	},
	{
		Name:        ProtectedObject,
		Description: "A destroy or replacement that `prevent_destroy`, or `deletion_protection` in the state, blocks.",
		NeedsState:  true,
	},
	{
		Name: RefusedUpdate,
		Description: "A Kubernetes downgrade, a skipped minor version, a node pool newer than its control plane, " +
			"or an EKS minimum size above a desired size that is in `ignore_changes`.",
		NeedsState: true,
	},
}

// Analyzers lists the analyzers of this package.
var Analyzers = []*analysis.Analyzer{
	{
		Name:      "cycles",
		Rules:     []diag.Rule{diag.DependencyCycle},
		RunSyntax: checkBlockCycles,
		RunModule: checkSelfReferences,
		RunFinal:  checkApplyCycles,
	},
	{Name: "replacements", Rules: []diag.Rule{Replacement, ReplacementKeepsName}, RunFinal: checkReplacements},
	{Name: "renames", Rules: []diag.Rule{MissingMove}, RunFinal: checkRenames},
	{Name: "protection", Rules: []diag.Rule{ProtectedObject}, RunFinal: checkProtection},
	{Name: "removed-providers", Rules: []diag.Rule{diag.ProviderReference}, RunFinal: checkRemovedProviders},
	{Name: "updates", Rules: []diag.Rule{RefusedUpdate}, RunFinal: checkUpdates},
}
