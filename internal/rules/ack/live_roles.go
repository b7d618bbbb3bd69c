package ack

import (
	"fmt"
	"slices"

	"willapply/internal/analysis/query"
	"willapply/internal/cloudmeta"
	"willapply/internal/diag"
	"willapply/internal/live/alibaba"
	"willapply/internal/textfmt"
)

var liveRoleRules = []query.Rule{serviceRolesRule, linkedRolesRule}

const (
	attachmentType = "alicloud_ram_role_policy_attachment"
	linkedRoleType = "alicloud_resource_manager_service_linked_role"
)

var (
	roleKind = objectKind{
		resourceTypes: []string{roleType},
		getName:       func(role query.Object) query.Value { return role.Get("role_name", "name") },
	}
	linkedRoleKind = objectKind{
		resourceTypes: []string{linkedRoleType},
		getName:       func(role query.Object) query.Value { return role.Get("service_name") },
	}
)

// newAttachmentKind returns the kind of the policy attachments of roleName, which are identified by policy name.
func newAttachmentKind(roleName string) objectKind {
	getPolicyName := func(attachment query.Object) query.Value {
		attachedRole := attachment.Get("role_name")
		if !attachedRole.MayEqual(roleName) && !attachedRole.Is(roleName).IsTrue {
			return attachment.NewLiteral("-") // This name matches no system policy.
		}
		return attachment.Get("policy_name")
	}
	return objectKind{resourceTypes: []string{attachmentType}, getName: getPolicyName}
}

// roleKey identifies a RAM role across accounts.
type roleKey struct{ accountID, roleName string }

var serviceRolesRule = query.Rule{
	Name:          "ack-service-roles",
	ResourceTypes: roleConsumerTypes,
	IsCreateOnly:  true,
	IsLive:        true,
	ReportsAs:     diag.AccountPrerequisite,
	Requirement:   "ACK works through service roles that the account must have granted.",
	Remedy:        "Grant them once for the account, before anything that needs them.",
	SourceURL:     "https://www.alibabacloud.com/help/doc-detail/86483.htm",
	ErrorMessages: []string{"RoleNotAttach", "AddonRoleNotAuthorized", "MissingAuth", "EntityNotExist.Role"},
	Run:           checkServiceRoles,
	RunOffline:    reportServiceRolesUnchecked,
}

func reportServiceRolesUnchecked(resource query.Object) {
	var roleNames []string
	for _, dependency := range listRoleDependencies(resource) {
		roleNames = append(roleNames, dependency.Name)
	}
	if len(roleNames) > 0 && resource.IsNew() {
		resource.ReportUnchecked("the service roles of "+resource.Address(),
			"an account query is required to verify "+textfmt.FormatList(roleNames, "and"), "Run check --live.")
	}
}

// roleReportState limits the findings of serviceRolesRule to one of each kind per role.
type roleReportState struct {
	// firstRequiredBy contains the first resource that cannot be created without the role.
	// A missing role is reported at that resource, because the finding is an error there.
	firstRequiredBy      map[roleKey]query.Object
	isDefectReported     map[roleKey]bool
	isDependencyReported map[roleKey]bool
}

func newRoleReportState(resource query.Object) roleReportState {
	state := roleReportState{
		firstRequiredBy:      map[roleKey]query.Object{},
		isDefectReported:     map[roleKey]bool{},
		isDependencyReported: map[roleKey]bool{},
	}
	consumers, _ := resource.ListResources(roleConsumerTypes...)
	for _, consumer := range slices.Backward(consumers) {
		client, ok := connectAccountIfNew(consumer)
		if !ok {
			continue
		}
		for _, dependency := range listRoleDependencies(consumer) {
			if dependency.isRequired {
				state.firstRequiredBy[roleKey{client.accountID, dependency.Name}] = consumer
			}
		}
	}
	return state
}

func checkServiceRoles(resource query.Object) {
	client, ok := connectAccountIfNew(resource)
	if !ok {
		return
	}
	if resource.Type() == clusterType && featuresByProfile[getProfile(resource)] == nil {
		resource.ReportUnchecked("the service roles of "+resource.Address(),
			"profile is unknown or is not one of Default, Edge, Serverless and Lingjun", "")
	}
	state := resource.ComputeOnce(func() roleReportState { return newRoleReportState(resource) })
	for _, dependency := range listRoleDependencies(resource) {
		status, ok := fetchRoleStatus(resource, client, dependency.ServiceRole)
		if !ok {
			continue
		}
		key := roleKey{client.accountID, dependency.Name}
		firstResource, isRequired := state.firstRequiredBy[key]
		if !state.isDefectReported[key] && (!isRequired || firstResource == resource) {
			state.isDefectReported[key] = status.reportDefect(resource, dependency)
		}
		if !state.isDependencyReported[key] {
			state.isDependencyReported[key] = status.reportMissingDependency(resource, dependency.Name)
		}
	}
}

// roleStatus is the status of a service role after the configuration is applied to the account.
type roleStatus struct {
	defects roleDefects
	// roleCreators and attachmentCreators are empty if the account already has the role or the attachment.
	roleCreators, attachmentCreators creatorSet
	hasOtherPolicies                 bool
}

