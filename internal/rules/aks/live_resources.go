package aks

import (
	"maps"
	"slices"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
	"willapply/internal/live/azure"
	"willapply/internal/schema"
)

var azureTypesByDataSource = map[string]azure.ResourceType{
	"data." + subnetType:        azure.SubnetType,
	"data." + networkType:       azure.NetworkType,
	"data." + identityType:      azure.IdentityType,
	"data." + dnsZoneType:       azure.DNSZoneType,
	"data." + resourceGroupType: azure.ResourceGroupType,
}

// genericResourceTypes can create Azure resources of any type.
var genericResourceTypes = []string{
	"azapi_resource", "azurerm_resource_group_template_deployment", "azurerm_subscription_template_deployment",
}

var existingResourceRules = []query.Rule{
	idNotFoundRule,
	lookupNotFoundRule,
	rangeInUseRule,
	subnetWithoutEgressRule,
}

// listSubnetIDs returns the node, pod and API server subnet arguments of resource, a cluster or a pool.
func listSubnetIDs(resource query.Object) query.Values {
	var subnetIDs query.Values
	forEachPool(func(pool query.Object) {
		subnetIDs = append(subnetIDs, pool.Get("vnet_subnet_id"), pool.Get("pod_subnet_id"))
	})(resource)
	return append(subnetIDs, resource.Get("api_server_access_profile.subnet_id"))
}

// getIdentityID returns the ID argument of the user-assigned identity of cluster.
func getIdentityID(cluster query.Object) query.Value {
	if identityIDs := cluster.Get("identity.identity_ids").Elements(); len(identityIDs) == 1 {
		return identityIDs[0]
	}
	return cluster.Get("identity.user_assigned_identity_id")
}

// fetchSubnet fetches the subnet id and its virtual network. Each result is nil if the resource does not exist.
func fetchSubnet(
	object query.Object, client *azure.Client, id azure.ResourceID,
) (subnet *azure.Subnet, network *azure.VirtualNetwork, isReady bool) {
	network, isReady = object.FetchResult(client.GetNetwork(id))
	if network == nil {
		return nil, nil, isReady
	}
	for i := range network.Subnets {
		if strings.EqualFold(network.Subnets[i].Name, id.Name()) {
			return &network.Subnets[i], network, isReady
		}
	}
	return nil, network, isReady
}

// fetchUnmanagedSubnet fetches the subnet in subnetID. It returns nil if the configuration may manage the subnet.
func fetchUnmanagedSubnet(
	object query.Object, client *azure.Client, subnetID query.Value,
) (*azure.Subnet, *azure.VirtualNetwork) {
	id, isKnown := resolveID(subnetID, azure.SubnetType)
	if !isKnown || mayBeManaged(object, id) {
		return nil, nil
	}
	subnet, network, _ := fetchSubnet(object, client, id)
	return subnet, network
}

// isResourceMissing reports whether the resource id does not exist and the configuration cannot create it.
func isResourceMissing(object query.Object, client *azure.Client, id azure.ResourceID) bool {
	if mayBeManaged(object, id) || !object.HasNoResources(genericResourceTypes...) {
		return false
	}
	if id.Type == azure.SubnetType {
		subnet, _, isReady := fetchSubnet(object, client, id)
		return isReady && subnet == nil && !mayBeManaged(object, id.NetworkID())
	}
	resource, isReady := object.FetchResult(client.GetResource(id))
	return isReady && resource == nil
}

// bindNetwork makes reference resolve to network in the offline rules, unless the configuration may manage network.
func bindNetwork(object query.Object, reference query.Value, network *azure.VirtualNetwork) {
	id, isValid := azure.NetworkType.ParseID(network.ID)
	if !isValid || mayBeManaged(object, id) {
		return
	}
	reference.BindRemoteObject(&query.RemoteObject{Type: networkType, Fields: map[schema.Key][]string{
		"id":            {network.ID},
		"location":      {network.Location},
		"address_space": network.AddressSpace,
	}})
}

