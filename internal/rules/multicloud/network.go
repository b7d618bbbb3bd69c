package multicloud

import (
	"maps"
	"slices"

	"willapply/internal/analysis/query"
	"willapply/internal/cloudmeta"
)

const subnetDocsURL = "https://docs.aws.amazon.com/vpc/latest/userguide/subnet-sizing.html"

var subnetTypes = slices.Sorted(maps.Keys(cloudmeta.Subnets))

var subnetOutsideNetworkRule = query.Rule{
	Name:          "subnet-outside-network",
	ResourceTypes: []string{"alicloud_vswitch", "aws_subnet", "azurerm_subnet"},
	Requirement:   "A subnet must lie within a range of its network.",
	Remedy:        "Move the subnet, or widen the network.",
	SourceURL:     subnetDocsURL,
	ErrorMessages: []string{"InvalidSubnet.Range", "NetcfgSubnetRangeOutsideVnet"},
	Run:           checkSubnetWithinNetwork,
}

func checkSubnetWithinNetwork(subnet query.Object) {
	metadata := cloudmeta.Subnets[subnet.Type()]
	network := subnet.FindNetwork()
	addressSpace := network.Get(metadata.NetworkRangeKey)
	networkRanges := addressSpace.AsRanges()
	if len(networkRanges) == 0 || len(networkRanges) < len(addressSpace.Elements()) {
		return
	}

	areAllRangesKnown := query.NewCondition(true, addressSpace)
	if metadata.RangeAssociationType != "" {
		// Another configuration may have added ranges to an existing network.
		hasNoExtension := query.NewCondition(subnet.HasNoResources(metadata.RangeAssociationType))
		areAllRangesKnown = query.All(areAllRangesKnown, hasNoExtension, network.IsFullyDescribed())
	}
	if metadata.SecondaryRangesKey != "" {
		areAllRangesKnown = query.All(areAllRangesKnown, network.IsUnset(metadata.SecondaryRangesKey))
	}
	isOutside := subnet.ListSubnetRanges().Any(func(inner query.Range) bool {
		return !slices.ContainsFunc(networkRanges, func(outer query.Range) bool { return inner.IsWithin(outer.Prefix) })
	})
	subnet.ReportErrorIf("the subnet $1 is outside its network's $2", isOutside, areAllRangesKnown)
}

var subnetsOverlapRule = query.Rule{
	Name:          "subnets-overlap",
	ResourceTypes: subnetTypes,
	Requirement:   "The subnets of one network, and their secondary ranges, must not overlap.",
	Remedy:        "Give one of them a free range.",
	SourceURL:     subnetDocsURL,
	ErrorMessages: []string{
		"InvalidSubnet.Conflict",
		"NetcfgSubnetRangesOverlap",
		"InvalidCidrBlock.Overlapped",
		"conflicts with existing subnetwork",
	},
	Run: checkSubnetOverlap,
}

func checkSubnetOverlap(subnet query.Object) {
	network := subnet.FindNetwork()
	if !network.IsResolved() {
		return
	}
	for _, subnetRange := range subnet.ListSubnetRanges() {
		subnet.ReportErrorIf("the range $1 overlaps $2 in the same network", subnet.ReserveRange(subnetRange, network))
	}
}
