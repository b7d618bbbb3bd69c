package gke

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/live/google"
)

// cpuMetrics maps a machine series to its regional CPU quota metric. regions.get has no metric for newer series.
var cpuMetrics = map[string]string{
	"custom": "CPUS", "e2": "CPUS", "n1": "CPUS",
	"n2": "N2_CPUS", "n2d": "N2D_CPUS",
	"t2a": "T2A_CPUS", "t2d": "T2D_CPUS",
	"c2": "C2_CPUS", "c2d": "C2D_CPUS", "c3": "C3_CPUS",
	"m1": "M1_CPUS", "m2": "M2_CPUS", "m3": "M3_CPUS",
}

// diskMetrics maps a disk type to its regional quota metric.
var diskMetrics = map[string]string{
	"pd-standard": "DISKS_TOTAL_GB",
	"pd-balanced": "SSD_TOTAL_GB",
	"pd-ssd":      "SSD_TOTAL_GB",
}

// quotaUsage is the amount of a quota that nodes use. min excludes shared cores, and max counts them as full CPUs.
type quotaUsage struct{ min, max float64 }

func newExactUsage(amount float64) quotaUsage { return quotaUsage{min: amount, max: amount} }

type quotaKey struct{ project, region, metric string }

var quotaRule = query.Rule{
	Name:          "gke-quota",
	ResourceTypes: clusterAndPoolTypes,
	IsLive:        true,
	IsCreateOnly:  true,
	Requirement: "New nodes must fit the region's quota of CPUs, disks, instances and addresses. A regional " +
		"pool has its count in each zone, and a boot disk has 100 GB unless it is set.",
	Remedy:        "Ask for more quota, or start with fewer nodes, smaller or standard disks, or private nodes.",
	SourceURL:     "https://cloud.google.com/compute/resource-usage",
	ErrorMessages: []string{"Insufficient regional quota to satisfy request"},
	Run:           withProject(checkQuotas),
}

func checkQuotas(r projectResource) {
	for _, pool := range r.listNewPools() {
		checkPoolQuotas(r, pool)
	}
}

// checkPoolQuotas adds the usage of pool to that of the previously checked pools and reports each exceeded quota.
func checkPoolQuotas(r projectResource, pool query.Object) {
	countPerZone := pool.Get("node_count", "initial_node_count")
	isInState, _ := r.FindInState(r.formatID(), "id", r.Type())
	usesReservation := pool.Is("node_config.reservation_affinity.consume_reservation_type", "SPECIFIC_RESERVATION")
	if isInState || countPerZone.IsUnset().IsTrue || usesReservation.IsTrue {
		return
	}
	if countPerZone.AsString() == "" {
		r.ReportUnchecked("the quota for "+r.Address(), "the node count is unknown", "")
		return
	}
	region, ok := r.FetchResult(r.client.GetRegion(r.project, r.region))
	zones, isSelectedByGKE := r.resolveZones(pool)
	if !ok {
		return
	}
	if len(region.Quotas) == 0 {
		r.ReportUnchecked("the quota for "+r.Address(), "the Compute API returned no quota data for "+r.region, "")
		return
	}
	if len(zones) == 0 {
		r.ReportUnchecked("the quota for "+r.Address(), "the zones of the nodes are unknown", "")
		return
	}
	zoneCount := len(zones)
	if isSelectedByGKE {
		zoneCount = min(zoneCount, defaultZoneCount)
	}
	nodeCount := float64(countPerZone.AsInt() * zoneCount)
	nodeUsage := r.computeNodeUsage(pool, zones, region.Quotas)

	totals := r.RuleState[quotaKey, quotaUsage]()
	summaryPrefix := "the run's new nodes need"
	if pool == r.Object && !r.IsUnset("remove_default_node_pool").IsTrue {
		// The default pool is deleted before the other pools of the cluster are created.
		totals = map[quotaKey]quotaUsage{}
		summaryPrefix = "the default pool, which is created before it is removed, needs"
	} else if !r.IsCertain() {
		// A pool that may not exist must not count against later pools.
		totals = maps.Clone(totals)
	}

	for _, quota := range region.Quotas {
		key := quotaKey{project: r.project, region: r.region, metric: quota.Metric}
		previous := totals[key]
		total := quotaUsage{
			min: previous.min + nodeUsage[quota.Metric].min*nodeCount,
			max: previous.max + nodeUsage[quota.Metric].max*nodeCount,
		}
		totals[key] = total

		// Only the first pool that exceeds a limit reports it. A negative limit means unlimited.
		available := max(quota.Limit-quota.Usage, 0)
		exceedsMin := total.min > available && previous.min <= available
		exceedsMax := total.max > available && previous.max <= available
		if quota.Limit < 0 || !exceedsMin && !exceedsMax {
			continue
		}
		var conditions []string
		required := total.min
		if !exceedsMin {
			required = total.max
			conditions = append(conditions, "shared cores count in full")
		}
		if quota.Usage > 0 && r.mayUseReservation(zones, quota.Metric) {
			conditions = append(conditions, "the nodes do not consume a reservation")
		}
		if r.Destroys(clusterAndPoolTypes...) {
			conditions = append(conditions, "the nodes that the run destroys do not make room first")
		}
		r.ReportWarningIf(query.JoinConditions(conditions...),
			fmt.Sprintf("%s %.0f of the quota %s in %s, where %.0f of %.0f are free",
				summaryPrefix, required, quota.Metric, r.region, available, quota.Limit),
			query.NewCondition(true, countPerZone))
	}
}