// bindSubnet makes reference resolve to subnet, and the subnet's virtual_network_name to network, in the offline rules.
func bindSubnet(object query.Object, reference query.Value, subnet *azure.Subnet, network *azure.VirtualNetwork) {
	fields := map[schema.Key][]string{
		"id":                   {subnet.ID},
		"address_prefixes":     subnet.AddressPrefixes,
		"virtual_network_name": {network.ID},
		"delegation":           {""},
	}
	if len(subnet.DelegatedServices) > 0 {
		fields["delegation"] = subnet.DelegatedServices[:1]
		fields["delegation.service_delegation.name"] = subnet.DelegatedServices[:1]
	}
	reference.BindRemoteObject(&query.RemoteObject{Type: subnetType, Fields: fields})
	bindNetwork(object, object.NewLiteral(network.ID), network)
}

var idNotFoundRule = query.Rule{
	Name:          "aks-id-not-found",
	ResourceTypes: clusterAndPoolTypes,
	IsLive:        true,
	Requirement:   "The subnets, the identity and the private DNS zone whose ids a cluster is given must exist.",
	Remedy:        "Mend the id, or create the object first.",
	SourceURL:     clusterDocsURL,
	ErrorMessages: []string{"ResourceNotFound"},
	Run:           requireClient(checkReferencedIDs),
}

// checkReferencedIDs reports IDs of nonexistent resources, and binds the existing subnets for the offline rules.
func checkReferencedIDs(resource query.Object, client *azure.Client) {
	checkID := func(value query.Value, azureType azure.ResourceType) {
		// An ID that comes from a data source is unknown here. lookupNotFoundRule reports the data source.
		if id, isKnown := resolveID(value, azureType); isKnown && value.AsString() != "" {
			resource.ReportErrorIf("the "+azureType.DisplayName+" $1 does not exist",
				query.NewCondition(isResourceMissing(resource, client, id), value))
		}
	}
	for _, subnetID := range listSubnetIDs(resource) {
		checkID(subnetID, azure.SubnetType)
		if subnet, network := fetchUnmanagedSubnet(resource, client, subnetID); subnet != nil {
			bindSubnet(resource, subnetID, subnet, network)
		}
	}
	checkID(getIdentityID(resource), azure.IdentityType)
	checkID(resource.Get("private_dns_zone_id"), azure.DNSZoneType)
}

var lookupNotFoundRule = query.Rule{
	Name:          "aks-lookup-not-found",
	ResourceTypes: slices.Sorted(maps.Keys(azureTypesByDataSource)),
	IsLive:        true,
	FailsAt:       diag.Plan,
	Requirement:   "A data source fails if the subscription lacks what it looks for.",
	Remedy:        "Mend the names, or use the provider block of the subscription that has it.",
	SourceURL:     providerRepositoryURL + "blob/main/internal/services/network/subnet_data_source.go",
	ErrorMessages: []string{"was not found"},
	Run:           requireClient(checkDataSource),
}

func checkDataSource(dataSource query.Object, client *azure.Client) {
	id, isKnown := deriveID(dataSource, azureTypesByDataSource[dataSource.Type()])
	if isKnown && dataSource.IsReadWhilePlanning() {
		dataSource.ReportErrorIf("the "+id.Type.DisplayName+" $1 does not exist",
			query.NewCondition(isResourceMissing(dataSource, client, id), dataSource.Get("name")))
	}
}

var rangeInUseRule = query.Rule{
	Name:          "aks-range-in-use",
	ResourceTypes: []string{clusterType, subnetType},
	IsLive:        true,
	IsCreateOnly:  true,
	Requirement: "Neither a cluster's service range nor a new subnet may overlap a subnet that the virtual " +
		"network has.",
	Remedy:        "Take a free range.",
	SourceURL:     errorCodeDocsURL + "servicecidroverlapexistingsubnetscidr-error.md",
	ErrorMessages: []string{"ServiceCidrOverlapExistingSubnetsCidr", "NetcfgSubnetRangesOverlap"},
	Run:           requireClient(checkRangesInUse),
}

func checkRangesInUse(resource query.Object, client *azure.Client) {
	if resource.Type() == subnetType {
		checkNewSubnet(resource, client)
		return
	}
	nodeSubnet, network := fetchUnmanagedSubnet(resource, client, resource.Get("default_node_pool.vnet_subnet_id"))
	if nodeSubnet != nil {
		// serviceRangeOverlapRule reports an overlap with nodeSubnet.
		reportSubnetOverlap(resource, "the service range", listServiceRanges(resource), network, nodeSubnet.Name)
	}
}

