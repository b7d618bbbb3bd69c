package eks

import (
	"slices"
	"strconv"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/live"
	"willapply/internal/live/aws"
	"willapply/internal/schema"
)

// dataSourceFilters maps each argument of a network data source to the EC2 filter that the provider sends for it.
var dataSourceFilters = map[string][]struct {
	key        schema.Key
	filterName string
}{
	"data.aws_vpc": {
		{"id", "vpc-id"},
		{"cidr_block", "cidr"},
		{"default", "is-default"},
		{"dhcp_options_id", "dhcp-options-id"},
		{"state", "state"},
	},
	"data.aws_subnet": {
		{"id", "subnet-id"},
		{"vpc_id", "vpc-id"},
		{"cidr_block", "cidr-block"},
		{"ipv6_cidr_block", "ipv6-cidr-block-association.ipv6-cidr-block"},
		{"availability_zone", "availability-zone"},
		{"availability_zone_id", "availability-zone-id"},
		{"default_for_az", "default-for-az"},
		{"state", "state"},
	},
}

// listMethod is a method of aws.Client that lists the EC2 objects that match all filters.
type listMethod[T any] = func(client aws.Client, filters ...aws.Filter) live.Query[[]T]

// fetchDataSourceMatches returns the objects that dataSource will match.
// It returns false if an argument of dataSource is unknown during the plan, or if the query has no result.
func fetchDataSourceMatches[T any](dataSource query.Object, listObjects listMethod[T]) ([]T, bool) {
	if !dataSource.IsResolved() || !dataSource.IsReadWhilePlanning() {
		return nil, false
	}
	filters, areKnown := buildFilters(dataSource)
	if !areKnown {
		return nil, false
	}
	return queryAccount(dataSource, func(client aws.Client) live.Query[[]T] { return listObjects(client, filters...) })
}

// buildFilters converts the arguments, filter blocks and tags of dataSource to EC2 filters.
func buildFilters(dataSource query.Object) (filters []aws.Filter, areKnown bool) {
	blocks, hasAllBlocks := dataSource.LookupBlocks("filter")
	tags, hasAllTags := dataSource.Get("tags").Entries()
	areKnown = hasAllBlocks && hasAllTags

	addFilter := func(name string, values ...query.Value) {
		filter := aws.Filter{Name: name}
		for _, value := range values {
			filter.Values = append(filter.Values, resolveFilterValue(dataSource, value))
		}
		filters = append(filters, filter)
		areKnown = areKnown && name != "" && name != "tag:" && len(values) > 0 && !slices.Contains(filter.Values, "")
	}
	for _, argument := range dataSourceFilters[dataSource.Type()] {
		if value := dataSource.Get(argument.key); !value.IsUnset().IsTrue {
			addFilter(argument.filterName, value)
		}
	}
	for _, block := range blocks {
		addFilter(block.Get("name").AsString(), block.Get("values").AsList()...)
	}
	for _, tag := range tags {
		addFilter("tag:"+tag.Key.AsString(), tag.Value)
	}
	return filters, areKnown
}

// resolveFilterValue returns value as a string, or "" if it is unknown.
// For a subnet data source, it resolves a reference to the id of an aws_vpc data source.
func resolveFilterValue(dataSource query.Object, value query.Value) string {
	if value.AsString() != "" || dataSource.Type() == "data.aws_vpc" {
		return value.AsString()
	}
	vpc, _ := fetchVPC(dataSource, value)
	return vpc.ID
}

// fetchByID returns the objects for which the EC2 filter filterName matches one of ids.
// It sorts ids, so that queries for the same set are deduplicated.
func fetchByID[T any](resource query.Object, listObjects listMethod[T], filterName string, ids ...string) ([]T, bool) {
	slices.Sort(ids)
	return queryAccount(resource, func(client aws.Client) live.Query[[]T] {
		return listObjects(client, aws.Filter{Name: filterName, Values: ids})
	})
}

// fetchVPC returns the existing VPC for id, which is a string or the id attribute of an aws_vpc data source.
// It returns false unless exactly one VPC matches.
func fetchVPC(resource query.Object, id query.Value) (aws.VPC, bool) {
	var matches []aws.VPC
	if id.AsString() != "" {
		matches, _ = fetchByID(resource, aws.Client.ListVPCs, "vpc-id", id.AsString())
	} else if id.ComputedAttributeName() == "id" {
		matches, _ = fetchDataSourceMatches(id.FindResource("data.aws_vpc"), aws.Client.ListVPCs)
	}
	if len(matches) != 1 {
		return aws.VPC{}, false
	}
	return matches[0], true
}

