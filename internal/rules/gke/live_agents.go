package gke

import (
	"fmt"
	"slices"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
	"willapply/internal/live"
	"willapply/internal/live/google"
)

// Formats of the IAM members of a project's service agents. The argument is the project number.
const (
	gkeAgentFormat     = "serviceAccount:service-%s@container-engine-robot.iam.gserviceaccount.com"
	computeAgentFormat = "serviceAccount:service-%s@compute-system.iam.gserviceaccount.com"
	apisAgentFormat    = "serviceAccount:%s@cloudservices.gserviceaccount.com"
)

// Each role in a list is sufficient. Findings recommend the first.
var (
	hostRoles = []string{
		"roles/container.hostServiceAgentUser", "roles/container.serviceAgent", "roles/container.admin",
	}
	networkRoles = []string{
		"roles/compute.networkUser", "roles/compute.networkAdmin", "roles/compute.admin", "roles/editor", "roles/owner",
		"roles/container.serviceAgent",
	}
	keyRoles = []string{"roles/cloudkms.cryptoKeyEncrypterDecrypter", "roles/cloudkms.cryptoOperator", "roles/owner"}
)

// roleRequirement states that a service agent requires one of roles on target.
type roleRequirement struct {
	agentFormat string
	roles       []string

	target                    iamTarget
	targetName, targetProject string
	// bindingTargetTypes are the resource types, besides projects, whose IAM resources can grant the role.
	bindingTargetTypes []string
	// policies are the queries for the IAM policies of target and its ancestors.
	policies []live.Query[google.Policy]
	// argument is the reference to target at which a finding is located.
	argument query.Value
}

// findMissingRole returns true if all policies of requirement are available and none of them satisfies it.
func (r projectResource) findMissingRole(requirement roleRequirement) (missingPrerequisite, bool) {
	projectNumber, isMissing := r.fetchProjectNumber()
	member := fmt.Sprintf(requirement.agentFormat, projectNumber)
	for _, policyQuery := range requirement.policies { // No early exit, so that the requests run in parallel.
		policy, ok := r.FetchResult(policyQuery)
		isMissing = isMissing && ok && !policy.GrantsAnyRole(member, requirement.roles)
	}
	if !isMissing {
		return missingPrerequisite{}, false
	}
	isSufficient := func(role string) bool { return slices.Contains(requirement.roles, role) }
	bindings := r.findRoleBindings(requirement.targetProject, member, isSufficient, requirement.bindingTargetTypes...)
	return missingPrerequisite{
		summary:    fmt.Sprintf("%s lacks %s on %s", member, requirement.roles[0], requirement.targetName),
		evidence:   query.NewCondition(true, requirement.argument),
		conditions: []string{"no folder, organisation, group or other role gives it the same"},
		creators:   bindings,
		grant:      requirement.target.buildGrant(requirement.roles[0], member),
	}, true
}

var sharedVPCRule = query.Rule{
	Name:          "gke-shared-vpc",
	ResourceTypes: clusterTypes,
	IsLive:        true,
	IsCreateOnly:  true,
	ReportsAs:     diag.AccountPrerequisite,
	Requirement: "A cluster in a Shared VPC needs its project attached to the host, its GKE agent as a user of " +
		"the host's agent, and that and its Google APIs agent as users of the subnet.",
	Remedy:    "Have the host's owner grant it.",
	SourceURL: "https://github.com/terraform-google-modules/terraform-google-project-factory/blob/main/modules/shared_vpc_access/main.tf",
	ErrorMessages: []string{
		"container.hostServiceAgent.use",
		"does not have an associated Shared-VPC host project",
	},
	Run: withProject(checkSharedVPC),
}

func checkSharedVPC(r projectResource) {
	argument := r.Get("subnetwork")
	subnetLink, ok := resolveLink(argument, r.project, r.region)
	hostProject := subnetLink.Project
	if !r.IsNew() || !ok || hostProject == r.project {
		return
	}
	if r.isNewProject(hostProject) {
		r.reportNewProject(hostProject)
		return
	}

	attachedHost, ok := r.FetchResult(r.client.GetSharedVPCHost(r.project))
	if ok && attachedHost != hostProject {
		mayAttach := func(attachment query.Object) bool { return attachment.Get("service_project").MayEqual(r.project) }
		r.reportMissing(missingPrerequisite{
			summary:  fmt.Sprintf("%s is not attached to the Shared VPC host %s", r.project, hostProject),
			evidence: query.NewCondition(true, argument),
			creators: r.findCreators(mayAttach, attachmentType),
			grant:    buildAttachmentGrant(hostProject, r.project),
		})
	}
	hostServices, ok := r.FetchResult(r.client.ListServices(hostProject))
	if ok && !hostServices.IsEnabled[google.Container] {
		r.reportDisabledService(google.Container, hostProject, "the Shared VPC host",
			"the host's own GKE agent is missing for that reason")
	}
	for _, requirement := range r.listSharedVPCRequirements(argument, subnetLink) {
		if missing, isMissing := r.findMissingRole(requirement); isMissing {
			r.reportMissing(missing)
		}
	}
}

