package ack_test

import (
	"testing"

	"willapply/internal/testutil/fakecloud/fakeack"
)

const clusterType = "alicloud_cs_managed_kubernetes"

func TestVersionAvailability(t *testing.T) {
	runLiveCases(t, []liveCase{
		{
			name:     "unlisted version",
			config:   formatCluster("main", `version = "1.35.70-aliyun.1"`),
			expected: []string{`^error\[ack-version-offered\].*1.36.2-aliyun.1`},
		},
		{
			name:     "supported version that is not creatable",
			config:   formatCluster("main", `version = "1.34.1-aliyun.1"`),
			expected: []string{`^warning\[ack-version-offered\]`},
		},
		{
			name:     "abbreviated version",
			config:   formatCluster("main", `version = "1.35"`),
			expected: []string{`^warning\[ack-version-form\]`},
		},
	})
}

func TestNameConflicts(t *testing.T) {
	cluster := formatCluster("main", `name = "shop"`)
	existing := fakeack.NewCluster("c1", "shop", "")
	runLiveCases(t, []liveCase{
		{
			name:     "cluster on the last page",
			setup:    withClusters(fakeack.NewCluster("c3", "a", ""), fakeack.NewCluster("c2", "shop-2", ""), existing),
			config:   cluster,
			expected: []string{`^error.*c1 in cn-hangzhou`},
		},
		{
			name:     "cluster in another region",
			setup:    withClusters(fakeack.Cluster{ID: "c1", Name: "shop", Region: "eu-central-1"}),
			config:   cluster,
			expected: []string{`^warning.*across regions`},
		},
		{
			name:   "deleted cluster",
			setup:  withClusters(fakeack.Cluster{ID: "c1", Name: "shop", Region: fakeack.Region, State: "deleted"}),
			config: cluster,
		},
		{
			name:   "imported cluster",
			setup:  withClusters(existing),
			config: cluster + formatBlock("import", "to = "+clusterType+".main", `id = "c1"`),
		},
		{
			name:     "replaced cluster",
			setup:    withClusters(existing),
			config:   cluster + formatTaintedState(clusterType, `{"id": "c1", "name": "shop"}`),
			expected: []string{`^warning\[replacement\]`},
		},
		{
			name:     "key pair",
			config:   `resource "alicloud_ecs_key_pair" "main" { key_pair_name = "ops" }`,
			expected: []string{`^error.*has the key pair`},
		},
	})
}

func TestQuotas(t *testing.T) {
	withTwoBasicClusters := func(quota fakeack.Quota) func(*fakeack.Account) {
		return func(account *fakeack.Account) {
			account.Quota = quota
			account.Clusters = []fakeack.Cluster{
				fakeack.NewCluster("c1", "one", "ack.standard"),
				fakeack.NewCluster("c2", "two", "ack.standard"),
			}
		}
	}
	basicCluster := formatCluster("main", `cluster_spec = "ack.standard"`)
	runLiveCases(t, []liveCase{
		{
			name:     "third Basic cluster",
			setup:    withTwoBasicClusters(fakeack.Quota{MaxClusters: 50}),
			config:   basicCluster,
			expected: []string{`^warning.*2 Basic clusters, has 2, and would get 1`},
		},
		{
			name:     "replaced Basic cluster",
			setup:    withTwoBasicClusters(fakeack.Quota{MaxClusters: 50}),
			config:   basicCluster + formatTaintedState(clusterType, `{"id": "c1"}`),
			expected: []string{`^warning\[replacement\]`},
		},
		{
			name:     "two new clusters exceed the quota",
			setup:    withTwoBasicClusters(fakeack.Quota{MaxManagedClusters: 3}),
			config:   formatCluster("main") + formatCluster("second"),
			expected: []string{`^warning.*3 managed clusters, has 2, and would get 2`},
		},
		{
			name:   "new cluster reaches the quota",
			setup:  withTwoBasicClusters(fakeack.Quota{MaxClusters: 3}),
			config: formatCluster("main"),
		},
		{
			name:     "pools exceed the pool and node quotas",
			setup:    func(account *fakeack.Account) { account.Quota = fakeack.Quota{MaxPools: 1, MaxNodes: 2} },
			config:   formatPool("a", "desired_size = 2") + formatPool("b", autoscalingBlock),
			expected: []string{`2 pools, and the quota is 1`, `3 nodes, and the quota is 2`},
		},
	})
}

func TestMissingDataIsUnchecked(t *testing.T) {
	tests := []struct {
		name     string
		setup    func(*fakeack.Account)
		config   string
		expected string
	}{
		{
			name:     "cluster quota",
			setup:    func(account *fakeack.Account) { account.Quota = fakeack.Quota{MaxNodes: 100} },
			config:   formatCluster("main"),
			expected: "no cluster quota",
		},
		{
			name:     "node quota",
			setup:    func(account *fakeack.Account) { account.Quota = fakeack.Quota{MaxClusters: 50} },
			config:   formatPool("a", "desired_size = 1"),
			expected: "no node quota",
		},
		{
			name:     "vCPU count",
			setup:    func(account *fakeack.Account) { account.InstanceTypes[0].CPUCount = 0 },
			config:   formatPool("a", "desired_size = 1"),
			expected: "no vCPU count",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			server := fakeack.Start(t)
			test.setup(server.Account)
			assertMatches(t, checkLive(t, server, test.config).Unchecked, test.expected)
		})
	}
}
