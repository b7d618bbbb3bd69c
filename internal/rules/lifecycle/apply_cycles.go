package lifecycle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"willapply/internal/analysis"
	"willapply/internal/change"
	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/graph"
	"willapply/internal/textfmt"
)

// assumedActions completes the condition of a cycle that depends on an uncertain change.
var assumedActions = map[change.Action]string{
	change.Update:  " is updated",
	change.Replace: " is replaced",
	change.Read:    " is read during the apply",
}

// checkApplyCycles reports a cycle between the create, update and destroy steps of the planned changes.
func checkApplyCycles(pass *analysis.Pass) {
	changes := pass.ListChanges()
	if len(changes) == 0 || len(pass.BlockGraph().FindCycles()) > 0 {
		return
	}
	dialect := graph.NewDialect(pass.Engine)
	if isFullDestroy(changes) {
		dialect.DropsCrossProviderEdges = false
	}
	if finding, found := findApplyCycle(pass, changes, dialect); found {
		pass.Report(finding)
		return
	}
	if dialect.DropsCrossProviderEdges && mayKeepCrossProviderEdges(pass.Engine) {
		dialect.DropsCrossProviderEdges = false
		if finding, found := findApplyCycle(pass, changes, dialect); found {
			pass.Report(finding.WithCondition(pass.Engine.String() +
				" keeps the edge between two providers, as bug reports for versions before 1.3.9 suggest"))
		}
	}
}

func mayKeepCrossProviderEdges(selected engine.Engine) bool {
	return selected.Product == engine.Terraform && selected.Version.LessThan(version.Must(version.NewVersion("1.3.9")))
}

// isFullDestroy reports whether changes delete a configured instance, which only destroy mode does.
func isFullDestroy(changes []*change.Change) bool {
	return slices.ContainsFunc(changes, func(c *change.Change) bool {
		return c.Instance != nil && c.Action == change.Delete
	})
}

// findApplyCycle searches changes for a cycle. If there is none, it assumes that updates with MayReplace are
// replacements: first each update alone, if there are few, and then all together.
// A cycle that remains without the inferred replacements does not depend on them.
func findApplyCycle(pass *analysis.Pass, changes []*change.Change, dialect graph.Dialect) (diag.Finding, bool) {
	const maxSingleAssumptions = 8
	uncertain := slices.DeleteFunc(slices.Clone(changes), func(c *change.Change) bool { return !c.MayReplace })
	assumptions := [][]*change.Change{nil}
	if len(uncertain) <= maxSingleAssumptions {
		assumptions = slices.AppendSeq(assumptions, slices.Chunk(uncertain, 1))
	}
	if len(uncertain) > 1 {
		assumptions = append(assumptions, uncertain)
	}
	updateCertainty, updateCycle := findUpdateCycle(pass, changes, dialect)
	hasUpdateCycle := updateCertainty != graph.Never
	for _, replaced := range assumptions {
		assumedChanges := assumeReplacements(changes, replaced)
		if certainty, cycle := pass.BlockGraph().DetectCycles(assumedChanges, dialect); certainty != graph.Never {
			finding := newApplyCycleFinding(pass, certainty, cycle, hasUpdateCycle)
			return finding.WithRemedy(suggestStages(pass, assumedChanges, dialect, cycle)), true
		}
	}
	if !hasUpdateCycle {
		return diag.Finding{}, false
	}
	finding := newApplyCycleFinding(pass, updateCertainty, updateCycle, false)
	finding = finding.WithCondition("the provider does not plan the predicted replacements")
	return finding.WithRemedy(suggestStages(pass, changes, dialect, updateCycle)), true
}

// findUpdateCycle searches for a cycle through an update that remains if the provider plans none of the replacements
// that were inferred from arguments. It returns graph.Never if there are no such replacements.
func findUpdateCycle(
	pass *analysis.Pass, changes []*change.Change, dialect graph.Dialect,
) (graph.CycleCertainty, graph.Cycle) {
	isInferred := func(c *change.Change) bool { return !c.IsCertain() && c.Field != "" }
	if !slices.ContainsFunc(changes, func(c *change.Change) bool { return isInferred(c) && c.Action == change.Replace }) {
		return graph.Never, graph.Cycle{}
	}
	assumedChanges := slices.Clone(changes)
	for i, c := range changes {
		if !isInferred(c) {
			continue
		}
		assumedChanges[i] = new(*c)
		assumedChanges[i].Action = change.NoOp
		if c.HasInPlaceChange {
			assumedChanges[i].Action = change.Update
		}
	}
	certainty, cycle := pass.BlockGraph().DetectCycles(assumedChanges, dialect)
	if !slices.ContainsFunc(cycle.Changes, func(c *change.Change) bool { return c.Action == change.Update }) {
		return graph.Never, graph.Cycle{}
	}
	return certainty, cycle
}

