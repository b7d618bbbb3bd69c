package eks

import (
	"slices"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
)

// nodeDependentAddons lists the add-ons that become active only after their pods run on a node.
var nodeDependentAddons = []string{
	"coredns", "aws-ebs-csi-driver", "aws-efs-csi-driver", "metrics-server", "snapshot-controller",
}

var clusterRules = []query.Rule{
	versionFormatRule,
	autoModeRule,
	configMapModeRule,
	secretsKeyRule,
	logGroupOrderRule,
	addonVersionRule,
	addonConflictRule,
	addonNameRule,
	addonOrderRule,
	networkPluginRule,
	duplicateDeclarationRule,
	fargateSelectorCountRule,
	authConfigMapRule,
	clusterPolicyDependencyRule,
}

var versionFormatRule = query.Rule{
	Name:          "eks-version-form",
	ResourceTypes: []string{clusterType, nodeGroupType},
	OnlyIf:        "EKS refuses that, as it does any version that it does not list",
	Requirement:   "EKS names its versions by major and minor number, as text: the number 1.30 becomes 1.3.",
	Remedy:        `Write it as "1.35".`,
	SourceURL:     userGuideURL + "kubernetes-versions.html",
	ErrorMessages: []string{"unsupported Kubernetes version"},
	Run:           checkVersionFormat,
}

func checkVersionFormat(resource query.Object) {
	resource.ReportErrorIf("$1 is not a version of EKS",
		resource.Get("version").ViolatesFormat(query.StringFormat{Pattern: `1\.\d+`}))
}

var autoModeRule = query.Rule{
	Name:          "eks-auto-mode",
	ResourceTypes: clusterTypes,
	Requirement: "Auto Mode turns on compute, load balancing and block storage together, needs access entries, " +
		"and takes node_pools and node_role_arn only as a pair.",
	Remedy:    "Set all that it needs.",
	SourceURL: userGuideURL + "create-cluster-auto.html",
	ErrorMessages: []string{
		"must all be set to either true or false",
		"When EKS Auto Mode is enabled",
		"When Compute Config nodeRoleArn is",
	},
	Run: checkAutoMode,
}

func checkAutoMode(cluster query.Object) {
	isAutoMode := cluster.Has("compute_config.enabled")
	capabilities := query.Values{
		cluster.Get("compute_config.enabled"),
		cluster.Get("kubernetes_network_config.elastic_load_balancing.enabled"),
		cluster.Get("storage_config.block_storage.enabled"),
	}
	cluster.ReportErrorIf("$0 is off, and another part of Auto Mode is on",
		capabilities.Any(query.Value.IsUnset), capabilities.Any(query.Value.IsSet))
	cluster.ReportErrorIf("Auto Mode does not work in the authentication mode $1",
		usesConfigMapMode(cluster), isAutoMode)
	cluster.ReportErrorIf("node_pools has no node_role_arn",
		cluster.Has("compute_config.node_pools"), cluster.IsUnset("compute_config.node_role_arn"), isAutoMode)
	cluster.ReportErrorIf("node_role_arn has no node_pools",
		cluster.Has("compute_config.node_role_arn"), cluster.IsUnset("compute_config.node_pools"), isAutoMode)
	cluster.ReportWarningIf("EKS still refuses that, as it did in 2024", "Auto Mode excludes the self-managed add-ons",
		hasSelfManagedAddons(cluster), isAutoMode, cluster.WillBeCreated())
}

// hasSelfManagedAddons is true if EKS installs vpc-cni, coredns and kube-proxy when it creates cluster.
func hasSelfManagedAddons(cluster query.Object) query.Condition {
	return cluster.Get("bootstrap_self_managed_addons").WithDefault("true").Is("true")
}

var configMapModeRule = query.Rule{
	Name:          "eks-config-map-mode",
	ResourceTypes: clusterTypes,
	IsCreateOnly:  true,
	Requirement: "A cluster in the mode CONFIG_MAP must make its creator an administrator, and takes no hybrid " +
		"nodes.",
	Remedy:    `Set authentication_mode = "API_AND_CONFIG_MAP".`,
	SourceURL: moduleRepositoryURL + "issues/3206",
	ErrorMessages: []string{
		"bootstrapClusterCreatorAdminPermissions must be true",
		"when remoteNetworkConfig is specified",
	},
	Run: checkConfigMapMode,
}

func checkConfigMapMode(cluster query.Object) {
	requiresAPIMode := query.Any(
		cluster.Is("access_config.bootstrap_cluster_creator_admin_permissions", "false"),
		cluster.Has("remote_network_config"))
	cluster.ReportErrorIf("$0 does not go with the authentication mode $2", requiresAPIMode, usesConfigMapMode(cluster))
}

