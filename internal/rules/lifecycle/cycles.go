package lifecycle

import (
	"fmt"
	"slices"
	"strings"

	"willapply/internal/addr"
	"willapply/internal/analysis"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/eval"
	"willapply/internal/graph"
)

// newCycleFinding returns a finding for the cycle of edges, located at the first edge with a source range.
func newCycleFinding(edges []diag.Edge) diag.Finding {
	finding := diag.Finding{Rule: diag.DependencyCycle, Cycle: edges}
	finding.Address, _, _ = strings.Cut(edges[0].From, " (") // drops a suffix such as " (destroy)"
	finding.Summary = fmt.Sprintf("dependency cycle between %d objects", len(edges))
	if len(edges) == 1 {
		finding.Summary = finding.Address + " depends on itself"
	}
	if index := slices.IndexFunc(edges, func(e diag.Edge) bool { return e.Range.Filename != "" }); index >= 0 {
		finding.Range = edges[index].Range
	}
	return finding
}

// checkBlockCycles reports the cycles between blocks of all modules when it is called for the root module.
func checkBlockCycles(pass *analysis.Pass, tree *config.Tree) {
	if tree.Parent != nil {
		return
	}
	for _, cycle := range pass.BlockGraph().FindCycles() {
		pass.Report(newBlockCycleFinding(cycle))
	}
}

func newBlockCycleFinding(cycle graph.Cycle) diag.Finding {
	finding := newCycleFinding(cycle.Edges)
	if cycle.DependsOnIndex < 0 {
		return finding.WithRemedy("Remove one of the references: read the shared value from a variable or a local " +
			"value, or move the association into a separate resource.")
	}
	edge := cycle.Edges[cycle.DependsOnIndex]
	finding.Range = edge.Range
	finding.Address = edge.From
	return finding.WithRemedy("Remove this depends_on, or narrow it to the required resources. " +
		"On a module call, depends_on applies to every object in the module.")
}

// checkSelfReferences reports each instance that references itself or all instances of its block.
func checkSelfReferences(pass *analysis.Pass, module *eval.Module) {
	for _, resource := range module.ListResources() {
		for _, traversal := range resource.Config.References() {
			ref, err := addr.ParseRef(traversal)
			if err != nil || ref.Resource != resource.Config.Resource {
				continue
			}
			finding := newCycleFinding([]diag.Edge{{
				From:   resource.Address(),
				To:     resource.Address(),
				Reason: "a reference to its own block depends on every instance",
				Range:  traversal.SourceRange(),
			}})
			finding.FailsAt = diag.Plan
			finding.Remedy = "Compute the value in a local value, or split the block into two resources."
			key, _ := addr.SplitKey(ref.Rest)
			for _, instance := range resource.Expand().Instances {
				if key == "" || key == instance.Key {
					pass.Report(finding.WithCondition(instance.Condition))
				}
			}
		}
	}
}
