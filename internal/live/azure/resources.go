package azure

import (
	"context"

	"willapply/internal/live"
)

// Resource contains the attributes of an existing resource that the rules use.
type Resource struct {
	Location string
	// PrincipalID is the object ID of a managed identity, and "" for other resource types.
	PrincipalID string
}

// VirtualNetwork is an existing virtual network.
type VirtualNetwork struct {
	ID, Location string
	AddressSpace []string
	Subnets      []Subnet
}

// Subnet is an existing subnet.
type Subnet struct {
	ID, Name        string
	AddressPrefixes []string
	// DelegatedServices lists the services that the subnet is delegated to.
	DelegatedServices            []string
	HasRouteTable, HasNATGateway bool
}

type subnetProperties struct {
	// The API sets either AddressPrefix or AddressPrefixes.
	AddressPrefix          string
	AddressPrefixes        []string
	Delegations            []resource[struct{ ServiceName string }]
	RouteTable, NATGateway *struct{}
}

func (c *Client) newResourceQuery[T any](id ResourceID, fetch fetchFunc[T]) live.Query[T] {
	path := id.escapePath() + "?api-version=" + id.Type.apiVersion
	return c.newQuery(path, id.FormatDescription(), id.Type.Name+"/read", fetch)
}

// GetResource returns a query for the resource id. The result is nil if the resource does not exist.
func (c *Client) GetResource(id ResourceID) live.Query[*Resource] {
	return c.newResourceQuery(id, c.fetchResource)
}

func (c *Client) fetchResource(ctx context.Context, path string) (*Resource, error) {
	response, err := c.findResource[struct{ PrincipalID string }](ctx, path)
	if response == nil {
		return nil, err
	}
	return &Resource{Location: response.Location, PrincipalID: response.Properties.PrincipalID}, nil
}

// GetNetwork returns a query for the virtual network that id identifies or, for a subnet ID, belongs to.
// The result is nil if the network does not exist.
func (c *Client) GetNetwork(id ResourceID) live.Query[*VirtualNetwork] {
	return c.newResourceQuery(id.NetworkID(), c.fetchNetwork)
}

func (c *Client) fetchNetwork(ctx context.Context, path string) (*VirtualNetwork, error) {
	response, err := c.findResource[struct {
		AddressSpace struct{ AddressPrefixes []string }
		Subnets      []resource[subnetProperties]
	}](ctx, path)
	if response == nil {
		return nil, err
	}
	addressSpace := response.Properties.AddressSpace.AddressPrefixes
	if addressSpace == nil {
		return nil, live.ErrInvalidResponse
	}
	network := &VirtualNetwork{ID: response.ID, Location: response.Location, AddressSpace: addressSpace}
	for _, subnet := range response.Properties.Subnets {
		network.Subnets = append(network.Subnets, convertSubnet(subnet))
	}
	return network, nil
}

func convertSubnet(response resource[subnetProperties]) Subnet {
	properties := response.Properties
	subnet := Subnet{
		ID:              response.ID,
		Name:            response.Name,
		AddressPrefixes: properties.AddressPrefixes,
		HasRouteTable:   properties.RouteTable != nil,
		HasNATGateway:   properties.NATGateway != nil,
	}
	if len(subnet.AddressPrefixes) == 0 && properties.AddressPrefix != "" {
		subnet.AddressPrefixes = []string{properties.AddressPrefix}
	}
	for _, delegation := range properties.Delegations {
		subnet.DelegatedServices = append(subnet.DelegatedServices, delegation.Properties.ServiceName)
	}
	return subnet
}
