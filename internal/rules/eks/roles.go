package eks

import (
	"slices"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
	"willapply/internal/schema"
)

const (
	roleAnnotation            = "eks.amazonaws.com/role-arn"
	serviceAccountRoleDocsURL = userGuideURL + "associate-service-account-role.html"
	// amazonPolicyPattern matches the ARNs of the AWS managed policies whose names identify their permissions.
	amazonPolicyPattern = `::aws:policy/(service-role/)?(Amazon|CloudWatch)`
)

// roleConsumerTypes lists the resource types that pass an IAM role to EKS.
var roleConsumerTypes = []string{clusterType, nodeGroupType, fargateProfileType, podIdentityType}

// roleArguments maps each of roleConsumerTypes to its role ARN argument and the service that assumes the role.
var roleArguments = map[string]struct {
	key              schema.Key
	servicePrincipal string
}{
	clusterType:        {"role_arn", "eks.amazonaws.com"},
	nodeGroupType:      {"node_role_arn", "ec2.amazonaws.com"},
	fargateProfileType: {"pod_execution_role_arn", "eks-fargate-pods.amazonaws.com"},
	podIdentityType:    {"role_arn", "pods.eks.amazonaws.com"},
}

// managedPolicy is an AWS managed policy.
type managedPolicy struct {
	name string
	// equivalentPattern matches the ARN of every AWS managed policy that includes the same permissions.
	equivalentPattern string
}

// requiredPolicies maps a resource type to the policies that its role requires.
var requiredPolicies = map[string][]managedPolicy{
	clusterType: {{"AmazonEKSClusterPolicy", "ClusterPolicy"}},
	nodeGroupType: {
		{"AmazonEKSWorkerNodePolicy", "WorkerNode|EC2(Full|ReadOnly)Access"},
		{"AmazonEC2ContainerRegistryPullOnly", "EC2ContainerRegistry"},
	},
	fargateProfileType: {{"AmazonEKSFargatePodExecutionRolePolicy", "FargatePodExecution|EC2ContainerRegistry"}},
}

func getRoleARN(resource query.Object) query.Value {
	return resource.Get(roleArguments[resource.Type()].key)
}

// hasMatchingValue is true if any of values matches pattern.
func hasMatchingValue(values query.Values, pattern string) query.Condition {
	return values.Any(func(value query.Value) query.Condition { return value.AlwaysMatches(pattern) })
}

var roleRules = []query.Rule{
	roleTrustRule,
	roleARNRule,
	tagSessionRule,
	rolePoliciesRule,
	podIdentityAgentRule,
	webIdentityTrustRule,
	serviceAccountRolesRule,
	issuerAudienceRule,
}

var roleTrustRule = query.Rule{
	Name:          "eks-role-trust",
	ResourceTypes: roleConsumerTypes,
	Requirement: "A cluster's role trusts eks.amazonaws.com, a node group's ec2.amazonaws.com, a Fargate " +
		"profile's eks-fargate-pods.amazonaws.com, and a Pod Identity's pods.eks.amazonaws.com.",
	Remedy:    "Name that service in the role's trust policy.",
	SourceURL: userGuideURL + "cluster-iam-role.html",
	ErrorMessages: []string{
		"the trusted entity is not correct",
		"were not found in the trust relationships",
		"Misconfigured PodExecutionRole Trust Policy",
		"Trust policy of the role provided is invalid",
	},
	Run: checkRoleTrust,
}

func checkRoleTrust(resource query.Object) {
	service := roleArguments[resource.Type()].servicePrincipal
	arn := getRoleARN(resource)
	trustPolicy := arn.FindResource(roleType).Get("assume_role_policy")
	resource.ReportErrorIf("the role trusts $1, and not "+service,
		trustPolicy.DoesNotTrust(service), query.NewCondition(true, arn), isRegional(resource))
}

