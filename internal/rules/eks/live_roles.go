package eks

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
	"willapply/internal/live/aws"
	"willapply/internal/regexcache"
)

// externalRole is a role that a new resource identifies by a literal ARN or through a data source.
type externalRole struct {
	aws.Role
	// argument is the role ARN argument of the resource.
	argument query.Value
	// queryTarget selects the provider for queries about the role: the data source if any, otherwise the resource.
	queryTarget query.Object
	// arn is empty for a role from a data source.
	arn      string
	name     string
	identity aws.Identity
}

// fetchExternalRole returns the role of resource. The name of the result is empty if resource is not new
// or its role is not external. ok is true only if both the role query and the identity query have a result.
func fetchExternalRole(resource query.Object) (role externalRole, ok bool) {
	role = externalRole{argument: getRoleARN(resource), queryTarget: resource}
	if !resource.IsNew() || !isRegional(resource).IsTrue || role.argument.FindResource(roleType).IsResolved() {
		return role, false
	}
	dataSource := role.argument.FindResource("data.aws_iam_role")
	if dataSource.IsResolved() && dataSource.IsReadWhilePlanning() {
		role.queryTarget = dataSource
		role.name = dataSource.Get("name").AsString()
	} else {
		role.arn = resolveIAMARN(role.argument)
		if strings.Contains(role.arn, ":role/") {
			role.name = extractARNName(role.arn)
		}
	}
	if role.name == "" {
		return role, false
	}
	var hasRole, hasIdentity bool
	role.Role, hasRole = queryAccountWith(role.queryTarget, aws.Client.GetRole, role.name)
	role.identity, hasIdentity = queryAccount(role.queryTarget, aws.Client.GetIdentity)
	return role, hasRole && hasIdentity
}

// isCrossAccount reports whether the account ID in the role's ARN differs from the caller's account ID.
func (r externalRole) isCrossAccount() bool {
	return r.arn != "" && r.identity.AccountID != "" && strings.Split(r.arn, ":")[4] != r.identity.AccountID
}

// existsUnmanaged reports whether the role exists in the caller's account and no aws_iam_role has its name.
func (r externalRole) existsUnmanaged() bool {
	declaredRoles, _ := r.queryTarget.ListResources(roleType)
	isManaged := slices.ContainsFunc(declaredRoles, func(declared query.Object) bool {
		return declared.Is("name", r.name).IsTrue
	})
	return r.Exists && !r.isCrossAccount() && !isManaged
}

// buildGrant returns a grant that attaches policies to the role. If servicePrincipal is not empty,
// the grant first creates the role with trust in that service. A sensitive role name yields an empty grant.
func (r externalRole) buildGrant(servicePrincipal string, policies ...managedPolicy) diag.Grant {
	if r.argument.IsSecret() || r.arn == "" && r.queryTarget.Get("name").IsSecret() {
		return diag.Grant{}
	}
	var builder query.GrantBuilder
	label := formatResourceLabel(r.name)
	createsRole := servicePrincipal != ""
	if createsRole {
		trustPolicy := formatTrustPolicy(servicePrincipal)
		path := r.arn[strings.Index(r.arn, "/") : len(r.arn)-len(r.name)]
		builder.AddResource(roleType, label, "name", r.name, "path", path, "assume_role_policy", trustPolicy)
		builder.AddCommand("aws", "iam", "create-role",
			"--role-name", r.name, "--path", path, "--assume-role-policy-document", trustPolicy)
	}
	for _, policy := range policies {
		arn := "arn:" + r.identity.Partition + ":iam::aws:policy/" + policy.name
		attachment := builder.AddResource(policyAttachmentType, label+"_"+policy.name, "role", r.name, "policy_arn", arn)
		if createsRole {
			query.AddDependsOn(attachment, roleType+"."+label)
		}
		builder.AddCommand("aws", "iam", "attach-role-policy", "--role-name", r.name, "--policy-arn", arn)
	}
	return builder.Build()
}

// formatResourceLabel converts roleName to a Terraform identifier. A hash suffix keeps escaped names distinct.
func formatResourceLabel(roleName string) string {
	if regexcache.MustCompile(`^[A-Za-z][-\w]*$`).MatchString(roleName) {
		return roleName
	}
	escapedName := regexcache.MustCompile(`[^-\w]`).ReplaceAllString(roleName, "_")
	return fmt.Sprintf("role_%s_%.3x", escapedName, sha256.Sum256([]byte(roleName)))
}

