package check

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"willapply/internal/diag"
	"willapply/internal/rules/kubernetes"
	"willapply/internal/textfmt"
)

// CondenseWarnings replaces the warnings that probably result from missing information with one unchecked item for
// each cause, and merges the other warnings that have one cause. It is for reports to the user;
// commands that diagnose or fix a failure need all warnings.
func (r *EvaluatedResult) CondenseWarnings() {
	r.replaceWarnings(matchCondition(overriddenDefaultsCondition), diag.Unchecked{
		Why:    "the defaults involved are empty, or a variable file that was not loaded overrides them",
		Remedy: "Pass --var or --var-file, or --sweep for a module without a caller.",
	})
	if !r.runsEngineHere() {
		r.replaceWarnings(matchCondition(diag.SameMachineCondition), diag.Unchecked{
			Why:    "the engine may run on another machine, with other programs and files",
			Remedy: "Run the check after init, on the machine that runs the engine.",
		})
	}
	r.replaceWarnings(r.failsOnlyFirstPlan, diag.Unchecked{
		Why:    "only the plan that creates an object fails, and the object may be in " + r.UnreadState,
		Remedy: "Pass --live, --state or --plan.",
	})
	r.Findings = mergeWarnings(r.Findings)
}

func matchCondition(condition string) findingPredicate {
	return func(finding diag.Finding) bool { return strings.Contains(finding.Condition, condition) }
}

// firstPlanRules find what a plan reads too early, which is harmless once the object exists.
var firstPlanRules = []diag.Rule{
	diag.UnknownInstances, kubernetes.UnreachableCluster, "k8s-token-expires", "lookup-before-create",
}

// failsOnlyFirstPlan reports whether finding needs an object not to exist yet, and the unread state may contain it.
func (r *Root) failsOnlyFirstPlan(finding diag.Finding) bool {
	return slices.Contains(firstPlanRules, finding.Rule) && r.UnreadState != "" &&
		strings.Contains(finding.Condition, r.UnreadState)
}

// runsEngineHere reports whether init has installed providers for the root module, or --live was given.
func (r *Root) runsEngineHere() bool {
	_, err := os.Stat(filepath.Join(r.DataDirectory(), "providers"))
	return err == nil || r.options.Live
}

// replaceWarnings replaces the warnings that isUncertain selects with item, which it completes from the first of them.
func (r *Result) replaceWarnings(isUncertain findingPredicate, item diag.Unchecked) {
	index := slices.IndexFunc(r.Findings, isUncertain)
	if index < 0 {
		return
	}
	first := r.Findings[index]
	previousCount := len(r.Findings)
	r.Findings = slices.DeleteFunc(r.Findings, isUncertain)
	item.What = textfmt.FormatCount(previousCount-len(r.Findings), "possible failure") + " (" + first.Summary + ")"
	item.Range = first.Range
	r.Unchecked = append(r.Unchecked, item)
}

// mergeWarnings keeps the first of the warnings that have the same rule, location and fix.
// The others become notes in its trace.
func mergeWarnings(findings []diag.Finding) []diag.Finding {
	var merged []diag.Finding
	indexByFix := map[string]int{}
	for _, finding := range findings {
		if finding.IsError() || len(finding.Edits) == 0 {
			merged = append(merged, finding)
			continue
		}
		key := fmt.Sprint(finding.Rule, finding.Range, finding.Edits)
		index, isRepeated := indexByFix[key]
		if !isRepeated {
			indexByFix[key] = len(merged)
			merged = append(merged, finding)
			continue
		}
		note := diag.Note{Range: finding.Range, Text: "also affects " + finding.Address}
		merged[index].Trace = append(merged[index].Trace, note)
	}
	return merged
}
