package eks

import (
	"fmt"
	"slices"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
	"willapply/internal/live/aws"
	"willapply/internal/textfmt"
)

var liveNetworkRules = []query.Rule{
	networkExistenceRule,
	dataSourceMatchesRule,
	listedSubnetsRule,
	subnetOverlapRule,
	freeAddressesRule,
	instanceOfferingsRule,
}

var networkExistenceRule = query.Rule{
	Name:          "eks-network-missing",
	ResourceTypes: []string{clusterType, nodeGroupType, fargateProfileType, subnetType, "aws_security_group"},
	IsLive:        true,
	Requirement: "A subnet or a VPC that is named by its id must exist in the region, and belong to the account " +
		"or be shared with it.",
	Remedy:        "Mend the id, the region or the credentials.",
	SourceURL:     userGuideURL + "network-reqs.html",
	ErrorMessages: []string{"InvalidSubnetID.NotFound", "InvalidVpcID.NotFound"},
	Run:           checkNetworkExistence,
}

func checkNetworkExistence(resource query.Object) {
	if vpcID := resource.Get("vpc_id"); !vpcID.IsAbsent().IsTrue {
		checkVPCExistence(resource, vpcID)
		return
	}
	// Live rules do not run on an unchanged cluster, so its subnets are bound here.
	if cluster := findCluster(resource); cluster.IsResolved() && cluster != resource {
		bindSubnets(cluster)
	}
	for _, id := range bindSubnets(resource).missingIDs {
		isDeclared := id.FindResource(subnetType, "aws_default_subnet").IsResolved()
		resource.ReportErrorIf("the account has no subnet $1 in the region", query.NewCondition(!isDeclared, id))
	}
}

func checkVPCExistence(resource query.Object, id query.Value) {
	bindVPC(resource, id)
	if id.AsString() == "" || id.FindResource(vpcType, "aws_default_vpc").IsResolved() {
		return
	}
	vpcs, ok := fetchByID(resource, aws.Client.ListVPCs, "vpc-id", id.AsString())
	resource.ReportErrorIf("the account has no VPC $1 in the region", query.NewCondition(ok && len(vpcs) == 0, id))
}

var dataSourceMatchesRule = query.Rule{
	Name:          "eks-look-up-fails",
	ResourceTypes: []string{"data.aws_vpc", "data.aws_subnet", "data.aws_iam_role"},
	IsLive:        true,
	FailsAt:       diag.Plan,
	Requirement:   "A data source for one VPC, subnet or role must find exactly one.",
	Remedy:        "Mend its arguments, the region or the credentials.",
	SourceURL:     providerRepositoryURL + "blob/main/website/docs/d/subnet.html.markdown",
	Run:           checkDataSourceMatches,
}

func checkDataSourceMatches(dataSource query.Object) {
	matchCount, ok := countMatches(dataSource)
	dataSource.ReportErrorIf(fmt.Sprintf("the account has %d matches for the look-up", matchCount),
		query.NewCondition(ok && matchCount != 1, dataSource.AsValue()))
}

// countMatches returns the number of objects that an aws_vpc, aws_subnet or aws_iam_role data source will match.
func countMatches(dataSource query.Object) (matchCount int, ok bool) {
	switch dataSource.Type() {
	case "data.aws_vpc":
		vpcs, ok := fetchDataSourceMatches(dataSource, aws.Client.ListVPCs)
		return len(vpcs), ok
	case "data.aws_subnet":
		subnets, ok := fetchDataSourceMatches(dataSource, aws.Client.ListSubnets)
		return len(subnets), ok
	}
	roleName := dataSource.Get("name").AsString()
	if roleName == "" || !dataSource.IsReadWhilePlanning() {
		return 0, false
	}
	role, ok := queryAccountWith(dataSource, aws.Client.GetRole, roleName)
	if role.Exists {
		return 1, ok
	}
	return 0, ok
}

var listedSubnetsRule = query.Rule{
	Name:          "eks-listed-subnets",
	ResourceTypes: clusterTypes,
	IsLive:        true,
	IsCreateOnly:  true,
	Requirement: "The subnets that aws_subnets finds for a cluster must lie in at least two zones, and none in " +
		"use1-az3, usw1-az2 or cac1-az3.",
	Remedy:    "Mend the data source's filters. One on availability-zone-id leaves a zone out.",
	SourceURL: userGuideURL + "network-reqs.html",
	ErrorMessages: []string{
		"Subnets specified must be in at least two different AZs",
		"UnsupportedAvailabilityZoneException",
	},
	Run: checkListedSubnets,
}