func formatTrustPolicy(servicePrincipal string) string {
	actions := `"sts:AssumeRole"`
	if servicePrincipal == roleArguments[podIdentityType].servicePrincipal {
		actions += `,"sts:TagSession"`
	}
	return fmt.Sprintf(
		`{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":%q},"Action":[%s]}]}`,
		servicePrincipal, actions)
}

// listPolicyResources returns the resources of resourceTypes that may add a policy to the role.
// isComplete is false if the configuration may have other resources of those types.
func (r externalRole) listPolicyResources(resourceTypes ...string) (resources []query.Object, isComplete bool) {
	candidates, isComplete := r.queryTarget.ListResources(resourceTypes...)
	for _, candidate := range candidates {
		for _, roleName := range candidate.Get("role", "role_name", "roles").AsList() {
			mayMatch := roleName.Is(r.name).IsTrue || roleName.MayEqual(r.name)
			if mayMatch && !roleName.FindResource(roleType).IsResolved() {
				resources = append(resources, candidate)
			}
		}
	}
	return resources, isComplete
}

var liveRoleRules = []query.Rule{
	roleExistenceRule,
	crossAccountRoleRule,
	existingRoleTrustRule,
	existingRolePoliciesRule,
	policyExistenceRule,
}

var roleExistenceRule = query.Rule{
	Name:          "eks-role-missing",
	ResourceTypes: roleConsumerTypes,
	IsLive:        true,
	IsCreateOnly:  true,
	ReportsAs:     diag.AccountPrerequisite,
	Requirement: "The role of a cluster, a node group, a Fargate profile or a Pod Identity must exist. EKS " +
		"creates only its service-linked roles.",
	Remedy:        "Create the role, or mend its ARN.",
	SourceURL:     userGuideURL + "cluster-iam-role.html",
	ErrorMessages: []string{"IamNodeRoleNotFound"},
	Run:           checkRoleExistence,
}

func checkRoleExistence(resource query.Object) {
	role, ok := fetchExternalRole(resource)
	if !ok || role.Exists || role.isCrossAccount() || role.arn == "" {
		return
	}
	condition, isMissing := classifyMissingObject(resource, role.name, roleType)
	if !isMissing {
		return
	}
	grant := role.buildGrant(roleArguments[resource.Type()].servicePrincipal, requiredPolicies[resource.Type()]...)
	resource.ReportMissingPrerequisite(grant, condition, "the account has no role $1",
		query.NewCondition(true, role.argument))
}

var crossAccountRoleRule = query.Rule{
	Name:          "eks-role-of-other-account",
	ResourceTypes: roleConsumerTypes,
	IsLive:        true,
	IsCreateOnly:  true,
	Requirement:   "A role can be passed to EKS only within its own account.",
	Remedy:        "Name a role of this account, or choose the credentials of the other.",
	SourceURL:     userGuideURL + "pod-identities.html",
	ErrorMessages: []string{"Cross-account pass role is not allowed"},
	Run:           checkCrossAccountRole,
}

func checkCrossAccountRole(resource query.Object) {
	if role, _ := fetchExternalRole(resource); role.isCrossAccount() {
		resource.ReportErrorIf("$1 is not a role of the account "+role.identity.AccountID,
			query.NewCondition(true, role.argument))
	}
}

var existingRoleTrustRule = query.Rule{
	Name:          "eks-existing-role-trust",
	ResourceTypes: roleConsumerTypes,
	IsLive:        true,
	IsCreateOnly:  true,
	Requirement:   "An existing role must trust the service that assumes it.",
	Remedy:        "Add that service to the role's trust policy, or name another role.",
	SourceURL:     userGuideURL + "cluster-iam-role.html",
	ErrorMessages: []string{"the trusted entity is not correct", "were not found in the trust relationships"},
	Run:           checkExistingRoleTrust,
}

func checkExistingRoleTrust(resource query.Object) {
	if role, ok := fetchExternalRole(resource); ok && role.existsUnmanaged() {
		service := roleArguments[resource.Type()].servicePrincipal
		resource.ReportErrorIf("the role $1 does not trust "+service,
			query.NewCondition(!role.MayTrust(service), role.argument))
	}
}

var existingRolePoliciesRule = query.Rule{
	Name:          "eks-existing-role-policies",
	ResourceTypes: []string{clusterType, nodeGroupType, fargateProfileType},
	IsLive:        true,
	IsCreateOnly:  true,
	ReportsAs:     diag.AccountPrerequisite,
	Requirement:   "An existing role needs Amazon's policies for its use, or the same rights from others.",
	Remedy:        "Attach the policy before the role is used.",
	SourceURL:     userGuideURL + "create-node-role.html",
	ErrorMessages: []string{"NodeCreationFailure"},
	Run:           checkExistingRolePolicies,
}

