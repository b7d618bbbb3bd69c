package signature

import "willapply/internal/diag"

// gkeSettingSignatures match errors related to versions and settings.
var gkeSettingSignatures = []Signature{
	{
		Name: "gke-old-metadata-mode",
		Patterns: []string{
			`workload_metadata_config\S*mode to be one of .{0,80}got "?(?P<mode>EXPOSE|SECURE|GKE_METADATA_SERVER|UNSPECIFIED)\b`,
		},
		Cause: "{mode} is a name of the old node_metadata argument, which workload_metadata_config.mode does not " +
			"take. If you wrote GCE_METADATA and got EXPOSE, a module's table of old names has that entry reversed, " +
			"as in v24.1.0 of terraform-google-modules/kubernetes-engine.",
		Remedy: "Write GCE_METADATA for EXPOSE, GKE_METADATA for GKE_METADATA_SERVER or SECURE, and MODE_UNSPECIFIED " +
			"for UNSPECIFIED. With that module, upgrade to a release with the mended table, or set node_metadata = " +
			"\"GKE_METADATA\", which needs Workload Identity. In your own copy, turn the entry into EXPOSE = " +
			"\"GCE_METADATA\".",
		Rules:     []diag.Rule{"invalid-value"},
		SourceURL: gkeModuleIssuesURL + "1542",
		Sample: `expected node_config.0.workload_metadata_config.0.mode to be one of ["MODE_UNSPECIFIED" ` +
			`"GCE_METADATA" "GKE_METADATA"], got EXPOSE`,
	},
	{
		Name: "gke-version-unsupported",
		Patterns: []string{
			`(Master|Node) version \W{1,2}[\w.-]+\W{1,2} is unsupported|bad desired node version|No valid versions with the prefix|version must be one of \S+ channel supported versions`,
		},
		CapturePatterns: []string{`(version|prefix) \W{1,2}(?P<version>\d[\w.-]*)`},
		Cause: "GKE does not offer {version|this version} in the location and release channel. " +
			"It withdraws old versions, and a channel has only some.",
		Remedy: "Take one that `gcloud container get-server-config --location LOCATION` lists for the channel, as " +
			"min_master_version (the module's kubernetes_version) or the pool's version. " +
			"Better, give only the minor version, or leave it to release_channel. From " +
			"google_container_engine_versions read release_channel_latest_version, not latest_master_version.",
		Rules:     []diag.Rule{"gke-version-not-offered"},
		SourceURL: gkeModuleIssuesURL + "2177",
		Sample:    `googleapi: Error 400: Master version "1.25.16-gke.100" is unsupported., badRequest`,
	},
	{
		Name: "gke-upgrade-refused",
		Patterns: []string{
			`Master cannot be upgraded to|node version \S+ cannot be greater than (current )?master version`,
		},
		Cause: "GKE refuses this change of version. The control plane goes up one minor version at a time and not " +
			"back, and nodes may not be newer than it.",
		Remedy: "Read the current version with `gcloud container clusters describe`, as GKE may have upgraded it. " +
			"Set min_master_version (the module's kubernetes_version) to that or the next minor version, apply, and " +
			"only then raise the pools' version.",
		Rules:     []diag.Rule{"refused-update"},
		SourceURL: gkeProviderIssuesURL + "1682",
		Sample: `googleapi: Error 400: Master cannot be upgraded to "1.33.4-gke.100": cannot upgrade the master more ` +
			`than a minor version at a time.`,
	},
	{
		Name:     "gke-versions-differ",
		Patterns: []string{`node_version and min_master_version must be set to equivalent values`},
		Cause:    "A new cluster sets node_version, and min_master_version is absent or another version.",
		Remedy: "Remove node_version, which is only for the default pool, or give both the same value. " +
			"A separate pool has its own version.",
		Rules:     []diag.Rule{"gke-node-version"},
		SourceURL: "https://github.com/hashicorp/terraform-provider-kubernetes/pull/307",
		Sample:    `node_version and min_master_version must be set to equivalent values on create`,
	},
	{
		Name:     "gke-no-first-nodes",
		Patterns: []string{`initial_node_count must be greater than zero`},
		Cause:    "GKE creates a cluster only with at least one node, and initial_node_count is absent or 0.",
		Remedy: "Set initial_node_count = 1 on the cluster, with remove_default_node_pool = true if the pools are " +
			"separate resources. For Autopilot, set enable_autopilot = true instead.",
		Rules:     []diag.Rule{"gke-no-first-nodes"},
		SourceURL: gkeProviderIssuesURL + "2104",
		Sample:    `googleapi: Error 400: Cluster.initial_node_count must be greater than zero., badRequest`,
	},
	{
		Name:     "gke-basic-auth-removed",
		Patterns: []string{`Basic authentication was removed for GKE`},
		Cause:    "The cluster asks for a user name and password, which GKE has not offered since 1.19.",
		Remedy: "Remove username and password from master_auth. Give the kubernetes and helm providers a token, such " +
			"as the access_token of google_client_config.",
		SourceURL: "https://github.com/orlandothoeny/terraform-gcp-gke-infrastructure/issues/1",
		Sample:    `googleapi: Error 400: Basic authentication was removed for GKE cluster versions >= 1.19.`,
	},
	{
		Name:     "gke-docker-image-removed",
		Patterns: []string{`node images based on Docker container runtimes is not supported`},
		Cause: "A pool asks for an image with Docker, such as COS or UBUNTU, which GKE no longer offers. " +
			"An old module can do so by default.",
		Remedy: "Set image_type = \"COS_CONTAINERD\" or \"UBUNTU_CONTAINERD\" on each pool and in the cluster's own " +
			"node_config, or upgrade the module.",
		Rules:     []diag.Rule{"gke-docker-image"},
		SourceURL: "https://github.com/GoogleCloudPlatform/gke-poc-toolkit/issues/176",
		Sample: `googleapi: Error 400: Creation of node pools using node images based on Docker container runtimes ` +
			`is not supported in GKE v1.23.`,
	},
	{
		Name: "gke-autoprovisioning-limits",
		Patterns: []string{
			`Resource limits (for .{0,30}must be specified when enabling|are supported only with) node autoprovisioning`,
		},
		Cause: "cluster_autoscaling.enabled and resource_limits disagree: node auto-provisioning needs limits for " +
			"cpu and memory, and limits need it to be on.",
		Remedy: "With enabled = true, add a resource_limits block for cpu and one for memory, each with a maximum. " +
			"Otherwise remove them. A pool's own autoscaling block needs neither.",
		Rules:     []diag.Rule{"gke-autoprovisioning-limits"},
		SourceURL: gkeProviderIssuesURL + "24232",
		Sample: `googleapi: Error 400: Resource limits for cpu, memory must be specified when enabling node ` +
			`autoprovisioning.`,
	},
	{
		Name:     "gke-network-policy-order",
		Patterns: []string{`network policy addon (must be enabled before updating the nodes|cannot be removed until)`},
		Cause: "Network policy has two switches, the add-on and its enforcement on the nodes. " +
			"The add-on must go on first and off last.",
		Remedy: "To turn it on, apply addons_config.network_policy_config.disabled = false, then " +
			"network_policy.enabled = true. To turn it off, run `gcloud container clusters update CLUSTER " +
			"--no-enable-network-policy`, wait until the nodes are recreated, and apply. " +
			"The module's network_policy sets both at once.",
		SourceURL: gkeModuleIssuesURL + "765",
		Sample: `googleapi: Error 400: Network policy addon cannot be removed until network policy has been disabled ` +
			`on the nodes., badRequest`,
	},
	{
		Name:     "gke-pool-needs-recreation",
		Patterns: []string{gkeBadRequestPattern, `Node pool \W{1,2}(?P<pool>[\w-]+)\W{1,2} requires recreation`},
		Cause: "The nodes of {pool} have yet to be recreated for an earlier change, such as to network policy, and " +
			"GKE refuses this one until then.",
		Remedy: "Wait for the maintenance window, or recreate them now with `gcloud container clusters upgrade " +
			"CLUSTER --node-pool {pool} --cluster-version VERSION`, at the version that they have. Then apply again.",
		Retry:     RetryMaybe,
		SourceURL: gkeModuleIssuesURL + "765",
		Sample:    `googleapi: Error 400: Node pool "work" requires recreation., badRequest`,
	},
	{
		Name:     "gke-autopilot-max-pods",
		Patterns: []string{`Max pods constraint on node pools for Autopilot clusters should be`},
		Cause: "Some releases of the google provider send a request that Autopilot refuses when the cluster has no " +
			"ip_allocation_policy.",
		Remedy:    "Add an ip_allocation_policy block, which may be empty, or upgrade the provider.",
		SourceURL: gkeProviderIssuesURL + "10782",
		Sample: `googleapi: Error 400: Max pods constraint on node pools for Autopilot clusters should be 32., ` +
			`badRequest`,
	},
	{
		Name:     "gke-autopilot-pool",
		Patterns: []string{`Autopilot node pools cannot be accessed or modified`},
		Cause:    "The call reads or changes a node pool of an Autopilot cluster, whose pools only GKE manages.",
		Remedy: "Remove the google_container_node_pool, remove_default_node_pool, or the change to the cluster's " +
			"node_config. For pools of your own, use a Standard cluster.",
		Rules:     []diag.Rule{"gke-autopilot"},
		SourceURL: "https://github.com/gke-labs/kube-agents/issues/920",
		Sample:    `googleapi: Error 400: Autopilot node pools cannot be accessed or modified., badRequest`,
	},
	{
		Name: "gke-name-invalid",
		Patterns: []string{
			gkeBadRequestPattern,
			`name\W+(?P<name>[^'"]*)\W+Must be a match of regex|\.name must be less than \d+ characters`,
		},
		Cause: "The name {name|of the resource} is too long or has a form that Google refuses.",
		Remedy: "Use lower-case letters, digits and hyphens, with a letter first and no hyphen last. " +
			"Clusters and pools have up to 40 characters, networks 63. Check what prefixes, suffixes and empty " +
			"variables make of it.",
		Rules:     []diag.Rule{"gke-pool-name"},
		SourceURL: "https://github.com/redkubes/quickstart/pull/9",
		Sample: `googleapi: Error 400: Invalid value for field 'resource.name': '4711-vpc'. ` +
			`Must be a match of regex '[a-z]', invalid`,
	},
	{
		Name:     "gke-channel-forces-upgrades",
		Patterns: []string{`(cannot be false|must be true) when release_channel`},
		Cause: "A cluster in a release channel must have automatic upgrade and repair on its pools. " +
			"A new cluster is in REGULAR if none is set.",
		Remedy: "Set management.auto_upgrade and auto_repair to true on each pool (in the module, in node_pools) and " +
			"in cluster_autoscaling.auto_provisioning_defaults. Hold upgrades back with a maintenance_exclusion, or " +
			"leave the channel with release_channel.channel = \"UNSPECIFIED\".",
		Rules:     []diag.Rule{"gke-channel-needs-upgrades"},
		SourceURL: "https://github.com/nkoson/gke-tutorial/issues/8",
		Sample: `googleapi: Error 400: Auto_upgrade cannot be false when release_channel REGULAR is set., ` +
			`badRequest`,
	},
	{
		Name:     "gke-logging-conflict",
		Patterns: []string{`Cannot specify logging_config or monitoring_config together with`},
		Cause: "The cluster sets logging or monitoring both the old way and the new way. " +
			"Managed Prometheus counts as monitoring_config.",
		Remedy: "Remove both logging_service and monitoring_service, and use only enable_components in " +
			"logging_config and monitoring_config. With the module, use logging_enabled_components and " +
			"monitoring_enabled_components, and upgrade it if it still sends both.",
		Rules:     []diag.Rule{"gke-logging-twice"},
		SourceURL: gkeModuleIssuesURL + "1144",
		Sample: `googleapi: Error 400: Cannot specify logging_config or monitoring_config together with ` +
			`logging_service or monitoring_service.`,
	},
	{
		Name:     "gke-autopilot-setting",
		Patterns: []string{`Setting (?P<setting>[\w.]+) is not allowed on GKE Autopilot clusters`},
		Cause: "Autopilot manages {setting} itself. Some releases of the provider and the module send it unasked, " +
			"for a node_pool_defaults block.",
		Remedy: "Remove the setting, or the node_pool_defaults block round it; kubelet settings go in " +
			"node_pool_auto_config.node_kubelet_config. If you did not write it, upgrade the google and google-beta " +
			"providers and the module.",
		Rules:     []diag.Rule{"gke-autopilot"},
		SourceURL: gkeModuleIssuesURL + "2075",
		Sample: `googleapi: Error 400: Setting node_pool_defaults.node_config_defaults.node_kubelet_config is not ` +
			`allowed on GKE Autopilot clusters.`,
	},
	{
		Name:     "gke-empty-pool-update",
		Patterns: []string{`At least one of \['node_version', 'image_type'`},
		Cause: "The provider saw a difference in the node pool, and sent an update with nothing in it. " +
			"Usually GKE has filled in something that the configuration lacks, such as kubelet_config or " +
			"resource_labels.",
		Remedy: "Upgrade the google provider and the module. Then see in the plan what it would remove from " +
			"node_config, and write those values out, for example kubelet_config with cpu_manager_policy, or list " +
			"them in lifecycle.ignore_changes.",
		SourceURL: gkeModuleIssuesURL + "2222",
		Sample: `googleapi: Error 400: At least one of ['node_version', 'image_type', 'updated_node_pool'] must be ` +
			`specified.`,
	},
	{
		Name:     "gke-empty-cluster-update",
		Patterns: []string{`Error 400: Must specify a field to update`},
		Cause: "The provider saw a difference in the cluster, and sent an update with nothing in it. " +
			"That happens when a block is removed, or GKE reports a default that the configuration lacks.",
		Remedy: "Find the block that the plan changes, such as dns_config or master_authorized_networks_config. " +
			"Write it out with the values that the cluster has or is to have, or list it in " +
			"lifecycle.ignore_changes. Upgrade the google provider, which has mended several such cases.",
		SourceURL: gkeProviderIssuesURL + "21948",
		Sample:    `googleapi: Error 400: Must specify a field to update., badRequest`,
	},
	{
		Name:     "gke-default-pool-gone",
		Patterns: []string{`Node pool \W{1,2}default-pool\W{1,2} not found on update`},
		Cause:    "A change in the cluster's own node_config is sent to the default pool, which has been removed.",
		Remedy: "Put node settings on the google_container_node_pool, and add node_config to the cluster's " +
			"lifecycle.ignore_changes. With the module, upgrade it and the provider.",
		SourceURL: gkeProviderIssuesURL + "24069",
		Sample:    `googleapi: Error 400: Node pool "default-pool" not found on update.`,
	},
}
