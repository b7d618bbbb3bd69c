package aws

import (
	"context"
	"fmt"
	"net/url"
	"slices"

	"willapply/internal/live"
)

// Filter is an EC2 filter. It matches the objects whose property Name equals one of Values.
// A filter without matches yields an empty list and no error.
type Filter struct {
	Name   string
	Values []string
}

// encodeFilters returns the request parameters for filters, with the maximum page size.
func encodeFilters(filters ...Filter) url.Values {
	parameters := url.Values{"MaxResults": {"1000"}}
	for filterIndex, filter := range filters {
		parameters.Set(fmt.Sprintf("Filter.%d.Name", filterIndex+1), filter.Name)
		for valueIndex, value := range filter.Values {
			parameters.Set(fmt.Sprintf("Filter.%d.Value.%d", filterIndex+1, valueIndex+1), value)
		}
	}
	return parameters
}

// describeResponse is one page of the response to an EC2 Describe action. Each action populates one list.
type describeResponse[T any] struct {
	Subnets       []T    `xml:"subnetSet>item"`
	VPCs          []T    `xml:"vpcSet>item"`
	Offerings     []T    `xml:"instanceTypeOfferingSet>item"`
	InstanceTypes []T    `xml:"instanceTypeSet>item"`
	Instances     []T    `xml:"reservationSet>item>instancesSet>item"`
	Addresses     []T    `xml:"addressesSet>item"`
	NextToken     string `xml:"nextToken"`
}

// newDescribeQuery returns a query for the items on all pages of an EC2 Describe action.
func (c Client) newDescribeQuery[T any](action, description string, parameters url.Values) live.Query[[]T] {
	op := operation{service: ec2Service, action: action, description: description, arguments: parameters.Encode()}
	return c.newQuery(op, func(ctx context.Context, conn connection) ([]T, error) {
		return live.FetchPages(func(token string) ([]T, string, error) {
			var page describeResponse[T]
			err := conn.callQueryAPI(ctx, ec2Service, action, addPageToken(parameters, "NextToken", token), &page)
			items := slices.Concat(
				page.Subnets, page.VPCs, page.Offerings, page.InstanceTypes, page.Instances, page.Addresses)
			return items, page.NextToken, err
		})
	})
}

// Subnet is a subnet that the account owns or that another account shares with it.
type Subnet struct {
	ID               string   `xml:"subnetId"`
	VPCID            string   `xml:"vpcId"`
	CIDRBlock        string   `xml:"cidrBlock"`
	IPv6CIDRBlocks   []string `xml:"ipv6CidrBlockAssociationSet>item>ipv6CidrBlock"`
	AssignsIPv6      bool     `xml:"assignIpv6AddressOnCreation"`
	Zone             string   `xml:"availabilityZone"`
	ZoneID           string   `xml:"availabilityZoneId"`
	FreeAddressCount int      `xml:"availableIpAddressCount"`
}

// ListSubnets returns a query for the subnets that match all filters.
func (c Client) ListSubnets(filters ...Filter) live.Query[[]Subnet] {
	return c.newDescribeQuery[Subnet]("DescribeSubnets", "the existing subnets", encodeFilters(filters...))
}

// VPC is a VPC that the account owns or that another account shares with it.
type VPC struct {
	ID               string `xml:"vpcId"`
	OwnerID          string `xml:"ownerId"`
	IsDefault        bool   `xml:"isDefault"`
	CIDRAssociations []struct {
		CIDRBlock string `xml:"cidrBlock"`
		State     string `xml:"cidrBlockState>state"`
	} `xml:"cidrBlockAssociationSet>item"`
}

// ListCIDRBlocks returns the IPv4 CIDR blocks of v whose state is "associated" or "associating".
func (v VPC) ListCIDRBlocks() []string {
	var blocks []string
	for _, association := range v.CIDRAssociations {
		if association.State == "associated" || association.State == "associating" {
			blocks = append(blocks, association.CIDRBlock)
		}
	}
	return blocks
}

// ListVPCs returns a query for the VPCs that match all filters.
func (c Client) ListVPCs(filters ...Filter) live.Query[[]VPC] {
	return c.newDescribeQuery[VPC]("DescribeVpcs", "the existing VPCs", encodeFilters(filters...))
}

// Offering is an availability zone that supports an instance type.
type Offering struct {
	Zone string `xml:"location"`
}

// ListOfferings returns a query for the availability zones that support instanceType.
func (c Client) ListOfferings(instanceType string) live.Query[[]Offering] {
	parameters := encodeFilters(Filter{"instance-type", []string{instanceType}})
	parameters.Set("LocationType", "availability-zone")
	return c.newDescribeQuery[Offering]("DescribeInstanceTypeOfferings", "the instance type offerings", parameters)
}

// InstanceType contains the specifications of an EC2 instance type.
type InstanceType struct {
	VCPUCount int `xml:"vCpuInfo>defaultVCpus"`
}

// FindInstanceType returns a query for the instance type name. The result is empty if the region has no such type.
func (c Client) FindInstanceType(name string) live.Query[[]InstanceType] {
	parameters := encodeFilters(Filter{"instance-type", []string{name}})
	parameters.Set("MaxResults", "100") // DescribeInstanceTypes rejects larger pages.
	return c.newDescribeQuery[InstanceType]("DescribeInstanceTypes", "the vCPU counts of instance types", parameters)
}

// Instance is a running EC2 instance.
type Instance struct {
	Type string `xml:"instanceType"`
	// Lifecycle is empty for an On-Demand instance.
	Lifecycle      string `xml:"instanceLifecycle"`
	Tenancy        string `xml:"placement>tenancy"`
	CoreCount      int    `xml:"cpuOptions>coreCount"`
	ThreadsPerCore int    `xml:"cpuOptions>threadsPerCore"`
}

// ListRunningInstances returns a query for the running instances in the region.
func (c Client) ListRunningInstances() live.Query[[]Instance] {
	parameters := encodeFilters(Filter{"instance-state-name", []string{"running"}})
	return c.newDescribeQuery[Instance]("DescribeInstances", "the running instances", parameters)
}

// ElasticIP is an allocated Elastic IP address.
type ElasticIP struct {
	Pool string `xml:"publicIpv4Pool"`
	// ManagedBy is the AWS service that manages the address, or empty.
	ManagedBy string `xml:"serviceManaged"`
}

// ListElasticIPs returns a query for the Elastic IP addresses in the region.
func (c Client) ListElasticIPs() live.Query[[]ElasticIP] {
	return c.newDescribeQuery[ElasticIP]("DescribeAddresses", "the elastic IP addresses", url.Values{})
}
