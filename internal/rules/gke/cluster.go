package gke

import (
	"slices"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/schema"
)

var clusterRules = []query.Rule{
	initialNodeCountRule,
	twoDefaultPoolsRule,
	autopilotRule,
	nodeLocationsRule,
	nodeVersionRule,
	dataplaneWithCalicoRule,
	loggingConflictRule,
	autoprovisioningLimitsRule,
	addonNeedsIdentityRule,
	labelFormatRule,
	securityGroupRule,
	maintenanceTooShortRule,
	keyLocationRule,
	keyGrantDependencyRule,
	serviceDependencyRule,
}

var initialNodeCountRule = query.Rule{
	Name:          "gke-no-first-nodes",
	ResourceTypes: clusterTypes,
	IsCreateOnly:  true,
	OnlyIf:        "GKE requires a default node pool for the cluster's version",
	Requirement: "A Standard cluster is created with a node pool, even if that pool is then removed. From " +
		"google 8.9 and GKE 1.36.4, a cluster without node_config needs none.",
	Remedy:        "Set initial_node_count = 1.",
	SourceURL:     clusterDocsURL,
	ErrorMessages: []string{"Cluster.initial_node_count must be greater than zero"},
	Run:           checkInitialNodeCount,
}

func checkInitialNodeCount(cluster query.Object) {
	const minMinorWithoutPool = 36
	if omitsDefaultPool(cluster).IsTrue && !cluster.Get("min_master_version").IsMinorBelow(minMinorWithoutPool).IsTrue {
		return
	}
	cluster.ReportErrorIf("the cluster has no initial_node_count and no node_pool",
		cluster.IsUnset("initial_node_count"), cluster.IsUnset("node_pool"), isStandard(cluster))
}

var twoDefaultPoolsRule = query.Rule{
	Name:          "gke-two-default-pools",
	ResourceTypes: clusterTypes,
	IsCreateOnly:  true,
	Requirement: "initial_node_count and node_config describe the default pool, which a node_pool block " +
		"replaces.",
	Remedy:        "Move them into the node_pool block.",
	SourceURL:     clusterAPIURL,
	ErrorMessages: []string{"and a node pool. Please only provide a node pool"},
	Run:           checkDefaultPoolConflict,
}

func checkDefaultPoolConflict(cluster query.Object) {
	hasDefaultPool := query.Any(cluster.Has("initial_node_count"), cluster.Has("node_config"))
	cluster.ReportErrorIf("the cluster has $0 beside a node_pool", hasDefaultPool, cluster.Has("node_pool"))
}

var autopilotRule = query.Rule{
	Name:          "gke-autopilot",
	ResourceTypes: clusterAndPoolTypes,
	Requirement: "An Autopilot cluster is regional, manages its own pools, and keeps vertical pod autoscaling " +
		"and managed Prometheus on.",
	Remedy:    "Give it a region, and leave the rest to Autopilot.",
	SourceURL: "https://github.com/GoogleCloudPlatform/ai-on-gke/issues/628",
	ErrorMessages: []string{
		"Autopilot clusters must be regional clusters",
		"Autopilot node pools cannot be accessed or modified",
		"Autopilot clusters require",
		"cannot be disabled in Autopilot clusters",
	},
	Run: checkAutopilotRestrictions,
}

func checkAutopilotRestrictions(resource query.Object) {
	isAutopilot := findCluster(resource).Has("enable_autopilot")
	if resource.Type() == poolType {
		resource.ReportErrorIf("the pool belongs to an Autopilot cluster", isAutopilot, resource.Has("cluster"))
		return
	}
	resource.ReportErrorIf("an Autopilot cluster cannot be in the zone $1",
		isZone(resource.Get("location")), isAutopilot)

	disablesRequiredFeature := query.Any(
		resource.Is("vertical_pod_autoscaling.enabled", "false"),
		resource.Is("monitoring_config.managed_prometheus.enabled", "false"))
	resource.ReportErrorIf("$0 cannot be off in an Autopilot cluster", disablesRequiredFeature, isAutopilot)
}

var nodeLocationsRule = query.Rule{
	Name:          "gke-node-locations",
	ResourceTypes: clusterAndPoolTypes,
	Requirement: "node_locations are zones in the cluster's region. Those of a zonal cluster leave out its own " +
		"zone.",
	Remedy:        "List other zones of that region.",
	SourceURL:     clusterDocsURL,
	ErrorMessages: []string{"node_locations should not contain the original 'zone'"},
	Run:           checkNodeLocations,
}

