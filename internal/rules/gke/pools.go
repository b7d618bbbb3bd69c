package gke

import (
	"strings"

	"willapply/internal/analysis/query"
)

var poolRules = []query.Rule{
	poolNameRule,
	poolLocationRule,
	poolSizesRule,
	nodeCountConflictRule,
	podsPerNodeRule,
	upgradeSettingsRule,
	channelNeedsUpgradesRule,
	alphaNeedsManualPoolsRule,
	windowsNeedsLinuxRule,
}

var poolNameRule = query.Rule{
	Name:          "gke-pool-name",
	ResourceTypes: clusterAndPoolTypes,
	Requirement: "A node pool name has at most 40 lowercase letters, digits and hyphens, starts with a " +
		"letter and does not end with a hyphen. name_prefix has at most 31 characters, or 14 before google 8.",
	Remedy:    "Shorten name or name_prefix, or replace the other characters with hyphens.",
	SourceURL: "https://github.com/pulumi/pulumi-gcp/issues/1510",
	ErrorMessages: []string{
		`Invalid value for field "node_pool.name"`,
		"Node_pool.name must be less than 40 characters",
		"Cannot specify both name and name_prefix",
	},
	Run: forEachPool(checkPoolName),
}

func checkPoolName(pool query.Object) {
	pool.ReportErrorIf("$1 is not a valid name for a pool",
		pool.Get("name").ViolatesFormat(query.RFC1035.WithMaxLength(40)))

	prefix := pool.Get("name_prefix")
	if pool.ReportErrorIf("the pool has a name and a name_prefix", prefix.IsSet(), pool.Has("name")) {
		return
	}
	prefixFormat := query.StringFormat{Pattern: `[a-z][-a-z0-9]*`, MaxLength: 31}
	if pool.HasProviderVersion("< 8") {
		prefixFormat.MaxLength = 14
	}
	pool.ReportErrorIf("$1 is not a valid prefix for a pool", prefix.ViolatesFormat(prefixFormat))
}

var poolLocationRule = query.Rule{
	Name:          "gke-pool-location",
	ResourceTypes: poolTypes,
	Requirement: "A pool that gives its cluster by name looks for it in its own location, or else in the " +
		"provider's region.",
	Remedy:        "Set cluster to the cluster's id, which holds its location.",
	SourceURL:     providerSourceURL + "resource_container_node_pool.go",
	ErrorMessages: []string{"Error 404: Not found: projects/", "Cannot determine zone"},
	Run:           checkPoolLocation,
}

func checkPoolLocation(pool query.Object) {
	// Computed attributes other than name, such as id, include the location of the cluster.
	if attribute := pool.Get("cluster").ComputedAttributeName(); attribute != "" && attribute != "name" {
		return
	}
	poolLocation := pool.Get("location")
	clusterLocation := findCluster(pool).Get("location")
	pool.ReportErrorIf("the pool is in $1, and its cluster in $2", poolLocation.DiffersFrom(clusterLocation))
	if pool.HasProviderVersion(">= 5") {
		pool.ReportErrorIf("the pool has no location, so it looks in $2 for a cluster that is in $3",
			poolLocation.IsAbsent(), pool.Provider().Get("region").DiffersFrom(clusterLocation))
	}
	if pool.HasProviderVersion("< 5") {
		pool.ReportWarningIf("the environment names no zone", "neither the pool nor its provider has a zone",
			poolLocation.IsAbsent(), pool.Provider().IsUnset("zone"))
	}
}

var poolSizesRule = query.Rule{
	Name:          "gke-pool-sizes",
	ResourceTypes: clusterAndPoolTypes,
	Requirement: "An autoscaled pool has bounds for each zone or for all together, and its minimum is not " +
		"above its maximum.",
	Remedy:    "Keep one pair of bounds, in order.",
	SourceURL: clusterAPIURL,
	Run:       forEachPool(checkAutoscalingLimits),
}

func checkAutoscalingLimits(pool query.Object) {
	for _, autoscaling := range pool.ListBlocks("autoscaling") {
		zoneMin := autoscaling.Get("min_node_count")
		zoneMax := autoscaling.Get("max_node_count")
		totalMin := autoscaling.Get("total_min_node_count")
		totalMax := autoscaling.Get("total_max_node_count")

		hasOneMaximum := zoneMax.IsUnset().IsTrue != totalMax.IsUnset().IsTrue
		if hasOneMaximum {
			pool.ReportErrorIf("the minimum $1 is above the maximum $2",
				query.Any(zoneMin.IsGreaterThan(zoneMax), totalMin.IsGreaterThan(totalMax)))
		}
		pool.ReportErrorIf("the pool has bounds for each zone and for all together",
			query.Any(totalMax.IsSet(), totalMin.IsSet()), query.Any(zoneMax.IsSet(), zoneMin.IsSet()))
	}
}

var nodeCountConflictRule = query.Rule{
	Name:          "gke-pool-two-counts",
	ResourceTypes: clusterAndPoolTypes,
	IsCreateOnly:  true,
	Requirement:   "A new pool takes initial_node_count or node_count.",
	Remedy:        "Keep initial_node_count with autoscaling, and node_count without.",
	SourceURL:     providerSourceURL + "resource_container_node_pool.go",
	ErrorMessages: []string{"Cannot set both initial_node_count and node_count"},
	Run:           forEachPool(checkNodeCountConflict),
}

func checkNodeCountConflict(pool query.Object) {
	pool.ReportErrorIf("the pool has node_count and initial_node_count",
		pool.Has("node_count"), pool.Has("initial_node_count"))
}

