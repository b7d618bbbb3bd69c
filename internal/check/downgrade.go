package check

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/analysis"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/eval"
	"willapply/internal/regexcache"
	"willapply/internal/source"
)

const (
	// overriddenDefaultsCondition marks a finding that depends on a result of selectOverriddenDefaults.
	overriddenDefaultsCondition = "the variables involved keep their defaults"
	// assignmentPattern captures the name of a top-level argument in a variable file.
	assignmentPattern = `(?m)^([\w-]+)\s*=`
)

// findingPredicate selects findings.
type findingPredicate = func(diag.Finding) bool

// downgradeInputDependentErrors converts errors to warnings if they depend on a default workspace or
// a default variable value that the real run may override. It modifies findings in place.
func (r *Root) downgradeInputDependentErrors(findings []diag.Finding) []diag.Finding {
	if r.Changes != nil || r.options.Sweep || !slices.ContainsFunc(findings, isDowngradeCandidate) {
		return findings
	}
	options := r.Eval.Options
	isWorkspaceAssumed := r.UnreadState != "" && options.Workspace != "" && r.readExplicitWorkspace() == ""
	if r.Eval.ReadWorkspace && isWorkspaceAssumed {
		options.Workspace = ""
		findings = downgradeWorkspaceErrors(findings, r.rerunAnalyzers(options).isWeakened)
	}

	variables := r.listUncertainDefaults()
	if overridden := r.selectOverriddenDefaults(variables); len(overridden) > 0 {
		rerun := r.rerunAnalyzers(setUnknownInputs(options, overridden))
		addCondition(findings, rerun.isAbsent, overriddenDefaultsCondition)
	}
	isUncertainError := func(finding diag.Finding) bool { return finding.IsError() && mayDependOnInputs(finding) }
	if len(variables) == 0 || !slices.ContainsFunc(findings, isUncertainError) {
		return findings
	}
	rerun := r.rerunAnalyzers(setUnknownInputs(options, variables))
	condition := "the optional variables keep their defaults when the required variables are set"
	if r.options.AsModule {
		condition = "a caller uses the default values"
	}
	addCondition(findings, func(f diag.Finding) bool { return f.IsError() && rerun.isWeakened(f) }, condition)
	return findings
}

// isDowngradeCandidate reports whether finding justifies another run of the analyzers with other inputs.
func isDowngradeCandidate(finding diag.Finding) bool {
	return mayDependOnInputs(finding) && (finding.IsError() || finding.FailsAt == diag.Plan)
}

// addCondition adds condition to the findings that isSelected selects.
func addCondition(findings []diag.Finding, isSelected findingPredicate, condition string) {
	for i, finding := range findings {
		if isSelected(finding) {
			findings[i] = finding.WithCondition(condition)
		}
	}
}

// setUnknownInputs returns a copy of options in which variables are unknown.
func setUnknownInputs(options eval.Options, variables []*config.Variable) eval.Options {
	options.Inputs = maps.Clone(options.Inputs)
	for _, variable := range variables {
		unknown := &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal, SrcRange: variable.Range}
		options.Inputs[variable.Name] = config.Input{Expr: unknown}
	}
	return options
}

func mayDependOnInputs(finding diag.Finding) bool {
	return finding.FailsAt != diag.Validate && !finding.IsFromAccount
}

// rerunResult maps the location key of each finding of a run with other inputs to whether it is an error.
type rerunResult map[string]bool

// isAbsent reports whether finding, which is from the original run, has disappeared.
func (r rerunResult) isAbsent(finding diag.Finding) bool {
	_, isReported := r[formatLocationKey(finding)]
	return mayDependOnInputs(finding) && !isReported
}

// isWeakened reports whether finding has disappeared, or has changed from an error to a warning.
func (r rerunResult) isWeakened(finding diag.Finding) bool {
	return r.isAbsent(finding) || mayDependOnInputs(finding) && finding.IsError() && !r[formatLocationKey(finding)]
}

