package check

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"willapply/internal/analysis"
	"willapply/internal/check/sweep"
	"willapply/internal/diag"
)

// MaxSweepCases is the maximum number of input cases that one sweep checks.
const MaxSweepCases = 20_000

// runSweep checks the module with generated inputs and returns the number of input cases.
// It adds each new error to pass once, with the first and therefore smallest case that causes it.
func (r *Root) runSweep(ctx context.Context, pass *analysis.Pass) (caseCount int) {
	reported := collectFingerprints(pass.Findings)
	r.PreferSnapshots = true
	cases := sweep.GenerateCases(r.Eval)
	if len(cases) > MaxSweepCases {
		pass.ReportUnchecked(diag.Unchecked{
			What:   fmt.Sprintf("%d inputs of the sweep", len(cases)-MaxSweepCases),
			Why:    fmt.Sprintf("the limit is %d", MaxSweepCases),
			Remedy: "Set some variables with --var to exclude them from the sweep.",
		})
		cases = cases[:MaxSweepCases]
	}
	isNewRejection := func(finding diag.Finding) bool {
		return isInputValidation(finding) && !reported[computeFingerprint(finding)]
	}
	analyzer := &incrementalAnalyzer{input: r.Input}
	for _, inputCase := range cases {
		if ctx.Err() != nil {
			break
		}
		undo := inputCase.Apply(r.Eval)
		findings := analyzer.collectFindings()
		if !slices.ContainsFunc(findings, isNewRejection) {
			newErrors := recordNewErrors(findings, inputCase, reported)
			pass.Findings = append(pass.Findings, selectCaseFindings(newErrors, inputCase)...)
		}
		undo()
	}
	return len(cases)
}

// isInputValidation reports whether finding means that the module deliberately rejects its input:
// a failed condition or an invalid variable value in the root module.
func isInputValidation(finding diag.Finding) bool {
	isInRoot := !strings.HasPrefix(finding.Address, "module.")
	return isInRoot && (finding.Rule == diag.FailedCondition || strings.HasPrefix(finding.Address, "var."))
}

// recordNewErrors returns the errors among findings whose fingerprint is not in reported, and adds those fingerprints.
func recordNewErrors(findings []diag.Finding, inputCase sweep.InputCase, reported map[string]bool) []diag.Finding {
	var newErrors []diag.Finding
	for _, finding := range findings {
		if !finding.IsError() {
			continue
		}
		finding = relocateToUse(finding, inputCase)
		if fingerprint := computeFingerprint(finding); !reported[fingerprint] {
			reported[fingerprint] = true
			finding.Input = inputCase.String()
			newErrors = append(newErrors, finding)
		}
	}
	return newErrors
}

// selectCaseFindings returns the findings to report for the newErrors of inputCase: none for a control case,
// and a single warning for an edge case, because one change to the variable fixes all of its errors.
func selectCaseFindings(newErrors []diag.Finding, inputCase sweep.InputCase) []diag.Finding {
	if inputCase.IsControl || len(newErrors) == 0 {
		return nil
	}
	setting := inputCase.Settings[0]
	if !setting.IsEdgeCase {
		return newErrors
	}
	finding := newErrors[0]
	finding.Remedy = "Handle the empty value, or reject it with a validation block."
	if setting.Value.IsNull() {
		finding.Remedy = "Set nullable = false on the variable, so that null selects its default."
	}
	return []diag.Finding{finding.WithCondition("a caller passes this input")}
}

// relocateToUse moves a finding from the declaration of a variable in inputCase to the end of its trace.
// The module accepts the value, so the defect is in the expression that uses it.
func relocateToUse(finding diag.Finding, inputCase sweep.InputCase) diag.Finding {
	isAtVariable := slices.ContainsFunc(inputCase.Settings, func(setting sweep.Setting) bool {
		return setting.Variable.Range == finding.Range
	})
	if isAtVariable && len(finding.Trace) > 0 {
		finding.Range = finding.Trace[len(finding.Trace)-1].Range
		finding.Label = "the input is used here"
	}
	return finding
}
