package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/cloudmeta"
	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/source"
)

// Result contains the findings of one or more checks. It does not reference the evaluator,
// so the results of thousands of root modules fit in memory.
type Result struct {
	Files  *source.Files
	Engine engine.Engine
	// ProviderVersions are the installed providers and the snapshots that were checked against.
	ProviderVersions []string
	// Accounts are the names of the cloud accounts that were queried.
	Accounts []string
	// InstanceCount is the number of resource instances.
	InstanceCount int
	// SweepCaseCount is the number of input cases that the sweep generated and checked.
	SweepCaseCount int
	// Findings are sorted by diag.Compare: errors first, then by source range.
	Findings  []diag.Finding
	Unchecked []diag.Unchecked
	// Ranges are the network ranges, if Options.CollectRanges is set.
	Ranges []cloudmeta.Range

	// Roots describes the checks that were merged into this result.
	Roots []RootSummary
	// IsRecursive is true if the root modules were discovered by searching a directory tree.
	IsRecursive bool
	// IgnoredCount is the number of findings that ignore comments and settings removed from Findings.
	IgnoredCount int
	// AcceptedCount is the number of findings that the baseline removed from Findings.
	AcceptedCount int
	// OutdatedCount is the number of baseline entries that match no finding.
	OutdatedCount int

	// UsedIgnores are the ranges of the ignore comments that match a finding, or could with more inputs.
	UsedIgnores []hcl.Range
}

// deduplicateFindings sorts findings in place, and removes duplicate findings and duplicate trace notes.
func deduplicateFindings(findings []diag.Finding) []diag.Finding {
	for i, finding := range findings {
		findings[i].Trace = appendDistinct(nil, finding.Trace)
	}
	slices.SortStableFunc(findings, diag.Compare)
	return slices.CompactFunc(findings, func(a, b diag.Finding) bool { return diag.Compare(a, b) == 0 })
}

// appendDistinct appends each of additions that list does not contain yet.
func appendDistinct[T comparable](list, additions []T) []T {
	for _, element := range additions {
		if !slices.Contains(list, element) {
			list = append(list, element)
		}
	}
	return list
}

// computeFingerprint returns a key that identifies the problem in finding independently of the values involved.
// It consists of the rule and the source ranges of the cause and the use.
func computeFingerprint(finding diag.Finding) string {
	if len(finding.Trace) == 0 || finding.Rule == diag.ExpressionError {
		return fmt.Sprint(finding.Rule, finding.Range)
	}
	return fmt.Sprint(finding.Rule, finding.Range, finding.Trace[len(finding.Trace)-1].Range)
}

// collectFingerprints returns the set of the fingerprints of findings.
func collectFingerprints(findings []diag.Finding) map[string]bool {
	fingerprints := map[string]bool{}
	for _, finding := range findings {
		fingerprints[computeFingerprint(finding)] = true
	}
	return fingerprints
}

// IsDownloaded reports whether sourceRange is in a downloaded module, which the user cannot edit.
func (r *Root) IsDownloaded(sourceRange hcl.Range) bool {
	return r.findEditableRange(sourceRange) != sourceRange
}

// findEditableRange returns sourceRange or, if it is in a downloaded module, the local module call that leads to it.
func (r *Root) findEditableRange(sourceRange hcl.Range) hcl.Range {
	for tree := range r.Tree.All() {
		if tree.IsDownloaded && tree.Module != nil && strings.HasPrefix(sourceRange.Filename, tree.Module.Dir+"/") {
			for tree.Parent.IsDownloaded {
				tree = tree.Parent
			}
			return tree.Call.Range
		}
	}
	return sourceRange
}
