package ack

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"willapply/internal/analysis/query"
	"willapply/internal/live"
	"willapply/internal/live/alibaba"
	"willapply/internal/regexcache"
	"willapply/internal/schema"
)

// networkResolver resolves an ID argument to an existing vSwitch or VPC of type T.
type networkResolver[T any] struct {
	// displayName is the noun for T in messages.
	displayName    string
	resourceType   string
	dataSourceType string
	// idParameter is the API parameter that filters by ID.
	idParameter string
	// idAttributePattern matches the ID attributes of the data source. Either of its two groups captures a list index.
	idAttributePattern string
	// filterParameters maps arguments of the data source to the API parameters that filter by them.
	filterParameters map[schema.Key]string
	// unsupportedArguments are the arguments that prevent the evaluation of the data source.
	unsupportedArguments []schema.Key
	listObjects          func(*alibaba.Client, alibaba.Filter) live.Query[[]T]
	getFilterFields      func(T) filterFields
}

// filterFields contains the fields by which a data source filters the API response on the client side.
type filterFields struct{ id, name, cidr, status string }

// resolvedObject is a remote object and the client of the account that contains the object.
type resolvedObject[T any] struct {
	object T
	client accountClient
}

// missingAction specifies how resolveID handles a constant ID that does not exist in the account.
type missingAction uint8

const (
	ignoreMissing missingAction = iota
	reportMissing
)

var vswitchResolver = networkResolver[alibaba.VSwitch]{
	displayName:        "vSwitch",
	resourceType:       vswitchType,
	dataSourceType:     "data.alicloud_vswitches",
	idParameter:        "VSwitchId",
	idAttributePattern: `^(?:ids|ids\[(\d+)\]|vswitches\[(\d+)\]\.(?:vswitch_)?id)$`,
	filterParameters: map[schema.Key]string{
		"vpc_id":            "VpcId",
		"zone_id":           "ZoneId",
		"vswitch_name":      "VSwitchName",
		"is_default":        "IsDefault",
		"resource_group_id": "ResourceGroupId",
		"route_table_id":    "RouteTableId",
	},
	unsupportedArguments: []schema.Key{"dry_run", "vswitch_owner_id"},
	listObjects:          (*alibaba.Client).ListVSwitches,
	getFilterFields: func(v alibaba.VSwitch) filterFields {
		return filterFields{id: v.VSwitchID, name: v.VSwitchName, cidr: v.CidrBlock, status: v.Status}
	},
}

var vpcResolver = networkResolver[alibaba.Network]{
	displayName:        "VPC",
	resourceType:       vpcType,
	dataSourceType:     "data.alicloud_vpcs",
	idParameter:        "VpcId",
	idAttributePattern: `^(?:ids\[(\d+)\]|vpcs\[(\d+)\]\.(?:vpc_)?id)$`,
	filterParameters: map[schema.Key]string{
		"vpc_name":            "VpcName",
		"is_default":          "IsDefault",
		"resource_group_id":   "ResourceGroupId",
		"dhcp_options_set_id": "DhcpOptionsSetId",
	},
	unsupportedArguments: []schema.Key{"dry_run", "vpc_owner_id", "vswitch_id", "page_number", "page_size"},
	listObjects:          (*alibaba.Client).ListNetworks,
	getFilterFields: func(vpc alibaba.Network) filterFields {
		return filterFields{id: vpc.VpcID, name: vpc.VpcName, cidr: vpc.CidrBlock, status: vpc.Status}
	},
}

// resolveVPCID returns the constant value of id, or the VPC ID that its data source selects, or "" if it is unknown.
func resolveVPCID(resource query.Object, id query.Value) string {
	if id.AsString() != "" {
		return id.AsString()
	}
	vpc, _ := vpcResolver.resolveID(resource, id, ignoreMissing)
	return vpc.object.VpcID
}

// resolveID returns the remote object that id identifies, if id is a constant or an attribute of a data source.
// The second result is false if no object is found or if id references a resource of the configuration.
func (r networkResolver[T]) resolveID(
	resource query.Object, id query.Value, onMissing missingAction,
) (resolvedObject[T], bool) {
	if id.FindResource(r.resourceType).WillBeCreated().IsTrue {
		return resolvedObject[T]{}, false
	}
	if id.AsString() == "" {
		return r.evalDataSource(id)
	}
	client, ok := connectAccount(resource)
	if !ok {
		return resolvedObject[T]{}, false
	}
	object, exists, ok := r.fetchByID(resource, client, id.AsString())
	resource.ReportErrorIf("the account has no "+r.displayName+" $1 in "+client.Region(),
		query.NewCondition(onMissing == reportMissing && ok && !exists, id))
	return resolvedObject[T]{object: object, client: client}, exists
}

