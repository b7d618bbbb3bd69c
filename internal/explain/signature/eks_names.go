package signature

import "willapply/internal/diag"

// eksNameSignatures match errors related to resource names and orphaned resources.
var eksNameSignatures = []Signature{
	// Name conflicts and name length limits.
	{
		Name:     "eks-cluster-taken",
		Patterns: []string{`Cluster already exists with name: (?P<cluster>[\w-]+)`},
		Cause: "The region already has a cluster {cluster}. Either this state does not know it (another workspace or " +
			"backend, or an interrupted run), or the plan replaces it and creates the new one first.",
		Remedy: "If the plan says \"must be replaced\", undo the change marked \"forces replacement\", or untaint a " +
			"healthy cluster. Otherwise check the backend and workspace, then run `terraform import ADDRESS " +
			"{cluster}`, or choose another name.",
		Rules:     []diag.Rule{"eks-name-exists", "replacement-keeps-name", "missing-move"},
		SourceURL: eksModuleIssuesURL + "1262",
		Sample:    `creating EKS Cluster (shop): ResourceInUseException: Cluster already exists with name: shop`,
	},
	{
		Name:     "eks-node-group-taken",
		Patterns: []string{`NodeGroup already exists with name (?P<pool>[\w-]+) and cluster name (?P<cluster>[\w-]+)`},
		Cause: "The cluster already has a node group {pool}: the one that is being replaced create-first, or one " +
			"left by an interrupted run.",
		Remedy: "For a replacement, use node_group_name_prefix instead of node_group_name (use_name_prefix = true in " +
			"the EKS module), or a new name. Adopt a leftover with `terraform import ADDRESS {cluster}:{pool}`, or " +
			"delete it with `aws eks delete-nodegroup`.",
		Rules:     []diag.Rule{"replacement-keeps-name", "eks-name-exists", "missing-move"},
		SourceURL: eksModuleIssuesURL + "1191",
		Sample:    `ResourceInUseException: NodeGroup already exists with name work and cluster name shop`,
	},
	{
		Name:            "eks-addon-taken",
		Patterns:        []string{`ResourceInUseException.*Addon already exists`},
		CapturePatterns: []string{eksAddonPattern},
		Cause: "The cluster already has the add-on {addon|of that name}: it is declared twice, was installed outside " +
			"Terraform, or is left from an interrupted run.",
		Remedy: "Keep one declaration, in the EKS module's addons or as an aws_eks_addon. " +
			"Adopt an installed one with `terraform import ADDRESS {cluster|CLUSTER}:{addon|NAME}`.",
		Rules:     []diag.Rule{"eks-declared-twice", "missing-move"},
		SourceURL: "https://github.com/wandb/terraform-aws-wandb/pull/230",
		Sample:    `creating EKS Add-On (shop:vpc-cni): ResourceInUseException: Addon already exists.`,
	},
	{
		Name:            "eks-log-group-taken",
		Patterns:        []string{`The specified log group already exists`},
		CapturePatterns: []string{`Log Group [('](?P<group>[\w./#-]+)`},
		Cause: "The log group {group|of that name} exists outside this state. EKS makes a cluster's group itself " +
			"when logging is on, and can make it again just after a destroy.",
		Remedy: "Run `terraform import ADDRESS {group|NAME}`, or delete it, with its logs, by `aws logs " +
			"delete-log-group`. Let the cluster have a depends_on to its aws_cloudwatch_log_group. " +
			"In the EKS module, create_cloudwatch_log_group = false leaves it to EKS.",
		Rules:     []diag.Rule{"eks-log-group-too-late"},
		SourceURL: eksModuleIssuesURL + "411",
		Sample: `creating CloudWatch Logs Log Group (/aws/eks/shop/cluster): ResourceAlreadyExistsException: ` +
			`The specified log group already exists`,
	},
	{
		Name:     "eks-kms-alias-taken",
		Patterns: []string{`An alias with the name arn:aws\S+?:(?P<alias>alias/\S+) already exists`},
		Cause: "The KMS alias {alias} exists outside this state. The EKS module names it after the cluster, so an " +
			"earlier or another cluster of that name has it.",
		Remedy: "If that cluster is alive, check the backend and workspace, or choose another name. " +
			"Otherwise run `terraform import ADDRESS {alias}` or `aws kms delete-alias --alias-name {alias}`; " +
			"neither touches the old key.",
		SourceURL: "https://github.com/aws-samples/sample-genai-on-eks-starter-kit/issues/85",
		Sample: `AlreadyExistsException: An alias with the name arn:aws:kms:eu-west-1:111122223333:alias/eks/shop ` +
			`already exists`,
	},
	{
		Name: "eks-iam-name-taken",
		Patterns: []string{
			`\bEntityAlreadyExists: (?:Role with name|A policy called|Instance Profile|Provider with url) (?P<name>\S+) already exists`,
		},
		Cause: "IAM already has {name}. Its names hold for the whole account, across regions and workspaces.",
		Remedy: "If it is this configuration's, adopt it with `terraform import ADDRESS ID`: " +
			"the name of a role or instance profile, the ARN of a policy or OIDC provider. " +
			"Otherwise use another name, or name_prefix. An issuer has one OIDC provider, and the EKS module makes " +
			"the cluster's unless enable_irsa = false: use its output oidc_provider_arn.",
		Rules:     []diag.Rule{"eks-name-exists", "replacement-keeps-name", "missing-move"},
		SourceURL: "https://github.com/aws-samples/sample-genai-on-eks-starter-kit/issues/85",
		Sample:    `creating IAM Role (shop): EntityAlreadyExists: Role with name shop already exists.`,
	},
	{
		Name:            "eks-group-rule-twice",
		Patterns:        []string{`InvalidPermission\.Duplicate: the specified rule`},
		CapturePatterns: []string{`specified rule "(?P<rule>[^"]+)"`},
		Cause:           "The security group already has the rule ({rule|same peer, protocol and ports}).",
		Remedy: "Declare it once. The EKS module's recommended rules (node_security_group_enable_recommended_rules) " +
			"cover egress and the usual webhook ports: remove those from node_security_group_additional_rules. " +
			"Do not mix inline ingress or egress blocks with rule resources. Import a rule that exists outside the " +
			"state; if a replacement overlaps the old rule, remove that in an apply of its own.",
		SourceURL: eksModuleIssuesURL + "2624",
		Sample: `InvalidPermission.Duplicate: the specified rule "peer: sg-0a1b, TCP, from port: 9443, to port: ` +
			`9443, ALLOW" already exists`,
	},
	{
		Name:            "eks-role-prefix-too-long",
		Patterns:        []string{`expected length of name_prefix to be in the range \(1 - 38\)`},
		CapturePatterns: []string{`, got (?P<prefix>[\w+=.@-]+)`},
		Cause: "The prefix {prefix|of the role's name} is longer than 38 characters: a role's name holds 64, and the " +
			"provider appends 26. The EKS module builds it from the name of the cluster or node group.",
		Remedy: "Set iam_role_use_name_prefix = false, or a shorter iam_role_name: on the module for the cluster's " +
			"role, and within the group's entry of eks_managed_node_groups for that of nodes. " +
			"For the nodes of Auto Mode and Karpenter they are node_iam_role_use_name_prefix and node_iam_role_name. " +
			"On a plain aws_iam_role, shorten name_prefix or use name.",
		Rules:     []diag.Rule{"invalid-value"},
		SourceURL: eksModuleIssuesURL + "2555",
		Sample: `expected length of name_prefix to be in the range (1 - 38), got ` +
			`shop-production-general-eks-node-group- with aws_iam_role.this`,
	},

	// Destroy failures.
	{
		Name:            "eks-cluster-not-empty",
		Patterns:        []string{`Cluster has (?:nodegroups|Fargate profiles) attached`},
		CapturePatterns: []string{eksClusterPattern},
		Cause: "The cluster still has node groups or Fargate profiles: made outside this state, left by a failed " +
			"create, or not ordered before it.",
		Remedy: "Find them with `aws eks list-nodegroups --cluster-name {cluster|CLUSTER}` and " +
			"list-fargate-profiles, delete them, and run again. In the configuration, take their cluster_name from " +
			"the cluster's resource. If you did not mean to delete the cluster, look for \"forces replacement\" in " +
			"the plan.",
		Rules:     []diag.Rule{"replacement"},
		SourceURL: "https://github.com/aws-controllers-k8s/community/issues/1191",
		Sample:    `deleting EKS Cluster (shop): ResourceInUseException: Cluster has nodegroups attached`,
	},
	{
		Name:            "eks-security-group-in-use",
		Patterns:        []string{`resource (?P<group>sg-\w+) has a dependent object|Ec2SecurityGroupDeletionFailure`},
		CapturePatterns: []string{`\b(?P<group>sg-[0-9a-f]+)`},
		Cause: "The security group is still used by a network interface, or named in another group's rule. " +
			"Usually the VPC CNI, a load balancer or Karpenter left something behind.",
		Remedy: "Run `aws ec2 describe-network-interfaces --filters Name=group-id,Values={group|GROUP}`. " +
			"Delete those that are available, and the owners of the others. Find rules with `aws ec2 " +
			"describe-security-groups --filters Name=ip-permission.group-id,Values={group|GROUP}`. " +
			"A group that is being replaced needs name_prefix and create_before_destroy.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"eks-policy-not-awaited"},
		SourceURL: eksModuleIssuesURL + "2048",
		Sample: `deleting Security Group (sg-0a1b): DependencyViolation: resource sg-0a1b has a dependent ` +
			`object`,
	},
	{
		Name: "eks-network-in-use",
		Patterns: []string{
			`The (?:subnet|vpc) '(?P<network>(?P<kind>subnet|vpc)-\w+)' has dependencies and cannot be deleted|Network (?P<network>(?P<kind>vpc)-\w+) has some mapped public address`,
		},
		Cause: "{network} still holds things that Terraform did not make: mostly load balancers of Services and " +
			"Ingresses, their k8s-* security groups, Karpenter's instances, or interfaces of the VPC CNI.",
		Remedy: "Find their owners with `aws ec2 describe-network-interfaces --filters " +
			"Name={kind}-id,Values={network}`. Delete the load balancers and instances, then the interfaces, " +
			"endpoints and security groups that are left, and destroy again. Next time, delete LoadBalancer " +
			"Services, Ingresses and Karpenter's NodePools while their controllers still run.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"stranded-object"},
		SourceURL: "https://github.com/dspace-group/dspace-reference-architecture-aws/issues/16",
		Sample:    `DependencyViolation: The subnet 'subnet-0a1b' has dependencies and cannot be deleted.`,
	},
	{
		Name:            "eks-iam-still-attached",
		Patterns:        []string{`\bDeleteConflict: Cannot delete (?:entity|a policy)`},
		CapturePatterns: []string{`IAM (?:Role|Policy) \((?P<name>[^\s)]+)\)`},
		Cause: "IAM does not delete {name|a role or policy} while it has attachments, and these were made outside " +
			"this state.",
		Remedy: "For a role, set force_detach_policies = true and apply that before the destroy, or detach what `aws " +
			"iam list-attached-role-policies` and list-instance-profiles-for-role show. " +
			"For a policy, detach it from what `aws iam list-entities-for-policy` shows.",
		SourceURL: eksModuleIssuesURL + "3132",
		Sample: `deleting IAM Role (shop): DeleteConflict: Cannot delete entity, must detach all policies ` +
			`first.`,
	},
}
