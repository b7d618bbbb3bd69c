// Package analysis defines the interface between the driver and the rules: rule metadata, analyzers,
// the pass that collects findings, and builders for traces and suggested edits.
package analysis

import (
	"fmt"
	"slices"

	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/eval"
)

// Rule is the metadata of one kind of finding.
type Rule struct {
	// Name identifies the rule in findings, settings and ignore comments.
	Name diag.Rule
	// Description lists the problems that a general rule finds. A cloud rule has a Requirement instead.
	Description string
	// Requirement states what a cloud rule requires. It becomes the Detail of each finding.
	Requirement string
	// Remedy is the advice in each finding of a cloud rule.
	Remedy string
	// SourceURL is the public documentation of the Requirement.
	SourceURL string
	// ErrorMessages are substrings of the API's error, as quoted by SourceURL or by user reports.
	ErrorMessages []string
	// ReportsAs replaces Name in findings. It lets several rules share one name.
	ReportsAs diag.Rule

	// NeedsState is true if some findings require a state or a plan.
	NeedsState bool
	// IsLive is true if some findings require the cloud account, which is queried only with --live.
	IsLive bool
}

// Analyzer is a named check. The driver calls each of its hooks that is not nil.
type Analyzer struct {
	// Name is unique among all analyzers.
	Name string
	// Rules lists the rules whose findings the analyzer can report.
	Rules []diag.Rule
	// Requires lists the analyzers whose findings this analyzer reads or modifies. They run first.
	Requires []*Analyzer

	// RunSyntax is called for each parsed module, concurrently with evaluation. It must not evaluate expressions.
	RunSyntax func(*Pass, *config.Tree)
	// RunModule is called for each evaluated module instance.
	RunModule func(*Pass, *eval.Module)
	// RunInstance is called for each instance of a resource or provider configuration.
	RunInstance func(*Pass, *eval.Instance)
	// RunFinal is called once, after the three hooks above have finished for all analyzers.
	RunFinal func(*Pass)
}

// SortAnalyzers returns analyzers and their transitive requirements in run order. Each analyzer appears once,
// after all that it requires, and otherwise in the given order. A cycle in Requires is an error.
func SortAnalyzers(analyzers []*Analyzer) ([]*Analyzer, error) {
	var sorted []*Analyzer
	var visit func(pending, ancestors []*Analyzer) error
	visit = func(pending, ancestors []*Analyzer) error {
		for _, analyzer := range pending {
			if slices.Contains(ancestors, analyzer) {
				return fmt.Errorf("analyzer %q is part of a dependency cycle", analyzer.Name)
			}
			if slices.Contains(sorted, analyzer) {
				continue
			}
			if err := visit(analyzer.Requires, append(ancestors, analyzer)); err != nil {
				return err
			}
			sorted = append(sorted, analyzer)
		}
		return nil
	}
	if err := visit(analyzers, nil); err != nil {
		return nil, err
	}
	return sorted, nil
}
