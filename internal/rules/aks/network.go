package aks

import (
	"fmt"
	"slices"
	"strings"

	"willapply/internal/analysis/query"
)

const (
	routeTableAssociationType = "azurerm_subnet_route_table_association"

	maxAPIServerPrefixLength = 28
	outboundPortsPerIP       = 64000
)

// associationTypesByOutboundType maps each outbound_type that requires a subnet association to the association's
// resource type.
var associationTypesByOutboundType = map[string]string{
	"userDefinedRouting":     routeTableAssociationType,
	"userAssignedNATGateway": "azurerm_subnet_nat_gateway_association",
}

var networkRules = []query.Rule{
	pluginOptionsRule,
	ciliumRule,
	ipVersionsRule,
	subnetDelegatedRule,
	otherNetworkRule,
	apiServerSubnetRule,
	outboundTypeRule,
	outboundNotReadyRule,
	defaultRouteRule,
	basicLoadBalancerRule,
	outboundPortsRule,
	authorizedRangesRule,
	privateDNSRule,
	gatewaySubnetRule,
}

func getOutboundType(cluster query.Object) query.Value {
	return cluster.Get("network_profile.outbound_type")
}

// listRouteTableAssociations returns the route table associations of the default pool's subnet.
func listRouteTableAssociations(cluster query.Object) []query.Object {
	associations, _ := findDefaultPoolSubnet(cluster).ListReferrers(routeTableAssociationType, "subnet_id")
	return associations
}

var pluginOptionsRule = query.Rule{
	Name:          "aks-plugin-options",
	ResourceTypes: clusterTypes,
	Requirement: "An overlay, Cilium, the policy azure, network_mode and virtual nodes need the plug-in " +
		"azure, which takes a pod range only with an overlay.",
	Remedy:    "Change the plug-in, or drop the option.",
	SourceURL: clusterDocsURL,
	ErrorMessages: []string{
		"NetworkPolicyAzureNotSupportedForKubenet",
		"`pod_cidr` and `azure` cannot be set together",
		"`network_mode` cannot be set if",
		"ACIConnectorRequiresAzureNetworking",
	},
	Run: checkPluginOptions,
}

func checkPluginOptions(cluster query.Object) {
	for _, profile := range cluster.ListBlocks("network_profile") {
		plugin := getNetworkPlugin(cluster)
		requiresAzurePlugin := query.Any(
			profile.Is("network_plugin_mode", "overlay"),
			profile.Get("network_data_plane", "ebpf_data_plane").Is("cilium"),
			profile.Is("network_policy", "azure"),
			profile.Has("network_mode"),
			cluster.Has("aci_connector_linux"),
		)
		cluster.ReportErrorIf("$0 does not go with the plug-in $2", requiresAzurePlugin, plugin.IsNot("azure"))
		cluster.ReportErrorIf("the plug-in azure takes no pod range without an overlay",
			profile.Has("pod_cidr"), plugin.Is("azure"), profile.IsUnset("network_plugin_mode"))
	}
}

var ciliumRule = query.Rule{
	Name:          "aks-cilium-pair",
	ResourceTypes: clusterTypes,
	Requirement: "The policy cilium and advanced network security need the data plane cilium, which takes " +
		"no other policy.",
	Remedy:    `Set network_policy and network_data_plane both to "cilium".`,
	SourceURL: "https://github.com/Azure/bicep-registry-modules/pull/3361",
	ErrorMessages: []string{
		"NetworkPolicyCiliumRequiresCiliumDataplane",
		"CiliumDataplaneRequiresNetworkPolicyCilium",
		"has `security_enabled` set to `true`",
	},
	Run: checkCiliumSettings,
}

func checkCiliumSettings(cluster query.Object) {
	for _, profile := range cluster.ListBlocks("network_profile") {
		dataPlane := profile.Get("network_data_plane", "ebpf_data_plane").WithDefault("azure")
		requiresCilium := query.Any(
			profile.Is("network_policy", "cilium"), profile.Has("advanced_networking.security_enabled"))
		cluster.ReportErrorIf("$0 does not go with the data plane $2", requiresCilium, dataPlane.IsNot("cilium"))
		cluster.ReportErrorIf("the policy $1 does not go with the data plane $2",
			profile.IsNot("network_policy", "cilium"), dataPlane.Is("cilium"))
	}
}

