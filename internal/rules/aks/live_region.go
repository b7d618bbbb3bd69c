package aks

import (
	"fmt"
	"slices"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/live/azure"
	"willapply/internal/textfmt"
)

// maxListedPatchVersions limits the patch versions in the summary of a finding.
const maxListedPatchVersions = 5

var regionRules = []query.Rule{
	versionNotOfferedRule,
	sizeNotOfferedRule,
	vcpuQuotaRule,
}

// resolveRegion returns the region of resource, a cluster or a pool. If the location comes from a data source or an
// existing cluster, it queries the subscription. It reports an unchecked item if the region cannot be determined.
func resolveRegion(resource query.Object, client *azure.Client) (region string, isReady bool) {
	location := findCluster(resource).Get("location")
	if region := normalizeLocation(location); region != "" {
		return region, true
	}
	id, isKnown := resolveID(resource.Get("kubernetes_cluster_id"), azure.ClusterType)
	for _, azureType := range []azure.ResourceType{azure.ResourceGroupType, azure.NetworkType} {
		dataSource := location.FindResource("data." + terraformTypes[azureType].name)
		if dataSource.IsResolved() && location.ComputedAttributeName() == "location" {
			id, isKnown = deriveID(dataSource, azureType)
		}
	}
	if isKnown {
		existing, isReady := resource.FetchResult(client.GetResource(id))
		if !isReady {
			return "", false
		}
		if existing != nil {
			return normalizeLocation(resource.NewLiteral(existing.Location)), true
		}
	}
	resource.ReportUnchecked("the Kubernetes versions, VM sizes and quotas for "+resource.Address(),
		"the cluster's location is not known", "Set the variables that location depends on.")
	return "", false
}

// formatSummaryList joins items with conjunction and escapes the result for use in a summary.
func formatSummaryList(items []string, conjunction string) string {
	return query.EscapePlaceholders(textfmt.FormatList(items, conjunction))
}

var versionNotOfferedRule = query.Rule{
	Name:          "aks-version-not-offered",
	ResourceTypes: clusterTypes,
	IsLive:        true,
	Requirement:   "A cluster takes a version that its region offers, with a support plan that the version has.",
	Remedy:        "Choose one that `az aks get-versions` lists. A minor version alone takes its latest patch.",
	SourceURL:     aksDocsURL + "supported-kubernetes-versions",
	ErrorMessages: []string{"K8sVersionNotSupported", "AgentPoolK8sVersionNotSupported"},
	Run:           requireClient(checkVersionsOffered),
}

func checkVersionsOffered(cluster query.Object, client *azure.Client) {
	requestedVersions := listRequestedVersions(cluster)
	if len(requestedVersions) == 0 {
		return
	}
	region, isReady := resolveRegion(cluster, client)
	if !isReady {
		return
	}
	offeredVersions, isReady := cluster.FetchResult(client.ListKubernetesVersions(region))
	if !isReady {
		return
	}
	for _, version := range requestedVersions {
		checkVersionOffered(cluster, version, region, offeredVersions)
	}
}

// listRequestedVersions returns the known Kubernetes versions that the apply requests for cluster and, if cluster is
// new, for its pools. An existing cluster may keep a version that is no longer offered.
func listRequestedVersions(cluster query.Object) query.Values {
	clusterVersion := cluster.Get("kubernetes_version")
	versions := query.Values{clusterVersion}
	if cluster.IsNew() {
		for _, pool := range listPools(cluster) {
			if version := pool.Get("orchestrator_version"); version.AsString() != clusterVersion.AsString() {
				versions = append(versions, version)
			}
		}
	} else {
		isNameInState, _ := cluster.FindInState(cluster.Get("name").AsString(), "name", clusterType)
		isVersionInState, _ := cluster.FindInState(clusterVersion.AsString(), "kubernetes_version", clusterType)
		if isVersionInState || !isNameInState {
			return nil
		}
	}
	return slices.DeleteFunc(versions, func(version query.Value) bool { return version.AsString() == "" })
}

