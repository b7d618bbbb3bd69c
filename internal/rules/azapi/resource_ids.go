package azapi

import (
	"fmt"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore/arm"

	"willapply/internal/diag"
	"willapply/internal/providers/azuretypes"
	"willapply/internal/rules/providerschema"
)

const (
	resourceGroupType = "Microsoft.Resources/resourceGroups"
	subscriptionType  = "Microsoft.Resources/subscriptions"
	providerType      = "Microsoft.Resources/providers"
)

// azurermTypes maps azurerm resources and data sources to the resource type of their id.
var azurermTypes = map[string]string{
	"azurerm_container_registry":           "Microsoft.ContainerRegistry/registries",
	"azurerm_kubernetes_cluster":           "Microsoft.ContainerService/managedClusters",
	"azurerm_kubernetes_cluster_node_pool": "Microsoft.ContainerService/managedClusters/agentPools",
	"azurerm_resource_group":               resourceGroupType,
	"azurerm_subnet":                       "Microsoft.Network/virtualNetworks/subnets",
	"azurerm_subscription":                 subscriptionType,
	"azurerm_user_assigned_identity":       "Microsoft.ManagedIdentity/userAssignedIdentities",
	"azurerm_virtual_network":              "Microsoft.Network/virtualNetworks",
}

// checkIDFormat reports id if it is a known string that is not a resource ID, and returns whether it did.
func (c checker) checkIDFormat(id node) (isReported bool) {
	value, ok := id.asString()
	if !ok || value == "/" {
		return false
	}
	if _, err := arm.ParseResourceID(value); err == nil {
		return false
	}
	c.report(id, diag.Finding{
		Rule:    providerschema.InvalidValue,
		Summary: c.describeValue(id, "not a valid"),
		Detail:  c.release.String() + " accepts a resource ID, such as /subscriptions/ID/resourceGroups/NAME.",
	})
	return true
}

// findIdentifiedType returns the resource type of the resource ID id, or "" if it is unknown.
func findIdentifiedType(id node) string {
	if value, ok := id.asString(); ok {
		parsed, err := arm.ParseResourceID(value)
		if err != nil || id.value.IsMarked() {
			return ""
		}
		return parsed.ResourceType.String()
	}
	instance := id.findIdentifiedInstance()
	if instance == nil {
		return ""
	}
	if !isAzapiResource(instance, resourceType) {
		return azurermTypes[instance.Resource.Config.Type]
	}
	// A name with slashes adds segments to the ID, and the ID of a namespace has the type providerType.
	name, _ := findArgument(instance.Block, "name").asString()
	armType, _ := parseTypeArgument(instance)
	if strings.Contains(name, "/") || !strings.Contains(armType, "/") {
		return ""
	}
	return armType
}

// checkParentID requires the parent type for a child type, and a supported scope for a top-level type.
func (c checker) checkParentID() {
	parentID := c.findArgument("parent_id")
	if c.checkIDFormat(parentID) {
		return
	}
	actualType := findIdentifiedType(parentID)
	if actualType == "" {
		return
	}
	if strings.Count(c.armType, "/") > 1 {
		c.checkIdentifiedType(parentID, actualType, c.armType[:strings.LastIndex(c.armType, "/")])
		return
	}
	definition, found := c.release.FindDefinition(c.armType, c.apiVersion)
	isScope := strings.EqualFold(actualType, resourceGroupType) || strings.EqualFold(actualType, subscriptionType)
	if !found || !isScope {
		return
	}
	switch definition.Scopes {
	case azuretypes.ResourceGroup:
		c.checkIdentifiedType(parentID, actualType, resourceGroupType)
	case azuretypes.Subscription:
		c.checkIdentifiedType(parentID, actualType, subscriptionType)
	default:
	}
}

// checkResourceID requires that resource_id identifies a resource of the configured type.
func (c checker) checkResourceID() {
	resourceID := c.findArgument("resource_id")
	if c.checkIDFormat(resourceID) || c.armType == "" {
		return
	}
	if actualType := findIdentifiedType(resourceID); actualType != "" && !strings.EqualFold(actualType, providerType) {
		c.checkIdentifiedType(resourceID, actualType, c.armType)
	}
}

// checkIdentifiedType reports id unless actualType, the type that it identifies, is expectedType.
func (c checker) checkIdentifiedType(id node, actualType, expectedType string) {
	if strings.EqualFold(actualType, expectedType) {
		return
	}
	finding := diag.Finding{
		Rule:    providerschema.InvalidValue,
		FailsAt: diag.Apply,
		Summary: fmt.Sprintf("%s is an ID of %s, not of %s", id, actualType, expectedType),
		Detail:  fmt.Sprintf("%s requires an ID of %s for the type %s.", c.release, expectedType, c.armType),
	}
	if c.instance.Resource.Config.Type == updateType && id.arg.Name == "parent_id" && id.hasValue() {
		finding.FailsAt = diag.Plan
	}
	c.report(id, finding)
}
