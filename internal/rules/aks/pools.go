package aks

import (
	"fmt"
	"slices"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/cloudmeta"
)

const poolSourceURL = providerSourceURL + "kubernetes_cluster_node_pool_resource.go"

const (
	maxWindowsPoolNameLength = 6
	// maxWindows2019Minor is the last Kubernetes minor version that supports the OS SKU Windows2019.
	maxWindows2019Minor = 32
	minPodsPerNode      = 10
	maxPodsPerNode      = 250
	minSystemPoolPods   = 30
)

// regionsWithoutZones lists the regions that had no availability zones in September 2025.
var regionsWithoutZones = strings.Fields(`
	australiacentral australiacentral2 australiasoutheast brazilsoutheast canadaeast francesouth germanynorth
	koreasouth northcentralus norwaywest southafricawest southindia switzerlandwest uaecentral ukwest
	westcentralus westindia westus`)

var poolRules = []query.Rule{
	autoscalingBoundsRule,
	spotOptionsRule,
	poolNameRule,
	windowsPoolRule,
	osSKURule,
	podsPerNodeRule,
	systemPoolRule,
	nodeLabelsRule,
	ephemeralDiskRule,
	zonesRule,
	poolVersionRule,
	portRangeRule,
}

func isSystemPool(pool query.Object) query.Condition {
	return query.Any(query.NewCondition(isDefaultPool(pool)), pool.Is("mode", "System"))
}

func isWindowsPool(pool query.Object) query.Condition { return pool.Is("os_type", "Windows") }

var autoscalingBoundsRule = query.Rule{
	Name:          "aks-autoscaling-bounds",
	ResourceTypes: clusterAndPoolTypes,
	Requirement: "A pool takes min_count and max_count only with autoscaling, and in that order. The " +
		"default pool needs both then, from 1, and its node_count between them.",
	Remedy:    "Turn autoscaling on, or set both to null.",
	SourceURL: providerSourceURL + "kubernetes_nodepool.go",
	ErrorMessages: []string{
		"must be set to `null` when",
		"must be configured when `auto_scaling_enabled`",
		"`max_count` must be >= `min_count`",
		"must be equal to or",
	},
	Run: forEachPool(checkAutoscalingBounds),
}

func checkAutoscalingBounds(pool query.Object) {
	autoscaling := pool.Get("auto_scaling_enabled", "enable_auto_scaling") // azurerm 4 renamed the argument.
	minCount := pool.Get("min_count")
	maxCount := pool.Get("max_count")
	nodeCount := pool.Get("node_count")

	pool.ReportErrorIf("the pool has a $0, and no autoscaling",
		query.Any(maxCount.IsSet(), minCount.IsSet()), autoscaling.IsUnset())
	if !autoscaling.IsSet().IsTrue {
		return
	}
	isReported := pool.ReportErrorIf("min_count $1 is above max_count $2", minCount.IsGreaterThan(maxCount))
	if isReported || !isDefaultPool(pool) {
		return
	}
	isReported = pool.ReportErrorIf("the default pool scales, and $0 is $1",
		query.Any(maxCount.IsUnset(), minCount.IsUnset()), autoscaling.IsSet())
	if isReported {
		return
	}
	isOutOfBounds := query.Any(nodeCount.IsGreaterThan(maxCount), minCount.IsGreaterThan(nodeCount))
	pool.ReportErrorIf("node_count is outside the bounds for autoscaling",
		nodeCount.IsSet(), isOutOfBounds, pool.Resource().WillBeCreated())
}

var spotOptionsRule = query.Rule{
	Name:          "aks-spot-options",
	ResourceTypes: poolTypes,
	Requirement:   "Only a spot pool has an eviction policy and a price. It is no system pool, and has no surge.",
	Remedy:        "Drop the setting, or change priority.",
	SourceURL:     poolSourceURL,
	ErrorMessages: []string{
		"can only be set when `priority` is set to `Spot`",
		"cannot be set when `priority` is set to `Spot`",
	},
	Run: checkSpotOptions,
}

func checkSpotOptions(pool query.Object) {
	priority := pool.Get("priority").WithDefault("Regular")
	hasSpotOption := query.Any(pool.Has("eviction_policy"), pool.IsNot("spot_max_price", "-1"))
	hasRegularOption := query.Any(pool.Is("mode", "System"), pool.Get("upgrade_settings.max_surge").Matches("^[1-9]"))
	pool.ReportErrorIf("$0 is not for the priority $2", hasSpotOption, priority.Is("Regular"))
	pool.ReportErrorIf("$0 is not for the priority $2", hasRegularOption, priority.Is("Spot"))
}

