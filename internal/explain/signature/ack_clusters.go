package signature

import "willapply/internal/diag"

// ackClusterSignatures match errors related to names, clusters and networks.
var ackClusterSignatures = []Signature{
	// Name conflicts.
	{
		Name:            "ack-cluster-name-taken",
		Patterns:        []string{`ClusterNameAlreadyExist\b|cluster name \S+ already exist in your clusters`},
		CapturePatterns: []string{`cluster name (?P<name>\S+) already`},
		Cause: "The account already has a cluster called {name|the same}. Often an earlier apply left it, failed or " +
			"outside the state, or it is still being deleted.",
		Remedy: "Find it with `aliyun cs DescribeClustersV1`. Import it by its id, delete it and wait until it is " +
			"gone, or change name. With create_before_destroy, use name_prefix.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"ack-name-in-account", "replacement-keeps-name"},
		SourceURL: ackProviderSourceURL + "resource_alicloud_cs_edge_kubernetes.go",
		Sample:    `Code: ClusterNameAlreadyExist Message: cluster name shop already exist in your clusters`,
	},
	{
		Name:     "ack-pool-name-taken",
		Patterns: []string{`nodepool name (?P<name>\S+) is already exist`},
		Cause: "The cluster already has a pool called {name}: the one that create_before_destroy is replacing, or " +
			"one that a failed apply left.",
		Remedy: "Give the new pool another node_pool_name (name in old releases), or drop create_before_destroy, " +
			"which the pool also inherits from what depends on it. Import a leftover as CLUSTER_ID:POOL_ID, or " +
			"delete it.",
		Rules:     []diag.Rule{"replacement-keeps-name"},
		SourceURL: ackIssuesURL + "6502",
		Sample:    `Code: InvalidParameter.Name Message: nodepool name apps is already exist in cluster c1a2.`,
	},
	{
		Name:     "ack-ram-entity-exists",
		Patterns: []string{`EntityAlreadyExists\.(?P<kind>Role|Policy|User|Group)\b`},
		Cause: "The account already has this RAM {kind}, or this attachment to it. RAM names hold across regions, " +
			"and ACK's service roles are there once anyone has granted them, in the console or from another state.",
		Remedy: "Leave service roles that exist out of this configuration, since a destroy would take them from " +
			"every cluster. Otherwise import it (a role by its name, an attachment as role:POLICY:System:ROLE), or " +
			"choose another name.",
		Rules:     []diag.Rule{"ack-name-in-account"},
		SourceURL: ackProviderSourceURL + "resource_alicloud_ram_user_group_attachment.go",
		Sample:    `Resource alicloud_ram_role CreateRole Failed!!! Code: EntityAlreadyExists.Role`,
	},
	{
		Name:     "ack-key-pair-exists",
		Patterns: []string{`\bKeyPair\.AlreadyExist`},
		Cause:    "The region already has a key pair by this name, and it is not in the state.",
		Remedy: "Import it by its name into alicloud_ecs_key_pair, change key_pair_name, or drop the resource and " +
			"give the name to the pool's key_name.",
		Rules:     []diag.Rule{"ack-name-in-account"},
		SourceURL: ackECSReferenceURL + "SSH%20key%20pairs/CreateKeyPair.md",
		Sample:    `Code: KeyPair.AlreadyExist Message: The key pair already exist.`,
	},
	{
		Name:     "ack-log-project-exists",
		Patterns: []string{`\bProjectAlreadyExist\b`, ackOriginPattern},
		Cause: "The name of the Log Service project is taken. These names are shared by all accounts, and a deleted " +
			"cluster may leave its project behind.",
		Remedy: "Add the account's id or a random suffix to project_name in alicloud_log_project, or import the " +
			"project if it is yours.",
		SourceURL: "https://www.alibabacloud.com/help/en/sls/api-createproject",
		Sample:    `Resource alicloud_log_project CreateProject Failed!!! Code: ProjectAlreadyExist`,
	},

	// Clusters and networks.
	{
		Name:     "ack-version-not-offered",
		Patterns: []string{`no ros component exists|InvalidKubernetesVersion`},
		CapturePatterns: []string{
			`clusterType: \w+, version: (?P<version>[\w.-]*\w)`,
			`specified KubernetesVersion (?P<version>\S+)`,
		},
		Cause: "ACK does not create this kind of cluster with the version {version|that was given}. " +
			"Either it is not written in full, as in 1.35.7-aliyun.1, or that release has been withdrawn.",
		Remedy: "Set version to one that `aliyun cs DescribeKubernetesVersionMetadata --Region REGION " +
			"--ClusterType ManagedKubernetes` or the data source alicloud_cs_kubernetes_version lists, " +
			"or omit it to get the newest.",
		Rules:     []diag.Rule{"ack-version-form", "ack-version-offered"},
		SourceURL: ackDocsURL + "cs_managed_kubernetes.html.markdown",
		Sample:    `code: 400, no ros component exists. clusterType: ManagedKubernetes, version: 1.31`,
	},
	{
		Name:     "ack-cluster-quota-used",
		Patterns: []string{`QuotaExceed(ed)?\.Cluster\b`, ackOriginPattern},
		Cause: "The account has as many clusters of this kind as its quota allows. It may have only two managed " +
			"Basic ones, and failed clusters may still be there.",
		Remedy: `Delete unused and failed clusters, set cluster_spec = "ack.pro.small", or ask for more in Quota ` +
			`Center.`,
		Rules:     []diag.Rule{"ack-cluster-quota"},
		SourceURL: "https://github.com/alibabacloud-go/cs-20151215/blob/master/client/describe_user_quota_response_body_model.go",
		Sample:    `SDKError: StatusCode: 400 Code: QuotaExceeded.Cluster`,
	},
	{
		Name:     "ack-cluster-busy",
		Patterns: []string{`cannot operate cluster where state is (?P<state>\w+)`},
		Cause: "ACK takes no such call while the cluster is {state}. Often another pool of the same run is being " +
			"created or resized.",
		Remedy: "Wait until the cluster is running, and apply again. Chain the pools with depends_on, or use " +
			"-parallelism=1. A cluster that has failed does not recover: read its Cluster Tasks tab in the console.",
		Retry:     RetryMaybe,
		SourceURL: ackIssuesURL + "3833",
		Sample:    `Code: InvalidStatus.Forbidden Message: cannot operate cluster where state is scaling`,
	},
	{
		Name:     "ack-cluster-gone",
		Patterns: []string{`\bErrorClusterNotFound\b`},
		Cause: "ACK has no cluster with this id for the provider's account and region. " +
			"The provider points elsewhere, or the cluster was deleted.",
		Remedy: "Check the provider's region and credentials, and cluster_id. If the cluster is gone for good, take " +
			"its pools and add-ons out with `terraform state rm`.",
		SourceURL: ackProviderSourceURL + "service_alicloud_cs.go",
		Sample:    `SDKError: StatusCode: 404 Code: ErrorClusterNotFound`,
	},
	{
		Name:     "ack-addon-unknown",
		Patterns: []string{`\bAddonNotFound\b`, ackOriginPattern},
		Cause:    "ACK has no add-on by this name for the cluster's kind and version, or it is not installed.",
		Remedy: "Take name and version from the data source alicloud_cs_kubernetes_addons for this cluster. " +
			"Names are case-sensitive.",
		SourceURL: ackProviderSourceURL + "service_alicloud_cs.go",
		Sample:    `Resource alicloud_cs_kubernetes_addon DescribeAddon Failed!!! Code: AddonNotFound`,
	},
	{
		Name:     "ack-vswitch-overlaps",
		Patterns: []string{`InvalidCidrBlock\.Overlapped`},
		Cause: "The vSwitch's range overlaps another in the VPC: one of this configuration, one that an earlier run " +
			"left, or the one that it replaces.",
		Remedy: "List the ranges with `aliyun vpc DescribeVSwitches --VpcId ID`. Give cidr_block a free one, for " +
			"example with cidrsubnet and a different index for each, or import the vSwitch that has it.",
		Rules:     []diag.Rule{"ack-vswitch-range-taken"},
		SourceURL: "https://alibabacloud.com/help/en/vpc/developer-reference/api-vpc-2016-04-28-createvswitch",
		Sample:    `Resource alicloud_vswitch CreateVSwitch Failed!!! Code: InvalidCidrBlock.Overlapped`,
	},
	{
		Name:     "ack-network-range-invalid",
		Patterns: []string{`InvalidCidrBlock`, ackOriginPattern},
		Cause: "The range is refused. Most often a vSwitch's range lies outside its VPC's; " +
			"or it has the wrong size, or is that of a route.",
		Remedy: "Derive the vSwitch's cidr_block from the VPC's with cidrsubnet, also where a module has defaults " +
			"for one of them. A vSwitch is from /16 to /29, and a VPC from /8 to /28.",
		Rules:     []diag.Rule{"ack-network-size"},
		SourceURL: "https://alibabacloud.com/help/en/vpc/developer-reference/api-vpc-2016-04-28-createvswitch",
		Sample:    `Resource alicloud_vswitch CreateVSwitch Failed!!! Code: InvalidCidrBlock.Malformed`,
	},
	{
		Name:     "ack-network-not-found",
		Patterns: []string{`Invalid(?P<kind>VSwitch|Vpc|SecurityGroup)Id\.NotFound`, ackOriginPattern},
		Cause: "The {kind} that is named by its id is not in the provider's account and region. " +
			"The region differs, the id is wrong or empty, or the object was deleted.",
		Remedy: "Check the provider's region, also in modules that have a region variable of their own. " +
			"Take vswitch_ids, vpc_id and security_group_ids from resources or data sources, and not from copied ids.",
		Rules:     []diag.Rule{"ack-network-exists"},
		SourceURL: ackNATReferenceURL + "SNAT%20table/CreateSnatEntry.md",
		Sample:    `SDKError: Code: InvalidVSwitchId.NotFound Message: The specified virtual switch does not exists.`,
	},
	{
		Name: "ack-zone-unusable",
		Patterns: []string{
			`InvalidZoneId|[ "]ZoneNotSupported|Zone\.NotOpen|OperationDenied\.ZoneNotAllowed|InvalidVpcZone\.NotSupported`,
			ackOriginPattern,
		},
		Cause: "The zone is not one of the provider's region, or does not offer this product to the account.",
		Remedy: "Take the vSwitch's zone_id from the data source alicloud_zones, or from " +
			"alicloud_enhanced_nat_available_zones for a NAT gateway, and check the provider's region. " +
			"Give a cluster vswitch_ids, and not availability_zone.",
		Rules:     []diag.Rule{"ack-vswitch-place", "ack-zone-offered"},
		SourceURL: ackIssuesURL + "1097",
		Sample:    `&common.Error{Code:"ZoneNotSupported"}`,
	},
	{
		Name:     "ack-nat-kind-ended",
		Patterns: []string{`NormalInventoryNotEnough|inventory of standard NAT gateway`},
		Cause:    "The call asks for a standard NAT gateway, which is no longer sold.",
		Remedy: `Set nat_type = "Enhanced" and vswitch_id on alicloud_nat_gateway, and drop specification. ` +
			`Upgrade a module or provider that has no such arguments.`,
		Rules:     []diag.Rule{"ack-nat-kind"},
		SourceURL: ackNATReferenceURL + "NAT%20Gateway/CreateNatGateway.md",
		Sample:    `Code: OperationFailed.NormalInventoryNotEnough`,
	},
	{
		Name:     "ack-snat-address-unbound",
		Patterns: []string{`InvalidSnatIp\.NotFound|EIP_NOT_IN_GATEWAY`},
		Cause: "The address in snat_ip is not associated with the NAT gateway, or not yet: " +
			"a reference to the EIP alone does not wait for the association.",
		Remedy: "Add an alicloud_eip_association of the EIP and the gateway, and give alicloud_snat_entry a " +
			"depends_on to it.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"ack-snat-entry"},
		SourceURL: ackNATReferenceURL + "SNAT%20table/CreateSnatEntry.md",
		Sample:    `Code: InvalidSnatIp.NotFound Message: Specified SnatIp does not found on the NAT Gateway`,
	},
	{
		Name:     "ack-snat-entry-exists",
		Patterns: []string{`Forbidden\.SourceVSwitchId\.Duplicated|conflicts with an existing SNAT entry`},
		Cause: "The vSwitch already has an SNAT entry. ACK makes its own when new_nat_gateway is true, as it is by " +
			"default; or two entries name one vSwitch.",
		Remedy: "Set new_nat_gateway = false on the cluster when you declare the gateway yourself. " +
			"Keep one alicloud_snat_entry for each source_vswitch_id, and import or delete the one that exists.",
		Rules:     []diag.Rule{"ack-snat-entry"},
		SourceURL: ackNATReferenceURL + "SNAT%20table/CreateSnatEntry.md",
		Sample:    `Code: Forbidden.SourceVSwitchId.Duplicated`,
	},
}
