package signature

import "willapply/internal/diag"

// gkeNodeSignatures match errors related to quota, capacity and nodes.
var gkeNodeSignatures = []Signature{
	{
		Name:     "gke-disk-quota",
		Patterns: []string{`(quota to satisfy request.{0,20}|Quota ')(?P<quota>SSD_TOTAL_GB|DISKS_TOTAL_GB)`},
		Cause: "The disks exceed the region's quota {quota}. A boot disk has 100 GB unless it is set, pd-balanced " +
			"counts as SSD, and a regional cluster has its node count in each zone, also in a default pool that is " +
			"then removed.",
		Remedy: "Lower node_config.disk_size_gb, or for the SSD quota set disk_type = \"pd-standard\", on the pools " +
			"and on the cluster itself. Or use fewer zones (location, node_locations; the module's regional and " +
			"zones), delete unused disks, or ask for more quota.",
		Rules:     []diag.Rule{"gke-quota"},
		SourceURL: "https://github.com/kubeflow/pipelines/issues/10907",
		Sample: `googleapi: Error 403: Insufficient regional quota to satisfy request: resource "SSD_TOTAL_GB": ` +
			`request requires '300.0'`,
	},
	{
		Name: "gke-quota-exceeded",
		Patterns: []string{
			`Insufficient (regional |project )?quota to satisfy request|GCE_QUOTA_EXCEEDED|Quota '[A-Z\d_]+' exceeded`,
		},
		CapturePatterns: []string{
			`satisfy request:? (for )?resource:? \W*(?P<quota>\w+)`,
			`Quota '(?P<quota>\w+)' exceeded`,
		},
		Cause: "The project's quota {quota|of Compute Engine} does not cover the request. " +
			"A regional pool has its node count in each zone, and an upgrade adds nodes for a while.",
		Remedy: "Ask for more under IAM & Admin, Quotas, which a trial account cannot, or delete what is unused. " +
			"Or need less: a lower node_count or initial_node_count, fewer node_locations, a smaller machine_type, " +
			"and for IN_USE_ADDRESSES enable_private_nodes = true. GPUs need the region's quota and GPUS_ALL_REGIONS.",
		Rules:     []diag.Rule{"gke-quota"},
		SourceURL: "https://github.com/kaiwaehner/hivemq-mqtt-tensorflow-kafka-realtime-iot-machine-learning-training-inference/issues/48",
		Sample: `googleapi: Error 403: insufficient regional quota to satisfy request: resource "CPUS": ` +
			`request requires '72.0'`,
	},
	{
		Name: "gke-stockout",
		Patterns: []string{
			`GCE_STOCKOUT|ZONE_RESOURCE_POOL_EXHAUSTED|does not have enough resources available to fulfill (the )?request`,
		},
		CapturePatterns: []string{`/zones/(?P<zone>[\w-]+)' does not have`},
		Cause:           "Google has no machines of this type free in {zone|the zone} just now. That is not a quota.",
		Remedy: "Try later, or set node_locations (the module's zones) to other zones, or take another machine_type. " +
			"For GPUs and large machines, make a reservation. If the failed pool or cluster is left outside the " +
			"state, delete or import it first.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/tranquilitybase-io/tb-gcp/issues/589",
		Sample: `[GCE_STOCKOUT]: Instance 'gke-a' creation failed: The zone 'projects/shop/zones/europe-west3-c' ` +
			`does not have enough resources available to fulfill the request.`,
	},
	{
		Name:            "gke-addresses-exhausted",
		Patterns:        []string{`IP_SPACE_EXHAUSTED|IP space of '?projects/\S+ is exhausted`},
		CapturePatterns: []string{`IP space of \S+/subnetworks/(?P<range>[\w-]+)`},
		Cause: "The range {range|of the pods or the nodes} is full. Most often it is the pod range, of which each " +
			"node takes a /24 by default.",
		Remedy: "Use a larger pod range (cluster_secondary_range_name, the module's ip_range_pods), and see that it " +
			"is not swapped with the services'. Or lower max_pods_per_node and default_max_pods_per_node, or give a " +
			"new pool its own network_config.pod_range. If it is the subnet's primary range, widen ip_cidr_range.",
		Rules:     []diag.Rule{"gke-pod-range-too-small", "gke-subnet-too-small"},
		SourceURL: "https://github.com/hashicorp/terraform-cdk/issues/1964",
		Sample: `[IP_SPACE_EXHAUSTED]: Instance 'gke-a' creation failed: IP space of ` +
			`'projects/shop/regions/us-east1/subnetworks/nodes-pods' is exhausted.`,
	},
	{
		Name:     "gke-nodes-not-registered",
		Patterns: []string{`All cluster resources were brought up, but|only \d+ nodes out of \d+ have registered`},
		Cause: "The VMs started, but did not become healthy nodes. Usually they cannot reach the control plane or " +
			"Google's APIs, or their service account is unfit.",
		Remedy: "Check in turn: firewall rules that deny egress to the control plane or Google's APIs on 443; " +
			"the default route, private_ip_google_access or Cloud NAT for private nodes; " +
			"private DNS zones for googleapis.com, gcr.io and pkg.dev; that node_config.service_account is enabled " +
			"and has roles/container.defaultNodeServiceAccount; a machine_type too small for the system pods; " +
			"webhooks that block them. `gcloud compute instances get-serial-port-output NODE` shows where a node " +
			"stops.",
		Retry:     RetryMaybe,
		SourceURL: gkeModuleIssuesURL + "649",
		Sample: `Error waiting for creating GKE NodePool: All cluster resources were brought up, but: ` +
			`only 0 nodes out of 1 have registered; cluster may be unhealthy.`,
	},
	{
		Name: "gke-node-too-small",
		Patterns: []string{
			`Node pools of f1-micro machines are not supported|Disk cannot be smaller than the chosen image`,
		},
		Cause: "The machine or its boot disk is too small for a node.",
		Remedy: "Raise the one that the message names: node_config.machine_type, or disk_size_gb to more than the " +
			"image's size. The cluster's own node_config counts too, even if its default pool is removed.",
		Rules:     []diag.Rule{"gke-machine-too-small"},
		SourceURL: "https://github.com/GoogleCloudPlatform/magic-modules/pull/2505",
		Sample: `Invalid value for field 'resource.properties.disks[0].initializeParams.diskSizeGb': '10'. ` +
			`Disk cannot be smaller than the chosen image 'gke-a' (15.0 GB).`,
	},
	{
		Name: "gke-machine-mismatch",
		Patterns: []string{
			`disk type cannot be used by|with GPUs; choose a different machine type|features are not compatible for creating instance`,
		},
		Cause: "The machine type does not go with the disk type or the GPU that is asked for.",
		Remedy: "Change machine_type, disk_type or guest_accelerator. N4 and C4 machines take only Hyperdisk. " +
			"T4, P4, P100 and V100 GPUs go with N1 machines, A100 with A2, and L4 with G2.",
		Rules:     []diag.Rule{"gke-disk-machine", "gke-gpu-machine"},
		SourceURL: gkeProviderIssuesURL + "8387",
		Sample: `googleapi: Error 400: Cannot use default machine type (e2-medium) with GPUs; ` +
			`choose a different machine type., badRequest`,
	},
	{
		Name: "gke-machine-not-in-zone",
		Patterns: []string{
			`googleapi|google_\w+\.|\bGKE\b`,
			`(?P<kind>machine|accelerator) type (with name )?\W{1,2}(?P<type>[\w-]+)\W{1,2} does not exist|Invalid (?P<kind>machine) type (?P<type>[\w-]+) in zone`,
		},
		Cause: "The {kind} type {type} is misspelt, or one of the zones does not offer it.",
		Remedy: "Find its zones with `gcloud compute {kind}-types list --filter name={type}`, and set node_locations " +
			"to them, or take another type. A regional pool uses all the cluster's zones unless that is set.",
		Rules:     []diag.Rule{"gke-machine-not-offered"},
		SourceURL: "https://github.com/kubernetes/kubernetes/pull/12985",
		Sample: `googleapi: Error 400: Accelerator type "nvidia-l4" does not exist in zone europe-west3-a., ` +
			`badRequest`,
	},
	{
		Name: "gke-confidential-machine",
		Patterns: []string{
			`Confidential nodes feature is not supported for instance type (?P<kind>\w+) on machine type (?P<machine>[\w-]+)`,
		},
		Cause: "Confidential nodes of the kind {kind} do not run on {machine}.",
		Remedy: "Set confidential_instance_type in confidential_nodes to the kind that the machine has, or choose " +
			"another machine_type.",
		SourceURL: "https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/issues/2418",
		Sample: `googleapi: Error 400: Confidential nodes feature is not supported for instance type SEV on machine ` +
			`type c3-standard-4.`,
	},
}