var poolNameRule = query.Rule{
	Name:          "aks-pool-name",
	ResourceTypes: poolTypes,
	Requirement:   "A Windows pool is named with at most six characters, and no pool as the default one is.",
	Remedy:        "Rename it.",
	SourceURL:     aksDocsURL + "create-node-pools",
	ErrorMessages: []string{"WindowsAgentPoolNameTooLong", "needs to be imported into the State"},
	Run:           checkPoolName,
}

func checkPoolName(pool query.Object) {
	name := pool.Get("name")
	defaultPoolName := findCluster(pool).Get("default_node_pool.name")
	pool.ReportErrorIf("$1 is too long for a Windows pool",
		exceedsLength(name, maxWindowsPoolNameLength), isWindowsPool(pool))
	pool.ReportErrorIf("the default pool is called $1 too",
		query.Values{name, defaultPoolName}.AreAllEqual(), pool.WillBeCreated())
}

var windowsPoolRule = query.Rule{
	Name:          "aks-windows-pool",
	ResourceTypes: poolTypes,
	Requirement: "A Windows pool is a user pool without Linux settings, in a cluster with the plug-in azure " +
		"and without Cilium.",
	Remedy:        "Change the cluster's network, or the pool.",
	SourceURL:     aksDocsURL + "create-node-pools",
	ErrorMessages: []string{"AzureCNIOnlyForWindows", "`linux_os_config` can only be configured when"},
	Run:           checkWindowsPool,
}

func checkWindowsPool(pool query.Object) {
	cluster := findCluster(pool)
	hasLinuxOnlySetting := query.Any(
		getNetworkPlugin(cluster).Is("kubenet"),
		cluster.Is("network_profile.network_data_plane", "cilium"),
		pool.Is("mode", "System"),
		pool.Has("linux_os_config"),
	)
	pool.ReportErrorIf("$0 does not go with a Windows pool", hasLinuxOnlySetting, isWindowsPool(pool))
}

var osSKURule = query.Rule{
	Name:          "aks-os-sku",
	ResourceTypes: clusterAndPoolTypes,
	Requirement: "os_sku is of the pool's os_type, which is Linux by default. Windows2019 ended with " +
		"Kubernetes 1.32.",
	Remedy:    "Set os_type and os_sku to match.",
	SourceURL: aksDocsURL + "upgrade-os-version",
	Run:       forEachPool(checkOSSKU),
}

func checkOSSKU(pool query.Object) {
	osSKU := pool.Get("os_sku")
	osType := pool.Get("os_type").WithDefault("Linux")
	pool.ReportErrorIf("$1 is no image for $2", query.Any(
		query.All(osSKU.Matches("^Windows"), osType.Is("Linux")),
		query.All(osSKU.Matches("^(Ubuntu|AzureLinux)"), osType.Is("Windows")),
	))

	version := findCluster(pool).Get("kubernetes_version")
	pool.ReportErrorIf("$1 is no image for Kubernetes $2",
		osSKU.Is("Windows2019"), query.NewCondition(version.AsMinorVersion() > maxWindows2019Minor, version),
		pool.IsUnset("orchestrator_version"), pool.Resource().WillBeCreated())
}

var podsPerNodeRule = query.Rule{
	Name:          "aks-pods-per-node",
	ResourceTypes: clusterAndPoolTypes,
	Requirement:   "A node holds from 10 to 250 pods, and the nodes of a system pool together at least 30.",
	Remedy:        "Give max_pods a value within those bounds.",
	SourceURL:     ipPlanningDocsURL,
	ErrorMessages: []string{
		"InsufficientMaxPods",
		"MaxPodsLimitExceeded",
		"InsufficientAgentPoolMaxPodsPerAgentPool",
	},
	Run: forEachPool(checkPodsPerNode),
}

func checkPodsPerNode(pool query.Object) {
	maxPods := pool.Get("max_pods")
	if pool.ReportErrorIf("no node holds $1 pods", maxPods.IsOutside(minPodsPerNode, maxPodsPerNode), maxPods.IsSet()) {
		return
	}
	nodeCount := getInitialNodeCount(pool)
	podCapacity := maxPods.AsNumber() * nodeCount.AsNumber()
	pool.ReportErrorIf("$2 nodes of $1 pods are too few for a system pool",
		query.NewCondition(podCapacity < minSystemPoolPods, maxPods, nodeCount),
		maxPods.IsSet(), nodeCount.IsSet(), isSystemPool(pool))
}

