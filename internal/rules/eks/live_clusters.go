package eks

import (
	"slices"

	"willapply/internal/analysis/query"
	"willapply/internal/cloudmeta"
	"willapply/internal/live/aws"
	"willapply/internal/textfmt"
)

var liveClusterRules = []query.Rule{
	versionAvailabilityRule,
	addonAvailabilityRule,
	existingClusterRule,
	nameAvailabilityRule,
}

var versionAvailabilityRule = query.Rule{
	Name:          "eks-version-not-offered",
	ResourceTypes: clusterTypes,
	IsLive:        true,
	Requirement:   "EKS creates and upgrades clusters only with the versions that it supports in the region.",
	Remedy:        "Choose one of those.",
	SourceURL:     apiReferenceURL + "API_DescribeClusterVersions.html",
	ErrorMessages: []string{"unsupported Kubernetes version"},
	Run:           checkVersionAvailability,
}

func checkVersionAvailability(cluster query.Object) {
	version := cluster.Get("version")
	if version.AsString() == "" || !isRegional(cluster).IsTrue {
		return
	}
	supportedVersions, ok := queryAccount(cluster, aws.Client.ListKubernetesVersions)
	if !ok {
		return
	}
	isNewerThanAll := true
	for _, supported := range supportedVersions {
		isNewerThanAll = isNewerThanAll && version.AsMinorVersion() > cluster.NewLiteral(supported).AsMinorVersion()
	}
	// An existing cluster may keep a version that is too old for a new cluster.
	isUnavailable := query.Any(
		query.NewCondition(isNewerThanAll, version),
		query.All(version.IsNot(supportedVersions...), cluster.WillBeCreated()))
	versionList := query.EscapePlaceholders(textfmt.FormatList(supportedVersions, "and"))
	cluster.ReportErrorIf("EKS does not offer Kubernetes $1, only "+versionList, isUnavailable)
}

var addonAvailabilityRule = query.Rule{
	Name:          "eks-addon-not-offered",
	ResourceTypes: []string{addonType},
	IsLive:        true,
	Requirement:   "An add-on, and its version, must be offered for the cluster's version.",
	Remedy:        "See aws eks describe-addon-versions, or leave addon_version out.",
	SourceURL:     apiReferenceURL + "API_DescribeAddonVersions.html",
	ErrorMessages: []string{"Addon version specified is not supported", "specified is not supported in"},
	Run:           checkAddonAvailability,
}

func checkAddonAvailability(addon query.Object) {
	name := addon.Get("addon_name")
	if name.AsString() == "" {
		return
	}
	clusterVersion := resolveClusterVersion(addon)
	allVersions, ok := queryAccountWith(addon, aws.Client.ListAddonVersions, name.AsString())
	if !ok {
		return
	}
	condition := ""
	if !addon.IsNew() {
		condition = "the run changes the add-on's version"
	}
	if addon.ReportWarningIf(condition, "EKS has no add-on $1", query.NewCondition(len(allVersions) == 0, name)) {
		return
	}

	var compatibleVersions []string
	for _, candidate := range allVersions {
		if clusterVersion.AsString() == "" || candidate.IsCompatibleWith(clusterVersion.AsString()) {
			compatibleVersions = append(compatibleVersions, candidate.Version)
		}
	}
	if len(compatibleVersions) == 0 {
		addon.ReportWarningIf(condition, "EKS does not offer $1 for Kubernetes $2",
			query.NewCondition(true, name, clusterVersion))
		return
	}
	version := addon.Get("addon_version")
	if !version.IsNot(compatibleVersions...).IsTrue {
		return
	}
	clusterClause := ""
	if clusterVersion.AsString() != "" {
		clusterClause = " for Kubernetes $3"
	}
	suggestion := query.EscapePlaceholders(compatibleVersions[0])
	addon.ReportWarningIf(condition, "EKS does not offer $1 of $2"+clusterClause+"; one that it does is "+suggestion,
		query.NewCondition(true, version, name, clusterVersion))
}

var existingClusterRule = query.Rule{
	Name:          "eks-existing-cluster",
	ResourceTypes: []string{nodeGroupType, fargateProfileType, addonType},
	IsLive:        true,
	IsCreateOnly:  true,
	Requirement: "A cluster that is only named must exist in the region. Its nodes lie in its VPC, and run its " +
		"version or one of the three before it.",
	Remedy:    "Mend the name, or take the values from the data source aws_eks_cluster.",
	SourceURL: apiReferenceURL + "API_CreateNodegroup.html",
	ErrorMessages: []string{
		"ResourceNotFoundException",
		"subnets must belong to cluster's vpc",
		"supports the following Nodegroup Kubernetes versions",
	},
	Run: checkExistingCluster,
}

