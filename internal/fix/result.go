package fix

import (
	"bytes"
	"slices"
	"strings"

	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/fix/bootstrap"
	"willapply/internal/source"
)

// Result is the verified fixes of a root module. Only Write changes files.
type Result struct {
	// Before is the check of the original files, and After is the check of the fixed ones.
	Before, After *check.EvaluatedResult
	// Fixed are the findings that Changes and Patches remove.
	Fixed      []diag.Finding
	Rejections []Rejection
	// Changes are to the user's files.
	Changes []source.Change
	// Patches are the changes to downloaded modules.
	Patches []*Patch
	// Bootstraps are the root modules in Changes that grant account prerequisites.
	Bootstraps []*bootstrap.Root

	// verifier is nil if no finding has edits.
	verifier *verifier
	// moduleFiles has the file names in each module directory at the time of Before.
	moduleFiles map[string][]string
}

// Rejection is a finding whose fix was not applied.
type Rejection struct {
	Finding diag.Finding
	// Reason names the address, root module or file that prevents the fix.
	Reason string
}

// collectChanges divides the edited files into Changes and Patches.
func (r *Result) collectChanges() {
	for _, change := range r.verifier.listChanges() {
		if bytes.Equal(change.Old, change.New) {
			continue
		}
		if patch := r.findOrAddPatch(change.Name); patch != nil {
			patch.Changes = append(patch.Changes, change)
		} else {
			r.Changes = append(r.Changes, change)
		}
	}
}

func (r *Result) addBootstraps() error {
	for _, root := range bootstrap.BuildRoots(r.Before.Input, r.Before.Findings) {
		changes, err := root.ComputeChanges()
		if err != nil {
			return err
		}
		r.Bootstraps = append(r.Bootstraps, root)
		r.Changes = append(r.Changes, changes...)
	}
	return nil
}

// IsPatched reports whether the fix of finding is in one of the Patches.
func (r *Result) IsPatched(finding diag.Finding) bool {
	return hasEdits(finding) && slices.ContainsFunc(r.Patches, func(patch *Patch) bool {
		return strings.HasPrefix(finding.Edits[0].Range.Filename, patch.Dir+"/")
	})
}

// ListRemainingFindings returns the findings that apply after Changes are written.
func (r *Result) ListRemainingFindings() []diag.Finding {
	remaining := slices.Clone(r.After.Findings)
	remainingCounts := countFindings(remaining)
	fixedCounts := countFindings(r.Fixed)
	for _, finding := range r.Before.Findings {
		key := getFindingKey(finding)
		isUnwritten := fixedCounts[key] > 0 && r.IsPatched(finding)
		// An upgraded module is no longer recognized as Terraform 0.11, so this is the last report of the warning.
		isAmbiguous := finding.Rule == diag.Terraform011 && !finding.IsError() && !hasEdits(finding)
		if remainingCounts[key] == 0 && (isUnwritten || isAmbiguous || finding.IsFromAccount) {
			remaining = append(remaining, finding)
		}
	}
	slices.SortStableFunc(remaining, diag.Compare)
	return remaining
}