var roleARNRule = query.Rule{
	Name:          "eks-role-not-an-arn",
	ResourceTypes: roleConsumerTypes,
	Requirement:   "EKS takes the ARN of a role: neither its name nor an instance profile.",
	Remedy:        "Use the role's arn attribute.",
	SourceURL:     userGuideURL + "create-node-role.html",
	ErrorMessages: []string{"is an invalid ARN"},
	Run:           checkRoleARN,
}

func checkRoleARN(resource query.Object) {
	arn := getRoleARN(resource)
	isWrongReference := arn.FindResource("aws_iam_instance_profile").IsResolved() || isNonARNRoleAttribute(arn)
	resource.ReportErrorIf("$1 is not the ARN of a role",
		query.Any(query.NewCondition(isWrongReference, arn), arn.AlwaysMatches(":instance-profile/")))
}

// isNonARNRoleAttribute reports whether value is an attribute of an aws_iam_role other than arn.
func isNonARNRoleAttribute(value query.Value) bool {
	return value.FindResource(roleType).IsResolved() && value.ComputedAttributeName() != "arn"
}

var tagSessionRule = query.Rule{
	Name:          "eks-tag-session",
	ResourceTypes: []string{podIdentityType},
	Requirement:   "Pod Identity tags its sessions, so the role must allow sts:TagSession too.",
	Remedy:        "Add that action to the trust policy.",
	SourceURL:     userGuideURL + "pod-id-role.html",
	ErrorMessages: []string{"Trust policy of the role provided is invalid"},
	Run:           checkTagSession,
}

func checkTagSession(association query.Object) {
	arn := getRoleARN(association)
	statements, isComplete := arn.FindResource(roleType).Get("assume_role_policy").ParseStatements()
	statements = slices.DeleteFunc(statements, func(statement query.Statement) bool {
		return !statement.Trusts(roleArguments[podIdentityType].servicePrincipal) || len(statement.Actions) == 0
	})
	allowsTagSession := slices.ContainsFunc(statements, func(statement query.Statement) bool {
		return statement.Allows("sts:TagSession")
	})
	if isComplete && len(statements) > 0 && !allowsTagSession {
		association.ReportErrorIf("the role allows $1, and not sts:TagSession",
			query.NewCondition(true, statements[0].Actions[0], arn), association.IsUnset("disable_session_tags"))
	}
}

var rolePoliciesRule = query.Rule{
	Name:          "eks-role-policies",
	ResourceTypes: []string{clusterType, nodeGroupType},
	OnlyIf:        "nothing else grants the role those rights",
	Requirement: "A cluster's role needs AmazonEKSClusterPolicy. That of nodes needs AmazonEKSWorkerNodePolicy, " +
		"and the right to pull from ECR.",
	Remedy:        "Attach the policy.",
	SourceURL:     userGuideURL + "create-node-role.html",
	ErrorMessages: []string{"doesn't have the Amazon EKS Managed Policies associated with it", "NodeCreationFailure"},
	Run:           checkRolePolicies,
}

func checkRolePolicies(resource query.Object) {
	role := resource.FollowReference(roleArguments[resource.Type()].key, roleType)
	policyARNs, isComplete := listPolicyARNs(role)
	for _, policy := range requiredPolicies[resource.Type()] {
		isMissing := isComplete && !hasMatchingValue(policyARNs, policy.equivalentPattern).IsTrue
		resource.ReportErrorIf("the role lacks "+policy.name,
			query.NewCondition(isMissing, role.AsValue(), getRoleARN(resource)), role.WillBeCreated())
	}
}

// listPolicyARNs returns the ARNs of the managed policies that the configuration attaches to role.
// isComplete is false if role may have an inline policy or a policy that does not match amazonPolicyPattern.
func listPolicyARNs(role query.Object) (arns query.Values, isComplete bool) {
	attachments, hasAllAttachments := role.ListReferrers(policyAttachmentType, "role")
	arns = role.Get("managed_policy_arns").AsList()
	for _, attachment := range attachments {
		arns = append(arns, attachment.Get("policy_arn"))
	}
	mayHaveCustomPolicy := slices.ContainsFunc(arns, func(arn query.Value) bool {
		return !arn.AlwaysMatches(amazonPolicyPattern).IsTrue
	})
	inlinePolicies, hasAllInlinePolicies := role.ListReferrers("aws_iam_role_policy", "role")
	hasNoInlinePolicy := hasAllInlinePolicies && len(inlinePolicies) == 0 && role.IsUnset("inline_policy").IsTrue
	isComplete = hasAllAttachments && hasNoInlinePolicy && !mayHaveCustomPolicy &&
		role.HasNoResources("aws_iam_policy_attachment", "aws_iam_role_policy_attachments_exclusive")
	return arns, isComplete
}

