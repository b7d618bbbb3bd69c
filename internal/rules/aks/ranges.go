package aks

import (
	"fmt"

	"willapply/internal/analysis/query"
)

const ipPlanningDocsURL = aksDocsURL + "concepts-network-ip-address-planning"

const (
	defaultServiceCIDR = "10.0.0.0/16"
	defaultPodCIDR     = "10.244.0.0/16"
	// managedNetworkCIDR is the address space of the virtual network that AKS creates if vnet_subnet_id is unset.
	managedNetworkCIDR    = "10.224.0.0/12"
	managedNodeSubnetCIDR = "10.224.0.0/16"

	minServicePrefixLength     = 12
	reservedAddressesPerSubnet = 5
	overlayAddressesPerNode    = 256
)

var reservedCIDRs = []string{"169.254.0.0/16", "172.30.0.0/16", "172.31.0.0/16", "192.0.2.0/24"}

var rangeRules = []query.Rule{
	serviceRangeOverlapRule,
	podRangeOverlapRule,
	reservedRangeRule,
	dnsServiceIPRule,
	subnetTooSmallRule,
	podRangeTooSmallRule,
}

func getServiceCIDRs(cluster query.Object) query.Value {
	return cluster.Get("network_profile.service_cidr", "network_profile.service_cidrs")
}

func listServiceRanges(cluster query.Object) query.Ranges {
	return getServiceCIDRs(cluster).WithDefault(defaultServiceCIDR).AsRanges()
}

func usesOverlay(cluster query.Object) bool {
	return cluster.Is("network_profile.network_plugin_mode", "overlay").IsTrue
}

// listPodRanges returns the pod CIDR ranges of a kubenet or overlay cluster. It returns nil for other clusters,
// whose pods use addresses of the virtual network.
func listPodRanges(cluster query.Object) query.Ranges {
	if !getNetworkPlugin(cluster).Is("kubenet").IsTrue && !usesOverlay(cluster) {
		return nil
	}
	return cluster.Get("network_profile.pod_cidr", "network_profile.pod_cidrs").WithDefault(defaultPodCIDR).AsRanges()
}

// listAllSubnetRanges returns the ranges of the subnets in the virtual network of cluster, starting with the
// default pool's subnet.
func listAllSubnetRanges(cluster query.Object) query.Ranges {
	nodeSubnet := findDefaultPoolSubnet(cluster)
	ranges := nodeSubnet.ListSubnetRanges()
	siblings, _ := nodeSubnet.FindNetwork().ListReferrers(subnetType, "virtual_network_name")
	for _, subnet := range siblings {
		ranges = append(ranges, subnet.ListSubnetRanges()...)
	}
	return ranges
}

var serviceRangeOverlapRule = query.Rule{
	Name:          "aks-service-range-in-subnet",
	ResourceTypes: clusterTypes,
	Requirement:   "The service range, which is 10.0.0.0/16 by default, must not overlap a subnet.",
	Remedy:        "Set service_cidr and dns_service_ip outside the virtual network.",
	SourceURL:     errorCodeDocsURL + "servicecidroverlapexistingsubnetscidr-error.md",
	ErrorMessages: []string{"ServiceCidrOverlapExistingSubnetsCidr"},
	Run:           checkServiceRangeOverlap,
}

func checkServiceRangeOverlap(cluster query.Object) {
	serviceRanges := listServiceRanges(cluster)
	nodeRanges := findDefaultPoolSubnet(cluster).ListSubnetRanges()
	if cluster.ReportErrorIf("the service range $1 overlaps the nodes' subnet $2", serviceRanges.AnyOverlaps(nodeRanges)) {
		return
	}
	cluster.ReportWarningIf("that subnet is there when the cluster is created",
		"the service range $1 overlaps the subnet $2",
		serviceRanges.AnyOverlaps(listAllSubnetRanges(cluster)), cluster.WillBeCreated())
}

