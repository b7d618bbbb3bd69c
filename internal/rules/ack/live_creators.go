package ack

import (
	"slices"
	"strings"

	"willapply/internal/analysis/query"
)

// objectKind describes a kind of named remote object and the resource types that create such objects.
type objectKind struct {
	resourceTypes []string
	// getName returns the argument of a resource that contains the name of the remote object.
	getName    func(query.Object) query.Value
	isRegional bool
}

// creatorSet contains the resources that create a remote object that is missing from the account.
type creatorSet struct {
	resources []query.Object
	// isIncomplete is true if a resource with an unknown name or instance count may also create the object.
	isIncomplete bool
}

// findCreators returns the resources that create the object called name, which dependent requires, in the account
// and region of client.
func (k objectKind) findCreators(dependent query.Object, client accountClient, name string) creatorSet {
	candidates, isComplete := dependent.ListResources(k.resourceTypes...)
	creators := creatorSet{isIncomplete: !isComplete}
	for _, candidate := range candidates {
		candidateName := k.getName(candidate)
		isMatch := strings.EqualFold(candidateName.AsString(), name)
		mayMatch := isMatch || !candidateName.IsAbsent().IsTrue && candidateName.MayEqual(name)
		if !mayMatch || !client.mayContain(candidate, k.isRegional) {
			continue
		}
		if isMatch {
			creators.resources = append(creators.resources, candidate)
		} else if !candidate.DependsOn(dependent) {
			creators.isIncomplete = true
		}
	}
	return creators
}

// isEmpty reports whether no resource is known to create the object.
func (s creatorSet) isEmpty() bool { return len(s.resources) == 0 }

// formatCondition returns the condition of a finding about the missing object, or "" if the finding is certain.
func (s creatorSet) formatCondition() string {
	if s.isIncomplete {
		return "no resource whose name or number is not yet known creates it first"
	}
	return ""
}

// reportMissingDependency reports a warning if dependent depends on none of the creating resources, and returns
// whether it did. description names the remote object in the message.
func (s creatorSet) reportMissingDependency(dependent query.Object, description string) bool {
	if s.isEmpty() || slices.ContainsFunc(s.resources, dependent.DependsOn) {
		return false
	}
	return dependent.ReportWarningIf("it starts before that is done, which a depends_on would prevent",
		"$1 does not wait for $2, which gives the account "+query.EscapePlaceholders(description),
		dependent.IsMissingDependencyOn(s.resources[0]))
}
