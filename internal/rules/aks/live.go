package aks

import (
	"slices"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
	"willapply/internal/live/azure"
	"willapply/internal/regexcache"
	"willapply/internal/schema"
)

var liveRules = slices.Concat(registrationRules, regionRules, nameRules, existingResourceRules, roleRules)

// terraformType describes the resource type and data source that represent an Azure resource type.
type terraformType struct {
	name string
	// idKeys are the arguments that supply azure.ResourceID.Names, in order.
	idKeys []schema.Key
}

var terraformTypes = map[azure.ResourceType]terraformType{
	azure.ResourceGroupType: {resourceGroupType, []schema.Key{"name"}},
	azure.ClusterType:       {clusterType, []schema.Key{"resource_group_name", "name"}},
	azure.IdentityType:      {identityType, []schema.Key{"resource_group_name", "name"}},
	azure.DNSZoneType:       {dnsZoneType, []schema.Key{"resource_group_name", "name"}},
	azure.NetworkType:       {networkType, []schema.Key{"resource_group_name", "name"}},
	azure.SubnetType:        {subnetType, []schema.Key{"resource_group_name", "virtual_network_name", "name"}},
}

// fetchClient authenticates with the provider configuration of object.
// isReady is false if a provider argument is unknown, or if authentication is pending or has failed.
func fetchClient(object query.Object) (client *azure.Client, isReady bool) {
	providerSettings := object.ProviderSettings()
	settings := azure.Settings{}
	for _, key := range azure.ListAuthArguments() {
		// GetString records unknown values for AreKnown, so it is called for every key.
		value := providerSettings.GetString(key)
		if providerSettings.IsConfigured(key) {
			settings[key] = value
		}
	}
	if !providerSettings.AreKnown() {
		return nil, false
	}
	return object.FetchResult(azure.Authenticate(object.Session(), object.RootDirectory(), settings))
}

// requireClient returns a run function that calls checkObject only after authentication has succeeded.
func requireClient(checkObject func(object query.Object, client *azure.Client)) func(query.Object) {
	return func(object query.Object) {
		if client, isReady := fetchClient(object); isReady {
			checkObject(object, client)
		}
	}
}

// deriveID returns the ID that the arguments of object, a resource or data source of azureType, specify.
func deriveID(object query.Object, azureType azure.ResourceType) (id azure.ResourceID, isKnown bool) {
	client, isReady := fetchClient(object)
	if !isReady {
		return azure.ResourceID{}, false
	}
	var names query.Values
	for _, key := range terraformTypes[azureType].idKeys {
		names = append(names, object.Get(key))
	}
	return buildID(azureType, client.SubscriptionID, names...)
}

// buildID builds an ID from names. The ID is sensitive if any of names is sensitive.
func buildID(azureType azure.ResourceType, subscriptionID string, names ...query.Value) (azure.ResourceID, bool) {
	id, isKnown := azureType.NewID(subscriptionID, query.Values(names).AsStrings()...)
	id.IsSensitive = isKnown && slices.ContainsFunc(names, query.Value.IsSecret)
	return id, isKnown
}

// resolveID returns the ID in value, which is a known string or a reference to the id attribute of a data source.
func resolveID(value query.Value, azureType azure.ResourceType) (id azure.ResourceID, isKnown bool) {
	dataSource := value.FindResource("data." + terraformTypes[azureType].name)
	if value.AsString() == "" && dataSource.IsResolved() && value.ComputedAttributeName() == "id" {
		return deriveID(dataSource, azureType)
	}
	id, isKnown = azureType.ParseID(value.AsString())
	id.IsSensitive = isKnown && value.IsSecret()
	return id, isKnown
}

// mayBeManaged reports whether the configuration may manage the resource id, which then need not exist yet.
func mayBeManaged(object query.Object, id azure.ResourceID) bool {
	resources, isComplete := object.ListResources(terraformTypes[id.Type].name)
	return !isComplete || slices.ContainsFunc(resources, func(resource query.Object) bool {
		return mayHaveName(resource, id.Name())
	})
}

// mayHaveName reports whether the name argument of object may equal name. Like Azure, it ignores the case of a
// known name.
func mayHaveName(object query.Object, name string) bool {
	value := object.Get("name")
	return value.Is(name).IsTrue || value.MayEqual(name)
}

// isInState reports whether the state contains a resourceType whose attribute key equals value, ignoring case.
func isInState(object query.Object, resourceType string, key schema.Key, value string) bool {
	matchesValue := func(stateValue string) bool { return strings.EqualFold(stateValue, value) }
	isFound, _ := object.FindInStateFunc(matchesValue, key, resourceType)
	return isFound
}

// buildGrant returns a grant with one resource and the equivalent command. arguments alternates the names and
// values of the resource's arguments. label is converted to a Terraform identifier.
func buildGrant(resourceType, label string, arguments, command []string) diag.Grant {
	resourceName := regexcache.MustCompile(`[^a-z0-9]+`).ReplaceAllString(strings.ToLower(label), "_")
	var builder query.GrantBuilder
	builder.AddResource(resourceType, resourceName, arguments...)
	builder.AddCommand(command...)
	return builder.Build()
}

// assumeCreatedIfNew returns a true condition. If object appears to be new but the state was not read, the
// condition downgrades the finding to a warning.
func assumeCreatedIfNew(object query.Object) query.Condition {
	if object.IsNew() {
		return object.WillBeCreated()
	}
	return query.NewCondition(true)
}

// describeCreationRace evaluates creators, the resources that may create a missing prerequisite of object.
// mayFail is false if object depends on one of creators. Otherwise condition is the finding's condition, which is
// empty if the failure is certain. isComplete is false if the configuration may contain further creators.
func describeCreationRace(
	object query.Object, creators []query.Object, isComplete bool,
) (condition string, mayFail bool) {
	switch {
	case slices.ContainsFunc(creators, object.DependsOn):
		return "", false
	case len(creators) > 0:
		return "it gets there before " + creators[0].Address() + ", which it does not wait for", true
	case !isComplete:
		return "no resource of the configuration sees to it in time", true
	}
	return "", true
}
