package aks_test

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"willapply/internal/check"
	"willapply/internal/testutil/fakecloud/fakeaks"
	"willapply/internal/testutil/ruletest"
)

const (
	mainClusterID = fakeaks.ResourceGroupID + "/providers/Microsoft.ContainerService/managedClusters/main"

	userAssignedIdentity = "type = \"UserAssigned\"\nidentity_ids = [\"" + fakeaks.IdentityID + "\"]"
	// nodeProvisioningProfile is required from azurerm 5.
	nodeProvisioningProfile = `node_provisioning_profile { mode = "Manual" }`
	privateDNSArguments     = "private_cluster_enabled = true\nprivate_dns_zone_id = \"" + fakeaks.DNSZoneID + "\"\n"
)

const mainFileFormat = `
terraform {
  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = %q }
  }
}
provider "azurerm" {
  features { %s }
  %s
}
resource "azurerm_kubernetes_cluster" "main" {
  name                = "main"
  location            = %s
  resource_group_name = %q
  dns_prefix          = "main"
  identity {
    %s
  }
  default_node_pool {
    name       = "system"
    vm_size    = "Standard_D4s_v5"
    node_count = 2
    %s
  }
  %s
}
%s
`

// liveCase is a root module with one cluster, the account that it is checked against, and the expected results.
// The zero value is a valid cluster in the default account.
type liveCase struct {
	name string

	// These fields replace the defaults in mainFileFormat.
	providerVersion, locationExpr, resourceGroupName, identityBody string
	// These fields contain HCL that is added to the block of the same name, or to the file for extraBlocks.
	features, provider, cluster, defaultPool, extraBlocks string
	// stateResource is the JSON of the only resource in the state. If it is empty, there is no state file.
	stateResource string

	modifyAccount func(*fakeaks.Account)
	// expected contains one pattern per result. See assertResults.
	expected []string
}

func (c liveCase) buildFiles() map[string]string {
	files := map[string]string{"main.tf": fmt.Sprintf(mainFileFormat,
		cmp.Or(c.providerVersion, "4.74.0"), c.features, c.provider,
		cmp.Or(c.locationExpr, `"West Europe"`), cmp.Or(c.resourceGroupName, "shared"),
		cmp.Or(c.identityBody, `type = "SystemAssigned"`), c.defaultPool, c.cluster, c.extraBlocks)}
	if c.stateResource != "" {
		files["terraform.tfstate"] = `{"version": 4, "resources": [` + c.stateResource + "]}"
	}
	return files
}

func runLiveCases(t *testing.T, tests []liveCase) {
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			account := fakeaks.NewAccount()
			if test.modifyAccount != nil {
				test.modifyAccount(account)
			}
			account.StartServer(t)
			assertResults(t, checkLive(t, test.buildFiles()), test.expected...)
		})
	}
}

// checkLive checks files against the fake account, and fails the test if the result contains a secret.
func checkLive(t *testing.T, files map[string]string, options ...ruletest.Option) *check.EvaluatedResult {
	t.Helper()
	result := ruletest.Check(t, files, append([]ruletest.Option{ruletest.WithLive}, options...)...)
	output := fmt.Sprintf("%+v %+v %+v", result.Findings, result.Unchecked, result.Accounts)
	if strings.Contains(output, fakeaks.SecretMarker) {
		t.Errorf("the result contains a secret: %s", output)
	}
	return result
}

// assertResults asserts that the findings and unchecked items of result match patterns one to one.
// A pattern is a substring in which … matches any text.
func assertResults(t *testing.T, result *check.EvaluatedResult, patterns ...string) {
	t.Helper()
	var actual []string
	for _, f := range result.Findings {
		actual = append(actual, fmt.Sprintf("%s[%s] %s; %s; %s", f.Severity(), f.Rule, f.Summary, f.Condition, f.Address))
	}
	for _, item := range result.Unchecked {
		if !strings.Contains(item.What+item.Why, "var.") { // Unset variables are also reported offline.
			actual = append(actual, fmt.Sprintf("unchecked %s: %s. %s", item.What, item.Why, item.Remedy))
		}
	}
	for _, pattern := range patterns {
		expression := regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(pattern), "…", ".*"))
		index := slices.IndexFunc(actual, expression.MatchString)
		if index < 0 {
			t.Errorf("missing result: %s", pattern)
			continue
		}
		actual = slices.Delete(actual, index, index+1)
	}
	for _, description := range actual {
		t.Errorf("unexpected result: %s", description)
	}
}

// formatBlock returns an HCL block with header and one line for each element of lines.
func formatBlock(header string, lines ...string) string {
	return header + " {\n" + strings.Join(lines, "\n") + "\n}\n"
}

func formatPool(name, vmSize string, nodeCount int, lines ...string) string {
	return formatPoolOfCluster("azurerm_kubernetes_cluster.main.id", name, vmSize, nodeCount, lines...)
}

func formatPoolOfCluster(clusterIDExpr, name, vmSize string, nodeCount int, lines ...string) string {
	return formatBlock(fmt.Sprintf(`resource "azurerm_kubernetes_cluster_node_pool" %q`, name), append(lines,
		fmt.Sprintf("name = %q\nvm_size = %q\nnode_count = %d", name, vmSize, nodeCount),
		"kubernetes_cluster_id = "+clusterIDExpr)...)
}

func formatSubnetArgument(subnetName string) string {
	return `vnet_subnet_id = "` + fakeaks.NetworkID + "/subnets/" + subnetName + `"`
}

// formatSubnet returns a subnet of the network "hub". blockType is "resource" or "data".
func formatSubnet(blockType, name string, lines ...string) string {
	return formatBlock(fmt.Sprintf(`%s "azurerm_subnet" %q`, blockType, name), append(lines,
		fmt.Sprintf("name = %q", name), `virtual_network_name = "hub"`, `resource_group_name = "shared"`)...)
}

func formatStateResource(resourceType, name, attributesJSON string) string {
	return fmt.Sprintf(`{"mode": "managed", "type": %q, "name": %q, "instances": [{"attributes": %s}],
		"provider": "provider[\"registry.terraform.io/hashicorp/azurerm\"]"}`, resourceType, name, attributesJSON)
}

// formatClusterState returns the state of the cluster in mainFileFormat. A dnsPrefix other than "main" forces a
// replacement. The ID contains "resourcegroups" in lowercase, as early provider versions wrote it.
func formatClusterState(version, dnsPrefix string) string {
	id := strings.Replace(mainClusterID, "resourceGroups", "resourcegroups", 1)
	return formatStateResource("azurerm_kubernetes_cluster", "main", fmt.Sprintf(`{
		"id": %q, "name": "main", "location": "westeurope", "resource_group_name": "shared", "dns_prefix": %q,
		"kubernetes_version": %q, "node_resource_group": "nodes", "identity": [{"type": "SystemAssigned"}],
		"default_node_pool": [{"name": "system", "vm_size": "Standard_D4s_v5", "node_count": 2}]
	}`, id, dnsPrefix, version))
}
