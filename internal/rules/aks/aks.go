// Package aks contains the rules for configurations that Azure Kubernetes Service rejects.
// The rules in the live_*.go files query the subscription.
package aks

import (
	"embed"
	"slices"
	"strings"

	"willapply/internal/analysis/query"
)

//go:embed examples
var examples embed.FS

// Rules contains all AKS rules, in the order of their documentation.
var Rules = query.RuleSet{
	Title:    "AKS",
	Rules:    slices.Concat(rangeRules, networkRules, clusterRules, poolRules, identityRules, liveRules),
	Examples: examples,
}

const (
	aksDocsURL            = "https://learn.microsoft.com/azure/aks/"
	errorCodeDocsURL      = "https://github.com/MicrosoftDocs/SupportArticles-docs/blob/main/support/azure/azure-kubernetes/error-codes/"
	providerRepositoryURL = "https://github.com/hashicorp/terraform-provider-azurerm/"
	clusterDocsURL        = providerRepositoryURL + "blob/main/website/docs/r/kubernetes_cluster.html.markdown"
	providerSourceURL     = providerRepositoryURL + "blob/v4.74.0/internal/services/containers/"
)

// Terraform resource types.
const (
	clusterType        = "azurerm_kubernetes_cluster"
	poolType           = "azurerm_kubernetes_cluster_node_pool"
	resourceGroupType  = "azurerm_resource_group"
	networkType        = "azurerm_virtual_network"
	subnetType         = "azurerm_subnet"
	dnsZoneType        = "azurerm_private_dns_zone"
	identityType       = "azurerm_user_assigned_identity"
	credentialType     = "azurerm_federated_identity_credential"
	roleAssignmentType = "azurerm_role_assignment"
)

var (
	clusterTypes        = []string{clusterType}
	poolTypes           = []string{poolType}
	clusterAndPoolTypes = []string{clusterType, poolType}
)

// findCluster returns the cluster of object, which is a cluster, a default_node_pool block or a pool resource.
func findCluster(object query.Object) query.Object {
	if object.Type() == clusterType {
		return object.Resource()
	}
	return object.FollowReference("kubernetes_cluster_id", clusterType)
}

// forEachPool returns a run function that calls checkPool for a pool resource or for the default_node_pool block of
// a cluster. For a default_node_pool block, pool.Type() is clusterType.
func forEachPool(checkPool func(pool query.Object)) func(query.Object) {
	return func(resource query.Object) {
		if resource.Type() == poolType {
			checkPool(resource)
		}
		for _, pool := range resource.ListBlocks("default_node_pool") {
			checkPool(pool)
		}
	}
}

func isDefaultPool(pool query.Object) bool { return pool.Type() == clusterType }

// listPools returns the default_node_pool block of cluster, followed by the pool resources that reference cluster.
func listPools(cluster query.Object) []query.Object {
	poolResources, _ := cluster.ListReferrers(poolType, "kubernetes_cluster_id")
	return append(cluster.ListBlocks("default_node_pool"), poolResources...)
}

// getInitialNodeCount returns node_count, or min_count if node_count is unset.
func getInitialNodeCount(pool query.Object) query.Value {
	if nodeCount := pool.Get("node_count"); !nodeCount.IsUnset().IsTrue {
		return nodeCount
	}
	return pool.Get("min_count")
}

// sumMaxNodeCounts returns the node count of cluster with every pool at its maximum, and the summed values.
func sumMaxNodeCounts(cluster query.Object) (total int, poolCounts query.Values) {
	for _, pool := range listPools(cluster) {
		count := pool.Get("max_count", "node_count")
		total += count.AsInt()
		poolCounts = append(poolCounts, count)
	}
	return total, poolCounts
}

func getNetworkPlugin(cluster query.Object) query.Value {
	return cluster.Get("network_profile.network_plugin")
}

func findNodeSubnet(pool query.Object) query.Object {
	return pool.FollowReference("vnet_subnet_id", subnetType)
}

func findDefaultPoolSubnet(cluster query.Object) query.Object {
	return cluster.FollowReference("default_node_pool.vnet_subnet_id", subnetType)
}

// normalizeLocation converts a location such as "West Europe" to a region name such as "westeurope".
// It returns "" if location is unknown.
func normalizeLocation(location query.Value) string {
	return strings.ToLower(strings.ReplaceAll(location.AsString(), " ", ""))
}

// exceedsLength is true if value is longer than maxLength characters.
func exceedsLength(value query.Value, maxLength int) query.Condition {
	return value.ViolatesFormat(query.StringFormat{Pattern: ".*", MaxLength: maxLength})
}

// isOnlyOneSet is true if exactly one of a and b is set. The set value is the first value of the condition.
func isOnlyOneSet(a, b query.Value) query.Condition {
	return query.Any(query.All(a.IsSet(), b.IsUnset()), query.All(b.IsSet(), a.IsUnset()))
}
