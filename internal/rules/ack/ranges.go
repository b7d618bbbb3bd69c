package ack

import (
	"willapply/internal/analysis/query"
	"willapply/internal/cloudmeta"
)

const (
	defaultServiceCIDR = "172.19.0.0/20"
	// terwayPattern matches the names of all Terway add-ons.
	terwayPattern = "^terway"
)

// NewRangeCollector returns the collector of the pod and service CIDR ranges of managed clusters.
func NewRangeCollector() query.RangeCollector {
	return query.RangeCollector{ResourceTypes: managedClusterTypes, Collect: collectNetworkLayout}
}

func collectNetworkLayout(cluster query.Object) query.NetworkLayout {
	layout := query.NetworkLayout{Network: query.FindFirstNetwork(findNodeVSwitches(cluster)...)}
	layout.Ranges[cloudmeta.ForPods] = listPodRanges(cluster)
	layout.Ranges[cloudmeta.ForServices] = cluster.Get("service_cidr").WithDefault(defaultServiceCIDR).AsRanges()
	return layout
}

// findNodeVSwitches returns the vSwitch resources that a cluster or node pool references for its nodes.
func findNodeVSwitches(resource query.Object) []query.Object {
	return getNodeVSwitchIDs(resource).FindResources(vswitchType)
}

// listPodRanges returns the pod_cidr of cluster. The result is nil if cluster may use Terway, which ignores pod_cidr.
func listPodRanges(cluster query.Object) query.Ranges {
	if !isAddonAbsent(cluster, terwayPattern) {
		return nil
	}
	return cluster.Get("pod_cidr").AsRanges()
}