var podIdentityAgentRule = query.Rule{
	Name:          "eks-pod-identity-agent",
	ResourceTypes: []string{podIdentityType},
	FailsAt:       diag.Runtime,
	OnlyIf:        "nothing else installs it",
	Requirement:   "Outside Auto Mode, pods get their identity from the add-on eks-pod-identity-agent.",
	Remedy:        "Add that aws_eks_addon.",
	SourceURL:     userGuideURL + "pod-identities.html",
	Run:           checkPodIdentityAgent,
}

func checkPodIdentityAgent(association query.Object) {
	cluster := findCluster(association)
	addons, isComplete := cluster.ListReferrers(addonType, "cluster_name")
	mayHaveAgent := slices.ContainsFunc(addons, func(addon query.Object) bool {
		return addon.Get("addon_name").MayEqual("eks-pod-identity-agent")
	})
	association.ReportErrorIf("the cluster has no Pod Identity agent",
		query.NewCondition(isComplete && !mayHaveAgent, cluster.AsValue()),
		cluster.IsUnset("compute_config.enabled"),
		cluster.WillBeCreated())
}

var webIdentityTrustRule = query.Rule{
	Name:          "eks-web-identity-trust",
	ResourceTypes: []string{roleType},
	FailsAt:       diag.Runtime,
	Requirement: "A role for service accounts allows sts:AssumeRoleWithWebIdentity. Its conditions name the " +
		"issuer without https://, the audience sts.amazonaws.com, and subjects with wildcards only under " +
		"StringLike.",
	Remedy:        "Mend the trust policy.",
	SourceURL:     serviceAccountRoleDocsURL,
	ErrorMessages: []string{"Not authorized to perform sts:AssumeRoleWithWebIdentity"},
	Run:           checkWebIdentityTrust,
}

func checkWebIdentityTrust(role query.Object) {
	statements, _ := role.Get("assume_role_policy").ParseStatements()
	for _, statement := range statements {
		checkSubjectConditions(role, statement)
		for _, condition := range statement.ListClaimConditions("aud") {
			role.ReportErrorIf("the audience cannot be the subject $1",
				hasMatchingValue(condition.Values, "^system:serviceaccount:"))
		}
	}
}

// checkSubjectConditions checks statement if it restricts a federated principal's sub claim to service accounts.
func checkSubjectConditions(role query.Object, statement query.Statement) {
	for _, condition := range statement.ListClaimConditions("sub") {
		isForServiceAccount := hasMatchingValue(condition.Values, "^system:serviceaccount").IsTrue
		if !statement.IsFederated() || !isForServiceAccount || len(statement.Actions) == 0 {
			continue
		}
		role.ReportErrorIf("$1 does not let a token assume the role",
			query.NewCondition(!statement.Allows("sts:AssumeRoleWithWebIdentity"), statement.Actions[0]))
		role.ReportErrorIf("the condition's key has the issuer with its scheme", hasURLScheme(condition.Key))
		if len(condition.Values) == 1 {
			role.ReportErrorIf("the wildcard in $1 is plain text under $2",
				condition.Values[0].AlwaysMatches(`\*`), condition.Operator.Matches("Equals$"))
		}
	}
}