var systemPoolRule = query.Rule{
	Name:          "aks-system-pool",
	ResourceTypes: clusterAndPoolTypes,
	Requirement: "AKS rejects a system pool whose VM size has less than 2 vCPUs or 4 GB of memory, or " +
		"whose taints block system pods. It supports only sizes with at least 4 vCPUs outside the B series, but " +
		"is not known to reject the others.",
	Remedy: "Set vm_size to a size such as Standard_D4ds_v5, and limit node_taints to " +
		"CriticalAddonsOnly.",
	SourceURL:     aksDocsURL + "quotas-skus-regions",
	ErrorMessages: []string{"SystemPoolSkuTooLow", "SystemPoolHasRestrictedTaint"},
	Run:           forEachPool(checkSystemPool),
}

func checkSystemPool(pool query.Object) {
	isUndersized := pool.Get("vm_size").Matches(`^(?i)Standard_([A-Z]+1(ls|ms|s)?(_v\d)?|B2[ap]?ts_v2)$`)
	pool.ReportErrorIf("$1 is too small for a system pool", isUndersized, isSystemPool(pool))
	for _, taint := range pool.Get("node_taints").Elements() {
		pool.ReportErrorIf("a system pool has the taint $1", taint.Satisfies(blocksSystemPods), isSystemPool(pool))
	}
}

// blocksSystemPods reports whether taint prevents the scheduling of system pods.
func blocksSystemPods(taint string) bool {
	return !strings.HasPrefix(taint, "CriticalAddonsOnly") && !strings.HasSuffix(taint, ":PreferNoSchedule")
}

var nodeLabelsRule = query.Rule{
	Name:          "aks-node-labels",
	ResourceTypes: clusterAndPoolTypes,
	Requirement: "Labels have the form that Kubernetes gives them, outside kubernetes.io, k8s.io and " +
		"kubernetes.azure.com. A taint is KEY=VALUE:EFFECT.",
	Remedy:        "Use a prefix of your own, and an effect such as NoSchedule.",
	SourceURL:     aksDocsURL + "use-labels",
	ErrorMessages: []string{"Invalid node label key", "must begin with an allowed prefix"},
	Run:           forEachPool(checkLabelsAndTaints),
}

func checkLabelsAndTaints(pool query.Object) {
	labels := pool.Get("node_labels").KnownEntries()
	pool.ReportMalformedEntries("label", labels, query.LabelKey, query.LabelValue)
	for _, label := range labels {
		isReservedByAKS := query.All(
			label.Key.Matches(`^kubernetes\.azure\.com/`), label.Key.IsNot("kubernetes.azure.com/scalesetpriority"))
		pool.ReportErrorIf("the label $1 is reserved", query.Any(label.Key.IsReservedLabel(), isReservedByAKS))
	}

	taintFormat := query.StringFormat{
		Pattern: query.LabelKey.Pattern + "(=" + query.LabelValue.Pattern + ")?:(NoSchedule|PreferNoSchedule|NoExecute)",
	}
	for _, taint := range pool.Get("node_taints").Elements() {
		pool.ReportErrorIf("$1 is not a taint", taint.ViolatesFormat(taintFormat), taint.Matches("."))
	}
}

var ephemeralDiskRule = query.Rule{
	Name:          "aks-ephemeral-disk",
	ResourceTypes: clusterAndPoolTypes,
	Requirement: "An ephemeral disk must fit into the machine's cache or temporary disk. From v4, only " +
		"sizes with a d have one.",
	Remedy:    "Take a size such as Standard_D4ds_v5, a smaller disk, or a managed one.",
	SourceURL: aksDocsURL + "concepts-storage",
	ErrorMessages: []string{
		"VMCannotFitEphemeralOSDisk",
		"VMCacheSizeTooSmall",
		"VMSizeDoesNotSupportEphemeralOS",
	},
	Run: forEachPool(checkEphemeralDisk),
}

