package gke

import (
	"fmt"
	"math"

	"willapply/internal/analysis/query"
)

// defaultZoneCount is the number of zones that GKE selects for a regional cluster without node_locations.
const defaultZoneCount = 3

var podRangeTooSmallRule = query.Rule{
	Name:          "gke-pod-range-too-small",
	ResourceTypes: clusterTypes,
	Requirement: "Each node takes a block of at least twice its maximum of pods: a /24 by default. A regional " +
		"pool has its count in each zone, and the default pool counts even if it is removed.",
	Remedy:        "Widen the pod range, or lower the maximum of pods per node.",
	SourceURL:     guideURL + "how-to/flexible-pod-cidr",
	ErrorMessages: []string{"IP_SPACE_EXHAUSTED", "must have a CIDR block of at least"},
	Run:           checkPodRangeCapacity,
}

func checkPodRangeCapacity(cluster query.Object) {
	podRanges := listPodRanges(cluster)
	hasDefaultAllocation := cluster.IsUnset(
		"ip_allocation_policy.additional_pod_ranges_config", "ip_allocation_policy.additional_ip_ranges_config",
		"ip_allocation_policy.auto_ipam_config", "ip_allocation_policy.pod_cidr_overprovision_config").IsTrue
	if len(podRanges) != 1 || !hasDefaultAllocation {
		return
	}

	defaultMaxPods := cluster.Get("default_max_pods_per_node").WithDefault("110")
	requiredCount, nodeCounts := countPeakAddresses(cluster, func(pool query.Object) float64 {
		maxPods := pool.Get("max_pods_per_node").WithDefault(defaultMaxPods.AsString()).AsInt()
		usesClusterRange := pool.IsUnset("network_config.pod_range", "network_config.create_pod_range",
			"network_config.pod_cidr_overprovision_config").IsTrue
		if maxPods < 1 || !usesClusterRange {
			return 0
		}
		return math.Exp2(math.Ceil(math.Log2(float64(maxPods))) + 1)
	})
	availableCount := podRanges[0].AddressCount()
	values := append(query.Values{podRanges[0].Value, defaultMaxPods}, nodeCounts...)
	cluster.ReportErrorIf(
		fmt.Sprintf("the nodes need %.0f pod addresses, and $1 has %.0f", requiredCount, availableCount),
		query.NewCondition(requiredCount > availableCount, values...))
}

var subnetTooSmallRule = query.Rule{
	Name:          "gke-subnet-too-small",
	ResourceTypes: clusterTypes,
	Requirement: "Each node takes an address of the subnet's primary range, of which Google keeps four. A " +
		"regional pool has its count in each zone.",
	Remedy:        "Widen the subnet.",
	SourceURL:     guideURL + "concepts/alias-ips",
	ErrorMessages: []string{"IP_SPACE_EXHAUSTED"},
	Run:           checkSubnetCapacity,
}

func checkSubnetCapacity(cluster query.Object) {
	const reservedAddressCount = 4
	primaryRanges := findSubnet(cluster).Get("ip_cidr_range").AsRanges()
	hasOneSubnet := cluster.IsUnset(
		"ip_allocation_policy.additional_ip_ranges_config", "ip_allocation_policy.auto_ipam_config.enabled").IsTrue
	if len(primaryRanges) != 1 || !hasOneSubnet {
		return
	}
	requiredCount, nodeCounts := countPeakAddresses(cluster, func(query.Object) float64 { return 1 })
	availableCount := primaryRanges[0].AddressCount() - reservedAddressCount
	values := append(query.Values{primaryRanges[0].Value}, nodeCounts...)
	cluster.ReportErrorIf(fmt.Sprintf("the subnet $1 has no room for %.0f nodes", requiredCount),
		query.NewCondition(requiredCount > availableCount, values...))
}

// countPeakAddresses returns the number of addresses that the simultaneously existing nodes of cluster use,
// and the node count arguments that contribute to it. countPerNode returns the usage of one node of pool.
func countPeakAddresses(cluster query.Object, countPerNode func(pool query.Object) float64) (float64, query.Values) {
	var nodeCounts query.Values
	countPoolAddresses := func(pool query.Object) float64 {
		countPerZone := pool.Get("node_count", "initial_node_count")
		nodeCount := countPerZone.AsInt() * countMinZones(pool, cluster)
		if nodeCount == 0 {
			return 0
		}
		nodeCounts = append(nodeCounts, countPerZone)
		return float64(nodeCount) * countPerNode(pool)
	}

	poolResources, _ := cluster.ListReferrers(poolType, "cluster")
	var poolTotal float64
	for _, pool := range append(poolResources, cluster.ListBlocks("node_pool")...) {
		poolTotal += countPoolAddresses(pool)
	}
	defaultPoolTotal := countPoolAddresses(cluster)
	if cluster.IsUnset("remove_default_node_pool").IsTrue {
		return poolTotal + defaultPoolTotal, nodeCounts
	}
	return max(poolTotal, defaultPoolTotal), nodeCounts
}

// countMinZones returns a lower bound of the number of zones of pool. For the default pool, pool is cluster.
func countMinZones(pool, cluster query.Object) int {
	poolZones := pool.Get("node_locations")
	location := cluster.Get("location")
	zoneCount := len(cluster.Get("node_locations").Elements())
	switch {
	case pool != cluster && !poolZones.IsUnset().IsTrue:
		zoneCount = len(poolZones.Elements())
	case isZone(location).IsTrue:
		zoneCount++
	case parseRegion(location.AsString()) != "" && cluster.IsUnset("node_locations").IsTrue:
		zoneCount = defaultZoneCount
	}
	return max(zoneCount, 1)
}
