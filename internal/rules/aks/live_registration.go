package aks

import (
	"maps"
	"slices"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
	"willapply/internal/live/azure"
)

const (
	providerRegistrationType = "azurerm_resource_provider_registration"
	featureRegistrationType  = "azurerm_resource_provider_feature_registration"
	computeNamespace         = "Microsoft.Compute"
	hostEncryptionFeature    = "EncryptionAtHost"
)

// namespacesByResourceType maps clusters and commonly related resource types to their resource provider namespace.
var namespacesByResourceType = map[string]string{
	clusterType:                             "Microsoft.ContainerService",
	identityType:                            "Microsoft.ManagedIdentity",
	networkType:                             "Microsoft.Network",
	dnsZoneType:                             "Microsoft.Network",
	"azurerm_container_registry":            "Microsoft.ContainerRegistry",
	"azurerm_key_vault":                     "Microsoft.KeyVault",
	"azurerm_kubernetes_cluster_extension":  "Microsoft.KubernetesConfiguration",
	"azurerm_kubernetes_flux_configuration": "Microsoft.KubernetesConfiguration",
	"azurerm_log_analytics_solution":        "Microsoft.OperationsManagement",
	"azurerm_log_analytics_workspace":       "Microsoft.OperationalInsights",
	"azurerm_monitor_workspace":             "Microsoft.Monitor",
}

var registrationRules = []query.Rule{
	providerNotRegisteredRule,
	featureNotRegisteredRule,
}

var providerNotRegisteredRule = query.Rule{
	Name:          "aks-provider-not-registered",
	ResourceTypes: slices.Sorted(maps.Keys(namespacesByResourceType)),
	IsLive:        true,
	ReportsAs:     diag.AccountPrerequisite,
	Requirement: "A subscription must be registered for the resource providers of a cluster, its add-ons " +
		"and its companions. azurerm registers only those that its settings name.",
	Remedy: "Register it, or add it to resource_providers_to_register. The resource for it works only " +
		"under a provider block that does not register it too.",
	SourceURL:     errorCodeDocsURL + "missingsubscriptionregistration-error.md",
	ErrorMessages: []string{"MissingSubscriptionRegistration"},
	Run:           requireClient(checkProviderRegistrations),
}

// namespaceRequirement is a resource provider namespace that a resource may require.
type namespaceRequirement struct {
	namespace string
	// isRequired is true if the requirement applies. Its first value is the location of the finding.
	isRequired query.Condition
	// condition is the finding's condition, or "" if a missing registration always fails the apply.
	condition string
}

func checkProviderRegistrations(resource query.Object, client *azure.Client) {
	settings, isKnown := readRegistrationSettings(resource)
	if !isKnown {
		return
	}
	for _, requirement := range listNamespaceRequirements(resource) {
		if requirement.isRequired.IsTrue && !settings.RegistersAtStartup(requirement.namespace) {
			checkNamespaceRegistered(resource, client, settings, requirement)
		}
	}
}

func checkNamespaceRegistered(
	resource query.Object, client *azure.Client, settings azure.RegistrationSettings, requirement namespaceRequirement,
) {
	namespace := requirement.namespace
	registrations, isComplete := listRegistrations(resource, providerRegistrationType, namespace)
	raceCondition, mayFail := describeCreationRace(resource, registrations, isComplete)
	state, isReady := resource.FetchResult(client.GetProviderState(namespace))
	if !mayFail || !isReady || state.IsRegistered() {
		return
	}
	condition := query.JoinConditions(requirement.condition, raceCondition, describePendingRegistration(state))
	switch {
	case settings.MayRegisterOnDemand():
		condition = query.JoinConditions(condition, "your release of azurerm does not register it on demand")
	case mayAnyProviderRegister(resource, settings.ProviderMajorVersion, namespace):
		condition = query.JoinConditions(condition, "no other provider block registers it in this subscription first")
	}

	// Each namespace is reported once, except that an error may follow a warning.
	reportedAsError := resource.RuleState[string, bool]()
	key := client.SubscriptionID + namespace
	if wasError, wasReported := reportedAsError[key]; wasError || wasReported && condition != "" {
		return
	}
	reportedAsError[key] = condition == "" && resource.IsCertain()

	grant := buildGrant(providerRegistrationType, namespace, []string{"name", namespace},
		[]string{"az", "provider", "register", "--namespace", namespace, "--wait", "--subscription", client.SubscriptionID})
	resource.ReportMissingPrerequisite(grant, condition, "the subscription is not registered for "+namespace,
		requirement.isRequired, assumeCreatedIfNew(resource))
}

func listNamespaceRequirements(resource query.Object) []namespaceRequirement {
	isAlwaysRequired := query.NewCondition(true, resource.AsValue())
	requirements := []namespaceRequirement{
		{namespace: namespacesByResourceType[resource.Type()], isRequired: isAlwaysRequired},
	}
	if resource.Type() != clusterType {
		return requirements
	}
	const (
		implicitCondition = "Azure does not register it along with the cluster"
		addOnCondition    = "AKS cannot set up the add-on without it"
	)
	hasMonitoring := resource.Has("oms_agent", "addon_profile.oms_agent.enabled")
	hasAzurePolicy := resource.Has("azure_policy_enabled", "addon_profile.azure_policy.enabled")
	hasVirtualNodes := resource.Has("aci_connector_linux", "addon_profile.aci_connector_linux.enabled")
	return append(requirements,
		namespaceRequirement{computeNamespace, isAlwaysRequired, implicitCondition},
		namespaceRequirement{"Microsoft.Network", isAlwaysRequired, implicitCondition},
		namespaceRequirement{"Microsoft.OperationsManagement", hasMonitoring, addOnCondition},
		namespaceRequirement{"Microsoft.PolicyInsights", hasAzurePolicy, addOnCondition},
		namespaceRequirement{"Microsoft.ContainerInstance", hasVirtualNodes, addOnCondition},
	)
}

