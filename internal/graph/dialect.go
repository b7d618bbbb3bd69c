package graph

import "willapply/internal/engine"

// Dialect describes how one engine version builds its apply graph.
type Dialect struct {
	// DropsCrossProviderEdges is true if the engine omits a destroy edge between the objects of two provider
	// configurations when the graph would have a cycle with that edge.
	DropsCrossProviderEdges bool
	// writesAwaitDependents is true if a write depends on the destroys of the dependents of its block.
	writesAwaitDependents bool
	// blocksKeepReferences is false if a block node retains only the references in count and for_each.
	blocksKeepReferences bool
	// prunesUnusedNodes is true if the engine removes the values and blocks on which only a moduleEndNode depends.
	// Those engine versions also create no destroy node for a forgotten object.
	prunesUnusedNodes bool
}

// NewDialect returns the dialect of e. Terraform 0.14 to 1.3.8 were not measured and are modeled as 1.3.9.
func NewDialect(e engine.Engine) Dialect {
	// isAtLeast compares a Terraform version, and is true for every OpenTofu version.
	isAtLeast := func(major, minor int) bool {
		return e.Has(engine.Since{Terraform: engine.MinorVersion{major, minor}, OpenTofu: engine.Always})
	}
	return Dialect{
		DropsCrossProviderEdges: isAtLeast(0, 14),
		writesAwaitDependents:   isAtLeast(0, 14),
		blocksKeepReferences:    isAtLeast(1, 6),
		prunesUnusedNodes:       e.Product == engine.OpenTofu || !isAtLeast(1, 10),
	}
}
