package kubernetes

import (
	"slices"
	"strings"

	"willapply/internal/analysis/query"
)

const objectNamesDocsURL = "https://kubernetes.io/docs/concepts/overview/working-with-objects/names/"

var (
	namespaceTypes  = query.ListKubernetesTypes("namespace")
	namespacedTypes = slices.Concat(podTypes, ingressTypes, autoscalerTypes, query.ListKubernetesTypes(
		"service", "service_account", "secret", "config_map", "role", "role_binding", "persistent_volume_claim",
		"network_policy", "pod_disruption_budget", "resource_quota", "limit_range",
	))
	autoscalerTypes = append(query.ListKubernetesTypes("horizontal_pod_autoscaler"),
		"kubernetes_horizontal_pod_autoscaler_v2")
)

// getKind returns the type of resource without the provider prefix and the API version suffix, such as "cron_job".
func getKind(resource query.Object) string {
	versionedKind := strings.TrimPrefix(resource.Type(), "kubernetes_")
	return strings.TrimSuffix(strings.TrimSuffix(versionedKind, "_v1"), "_v2")
}

func getName(resource query.Object) query.Value { return resource.Get("metadata.name", "name") }

func getNamespace(resource query.Object) query.Value {
	return resource.Get("metadata.namespace", "namespace").WithDefault("default")
}

var objectRules = []query.Rule{
	objectNameRule,
	namespaceFormatRule,
	namespaceDependencyRule,
	namespaceExistenceRule,
	duplicateNameRule,
	builtInObjectRule,
	dataKeysRule,
	secretKeysRule,
	dockerSecretEncodingRule,
	autoscalerLimitsRule,
	disruptionBudgetRule,
	roleBindingRule,
	claimDeadlockRule,
	claimVolumeRule,
}

var objectNameRule = query.Rule{
	Name:          "k8s-object-name",
	ResourceTypes: query.ListKubernetesTypes("namespace", "service", "stateful_set", "job", "cron_job"),
	Requirement: "The name of a namespace, service or stateful set has no dots and at most 63 characters. " +
		"A job without manual_selector has at most 63, and a cron job at most 52.",
	Remedy:        "Shorten metadata.name, and replace dots with hyphens.",
	SourceURL:     objectNamesDocsURL,
	ErrorMessages: []string{"must not contain dots", "must be no more than", "a DNS-1035 label must consist of"},
	Run:           checkObjectName,
}

func checkObjectName(resource query.Object) {
	kind := getKind(resource)
	format := query.StringFormat{Pattern: "[^.]*", MaxLength: 63} // The provider validates the other characters.
	switch kind {
	case "job":
		if !resource.IsUnset("spec.manual_selector").IsTrue {
			return // The API server does not copy the name into a label.
		}
		format = query.StringFormat{Pattern: ".*", MaxLength: 63}
	case "cron_job":
		format = query.StringFormat{Pattern: ".*", MaxLength: 52}
	}
	resource.ReportErrorIf("$1 is not a valid name for a "+strings.ReplaceAll(kind, "_", " "),
		getName(resource).ViolatesFormat(format))
}

var namespaceFormatRule = query.Rule{
	Name:          "k8s-namespace-form",
	ResourceTypes: slices.Concat(namespacedTypes, releaseTypes),
	Requirement:   "A namespace is named with at most 63 lower-case letters, digits and dashes.",
	Remedy:        "Spell it as the namespace is named.",
	SourceURL:     objectNamesDocsURL,
	ErrorMessages: []string{"a lowercase RFC 1123 label must consist of", "not found"},
	Run:           checkNamespaceFormat,
}

func checkNamespaceFormat(resource query.Object) {
	if namespace := getNamespace(resource); !namespace.FindResource(namespaceTypes...).IsResolved() {
		resource.ReportErrorIf("no namespace can be called $1", namespace.ViolatesFormat(query.DNSLabel))
	}
}

var namespaceDependencyRule = query.Rule{
	Name:          "k8s-namespace-not-awaited",
	ResourceTypes: slices.Concat(namespacedTypes, releaseTypes),
	IsCreateOnly:  true,
	OnlyIf:        "it gets there first",
	Requirement:   "An object can be created only once its namespace exists, and a namespace only once.",
	Remedy:        "Take the name from the namespace's resource: kubernetes_namespace_v1.NAME.metadata[0].name.",
	SourceURL:     objectNamesDocsURL,
	ErrorMessages: []string{`namespaces "`},
	Run:           checkNamespaceDependency,
}

func checkNamespaceDependency(resource query.Object) {
	name := getNamespace(resource)
	for _, namespace := range resource.FindByName(name.AsString(), "metadata.name", namespaceTypes...) {
		resource.ReportErrorIf("the "+resource.Type()+" does not wait for its namespace $1",
			query.NewCondition(true, name.WithoutTrace()), resource.IsMissingDependencyOn(namespace))
	}
}