func checkNodeLocations(resource query.Object) {
	location := findCluster(resource).Get("location")
	for _, zone := range resource.Get("node_locations").Elements() {
		if resource.ReportErrorIf("the zone $1 is not in the region of $2", areInDifferentRegions(zone, location)) {
			continue
		}
		if resource.ReportErrorIf("$1 is a region, not a zone", zone.Is(parseRegion(zone.AsString()))) {
			continue
		}
		resource.ReportErrorIf("node_locations repeats the cluster's own zone $1",
			zone.Is(location.AsString()), query.NewCondition(resource.Type() == clusterType, location))
	}
}

var nodeVersionRule = query.Rule{
	Name:          "gke-node-version",
	ResourceTypes: clusterTypes,
	IsCreateOnly:  true,
	Requirement:   "A new cluster takes node_version only if it is min_master_version, and the default pool stays.",
	Remedy:        "Leave node_version out.",
	SourceURL:     providerSourceURL + "resource_container_cluster.go",
	ErrorMessages: []string{
		"must be set to equivalent values on create",
		"node_version can only be specified if remove_default_node_pool is not true",
		"must either be unset or set to the same value",
	},
	Run: checkNodeVersion,
}

func checkNodeVersion(cluster query.Object) {
	nodeVersion := cluster.Get("node_version")
	hasNodeVersion := nodeVersion.Matches(".")
	removesPool := query.All(
		cluster.Has("remove_default_node_pool"), query.NewCondition(cluster.HasProviderVersion(">= 4")))
	if cluster.ReportErrorIf("node_version is set for a pool that is removed", hasNodeVersion, removesPool) {
		return
	}

	// The provider compares the versions without their -gke.N suffix.
	masterVersion := cluster.Get("min_master_version")
	nodeCore, _, _ := strings.Cut(nodeVersion.AsString(), "-")
	masterCore, _, _ := strings.Cut(masterVersion.AsString(), "-")
	isDifferent := query.NewCondition(masterVersion.AsString() != "" && masterCore != nodeCore, masterVersion)
	cluster.ReportErrorIf("node_version is $1, and min_master_version $2",
		hasNodeVersion, query.Any(masterVersion.IsUnset(), isDifferent))
}

var dataplaneWithCalicoRule = query.Rule{
	Name:          "gke-dataplane-with-calico",
	ResourceTypes: clusterTypes,
	Requirement:   "Dataplane V2 enforces network policies itself, and excludes network_policy.",
	Remedy:        "Turn network_policy off. The policies still hold.",
	SourceURL:     providerURL + "issues/11334",
	ErrorMessages: []string{
		"Enabling NetworkPolicy for clusters with DatapathProvider=ADVANCED_DATAPATH is not allowed",
	},
	Run: checkDataplaneNetworkPolicy,
}

func checkDataplaneNetworkPolicy(cluster query.Object) {
	cluster.ReportErrorIf("network_policy is enabled beside Dataplane V2",
		cluster.Has("network_policy.enabled"), cluster.Is("datapath_provider", "ADVANCED_DATAPATH"))
}

var loggingConflictRule = query.Rule{
	Name:          "gke-logging-twice",
	ResourceTypes: clusterTypes,
	IsCreateOnly:  true,
	OnlyIf:        "GKE still refuses that, as it did in 2023",
	Requirement: "A new cluster takes logging_service and monitoring_service, or the components of " +
		"logging_config and monitoring_config.",
	Remedy:    "Drop the two services.",
	SourceURL: providerURL + "issues/10805",
	ErrorMessages: []string{
		"Cannot specify logging_config or monitoring_config together with logging_service or monitoring_service",
	},
	Run: checkLoggingConflict,
}

func checkLoggingConflict(cluster query.Object) {
	hasService := query.Any(cluster.Has("logging_service"), cluster.Has("monitoring_service"))
	hasComponents := query.Any(
		cluster.Has("logging_config.enable_components"), cluster.Has("monitoring_config.enable_components"))
	cluster.ReportErrorIf("$0 is set beside a list of components", hasService, hasComponents)
}

