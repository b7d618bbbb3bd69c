// Package ack contains the rules for Alibaba Cloud Container Service for Kubernetes (ACK).
package ack

import (
	"embed"
	"slices"

	"willapply/internal/analysis/query"
)

//go:embed examples
var examples embed.FS

// Rules contains every ACK rule, in the order of the generated documentation.
var Rules = query.RuleSet{
	Title: "ACK",
	Rules: slices.Concat(
		networkRules, clusterRules, poolRules, identityRules,
		liveRoleRules, liveClusterRules, liveNetworkRules, liveNodeRules,
	),
	Examples: examples,
}

const (
	csAPIURL        = "https://github.com/alibabacloud-go/cs-20151215/blob/master/client/"
	clusterAPIURL   = csAPIURL + "create_cluster_request_model.go"
	poolAPIURL      = csAPIURL + "create_cluster_node_pool_request_model.go"
	providerDocsURL = "https://github.com/aliyun/terraform-provider-alicloud/blob/master/website/docs/r/"
	clusterDocsURL  = providerDocsURL + "cs_managed_kubernetes.html.markdown"
	poolDocsURL     = providerDocsURL + "cs_kubernetes_node_pool.html.markdown"
	userGuideURL    = "https://www.alibabacloud.com/help/en/ack/ack-managed-and-ack-dedicated/user-guide/"
)

const (
	addonType      = "alicloud_cs_kubernetes_addon"
	clusterType    = "alicloud_cs_managed_kubernetes"
	dedicatedType  = "alicloud_cs_kubernetes"
	edgeType       = "alicloud_cs_edge_kubernetes"
	natGatewayType = "alicloud_nat_gateway"
	poolType       = "alicloud_cs_kubernetes_node_pool"
	roleType       = "alicloud_ram_role"
	serverlessType = "alicloud_cs_serverless_kubernetes"
	vpcType        = "alicloud_vpc"
	vswitchType    = "alicloud_vswitch"
)

var (
	managedClusterTypes = []string{clusterType}
	allClusterTypes     = []string{clusterType, dedicatedType, edgeType, serverlessType}
	poolTypes           = []string{poolType}
)

// findCluster returns the managed cluster that the cluster_id of pool references.
func findCluster(pool query.Object) query.Object {
	return pool.FollowReference("cluster_id", clusterType)
}

// getNodeVSwitchIDs returns the argument of a cluster or node pool that lists the vSwitches of the nodes.
func getNodeVSwitchIDs(resource query.Object) query.Value {
	return resource.Get("vswitch_ids", "worker_vswitch_ids")
}

// hasAddon is true if cluster certainly has an enabled add-on whose name matches namePattern.
func hasAddon(cluster query.Object, namePattern string) query.Condition {
	for _, addon := range cluster.ListBlocks("addons") {
		isMatch := addon.Get("name").Matches(namePattern)
		if isMatch.IsTrue && addon.IsUnset("disabled").IsTrue {
			return isMatch
		}
	}
	return query.Condition{}
}

// isAddonAbsent reports whether cluster certainly has no enabled add-on whose name matches namePattern.
// If a name is unknown, both isAddonAbsent and hasAddon can be false.
func isAddonAbsent(cluster query.Object, namePattern string) bool {
	addons, isComplete := cluster.LookupBlocks("addons")
	return isComplete && !slices.ContainsFunc(addons, func(addon query.Object) bool {
		name := addon.Get("name")
		return name.AsString() == "" || name.Matches(namePattern).IsTrue && !addon.Has("disabled").IsTrue
	})
}
