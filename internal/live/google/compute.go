package google

import (
	"fmt"
	"net/url"

	"willapply/internal/live"
)

// Region contains the zones and quotas of a region for one project.
type Region struct {
	Resource
	// Zones contains self links.
	Zones  []string
	Quotas []Quota
}

// Quota is the limit and the current usage of a metric.
type Quota struct {
	Metric       string
	Limit, Usage float64
}

func newRegionRequest(project, region string) apiRequest {
	return newRequest(Compute, "projects/%s/regions/%s", project, region)
}

// GetRegion returns the query for the zones and quotas of project in region.
func (c *Client) GetRegion(project, region string) live.Query[Region] {
	description := fmt.Sprintf("the zones and quota of %s in %s", project, region)
	return c.newQuery(description, "compute.regions.get", func() (Region, error) {
		response, err := c.fetchJSON[Region](newRegionRequest(project, region))
		if err == nil && len(response.Zones) == 0 {
			err = live.ErrInvalidResponse
		}
		return response, err
	})
}

// MachineType is a Compute Engine machine type.
type MachineType struct {
	Resource
	GuestCPUs   int
	IsSharedCPU bool
}

// GetMachineType returns the query for a machine type. The result is nil if zone does not offer name.
func (c *Client) GetMachineType(project, zone, name string) live.Query[*MachineType] {
	description := fmt.Sprintf("the machine type %s of %s in %s", name, project, zone)
	request := newRequest(Compute, "projects/%s/zones/%s/machineTypes/%s", project, zone, name)
	return c.newResourceQuery[MachineType](description, "compute.machineTypes.get", request)
}

// Link identifies a subnet, or a network if Region is empty.
type Link struct{ Project, Region, Name string }

// String returns the relative resource name.
func (l Link) String() string {
	if l.Region == "" {
		return "projects/" + l.Project + "/global/networks/" + l.Name
	}
	return "projects/" + l.Project + "/regions/" + l.Region + "/subnetworks/" + l.Name
}

// Network is a VPC network.
type Network struct {
	Resource
	// AutoCreateSubnetworks is nil for a legacy network.
	AutoCreateSubnetworks *bool
}

// GetNetwork returns the query for the network at link. The result is nil if the network does not exist.
func (c *Client) GetNetwork(link Link) live.Query[*Network] {
	request := newRequest(Compute, "projects/%s/global/networks/%s", link.Project, link.Name)
	return c.newResourceQuery[Network]("the network "+link.String(), "compute.networks.get", request)
}

// Subnet is a subnetwork of a VPC network.
type Subnet struct {
	Resource
	// Network is a self link.
	Network           string
	IPCIDRRange       string
	SecondaryIPRanges []struct{ RangeName, IPCIDRRange string }
}

// GetSubnet returns the query for the subnet at link. The result is nil if the subnet does not exist.
func (c *Client) GetSubnet(link Link) live.Query[*Subnet] {
	request := newRequest(Compute, "projects/%s/regions/%s/subnetworks/%s", link.Project, link.Region, link.Name)
	return c.newResourceQuery[Subnet]("the subnet "+link.String(), "compute.subnetworks.get", request)
}

// GetSharedVPCHost returns the query for the host project of project. The result is empty if project is not attached.
func (c *Client) GetSharedVPCHost(project string) live.Query[string] {
	return c.newQuery("the Shared VPC host of "+project, "compute.projects.get", func() (string, error) {
		host, err := c.fetchJSON[Resource](newRequest(Compute, "projects/%s/getXpnHost", project))
		return host.Name, err
	})
}

// Reservation is reserved capacity for VMs of one machine type in one zone.
type Reservation struct {
	// SpecificReservationRequired is true if only VMs that name the reservation consume it.
	SpecificReservationRequired bool
	SpecificReservation         struct {
		Count              int64 `json:",string"`
		InUseCount         int64 `json:",string"`
		InstanceProperties struct{ MachineType string }
	}
}

// ListReservations returns the query for the reservations of project in zone.
func (c *Client) ListReservations(project, zone string) live.Query[[]Reservation] {
	type reservationPage struct {
		Items         []Reservation
		NextPageToken string
	}
	description := fmt.Sprintf("the reservations of %s in %s", project, zone)
	return c.newQuery(description, "compute.reservations.list", func() ([]Reservation, error) {
		return live.FetchPages(func(pageToken string) ([]Reservation, string, error) {
			request := newRequest(Compute, "projects/%s/zones/%s/reservations", project, zone)
			if pageToken != "" {
				request.parameters = url.Values{"pageToken": {pageToken}}
			}
			page, err := c.fetchJSON[reservationPage](request)
			return page.Items, page.NextPageToken, err
		})
	})
}
