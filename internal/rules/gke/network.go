package gke

import (
	"slices"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
)

var networkRules = []query.Rule{
	controlPlaneOverlapRule,
	rangesOverlapRule,
	missingSecondaryRangeRule,
	distinctRangeNamesRule,
	rangeSizeRule,
	podRangeTooSmallRule,
	subnetTooSmallRule,
	subnetRegionAndNetworkRule,
	subnetMissingRule,
	subnetInAutomaticRangeRule,
	needsAliasRangesRule,
	privateEndpointRule,
	internetEgressRule,
	natOptionsRule,
}

var controlPlaneOverlapRule = query.Rule{
	Name:          "gke-control-plane-overlap",
	ResourceTypes: clusterTypes,
	Requirement:   "The range of the control plane must overlap no other range in the cluster's network.",
	Remedy:        "Give it a free /28.",
	SourceURL:     clusterAPIURL,
	Run:           checkControlPlaneOverlap,
}

func checkControlPlaneOverlap(cluster query.Object) {
	network := cluster.FollowReference("network", networkType)
	podRanges, serviceRanges := listManagedRanges(cluster)
	usedRanges := slices.Concat(findSubnet(cluster).ListSubnetRanges(), podRanges, serviceRanges)
	subnets, _ := network.ListReferrers(subnetType, "network")
	for _, subnet := range subnets {
		usedRanges = append(usedRanges, subnet.ListSubnetRanges()...)
	}

	controlPlaneRanges := listControlPlaneRanges(cluster)
	if cluster.ReportErrorIf("the control plane's range $1 overlaps $2", controlPlaneRanges.AnyOverlaps(usedRanges)) {
		return
	}
	if network.IsResolved() && len(controlPlaneRanges) > 0 {
		cluster.ReportErrorIf("the control plane's range $1 overlaps that of another cluster, $2",
			cluster.ReserveRange(controlPlaneRanges[0], network))
	}
}

var rangesOverlapRule = query.Rule{
	Name:          "gke-ranges-overlap",
	ResourceTypes: clusterTypes,
	Requirement: "The pod and service ranges that GKE adds must overlap neither each other nor a range of the " +
		"subnet.",
	Remedy:        "Take a free range, or name an existing secondary range instead.",
	SourceURL:     providerURL + "blob/main/website/docs/r/compute_subnetwork.html.markdown",
	ErrorMessages: []string{"conflicts with existing subnetwork"},
	Run:           checkManagedRangeOverlap,
}

func checkManagedRangeOverlap(cluster query.Object) {
	podRanges, serviceRanges := listManagedRanges(cluster)
	cluster.ReportErrorIf("the service range $1 overlaps the pod range $2", serviceRanges.AnyOverlaps(podRanges))
	cluster.ReportErrorIf("the range $1 overlaps the subnet's $2",
		slices.Concat(podRanges, serviceRanges).AnyOverlaps(findSubnet(cluster).ListSubnetRanges()))
}

var missingSecondaryRangeRule = query.Rule{
	Name:          "gke-missing-secondary-range",
	ResourceTypes: clusterAndPoolTypes,
	Requirement:   "A range that a cluster or a pool names must be a secondary range of its subnet.",
	Remedy:        "Take the name from the subnet's secondary_ip_range.",
	SourceURL:     clusterAPIURL,
	ErrorMessages: []string{"secondary range"},
	Run:           checkSecondaryRangeNames,
}

func checkSecondaryRangeNames(resource query.Object) {
	cluster := findCluster(resource)
	subnet := findSubnet(cluster)
	definedNames, isComplete := subnet.CollectArgument("secondary_ip_range", "range_name")
	referencedNames := query.Values{
		resource.Get("ip_allocation_policy.cluster_secondary_range_name"),
		resource.Get("ip_allocation_policy.services_secondary_range_name"),
	}
	usesClusterSubnet := resource.IsUnset("network_config.create_pod_range", "network_config.subnetwork").IsTrue &&
		cluster.IsUnset("ip_allocation_policy.additional_ip_ranges_config").IsTrue
	if usesClusterSubnet {
		referencedNames = append(referencedNames, resource.Get("network_config.pod_range"))
	}
	for _, name := range referencedNames {
		resource.ReportErrorIf("the subnet has no secondary range $1",
			name.IsNoneOf(definedNames), query.NewCondition(isComplete), subnet.IsFullyDescribed())
	}
}

