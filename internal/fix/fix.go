// Package fix applies the edits that findings suggest. It verifies them in memory, in every root module
// that reads an edited file, and keeps only those that remove their findings and change nothing else.
package fix

import (
	"cmp"
	"context"
	"slices"

	"willapply/internal/check"
	"willapply/internal/config"
	"willapply/internal/diag"
)

// Plan computes the fixes of the root module that options describe. It writes nothing.
func (r *Repository) Plan(ctx context.Context, options check.Options) (*Result, error) {
	options.ModuleCache = cmp.Or(options.ModuleCache, new(config.ModuleCache))
	options.IgnoreScope = "" // An edit may leave an ignore comment unused.
	before, err := r.runCheck(ctx, options)
	if err != nil {
		return nil, err
	}
	result := &Result{Before: before, After: before, moduleFiles: listModuleFiles(before)}
	options.SkipAccounts = true
	if options.Live { // Trials query no account, so their baseline must not either.
		result.After, err = r.runCheck(ctx, options)
		if err != nil {
			return nil, err
		}
	}
	if slices.ContainsFunc(result.After.Findings, hasEdits) {
		result.verifier = r.newVerifier(options, result.After)
		if err := result.applyFixes(ctx); err != nil {
			return nil, err
		}
		result.collectChanges()
	}
	return result, result.addBootstraps()
}

func hasEdits(finding diag.Finding) bool { return len(finding.Edits) > 0 }

// applyFixes verifies batches until every fix is applied or rejected.
// It terminates because each batch rejects a fix, or removes a finding and adds none.
func (r *Result) applyFixes(ctx context.Context) error {
	for {
		var pending []*candidate
		r.Rejections = nil
		for _, fix := range r.verifier.listCandidates() {
			if reason := r.verifier.findRejection(fix); reason != "" {
				r.Rejections = append(r.Rejections, Rejection{fix.findings[0], reason})
			} else {
				pending = append(pending, fix)
			}
		}
		if len(pending) == 0 {
			return nil
		}
		applied, err := r.verifier.applyBatch(ctx, selectBatch(pending))
		if err != nil {
			return err
		}
		for _, fix := range applied {
			r.Fixed = append(r.Fixed, fix.findings...)
		}
		r.After = r.verifier.current
	}
}

// VerifyFix returns the edits that fix finding, which is one of before's, or nil if Plan would not apply them.
func (r *Repository) VerifyFix(
	ctx context.Context, options check.Options, before *check.EvaluatedResult, finding diag.Finding,
) ([]diag.TextEdit, error) {
	if !hasEdits(finding) {
		return nil, nil
	}
	v := r.newVerifier(options, before)
	candidates := v.listCandidates()
	isFinding := func(other diag.Finding) bool { return diag.Compare(finding, other) == 0 }
	index := slices.IndexFunc(candidates, func(fix *candidate) bool {
		return slices.ContainsFunc(fix.findings, isFinding)
	})
	if index < 0 || v.findRejection(candidates[index]) != "" {
		return nil, nil
	}
	applied, err := v.applyBatch(ctx, candidates[index:index+1])
	if len(applied) == 0 {
		return nil, err
	}
	var edits []diag.TextEdit
	for _, edit := range applied[0].edits {
		edits = append(edits, edit.TextEdit)
	}
	return edits, nil
}

// VerifyComment reports whether edits, which insert an ignore comment, remove finding from before and add no finding.
func VerifyComment(
	ctx context.Context, options check.Options, before *check.EvaluatedResult, finding diag.Finding, edits []diag.TextEdit,
) (bool, error) {
	if len(edits) == 0 {
		return false, nil
	}
	// A comment changes no value, so the index of other root modules stays empty.
	v := newVerifier(&Repository{}, newRootIndex(), options, before)
	fix := &candidate{findings: []diag.Finding{finding}, edits: v.resolveEdits(edits)}
	applied, err := v.applyBatch(ctx, []*candidate{fix})
	return len(applied) > 0, err
}