func checkListedSubnets(cluster query.Object) {
	subnetIDs := getSubnetIDs(cluster)
	lookup := fetchSubnets(cluster)
	if !lookup.isComplete || subnetIDs.ComputedAttributeName() != "ids" || !isRegional(cluster).IsTrue {
		return
	}
	zoneIDs := map[string]bool{}
	for _, subnet := range lookup.subnets {
		zoneIDs[subnet.ZoneID] = true
	}
	cluster.ReportErrorIf("the look-up finds subnets in "+textfmt.FormatCount(len(zoneIDs), "zone"),
		query.NewCondition(len(zoneIDs) < 2, subnetIDs))
	for _, zoneID := range unsupportedZoneIDs {
		cluster.ReportErrorIf("the look-up finds a subnet in "+zoneID+", where EKS has no control plane",
			query.NewCondition(zoneIDs[zoneID], subnetIDs))
	}
}

var subnetOverlapRule = query.Rule{
	Name:          "eks-subnet-range-taken",
	ResourceTypes: []string{subnetType},
	IsLive:        true,
	IsCreateOnly:  true,
	Requirement:   "A new subnet must not overlap one that its VPC already has.",
	Remedy:        "Give it a free range, or import the existing subnet.",
	SourceURL:     "https://docs.aws.amazon.com/vpc/latest/userguide/subnet-sizing.html",
	ErrorMessages: []string{"InvalidSubnet.Conflict"},
	Run:           checkSubnetOverlap,
}

func checkSubnetOverlap(subnet query.Object) {
	ranges := subnet.Get("cidr_block").AsRanges()
	if !subnet.IsNew() || len(ranges) == 0 {
		return
	}
	vpc, ok := fetchVPC(subnet, subnet.Get("vpc_id"))
	if !ok {
		return
	}
	existingSubnets, _ := fetchByID(subnet, aws.Client.ListSubnets, "vpc-id", vpc.ID)
	for _, existing := range existingSubnets {
		if isInState, _ := subnet.FindInState(existing.ID, "id", subnetType); isInState {
			continue
		}
		description := query.EscapePlaceholders(existing.ID + ", " + existing.CIDRBlock)
		overlaps := ranges.AnyOverlaps(subnet.NewLiteral(existing.CIDRBlock).AsRanges())
		if subnet.ReportErrorIf("the range $1 overlaps the existing "+description, overlaps) {
			return
		}
	}
}

// minFreeAddresses is the number of free IP addresses that EKS requires in each subnet of a cluster.
const minFreeAddresses = 6

var freeAddressesRule = query.Rule{
	Name:          "eks-free-addresses",
	ResourceTypes: []string{clusterType, nodeGroupType},
	IsLive:        true,
	IsCreateOnly:  true,
	Requirement:   "Each subnet of a cluster needs six free addresses, and each node at least one.",
	Remedy:        "Choose subnets with more room.",
	SourceURL:     userGuideURL + "network-reqs.html",
	ErrorMessages: []string{"InsufficientFreeAddresses"},
	Run:           checkFreeAddresses,
}

func checkFreeAddresses(resource query.Object) {
	if !resource.IsNew() {
		return
	}
	lookup := fetchSubnets(resource)
	totalFreeCount := 0
	for _, subnet := range lookup.subnets {
		totalFreeCount += subnet.FreeAddressCount
		if resource.Type() == clusterType && subnet.FreeAddressCount < minFreeAddresses {
			resource.ReportWarningIf("EKS holds to that, as its guide says",
				fmt.Sprintf("the subnet in %s has %s free, and EKS asks for %d",
					query.EscapePlaceholders(subnet.Zone), formatAddressCount(subnet.FreeAddressCount), minFreeAddresses),
				query.NewCondition(true, subnet.reference))
		}
	}

	condition := ""
	if resource.Destroys(nodeGroupType, "aws_autoscaling_group", "aws_instance") {
		condition = "the old nodes do not free theirs in time"
	}
	desiredSize := resource.Get("scaling_config.desired_size")
	exceedsCapacity := lookup.isComplete && len(lookup.subnets) > 0 && desiredSize.AsInt() > totalFreeCount
	resource.ReportWarningIf(condition,
		"$1 nodes do not fit into subnets with "+formatAddressCount(totalFreeCount)+" free",
		query.NewCondition(exceedsCapacity, desiredSize, getSubnetIDs(resource)))
}

