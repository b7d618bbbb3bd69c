package providerschema

import (
	"fmt"
	"slices"
	"strings"

	"willapply/internal/analysis"
	"willapply/internal/diag"
	"willapply/internal/providers"
	"willapply/internal/schema"
)

// rejection describes a finding that is based on a snapshot, in the terms that decide whether it also applies to
// the selected provider version.
type rejection struct {
	schemaName schema.Name
	class      rejectionClass
	// isStructural is true if no earlier release of the same major version accepts the configuration either.
	isStructural bool
	// isRelaxed is true if a relaxation file records a change that may make the configuration valid.
	isRelaxed bool
	// rejects reports whether the schema of another version causes the same finding.
	rejects func(*schema.Resource) bool
}

// rejectionClass is the likelihood that a later minor release accepts what a snapshot rejects.
type rejectionClass uint8

const (
	relaxable rejectionClass = iota // a choice, bound, conflict or requirement
	addition                        // what releases routinely add: a new name, or the next choice of a series
	typo                            // a name that resembles an existing name
	permanent                       // what no minor release accepts: a removed name, a wrong type or wrong case
)

// verdict is the likelihood that the selected provider version rejects what its snapshot rejects.
type verdict uint8

const (
	undecided verdict = iota // reported as an unchecked item
	probable                 // reported as a warning
	certain                  // reported as an error
)

// judge is the policy for version skew. docs/providers.md describes it.
func (r rejection) judge(provider *providers.Resolved) verdict {
	switch {
	case provider.IsSupersetOfSnapshot() && r.class == addition:
		return undecided
	case provider.VersionMatch == providers.Exact:
		return certain
	case provider.VersionMatch == providers.Earlier:
		return r.judgeEarlierVersion(provider)
	}
	return r.judgeLaterVersion(provider)
}

func (r rejection) judgeEarlierVersion(provider *providers.Resolved) verdict {
	previous := provider.AdjacentSnapshot
	switch {
	case previous != nil && !r.isAcceptedBy(previous):
		return certain
	case r.isStructural && (previous == nil || !previous.HasMajorOf(provider.Version)):
		return certain
	}
	return undecided
}

func (r rejection) judgeLaterVersion(provider *providers.Resolved) verdict {
	next := provider.AdjacentSnapshot
	switch {
	case r.isRelaxed:
		return undecided
	case r.class == addition:
		// It is never certain, and the next major version has many additions that were not backported.
	case next != nil && r.isAcceptedBy(next):
		return undecided
	case provider.VersionMatch == providers.Admitted, provider.VersionMatch == providers.Later && r.class == permanent:
		return certain
	}
	if provider.AreRelaxationsRecorded() || r.class == typo || r.class == permanent {
		return probable
	}
	return undecided
}

func (r rejection) isAcceptedBy(snapshot *providers.Snapshot) bool {
	resource := snapshot.Schema(r.schemaName)
	return resource != nil && !r.rejects(resource)
}

// qualify returns finding with the severity that judge selects.
// If the verdict is undecided, it reports an unchecked item to pass and returns false.
func (r rejection) qualify(
	pass *analysis.Pass, provider *providers.Resolved, finding diag.Finding,
) (diag.Finding, bool) {
	switch r.judge(provider) {
	case undecided:
		reportVersionSkew(pass, provider, finding)
		return finding, false
	case probable:
		finding = finding.WithCondition(fmt.Sprintf(
			"the selected version of %s rejects this like %s (run init to check with the installed provider)",
			provider.Source.Name, provider.Snapshot.Version))
	case certain:
	}
	return r.explainUnpinnedVersion(provider, finding), true
}

// explainUnpinnedVersion extends finding if the constraints also allow an earlier major version that accepts the
// configuration, which then works only in a directory that was initialized with that version.
func (r rejection) explainUnpinnedVersion(provider *providers.Resolved, finding diag.Finding) diag.Finding {
	for _, older := range slices.Backward(provider.Snapshots) {
		isOlderMajor := older.Version.LessThan(provider.Snapshot.Version) && !older.HasMajorOf(provider.Snapshot.Version)
		if !isOlderMajor || !provider.Admits(older.Version) || !r.isAcceptedBy(older) {
			continue
		}
		finding.Detail = strings.TrimSpace(fmt.Sprintf(
			"%s %s accepts this, but no lock file or version constraint prevents init from selecting version %d.",
			finding.Detail, older, provider.Version.Segments()[0]))
		finding.Remedy = strings.TrimSpace(fmt.Sprintf(`%s To keep version %d, set version = "~> %[2]d.0" for %s.`,
			finding.Remedy, older.Version.Segments()[0], provider.Source.Name))
		break
	}
	return finding
}
