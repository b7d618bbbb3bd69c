package gke

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
	"willapply/internal/live/google"
	"willapply/internal/textfmt"
)

const serviceAccountUserRole = "roles/iam.serviceAccountUser"

// roleByPermission maps each permission that is tested on a project to a predefined role that contains it.
var roleByPermission = map[string]string{
	"container.clusters.create":          "roles/container.clusterAdmin",
	"container.clusters.get":             "roles/container.clusterAdmin",
	"container.clusters.update":          "roles/container.clusterAdmin",
	"container.operations.get":           "roles/container.clusterAdmin",
	"compute.instanceGroupManagers.get":  "roles/compute.viewer",
	"compute.instanceGroupManagers.list": "roles/compute.viewer",
	"compute.networks.create":            "roles/compute.networkAdmin",
	"compute.subnetworks.create":         "roles/compute.networkAdmin",
	"iam.serviceAccounts.create":         "roles/iam.serviceAccountAdmin",
	google.ActAsPermission:               serviceAccountUserRole,
	"serviceusage.services.enable":       "roles/serviceusage.serviceUsageAdmin",
}

var testedPermissions = slices.Sorted(maps.Keys(roleByPermission))

var callerPermissionsRule = query.Rule{
	Name:          "gke-caller-permissions",
	ResourceTypes: []string{clusterType, poolType, networkType, subnetType, serviceAccountType, serviceType},
	IsLive:        true,
	IsCreateOnly:  true,
	ReportsAs:     diag.AccountPrerequisite,
	Requirement:   "The caller needs the permissions to create a resource, and to read it back.",
	Remedy:        "Give it the role.",
	SourceURL:     permissionGuideURL,
	ErrorMessages: []string{`Required "container.clusters.`, "Required 'compute.instanceGroupManagers."},
	Run:           withProject(checkCallerPermissions),
}

func checkCallerPermissions(r projectResource) {
	if !r.IsNew() {
		return
	}
	required := r.listRequiredPermissions()
	permissions, ok := r.FetchResult(r.client.TestProjectPermissions(r.project, testedPermissions))
	if !ok {
		return
	}
	missingByRole := map[string][]string{}
	for _, permission := range testedPermissions {
		if slices.Contains(required, permission) && !slices.Contains(permissions.Granted, permission) {
			role := roleByPermission[permission]
			missingByRole[role] = append(missingByRole[role], permission)
		}
	}
	for _, role := range slices.Sorted(maps.Keys(missingByRole)) {
		r.reportMissingPermission(missingPermission{
			caller:      permissions.Caller,
			description: textfmt.FormatList(missingByRole[role], "and") + " on " + r.project,
			role:        role,
			project:     r.project,
			target:      newProjectTarget(r.project),
			evidence:    r.locateProjectArgument(),
		})
	}
}

// listRequiredPermissions returns the permissions that the provider uses to create r and to read it afterward.
func (r projectResource) listRequiredPermissions() []string {
	switch r.Type() {
	case networkType:
		return []string{"compute.networks.create"}
	case subnetType:
		return []string{"compute.subnetworks.create"}
	case serviceAccountType:
		return []string{"iam.serviceAccounts.create"}
	case serviceType:
		services, ok := r.FetchResult(r.client.ListServices(r.project))
		service := google.Service(r.Get("service").AsString())
		if ok && service != "" && !services.IsEnabled[service] {
			return []string{"serviceusage.services.enable"}
		}
		return nil
	}

	required := []string{"container.clusters.get", "container.operations.get"}
	if r.Type() == clusterType {
		required = append(required, "container.clusters.create")
	}
	if r.Type() == poolType || r.Has("remove_default_node_pool").IsTrue {
		required = append(required, "container.clusters.update")
	}
	readsInstanceGroups := r.Type() == poolType ||
		r.IsUnset("remove_default_node_pool", "enable_autopilot").IsTrue && !omitsDefaultPool(r.Object).IsTrue
	if !readsInstanceGroups {
		return required
	}
	if r.HasProviderVersion("< 7.17") {
		return append(required, "compute.instanceGroupManagers.get")
	}
	return append(required, "compute.instanceGroupManagers.list")
}

// formatCallerCondition returns the condition of a finding about the caller. A check often runs with less
// privileged credentials than the apply, so the result is empty only if the provider block sets the identity.
func (r projectResource) formatCallerCondition() string {
	if r.Provider().Has("impersonate_service_account", "external_credentials").IsTrue {
		return ""
	}
	return "the apply runs as the same identity as this check"
}

// missingPermission describes permissions that the caller does not have on target, which is in project.
type missingPermission struct {
	// caller is the email address of a service account. If it is empty, the finding has no grant.
	caller string
	// description names the permissions and the target in the message.
	description string
	// role is a predefined role that contains the permissions.
	role     string
	project  string
	target   iamTarget
	evidence query.Condition
}

func (r projectResource) reportMissingPermission(missing missingPermission) {
	var member string
	var grant diag.Grant
	if missing.caller != "" {
		member = "serviceAccount:" + missing.caller
		grant = missing.target.buildGrant(missing.role, member)
	}
	var targetTypes []string
	if missing.role == serviceAccountUserRole {
		targetTypes = []string{serviceAccountType}
	}
	servicePrefix, _, _ := strings.Cut(missing.role, ".")
	mayBeSufficient := func(role string) bool {
		isSameService := strings.HasPrefix(role, servicePrefix+".") && role != "roles/iam.workloadIdentityUser"
		return isSameService || role == "roles/owner" || role == "roles/editor"
	}
	callerName := cmp.Or(missing.caller, "the caller")
	r.reportMissing(missingPrerequisite{
		summary:    fmt.Sprintf("%s lacks %s, as in %s", callerName, missing.description, missing.role),
		evidence:   missing.evidence,
		conditions: []string{r.formatCallerCondition()},
		creators:   r.findRoleBindings(missing.project, member, mayBeSufficient, targetTypes...),
		grant:      grant,
	})
}