// assumeReplacements returns a copy of changes in which the elements of replaced have the action Replace.
func assumeReplacements(changes, replaced []*change.Change) []*change.Change {
	isReplaced := map[*change.Change]bool{}
	for _, c := range replaced {
		isReplaced[c] = true
	}
	result := slices.Clone(changes)
	for i, c := range result {
		if isReplaced[c] {
			result[i] = new(*c)
			result[i].Action = change.Replace
		}
	}
	return result
}

// newApplyCycleFinding describes cycle. hasUpdateCycle is true if updates in place of its replacements also cause one.
func newApplyCycleFinding(
	pass *analysis.Pass, certainty graph.CycleCertainty, cycle graph.Cycle, hasUpdateCycle bool,
) diag.Finding {
	finding := newCycleFinding(cycle.Edges)
	finding.Summary = "dependency cycle between " + textfmt.FormatCount(len(cycle.Edges), "step") + " of the apply"
	finding.FailsAt = diag.Plan
	if !pass.Engine.Has(engine.Since{Terraform: engine.MinorVersion{1, 3}, OpenTofu: engine.Always}) {
		finding.FailsAt = diag.Apply
	}
	configuredIndex := slices.IndexFunc(cycle.Changes, func(c *change.Change) bool { return c.Instance != nil })
	if finding.Range.Filename == "" && configuredIndex >= 0 {
		finding.Range = cycle.Changes[configuredIndex].Instance.Range
	}
	switch certainty {
	case graph.Sometimes:
		finding.Certainty = diag.Sometimes
		finding.Detail = "The engine orders destroy steps at random, so the cycle occurs in only some runs, " +
			"even after a successful plan."
	case graph.Unproven:
		finding = finding.WithCondition("the engine chooses a destroy order that causes the cycle " +
			"(there are too many orders to test them all)")
	}
	var assumptions []string
	for _, c := range cycle.Changes {
		assumption := c.String() + assumedActions[c.Action]
		if hasUpdateCycle && c.Action == change.Replace {
			assumption = c.String() + " is updated or replaced"
		}
		if !c.IsCertain() && !slices.Contains(assumptions, assumption) {
			assumptions = append(assumptions, assumption)
		}
	}
	if len(assumptions) > 0 {
		finding.Detail = strings.TrimSpace(finding.Detail + " Pass --plan to confirm the cycle.")
	}
	return finding.WithCondition(textfmt.FormatList(assumptions, "and"))
}

// suggestStages returns the remedy for cycle. It prefers a targeted destroy after which no cycle remains.
func suggestStages(pass *analysis.Pass, changes []*change.Change, dialect graph.Dialect, cycle graph.Cycle) string {
	for _, deleted := range cycle.Changes {
		if deleted.Action != change.Delete || deleted.Deposed != "" {
			continue
		}
		deletes, remaining := splitProviderDeletes(changes, deleted)
		if deletes == nil {
			continue
		}
		if certainty, _ := pass.BlockGraph().DetectCycles(remaining, dialect); certainty == graph.Never {
			return fmt.Sprintf("Apply the change in two stages:\n%[1]s apply -destroy %[2]s\n%[1]s apply",
				pass.Engine.Product, formatTargetFlags(deletes))
		}
	}
	if cycle.HasCreateBeforeDestroy {
		return "Apply create_before_destroy by itself before the change, declare a rename with a moved block, " +
			"or keep the block with zero instances for one apply."
	}
	for _, c := range cycle.Changes {
		if c.Action == change.Update || c.Action == change.Replace {
			return fmt.Sprintf("Split the change in two: apply the change to %s first, then the other changes.", c)
		}
	}
	return "Split the change in two, and apply each part separately."
}

// splitProviderDeletes separates the deletes that use the provider of deleted from the remaining changes.
// Both results are nil if a remaining change destroys an object that depends on one of those deletes.
func splitProviderDeletes(changes []*change.Change, deleted *change.Change) (deletes, remaining []*change.Change) {
	deletedBlocks := map[string]bool{}
	for _, c := range changes {
		if c.Action == change.Delete && c.Deposed == "" && c.Object.Provider.Source == deleted.Object.Provider.Source {
			deletes = append(deletes, c)
			deletedBlocks[c.BlockAddress()] = true
		} else {
			remaining = append(remaining, c)
		}
	}
	isDeleted := func(blockAddress string) bool { return deletedBlocks[blockAddress] }
	for _, c := range remaining {
		if c.Destroys() && slices.ContainsFunc(c.Object.Dependencies, isDeleted) {
			return nil, nil
		}
	}
	return deletes, remaining
}

// formatTargetFlags returns a shell-quoted -target flag for each of changes, and truncates a long list.
func formatTargetFlags(changes []*change.Change) string {
	const maxFlagCount = 10
	var flags []string
	for _, c := range changes[:min(len(changes), maxFlagCount)] {
		flags = append(flags, textfmt.QuoteShellWord("-target="+c.String()))
	}
	if len(changes) > maxFlagCount {
		flags = append(flags, fmt.Sprintf("# and %d more deleted objects of the same provider", len(changes)-maxFlagCount))
	}
	return strings.Join(flags, " ")
}