var secretsKeyRule = query.Rule{
	Name:          "eks-secrets-key",
	ResourceTypes: clusterTypes,
	Requirement:   "The key that encrypts a cluster's secrets is symmetric, and for encryption.",
	Remedy:        "Leave the key's spec and usage at their defaults.",
	SourceURL:     userGuideURL + "enable-kms.html",
	Run:           checkSecretsKey,
}

func checkSecretsKey(cluster query.Object) {
	arn := cluster.Get("encryption_config.provider.key_arn")
	key := arn.FindResource("aws_kms_key")
	isUnsupported := query.Any(
		key.IsNot("customer_master_key_spec", "SYMMETRIC_DEFAULT"),
		key.IsNot("key_usage", "ENCRYPT_DECRYPT"))
	cluster.ReportErrorIf("a key for secrets cannot be $1", isUnsupported, query.NewCondition(true, arn))
}

var logGroupOrderRule = query.Rule{
	Name:          "eks-log-group-too-late",
	ResourceTypes: []string{"aws_cloudwatch_log_group"},
	IsCreateOnly:  true,
	OnlyIf:        "EKS has written its first logs by then",
	Requirement:   "A cluster with logging makes the group /aws/eks/NAME/cluster itself, unless it is there already.",
	Remedy:        "Name the group without referring to the cluster, and let the cluster wait for it.",
	SourceURL:     moduleRepositoryURL + "issues/411",
	ErrorMessages: []string{"The specified log group already exists"},
	Run:           checkLogGroupOrder,
}

func checkLogGroupOrder(logGroup query.Object) {
	name := logGroup.Get("name")
	if !name.AlwaysMatches(`^/aws/eks/.+/cluster$`).IsTrue {
		return
	}
	clusters, _ := logGroup.ListResources(clusterType)
	for _, cluster := range clusters {
		belongsToCluster := name.FindReferencedResource(clusterType) == cluster ||
			name.AsString() == "/aws/eks/"+cluster.Get("name").AsString()+"/cluster"
		logGroup.ReportErrorIf("the log group is created after its cluster",
			query.NewCondition(belongsToCluster && logGroup.DependsOn(cluster), name),
			cluster.Has("enabled_cluster_log_types"))
	}
}

var addonVersionRule = query.Rule{
	Name:          "eks-addon-version",
	ResourceTypes: []string{addonType},
	Requirement: "The version of one of Amazon's add-ons has the form v1.2.3-eksbuild.4, and is offered for the " +
		"cluster's version.",
	Remedy:        "Take it from the data source aws_eks_addon_version, or leave it out.",
	SourceURL:     providerRepositoryURL + "issues/33385",
	ErrorMessages: []string{"Addon version specified is not supported"},
	Run:           checkAddonVersion,
}

func checkAddonVersion(addon query.Object) {
	version := addon.Get("addon_version")
	amazonAddons := slices.Concat(nodeDependentAddons, []string{"vpc-cni", "kube-proxy", "eks-pod-identity-agent"})
	addon.ReportErrorIf("$1 is not a version of $2",
		version.Matches(`^v[\d.]+$`), addon.Is("addon_name", amazonAddons...))

	clusterVersion := findCluster(addon).Get("version")
	isProxySkewed := addon.Is("addon_name", "kube-proxy").IsTrue && version.IsSkewedFrom(clusterVersion).IsTrue
	isCoreDNSOutdated := addon.Is("addon_name", "coredns").IsTrue &&
		version.AsMinorVersion() < 10 && clusterVersion.AsMinorVersion() > 30
	addon.ReportWarningIf("EKS does not offer it there, which --live would show", "$1 is far from Kubernetes $2",
		query.NewCondition(isProxySkewed || isCoreDNSOutdated, version, clusterVersion))
}

var addonConflictRule = query.Rule{
	Name:          "eks-addon-conflict",
	ResourceTypes: []string{addonType},
	IsCreateOnly:  true,
	OnlyIf:        "the values differ from those that the cluster started with",
	Requirement: "A cluster starts with its own copies of vpc-cni, coredns and kube-proxy, which an add-on with " +
		"other values must be allowed to overwrite.",
	Remedy:        `Set resolve_conflicts_on_create = "OVERWRITE".`,
	SourceURL:     moduleRepositoryURL + "issues/2829",
	ErrorMessages: []string{"ConfigurationConflict"},
	Run:           checkAddonConflict,
}

func checkAddonConflict(addon query.Object) {
	addon.ReportErrorIf("$2 has values of its own, and may not overwrite the cluster's copy",
		addon.Get("resolve_conflicts_on_create", "resolve_conflicts").WithDefault("NONE").Is("NONE"),
		addon.Is("addon_name", "vpc-cni", "coredns", "kube-proxy"),
		addon.Has("configuration_values"),
		hasSelfManagedAddons(findCluster(addon)))
}