var podRangeOverlapRule = query.Rule{
	Name:          "aks-pod-range-overlap",
	ResourceTypes: clusterTypes,
	Requirement: "With kubenet or an overlay, the pod range, which is 10.244.0.0/16 by default, must " +
		"overlap neither the nodes' subnet nor the service range.",
	Remedy:        "Set pod_cidr to a free range.",
	SourceURL:     aksDocsURL + "concepts-network-azure-cni-overlay",
	ErrorMessages: []string{"PodCidrOverlapExistingSubnetsCidr", "PodCidrOverlapServiceCidr"},
	Run:           checkPodRangeOverlap,
}

func checkPodRangeOverlap(cluster query.Object) {
	podRanges := listPodRanges(cluster)
	nodeRanges := findDefaultPoolSubnet(cluster).ListSubnetRanges()
	cluster.ReportErrorIf("the pod range $1 overlaps the nodes' subnet $2", podRanges.AnyOverlaps(nodeRanges))
	cluster.ReportErrorIf("the pod range $1 overlaps the service range $2",
		podRanges.AnyOverlaps(listServiceRanges(cluster)))
}

var reservedRangeRule = query.Rule{
	Name:          "aks-reserved-range",
	ResourceTypes: clusterTypes,
	IsCreateOnly:  true,
	Requirement: "AKS keeps 169.254.0.0/16, 172.30.0.0/16, 172.31.0.0/16 and 192.0.2.0/24 for itself, and " +
		"10.224.0.0/12 in a network that it makes. A service range is smaller than a /12.",
	Remedy:        "Take another range.",
	SourceURL:     aksDocsURL + "concepts-network-cni-overview",
	ErrorMessages: []string{"NetworkProfileCIDROverlapVNET"},
	Run:           checkReservedRanges,
}

func checkReservedRanges(cluster query.Object) {
	serviceRanges := listServiceRanges(cluster)
	clusterRanges := append(listPodRanges(cluster), serviceRanges...)

	isReported := cluster.ReportErrorIf("the service range $1 is too large",
		serviceRanges.AnyPrefixLengthOutside(minServicePrefixLength, 32))
	if !isReported {
		isReported = cluster.ReportErrorIf("$1 overlaps a range that AKS reserves",
			clusterRanges.AnyOverlapsReserved(reservedCIDRs...))
	}
	if !isReported {
		cluster.ReportWarningIf("AKS enforces that for subnets too", "$1 overlaps a range that AKS reserves",
			findDefaultPoolSubnet(cluster).ListSubnetRanges().AnyOverlapsReserved(reservedCIDRs...))
	}
	cluster.ReportWarningIf("AKS makes its network there, as it does by default",
		"$1 overlaps the network that AKS makes",
		clusterRanges.AnyOverlapsReserved(managedNetworkCIDR), cluster.IsUnset("default_node_pool.vnet_subnet_id"))
}

var dnsServiceIPRule = query.Rule{
	Name:          "aks-dns-outside-service-range",
	ResourceTypes: clusterTypes,
	Requirement: "service_cidr and dns_service_ip are set together, and the address lies in the range, " +
		"after its first two.",
	Remedy:    "Take it from there: cidrhost(RANGE, 10).",
	SourceURL: errorCodeDocsURL + "dnsserviceipoutofservicecidr-error.md",
	ErrorMessages: []string{
		"DnsServiceIpOutOfServiceCidr",
		"DnsServiceIpConflicting",
		"should all be empty or both should be set",
	},
	Run: checkDNSServiceIP,
}

