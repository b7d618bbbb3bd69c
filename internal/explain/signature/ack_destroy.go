package signature

import "willapply/internal/diag"

// ackDestroySignatures match errors caused by dependencies or deletion protection during a destroy.
var ackDestroySignatures = []Signature{
	{
		Name: "ack-security-group-in-use",
		Patterns: []string{
			`DependencyViolation`,
			`DeleteSecurityGroup|with \S*alicloud_security_group\.`,
			ackOriginPattern,
		},
		Cause: "The security group still has instances or network interfaces, often Terway's, or a rule of another " +
			"group names it.",
		Remedy: "Find them with `aliyun ecs DescribeNetworkInterfaces --SecurityGroupId ID` and `aliyun ecs " +
			"DescribeSecurityGroupReferences --SecurityGroupId.1 ID`. " +
			"Wait until the nodes are released, delete what is left, and destroy " +
			"again.",
		Retry:     RetryMaybe,
		SourceURL: ackProviderSourceURL + "resource_alicloud_security_group.go",
		Sample:    `Resource sg-1a2b DeleteSecurityGroup Failed!!! SDKError: Code: DependencyViolation`,
	},
	{
		Name: "ack-nat-in-use",
		Patterns: []string{
			`DependencyViolation\.(EIPS|BandwidthPackages)|InvalidIpStatus\.HasBeenUsedBy(SnatTable|ForwardEntry)`,
		},
		Cause: "The NAT gateway still has an EIP, or the EIP is still used by an SNAT or DNAT entry. " +
			"The entry may be one that ACK made.",
		Remedy: "Delete the entries, then the association, then the gateway. A depends_on from alicloud_snat_entry " +
			"to alicloud_eip_association keeps that order; force = true on the gateway, once applied, deletes what " +
			"it still has.",
		Retry:     RetryMaybe,
		SourceURL: ackProviderSourceURL + "resource_alicloud_nat_gateway.go",
		Sample:    `Resource ngw-1a2b DeleteNatGateway Failed!!! Code: DependencyViolation.EIPS`,
	},
	{
		Name: "ack-network-in-use",
		Patterns: []string{
			`DependencyViolation`,
			`Delete(VSwitch|Vpc)\b|alicloud_(vswitch|vpc)\b`,
			ackOriginPattern,
		},
		CapturePatterns: []string{`DependencyViolation\.(?P<kind>\w+)`},
		Cause: "The vSwitch or VPC still holds something ({kind|the message does not say what}). " +
			"Clusters leave what Terraform does not know of: load balancers of Services and Ingresses, Terway's " +
			"network interfaces, security groups, a NAT gateway and its SNAT entries.",
		Remedy: "Look at the VPC's resources in the console, or run `aliyun ecs DescribeNetworkInterfaces " +
			"--VSwitchId ID` and `aliyun slb DescribeLoadBalancers --VpcId ID`. Delete the leftovers and destroy " +
			"again. Next time delete LoadBalancer Services first, and apply delete_options with delete_mode = " +
			"\"delete\" for SLB and ALB on the cluster.",
		Retry:     RetryMaybe,
		SourceURL: ackProviderSourceURL + "resource_alicloud_vswitch.go",
		Sample: `Resource vsw-1a2b DeleteVSwitch Failed!!! SDKError: Code: ` +
			`DependencyViolation.NetworkInterface`,
	},
	{
		Name:     "ack-ram-entity-in-use",
		Patterns: []string{`DeleteConflict\.(Role|Policy|User|Group)\.\w+`},
		Cause: "RAM does not delete a role that has policies, or a policy that is attached or has older versions. " +
			"Something was attached outside this state.",
		Remedy: "Set force = true on the alicloud_ram_role or alicloud_ram_policy and apply, then destroy. " +
			"Or detach it with `aliyun ram DetachPolicyFromRole --RoleName ROLE --PolicyName POLICY " +
			"--PolicyType TYPE`. Other clusters may need a service role: " +
			"take that out with `terraform state rm`.",
		SourceURL: ackProviderSourceURL + "resource_alicloud_ram_policy.go",
		Sample:    `Resource nodes DeleteRole Failed!!! Code: DeleteConflict.Role.Policy`,
	},
	{
		Name: "ack-deletion-protected",
		Patterns: []string{
			`Code: ?"?[\w.]*(DeletionProtection|DeleteProtection)|Delete\w+ Failed!!!.{0,400}Message: ?.{0,120}(deletion|delete) protection`,
			ackOriginPattern,
		},
		Cause: "Deletion protection is on for the object.",
		Remedy: `Set deletion_protection = false (delete_protection = "off" on a load balancer) and apply that on ` +
			`its own, then destroy. If you meant no destroy, look in the plan for what forces the replacement.`,
		Rules:     []diag.Rule{"protected-object"},
		SourceURL: ackECSReferenceURL + "Instances/DeleteInstance.md",
		Sample:    `Resource lb-1a2b DeleteLoadBalancer Failed!!! SDKError: Code: OperationDenied.DeleteProtectionIsOn`,
	},
	{
		Name:     "ack-failed-cluster-unreadable",
		Patterns: []string{`There is no any nodes in kubernetes cluster|alicloud_cs_\w+.*strconv\.Atoi: parsing ""`},
		Cause: "The cluster failed to be created or has no nodes, and this old release of the provider cannot read " +
			"it, not even to destroy it.",
		Remedy: "Upgrade the provider. Or delete the cluster in the console, where its log says why it failed, and " +
			"take it out with `terraform state rm`.",
		SourceURL: ackIssuesURL + "1190",
		Sample:    `[ERROR] There is no any nodes in kubernetes cluster c1a2.`,
	},
}