// listSharedVPCRequirements returns the roles that the service agents require on subnetLink and on its project.
func (r projectResource) listSharedVPCRequirements(argument query.Value, subnetLink google.Link) []roleRequirement {
	hostProject := subnetLink.Project
	policies := []live.Query[google.Policy]{r.client.GetProjectPolicy(hostProject)}
	requirements := []roleRequirement{{
		agentFormat:   gkeAgentFormat,
		roles:         hostRoles,
		target:        newProjectTarget(hostProject),
		targetName:    hostProject,
		targetProject: hostProject,
		policies:      policies,
		argument:      argument,
	}}

	subnet, ok := r.FetchResult(r.client.GetSubnet(subnetLink))
	if !ok || subnet == nil && len(r.findLinkCreators(subnetLink).resources) == 0 {
		return requirements
	}
	if subnet != nil {
		policies = append(policies, r.client.GetSubnetPolicy(subnetLink))
	}
	for _, agentFormat := range []string{gkeAgentFormat, apisAgentFormat} {
		requirements = append(requirements, roleRequirement{
			agentFormat:        agentFormat,
			roles:              networkRoles,
			target:             newSubnetTarget(subnetLink),
			targetName:         subnetLink.String(),
			targetProject:      hostProject,
			bindingTargetTypes: []string{subnetType},
			policies:           policies,
			argument:           argument,
		})
	}
	return requirements
}

var keyGrantRule = query.Rule{
	Name:          "gke-key-grant",
	ResourceTypes: clusterAndPoolTypes,
	IsLive:        true,
	ReportsAs:     diag.AccountPrerequisite,
	Requirement: "GKE's service agent must be allowed to use the key for Secrets, and Compute Engine's the key " +
		"for boot disks.",
	Remedy:        "Give the agent the role on the key, and let the cluster wait for that.",
	SourceURL:     guideURL + "how-to/encrypting-secrets",
	ErrorMessages: []string{"MISSING_IAM_PERMISSIONS_ON_CRYPTO_KEY"},
	Run:           withProject(checkKeyGrants),
}

func checkKeyGrants(r projectResource) {
	if r.Is("database_encryption.state", "ENCRYPTED", "ALL_OBJECTS_ENCRYPTION_ENABLED").IsTrue {
		checkKeyGrant(r, r.Get("database_encryption.key_name"), gkeAgentFormat)
	}
	if r.IsNew() && r.Has("enable_autopilot").IsTrue {
		checkKeyGrant(r, r.Get("cluster_autoscaling.auto_provisioning_defaults.boot_disk_kms_key"), computeAgentFormat)
	}
	for _, pool := range r.listNewPools() {
		checkKeyGrant(r, pool.Get("node_config.boot_disk_kms_key"), computeAgentFormat)
	}
}

// checkKeyGrant checks that the service agent of agentFormat can use the key that argument references.
func checkKeyGrant(r projectResource, argument query.Value, agentFormat string) {
	if argument.IsUnset().IsTrue {
		return
	}
	key, newLevelCount := resolveKey(argument)
	if slices.Contains([]string{key.Project, key.Location, key.Ring, key.Name}, "") || r.isNewProject(key.Project) {
		r.ReportUnchecked("the IAM policy of a KMS key of "+r.Address(),
			"the key ID is unknown, or the apply creates the key's project", "")
		return
	}
	missing, isMissing := r.findMissingRole(roleRequirement{
		agentFormat:        agentFormat,
		roles:              keyRoles,
		target:             newKeyTarget(key),
		targetName:         key.String(),
		targetProject:      key.Project,
		bindingTargetTypes: []string{keyType, keyRingType},
		policies:           r.client.GetKeyPolicies(key)[newLevelCount:],
		argument:           argument,
	})
	if !isMissing || agentFormat == gkeAgentFormat && slices.ContainsFunc(missing.creators.resources, isCheckedOffline) {
		return
	}
	if newLevelCount > 0 {
		missing.grant = diag.Grant{} // A role cannot be granted before the key exists.
	}
	r.reportMissing(missing)
}

// isCheckedOffline reports whether gke-key-grant-not-awaited covers a missing dependency on binding.
func isCheckedOffline(binding query.Object) bool {
	return binding.Type() == keyType+"_iam_member" &&
		binding.FollowReference("crypto_key_id", keyType).IsResolved() &&
		isGKEAgent(binding.Get("member")).IsTrue
}

// resolveKey returns the key that argument references; unknown fields are empty.
// newLevelCount is 2 if the apply creates the key ring, 1 if it creates only the key, and otherwise 0.
func resolveKey(argument query.Value) (key google.Key, newLevelCount int) {
	const ringPattern = `projects/([^/]+)/locations/([^/]+)/keyRings/([^/]+)`
	if match := findSubmatch(ringPattern+`/cryptoKeys/([^/]+)$`, argument.AsString()); match != nil {
		return google.Key{Project: match[1], Location: match[2], Ring: match[3], Name: match[4]}, 0
	}
	keyResource := argument.FindResource(keyType, "data."+keyType)
	ring := keyResource.FollowReference("key_ring", keyRingType, "data."+keyRingType)
	if match := findSubmatch(ringPattern+"$", keyResource.Get("key_ring").AsString()); match != nil {
		key = google.Key{Project: match[1], Location: match[2], Ring: match[3]}
	} else if ring.IsResolved() {
		key.Project = resolveProject(ring)
		key.Location = ring.Get("location").AsString()
		key.Ring = ring.Get("name").AsString()
	}
	key.Name = keyResource.Get("name").AsString()
	switch {
	case ring.Type() == keyRingType && ring.IsNew():
		return key, 2
	case keyResource.Type() == keyType && keyResource.IsNew():
		return key, 1
	}
	return key, 0
}
