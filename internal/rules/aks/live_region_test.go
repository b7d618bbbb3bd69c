package aks_test

import (
	"testing"

	"willapply/internal/testutil/fakecloud/fakeaks"
)

func exhaustFamilyQuota(account *fakeaks.Account) {
	account.Quotas["standardDSv5Family"] = fakeaks.Quota{Usage: 50, Limit: 50}
}

func TestKubernetesVersionAvailability(t *testing.T) {
	const longTermSupport = "\nsupport_plan = \"AKSLongTermSupport\"\nsku_tier = \"Premium\""
	runLiveCases(t, []liveCase{
		{
			name:    "offered patch",
			cluster: `kubernetes_version = "1.35.10"`,
		},
		{
			name:     "unavailable patch",
			cluster:  `kubernetes_version = "1.35.1"`,
			expected: []string{"error[aks-version-not-offered]…1.35.9 and 1.35.10"},
		},
		{
			name:     "unavailable minor version",
			cluster:  `kubernetes_version = "1.37"`,
			expected: []string{"error…only 1.34, 1.35 and 1.36"},
		},
		{
			name:     "long-term version with the default plan",
			cluster:  `kubernetes_version = "1.34"`,
			expected: []string{"error…AKSLongTermSupport, and not with KubernetesOfficial"},
		},
		{
			name:    "long-term version with the long-term plan",
			cluster: `kubernetes_version = "1.34"` + longTermSupport,
		},
		{
			name:     "standard version with the long-term plan",
			cluster:  `kubernetes_version = "1.36"` + longTermSupport,
			expected: []string{"error…plan KubernetesOfficial, and not"},
		},
		{
			name:        "unavailable pool version",
			cluster:     `kubernetes_version = "1.35"`,
			extraBlocks: formatPool("a", "Standard_D2s_v5", 1, `orchestrator_version = "1.35.1"`),
			expected:    []string{"error…1.35.1"},
		},
		{
			name:          "existing cluster with unchanged version",
			cluster:       "kubernetes_version = \"1.35.1\"\ntags = { a = \"b\" }",
			stateResource: formatClusterState("1.35.1", "main"),
			modifyAccount: exhaustFamilyQuota,
		},
		{
			name:          "upgrade to an unavailable patch",
			cluster:       `kubernetes_version = "1.35.2"`,
			stateResource: formatClusterState("1.35.1", "main"),
			expected:      []string{"warning[aks-version-not-offered]"},
		},
	})
}

func TestVMSizeAvailability(t *testing.T) {
	runLiveCases(t, []liveCase{
		{
			name:        "SKU that is not a VM size",
			extraBlocks: formatPool("a", "Premium_LRS", 1),
			expected:    []string{"error[aks-size-not-offered] westeurope has no size"},
		},
		{
			name:        "restricted in the region",
			extraBlocks: formatPool("a", "Standard_M8ms", 1),
			expected:    []string{"error…may not use"},
		},
		{
			name:        "restricted in one zone",
			extraBlocks: formatPool("a", "standard_e4s_v5", 1, "zones = [3]"),
			expected:    []string{"error…it can in 1 and 2"},
		},
	})
}

func TestVCPUQuota(t *testing.T) {
	runLiveCases(t, []liveCase{
		{
			name:        "family quota exactly reached",
			extraBlocks: formatPool("a", "Standard_D2s_v5", 16),
		},
		{
			name:        "first pool over the family quota",
			extraBlocks: formatPool("a", "Standard_D2s_v5", 17) + formatPool("b", "Standard_D2s_v5", 1),
			expected: []string{
				"error…adds 42 vCPUs, and the quota standardDSv5Family in westeurope has 40 of 50 left…node_pool.a",
			},
		},
		{
			name:        "regional quota exceeded",
			extraBlocks: formatPool("a", "Standard_D2s_v5", 2) + formatPool("b", "Standard_E4s_v5", 20),
			expected:    []string{"error[aks-vcpu-quota]…adds 92 vCPUs, and the quota cores"},
		},
		{
			name:        "Spot quota exceeded",
			extraBlocks: formatPool("a", "Standard_D4s_v5", 3, `priority = "Spot"`),
			expected:    []string{"error…adds 12 vCPUs, and the quota lowPriorityCores"},
		},
		{
			name: "conditional pool is not added to the total",
			extraBlocks: formatBlock(`variable "enabled"`) +
				formatPool("a", "Standard_D2s_v5", 16, "count = var.enabled ? 1 : 0") +
				formatPool("b", "Standard_D2s_v5", 16),
		},
		{
			name:          "replacement with the same size",
			stateResource: formatClusterState("1.35", "before"),
			modifyAccount: exhaustFamilyQuota,
			expected:      []string{"warning[replacement]"},
		},
		{
			name:          "destroyed pool may release quota",
			stateResource: formatStateResource("azurerm_kubernetes_cluster_node_pool", "old", `{"name": "old"}`),
			modifyAccount: exhaustFamilyQuota,
			expected:      []string{"warning[aks-vcpu-quota]…made room"},
		},
		{
			name:          "quota not listed",
			modifyAccount: func(account *fakeaks.Account) { delete(account.Quotas, "cores") },
			expected:      []string{"unchecked the quota cores"},
		},
	})
}

func TestRegionResolution(t *testing.T) {
	runLiveCases(t, []liveCase{
		{
			name:          "location of a resource group data source",
			locationExpr:  "data.azurerm_resource_group.shared.location",
			extraBlocks:   `data "azurerm_resource_group" "shared" { name = "shared" }`,
			modifyAccount: exhaustFamilyQuota,
			expected:      []string{"error[aks-vcpu-quota]"},
		},
		{
			name:        "location of an existing cluster",
			extraBlocks: formatPoolOfCluster(`"`+fakeaks.ClusterID+`"`, "a", "Standard_M8ms", 1),
			expected:    []string{"error[aks-size-not-offered]"},
		},
		{
			name:         "unknown location",
			locationExpr: "var.location",
			extraBlocks:  `variable "location" {}`,
			expected:     []string{"unchecked…location is not known"},
		},
		{
			name:         "location with URL metacharacters",
			locationExpr: `"../x?"`,
			expected: []string{
				"unchecked the VM sizes…not a valid region name",
				"unchecked the vCPU quota…not a valid region name",
			},
		},
	})
}