func (r *Root) rerunAnalyzers(options eval.Options) rerunResult {
	pass := &analysis.Pass{Input: &analysis.Input{
		Files:       r.Files,
		Tree:        r.Tree,
		Engine:      r.Engine,
		Eval:        r.Eval.CloneWithOptions(options),
		Providers:   r.Providers,
		UnreadState: r.UnreadState,
	}}
	runAnalyzers(pass)

	hasError := rerunResult{}
	for _, finding := range pass.Findings {
		key := formatLocationKey(finding)
		hasError[key] = hasError[key] || finding.IsError()
	}
	return hasError
}

// formatLocationKey returns a map key for the rule and the source range of finding.
func formatLocationKey(finding diag.Finding) string {
	return string(finding.Rule) + finding.Range.String()
}

// downgradeWorkspaceErrors replaces all findings that depend on the default workspace with one warning,
// if any of them is an error. Selecting another workspace fixes all of them.
func downgradeWorkspaceErrors(findings []diag.Finding, dependsOnWorkspace findingPredicate) []diag.Finding {
	index := slices.IndexFunc(findings, func(f diag.Finding) bool { return f.IsError() && dependsOnWorkspace(f) })
	if index < 0 {
		return findings
	}
	warning := findings[index].WithCondition(`the workspace is "default"`).
		WithRemedy("Select a workspace, or set TF_WORKSPACE, to check the values that depend on terraform.workspace.")
	return append(slices.DeleteFunc(findings, dependsOnWorkspace), warning)
}

// listUncertainDefaults returns the unset optional variables that the real run may set. It returns nil unless the
// module is checked as a child module or a required variable is unset, and always if there are variable flags.
// For a child module, or a root with unread state or an unread variable file, all such variables are uncertain;
// otherwise only those that default to null.
func (r *Root) listUncertainDefaults() []*config.Variable {
	unset := r.listUnsetVariables()
	expectsMoreInputs := r.options.AsModule || slices.ContainsFunc(unset, (*config.Variable).IsRequired)
	if len(r.VarFlags) > 0 || !expectsMoreInputs {
		return nil
	}
	areAllUncertain := r.options.AsModule || r.UnreadState != "" || len(r.listUnreadVarFiles()) > 0
	return slices.DeleteFunc(unset, func(variable *config.Variable) bool {
		return variable.IsRequired() || !areAllUncertain && !variable.Default.IsNull()
	})
}

// listUnsetVariables returns the root variables for which no input supplies a value.
func (r *Root) listUnsetVariables() []*config.Variable {
	return slices.DeleteFunc(slices.Clone(r.Tree.Module.Variables.All()), func(variable *config.Variable) bool {
		_, isSet := r.Eval.Inputs[variable.Name]
		return isSet
	})
}

// selectOverriddenDefaults returns those of variables that the real run probably sets:
// the default is null or empty, or a variable file that was not loaded assigns the variable.
func (r *Root) selectOverriddenDefaults(variables []*config.Variable) []*config.Variable {
	if len(variables) == 0 {
		return nil
	}
	isAssigned := map[string]bool{}
	for _, name := range r.listUnreadVarFiles() {
		content, _ := source.ReadRegular(filepath.Join(r.Files.RootDirectory, name)) // unreadable counts as empty
		for _, match := range regexcache.MustCompile(assignmentPattern).FindAllSubmatch(content, -1) {
			isAssigned[string(match[1])] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(variables), func(variable *config.Variable) bool {
		return !isAssigned[variable.Name] && !isEmptyValue(variable.Default)
	})
}

// isEmptyValue reports whether value is null, an empty string, or a collection that contains only such values.
func isEmptyValue(value cty.Value) bool {
	if value.IsNull() || value.RawEquals(cty.StringVal("")) {
		return true
	}
	isNotEmpty := func(element cty.Value) bool { return !isEmptyValue(element) }
	return value.IsKnown() && value.CanIterateElements() && !slices.ContainsFunc(value.AsValueSlice(), isNotEmpty)
}

// listUnreadVarFiles returns the .tfvars files that the engine does not load automatically,
// in the root directory and up to two levels below it.
func (r *Root) listUnreadVarFiles() []string {
	var unread []string
	for _, pattern := range []string{"*.tfvars", "*/*.tfvars", "*/*/*.tfvars"} {
		names, _ := fs.Glob(os.DirFS(r.Files.RootDirectory), pattern) // fails only for a malformed pattern
		unread = append(unread, slices.DeleteFunc(names, config.IsAutoLoaded)...)
	}
	return unread
}
