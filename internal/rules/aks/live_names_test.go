package aks_test

import (
	"strings"
	"testing"

	"willapply/internal/testutil/fakecloud/fakeaks"
)

func TestNameInUse(t *testing.T) {
	const nodeGroup = `node_resource_group = "nodes"`
	addCluster := func(account *fakeaks.Account) {
		nodeGroupID := strings.Replace(fakeaks.ResourceGroupID, "shared", "nodes", 1)
		account.ResourceIDs = append(account.ResourceIDs, mainClusterID, nodeGroupID)
	}
	runLiveCases(t, []liveCase{
		{
			name:    "unused names",
			cluster: nodeGroup,
		},
		{
			name:          "existing cluster",
			cluster:       nodeGroup,
			modifyAccount: addCluster,
			expected:      []string{"error[aks-name-in-use] the cluster"},
		},
		{
			name:              "existing node resource group in a different case",
			resourceGroupName: "main",
			cluster:           `node_resource_group = "Shared"`,
			expected:          []string{"error[aks-name-in-use] the nodes' resource group"},
		},
		{
			name:          "imported cluster",
			extraBlocks:   formatBlock("import", "to = azurerm_kubernetes_cluster.main", `id = "`+mainClusterID+`"`),
			modifyAccount: addCluster,
		},
		{
			name:          "replaced cluster",
			cluster:       nodeGroup,
			stateResource: formatClusterState("1.35", "before"),
			modifyAccount: addCluster,
			expected:      []string{"warning[replacement]"},
		},
		{
			name:            "overwrite feature of azurerm 5",
			providerVersion: "5.16.0",
			cluster:         nodeProvisioningProfile,
			features:        "skip_import_check_on_create_and_allow_overwriting_existing_resources = true",
			modifyAccount:   addCluster,
		},
		{
			name: "existing pool",
			extraBlocks: formatPoolOfCluster("data.azurerm_kubernetes_cluster.old.id", "work", "Standard_D2s_v5", 1) +
				formatPoolOfCluster("data.azurerm_kubernetes_cluster.old.id", "free", "Standard_D2s_v5", 1) +
				formatBlock(`data "azurerm_kubernetes_cluster" "old"`, `name = "old"`, `resource_group_name = "shared"`),
			expected: []string{`error[aks-name-in-use] the pool "work"`},
		},
	})
}
