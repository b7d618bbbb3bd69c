package gke

import (
	"path"
	"slices"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
	"willapply/internal/live/google"
)

var nodeAccountRule = query.Rule{
	Name:          "gke-node-account",
	ResourceTypes: clusterAndPoolTypes,
	IsLive:        true,
	IsCreateOnly:  true,
	ReportsAs:     diag.AccountPrerequisite,
	Requirement: "The service account of the nodes must exist, and the caller must be allowed to act as it. " +
		"The default pool needs one even if it is removed.",
	Remedy:    "Name an account that exists, and give the caller roles/iam.serviceAccountUser on it.",
	SourceURL: permissionGuideURL,
	ErrorMessages: []string{
		"The user does not have access to service account",
		`gserviceaccount.com" does not exist`,
	},
	Run: withProject(checkNodeAccounts),
}

func checkNodeAccounts(r projectResource) {
	if !r.IsNew() {
		return
	}
	if r.Has("enable_autopilot").IsTrue {
		checkNodeAccount(r,
			r.Get("cluster_autoscaling.auto_provisioning_defaults.service_account", "node_config.service_account"))
		return
	}
	for _, pool := range r.listNewPools() {
		checkNodeAccount(r, pool.Get("node_config.service_account"))
	}
}

// checkNodeAccount checks the service account that argument references.
// An unset argument selects the Compute Engine default service account.
func checkNodeAccount(r projectResource, argument query.Value) {
	email := argument.AsString()
	evidence := query.NewCondition(true, argument)
	account := argument.FindResource(serviceAccountType, "data."+serviceAccountType)
	switch {
	case account.Type() == serviceAccountType && account.IsNew():
		r.checkNewNodeAccount(account, evidence)
		return
	case account.IsResolved():
		email = resolveEmail(account)
	case argument.IsUnset().IsTrue || email == "default":
		services, _ := r.FetchResult(r.client.ListServices(r.project))
		if !services.IsEnabled[google.Compute] {
			return // Enabling the Compute Engine API creates the default service account.
		}
		email = services.ProjectNumber + "-compute@developer.gserviceaccount.com"
	}
	if project, ok := r.resolveAccountProject(email); ok {
		r.checkExistingNodeAccount(project, email, evidence)
	}
}

// resolveAccountProject returns the ID or number of the project of the service account email, and false if unknown.
func (r projectResource) resolveAccountProject(email string) (string, bool) {
	if match := findSubmatch(`^[^@]+@([^.]+)\.iam\.gserviceaccount\.com$`, email); match != nil {
		return match[1], true
	}
	match := findSubmatch(`^(\d+)-compute@developer\.gserviceaccount\.com$`, email)
	if match == nil {
		r.ReportUnchecked("the node service account of "+r.Address(),
			"the service account's email address or project is unknown", "")
		return "", false
	}
	projectNumber, ok := r.fetchProjectNumber()
	if match[1] == projectNumber {
		return r.project, ok
	}
	return match[1], ok
}

// checkExistingNodeAccount checks that the service account email exists, is enabled and is usable by the caller.
func (r projectResource) checkExistingNodeAccount(project, email string, evidence query.Condition) {
	accountID, _, _ := strings.Cut(email, "@")
	creators := r.findCreators(func(candidate query.Object) bool {
		return candidate.Get("account_id").MayEqual(accountID) && mayEqual(resolveProject(candidate), project)
	}, serviceAccountType)
	account, ok := r.FetchResult(r.client.GetServiceAccount(project, email))
	if !ok {
		return
	}
	if account == nil {
		r.reportMissing(missingPrerequisite{
			summary:  "the nodes' service account " + email + " does not exist",
			evidence: evidence,
			creators: creators,
		})
		if len(creators.resources) == 1 {
			r.checkNewNodeAccount(creators.resources[0], evidence)
		}
		return
	}

	if account.Disabled {
		r.reportMissing(missingPrerequisite{
			summary:    "the nodes' service account " + email + " is disabled",
			evidence:   evidence,
			conditions: []string{"the pool starts with nodes, which then cannot register"},
			creators:   creators,
		})
	}
	permissions, ok := r.FetchResult(r.client.TestActAsPermission(project, email))
	if ok && !slices.Contains(permissions.Granted, google.ActAsPermission) {
		r.reportMissingPermission(missingPermission{
			caller:      permissions.Caller,
			description: google.ActAsPermission + " on " + email,
			role:        serviceAccountUserRole,
			project:     project,
			target:      newServiceAccountTarget(project, email),
			evidence:    evidence,
		})
	}
}

// checkNewNodeAccount tests actAs on the project of account, because a new account has only inherited bindings.
func (r projectResource) checkNewNodeAccount(account query.Object, evidence query.Condition) {
	project := resolveProject(account)
	if project == "" || r.isNewProject(project) {
		r.ReportUnchecked("the caller's permissions on "+account.Address(),
			"the service account's project is unknown, or the apply creates the project", "")
		return
	}
	permissions, ok := r.FetchResult(r.client.TestProjectPermissions(project, testedPermissions))
	if ok && !slices.Contains(permissions.Granted, google.ActAsPermission) {
		r.reportMissingPermission(missingPermission{
			caller:      permissions.Caller,
			description: google.ActAsPermission + " on the new service accounts of " + project,
			role:        serviceAccountUserRole,
			project:     project,
			target:      newProjectTarget(project),
			evidence:    evidence,
		})
	}
}

// resolveEmail returns the email address of a service account resource or data source, or "" if it is unknown.
func resolveEmail(account query.Object) string {
	accountID := account.Get("account_id").AsString()
	project := resolveProject(account)
	switch {
	case strings.Contains(accountID, "@"):
		return path.Base(accountID)
	case accountID == "" || project == "" || strings.Contains(project, ":"):
		return ""
	}
	return accountID + "@" + project + ".iam.gserviceaccount.com"
}
