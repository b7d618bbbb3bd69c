package gke

import (
	"cmp"
	"fmt"
	"slices"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
	"willapply/internal/live/google"
	"willapply/internal/regexcache"
)

var apiDisabledRule = query.Rule{
	Name:          "gke-api-disabled",
	ResourceTypes: []string{clusterType, poolType, networkType, subnetType, serviceAccountType},
	IsLive:        true,
	ReportsAs:     diag.AccountPrerequisite,
	Requirement: "An API must be enabled in the resource's project, and in the one that its calls are charged " +
		"to. The caller must be allowed to charge that one.",
	Remedy:        "Enable it, or choose the quota project with billing_project and user_project_override.",
	SourceURL:     "https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/issues/697",
	ErrorMessages: []string{"SERVICE_DISABLED", "USER_PROJECT_DENIED"},
	Run:           withProject(checkServiceEnabled),
}

func checkServiceEnabled(r projectResource) {
	if r.Type() == poolType && findCluster(r.Object).IsNew() {
		return // The check of the cluster covers the pool.
	}
	service, readTarget := r.selectService()
	services, hasServices := r.FetchResult(r.client.ListServices(r.project))
	var access google.Access
	if readTarget != "" {
		access, _ = r.FetchResult(r.client.CheckAccess(service, r.project, readTarget))
	}
	quotaProject := r.client.ResolveQuotaProject(r.project)
	var quotaServices google.Services
	var hasQuotaServices bool
	if quotaProject != "" && quotaProject != r.project {
		quotaServices, hasQuotaServices = r.FetchResult(r.client.ListServices(quotaProject))
	}

	// IAM serves a project in which it is disabled if the request is billed to another project.
	isRejected := access.DisabledProject != ""
	isNumberUnknown := services.ProjectNumber == ""
	isListedAsDisabled := hasServices && !services.IsEnabled[service] &&
		(service != google.IAM || isRejected && isNumberUnknown)
	isRejectedForResourceProject := isRejected && (access.DisabledProject == services.ProjectNumber ||
		quotaProject == r.project || isListedAsDisabled && isNumberUnknown)
	if isListedAsDisabled || isRejectedForResourceProject {
		r.reportDisabledService(service, r.project, "the project")
	}

	switch {
	case access.IsQuotaProjectDenied:
		permissions, _ := r.FetchResult(r.client.TestProjectPermissions(r.project, testedPermissions))
		r.reportMissingPermission(missingPermission{
			caller:      permissions.Caller,
			description: "serviceusage.services.use on the quota project " + quotaProject,
			role:        "roles/serviceusage.serviceUsageConsumer",
			project:     quotaProject,
			target:      newProjectTarget(quotaProject),
			evidence:    r.locateProjectArgument(),
		})
	case !isRejected:
	case isRejectedForResourceProject:
		if hasQuotaServices && !quotaServices.IsEnabled[service] {
			r.reportDisabledService(service, quotaProject, "the quota project",
				"Google charges the call to that project")
		}
	case hasQuotaServices && mayEqual(quotaServices.ProjectNumber, access.DisabledProject):
		r.reportDisabledService(service, quotaProject, "the quota project")
	case !hasServices: // access.DisabledProject may be the number of r.project.
		condition := ""
		if !r.HasNoResources(serviceType) {
			condition = "the configuration does not enable it there"
		}
		r.reportDisabledService(service, access.DisabledProject, "the project", condition)
	case quotaProject != "":
		r.reportDisabledService(service, access.DisabledProject, "the quota project")
	default:
		r.reportDisabledService(service, access.DisabledProject, "the caller's own project", r.formatCallerCondition())
	}
}

// selectService returns the API that creates r, and the readTarget for google.Client.CheckAccess or "" if unknown.
func (r projectResource) selectService() (service google.Service, readTarget string) {
	switch r.Type() {
	case networkType, subnetType:
		return google.Compute, cmp.Or(r.region, parseRegion(r.client.Region))
	case serviceAccountType:
		return google.IAM, resolveEmail(r.Object)
	}
	return google.Container, r.location
}

// reportDisabledService reports that service is disabled in project, which is a project ID or number.
// projectLabel precedes project in the message.
func (r projectResource) reportDisabledService(
	service google.Service, project, projectLabel string, conditions ...string,
) {
	isProjectNumber := regexcache.MustCompile(`^\d+$`).MatchString(project)
	projectServices := r.findCreators(func(candidate query.Object) bool {
		candidateProject := resolveProject(candidate)
		return mayEqual(candidateProject, project) || isProjectNumber && candidateProject != r.project
	}, serviceType)

	isCoveredOffline := project == r.project && requiredServices[r.Type()] == string(service) && r.IsNew()
	creators := creatingResources{isIncomplete: projectServices.isIncomplete}
	for _, candidate := range projectServices.resources {
		name := candidate.Get("service")
		switch {
		case isCoveredOffline && name.Is(string(service)).IsTrue && candidate.IsNew():
			return // gke-api-not-awaited reports this case.
		case name.MayEqual(string(service)), service == google.Compute && name.MayEqual(string(google.Container)):
			creators.resources = append(creators.resources, candidate)
		}
	}
	if service != google.Container && slices.ContainsFunc(projectServices.resources, r.DependsOn) {
		conditions = append(conditions, "no API that it waits for brings that one along")
	}
	r.reportMissing(missingPrerequisite{
		summary:    fmt.Sprintf("%s is not enabled in %s %s", service, projectLabel, project),
		evidence:   r.locateProjectArgument(),
		conditions: conditions,
		creators:   creators,
		grant:      buildServiceGrant(project, service),
	})
}
