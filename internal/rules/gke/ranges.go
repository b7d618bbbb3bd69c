package gke

import (
	"willapply/internal/analysis/query"
	"willapply/internal/cloudmeta"
)

// NewRangeCollector returns the collector of the CIDR ranges of clusters and node pools.
func NewRangeCollector() query.RangeCollector {
	return query.RangeCollector{ResourceTypes: clusterAndPoolTypes, Collect: collectRanges}
}

func collectRanges(resource query.Object) query.NetworkLayout {
	cluster := findCluster(resource)
	layout := query.NetworkLayout{Network: findSubnet(cluster).FindNetwork()}
	if !layout.Network.IsResolved() {
		layout.Network = cluster.FollowReference("network", networkType)
	}
	var podRanges query.Ranges
	if resource == cluster {
		podRanges = listPodRanges(cluster)
		layout.Ranges[cloudmeta.ForServices] = listServiceRanges(cluster)
		layout.Ranges[cloudmeta.ForControlPlane] = listControlPlaneRanges(cluster)
	}
	forEachPool(func(pool query.Object) {
		podRanges = append(podRanges, listPoolPodRanges(pool, cluster)...)
	})(resource)
	layout.Ranges[cloudmeta.ForPods] = podRanges
	return layout
}

func findSubnet(cluster query.Object) query.Object {
	return cluster.FollowReference("subnetwork", subnetType)
}

// findSecondaryRange returns the secondary range called name in the subnet of cluster, or nil if it is unknown.
func findSecondaryRange(cluster query.Object, name query.Value) query.Ranges {
	for _, secondary := range findSubnet(cluster).ListBlocks("secondary_ip_range") {
		if name.AsString() != "" && secondary.Get("range_name").AsString() == name.AsString() {
			return secondary.Get("ip_cidr_range").AsRanges()
		}
	}
	return nil
}

// listManagedRanges returns the pod and service ranges that GKE adds to the network for cluster.
func listManagedRanges(cluster query.Object) (podRanges, serviceRanges query.Ranges) {
	podRanges = cluster.Get("ip_allocation_policy.cluster_ipv4_cidr_block", "cluster_ipv4_cidr").AsRanges()
	serviceRanges = cluster.Get("ip_allocation_policy.services_ipv4_cidr_block").AsRanges()
	return podRanges, serviceRanges
}

// listPodRanges returns the pod range that cluster specifies by CIDR block or by name.
func listPodRanges(cluster query.Object) query.Ranges {
	managed, _ := listManagedRanges(cluster)
	name := cluster.Get("ip_allocation_policy.cluster_secondary_range_name")
	return append(managed, findSecondaryRange(cluster, name)...)
}

// listServiceRanges returns the service range that cluster specifies by CIDR block or by name.
func listServiceRanges(cluster query.Object) query.Ranges {
	_, managed := listManagedRanges(cluster)
	name := cluster.Get("ip_allocation_policy.services_secondary_range_name")
	return append(managed, findSecondaryRange(cluster, name)...)
}

func listControlPlaneRanges(cluster query.Object) query.Ranges {
	return cluster.Get("private_cluster_config.master_ipv4_cidr_block").AsRanges()
}

// listPoolPodRanges returns the pod range that pool creates or references instead of the pod range of cluster.
func listPoolPodRanges(pool, cluster query.Object) query.Ranges {
	if pool.Is("network_config.create_pod_range", "true").IsTrue {
		return pool.Get("network_config.pod_ipv4_cidr_block").AsRanges()
	}
	if pool.IsUnset("network_config.create_pod_range", "network_config.subnetwork").IsTrue {
		return findSecondaryRange(cluster, pool.Get("network_config.pod_range"))
	}
	return nil
}
