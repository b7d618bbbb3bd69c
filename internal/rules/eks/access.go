package eks

import (
	"willapply/internal/analysis/query"
)

const (
	accessEntryDocsURL  = userGuideURL + "creating-access-entries.html"
	accessPolicyDocsURL = userGuideURL + "access-policies.html"
)

var (
	accessEntryTypes  = []string{accessEntryType}
	accessPolicyTypes = []string{"aws_eks_access_policy_association"}
)

var accessRules = []query.Rule{
	accessEntryModeRule,
	accessEntryNamesRule,
	accessPrincipalRule,
	automaticAccessEntryRule,
	accessPolicyRule,
	accessEntryDependencyRule,
}

var accessEntryModeRule = query.Rule{
	Name:          "eks-access-entry-mode",
	ResourceTypes: accessEntryTypes,
	Requirement:   "Access entries need a cluster whose authentication mode includes the API. The default does not.",
	Remedy:        `Set access_config { authentication_mode = "API_AND_CONFIG_MAP" } on the cluster.`,
	SourceURL:     "https://github.com/eksctl-io/eksctl/issues/7695",
	ErrorMessages: []string{"The cluster's authentication mode must be set to one of [API, API_AND_CONFIG_MAP]"},
	Run:           checkAccessEntryMode,
}

func checkAccessEntryMode(entry query.Object) {
	entry.ReportErrorIf("a cluster in the mode $1 takes no access entries",
		usesConfigMapMode(findCluster(entry)), query.NewCondition(true, entry.Get("cluster_name")))
}

var accessEntryNamesRule = query.Rule{
	Name:          "eks-access-entry-names",
	ResourceTypes: accessEntryTypes,
	Requirement: "Only a STANDARD access entry has kubernetes_groups and user_name. A group cannot start " +
		"with system:, and user_name cannot start with system:, eks:, aws:, amazon: or iam:.",
	Remedy:        "For an administrator, associate AmazonEKSClusterAdminPolicy instead.",
	SourceURL:     accessEntryDocsURL,
	ErrorMessages: []string{"it cannot start with system:", "The username must not begin with"},
	Run:           checkAccessEntryNames,
}

func checkAccessEntryNames(entry query.Object) {
	hasNames := query.Any(entry.Has("kubernetes_groups"), entry.Has("user_name"))
	if entry.ReportErrorIf("an entry of the type $2 takes no $0", hasNames, entry.IsNot("type", "STANDARD")) {
		return
	}
	entry.ReportErrorIf("user_name $1 has a reserved prefix",
		entry.Get("user_name").AlwaysMatches(`^(system|eks|aws|amazon|iam):`))
	for _, group := range entry.Get("kubernetes_groups").Elements() {
		entry.ReportErrorIf("the group $1 has a reserved prefix", group.AlwaysMatches("^system:"))
	}
}

var accessPrincipalRule = query.Rule{
	Name:          "eks-access-principal",
	ResourceTypes: accessEntryTypes,
	Requirement: "The principal of an access entry is a role or a user: neither a session nor a service-linked " +
		"role, and for nodes a role. A role of Identity Center is named with its path.",
	Remedy:        "Name the role itself. For the caller, use issuer_arn of the data source aws_iam_session_context.",
	SourceURL:     accessEntryDocsURL,
	ErrorMessages: []string{"The specified principalArn is invalid", "principalArn must be IAM role"},
	Run:           checkAccessPrincipal,
}

func checkAccessPrincipal(entry query.Object) {
	principal := entry.Get("principal_arn")
	isUnsupported := principal.AlwaysMatches(`:assumed-role/|:role/aws-service-role/|:group/|:role/AWSReservedSSO_`)
	isUserInNodeEntry := query.All(principal.AlwaysMatches(`:user/`), entry.IsNot("type", "STANDARD"))
	entry.ReportErrorIf("$1 cannot have an access entry", query.Any(isUnsupported, isUserInNodeEntry))
}

var automaticAccessEntryRule = query.Rule{
	Name:          "eks-access-entry-exists",
	ResourceTypes: accessEntryTypes,
	IsCreateOnly:  true,
	Requirement: "EKS creates access entries for the roles of managed node groups, and with " +
		"bootstrap_cluster_creator_admin_permissions for the cluster's creator.",
	Remedy:        "Remove the access entry, or set bootstrap_cluster_creator_admin_permissions = false.",
	SourceURL:     moduleRepositoryURL + "issues/2968",
	ErrorMessages: []string{"The specified access entry resource is already in use on this cluster"},
	Run:           checkAutomaticAccessEntry,
}

