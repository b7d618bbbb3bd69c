package query

import (
	"cmp"
	"iter"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/analysis"
	"willapply/internal/change"
	"willapply/internal/diag"
	"willapply/internal/eval"
	"willapply/internal/schema"
)

// anyManagedType is the element of Rule.ResourceTypes that selects all managed resources.
const anyManagedType = "*"

// runner runs rules on one configuration and holds the caches that the rules share.
type runner struct {
	// Pass receives the findings of the current rule. It may be a scratch pass.
	*analysis.Pass
	instancesByType map[string][]*eval.Instance
	// hasUnreadModules is true if some module could not be loaded, so that instancesByType may be incomplete.
	hasUnreadModules bool
	// errorRanges contains the ranges at which an earlier analyzer reported an error.
	errorRanges map[hcl.Range]bool

	currentRule     *Rule
	currentInstance *eval.Instance

	// beginRule resets these fields for each rule.
	reservedNames  map[uniquenessKey]Value
	reservedRanges map[rangeKey]*Value
	ruleCache      any

	ownersByArg         map[*eval.Arg][]*eval.Instance
	referrerIndexes     map[typeAttribute]map[*eval.Instance][]*eval.Instance
	attributeIndexes    map[typeAttribute]map[string][]*eval.Instance
	remoteObjects       map[remoteKey]*RemoteObject
	policiesByArg       map[*eval.Arg]parsedPolicy
	dependenciesByBlock map[string][]string
}

// NewAnalyzer returns an analyzer that runs the rules of sets in order.
func NewAnalyzer(sets ...RuleSet) *analysis.Analyzer {
	var names []diag.Rule
	for rule := range iterateRules(sets) {
		names = append(names, cmp.Or(rule.ReportsAs, rule.Name))
	}
	return &analysis.Analyzer{
		Name:     "cloud",
		Rules:    names,
		RunFinal: func(pass *analysis.Pass) { runRules(pass, sets) },
	}
}

func newRunner(pass *analysis.Pass) *runner {
	r := &runner{
		Pass:                pass,
		instancesByType:     indexInstancesByType(pass.Eval),
		errorRanges:         map[hcl.Range]bool{},
		reservedNames:       map[uniquenessKey]Value{},
		reservedRanges:      map[rangeKey]*Value{},
		ownersByArg:         map[*eval.Arg][]*eval.Instance{},
		referrerIndexes:     map[typeAttribute]map[*eval.Instance][]*eval.Instance{},
		attributeIndexes:    map[typeAttribute]map[string][]*eval.Instance{},
		remoteObjects:       map[remoteKey]*RemoteObject{},
		policiesByArg:       map[*eval.Arg]parsedPolicy{},
		dependenciesByBlock: map[string][]string{},
	}
	for _, finding := range pass.Findings {
		if finding.IsError() {
			r.errorRanges[finding.Range] = true
		}
	}
	for tree := range pass.Tree.All() {
		r.hasUnreadModules = r.hasUnreadModules || !tree.IsUsable()
	}
	return r
}

// runRules runs the live rules first, so that the other rules can read the remote objects that they bind.
func runRules(pass *analysis.Pass, sets []RuleSet) {
	r := newRunner(pass)
	hasCompleteLiveData := false
	if pass.Account != nil {
		uncheckedCount := len(pass.Unchecked)
		r.runLiveRules(pass, sets)
		hasCompleteLiveData = len(pass.Account.Accounts()) > 0 && len(pass.Unchecked) == uncheckedCount
	}
	for rule := range iterateRules(sets) {
		if rule.UsesDatedTable && hasCompleteLiveData || rule.IsLive && pass.Account != nil {
			continue
		}
		check := rule.Run
		if rule.IsLive {
			check = rule.RunOffline
		}
		if check == nil {
			continue
		}
		r.beginRule(rule)
		// The cloud has already accepted the unchanged instances, so their findings are discarded.
		// They are visited first to reserve their names and ranges.
		if pass.Changes != nil {
			r.visitInstances(pass.NewScratchPass(), check, unchangedInstances)
		}
		r.visitInstances(pass, check, changedInstances)
	}
}

func (r *runner) beginRule(rule *Rule) {
	r.currentRule = rule
	r.ruleCache = nil
	clear(r.reservedNames)
	clear(r.reservedRanges)
}

// instanceFilter selects instances by their planned action.
type instanceFilter bool

const (
	unchangedInstances instanceFilter = true
	changedInstances   instanceFilter = false
)

// visitInstances calls check for each instance that the current rule and filter select. Findings go to pass.
func (r *runner) visitInstances(pass *analysis.Pass, check func(Object), filter instanceFilter) {
	r.Pass = pass
	for _, typeName := range r.currentRule.ResourceTypes {
		for _, instance := range r.instancesByType[typeName] {
			r.currentInstance = instance
			object := r.newObject(instance)
			if r.isUnchanged(instance) == bool(filter) && object.HasProviderVersion(r.currentRule.ProviderConstraint) {
				check(object)
			}
		}
	}
}

func (r *runner) isUnchanged(instance *eval.Instance) bool {
	return r.Changes != nil && isManaged(instance) && r.Changes.LookupChange(instance).Action == change.NoOp
}

// ComputeOnce calls compute for the first instance that the current rule visits and returns the cached result for
// later instances. Each rule has one cache entry, so all calls in a rule must use the same T; a different T panics.
func (o Object) ComputeOnce[T any](compute func() T) T {
	if o.runner.ruleCache == nil {
		o.runner.ruleCache = compute()
	}
	return o.runner.ruleCache.(T)
}

// RuleState returns an initially empty map that persists across the instances of the current rule.
// It uses the cache entry of ComputeOnce.
func (o Object) RuleState[K comparable, V any]() map[K]V {
	return o.ComputeOnce(func() map[K]V { return map[K]V{} })
}

func iterateRules(sets []RuleSet) iter.Seq[*Rule] {
	return func(yield func(*Rule) bool) {
		for _, set := range sets {
			for i := range set.Rules {
				if !yield(&set.Rules[i]) {
					return
				}
			}
		}
	}
}

func indexInstancesByType(evaluator *eval.Evaluator) map[string][]*eval.Instance {
	index := map[string][]*eval.Instance{}
	for module := range evaluator.Root.All() {
		for _, resource := range module.ListResources() {
			typeName := formatTypeName(resource)
			instances := resource.Expand().Instances
			index[typeName] = append(index[typeName], instances...)
			if resource.Config.Kind == schema.Managed {
				index[anyManagedType] = append(index[anyManagedType], instances...)
			}
		}
	}
	return index
}

// formatTypeName returns the type of resource in the syntax of Rule.ResourceTypes.
func formatTypeName(resource *eval.Resource) string {
	switch resource.Config.Kind {
	case schema.Managed:
		return resource.Config.Type
	case schema.Provider:
		return "provider." + resource.Provider.Name
	default:
		return string(resource.Config.Kind) + "." + resource.Config.Type
	}
}

func isManaged(instance *eval.Instance) bool { return instance.Resource.Config.Kind == schema.Managed }
