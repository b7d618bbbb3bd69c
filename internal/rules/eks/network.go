package eks

import (
	"slices"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/schema"
)

// unsupportedZoneIDs lists the availability zones in which EKS does not run control planes.
var unsupportedZoneIDs = []string{"use1-az3", "usw1-az2", "cac1-az3"}

var networkRules = []query.Rule{
	zoneCountRule,
	controlPlaneZonesRule,
	subnetZoneRule,
	singleVPCRule,
	serviceRangeRule,
	prefixLengthRule,
	ipv6SubnetsRule,
	publicAddressesRule,
	egressRoutesRule,
	natGatewaySubnetRule,
	fargateSubnetsRule,
	privateDNSRule,
	endpointAccessRule,
	publicAccessRangesRule,
	securityGroupDescriptionRule,
}

var zoneCountRule = query.Rule{
	Name:          "eks-one-zone",
	ResourceTypes: clusterTypes,
	Requirement:   "The subnets of a cluster must lie in at least two availability zones, except on an Outpost.",
	Remedy:        "Add a subnet in another zone.",
	SourceURL:     userGuideURL + "network-reqs.html",
	ErrorMessages: []string{"Subnets specified must be in at least two different AZs"},
	Run:           checkZoneCount,
}

func checkZoneCount(cluster query.Object) {
	subnetIDs := getSubnetIDs(cluster)
	hasOneSubnet := query.NewCondition(len(subnetIDs.Elements()) == 1, subnetIDs)
	if cluster.ReportErrorIf("the cluster has only one subnet", hasOneSubnet, isRegional(cluster)) {
		return
	}
	for _, key := range []schema.Key{"availability_zone", "availability_zone_id"} {
		zones, _ := subnetIDs.CollectFromReferenced(subnetType, key)
		slices.Reverse(zones) // The finding is located at the first value, which must be the last subnet's zone.
		cluster.ReportErrorIf("all subnets of the cluster are in the zone $1",
			zones.AreAllEqual(), query.NewCondition(true, subnetIDs), isRegional(cluster))
	}
}

var controlPlaneZonesRule = query.Rule{
	Name:          "eks-zone-without-control-plane",
	ResourceTypes: clusterTypes,
	IsCreateOnly:  true,
	Requirement:   "No subnet of a cluster may lie in the zones use1-az3, usw1-az2 and cac1-az3. Nodes may.",
	Remedy:        "Leave that subnet out of vpc_config.",
	SourceURL:     userGuideURL + "network-reqs.html",
	ErrorMessages: []string{"UnsupportedAvailabilityZoneException"},
	Run:           checkControlPlaneZones,
}

func checkControlPlaneZones(cluster query.Object) {
	for _, subnet := range findSubnets(cluster) {
		cluster.ReportErrorIf("EKS has no control plane in $1",
			subnet.Is("availability_zone_id", unsupportedZoneIDs...))
		cluster.ReportWarningIf("that is your account's name for use1-az3, as it often is",
			"EKS has no control plane in $1", subnet.Is("availability_zone", "us-east-1e"))
	}
}

var subnetZoneRule = query.Rule{
	Name:          "eks-zone-outside-region",
	ResourceTypes: []string{subnetType},
	Requirement: "A subnet lies in a zone of its provider's region, which availability_zone gives by name and " +
		"availability_zone_id by id.",
	Remedy:        "Take the zones from the data source aws_availability_zones.",
	SourceURL:     "https://github.com/TheSudoYT/terraform-aws-palworld/issues/9",
	ErrorMessages: []string{"for parameter availabilityZone"},
	Run:           checkSubnetZone,
}

func checkSubnetZone(subnet query.Object) {
	zone := subnet.Get("availability_zone")
	region := subnet.Get("region")
	if region.IsAbsent().IsTrue {
		region = subnet.Provider().Get("region")
	}
	if !subnet.ReportErrorIf("$1 is a region, not a zone", zone.Matches(`^[a-z]{2}-[a-z]+-\d$`)) {
		isOutsideRegion := zone.Satisfies(func(name string) bool { return !strings.HasPrefix(name, region.AsString()) })
		subnet.ReportErrorIf("the zone $1 is not in the region $2", isOutsideRegion, region.Matches("."))
	}
	subnet.ReportErrorIf("$1 is the name of a zone, not its id",
		subnet.Get("availability_zone_id").Matches(`^[a-z]{2}-[a-z]+-\d[a-z]$`))
}

