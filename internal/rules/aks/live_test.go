package aks_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"willapply/internal/check"
	"willapply/internal/testutil/fakecloud"
	"willapply/internal/testutil/fakecloud/fakeaks"
	"willapply/internal/testutil/ruletest"
)

var allQueriesFiles = map[string]string{"main.tf": fakeaks.AllQueriesConfig}

// newAuthorizedAccount returns an account in which fakeaks.AllQueriesConfig has no findings.
func newAuthorizedAccount() *fakeaks.Account {
	account := fakeaks.NewAccount()
	account.RoleAssignments = append(account.RoleAssignments,
		fakeaks.RoleAssignment{Scope: fakeaks.DNSZoneID, RoleName: "network"})
	return account
}

func TestGrantsContainCommandsAndValidTerraform(t *testing.T) {
	account := fakeaks.NewAccount()
	setRegistrationState("NotRegistered", "Microsoft.ContainerService", "EncryptionAtHost")(account)
	account.RoleAssignments = nil
	account.StartServer(t)

	var resources string
	var actual []string
	for _, finding := range checkLive(t, allQueriesFiles).Findings {
		resources += finding.Grant.Terraform
		actual = append(actual, finding.Grant.Command)
	}
	slices.Sort(actual)
	const (
		subscriptionFlag = " --subscription " + fakeaks.SubscriptionID
		assigneeFlag     = " --assignee " + fakeaks.PrincipalID
	)
	expected := []string{
		"az feature register --namespace Microsoft.Compute --name EncryptionAtHost" + subscriptionFlag,
		"az provider register --namespace Microsoft.ContainerService --wait" + subscriptionFlag,
		"az role assignment create --role 'Network Contributor' --scope " +
			fakeaks.NetworkID + "/subnets/nodes" + assigneeFlag,
		"az role assignment create --role 'Private DNS Zone Contributor' --scope " + fakeaks.DNSZoneID + assigneeFlag,
	}
	if !slices.Equal(actual, expected) {
		t.Errorf("commands = %q, expected %q", actual, expected)
	}
	if count := strings.Count(resources, `resource "`); count != len(expected) {
		t.Errorf("the grants contain %d resources, expected %d:\n%s", count, len(expected), resources)
	}
	assertResults(t, ruletest.Check(t, liveCase{extraBlocks: resources}.buildFiles()))
}

func TestOfflineCheckSendsNoRequests(t *testing.T) {
	server := newAuthorizedAccount().StartServer(t)
	result := ruletest.Check(t, allQueriesFiles)
	if calls := server.CountCalls(); len(calls) > 0 || len(result.Accounts) > 0 {
		t.Errorf("calls = %v and accounts = %q, expected none", calls, result.Accounts)
	}
}

func TestQueriesAreDeduplicated(t *testing.T) {
	server := newAuthorizedAccount().StartServer(t)
	assertResults(t, checkLive(t, allQueriesFiles))
	expected := map[string]int{
		"Metadata": 1, "Discovery": 1, "Token": 1, "Provider": 3, "Feature": 1, "Versions": 1, "Sizes": 1, "Usages": 1,
		"Group": 1, "Cluster": 1, "Network": 1, "Identity": 1, "Zone": 1, "Assignments": 2, "Role": 1,
	}
	if actual := server.CountCalls(); !maps.Equal(actual, expected) {
		t.Errorf("calls = %v, expected %v", actual, expected)
	}
}

func TestPaginationIgnoresNextLinkHost(t *testing.T) {
	account := newAuthorizedAccount()
	account.PageSize = 1
	account.NextLinkHost = "127.0.0.1:65536" // The port is invalid, so no request can use this host.
	account.RoleAssignments = slices.Insert(account.RoleAssignments, 0,
		fakeaks.RoleAssignment{Scope: fakeaks.ResourceGroupID, RoleName: "reader"})
	server := account.StartServer(t)
	assertResults(t, checkLive(t, allQueriesFiles))
	if calls := server.CountCalls(); calls["Sizes"] != 5 || calls["Usages"] != 4 || calls["Assignments"] != 4 {
		t.Errorf("calls = %v, expected Sizes:5, Usages:4 and Assignments:4", calls)
	}
}

