package ack

import (
	"fmt"
	"slices"

	"willapply/internal/analysis/query"
	"willapply/internal/live/alibaba"
	"willapply/internal/textfmt"
)

const quotaCondition = "ACK holds to the quota that it reports, and to no newer one in Quota Center"

var clusterQuotaRule = query.Rule{
	Name:          "ack-cluster-quota",
	ResourceTypes: allClusterTypes,
	IsCreateOnly:  true,
	IsLive:        true,
	Requirement:   "An account has a quota of clusters, and at most two managed ones that are Basic.",
	Remedy:        "Delete a cluster, ask for more in Quota Center, or make a Basic cluster Pro.",
	SourceURL:     "https://help.aliyun.com/zh/ack/product-overview/limits",
	Run:           checkClusterQuota,
}

// clusterLimit is a limit on the number of clusters of one category in an account.
type clusterLimit struct {
	// category is the singular noun for the clusters in a message.
	category string
	// condition is the condition of the finding.
	condition string
	// maxCount is 0 if the limit is unknown.
	maxCount  int
	appliesTo func(alibaba.Cluster) bool
}

// listClusterLimits returns the limits of an account with quota, from the most specific to the most general.
func listClusterLimits(quota alibaba.Quota) []clusterLimit {
	isManaged := func(cluster alibaba.Cluster) bool {
		return cluster.ClusterKind == alibaba.ClusterKind{Type: "ManagedKubernetes", Profile: "Default"}
	}
	return []clusterLimit{
		{
			category:  "Basic cluster",
			condition: basicQuotaCondition,
			maxCount:  2,
			appliesTo: func(cluster alibaba.Cluster) bool { return isManaged(cluster) && cluster.Spec == basicClusterSpec },
		},
		{
			category:  "managed cluster",
			condition: quotaCondition,
			maxCount:  quota.MaxManagedClusters,
			appliesTo: isManaged,
		},
		{
			category:  "serverless cluster",
			condition: quotaCondition,
			maxCount:  quota.MaxServerlessClusters,
			appliesTo: func(cluster alibaba.Cluster) bool { return cluster.Profile == "Serverless" },
		},
		{
			category:  "cluster",
			condition: quotaCondition,
			maxCount:  quota.MaxClusters,
			appliesTo: func(alibaba.Cluster) bool { return true },
		},
	}
}

func (l clusterLimit) appliesToResource(cluster query.Object) bool {
	planned := alibaba.Cluster{ClusterKind: getClusterKind(cluster), Spec: cluster.Get("cluster_spec").AsString()}
	return l.appliesTo(planned)
}

// countRetainedClusters counts the existing clusters that still use the limit after the apply of resource's plan.
func (l clusterLimit) countRetainedClusters(resource query.Object, existingClusters []alibaba.Cluster) int {
	count := 0
	for _, existing := range existingClusters {
		_, isDestroyed := resource.FindInState(existing.ID, "id", allClusterTypes...)
		isInactive := slices.Contains([]string{"deleted", "deleting", "failed"}, existing.State)
		if l.appliesTo(existing) && !isDestroyed && !isInactive {
			count++
		}
	}
	return count
}

// countNewClusters counts the declared clusters that the apply creates in the account with accountID.
func (l clusterLimit) countNewClusters(declaredClusters []query.Object, accountID string) int {
	count := 0
	for _, cluster := range declaredClusters {
		if !l.appliesToResource(cluster) {
			continue
		}
		client, isNew := connectAccountIfNew(cluster)
		if isNew && client.accountID == accountID {
			count++
		}
	}
	return count
}

func checkClusterQuota(cluster query.Object) {
	client, ok := connectAccountIfNew(cluster)
	if !ok {
		return
	}
	quota, hasQuota := cluster.FetchResult(client.GetQuota())
	isReportedLimit := func(limit clusterLimit) bool {
		return limit.condition == quotaCondition && limit.maxCount > 0 && limit.appliesToResource(cluster)
	}
	if hasQuota && !slices.ContainsFunc(listClusterLimits(quota), isReportedLimit) {
		cluster.ReportUnchecked("the cluster quota for "+cluster.Address(), "ACK returned no cluster quota", "")
	}
	existingClusters, ok := cluster.FetchResult(client.ListClusters())
	isAccountReported := cluster.RuleState[string, bool]()
	if !ok || isAccountReported[client.accountID] {
		return
	}
	reportedValue := cluster.AsValue()
	if isBasicCluster(cluster).IsTrue {
		reportedValue = cluster.Get("cluster_spec")
	}
	declaredClusters, _ := cluster.ListResources(allClusterTypes...)
	for _, limit := range listClusterLimits(quota) {
		mayExceed := limit.maxCount > 0 && len(existingClusters)+len(declaredClusters) > limit.maxCount
		if !mayExceed || !limit.appliesToResource(cluster) {
			continue
		}
		retainedCount := limit.countRetainedClusters(cluster, existingClusters)
		newCount := limit.countNewClusters(declaredClusters, client.accountID)
		if retainedCount+newCount <= limit.maxCount {
			continue
		}
		cluster.ReportWarningIf(limit.condition,
			fmt.Sprintf("the account may have %s, has %d, and would get %d more",
				textfmt.FormatCount(limit.maxCount, limit.category), retainedCount, newCount),
			query.NewCondition(true, reportedValue))
		isAccountReported[client.accountID] = true
		return
	}
}

var nodeQuotaRule = query.Rule{
	Name:          "ack-node-quota",
	ResourceTypes: poolTypes,
	IsCreateOnly:  true,
	IsLive:        true,
	OnlyIf:        quotaCondition,
	Requirement:   "An account has a quota of pools and of nodes for each cluster.",
	Remedy:        "Ask for more in Quota Center.",
	SourceURL:     csAPIURL + "describe_user_quota_response_body_model.go",
	Run:           checkNodeQuota,
}

func checkNodeQuota(pool query.Object) {
	client, ok := connectAccountIfNew(pool)
	// basicClusterSizeRule checks the quotas of a Basic cluster.
	if !ok || isBasicCluster(findCluster(pool)).IsTrue {
		return
	}
	isCounted := pool.RuleState[query.Object, bool]()
	quota, ok := pool.FetchResult(client.GetQuota())
	if !ok || isCounted[pool] {
		return
	}
	if quota.MaxPools == 0 || quota.MaxNodes == 0 {
		pool.ReportUnchecked("the node quotas for "+pool.Address(), "ACK returned no node pool quota or no node quota", "")
	}
	clusterPools := pool.FindByAttribute(pool.Get("cluster_id"), "cluster_id", poolType)
	poolCount := len(clusterPools)
	nodeCount := 0
	for _, clusterPool := range clusterPools {
		nodeCount += getInitialSize(clusterPool).AsInt()
		isCounted[clusterPool] = true
	}
	pool.ReportErrorIf(fmt.Sprintf("the cluster would have %d pools, and the quota is %d", poolCount, quota.MaxPools),
		query.NewCondition(quota.MaxPools > 0 && poolCount > quota.MaxPools, pool.AsValue()))
	pool.ReportErrorIf(fmt.Sprintf("the cluster would have %d nodes, and the quota is %d", nodeCount, quota.MaxNodes),
		query.NewCondition(quota.MaxNodes > 0 && nodeCount > quota.MaxNodes, getInitialSize(pool)))
}