func checkEphemeralDisk(pool query.Object) {
	isEphemeral := pool.Is("os_disk_type", "Ephemeral")
	vmSize := pool.Get("vm_size")
	hasNoLocalDisk := vmSize.Matches(`^(?i)Standard_[DE]\d+(s_v4|[ap]?l?s_v[56])$`)
	pool.ReportErrorIf("a $1 has no room for an ephemeral disk", hasNoLocalDisk, isEphemeral)

	if capacity, isKnown := lookupLocalDiskGiB(vmSize.AsString()); isKnown {
		diskSize := pool.Get("os_disk_size_gb")
		pool.ReportErrorIf("an ephemeral disk of $1 GiB does not fit on a $2",
			query.NewCondition(diskSize.AsNumber() > capacity, diskSize, vmSize), isEphemeral)
	}
}

// lookupLocalDiskGiB returns the larger of the cache size and the temporary disk size of vmSize.
// isKnown is false for most sizes.
func lookupLocalDiskGiB(vmSize string) (capacity float64, isKnown bool) {
	vmSize = strings.ToLower(vmSize)
	switch vmSize {
	case "standard_d2s_v3":
		return 50, true
	case "standard_e2bds_v5":
		return 75, true
	case "standard_ds2_v2":
		return 86, true
	case "standard_e4bds_v5":
		return 150, true
	case "standard_ds3_v2":
		return 172, true
	}
	const ddsV5GiBPerVCPU = 37.5
	var vcpuCount float64
	_, err := fmt.Sscanf(vmSize, "standard_d%fds_v5", &vcpuCount)
	return vcpuCount * ddsV5GiBPerVCPU, err == nil
}

var zonesRule = query.Rule{
	Name:          "aks-zones",
	ResourceTypes: clusterAndPoolTypes,
	Requirement:   "Not every region has availability zones, and Ultra disks need one.",
	Remedy:        "Leave zones out, or choose another region.",
	SourceURL:     errorCodeDocsURL + "availabilityzonenotsupported-error.md",
	ErrorMessages: []string{"AvailabilityZoneNotSupported", "Feature 'UltraSSD' can be used only"},
	Run:           forEachPool(checkZones),
}

func checkZones(pool query.Object) {
	zones := pool.Get("zones", "availability_zones")
	location := findCluster(pool).Get("location")
	regionHasNoZones := slices.Contains(regionsWithoutZones, normalizeLocation(location))
	pool.ReportWarningIf("it has gained none since September 2025", "the region $2 has no zones",
		zones.IsSet(), query.NewCondition(regionHasNoZones, location))
	pool.ReportWarningIf("the region has zones", "Ultra disks are on in a pool without zones",
		pool.Has("ultra_ssd_enabled"), zones.IsUnset(), query.NewCondition(!regionHasNoZones))
}

var poolVersionRule = query.Rule{
	Name:          "aks-pool-version",
	ResourceTypes: clusterAndPoolTypes,
	Requirement:   "A node pool runs the minor version of its control plane, or one of the three before it.",
	Remedy:        "Set orchestrator_version to the cluster's kubernetes_version.",
	SourceURL:     errorCodeDocsURL + "nodepoolmcversionincompatible-error.md",
	ErrorMessages: []string{
		"NodePoolMcVersionIncompatible",
		"is not available for Node Pool",
	},
	Run: forEachPool(checkPoolVersion),
}

func checkPoolVersion(pool query.Object) {
	cluster := findCluster(pool)
	clusterVersion := cluster.Get(cloudmeta.Types[clusterType].Version)
	pool.ReportErrorIf("orchestrator_version $1 is incompatible with the cluster's version $2",
		pool.Get("orchestrator_version").IsSkewedFrom(clusterVersion), cluster.WillBeCreated())
}

var portRangeRule = query.Rule{
	Name:          "aks-port-range",
	ResourceTypes: clusterAndPoolTypes,
	Requirement:   "The local port range of a node has both its ends, in order.",
	Remedy:        "Set both.",
	SourceURL:     poolSourceURL,
	ErrorMessages: []string{"should both be set or unset", "should be no larger than"},
	Run:           forEachPool(checkLocalPortRange),
}

func checkLocalPortRange(pool query.Object) {
	minPort := pool.Get("linux_os_config.sysctl_config.net_ipv4_ip_local_port_range_min")
	maxPort := pool.Get("linux_os_config.sysctl_config.net_ipv4_ip_local_port_range_max")
	pool.ReportErrorIf("the local port range is incomplete or reversed",
		query.Any(isOnlyOneSet(minPort, maxPort), minPort.IsGreaterThan(maxPort)))
}
