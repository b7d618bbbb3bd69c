package eks

import (
	"willapply/internal/analysis/query"
	"willapply/internal/cloudmeta"
)

// NewRangeCollector returns the collector of the VPC and the service CIDR range of each cluster.
func NewRangeCollector() query.RangeCollector {
	return query.RangeCollector{ResourceTypes: clusterTypes, Collect: collectNetworkLayout}
}

func collectNetworkLayout(cluster query.Object) query.NetworkLayout {
	layout := query.NetworkLayout{Network: query.FindFirstNetwork(findSubnets(cluster)...)}
	layout.Ranges[cloudmeta.ForServices] = cluster.Get("kubernetes_network_config.service_ipv4_cidr").AsRanges()
	return layout
}
