// Package diag defines the results of a check: findings and unchecked items.
package diag

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/limit"
)

// Rule is the name of the rule that reports a finding.
type Rule string

// The rules that several packages report. Every other rule is declared in the package that implements it.
const (
	SyntaxError          Rule = "syntax-error"
	InvalidConfiguration Rule = "invalid-configuration"
	MissingModule        Rule = "missing-module"
	ModuleArgument       Rule = "module-argument"
	ProviderReference    Rule = "provider-reference"
	UndeclaredReference  Rule = "undeclared-reference"
	ExpressionError      Rule = "expression-error"
	WrongType            Rule = "wrong-type"
	FailedCondition      Rule = "failed-condition"
	InvalidInstances     Rule = "invalid-instances"
	UnknownInstances     Rule = "unknown-instances"
	ExposedSecret        Rule = "exposed-secret"
	DependencyCycle      Rule = "dependency-cycle"
	LimitExceeded        Rule = "limit-exceeded"
	AccountPrerequisite  Rule = "account-prerequisite"
	Terraform011         Rule = "terraform-0.11"
	UnusedIgnore         Rule = "unused-ignore"
	InvalidIgnore        Rule = "invalid-ignore"
	VersionSkew          Rule = "version-skew"
)

// Certainty classifies a finding by the runs in which the failure occurs.
type Certainty uint8

// Always and Sometimes findings are errors. Conditional findings are warnings.
const (
	Always      Certainty = iota
	Sometimes             // depends on the engine's nondeterministic order of operations
	Conditional           // fails only if Finding.Condition is true
)

func (c Certainty) String() string { return [...]string{"always", "sometimes", "conditional"}[c] }

// SameMachineCondition is the condition of a finding about a program or a file outside the repository.
const SameMachineCondition = "the engine runs on this machine"

// Phase is the engine command during which a failure occurs, or Runtime for a failure after a successful apply.
type Phase uint8

// The phases, in chronological order.
const (
	Validate Phase = iota
	Plan
	Apply
	Destroy
	Runtime
)

func (p Phase) String() string {
	return [...]string{"validate", "plan", "apply", "destroy", "runtime"}[p]
}

// Finding is one problem in a configuration.
type Finding struct {
	Rule      Rule
	Certainty Certainty
	Condition string // a clause that completes "only if ..."
	FailsAt   Phase
	Address   string
	// Root identifies the root module and its input set when a run checks several root modules.
	Root string
	// Input is the minimal variable assignment that reproduces a finding of a sweep.
	Input string

	Summary, Detail, Remedy string
	// Range is the source range to fix.
	Range hcl.Range
	// Label annotates Range in a source excerpt.
	Label string
	// EditableRange equals Range unless Range is in a downloaded module, in which case it is the module call.
	EditableRange hcl.Range
	// Trace is the data-flow path from the origin of a value to its use.
	Trace []Note
	// Cycle lists the edges of a dependency cycle in order. The last edge ends where the first starts.
	Cycle []Edge
	// Overlapping lists the configured CIDR ranges that overlap each other or a range outside the configuration.
	Overlapping []Setting
	// Edits is the suggested fix. It is empty unless the fix is unambiguous.
	Edits []TextEdit
	// Prerequisites lists the addresses to apply in an earlier stage, if staging avoids the failure.
	Prerequisites []string
	// IsFromAccount is true if the finding depends on a response of the cloud account.
	IsFromAccount bool
	// Grant adds the missing prerequisite to the account.
	Grant Grant
}

// Setting is an argument of a resource instance, with its value formatted for display.
type Setting struct{ Argument, FormattedValue string }

// Grant describes two equivalent ways to add an account-wide prerequisite.
type Grant struct {
	// Terraform contains resource blocks with constant arguments, for a separate root module.
	Terraform string
	// Command is a shell command for the cloud's command-line client.
	Command string
}

// TextEdit replaces the source text in Range with NewText.
type TextEdit struct {
	Range   hcl.Range
	NewText string
	// ChangesValue is true if Range is a constant expression and NewText is a different constant.
	ChangesValue bool
}

