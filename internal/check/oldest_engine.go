package check

import (
	"fmt"
	"slices"

	"willapply/internal/analysis"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/rules/language"
)

// checkOldestEngine reports expressions that fail without short-circuit evaluation, if the assumed engine version
// or the oldest version that required_version allows does not short-circuit. It evaluates the configuration again
// only if some operator did short-circuit.
func (r *Root) checkOldestEngine(pass *analysis.Pass) {
	oldest, constraint := r.Tree.FindOldestEngine(r.Engine)
	if !r.Engine.Has(engine.ShortCircuit) {
		oldest = r.Engine
		constraint = nil
	}
	if !r.Eval.ShortCircuited || oldest.Has(engine.ShortCircuit) {
		return
	}
	options := r.Eval.Options
	options.Engine = oldest
	options.Engine.Basis = engine.Specified
	options.PriorState = nil

	reported := collectFingerprints(pass.Findings)
	var failures []diag.Finding
	for _, problem := range r.Eval.CloneWithOptions(options).CollectProblems() {
		if problem.Rule != diag.ExpressionError || constraint != nil && r.IsDownloaded(problem.Range) {
			continue
		}
		if fingerprint := computeFingerprint(problem.Finding); !reported[fingerprint] {
			reported[fingerprint] = true
			failures = append(failures, problem.Finding)
		}
	}
	if len(failures) > 0 {
		pass.Report(mergeShortCircuitFailures(failures, oldest, constraint))
	}
}

// mergeShortCircuitFailures returns one warning for all failures, because raising required_version fixes all of them.
// constraint is the required_version that allows oldest, or nil if oldest is the selected engine.
func mergeShortCircuitFailures(
	failures []diag.Finding, oldest engine.Engine, constraint *config.Constraint,
) diag.Finding {
	slices.SortFunc(failures, diag.Compare)
	introducedIn := engine.ShortCircuit.For(oldest.Product)
	finding := failures[0]
	finding.Rule = language.VersionSkew
	finding.Detail = fmt.Sprintf("Before %s %d.%d, && and || evaluate both sides.",
		oldest.Product, introducedIn[0], introducedIn[1])
	finding.Remedy = "Replace the operator with a conditional expression, or raise required_version."
	for _, other := range failures[1:] {
		finding.Trace = append(finding.Trace, diag.Note{Range: other.Range, Text: "also fails: " + other.Summary})
	}
	if constraint == nil {
		return finding.WithCondition("the engine is " + oldest.String())
	}
	note := diag.Note{Range: constraint.Range, Text: "required_version allows " + oldest.Version.String()}
	finding.Trace = append(finding.Trace, note)
	return finding.WithCondition("the engine is as old as " + oldest.String())
}