var singleVPCRule = query.Rule{
	Name:          "eks-other-vpc",
	ResourceTypes: []string{clusterType, nodeGroupType, fargateProfileType},
	Requirement: "The subnets of a cluster and of its nodes must be in one VPC. Its security groups must " +
		"be in that VPC or associated with it. A security group without vpc_id is in the default VPC.",
	Remedy:    "Use only subnets and security groups of the cluster's VPC.",
	SourceURL: "https://github.com/pulumi/pulumi-eks/issues/517",
	ErrorMessages: []string{
		"are not in the same VPC as the subnets",
		"subnets must belong to cluster's vpc",
		"must belong to the same VPC",
	},
	Run: checkSingleVPC,
}

func checkSingleVPC(resource query.Object) {
	subnetVPCs := collectVPCIDs(getSubnetIDs(resource), subnetType)
	if resource.Type() != clusterType {
		clusterVPCs := collectVPCIDs(getSubnetIDs(findCluster(resource)), subnetType)
		// A cluster that spans several VPCs has its own finding.
		if !query.AreInDifferentNetworks(clusterVPCs, vpcType).IsTrue {
			resource.ReportErrorIf("the nodes' subnet is in $2, and the cluster in $3",
				query.NewCondition(true, getSubnetIDs(resource)),
				query.AreInDifferentNetworks(append(clusterVPCs, subnetVPCs...), vpcType))
		}
		return
	}

	var securityGroupVPCs query.Values
	if resource.HasNoResources("aws_vpc_security_group_vpc_association") {
		securityGroupVPCs = collectVPCIDs(resource.Get("vpc_config.security_group_ids"), "aws_security_group")
	}
	resource.ReportErrorIf("vpc_config references two VPCs, $1 and $2",
		query.AreInDifferentNetworks(append(subnetVPCs, securityGroupVPCs...), vpcType))

	usesDeclaredVPC := subnetVPCs.Any(func(vpcID query.Value) query.Condition {
		return query.NewCondition(vpcID.FindResource(vpcType).IsResolved(), vpcID)
	})
	resource.ReportErrorIf("the security group has no vpc_id",
		securityGroupVPCs.Any(query.Value.IsAbsent), usesDeclaredVPC)
}

var serviceRangeRule = query.Rule{
	Name:          "eks-service-range-in-vpc",
	ResourceTypes: clusterTypes,
	Requirement:   "The service range must not overlap the cluster's VPC, and an IPv6 cluster takes none.",
	Remedy:        "Take it from another private block, or leave it to EKS.",
	SourceURL:     "https://docs.aws.amazon.com/eks/latest/APIReference/API_KubernetesNetworkConfigRequest.html",
	Run:           checkServiceRange,
}

func checkServiceRange(cluster query.Object) {
	serviceRange := cluster.Get("kubernetes_network_config.service_ipv4_cidr")
	if cluster.ReportErrorIf("an IPv6 cluster has an IPv4 service range", serviceRange.IsSet(), usesIPv6(cluster)) {
		return
	}
	cluster.ReportErrorIf("the service range $1 overlaps the VPC's $2",
		serviceRange.AsRanges().AnyOverlaps(query.ListNetworkRanges(findSubnets(cluster))))
}

func usesIPv6(cluster query.Object) query.Condition {
	return cluster.Is("kubernetes_network_config.ip_family", "ipv6")
}

var prefixLengthRule = query.Rule{
	Name:          "eks-range-size",
	ResourceTypes: []string{"aws_vpc", subnetType},
	Requirement:   "A VPC and its subnets are from /16 to /28.",
	Remedy:        "Give it a size within those bounds.",
	SourceURL:     "https://docs.aws.amazon.com/vpc/latest/userguide/subnet-sizing.html",
	ErrorMessages: []string{"InvalidVpc.Range", "InvalidSubnet.Range"},
	Run:           checkPrefixLength,
}

func checkPrefixLength(resource query.Object) {
	resource.ReportErrorIf("$1 is not a size that AWS allows",
		resource.Get("cidr_block").AsRanges().AnyPrefixLengthOutside(16, 28))
}

var ipv6SubnetsRule = query.Rule{
	Name:          "eks-ipv6-subnets",
	ResourceTypes: []string{clusterType, nodeGroupType},
	Requirement: "The subnets of an IPv6 cluster need an IPv6 range, and those of its nodes must assign addresses " +
		"from it.",
	Remedy:    "Set ipv6_cidr_block and assign_ipv6_address_on_creation.",
	SourceURL: userGuideURL + "network-reqs.html",
	Run:       checkIPv6Subnets,
}

func checkIPv6Subnets(resource query.Object) {
	isIPv6 := usesIPv6(findCluster(resource))
	if !isIPv6.IsTrue {
		return
	}
	for _, subnet := range findSubnets(resource) {
		hasNoRange := subnet.IsUnset("ipv6_cidr_block", "ipv6_ipam_pool_id")
		if resource.ReportErrorIf("a subnet of an IPv6 cluster has no IPv6 range", hasNoRange, isIPv6) {
			continue
		}
		if resource.Type() == nodeGroupType {
			resource.ReportErrorIf("the nodes' subnet assigns no IPv6 addresses",
				subnet.IsUnset("assign_ipv6_address_on_creation"), isIPv6)
		}
	}
}