var ipVersionsRule = query.Rule{
	Name:          "aks-ip-versions",
	ResourceTypes: clusterTypes,
	Requirement:   "A cluster has IPv4, with or without IPv6, and two pod or service ranges only with both.",
	Remedy:        `Set ip_versions = ["IPv4", "IPv6"].`,
	SourceURL:     providerSourceURL + "kubernetes_cluster_validate.go",
	ErrorMessages: []string{"`IPv6` alone is not supported", "dual-stack networking must be enabled"},
	Run:           checkIPVersions,
}

func checkIPVersions(cluster query.Object) {
	ipVersions := cluster.Get("network_profile.ip_versions")
	isSingleStack := ipVersions.IsUnset().IsTrue || len(ipVersions.Elements()) == 1
	hasIPv6 := ipVersions.Elements().Any(func(version query.Value) query.Condition { return version.Is("IPv6") })
	cluster.ReportErrorIf("IPv6 alone is not supported", query.NewCondition(isSingleStack, ipVersions), hasIPv6)

	cidrLists := query.Values{cluster.Get("network_profile.pod_cidrs"), cluster.Get("network_profile.service_cidrs")}
	for _, cidrs := range cidrLists {
		cluster.ReportErrorIf("two ranges need two IP versions",
			query.NewCondition(isSingleStack && len(cidrs.Elements()) == 2, cidrs, ipVersions))
	}
}

var subnetDelegatedRule = query.Rule{
	Name:          "aks-subnet-delegated",
	ResourceTypes: clusterAndPoolTypes,
	Requirement:   "The subnet of nodes cannot be delegated to another service.",
	Remedy:        "Give the nodes a subnet of their own.",
	SourceURL:     errorCodeDocsURL + "subnetisdelegated-error.md",
	ErrorMessages: []string{"SubnetIsDelegated"},
	Run:           forEachPool(checkSubnetDelegation),
}

func checkSubnetDelegation(pool query.Object) {
	delegatedService := findNodeSubnet(pool).Get("delegation.service_delegation.name")
	pool.ReportErrorIf("the nodes' subnet is delegated to $1",
		delegatedService.IsNot("Microsoft.ContainerService/managedClusters"), pool.Has("vnet_subnet_id"))
}

var otherNetworkRule = query.Rule{
	Name:          "aks-other-network",
	ResourceTypes: clusterAndPoolTypes,
	Requirement: "The subnets of a cluster's nodes and pods lie in one virtual network, in the cluster's " +
		"region.",
	Remedy:        "Take them all from one network.",
	SourceURL:     aksDocsURL + "create-node-pools",
	ErrorMessages: []string{"InvalidResourceReference"},
	Run:           forEachPool(checkPoolNetwork),
}

func checkPoolNetwork(pool query.Object) {
	cluster := findCluster(pool)
	nodeSubnet := findNodeSubnet(pool)
	networkNames := query.Values{
		findDefaultPoolSubnet(cluster).Get("virtual_network_name"),
		nodeSubnet.Get("virtual_network_name"),
		pool.FollowReference("pod_subnet_id", subnetType).Get("virtual_network_name"),
	}
	pool.ReportErrorIf("the pool's subnets are not in the network of the default pool",
		query.NewCondition(true, pool.Get("vnet_subnet_id")), query.AreInDifferentNetworks(networkNames, networkType))

	networkLocation := nodeSubnet.FindNetwork().Get("location")
	clusterLocation := cluster.Get("location")
	networkRegion := normalizeLocation(networkLocation)
	clusterRegion := normalizeLocation(clusterLocation)
	regionsDiffer := clusterRegion != "" && networkRegion != "" && clusterRegion != networkRegion
	pool.ReportErrorIf("the cluster is in $1, and its network in $2",
		query.NewCondition(regionsDiffer && isDefaultPool(pool), clusterLocation, networkLocation))
}

var apiServerSubnetRule = query.Rule{
	Name:          "aks-api-server-subnet",
	ResourceTypes: clusterTypes,
	Requirement: "The API server's subnet contains no nodes, is at least a /28, and is delegated to " +
		"Microsoft.ContainerService/managedClusters.",
	Remedy:    "Set api_server_access_profile.subnet_id to a dedicated subnet with that delegation.",
	SourceURL: aksDocsURL + "api-server-vnet-integration",
	Run:       checkAPIServerSubnet,
}

