package gke

import (
	"slices"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
)

var identityRules = []query.Rule{
	identityPoolRule,
	metadataWithoutIdentityRule,
	memberFormatRule,
	bindingBeforeClusterRule,
	identityAnnotationRule,
	identityBindingRule,
	identityDisabledRule,
}

const (
	identityAnnotation = "iam.gke.io/gcp-service-account"
	workloadPoolSuffix = ".svc.id.goog"
)

var (
	serviceAccountBindingTypes = []string{"google_service_account_iam_member", "google_service_account_iam_binding"}
	projectBindingTypes        = []string{"google_project_iam_member", "google_project_iam_binding"}
	iamBindingTypes            = slices.Concat(serviceAccountBindingTypes, projectBindingTypes)
)

// listMembers returns the members of an *_iam_member or *_iam_binding resource.
func listMembers(binding query.Object) query.Values { return binding.Get("member", "members").AsList() }

var identityPoolRule = query.Rule{
	Name:          "gke-identity-pool",
	ResourceTypes: clusterTypes,
	Requirement:   "The identity pool of a cluster is its project's id with .svc.id.goog.",
	Remedy:        `Write "${PROJECT_ID}.svc.id.goog".`,
	SourceURL:     providerURL + "issues/9648",
	Run:           checkWorkloadPool,
}

func checkWorkloadPool(cluster query.Object) {
	pool := cluster.Get("workload_identity_config.workload_pool", "workload_identity_config.identity_namespace")
	mayHaveSuffix := pool.AsPartialString().MayEqual(query.StringWildcard + workloadPoolSuffix)
	if cluster.ReportErrorIf("$1 is not an identity pool", pool.IsSet(), query.NewCondition(!mayHaveSuffix)) {
		return
	}

	project := cluster.Get("project")
	if project.IsAbsent().IsTrue {
		project = cluster.Provider().Get("project")
	}
	hasOtherPrefix := pool.Satisfies(func(name string) bool { return !strings.HasPrefix(name, project.AsString()+".") })
	cluster.ReportErrorIf("$1 is not the pool of the project $2", hasOtherPrefix, project.Matches(`^[a-z][-a-z0-9]+$`))
}

var metadataWithoutIdentityRule = query.Rule{
	Name:          "gke-metadata-without-identity",
	ResourceTypes: clusterAndPoolTypes,
	Requirement:   "The GKE metadata server needs Workload Identity on the cluster.",
	Remedy:        "Give the cluster a workload_identity_config, or use GCE_METADATA.",
	SourceURL:     clusterAPIURL,
	Run:           forEachNodeConfig(checkMetadataMode),
}

func checkMetadataMode(nodeConfig query.Object) {
	cluster := findCluster(nodeConfig)
	nodeConfig.ReportErrorIf("the nodes ask for GKE_METADATA, and their cluster has no Workload Identity",
		nodeConfig.Is("workload_metadata_config.mode", "GKE_METADATA"),
		cluster.Get("workload_identity_config").IsAbsent(), isStandard(cluster))
}

var memberFormatRule = query.Rule{
	Name:          "gke-member-form",
	ResourceTypes: iamBindingTypes,
	Requirement:   "A workload is the member serviceAccount:PROJECT_ID.svc.id.goog[NAMESPACE/NAME].",
	Remedy:        "Write it so.",
	SourceURL:     identityModuleURL,
	ErrorMessages: []string{"Invalid service account"},
	Run:           checkMemberFormat,
}

func checkMemberFormat(binding query.Object) {
	for _, member := range listMembers(binding) {
		pattern := member.AsPartialString().FillWildcards(query.StringWildcard, "a")
		isWorkload := strings.HasPrefix(pattern, "serviceAccount:") && strings.Contains(pattern, workloadPoolSuffix)
		if isWorkload && !mayBeWorkloadMember(pattern) {
			// ViolatesPredicate locates the finding at the input that makes member invalid.
			binding.ReportErrorIf("$1 is not the member of a workload", member.ViolatesPredicate(mayBeWorkloadMember))
		}
	}
}