var namespaceExistenceRule = query.Rule{
	Name:          "k8s-namespace-missing",
	ResourceTypes: slices.Concat(namespacedTypes, releaseTypes),
	IsCreateOnly:  true,
	OnlyIf:        "no chart or add-on makes it first",
	Requirement:   "A new cluster has only the namespaces of Kubernetes and of its cloud.",
	Remedy:        "Declare the namespace, or for a release set create_namespace = true.",
	SourceURL:     "https://github.com/hashicorp/terraform-provider-helm/issues/468",
	ErrorMessages: []string{`namespaces "`},
	Run:           checkNamespaceExistence,
}

func checkNamespaceExistence(resource query.Object) {
	cluster := resource.FindCluster(clusterTypes...)
	if !cluster.IsNew() || !resource.IsUnset("create_namespace").IsTrue {
		return
	}
	if !resource.HasNoResources("kubectl_manifest", "kubernetes_manifest", "null_resource", "google_gke_hub_namespace") {
		return // These resource types can create any namespace.
	}
	name := getNamespace(resource)
	declaredNames := resource.ComputeOnce(func() map[string]bool { return collectDeclaredNamespaces(resource) })
	resource.ReportErrorIf("nothing makes the namespace $1",
		name.Satisfies(isUserNamespace),
		query.NewCondition(!declaredNames[unknownName] && !declaredNames[name.AsString()]),
		cluster.WillBeCreated())
}

// unknownName is the result of AsString for an unknown name. As a map key, it matches any name.
const unknownName = ""

// isUserNamespace reports whether name differs from the namespaces that Kubernetes and the cloud services create.
func isUserNamespace(name string) bool {
	return name != "default" && !strings.HasSuffix(name, "-system") && !strings.HasPrefix(name, "kube-")
}

// collectDeclaredNamespaces returns the set of namespaces that the configuration of resource creates.
// The set contains unknownName if the configuration may create other namespaces.
func collectDeclaredNamespaces(resource query.Object) map[string]bool {
	candidates, isComplete := resource.ListResources(slices.Concat(namespaceTypes, releaseTypes)...)
	names := map[string]bool{unknownName: !isComplete}
	for _, candidate := range candidates {
		if candidate.Type() != "helm_release" {
			names[getName(candidate).AsString()] = true
		} else if !candidate.IsUnset("create_namespace").IsTrue {
			names[getNamespace(candidate).AsString()] = true
		}
	}
	return names
}

var duplicateNameRule = query.Rule{
	Name: "k8s-name-taken",
	ResourceTypes: slices.Concat(
		namespacedTypes,
		namespaceTypes,
		releaseTypes,
		query.ListKubernetesTypes("cluster_role", "cluster_role_binding", "storage_class"),
	),
	IsCreateOnly:  true,
	Requirement:   "Two objects of one kind cannot share a name in one namespace.",
	Remedy:        "Rename one of them, or declare it once.",
	SourceURL:     objectNamesDocsURL,
	ErrorMessages: []string{"already exists", "cannot re-use a name that is still in use"},
	Run:           checkDuplicateName,
}

func checkDuplicateName(resource query.Object) {
	resource.ReportErrorIf("the name $1 is given twice",
		resource.HasDuplicateName(getName(resource), resource.NewLiteral(getKind(resource)), getNamespace(resource)))
}

var builtInObjectRule = query.Rule{
	Name:          "k8s-built-in-object",
	ResourceTypes: query.ListKubernetesTypes("namespace", "service_account"),
	IsCreateOnly:  true,
	Requirement: "Kubernetes creates four namespaces, and a service account named default in each " +
		"namespace.",
	Remedy:        "Reference the object by name, import it, or use kubernetes_default_service_account_v1.",
	SourceURL:     "https://kubernetes.io/docs/concepts/overview/working-with-objects/namespaces/",
	ErrorMessages: []string{"already exists"},
	Run:           checkBuiltInObject,
}

func checkBuiltInObject(resource query.Object) {
	name := getName(resource)
	if getKind(resource) == "namespace" {
		resource.ReportErrorIf("the namespace $1 exists in every cluster",
			name.Is("default", "kube-system", "kube-public", "kube-node-lease"))
		return
	}
	condition := ""
	if getNamespace(resource).FindResource(namespaceTypes...).IsNew() {
		condition = "the controller creates its service account in the new namespace first, as it usually does"
	}
	resource.ReportWarningIf(condition, "the service account $1 exists in every namespace", name.Is("default"))
}

