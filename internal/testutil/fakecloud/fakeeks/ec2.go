package fakeeks

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// VPC is an existing VPC. The first of CIDRBlocks is its primary block.
type VPC struct {
	ID, NameTag, OwnerID string
	CIDRBlocks           []string
	IsDefault            bool
}

// Subnet is an existing IPv4-only subnet.
type Subnet struct {
	ID, NameTag, VPCID, CIDRBlock, Zone, ZoneID string
	FreeAddressCount                            int
}

// InstanceType is an EC2 instance type that is offered in Zones.
type InstanceType struct {
	VCPUCount int
	Zones     []string
}

// Instance is an EC2 instance. Lifecycle is empty for an On-Demand instance.
type Instance struct{ Type, State, Lifecycle string }

// ec2Item is one element of the result of a Describe action.
type ec2Item struct {
	// filterValues maps each supported filter name to the item's value.
	filterValues map[string]string
	xml          string
}

func newEC2Item(filterValues map[string]string, xmlFormat string, args ...any) ec2Item {
	return ec2Item{filterValues: filterValues, xml: fmt.Sprintf(xmlFormat, args...)}
}

// buildItem includes a disassociated CIDR block, which a client must ignore.
func (v VPC) buildItem() ec2Item {
	const associationFormat = "<item><cidrBlock>%s</cidrBlock><cidrBlockState><state>%s</state></cidrBlockState></item>"
	associations := fmt.Sprintf(associationFormat, "10.99.0.0/16", "disassociated")
	for _, block := range v.CIDRBlocks {
		associations += fmt.Sprintf(associationFormat, block, "associated")
	}
	filterValues := map[string]string{
		"vpc-id": v.ID, "tag:Name": v.NameTag, "cidr": v.CIDRBlocks[0], "is-default": strconv.FormatBool(v.IsDefault),
	}
	return newEC2Item(filterValues, "<vpcId>%s</vpcId><ownerId>%s</ownerId><cidrBlock>%s</cidrBlock>"+
		"<cidrBlockAssociationSet>%s</cidrBlockAssociationSet><isDefault>%t</isDefault>",
		v.ID, v.OwnerID, v.CIDRBlocks[0], associations, v.IsDefault)
}

func (s Subnet) buildItem() ec2Item {
	filterValues := map[string]string{
		"subnet-id": s.ID, "tag:Name": s.NameTag, "vpc-id": s.VPCID, "cidr-block": s.CIDRBlock,
		"availability-zone": s.Zone, "availability-zone-id": s.ZoneID,
	}
	return newEC2Item(filterValues, "<subnetId>%s</subnetId><vpcId>%s</vpcId><cidrBlock>%s</cidrBlock>"+
		"<availabilityZone>%s</availabilityZone><availabilityZoneId>%s</availabilityZoneId>"+
		"<availableIpAddressCount>%d</availableIpAddressCount>"+
		"<assignIpv6AddressOnCreation>false</assignIpv6AddressOnCreation><ipv6CidrBlockAssociationSet/>",
		s.ID, s.VPCID, s.CIDRBlock, s.Zone, s.ZoneID, s.FreeAddressCount)
}