var addonNameRule = query.Rule{
	Name:          "eks-addon-name",
	ResourceTypes: []string{addonType},
	OnlyIf:        "EKS has added no add-on by that name",
	Requirement:   "An add-on is named as in the catalogue of EKS.",
	Remedy:        "See aws eks describe-addon-versions.",
	SourceURL:     userGuideURL + "workloads-add-ons-available-eks.html",
	ErrorMessages: []string{"specified is not supported in"},
	Run:           checkAddonName,
}

func checkAddonName(addon query.Object) {
	isMisspelled := addon.Is("addon_name",
		"core-dns", "kube-dns", "kubeproxy", "aws-vpc-cni", "amazon-vpc-cni", "aws-node",
		"ebs-csi-driver", "ebs-csi", "aws-ebs-csi", "efs-csi-driver", "pod-identity-agent")
	addon.ReportErrorIf("$1 is not the name of an add-on", isMisspelled)
}

var addonOrderRule = query.Rule{
	Name:          "eks-addon-before-nodes",
	ResourceTypes: []string{addonType},
	IsCreateOnly:  true,
	Requirement: "CoreDNS and the CSI drivers become active only once they run on a node, and the provider waits " +
		"20 minutes for that.",
	Remedy:        "Let the add-on wait for the node group, and not the reverse.",
	SourceURL:     moduleRepositoryURL + "issues/1801",
	ErrorMessages: []string{"last state: 'DEGRADED'"},
	Run:           checkAddonOrder,
}

func checkAddonOrder(addon query.Object) {
	requiresNodes := addon.Is("addon_name", nodeDependentAddons...)
	if !requiresNodes.IsTrue {
		return
	}
	cluster := findCluster(addon)
	computeResources, isComplete := listComputeResources(cluster)
	hasIndependentNodes := slices.ContainsFunc(computeResources, func(resource query.Object) bool {
		return !resource.DependsOn(addon)
	})
	addon.ReportWarningIf("the add-on asks for any replicas", "no node can start before $1 is active",
		requiresNodes, query.NewCondition(isComplete && !hasIndependentNodes), cluster.WillBeCreated())
}

// listComputeResources returns the node groups and Fargate profiles of cluster.
// isComplete is false if cluster may have other nodes, such as Auto Mode or self-managed nodes.
func listComputeResources(cluster query.Object) (resources []query.Object, isComplete bool) {
	nodeGroups, hasAllNodeGroups := cluster.ListReferrers(nodeGroupType, "cluster_name")
	profiles, hasAllProfiles := cluster.ListReferrers(fargateProfileType, "cluster_name")
	isComplete = hasAllNodeGroups && hasAllProfiles &&
		cluster.IsUnset("compute_config.enabled").IsTrue &&
		cluster.HasNoResources("aws_autoscaling_group", "aws_instance")
	return append(nodeGroups, profiles...), isComplete
}

var networkPluginRule = query.Rule{
	Name:          "eks-nodes-without-network",
	ResourceTypes: nodeGroupTypes,
	IsCreateOnly:  true,
	Requirement: "Without the self-managed add-ons, nodes become ready only once a network plug-in is installed, " +
		"and the provider waits for that.",
	Remedy: "Add the add-on vpc-cni, and do not let it wait for the nodes. In the public module, set " +
		"before_compute = true.",
	SourceURL:     moduleRepositoryURL + "issues/3594",
	ErrorMessages: []string{"Unhealthy nodes in the kubernetes cluster"},
	Run:           checkNetworkPlugin,
}

func checkNetworkPlugin(nodeGroup query.Object) {
	cluster := findCluster(nodeGroup)
	skipsDefaultAddons := cluster.Is("bootstrap_self_managed_addons", "false")
	if !skipsDefaultAddons.IsTrue || nodeGroup.Get("scaling_config.desired_size").AsInt() == 0 {
		return
	}
	addons, isComplete := cluster.ListReferrers(addonType, "cluster_name")
	installers, _ := nodeGroup.ListResources(
		"helm_release", "kubectl_manifest", "kubernetes_manifest", "null_resource", "terraform_data")
	mayHavePlugin := slices.ContainsFunc(append(addons, installers...), func(resource query.Object) bool {
		return mayInstallNetworkPlugin(resource) && !resource.DependsOn(nodeGroup)
	})
	nodeGroup.ReportWarningIf(
		"nothing else installs one meanwhile", "no network plug-in is installed before the nodes",
		skipsDefaultAddons,
		query.NewCondition(isComplete && !mayHavePlugin, nodeGroup.AsValue()),
		cluster.IsUnset("compute_config.enabled"),
		cluster.WillBeCreated())
}