var distinctRangeNamesRule = query.Rule{
	Name:          "gke-one-range-for-both",
	ResourceTypes: clusterTypes,
	IsCreateOnly:  true,
	Requirement:   "Pods and services need a secondary range each.",
	Remedy:        "Name another range for the services.",
	SourceURL:     "https://github.com/gruntwork-io/terraform-google-gke/issues/118",
	ErrorMessages: []string{"should not be the same as service secondary range name"},
	Run:           checkDistinctRangeNames,
}

func checkDistinctRangeNames(cluster query.Object) {
	podRangeName := cluster.Get("ip_allocation_policy.cluster_secondary_range_name")
	serviceRangeName := cluster.Get("ip_allocation_policy.services_secondary_range_name")
	cluster.ReportErrorIf("services and pods both have the range $1",
		serviceRangeName.Is(podRangeName.AsString()), podRangeName.IsSet())
}

var rangeSizeRule = query.Rule{
	Name:          "gke-range-size",
	ResourceTypes: clusterTypes,
	Requirement: "The service range is from /16 to /28, and a pod range that GKE creates is at least a " +
		"/21.",
	Remedy:    "Set a prefix length within those bounds.",
	SourceURL: guideURL + "concepts/alias-ips",
	ErrorMessages: []string{
		"Services CIDR range is smaller than minimum",
		"Cluster CIDR range is greater than maximum",
	},
	Run: checkRangePrefixLengths,
}

func checkRangePrefixLengths(cluster query.Object) {
	serviceRanges := listServiceRanges(cluster)
	cluster.ReportErrorIf("the service range $1 is smaller than a /28", serviceRanges.AnyPrefixLengthOutside(0, 28))
	// The provider's documentation has a /14 as its example.
	cluster.ReportWarningIf("GKE enforces the documented maximum size", "the service range $1 is larger than a /16",
		serviceRanges.AnyPrefixLengthOutside(16, 32))
	podRanges, _ := listManagedRanges(cluster)
	cluster.ReportWarningIf("GKE still enforces its minimum size of 2022", "the pod range $1 is too small",
		podRanges.AnyPrefixLengthOutside(0, 21))
}

var subnetRegionAndNetworkRule = query.Rule{
	Name:          "gke-subnet-elsewhere",
	ResourceTypes: clusterTypes,
	Requirement: "The subnet of a cluster lies in the cluster's region and in its network, which is called " +
		"default unless it is set.",
	Remedy:        "Take location and network from the subnet.",
	SourceURL:     "https://github.com/kyma-project/test-infra/issues/1173",
	ErrorMessages: []string{"is not valid for Network"},
	Run:           checkSubnetRegionAndNetwork,
}

func checkSubnetRegionAndNetwork(cluster query.Object) {
	subnet := findSubnet(cluster)
	cluster.ReportErrorIf("the subnet is in $1, and the cluster in $2",
		areInDifferentRegions(subnet.Get("region"), cluster.Get("location")))
	cluster.ReportErrorIf("the cluster names another network than its subnet does",
		query.AreInDifferentNetworks(query.Values{cluster.Get("network"), subnet.Get("network")}, networkType))
	cluster.ReportErrorIf("the cluster names no network, and its subnet is in $2",
		cluster.IsUnset("network"), subnet.FindNetwork().IsNot("name", "default"))
}

var subnetMissingRule = query.Rule{
	Name:          "gke-subnet-missing",
	ResourceTypes: clusterTypes,
	Requirement:   "In a network without automatic subnets, a cluster must name its subnet.",
	Remedy:        "Set subnetwork.",
	SourceURL:     "https://github.com/cilium/cilium.io/issues/764",
	ErrorMessages: []string{"uses manual subnet mode and requires specifying a subnetwork"},
	Run:           checkSubnetSpecified,
}