// checkNewSubnet checks a subnet that the apply adds to an existing virtual network.
func checkNewSubnet(subnet query.Object, client *azure.Client) {
	networkName := subnet.Get("virtual_network_name")
	groupName := subnet.Get("resource_group_name")
	networkID, isKnown := buildID(azure.NetworkType, client.SubscriptionID, groupName, networkName)
	if !isKnown || !subnet.IsNew() || mayBeManaged(subnet, networkID) {
		return
	}
	network, _ := subnet.FetchResult(client.GetNetwork(networkID))
	if network == nil {
		return
	}
	reportSubnetOverlap(subnet, "the range", subnet.ListSubnetRanges(), network, subnet.Get("name").AsString())

	// networkName is ambiguous if another subnet combines the same name with a different resource group.
	siblings := subnet.FindByAttribute(networkName, "virtual_network_name", subnetType)
	isNameAmbiguous := slices.ContainsFunc(siblings, func(sibling query.Object) bool {
		return !sibling.Is("resource_group_name", groupName.AsString()).IsTrue
	})
	if !isNameAmbiguous {
		bindNetwork(subnet, networkName, network)
	}
}

// reportSubnetOverlap reports the first subnet of network that overlaps ranges. It skips the subnet excludedName and
// subnets in the state. description names ranges in the summary.
func reportSubnetOverlap(
	resource query.Object, description string, ranges query.Ranges, network *azure.VirtualNetwork, excludedName string,
) {
	for _, subnet := range network.Subnets {
		if strings.EqualFold(subnet.Name, excludedName) {
			continue
		}
		for _, prefix := range subnet.AddressPrefixes {
			overlap := ranges.AnyOverlaps(resource.NewLiteral(prefix).AsRanges())
			if overlap.IsTrue && !isInState(resource, subnetType, "id", subnet.ID) {
				subnetName := query.EscapePlaceholders(subnet.Name)
				resource.ReportErrorIf(description+" $1 overlaps $2 of the existing subnet "+subnetName, overlap)
				return
			}
		}
	}
}

var subnetWithoutEgressRule = query.Rule{
	Name:          "aks-subnet-without-egress",
	ResourceTypes: clusterTypes,
	IsLive:        true,
	IsCreateOnly:  true,
	Requirement: "An existing subnet needs its route table for userDefinedRouting, and its NAT gateway for " +
		"userAssignedNATGateway.",
	Remedy:        "Associate one with the subnet before the cluster is created.",
	SourceURL:     aksDocsURL + "egress-outboundtype",
	ErrorMessages: []string{"ExistingRouteTableNotAssociatedWithSubnet", "SubnetNotAssociatedWithNATGateway"},
	Run:           requireClient(checkSubnetEgress),
}

func checkSubnetEgress(cluster query.Object, client *azure.Client) {
	subnetID := cluster.Get("default_node_pool.vnet_subnet_id")
	outboundType := getOutboundType(cluster)
	associationType := associationTypesByOutboundType[outboundType.AsString()]
	subnet, _ := fetchUnmanagedSubnet(cluster, client, subnetID)
	if subnet == nil || associationType == "" {
		return
	}
	requiredResource := "route table"
	isAssociated := subnet.HasRouteTable
	if outboundType.Is("userAssignedNATGateway").IsTrue {
		requiredResource = "NAT gateway"
		isAssociated = subnet.HasNATGateway
	}
	associations, isComplete := cluster.ListResources(associationType)
	associations = slices.DeleteFunc(associations, func(association query.Object) bool {
		return targetsOtherSubnet(association, subnet)
	})
	if condition, mayFail := describeCreationRace(cluster, associations, isComplete); mayFail && !isAssociated {
		cluster.ReportWarningIf(condition, "the outbound type is $1, and the existing subnet has no "+requiredResource,
			query.NewCondition(true, outboundType, subnetID))
	}
}

// targetsOtherSubnet reports whether the subnet_id of association is known to differ from subnet.
func targetsOtherSubnet(association query.Object, subnet *azure.Subnet) bool {
	if id, isKnown := resolveID(association.Get("subnet_id"), azure.SubnetType); isKnown {
		return !id.EqualFold(subnet.ID)
	}
	return association.FollowReference("subnet_id", subnetType).IsResolved()
}
