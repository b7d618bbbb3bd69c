package signature

import "willapply/internal/diag"

// kubeObjectSignatures match errors related to Kubernetes objects and Helm releases.
var kubeObjectSignatures = []Signature{
	{
		Name: "helm-stored-removed-api",
		Patterns: []string{
			`current release manifest contains removed kubernetes api|unable to build kubernetes objects from current release manifest.*no matches for kind`,
		},
		CapturePatterns: []string{`no matches for kind "(?P<kind>\w+)"`},
		Cause: "The installed revision holds {kind|an object} in an API version that the cluster no longer serves, " +
			"so Helm cannot compare it with any new one.",
		Remedy: "Rewrite the stored revision with the mapkubeapis plugin (`helm mapkubeapis RELEASE -n NAMESPACE`), " +
			"then apply a chart version that fits the cluster. If the kind is a custom one, install its CRD again.",
		SourceURL: "https://github.com/helm/helm/issues/12473",
		Sample: `unable to build kubernetes objects from current release manifest: no matches for kind ` +
			`"PodSecurityPolicy" in version "policy/v1beta1"`,
	},
	{
		Name: "k8s-api-removed",
		Patterns: []string{
			`no matches for kind "\w+" in version "(?:extensions|apps|policy|batch|autoscaling|(?:networking|rbac\.authorization|apiextensions|admissionregistration|apiregistration|storage|scheduling)\.k8s\.io)/v\dbeta\d"|could not find the requested resource \(\w+ (?:ingresses\.extensions|podsecuritypolicies\.policy|poddisruptionbudgets\.policy|cronjobs\.batch)`,
		},
		Cause: "The object is sent in a beta API version that this Kubernetes release no longer serves.",
		Remedy: "Raise the chart's version, or the manifest's apiVersion. In the kubernetes provider use " +
			"kubernetes_ingress_v1, kubernetes_cron_job_v1 or kubernetes_pod_disruption_budget_v1. " +
			"PodSecurityPolicy went in 1.25 with no successor: switch it off in the chart's values.",
		SourceURL: kubeIssuesURL + "1386",
		Sample: `Failed to create Ingress 'ops/web' because: the server could not find the requested resource (post ` +
			`ingresses.extensions)`,
	},
	{
		Name: "k8s-manifest-needs-crd",
		Patterns: []string{
			`API did not recognize GroupVersionKind from manifest|Failed to determine GroupVersionResource for manifest.*no matches for`,
		},
		CapturePatterns: []string{`no matches for kind "(?P<kind>\w+)"`},
		Cause: "The cluster does not know {kind|the manifest's kind}. kubernetes_manifest needs the CRD during the " +
			"plan, so depends_on cannot help.",
		Remedy: "Apply what installs the CRD first, with -target or in an earlier state, or ship the object in a " +
			"local chart whose helm_release depends on it. If the CRD is there, compare apiVersion and kind with " +
			"`kubectl api-resources`.",
		SourceURL: kubeSourceURL + "manifest/provider/plan.go",
		Sample: `API did not recognize GroupVersionKind from manifest (CRD may not be installed) no matches for kind ` +
			`"Widget" in group "example.com"`,
	},
	{
		Name: "k8s-kind-unknown",
		Patterns: []string{
			`no matches for kind "(?P<kind>\w+)"|resource \[(?P<kind>[^\]]+)\] isn't valid for cluster`,
		},
		Cause: "The provider did not find {kind} in the cluster: its CRD is not installed yet or serves another " +
			"version, or the provider is not set up for this cluster.",
		Remedy: "Add a depends_on to the release that installs the CRD, and check that its values do install CRDs. " +
			"A chart cannot use a CRD from its own templates: split it in two releases. " +
			"Compare apiVersion with `kubectl api-resources`. The kubectl provider needs settings of its own, and " +
			"also says this when those fail.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/gavinbunney/terraform-provider-kubectl/issues/56",
		Sample: `widget failed to create kubernetes rest client for update of resource: ` +
			`resource [example.com/v1/Widget] isn't valid for cluster, check the APIVersion and Kind fields are valid`,
	},
	{
		Name:            "k8s-field-conflict",
		Patterns:        []string{`field manager conflict`},
		CapturePatterns: []string{`conflicts? with "(?P<manager>[^"]+)"`},
		Cause: "A field that this resource sets is owned by {manager|another manager}, and server-side apply does " +
			"not take it over unasked.",
		Remedy: "To take it over, set `force_conflicts = true` in kubernetes_manifest's field_manager block, or " +
			"`force = true` on kubernetes_config_map_v1_data, kubernetes_labels, kubernetes_annotations and " +
			"kubernetes_env. If a controller is meant to own the field, leave it out.",
		SourceURL: kubeSourceURL + "manifest/provider/apply.go",
		Sample: `Field manager conflict Another client is managing a field Terraform tried to update. ` +
			`Apply failed with 1 conflict: conflict with "kubectl-edit" using v1: .data.mode`,
	},
	{
		Name:     "helm-name-in-use",
		Patterns: []string{`cannot re-?use a name that is still in use`},
		Cause: "The namespace has a release of this name that is not in the state: a failed or interrupted install " +
			"left it, or something else installed it.",
		Remedy: "Inspect it with `helm history NAME -n NAMESPACE`. Keep a working one with `terraform import ADDRESS " +
			"NAMESPACE/NAME` or `upgrade_install = true`; remove a failed one with `helm uninstall`. " +
			"`atomic = true` cleans up after a failed install.",
		Rules:     []diag.Rule{"k8s-name-taken"},
		SourceURL: helmIssuesURL + "425",
		Sample:    `installation failed cannot re-use a name that is still in use with helm_release.app`,
	},
	{
		Name:     "helm-release-pending",
		Patterns: []string{`another operation \(install/upgrade/rollback\) is in progress|has no deployed releases`},
		Cause: "The release's last revision is pending or failed: another run is at work on it, or one was cut " +
			"off.",
		Remedy: "If nothing else is running, read `helm history RELEASE -n NAMESPACE` and `helm rollback` to the " +
			"last deployed revision. If none was ever deployed, `helm uninstall` it. Then apply again.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/helm/helm/issues/8987",
		Sample:    `another operation (install/upgrade/rollback) is in progress with helm_release.app`,
	},
	{
		Name: "helm-foreign-object",
		Patterns: []string{
			`exists and cannot be imported into the current release|rendered manifests contain a (?:new )?resource that already exists`,
		},
		CapturePatterns: []string{`(?P<object>\w+ "[^"]+") in namespace "[^"]*" exists`},
		Cause: "The chart makes {object|an object}, which exists and belongs to another release, an add-on or a " +
			"resource.",
		Remedy: "Let only one of them make it: switch it off in the chart's values (often serviceAccount.create or a " +
			"CRD switch), or remove the other. To adopt it, set `take_ownership = true` (recent helm providers), or " +
			"give it the label app.kubernetes.io/managed-by=Helm and the annotations meta.helm.sh/release-name and " +
			"release-namespace. Deleting a CRD deletes all its objects.",
		Rules:     []diag.Rule{"k8s-name-taken"},
		SourceURL: helmSourceURL + "action/validate.go",
		Sample: `Unable to continue with install: ServiceAccount "web" in namespace "ops" exists and cannot be ` +
			`imported into the current release: invalid ownership metadata`,
	},
	{
		Name: "helm-values-refused",
		Patterns: []string{
			`values don't meet the specifications of the schema|execution error at \(|YAML parse error on|template: \S+ executing "`,
		},
		CapturePatterns: []string{`(?P<template>[\w./-]+/templates/[\w./-]+)`},
		Cause: "The chart cannot be rendered with these values: one is missing, has the wrong type, or breaks " +
			"{template|the chart's schema}.",
		Remedy: "Compare with `helm show values` of this chart version, and try the values with `helm template`. " +
			"Pass nested values as `values = [yamlencode(...)]`; in set, escape dots in keys and commas in values, " +
			"and use `type = \"string\"` for text that looks like a number or a bool.",
		Rules:     []diag.Rule{"helm-values-not-yaml", "helm-set-not-text", "helm-set-dotted-key"},
		SourceURL: helmSourceURL + "engine/engine.go",
		Sample: `execution error at (web/templates/deployment.yaml:12:8): clusterName is required with ` +
			`helm_release.app`,
	},
	{
		Name: "helm-kube-version",
		Patterns: []string{
			`chart requires kubeVersion: (?P<wanted>.+?) which is incompatible with Kubernetes (?P<version>\S+)`,
		},
		Cause: "The chart asks for Kubernetes {wanted}, and Helm sees {version}.",
		Remedy: "Choose a chart version that fits, or upgrade the cluster. A constraint must end in -0 to admit " +
			"versions with a suffix such as -eks or -gke. For data.helm_template, set kube_version.",
		SourceURL: helmSourceURL + "action/action.go",
		Sample:    `chart requires kubeVersion: >=1.31.0-0 which is incompatible with Kubernetes v1.29.4`,
	},
	{
		Name: "helm-hook-failed",
		Patterns: []string{
			`failed (?P<hook>(?:pre|post)-install):|(?P<hook>(?:pre|post)-upgrade) hooks failed`,
			waitTimeoutPattern + `|job (?:\S+ )?failed`,
		},
		Cause: "The chart's {hook} hook, usually a Job, failed or did not finish in time.",
		Remedy: "Find it with `kubectl get jobs,pods -n NAMESPACE` and read its log and events. " +
			"A Pending pod needs a node that it fits and tolerates: make the release depend on the node pool. " +
			"Raise timeout only if the Job is merely slow.",
		Retry:     RetryMaybe,
		SourceURL: helmSourceURL + "action/install.go",
		Sample:    `failed pre-install: timed out waiting for the condition with helm_release.app`,
	},
	{
		Name: "k8s-namespace-terminating",
		Patterns: []string{
			`unable to create new content in namespace (?P<namespace>\S+) because it is being terminated|object is being deleted: namespaces "(?P<namespace>[^"]+)"`,
		},
		Cause: "The namespace {namespace} is being deleted, and takes nothing new.",
		Remedy: "Wait until it is gone and apply again. If it stays, `kubectl describe namespace {namespace}` names " +
			"the objects and finalizers that hold it.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/tilt-dev/tilt/pull/1589",
		Sample: `secrets "web" is forbidden: unable to create new content in namespace ops because it is being ` +
			`terminated`,
	},
	{
		Name: "k8s-namespace-stuck",
		Patterns: []string{
			`(?:` + waitTimeoutPattern + `).*` + addressPrefixPattern + `kubernetes_namespace(?:_v1)?` +
				addressSuffixPattern + `|waiting for resource to be gone \(last state: 'Terminating'`,
		},
		Cause: "The namespace did not go in time. Usually an object in it has a finalizer whose controller or nodes " +
			"were destroyed first, or an aggregated API is down.",
		Remedy: "Read the conditions in `kubectl describe namespace NAME`, and look for False in `kubectl get " +
			"apiservices`. Bring the controller back, or clear that object's finalizers and remove its cloud " +
			"resources by hand. Make such objects depend on their controller and the node pool. " +
			"If it is only slow, raise timeouts.delete.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"stranded-object"},
		SourceURL: kubeIssuesURL + "2405",
		Sample:    `context deadline exceeded with kubernetes_namespace_v1.ops`,
	},
	{
		Name: "helm-timeout",
		Patterns: []string{
			`(?:` + waitTimeoutPattern + `).*` + addressPrefixPattern + `helm_release` + addressSuffixPattern +
				`|release \S+ failed.*(?:` + waitTimeoutPattern + `)`,
		},
		Cause: "The release's objects did not become ready, or on destroy did not go, within timeout (300 seconds by " +
			"default). Helm does not say which.",
		Remedy: "Look at `kubectl get pods,svc,pvc -n NAMESPACE` and its events. Usually pods are Pending for want " +
			"of a fitting node, cannot pull their image or crash, a claim is unbound, or a LoadBalancer gets no " +
			"address; on destroy, a finalizer has lost its controller. Make the release depend on the node pool and " +
			"the controllers it needs. Raise timeout if it is only slow.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"stranded-object"},
		SourceURL: helmIssuesURL + "467",
		Sample:    `context deadline exceeded resource "helm_release" "this" { with module.addons.helm_release.this[0]`,
	},
	{
		Name: "k8s-claim-unbound",
		Patterns: []string{
			waitTimeoutPattern + `|waiting for state to become 'Bound'`,
			addressPrefixPattern + `kubernetes_persistent_volume_claim(?:_v1)?` + addressSuffixPattern,
		},
		Cause: "The claim was not bound to a volume in time, or on destroy is still in use by a pod.",
		Remedy: "If its class has volumeBindingMode WaitForFirstConsumer, set `wait_until_bound = false`. " +
			"Otherwise read `kubectl describe pvc`: the class or its CSI driver is missing or lacks cloud " +
			"permissions, or the named volume differs in class, size or access mode.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"k8s-claim-waits-for-pod", "k8s-claim-misses-volume"},
		SourceURL: kubeSourceURL + "kubernetes/resource_kubernetes_persistent_volume_claim_v1.go",
		Sample: `client rate limiter Wait returned an error: context deadline exceeded with ` +
			`kubernetes_persistent_volume_claim_v1.data`,
	},
	{
		Name: "k8s-workload-not-ready",
		Patterns: []string{
			`Waiting for rollout to (?:finish|start)|StatefulSet \S+ is not finished rolling out|Deployment exceeded its progress deadline|job: \S+ is (?:in failed|not in complete) state`,
		},
		Cause: "The object was accepted, but its pods did not become ready, or complete, in time.",
		Remedy: "Read `kubectl describe pod` and the pod's log: usually no node fits, the image cannot be pulled, " +
			"the container crashes, a probe fails, or a Secret or claim is missing. If it is only slow, raise " +
			"timeouts.create, or stop waiting with wait_for_rollout or wait_for_completion = false.",
		Retry:     RetryMaybe,
		SourceURL: kubeSourceURL + "kubernetes/resource_kubernetes_deployment_v1.go",
		Sample: `Waiting for rollout to finish: 2 replicas wanted; 0 replicas Ready with ` +
			`kubernetes_deployment_v1.web`,
	},
	{
		Name: "k8s-load-balancer-pending",
		Patterns: []string{
			`Load Balancer is not ready yet|(?:` + waitTimeoutPattern + `).*` + addressPrefixPattern +
				`kubernetes_(?:service|ingress)(?:_v1)?` + addressSuffixPattern,
		},
		Cause: "No controller gave the Service or Ingress a load balancer in time, or on destroy released it.",
		Remedy: "Read the events in `kubectl describe`: usually the controller is absent or lacks cloud permissions, " +
			"ingress_class_name names none, the subnets lack their tags, or a quota is spent. " +
			"Add a depends_on to the controller, or set `wait_for_load_balancer = false`.",
		Retry:     RetryMaybe,
		SourceURL: kubeSourceURL + "kubernetes/resource_kubernetes_ingress_v1.go",
		Sample:    `Load Balancer is not ready yet with kubernetes_ingress_v1.web`,
	},
	{
		Name:     "k8s-namespace-not-found",
		Patterns: []string{`namespaces "(?P<namespace>[^"]+)" not found`},
		Cause:    "The namespace {namespace} did not exist when the object was sent.",
		Remedy: "If a resource makes it, write `namespace = kubernetes_namespace_v1.NAME.metadata[0].name` so that " +
			"the object waits. Otherwise add one, or set `create_namespace = true` on the helm_release.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"k8s-namespace-missing", "k8s-namespace-not-awaited"},
		SourceURL: helmIssuesURL + "468",
		Sample:    `create: failed to create: namespaces "ops" not found with helm_release.app`,
	},
	{
		Name: "k8s-object-exists",
		Patterns: []string{
			`(?P<object>[\w.]+ "[^"]+") already exists|Cannot create resource that already exists`,
			inClusterAddressPattern +
				`|\b(?:configmaps|secrets|namespaces|serviceaccounts|\w+\.apps|[\w.]+\.k8s\.io) "[^"]+" already exists`,
		},
		Cause: "The cluster already has {object|this object}, and the state does not: the cluster, a chart, another " +
			"resource or an interrupted run made it.",
		Remedy: "Adopt it with `terraform import ADDRESS NAMESPACE/NAME` (only NAME if it has no namespace; " +
			"kubernetes_manifest takes apiVersion=...,kind=...,namespace=...,name=...), or rename it. " +
			"Change what the cluster owns with kubernetes_config_map_v1_data, kubernetes_labels or " +
			"kubernetes_annotations. Check too that the provider points at the cluster you mean.",
		Rules:     []diag.Rule{"k8s-name-taken", "k8s-built-in-object"},
		SourceURL: "https://github.com/terraform-aws-modules/terraform-aws-eks/issues/852",
		Sample:    `namespaces "ops" already exists with kubernetes_namespace.ops`,
	},
	{
		Name: "k8s-field-immutable",
		Patterns: []string{
			`is invalid: .*(?:field is immutable|is immutable after creation|primary clusterIP can not be unset|may not change once set|updates to \w+ (?:spec for fields other than|are forbidden))`,
		},
		CapturePatterns: []string{`(?P<object>[\w.]+ "[^"]+") is invalid: \[?(?P<field>[\w.]+)`},
		Cause:           "Kubernetes does not let {field|this field} of {object|the object} change after creation.",
		Remedy: "Keep the old value, or make the object anew: `terraform apply -replace=ADDRESS`, or for a chart " +
			"delete that one object and apply. `kubectl delete --cascade=orphan` keeps a StatefulSet's pods. " +
			"If it names clusterIP, remove `force_update = true` from the helm_release.",
		SourceURL: helmIssuesURL + "526",
		Sample: `cannot patch "web" with kind Deployment: Deployment.apps "web" is invalid: spec.selector: ` +
			`Invalid value: {}: field is immutable`,
	},
	{
		Name: "helm-provider-syntax",
		Patterns: []string{
			`Blocks of type "(?P<name>kubernetes|set|set_list|set_sensitive|registry|postrender)" are not expected here|argument named "(?P<name>kubernetes|set|set_list|set_sensitive|postrender)" is not expected here\. Did you mean to define a block`,
		},
		Cause: "{name} is written for another major version of the helm provider: version 2 takes blocks, version 3 " +
			"takes arguments.",
		Remedy: "For version 3 write `kubernetes = { ... }`, `exec = { ... }`, `set = [{ name = ..., value = ... " +
			"}]` and `registries = [...]`. To keep blocks, also in modules that use them, pin hashicorp/helm to \"~> " +
			"2.17\". After changing the pin, run `terraform init -upgrade`.",
		Rules:     []diag.Rule{"unsupported-argument", "version-skew"},
		SourceURL: helmIssuesURL + "1637",
		Sample: `Unsupported block type Blocks of type "kubernetes" are not expected here. ` +
			`Did you mean to define argument "kubernetes"? kubernetes {`,
	},
	{
		Name:     "k8s-load-config-file",
		Patterns: []string{`argument named "load_config_file" is not expected here`},
		Cause:    "load_config_file was removed in version 2 of the kubernetes and helm providers.",
		Remedy: "Delete the line. These providers now read a kubeconfig only if config_path or KUBE_CONFIG_PATH " +
			"names one.",
		Rules:     []diag.Rule{"unsupported-argument", "version-skew"},
		SourceURL: kubeIssuesURL + "1223",
		Sample: `Unsupported argument An argument named "load_config_file" is not expected here. ` +
			`load_config_file = false`,
	},
	{
		Name: "k8s-kubeconfig-missing",
		Patterns: []string{
			`Kubernetes cluster unreachable: stat \S+ no such file|'config_path' refers to an invalid path`,
		},
		Cause: "The kubeconfig that config_path or KUBE_CONFIG_PATH names is not on this machine. " +
			"A file that the run itself writes is absent on a fresh runner, and can be destroyed before the objects " +
			"that need it.",
		Remedy: "Give the provider host, cluster_ca_certificate and exec or token from the cluster resource instead. " +
			"To get through this run, write the file with the cloud's CLI.",
		SourceURL: "https://github.com/jenkins-x/terraform-aws-eks-jx/issues/187",
		Sample:    `Kubernetes cluster unreachable: stat /home/ci/.kube/config: no such file or directory`,
	},
	{
		Name: "k8s-context-unknown",
		Patterns: []string{
			`context "(?P<context>[^"]+)" does not exist|context was not found for specified context: (?P<context>[^ ,\]]+)`,
		},
		Cause: "The kubeconfig has no context {context}.",
		Remedy: "Compare config_context and KUBE_CTX with `kubectl config get-contexts` for the file in config_path, " +
			"and fetch the cluster's credentials on this machine.",
		SourceURL: "https://github.com/devspace-sh/devspace/issues/2820",
		Sample:    `Kubernetes cluster unreachable: context "dev" does not exist`,
	},
	{
		Name:     "helm-tiller",
		Patterns: []string{`could not find (?:a ready )?tiller|incompatible versions client\[`},
		Cause: "Helm 2 needs its server, Tiller, in the cluster, and found none that is ready and of a fitting " +
			"version.",
		Remedy: "If the cluster is new, apply again, and make the releases depend on the nodes and on Tiller's " +
			"service account and role binding. Otherwise look at tiller-deploy in kube-system. " +
			"From 1.0 on, the helm provider needs no Tiller.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/dfds/infrastructure-modules/issues/4",
		Sample:    `error creating tunnel: "could not find a ready tiller pod"`,
	},
	{
		Name:     "helm-set-unparsed",
		Patterns: []string{`failed parsing key "|key (?:map )?"[^"]*" has no value|unable to parse key: `},
		Cause: "Helm cannot parse an entry of set: commas separate assignments, braces make a list, and dots and " +
			"brackets in the name make a path.",
		Remedy: "Pass the value in `values = [yamlencode(...)]`, or put a backslash (doubled in HCL) before each " +
			"such character.",
		Rules:     []diag.Rule{"helm-set-comma", "helm-set-dotted-key"},
		SourceURL: helmIssuesURL + "1169",
		Sample:    `failed parsing key "hosts" with value a,b, key "b" has no value`,
	},
	{
		Name: "k8s-yaml-invalid",
		Patterns: []string{
			`error converting YAML to JSON|error unmarshaling JSON.*cannot unmarshal \w+ into Go value of type map`,
		},
		Cause: "The values or the manifest are not valid YAML, or not a map, at the line that the message names.",
		Remedy: "Print the rendered text in `terraform console`, and check the indentation and quotes around what " +
			"templatefile() puts in; yamlencode() avoids both. values takes the files' contents, not their names.",
		Rules:     []diag.Rule{"helm-values-not-yaml"},
		SourceURL: "https://github.com/helm/helm/issues/13043",
		Sample:    `---> error converting YAML to JSON: yaml: line 4: did not find expected key`,
	},
	{
		Name: "k8s-schema-refused",
		Patterns: []string{
			`error validating data: |cannot be handled as a \w+: |field not declared in schema|strict decoding error`,
		},
		Cause: "An object does not fit the cluster's schema: the field that the message names is unknown, missing or " +
			"of the wrong type.",
		Remedy: "Render it with `helm template` and compare with `kubectl explain`. Look for an empty value, wrong " +
			"indentation, or a number or bool where a string is wanted (`type = \"string\"` in set). " +
			"For a custom kind, upgrade its CRD: Helm does not upgrade those in crds/.",
		SourceURL: helmIssuesURL + "1021",
		Sample:    `error validating "": error validating data: unknown object type "nil" in Secret.data.key`,
	},
	{
		Name: "k8s-manifest-type",
		Patterns: []string{
			`Failed to (?:morph manifest to OAPI type|transform \w+ (?:value|element)|update proposed state from prior state)|Manifest configuration (?:is )?incompatible with resource schema`,
		},
		Cause: "kubernetes_manifest cannot fit the manifest to the type that the cluster's schema gives it.",
		Remedy: "Compare the attribute that the message names with `kubectl explain`, and check that the CRD is of " +
			"the version you write for. Upgrade the provider. Free-form fields are easier in a local chart.",
		SourceURL: kubeIssuesURL + "2236",
		Sample:    `Failed to morph manifest to OAPI type`,
	},
	{
		Name: "helm-release-too-large",
		Patterns: []string{
			`sh\.helm\.release\.\S+ is invalid: data: Too long|Request entity too large|status code 413 but did not return more information`,
		},
		Cause: "The request is too large for the API server or a proxy before it. Helm stores the whole chart in one " +
			"Secret, of at most 1 MiB.",
		Remedy: "Keep stray files (.terraform, .git, archives) out of the chart's directory with .helmignore, or " +
			"split the chart. For a bare 413, raise the proxy's limit on bodies.",
		SourceURL: "https://github.com/helm/helm/issues/9788",
		Sample:    `create: failed to create: Request entity too large: limit is 3145728`,
	},
	{
		Name:     "helm-release-gone",
		Patterns: []string{`release: not found|Release not loaded`},
		Cause:    "Helm finds no record of the release: it was uninstalled already, or went with its namespace.",
		Remedy: "Search with `helm list -A --deployed --failed --pending --uninstalling`. If it is gone, run again, " +
			"or `terraform state rm` it. An import takes NAMESPACE/NAME.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/grafana/k6-operator/issues/519",
		Sample:    `uninstall: Release not loaded: web: release: not found`,
	},
	{
		Name:     "k8s-token-secret",
		Patterns: []string{`Waiting for default secret of`},
		Cause: "The provider waits for the service account's token Secret, which Kubernetes no longer makes from " +
			"1.24 on.",
		Remedy: "Upgrade the kubernetes provider. If you need a lasting token, add a Secret of type " +
			"kubernetes.io/service-account-token.",
		SourceURL: kubeIssuesURL + "1724",
		Sample:    `Waiting for default secret of "ops/web" to appear`,
	},
	{
		Name:     "k8s-object-modified",
		Patterns: []string{`the object has been modified; please apply your changes`},
		Cause: "Something else, usually a controller, changed the object between the provider's read and its " +
			"write.",
		Remedy: "Apply again. If it returns, leave the fields that the controller owns, such as replicas, out of the " +
			"configuration.",
		Retry:     RetryLater,
		SourceURL: "https://github.com/argoproj/argo-rollouts/issues/5052",
		Sample: `Operation cannot be fulfilled on deployments.apps "web": the object has been modified; ` +
			`please apply your changes to the latest version and try again`,
	},
	{
		Name: "k8s-server-busy",
		Patterns: []string{
			`etcdserver: (?:request timed out|leader changed|too many requests)|the server is currently unable to handle the request|unable to retrieve the complete list of server APIs|the server was unable to return a response in the time allotted|an error on the server \(`,
		},
		Cause: "The API server, its store or an aggregated API such as metrics did not serve the request. " +
			"That is usual while a control plane starts, upgrades or is overloaded.",
		Remedy: "Run again, with a lower -parallelism if it returns. Look for False in `kubectl get apiservices`, " +
			"and mend or delete that entry.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/helm/helm/issues/7637",
		Sample:    `rpc error: code = Unavailable desc = etcdserver: leader changed`,
	},
	{
		Name:     "k8s-admission-refused",
		Patterns: []string{`forbidden: (?:exceeded quota|failed quota|violates PodSecurity)`},
		Cause:    "The namespace's ResourceQuota or Pod Security level refuses the object, as the message details.",
		Remedy: "Read `kubectl describe namespace`. Set or lower requests and limits, or raise the quota; " +
			"for Pod Security, set the securityContext that the message lists.",
		SourceURL: "https://github.com/helm/charts/issues/23255",
		Sample:    `pods "web" is forbidden: exceeded quota: compute`,
	},
	{
		Name:     "k8s-manifest-version-gone",
		Patterns: []string{`cannot select exact GV from REST mapper`},
		Cause: "The cluster does not serve the apiVersion of this kubernetes_manifest, as it is written or as the " +
			"state records it. An upgrade of Kubernetes or of a CRD has removed it, or it is not installed yet.",
		Remedy: "Compare it with `kubectl api-resources`. If the state has the old one, change apiVersion, run " +
			"`terraform state rm` on the address, and import the object in the new version.",
		SourceURL: "https://github.com/kubernetes/community/issues/7132",
		Sample:    `failed to determine resource GVK: cannot select exact GV from REST mapper`,
	},
}
