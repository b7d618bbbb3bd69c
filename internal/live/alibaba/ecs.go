package alibaba

import (
	"context"

	"willapply/internal/live"
)

// InstanceType is the specification of an ECS instance type.
type InstanceType struct {
	Name                  string `json:"InstanceTypeId"`
	CPUCount              int    `json:"CpuCoreCount"`
	InterfaceCount        int    `json:"EniQuantity"`
	AddressesPerInterface int    `json:"EniPrivateIpAddressQuantity"`
}

// GetInstanceType returns the query for the instance type called name.
// The result is the zero value if ECS does not list the type.
func (c *Client) GetInstanceType(name string) live.Query[InstanceType] {
	request := c.newRegionalRequest(ECS, "DescribeInstanceTypes", Filter{"InstanceTypes.1": name})
	return c.newQuery(request, "the sizes of instance types", func(ctx context.Context) (InstanceType, error) {
		response, err := c.callAPI[struct {
			InstanceTypes struct{ InstanceType []InstanceType }
		}](ctx, request)
		for _, instanceType := range response.InstanceTypes.InstanceType {
			if instanceType.Name == name {
				return instanceType, err
			}
		}
		return InstanceType{}, err
	})
}

// Stock is the availability of an instance type in a zone.
type Stock uint8

// The stock levels, in ascending order of availability.
const (
	NotOffered Stock = iota
	OutOfStock
	InStock
)

// availableZone is an element of the DescribeAvailableResource response.
type availableZone struct {
	ZoneID             string
	AvailableResources struct {
		AvailableResource []struct {
			SupportedResources struct {
				SupportedResource []struct{ Value, Status string }
			}
		}
	}
}

func (z availableZone) getStock(instanceType string) Stock {
	stock := NotOffered
	for _, resource := range z.AvailableResources.AvailableResource {
		for _, offer := range resource.SupportedResources.SupportedResource {
			if offer.Value != instanceType {
				continue
			}
			stock = OutOfStock
			if offer.Status == "Available" {
				stock = InStock
			}
		}
	}
	return stock
}

// GetStockByZone returns the query for the stock of instanceType under the billing method that chargeType and
// spotStrategy specify. The result omits the zones that do not offer instanceType.
func (c *Client) GetStockByZone(instanceType, chargeType, spotStrategy string) live.Query[map[string]Stock] {
	request := c.newRegionalRequest(ECS, "DescribeAvailableResource", Filter{
		"DestinationResource": "InstanceType",
		"IoOptimized":         "optimized",
		"InstanceType":        instanceType,
		"InstanceChargeType":  chargeType,
		"SpotStrategy":        spotStrategy,
	})
	description := "the instance types in the zones of " + c.Region()
	return c.newQuery(request, description, func(ctx context.Context) (map[string]Stock, error) {
		response, err := c.callAPI[struct {
			AvailableZones struct{ AvailableZone []availableZone }
		}](ctx, request)
		stockByZone := map[string]Stock{}
		for _, zone := range response.AvailableZones.AvailableZone {
			if stock := zone.getStock(instanceType); stock != NotOffered {
				stockByZone[zone.ZoneID] = stock
			}
		}
		return stockByZone, err
	})
}

// KeyPair is an existing SSH key pair.
type KeyPair struct {
	Name string `json:"KeyPairName"`
}

type keyPairPage struct {
	KeyPairs   struct{ KeyPair []KeyPair }
	TotalCount *int
}

func (p keyPairPage) Contents() ([]KeyPair, *int) { return p.KeyPairs.KeyPair, p.TotalCount }

// ListKeyPairs returns the query for the region's key pairs that match namePattern, in which * is a wildcard.
func (c *Client) ListKeyPairs(namePattern string) live.Query[[]KeyPair] {
	request := c.newRegionalRequest(ECS, "DescribeKeyPairs", Filter{"KeyPairName": namePattern})
	return c.newListQuery[keyPairPage](request, "the key pairs in "+c.Region())
}
