package query

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/diag"
	"willapply/internal/providers"
	"willapply/internal/regexcache"
	"willapply/internal/schema"
)

// ResolvedProvider returns the provider of the object's resource, with its selected version.
func (o Object) ResolvedProvider() *providers.Resolved {
	return o.runner.Providers.Lookup(o.block.Instance.Resource.Provider)
}

// ReportViolatedRows reports an error for each of rows that the resource o is certain to violate.
// It omits a violation that involves an expression at which an earlier call or rule has reported an error in o.
func (o Object) ReportViolatedRows(rows []schema.Row) {
	r := o.runner
	// A field that is not in the schema is misspelled or new, and may be what a row requires.
	if len(rows) == 0 || r.isUnchanged(o.block.Instance) || o.block.HasUnknownFields() {
		return
	}
	rule := r.currentRule
	pass := r.Pass
	violations := pass.NewScratchPass()
	r.Pass = violations
	for i := range rows {
		o.checkRow(*rule, &rows[i])
	}
	r.Pass = pass
	r.currentRule = rule

	reported := o.ComputeOnce(func() *errorIndex { return &errorIndex{ranges: map[errorLocation]bool{}} })
	reported.indexFindings(pass.Findings)
	for _, finding := range violations.Findings {
		if !reported.overlaps(finding) {
			pass.Report(finding)
		}
	}
}

// errorIndex contains the locations of the errors among the first findingCount findings of a pass.
type errorIndex struct {
	ranges       map[errorLocation]bool
	findingCount int
}

type errorLocation struct {
	address     string
	sourceRange hcl.Range
}

func (e *errorIndex) indexFindings(findings []diag.Finding) {
	for _, finding := range findings[e.findingCount:] {
		if finding.IsError() {
			e.ranges[errorLocation{finding.Address, finding.Range}] = true
		}
	}
	e.findingCount = len(findings)
}

// overlaps reports whether the instance of finding has an error at the range of finding or of a note in its trace.
func (e *errorIndex) overlaps(finding diag.Finding) bool {
	hasError := func(note diag.Note) bool { return e.ranges[errorLocation{finding.Address, note.Range}] }
	return hasError(diag.Note{Range: finding.Range}) || slices.ContainsFunc(finding.Trace, hasError)
}

// checkRow reports each violation of row with the name of rule.
func (o Object) checkRow(rule Rule, row *schema.Row) {
	if row.Operation == schema.OnUpdate && o.findUpdate() == nil {
		return
	}
	scopes := []rowScope{{object: o}}
	if row.Block != "" {
		scopes, _ = scopes[0].listScopes(schema.Operand{Key: row.Block})
	}
	violation := row.BuildViolation()
	for _, scope := range scopes {
		condition := scope.prove(violation, true)
		if !condition.IsTrue || !o.HasProviderVersion(row.Versions) {
			continue
		}
		o.runner.currentRule = buildRowRule(rule, row, o.ResolvedProvider())
		condition.values = condition.values.sortEvidence()
		o.ReportErrorIf(EscapePlaceholders(scope.expandMessage(row.Message)), condition)
	}
}

// buildRowRule returns a copy of rule with the metadata of row.
func buildRowRule(rule Rule, row *schema.Row, provider *providers.Resolved) *Rule {
	rule.Remedy = row.Remedy
	rule.IsCreateOnly = row.Operation == schema.OnCreate
	rule.IsUpdateOnly = row.Operation == schema.OnUpdate
	rule.Requirement = provider.Source.Name + " fails to " + string(row.Operation) + " the resource: " +
		strings.TrimSuffix(row.ErrorText, ".") + "."
	if row.Operation == schema.OnPlan {
		rule.FailsAt = diag.Plan
	}
	return &rule
}

// expandMessage replaces each ${KEY} in message with the formatted value at KEY.
func (s rowScope) expandMessage(message string) string {
	return regexcache.MustCompile(`\$\{[\w.]+\}`).ReplaceAllStringFunc(message, func(placeholder string) string {
		return s.resolveOperand(schema.Operand{Key: schema.Key(strings.Trim(placeholder, "${}"))}).String()
	})
}

// sortEvidence returns the distinct values of vs with the absent values last, so that a finding is located at
// an argument that is set.
func (vs Values) sortEvidence() Values {
	var present, absent Values
	for i, value := range vs {
		isSame := func(other Value) bool {
			return other.block == value.block && other.resolveKey() == value.resolveKey() &&
				other.expr.Path.String() == value.expr.Path.String()
		}
		switch {
		case slices.ContainsFunc(vs[:i], isSame):
		case value.isAbsent:
			absent = append(absent, value)
		default:
			present = append(present, value)
		}
	}
	return append(present, absent...)
}
