package eks

import (
	"slices"

	"willapply/internal/analysis/query"
)

// getSubnetIDs returns the subnet ID argument of a cluster, node group or Fargate profile.
func getSubnetIDs(resource query.Object) query.Value {
	return resource.Get("vpc_config.subnet_ids", "subnet_ids")
}

// findSubnets returns the subnets that the subnet ID argument of resource references.
func findSubnets(resource query.Object) []query.Object {
	return getSubnetIDs(resource).FindResources(subnetType)
}

// collectVPCIDs returns the vpc_id of each resource of resourceType that ids references.
func collectVPCIDs(ids query.Value, resourceType string) query.Values {
	vpcIDs, _ := ids.CollectFromReferenced(resourceType, "vpc_id")
	return vpcIDs
}

// listRoutes returns the routes of the route tables that the configuration associates with subnet.
// isComplete is false if subnet may have other routes.
func listRoutes(subnet query.Object) (routes []query.Object, isComplete bool) {
	associations, isComplete := subnet.ListReferrers("aws_route_table_association", "subnet_id")
	for _, association := range associations {
		table := association.FollowReference("route_table_id", "aws_route_table")
		routeBlocks, hasAllBlocks := table.LookupBlocks("route")
		routeResources, hasAllResources := table.ListReferrers("aws_route", "route_table_id")
		routes = slices.Concat(routes, routeBlocks, routeResources)
		isComplete = isComplete && hasAllBlocks && hasAllResources &&
			table.IsUnset("propagating_vgws").IsTrue && table.HasNoResources("aws_vpn_gateway_route_propagation")
	}
	if len(associations) == 0 {
		// The subnet uses the VPC's main route table, which these resource types can modify.
		isComplete = isComplete &&
			subnet.HasNoResources("aws_route", "aws_default_route_table", "aws_main_route_table_association")
	}
	return routes, isComplete
}

// isPublicSubnet is true if the default route of subnet targets an internet gateway.
func isPublicSubnet(subnet query.Object) query.Condition {
	routes, _ := listRoutes(subnet)
	for _, route := range routes {
		gatewayID := route.Get("gateway_id")
		isDefaultRoute := route.Get("cidr_block", "destination_cidr_block").Is("0.0.0.0/0").IsTrue
		if isDefaultRoute && gatewayID.FindResource("aws_internet_gateway").IsResolved() {
			return query.NewCondition(true, gatewayID)
		}
	}
	return query.Condition{}
}

// hasNoRoutes is true if the run creates subnet and its VPC, and the configuration declares no route for subnet.
func hasNoRoutes(subnet query.Object) query.Condition {
	routes, isComplete := listRoutes(subnet)
	return query.All(
		query.NewCondition(isComplete && len(routes) == 0, subnet.AsValue()),
		subnet.WillBeCreated(),
		subnet.FindNetwork().WillBeCreated())
}
