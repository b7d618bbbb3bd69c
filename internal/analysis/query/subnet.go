package query

import "willapply/internal/cloudmeta"

// FindNetwork returns the network of the subnet o. The result is unresolved if o is not a subnet.
func (o Object) FindNetwork() Object {
	metadata, isSubnet := cloudmeta.Subnets[o.Type()]
	if !isSubnet {
		return Object{runner: o.runner}
	}
	return o.FollowReference(metadata.NetworkKey, metadata.NetworkType)
}

// FindFirstNetwork returns the first resolved network of subnets, or an unresolved object.
func FindFirstNetwork(subnets ...Object) Object {
	var network Object
	for _, subnet := range subnets {
		network = subnet.FindNetwork()
		if network.IsResolved() {
			break
		}
	}
	return network
}

// ListSubnetRanges returns the known primary and secondary ranges of o, or nil if o is not a subnet.
func (o Object) ListSubnetRanges() Ranges {
	metadata, isSubnet := cloudmeta.Subnets[o.Type()]
	if !isSubnet {
		return nil
	}
	values := Values{o.Get(metadata.RangesKey)}
	if secondary, found := cloudmeta.SecondaryRanges[o.Type()]; found {
		secondaryValues, _ := o.CollectArgument(secondary.Block, secondary.Argument)
		values = append(values, secondaryValues...)
	}
	return ParseRanges(values...)
}

// ListNetworkRanges returns the known primary ranges of the network of each subnet.
func ListNetworkRanges(subnets []Object) Ranges {
	var ranges Ranges
	for _, subnet := range subnets {
		if network := subnet.FindNetwork(); network.IsResolved() {
			ranges = append(ranges, network.Get(cloudmeta.Subnets[subnet.Type()].NetworkRangeKey).AsRanges()...)
		}
	}
	return ranges
}

// AreInDifferentNetworks is true if two of references resolve to different resources of networkType.
// Its values are the later reference and the first resolved reference.
func AreInDifferentNetworks(references Values, networkType string) Condition {
	var firstReference Value
	var firstNetwork Object
	for _, reference := range references {
		network := reference.FindResource(networkType)
		switch {
		case !network.IsResolved():
		case !firstNetwork.IsResolved():
			firstReference = reference
			firstNetwork = network
		case network != firstNetwork:
			return NewCondition(true, reference, firstReference)
		}
	}
	return Condition{}
}