var bindingBeforeClusterRule = query.Rule{
	Name:          "gke-binding-before-cluster",
	ResourceTypes: iamBindingTypes,
	Requirement:   "A project's identity pool exists only once a cluster with Workload Identity does.",
	Remedy:        "Add a depends_on for the cluster.",
	SourceURL:     moduleURL + "issues/916",
	ErrorMessages: []string{"Identity Pool does not exist"},
	Run:           checkBindingDependency,
}

func checkBindingDependency(binding query.Object) {
	members := listMembers(binding)
	index := slices.IndexFunc(members, func(member query.Value) bool {
		return strings.Contains(member.AsString(), workloadPoolSuffix+"[")
	})
	if index < 0 {
		return
	}
	poolName, _, _ := strings.Cut(strings.TrimPrefix(members[index].AsString(), "serviceAccount:"), "[")
	allClusters, isComplete := binding.ListResources(clusterType)
	poolClusters := binding.FindByName(poolName, "workload_identity_config.workload_pool", clusterType)
	isCreatedFirst := func(cluster query.Object) bool { return !binding.IsMissingDependencyOn(cluster).IsTrue }
	if len(poolClusters) == 0 || !isComplete || slices.ContainsFunc(allClusters, isCreatedFirst) {
		return
	}

	cluster := poolClusters[0]
	condition := "the project has had no such cluster before"
	if cluster.FollowReference("project", projectType).IsResolved() {
		condition = ""
	}
	binding.ReportWarningIf(condition, "the binding does not wait for the cluster that makes its identity pool",
		query.NewCondition(true, members[index]),
		cluster.Has("workload_identity_config.workload_pool"),
		binding.IsMissingDependencyOn(cluster))
}

var identityAnnotationRule = query.Rule{
	Name:          "gke-identity-annotation",
	ResourceTypes: query.ServiceAccountTypes,
	FailsAt:       diag.Runtime,
	Requirement: "The annotation " + identityAnnotation + " holds the e-mail address of a Google service " +
		"account.",
	Remedy:    "Use the account's email attribute.",
	SourceURL: identityModuleURL,
	Run:       checkIdentityAnnotations,
}

func checkIdentityAnnotations(resource query.Object) {
	nonEmailAttributes := []string{"id", "name", "member", "unique_id"}
	for _, account := range resource.ListServiceAccounts(identityAnnotation) {
		email := account.Identity
		isOtherAttribute := email.FindResource(serviceAccountType).IsResolved() &&
			slices.Contains(nonEmailAttributes, email.ComputedAttributeName())
		resource.ReportErrorIf("$1 is not an e-mail address",
			query.Any(query.NewCondition(isOtherAttribute, email), email.Matches(`^[^@]+$|/|^serviceAccount:`)))
	}
}

var identityBindingRule = query.Rule{
	Name:          "gke-identity-link",
	ResourceTypes: query.ServiceAccountTypes,
	FailsAt:       diag.Runtime,
	Requirement: "A workload acts as a Google service account only with roles/iam.workloadIdentityUser on it, " +
		"for its own pool, namespace and name.",
	Remedy:        "Build the member from the same values as the Kubernetes service account.",
	SourceURL:     identityModuleURL,
	ErrorMessages: []string{"iam.serviceAccounts.getAccessToken"},
	Run:           checkIdentityBindings,
}

func checkIdentityBindings(resource query.Object) {
	for _, account := range resource.ListServiceAccounts(identityAnnotation) {
		checkIdentityBinding(resource, account)
	}
}