// computeNodeUsage returns the usage of one node of pool by quota metric. It omits unknown amounts.
func (r projectResource) computeNodeUsage(
	pool query.Object, zones []string, quotas []google.Quota,
) map[string]quotaUsage {
	usage := map[string]quotaUsage{"INSTANCES": newExactUsage(1)}
	if r.hasPublicNodes(pool) {
		usage["IN_USE_ADDRESSES"] = newExactUsage(1)
	}
	machineType := getMachineType(pool).AsString()
	series, _, _ := strings.Cut(machineType, "-")
	cpuMetric, hasCPUMetric := cpuMetrics[series]

	diskType := pool.Get("node_config.boot_disk.disk_type", "node_config.disk_type")
	if hasCPUMetric { // Newer series default to Hyperdisk.
		diskType = diskType.WithDefault("pd-balanced")
	}
	if diskMetric, ok := diskMetrics[diskType.AsString()]; ok {
		diskSize := pool.Get("node_config.boot_disk.size_gb", "node_config.disk_size_gb").WithDefault("100")
		usage[diskMetric] = newExactUsage(float64(diskSize.AsInt()))
	}

	// Spot nodes use the standard CPU quota unless the project has a preemptible CPU quota.
	hasPreemptibleQuota := slices.ContainsFunc(quotas, func(quota google.Quota) bool {
		return quota.Metric == "PREEMPTIBLE_CPUS" && quota.Limit > 0
	})
	if hasPreemptibleQuota && !pool.IsUnset("node_config.spot", "node_config.preemptible").IsTrue {
		isPreemptible := query.Any(pool.Has("node_config.spot"), pool.Has("node_config.preemptible")).IsTrue
		cpuMetric = "PREEMPTIBLE_CPUS"
		hasCPUMetric = hasCPUMetric && isPreemptible
	}
	isListed := slices.ContainsFunc(quotas, func(quota google.Quota) bool { return quota.Metric == cpuMetric })
	if hasCPUMetric && isListed {
		usage[cpuMetric] = r.fetchCPUUsage(machineType, zones)
	} else {
		r.ReportUnchecked("the CPU quota for "+r.Address(),
			"machine_type is unknown, or the region lists no quota for the machine series", "")
	}
	return usage
}

// fetchCPUUsage returns the CPU count of the machine type called name, or zero if none of zones describes it.
func (r projectResource) fetchCPUUsage(name string, zones []string) quotaUsage {
	if match := findSubmatch(`custom-(\d+)-`, name); match != nil {
		return newExactUsage(r.NewLiteral(match[1]).AsNumber())
	}
	var usage quotaUsage
	if strings.Contains(name, "custom-") {
		return usage
	}
	for _, zone := range zones {
		machineType, _ := r.FetchResult(r.client.GetMachineType(r.project, zone, name))
		if machineType == nil {
			continue
		}
		usage = newExactUsage(float64(machineType.GuestCPUs))
		if machineType.IsSharedCPU {
			usage.min = 0
		}
	}
	return usage
}

// hasPublicNodes reports whether the nodes of pool are known to have external IP addresses.
func (r projectResource) hasPublicNodes(pool query.Object) bool {
	cluster := findCluster(pool)
	switch {
	case pool != cluster && !pool.IsUnset("network_config.enable_private_nodes").IsTrue:
		return false
	case cluster.IsResolved() && !cluster.IsUnset("private_cluster_config.enable_private_nodes").IsTrue:
		return false
	case cluster.IsNew():
		return true
	}
	existing := r.fetchCluster()
	return existing != nil &&
		!existing.PrivateClusterConfig.EnablePrivateNodes && !existing.NetworkConfig.DefaultEnablePrivateNodes
}

// mayUseReservation reports whether zones may have unused reserved VMs that count toward the CPU quota metric.
// Nodes consume such a reservation by default. It also returns true if the reservations cannot be listed.
func (r projectResource) mayUseReservation(zones []string, metric string) bool {
	if !slices.Contains(slices.Collect(maps.Values(cpuMetrics)), metric) {
		return false
	}
	isAvailable := func(reservation google.Reservation) bool {
		reserved := reservation.SpecificReservation
		series, _, _ := strings.Cut(reserved.InstanceProperties.MachineType, "-")
		hasCapacity := reserved.InUseCount < reserved.Count
		return hasCapacity && !reservation.SpecificReservationRequired && cpuMetrics[series] == metric
	}
	mayUse := false
	for _, zone := range zones { // No early exit, so that the requests run in parallel.
		reservations, ok := r.FetchResult(r.client.ListReservations(r.project, zone))
		mayUse = mayUse || !ok || slices.ContainsFunc(reservations, isAvailable)
	}
	return mayUse
}
