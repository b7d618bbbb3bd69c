package aks_test

import (
	"strings"
	"testing"

	"willapply/internal/testutil/fakecloud"
	"willapply/internal/testutil/fakecloud/fakeaks"
)

func assignRole(scope string, role fakeaks.RoleDefinition) func(*fakeaks.Account) {
	return func(account *fakeaks.Account) {
		account.RoleDefinitions["custom"] = role
		account.RoleAssignments = append(account.RoleAssignments, fakeaks.RoleAssignment{Scope: scope, RoleName: "custom"})
	}
}

func formatRoleAssignment(scope, principalExpr string) string {
	identity := formatBlock(`data "azurerm_user_assigned_identity" "cluster"`,
		`name = "cluster"`, `resource_group_name = "shared"`)
	return identity + formatBlock(`resource "azurerm_role_assignment" "dns"`,
		`scope = "`+scope+`"`, `role_definition_name = "Contributor"`, "principal_id = "+principalExpr)
}

func TestIdentityRoles(t *testing.T) {
	const (
		clusterPrincipal = "data.azurerm_user_assigned_identity.cluster.principal_id"
		dependency       = "depends_on = [azurerm_role_assignment.dns]"
	)
	runLiveCases(t, []liveCase{
		{
			name:         "no role",
			identityBody: userAssignedIdentity,
			cluster:      privateDNSArguments,
			expected:     []string{"error…the identity cluster lacks Microsoft.Network/privateDnsZones/read"},
		},
		{
			name:          "role inherited from the resource group",
			identityBody:  userAssignedIdentity,
			cluster:       privateDNSArguments,
			modifyAccount: assignRole(fakeaks.ResourceGroupID, fakeaks.RoleDefinition{Actions: []string{"*"}}),
		},
		{
			name:          "read-only role",
			identityBody:  userAssignedIdentity,
			cluster:       privateDNSArguments,
			modifyAccount: assignRole(fakeaks.DNSZoneID, fakeaks.RoleDefinition{Actions: []string{"*/read"}}),
			expected:      []string{"error…privateDnsZones/write"},
		},
		{
			name:         "action excluded by NotActions",
			identityBody: userAssignedIdentity,
			cluster:      privateDNSArguments,
			modifyAccount: assignRole(fakeaks.DNSZoneID,
				fakeaks.RoleDefinition{Actions: []string{"*"}, NotActions: []string{"microsoft.network/*"}}),
			expected: []string{"error…the identity cluster lacks Microsoft.Network/privateDnsZones/read"},
		},
		{
			name:         "assignment with dependency",
			identityBody: userAssignedIdentity,
			cluster:      privateDNSArguments + dependency,
			extraBlocks:  formatRoleAssignment(fakeaks.ResourceGroupID, clusterPrincipal),
		},
		{
			name:         "assignment without dependency",
			identityBody: userAssignedIdentity,
			cluster:      privateDNSArguments,
			extraBlocks:  formatRoleAssignment(fakeaks.DNSZoneID, clusterPrincipal),
			expected:     []string{"warning…before azurerm_role_assignment.dns"},
		},
		{
			name:         "assignment on another scope",
			identityBody: userAssignedIdentity,
			cluster:      privateDNSArguments + dependency,
			extraBlocks:  formatRoleAssignment(fakeaks.NetworkID, clusterPrincipal),
			expected:     []string{"error…the identity cluster lacks Microsoft.Network/privateDnsZones/read"},
		},
		{
			name:         "assignment to another principal",
			identityBody: userAssignedIdentity,
			cluster:      privateDNSArguments + dependency,
			extraBlocks:  formatRoleAssignment(fakeaks.DNSZoneID, `"`+fakeaks.ClientID+`"`),
			expected:     []string{"error…the identity cluster lacks Microsoft.Network/privateDnsZones/read"},
		},
		{
			name:         "one finding for a subnet of two pools",
			identityBody: userAssignedIdentity,
			defaultPool:  formatSubnetArgument("other"),
			extraBlocks:  formatPool("a", "Standard_D2s_v5", 1, formatSubnetArgument("other")),
			expected:     []string{"warning…join/action on the subnet other"},
		},
	})
}

func TestSensitiveScopeIsRedacted(t *testing.T) {
	zoneID := strings.Replace(fakeaks.DNSZoneID, "privatelink.", fakeaks.SecretMarker+".privatelink.", 1)
	account := fakeaks.NewAccount()
	account.ResourceIDs = append(account.ResourceIDs, zoneID)
	server := account.StartServer(t)
	files := liveCase{
		identityBody: userAssignedIdentity,
		cluster:      "private_cluster_enabled = true\nprivate_dns_zone_id = var.zone_id",
		extraBlocks:  formatBlock(`variable "zone_id"`, "sensitive = true", `default = "`+zoneID+`"`),
	}.buildFiles()

	assertResults(t, checkLive(t, files), "error…on the private DNS zone (sensitive)")
	server.Faults["Zone"] = fakecloud.Deny
	assertResults(t, checkLive(t, files), "unchecked the private DNS zone (sensitive)")
}
