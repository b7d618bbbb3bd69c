package aks

import (
	"willapply/internal/analysis/query"
	"willapply/internal/cloudmeta"
)

// NewRangeCollector returns the collector for the gateway, pod and service CIDR ranges of AKS clusters.
func NewRangeCollector() query.RangeCollector {
	return query.RangeCollector{ResourceTypes: clusterTypes, Collect: collectNetworkLayout}
}

func collectNetworkLayout(cluster query.Object) query.NetworkLayout {
	layout := query.NetworkLayout{Network: findDefaultPoolSubnet(cluster).FindNetwork()}
	layout.Ranges[cloudmeta.ForSubnet] = cluster.Get("ingress_application_gateway.subnet_cidr").AsRanges()
	layout.Ranges[cloudmeta.ForPods] = listPodRanges(cluster)
	layout.Ranges[cloudmeta.ForServices] = listServiceRanges(cluster)
	return layout
}
