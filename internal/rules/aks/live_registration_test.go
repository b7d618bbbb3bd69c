package aks_test

import (
	"testing"

	"willapply/internal/testutil/fakecloud/fakeaks"
)

const registerNone = `resource_provider_registrations = "none"` + "\n"

func setRegistrationState(state string, names ...string) func(*fakeaks.Account) {
	return func(account *fakeaks.Account) {
		for _, name := range names {
			account.RegistrationStates[name] = state
		}
	}
}

func TestProviderRegistration(t *testing.T) {
	const notRegistered = "error[account-prerequisite] the subscription is not registered for Microsoft.ContainerService"
	unregisterAKS := setRegistrationState("NotRegistered", "Microsoft.ContainerService")
	registration := formatBlock(`resource "azurerm_resource_provider_registration" "aks"`,
		`name = "Microsoft.ContainerService"`)
	formatExtension := func(name string) string {
		return formatBlock(`resource "azurerm_kubernetes_cluster_extension" "`+name+`"`, `name = "`+name+`"`,
			"cluster_id = azurerm_kubernetes_cluster.main.id", `extension_type = "microsoft.flux"`)
	}
	runLiveCases(t, []liveCase{
		{
			name:          "default set includes AKS",
			modifyAccount: unregisterAKS,
		},
		{
			name:          "set none",
			provider:      registerNone,
			modifyAccount: unregisterAKS,
			expected:      []string{notRegistered},
		},
		{
			name:          "set core",
			provider:      `resource_provider_registrations = "core"`,
			modifyAccount: unregisterAKS,
			expected:      []string{notRegistered},
		},
		{
			name:          "additional namespace",
			provider:      registerNone + `resource_providers_to_register = ["Microsoft.ContainerService"]`,
			modifyAccount: unregisterAKS,
		},
		{
			name:            "registration skipped in azurerm 3",
			providerVersion: "3.62.1",
			provider:        "skip_provider_registration = true",
			modifyAccount:   unregisterAKS,
			expected:        []string{notRegistered},
		},
		{
			name:            "azurerm 3 registers by default",
			providerVersion: "3.62.1",
			modifyAccount:   unregisterAKS,
		},
		{
			name:            "azurerm 5 defaults to none",
			providerVersion: "5.2.0",
			cluster:         nodeProvisioningProfile,
			modifyAccount:   unregisterAKS,
			expected:        []string{notRegistered},
		},
		{
			name:          "registration in progress",
			provider:      registerNone,
			modifyAccount: setRegistrationState("Registering", "Microsoft.ContainerService"),
			expected:      []string{"warning…still under way"},
		},
		{
			name:          "registration resource with dependency",
			provider:      registerNone,
			cluster:       "depends_on = [azurerm_resource_provider_registration.aks]",
			extraBlocks:   registration,
			modifyAccount: unregisterAKS,
		},
		{
			name:          "registration resource without dependency",
			provider:      registerNone,
			extraBlocks:   registration,
			modifyAccount: unregisterAKS,
			expected:      []string{"warning…before azurerm_resource_provider_registration.aks"},
		},
		{
			name:     "aliased provider registers the namespace",
			provider: registerNone,
			extraBlocks: formatBlock(`provider "azurerm"`, `alias = "b"`, "features {}") +
				`data "azurerm_client_config" "b" { provider = azurerm.b }`,
			modifyAccount: unregisterAKS,
			expected:      []string{"warning…no other provider block"},
		},
		{
			name:          "one finding for two extensions",
			extraBlocks:   formatExtension("first") + formatExtension("second"),
			modifyAccount: setRegistrationState("NotRegistered", "Microsoft.KubernetesConfiguration"),
			expected:      []string{"error…Microsoft.KubernetesConfiguration"},
		},
		{
			name:          "only enabled add-ons require registration",
			provider:      registerNone,
			cluster:       "azure_policy_enabled = true",
			modifyAccount: setRegistrationState("NotRegistered", "Microsoft.PolicyInsights", "Microsoft.ContainerInstance"),
			expected:      []string{"warning…Microsoft.PolicyInsights"},
		},
	})
}

func TestFeatureRegistration(t *testing.T) {
	const hostEncryption = "host_encryption_enabled = true"
	unregisterFeature := setRegistrationState("NotRegistered", "EncryptionAtHost")
	runLiveCases(t, []liveCase{
		{
			name:          "feature not registered",
			defaultPool:   hostEncryption,
			modifyAccount: unregisterFeature,
			expected:      []string{"error[account-prerequisite]…EncryptionAtHost"},
		},
		{
			name:        "feature block with dependency",
			provider:    registerNone,
			defaultPool: hostEncryption,
			cluster:     "depends_on = [azurerm_resource_provider_registration.compute]",
			extraBlocks: formatBlock(`resource "azurerm_resource_provider_registration" "compute"`,
				`name = "Microsoft.Compute"`, formatBlock("feature", `name = "EncryptionAtHost"`, "registered = true")),
			modifyAccount: unregisterFeature,
		},
		{
			name:        "feature resource without dependency",
			defaultPool: hostEncryption,
			extraBlocks: formatBlock(`resource "azurerm_resource_provider_feature_registration" "encryption"`,
				`name = "EncryptionAtHost"`, `provider_name = "Microsoft.Compute"`),
			modifyAccount: unregisterFeature,
			expected:      []string{"warning…does not wait"},
		},
	})
}