var dataKeysRule = query.Rule{
	Name:          "k8s-data-key",
	ResourceTypes: query.ListKubernetesTypes("secret", "config_map"),
	Requirement:   "The keys of a secret or a config map hold only letters, digits, '-', '_' and '.'.",
	Remedy:        "Rename the key. A volume's items can give it a path.",
	SourceURL:     apiSourceURL + "core/v1/types.go",
	ErrorMessages: []string{"a valid config key must consist of alphanumeric characters"},
	Run:           checkDataKeys,
}

func checkDataKeys(resource query.Object) {
	format := query.StringFormat{Pattern: `[-.\w]+`, MaxLength: 253}
	for _, entry := range append(resource.Get("data").KnownEntries(), resource.Get("binary_data").KnownEntries()...) {
		resource.ReportErrorIf("$1 is not a valid key", entry.Key.ViolatesFormat(format))
	}
}

// requiredSecretKeys maps a secret type to the data keys that the API server requires.
var requiredSecretKeys = map[string][]string{
	"kubernetes.io/tls":              {"tls.crt", "tls.key"},
	"kubernetes.io/dockerconfigjson": {".dockerconfigjson"},
	"kubernetes.io/ssh-auth":         {"ssh-privatekey"},
}

var secretKeysRule = query.Rule{
	Name:          "k8s-secret-keys",
	ResourceTypes: query.ListKubernetesTypes("secret"),
	Requirement: "A TLS secret needs tls.crt and tls.key, a Docker one .dockerconfigjson, an SSH one " +
		"ssh-privatekey, and a token the annotation kubernetes.io/service-account.name.",
	Remedy:        "Use the key that its type asks for.",
	SourceURL:     apiSourceURL + "core/v1/types.go",
	ErrorMessages: []string{"]: Required value"},
	Run:           checkSecretKeys,
}

func checkSecretKeys(secret query.Object) {
	secretType := secret.Get("type")
	for _, key := range requiredSecretKeys[secretType.AsString()] {
		secret.ReportErrorIf("the secret has no key "+key,
			secret.Get("data").Get(key).IsAbsent(),
			secret.IsUnset("binary_data", "data_wo", "binary_data_wo"),
			secretType.IsSet())
	}
	secret.ReportErrorIf("the token names no service account",
		secret.Get("metadata.annotations").Get("kubernetes.io/service-account.name").IsAbsent(),
		secretType.Is("kubernetes.io/service-account-token"))
}

var dockerSecretEncodingRule = query.Rule{
	Name:          "k8s-docker-secret-encoded",
	ResourceTypes: query.ListKubernetesTypes("secret"),
	Requirement:   "The provider encodes data itself, and .dockerconfigjson must be JSON before that.",
	Remedy:        "Drop the base64encode, or move the key to binary_data.",
	SourceURL:     apiSourceURL + "core/v1/types.go",
	ErrorMessages: []string{"data[.dockerconfigjson]: Invalid value"},
	Run:           checkDockerSecretEncoding,
}

func checkDockerSecretEncoding(secret query.Object) {
	dockerConfig := secret.Get("data").Get(".dockerconfigjson")
	secret.ReportErrorIf(".dockerconfigjson is not JSON",
		query.Any(dockerConfig.Matches(`^\s*[^\s{]`), dockerConfig.IsResultOf("base64encode", "filebase64")),
		secret.Is("type", "kubernetes.io/dockerconfigjson"))
}

var autoscalerLimitsRule = query.Rule{
	Name:          "k8s-autoscaler-bounds",
	ResourceTypes: autoscalerTypes,
	Requirement:   "An autoscaler's minimum must not be above its maximum.",
	Remedy:        "Put the two in order.",
	SourceURL:     apiSourceURL + "autoscaling/v2/types.go",
	ErrorMessages: []string{"must be greater than or equal to `minReplicas`"},
	Run:           checkAutoscalerLimits,
}

func checkAutoscalerLimits(autoscaler query.Object) {
	autoscaler.ReportErrorIf("min_replicas $1 is above max_replicas $2",
		autoscaler.Get("spec.min_replicas").IsGreaterThan(autoscaler.Get("spec.max_replicas")))
}

var disruptionBudgetRule = query.Rule{
	Name:          "k8s-budget-both-bounds",
	ResourceTypes: query.ListKubernetesTypes("pod_disruption_budget"),
	Requirement:   "A disruption budget takes min_available or max_unavailable.",
	Remedy:        "Keep one of them.",
	SourceURL:     apiSourceURL + "policy/v1/types.go",
	ErrorMessages: []string{"minAvailable and maxUnavailable cannot be both set"},
	Run:           checkDisruptionBudget,
}

func checkDisruptionBudget(budget query.Object) {
	budget.ReportErrorIf("the budget has both bounds",
		budget.Get("spec.max_unavailable").Matches("."), budget.Get("spec.min_available").Matches("."))
}