// listEC2Items returns the unfiltered result of request. setName is the result's XML element,
// or empty for an unsupported action.
func (a *API) listEC2Items(request apiRequest) (setName string, items []ec2Item) {
	switch request.action {
	case "DescribeVpcs":
		for _, vpc := range a.VPCs {
			items = append(items, vpc.buildItem())
		}
		return "vpcSet", items
	case "DescribeSubnets":
		for _, subnet := range a.Subnets {
			items = append(items, subnet.buildItem())
		}
		return "subnetSet", items
	case "DescribeInstanceTypeOfferings":
		for _, name := range slices.Sorted(maps.Keys(a.InstanceTypes)) {
			locations := []string{request.region}
			if request.parameters.Get("LocationType") == "availability-zone" {
				locations = a.InstanceTypes[name].Zones
			}
			for _, location := range locations {
				items = append(items, newEC2Item(map[string]string{"instance-type": name},
					"<instanceType>%s</instanceType><location>%s</location>", name, location))
			}
		}
		return "instanceTypeOfferingSet", items
	case "DescribeInstanceTypes":
		for _, name := range slices.Sorted(maps.Keys(a.InstanceTypes)) {
			items = append(items, newEC2Item(map[string]string{"instance-type": name},
				"<instanceType>%s</instanceType><vCpuInfo><defaultVCpus>%d</defaultVCpus></vCpuInfo>",
				name, a.InstanceTypes[name].VCPUCount))
		}
		return "instanceTypeSet", items
	case "DescribeInstances":
		for _, instance := range a.Instances {
			items = append(items, newEC2Item(map[string]string{"instance-state-name": instance.State},
				"<instancesSet><item><instanceType>%s</instanceType><instanceLifecycle>%s</instanceLifecycle>"+
					"<cpuOptions><coreCount>%d</coreCount><threadsPerCore>2</threadsPerCore></cpuOptions>"+
					"</item></instancesSet>",
				instance.Type, instance.Lifecycle, a.InstanceTypes[instance.Type].VCPUCount/2))
		}
		return "reservationSet", items
	case "DescribeAddresses":
		for _, pool := range a.ElasticIPPools {
			items = append(items, newEC2Item(nil, "<domain>vpc</domain><publicIpv4Pool>%s</publicIpv4Pool>", pool))
		}
		return "addressesSet", items
	}
	return "", nil
}

// applyFilters returns the items that match all filters in parameters. isValid is false if a filter is unsupported.
func applyFilters(items []ec2Item, parameters url.Values) (matches []ec2Item, isValid bool) {
	isValid = true
	for filterNumber := 1; ; filterNumber++ {
		prefix := fmt.Sprintf("Filter.%d.", filterNumber)
		if !parameters.Has(prefix + "Name") {
			return items, isValid
		}
		var values []string
		for valueNumber := 1; parameters.Has(fmt.Sprint(prefix, "Value.", valueNumber)); valueNumber++ {
			values = append(values, parameters.Get(fmt.Sprint(prefix, "Value.", valueNumber)))
		}
		items = slices.DeleteFunc(items, func(item ec2Item) bool {
			value, isSupported := item.filterValues[parameters.Get(prefix+"Name")]
			isValid = isValid && isSupported
			return !slices.Contains(values, value)
		})
	}
}

func (a *API) serveEC2(request apiRequest) {
	setName, items := a.listEC2Items(request)
	items, areFiltersValid := applyFilters(items, request.parameters)
	pageSize := a.PageSize
	maxResultsLimit := 1000
	switch request.action {
	case "DescribeAddresses": // This action is not paginated.
		pageSize = len(items)
		maxResultsLimit = 0
	case "DescribeInstanceTypes":
		maxResultsLimit = 100
	}
	maxResults, _ := strconv.Atoi(request.parameters.Get("MaxResults"))
	if setName == "" || !areFiltersValid || maxResults > maxResultsLimit {
		request.writeError(http.StatusBadRequest, "InvalidParameterValue")
		return
	}
	page, nextToken := selectPage(items, request.parameters.Get("NextToken"), pageSize)
	var itemsXML strings.Builder
	for _, item := range page {
		itemsXML.WriteString("<item>" + item.xml + "</item>")
	}
	const responseFormat = `<?xml version="1.0" encoding="UTF-8"?>` + "\n" +
		`<%[1]sResponse xmlns="http://ec2.amazonaws.com/doc/2016-11-15/">` +
		`<%[2]s>%[3]s</%[2]s><nextToken>%[4]s</nextToken></%[1]sResponse>`
	_, _ = fmt.Fprintf(request.writer, responseFormat, request.action, setName, itemsXML.String(), nextToken)
}