func mayInstallNetworkPlugin(resource query.Object) bool {
	switch resource.Type() {
	case addonType:
		return resource.Get("addon_name").MayEqual("vpc-cni")
	case "null_resource":
		return len(resource.ListLocalExecs()) > 0
	}
	return true
}

var duplicateDeclarationRule = query.Rule{
	Name:          "eks-declared-twice",
	ResourceTypes: []string{addonType, accessEntryType, podIdentityType},
	IsCreateOnly:  true,
	Requirement: "A cluster has each add-on once, one access entry for each principal, and one Pod Identity for " +
		"each service account.",
	Remedy:        "Declare it once.",
	SourceURL:     moduleRepositoryURL + "issues/2977",
	ErrorMessages: []string{"already in use on this cluster", "Addon already exists", "Association already exists"},
	Run:           checkDuplicateDeclaration,
}

func checkDuplicateDeclaration(resource query.Object) {
	name := resource.Get("addon_name", "principal_arn", "service_account")
	isDuplicate := resource.HasDuplicateName(name, resource.NewLiteral(resource.Type()),
		resource.Get("cluster_name"), resource.Get("namespace"), resource.Get("region"))
	resource.ReportErrorIf("$1 is declared twice for the cluster", isDuplicate)
}

var fargateSelectorCountRule = query.Rule{
	Name:          "eks-fargate-selectors",
	ResourceTypes: []string{fargateProfileType},
	OnlyIf:        "the account has the default value of the quota L-D78D8AF8",
	Requirement:   "By default, a Fargate profile has at most five selectors. The quota is adjustable.",
	Remedy:        "Use wildcards in namespace, add another profile, or request a quota increase.",
	SourceURL:     userGuideURL + "fargate-profile.html",
	ErrorMessages: []string{"Request contains more than 5 Selectors"},
	Run:           checkFargateSelectorCount,
}

func checkFargateSelectorCount(profile query.Object) {
	const maxSelectors = 5
	if selectors := profile.ListBlocks("selector"); len(selectors) > maxSelectors {
		profile.ReportErrorIf("$1 is the sixth selector of the profile",
			query.NewCondition(true, selectors[maxSelectors].Get("namespace")))
	}
}

var authConfigMapRule = query.Rule{
	Name:          "eks-auth-map-exists",
	ResourceTypes: query.ListKubernetesTypes("config_map"),
	IsCreateOnly:  true,
	OnlyIf:        "the cluster's authentication mode includes the config map",
	Requirement:   "EKS makes the aws-auth config map along with the first managed node group.",
	Remedy:        "Use kubernetes_config_map_v1_data, or access entries.",
	SourceURL:     moduleRepositoryURL + "issues/852",
	ErrorMessages: []string{`configmaps "aws-auth" already exists`},
	Run:           checkAuthConfigMap,
}

func checkAuthConfigMap(configMap query.Object) {
	isAuthConfigMap := configMap.Is("metadata.name", "aws-auth")
	if !isAuthConfigMap.IsTrue {
		return
	}
	computeResources, _ := configMap.ListResources(nodeGroupType, fargateProfileType)
	index := slices.IndexFunc(computeResources, configMap.DependsOn)
	if index < 0 {
		return
	}
	dependency := computeResources[index]
	if !findCluster(dependency).Is("access_config.authentication_mode", "API").IsTrue {
		configMap.ReportErrorIf("$1 is created after $2",
			isAuthConfigMap, query.NewCondition(true, dependency.AsValue()))
	}
}

var clusterPolicyDependencyRule = query.Rule{
	Name:          "eks-policy-not-awaited",
	ResourceTypes: clusterTypes,
	FailsAt:       diag.Destroy,
	OnlyIf:        "the policy is detached before EKS has cleaned up",
	Requirement:   "EKS needs its role's policy until it has deleted the security groups and interfaces that it made.",
	Remedy:        "Add a depends_on for the attachment.",
	SourceURL:     providerRepositoryURL + "blob/main/website/docs/r/eks_cluster.html.markdown",
	Run:           checkClusterPolicyDependency,
}

func checkClusterPolicyDependency(cluster query.Object) {
	attachments, _ := cluster.FollowReference("role_arn", roleType).ListReferrers(policyAttachmentType, "role")
	for _, attachment := range attachments {
		cluster.ReportErrorIf("the cluster does not wait for $2",
			cluster.IsMissingDependencyOn(attachment),
			attachment.Get("policy_arn").AlwaysMatches("/AmazonEKSClusterPolicy$"))
	}
}
