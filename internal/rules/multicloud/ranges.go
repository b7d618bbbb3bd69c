package multicloud

import (
	"slices"

	"willapply/internal/analysis/query"
	"willapply/internal/cloudmeta"
)

// NewRangeCollectors returns the collectors of the CIDR ranges of networks and subnets.
func NewRangeCollectors() []query.RangeCollector {
	var collectors []query.RangeCollector
	addCollector := func(resourceType string, collect func(query.Object) query.NetworkLayout) {
		collectors = append(collectors, query.RangeCollector{ResourceTypes: []string{resourceType}, Collect: collect})
	}
	for _, subnetType := range subnetTypes {
		metadata := cloudmeta.Subnets[subnetType]
		addCollector(subnetType, collectSubnetRanges)
		if metadata.NetworkRangeKey != "" {
			addCollector(metadata.NetworkType, func(network query.Object) query.NetworkLayout {
				return collectNetworkRanges(network, metadata)
			})
		}
		if metadata.RangeAssociationType != "" {
			addCollector(metadata.RangeAssociationType, func(extension query.Object) query.NetworkLayout {
				return collectExtensionRanges(extension, metadata)
			})
		}
	}
	return collectors
}

func listIPv6Ranges(resource query.Object) query.Ranges {
	return resource.Get("ipv6_cidr_block").AsRanges()
}

func collectNetworkRanges(network query.Object, metadata cloudmeta.Subnet) query.NetworkLayout {
	addressSpace := query.ParseRanges(network.Get(metadata.NetworkRangeKey), network.Get(metadata.SecondaryRangesKey))
	inlineSubnetRanges, _ := network.CollectArgument("subnet", metadata.RangesKey)
	layout := query.NetworkLayout{Network: network}
	layout.Ranges[cloudmeta.ForNetwork] = slices.Concat(addressSpace, listIPv6Ranges(network))
	layout.Ranges[cloudmeta.ForSubnet] = query.ParseRanges(inlineSubnetRanges...)
	return layout
}

// collectExtensionRanges returns the range that extension adds to the address space of its network.
func collectExtensionRanges(extension query.Object, metadata cloudmeta.Subnet) query.NetworkLayout {
	layout := query.NetworkLayout{Network: extension.FollowReference(metadata.NetworkKey, metadata.NetworkType)}
	layout.Ranges[cloudmeta.ForNetwork] = extension.Get("cidr_block", "secondary_cidr_block").AsRanges()
	return layout
}

func collectSubnetRanges(subnet query.Object) query.NetworkLayout {
	primaryRanges := subnet.Get(cloudmeta.Subnets[subnet.Type()].RangesKey).AsRanges()
	layout := query.NetworkLayout{Network: subnet.FindNetwork()}
	layout.Ranges[cloudmeta.ForSubnet] = slices.Concat(primaryRanges, listIPv6Ranges(subnet))
	layout.Ranges[cloudmeta.ForSecondary] = subnet.ListSubnetRanges()[len(primaryRanges):]
	return layout
}
