package aks

import (
	"fmt"

	"willapply/internal/analysis/query"
	"willapply/internal/cloudmeta"
)

const (
	maxResourceGroupNameLength = 80
	minWindowsPasswordLength   = 14
	maxWindowsUsernameLength   = 20
)

var clusterRules = []query.Rule{
	clusterNameRule,
	nodeResourceGroupRule,
	identityKindRule,
	localAccountsRule,
	tierRule,
	longTermSupportRule,
	upgradeChannelsRule,
	windowsPasswordRule,
}

var clusterNameRule = query.Rule{
	Name:          "aks-cluster-name",
	ResourceTypes: clusterTypes,
	Requirement: "A cluster is named with at most 63 letters, digits, '-' and '_', from a letter or digit " +
		"to another, and without the words that Azure reserves.",
	Remedy:        "Rename it.",
	SourceURL:     errorCodeDocsURL + "invalidparameter-error.md",
	ErrorMessages: []string{"managed cluster name is invalid"},
	Run:           checkClusterName,
}

func checkClusterName(cluster query.Object) {
	name := cluster.Get("name")
	nameFormat := query.StringFormat{Pattern: `[A-Za-z0-9]([-\w]*[A-Za-z0-9])?`, MaxLength: 63}
	hasReservedWord := name.Matches(`(?i)microsoft|windows|^login|^xbox|^azure$`)
	cluster.ReportErrorIf("$1 is not a valid name for a cluster",
		query.Any(name.ViolatesFormat(nameFormat), hasReservedWord))
}

var nodeResourceGroupRule = query.Rule{
	Name:          "aks-node-resource-group",
	ResourceTypes: clusterTypes,
	IsCreateOnly:  true,
	Requirement: "AKS itself creates the group for a cluster's nodes. Its name, MC_GROUP_CLUSTER_REGION by " +
		"default, holds at most 80 characters.",
	Remedy:    "Set node_resource_group to a short name that nothing else has.",
	SourceURL: "https://github.com/Azure-Terraform/terraform-azurerm-kubernetes/issues/33",
	ErrorMessages: []string{
		"node resource group name is too long",
		"NodeResourceGroupSameAsResourceGroup",
		"NodeResourceGroupAlreadyExists",
	},
	Run: checkNodeResourceGroup,
}

func checkNodeResourceGroup(cluster query.Object) {
	nodeGroup := cluster.Get("node_resource_group")
	clusterGroup := cluster.Get("resource_group_name")
	clusterName := cluster.Get("name")

	// The default name is MC_GROUP_CLUSTER_REGION.
	shortestNames := (clusterGroup.AsPartialString() + clusterName.AsPartialString()).FillWildcards("", "a")
	minDefaultLength := len("MC___" + shortestNames + normalizeLocation(cluster.Get("location")))
	cluster.ReportErrorIf(
		fmt.Sprintf("the name of the nodes' resource group has at least %d characters", minDefaultLength),
		query.NewCondition(minDefaultLength > maxResourceGroupNameLength, clusterName, clusterGroup),
		nodeGroup.IsUnset())
	cluster.ReportErrorIf("$1 is too long for a resource group", exceedsLength(nodeGroup, maxResourceGroupNameLength))

	referencedGroup := nodeGroup.FindResource(resourceGroupType, "data."+resourceGroupType)
	isDeclaredGroup := referencedGroup.IsResolved() && nodeGroup.AsString() != ""
	isClusterGroup := query.Values{nodeGroup, clusterGroup}.AreAllEqual().IsTrue
	cluster.ReportErrorIf("the nodes' resource group $1 exists already",
		query.NewCondition(isDeclaredGroup || isClusterGroup, nodeGroup))
}

var identityKindRule = query.Rule{
	Name:          "aks-identity-kind",
	ResourceTypes: clusterTypes,
	Requirement: "A UserAssigned identity has exactly one element in identity_ids, and a SystemAssigned " +
		"identity has none. The legacy KMS integration requires a UserAssigned identity.",
	Remedy:        "Set type = \"UserAssigned\" with one element in identity_ids, or remove identity_ids.",
	SourceURL:     clusterDocsURL,
	ErrorMessages: []string{"`identity_ids` can only be specified when", "`identity_ids` must be specified when"},
	Run:           checkIdentityKind,
}

func checkIdentityKind(cluster query.Object) {
	identityKind := cluster.Get("identity.type")
	identityIDs := cluster.Get("identity.identity_ids")
	hasMultipleIDs := query.NewCondition(len(identityIDs.Elements()) > 1, identityIDs)
	cluster.ReportErrorIf("the identity type $1 requires exactly one element in identity_ids",
		identityKind.Is("UserAssigned"), query.Any(identityIDs.IsUnset(), hasMultipleIDs))
	isSystemAssigned := identityKind.Is("SystemAssigned")
	cluster.ReportErrorIf("identity_ids conflicts with the identity type $2", identityIDs.IsSet(), isSystemAssigned)
	cluster.ReportWarningIf("key_vault_key_id includes a key version, which selects the legacy KMS integration",
		"key_management_service conflicts with the identity type $2",
		cluster.Has("key_management_service"), isSystemAssigned)
}