// hasURLScheme is true if conditionKey starts with an issuer URL that includes https://.
// A cluster's issuer attribute includes the scheme; the url attribute of an OIDC provider does not.
func hasURLScheme(conditionKey query.Value) query.Condition {
	prefix := conditionKey.FirstTemplatePart()
	isFullURL := conditionKey.AlwaysMatches("^https://").IsTrue || prefix.FindResource(clusterType).IsResolved()
	isFromOIDCProvider := prefix.FindResource("aws_iam_openid_connect_provider").IsResolved()
	return query.NewCondition(isFullURL && !isFromOIDCProvider, conditionKey)
}

var serviceAccountRolesRule = query.Rule{
	Name:          "eks-identity-link",
	ResourceTypes: slices.Concat(query.ServiceAccountTypes, []string{addonType}),
	FailsAt:       diag.Runtime,
	Requirement: "The annotation " + roleAnnotation + " holds the ARN of a role that trusts the cluster's issuer " +
		"for system:serviceaccount:NAMESPACE:NAME.",
	Remedy:        "Build the subject from the same values as the service account.",
	SourceURL:     serviceAccountRoleDocsURL,
	ErrorMessages: []string{"Not authorized to perform sts:AssumeRoleWithWebIdentity"},
	Run:           checkServiceAccountRoles,
}

func checkServiceAccountRoles(resource query.Object) {
	for _, account := range listServiceAccounts(resource) {
		arn := account.Identity
		if resource.ReportErrorIf("$1 is not the ARN of a role", query.NewCondition(isNonARNRoleAttribute(arn), arn)) {
			continue
		}
		trustPolicy := arn.FindResource(roleType).Get("assume_role_policy")
		isSubjectRejected := resource.ReportWarningIf(account.Condition,
			"the role trusts $1, and not the service account $3 in the namespace $2",
			trustPolicy.RejectsSubject(account.TokenSubject()), query.NewCondition(true, account.Values()...))
		if isSubjectRejected {
			continue
		}
		statements, isComplete := trustPolicy.ParseStatements()
		isFederated := slices.ContainsFunc(statements, query.Statement.IsFederated)
		resource.ReportWarningIf("the pods have no Pod Identity instead", "the role trusts no identity provider",
			query.NewCondition(isComplete && len(statements) > 0 && !isFederated, arn, trustPolicy),
			query.NewCondition(resource.HasNoResources(podIdentityType)))
	}
}

// addonServiceAccounts maps an add-on name to the service account that the add-on creates in kube-system.
var addonServiceAccounts = map[string]string{"aws-ebs-csi-driver": "ebs-csi-controller-sa", "vpc-cni": "aws-node"}

// listServiceAccounts returns the service accounts of resource that assume a role with a web identity token.
func listServiceAccounts(resource query.Object) []query.ServiceAccount {
	if resource.Type() != addonType {
		return resource.ListServiceAccounts(roleAnnotation)
	}
	name, ok := addonServiceAccounts[resource.Get("addon_name").AsString()]
	if !ok {
		return nil
	}
	return []query.ServiceAccount{{
		Namespace: resource.NewLiteral("kube-system"),
		Name:      resource.NewLiteral(name),
		Identity:  resource.Get("service_account_role_arn"),
	}}
}

var issuerAudienceRule = query.Rule{
	Name:          "eks-issuer-audience",
	ResourceTypes: []string{"aws_iam_openid_connect_provider"},
	FailsAt:       diag.Runtime,
	OnlyIf:        "the service accounts ask for no other audience",
	Requirement:   "The identity provider of a cluster must accept the audience sts.amazonaws.com.",
	Remedy:        "Add it to client_id_list.",
	SourceURL:     userGuideURL + "enable-iam-roles-for-service-accounts.html",
	ErrorMessages: []string{"Incorrect token audience"},
	Run:           checkIssuerAudience,
}

func checkIssuerAudience(oidcProvider query.Object) {
	audiences := oidcProvider.Get("client_id_list")
	oidcProvider.ReportErrorIf("the cluster's identity provider accepts only $1",
		query.NewCondition(oidcProvider.FollowReference("url", clusterType).IsResolved(), audiences),
		oidcProvider.NewLiteral("sts.amazonaws.com").IsNoneOf(audiences.AsList()))
}
