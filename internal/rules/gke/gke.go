// Package gke contains the rules for configurations that Google Kubernetes Engine rejects.
// The rules in live_*.go query the Google Cloud account.
package gke

import (
	"embed"
	"slices"

	"willapply/internal/analysis/query"
	"willapply/internal/regexcache"
)

//go:embed examples
var examples embed.FS

// Rules contains all GKE rules, in the order of the documentation.
var Rules = query.RuleSet{
	Title:    "GKE",
	Rules:    slices.Concat(networkRules, clusterRules, poolRules, nodeRules, identityRules, liveRules),
	Examples: examples,
}

// Sources of the rules. A URL that ends with a slash is a prefix.
const (
	clusterAPIURL = "https://github.com/googleapis/googleapis/blob/master/google/container/v1/cluster_service.proto"
	guideURL      = "https://cloud.google.com/kubernetes-engine/docs/"
	providerURL   = "https://github.com/hashicorp/terraform-provider-google/"
	moduleURL     = "https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/"

	clusterDocsURL     = providerURL + "blob/main/website/docs/r/container_cluster.html.markdown"
	poolDocsURL        = providerURL + "blob/main/website/docs/r/container_node_pool.html.markdown"
	providerSourceURL  = providerURL + "blob/main/google/services/container/"
	identityModuleURL  = moduleURL + "blob/main/modules/workload-identity/main.tf"
	permissionGuideURL = guideURL + "reference/api-permissions"
)

// Resource types.
const (
	clusterType        = "google_container_cluster"
	poolType           = "google_container_node_pool"
	subnetType         = "google_compute_subnetwork"
	networkType        = "google_compute_network"
	projectType        = "google_project"
	serviceType        = "google_project_service"
	serviceAccountType = "google_service_account"
	attachmentType     = "google_compute_shared_vpc_service_project"
	keyType            = "google_kms_crypto_key"
	keyRingType        = "google_kms_key_ring"
)

var (
	clusterTypes        = []string{clusterType}
	poolTypes           = []string{poolType}
	clusterAndPoolTypes = []string{clusterType, poolType}
)

// findCluster returns the cluster of object, which is a cluster, a node pool or a block in either.
func findCluster(object query.Object) query.Object {
	if object.Type() == clusterType {
		return object.Resource()
	}
	return object.Resource().FollowReference("cluster", clusterType)
}

// forEachPool returns a run function that calls check for a node pool resource, or for each node_pool block.
func forEachPool(check func(pool query.Object)) func(query.Object) {
	return func(resource query.Object) {
		if resource.Type() == poolType {
			check(resource)
		}
		for _, pool := range resource.ListBlocks("node_pool") {
			check(pool)
		}
	}
}

// forEachNodeConfig returns a run function that calls check for each node_config block of a resource.
func forEachNodeConfig(check func(nodeConfig query.Object)) func(query.Object) {
	return func(resource query.Object) {
		for _, nodeConfig := range resource.ListBlocks("node_config", "node_pool.node_config") {
			check(nodeConfig)
		}
	}
}

// isStandard is true if cluster does not use Autopilot.
func isStandard(cluster query.Object) query.Condition { return cluster.IsUnset("enable_autopilot") }

// omitsDefaultPool is true if the provider creates cluster without any node pool, as it can from google 8.9.
func omitsDefaultPool(cluster query.Object) query.Condition {
	return query.All(
		cluster.IsUnset("initial_node_count", "node_config", "node_pool"),
		query.NewCondition(cluster.IsResolved() && cluster.HasProviderVersion(">= 8.9")))
}

// hasNoDefaultPool is true if cluster has no default node pool after its creation.
func hasNoDefaultPool(cluster query.Object) query.Condition {
	return query.Any(cluster.Has("remove_default_node_pool"), omitsDefaultPool(cluster))
}

func isZone(location query.Value) query.Condition {
	return location.Matches(`^[a-z]+-[a-z]+\d+-[a-z]$`)
}

// parseRegion returns the region of location, or "" if location is neither a zone nor a region.
func parseRegion(location string) string {
	match := findSubmatch(`^([a-z]+-[a-z]+\d+)(?:-[a-z])?$`, location)
	if match == nil {
		return ""
	}
	return match[1]
}

// areInDifferentRegions is true if the regions of both locations are known and differ.
func areInDifferentRegions(first, second query.Value) query.Condition {
	firstRegion := parseRegion(first.AsString())
	secondRegion := parseRegion(second.AsString())
	return query.NewCondition(firstRegion != "" && secondRegion != "" && firstRegion != secondRegion, first, second)
}

func findSubmatch(pattern, input string) []string {
	return regexcache.MustCompile(pattern).FindStringSubmatch(input)
}
