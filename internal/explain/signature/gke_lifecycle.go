package signature

import "willapply/internal/diag"

// gkeLifecycleSignatures match errors related to name conflicts, missing resources, concurrent operations and deletion.
var gkeLifecycleSignatures = []Signature{
	// Name conflicts, missing resources and concurrent operations.
	{
		Name: "gke-undeletable-name",
		Patterns: []string{
			`Error creating (?P<kind>KeyRing|CryptoKey|WorkloadIdentityPool(Provider)?): googleapi: Error 409`,
		},
		Cause: "A {kind} of this name exists, probably from before a destroy. That leaves key rings and keys in " +
			"place, and a deleted identity pool or provider keeps its name for 30 days.",
		Remedy: "Take a new name, for example with a random_id suffix, or import the old one. " +
			"Before the import, restore a pool with `gcloud iam workload-identity-pools undelete`; " +
			"a key whose versions were destroyed needs a new primary version.",
		SourceURL: gkeProviderIssuesURL + "1214",
		Sample: `Error creating KeyRing: googleapi: Error 409: KeyRing projects/shop/locations/europe/keyRings/gke ` +
			`already exists., alreadyExists`,
	},
	{
		Name:     "gke-pool-exists",
		Patterns: []string{`(Already exists: |resource - )(?P<id>projects/\S+/nodePools/[\w-]+)`},
		Cause: "The node pool {id} exists. A failed or interrupted apply left it outside the state, or " +
			"create_before_destroy is making its replacement under the same name.",
		Remedy: "Import it, or delete it with `gcloud container node-pools delete`. With create_before_destroy, use " +
			"name_prefix or a new name. A pool called default-pool collides with the cluster's own unless " +
			"remove_default_node_pool = true.",
		Rules:     []diag.Rule{"gke-name-taken", "replacement-keeps-name", "missing-move"},
		SourceURL: gkeModuleIssuesURL + "367",
		Sample: `error creating NodePool: googleapi: Error 409: Already exists: ` +
			`projects/shop/locations/us-east1/clusters/main/nodePools/work., alreadyExists`,
	},
	{
		Name:            "gke-already-exists",
		Patterns:        []string{`googleapi: Error 409: .*already ?exists`},
		CapturePatterns: []string{`(Already exists: |The resource '|Service account )(?P<name>[\w/-]+)`},
		Cause: "{name|An object of this name} exists, but is not in the state at this address. " +
			"An interrupted apply left it, another state or workspace has it, or the resource was renamed.",
		Remedy: "If it is yours, bring it in with an import block or `terraform import`, or add a moved block after " +
			"a rename. Otherwise take another name, or delete the leftover. Check that the run uses the right " +
			"backend and workspace.",
		Rules:     []diag.Rule{"gke-name-taken", "missing-move", "replacement-keeps-name"},
		SourceURL: "https://github.com/abevoelker/Kubernetes-on-Rails-Starter-Files/issues/2",
		Sample: `googleapi: Error 409: The resource 'projects/shop/global/networks/main' already exists, ` +
			`alreadyExists`,
	},
	{
		Name: "gke-cluster-not-found",
		Patterns: []string{
			`Error 404: Not found: projects/(?P<project>[\w:.-]+)/(locations|zones)/(?P<location>[\w-]+)/clusters/(?P<cluster>[\w-]+)([.,]| |$)`,
		},
		Cause: "There is no cluster {cluster} in {location} of project {project}. It is in another location (a zone " +
			"is not its region), is not created yet, or was deleted.",
		Remedy: "Set the pool's cluster to the google_container_cluster's id, and take location from it too, so that " +
			"the pool also waits for it. Compare with `gcloud container clusters list --project {project}`.",
		Rules:     []diag.Rule{"gke-pool-location"},
		SourceURL: gkeProviderIssuesURL + "5229",
		Sample: `error creating NodePool: googleapi: Error 404: Not found: ` +
			`projects/shop/locations/us-east1/clusters/main., notFound`,
	},
	{
		Name:     "gke-not-ready",
		Patterns: []string{`The resource '(?P<name>projects/[^']+)' is not ready`},
		Cause:    "Another operation was still creating or changing {name}.",
		Remedy: "Apply again. If it recurs, order the resources that change it with depends_on, or lower " +
			"-parallelism.",
		Retry:     RetryLater,
		SourceURL: gkeModuleIssuesURL + "888",
		Sample: `googleapi: Error 400: The resource 'projects/shop/global/networks/main' is not ready, ` +
			`resourceNotReady`,
	},
	{
		Name: "gke-membership-missing",
		Patterns: []string{
			`does not match a current membership in this project|for field config_membership: Membership \S+ does not exist`,
		},
		Cause: "The fleet has no such membership: the cluster is not registered yet, or is registered in another " +
			"location or project.",
		Remedy: "Compare with `gcloud container fleet memberships list`. Take the name from the " +
			"google_gke_hub_membership or the cluster's fleet block, so that the feature waits for it. " +
			"Set membership_location if that is not global.",
		Retry:     RetryMaybe,
		SourceURL: gkeProviderIssuesURL + "16795",
		Sample: `googleapi: Error 400: InvalidValueError for field ` +
			`membership_specs["projects/4711/locations/global/memberships/main"].feature_spec: ` +
			`does not match a current membership in this project.`,
	},
	{
		Name:     "gke-path-malformed",
		Patterns: []string{`googleapi: got HTTP response code 404 with body`, `requested URL`},
		Cause: "The provider built a URL that the API does not have. Usually an argument in it is empty, or is a " +
			"whole path where a short name is wanted.",
		Remedy: "Read the URL in the message for an empty or doubled part, and correct project, location, cluster or " +
			"name.",
		SourceURL: "https://github.com/hashicorp/terraform/issues/26430",
		Sample: `googleapi: got HTTP response code 404 with body: <p>The requested URL ` +
			`<code>/v1/projects//clusters</code> was not found on this server.`,
	},
	{
		Name: "gke-cluster-busy",
		Patterns: []string{
			`Cluster is running incompatible operation|Operation operation-\S+ is currently .{0,40}cluster|Cluster is currently being created, deleted, updated or repaired|hits the concurrent operations quota`,
		},
		Cause: "Another operation holds the cluster: an automatic upgrade, repair or resize, an earlier run's " +
			"change, or another pool of this run.",
		Remedy: "Wait until `gcloud container operations list --filter status=RUNNING` shows none for it, and run " +
			"again. If it recurs, lower -parallelism, raise the resource's timeouts, and move maintenance_policy " +
			"away from your runs.",
		Retry:     RetryLater,
		SourceURL: gkeProviderIssuesURL + "3650",
		Sample: `googleapi: Error 400: Operation operation-17-ab is currently upgrading cluster main. ` +
			`Please wait and try again once it is done., failedPrecondition`,
	},
	{
		Name: "gke-operation-timeout",
		Patterns: []string{
			`Error waiting for (?P<step>\w+ing) (GKE|default node pool).{0,60}timeout while waiting for state to become 'DONE'`,
		},
		Cause: "The provider stopped waiting while GKE was still {step}. The operation goes on. " +
			"Nodes are drained one by one, and a PodDisruptionBudget can hold each for an hour; " +
			"new nodes may lack capacity or fail to register.",
		Remedy: "Follow it with `gcloud container operations list` and `describe`, and run again when it ends; " +
			"untaint or import what was created after all. Raise create, update or delete in the timeouts block (the " +
			"module's timeouts). Loosen budgets that allow no disruption, or raise upgrade_settings.max_surge.",
		Retry:     RetryMaybe,
		SourceURL: gkeModuleIssuesURL + "939",
		Sample: `Error waiting for updating GKE node pool version: timeout while waiting for state to become 'DONE' ` +
			`(last state: 'RUNNING', timeout: 45m0s)`,
	},

	// Destroy failures.
	{
		Name:     "gke-deletion-protection",
		Patterns: []string{`Cannot destroy cluster because deletion_protection is set to true`},
		Cause: "The cluster has deletion_protection = true in the state, the default since google 5. " +
			"That stops a destroy and a replacement.",
		Remedy: "Set deletion_protection = false on the cluster or the module, apply that change alone, and then " +
			"destroy: editing the file is not enough. If the cluster is tainted, `terraform untaint` it first. " +
			"If you meant no destroy, undo what the plan marks as forcing replacement.",
		Rules:     []diag.Rule{"protected-object", "replacement"},
		SourceURL: "https://github.com/GoogleCloudPlatform/microservices-demo/issues/2240",
		Sample: `Cannot destroy cluster because deletion_protection is set to true. Set it to false to proceed with ` +
			`cluster deletion.`,
	},
	{
		Name: "gke-still-in-use",
		Patterns: []string{
			`The (?P<what>\w+) resource '[^']+' is already being used by '[^']*/(?P<kind>\w+)/(?P<name>[\w.-]+)'`,
		},
		Cause: "The {what} is still used by {name}, one of the project's {kind}. GKE makes firewall rules, network " +
			"endpoint groups and forwarding rules for Services and Ingresses; they are not in the state, and can " +
			"outlive the cluster.",
		Remedy: "Delete {name} and its like with `gcloud compute firewall-rules`, `network-endpoint-groups` or " +
			"`forwarding-rules delete`, and run again. Next time delete LoadBalancer Services, Ingresses and " +
			"Gateways while the cluster runs. If it is a node or a resource of yours, its cluster or resource must " +
			"go first: let that refer to the {what}.",
		Retry:     RetryMaybe,
		SourceURL: gkeProviderIssuesURL + "5948",
		Sample: `Error waiting for Deleting Network: The network resource 'projects/shop/global/networks/main' is ` +
			`already being used by 'projects/shop/global/firewalls/k8s-ab12-node-http-hc'`,
	},
	{
		Name:     "gke-service-connection-in-use",
		Patterns: []string{`Producer services .{0,60}are still using this connection`},
		Cause: "Cloud SQL or another service still holds the private service connection, which it can do for days " +
			"after its instance is deleted.",
		Remedy: "Delete the instances that use it, and try later. Or apply deletion_policy = \"ABANDON\" on the " +
			"google_service_networking_connection, and remove its peering with `gcloud compute networks peerings " +
			"delete` so that the network can go.",
		Retry:     RetryMaybe,
		SourceURL: gkeProviderIssuesURL + "18834",
		Sample: `Failed to delete connection; Producer services (e.g. CloudSQL, Cloud Memstore, etc.) are still ` +
			`using this connection.`,
	},
	{
		Name:     "gke-api-still-needed",
		Patterns: []string{`The service (?P<api>[\w.]+) is depended on by the following active service`},
		Cause:    "Destroying a google_project_service tried to disable {api}, which other enabled APIs need.",
		Remedy: "Set disable_on_destroy = false on it and apply that before the destroy, or take it out with " +
			"`terraform state rm`. Only if the other APIs may go too, set disable_dependent_services = true.",
		SourceURL: gkeProviderIssuesURL + "5424",
		Sample: `googleapi: Error 400: The service compute.googleapis.com is depended on by the following active ` +
			`service: container.googleapis.com`,
	},
}