// existingSubnet is a subnet in the account.
type existingSubnet struct {
	aws.Subnet
	// reference is the value in the configuration that identifies the subnet.
	reference query.Value
	// isListElement is true if reference is the ids list of an aws_subnets data source.
	isListElement bool
}

// subnetLookup is the result of resolving the subnet IDs of a resource in the account.
type subnetLookup struct {
	subnets []existingSubnet
	// missingIDs contains the IDs for which the account has no subnet.
	missingIDs query.Values
	// isComplete is true if subnets contains every subnet of the resource.
	isComplete bool
}

// fetchSubnets resolves the subnet IDs of resource that are strings or attributes of data sources.
func fetchSubnets(resource query.Object) subnetLookup {
	references := getSubnetIDs(resource).AsList()
	knownIDs := slices.DeleteFunc(references.AsStrings(), func(id string) bool { return id == "" })
	var knownSubnets []aws.Subnet
	var hasKnownSubnets bool
	if len(knownIDs) > 0 {
		knownSubnets, hasKnownSubnets = fetchByID(resource, aws.Client.ListSubnets, "subnet-id", knownIDs...)
	}

	lookup := subnetLookup{isComplete: len(references) > 0}
	for _, reference := range references {
		var matches []aws.Subnet
		var isResolved, isList bool
		switch id := reference.AsString(); {
		case id != "":
			index := slices.IndexFunc(knownSubnets, func(subnet aws.Subnet) bool { return subnet.ID == id })
			isResolved = index >= 0
			if isResolved {
				matches = knownSubnets[index : index+1]
			} else if hasKnownSubnets {
				lookup.missingIDs = append(lookup.missingIDs, reference)
			}
		case reference.ComputedAttributeName() == "ids":
			dataSource := reference.FindResource("data.aws_subnets")
			matches, isResolved = fetchDataSourceMatches(dataSource, aws.Client.ListSubnets)
			isList = true
		case reference.ComputedAttributeName() == "id":
			matches, _ = fetchDataSourceMatches(reference.FindResource("data.aws_subnet"), aws.Client.ListSubnets)
			isResolved = len(matches) == 1
		}
		if !isResolved {
			lookup.isComplete = false
			continue
		}
		for _, subnet := range matches {
			lookup.subnets = append(lookup.subnets, existingSubnet{subnet, reference, isList})
		}
	}
	return lookup
}

// bindSubnets exposes the existing subnets of resource, and their VPCs, to the offline rules.
// It binds zone IDs because zone names differ between accounts. For an aws_subnets list, it binds only vpc_id.
func bindSubnets(resource query.Object) subnetLookup {
	lookup := fetchSubnets(resource)
	for _, subnet := range lookup.subnets {
		fields := map[schema.Key][]string{"vpc_id": {subnet.VPCID}}
		if !subnet.isListElement {
			fields["id"] = []string{subnet.ID}
			fields["cidr_block"] = []string{subnet.CIDRBlock}
			fields["availability_zone_id"] = []string{subnet.ZoneID}
			fields["ipv6_cidr_block"] = []string{strings.Join(subnet.IPv6CIDRBlocks, ",")}
			fields["ipv6_ipam_pool_id"] = []string{""}
			fields["assign_ipv6_address_on_creation"] = []string{strconv.FormatBool(subnet.AssignsIPv6)}
		}
		subnet.reference.BindRemoteObject(&query.RemoteObject{Type: subnetType, Fields: fields})
		bindVPC(resource, resource.NewLiteral(subnet.VPCID))
	}
	return lookup
}

// bindVPC exposes the existing VPC with id to the offline rules. It skips a VPC that an aws_vpc resource may manage,
// and a default VPC that a security group selects by omitting vpc_id: the rules would treat it as two different VPCs.
func bindVPC(resource query.Object, id query.Value) {
	vpc, ok := fetchVPC(resource, id)
	if !ok {
		return
	}
	declaredVPCs, _ := resource.ListResources(vpcType)
	mayBeManaged := slices.ContainsFunc(declaredVPCs, func(declared query.Object) bool {
		return !resource.IsStateRead() || !declared.IsNew()
	})
	securityGroups, _ := resource.ListResources("aws_security_group")
	mayBeImplicit := vpc.IsDefault && slices.ContainsFunc(securityGroups, func(group query.Object) bool {
		return group.IsUnset("vpc_id").IsTrue
	})
	isInState, _ := resource.FindInState(vpc.ID, "id", vpcType)
	if isInState || mayBeManaged || mayBeImplicit {
		return
	}
	fields := map[schema.Key][]string{"id": {vpc.ID}, "cidr_block": vpc.ListCIDRBlocks()}
	id.BindRemoteObject(&query.RemoteObject{Type: vpcType, Fields: fields})
}
