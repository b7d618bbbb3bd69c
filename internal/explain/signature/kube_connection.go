package signature

import "willapply/internal/diag"

// kubeConnectionSignatures match errors related to connections to the API server, webhooks and chart repositories.
var kubeConnectionSignatures = []Signature{
	{
		Name: "k8s-webhook-not-ready",
		Patterns: []string{
			`failed calling (?:admission )?webhook "(?P<webhook>[^"]+)"`,
			`no endpoints available for service|service "[^"]+" not found|connection refused`,
		},
		Cause: "The API server must ask the webhook {webhook}, and no pod serves it: its controller is still " +
			"starting, is failing, or was removed.",
		Remedy: "Add a depends_on to the controller's helm_release, with `wait = true` there, and apply again. " +
			"For the AWS Load Balancer Controller, the value `enableServiceMutatorWebhook = false` keeps it from " +
			"intercepting every Service. If the controller is gone, delete its leftover entry in `kubectl get " +
			"validatingwebhookconfigurations,mutatingwebhookconfigurations`.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/kubernetes-sigs/aws-load-balancer-controller/issues/4140",
		Sample: `Internal error occurred: failed calling webhook "check.example.com": failed to call webhook: ` +
			`Post "https://hook.ops.svc:443/mutate?timeout=10s": no endpoints available for service "hook" with ` +
			`helm_release.app`,
	},
	{
		Name:     "k8s-webhook-unreachable",
		Patterns: []string{`failed calling (?:admission )?webhook "(?P<webhook>[^"]+)"`},
		Cause: "The API server's call to the webhook {webhook} failed. A time-out means that the control plane " +
			"cannot reach the pod; an x509 error, that the webhook's certificate and its registered CA differ.",
		Remedy: "For a time-out, let the control plane reach the nodes on the pod's port (often 8443, 9443 or " +
			"15017): an ingress rule from the cluster's security group on EKS, a google_compute_firewall from the " +
			"control plane's range on private GKE. For x509, wait until the CA is injected, or restart the " +
			"controller, and apply again.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/kubernetes-sigs/aws-load-balancer-controller/issues/3215",
		Sample: `Internal error occurred: failed calling webhook "check.example.com": Post ` +
			`"https://hook.ops.svc:443/validate?timeout=10s": context deadline exceeded with helm_release.app`,
	},
	{
		Name:     "k8s-webhook-denied",
		Patterns: []string{`admission webhook "(?P<webhook>[^"]+)" denied the request`},
		Cause: "The admission webhook {webhook} examined the object and refused it, for the reason that follows its " +
			"name.",
		Remedy: "Change the manifest or the chart's values to meet that reason, or have the owner of the policy " +
			"exempt the object. The credentials and the provider are not at fault.",
		SourceURL: "https://github.com/helm/helm/issues/9453",
		Sample: `admission webhook "policy.example.com" denied the request: label team is required with ` +
			`kubernetes_deployment_v1.app`,
	},
	{
		Name: "k8s-dials-localhost",
		Patterns: []string{
			`https?://localhost(?::80)?/(?:api|version)`,
			apiServerRequestPattern + `|` + inClusterAddressPattern,
		},
		Cause: "The provider has no cluster address and fell back to localhost. Its host is unknown or empty in this " +
			"run, or it is not configured at all.",
		Remedy: "If the cluster is being replaced or changed, or a data source for it waits on depends_on, apply the " +
			"cluster first with -target, and take host from the cluster resource's own attributes. " +
			"Otherwise give this provider (each of kubernetes, helm and kubectl has its own block) host, " +
			"cluster_ca_certificate and exec or token, or config_path. If the cluster is gone, `terraform state rm` " +
			"its objects. Separate states for the cluster and its contents end this for good.",
		Rules:     []diag.Rule{"unreachable-cluster"},
		SourceURL: kubeIssuesURL + "1028",
		Sample: `Get "http://localhost/api/v1/namespaces/ops": dial tcp 127.0.0.1:80: connect: ` +
			`connection refused with kubernetes_namespace.ops`,
	},
	{
		Name: "k8s-no-configuration",
		Patterns: []string{
			`invalid configuration: (?:no configuration has been provided|default cluster has no server defined)`,
		},
		Cause: "The provider got no cluster settings: its block is missing or empty, or its values are unknown " +
			"because this run creates or changes the cluster.",
		Remedy: "Set host, cluster_ca_certificate and exec or token in the provider (for helm, inside `kubernetes`), " +
			"or config_path. The kubernetes and helm providers read KUBE_CONFIG_PATH, not KUBECONFIG. " +
			"If the settings come from a cluster that is changing, apply it first with -target. " +
			"If the cluster is gone, `terraform state rm` its objects.",
		Rules:     []diag.Rule{"unreachable-cluster"},
		SourceURL: helmIssuesURL + "682",
		Sample: `Kubernetes cluster unreachable: invalid configuration: no configuration has been provided, try ` +
			`setting KUBERNETES_MASTER environment variable with helm_release.app`,
	},
	{
		Name: "k8s-manifest-needs-cluster",
		Patterns: []string{
			`cannot create (?:REST|discovery|dynamic) client: no client config|Failed to construct REST client`,
		},
		Cause: "kubernetes_manifest asks the API server for the schema during the plan, and the provider has no " +
			"cluster yet. depends_on cannot help.",
		Remedy: "Create the cluster first, with -target or in a state of its own, or ship the manifest in a small " +
			"local chart with helm_release. If the cluster exists, give the kubernetes provider its host and " +
			"credentials.",
		Rules:     []diag.Rule{"unreachable-cluster"},
		SourceURL: kubeIssuesURL + "1775",
		Sample: `Failed to construct REST client cannot create REST client: no client config with ` +
			`kubernetes_manifest.issuer`,
	},
	{
		Name: "k8s-exec-api-version",
		Patterns: []string{
			`invalid apiVersion "client\.authentication\.k8s\.io/|no kind "ExecCredential" is registered|exec plugin is configured to use API version`,
		},
		CapturePatterns: []string{`(?P<version>client\.authentication\.k8s\.io/\w+)`},
		Cause: "The provider and its credential program do not agree on {version|the version of the exec " +
			"API}.",
		Remedy: "Set `api_version = \"client.authentication.k8s.io/v1beta1\"` in the exec block, or in the " +
			"kubeconfig that is read. Upgrade the program (aws, kubelogin) if it still answers in v1alpha1.",
		Rules:     []diag.Rule{"k8s-exec-version"},
		SourceURL: kubeIssuesURL + "1969",
		Sample: `Failed to configure client: exec plugin: invalid apiVersion "client.authentication.k8s.io/v1alpha1" ` +
			`with kubernetes_namespace.ops`,
	},
	{
		Name: "k8s-exec-not-found",
		Patterns: []string{
			`getting credentials: exec: (?:executable (?P<program>\S+) not found|exec: "(?P<program>[^"]+)": executable file not found|fork/exec (?P<program>\S+): no such file)`,
		},
		Cause: "The provider gets its token by running {program}, which is not installed where the engine runs.",
		Remedy: "Install {program} on that machine or CI image, or give its full path as the exec block's command. " +
			"On hosted runners, set token from data.aws_eks_cluster_auth or data.google_client_config instead.",
		Rules:     []diag.Rule{"k8s-exec-program"},
		SourceURL: "https://github.com/kubernetes/client-go/blob/v0.25.3/plugin/pkg/client/auth/exec/exec.go",
		Sample: `Get "https://203.0.113.7/version": getting credentials: exec: executable example-login not found ` +
			`with helm_release.app`,
	},
	{
		Name: "k8s-exec-failed",
		Patterns: []string{
			`getting credentials: (?:exec: (?:executable \S+ failed with exit code|exit status)|decoding stdout)`,
		},
		CapturePatterns: []string{`executable (?P<program>\S+) failed`},
		Cause: "The provider ran {program|its credential program} and got no token. The program does not inherit the " +
			"cloud provider block's credentials, profile or role.",
		Remedy: "Run the exec block's command and args by hand, on the same machine, to see its own error. " +
			"Usually the login has expired, the profile, role or region is missing from args or env, the cluster's " +
			"name in args is empty, or the program is too old.",
		Retry:     RetryMaybe,
		SourceURL: kubeIssuesURL + "2011",
		Sample: `Get "https://203.0.113.7/version": getting credentials: exec: executable example-login failed with ` +
			`exit code 255 with helm_release.app`,
	},
	{
		Name: "k8s-certificate-not-pem",
		Patterns: []string{
			`unable to load root certificates: unable to parse bytes as PEM block|'(?:client_certificate|cluster_ca_certificate|client_key)' is not a valid PEM`,
		},
		Cause: "A certificate or key of the provider is not PEM text. Clouds return these in base64.",
		Remedy: "Wrap cluster_ca_certificate, client_certificate and client_key in base64decode(), exactly once. " +
			"If they are decoded already, check that the value is not empty.",
		Rules:     []diag.Rule{"k8s-certificate-encoded"},
		SourceURL: kubeSourceURL + "manifest/provider/configure.go",
		Sample: `Invalid attribute in provider configuration 'cluster_ca_certificate' is not a valid PEM encoded ` +
			`certificate`,
	},
	{
		Name: "helm-registry-login",
		Patterns: []string{
			`OCI Registry login failed|could not login to OCI registry|authorization token has expired.* with \S*helm_`,
		},
		CapturePatterns: []string{`OCI registry "(?:oci://)?(?P<registry>[^"/]+)`},
		Cause: "The login to {registry|the chart's registry} was refused. Most often the token has expired: " +
			"one kept in state as repository_password, or one left by an earlier login on this machine.",
		Remedy: "For a public chart, remove repository_username and repository_password, and run `helm registry " +
			"logout {registry|HOST}` and `docker logout {registry|HOST}`. For a private one, put the credentials in " +
			"the provider's `registries` (`registry` before 3.0), which is never read from state.",
		SourceURL: helmIssuesURL + "1645",
		Sample: `OCI Registry Login Failed could not login to OCI registry "charts.example.com": ` +
			`login attempt failed with status: 403 Forbidden with helm_release.app`,
	},
	{
		Name:            "helm-repository-cache",
		Patterns:        []string{`no cached repo found`},
		CapturePatterns: []string{`(?P<repo>[\w.-]+)-index\.yaml`},
		Cause: "Helm's repository list on this machine names {repo|a repository} whose index is not in the cache. " +
			"It need not be the one that this chart comes from.",
		Remedy: "Run `helm repo update`, or `helm repo remove {repo|NAME}`. To be independent of the machine, set " +
			"the provider's repository_config_path and repository_cache to paths of the project's own.",
		SourceURL: helmIssuesURL + "1475",
		Sample: `could not download chart: no cached repo found. (try 'helm repo update'): ` +
			`open /home/ci/.cache/helm/repository/stable-index.yaml: no such file or directory`,
	},
	{
		Name: "helm-chart-not-in-repository",
		Patterns: []string{
			`chart "(?P<chart>[^"]+)" (?:version "(?P<version>[^"]+)" )?not found in (?P<repo>\S+) repository`,
		},
		Cause: "The index of {repo} does not list the chart {chart} at {version|any version}.",
		Remedy: "List what exists with `helm search repo --versions`, after `helm repo add`. " +
			"version is the chart's version, not the application's; chart is the bare name when repository is a URL. " +
			"Some repositories drop old versions or have moved to oci://.",
		SourceURL: helmIssuesURL + "707",
		Sample: `could not download chart: chart "web" version "9.9.9" not found in https://charts.example.com ` +
			`repository with helm_release.app`,
	},
	{
		Name: "helm-local-chart",
		Patterns: []string{
			`Chart\.yaml file is missing|(?:download|locate) chart.*path "[^"]+" not found|found in Chart\.yaml, but missing in charts/`,
		},
		Cause: "Helm took chart for a local directory, and found no complete chart there. " +
			"A directory with the chart's name in the working directory wins over repository.",
		Remedy: "For a remote chart, rename the directory that has its name. For a local one, use `chart = " +
			"\"${path.module}/DIR\"`, and set `dependency_update = true` if its subcharts are missing.",
		Rules:     []diag.Rule{"helm-chart-missing"},
		SourceURL: helmIssuesURL + "1066",
		Sample:    `could not download chart: Chart.yaml file is missing with helm_release.app`,
	},
	{
		Name: "helm-chart-download",
		Patterns: []string{
			`could not download chart|Error locating chart|is not a valid chart repository or cannot be reached|failed to download "[^"]+" (?:at version|\(hint)`,
		},
		Cause: "Helm could not fetch the chart: repository, chart or version is wrong, the repository has moved or " +
			"wants a login, or it cannot be reached from here.",
		Remedy: "Try `helm pull` with the same values on this machine. repository is the URL above index.yaml, or " +
			"oci://HOST/PATH without the chart's name; a short name works only after `helm repo add`. " +
			"A private one needs repository_username and repository_password.",
		Retry:     RetryMaybe,
		SourceURL: helmIssuesURL + "658",
		Sample: `could not download chart: looks like "https://charts.example.com" is not a valid chart repository ` +
			`or cannot be reached: failed to fetch https://charts.example.com/index.yaml : ` +
			`401 Unauthorized with helm_release.app`,
	},
	{
		Name: "k8s-unauthorized",
		Patterns: []string{
			`the server has asked for the client to provide credentials|You must be logged in to the server|` +
				`^Unauthorized$|(?:^|: |manifest )Unauthorized\b.*` +
				inClusterAddressPattern,
		},
		Cause: "The API server does not accept the provider's credentials: the token has expired, or the cluster " +
			"does not know this identity.",
		Remedy: "A token from a data source is read at plan time and lasts 15 minutes on EKS, an hour on GKE: " +
			"use an exec block instead, or plan and apply again. If it fails at once, grant the caller access: " +
			"on EKS an aws_eks_access_entry with a policy association, which the objects depend on, and the same " +
			"role in exec's args; on AKS with Entra ID, kubelogin.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"k8s-token-expires", "stranded-object"},
		SourceURL: kubeIssuesURL + "1156",
		Sample: `Unauthorized resource "kubernetes_namespace" "ops" { with ` +
			`module.platform.kubernetes_namespace.ops[0]`,
	},
	{
		Name:     "k8s-anonymous",
		Patterns: []string{`forbidden: User "system:anonymous" cannot`},
		Cause: "The provider reached the API server without credentials: its token or client certificate is empty or " +
			"not yet known.",
		Remedy: "Set token or exec in the provider. If they come from a data source, remove the depends_on that " +
			"defers it, also on its module, or apply the cluster first with -target.",
		Rules:     []diag.Rule{"unreachable-cluster"},
		SourceURL: kubeIssuesURL + "2102",
		Sample: `namespaces "ops" is forbidden: User "system:anonymous" cannot get resource "namespaces" in API ` +
			`group "" in the namespace "ops"`,
	},
	{
		Name: "k8s-forbidden",
		Patterns: []string{
			`forbidden: User "(?P<user>[^"]+)" cannot (?P<verb>\w+) (?:resource )?"?(?P<resource>[\w./-]+)`,
		},
		Cause: "The cluster knows {user}, but no role lets it {verb} {resource}.",
		Remedy: "If that is not the identity you meant, correct the provider's credentials. Otherwise grant it: " +
			"a ClusterRoleBinding, aws_eks_access_policy_association, roles/container.admin on GKE, Azure Kubernetes " +
			"Service RBAC Cluster Admin, or alicloud_cs_kubernetes_permissions. Make the objects depend on that " +
			"grant, so that it comes first and goes last; a new one can take minutes to act.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"stranded-object"},
		SourceURL: "https://github.com/adorsys/status-list-server/issues/443",
		Sample: `secrets is forbidden: User "deployer" cannot list resource "secrets" in API group "" in the ` +
			`namespace "ops" with helm_release.app`,
	},
	{
		Name:     "k8s-host-unknown",
		Patterns: []string{apiServerRequestPattern, `lookup (?P<host>[\w.-]+)(?: on \S+)?: no such host`},
		Cause: "The API server's name {host} does not resolve here: the cluster was deleted or recreated, or it is " +
			"private and this machine is outside its DNS zone.",
		Remedy: "Compare it with the cluster's present endpoint, and take host from the cluster resource rather than " +
			"an old kubeconfig. For a private cluster, run inside its network, or link the private DNS zone to this " +
			"one. If the cluster is gone, `terraform state rm` its objects.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/terraform-iaac/terraform-kubernetes-cert-manager/issues/14",
		Sample: `Kubernetes cluster unreachable: Get "https://k8s.example.com/version": dial tcp: ` +
			`lookup k8s.example.com on 10.0.0.2:53: no such host`,
	},
	{
		Name: "k8s-endpoint-timeout",
		Patterns: []string{
			apiServerRequestPattern,
			`dial tcp \S+ (?:i/o timeout|connect: (?:connection timed out|operation timed out|no route to host|network is unreachable)|connectex: A connection attempt failed)`,
		},
		CapturePatterns: []string{apiServerHostPattern},
		Cause: "Nothing answers at {host|the API server's address}: the endpoint is private, or this machine's " +
			"address is not on its allow list.",
		Remedy: "Run from inside the cluster's network, set the provider's proxy_url, or allow this machine: " +
			"endpoint_public_access and public_access_cidrs on EKS (inside the VPC, port 443 in the cluster's " +
			"security group), master_authorized_networks_config on GKE, " +
			"api_server_access_profile.authorized_ip_ranges on AKS. Apply that change first with -target.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/terraform-aws-modules/terraform-aws-eks/issues/2426",
		Sample: `Post "https://203.0.113.7/api/v1/namespaces": dial tcp 203.0.113.7:443: ` +
			`i/o timeout with kubernetes_namespace.ops`,
	},
	{
		Name: "k8s-certificate-untrusted",
		Patterns: []string{
			apiServerRequestPattern,
			`x509: .*(?:signed by unknown authority|is not trusted|is valid for|not standards compliant)`,
		},
		Cause: "The API server's certificate does not fit the provider's CA or host.",
		Remedy: "Take host and `cluster_ca_certificate = base64decode(...)` from the same cluster, and drop a " +
			"config_path that may hold an older one. For GKE's DNS endpoint, leave cluster_ca_certificate out. " +
			"Behind a proxy that inspects TLS, put the host in NO_PROXY.",
		SourceURL: kubeIssuesURL + "1154",
		Sample: `Get "https://203.0.113.7/api/v1/namespaces/ops": tls: failed to verify certificate: x509: ` +
			`certificate signed by unknown authority`,
	},
	{
		Name: "k8s-connection-lost",
		Patterns: []string{
			apiServerRequestPattern,
			`connection refused|actively refused|connection reset by peer|TLS handshake timeout|client connection lost|Client\.Timeout exceeded|": (?:unexpected )?EOF`,
		},
		CapturePatterns: []string{apiServerHostPattern},
		Cause: "The connection to {host|the API server} was refused or broke off. A control plane does that while it " +
			"starts, upgrades or resizes.",
		Remedy: "Wait until the cluster is ready and run again; make the objects depend on the node pools. " +
			"If it stays so, check that host is this cluster's endpoint, and any tunnel or proxy on the way.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/hashicorp/terraform-provider-google/issues/3385",
		Sample: `Get "https://203.0.113.7/api/v1/namespaces/ops": dial tcp 203.0.113.7:443: connect: ` +
			`connection refused`,
	},
}
