package ack

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"willapply/internal/analysis/query"
)

var networkRules = []query.Rule{
	rangeOverlapRule,
	rangeFormatRule,
	podRangeOverlapRule,
	podRangeCapacityRule,
	flannelPodRangeRule,
	terwayAddonRule,
	terwayVSwitchesRule,
	podVSwitchZoneRule,
	dualStackRule,
	sameVPCRule,
	networkSizeRule,
	vswitchZoneRule,
	natTypeRule,
	snatEntryRule,
	nodeEgressRule,
}

var rangeOverlapRule = query.Rule{
	Name:          "ack-range-in-vpc",
	ResourceTypes: managedClusterTypes,
	Requirement: "The service and pod ranges of a cluster must overlap neither its VPC nor each other. The service " +
		"range is 172.19.0.0/20 by default.",
	Remedy:    "Take the range from another private block.",
	SourceURL: clusterAPIURL,
	Run:       checkRangeOverlaps,
}

func checkRangeOverlaps(cluster query.Object) {
	serviceCIDR := cluster.Get("service_cidr")
	serviceRanges := serviceCIDR.AsRanges()
	podRanges := listPodRanges(cluster)
	vpcRanges := query.ListNetworkRanges(findNodeVSwitches(cluster))
	cluster.ReportErrorIf("the service range $1 overlaps the VPC's $2", serviceRanges.AnyOverlaps(vpcRanges))
	cluster.ReportErrorIf("the pod range $1 overlaps the VPC's $2", podRanges.AnyOverlaps(vpcRanges))
	cluster.ReportErrorIf("the service range $1 overlaps the pod range $2", serviceRanges.AnyOverlaps(podRanges))

	defaultRanges := serviceCIDR.WithDefault(defaultServiceCIDR).AsRanges()
	cluster.ReportWarningIf("ACK still takes that default", "the service range $1 overlaps $2",
		defaultRanges.AnyOverlaps(slices.Concat(vpcRanges, podRanges)), serviceCIDR.IsUnset(), cluster.WillBeCreated())
}

var rangeFormatRule = query.Rule{
	Name:          "ack-range-form",
	ResourceTypes: managedClusterTypes,
	Requirement:   "The service range is private and from /16 to /24. The pod range is private.",
	Remedy:        "Take it from 10.0.0.0/8, 172.16.0.0/12 or 192.168.0.0/16.",
	SourceURL:     clusterAPIURL,
	ErrorMessages: []string{"InvalidCIDR"},
	Run:           checkRangeFormat,
}

func checkRangeFormat(cluster query.Object) {
	serviceRanges := cluster.Get("service_cidr").AsRanges()
	clusterRanges := slices.Concat(serviceRanges, listPodRanges(cluster))
	if cluster.ReportErrorIf("$1 is not a private range", clusterRanges.AnyOutside(query.PrivateRanges...)) {
		return
	}
	cluster.ReportErrorIf("$1 is not a size for services", serviceRanges.AnyPrefixLengthOutside(16, 24))
}

var podRangeOverlapRule = query.Rule{
	Name:          "ack-pod-ranges-overlap",
	ResourceTypes: managedClusterTypes,
	Requirement:   "The pod ranges of the clusters in one VPC must not overlap.",
	Remedy:        "Give each cluster its own.",
	SourceURL:     clusterAPIURL,
	Run:           checkPodRangeOverlap,
}

func checkPodRangeOverlap(cluster query.Object) {
	podRanges := listPodRanges(cluster)
	vswitches := findNodeVSwitches(cluster)
	if len(podRanges) == 0 || len(vswitches) == 0 {
		return
	}
	if vpc := vswitches[0].FindNetwork(); vpc.IsResolved() {
		cluster.ReportErrorIf("the pod range $1 overlaps that of another cluster, $2",
			cluster.ReserveRange(podRanges[0], vpc))
	}
}

var podRangeCapacityRule = query.Rule{
	Name:          "ack-pod-range-too-small",
	ResourceTypes: managedClusterTypes,
	OnlyIf:        "all those nodes are to run pods",
	Requirement:   "With Flannel each node takes a block of the pod range, a /24 by default.",
	Remedy:        "Widen pod_cidr, or raise node_cidr_mask.",
	SourceURL:     userGuideURL + "work-with-flannel",
	Run:           checkPodRangeCapacity,
}

func checkPodRangeCapacity(cluster query.Object) {
	podRanges := listPodRanges(cluster)
	if len(podRanges) != 1 {
		return
	}
	nodeMask := cluster.Get("node_cidr_mask").WithDefault("24")
	nodeCount, poolSizes := countInitialNodes(cluster)
	requiredAddressCount := float64(nodeCount) * math.Exp2(32-nodeMask.AsNumber())
	values := append(query.Values{podRanges[0].Value, nodeMask}, poolSizes...)
	cluster.ReportErrorIf(fmt.Sprintf("the pod range $1 has no room for %d nodes", nodeCount),
		query.NewCondition(requiredAddressCount > podRanges[0].AddressCount(), values...))
}

