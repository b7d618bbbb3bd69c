package signature

import "willapply/internal/diag"

// ackRoleSignatures match errors related to missing service roles.
var ackRoleSignatures = []Signature{
	{
		Name:     "ack-default-role-missing",
		Patterns: []string{`EntityNotExist\.Role|role not exists`, `AliyunCSDefaultRole`},
		Cause: "The account lacks the service role AliyunCSDefaultRole, through which ACK creates the servers, " +
			"networks and load balancers of every cluster. An account that has never used ACK usually lacks the " +
			"other service roles too.",
		Remedy:    ackRoleRemedy + "AliyunCSDefaultRolePolicy.",
		Rules:     ackRoleRules,
		SourceURL: ackIssuesURL + "149",
		Sample: `&common.Error{Code:"400", Message:"Aliyun API Error: Status Code: 404 Code: ` +
			`EntityNotExist.Role Message: The role not exists: acs:ram::1234:role/aliyuncsdefaultrole."}`,
	},
	{
		Name:     "ack-managed-role-missing",
		Patterns: []string{`ErrManagedKubernetes?RoleNotAttach`},
		Cause: "The account has not granted the service role AliyunCSManagedKubernetesRole, which the control plane " +
			"of a managed cluster works through.",
		Remedy:    ackRoleRemedy + "AliyunCSManagedKubernetesRolePolicy.",
		Rules:     ackRoleRules,
		SourceURL: ackAuthFAQURL,
		Sample: `Code: ErrManagedKuberneteRoleNotAttach Message: please complete the cluster addon's service ramrole ` +
			`authorization`,
	},
	{
		Name:     "ack-audit-role-missing",
		Patterns: []string{`ErrKubernetesAuditRoleNotAttach`},
		Cause: "The account has not granted the service role AliyunCSKubernetesAuditRole, which writes a cluster's " +
			"audit log. ACK asks for it also when the configuration says nothing of auditing.",
		Remedy:    ackRoleRemedy + "AliyunCSKubernetesAuditRolePolicy.",
		Rules:     ackRoleRules,
		SourceURL: ackAuthFAQURL,
		Sample:    `&common.Error{Code:"ErrKubernetesAuditRoleNotAttach", Message:"service role not attach"}`,
	},
	{
		Name:     "ack-autoscaler-role-missing",
		Patterns: []string{`ErrAutoScalerRoleNotAttach`},
		Cause: "The account has not granted the service role AliyunCSManagedAutoScalerRole, which a pool with a " +
			"scaling_config needs.",
		Remedy:    ackRoleRemedy + "AliyunCSManagedAutoScalerRolePolicy.",
		Rules:     ackRoleRules,
		SourceURL: ackAuthFAQURL,
		Sample: `Code: ErrAutoScalerRoleNotAttach Message: please complete the cluster addon's service ramrole ` +
			`authorization`,
	},
	{
		Name:     "ack-security-role-missing",
		Patterns: []string{`ErrManagedSecurityRoleNotAttach|MissingAuth\.AliyunCSManagedSecurityRole`},
		Cause: "The account has not granted the service role AliyunCSManagedSecurityRole, which encrypts secrets " +
			"with the key in encryption_provider_key.",
		Remedy:    ackRoleRemedy + "AliyunCSManagedSecurityRolePolicy.",
		Rules:     ackRoleRules,
		SourceURL: ackAuthFAQURL,
		Sample: `Code: MissingAuth.AliyuncsManagedSecurityRole Message: please complete the security ramrole ` +
			`authorization`,
	},
	{
		Name: "ack-lifecycle-role-missing",
		Patterns: []string{
			`AliyunOOSLifecycleHook4CSRole`,
			`MissingAuth\.AliyunOOS|4CSRole ramrole authorization|EntityNotExist\.Role`,
		},
		Cause: "The account has not granted AliyunOOSLifecycleHook4CSRole, through which CloudOps Orchestration " +
			"Service adds and removes the nodes of a pool.",
		Remedy: `Open the message's link as an administrator. Or declare an alicloud_ram_role of that name that ` +
			`trusts oos.aliyuncs.com (not cs.aliyuncs.com) and an alicloud_ram_role_policy_attachment of the System ` +
			`policy AliyunOOSLifecycleHook4CSRolePolicy, and give the pool a depends_on to that. ` +
			`A RAM user also needs AliyunRAMReadOnlyAccess.`,
		Rules:     ackRoleRules,
		SourceURL: "https://www.alibabacloud.com/help/en/container-service-for-kubernetes/latest/scale-up-and-down-node-pools",
		Sample: `Code: MissingAuth.AliyunOOSLifecycleHook4CSRole Message: please complete the ` +
			`AliyunOOSLifecycleHook4CSRole ramrole authorization`,
	},
	{
		Name:     "ack-addon-role-missing",
		Patterns: []string{`Err(ManagedAddon|EdgeAddon|AcrHelper|CostExporter)RoleNotAttach|AddonRoleNotAuthorized`},
		Cause: "The account has not granted a service role of an add-on. Most clusters need AliyunCSManaged with " +
			"NetworkRole, CsiRole, CsiPluginRole, CsiProvisionerRole, LogRole, CmsRole and ArmsRole. " +
			"A code with Edge, AcrHelper or CostExporter points to AliyunCSManagedEdgeRole, AliyunCSManagedAcrRole " +
			"or AliyunCSManagedCostRole.",
		Remedy:    ackRoleRemedy + "named as the role, with Policy at the end.",
		Rules:     ackRoleRules,
		SourceURL: ackAuthFAQURL,
		Sample: `Code: ErrManagedAddonRoleNotAttach Message: please complete the cluster addon's service ramrole ` +
			`authorization`,
	},
	{
		Name:     "ack-scaling-role-missing",
		Patterns: []string{`AliyunESSDefaultRole|AliyunServiceRoleForAutoScaling`, `not exist|NotExist`},
		Cause: "Nodes are made by Auto Scaling (ESS), and the account lacks its role: " +
			"AliyunServiceRoleForAutoScaling, formerly AliyunESSDefaultRole.",
		Remedy: "Activate and authorize Auto Scaling in its console, or run `aliyun resourcemanager " +
			"CreateServiceLinkedRole --ServiceName ess.aliyuncs.com`. In Terraform that is an " +
			"alicloud_resource_manager_service_linked_role, with a depends_on to it.",
		Rules:     []diag.Rule{diag.AccountPrerequisite, "ack-linked-roles"},
		SourceURL: ackIssuesURL + "2738",
		Sample:    `Code: EntityNotExist.Role Message: The ess default role AliyunESSDefaultRole not exist`,
	},
	{
		Name:     "ack-eci-role-missing",
		Patterns: []string{`EntityNotExist\.AliyunECIContainerGroupRole`},
		Cause: "A serverless cluster runs its pods on Elastic Container Instance, and the account has not granted " +
			"that service its role AliyunECIContainerGroupRole.",
		Remedy: "Open the Elastic Container Instance console once as an administrator, activate the service and " +
			"confirm the role. Then apply again.",
		SourceURL: ackIssuesURL + "2565",
		Sample:    `Status Code: 400 Code: EntityNotExist.AliyunECIContainerGroupRole`,
	},
	{
		Name:      "ack-service-role-missing",
		Patterns:  []string{`(?:MissingAuth\.|role not exists: acs:ram::\w*:role/)(?P<role>AliyunCS\w+)`},
		Cause:     "The account has not granted the service role {role}, which ACK works through.",
		Remedy:    ackRoleRemedy + "named as the role, with Policy at the end.",
		Rules:     ackRoleRules,
		SourceURL: ackAuthFAQURL,
		Sample:    `Code: EntityNotExist.Role Message: The role not exists: acs:ram::1234:role/aliyuncsmanagedlogrole.`,
	},
	{
		Name:     "ack-linked-role-denied",
		Patterns: []string{`NoPermission\.CreateServiceLinkedRole|not authorized to create service linked role`},
		Cause: "The service makes its service-linked role at first use, and the caller lacks " +
			"ram:CreateServiceLinkedRole. For a NAT gateway the role is AliyunServiceRoleForNatgw.",
		Remedy: "Allow the caller ram:CreateServiceLinkedRole, or have an administrator run `aliyun resourcemanager " +
			"CreateServiceLinkedRole --ServiceName nat.aliyuncs.com` (ess.aliyuncs.com for node pools).",
		Rules:     []diag.Rule{diag.AccountPrerequisite, "ack-linked-roles"},
		SourceURL: ackNATReferenceURL + "NAT%20Gateway/CreateNatGateway.md",
		Sample: `Code: NoPermission.CreateServiceLinkedRole Message: You are not authorized to create service linked ` +
			`role`,
	},
	{
		Name:     "ack-ram-entity-missing",
		Patterns: []string{`EntityNotExist\.(?P<kind>Role|Policy|User)\b`, `AttachPolicyTo|alicloud_ram_|AssumeRole`},
		Cause: "The RAM {kind} that the call names is not in this account: it is not created yet, is misspelt, or " +
			"was deleted.",
		Remedy: `Take role_name and policy_name from the resources that create them, so that the attachment waits. ` +
			`policy_type is "System" for Alibaba Cloud's policies and "Custom" for your own. ` +
			`For assume_role, check the account and name in role_arn.`,
		Retry:     RetryMaybe,
		SourceURL: ackProviderSourceURL + "resource_alicloud_ram_role.go",
		Sample: `Resource alicloud_ram_role_policy_attachment AttachPolicyToRole Failed!!! Code: ` +
			`EntityNotExist.Policy`,
	},
}
