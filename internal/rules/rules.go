// Package rules is the registry of all rules and analyzers.
package rules

import (
	"slices"
	"sync"

	"willapply/internal/analysis"
	"willapply/internal/analysis/query"
	"willapply/internal/diag"
	"willapply/internal/rules/ack"
	"willapply/internal/rules/aks"
	"willapply/internal/rules/azapi"
	"willapply/internal/rules/constraints"
	"willapply/internal/rules/eks"
	"willapply/internal/rules/gke"
	"willapply/internal/rules/kubernetes"
	"willapply/internal/rules/language"
	"willapply/internal/rules/lifecycle"
	"willapply/internal/rules/multicloud"
	"willapply/internal/rules/providerschema"
)

// Group is a titled section of the list of general rules.
type Group struct {
	Title string
	Rules []analysis.Rule
}

// Groups contains the general rules, which are not specific to one cloud, in display order.
var Groups = []Group{
	{Title: "The language", Rules: language.Rules},
	{Title: "Providers", Rules: append(slices.Clip(providerschema.Rules), constraints.Rule, language.VersionSkewRule)},
	{Title: "The account", Rules: accountRules},
	{Title: "Order and change", Rules: slices.Concat(lifecycle.Rules, kubernetes.LifecycleRules)},
	{Title: "Ignores", Rules: ignoreRules},
}

// RuleSets contains the cloud rules, in display and run order.
var RuleSets = []query.RuleSet{multicloud.Rules, ack.Rules, aks.Rules, eks.Rules, gke.Rules, kubernetes.Rules}

// accountRules describes the name that several live rules share through ReportsAs.
var accountRules = []analysis.Rule{{
	Name: diag.AccountPrerequisite,
	Description: "With `--live`, a role, API, registration or grant that is missing from the account, " +
		"with the Terraform configuration and the command that add it.",
	IsLive: true,
}}

// ignoreRules describes the rules that package check reports after all analyzers have run.
var ignoreRules = []analysis.Rule{
	{
		Name:        diag.UnusedIgnore,
		Description: "An ignore comment that matches no finding. Always a warning.",
	},
	{
		Name:        diag.InvalidIgnore,
		Description: "An ignore comment without a reason or a valid rule name. Always a warning.",
	},
}

// Analyzers lists every analyzer once, in run order.
var Analyzers = buildAnalyzers()

func buildAnalyzers() []*analysis.Analyzer {
	general := slices.Concat(
		language.Analyzers, providerschema.Analyzers, azapi.Analyzers, lifecycle.Analyzers, kubernetes.Analyzers,
	)
	cloud := query.NewAnalyzer(append(slices.Clip(RuleSets), constraints.Rules)...)
	// A cloud rule drops its finding if a general analyzer has reported an error at the same range.
	cloud.Requires = general

	sorted, err := analysis.SortAnalyzers(append(slices.Clip(general), cloud))
	if err != nil {
		panic(err)
	}
	return sorted
}

// entry is a registered rule.
type entry struct {
	metadata *analysis.Rule
	// cloudRule and set are nil for a general rule.
	cloudRule *query.Rule
	set       *query.RuleSet
}

// listEntries returns every registered rule in display order.
func listEntries() []entry {
	var entries []entry
	for _, group := range Groups {
		for i := range group.Rules {
			entries = append(entries, entry{metadata: &group.Rules[i]})
		}
	}
	for _, set := range RuleSets {
		for i := range set.Rules {
			rule := &set.Rules[i]
			entries = append(entries, entry{metadata: &rule.Rule, cloudRule: rule, set: &set})
		}
	}
	return entries
}

var loadIndex = sync.OnceValue(func() map[diag.Rule]entry {
	index := map[diag.Rule]entry{}
	for _, e := range listEntries() {
		index[e.metadata.Name] = e
	}
	return index
})

// Lookup returns the metadata of the general or cloud rule with the given name, or nil if there is none.
func Lookup(name diag.Rule) *analysis.Rule { return loadIndex()[name].metadata }

// FindCloudRule returns the cloud rule with the given name and its example. It does not find general rules.
func FindCloudRule(name string) (rule query.Rule, example string, found bool) {
	e := loadIndex()[diag.Rule(name)]
	if e.cloudRule == nil {
		return query.Rule{}, "", false
	}
	return *e.cloudRule, e.set.ReadExample(*e.cloudRule), true
}

// ListNames returns the rule names that can appear in findings, in display order.
// Callers must not modify the result.
var ListNames = sync.OnceValue(func() []string {
	var names []string
	for _, e := range listEntries() {
		if e.metadata.ReportsAs == "" {
			names = append(names, string(e.metadata.Name))
		}
	}
	return names
})

// GetRequiredInputs reports whether some findings of the named rule require a state or plan, and whether some
// require the cloud account. Both results are false for an unregistered name.
func GetRequiredInputs(name diag.Rule) (needsState, needsAccount bool) {
	rule := Lookup(name)
	if rule == nil {
		return false, false
	}
	return rule.NeedsState, rule.IsLive
}
