package apply

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/report"
	"willapply/internal/rules/kubernetes"
	"willapply/internal/rules/lifecycle"
	"willapply/internal/textfmt"
)

// minEngineVersion is the oldest engine whose saved plans and state this package supports.
var minEngineVersion = engine.Since{Terraform: engine.MinorVersion{0, 13}, OpenTofu: engine.Always}

// runPreflight records the inputs, checks the configuration against the state and the account,
// and offers the grants that the account needs.
func (r *run) runPreflight(ctx context.Context) error {
	// The snapshot precedes the check, which can wait many seconds for the backend and the account.
	root, err := check.Load(ctx, r.Options.Options)
	if err != nil {
		return err
	}
	root.Close()
	r.inputs = takeSnapshot(root)
	if root.Engine.Path == "" {
		return fmt.Errorf("%s is not on PATH; install it, or select an executable with --engine", root.Engine.Product)
	}
	if !root.Engine.Has(minEngineVersion) {
		return fmt.Errorf("apply and destroy need Terraform 0.13 or later, not %s; check and fix support it", root.Engine)
	}

	if err := r.checkWithAccount(ctx); err != nil {
		return err
	}
	if err := r.offerGrants(ctx); err != nil {
		return err
	}
	if r.hasGranted {
		if err := r.checkWithAccount(ctx); err != nil {
			return err
		}
	}
	return r.stopOnErrors(r.initial)
}

// checkWithAccount sets r.initial and prints its findings.
func (r *run) checkWithAccount(ctx context.Context) error {
	options := r.Options.Options
	options.Live = true
	options.SkipAccounts = r.Destroy
	result, err := check.Run(ctx, options)
	if err != nil {
		return err
	}
	r.initial = result
	filtered := result.Result
	filtered.Findings = r.takeNewFindings(result)
	if r.Destroy {
		r.printFindings(result, filtered.Findings)
		return nil
	}
	_ = report.WriteText(r.Stdout, &filtered, r.UseColor)
	return nil
}

// isResolvedByStaging reports whether stages can avoid the failure that f predicts.
func isResolvedByStaging(f diag.Finding) bool {
	isApplyCycle := f.Rule == diag.DependencyCycle && f.FailsAt != diag.Validate && len(f.Cycle) > 1
	return isApplyCycle || f.Rule == kubernetes.StrandedObject || len(f.Prerequisites) > 0
}

// isRelevant reports whether f, a finding of result, affects this run. Most findings do not affect a destroy.
func (r *run) isRelevant(f diag.Finding, result *check.EvaluatedResult) bool {
	if isResolvedByStaging(f) || slices.Contains(r.SkippedRules, string(f.Rule)) {
		return false
	}
	blocksDestroy := f.Rule == lifecycle.ProtectedObject && result.Plan != nil
	return !r.Destroy || blocksDestroy || f.FailsAt == diag.Validate && f.IsError()
}

// takeNewFindings returns the relevant findings of result that no earlier call has returned.
func (r *run) takeNewFindings(result *check.EvaluatedResult) []diag.Finding {
	formatKey := func(f diag.Finding) string { return fmt.Sprint(f.Rule, f.Severity(), f.Address, f.Range, f.Grant) }
	findings := slices.DeleteFunc(slices.Clone(result.Findings), func(f diag.Finding) bool {
		return !r.isRelevant(f, result) || r.printedFindings[formatKey(f)]
	})
	for _, f := range findings {
		r.printedFindings[formatKey(f)] = true
	}
	return findings
}

// printFindings prints findings, which belong to result, unless there are none.
func (r *run) printFindings(result *check.EvaluatedResult, findings []diag.Finding) {
	if len(findings) == 0 {
		return
	}
	filtered := result.Result
	filtered.Findings = findings
	filtered.Unchecked = nil
	_ = report.WriteText(r.Stdout, &filtered, r.UseColor)
}

// stopOnErrors stops the run if result has a relevant error.
func (r *run) stopOnErrors(result *check.EvaluatedResult) error {
	var rules []string
	for _, f := range result.Findings {
		if f.IsError() && r.isRelevant(f, result) && !slices.Contains(rules, string(f.Rule)) {
			rules = append(rules, string(f.Rule))
		}
	}
	if len(rules) == 0 {
		return nil
	}
	return r.stop("The run would fail. willapply fix applies the automatic fixes, "+
		"and --skip-check %s overrides the check.", textfmt.QuoteShellWord(strings.Join(rules, ",")))
}
