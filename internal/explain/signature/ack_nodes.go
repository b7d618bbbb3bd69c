package signature

import "willapply/internal/diag"

// ackNodeSignatures match errors related to nodes.
var ackNodeSignatures = []Signature{
	{
		Name: "ack-instances-sold-out",
		Patterns: []string{
			`InstanceTypeNoStock|DiskTypeNoStock|OperationDenied\.NoStock|Zone\.NotOnSale|NodepoolScaleFailed\.PartialSuccess`,
		},
		Cause: "ECS has too few instances or disks of these types in the zones of the vSwitches.",
		Remedy: "List several instance_types, and vswitch_ids in several zones. The data source " +
			"alicloud_instance_types shows what a zone has. For DiskTypeNoStock, change system_disk_category.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"ack-instance-offered"},
		SourceURL: ackScalingGuideURL,
		Sample:    `Code: RecommendEmpty.InstanceTypeNoStock`,
	},
	{
		Name: "ack-disk-category-refused",
		Patterns: []string{
			`Invalid(System|Data)?DiskCategory\b|ZoneSystemCategoryNotMatch|NotSupportSnapshotEncrypted\.DiskCategory`,
		},
		Cause: "The disk category does not go with the instance type, the zone or encryption. " +
			"Newer instance families take only ESSDs, and not cloud_efficiency or cloud_ssd.",
		Remedy: `Set system_disk_category = "cloud_essd", and the same category in data_disks (worker_disk_category ` +
			`in old releases). Or filter alicloud_instance_types by system_disk_category and zone.`,
		Rules:     []diag.Rule{"ack-disk-category"},
		SourceURL: ackRunInstancesURL,
		Sample:    `Code: InvalidSystemDiskCategory.ValueNotSupported`,
	},
	{
		Name: "ack-image-mismatch",
		Patterns: []string{
			`ImageNotSupportInstanceType|InvalidImage\.NotSupported|InvalidImageId\.NotFound|OperationDenied\.ImageNotValid|InvalidParameter\.NotMatch.{0,200}(bootMode|vTPM)`,
			ackOriginPattern,
		},
		Cause: "The nodes' image is not in this region any more, or does not fit the instance type's architecture, " +
			"boot mode or security features.",
		Remedy: "Drop image_id and set an image_type that fits: one that ends in Arm64 for Arm instances. " +
			"`aliyun ecs DescribeImageSupportInstanceTypes --ImageId ID` lists the types that an image runs on.",
		Rules:     []diag.Rule{"ack-image-architecture", "ack-image-ended"},
		SourceURL: ackRunInstancesURL,
		Sample:    `SDKError: Code: ImageNotSupportInstanceType`,
	},
	{
		Name: "ack-instance-type-refused",
		Patterns: []string{
			`InvalidInstanceType\.\w+|InvalidResourceType\.NotSupported|InstanceTypeNotAuthorized|InstanceType\.Offline`,
			ackOriginPattern,
		},
		Cause: "The instance type cannot be used here: the zone does not offer it, it is retired or too small for " +
			"ACK, it does not fit the image, or the account must apply for it.",
		Remedy: `Take instance_types from alicloud_instance_types with the vSwitch's availability_zone, ` +
			`kubernetes_node_role = "Worker" and cpu_core_count of 4 or more. Match image_type to their ` +
			`architecture. For a type that is not authorized, open a ticket with ECS.`,
		Rules:     []diag.Rule{"ack-instance-type", "ack-instance-offered", "ack-image-architecture"},
		SourceURL: ackScalingGuideURL,
		Sample:    `SDKError: Code: InvalidInstanceType.ZoneNotSupported`,
	},
	{
		Name:     "ack-instance-quota-used",
		Patterns: []string{`QuotaExceed\.(ElasticQuota|AfterpayInstance|PostPaidDisk)`},
		Cause: "The new nodes would exceed the account's ECS quota of instances, vCPUs or disks for this type, place " +
			"and way of paying.",
		Remedy: "Ask for more in Quota Center, under ECS. Until then lower desired_size, release unused instances, " +
			"or add instance_types of another family.",
		SourceURL: ackRunInstancesURL,
		Sample: `Code: QuotaExceed.ElasticQuota Message: No additional quota is available for the specified ECS ` +
			`instance type.`,
	},
	{
		Name:     "ack-vswitch-full",
		Patterns: []string{`QuotaExceeded\.PrivateIpAddress|InvalidVSwitchId\.IpNotEnough`},
		Cause:    "The vSwitch has no free addresses. With Terway each pod takes one too.",
		Remedy: "A vSwitch cannot grow: add a larger one to the pool's vswitch_ids, and give pods vSwitches of their " +
			"own in pod_vswitch_ids.",
		SourceURL: ackScalingGuideURL,
		Sample:    `Code: QuotaExceeded.PrivateIpAddress Message: Don't have enough private IPs in this switch`,
	},
	{
		Name:     "ack-disk-key-unusable",
		Patterns: []string{`InvalidParameter\.KmsNotEnabled|KMSKeyId\.KMSUnauthorized`},
		Cause: "ECS cannot use the KMS key for the nodes' disks: the key is not enabled, or the account has not " +
			"granted AliyunECSDiskEncryptDefaultRole.",
		Remedy: "Grant that role to ECS in its console, and check that the key in system_disk_kms_key, or in " +
			"kms_key_id of data_disks, is enabled.",
		SourceURL: ackScalingGuideURL,
		Sample:    `Code: InvalidParameter.KMSKeyId.KMSUnauthorized`,
	},
	{
		Name:     "ack-nodes-not-joining",
		Patterns: []string{`FailedJoinCluster|k8s_\w+_cloudinit_wait_cond`},
		Cause:    "The instances started, but their set-up did not finish and they did not join the cluster.",
		Remedy: "Run `grep cloud-init /var/log/messages` on one. Usual causes: a security group that blocks " +
			"100.64.0.0/10 or the API server; no way out (set new_nat_gateway = true, or add an alicloud_snat_entry " +
			"and a depends_on to it); a failing user_data or pre_user_data; a custom image_id.",
		Rules:     []diag.Rule{"ack-no-way-out"},
		SourceURL: ackScalingGuideURL,
		Sample:    `Code: NodepoolScaleFailed.FailedJoinCluster`,
	},
	{
		Name:     "ack-node-count-lowered",
		Patterns: []string{`node_count can not be less than before`},
		Cause:    "This release of the provider cannot shrink a pool through node_count.",
		Remedy: "Upgrade the provider to 1.158.0 or later, and put desired_size for node_count. " +
			"Or remove the nodes in the console first.",
		SourceURL: ackIssuesURL + "3103",
		Sample:    `scaleOutFailed 0:1: node_count can not be less than before`,
	},
}
