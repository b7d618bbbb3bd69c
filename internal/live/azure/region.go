package azure

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"willapply/internal/live"
)

// newRegionalQuery is newQuery for a path that contains region.
// The query fails without a request if region is not safe to insert into a URL.
func (c *Client) newRegionalQuery[T any](
	region, path, description, permission string, fetch fetchFunc[T],
) live.Query[T] {
	validateAndFetch := func(ctx context.Context, path string) (zero T, err error) {
		if err := live.CheckDNSLabel("location", region); err != nil {
			return zero, errors.New("location is not a valid region name")
		}
		return fetch(ctx, path)
	}
	return c.newQuery(path, description+" in "+region, permission, validateAndFetch)
}

// KubernetesVersion is a minor version of Kubernetes that a region offers.
type KubernetesVersion struct {
	// MinorVersion has the form "1.35".
	MinorVersion string
	// PatchVersions contains full version numbers in ascending order.
	PatchVersions []string
	SupportPlans  []string
}

// ListKubernetesVersions returns a query for the versions of region in ascending order. The API is not paginated.
func (c *Client) ListKubernetesVersions(region string) live.Query[[]KubernetesVersion] {
	const permission = "Microsoft.ContainerService/locations/kubernetesversions/read"
	path := c.buildProviderPath("Microsoft.ContainerService") +
		"/locations/" + region + "/kubernetesVersions?api-version=" + aksAPIVersion
	return c.newRegionalQuery(region, path, "the Kubernetes versions", permission, c.fetchKubernetesVersions)
}

func (c *Client) fetchKubernetesVersions(ctx context.Context, path string) ([]KubernetesVersion, error) {
	response, err := c.getJSON[struct {
		Values []struct {
			Version       string
			Capabilities  struct{ SupportPlan []string }
			PatchVersions map[string]struct{}
		}
	}](ctx, path)
	if err != nil || len(response.Values) == 0 {
		return nil, cmp.Or(err, live.ErrInvalidResponse)
	}
	var versions []KubernetesVersion
	for _, value := range response.Values {
		versions = append(versions, KubernetesVersion{
			MinorVersion:  value.Version,
			PatchVersions: slices.SortedFunc(maps.Keys(value.PatchVersions), compareVersions),
			SupportPlans:  value.Capabilities.SupportPlan,
		})
	}
	slices.SortFunc(versions, func(a, b KubernetesVersion) int { return compareVersions(a.MinorVersion, b.MinorVersion) })
	return versions, nil
}

// compareVersions compares a and b numerically. The versions must differ only in their last component.
func compareVersions(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }

// VMSize describes the availability of a virtual machine size in one region.
type VMSize struct {
	Name string
	// Family is the name of the quota that the size counts against.
	Family string
	// VCPUCount is 0 if the API does not report a count.
	VCPUCount int
	// AvailableZones lists, in ascending order, the zones in which the subscription may use the size.
	AvailableZones []string
	// IsRestricted is true if the subscription may not use the size anywhere in the region.
	IsRestricted bool
}

// VMSizes maps lowercase size names to sizes.
type VMSizes map[string]VMSize

// resourceSKU is an item of the Resource SKUs API.
type resourceSKU struct {
	ResourceType, Name, Family string
	Capabilities               []struct{ Name, Value string }
	LocationInfo               []struct{ Zones []string }
	Restrictions               []struct {
		Type            string
		RestrictionInfo struct{ Zones []string }
	}
}

// ListVMSizes returns a query for the virtual machine sizes of region.
func (c *Client) ListVMSizes(region string) live.Query[VMSizes] {
	path := c.buildProviderPath("Microsoft.Compute") +
		"/skus?api-version=2021-07-01&$filter=location%20eq%20%27" + region + "%27"
	return c.newRegionalQuery(region, path, "the VM sizes", "Microsoft.Compute/skus/read", c.fetchVMSizes)
}

func (c *Client) fetchVMSizes(ctx context.Context, path string) (VMSizes, error) {
	skus, err := c.listItems[resourceSKU](ctx, path)
	if err != nil {
		return nil, err
	}
	sizes := VMSizes{}
	for _, sku := range skus {
		if sku.ResourceType == "virtualMachines" {
			sizes[strings.ToLower(sku.Name)] = convertSKU(sku)
		}
	}
	if len(sizes) == 0 {
		return nil, errors.New("the subscription lists no VM sizes for this region")
	}
	return sizes, nil
}

func convertSKU(sku resourceSKU) VMSize {
	size := VMSize{Name: sku.Name, Family: sku.Family}
	for _, capability := range sku.Capabilities {
		if capability.Name == "vCPUs" {
			size.VCPUCount, _ = strconv.Atoi(capability.Value) // An invalid value yields 0.
		}
	}
	for _, location := range sku.LocationInfo {
		size.AvailableZones = append(size.AvailableZones, location.Zones...)
	}
	for _, restriction := range sku.Restrictions {
		size.IsRestricted = size.IsRestricted || restriction.Type == "Location"
		size.AvailableZones = slices.DeleteFunc(size.AvailableZones, func(zone string) bool {
			return slices.Contains(restriction.RestrictionInfo.Zones, zone)
		})
	}
	slices.Sort(size.AvailableZones)
	return size
}

// Names of the quotas on the total vCPUs of a region, for regular and for Spot virtual machines.
const (
	RegionalVCPUQuota = "cores"
	SpotVCPUQuota     = "lowPriorityCores"
)

// Quota is an item of the Compute Usage API. A field that the response omits is nil.
type Quota struct {
	Name                struct{ Value string }
	CurrentValue, Limit *int
}

// Quotas contains the compute quotas of one region.
type Quotas []Quota

// LookupRemaining returns the unused amount and the limit of the quota called name, ignoring case and spaces.
// isListed is false if no such quota has both a usage and a limit.
func (quotas Quotas) LookupRemaining(name string) (remaining, limit int, isListed bool) {
	normalizeName := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, " ", "")) }
	for _, quota := range quotas {
		if normalizeName(quota.Name.Value) == normalizeName(name) && quota.CurrentValue != nil && quota.Limit != nil {
			return max(*quota.Limit-*quota.CurrentValue, 0), *quota.Limit, true
		}
	}
	return 0, 0, false
}

// ListQuotas returns a query for the compute quotas of region.
func (c *Client) ListQuotas(region string) live.Query[Quotas] {
	const permission = "Microsoft.Compute/locations/usages/read"
	path := c.buildProviderPath("Microsoft.Compute") + "/locations/" + region + "/usages?api-version=2023-03-01"
	fetchQuotas := func(ctx context.Context, path string) (Quotas, error) { return c.listItems[Quota](ctx, path) }
	return c.newRegionalQuery(region, path, "the vCPU quota", permission, fetchQuotas)
}