func checkExistingCluster(resource query.Object) {
	cluster, ok := fetchExistingCluster(resource)
	if !ok {
		return
	}
	if cluster == nil {
		name := resource.Get("cluster_name")
		condition, isMissing := classifyMissingObject(resource, name.AsString(), clusterType)
		resource.ReportWarningIf(condition, "the account has no cluster $1 in the region",
			query.NewCondition(isMissing, name))
		return
	}
	clusterVPCID := cluster.VPCConfig.VPCID
	for _, subnet := range fetchSubnets(resource).subnets {
		resource.ReportErrorIf(
			"the subnet is in "+query.EscapePlaceholders(subnet.VPCID+", and the cluster in "+clusterVPCID),
			query.NewCondition(clusterVPCID != "" && subnet.VPCID != clusterVPCID, subnet.reference))
	}
	resource.ReportErrorIf("the nodes ask for $1, and their cluster is $2",
		resource.Get("version").IsSkewedFrom(resolveClusterVersion(resource)))
}

// fetchExistingCluster returns the cluster with the cluster_name of resource, or nil if the account has none.
// ok is false if the name is unknown, resource depends on a cluster with that name, or the query has no result.
func fetchExistingCluster(resource query.Object) (cluster *aws.Cluster, ok bool) {
	name := resource.Get("cluster_name").AsString()
	if name == "" || findCluster(resource).IsResolved() {
		return nil, false
	}
	declaredClusters, _ := resource.ListResources(clusterType)
	for _, declared := range declaredClusters {
		if declared.Is("name", name).IsTrue && resource.DependsOn(declared) {
			return nil, false
		}
	}
	return queryAccountWith(resource, aws.Client.GetCluster, name)
}

// resolveClusterVersion returns the Kubernetes version that the cluster of resource has after the apply.
func resolveClusterVersion(resource query.Object) query.Value {
	cluster, _ := fetchExistingCluster(resource)
	if cluster != nil && len(resource.FindByName(resource.Get("cluster_name").AsString(), "name", clusterType)) == 0 {
		return resource.NewLiteral(cluster.Version)
	}
	return findCluster(resource).Get("version")
}

var nameAvailabilityRule = query.Rule{
	Name:          "eks-name-exists",
	ResourceTypes: []string{clusterType, nodeGroupType, roleType},
	IsLive:        true,
	IsCreateOnly:  true,
	Requirement: "A new cluster, node group or role needs a name that its region, cluster or account does not " +
		"have yet.",
	Remedy:        "Choose another name, or import the existing object.",
	SourceURL:     userGuideURL + "create-cluster-auto.html",
	ErrorMessages: []string{"ResourceInUseException", "EntityAlreadyExists"},
	Run:           checkNameAvailability,
}

func checkNameAvailability(resource query.Object) {
	nameKey := cloudmeta.Types[resource.Type()].Name
	name := resource.Get(nameKey)
	if !resource.IsNew() || name.AsString() == "" {
		return
	}
	isInState, _ := resource.FindInState(name.AsString(), nameKey, resource.Type())
	if resource.Type() == nodeGroupType {
		// A node group name is unique only within its cluster.
		id := resource.Get("cluster_name").AsString() + ":" + name.AsString()
		isInState, _ = resource.FindInState(id, "id", nodeGroupType)
	}
	resource.ReportErrorIf("the name $1 is taken in the account",
		query.NewCondition(!isInState && isNameInUse(resource, name.AsString()), name))
}

// isNameInUse reports whether the account has an object with the type of resource and with name.
func isNameInUse(resource query.Object, name string) bool {
	var existingNames []string
	clusterName := resource.Get("cluster_name").AsString()
	switch {
	case resource.Type() == roleType:
		role, _ := queryAccountWith(resource, aws.Client.GetRole, name)
		return role.Exists
	case resource.Type() == clusterType:
		existingNames, _ = queryAccount(resource, aws.Client.ListClusters)
	case clusterName != "" && !findCluster(resource).IsNew():
		existingNames, _ = queryAccountWith(resource, aws.Client.ListNodeGroups, clusterName)
	}
	return slices.Contains(existingNames, name)
}
