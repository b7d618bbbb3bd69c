package ack

import (
	"slices"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/live/alibaba"
	"willapply/internal/textfmt"
)

var liveClusterRules = []query.Rule{versionAvailabilityRule, nameConflictRule, clusterQuotaRule, nodeQuotaRule}

// getClusterKind returns the cluster type and profile that the provider sends for cluster.
func getClusterKind(cluster query.Object) alibaba.ClusterKind {
	if cluster.Type() == dedicatedType {
		return alibaba.ClusterKind{Type: "Kubernetes", Profile: getProfile(cluster)}
	}
	return alibaba.ClusterKind{Type: "ManagedKubernetes", Profile: getProfile(cluster)}
}

var versionAvailabilityRule = query.Rule{
	Name:          "ack-version-offered",
	ResourceTypes: allClusterTypes,
	IsCreateOnly:  true,
	IsLive:        true,
	Requirement:   "A cluster is created with a version of Kubernetes that ACK offers for its kind in its region.",
	Remedy:        "Choose one of those, or leave the version out.",
	SourceURL:     csAPIURL + "describe_kubernetes_version_metadata_request_model.go",
	ErrorMessages: []string{"no ros component exists"},
	Run:           checkVersionAvailability,
}

func checkVersionAvailability(cluster query.Object) {
	version := cluster.Get("version")
	kind := getClusterKind(cluster)
	// The API lists versions only for these profiles.
	if version.AsString() == "" || !slices.Contains([]string{"Default", "Edge", "Serverless"}, kind.Profile) {
		return
	}
	client, ok := connectAccountIfNew(cluster)
	if !ok {
		return
	}
	// An abbreviated version matches, because versionFormatRule reports abbreviations.
	matchesVersion := func(offered string) bool {
		suffix, hasPrefix := strings.CutPrefix(offered, version.AsString())
		return hasPrefix && (suffix == "" || suffix[0] == '.' || suffix[0] == '-')
	}
	creatable, ok := cluster.FetchResult(client.ListVersions(kind, alibaba.Creatable))
	if !ok || slices.ContainsFunc(creatable, matchesVersion) {
		return
	}
	supported, ok := cluster.FetchResult(client.ListVersions(kind, alibaba.Supported))
	if !ok {
		return
	}
	condition := ""
	if slices.ContainsFunc(supported, matchesVersion) {
		condition = "the API does not create it anyway, which its reference says it does for older versions"
	}
	alternatives := query.EscapePlaceholders(textfmt.FormatList(creatable, "and"))
	cluster.ReportWarningIf(condition, "ACK does not offer $1 in "+client.Region()+", but "+alternatives,
		query.NewCondition(true, version))
}

var nameConflictRule = query.Rule{
	Name:          "ack-name-in-account",
	ResourceTypes: slices.Concat(allClusterTypes, roleKind.resourceTypes, keyPairKind.resourceTypes),
	IsCreateOnly:  true,
	IsLive:        true,
	Requirement:   "The provider does not adopt a cluster, a RAM role or a key pair that the account already has.",
	Remedy:        "Import it, or choose another name.",
	SourceURL:     clusterDocsURL,
	ErrorMessages: []string{"ClusterNameAlreadyExist", "EntityAlreadyExists.Role"},
	Run:           checkNameConflict,
}

func checkNameConflict(resource query.Object) {
	name := resource.Get("name")
	checkName := checkClusterNameConflict
	switch {
	case resource.Type() == roleType:
		name = roleKind.getName(resource)
		checkName = checkRoleNameConflict
	case slices.Contains(keyPairKind.resourceTypes, resource.Type()):
		name = keyPairKind.getName(resource)
		checkName = checkKeyPairNameConflict
	}
	if name.AsString() == "" {
		return
	}
	client, ok := connectAccountIfNew(resource)
	if ok {
		checkName(resource, client, name)
	}
}

// isUnmanaged reports whether the state contains no object of resourceTypes with id. An object in the state is
// either the one that resource replaces or is covered by the rules for planned changes.
func isUnmanaged(resource query.Object, id string, resourceTypes ...string) bool {
	isInState, _ := resource.FindInState(id, "id", resourceTypes...)
	return !isInState
}

func checkRoleNameConflict(role query.Object, client accountClient, name query.Value) {
	existing, ok := role.FetchResult(client.GetRole(name.AsString()))
	isConflict := ok && existing.Exists && isUnmanaged(role, name.AsString(), roleType)
	role.ReportErrorIf("the account already has the role $1", query.NewCondition(isConflict, name))
}

func checkKeyPairNameConflict(keyPair query.Object, client accountClient, name query.Value) {
	exists, _ := client.lookupKeyPair(keyPair, name.AsString())
	isConflict := exists && isUnmanaged(keyPair, name.AsString(), keyPairKind.resourceTypes...)
	keyPair.ReportErrorIf("the account already has the key pair $1", query.NewCondition(isConflict, name))
}

func checkClusterNameConflict(cluster query.Object, client accountClient, name query.Value) {
	existingClusters, _ := cluster.FetchResult(client.ListClusters())
	for _, existing := range existingClusters {
		if existing.Name != name.AsString() || existing.State == "deleted" {
			continue
		}
		var conditions []string
		if existing.Region != client.Region() {
			conditions = append(conditions, "ACK wants names to differ across regions")
		}
		if existing.State == "deleting" {
			conditions = append(conditions, "that is still being deleted")
		}
		description := query.EscapePlaceholders(existing.ID + " in " + existing.Region)
		cluster.ReportWarningIf(query.JoinConditions(conditions...),
			"the account already has a cluster called $1: "+description,
			query.NewCondition(isUnmanaged(cluster, existing.ID, allClusterTypes...), name))
	}
}
