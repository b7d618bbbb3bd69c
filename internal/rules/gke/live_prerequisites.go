package gke

import (
	"fmt"
	"slices"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
)

// creatingResources lists the resources in the configuration that may create a prerequisite.
type creatingResources struct {
	resources []query.Object
	// isIncomplete is true if resources that could not be evaluated may also create the prerequisite.
	isIncomplete bool
}

// findCreators returns the resources of resourceTypes for which mayCreate returns true.
func (r projectResource) findCreators(mayCreate func(query.Object) bool, resourceTypes ...string) creatingResources {
	resources, isComplete := r.ListResources(resourceTypes...)
	resources = slices.DeleteFunc(resources, func(resource query.Object) bool { return !mayCreate(resource) })
	return creatingResources{resources: resources, isIncomplete: !isComplete}
}

// findRoleBindings returns the IAM resources that may grant member a role for which isSufficient returns true,
// either on project or on a resource of targetTypes. An empty member matches any existing principal.
func (r projectResource) findRoleBindings(
	project, member string, isSufficient func(role string) bool, targetTypes ...string,
) creatingResources {
	var bindingTypes []string
	for _, targetType := range append(targetTypes, projectType) {
		for _, suffix := range []string{"_iam_member", "_iam_binding", "_iam_policy"} {
			bindingTypes = append(bindingTypes, targetType+suffix)
		}
	}
	mayBeMember := func(candidate query.Value) bool {
		isNewAccount := candidate.FindReferencedResource(serviceAccountType).IsNew()
		return !isNewAccount && (member == "" || candidate.MayEqual(member))
	}
	return r.findCreators(func(binding query.Object) bool {
		if strings.HasPrefix(binding.Type(), "google_project_") && !mayEqual(resolveProject(binding), project) {
			return false
		}
		if strings.HasSuffix(binding.Type(), "_policy") {
			return true
		}
		// A custom or unknown role may contain any permission.
		role := binding.Get("role").AsString()
		mayBeSufficient := !strings.HasPrefix(role, "roles/") || isSufficient(role)
		return mayBeSufficient && slices.ContainsFunc(listMembers(binding), mayBeMember)
	}, bindingTypes...)
}

// missingPrerequisite is an API, permission or resource that the account does not have.
type missingPrerequisite struct {
	// summary is the message of the finding, without placeholders.
	summary string
	// evidence is a true condition whose values locate the finding.
	evidence query.Condition
	// conditions are the unverified assumptions that make the finding a warning.
	conditions []string
	creators   creatingResources
	grant      diag.Grant
}

// reportMissing reports missing once per rule, unless r depends on a resource that creates the prerequisite.
func (r projectResource) reportMissing(missing missingPrerequisite) {
	creators := missing.creators.resources
	if slices.ContainsFunc(creators, r.DependsOn) {
		return
	}
	if len(creators) > 0 {
		missing.conditions = append(missing.conditions,
			fmt.Sprintf("it gets there before %s, for which it does not wait", creators[0].Address()))
		missing.grant = diag.Grant{}
	} else if missing.creators.isIncomplete {
		missing.conditions = append(missing.conditions, "no resource that could not be evaluated provides it")
	}

	condition := query.JoinConditions(missing.conditions...)
	isReported := r.RuleState[string, bool]()
	key := missing.summary + condition
	if !isReported[key] {
		summary := query.EscapePlaceholders(missing.summary)
		isReported[key] = r.ReportMissingPrerequisite(missing.grant, condition, summary, missing.evidence)
	}
}