// checkVersionOffered reports version if offered omits its minor version, its patch or the cluster's support plan.
func checkVersionOffered(cluster query.Object, version query.Value, region string, offered []azure.KubernetesVersion) {
	condition := ""
	if !cluster.IsNew() {
		condition = "the cluster does not run it already"
	}
	regionName := query.EscapePlaceholders(region)
	versionSubject := query.NewCondition(true, version)
	requested := strings.TrimPrefix(version.AsString(), "v")

	var minorVersions []string
	for _, candidate := range offered {
		minorVersions = append(minorVersions, candidate.MinorVersion)
	}
	matchesRequested := func(minor string) bool { return strings.HasPrefix(requested+".", minor+".") }
	index := slices.IndexFunc(minorVersions, matchesRequested)
	if index < 0 {
		cluster.ReportWarningIf(condition, regionName+" has no Kubernetes $1, only "+formatSummaryList(minorVersions, "and"),
			versionSubject, assumeCreatedIfNew(cluster))
		return
	}

	patches := offered[index].PatchVersions
	if requested != minorVersions[index] && len(patches) > 0 && !slices.Contains(patches, requested) {
		latestPatches := formatSummaryList(patches[max(len(patches)-maxListedPatchVersions, 0):], "and")
		cluster.ReportWarningIf(condition, regionName+" has no Kubernetes $1; its latest patches are "+latestPatches,
			versionSubject, assumeCreatedIfNew(cluster))
		return
	}

	if plans := offered[index].SupportPlans; len(plans) > 0 {
		cluster.ReportWarningIf(condition,
			"Kubernetes $1 is offered with the support plan "+formatSummaryList(plans, "or")+", and not with $2",
			versionSubject, getSupportPlan(cluster).IsNot(plans...), assumeCreatedIfNew(cluster))
	}
}

// poolRegion is the region in which a pool is created.
type poolRegion struct {
	name   string
	client *azure.Client
	// vmSizes is nil if the query is pending or has failed.
	vmSizes azure.VMSizes
}

// forEachNewPool returns a run function that calls checkPool for each pool that the apply creates.
// It skips clusters in an edge zone.
func forEachNewPool(checkPool func(pool query.Object, region poolRegion)) func(query.Object) {
	return requireClient(func(resource query.Object, client *azure.Client) {
		if !resource.IsNew() || findCluster(resource).Has("edge_zone").IsTrue {
			return
		}
		regionName, isReady := resolveRegion(resource, client)
		if !isReady {
			return
		}
		vmSizes, _ := resource.FetchResult(client.ListVMSizes(regionName))
		region := poolRegion{name: regionName, client: client, vmSizes: vmSizes}
		forEachPool(func(pool query.Object) { checkPool(pool, region) })(resource)
	})
}

var sizeNotOfferedRule = query.Rule{
	Name:          "aks-size-not-offered",
	ResourceTypes: clusterAndPoolTypes,
	IsLive:        true,
	IsCreateOnly:  true,
	Requirement:   "The subscription must be able to use a pool's size in its region, and in each of its zones.",
	Remedy: "Choose a size and zones that `az vm list-skus` shows without restrictions, or ask Azure " +
		"for access.",
	SourceURL:     errorCodeDocsURL + "availabilityzonenotsupported-error.md",
	ErrorMessages: []string{"AvailabilityZoneNotSupported", "VMSizeNotSupported"},
	Run:           forEachNewPool(checkVMSizeOffered),
}

func checkVMSizeOffered(pool query.Object, region poolRegion) {
	sizeName := pool.Get("vm_size")
	if region.vmSizes == nil || sizeName.AsString() == "" {
		return
	}
	regionName := query.EscapePlaceholders(region.name)
	size, isOffered := region.vmSizes[strings.ToLower(sizeName.AsString())]
	if pool.ReportErrorIf(regionName+" has no size $1", query.NewCondition(!isOffered, sizeName)) {
		return
	}
	isRestricted := query.NewCondition(size.IsRestricted, sizeName)
	if pool.ReportErrorIf("the subscription may not use $1 in "+regionName, isRestricted) {
		return
	}
	alternatives := "it can in no zone there"
	if len(size.AvailableZones) > 0 {
		alternatives = "it can in " + formatSummaryList(size.AvailableZones, "and")
	}
	zones := pool.Get("zones", "availability_zones").Elements()
	hasUnavailableZone := zones.Any(func(zone query.Value) query.Condition { return zone.IsNot(size.AvailableZones...) })
	pool.ReportErrorIf("the subscription cannot use $2 in zone $1 of "+regionName+"; "+alternatives,
		hasUnavailableZone, query.NewCondition(true, sizeName))
}

