package signature

import "willapply/internal/diag"

// eksNodeSignatures match errors related to nodes.
var eksNodeSignatures = []Signature{
	// Launch failures precede node registration failures, because EKS reports both in one error.
	{
		Name: "eks-vcpu-quota-reached",
		Patterns: []string{
			`\bVcpuLimitExceeded|MaxSpotInstanceCountExceeded|more vCPU capacity than your current vCPU limit`,
		},
		CapturePatterns: []string{`vCPU limit of (?P<limit>\d+)`},
		Cause: "The instances would exceed the region's vCPU quota for their family, which is {limit|too low}. " +
			"On-demand and Spot instances have separate quotas, and those for GPUs may be 0.",
		Remedy: "Raise it with `aws service-quotas request-service-quota-increase --service-code ec2 --quota-code " +
			"CODE --desired-value N` (L-1216C47A for standard on-demand instances, L-DB2E81BA for G and VT), or " +
			"lower desired_size or choose smaller instance_types. An update needs room for extra nodes.",
		Rules:     []diag.Rule{"eks-vcpu-quota"},
		SourceURL: "https://github.com/klothoplatform/klotho/pull/311",
		Sample: `waiting for EKS Node Group (shop:work) create: AsgInstanceLaunchFailures: ` +
			`Could not launch On-Demand Instances. VcpuLimitExceeded - You have requested more vCPU capacity than ` +
			`your current vCPU limit of 8 allows`,
	},
	{
		Name:     "eks-fleet-quota",
		Patterns: []string{`reached your quota for maximum Fleet Requests`},
		Cause: "The account may make no more EC2 Fleet requests, through which managed node groups launch their " +
			"instances.",
		Remedy: "Delete unused fleets (`aws ec2 describe-fleets`). If there are none, the account itself is " +
			"restricted, as new ones can be: ask AWS Support to lift the limit for this region.",
		SourceURL: eksModuleIssuesURL + "2149",
		Sample: `waiting for EKS Node Group (shop:work) create: AsgInstanceLaunchFailures: ` +
			`You've reached your quota for maximum Fleet Requests for this account. NodeCreationFailure: ` +
			`Instances failed to join the kubernetes cluster`,
	},
	{
		Name:     "eks-free-plan",
		Patterns: []string{`specified instance type is not eligible for Free Tier`},
		Cause:    "The account is on the free plan of AWS, which launches only a few instance types.",
		Remedy: "Set instance_types to one from `aws ec2 describe-instance-types --filters " +
			"Name=free-tier-eligible,Values=true`, such as t3.small or m7i-flex.large, or move the account to the " +
			"paid plan.",
		SourceURL: "https://github.com/RhinoSecurityLabs/cloudgoat/issues/375",
		Sample: `waiting for EKS Node Group (shop:work) create: AsgInstanceLaunchFailures: ` +
			`InvalidParameterCombination - The specified instance type is not eligible for Free Tier.`,
	},
	{
		Name: "eks-no-capacity",
		Patterns: []string{
			`\bInsufficientInstanceCapacity\b|\bUnfulfillableCapacity\b|There is no Spot capacity available`,
		},
		CapturePatterns: []string{`do not have sufficient (?P<type>[\w-]+\.[\w-]+) capacity`},
		Cause: "EC2 has no spare capacity for {type|the instance type} in the zone just now. " +
			"This is not a quota.",
		Remedy: "List several similar instance_types and subnet_ids of more zones, or apply again later. " +
			"For Spot, try capacity_type = \"ON_DEMAND\"; scarce GPU types may need an aws_ec2_capacity_reservation.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/aws/containers-roadmap/issues/2204",
		Sample: `waiting for EKS Node Group (shop:work) create: Could not launch On-Demand Instances. ` +
			`InsufficientInstanceCapacity - We currently do not have sufficient g5.xlarge capacity`,
	},
	{
		Name:     "eks-disk-key-unusable",
		Patterns: []string{`Client\.InvalidKMSKey\.InvalidState|Client\.InternalError: Client error on launch`},
		Cause: "The instances end as they start, most likely because Auto Scaling cannot use the KMS key of their " +
			"disks: the launch template's, or the account's default for EBS.",
		Remedy: "In the key's policy, allow the role AWSServiceRoleForAutoScaling kms:Encrypt, Decrypt, ReEncrypt*, " +
			"GenerateDataKey*, DescribeKey and CreateGrant (key_service_roles_for_autoscaling in the KMS module). " +
			"See too that the key is enabled and in this region; `aws ec2 get-ebs-default-kms-key-id` names the " +
			"default.",
		SourceURL: eksProviderIssuesURL + "39904",
		Sample: `waiting for EKS Node Group (shop:work) create: AsgInstanceLaunchFailures: Termination Reason: ` +
			`Client.InvalidKMSKey.InvalidState: The KMS key provided is in an incorrect state`,
	},
	{
		Name:     "eks-subnet-full",
		Patterns: []string{`InsufficientFreeAddresses`},
		Cause: "A subnet has too few free addresses. With the VPC CNI each pod takes one, and each node holds more " +
			"in reserve.",
		Remedy: "Look at AvailableIpAddressCount in `aws ec2 describe-subnets`. A subnet cannot grow: " +
			"add larger ones to subnet_ids, if need be from an aws_vpc_ipv4_cidr_block_association. " +
			"To free some now, delete unused network interfaces or lower WARM_IP_TARGET in the vpc-cni add-on.",
		Rules:     []diag.Rule{"eks-free-addresses"},
		SourceURL: eksHealthCodesURL,
		Sample: `waiting for EKS Node Group (shop:work) create: InsufficientFreeAddresses: ` +
			`Amazon AutoScaling was unable to launch instances`,
	},
	{
		Name:            "eks-subnet-without-public-addresses",
		Patterns:        []string{`does not automatically assign public IP addresses to instances`},
		CapturePatterns: []string{`Subnets of \[(?P<subnets>[^\]]+)\]`},
		Cause: "The node group lies in a subnet that routes to an internet gateway but gives instances no public " +
			"address ({subnets|see the message}), so they would have no way out.",
		Remedy: "Use private subnets with a route to a NAT gateway, or set map_public_ip_on_launch = true on these. " +
			"If they are meant to be private, check their aws_route_table_association: " +
			"without one, the VPC's main table applies.",
		Rules:     []diag.Rule{"eks-public-subnet-without-addresses"},
		SourceURL: "https://github.com/sassoftware/viya4-iac-aws/issues/271",
		Sample: `Ec2SubnetInvalidConfiguration: One or more Amazon EC2 Subnets of [subnet-0a1b] for node group work ` +
			`does not automatically assign public IP addresses to instances launched into it.`,
	},
	{
		Name: "eks-instance-unsupported",
		Patterns: []string{
			`The requested configuration is currently not supported\. Please check the documentation|\bEc2InstanceTypeDoesNotExist\b|The specified instance type \S+ is not valid`,
		},
		Cause: "EC2 does not offer the instance as it is described. Mostly its type is not available in the region " +
			"or zone, or does not go with a setting of the launch template.",
		Remedy: "Check the type with `aws ec2 describe-instance-type-offerings --location-type availability-zone " +
			"--filters Name=instance-type,Values=TYPE`, and choose another type or other subnets. " +
			"If it is offered, look at ebs_optimized, which older types such as t2 lack, and at the image's " +
			"architecture.",
		Rules:     []diag.Rule{"eks-instance-not-offered", "eks-image-architecture"},
		SourceURL: eksModuleIssuesURL + "1843",
		Sample: `AsgInstanceLaunchFailures: Could not launch On-Demand Instances. Unsupported - The requested ` +
			`configuration is currently not supported. Please check the documentation for supported configurations.`,
	},
	{
		Name:            "eks-nodes-not-ready",
		Patterns:        []string{`Unhealthy nodes in the kubernetes cluster`},
		CapturePatterns: []string{eksNodeGroupPattern},
		Cause: "The nodes of {pool|the group} joined, but never became Ready. Mostly their network plug-in is " +
			"missing or failing.",
		Remedy: "Install vpc-cni before the nodes: in the EKS module, which from version 21 has no built-in copy, " +
			"set before_compute = true on it in addons; otherwise do not let its aws_eks_addon depend on the node " +
			"group. Next, see that the nodes' role or the add-on's has AmazonEKS_CNI_Policy (IPv6 needs its own " +
			"policy), and that the subnets have free addresses. `kubectl -n kube-system logs ds/aws-node` tells " +
			"which.",
		Rules:     []diag.Rule{"eks-nodes-without-network", "eks-role-policies", "eks-existing-role-policies"},
		SourceURL: eksModuleIssuesURL + "3594",
		Sample: `waiting for EKS Node Group (shop:work) create: i-0a1b: NodeCreationFailure: ` +
			`Unhealthy nodes in the kubernetes cluster`,
	},
	{
		Name:            "eks-new-nodes-not-joining",
		Patterns:        []string{`new nodes are not joining (?:the )?node group`},
		CapturePatterns: []string{eksNodeGroupPattern},
		Cause: "The update of {pool|the node group} was given up, because nodes with the new image or launch " +
			"template did not become Ready in time.",
		Remedy: "Look at what changed: user data written for another image (AL2023 uses nodeadm, not bootstrap.sh), " +
			"labels under kubernetes.io that the kubelet refuses, security groups, or a vpc-cni too old for the new " +
			"version. The extra nodes also need vCPU quota, capacity and free addresses: " +
			"see `aws autoscaling describe-scaling-activities`.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"eks-user-data", "eks-node-labels"},
		SourceURL: eksModuleIssuesURL + "3283",
		Sample: `waiting for EKS Node Group (shop:work) version update: NodeCreationFailure: ` +
			`Couldn't proceed with upgrade process as new nodes are not joining node group work`,
	},
	{
		Name:            "eks-nodes-not-joining",
		Patterns:        []string{`NodeCreationFailure: Instances failed to join`},
		CapturePatterns: []string{eksNodeGroupPattern},
		Cause:           "The instances of {pool|the node group} did not register with the cluster.",
		Remedy: "Likeliest first: (1) their subnets have no way out: route 0.0.0.0/0 to a NAT gateway in a public " +
			"subnet, or add endpoints for ec2, ecr.api, ecr.dkr, sts and s3; (2) they cannot reach the API: " +
			"set endpoint_private_access = true, with the VPC's enable_dns_hostnames, and allow 443 in the security " +
			"groups; (3) their role lacks AmazonEKSWorkerNodePolicy, AmazonEC2ContainerRegistryReadOnly or " +
			"AmazonEKS_CNI_Policy; (4) a custom image or user data does not join (enable_bootstrap_user_data in the " +
			"module); (5) the kubelet refuses a label. The SSM runbook AWSSupport-TroubleshootEKSWorkerNode tests an " +
			"instance.",
		Rules: []diag.Rule{
			"eks-no-way-out",
			"eks-nat-in-private-subnet",
			"eks-vpc-dns",
			"eks-public-access-ranges",
			"eks-role-policies",
			"eks-existing-role-policies",
			"eks-user-data",
			"eks-node-labels",
		},
		SourceURL: eksModuleIssuesURL + "2149",
		Sample: `waiting for EKS Node Group (shop:work) create: i-0a1b: NodeCreationFailure: ` +
			`Instances failed to join the kubernetes cluster`,
	},
	{
		Name:            "eks-eviction-failed",
		Patterns:        []string{`PodEvictionFailure`},
		CapturePatterns: []string{eksNodeGroupPattern},
		Cause: "A node of {pool|the group} could not be drained within 15 minutes: a PodDisruptionBudget allows no " +
			"eviction, or a workload that tolerates every taint keeps coming back.",
		Remedy: "Find budgets with 0 allowed disruptions in `kubectl get pdb -A`, and relax them, add replicas or " +
			"mend their failing pods. Or set force_update_version = true on the node group, which ends the pods " +
			"regardless.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/convox/convox/issues/889",
		Sample: `waiting for EKS Node Group (shop:work) version update: PodEvictionFailure: ` +
			`Reached max retries while trying to evict pods from nodes in node group work`,
	},
	{
		Name: "eks-size-outside-bounds",
		Patterns: []string{
			`(?:Minimum capacity \d+|minSize) can't be greater than desired ?size|desired (?:capacity|size) \d+ can't be greater than max|desiredSize is not valid`,
		},
		CapturePatterns: []string{eksNodeGroupPattern},
		Cause: "The node group's desired size would lie outside its minimum and maximum. " +
			"For an existing group that is its live size: the EKS module, like any ignore_changes on it, disregards " +
			"a new desired_size.",
		Remedy: "For an existing group, first run `aws eks update-nodegroup-config --cluster-name {cluster|CLUSTER} " +
			"--nodegroup-name {pool|GROUP} --scaling-config desiredSize=N`, with maxSize if N is above it, then " +
			"apply. For a new one, set min_size <= desired_size <= max_size.",
		Rules:     []diag.Rule{"refused-update", "eks-pool-sizes"},
		SourceURL: eksModuleIssuesURL + "3306",
		Sample: `updating EKS Node Group (shop:work) config: InvalidParameterException: ` +
			`Minimum capacity 3 can't be greater than desired size 2`,
	},
	{
		Name: "eks-image-not-published",
		Patterns: []string{
			`Requested AMI for this version \S+ is not supported|SSM Parameter \(/aws/service/(?:eks/optimized-ami|bottlerocket)/[^)]*\).*(?:couldn't find resource|ParameterNotFound)`,
		},
		CapturePatterns: []string{`(?:this version |optimized-ami/|aws-k8s-)(?P<version>\d+\.\d+)`},
		Cause: "Amazon offers no node image of this type for Kubernetes {version|of this version}. " +
			"Amazon Linux 2 ended with 1.32, and versions out of support lose their images.",
		Remedy: "Set ami_type = \"AL2023_x86_64_STANDARD\", or another AL2023 or BOTTLEROCKET type, and use a " +
			"version from `aws eks describe-cluster-versions`, written in quotes as major and minor number.",
		Rules:     []diag.Rule{"eks-image-ended", "eks-version-not-offered", "eks-version-form"},
		SourceURL: eksModuleIssuesURL + "3487",
		Sample: `reading SSM Parameter ` +
			`(/aws/service/eks/optimized-ami/1.33/amazon-linux-2/recommended/release_version): couldn't find resource`,
	},
	{
		Name:     "eks-release-mismatch",
		Patterns: []string{`Requested (?:Nodegroup )?release version (?P<release>\S+) is (?:invalid|not valid)`},
		Cause: "The image release {release} is not one that EKS accepts for the node group's Kubernetes version and " +
			"image type.",
		Remedy: "Remove release_version (ami_release_version in the EKS module), or change it together with version, " +
			"to a release of that version. Upgrade the cluster first.",
		Rules:     []diag.Rule{"eks-pool-version"},
		SourceURL: eksProviderIssuesURL + "14492",
		Sample:    `InvalidParameterException: Requested Nodegroup release version 1.31.3-20250103 is invalid.`,
	},
	{
		Name:     "eks-image-type-mismatch",
		Patterns: []string{`\[(?P<types>[^\]]+)\] is not a valid instance type for requested amiType (?P<image>\w+)`},
		Cause:    "The image type {image} does not run on {types}. Mostly one is for x86 and the other for ARM.",
		Remedy: "Set ami_type to suit all of instance_types: AL2023_ARM_64_STANDARD for Graviton types such as t4g " +
			"and m7g, AL2023_x86_64_STANDARD for Intel and AMD. If they do agree, check the type's spelling.",
		Rules:     []diag.Rule{"eks-image-architecture"},
		SourceURL: "https://github.com/HHS/simpler-grants-gov/pull/12404",
		Sample: `InvalidParameterException: [m7g.large] is not a valid instance type for requested amiType ` +
			`AL2023_x86_64_STANDARD`,
	},
	{
		Name:     "eks-own-image-with-type",
		Patterns: []string{`cannot specify an AMI Type other than CUSTOM`},
		Cause: "The launch template has its own image_id, and the node group also asks for one of Amazon's image " +
			"types.",
		Remedy: "Remove ami_type, version and release_version from the node group, and let the template's user data " +
			"join the cluster. Or remove image_id, so that EKS picks the image.",
		Rules:     []diag.Rule{"eks-own-image"},
		SourceURL: "https://github.com/rancher/eks-operator/issues/161",
		Sample: `You cannot specify an AMI Type other than CUSTOM, when specifying an image id in your launch ` +
			`template.`,
	},
	{
		Name: "eks-setting-beside-template",
		Patterns: []string{
			`(?P<setting>Disk size) must be specified within the launch template|Cannot specify (?P<setting>instance types) in launch template and API Request`,
		},
		Cause: "The node group has a launch template, and also sets what must then be in one place only: " +
			"{setting}.",
		Remedy: "Replace disk_size with volume_size in the template's block_device_mappings. " +
			"Name the instance type either in the node group's instance_types or in the template's instance_type.",
		Rules:     []diag.Rule{"eks-disk-beside-template", "eks-template-setting"},
		SourceURL: eksModuleIssuesURL + "1386",
		Sample: `creating EKS Node Group (shop:work): InvalidRequestException: Cannot specify instance types in ` +
			`launch template and API Request`,
	},
	{
		Name:     "eks-user-data-not-mime",
		Patterns: []string{`User data was not in the MIME multipart format`},
		Cause: "The launch template names no image, so EKS merges its user data with its own, and for that it must " +
			"be a MIME multi-part document.",
		Remedy: "Build it with data.cloudinit_config (gzip = false). In the EKS module, set " +
			"enable_bootstrap_user_data only together with ami_id, and put scripts in pre_bootstrap_user_data (AL2) " +
			"or cloudinit_pre_nodeadm (AL2023). TOML needs a BOTTLEROCKET ami_type.",
		Rules:     []diag.Rule{"eks-user-data"},
		SourceURL: eksModuleIssuesURL + "1875",
		Sample:    `Ec2LaunchTemplateInvalidConfiguration: User data was not in the MIME multipart format.`,
	},
	{
		Name:      "eks-fargate-busy",
		Patterns:  []string{`currently has Fargate profile (?P<profile>[\w-]+) in status (?:CREATING|DELETING)`},
		Cause:     "A cluster creates or deletes one Fargate profile at a time, and is still busy with {profile}.",
		Remedy:    "Run again. Upgrade the aws provider, or chain the profiles with depends_on.",
		Retry:     RetryLater,
		SourceURL: "https://github.com/terraform-aws-modules/terraform-aws-eks/pull/866",
		Sample: `ResourceInUseException: Cannot create Fargate Profile web because cluster shop currently has ` +
			`Fargate profile system in status CREATING`,
	},
}