var roleBindingRule = query.Rule{
	Name:          "k8s-binding-reference",
	ResourceTypes: query.ListKubernetesTypes("role_binding", "cluster_role_binding"),
	Requirement: "A cluster role binding refers to a ClusterRole. A subject is a User, a Group, or a " +
		"ServiceAccount without an API group.",
	Remedy:    "Correct kind, or remove api_group.",
	SourceURL: apiSourceURL + "rbac/v1/types.go",
	ErrorMessages: []string{
		"roleRef.kind: Unsupported value",
		".apiGroup: Unsupported value",
		"].kind: Unsupported value",
	},
	Run: checkRoleBinding,
}

func checkRoleBinding(binding query.Object) {
	if getKind(binding) == "cluster_role_binding" {
		binding.ReportErrorIf("a cluster role binding cannot refer to a $1", binding.Is("role_ref.kind", "Role"))
	}
	for _, subject := range binding.ListBlocks("subject") {
		binding.ReportErrorIf("a service account is not in the API group $1",
			subject.Has("api_group"), subject.Is("kind", "ServiceAccount"))
		kind := subject.Get("kind")
		binding.ReportErrorIf("$1 is not a kind of subject",
			query.NewCondition(!slices.ContainsFunc([]string{"User", "Group", "ServiceAccount"}, kind.MayEqual), kind),
			kind.IsSet())
	}
}

var claimDeadlockRule = query.Rule{
	Name:          "k8s-claim-waits-for-pod",
	ResourceTypes: query.ListKubernetesTypes("persistent_volume_claim"),
	IsCreateOnly:  true,
	OnlyIf:        "no pod that uses the claim starts meanwhile",
	Requirement: "The provider waits until a claim is bound, and a class with WaitForFirstConsumer binds it only " +
		"when a pod uses it.",
	Remedy:        "Set wait_until_bound = false.",
	SourceURL:     apiSourceURL + "storage/v1/types.go",
	ErrorMessages: []string{"context deadline exceeded"},
	Run:           checkClaimDeadlock,
}

func checkClaimDeadlock(claim query.Object) {
	storageClass := claim.FollowReference("spec.storage_class_name", query.ListKubernetesTypes("storage_class")...)
	waitsForPod := query.All(
		claim.Get("wait_until_bound").WithDefault("true").Is("true"),
		storageClass.Is("volume_binding_mode", "WaitForFirstConsumer"),
		claim.IsUnset("spec.volume_name"))
	if !waitsForPod.IsTrue {
		return
	}
	consumers := claim.ComputeOnce(func() map[string][]query.Object { return indexClaimConsumers(claim) })
	isIndependent := func(consumer query.Object) bool { return !consumer.DependsOn(claim) }
	hasIndependentConsumer := slices.ContainsFunc(consumers[unknownName], isIndependent) ||
		slices.ContainsFunc(consumers[getName(claim).AsString()], isIndependent)
	claim.ReportErrorIf("the apply waits for a claim that waits for a pod",
		waitsForPod, query.NewCondition(!hasIndependentConsumer))
}

// indexClaimConsumers maps each claim name in the configuration of resource to the workloads that mount the claim.
// The entry for unknownName lists the resources that may mount any claim, which includes all Helm releases.
func indexClaimConsumers(resource query.Object) map[string][]query.Object {
	releases, _ := resource.ListResources(releaseTypes...)
	consumers := map[string][]query.Object{unknownName: releases}
	workloads, _ := resource.ListResources(podTypes...)
	for _, workload := range workloads {
		for _, pod := range listPodSpecs(workload) {
			for _, volume := range pod.ListBlocks("volume.persistent_volume_claim") {
				claimName := volume.Get("claim_name").AsString()
				consumers[claimName] = append(consumers[claimName], workload)
			}
		}
	}
	return consumers
}

var claimVolumeRule = query.Rule{
	Name:          "k8s-claim-misses-volume",
	ResourceTypes: query.ListKubernetesTypes("persistent_volume_claim"),
	Requirement:   "A claim is bound to the volume that it names only if that has its access modes and enough room.",
	Remedy:        "Take both from the volume.",
	SourceURL:     "https://github.com/hashicorp/terraform-provider-kubernetes/issues/2171",
	ErrorMessages: []string{"context deadline exceeded"},
	Run:           checkClaimVolume,
}

func checkClaimVolume(claim query.Object) {
	volume := claim.FollowReference("spec.volume_name", query.ListKubernetesTypes("persistent_volume")...)
	for _, mode := range claim.Get("spec.access_modes").Elements() {
		claim.ReportErrorIf("the volume does not offer $1", mode.IsNoneOf(volume.Get("spec.access_modes").AsList()))
	}
	requested := claim.Get("spec.resources.requests").Get("storage")
	capacity := volume.Get("spec.capacity").Get("storage")
	claim.ReportErrorIf("the claim asks for $1, and the volume has $2", exceedsQuantity(requested, capacity))
}
