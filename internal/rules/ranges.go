package rules

import (
	"willapply/internal/analysis/query"
	"willapply/internal/rules/ack"
	"willapply/internal/rules/aks"
	"willapply/internal/rules/eks"
	"willapply/internal/rules/gke"
	"willapply/internal/rules/multicloud"
)

// ListRangeCollectors returns the CIDR range collectors for networks and subnets, followed by those for clusters.
func ListRangeCollectors() []query.RangeCollector {
	return append(multicloud.NewRangeCollectors(),
		ack.NewRangeCollector(), aks.NewRangeCollector(), eks.NewRangeCollector(), gke.NewRangeCollector())
}