func checkSubnetSpecified(cluster query.Object) {
	network := cluster.FollowReference("network", networkType)
	cluster.ReportErrorIf("the cluster names no subnet",
		cluster.IsUnset("subnetwork"), network.Is("auto_create_subnetworks", "false"))
}

var subnetInAutomaticRangeRule = query.Rule{
	Name:          "gke-subnet-in-automatic-range",
	ResourceTypes: []string{subnetType},
	Requirement:   "A network with automatic subnets, which is the default, keeps 10.128.0.0/9 for them.",
	Remedy:        "Set auto_create_subnetworks = false on the network.",
	SourceURL:     "https://github.com/cloudfoundry/bosh-google-cpi-release/issues/262",
	ErrorMessages: []string{"cannot overlap with 10.128.0.0/9"},
	Run:           checkAutoModeOverlap,
}

func checkAutoModeOverlap(subnet query.Object) {
	isAutoMode := subnet.FindNetwork().Get("auto_create_subnetworks").WithDefault("true").Is("true")
	subnet.ReportErrorIf("$1 overlaps the automatic subnets",
		subnet.Get("ip_cidr_range").AsRanges().AnyOverlapsReserved("10.128.0.0/9"), isAutoMode)
}

var needsAliasRangesRule = query.Rule{
	Name:          "gke-needs-alias-ranges",
	ResourceTypes: clusterAndPoolTypes,
	Requirement: "Private nodes and a maximum of pods per node need a VPC-native cluster, which is the default " +
		"only from google 5.",
	Remedy:    `Set networking_mode = "VPC_NATIVE", and add an ip_allocation_policy block.`,
	SourceURL: moduleURL + "issues/593",
	ErrorMessages: []string{
		"Alias IP addresses are required for private cluster",
		"can only be used if IpAllocationPolicy.UseIpAliases is true",
		"Cannot set max pods constraint on node pool for route-based clusters",
	},
	Run: checkVPCNativeFeatures,
}

func checkVPCNativeFeatures(resource query.Object) {
	requiresVPCNative := query.Any(
		resource.Has("private_cluster_config.enable_private_nodes"),
		resource.Has("default_max_pods_per_node", "max_pods_per_node"))
	resource.ReportErrorIf("$0 is set, and the cluster is based on routes",
		requiresVPCNative, isRoutesBased(findCluster(resource)))
}

// isRoutesBased is true if cluster is not VPC-native. Routes-based is the default before google 5.
func isRoutesBased(cluster query.Object) query.Condition {
	if !cluster.IsResolved() || !cluster.HasProviderVersion("< 5") {
		return cluster.Is("networking_mode", "ROUTES")
	}
	mode := cluster.Get("networking_mode").WithDefault("ROUTES")
	return query.All(cluster.IsUnset("ip_allocation_policy"), mode.Is("ROUTES"), isStandard(cluster))
}

// nonPublicRanges contains the ranges that can be authorized for a private endpoint.
var nonPublicRanges = slices.Concat(query.PrivateRanges, []string{
	"100.64.0.0/10", "192.0.0.0/16", "198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24", "240.0.0.0/4",
})

var privateEndpointRule = query.Rule{
	Name:          "gke-private-endpoint",
	ResourceTypes: clusterTypes,
	Requirement:   "A cluster with only a private endpoint needs authorized networks, all of them private.",
	Remedy:        "Add a master_authorized_networks_config with internal ranges, or keep the public endpoint.",
	SourceURL:     moduleURL + "issues/153",
	ErrorMessages: []string{
		"Master authorized networks must be enabled if private endpoint is enabled",
		"is not a reserved network, which is required for private endpoints",
		"cannot be enabled if private endpoint is enabled",
	},
	Run: checkPrivateEndpoint,
}

