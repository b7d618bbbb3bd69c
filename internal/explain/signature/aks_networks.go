package signature

import "willapply/internal/diag"

// aksNetworkSignatures match errors related to networks.
var aksNetworkSignatures = []Signature{
	{
		Name:     "aks-services-overlap-subnet",
		Patterns: []string{`ServiceCidrOverlapExistingSubnetsCidr`},
		CapturePatterns: []string{
			`service CIDR (?P<range>[\d./]+) is conflicted with an existing subnet CIDR (?P<subnet>[\d./]+\d)`,
		},
		Cause: "The service range ({range|10.0.0.0/16 unless set}) overlaps a subnet ({subnet|see the message}) of " +
			"the virtual network.",
		Remedy: "Set network_profile.service_cidr outside the network, with dns_service_ip inside that range " +
			"(net_profile_service_cidr and net_profile_dns_service_ip in the Azure/aks module). " +
			"That replaces an existing cluster; there, move or delete the subnet instead.",
		Rules:     []diag.Rule{"aks-service-range-in-subnet", "aks-range-in-use"},
		SourceURL: aksErrorPagesURL + "servicecidroverlapexistingsubnetscidr-error.md",
		Sample: `ServiceCidrOverlapExistingSubnetsCidr: The specified service CIDR 10.0.0.0/16 is conflicted with an ` +
			`existing subnet CIDR 10.0.1.0/24`,
	},
	{
		Name:     "aks-pod-range-full",
		Patterns: []string{`InsufficientSubnetSize|Pre-allocated IPs`, `networkProfile\.podCIDR`},
		Cause:    "The pod range is too small: each node takes a /24 of it, and autoscaled pools count at max_count.",
		Remedy: "Widen network_profile.pod_cidr (a /16 holds 256 nodes), or lower max_count. " +
			"Check whether the plan then replaces the cluster.",
		Rules:     []diag.Rule{"aks-pod-range-too-small"},
		SourceURL: "https://github.com/Azure/AKS-Construction/issues/701",
		Sample: `Pre-allocated IPs 1280 exceeds IPs available 1024 in Subnet Cidr 10.240.100.0/22, Subnet Name ` +
			`networkProfile.podCIDR.`,
	},
	{
		Name:            "aks-subnet-full",
		Patterns:        []string{`\b(InsufficientSubnetSize|SubnetIsFull)\b|Pre-allocated IPs \d+ exceeds`},
		CapturePatterns: []string{`Pre-allocated IPs (?P<need>\d+)`},
		Cause: "The subnet has fewer free addresses than are needed ({need|see the message}). " +
			"Without an overlay, Azure CNI reserves max_pods + 1 for each node, surge nodes and a rotation's " +
			"temporary pool included.",
		Remedy: "Lower max_pods, max_count or upgrade_settings.max_surge, give the pool a larger subnet in " +
			"vnet_subnet_id, or take pods out of the subnet with network_plugin_mode = \"overlay\" or pod_subnet_id.",
		Rules:     []diag.Rule{"aks-subnet-too-small"},
		SourceURL: "https://github.com/Azure/AKS/issues/3653",
		Sample: `InsufficientSubnetSize: Pre-allocated IPs 255 exceeds IPs available 251 in Subnet Cidr ` +
			`10.10.0.0/24`,
	},
	{
		Name:     "aks-subnet-range-invalid",
		Patterns: []string{`Netcfg(InvalidSubnet|SubnetRangeOutsideVnet|SubnetRangesOverlap)`},
		Cause:    "A subnet's range lies outside the virtual network's address space, or overlaps another subnet.",
		Remedy: "Put address_prefixes inside address_space, clear of what `az network vnet subnet list` shows. " +
			"To move ranges, add the new address space beside the old, move the subnets one at a time while they are " +
			"empty, then drop the old.",
		Rules:     []diag.Rule{"aks-range-in-use"},
		SourceURL: aksIssuesURL + "10826",
		Sample:    `Code="NetcfgInvalidSubnet" Message="Subnet 'a' is not valid in virtual network 'b'."`,
	},
	{
		Name:     "aks-route-table-missing",
		Patterns: []string{`ExistingRouteTableNotAssociatedWithSubnet|SubnetNotAssociatedWithNATGateway`},
		Cause: "outbound_type needs a route table (userDefinedRouting) or NAT gateway (userAssignedNATGateway) on " +
			"the nodes' subnet, and it had none when AKS looked.",
		Remedy: "Declare an azurerm_subnet_route_table_association or azurerm_subnet_nat_gateway_association for " +
			"each pool's subnet, and put it in the depends_on of the cluster or pool: a reference to the subnet does " +
			"not wait for it.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"aks-outbound-not-ready", "aks-subnet-without-egress"},
		SourceURL: "https://learn.microsoft.com/azure/aks/egress-outboundtype",
		Sample:    `Code="ExistingRouteTableNotAssociatedWithSubnet"`,
	},
	{
		Name:     "aks-subnet-is-delegated",
		Patterns: []string{`\bSubnetIsDelegated\b`},
		Cause:    "The pool's subnet is delegated to a service, so nodes cannot be put in it.",
		Remedy: "Give vnet_subnet_id a subnet without a delegation, or remove the delegation block from this one if " +
			"that service does not use it.",
		Rules:     []diag.Rule{"aks-subnet-delegated"},
		SourceURL: aksErrorPagesURL + "subnetisdelegated-error.md",
		Sample:    `Code="SubnetIsDelegated"`,
	},
	{
		Name:     "aks-outbound-ports-exhausted",
		Patterns: []string{`InvalidLoadBalancerProfileAllocatedOutboundPorts`},
		Cause: "The nodes, surge nodes included, need more outbound ports than the load balancer has: " +
			"each address gives 64,000.",
		Remedy: "In load_balancer_profile, lower outbound_ports_allocated or raise managed_outbound_ip_count. " +
			"Or lower the pools' max_count.",
		Rules:     []diag.Rule{"aks-outbound-ports"},
		SourceURL: aksErrorPagesURL + "invalidloadbalancerprofileallocatedoutboundports-error.md",
		Sample:    `"code": "InvalidLoadBalancerProfileAllocatedOutboundPorts"`,
	},
	{
		Name:     "aks-network-not-settled",
		Patterns: []string{`VirtualNetworkNotInSucceededState`},
		Cause:    "The virtual network was being changed, or is in a failed state, when AKS tried to use it.",
		Remedy: "Apply again once `az network vnet show -g GROUP -n NAME --query provisioningState` says Succeeded. " +
			"If it recurs, put the network's subnets and peerings in depends_on, and create pools one after another.",
		Retry:     RetryMaybe,
		SourceURL: aksErrorPagesURL + "virtualnetworknotinsucceededstate-error.md",
		Sample:    `Code="VirtualNetworkNotInSucceededState"`,
	},
	{
		Name:     "aks-pod-range-without-overlay",
		Patterns: []string{`.pod_cidr. and .azure. cannot be set together`},
		Cause: "network_profile has a pod_cidr, but Azure CNI without an overlay takes the pods' addresses from a " +
			"subnet.",
		Remedy:    "Set network_plugin_mode = \"overlay\", or leave pod_cidr out.",
		Rules:     []diag.Rule{"aks-plugin-options"},
		SourceURL: aksProviderSourceURL + "services/containers/kubernetes_cluster_resource.go",
		Sample:    "`pod_cidr` and `azure` cannot be set together",
	},
	{
		Name:            "aks-reference-missing",
		Patterns:        []string{`\bInvalidResourceReference\b`},
		CapturePatterns: []string{`Resource (?P<id>/subscriptions/\S+) referenced by`},
		Cause: "Azure cannot use {id|a resource that this one refers to}: it is in another region, not created yet, " +
			"or was moved or deleted.",
		Remedy: "Give the cluster and its virtual network the same location, and take ids such as vnet_subnet_id " +
			"from the resource, so that it is created first. If it was deleted by hand, create it again under the " +
			"same id. A cluster whose network was moved must be rebuilt.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"aks-other-network"},
		SourceURL: aksErrorPagesURL + "invalidresourcereference-error.md",
		Sample: `InvalidResourceReference: Resource /subscriptions/1/subnets/a referenced by resource ` +
			`/subscriptions/1/b was not found.`,
	},
	{
		Name:     "aks-dns-zone-linked-twice",
		Patterns: []string{`cannot be linked to multiple zones with overlapping namespaces`},
		Cause:    "The virtual network is already linked to another private DNS zone of the same name.",
		Remedy: "Keep one zone: use the linked one in private_dns_zone_id and in endpoints, or remove the extra " +
			"azurerm_private_dns_zone_virtual_network_link. For a failed cluster, then run `az aks update -g GROUP " +
			"-n CLUSTER`.",
		SourceURL: aksErrorPagesURL + "createorupdatevirtualnetworklinkfailed-error.md",
		Sample:    `A virtual network cannot be linked to multiple zones with overlapping namespaces.`,
	},
	{
		Name:     "aks-default-route-missing",
		Patterns: []string{`RouteTableMissingDefaultRoute`},
		Cause: "With outbound_type userDefinedRouting, the route table of the nodes' subnet needs a route for " +
			"0.0.0.0/0, and had none when AKS looked.",
		Remedy: "Add an azurerm_route for 0.0.0.0/0 to the firewall or gateway, and put it in the cluster's " +
			"depends_on.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/Azure/caf-terraform-landingzones-accelerator/issues/55",
		Sample: `Code="RouteTableMissingDefaultRouteError" Message="Default route 0.0.0.0/0 missing from route ` +
			`table"`,
	},
}
