package aks

import (
	"willapply/internal/analysis/query"
	"willapply/internal/live/azure"
)

// allowOverwriteKey is the provider argument that permits a create operation to overwrite an existing resource.
const allowOverwriteKey = "features.skip_import_check_on_create_and_allow_overwriting_existing_resources"

var nameRules = []query.Rule{
	nameInUseRule,
}

var nameInUseRule = query.Rule{
	Name:          "aks-name-in-use",
	ResourceTypes: []string{resourceGroupType, clusterType, poolType},
	IsLive:        true,
	IsCreateOnly:  true,
	Requirement: "The provider creates no resource group, cluster or pool that exists, and AKS no group for " +
		"its nodes.",
	Remedy:        "Choose another name, or import the group, cluster or pool.",
	SourceURL:     providerSourceURL + "kubernetes_cluster_resource.go",
	ErrorMessages: []string{"needs to be imported into the State", "NodeResourceGroupAlreadyExists"},
	Run:           requireClient(checkNameInUse),
}

func checkNameInUse(resource query.Object, client *azure.Client) {
	if !resource.IsNew() {
		return
	}
	// Both queries start before any return, so that they run in the same round.
	id, isKnown := predictID(resource)
	isNameInUse := isKnown && !isInState(resource, resource.Type(), "id", id.String()) &&
		existsInSubscription(resource, client, id)
	isNodeGroupInUse := hasExistingNodeGroup(resource, client)

	if isNameInUse {
		provider := resource.Provider()
		rejectsOverwrite := !provider.IsResolved() || provider.IsUnset(allowOverwriteKey).IsTrue
		resource.ReportErrorIf("the "+id.Type.DisplayName+" $1 exists already, and is not in the state",
			query.NewCondition(rejectsOverwrite, resource.Get("name")))
		return
	}
	resource.ReportErrorIf("the nodes' resource group $1 exists already",
		query.NewCondition(isNodeGroupInUse, resource.Get("node_resource_group")))
}

// predictID returns the ID that resource, a resource group, cluster or pool, will have after its creation.
func predictID(resource query.Object) (id azure.ResourceID, isKnown bool) {
	switch resource.Type() {
	case resourceGroupType:
		return deriveID(resource, azure.ResourceGroupType)
	case clusterType:
		return deriveID(resource, azure.ClusterType)
	}
	clusterID, isKnown := resolveID(resource.Get("kubernetes_cluster_id"), azure.ClusterType)
	if !isKnown {
		return azure.ResourceID{}, false
	}
	groupName := resource.NewLiteral(clusterID.Names[0])
	clusterName := resource.NewLiteral(clusterID.Name())
	return buildID(azure.AgentPoolType, clusterID.SubscriptionID, groupName, clusterName, resource.Get("name"))
}

// hasExistingNodeGroup reports whether node_resource_group names an existing resource group that is not in the
// state, either as a resource or as the node resource group of a cluster.
func hasExistingNodeGroup(resource query.Object, client *azure.Client) bool {
	groupName := resource.Get("node_resource_group")
	groupID, isKnown := buildID(azure.ResourceGroupType, client.SubscriptionID, groupName)
	return isKnown &&
		!isInState(resource, resourceGroupType, "id", groupID.String()) &&
		!isInState(resource, clusterType, "node_resource_group", groupName.AsString()) &&
		existsInSubscription(resource, client, groupID)
}

// existsInSubscription reports whether the resource id exists. It returns false while the query is pending.
func existsInSubscription(object query.Object, client *azure.Client, id azure.ResourceID) bool {
	if id.Type == azure.SubnetType {
		subnet, _, _ := fetchSubnet(object, client, id)
		return subnet != nil
	}
	resource, _ := object.FetchResult(client.GetResource(id))
	return resource != nil
}
