package signature

import "willapply/internal/diag"

// ackFallbackSignatures match a whole error class, and apply only if no specific signature matches.
var ackFallbackSignatures = []Signature{
	{
		Name: "ack-denied",
		Patterns: []string{
			`Forbidden\.(RAM|SubUser|Unauthorized)|\bNoPermission\b|PassRoleForbidden|User not authorized to operate|ImplicitDeny`,
			ackOriginPattern,
		},
		CapturePatterns: []string{`(?P<call>\w+) Failed!!!`},
		Cause:           "RAM does not allow the caller {call|this call}.",
		Remedy: "See who calls with `aliyun sts GetCallerIdentity`, and allow the action. " +
			"A cluster and its network usually take AliyunCSFullAccess, AliyunVPCFullAccess, AliyunECSFullAccess, " +
			"AliyunNATGatewayFullAccess and AliyunEIPFullAccess; roles take AliyunRAMFullAccess. " +
			"For AssumeRole the caller needs sts:AssumeRole, and the role must trust it.",
		IsFallback: true,
		SourceURL:  "https://github.com/alibaba/packer-provider/issues/34",
		Sample:     `Resource alicloud_vpc CreateVpc Failed!!! Code: Forbidden.RAM`,
	},
	{
		Name: "ack-throttled",
		Patterns: []string{
			`\bThrottling\b|QPS Limit Exceeded|ApiServer\.TooManyRequests|FrequentPurchase`,
			ackOriginPattern,
		},
		Cause: "Alibaba Cloud limited the rate of the account's calls.",
		Remedy: "Wait and run again, with a lower -parallelism. Newer releases of the provider retry more calls, and " +
			"its max_retry_timeout lets them try for longer.",
		Retry:      RetryLater,
		IsFallback: true,
		SourceURL:  "https://github.com/aliyun/terraform-provider-alicloud/pull/4637",
		Sample:     `Resource alicloud_ram_role ListPoliciesForRole Failed!!! Code: Throttling.User`,
	},
	{
		Name:     "ack-quota-used",
		Patterns: []string{`(?P<code>[\w.]*QuotaExceed[\w.]*\w|QuotaExceed)`, ackOriginPattern},
		Cause: "A quota of the account is used up: {code}. A cluster also takes load balancers, EIPs, a NAT gateway " +
			"and a security group.",
		Remedy:     "Delete what earlier clusters and failed runs left in the region, or ask for more in Quota Center.",
		IsFallback: true,
		SourceURL:  ackRunInstancesURL,
		Sample:     `SDKError: Code: QuotaExceed.KeyPair Message: The key pair quota exceeds.`,
	},
	{
		Name: "ack-busy",
		Patterns: []string{
			`TaskConflict|OperationConflict|SystemBusy|ServiceUnavailable|TokenProcessing|ScalingActivityInProgress|Incorrect\w*Status|\bInvalid(Instance)?Status\.|VswitchStatusError|VpcStatusError`,
			ackOriginPattern,
		},
		Cause: "The object is in a state that does not allow the call, usually because another change is under way, " +
			"or the service is busy.",
		Remedy: "Wait until the other change ends, and run again. If it recurs, order the changes to one VPC or " +
			"cluster with depends_on, or use -parallelism=1.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  ackProviderSourceURL + "resource_alicloud_vswitch.go",
		Sample:     `Resource alicloud_vswitch CreateVSwitch Failed!!! Code: TaskConflict`,
	},
	{
		Name: "ack-pool-task-failed",
		Patterns: []string{
			`alicloud_cs_kubernetes_node_pool|NodepoolScaleFailed`,
			`failed to reach target status|timeout while waiting for state|NodepoolScaleFailed`,
		},
		CapturePatterns: []string{`(?P<task>\bT-[0-9a-f]{8,})`},
		Cause: "ACK accepted the change to the pool, and its task then failed or ran out of time. Usual causes: " +
			"instances out of stock, a disk category that the type does not take, balance or quota, and nodes that " +
			"cannot join.",
		Remedy: "Read the reason with `aliyun cs DescribeTaskInfo --task_id {task|ID}`, or on the pool's Scaling " +
			"Activities tab. Then add instance_types and vswitch_ids, set system_disk_category = \"cloud_essd\", or " +
			"mend the nodes' SNAT and security group.",
		Retry:      RetryMaybe,
		IsFallback: true,
		Rules:      []diag.Rule{"ack-instance-offered", "ack-disk-category", "ack-no-way-out"},
		SourceURL:  ackIssuesURL + "5281",
		Sample: `resource_alicloud_cs_kubernetes_node_pool.go:634: ResourceID:c1a2:np3b4 , TaskID:T-0123abcd4567 : ` +
			`Failed to reach target status. Last status: failed.`,
	},
	{
		Name: "ack-cluster-task-failed",
		Patterns: []string{
			`alicloud_cs_(managed_|serverless_|edge_)?kubernetes\b`,
			`failed to reach target status|timeout while waiting for state|Waitting for cluster \w+ \w+ failed|Resource CREATE failed`,
		},
		CapturePatterns: []string{`(?P<task>\bT-[0-9a-f]{8,})`},
		Cause: "ACK accepted the call, and the cluster's task then failed or ran out of time. " +
			"A create usually fails on balance, on a quota of load balancers, EIPs or NAT gateways, on stock or on a " +
			"service role. A delete fails on resources that something else still uses.",
		Remedy: "Read the reason with `aliyun cs DescribeTaskInfo --task_id {task|ID}` or `aliyun cs " +
			"DescribeClusterLogs --ClusterId ID`, or on the console's Cluster Tasks tab. Mend it and run again. " +
			"If the task was only slow, raise the timeouts block.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  ackIssuesURL + "1190",
		Sample: `resource_alicloud_cs_managed_kubernetes.go:900: TaskID:T-0123abcd4567 : ` +
			`Failed to reach target status. Last status: failed.`,
	},
	{
		Name:     "ack-state-unexpected",
		Patterns: []string{`alicloud`, `unexpected state '(?P<state>[^']*)', wanted target`},
		Cause: "The object was in the state '{state}', which the provider did not expect while it waited. " +
			"If that is a passing state, such as updating, the provider is at fault and the change goes on.",
		Remedy: "Look at the object and its tasks in the console. If it has settled, plan again, and upgrade the " +
			"provider. If it has failed, the task gives the reason.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  ackIssuesURL + "3016",
		Sample: `resource_alicloud_cs_kubernetes_node_pool.go:427: unexpected state 'updating', wanted target ` +
			`'active'.`,
	},
	{
		Name:     "ack-server-error",
		Patterns: []string{`\b(Error)?Code: ?"?InternalError\b`, ackOriginPattern},
		Cause: "Alibaba Cloud's service met an internal error. The code does not show a fault in the " +
			"configuration.",
		Remedy: "Read the rest of the message, which may quote another service's reason. Run again later; " +
			"if it recurs, open a ticket with the request id.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  ackECSReferenceURL + "Instances/ModifyInstanceSpec.md",
		Sample: `SDKError: StatusCode: 500 Code: InternalError Message: The request processing has failed due to ` +
			`some unknown error.`,
	},
	{
		Name:     "ack-not-found",
		Patterns: []string{`\b(Error)?Code: ?"?(?P<code>[\w.]*Not(Found|Exist)[\w.]*)`, ackOriginPattern},
		Cause:    "Alibaba Cloud does not find something that the call names: {code}.",
		Remedy: "Check the id or name, and the provider's region and account. If this configuration creates it, " +
			"refer to its resource, so that the call waits. If it was deleted by hand, plan again, or take it out " +
			"with `terraform state rm`.",
		IsFallback: true,
		SourceURL:  ackECSReferenceURL + "Instances/ModifyInstanceSpec.md",
		Sample:     `SDKError: Code: InvalidInstanceId.NotFound Message: The specified InstanceId does not exist.`,
	},
	{
		Name: "ack-parameter-refused",
		Patterns: []string{
			`\b(Error)?Code: ?"?(?P<code>(InvalidParam|MissingParam)[\w.]*|Invalid[\w.]+\.ValueNotSupported)`,
			ackOriginPattern,
		},
		Cause: "Alibaba Cloud refuses a parameter of the call, or misses one: {code}.",
		Remedy: "Correct the argument that the code or the message names; it has much the same name, in snake case. " +
			"If it is right, upgrade the provider, which may send it wrongly. TF_LOG=DEBUG shows the request.",
		IsFallback: true,
		SourceURL:  ackECSReferenceURL + "Instances/ModifyInstanceSpec.md",
		Sample: `SDKError: Code: InvalidParameter.Bandwidth Message: The specified parameter Bandwidth is not ` +
			`valid.`,
	},
	{
		Name:     "ack-object-not-empty",
		Patterns: []string{`\b(Error)?Code: ?"?(?P<code>[\w.]*NotEmpty)\b`, ackOriginPattern},
		Cause:    "Alibaba Cloud does not delete an object that still holds others: {code}.",
		Remedy: "Remove what the message names first. If it is in this configuration, make it depend on the object, " +
			"so that it is destroyed before it.",
		IsFallback: true,
		SourceURL:  "https://github.com/aliyun/terraform-provider-alicloud/issues/5259",
		Sample:     `SDKError: Code: ErrorPermitted.ClustersNotEmpty Message: remove the clusters first`,
	},
}