func checkExistingRolePolicies(resource query.Object) {
	role, hasRole := fetchExternalRole(resource)
	if role.name == "" {
		return
	}
	// These queries start before hasRole is tested, so that they run in the same round as the role query.
	attachedARNs, hasAttached := queryAccountWith(role.queryTarget, aws.Client.ListAttachedPolicies, role.name)
	inlineNames, hasInline := queryAccountWith(role.queryTarget, aws.Client.ListInlinePolicies, role.name)
	if !hasRole || !hasAttached || !hasInline || !role.existsUnmanaged() {
		return
	}

	attachments, _ := role.listPolicyResources(policyAttachmentType, "aws_iam_policy_attachment")
	attachesCustomPolicy := slices.ContainsFunc(attachments, func(attachment query.Object) bool {
		return isCustomPolicy(string(attachment.Get("policy_arn").AsPartialString()))
	})
	otherResources, isComplete := role.listPolicyResources(
		"aws_iam_role_policy", "aws_iam_role_policy_attachments_exclusive")
	mayHaveCustomPolicy := !isComplete || len(inlineNames)+len(otherResources) > 0 ||
		attachesCustomPolicy || slices.ContainsFunc(attachedARNs, isCustomPolicy)

	roleEvidence := query.NewCondition(true, role.argument)
	for _, policy := range requiredPolicies[resource.Type()] {
		if slices.ContainsFunc(attachedARNs, policy.isSatisfiedBy) {
			continue
		}
		attachmentIndex := slices.IndexFunc(attachments, func(attachment query.Object) bool {
			return attachment.Get("policy_arn").AlwaysMatches(policy.equivalentPattern).IsTrue
		})
		switch {
		case attachmentIndex >= 0:
			resource.ReportWarningIf("it is needed before that",
				"the role $1 gets "+policy.name+" from $3, which is not awaited",
				roleEvidence, resource.IsMissingDependencyOn(attachments[attachmentIndex]))
		case mayHaveCustomPolicy:
			resource.ReportUnchecked(
				"whether the role of "+resource.Address()+" has the permissions of "+policy.name,
				"the role has inline or custom policies, whose documents are not evaluated", "")
		default:
			resource.ReportMissingPrerequisite(role.buildGrant("", policy),
				"its other policies do not give it those rights", "the role $1 lacks "+policy.name, roleEvidence)
		}
	}
}

// isCustomPolicy reports whether the permissions of the policy with arn cannot be derived from its name.
func isCustomPolicy(arn string) bool {
	return !regexcache.MustCompile(amazonPolicyPattern).MatchString(arn)
}

// isSatisfiedBy reports whether arn identifies an AWS managed policy that includes the permissions of p.
func (p managedPolicy) isSatisfiedBy(arn string) bool {
	return !isCustomPolicy(arn) && regexcache.MustCompile(p.equivalentPattern).MatchString(arn)
}

var policyExistenceRule = query.Rule{
	Name:          "eks-policy-missing",
	ResourceTypes: []string{policyAttachmentType, "aws_iam_policy_attachment", roleType},
	IsLive:        true,
	Requirement:   "A policy must exist to be attached. Its ARN includes its path.",
	Remedy:        "Create the policy, or take its ARN from the data source aws_iam_policy.",
	SourceURL:     "https://github.com/awslabs/data-on-eks/pull/705",
	ErrorMessages: []string{"does not exist or is not attachable"},
	Run:           checkPolicyExistence,
}

func checkPolicyExistence(resource query.Object) {
	for _, argument := range resource.Get("policy_arn", "managed_policy_arns").AsList() {
		arn := resolveIAMARN(argument)
		if arn == "" || argument.FindResource("aws_iam_policy").IsResolved() {
			continue
		}
		if exists, ok := queryAccountWith(resource, aws.Client.HasPolicy, arn); !ok || exists {
			continue
		}
		condition := ""
		isMissing := true
		if isCustomerManaged := !strings.Contains(arn, "::aws:"); isCustomerManaged {
			condition, isMissing = classifyMissingObject(resource, extractARNName(arn), "aws_iam_policy")
		}
		resource.ReportWarningIf(condition, "there is no policy $1", query.NewCondition(isMissing, argument))
	}
}