var flannelPodRangeRule = query.Rule{
	Name:          "ack-flannel-without-range",
	ResourceTypes: managedClusterTypes,
	IsCreateOnly:  true,
	Requirement:   "Flannel needs a pod range.",
	Remedy:        "Set pod_cidr, or use Terway with pod_vswitch_ids.",
	SourceURL:     clusterAPIURL,
	ErrorMessages: []string{"EmptyCIDR", "pod or service cidr is empty"},
	Run:           checkFlannelPodRange,
}

func checkFlannelPodRange(cluster query.Object) {
	hasNoPodNetwork := query.All(
		cluster.IsUnset("pod_cidr"),
		query.NewCondition(isAddonAbsent(cluster, terwayPattern)),
		cluster.Get("profile").WithDefault("Default").Is("Default"),
		cluster.IsUnset("pod_vswitch_ids", "auto_mode"),
	)
	hasFlannel := hasAddon(cluster, "flannel")
	if cluster.ReportErrorIf("the cluster has Flannel, and no pod range", hasNoPodNetwork, hasFlannel) {
		return
	}
	cluster.ReportWarningIf("ACK takes Flannel where no network add-on is named",
		"the cluster has neither a pod range nor Terway", hasNoPodNetwork)
}

var terwayAddonRule = query.Rule{
	Name:          "ack-terway-missing",
	ResourceTypes: managedClusterTypes,
	IsCreateOnly:  true,
	Requirement:   "pod_vswitch_ids requires a Terway add-on. Flannel uses pod_cidr instead.",
	Remedy:        `Add addons { name = "terway-eniip" }.`,
	SourceURL:     clusterDocsURL,
	ErrorMessages: []string{"InvalidPodVswitchIds", "PodCidr conflict with PodVswitch"},
	Run:           checkTerwayAddon,
}

func checkTerwayAddon(cluster query.Object) {
	podVSwitchIDs := cluster.Get("pod_vswitch_ids").WithoutTrace()
	// The provider's example for alicloud_cs_auto_repair_policy sets pod_vswitch_ids without any add-on.
	condition := "ACK still selects Flannel for a cluster without a network add-on"
	if query.Any(hasAddon(cluster, "flannel"), cluster.Has("pod_cidr")).IsTrue {
		condition = ""
	}
	cluster.ReportWarningIf(condition, "the cluster has pod vSwitches, and no Terway add-on",
		query.NewCondition(isAddonAbsent(cluster, terwayPattern), podVSwitchIDs),
		cluster.Has("pod_vswitch_ids"), cluster.IsUnset("auto_mode"))
}

var terwayVSwitchesRule = query.Rule{
	Name:          "ack-terway-without-vswitches",
	ResourceTypes: managedClusterTypes,
	IsCreateOnly:  true,
	OnlyIf:        "ACK does not fall back on the nodes' vSwitches",
	Requirement:   "Terway needs vSwitches for the pods.",
	Remedy:        "Set pod_vswitch_ids, with one in each zone of the nodes.",
	SourceURL:     clusterDocsURL,
	ErrorMessages: []string{"MissingPodVswitchIds"},
	Run:           checkTerwayVSwitches,
}

func checkTerwayVSwitches(cluster query.Object) {
	// The provider's example with terway-controlplane sets no pod vSwitches.
	if !isAddonAbsent(cluster, "terway-controlplane") {
		return
	}
	for _, addon := range cluster.ListBlocks("addons") {
		config := addon.Get("config")
		omitsVSwitches := config.AsString() != "" && !config.Matches("(?i)vswitch").IsTrue
		if config.IsUnset().IsTrue || omitsVSwitches {
			cluster.ReportErrorIf("the cluster has Terway, and no pod vSwitches",
				addon.Is("name", "terway-eniip"), addon.IsUnset("disabled"), cluster.IsUnset("pod_vswitch_ids"))
		}
	}
}

var podVSwitchZoneRule = query.Rule{
	Name:          "ack-pod-vswitch-zone",
	ResourceTypes: []string{clusterType, poolType},
	Requirement:   "With Terway, each zone that has a node vSwitch needs a pod vSwitch.",
	Remedy:        "Put a pod vSwitch in that zone.",
	SourceURL:     clusterDocsURL,
	Run:           checkPodVSwitchZones,
}

func checkPodVSwitchZones(resource query.Object) {
	cluster := resource
	condition := ""
	if resource.Type() == poolType {
		cluster = findCluster(resource)
		condition = "Terway gets no further vSwitches from its own configuration"
	}
	podZones, isComplete := cluster.Get("pod_vswitch_ids").CollectFromReferenced(vswitchType, "zone_id")
	if !isComplete {
		return
	}
	nodeZones, _ := getNodeVSwitchIDs(resource).CollectFromReferenced(vswitchType, "zone_id")
	clusterZones, _ := getNodeVSwitchIDs(cluster).CollectFromReferenced(vswitchType, "zone_id")
	for _, zone := range nodeZones {
		isReportedForCluster := resource != cluster && slices.Contains(clusterZones.AsStrings(), zone.AsString())
		if !isReportedForCluster {
			resource.ReportWarningIf(condition, "a pod vSwitch is in $1, and none in the nodes' zone $2",
				query.NewCondition(true, podZones[0]), zone.IsNoneOf(podZones))
		}
	}
}