// checkIdentityBinding checks that an IAM binding lets the Kubernetes service account, which resource creates,
// impersonate the Google service account in its annotation.
func checkIdentityBinding(resource query.Object, account query.ServiceAccount) {
	googleAccount := account.Identity.FindReferencedResource(serviceAccountType)
	if !googleAccount.IsResolved() || !resource.HasNoResources("google_service_account_iam_policy") {
		return
	}
	if len(resource.FindByName("roles/iam.workloadIdentityUser", "role", projectBindingTypes...)) > 0 {
		return
	}
	pool := resource.FindCluster(clusterType).Get("workload_identity_config.workload_pool")
	expectedMember := "serviceAccount:" + pool.WithDefault(query.StringWildcard).AsPartialString() +
		"[" + account.Namespace.AsPartialString() + "/" + account.Name.AsPartialString() + "]"

	var otherMembers, insufficientRoles query.Values
	for _, bindingType := range serviceAccountBindingTypes {
		bindings, isComplete := googleAccount.ListReferrers(bindingType, "service_account_id")
		if !isComplete {
			return
		}
		for _, binding := range bindings {
			role := binding.Get("role")
			for _, member := range listMembers(binding) {
				mayMatch := member.AsPartialString().MayEqual(expectedMember)
				switch {
				case member.AlwaysMatches("^principal").IsTrue, mayMatch && mayAllowImpersonation(role):
					return
				case mayMatch:
					insufficientRoles = append(insufficientRoles, role)
				case member.AlwaysMatches(`\[.*\]$`).IsTrue:
					otherMembers = append(otherMembers, member)
				}
			}
		}
	}

	isNewAccount := query.All(query.NewCondition(true, account.Values()...), googleAccount.WillBeCreated())
	switch {
	case len(insufficientRoles) > 0:
		resource.ReportWarningIf(account.Condition, "the role $1 does not let a workload act as the account",
			query.NewCondition(true, insufficientRoles[0]), isNewAccount)
	case len(otherMembers) > 0:
		resource.ReportWarningIf(account.Condition, "the member $1 is not the service account $3 in the namespace $2",
			query.NewCondition(true, otherMembers[0]), isNewAccount)
	default:
		resource.ReportWarningIf("no other configuration grants that", "nothing lets the service account act as $1",
			query.NewCondition(true, account.Identity), googleAccount.WillBeCreated())
	}
}

// mayAllowImpersonation returns false if role is a predefined role that is known not to issue access tokens.
func mayAllowImpersonation(role query.Value) bool {
	return !role.Is("roles/iam.serviceAccountUser", "roles/iam.serviceAccountViewer",
		"roles/iam.serviceAccountAdmin", "roles/viewer").IsTrue
}

var identityDisabledRule = query.Rule{
	Name:          "gke-identity-off",
	ResourceTypes: query.ServiceAccountTypes,
	FailsAt:       diag.Runtime,
	Requirement: "The annotation " + identityAnnotation + " works only with Workload Identity on the cluster, " +
		"and the GKE metadata server on the node.",
	Remedy:    "Add a workload_identity_config, and use GKE_METADATA.",
	SourceURL: clusterAPIURL,
	Run:       checkWorkloadIdentityEnabled,
}

func checkWorkloadIdentityEnabled(resource query.Object) {
	for _, account := range resource.ListServiceAccounts(identityAnnotation) {
		cluster := resource.FindCluster(clusterType)
		resource.ReportErrorIf("the cluster has no Workload Identity",
			cluster.Get("workload_identity_config").IsAbsent(), isStandard(cluster), account.Identity.IsSet())

		pools, isComplete := cluster.ListReferrers(poolType, "cluster")
		allUseGCEMetadata := query.NewCondition(isComplete && len(pools) > 0)
		for _, pool := range pools {
			usesGCEMetadata := pool.Is("node_config.workload_metadata_config.mode", "GCE_METADATA")
			allUseGCEMetadata = query.All(allUseGCEMetadata, usesGCEMetadata)
		}
		resource.ReportErrorIf("no pool runs the GKE metadata server", allUseGCEMetadata,
			hasNoDefaultPool(cluster), cluster.IsUnset("cluster_autoscaling.enabled", "node_pool"),
			account.Identity.IsSet(), cluster.WillBeCreated())
	}
}