var publicAddressesRule = query.Rule{
	Name:          "eks-public-subnet-without-addresses",
	ResourceTypes: nodeGroupTypes,
	Requirement:   "Nodes in a subnet that routes to an internet gateway need public addresses.",
	Remedy:        "Set map_public_ip_on_launch = true, or put the nodes in private subnets.",
	SourceURL:     userGuideURL + "managed-node-groups.html",
	ErrorMessages: []string{"Ec2SubnetInvalidConfiguration"},
	Run:           checkPublicAddresses,
}

func checkPublicAddresses(nodeGroup query.Object) {
	templateMayAssignAddress := !nodeGroup.IsUnset("launch_template").IsTrue &&
		!findLaunchTemplate(nodeGroup).IsUnset("network_interfaces.associate_public_ip_address").IsTrue
	if templateMayAssignAddress {
		return
	}
	for _, subnet := range findSubnets(nodeGroup) {
		if assignsNoAddress := subnet.IsUnset("map_public_ip_on_launch"); assignsNoAddress.IsTrue {
			nodeGroup.ReportErrorIf("the nodes' subnet is public, and gives them no public address",
				assignsNoAddress, isPublicSubnet(subnet), query.NewCondition(true, getSubnetIDs(nodeGroup)))
		}
	}
}

var egressRoutesRule = query.Rule{
	Name:          "eks-no-way-out",
	ResourceTypes: nodeGroupTypes,
	Requirement: "Nodes join only if they reach the cluster, EC2 and the image registry: through a NAT gateway, " +
		"an internet gateway or VPC endpoints.",
	Remedy:        "Associate the subnet with a route table that leads to a NAT gateway.",
	SourceURL:     userGuideURL + "network-reqs.html",
	ErrorMessages: []string{"Instances failed to join the kubernetes cluster"},
	Run:           checkEgressRoutes,
}

func checkEgressRoutes(nodeGroup query.Object) {
	subnets := findSubnets(nodeGroup)
	hasNodes := nodeGroup.Get("scaling_config.desired_size").AsInt() > 0
	if len(subnets) == 0 || !hasNodes || !nodeGroup.HasNoResources("aws_vpc_endpoint") {
		return
	}
	var isolationConditions []query.Condition
	for _, subnet := range subnets {
		isolationConditions = append(isolationConditions, hasNoRoutes(subnet))
	}
	subnetEvidence := query.NewCondition(true, getSubnetIDs(nodeGroup))
	areAllIsolated := query.All(isolationConditions...)
	if nodeGroup.ReportErrorIf("the nodes' subnets have no route out", areAllIsolated, subnetEvidence) {
		return
	}
	nodeGroup.ReportWarningIf("a node lands there", "one of the nodes' subnets has no route out",
		query.Any(isolationConditions...), subnetEvidence)
}

var natGatewaySubnetRule = query.Rule{
	Name:          "eks-nat-in-private-subnet",
	ResourceTypes: []string{"aws_nat_gateway"},
	OnlyIf:        "anything relies on it to reach the internet",
	Requirement:   "A public NAT gateway works only from a subnet that routes to an internet gateway.",
	Remedy:        "Put it in a public subnet.",
	SourceURL:     userGuideURL + "network-reqs.html",
	ErrorMessages: []string{"Instances failed to join the kubernetes cluster"},
	Run:           checkNATGatewaySubnet,
}

func checkNATGatewaySubnet(gateway query.Object) {
	routes, _ := listRoutes(gateway.FollowReference("subnet_id", subnetType))
	for _, route := range routes {
		if gatewayID := route.Get("nat_gateway_id"); gatewayID.FindResource("aws_nat_gateway") == gateway {
			gateway.ReportErrorIf("the NAT gateway lies in a subnet that routes to it",
				gateway.Has("subnet_id"),
				query.NewCondition(true, gatewayID),
				gateway.Get("connectivity_type").WithDefault("public").Is("public"))
		}
	}
}

var fargateSubnetsRule = query.Rule{
	Name:          "eks-fargate-public-subnet",
	ResourceTypes: []string{fargateProfileType},
	Requirement:   "Fargate runs only in private subnets.",
	Remedy:        "List only subnets without a route to an internet gateway.",
	SourceURL:     userGuideURL + "fargate-profile.html",
	ErrorMessages: []string{"provided in Fargate Profile is not a private subnet"},
	Run:           checkFargateSubnets,
}

