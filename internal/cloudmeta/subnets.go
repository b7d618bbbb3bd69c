package cloudmeta

import "willapply/internal/schema"

// Subnet describes a subnet resource type and its network resource type.
type Subnet struct {
	// RangesKey is the subnet's argument with its CIDR ranges, and NetworkKey the argument that references the network.
	RangesKey, NetworkKey schema.Key
	// NetworkType is the network's resource type.
	NetworkType string
	// NetworkRangeKey and SecondaryRangesKey are the network's arguments with its primary and secondary ranges.
	// Both are empty if a network has no range.
	NetworkRangeKey, SecondaryRangesKey schema.Key
	// RangeAssociationType is the resource type that adds a range to a network, or empty.
	RangeAssociationType string
}

// Subnets maps subnet resource types to their descriptions.
var Subnets = map[string]Subnet{
	"alicloud_vswitch": {
		RangesKey: "cidr_block", NetworkKey: "vpc_id", NetworkType: "alicloud_vpc",
		NetworkRangeKey: "cidr_block", SecondaryRangesKey: "secondary_cidr_blocks",
		RangeAssociationType: "alicloud_vpc_ipv4_cidr_block",
	},
	"aws_subnet": {
		RangesKey: "cidr_block", NetworkKey: "vpc_id", NetworkType: "aws_vpc",
		NetworkRangeKey: "cidr_block", RangeAssociationType: "aws_vpc_ipv4_cidr_block_association",
	},
	"azurerm_subnet": {
		RangesKey: "address_prefixes", NetworkKey: "virtual_network_name", NetworkType: "azurerm_virtual_network",
		NetworkRangeKey: "address_space",
	},
	"google_compute_subnetwork": {
		RangesKey: "ip_cidr_range", NetworkKey: "network", NetworkType: "google_compute_network",
	},
}