var dualStackRule = query.Rule{
	Name:          "ack-dual-stack",
	ResourceTypes: managedClusterTypes,
	Requirement:   "A dual-stack cluster needs Terway, and a VPC with IPv6.",
	Remedy:        "Use Terway, and set enable_ipv6 on the VPC.",
	SourceURL:     clusterDocsURL,
	Run:           checkDualStack,
}

func checkDualStack(cluster query.Object) {
	isDualStack := cluster.Is("ip_stack", "dual")
	hasNoTerway := query.All(query.NewCondition(isAddonAbsent(cluster, terwayPattern)), cluster.IsUnset("auto_mode"))
	if cluster.ReportErrorIf("a dual-stack cluster has no Terway", isDualStack, hasNoTerway) {
		return
	}
	vswitches := findNodeVSwitches(cluster)
	if len(vswitches) > 0 && cluster.HasNoResources("alicloud_vpc_ipv6_cidr_block") {
		cluster.ReportErrorIf("the VPC of a dual-stack cluster has no IPv6",
			isDualStack, vswitches[0].FindNetwork().IsUnset("enable_ipv6"))
	}
}

var sameVPCRule = query.Rule{
	Name:          "ack-other-vpc",
	ResourceTypes: []string{clusterType, poolType, natGatewayType},
	Requirement: "The vSwitches of a cluster and of its node pools must be in one VPC. The vSwitch of a " +
		"NAT gateway must be in the gateway's VPC.",
	Remedy:        "Use only vSwitches of one VPC.",
	SourceURL:     natAPIURL + "CreateNatGateway.md",
	ErrorMessages: []string{"VswNotBelongToVpc"},
	Run:           checkSameVPC,
}

func checkSameVPC(resource query.Object) {
	vswitchArguments := []query.Value{
		getNodeVSwitchIDs(findCluster(resource)),
		getNodeVSwitchIDs(resource),
		resource.Get("pod_vswitch_ids"),
		resource.Get("vswitch_id"),
	}
	vpcIDs := query.Values{resource.Get("vpc_id")}
	for _, vswitchIDs := range vswitchArguments {
		referencedVPCIDs, _ := vswitchIDs.CollectFromReferenced(vswitchType, "vpc_id")
		vpcIDs = append(vpcIDs, referencedVPCIDs...)
	}
	resource.ReportErrorIf("the resource references two VPCs, $1 and $2",
		query.AreInDifferentNetworks(vpcIDs, vpcType),
		query.NewCondition(true, resource.Get("vswitch_ids", "worker_vswitch_ids", "vswitch_id")))
}

var networkSizeRule = query.Rule{
	Name:          "ack-network-size",
	ResourceTypes: []string{vpcType, vswitchType},
	Requirement: "A VPC is from /8 to /28, outside 100.64.0.0/10, 127.0.0.0/8, 169.254.0.0/16 and 224.0.0.0/4. A " +
		"vSwitch is from /16 to /29.",
	Remedy:        "Give it a range within those bounds.",
	SourceURL:     providerDocsURL + "vpc.html.markdown",
	ErrorMessages: []string{"InvalidCidrBlock"},
	Run:           checkNetworkSize,
}

func checkNetworkSize(resource query.Object) {
	ranges := resource.Get("cidr_block").AsRanges()
	if resource.Type() == vswitchType {
		resource.ReportErrorIf("$1 is not a size for a vSwitch", ranges.AnyPrefixLengthOutside(16, 29))
		return
	}
	isReserved := ranges.AnyOverlapsReserved("100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16", "224.0.0.0/4")
	resource.ReportErrorIf("a VPC cannot have the range $1",
		query.Any(ranges.AnyPrefixLengthOutside(8, 28), isReserved))
}

var vswitchZoneRule = query.Rule{
	Name:          "ack-vswitch-place",
	ResourceTypes: []string{vswitchType},
	Requirement:   "A vSwitch needs a zone of its provider's region, and a range.",
	Remedy:        "Set zone_id and cidr_block. The data source alicloud_zones lists the zones.",
	SourceURL:     providerDocsURL + "vswitch.html.markdown",
	ErrorMessages: []string{"InvalidZoneId", "MissingParameter"},
	Run:           checkVSwitchZone,
}

func checkVSwitchZone(vswitch query.Object) {
	zone := vswitch.Get("zone_id", "availability_zone")
	vswitch.ReportErrorIf("the vSwitch has no $0",
		query.Any(zone.IsUnset(), vswitch.IsUnset("cidr_block")),
		vswitch.IsUnset("is_default"), vswitch.WillBeCreated())

	region := vswitch.Provider().Get("region")
	isOutsideRegion := zone.Satisfies(func(zoneID string) bool {
		return !strings.HasPrefix(zoneID, region.AsString()) || zoneID == region.AsString()
	})
	vswitch.ReportWarningIf("the zone is named after its region, as all that we know are",
		"the zone $1 is not in the region $2", isOutsideRegion, region.Matches("."))
}
