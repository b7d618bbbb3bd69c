// Package check loads a root module, evaluates it and runs the analyzers. Every command uses it as its driver.
package check

import (
	"context"
	"slices"

	"willapply/internal/analysis"
	"willapply/internal/diag"
	"willapply/internal/live"
	"willapply/internal/provenance"
)

// EvaluatedResult is a Result with the evaluated root module that produced it.
type EvaluatedResult struct {
	*Root
	Result
}

// Run checks the root module in options.Dir. Problems in the configuration are findings;
// Run returns an error only if the check cannot run or ctx is canceled.
func Run(ctx context.Context, options Options) (*EvaluatedResult, error) {
	root, err := Load(ctx, options)
	if err != nil {
		return nil, err
	}
	defer root.Close()

	result := &EvaluatedResult{Root: root, Result: Result{Files: root.Files, Engine: root.Engine}}
	pass := &analysis.Pass{Input: root.Input, Findings: root.loadFindings, Unchecked: root.loadUnchecked}
	if root.Tree.IsUsable() {
		result.analyzeConfiguration(ctx, pass)
	}
	result.ProviderVersions = root.listProviderVersions()
	result.Findings = deduplicateFindings(pass.Findings)
	result.Unchecked = pass.Unchecked
	result.applyIgnores()
	result.prepareForOutput()
	return result, ctx.Err()
}

// analyzeConfiguration adds the findings of all enabled analyses to pass, which must contain only the load findings.
func (r *EvaluatedResult) analyzeConfiguration(ctx context.Context, pass *analysis.Pass) {
	if r.options.Live && !r.options.SkipAccounts {
		r.Account = live.Open(ctx, r.options.Account)
	}
	r.InstanceCount = runAnalyzers(pass)
	r.Accounts = r.closeAccountSession()
	if r.options.CollectRanges {
		r.Ranges = r.collectRanges()
	}

	analyzerFindings := pass.Findings[len(r.loadFindings):]
	pass.Findings = slices.Concat(r.loadFindings, r.downgradeInputDependentErrors(analyzerFindings))
	r.checkOldestEngine(pass)
	if r.options.Sweep {
		r.SweepCaseCount = r.runSweep(ctx, pass)
	}
}

// closeAccountSession ends account access, so that later passes run offline.
// It returns the redacted names of the accounts that were queried.
func (r *Root) closeAccountSession() (accountNames []string) {
	if r.Account == nil {
		return nil
	}
	r.Account.Close()
	redactSecrets := provenance.NewRedactor(r.Eval)
	for _, name := range r.Account.Accounts() {
		accountNames = append(accountNames, redactSecrets(name))
	}
	r.Account = nil
	return accountNames
}

// listProviderVersions returns the installed providers and the snapshots that the root was checked against.
func (r *Root) listProviderVersions() (versions []string) {
	for _, provider := range r.Providers.All() {
		switch {
		case provider.IsInstalled():
			versions = append(versions, provider.String()+" (installed)")
		case provider.Snapshot != nil && !slices.Contains(versions, provider.Snapshot.String()):
			versions = append(versions, provider.Snapshot.String())
		}
	}
	return versions
}

// prepareForOutput sorts the findings, redacts secrets and sets each finding's EditableRange.
func (r *EvaluatedResult) prepareForOutput() {
	slices.SortStableFunc(r.Findings, diag.Compare)
	if len(r.Findings) > 0 {
		r.RedactSecrets()
	}
	r.redactMessages(r.Eval.Secrets.Redactor)
	for i, finding := range r.Findings {
		r.Findings[i].EditableRange = r.findEditableRange(finding.Range)
	}
}
