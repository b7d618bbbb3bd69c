package query

import (
	"cmp"
	"os"
	"slices"
	"strconv"
	"strings"

	"willapply/internal/diag"
	"willapply/internal/eval"
	"willapply/internal/schema"
)

// ReportErrorIf reports an error if all conditions are true, and returns whether they are.
// In summary, $1, $2 and so on expand to the values of the conditions, and $0 to the argument name of $1.
// The finding is located at $1, so the first value should be the value to fix.
func (o Object) ReportErrorIf(summary string, conditions ...Condition) bool {
	return o.ReportWarningIf("", summary, conditions...)
}

// ReportWarningIf is like ReportErrorIf for a failure that also depends on assumption, which the configuration does
// not determine. assumption completes "This fails only if ...". If it is empty, the finding is an error.
func (o Object) ReportWarningIf(assumption, summary string, conditions ...Condition) bool {
	condition := All(conditions...)
	if !condition.IsTrue {
		return false
	}
	r := o.runner
	finding := r.buildFinding(summary, condition)
	finding = finding.WithCondition(r.currentRule.OnlyIf).WithCondition(assumption)
	finding = finding.WithCondition(r.currentInstance.Condition)
	for _, instance := range r.listInstancesAssumedNew(condition.values) {
		if !r.newObject(instance).IsNew() {
			return true
		}
		finding = r.AssumeNewObject(finding, instance.Address())
	}
	if !r.errorRanges[finding.Range] {
		r.Report(finding)
	}
	return true
}

// ReportUnchecked records that the rule could not check what, for the reason why. remedy may be empty.
func (o Object) ReportUnchecked(what, why, remedy string) {
	item := diag.Unchecked{What: what, Why: why, Remedy: remedy, Range: o.runner.currentInstance.Range}
	o.runner.ReportUnchecked(item)
}

// JoinConditions combines the non-empty elements of assumptions into one assumption for ReportWarningIf.
func JoinConditions(assumptions ...string) string {
	isEmpty := func(assumption string) bool { return assumption == "" }
	return strings.Join(slices.DeleteFunc(slices.Clone(assumptions), isEmpty), ", and ")
}

// EscapePlaceholders escapes literal so that a summary does not expand its dollar signs.
func EscapePlaceholders(literal string) string { return strings.ReplaceAll(literal, "$", "$$") }

func (r *runner) buildFinding(summary string, condition Condition) diag.Finding {
	r.RedactSecrets()
	rule := r.currentRule
	isRemote := func(v Value) bool { return v.remoteStrings != nil }
	finding := diag.Finding{
		Rule:          cmp.Or(rule.ReportsAs, rule.Name),
		Range:         r.currentInstance.Range,
		FailsAt:       cmp.Or(rule.FailsAt, diag.Apply),
		Address:       r.currentInstance.Address(),
		Summary:       condition.values.expandPlaceholders(summary),
		Detail:        rule.Requirement,
		Remedy:        rule.Remedy,
		IsFromAccount: rule.IsLive || slices.ContainsFunc(condition.values, isRemote),
	}
	for _, value := range condition.overlappingRanges {
		if value.block != nil {
			finding.Overlapping = append(finding.Overlapping, value.buildSetting())
		}
	}
	if condition.missingDependency != nil {
		finding.Edits = r.SuggestDependsOn(r.currentInstance, condition.missingDependency)
	}
	return condition.values.locateFinding(finding)
}

// listInstancesAssumedNew returns the instances that must not exist yet for a finding on values to be valid.
// If an existing object omits a computed argument, the provider keeps the remote value. Any block may be computed.
func (r *runner) listInstancesAssumedNew(values Values) []*eval.Instance {
	var instances []*eval.Instance
	if r.currentRule.IsCreateOnly {
		instances = append(instances, r.currentInstance)
	}
	for _, value := range values {
		if !value.isAbsent || value.arg != nil || !isManaged(value.block.Instance) {
			continue
		}
		field := value.block.Fields.Get(value.absentKey.Names()[0])
		if field == nil || field.Is(schema.Computed) || field.Is(schema.Block) && !r.currentRule.IsUpdateOnly {
			instances = append(instances, value.block.Instance)
		}
	}
	return instances
}

func (vs Values) expandPlaceholders(summary string) string {
	return os.Expand(summary, func(placeholder string) string {
		number, err := strconv.Atoi(placeholder)
		if err != nil {
			return placeholder // "$$" expands to "$"
		}
		if number == 0 {
			return string(vs[0].resolveKey())
		}
		return vs[number-1].String()
	})
}