func checkAPIServerSubnet(cluster query.Object) {
	subnetID := cluster.Get("api_server_access_profile.subnet_id")
	subnet := subnetID.FindResource(subnetType)
	isNodeSubnet := query.NewCondition(subnet.IsResolved() && subnet == findDefaultPoolSubnet(cluster), subnetID)
	isTooSmall := subnet.ListSubnetRanges().AnyPrefixLengthOutside(0, maxAPIServerPrefixLength)
	if cluster.ReportErrorIf("the API server's subnet $1 is also the node subnet", isNodeSubnet) {
		return
	}
	cluster.ReportErrorIf("the API server's subnet $1 is smaller than a /28", isTooSmall, subnetID.IsSet())
	cluster.ReportWarningIf("neither AKS nor another resource adds the delegation",
		"the API server's subnet has no delegation block", subnet.IsUnset("delegation"), subnetID.IsSet())
}

var outboundTypeRule = query.Rule{
	Name:          "aks-outbound-type",
	ResourceTypes: clusterTypes,
	Requirement: "userDefinedRouting and userAssignedNATGateway need a subnet of your own, " +
		"managedNATGateway a network that AKS makes, and none a cached artifact source. Your own routes exclude " +
		"a load_balancer_profile.",
	Remedy:    "Choose the outbound type that fits the network.",
	SourceURL: aksDocsURL + "egress-outboundtype",
	ErrorMessages: []string{
		"NATGatewayWithManagedVNetNotAllowed",
		"ManagedNATGatewayWithCustomVNetNotAllowed",
		"InvalidUserDefinedRoutingWithLoadBalancerProfile",
		"`bootstrap_profile.0.artifact_source` must be set",
	},
	Run: checkOutboundType,
}

func checkOutboundType(cluster query.Object) {
	outboundType := getOutboundType(cluster)
	subnetID := cluster.Get("default_node_pool.vnet_subnet_id")
	artifactSource := cluster.Get("bootstrap_profile.artifact_source").WithDefault("Direct")
	cluster.ReportErrorIf("the outbound type $1 needs a subnet of your own",
		outboundType.Is("userDefinedRouting", "userAssignedNATGateway"), subnetID.IsUnset())
	cluster.ReportErrorIf("the outbound type $1 is not for a subnet of your own",
		outboundType.Is("managedNATGateway"), subnetID.IsSet())
	cluster.ReportErrorIf("the outbound type $2 takes no load balancer profile",
		cluster.Has("network_profile.load_balancer_profile"), outboundType.Is("userDefinedRouting"),
		cluster.WillBeCreated())
	cluster.ReportErrorIf("the outbound type $1 needs the artifact source Cache",
		outboundType.Is("none"), artifactSource.IsNot("Cache"))
}

var outboundNotReadyRule = query.Rule{
	Name:          "aks-outbound-not-ready",
	ResourceTypes: clusterTypes,
	IsCreateOnly:  true,
	Requirement: "The route table or NAT gateway must be associated with the nodes' subnet before the " +
		"cluster is created.",
	Remedy:        "Declare the subnet association, and add it to the cluster's depends_on.",
	SourceURL:     aksDocsURL + "egress-outboundtype",
	ErrorMessages: []string{"ExistingRouteTableNotAssociatedWithSubnet", "SubnetNotAssociatedWithNATGateway"},
	Run:           checkOutboundAssociation,
}

func checkOutboundAssociation(cluster query.Object) {
	outboundType := getOutboundType(cluster)
	associationType, ok := associationTypesByOutboundType[outboundType.AsString()]
	if !ok {
		return
	}
	subnet := findDefaultPoolSubnet(cluster)
	associations, isComplete := subnet.ListReferrers(associationType, "subnet_id")
	mayHaveInlineTable := associationType == routeTableAssociationType && !subnet.IsUnset("route_table_id_wo").IsTrue
	mayBeAssociated := !isComplete || len(associations) > 0 || mayHaveInlineTable ||
		!cluster.HasNoResources("azapi_update_resource", "azapi_resource_action")
	cluster.ReportErrorIf("outbound_type is $1, and the subnet has no "+associationType,
		query.NewCondition(!mayBeAssociated, outboundType, subnet.AsValue()), subnet.WillBeCreated())
	for _, association := range associations {
		cluster.ReportWarningIf("it gets there first", "the cluster does not wait for $2",
			cluster.IsMissingDependencyOn(association), outboundType.IsSet())
	}
}

var defaultRouteRule = query.Rule{
	Name:          "aks-default-route",
	ResourceTypes: clusterTypes,
	Requirement: "With userDefinedRouting, the default route leads to a virtual appliance or a virtual " +
		"network gateway.",
	Remedy:        "Route 0.0.0.0/0 to your firewall, or use the outbound type loadBalancer.",
	SourceURL:     providerRepositoryURL + "issues/8609",
	ErrorMessages: []string{"RouteTableInvalidNextHop"},
	Run:           checkDefaultRoute,
}

