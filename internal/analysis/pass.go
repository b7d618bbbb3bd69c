package analysis

import (
	"slices"
	"sync"

	"willapply/internal/change"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/eval"
	"willapply/internal/graph"
	"willapply/internal/live"
	"willapply/internal/provenance"
	"willapply/internal/providers"
	"willapply/internal/source"
)

// Input is a loaded root module with everything that analyzers may read.
type Input struct {
	Files     *source.Files
	Tree      *config.Tree
	Engine    engine.Engine
	Eval      *eval.Evaluator
	Providers *providers.Catalog
	// Changes is nil if there is neither a plan nor a non-empty state.
	Changes *change.Set
	// UnreadState describes a state that was not read and may contain objects, such as "the gcs backend".
	// It is empty if there is no such state.
	UnreadState string
	// PreferSnapshots disables validation by an installed provider if a schema snapshot covers the provider.
	PreferSnapshots bool
	// Account is nil without --live.
	Account *live.Session

	redactOnce     sync.Once
	blockGraphOnce sync.Once
	blockGraph     *graph.BlockGraph
	// blocksByFile maps a file name to a func() map[int]*hclsyntax.Block that parses the file once.
	blocksByFile sync.Map
}

// BlockGraph returns the dependency graph of the configuration's blocks. The first call builds the graph.
func (in *Input) BlockGraph() *graph.BlockGraph {
	in.blockGraphOnce.Do(func() { in.blockGraph = graph.NewBlockGraph(in.Tree) })
	return in.blockGraph
}

// ListChanges returns the planned change of each object, or nil if Changes is nil.
func (in *Input) ListChanges() []*change.Change {
	if in.Changes == nil {
		return nil
	}
	return in.Changes.ListChanges(in.Eval)
}

// RedactSecrets registers the source ranges of sensitive values for redaction.
// Call it before formatting a value or a source excerpt. Later calls do nothing.
func (in *Input) RedactSecrets() {
	in.redactOnce.Do(func() { provenance.RedactSecrets(in.Eval) })
}

// Pass collects the results of analyzers for one Input. It is not safe for concurrent use.
type Pass struct {
	*Input
	Findings  []diag.Finding
	Unchecked []diag.Unchecked

	deferred []func()
}

// NewScratchPass returns an empty pass over the same Input, whose results the caller may discard.
func (p *Pass) NewScratchPass() *Pass { return &Pass{Input: p.Input} }

// Report appends finding to Findings.
func (p *Pass) Report(finding diag.Finding) { p.Findings = append(p.Findings, finding) }

// ReportUnchecked appends item to Unchecked, unless an item with the same What and Why is present.
func (p *Pass) ReportUnchecked(item diag.Unchecked) {
	isDuplicate := func(other diag.Unchecked) bool { return other.What == item.What && other.Why == item.Why }
	if !slices.ContainsFunc(p.Unchecked, isDuplicate) {
		p.Unchecked = append(p.Unchecked, item)
	}
}

// Defer queues callback until RunDeferred. Use it for code that blocks on a background request.
func (p *Pass) Defer(callback func()) { p.deferred = append(p.deferred, callback) }

// RunDeferred calls the queued callbacks in order and empties the queue.
func (p *Pass) RunDeferred() {
	for _, callback := range p.deferred {
		callback()
	}
	p.deferred = nil
}

// AssumeNewObject qualifies a finding that applies only if the object at address does not exist yet.
// The finding becomes a warning if a state was not read, and is otherwise unchanged.
func (p *Pass) AssumeNewObject(finding diag.Finding, address string) diag.Finding {
	if p.UnreadState == "" {
		return finding
	}
	return finding.WithCondition(address + " is not yet in " + p.UnreadState)
}