var vcpuQuotaRule = query.Rule{
	Name:          "aks-vcpu-quota",
	ResourceTypes: clusterAndPoolTypes,
	IsLive:        true,
	IsCreateOnly:  true,
	Requirement: "New nodes must fit into the region's vCPU quotas: that of their family and the total, or " +
		"that for spot machines.",
	Remedy:        "Start with fewer nodes, take another family, or ask Azure to raise the quota.",
	SourceURL:     "https://github.com/MicrosoftDocs/azure-compute-docs/blob/main/articles/virtual-machines/quotas.md",
	ErrorMessages: []string{"ErrCode_InsufficientVCPUQuota", "QuotaExceeded"},
	Run:           forEachNewPool(checkVCPUQuota),
}

// quotaKey identifies a quota of one subscription and region.
type quotaKey struct{ subscriptionID, region, name string }

// checkVCPUQuota adds the vCPUs of pool to the vCPUs of the pools that were checked earlier.
// Only the first pool that exceeds a quota is reported.
func checkVCPUQuota(pool query.Object, region poolRegion) {
	quotas, isReady := pool.FetchResult(region.client.ListQuotas(region.name))
	sizeName := pool.Get("vm_size")
	nodeCount := getInitialNodeCount(pool)
	size, isOffered := region.vmSizes[strings.ToLower(sizeName.AsString())]
	isSizeUnavailable := sizeName.AsString() != "" && (!isOffered || size.IsRestricted)
	if !isReady || region.vmSizes == nil || nodeCount.IsUnset().IsTrue || isSizeUnavailable || replacesSameSize(pool) {
		return
	}
	vcpuCount := nodeCount.AsInt() * size.VCPUCount
	priority := pool.Get("priority").WithDefault("Regular")
	if vcpuCount == 0 || priority.AsString() == "" {
		pool.ReportUnchecked("the vCPU quota for "+pool.Address(), "vm_size, the node count or priority is not known",
			"Set the variables that these arguments depend on.")
		return
	}
	quotaNames := []string{size.Family, azure.RegionalVCPUQuota}
	if priority.Is("Spot").IsTrue {
		quotaNames = []string{azure.SpotVCPUQuota}
	}

	requestedVCPUs := pool.RuleState[quotaKey, int]()
	isReported := false
	for _, quotaName := range quotaNames {
		remaining, limit, isListed := quotas.LookupRemaining(quotaName)
		if !isListed {
			pool.ReportUnchecked("the quota "+quotaName+" in "+region.name, "the subscription does not list this quota", "")
			continue
		}
		key := quotaKey{subscriptionID: region.client.SubscriptionID, region: region.name, name: quotaName}
		previousTotal := requestedVCPUs[key]
		newTotal := previousTotal + vcpuCount
		if pool.IsCertain() && !usesReservedCapacity(pool) {
			requestedVCPUs[key] = newTotal
		}
		isFirstOverLimit := previousTotal <= remaining && newTotal > remaining
		if isFirstOverLimit && !isReported {
			isReported = pool.ReportWarningIf(describeQuotaCondition(pool),
				fmt.Sprintf("with $1 nodes of $2 the run adds %d vCPUs, and the quota %s in %s has %d of %d left",
					newTotal, query.EscapePlaceholders(quotaName), query.EscapePlaceholders(region.name), remaining, limit),
				query.NewCondition(true, nodeCount, sizeName))
		}
	}
}

// replacesSameSize reports whether the apply destroys a resource with the name of pool's resource and a pool with
// its vm_size. Such a replacement is assumed to need no additional quota.
func replacesSameSize(pool query.Object) bool {
	sizeName := pool.Get("vm_size").AsString()
	_, destroysSameName := pool.FindInState(pool.Resource().Get("name").AsString(), "name", pool.Type())
	_, destroysPool := pool.FindInState(sizeName, "vm_size", poolType)
	_, destroysDefaultPool := pool.FindInState(sizeName, "default_node_pool.vm_size", clusterType)
	return destroysSameName && (destroysPool || destroysDefaultPool)
}

func usesReservedCapacity(pool query.Object) bool {
	return pool.Has("capacity_reservation_group_id", "host_group_id").IsTrue
}

// describeQuotaCondition returns the condition of a quota finding for pool, or "" if the failure is certain.
func describeQuotaCondition(pool query.Object) string {
	switch {
	case pool.Destroys(clusterAndPoolTypes...):
		return "the nodes that the run destroys have not made room by then"
	case usesReservedCapacity(pool):
		return "its reservation or hosts do not hold that quota already"
	}
	return ""
}