// fetchByID returns the remote object with id. ok is false if the query is pending or failed.
func (r networkResolver[T]) fetchByID(
	resource query.Object, client accountClient, id string,
) (object T, exists, ok bool) {
	candidates, ok := resource.FetchResult(r.listObjects(client.Client, alibaba.Filter{r.idParameter: id}))
	for _, candidate := range candidates {
		if r.getFilterFields(candidate).id == id {
			return candidate, true, true
		}
	}
	return object, false, ok
}

// evalDataSource evaluates the data source that id references, with the provider's filtering logic.
// A reference to the entire list of IDs resolves only if the list has exactly one element.
func (r networkResolver[T]) evalDataSource(id query.Value) (resolvedObject[T], bool) {
	dataSource := id.FindResource(r.dataSourceType)
	if !dataSource.IsResolved() || !dataSource.IsReadWhilePlanning() {
		return resolvedObject[T]{}, false
	}
	groups := regexcache.MustCompile(r.idAttributePattern).FindStringSubmatch(id.ComputedAttributeName())
	apiFilter, isAPIFilterKnown := r.buildAPIFilter(dataSource)
	matchesFilter, isClientFilterKnown := buildClientFilter(dataSource)
	if groups == nil || !isAPIFilterKnown || !isClientFilterKnown {
		return resolvedObject[T]{}, false
	}
	client, ok := connectAccount(dataSource)
	if !ok {
		return resolvedObject[T]{}, false
	}
	objects, _ := dataSource.FetchResult(r.listObjects(client.Client, apiFilter))
	objects = slices.DeleteFunc(slices.Clone(objects), func(object T) bool {
		return !matchesFilter(r.getFilterFields(object))
	})
	index, err := strconv.Atoi(groups[1] + groups[2])
	isEntireList := err != nil
	if index >= len(objects) || isEntireList && len(objects) > 1 {
		return resolvedObject[T]{}, false
	}
	return resolvedObject[T]{object: objects[index], client: client}, true
}

// buildAPIFilter returns the API parameters that dataSource sends.
// The second result is false if an argument is unknown or unsupported.
func (r networkResolver[T]) buildAPIFilter(dataSource query.Object) (alibaba.Filter, bool) {
	filter := alibaba.Filter{}
	tags, isKnown := dataSource.Get("tags").Entries()
	for index, tag := range tags {
		filter[fmt.Sprintf("Tag.%d.Key", index+1)] = tag.Key.AsString()
		filter[fmt.Sprintf("Tag.%d.Value", index+1)] = tag.Value.AsString()
		isKnown = isKnown && tag.Key.AsString() != "" && tag.Value.AsString() != ""
	}
	for key, parameter := range r.filterParameters {
		argument := dataSource.Get(key)
		value := argument.AsString()
		if key == "vpc_id" {
			value = resolveVPCID(dataSource, argument)
		}
		if value != "" {
			filter[parameter] = value
		} else if !argument.IsUnset().IsTrue {
			isKnown = false
		}
	}
	return filter, isKnown && dataSource.IsUnset(r.unsupportedArguments[0], r.unsupportedArguments[1:]...).IsTrue
}

// buildClientFilter returns the predicate that dataSource applies to the API response.
// The second result is false if an argument is unknown or name_regex is invalid.
func buildClientFilter(dataSource query.Object) (func(filterFields) bool, bool) {
	ids := dataSource.Get("ids").AsList()
	nameRegex := dataSource.Get("name_regex")
	cidr := dataSource.Get("cidr_block")
	status := dataSource.Get("status")

	namePattern, err := regexp.Compile(nameRegex.AsString())
	isUnknown := func(argument query.Value) bool { return argument.AsString() == "" && !argument.IsUnset().IsTrue }
	if err != nil || slices.ContainsFunc(append(query.Values{nameRegex, cidr, status}, ids...), isUnknown) {
		return nil, false
	}
	return func(fields filterFields) bool {
		return namePattern.MatchString(fields.name) &&
			(len(ids) == 0 || slices.Contains(ids.AsStrings(), fields.id)) &&
			!cidr.IsNot(fields.cidr).IsTrue &&
			!status.IsNot(fields.status).IsTrue
	}, true
}
