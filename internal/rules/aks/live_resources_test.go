package aks_test

import (
	"strings"
	"testing"

	"willapply/internal/testutil/fakecloud/fakeaks"
)

func formatNetworkProfile(lines ...string) string {
	return formatBlock("network_profile", append(lines, `network_plugin = "azure"`)...)
}

func TestExistingNetwork(t *testing.T) {
	nodeSubnet := formatSubnetArgument("nodes")
	runLiveCases(t, []liveCase{
		{
			name:        "sufficient subnets",
			defaultPool: nodeSubnet,
			cluster:     formatNetworkProfile(),
			extraBlocks: formatSubnet("data", "other") +
				formatPool("a", "Standard_D2s_v5", 0, "vnet_subnet_id = data.azurerm_subnet.other.id"),
		},
		{
			name:        "subnet too small",
			defaultPool: formatSubnetArgument("other"),
			cluster:     formatNetworkProfile(),
			expected:    []string{"error[aks-subnet-too-small]…10.16.16.0/27"},
		},
		{
			name:        "delegated subnet",
			defaultPool: "vnet_subnet_id = data.azurerm_subnet.apps.id",
			extraBlocks: formatSubnet("data", "apps"),
			expected:    []string{"error[aks-subnet-delegated]…serverFarms"},
		},
		{
			name:        "API server subnet without delegation",
			defaultPool: nodeSubnet,
			cluster:     `api_server_access_profile { subnet_id = "` + fakeaks.NetworkID + `/subnets/other" }`,
			expected:    []string{"warning[aks-api-server-subnet]"},
		},
		{
			name:        "service range overlaps the node subnet",
			defaultPool: nodeSubnet,
			cluster:     formatNetworkProfile(`service_cidr = "10.16.1.0/24"`, `dns_service_ip = "10.16.1.10"`),
			expected:    []string{"error[aks-service-range-in-subnet]"},
		},
		{
			name:        "service range overlaps another subnet",
			defaultPool: nodeSubnet,
			cluster:     formatNetworkProfile(`service_cidr = "10.16.17.0/24"`, `dns_service_ip = "10.16.17.10"`),
			expected:    []string{"error[aks-range-in-use]…existing subnet apps"},
		},
		{
			name:        "gateway subnet outside the network",
			defaultPool: nodeSubnet,
			cluster:     `ingress_application_gateway { subnet_cidr = "10.17.0.0/24" }`,
			expected:    []string{"error[aks-gateway-subnet]"},
		},
		{
			name:        "new subnet outside the network",
			extraBlocks: formatSubnet("resource", "new", `address_prefixes = ["10.17.0.0/24"]`),
			expected:    []string{"error[subnet-outside-network]"},
		},
		{
			name: "new subnets overlap each other",
			extraBlocks: formatSubnet("resource", "a", `address_prefixes = ["10.16.64.0/24"]`) +
				formatSubnet("resource", "b", `address_prefixes = ["10.16.64.0/25"]`),
			expected: []string{"error[subnets-overlap]"},
		},
		{
			name:        "ID of a subnet that the apply creates",
			defaultPool: formatSubnetArgument("new"),
			cluster:     "depends_on = [azurerm_subnet.new]",
			extraBlocks: formatSubnet("resource", "new", `address_prefixes = ["10.16.64.0/24"]`),
		},
	})
}

func TestMissingResources(t *testing.T) {
	runLiveCases(t, []liveCase{
		{
			name:        "network name that requires escaping",
			defaultPool: strings.Replace(formatSubnetArgument("nodes"), "hub", "a b?", 1),
			expected:    []string{"error[aks-id-not-found] the subnet"},
		},
		{
			name:          "identity",
			identityBody:  userAssignedIdentity,
			modifyAccount: func(account *fakeaks.Account) { account.ResourceIDs = []string{fakeaks.ResourceGroupID} },
			expected:      []string{"error[aks-id-not-found] the identity"},
		},
		{
			name:        "data source",
			extraBlocks: formatSubnet("data", "missing"),
			expected:    []string{`error[aks-lookup-not-found] the subnet "missing" does not exist`},
		},
	})
}

func TestSubnetEgress(t *testing.T) {
	nodeSubnet := formatSubnetArgument("nodes")
	userDefinedRouting := formatNetworkProfile(`outbound_type = "userDefinedRouting"`)
	natGateway := formatNetworkProfile(`outbound_type = "userAssignedNATGateway"`)
	runLiveCases(t, []liveCase{
		{
			name:          "existing route table",
			defaultPool:   nodeSubnet,
			cluster:       userDefinedRouting,
			modifyAccount: func(account *fakeaks.Account) { account.Subnets[0].HasRouteTable = true },
		},
		{
			name:          "existing NAT gateway",
			defaultPool:   nodeSubnet,
			cluster:       natGateway,
			modifyAccount: func(account *fakeaks.Account) { account.Subnets[0].HasNATGateway = true },
		},
		{
			name:        "missing NAT gateway",
			defaultPool: nodeSubnet,
			cluster:     natGateway,
			expected:    []string{"error…has no NAT gateway"},
		},
		{
			name:        "route table association without dependency",
			defaultPool: nodeSubnet,
			cluster:     userDefinedRouting,
			extraBlocks: formatSubnet("data", "nodes") + formatBlock(`variable "route_table_id"`) +
				formatBlock(`resource "azurerm_subnet_route_table_association" "nodes"`,
					"subnet_id = data.azurerm_subnet.nodes.id", "route_table_id = var.route_table_id"),
			expected: []string{"warning[aks-subnet-without-egress]…does not wait"},
		},
	})
}