// Note is a message attached to a source range.
type Note struct {
	Range hcl.Range
	Text  string
}

// Edge is a dependency of From on To. Range is the source of the dependency, or zero if the state records it.
type Edge struct {
	From, To, Reason string
	Range            hcl.Range
}

// Errorf returns a finding at subject with certainty Always and phase Validate.
func Errorf(rule Rule, subject hcl.Range, format string, args ...any) Finding {
	return Finding{Rule: rule, Range: subject, Summary: fmt.Sprintf(format, args...)}
}

// ConvertDiagnostics converts the errors in diags to findings and discards the warnings.
// A diagnostic without a subject is reported at fallback.
func ConvertDiagnostics(rule Rule, diags hcl.Diagnostics, fallback hcl.Range) []Finding {
	var findings []Finding
	for _, diagnostic := range diags {
		if diagnostic.Severity != hcl.DiagError {
			continue
		}
		summary := strings.ToLower(diagnostic.Summary[:1]) + diagnostic.Summary[1:]
		finding := Finding{Rule: rule, Range: fallback, Summary: summary, Detail: diagnostic.Detail}
		if _, isLimitExceeded := diagnostic.Extra.(limit.ExceededError); isLimitExceeded {
			finding.Rule = LimitExceeded
		}
		if diagnostic.Subject != nil {
			finding.Range = *diagnostic.Subject
		}
		findings = append(findings, finding)
	}
	return findings
}

// AllRanges yields pointers to Range, EditableRange and the ranges in Trace and Cycle.
func (f *Finding) AllRanges() iter.Seq[*hcl.Range] {
	ranges := []*hcl.Range{&f.Range, &f.EditableRange}
	for i := range f.Trace {
		ranges = append(ranges, &f.Trace[i].Range)
	}
	for i := range f.Cycle {
		ranges = append(ranges, &f.Cycle[i].Range)
	}
	return slices.Values(ranges)
}

// IsError reports whether f predicts a failure without a condition.
func (f Finding) IsError() bool { return f.Certainty != Conditional }

// Severity returns "error" or "warning".
func (f Finding) Severity() string {
	if f.IsError() {
		return "error"
	}
	return "warning"
}

// WithCondition returns f as a warning with condition appended to Condition.
// It returns f unchanged if condition is empty or already part of Condition.
func (f Finding) WithCondition(condition string) Finding {
	switch {
	case condition == "" || strings.Contains(f.Condition, condition):
	case f.Condition == "":
		f.Certainty = Conditional
		f.Condition = condition
	default:
		f.Condition += ", and " + condition
	}
	return f
}

// WithRemedy returns f with Remedy set to remedy.
func (f Finding) WithRemedy(remedy string) Finding {
	f.Remedy = remedy
	return f
}

// Compare defines the display order: Terraform011 findings last, errors before warnings, and then by position.
func Compare(a, b Finding) int {
	switch {
	case a.Rule == Terraform011 && b.Rule != Terraform011:
		return 1
	case a.Rule != Terraform011 && b.Rule == Terraform011:
		return -1
	}
	return cmp.Or(
		cmp.Compare(a.Severity(), b.Severity()),
		cmp.Compare(a.Range.Filename, b.Range.Filename),
		cmp.Compare(a.Range.Start.Byte, b.Range.Start.Byte),
		cmp.Compare(a.Rule, b.Rule),
		cmp.Compare(a.Summary, b.Summary),
		cmp.Compare(a.Address, b.Address),
		cmp.Compare(a.Root, b.Root),
	)
}

// Unchecked is an item that a run skipped.
type Unchecked struct {
	Root   string // see Finding.Root
	What   string // the skipped item
	Why    string // the reason for skipping the item
	Remedy string // how to include the item in the check
	Range  hcl.Range
	// IsFatal is true if the check is incomplete without the item, which forces exit status 2.
	IsFatal bool
}