func checkDefaultRoute(cluster query.Object) {
	for _, association := range listRouteTableAssociations(cluster) {
		routeTable := association.FollowReference("route_table_id", "azurerm_route_table")
		routeResources, _ := routeTable.ListReferrers("azurerm_route", "route_table_name")
		for _, route := range append(routeResources, routeTable.ListBlocks("route")...) {
			cluster.ReportErrorIf("the default route leads to $1",
				route.IsNot("next_hop_type", "VirtualAppliance", "VirtualNetworkGateway"),
				route.Is("address_prefix", "0.0.0.0/0"), getOutboundType(cluster).Is("userDefinedRouting"))
		}
	}
}

var basicLoadBalancerRule = query.Rule{
	Name:          "aks-basic-load-balancer",
	ResourceTypes: clusterTypes,
	IsCreateOnly:  true,
	Requirement:   "AKS has not supported the basic load balancer since September 2025.",
	Remedy:        `Set load_balancer_sku = "standard".`,
	SourceURL:     aksDocsURL + "quotas-skus-regions",
	ErrorMessages: []string{"SLBRequiredFor", "only load balancer SKU 'Standard' supports"},
	Run:           checkLoadBalancerSKU,
}

func checkLoadBalancerSKU(cluster query.Object) {
	cluster.ReportErrorIf("the load balancer is $1", cluster.Is("network_profile.load_balancer_sku", "basic"))
}

var outboundPortsRule = query.Rule{
	Name:          "aks-outbound-ports",
	ResourceTypes: clusterTypes,
	Requirement:   "Each node gets a multiple of 8 outbound ports, out of 64,000 for each outbound address.",
	Remedy:        "Lower outbound_ports_allocated, or add addresses.",
	SourceURL:     errorCodeDocsURL + "invalidloadbalancerprofileallocatedoutboundports-error.md",
	ErrorMessages: []string{"AllocatedOutboundPorts"},
	Run:           checkOutboundPorts,
}

func checkOutboundPorts(cluster query.Object) {
	for _, profile := range cluster.ListBlocks("network_profile.load_balancer_profile") {
		portsPerNode := profile.Get("outbound_ports_allocated")
		if cluster.ReportErrorIf("$1 is not a multiple of 8", query.NewCondition(portsPerNode.AsInt()%8 != 0, portsPerNode)) {
			continue
		}
		ipCount := profile.Get("managed_outbound_ip_count").WithDefault("1")
		nodeCount, poolCounts := sumMaxNodeCounts(cluster)
		exceedsCapacity := float64(nodeCount)*portsPerNode.AsNumber() > outboundPortsPerIP*ipCount.AsNumber()
		values := append(query.Values{portsPerNode, ipCount}, poolCounts...)
		cluster.ReportErrorIf(fmt.Sprintf("%d nodes cannot each have $1 ports", nodeCount),
			query.NewCondition(exceedsCapacity, values...),
			profile.IsUnset("outbound_ip_address_ids", "outbound_ip_prefix_ids"))
	}
}

var authorizedRangesRule = query.Rule{
	Name:          "aks-authorized-ranges",
	ResourceTypes: clusterTypes,
	Requirement: "authorized_ip_ranges applies only to a public API server. The Azure CLI also rejects " +
		"private ranges, and 0.0.0.0/32 together with other ranges.",
	Remedy:    "Remove authorized_ip_ranges from a private cluster, and list only public ranges.",
	SourceURL: aksDocsURL + "api-server-authorized-ip-ranges",
	ErrorMessages: []string{
		"Private cluster cannot be enabled with AuthorizedIPRanges",
		"is not allowed with other IP ranges",
	},
	Run: checkAuthorizedRanges,
}

func checkAuthorizedRanges(cluster query.Object) {
	cidrs := cluster.Get("api_server_access_profile.authorized_ip_ranges", "api_server_authorized_ip_ranges")
	isPrivate := cluster.Has("private_cluster_enabled")
	if cluster.ReportErrorIf("a private cluster has authorized ranges", cidrs.IsSet(), isPrivate) {
		return
	}
	ranges := cidrs.AsRanges()
	combinesZeroRange := len(ranges) > 1 && slices.Contains(cidrs.Elements().AsStrings(), "0.0.0.0/32")
	const condition = "the API rejects this, as the Azure CLI does"
	cluster.ReportWarningIf(condition, "0.0.0.0/32 is combined with other ranges",
		query.NewCondition(combinesZeroRange, cidrs))
	hasNoVNetIntegration := cluster.IsUnset(
		"api_server_access_profile.subnet_id", "api_server_access_profile.virtual_network_integration_enabled")
	cluster.ReportWarningIf(condition, "$1 is not a public range",
		ranges.AnyWithin(query.PrivateRanges...), hasNoVNetIntegration)
}

