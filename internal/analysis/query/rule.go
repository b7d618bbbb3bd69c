// Package query is the API for rules that predict errors from a cloud API or a Kubernetes cluster.
//
// A rule receives one resource instance as an [Object], reads its arguments and those of referenced resources as
// [Value]s, and combines [Condition]s on them. A condition is true only if it is certain, so a rule reports
// nothing about unknown values.
package query

import (
	"io/fs"

	"willapply/internal/analysis"
	"willapply/internal/diag"
)

// Rule is the metadata and the implementation of one cloud rule.
type Rule struct {
	analysis.Rule

	// ResourceTypes selects the instances for Run. An element is a resource type, "data.TYPE", "provider.NAME",
	// or "*" for all managed resources.
	ResourceTypes []string
	// ProviderConstraint is a version constraint on the instance's provider. If empty, all versions match.
	ProviderConstraint string

	// FailsAt is the phase in which the error occurs. The zero value means diag.Apply.
	FailsAt diag.Phase
	// IsCreateOnly is true if the rule applies only to objects that do not exist yet.
	IsCreateOnly bool
	// IsUpdateOnly is true if the rule applies only to updates. An omitted block then counts as removed.
	IsUpdateOnly bool
	// UsesDatedTable is true if the rule uses an embedded table. It is skipped if the account supplied current data.
	UsesDatedTable bool
	// OnlyIf, if not empty, turns each finding into a warning with this condition.
	OnlyIf string

	// Run checks one instance. If IsLive is true, Run may query the account and is called only with --live.
	Run func(Object)
	// RunOffline, if not nil, replaces the Run function of a live rule without --live.
	RunOffline func(Object)
}

// RuleSet contains the rules for one service.
type RuleSet struct {
	Title string
	Rules []Rule
	// Examples contains examples/NAME.tf for each rule.
	Examples fs.FS
}

// ReadExample returns a configuration that violates rule, or "" if the example file is missing.
// The first comment follows the invalid line and shows the fix: "# instead: LINE" replaces the invalid line,
// "# add: LINE" adds a line, and any other comment only marks the line.
func (s RuleSet) ReadExample(rule Rule) string {
	content, _ := fs.ReadFile(s.Examples, "examples/"+string(rule.Name)+".tf")
	return string(content)
}