func formatAddressCount(count int) string {
	if count == 1 {
		return "1 address"
	}
	return fmt.Sprint(count, " addresses")
}

var instanceOfferingsRule = query.Rule{
	Name:          "eks-instance-not-offered",
	ResourceTypes: nodeGroupTypes,
	IsLive:        true,
	IsCreateOnly:  true,
	Requirement:   "The instance types of a node group must be offered in the zones of its subnets.",
	Remedy:        "Choose another type or other subnets. See aws ec2 describe-instance-type-offerings.",
	SourceURL:     "https://github.com/eksctl-io/eksctl/issues/6461",
	ErrorMessages: []string{"is not supported in your requested Availability Zone"},
	Run:           checkInstanceOfferings,
}

func checkInstanceOfferings(nodeGroup query.Object) {
	if !nodeGroup.IsNew() {
		return
	}
	type missingOffering struct {
		instanceType query.Value
		location     string
	}
	var missingOfferings []missingOffering
	zones, hasAllZones := listNodeZones(nodeGroup)
	// The failure is certain if the group starts nodes and no instance type is offered in any of its zones.
	isFailureCertain := nodeGroup.Get("scaling_config.desired_size").AsInt() > 0
	for _, instanceType := range listInstanceTypes(nodeGroup) {
		var offerings []aws.Offering
		var ok bool
		if instanceType.AsString() != "" {
			offerings, ok = queryAccountWith(nodeGroup, aws.Client.ListOfferings, instanceType.AsString())
		}
		if !ok {
			isFailureCertain = false
			continue
		}
		if len(offerings) == 0 {
			missingOfferings = append(missingOfferings, missingOffering{instanceType, "the region"})
			continue
		}
		missingZones := slices.DeleteFunc(slices.Clone(zones), func(zone string) bool {
			return slices.Contains(offerings, aws.Offering{Zone: zone})
		})
		isFailureCertain = isFailureCertain && hasAllZones && len(missingZones) == len(zones)
		if len(missingZones) > 0 {
			location := textfmt.FormatList(missingZones, "or")
			missingOfferings = append(missingOfferings, missingOffering{instanceType, location})
		}
	}

	condition := "EKS tries that type there"
	if isFailureCertain {
		condition = ""
	}
	for _, missing := range missingOfferings {
		nodeGroup.ReportWarningIf(condition, "$1 is not offered in "+query.EscapePlaceholders(missing.location),
			query.NewCondition(true, missing.instanceType))
	}
}

// listInstanceTypes returns the instance types of nodeGroup: instance_types, the launch template's, or the default.
func listInstanceTypes(nodeGroup query.Object) query.Values {
	instanceTypes := nodeGroup.Get("instance_types")
	if !instanceTypes.IsUnset().IsTrue {
		return instanceTypes.AsList()
	}
	if nodeGroup.IsUnset("launch_template").IsTrue {
		return query.Values{instanceTypes.WithDefault(defaultInstanceType)}
	}
	return query.Values{findLaunchTemplate(nodeGroup).Get("instance_type")}
}

// listNodeZones returns the sorted availability zones of the existing and the declared subnets of nodeGroup.
// isComplete is false if nodeGroup may have a subnet in another zone.
func listNodeZones(nodeGroup query.Object) (zones []string, isComplete bool) {
	lookup := fetchSubnets(nodeGroup)
	for _, subnet := range lookup.subnets {
		zones = append(zones, subnet.Zone)
	}
	declaredZones, areAllDeclared := getSubnetIDs(nodeGroup).CollectFromReferenced(subnetType, "availability_zone")
	zones = append(zones, declaredZones.AsStrings()...)
	zones = slices.DeleteFunc(zones, func(zone string) bool { return zone == "" })
	slices.Sort(zones)
	return slices.Compact(zones), lookup.isComplete || areAllDeclared
}