var autoprovisioningLimitsRule = query.Rule{
	Name:          "gke-autoprovisioning-limits",
	ResourceTypes: clusterTypes,
	Requirement:   "Node auto-provisioning needs limits for cpu and for memory.",
	Remedy:        "Add a resource_limits block for each.",
	SourceURL:     providerURL + "issues/24232",
	ErrorMessages: []string{"must be specified when enabling node autoprovisioning"},
	Run:           checkAutoprovisioningLimits,
}

func checkAutoprovisioningLimits(cluster query.Object) {
	limitedTypes, isComplete := cluster.CollectArgument("cluster_autoscaling.resource_limits", "resource_type")
	if !isComplete {
		return
	}
	isEnabled := cluster.Has("cluster_autoscaling.enabled")
	for _, requiredType := range []string{"cpu", "memory"} {
		isMissing := query.All(isEnabled, cluster.NewLiteral(requiredType).IsNoneOf(limitedTypes), isStandard(cluster))
		if cluster.ReportErrorIf("auto-provisioning has no limit for "+requiredType, isMissing) {
			return
		}
	}
}

var addonNeedsIdentityRule = query.Rule{
	Name:          "gke-addon-needs-identity",
	ResourceTypes: clusterTypes,
	Requirement:   "Config Connector, the Cloud Storage FUSE driver and mesh certificates need Workload Identity.",
	Remedy:        "Add a workload_identity_config.",
	SourceURL:     providerURL + "issues/9648",
	ErrorMessages: []string{"dentity must be enabled for"},
	Run:           checkAddonWorkloadIdentity,
}

func checkAddonWorkloadIdentity(cluster query.Object) {
	addonKeys := []schema.Key{
		"addons_config.config_connector_config.enabled",
		"addons_config.gcs_fuse_csi_driver_config.enabled",
		"mesh_certificates.enable_certificates",
	}
	for _, key := range addonKeys {
		cluster.ReportErrorIf("$0 is on, and Workload Identity is off",
			cluster.Has(key), cluster.IsUnset("workload_identity_config"), isStandard(cluster))
	}
}

var labelFormatRule = query.Rule{
	Name:          "gke-label-form",
	ResourceTypes: clusterAndPoolTypes,
	Requirement: "Google Cloud's labels hold at most 63 lower-case letters, digits, '_' and '-', and a key " +
		"starts with a letter.",
	Remedy:        `Use lower() and replace().`,
	SourceURL:     "https://github.com/GoogleCloudPlatform/k8s-config-connector/issues/363",
	ErrorMessages: []string{"violates format constraints"},
	Run:           checkResourceLabels,
}

func checkResourceLabels(resource query.Object) {
	keyFormat := query.StringFormat{Pattern: `[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{N}_-]*`, MaxLength: 63}
	valueFormat := query.StringFormat{Pattern: `[\p{Ll}\p{Lo}\p{N}_-]*`, MaxLength: 63}
	labels := slices.Concat(
		resource.Get("resource_labels").KnownEntries(), resource.Get("node_config.resource_labels").KnownEntries())
	resource.ReportMalformedEntries("label", labels, keyFormat, valueFormat)
}

var securityGroupRule = query.Rule{
	Name:          "gke-security-group",
	ResourceTypes: clusterTypes,
	Requirement:   "The group for RBAC is called gke-security-groups.",
	Remedy:        "Name gke-security-groups@ your domain, and nest the other groups in it.",
	SourceURL:     clusterDocsURL,
	Run:           checkSecurityGroupName,
}

func checkSecurityGroupName(cluster query.Object) {
	group := cluster.Get("authenticator_groups_config.security_group")
	hasOtherName := group.Satisfies(func(name string) bool { return !strings.HasPrefix(name, "gke-security-groups@") })
	cluster.ReportErrorIf("$1 cannot be the group for RBAC", hasOtherName)
}

var maintenanceTooShortRule = query.Rule{
	Name:          "gke-maintenance-too-short",
	ResourceTypes: clusterTypes,
	Requirement: "Only maintenance windows of four hours or more count, and they must add up to 48 hours in " +
		"each rolling period.",
	Remedy:        "Make the window at least four hours long.",
	SourceURL:     guideURL + "how-to/maintenance-windows-and-exclusions",
	ErrorMessages: []string{"without 48h maintenance availability"},
	Run:           checkMaintenanceWindows,
}