func TestFailedQueryIsReportedAsUnchecked(t *testing.T) {
	tests := []struct{ action, permission string }{
		{action: "Provider", permission: "subscriptions/providers/read"},
		{action: "Feature", permission: "features/read"},
		{action: "Versions", permission: "kubernetesversions/read"},
		{action: "Sizes", permission: "skus/read"},
		{action: "Usages", permission: "usages/read"},
		{action: "Group", permission: "resourceGroups/read"},
		{action: "Cluster", permission: "managedClusters/read"},
		{action: "Network", permission: "virtualNetworks/read"},
		{action: "Identity", permission: "userAssignedIdentities/read"},
		{action: "Zone", permission: "privateDnsZones/read"},
		{action: "Assignments", permission: "roleAssignments/read"},
		{action: "Role", permission: "roleDefinitions/read"},
		{action: "Metadata", permission: "credentials"},
		{action: "Token", permission: "credentials"},
	}
	for _, test := range tests {
		t.Run(test.action+" denied", func(t *testing.T) {
			newAuthorizedAccount().StartServer(t).Faults[test.action] = fakecloud.Deny
			assertOnlyUnchecked(t, checkLive(t, allQueriesFiles), "denied (AuthorizationFailed)", test.permission)
		})
		t.Run(test.action+" empty response", func(t *testing.T) {
			account := newAuthorizedAccount()
			account.EmptyResponseAction = test.action
			account.StartServer(t)
			expectedReason := "could not be read"
			if test.action == "Token" {
				expectedReason = "contains no access token"
			}
			assertOnlyUnchecked(t, checkLive(t, allQueriesFiles), expectedReason, test.permission)
		})
	}
}

// assertOnlyUnchecked asserts that result has only unchecked items, each of which mentions reason and permission.
func assertOnlyUnchecked(t *testing.T, result *check.EvaluatedResult, reason, permission string) {
	t.Helper()
	patterns := slices.Repeat([]string{"unchecked …" + reason + "…" + permission}, max(len(result.Unchecked), 1))
	assertResults(t, result, patterns...)
}

func TestQuotaQueryFaults(t *testing.T) {
	tests := []struct {
		name     string
		fault    fakecloud.Fault
		timeout  time.Duration
		expected string
	}{
		{"expired credentials", fakecloud.Expire, time.Minute, "unchecked the vCPU quota…have expired"},
		{"temporary throttling", fakecloud.Throttle, time.Minute, "error[aks-vcpu-quota]"},
		{"permanent throttling", fakecloud.ThrottleAlways, time.Minute, "unchecked the vCPU quota…throttled"},
		{"timeout", fakecloud.Hang, 2 * time.Second, "unchecked the vCPU quota…in time"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			account := fakeaks.NewAccount()
			account.Quotas["cores"] = fakeaks.Quota{}
			account.StartServer(t).Faults["Usages"] = test.fault
			setTimeout := func(options *check.Options) { options.Account.Timeout = test.timeout }
			assertResults(t, checkLive(t, liveCase{}.buildFiles(), setTimeout), test.expected)
		})
	}
}

func TestProviderArgumentsOverrideEnvironment(t *testing.T) {
	runLiveCases(t, []liveCase{
		{
			name:     "empty client_secret",
			provider: `client_secret = ""`,
			expected: []string{"unchecked the Azure subscription…no credentials"},
		},
		{
			name:        "unknown subscription_id",
			provider:    "subscription_id = var.id",
			extraBlocks: `variable "id" {}`,
			expected:    []string{"unchecked…subscription_id…not known"},
		},
	})
}

func TestDataSourceUsesSubscriptionOfProviderAlias(t *testing.T) {
	const otherSubscriptionID = "55555555-5555-5555-5555-555555555555"
	fakeaks.NewAccount().StartServer(t)
	// The subnet exists only in the subscription of the alias.
	result := checkLive(t, liveCase{
		provider:    `subscription_id = "` + otherSubscriptionID + `"`,
		defaultPool: "vnet_subnet_id = data.azurerm_subnet.apps.id",
		extraBlocks: formatBlock(`provider "azurerm"`, `alias = "hub"`, "features {}") +
			formatSubnet("data", "apps", "provider = azurerm.hub"),
	}.buildFiles())

	assertResults(t, result, "error[aks-subnet-delegated]")
	expected := []string{
		"Azure subscription " + fakeaks.SubscriptionID + " as client " + fakeaks.ClientID,
		"Azure subscription " + otherSubscriptionID + " as client " + fakeaks.ClientID,
	}
	if !slices.Equal(result.Accounts, expected) {
		t.Errorf("accounts = %q, expected %q", result.Accounts, expected)
	}
}
