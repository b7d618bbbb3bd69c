package language

import (
	"path"
	"slices"
	"strings"

	"willapply/internal/analysis"
	"willapply/internal/cloudmeta"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/eval"
	"willapply/internal/provenance"
	"willapply/internal/schema"
	"willapply/internal/textfmt"
)

func checkModuleValues(pass *analysis.Pass, module *eval.Module) {
	for _, problem := range module.CollectProblems() {
		reportProblem(pass, problem)
	}
}

func checkInstanceValues(pass *analysis.Pass, instance *eval.Instance) {
	if instance.Resource.Config.IsInCheck {
		return // the engine reports errors in a check block as warnings
	}
	for _, problem := range instance.CollectProblems() {
		reportProblem(pass, problem)
	}
}

// reportProblem reports an evaluation error with the trace of its operands, unless the engine would not raise it.
func reportProblem(pass *analysis.Pass, problem eval.Problem) {
	finding := problem.Finding
	if problem.IsInternal {
		why := "willapply failed to evaluate an expression (" + finding.Summary + ")"
		pass.ReportUnchecked(diag.Unchecked{What: finding.Address, Why: why, Range: finding.Range})
		return
	}
	if problem.IsMissingFile {
		if isFromDataSource(problem.Operands[0]) {
			return // the data source may write the file during the plan
		}
		finding = qualifyMissingFile(pass, finding, problem.Operands[0])
	}
	var causes []provenance.Cause
	if problem.UnknownExpr != nil {
		var knownAt provenance.Phase
		causes, knownAt = provenance.FindDecisiveCauses(*problem.UnknownExpr)
		if knownAt == provenance.DuringPlan {
			if finding.Rule == diag.UnknownInstances {
				reportUncheckedInstances(pass, finding, causes)
			}
			return
		}
	}
	pass.RedactSecrets()
	if finding.Rule == diag.UnknownInstances {
		finding = explainUnknownInstances(pass, finding, causes)
	}
	pass.Report(traceOperands(finding, problem))
}

// traceOperands adds the origins of the operands of problem to finding, and redacts messages derived from secrets.
func traceOperands(finding diag.Finding, problem eval.Problem) diag.Finding {
	if problem.Message != nil && finding.Detail != "" && provenance.IsComputedFromSecret(*problem.Message) {
		finding.Detail = eval.RedactedDetail
	}
	for _, operand := range problem.Operands {
		if finding.Rule == diag.ExpressionError && provenance.IsUnmarkedSecret(operand) {
			finding.Summary = strings.ReplaceAll(finding.Summary, eval.FormatValue(operand.Value()), "(sensitive)")
			finding.Detail = eval.RedactedDetail
			finding.Remedy = ""
		}
		if !config.IsConstant(operand.Expr) {
			finding.Trace = append(finding.Trace, analysis.ExplainValue(operand)...)
		}
	}
	if problem.CauseExpr != nil {
		finding = analysis.LocateAtOrigin(finding, provenance.TraceOrigin(*problem.CauseExpr), diag.Note{})
	}
	return finding
}

func isFromDataSource(expr eval.ScopedExpr) bool {
	return slices.ContainsFunc(provenance.ListOwners(expr), func(owner *eval.Instance) bool {
		return owner.Resource.Config.Kind == schema.Data
	})
}

// qualifyMissingFile turns finding into a warning if a data source writes a file to pathExpr.
// A constant path stays an error, because validate reads the file before any data source.
func qualifyMissingFile(pass *analysis.Pass, finding diag.Finding, pathExpr eval.ScopedExpr) diag.Finding {
	if config.IsConstant(pathExpr.Expr) {
		return finding
	}
	missingPath, _ := eval.AsString(pathExpr.Value())
	for instance := range pass.Eval.Root.Instances() {
		argument, writesFile := cloudmeta.OutputPathArguments[instance.Resource.Config.Type]
		if !writesFile || instance.Resource.Config.Kind != schema.Data {
			continue
		}
		outputPath, _ := eval.AsString(instance.Attribute(argument))
		if path.Clean(outputPath) == path.Clean(missingPath) {
			finding.Remedy = "Use " + instance.Address() + "." + argument + " as the path."
			return finding.WithCondition(instance.Address() + " is not read first")
		}
	}
	return finding
}

// reportUncheckedInstances records a count or for_each that is unknown offline but known to a plan.
func reportUncheckedInstances(pass *analysis.Pass, finding diag.Finding, causes []provenance.Cause) {
	why := "count or for_each depends on a value that only a plan can determine"
	isKnownAtPlan := func(cause provenance.Cause) bool { return cause.KnownAt == provenance.DuringPlan }
	if index := slices.IndexFunc(causes, isKnownAtPlan); index >= 0 {
		why = causes[index].Explanation
	}
	pass.ReportUnchecked(diag.Unchecked{What: "the instances of " + finding.Address, Why: why, Range: finding.Range})
}

// explainUnknownInstances adds the causes of an unknown count or for_each to finding. causes must not be empty.
func explainUnknownInstances(pass *analysis.Pass, finding diag.Finding, causes []provenance.Cause) diag.Finding {
	const maxTracedCauses = 3
	for _, cause := range causes[:min(len(causes), maxTracedCauses)] {
		finding.Trace = append(finding.Trace, diag.Note{Range: cause.Origin().Range(), Text: cause.Explanation})
		finding.Trace = append(finding.Trace, cause.BuildStepNotes()...)
	}
	finding.Detail = "The engine must determine all instance keys during the plan, before any resource is created."
	finding.Remedy = "Derive count or the for_each keys from values in the configuration, " +
		"and use unknown values only in arguments."
	if slices.ContainsFunc(causes, func(c provenance.Cause) bool { return c.KnownAt == provenance.LikelyAfterApply }) {
		finding = finding.WithCondition("the provider leaves the value unknown while planning")
	}
	if created := causes[0].CreatedInstance; created != nil {
		finding.Remedy += " Or apply with -target=" + created.Resource.Address() + " first."
		finding = pass.AssumeNewObject(finding, created.Address())
	}
	return finding
}

// reportUnsetVariables records the required variables of the root module that have no value.
func reportUnsetVariables(pass *analysis.Pass) {
	var unsetNames []string
	for _, variable := range pass.Tree.Module.Variables.All() {
		if _, isSet := pass.Eval.Inputs[variable.Name]; !isSet && variable.IsRequired() {
			unsetNames = append(unsetNames, "var."+variable.Name)
		}
	}
	if len(unsetNames) > 0 {
		pass.ReportUnchecked(diag.Unchecked{
			What:   "values that depend on " + textfmt.FormatList(unsetNames, "and"),
			Why:    "no value was given",
			Remedy: "Pass --var or --var-file.",
		})
	}
}
