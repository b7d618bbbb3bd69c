package report

import (
	"fmt"
	"slices"
	"strings"

	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/textfmt"
)

// formatAddresses returns the first address in g and the count of the others.
func (g findingGroup) formatAddresses() string {
	return textfmt.FormatTruncatedList(listDistinct(g, func(finding diag.Finding) string { return finding.Address }), 1)
}

// formatRoots names the roots in which the findings occur. It returns "" if only one root was checked.
func (g findingGroup) formatRoots() string {
	if g[0].Root == "" {
		return ""
	}
	return "when checking " + textfmt.FormatTruncatedList(g.listRoots(), 3)
}

// formatOneLine returns the summary of g with its roots and its condition.
func (g findingGroup) formatOneLine() string {
	summary := g[0].Summary
	if roots := g.formatRoots(); roots != "" {
		summary += ", " + roots
	}
	return strings.TrimSpace(summary + ". " + FormatCondition(g[0]))
}

// FormatCondition returns the sentence that states the condition of a warning. It returns "" for an error.
func FormatCondition(finding diag.Finding) string {
	if finding.Condition == "" {
		return ""
	}
	return "This fails only if " + finding.Condition + "."
}

// formatTotals counts the errors, warnings, unchecked items and suppressed findings of result.
func formatTotals(result *check.Result) string {
	counts := map[string]int{}
	for _, group := range groupByCause(result.Findings) {
		counts[group[0].Severity()]++
	}
	totals := "No errors found"
	if counts["error"] > 0 {
		totals = textfmt.FormatCount(counts["error"], "error")
	}
	if counts["warning"] > 0 {
		totals += ", " + textfmt.FormatCount(counts["warning"], "warning")
	}
	appendCount := func(count int, label string) {
		if count > 0 {
			totals += fmt.Sprintf(", %d %s", count, label)
		}
	}
	appendCount(len(result.Unchecked), "not checked")
	appendCount(result.IgnoredCount, "ignored")
	appendCount(result.AcceptedCount, "in the baseline")
	return totals + "."
}

// formatCoverage states how much was checked, and against which engine and provider versions.
func formatCoverage(result *check.Result) string {
	scope := textfmt.FormatCount(result.InstanceCount, "resource instance")
	checked := []check.RootSummary{{Engine: result.Engine}}
	if result.HasMultipleRoots() {
		if len(result.Roots) == 0 {
			return "--changed or --shard selects no root module."
		}
		checked = slices.DeleteFunc(slices.Clone(result.Roots), func(root check.RootSummary) bool { return !root.IsChecked })
		if len(checked) == 0 {
			return "No root module could be checked."
		}
		scope += " in " + formatRootCount(checked)
	}
	if result.SweepCaseCount > 0 {
		scope += " and " + textfmt.FormatCount(result.SweepCaseCount, "other input")
	}
	engines := listDistinct(checked, func(root check.RootSummary) string {
		return fmt.Sprintf("%s (%s)", root.Engine, root.Engine.Basis)
	})
	return fmt.Sprintf("%s, checked against %s.", scope, strings.Join(append(engines, result.ProviderVersions...), ", "))
}

// formatRootCount counts the directories and input sets of roots.
func formatRootCount(roots []check.RootSummary) string {
	directories := listDistinct(roots, func(root check.RootSummary) string { return root.Dir })
	counts := textfmt.FormatCount(len(directories), "root")
	withInputs := slices.DeleteFunc(slices.Clone(roots), func(root check.RootSummary) bool { return root.Inputs == "" })
	if len(withInputs) > 0 {
		counts += " with " + textfmt.FormatCount(len(withInputs), "input set")
	}
	return counts
}

// formatBaselineAdvice describes the baseline entries that match no finding. It returns "" if there are none.
func formatBaselineAdvice(result *check.Result) string {
	if result.OutdatedCount == 0 {
		return ""
	}
	count := textfmt.FormatCount(result.OutdatedCount, "outdated finding")
	return "The baseline contains " + count + "; run with --update-baseline to update the file."
}