// fetchRoleStatus compares the account and the configuration with expected.
// The second result is false if the role query is pending or failed.
func fetchRoleStatus(resource query.Object, client accountClient, expected cloudmeta.ServiceRole) (roleStatus, bool) {
	role, hasRoleResult := resource.FetchResult(client.GetRole(expected.Name))
	policies, hasPolicyResult := resource.FetchResult(client.ListRolePolicies(expected.Name))
	if !hasRoleResult {
		return roleStatus{}, false
	}
	var status roleStatus
	if !role.TrustsService(expected.Service()) {
		status.roleCreators = roleKind.findCreators(resource, client, expected.Name)
		status.defects.isRoleMissing = !role.Exists && status.roleCreators.isEmpty()
		status.defects.isTrustMissing = role.Exists && status.roleCreators.isEmpty()
	}
	expectedPolicy := alibaba.Policy{PolicyName: expected.Policy(), PolicyType: "System"}
	if !role.Exists || hasPolicyResult && !slices.Contains(policies, expectedPolicy) {
		status.attachmentCreators = newAttachmentKind(expected.Name).findCreators(resource, client, expected.Policy())
		status.defects.isPolicyMissing = status.attachmentCreators.isEmpty()
		status.hasOtherPolicies = len(policies) > 0
	}
	return status, true
}

// reportDefect reports the first defect of the role and returns whether there is one.
func (s roleStatus) reportDefect(resource query.Object, role roleDependency) bool {
	var missingCondition, unusableCondition, policyCondition string
	if !role.isRequired {
		missingCondition = "ACK asks for the role during the apply, and not just when a component uses it"
	}
	// Only the default role is known to be assumed during the apply.
	if role.Name != cloudmeta.ACKDefaultRole {
		unusableCondition = "ACK tries the role during the apply, and not just when a component uses it"
	}
	if s.hasOtherPolicies {
		policyCondition = "its other policies do not allow the same"
	}

	grant := buildServiceRoleGrant(resource, role.ServiceRole, s.defects)
	if s.defects.isRoleMissing {
		return resource.ReportMissingPrerequisite(grant,
			query.JoinConditions(missingCondition, s.roleCreators.formatCondition()),
			fmt.Sprintf("the account lacks the service role %s, for %s", role.Name, role.describeFeature()),
			role.usesFeature)
	}
	if s.defects.isTrustMissing {
		return resource.ReportMissingPrerequisite(grant, unusableCondition,
			fmt.Sprintf("the service role %s does not trust %s", role.Name, role.Service()), role.usesFeature)
	}
	if !s.roleCreators.isEmpty() {
		isReported := resource.ReportWarningIf(unusableCondition,
			fmt.Sprintf("the service role %s trusts $1, and not %s", role.Name, role.Service()),
			getTrustPolicy(s.roleCreators.resources[0]).DoesNotTrust(role.Service()))
		if isReported {
			return true
		}
	}
	if !s.defects.isPolicyMissing {
		return false
	}
	return resource.ReportMissingPrerequisite(grant,
		query.JoinConditions(unusableCondition, policyCondition, s.attachmentCreators.formatCondition()),
		fmt.Sprintf("the service role %s lacks its policy %s", role.Name, role.Policy()), role.usesFeature)
}

// reportMissingDependency reports a warning if resource does not depend on the resource that creates the policy
// attachment or the role, and returns whether it did.
func (s roleStatus) reportMissingDependency(resource query.Object, roleName string) bool {
	if s.attachmentCreators.reportMissingDependency(resource, "the policy of "+roleName) {
		return true
	}
	return s.roleCreators.reportMissingDependency(resource, "the role "+roleName)
}

var linkedRolesRule = query.Rule{
	Name:          "ack-linked-roles",
	ResourceTypes: []string{natGatewayType, clusterType, poolType},
	IsCreateOnly:  true,
	IsLive:        true,
	ReportsAs:     diag.AccountPrerequisite,
	Requirement: "NAT gateways, and the scaling groups behind pools, need a service-linked role. It is created at " +
		"first use, for a caller who has ram:CreateServiceLinkedRole.",
	Remedy:        "Create it once for the account, or give the caller that permission.",
	SourceURL:     natAPIURL + "CreateNatGateway.md",
	ErrorMessages: []string{"ServiceLinkedRole"},
	Run:           checkLinkedRole,
}

// linkedRole is a service-linked role, which the service creates on first use.
type linkedRole struct{ name, service string }

var (
	natGatewayRole  = linkedRole{name: "AliyunServiceRoleForNatgw", service: "nat.aliyuncs.com"}
	autoScalingRole = linkedRole{name: "AliyunServiceRoleForAutoScaling", service: "ess.aliyuncs.com"}
)

func checkLinkedRole(resource query.Object) {
	if resource.Type() == clusterType && !resource.Get("new_nat_gateway").WithDefault("true").Is("true").IsTrue {
		return
	}
	expected := natGatewayRole
	if resource.Type() == poolType {
		expected = autoScalingRole
	}
	client, ok := connectAccountIfNew(resource)
	if !ok {
		return
	}
	isReported := resource.RuleState[roleKey, bool]()
	key := roleKey{client.accountID, expected.name}
	role, ok := resource.FetchResult(client.GetRole(expected.name))
	if !ok || role.Exists || isReported[key] {
		return
	}
	creators := linkedRoleKind.findCreators(resource, client, expected.service)
	if !creators.isEmpty() {
		isReported[key] = creators.reportMissingDependency(resource, "the role "+expected.name)
		return
	}
	isReported[key] = resource.ReportMissingPrerequisite(expected.buildGrant(),
		query.JoinConditions("the caller may not create it", creators.formatCondition()),
		"the account lacks the service-linked role "+expected.name, query.NewCondition(true, resource.AsValue()))
}