func checkMaintenanceWindows(cluster query.Object) {
	for _, window := range cluster.ListBlocks("maintenance_policy.recurring_window") {
		start := window.Get("start_time")
		end := window.Get("end_time")
		windowHours := query.ComputeHoursBetween(start, end)
		isTooShort := query.NewCondition(windowHours < 4, end, start)
		if cluster.ReportErrorIf("the window from $2 to $1 is shorter than four hours", isTooShort) {
			continue
		}

		// The rolling period was 32 days, which contain each weekday at least four times. It is now 92 days.
		recurrence := window.Get("recurrence")
		daysPerWeek := float64(strings.Count(recurrence.AsString(), ",") + 1)
		cluster.ReportWarningIf("GKE still counts over 32 days", "the weekly window gives under 48 hours in a month",
			query.NewCondition(4*daysPerWeek*windowHours < 48, end, start),
			recurrence.Matches(`^FREQ=WEEKLY(;BYDAY=[A-Z,]+)?$`))
	}
}

var keyLocationRule = query.Rule{
	Name:          "gke-key-location",
	ResourceTypes: clusterTypes,
	Requirement:   "The key that encrypts a cluster's secrets lies in the cluster's region.",
	Remedy:        "Make the key ring in that region.",
	SourceURL:     guideURL + "how-to/encrypting-secrets",
	Run:           checkKeyLocation,
}

func checkKeyLocation(cluster query.Object) {
	key := cluster.FollowReference("database_encryption.key_name", keyType)
	keyLocation := key.FollowReference("key_ring", keyRingType).Get("location")
	clusterLocation := cluster.Get("location")
	isMultiRegional := query.All(keyLocation.Is("global", "us", "europe", "asia"), clusterLocation.IsSet())
	cluster.ReportErrorIf("the key is in $1, and the cluster in $2",
		query.Any(areInDifferentRegions(keyLocation, clusterLocation), isMultiRegional),
		cluster.Is("database_encryption.state", "ENCRYPTED"))
}

var keyGrantDependencyRule = query.Rule{
	Name:          "gke-key-grant-not-awaited",
	ResourceTypes: clusterTypes,
	OnlyIf:        "the cluster gets there first",
	Requirement:   "GKE's service agent must be allowed to use the key when the cluster is created.",
	Remedy:        "Add a depends_on for the grant.",
	SourceURL:     guideURL + "how-to/encrypting-secrets",
	Run:           checkKeyGrantDependency,
}

func checkKeyGrantDependency(cluster query.Object) {
	key := cluster.FollowReference("database_encryption.key_name", keyType)
	bindings, _ := key.ListReferrers("google_kms_crypto_key_iam_member", "crypto_key_id")
	for _, binding := range bindings {
		cluster.ReportErrorIf("the cluster does not wait for $2",
			cluster.IsMissingDependencyOn(binding), isGKEAgent(binding.Get("member")))
	}
}

// isGKEAgent is true if member is the GKE service agent of any project.
func isGKEAgent(member query.Value) query.Condition {
	return member.AlwaysMatches("@container-engine-robot")
}

// requiredServices maps a resource type to the API that creates it.
var requiredServices = map[string]string{
	clusterType: "container.googleapis.com",
	networkType: "compute.googleapis.com",
}

var serviceDependencyRule = query.Rule{
	Name:          "gke-api-not-awaited",
	ResourceTypes: []string{clusterType, networkType},
	IsCreateOnly:  true,
	OnlyIf:        "the API is not enabled already",
	Requirement:   "An API that the configuration enables must be enabled before it is used.",
	Remedy:        "Add a depends_on for the google_project_service.",
	SourceURL:     "https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/issues/697",
	ErrorMessages: []string{"has not been used in project"},
	Run:           checkServiceDependency,
}

func checkServiceDependency(resource query.Object) {
	// Enabling the Kubernetes Engine API also enables the Compute Engine API, so a dependency on either suffices.
	requiredService := requiredServices[resource.Type()]
	services := slices.Concat(
		resource.FindByName(requiredService, "service", serviceType),
		resource.FindByName(requiredServices[clusterType], "service", serviceType))

	var isMissingDependency query.Condition
	for _, service := range services {
		if resource.DependsOn(service) {
			return
		}
		isInOtherProject := service.Get("project").DiffersFrom(resource.Get("project")).IsTrue
		if service.Is("service", requiredService).IsTrue && !isInOtherProject {
			isMissingDependency = query.Any(isMissingDependency, resource.IsMissingDependencyOn(service))
		}
	}
	resource.ReportErrorIf("the "+resource.Type()+" does not wait for $2", isMissingDependency)
}
