package signature

import "willapply/internal/diag"

// eksClusterSignatures match errors related to clusters, add-ons and cluster access.
var eksClusterSignatures = []Signature{
	// Cluster creation and updates.
	{
		Name:     "eks-version-unsupported",
		Patterns: []string{`InvalidParameterException.*unsupported Kubernetes version`},
		Cause: "EKS does not offer that Kubernetes version in the region: it is retired, not yet released there, or " +
			"wrongly written.",
		Remedy: "Choose one from `aws eks describe-cluster-versions`, and set it as version (kubernetes_version in " +
			"the EKS module, cluster_version before its version 21). Quote it and leave out the patch number: " +
			"the number 1.30 becomes 1.3.",
		Rules:     []diag.Rule{"eks-version-not-offered", "eks-version-form"},
		SourceURL: eksProviderIssuesURL + "40827",
		Sample:    `creating EKS Cluster (shop): InvalidParameterException: unsupported Kubernetes version`,
	},
	{
		Name:     "eks-version-jump",
		Patterns: []string{`Unsupported Kubernetes minor version update from (?P<from>\d+\.\d+) to (?P<to>\d+\.\d+)`},
		Cause: "The cluster runs {from}, and EKS does not take it to {to}: an upgrade goes up one minor version at a " +
			"time.",
		Remedy: "Apply each minor version in turn, upgrading nodes and add-ons between the steps. " +
			"If {to} is the lower one, the cluster was upgraded outside Terraform, or an unquoted version lost its " +
			"last zero: set the version to \"{from}\".",
		Rules:     []diag.Rule{"refused-update", "eks-version-form"},
		SourceURL: eksModuleIssuesURL + "2607",
		Sample:    `InvalidParameterException: Unsupported Kubernetes minor version update from 1.30 to 1.32`,
	},
	{
		Name: "eks-nodes-behind",
		Patterns: []string{
			`Nodegroups? (?P<pools>.{1,200}?) must be updated to match cluster version (?P<version>\d+\.\d+)`,
		},
		Cause: "The control plane cannot be upgraded while the nodes of {pools} are older than its {version}.",
		Remedy: "Set the cluster's version back to \"{version}\", set version = \"{version}\" on those node groups " +
			"and apply; then upgrade the cluster. A group with a custom image needs a newer image in its launch " +
			"template.",
		Rules:     []diag.Rule{"refused-update", "eks-pool-version"},
		SourceURL: eksProviderIssuesURL + "19478",
		Sample: `InvalidParameterException: Nodegroups work must be updated to match cluster version 1.31 before ` +
			`updating cluster version`,
	},
	{
		Name: "eks-busy",
		Patterns: []string{
			`ResourceInUseException.*(?:currently has (?:an )?update .{0,40}in progress|Nodegroup cannot be updated as it is currently not in Active State)`,
		},
		CapturePatterns: []string{`because cluster (?P<cluster>[\w-]+)`},
		Cause: "The cluster or node group is not active: another update is running, or the group is " +
			"degraded.",
		Remedy: "Wait with `aws eks wait cluster-active --name {cluster|CLUSTER}` and apply again. " +
			"If two resources of one run collide, order them with depends_on. For a degraded group, mend what `aws " +
			"eks describe-nodegroup` lists under health.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/elastic/cloudbeat/issues/3093",
		Sample: `ResourceInUseException: Cannot VersionUpdate because cluster shop currently has update 1a2b in ` +
			`progress`,
	},
	{
		Name: "eks-update-without-change",
		Patterns: []string{
			`No changes needed for (?:EKS Auto Mode|the logging config)|Cluster is already at the desired configuration`,
		},
		Cause: "The provider sent an update that changes nothing, which EKS refuses. The state is behind the " +
			"cluster, or the provider takes an absent setting and a disabled one for different.",
		Remedy: "Plan again, with refresh. If the difference stays, upgrade the aws provider and the EKS module " +
			"(`terraform init -upgrade`), or write the setting as the cluster has it. As a last resort, put it in " +
			"ignore_changes.",
		Retry:     RetryMaybe,
		SourceURL: eksModuleIssuesURL + "3528",
		Sample: `updating EKS Cluster (shop) compute config: InvalidRequestException: No changes needed for EKS Auto ` +
			`Mode configuration provided`,
	},
	{
		Name:     "eks-zone-unsupported",
		Patterns: []string{`UnsupportedAvailabilityZoneException`},
		CapturePatterns: []string{
			`because (?:EKS does not support creating control plane instances in )?(?P<zone>[a-z]+(?:-[a-z]+)+-\d[a-z])`,
			`these availability zones: (?P<zones>[a-z0-9-]+(?:, [a-z0-9-]+)*)`,
		},
		Cause: "EKS cannot place a control plane in {zone|the zone of one of the subnets}.",
		Remedy: "Keep vpc_config.subnet_ids (control_plane_subnet_ids in the EKS module) to subnets in {zones|the " +
			"zones that the message lists}. If a data source finds them, filter it by availability-zone. " +
			"Nodes may still use the other zone.",
		Rules:     []diag.Rule{"eks-zone-without-control-plane", "eks-listed-subnets"},
		SourceURL: "https://github.com/awsdocs/amazon-eks-user-guide/blob/011155f0c0d6d93600e57058e0745c2d0fc52ed7/doc_source/troubleshooting.md",
		Sample: `UnsupportedAvailabilityZoneException: Cannot create cluster 'shop' because us-east-1e, the targeted ` +
			`availability zone, does not currently have sufficient capacity to support the cluster. ` +
			`Retry and choose from these availability zones: us-east-1a, us-east-1b`,
	},
	{
		Name:     "eks-subnets-in-one-zone",
		Patterns: []string{`Subnets specified must be in at least two different AZs`},
		Cause:    "The cluster's subnets do not span two availability zones.",
		Remedy: "Give vpc_config.subnet_ids subnets of two or more zones. Set availability_zone on each aws_subnet: " +
			"without it AWS chooses, and may choose the same.",
		Rules:     []diag.Rule{"eks-one-zone"},
		SourceURL: "https://github.com/WesleyCharlesBlake/terraform-aws-eks/issues/41",
		Sample:    `InvalidParameterException: Subnets specified must be in at least two different AZs`,
	},
	{
		Name:     "eks-subnets-of-other-vpc",
		Patterns: []string{`Specified subnets must belong to cluster's vpc`},
		Cause:    "A subnet is in another VPC than the cluster.",
		Remedy: "Take subnet_ids from the VPC that `aws eks describe-cluster` shows under resourcesVpcConfig. " +
			"A data source that finds them needs a vpc-id filter.",
		Rules:     []diag.Rule{"eks-other-vpc"},
		SourceURL: "https://github.com/rancher/rancher/issues/28144",
		Sample:    `InvalidParameterException: Specified subnets must belong to cluster's vpc vpc-0a1b`,
	},
	{
		Name:     "eks-subnet-range-taken",
		Patterns: []string{`InvalidSubnet\.Conflict: The CIDR '(?P<range>[^']+)' conflicts`},
		Cause:    "The range {range} overlaps a subnet that the VPC already has.",
		Remedy: "Find it with `aws ec2 describe-subnets --filters Name=vpc-id,Values=VPC`, and import it or choose a " +
			"free range. If this run moves the range from one subnet to another, remove the old one in an apply of " +
			"its own.",
		Rules:     []diag.Rule{"eks-subnet-range-taken"},
		SourceURL: "https://github.com/awslabs/benchmark-ai/pull/90",
		Sample:    `creating EC2 Subnet: InvalidSubnet.Conflict: The CIDR '10.4.0.0/20' conflicts with another subnet`,
	},
	{
		Name:            "eks-subnet-zone-invalid",
		Patterns:        []string{`Value \((?P<zone>[\w-]+)\) for parameter availabilityZone(?:Id)? is invalid`},
		CapturePatterns: []string{`following availability zones: (?P<zones>[a-z0-9-]+(?:, [a-z0-9-]+)*)`},
		Cause:           "The account cannot make subnets in {zone} in the provider's region.",
		Remedy: "Use {zones|a zone that the message lists}, or take the names from data.aws_availability_zones. " +
			"If the zone is of another region, check the provider's region. availability_zone_id takes an id such as " +
			"euw1-az1, not a name.",
		Rules:     []diag.Rule{"eks-zone-outside-region"},
		SourceURL: "https://github.com/TheSudoYT/terraform-aws-palworld/issues/9",
		Sample: `InvalidParameterValue: Value (us-east-1a) for parameter availabilityZone is invalid. ` +
			`Subnets can currently only be created in the following availability zones: eu-west-1a, eu-west-1b.`,
	},
	{
		Name:     "eks-auto-mode-half-set",
		Patterns: []string{`storage_config\.block_storage\.enabled must all be set to either true or false`},
		Cause:    "The three switches of Auto Mode do not agree.",
		Remedy: "Give compute_config.enabled, kubernetes_network_config.elastic_load_balancing.enabled and " +
			"storage_config.block_storage.enabled the same value. To turn it off, write false in all three rather " +
			"than remove the blocks. If the EKS module sets them, upgrade it and the aws provider.",
		Rules:     []diag.Rule{"eks-auto-mode"},
		SourceURL: eksModuleIssuesURL + "3268",
		Sample: `compute_config.enabled, kubernetes_networking_config.elastic_load_balancing.enabled, and ` +
			`storage_config.block_storage.enabled must all be set to either true or false`,
	},
	{
		Name:     "eks-update-without-type",
		Patterns: []string{`The type for cluster update was not provided`},
		Cause: "The provider sent an update in which EKS finds nothing to change. This is seen when Auto Mode is off " +
			"and the plan adds or removes its blocks.",
		Remedy: "Upgrade the aws provider and the EKS module. Otherwise write the blocks that the plan shows as " +
			"changed as `aws eks describe-cluster` has them, or put them in ignore_changes.",
		SourceURL: eksModuleIssuesURL + "3457",
		Sample: `updating EKS Cluster (shop) compute config: InvalidParameterException: ` +
			`The type for cluster update was not provided.`,
	},
	{
		Name: "eks-cluster-not-found",
		Patterns: []string{
			`No cluster found for name: (?P<cluster>[\w-]+)|reading EKS Cluster \((?P<cluster>[\w-]+)\): couldn't find resource`,
		},
		Cause: "The provider's account and region have no cluster {cluster}, or not yet: " +
			"a data source whose name is known is read during the plan.",
		Remedy: "If this configuration makes the cluster, drop data.aws_eks_cluster and use the resource's " +
			"attributes, or the module's cluster_endpoint and cluster_certificate_authority_data; " +
			"take cluster_name from the resource, so that it is waited for. Otherwise check name, region and profile " +
			"with `aws eks list-clusters`.",
		Rules:     []diag.Rule{"eks-existing-cluster"},
		SourceURL: eksModuleIssuesURL + "2414",
		Sample:    `reading EKS Cluster (shop): couldn't find resource with data.aws_eks_cluster.this`,
	},

	// Add-ons.
	{
		Name:            "eks-addon-conflicts",
		Patterns:        []string{`\bConfigurationConflict: (?:Conflicts found|Apply failed)`},
		CapturePatterns: []string{eksAddonPattern},
		Cause: "Objects of the add-on {addon|in question} are already in the cluster with other values: " +
			"the cluster's built-in copy, a Helm release or a manual change.",
		Remedy: "Set resolve_conflicts_on_create = \"OVERWRITE\" and resolve_conflicts_on_update = \"OVERWRITE\" on " +
			"the add-on; the EKS module's default for the first is NONE from version 21. " +
			"First move settings that you want to keep into configuration_values.",
		Rules:     []diag.Rule{"eks-addon-conflict"},
		SourceURL: eksModuleIssuesURL + "2829",
		Sample: `waiting for EKS Add-On (shop:vpc-cni) create: ConfigurationConflict: Conflicts found when trying to ` +
			`apply.`,
	},
	{
		Name: "eks-storage-addon-unhealthy",
		Patterns: []string{
			`EKS Add-On \([\w-]+:(?P<addon>aws-e[bf]s-csi-driver)\)`,
			`last state: '(?:DEGRADED|CREATING)'|unexpected state 'DEGRADED'|InsufficientNumberOfReplicas`,
		},
		Cause: "The pods of {addon} did not become ready: their controller has no AWS credentials, or there is no " +
			"node for them.",
		Remedy: "Give the add-on a role with AmazonEBSCSIDriverPolicy (AmazonEFSCSIDriverPolicy for EFS) through " +
			"service_account_role_arn, or pod_identity_association with the eks-pod-identity-agent add-on. " +
			"Pods cannot borrow the node's role at a metadata hop limit of 1, the EKS module's default from version " +
			"21. If `kubectl -n kube-system get pods` shows them Pending, add depends_on to the node group, and " +
			"check its taints and size.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"eks-addon-before-nodes", "eks-pod-identity-agent", "eks-web-identity-trust"},
		SourceURL: eksModuleIssuesURL + "2596",
		Sample: `waiting for EKS Add-On (shop:aws-ebs-csi-driver) create: timeout while waiting for state to become ` +
			`'ACTIVE' (last state: 'DEGRADED', timeout: 20m0s)`,
	},
	{
		Name: "eks-addon-unhealthy",
		Patterns: []string{
			eksAddonPattern,
			`last state: '(?:DEGRADED|CREATING)'|unexpected state 'DEGRADED'|InsufficientNumberOfReplicas`,
		},
		Cause: "The pods of the add-on {addon} did not become ready in time, mostly because no node can take them.",
		Remedy: "Create it after the nodes: depends_on the node group, and no before_compute in the EKS module. " +
			"If there are nodes, look for taints that it does not tolerate, instances too small for more pods, or a " +
			"failing vpc-cni. On Fargate, CoreDNS needs a profile for kube-system. `aws eks describe-addon " +
			"--cluster-name {cluster} --addon-name {addon}` lists the issues.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"eks-addon-before-nodes"},
		SourceURL: eksModuleIssuesURL + "1838",
		Sample: `waiting for EKS Add-On (shop:coredns) create: timeout while waiting for state to become 'ACTIVE' ` +
			`(last state: 'DEGRADED', timeout: 20m0s)`,
	},
	{
		Name: "eks-addon-unavailable",
		Patterns: []string{
			`Addon (?:\S+ )?specified is not supported|EKS Add-On version info \((?P<addon>[\w-]+), [\d.]+\): empty result`,
		},
		CapturePatterns: []string{eksAddonPattern},
		Cause: "EKS does not offer the add-on {addon|of that name}, or that version of it, for the cluster's " +
			"Kubernetes version.",
		Remedy: "Check the name and choose addon_version from `aws eks describe-addon-versions --addon-name " +
			"{addon|NAME} --kubernetes-version VERSION`, or take it from data.aws_eks_addon_version. " +
			"In an upgrade, the cluster goes first. What is not in that catalogue is installed with helm_release.",
		Rules:     []diag.Rule{"eks-addon-version", "eks-addon-not-offered", "eks-addon-name"},
		SourceURL: eksProviderIssuesURL + "33385",
		Sample: `creating EKS Add-On (shop:coredns): InvalidParameterException: Addon version specified is not ` +
			`supported`,
	},
	{
		Name:            "eks-addon-values",
		Patterns:        []string{`ConfigurationValue provided in request is not supported`},
		CapturePatterns: []string{eksAddonPattern, `\[\$\.(?P<key>[^\s:]+):`},
		Cause: "In configuration_values, {key|a key} does not fit the schema of this version of the add-on, which is " +
			"narrower than its Helm chart's values.",
		Remedy: "Compare names, nesting and types with `aws eks describe-addon-configuration --addon-name " +
			"{addon|NAME} --addon-version VERSION`. The values under vpc-cni's env are strings, also \"true\" and " +
			"\"1\".",
		SourceURL: "https://github.com/aws/containers-roadmap/issues/2216",
		Sample: `updating EKS Add-On (shop:coredns): InvalidParameterException: ConfigurationValue provided in ` +
			`request is not supported: Json schema validation failed with error: [$.replicas: ` +
			`is not defined in the schema]`,
	},

	// Cluster access.
	{
		Name:            "eks-access-entry-taken",
		Patterns:        []string{`specified access entry resource is already in use`},
		CapturePatterns: []string{eksAccessEntryPattern},
		Cause: "The cluster already has an access entry for {principal|the principal}. " +
			"EKS makes those of its creator and of the roles of managed nodes itself.",
		Remedy: "Declare each principal once. In the EKS module, enable_cluster_creator_admin_permissions adds " +
			"whoever runs Terraform: turn it off if access_entries has that role too; self-managed groups or " +
			"Karpenter that share a role need create_access_entry = false. Adopt an entry that EKS made with " +
			"`terraform import ADDRESS {cluster|CLUSTER}:{principal|ARN}`.",
		Rules:     []diag.Rule{"eks-access-entry-exists", "eks-declared-twice"},
		SourceURL: eksModuleIssuesURL + "2968",
		Sample: `creating EKS Access Entry (shop:arn:aws:iam::111122223333:role/admin): ResourceInUseException: ` +
			`The specified access entry resource is already in use on this cluster.`,
	},
	{
		Name: "eks-access-principal-invalid",
		Patterns: []string{
			`specified principalArn is invalid|principalArn parameter format is not valid|principalArn value of a Service Linked Role`,
		},
		CapturePatterns: []string{eksAccessEntryPattern},
		Cause: "EKS does not accept {principal|the principal_arn}: it must be an IAM role or user that exists, and " +
			"neither a session nor a service-linked role.",
		Remedy: "Use the ARN from `aws iam get-role --role-name NAME`, with its path: a role of Identity Center lies " +
			"under aws-reserved/sso.amazonaws.com/. For an assumed-role ARN, take issuer_arn of " +
			"data.aws_iam_session_context. A role made seconds ago needs only another apply.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"eks-access-principal"},
		SourceURL: eksModuleIssuesURL + "2969",
		Sample: `creating EKS Access Entry (shop:arn:aws:iam::111122223333:role/admin): InvalidParameterException: ` +
			`The specified principalArn is invalid: invalid principal.`,
	},
	{
		Name:     "eks-access-entries-off",
		Patterns: []string{`cluster's authentication mode must be set to one of`},
		Cause:    "The cluster's authentication mode is CONFIG_MAP, in which it has no access entries.",
		Remedy: "Set authentication_mode = \"API_AND_CONFIG_MAP\" in its access_config; this cannot be undone. " +
			"If this run makes that change, the entry came too early: apply again.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"eks-access-entry-mode"},
		SourceURL: "https://github.com/aws-ia/terraform-aws-eks-blueprints/issues/1877",
		Sample: `InvalidRequestException: The cluster's authentication mode must be set to one of [API, ` +
			`API_AND_CONFIG_MAP] to perform this operation.`,
	},
	{
		Name:     "eks-creator-needed",
		Patterns: []string{`bootstrapClusterCreatorAdminPermissions must be true`},
		Cause: "A new cluster in the mode CONFIG_MAP must make its creator an administrator. " +
			"From version 20 the EKS module never does that.",
		Remedy: "Set authentication_mode = \"API_AND_CONFIG_MAP\" or \"API\". On a plain aws_eks_cluster, " +
			"bootstrap_cluster_creator_admin_permissions = true also does.",
		Rules:     []diag.Rule{"eks-config-map-mode"},
		SourceURL: eksModuleIssuesURL + "3026",
		Sample: `InvalidParameterException: bootstrapClusterCreatorAdminPermissions must be true if cluster ` +
			`authentication mode is set to CONFIG_MAP`,
	},
	{
		Name:     "eks-access-entry-missing",
		Patterns: []string{`The specified principalArn could not be found`},
		Cause:    "The cluster has no access entry for the principal, or not yet.",
		Remedy: "Declare an aws_eks_access_entry for it, and take the association's principal_arn from that " +
			"resource, so that the entry is made first.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"eks-access-entry-not-awaited"},
		SourceURL: eksModuleIssuesURL + "3024",
		Sample: `creating EKS Access Policy Association: ResourceNotFoundException: The specified principalArn could ` +
			`not be found.`,
	},
	{
		Name:     "eks-authentication-mode-step",
		Patterns: []string{`Unsupported authentication mode update from (?P<from>\w+) to (?P<to>\w+)`},
		Cause: "The authentication mode cannot go from {from} to {to}. It moves only from CONFIG_MAP to " +
			"API_AND_CONFIG_MAP to API, one step at a time.",
		Remedy: "Set authentication_mode = \"{from}\", as the cluster has it. To get from CONFIG_MAP to API, apply " +
			"API_AND_CONFIG_MAP first and create the access entries.",
		SourceURL: "https://github.com/pulumi/pulumi-eks/issues/1493",
		Sample:    `InvalidParameterException: Unsupported authentication mode update from CONFIG_MAP to API`,
	},
	{
		Name:     "eks-aws-auth-taken",
		Patterns: []string{`configmaps "aws-auth" already exists`},
		Cause: "The aws-auth config map exists already: EKS makes it with the first managed node group or Fargate " +
			"profile.",
		Remedy: "Manage its content with kubernetes_config_map_v1_data and force = true (in the EKS module, " +
			"manage_aws_auth_configmap without create_aws_auth_configmap), keeping the nodes' roles in it, or run " +
			"`terraform import ADDRESS kube-system/aws-auth`. See too that the kubernetes provider points at this " +
			"cluster. With aws_eks_access_entry the map is not needed.",
		Rules:     []diag.Rule{"eks-auth-map-exists"},
		SourceURL: eksModuleIssuesURL + "852",
		Sample:    `configmaps "aws-auth" already exists`,
	},
	{
		Name:     "eks-aws-auth-missing",
		Patterns: []string{`The config ?map "aws-auth" does not exist`},
		Cause: "The aws-auth config map was not found: the kubernetes provider does not reach this cluster, or no " +
			"managed node group or Fargate profile has made it yet.",
		Remedy: "Give the kubernetes provider the cluster's host, cluster_ca_certificate and an exec block for `aws " +
			"eks get-token`, and see that the endpoint is reachable from here. Wait for the node group with " +
			"depends_on; with only self-managed nodes set create_aws_auth_configmap = true. " +
			"In authentication_mode API, use aws_eks_access_entry instead.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"unreachable-cluster"},
		SourceURL: "https://github.com/hashicorp/terraform-provider-kubernetes/issues/1720",
		Sample:    `The configmap "aws-auth" does not exist`,
	},
	{
		Name:     "eks-outpost-access",
		Patterns: []string{`Local Amazon EKS cluster only supports .*AccessConfig`},
		Cause:    "A local cluster on Outposts takes only the access settings that the message names.",
		Remedy: "In access_config, set authentication_mode = \"CONFIG_MAP\" and " +
			"bootstrap_cluster_creator_admin_permissions = true.",
		SourceURL: "https://github.com/terraform-aws-modules/terraform-aws-eks/issues/2925",
		Sample: `InvalidParameterException: Local Amazon EKS cluster only supports authenticationMode=CONFIG_MAP for ` +
			`AccessConfig.`,
	},
}