func checkAutomaticAccessEntry(entry query.Object) {
	principal := entry.Get("principal_arn")
	cluster := findCluster(entry)
	entry.ReportErrorIf("the cluster's creator has an access entry already",
		cluster.Is("access_config.bootstrap_cluster_creator_admin_permissions", "true"),
		query.NewCondition(isCreatorARN(principal, cluster), principal),
		cluster.WillBeCreated())

	nodeGroups, _ := cluster.ListReferrers(nodeGroupType, "cluster_name")
	for _, nodeGroup := range nodeGroups {
		isNodeRole := query.Values{principal, nodeGroup.Get("node_role_arn")}.AreAllEqual()
		if isNodeRole.IsTrue && entry.DependsOn(nodeGroup) {
			entry.ReportErrorIf("the role of a node group has an access entry already", isNodeRole)
		}
	}
}

// isCreatorARN reports whether arn comes from an aws_caller_identity with the provider configuration of cluster,
// directly or through aws_iam_session_context.
func isCreatorARN(arn query.Value, cluster query.Object) bool {
	const callerType = "data.aws_caller_identity"
	caller := arn.FindResource(callerType)
	if !caller.IsResolved() {
		caller = arn.FindResource("data.aws_iam_session_context").FollowReference("arn", callerType)
	}
	return caller.IsResolved() && caller.Provider() == cluster.Provider()
}

var accessPolicyRule = query.Rule{
	Name:          "eks-access-policy",
	ResourceTypes: accessPolicyTypes,
	Requirement: "An access policy is one of EKS, not of IAM, and is for a STANDARD entry. Its scope lists " +
		"namespaces if, and only if, its type is namespace.",
	Remedy:    "Write arn:aws:eks::aws:cluster-access-policy/NAME, with a scope to match.",
	SourceURL: accessPolicyDocsURL,
	ErrorMessages: []string{
		"The policyArn parameter format is not valid",
		"At least 1 namespace must be provided",
		"accessScope should not include namespaces",
		`Access Entries with a type of "STANDARD"`,
	},
	Run: checkAccessPolicy,
}

func checkAccessPolicy(association query.Object) {
	const accessPolicyARN = "arn:" + query.StringWildcard + ":eks::aws:cluster-access-policy/" + query.StringWildcard
	arn := association.Get("policy_arn")
	isIAMPolicy := arn.AlwaysMatches(":iam:").IsTrue || arn.FindResource("aws_iam_policy").IsResolved()
	association.ReportErrorIf("$1 is not an access policy",
		query.NewCondition(isIAMPolicy || !arn.AsPartialString().MayEqual(accessPolicyARN), arn))
	association.ReportErrorIf("the scope is $1, and has no namespaces",
		association.Is("access_scope.type", "namespace"), association.IsUnset("access_scope.namespaces"))
	association.ReportErrorIf("the scope is $2, and has namespaces",
		association.Has("access_scope.namespaces"), association.Is("access_scope.type", "cluster"))

	isNodeEntry := findAccessEntry(association).Is("type", "EC2_LINUX", "EC2_WINDOWS", "FARGATE_LINUX", "HYBRID_LINUX")
	association.ReportErrorIf("an entry of the type $1 takes no policies", isNodeEntry, query.NewCondition(true, arn))
}

var accessEntryDependencyRule = query.Rule{
	Name:          "eks-access-entry-not-awaited",
	ResourceTypes: accessPolicyTypes,
	OnlyIf:        "it gets there first",
	Requirement:   "A policy can be associated only with an access entry that exists.",
	Remedy:        "Take principal_arn from the aws_eks_access_entry.",
	SourceURL:     moduleRepositoryURL + "issues/3024",
	ErrorMessages: []string{"The specified principalArn could not be found"},
	Run:           checkAccessEntryDependency,
}

func checkAccessEntryDependency(association query.Object) {
	association.ReportErrorIf("the association does not wait for $3",
		query.NewCondition(true, association.Get("principal_arn")),
		association.IsMissingDependencyOn(findAccessEntry(association)))
}

// findAccessEntry returns the access entry with the principal and the cluster of a policy association.
// The result is unresolved if the configuration has no such entry.
func findAccessEntry(association query.Object) query.Object {
	principal := association.Get("principal_arn")
	if entry := principal.FindResource(accessEntryType); entry.IsResolved() {
		return entry
	}
	for _, entry := range association.FindByAttribute(principal, "principal_arn", accessEntryType) {
		if cluster := findCluster(association); cluster.IsResolved() && cluster == findCluster(entry) {
			return entry
		}
	}
	return principal.FindResource()
}