// readRegistrationSettings reads the provider configuration of resource. isKnown is false if an argument is unknown.
func readRegistrationSettings(resource query.Object) (settings azure.RegistrationSettings, isKnown bool) {
	majorVersion := 4
	switch {
	case resource.HasProviderVersion("< 4"):
		majorVersion = 3
	case resource.HasProviderVersion(">= 5"):
		majorVersion = 5
	}
	provider := resource.ProviderSettings()
	settings = azure.RegistrationSettings{
		ProviderMajorVersion: majorVersion,
		SetName:              provider.GetString("resource_provider_registrations"),
		SkipRegistration:     provider.GetString("skip_provider_registration"),
		AdditionalNamespaces: provider.GetStrings("resource_providers_to_register"),
	}
	return settings, provider.AreKnown()
}

// mayAnyProviderRegister reports whether any azurerm provider block registers namespace. The block may use a
// different subscription than resource.
func mayAnyProviderRegister(resource query.Object, majorVersion int, namespace string) bool {
	providers, _ := resource.ListResources("provider.azurerm")
	return slices.ContainsFunc(providers, func(provider query.Object) bool {
		settings := azure.RegistrationSettings{
			ProviderMajorVersion: majorVersion,
			SetName:              provider.Get("resource_provider_registrations").AsString(),
			SkipRegistration:     provider.Get("skip_provider_registration").AsString(),
			AdditionalNamespaces: provider.Get("resource_providers_to_register").Elements().AsStrings(),
		}
		return settings.RegistersAtStartup(namespace)
	})
}

// listRegistrations returns the resources of registrationType that may register name.
func listRegistrations(object query.Object, registrationType, name string) (matches []query.Object, isComplete bool) {
	registrations, isComplete := object.ListResources(registrationType)
	hasOtherName := func(registration query.Object) bool { return !mayHaveName(registration, name) }
	return slices.DeleteFunc(registrations, hasOtherName), isComplete
}

// describePendingRegistration returns the finding's condition if state is Registering, and otherwise "".
func describePendingRegistration(state azure.RegistrationState) string {
	if state.IsRegistering() {
		return "its registration is still under way by then"
	}
	return ""
}

var featureNotRegisteredRule = query.Rule{
	Name:          "aks-feature-not-registered",
	ResourceTypes: clusterAndPoolTypes,
	IsLive:        true,
	ReportsAs:     diag.AccountPrerequisite,
	Requirement:   "Encryption at the host needs a feature that each subscription registers for itself.",
	Remedy: "Register the feature, and then Microsoft.Compute again. The resource for it came with " +
		"azurerm 4.67.",
	SourceURL:     aksDocsURL + "enable-host-encryption",
	ErrorMessages: []string{"feature is not enabled for this subscription"},
	Run:           requireClient(checkHostEncryption),
}

func checkHostEncryption(resource query.Object, client *azure.Client) {
	forEachPool(func(pool query.Object) {
		if isEnabled := pool.Has("host_encryption_enabled", "enable_host_encryption"); isEnabled.IsTrue {
			checkHostEncryptionRegistered(resource, client, isEnabled)
		}
	})(resource)
}

// checkHostEncryptionRegistered reports a missing feature registration at the first value of isEnabled.
func checkHostEncryptionRegistered(resource query.Object, client *azure.Client, isEnabled query.Condition) {
	creators, areFeaturesComplete := listRegistrations(resource, featureRegistrationType, hostEncryptionFeature)
	registrations, areProvidersComplete := listRegistrations(resource, providerRegistrationType, computeNamespace)
	for _, registration := range registrations {
		if mayRegisterHostEncryption(registration) {
			creators = append(creators, registration)
		}
	}
	raceCondition, mayFail := describeCreationRace(resource, creators, areFeaturesComplete && areProvidersComplete)
	state, isReady := resource.FetchResult(client.GetFeatureState(computeNamespace, hostEncryptionFeature))
	if !isReady || !mayFail || state.IsRegistered() {
		return
	}
	arguments := []string{"name", hostEncryptionFeature, "provider_name", computeNamespace}
	command := []string{
		"az", "feature", "register", "--namespace", computeNamespace, "--name", hostEncryptionFeature,
		"--subscription", client.SubscriptionID,
	}
	resource.ReportMissingPrerequisite(
		buildGrant(featureRegistrationType, hostEncryptionFeature, arguments, command),
		query.JoinConditions(raceCondition, describePendingRegistration(state)),
		"the subscription lacks the feature "+computeNamespace+"/"+hostEncryptionFeature,
		isEnabled, assumeCreatedIfNew(resource))
}

// mayRegisterHostEncryption reports whether a feature block of registration may register hostEncryptionFeature.
func mayRegisterHostEncryption(registration query.Object) bool {
	features, isComplete := registration.LookupBlocks("feature")
	return !isComplete || slices.ContainsFunc(features, func(feature query.Object) bool {
		return mayHaveName(feature, hostEncryptionFeature) && !feature.Is("registered", "false").IsTrue
	})
}