var privateDNSRule = query.Rule{
	Name:          "aks-private-dns",
	ResourceTypes: clusterTypes,
	Requirement: "A private cluster's own DNS zone is called privatelink.REGION.azmk8s.io, after an " +
		"optional subzone. Only such a cluster takes dns_prefix_private_cluster, and one without a zone needs a " +
		"public name.",
	Remedy:    "Name the zone after the cluster's region, or use the zone System and dns_prefix.",
	SourceURL: aksDocsURL + "private-clusters",
	ErrorMessages: []string{
		"`dns_prefix_private_cluster` should only be set",
		"`dns_prefix` should be set if it is not a private cluster",
	},
	Run: checkPrivateDNS,
}

func checkPrivateDNS(cluster query.Object) {
	zoneID := cluster.Get("private_dns_zone_id")
	location := cluster.Get("location")
	isPrivate := cluster.Has("private_cluster_enabled")

	zoneName := zoneID.FindResource(dnsZoneType).Get("name")
	omitsRegion := func(name string) bool {
		region := normalizeLocation(location)
		return !strings.Contains(name, "privatelink."+region+".") && !strings.Contains(name, "private."+region+".")
	}
	cluster.ReportErrorIf("$1 is not the zone of a cluster in $2",
		zoneName.Satisfies(omitsRegion), location.Matches("."), isPrivate)

	hasNoCustomZone := zoneID.WithDefault("System").Is("System", "None")
	cluster.ReportErrorIf("dns_prefix_private_cluster needs a private cluster with a zone of its own",
		cluster.Has("dns_prefix_private_cluster"), query.Any(cluster.IsUnset("private_cluster_enabled"), hasNoCustomZone))
	cluster.ReportErrorIf("the cluster has neither a private zone nor a public name",
		zoneID.Is("None"), cluster.IsUnset("private_cluster_public_fqdn_enabled"), isPrivate)
}

var gatewaySubnetRule = query.Rule{
	Name:          "aks-gateway-subnet",
	ResourceTypes: clusterTypes,
	IsCreateOnly:  true,
	Requirement: "The subnet that AKS creates for an application gateway must be within the cluster's " +
		"virtual network, which is 10.224.0.0/12 by default, and must not overlap another subnet.",
	Remedy:        "Set subnet_cidr to an unused range of that network, such as 10.225.0.0/24.",
	SourceURL:     "https://github.com/Azure/application-gateway-kubernetes-ingress/issues/1386",
	ErrorMessages: []string{"IngressAppGwAddonConfigInvalidSubnetCIDR"},
	Run:           checkGatewaySubnet,
}

func checkGatewaySubnet(cluster query.Object) {
	gatewayRanges := cluster.Get("ingress_application_gateway.subnet_cidr").AsRanges()
	if len(gatewayRanges) == 0 {
		return
	}
	conflictsWithManagedNetwork := query.Any(
		gatewayRanges.AnyOutside(managedNetworkCIDR), gatewayRanges.AnyOverlapsReserved(managedNodeSubnetCIDR))
	cluster.ReportErrorIf("the gateway's subnet $1 is not an unused range of the virtual network that AKS creates",
		conflictsWithManagedNetwork, cluster.IsUnset("default_node_pool.vnet_subnet_id"))
	cluster.ReportErrorIf("the gateway's subnet $1 overlaps $2", gatewayRanges.AnyOverlaps(listAllSubnetRanges(cluster)))

	addressSpace := findDefaultPoolSubnet(cluster).FindNetwork().Get("address_space")
	networkRanges := addressSpace.AsRanges()
	areAllRangesKnown := len(networkRanges) > 0 && len(networkRanges) >= len(addressSpace.Elements())
	isOutsideNetwork := areAllRangesKnown && !gatewayRanges.AnyOverlaps(networkRanges).IsTrue
	cluster.ReportErrorIf("the gateway's subnet $1 is outside the cluster's network",
		query.NewCondition(isOutsideNetwork, gatewayRanges[0].Value))
}
