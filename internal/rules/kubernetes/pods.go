package kubernetes

import (
	"slices"

	"willapply/internal/analysis/query"
)

var (
	// controllerTypes lists the resource types that select their pods by label.
	controllerTypes = append(query.ListKubernetesTypes("deployment", "stateful_set"),
		"kubernetes_daemonset", "kubernetes_daemon_set_v1")
	// podTypes lists the resource types that contain a pod spec.
	podTypes = slices.Concat(controllerTypes, query.ListKubernetesTypes("pod", "job", "cron_job"))
)

// listPodSpecs returns the pod spec blocks of workload, whose type is one of podTypes.
func listPodSpecs(workload query.Object) []query.Object {
	switch getKind(workload) {
	case "pod":
		return workload.ListBlocks("spec")
	case "cron_job":
		return workload.ListBlocks("spec.job_template.spec.template.spec")
	}
	return workload.ListBlocks("spec.template.spec")
}

// forEachPod returns a run function that calls checkPod for each pod spec of a workload.
func forEachPod(checkPod func(pod query.Object)) func(query.Object) {
	return func(workload query.Object) {
		for _, pod := range listPodSpecs(workload) {
			checkPod(pod)
		}
	}
}

// forEachContainer returns a run function that calls checkContainer for each container and init container.
func forEachContainer(checkContainer func(pod, container query.Object)) func(query.Object) {
	return forEachPod(func(pod query.Object) {
		for _, container := range pod.ListBlocks("init_container", "container") {
			checkContainer(pod, container)
		}
	})
}

var podRules = []query.Rule{
	selectorLabelsRule,
	selectorPresenceRule,
	containerNamesRule,
	volumeMountsRule,
	resourceRequestsRule,
	environmentSourcesRule,
	probesRule,
	tolerationsRule,
	rollingUpdateRule,
}

var selectorLabelsRule = query.Rule{
	Name:          "selector-misses-template",
	ResourceTypes: controllerTypes,
	Requirement:   "The pod template must have every label that the selector asks for.",
	Remedy:        "Take both from one local, and merge other labels in before it.",
	SourceURL:     apiSourceURL + "apps/v1/types.go",
	ErrorMessages: []string{"`selector` does not match template `labels`"},
	Run:           checkSelectorLabels,
}

func checkSelectorLabels(controller query.Object) {
	templateLabels := controller.Get("spec.template.metadata.labels")
	for _, selectorLabel := range controller.Get("spec.selector.match_labels").KnownEntries() {
		key := selectorLabel.Key.AsString()
		if key == "" {
			continue
		}
		templateValue := templateLabels.Get(key)
		controller.ReportErrorIf("the template has the label $1 where the selector wants $2",
			templateValue.DiffersFrom(selectorLabel.Value))
		controller.ReportErrorIf("the template lacks the label $2, which the selector wants",
			templateValue.IsAbsent(), selectorLabel.Key.IsSet())
	}
}

var selectorPresenceRule = query.Rule{
	Name:          "k8s-selector-missing",
	ResourceTypes: controllerTypes,
	Requirement:   "A deployment, stateful set or daemon set needs a selector.",
	Remedy:        "Give it the labels of the template in selector.match_labels.",
	SourceURL:     apiSourceURL + "apps/v1/types.go",
	ErrorMessages: []string{"spec.selector: Required value", "empty selector is invalid"},
	Run:           checkSelectorPresence,
}

func checkSelectorPresence(controller query.Object) {
	controller.ReportErrorIf("it has no selector",
		controller.IsUnset("spec.selector.match_labels", "spec.selector.match_expressions"), controller.Has("spec"))
}

var containerNamesRule = query.Rule{
	Name:          "k8s-container-name",
	ResourceTypes: podTypes,
	Requirement: "Containers and volumes are named with at most 63 lower-case letters, digits and dashes, each " +
		"differently.",
	Remedy:        "Rename it.",
	SourceURL:     apiSourceURL + "core/v1/types.go",
	ErrorMessages: []string{"a lowercase RFC 1123 label must consist of", ".name: Duplicate value"},
	Run:           forEachPod(checkContainerNames),
}

func checkContainerNames(pod query.Object) {
	containers := pod.ListBlocks("init_container", "container")
	volumes := pod.ListBlocks("volume")
	for _, block := range slices.Concat(containers, volumes) {
		pod.ReportErrorIf("$1 is not a valid name in a pod", block.Get("name").ViolatesFormat(query.DNSLabel))
	}
	pod.ReportErrorIf("two containers are called $1", query.HasDuplicate(containers, "name"))
	pod.ReportErrorIf("two volumes are called $1", query.HasDuplicate(volumes, "name"))
}

var volumeMountsRule = query.Rule{
	Name:          "k8s-mount-without-volume",
	ResourceTypes: podTypes,
	Requirement:   "A mount names a volume of its pod, or a claim template of its stateful set.",
	Remedy:        "Spell it as the volume is named.",
	SourceURL:     apiSourceURL + "core/v1/types.go",
	ErrorMessages: []string{"].name: Not found"},
	Run:           forEachContainer(checkVolumeMounts),
}