var podsPerNodeRule = query.Rule{
	Name:          "gke-pods-per-node",
	ResourceTypes: clusterAndPoolTypes,
	Requirement:   "A node holds at most 512 pods.",
	Remedy:        "Lower the maximum.",
	SourceURL:     guideURL + "how-to/flexible-pod-cidr",
	Run:           checkMaxPodsPerNode,
}

func checkMaxPodsPerNode(resource query.Object) {
	maxPods := resource.Get("max_pods_per_node", "default_max_pods_per_node")
	resource.ReportErrorIf("no node holds $1 pods", maxPods.IsOutside(0, 512))
	resource.ReportWarningIf("GKE holds to its table, which starts at 8", "$1 pods are too few for a node",
		maxPods.IsLessThan(8), maxPods.IsSet())
}

var upgradeSettingsRule = query.Rule{
	Name:          "gke-upgrade-settings",
	ResourceTypes: clusterAndPoolTypes,
	Requirement: "A surge upgrade requires max_surge or max_unavailable above 0. Those arguments require " +
		"the strategy SURGE, and blue_green_settings requires BLUE_GREEN.",
	Remedy:        "Set max_surge to at least 1, or remove the arguments of the other strategy.",
	SourceURL:     poolDocsURL,
	ErrorMessages: []string{"upgrade settings may not be changed when"},
	Run:           forEachPool(checkUpgradeSettings),
}

func checkUpgradeSettings(pool query.Object) {
	for _, settings := range pool.ListBlocks("upgrade_settings") {
		strategy := settings.Get("strategy").WithDefault("SURGE")
		pool.ReportWarningIf("GKE does not substitute its defaults, because the provider omits both values",
			"max_surge and max_unavailable are both 0",
			settings.Is("max_surge", "0"), settings.Is("max_unavailable", "0"), strategy.Is("SURGE"))
		// An existing pool may keep its surge settings when the strategy changes.
		pool.ReportErrorIf("$0 conflicts with the strategy $2",
			query.Any(settings.Has("max_surge"), settings.Has("max_unavailable")), strategy.IsNot("SURGE"),
			pool.Resource().WillBeCreated())
		pool.ReportErrorIf("$0 conflicts with the strategy $2",
			settings.Has("blue_green_settings"), strategy.IsNot("BLUE_GREEN"))
	}
}

var channelNeedsUpgradesRule = query.Rule{
	Name:          "gke-channel-needs-upgrades",
	ResourceTypes: clusterAndPoolTypes,
	Requirement: "The pools of a cluster in a release channel must upgrade themselves. A new " +
		"cluster is in REGULAR unless it says otherwise.",
	Remedy:        "Turn it on, and hold upgrades back with a maintenance exclusion.",
	SourceURL:     clusterAPIURL,
	ErrorMessages: []string{"cannot be false when release_channel", "must be true when release_channel"},
	Run:           forEachPool(checkReleaseChannelManagement),
}

func checkReleaseChannelManagement(pool query.Object) {
	cluster := findCluster(pool)
	channel := cluster.Get("release_channel.channel")
	isInChannel := channel.IsNot("UNSPECIFIED")
	disablesUpgrades := pool.Is("management.auto_upgrade", "false")
	if pool.ReportErrorIf("auto_upgrade is off in the release channel $2", disablesUpgrades, isInChannel) {
		return
	}
	pool.ReportWarningIf("GKE enrols the cluster, as it does by default",
		"auto_upgrade is off, and the cluster does not opt out of release channels",
		disablesUpgrades, channel.IsAbsent(), cluster.IsUnset("enable_kubernetes_alpha"))
}

var alphaNeedsManualPoolsRule = query.Rule{
	Name:          "gke-alpha-needs-manual-pools",
	ResourceTypes: clusterAndPoolTypes,
	Requirement: "The pools of an alpha cluster neither upgrade nor repair themselves, and both are on by " +
		"default.",
	Remedy:        "Set auto_upgrade and auto_repair to false.",
	SourceURL:     moduleURL + "issues/790",
	ErrorMessages: []string{"not supported for clusters with enable_kubernetes_alpha"},
	Run:           forEachPool(checkAlphaClusterManagement),
}

func checkAlphaClusterManagement(pool query.Object) {
	isManaged := query.Any(
		pool.Get("management.auto_upgrade").WithDefault("true").Is("true"),
		pool.Get("management.auto_repair").WithDefault("true").Is("true"))
	pool.ReportErrorIf("$0 is on in an alpha cluster", isManaged, findCluster(pool).Has("enable_kubernetes_alpha"))
}

var windowsNeedsLinuxRule = query.Rule{
	Name:          "gke-windows-needs-linux",
	ResourceTypes: poolTypes,
	IsCreateOnly:  true,
	OnlyIf:        "it gets there first",
	Requirement:   "A Windows pool needs a Linux pool to be there already.",
	Remedy:        "Add a depends_on for a Linux pool.",
	SourceURL:     "https://github.com/GoogleCloudPlatform/gke-poc-toolkit/issues/106",
	ErrorMessages: []string{"require at least one other Linux node pool"},
	Run:           checkLinuxPoolDependency,
}

func checkLinuxPoolDependency(pool query.Object) {
	cluster := findCluster(pool)
	clusterPools, isComplete := cluster.ListReferrers(poolType, "cluster")
	if !isWindowsPool(pool) || !isComplete {
		return
	}
	for _, otherPool := range clusterPools {
		if !isWindowsPool(otherPool) && !pool.IsMissingDependencyOn(otherPool).IsTrue {
			return
		}
	}
	pool.ReportErrorIf("the Windows pool waits for no Linux pool",
		query.NewCondition(true, pool.AsValue()), hasNoDefaultPool(cluster), cluster.WillBeCreated())
}

func isWindowsPool(pool query.Object) bool {
	return strings.HasPrefix(strings.ToUpper(pool.Get("node_config.image_type").AsString()), "WINDOWS")
}