func checkFargateSubnets(profile query.Object) {
	for _, subnet := range findSubnets(profile) {
		subnetEvidence := query.NewCondition(true, getSubnetIDs(profile), subnet.AsValue())
		if profile.ReportErrorIf("$2 is a public subnet", subnetEvidence, isPublicSubnet(subnet)) {
			return
		}
	}
}

var privateDNSRule = query.Rule{
	Name:          "eks-vpc-dns",
	ResourceTypes: clusterTypes,
	OnlyIf:        "nodes are to join through it",
	Requirement: "The private endpoint is resolved only in a VPC with DNS support and DNS host names, which are " +
		"off by default.",
	Remedy:        "Set enable_dns_hostnames = true.",
	SourceURL:     userGuideURL + "cluster-endpoint.html",
	ErrorMessages: []string{"Instances failed to join the kubernetes cluster"},
	Run:           checkPrivateDNS,
}

func checkPrivateDNS(cluster query.Object) {
	subnets := findSubnets(cluster)
	if len(subnets) == 0 {
		return
	}
	vpc := subnets[0].FindNetwork()
	cluster.ReportErrorIf("the VPC has $0 off, and the cluster only a private endpoint",
		query.Any(vpc.Is("enable_dns_support", "false"), vpc.IsUnset("enable_dns_hostnames")),
		cluster.Is("vpc_config.endpoint_public_access", "false"))
}

var endpointAccessRule = query.Rule{
	Name:          "eks-no-endpoint",
	ResourceTypes: clusterTypes,
	Requirement:   "A cluster needs a public or a private endpoint. The private one is off by default.",
	Remedy:        "Set endpoint_private_access = true.",
	SourceURL:     userGuideURL + "cluster-endpoint.html",
	ErrorMessages: []string{"Private and public endpoint access cannot be false"},
	Run:           checkEndpointAccess,
}

func checkEndpointAccess(cluster query.Object) {
	cluster.ReportErrorIf("both endpoints of the cluster are off",
		cluster.Is("vpc_config.endpoint_public_access", "false"),
		cluster.IsUnset("vpc_config.endpoint_private_access"))
}

var publicAccessRangesRule = query.Rule{
	Name:          "eks-public-access-ranges",
	ResourceTypes: clusterTypes,
	Requirement: "public_access_cidrs takes only public ranges. Without a private endpoint, they must hold the " +
		"addresses from which nodes come.",
	Remedy:        "List public ranges, and set endpoint_private_access = true.",
	SourceURL:     userGuideURL + "cluster-endpoint.html",
	ErrorMessages: []string{"are not allowed in publicAccessCidrs", "Instances failed to join the kubernetes cluster"},
	Run:           checkPublicAccessRanges,
}

func checkPublicAccessRanges(cluster query.Object) {
	cidrs := cluster.Get("vpc_config.public_access_cidrs")
	ranges := cidrs.AsRanges()
	hasPublicEndpoint := cluster.Get("vpc_config.endpoint_public_access").WithDefault("true").Is("true")
	if cluster.ReportErrorIf("$1 is not a public range", ranges.AnyWithin(query.PrivateRanges...), hasPublicEndpoint) {
		return
	}
	if len(ranges) == 0 || len(ranges) < len(cidrs.Elements()) {
		return // An unknown range may contain the nodes' addresses.
	}
	nodeGroups, _ := cluster.ListReferrers(nodeGroupType, "cluster_name")
	isRestricted := !ranges.Any(func(cidr query.Range) bool { return cidr.Bits() < 8 }).IsTrue
	cluster.ReportWarningIf("the nodes' own addresses are not among them",
		"the nodes must use the public endpoint, which only $1 may reach",
		query.NewCondition(isRestricted && len(nodeGroups) > 0, cidrs),
		hasPublicEndpoint,
		cluster.IsUnset("vpc_config.endpoint_private_access"))
}

var securityGroupDescriptionRule = query.Rule{
	Name: "eks-group-description",
	ResourceTypes: []string{
		"aws_security_group",
		"aws_vpc_security_group_ingress_rule",
		"aws_vpc_security_group_egress_rule",
	},
	Requirement: "The description of a security group or rule holds only ASCII letters, digits, spaces and " +
		"._-:/()#,@[]+=&;{}!$*.",
	Remedy:    "Remove the other characters, such as apostrophes and long dashes.",
	SourceURL: "https://github.com/cds-snc/notification-terraform/pull/561",
	ErrorMessages: []string{
		"Invalid security group description",
		"Invalid rule description",
		"Character sets beyond ASCII are not supported",
	},
	Run: checkSecurityGroupDescription,
}

func checkSecurityGroupDescription(resource query.Object) {
	format := query.StringFormat{Pattern: `[-\w. :/()#,@\[\]+=&;{}!$*]*`, MaxLength: 255}
	resource.ReportErrorIf("$1 is not a valid description", resource.Get("description").ViolatesFormat(format))
}