func checkVolumeMounts(pod, container query.Object) {
	volumeNames, hasAllVolumes := pod.CollectArgument("volume", "name")
	claimNames, hasAllClaims := pod.Resource().CollectArgument("spec.volume_claim_template", "metadata.name")
	if !hasAllVolumes || !hasAllClaims {
		return
	}
	for _, mount := range container.ListBlocks("volume_mount") {
		pod.ReportErrorIf("the pod has no volume $1", mount.Get("name").IsNoneOf(append(volumeNames, claimNames...)))
	}
}

var resourceRequestsRule = query.Rule{
	Name:          "k8s-request-above-limit",
	ResourceTypes: podTypes,
	Requirement:   "A container cannot request more than its limit.",
	Remedy: "Lower the request, or raise the limit. 1 CPU is 1000m, and m after an amount of memory is a " +
		"thousandth of a byte.",
	SourceURL:     apiSourceURL + "core/v1/types.go",
	ErrorMessages: []string{"must be less than or equal to"},
	Run:           forEachContainer(checkResourceRequests),
}

func checkResourceRequests(pod, container query.Object) {
	for _, request := range container.Get("resources.requests").KnownEntries() {
		limit := container.Get("resources.limits").Get(request.Key.AsString())
		pod.ReportErrorIf("the request $1 is above the limit $2", exceedsQuantity(request.Value, limit))
	}
}

var environmentSourcesRule = query.Rule{
	Name:          "k8s-env-two-sources",
	ResourceTypes: podTypes,
	Requirement:   "An environment variable has a value or a value_from.",
	Remedy:        "Keep one of them.",
	SourceURL:     apiSourceURL + "core/v1/types.go",
	ErrorMessages: []string{"may not be specified when `value` is not empty"},
	Run:           forEachContainer(checkEnvironmentSources),
}

func checkEnvironmentSources(pod, container query.Object) {
	for _, variable := range container.ListBlocks("env") {
		pod.ReportErrorIf("the variable $3 has a value and a value_from",
			variable.Has("value"), variable.Has("value_from"), variable.Has("name"))
	}
}

var probesRule = query.Rule{
	Name:          "k8s-probe",
	ResourceTypes: podTypes,
	Requirement:   "A probe has exactly one handler. A liveness or start-up probe succeeds after one success.",
	Remedy:        "Give it one of exec, http_get, tcp_socket and grpc, and leave success_threshold out.",
	SourceURL:     apiSourceURL + "core/v1/types.go",
	ErrorMessages: []string{"must specify a handler type", "may not specify more than 1 handler type", "must be 1"},
	Run:           forEachContainer(checkProbes),
}

func checkProbes(pod, container query.Object) {
	for _, probe := range container.ListBlocks("liveness_probe", "startup_probe") {
		pod.ReportErrorIf("success_threshold is $1, and can only be 1", probe.Get("success_threshold").IsOutside(0, 1))
	}
	for _, probe := range container.ListBlocks("liveness_probe", "startup_probe", "readiness_probe") {
		pod.ReportErrorIf("the probe has no handler", probe.IsUnset("http_get", "tcp_socket", "exec", "grpc"))
		handlerCount := len(probe.ListBlocks("http_get", "tcp_socket", "exec", "grpc"))
		pod.ReportErrorIf("the probe has several handlers", query.NewCondition(handlerCount > 1, probe.AsValue()))
	}
}

var tolerationsRule = query.Rule{
	Name:          "k8s-toleration",
	ResourceTypes: podTypes,
	Requirement: "A toleration with the operator Exists has no value, and one without a key needs that operator. " +
		"Only NoExecute takes toleration_seconds.",
	Remedy:    "Change the operator, or drop what it does not take.",
	SourceURL: apiSourceURL + "core/v1/types.go",
	ErrorMessages: []string{
		"value must be empty when `operator` is 'Exists'",
		"operator must be Exists when `key` is empty",
		"effect must be 'NoExecute' when `tolerationSeconds` is set",
	},
	Run: forEachPod(checkTolerations),
}

func checkTolerations(pod query.Object) {
	for _, toleration := range pod.ListBlocks("toleration") {
		pod.ReportErrorIf("the toleration has the value $1 and the operator Exists",
			toleration.Get("value").Matches("."), toleration.Is("operator", "Exists"))
		pod.ReportErrorIf("the toleration has no key, and the operator $1",
			toleration.Get("operator").WithDefault("Equal").Is("Equal"), toleration.IsUnset("key"))
		pod.ReportErrorIf("toleration_seconds goes with the effect $2",
			toleration.Has("toleration_seconds"), toleration.IsNot("effect", "NoExecute"))
	}
}

var rollingUpdateRule = query.Rule{
	Name:          "k8s-rollout-stuck",
	ResourceTypes: query.ListKubernetesTypes("deployment"),
	Requirement:   "A rolling update must be allowed to add or to remove a pod.",
	Remedy:        "Raise max_surge or max_unavailable.",
	SourceURL:     apiSourceURL + "apps/v1/types.go",
	ErrorMessages: []string{"may not be 0 when `maxSurge` is 0"},
	Run:           checkRollingUpdate,
}

func checkRollingUpdate(deployment query.Object) {
	deployment.ReportErrorIf("max_surge and max_unavailable are both zero",
		deployment.Is("spec.strategy.rolling_update.max_surge", "0", "0%"),
		deployment.Is("spec.strategy.rolling_update.max_unavailable", "0", "0%"),
		deployment.Get("spec.strategy.type").WithDefault("RollingUpdate").Is("RollingUpdate"))
}
