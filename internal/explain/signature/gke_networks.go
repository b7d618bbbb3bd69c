package signature

import "willapply/internal/diag"

// gkeNetworkSignatures match errors related to networks.
var gkeNetworkSignatures = []Signature{
	{
		Name: "gke-no-such-network",
		Patterns: []string{
			`has no network named \W{1,2}(?P<network>[\w-]+)|googleapi: Error 400: .*\bnetwork \W{1,2}(?P<network>[\w-]+)\W{1,2} does not exist`,
		},
		Cause: "The project has no network {network}. A cluster uses the one called default unless it names another, " +
			"and an organization policy often leaves that out.",
		Remedy: "Set network and subnetwork from the google_compute_network and google_compute_subnetwork, so that " +
			"the cluster waits for them. For a Shared VPC give their self_link, or the module's network_project_id.",
		Rules:     []diag.Rule{"gke-network-not-found"},
		SourceURL: "https://github.com/GoogleCloudPlatform/cloud-ops-sandbox/issues/678",
		Sample:    `googleapi: Error 400: Project "shop" has no network named "default"., badRequest`,
	},
	{
		Name:     "gke-subnet-of-other-network",
		Patterns: []string{`Subnetwork \W{1,2}(?P<subnet>[\w./:-]+)\W{1,2} is not valid for Network`},
		Cause:    "GKE does not find the subnet {subnet} in the cluster's network.",
		Remedy: "Set network and subnetwork from their resources, so that the cluster waits for both. " +
			"The subnet must belong to that network, and be in the cluster's region.",
		Rules:     []diag.Rule{"gke-subnet-elsewhere", "gke-subnet-missing"},
		SourceURL: gkeProviderIssuesURL + "7895",
		Sample: `googleapi: Error 400: Subnetwork "projects/shop/regions/us-east1/subnetworks/nodes" is not valid ` +
			`for Network "main"., badRequest`,
	},
	{
		Name:     "gke-needs-alias-ranges",
		Patterns: []string{`Alias IP addresses are required for`},
		Cause: "The cluster asks for something that only a VPC-native cluster has, such as private nodes, and is " +
			"routes-based.",
		Remedy: "Add an ip_allocation_policy block, and set networking_mode = \"VPC_NATIVE\". " +
			"That replaces a cluster that exists.",
		Rules:     []diag.Rule{"gke-needs-alias-ranges"},
		SourceURL: "https://github.com/sethvargo/vault-on-gke/issues/81",
		Sample: `googleapi: Error 400: Alias IP addresses are required for private cluster, please make sure you ` +
			`enable alias IPs when creating a cluster.`,
	},
	{
		Name:     "gke-one-range-for-both",
		Patterns: []string{`should not be the same as service secondary range`},
		Cause:    "Pods and services are given the same secondary range.",
		Remedy: "Add a second secondary_ip_range to the subnet, and name it in services_secondary_range_name (the " +
			"module's ip_range_services).",
		Rules:     []diag.Rule{"gke-one-range-for-both"},
		SourceURL: "https://github.com/gruntwork-io/terraform-google-gke/issues/118",
		Sample: `googleapi: Error 400: Pod secondary range name (pods) should not be the same as service secondary ` +
			`range name., badRequest`,
	},
	{
		Name:     "gke-no-such-range",
		Patterns: []string{`secondary range \W{1,2}(?P<range>[\w./-]+)\W{1,2} (not found|does not exist) in`},
		Cause: "The cluster's subnet has no secondary range named {range}. GKE takes the name of an existing range " +
			"here, not a CIDR block.",
		Remedy: "Add a secondary_ip_range with that range_name to the subnet, or correct " +
			"cluster_secondary_range_name and services_secondary_range_name (the module's ip_range_pods and " +
			"ip_range_services). Check that subnetwork is the right one, and refer to its resource so that the " +
			"cluster waits.",
		Rules:     []diag.Rule{"gke-missing-secondary-range"},
		SourceURL: gkeModuleIssuesURL + "681",
		Sample:    `googleapi: Error 400: Pod secondary range "pods" not found in network "main", subnetwork "nodes".`,
	},
	{
		Name: "gke-range-conflict",
		Patterns: []string{
			`Invalid IPCidrRange: (?P<range>[\d./]+) (conflicts|overlaps) with|master_?ipv4_?cidr\S* (?P<range>[\d./]+) (conflicts|overlaps) with|master_ipv4_cidr\S* \S+ overlaps with`,
		},
		Cause: "The range {range|of the control plane} overlaps one that the network or a peer already has.",
		Remedy: "List what is taken with `gcloud compute networks subnets list` and `gcloud compute addresses list`. " +
			"Take a free ip_cidr_range, master_ipv4_cidr_block or block in ip_allocation_policy; " +
			"name an existing secondary range instead of repeating its CIDR. To rename a secondary range, remove it " +
			"in one apply and add it in the next.",
		Rules:     []diag.Rule{"gke-ranges-overlap", "gke-control-plane-overlap"},
		SourceURL: "https://github.com/terraform-google-modules/terraform-google-network/issues/20",
		Sample: `googleapi: Error 400: Invalid IPCidrRange: 10.4.0.0/20 conflicts with existing subnetwork 'nodes' ` +
			`in region 'us-west1'., invalid`,
	},
	{
		Name: "gke-range-change",
		Patterns: []string{
			`Cannot add and remove secondary IP ranges in the same request|Existing secondary range cannot be modified`,
		},
		Cause: "A subnet's secondary range cannot be changed in place, and one update cannot both add and remove " +
			"ranges.",
		Remedy: "Add the new secondary_ip_range under a new name and apply; remove the old one in a later apply, " +
			"when no cluster uses it. A cluster gets more pod addresses without replacement from " +
			"ip_allocation_policy.additional_pod_ranges_config.",
		SourceURL: gkeProviderIssuesURL + "2570",
		Sample:    `googleapi: Error 400: Cannot add and remove secondary IP ranges in the same request.`,
	},
	{
		Name: "gke-authorized-networks",
		Patterns: []string{
			`is not a reserved network, which is required for private endpoints|Master authorized networks must be enabled if private endpoint is enabled`,
		},
		Cause: "enable_private_endpoint = true turns the public endpoint off. The cluster then needs authorized " +
			"networks, and all must be private ranges.",
		Remedy: "To reach it from public addresses, set enable_private_endpoint = false; the nodes stay private. " +
			"Otherwise list only internal ranges in master_authorized_networks_config (the module's " +
			"master_authorized_networks).",
		Rules:     []diag.Rule{"gke-private-endpoint"},
		SourceURL: gkeModuleIssuesURL + "153",
		Sample: `Invalid master authorized networks: network "0.0.0.0/0" is not a reserved network, which is ` +
			`required for private endpoints`,
	},
	{
		Name:     "gke-peering-busy",
		Patterns: []string{`There is a (peering|route) operation in progress on the local or peer network`},
		Cause: "A network takes one change of its peerings at a time, and another was running. " +
			"Private clusters and service connections make peerings too.",
		Remedy: "Apply again. To avoid it, chain the peerings, google_service_networking_connection and clusters " +
			"with depends_on.",
		Retry:     RetryLater,
		SourceURL: "https://github.com/sassoftware/viya4-iac-gcp/issues/231",
		Sample: `googleapi: Error 400: There is a peering operation in progress on the local or peer network. ` +
			`Try again later.`,
	},
	{
		Name:     "gke-network-of-other-project",
		Patterns: []string{`must use a network belonging to project`},
		Cause: "The network is in another project than the cluster, and GKE did not take the request for one on a " +
			"Shared VPC.",
		Remedy: "Attach the project to the network's host project, give network and subnetwork as self links, and " +
			"name the subnet's secondary ranges in ip_allocation_policy.",
		Rules:     []diag.Rule{diag.AccountPrerequisite},
		SourceURL: "https://github.com/hashicorp/terraform-provider-google/issues/1532",
		Sample:    `googleapi: Error 400: must use a network belonging to project.`,
	},
}