func checkDNSServiceIP(cluster query.Object) {
	dnsServiceIP := cluster.Get("network_profile.dns_service_ip")
	serviceCIDRs := getServiceCIDRs(cluster)
	if cluster.ReportErrorIf("$0 is set without its partner", isOnlyOneSet(dnsServiceIP, serviceCIDRs)) {
		return
	}
	dnsAddress, isValid := dnsServiceIP.AsIPAddress()
	serviceRanges := serviceCIDRs.AsRanges()
	if !isValid || len(serviceRanges) != 1 {
		return
	}
	serviceRange := serviceRanges[0]
	apiServerAddress := serviceRange.Masked().Addr().Next()
	cluster.ReportErrorIf("dns_service_ip $1 is outside the service range $2",
		query.NewCondition(!serviceRange.Contains(dnsAddress), dnsServiceIP, serviceRange.Value))
	cluster.ReportErrorIf("dns_service_ip $1 is the API server's address in $2",
		query.NewCondition(dnsAddress == apiServerAddress, dnsServiceIP, serviceRange.Value))
}

var subnetTooSmallRule = query.Rule{
	Name:          "aks-subnet-too-small",
	ResourceTypes: clusterAndPoolTypes,
	Requirement: "Without an overlay or a pod subnet, Azure CNI takes an address for each node and each of " +
		"its possible pods. Azure keeps five of a subnet.",
	Remedy:        "Widen the subnet, lower max_pods, or use the overlay mode.",
	SourceURL:     ipPlanningDocsURL,
	ErrorMessages: []string{"InsufficientSubnetSize", "SubnetIsFull"},
	Run:           forEachPool(checkSubnetCapacity),
}

// checkSubnetCapacity sums the addresses that pool and the preceding pools require in the subnet of pool.
// Only the first pool that exceeds the subnet's capacity is reported.
func checkSubnetCapacity(pool query.Object) {
	cluster := findCluster(pool)
	subnet := findNodeSubnet(pool)
	subnetRanges := subnet.ListSubnetRanges()
	podsUseNodeSubnet := query.All(
		getNetworkPlugin(cluster).Is("azure"),
		cluster.IsUnset("network_profile.network_plugin_mode"),
		pool.IsUnset("pod_subnet_id"),
	)
	if len(subnetRanges) != 1 || !podsUseNodeSubnet.IsTrue {
		return
	}
	capacity := subnetRanges[0].AddressCount() - reservedAddressesPerSubnet
	requiredAddresses := 0
	values := query.Values{subnetRanges[0].Value}
	for _, sibling := range listPools(cluster) {
		if findNodeSubnet(sibling) == subnet {
			if float64(requiredAddresses) > capacity {
				return
			}
			nodeCount := getInitialNodeCount(sibling)
			maxPods := sibling.Get("max_pods").WithDefault("30")
			requiredAddresses += nodeCount.AsInt() * (maxPods.AsInt() + 1)
			values = append(values, nodeCount, maxPods)
		}
		if sibling == pool {
			break
		}
	}
	pool.ReportErrorIf(fmt.Sprintf("the subnet $1 has no room for %d nodes and pods", requiredAddresses),
		query.NewCondition(float64(requiredAddresses) > capacity, values...))
}

var podRangeTooSmallRule = query.Rule{
	Name:          "aks-pod-range-too-small",
	ResourceTypes: clusterTypes,
	Requirement: "With an overlay each node takes a /24 of the pod range, and AKS counts each pool at its " +
		"maximum.",
	Remedy:        "Widen pod_cidr.",
	SourceURL:     "https://github.com/Azure/AKS-Construction/issues/701",
	ErrorMessages: []string{"Subnet Name networkProfile.podCIDR"},
	Run:           checkPodRangeCapacity,
}

func checkPodRangeCapacity(cluster query.Object) {
	podRanges := listPodRanges(cluster)
	if len(podRanges) != 1 || !usesOverlay(cluster) {
		return
	}
	nodeCount, poolCounts := sumMaxNodeCounts(cluster)
	exceedsCapacity := float64(nodeCount)*overlayAddressesPerNode > podRanges[0].AddressCount()
	values := append(query.Values{podRanges[0].Value}, poolCounts...)
	cluster.ReportErrorIf(fmt.Sprintf("the pod range $1 has no room for %d nodes", nodeCount),
		query.NewCondition(exceedsCapacity, values...))
}