var localAccountsRule = query.Rule{
	Name:          "aks-local-accounts",
	ResourceTypes: clusterTypes,
	Requirement:   "Local accounts can be disabled only in a cluster with Microsoft Entra ID, which needs RBAC.",
	Remedy:        "Add an azure_active_directory_role_based_access_control block.",
	SourceURL:     clusterDocsURL,
	ErrorMessages: []string{
		"disableLocalAccounts can only be set on Azure AD integration enabled cluster",
		"RBACNotEnabledForAAD",
	},
	Run: checkLocalAccounts,
}

func checkLocalAccounts(cluster query.Object) {
	entraIntegration := cluster.Get("azure_active_directory_role_based_access_control", "role_based_access_control")
	cluster.ReportErrorIf("local accounts are disabled, and there is no other way in",
		cluster.Has("local_account_disabled"), entraIntegration.IsAbsent())
	cluster.ReportWarningIf("AKS still refuses that", "RBAC is off beside Entra ID",
		cluster.Is("role_based_access_control_enabled", "false"), entraIntegration.IsSet())
}

var tierRule = query.Rule{
	Name:          "aks-tier",
	ResourceTypes: clusterTypes,
	Requirement:   "Long-term support needs the tier Premium, and cost analysis Standard or Premium.",
	Remedy:        "Raise sku_tier.",
	SourceURL:     aksDocsURL + "long-term-support",
	ErrorMessages: []string{"`sku_tier` must be either `Standard` or `Premium`"},
	Run:           checkTier,
}

func checkTier(cluster query.Object) {
	tier := cluster.Get("sku_tier").WithDefault("Free")
	requiresPremiumTier := query.All(cluster.Is("support_plan", "AKSLongTermSupport"), tier.IsNot("Premium"))
	requiresPaidTier := query.All(cluster.Has("cost_analysis_enabled"), tier.Is("Free"))
	cluster.ReportErrorIf("$0 does not go with the tier $2", query.Any(requiresPremiumTier, requiresPaidTier))
}

var longTermSupportRule = query.Rule{
	Name:           "aks-version-needs-long-term",
	ResourceTypes:  clusterTypes,
	IsCreateOnly:   true,
	UsesDatedTable: true,
	OnlyIf:         cloudmeta.CalendarCondition,
	Requirement: "After the end of its standard support, a Kubernetes version is available only with " +
		"long-term support.",
	Remedy: "Set a newer kubernetes_version, or set support_plan = \"AKSLongTermSupport\" and sku_tier " +
		"= \"Premium\".",
	SourceURL:     aksDocsURL + "supported-kubernetes-versions",
	ErrorMessages: []string{"is only available for Long-Term Support"},
	Run:           checkLongTermSupport,
}

func checkLongTermSupport(cluster query.Object) {
	version := cluster.Get("kubernetes_version")
	oldestStandard, oldestExtended := cloudmeta.Calendars[clusterType].FindOldestMinors(cloudmeta.GetCurrentDate())
	if version.IsMinorBelow(oldestExtended).IsTrue {
		return // No support plan offers this version.
	}
	cluster.ReportErrorIf("Kubernetes $1 needs long-term support",
		version.IsMinorBelow(oldestStandard), getSupportPlan(cluster).Is("KubernetesOfficial"))
}

func getSupportPlan(cluster query.Object) query.Value {
	return cluster.Get("support_plan").WithDefault("KubernetesOfficial")
}

var upgradeChannelsRule = query.Rule{
	Name:          "aks-upgrade-channels",
	ResourceTypes: clusterTypes,
	Requirement:   "The upgrade channel node-image needs the OS channel NodeImage.",
	Remedy:        `Set the OS channel to "NodeImage".`,
	SourceURL:     providerSourceURL + "kubernetes_cluster_resource.go",
	ErrorMessages: []string{"is set to `node-image`"},
	Run:           checkUpgradeChannels,
}

func checkUpgradeChannels(cluster query.Object) {
	osChannel := cluster.Get("node_os_upgrade_channel", "node_os_channel_upgrade")
	upgradeChannel := cluster.Get("automatic_upgrade_channel", "automatic_channel_upgrade")
	cluster.ReportErrorIf("the OS channel $1 does not go with the upgrade channel $2",
		osChannel.IsNot("NodeImage"), upgradeChannel.Is("node-image"))
}

var windowsPasswordRule = query.Rule{
	Name:          "aks-windows-password",
	ResourceTypes: clusterTypes,
	IsCreateOnly:  true,
	Requirement: "The Windows password has at least 14 characters, of three kinds out of lower case, upper " +
		"case, digits and others.",
	Remedy:        "Choose a stronger one.",
	SourceURL:     clusterDocsURL,
	ErrorMessages: []string{"WindowsProfilePasswordInvalid"},
	Run:           checkWindowsCredentials,
}

func checkWindowsCredentials(cluster query.Object) {
	password := cluster.Get("windows_profile.admin_password")
	isReported := cluster.ReportErrorIf("the Windows password has too few kinds of characters",
		password.Satisfies(query.HasFewCharacterClasses))
	if !isReported {
		cluster.ReportWarningIf("AKS holds to its guide, where its API reference says 8",
			"the Windows password is shorter than 14 characters",
			password.Satisfies(func(value string) bool { return len(value) < minWindowsPasswordLength }))
	}

	username := cluster.Get("windows_profile.admin_username")
	cluster.ReportErrorIf("$1 is a reserved user name",
		username.Is("administrator", "admin", "user", "guest", "root", "owner", "test"))
	cluster.ReportErrorIf("$1 is too long for a user name", exceedsLength(username, maxWindowsUsernameLength))
}
