package language

import (
	"slices"

	"willapply/internal/analysis"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/providers"
)

// checkVersions reports version constraints that conflict with each other, the lock file or the engine.
func checkVersions(pass *analysis.Pass) {
	for _, provider := range pass.Providers.All() {
		checkProviderVersion(pass, provider)
	}
	checkEngineVersion(pass)
}

func checkProviderVersion(pass *analysis.Pass, provider *providers.Resolved) {
	if !areSatisfiable(provider.Constraints...) {
		pass.Report(newConflictError(provider.Constraints, "the provider "+provider.Source.String()))
		return
	}
	locked := provider.Lock.Version
	if locked == nil || provider.IsLockCurrent() {
		return
	}
	index := slices.IndexFunc(provider.Constraints, func(c config.Constraint) bool { return !c.Check(locked) })
	violated := provider.Constraints[index]
	finding := diag.Errorf(VersionSkew, violated.Range,
		"the lock file selects %s %s, which %q excludes", provider.Source, locked, violated)
	finding.Trace = []diag.Note{{Range: provider.Lock.Expr.Range(), Text: "the selected version"}}
	pass.Report(finding.WithRemedy("Run init -upgrade, and commit the lock file."))
}

func checkEngineVersion(pass *analysis.Pass) {
	constraints := pass.Tree.ListEngineConstraints(pass.Engine)
	if !areSatisfiable(constraints...) {
		pass.Report(newConflictError(constraints, "the engine"))
		return
	}
	for _, constraint := range constraints {
		if constraint.Check(pass.Engine.Version) {
			continue
		}
		finding := diag.Errorf(VersionSkew, constraint.Range, "required_version %q excludes %s", constraint, pass.Engine)
		finding.Remedy = "Use an engine version that satisfies required_version, and select it with --engine."
		pass.Report(finding.WithCondition(pass.Engine.DescribeAssumption()))
	}
}

func areSatisfiable(constraints ...config.Constraint) bool {
	return providers.IsSatisfiable(config.JoinConstraints(constraints))
}

// newConflictError describes unsatisfiable constraints on the version of subject.
func newConflictError(constraints []config.Constraint, subject string) diag.Finding {
	conflicting := findConflictingConstraints(constraints)
	// Constraints of the root module come first, and the user can edit those.
	finding := diag.Errorf(VersionSkew, conflicting[0].Range, "no version of %s meets all the constraints", subject)
	for _, constraint := range conflicting {
		finding.Trace = append(finding.Trace, diag.Note{Range: constraint.Range, Text: constraint.String()})
	}
	return finding.WithRemedy("Relax one of the constraints, or use a module version with compatible constraints.")
}

// findConflictingConstraints returns the shortest unsatisfiable prefix of constraints.
// If the last element of the prefix conflicts with a single earlier element, it returns only that pair.
func findConflictingConstraints(constraints []config.Constraint) []config.Constraint {
	for i, last := range constraints {
		if areSatisfiable(constraints[:i+1]...) {
			continue
		}
		for _, earlier := range constraints[:i] {
			if !areSatisfiable(earlier, last) {
				return []config.Constraint{earlier, last}
			}
		}
		return constraints[:i+1]
	}
	return constraints
}
