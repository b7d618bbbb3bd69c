package alibaba

import (
	"context"
	"maps"

	"willapply/internal/live"
)

// Filter contains API parameters that restrict a list request, such as VpcId.
type Filter map[string]string

// newRegionalRequest returns an RPC-style request with the client's region and the parameters of filter.
func (c *Client) newRegionalRequest(product Product, action string, filter Filter) apiRequest {
	query := parameters{"RegionId": c.Region()}
	maps.Copy(query, filter)
	return apiRequest{product: product, action: action, query: query}
}

// ListZones returns the query for the region's zones that support vSwitches. An empty list is an error.
func (c *Client) ListZones() live.Query[[]string] {
	request := c.newRegionalRequest(VPC, "DescribeZones", nil)
	return c.newQuery(request, "the zones of "+c.Region(), func(ctx context.Context) ([]string, error) {
		response, err := c.callAPI[struct {
			Zones struct{ Zone []struct{ ZoneID string } }
		}](ctx, request)
		if err != nil {
			return nil, err
		}
		var zoneIDs []string
		for _, zone := range response.Zones.Zone {
			zoneIDs = append(zoneIDs, zone.ZoneID)
		}
		if len(zoneIDs) == 0 {
			return nil, live.ErrInvalidResponse
		}
		return zoneIDs, nil
	})
}

// VSwitch is an existing vSwitch. The field names match the API response.
type VSwitch struct{ VSwitchID, VSwitchName, VpcID, ZoneID, CidrBlock, Status string }

type vswitchPage struct {
	VSwitches  struct{ VSwitch []VSwitch }
	TotalCount *int
}

func (p vswitchPage) Contents() ([]VSwitch, *int) { return p.VSwitches.VSwitch, p.TotalCount }

// ListVSwitches returns the query for the region's vSwitches that match filter.
func (c *Client) ListVSwitches(filter Filter) live.Query[[]VSwitch] {
	request := c.newRegionalRequest(VPC, "DescribeVSwitches", filter)
	return c.newListQuery[vswitchPage](request, "the vSwitches in "+c.Region())
}

// Network is an existing VPC. The field names match the API response.
type Network struct {
	VpcID, VpcName, CidrBlock, Ipv6CidrBlock, Status string

	SecondaryCidrBlocks struct{ SecondaryCidrBlock []string }
}

type networkPage struct {
	Vpcs       struct{ Vpc []Network }
	TotalCount *int
}

func (p networkPage) Contents() ([]Network, *int) { return p.Vpcs.Vpc, p.TotalCount }

// ListNetworks returns the query for the region's VPCs that match filter.
func (c *Client) ListNetworks(filter Filter) live.Query[[]Network] {
	request := c.newRegionalRequest(VPC, "DescribeVpcs", filter)
	return c.newListQuery[networkPage](request, "the VPCs in "+c.Region())
}