func checkPrivateEndpoint(cluster query.Object) {
	isPrivate := query.All(
		cluster.Has("private_cluster_config.enable_private_endpoint"),
		cluster.IsUnset("control_plane_endpoints_config"))
	cluster.ReportErrorIf("the endpoint is private, and no networks are authorized",
		isPrivate, cluster.Get("master_authorized_networks_config").IsAbsent())
	cluster.ReportErrorIf("Google's public ranges cannot reach a private endpoint",
		cluster.Has("master_authorized_networks_config.gcp_public_cidrs_access_enabled"), isPrivate)

	authorizedBlocks, _ := cluster.CollectArgument("master_authorized_networks_config.cidr_blocks", "cidr_block")
	cluster.ReportWarningIf("GKE still refuses that, as it did in 2021",
		"the public range $1 cannot reach a private endpoint",
		query.ParseRanges(authorizedBlocks...).AnyOutside(nonPublicRanges...), isPrivate)
}

var internetEgressRule = query.Rule{
	Name:          "gke-no-way-out",
	ResourceTypes: []string{"helm_release"},
	FailsAt:       diag.Runtime,
	OnlyIf:        "the chart pulls an image from outside Google's registries",
	Requirement:   "Private nodes reach the internet only through Cloud NAT.",
	Remedy: "Add a google_compute_router and a google_compute_router_nat, and let the release wait for " +
		"them.",
	SourceURL:     "https://github.com/cert-manager/cert-manager/issues/5623",
	ErrorMessages: []string{"ErrImagePull"},
	Run:           checkInternetEgress,
}

func checkInternetEgress(release query.Object) {
	if !release.HasNoResources("google_compute_router_nat", "google_compute_route") {
		return
	}
	cluster := release.FindCluster(clusterType)
	release.ReportErrorIf("the nodes are private, and their network has no NAT",
		cluster.Has("private_cluster_config.enable_private_nodes"),
		cluster.FollowReference("network", networkType).WillBeCreated())
}

var natOptionsRule = query.Rule{
	Name:          "gke-nat-options",
	ResourceTypes: []string{"google_compute_router_nat"},
	Requirement: "Cloud NAT takes addresses by their links, secondary range names only with " +
		"LIST_OF_SECONDARY_IP_RANGES, and dynamic ports in powers of two from 32, without endpoint-independent " +
		"mapping.",
	Remedy:        "Mend the argument.",
	SourceURL:     providerURL + "blob/main/website/docs/r/compute_router_nat.html.markdown",
	ErrorMessages: []string{"No secondary IP ranges should be provided"},
	Run:           checkNATOptions,
}

func checkNATOptions(nat query.Object) {
	for _, address := range nat.Get("nat_ips").Elements() {
		isAddressAttribute := query.NewCondition(address.ComputedAttributeName() == "address", address)
		nat.ReportErrorIf("nat_ips holds an address where it needs a self_link",
			query.Any(address.Matches(`^[\d.]+$`), isAddressAttribute))
	}
	for _, subnet := range nat.ListBlocks("subnetwork") {
		sourceKinds := subnet.Get("source_ip_ranges_to_nat").AsList()
		nat.ReportErrorIf("secondary ranges are named, and not asked for",
			subnet.Has("secondary_ip_range_names"), nat.NewLiteral("LIST_OF_SECONDARY_IP_RANGES").IsNoneOf(sourceKinds))
	}

	hasDynamicPorts := nat.Has("enable_dynamic_port_allocation")
	nat.ReportErrorIf("dynamic ports exclude endpoint-independent mapping",
		nat.Has("enable_endpoint_independent_mapping"), hasDynamicPorts)
	for _, limit := range []query.Value{nat.Get("min_ports_per_vm"), nat.Get("max_ports_per_vm")} {
		portCount := limit.AsInt()
		isPowerOfTwo := portCount&(portCount-1) == 0
		isInvalid := portCount > 0 && (portCount < 32 || !isPowerOfTwo)
		nat.ReportErrorIf("$1 is not a power of two from 32", query.NewCondition(isInvalid, limit), hasDynamicPorts)
	}
}
