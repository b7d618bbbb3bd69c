package azure

import (
	"net/url"
	"slices"
	"strings"
)

// ResourceType is a Resource Manager resource type.
type ResourceType struct {
	// Name has the form NAMESPACE/TYPE or NAMESPACE/PARENT_TYPE/TYPE.
	Name string
	// DisplayName is the noun used in messages.
	DisplayName string
	apiVersion  string
}

const aksAPIVersion = "2025-10-01"

// The supported resource types. Subnets are fetched as part of their virtual network.
var (
	ResourceGroupType = ResourceType{"Microsoft.Resources/subscriptions/resourceGroups", "resource group", "2023-07-01"}
	ClusterType       = ResourceType{"Microsoft.ContainerService/managedClusters", "cluster", aksAPIVersion}
	AgentPoolType     = ResourceType{"Microsoft.ContainerService/managedClusters/agentPools", "pool", aksAPIVersion}
	IdentityType      = ResourceType{"Microsoft.ManagedIdentity/userAssignedIdentities", "identity", "2024-11-30"}
	DNSZoneType       = ResourceType{"Microsoft.Network/privateDnsZones", "private DNS zone", "2024-06-01"}
	NetworkType       = ResourceType{"Microsoft.Network/virtualNetworks", "virtual network", "2025-01-01"}
	SubnetType        = ResourceType{"Microsoft.Network/virtualNetworks/subnets", "subnet", "2025-01-01"}
)

// ResourceID is a parsed Resource Manager resource ID.
type ResourceID struct {
	Type           ResourceType
	SubscriptionID string
	// Names contains the names of the resource group, the parent resource, if any, and the resource, in this order.
	Names []string
	// IsSensitive redacts the name in FormatDescription.
	IsSensitive bool
}

// NewID returns the ID of a resource of type t. isValid is false if subscriptionID is not a GUID, if the number of
// names is wrong for t, or if a name is not exactly one path segment.
func (t ResourceType) NewID(subscriptionID string, names ...string) (id ResourceID, isValid bool) {
	expectedNameCount := 1
	if t != ResourceGroupType {
		expectedNameCount += strings.Count(t.Name, "/")
	}
	isValid = isGUID(subscriptionID) && len(names) == expectedNameCount && !slices.ContainsFunc(names, isInvalidSegment)
	return ResourceID{Type: t, SubscriptionID: subscriptionID, Names: names}, isValid
}

func isInvalidSegment(name string) bool {
	return strings.Trim(name, ".") == "" || strings.ContainsAny(name, `/\`)
}

// ParseID parses rawID. isValid is false unless rawID identifies a resource of type t.
func (t ResourceType) ParseID(rawID string) (id ResourceID, isValid bool) {
	// The segments are /subscriptions/ID/resourceGroups/NAME/providers/NAMESPACE/TYPE/NAME[/TYPE/NAME].
	const (
		subscriptionIndex  = 2
		resourceGroupIndex = 4
		firstNameIndex     = 8
	)
	segments := strings.Split(rawID, "/")
	if len(segments) <= resourceGroupIndex {
		return ResourceID{}, false
	}
	names := []string{segments[resourceGroupIndex]}
	for i := firstNameIndex; i < len(segments); i += 2 {
		names = append(names, segments[i])
	}
	id, isValid = t.NewID(segments[subscriptionIndex], names...)
	return id, isValid && id.EqualFold(rawID)
}

// Name returns the name of the resource itself.
func (id ResourceID) Name() string { return id.Names[len(id.Names)-1] }

// NetworkID returns the ID of the virtual network. id must identify a virtual network or a subnet.
func (id ResourceID) NetworkID() ResourceID {
	id.Type = NetworkType
	id.Names = id.Names[:2]
	return id
}

// EqualFold reports whether id equals rawID. Azure resource IDs are case-insensitive.
func (id ResourceID) EqualFold(rawID string) bool { return strings.EqualFold(id.String(), rawID) }

// IsWithinScope reports whether scope is id or an ancestor of id.
func (id ResourceID) IsWithinScope(scope string) bool {
	return strings.HasPrefix(strings.ToLower(id.String())+"/", strings.ToLower(strings.TrimSuffix(scope, "/"))+"/")
}

func (id ResourceID) String() string {
	segments := []string{"/subscriptions", id.SubscriptionID, "resourceGroups", id.Names[0]}
	if id.Type != ResourceGroupType {
		typeSegments := strings.Split(id.Type.Name, "/")
		segments = append(segments, "providers", typeSegments[0])
		for i := 1; i < len(typeSegments); i++ {
			segments = append(segments, typeSegments[i], id.Names[i])
		}
	}
	return strings.Join(segments, "/")
}

func (id ResourceID) escapePath() string { return (&url.URL{Path: id.String()}).EscapedPath() }

// FormatDescription returns a phrase for messages, such as "the subnet nodes".
func (id ResourceID) FormatDescription() string {
	if id.IsSensitive {
		return "the " + id.Type.DisplayName + " (sensitive)"
	}
	return "the " + id.Type.DisplayName + " " + id.Name()
}
