package signature

// ackAccountSignatures match errors related to the account and its credentials.
var ackAccountSignatures = []Signature{
	{
		Name:     "ack-not-activated",
		Patterns: []string{`please enable \w+ container service|please enable cskpro|\bErrorNotEnabled\b`},
		Cause: "The account has not activated Container Service for Kubernetes, or this edition of it. " +
			"No RAM policy makes up for that.",
		Remedy: "Activate it once: in the ACK console, with `aliyun cs OpenAckService --type propayasgo`, or with " +
			"the data source alicloud_ack_service (enable = \"On\", type = \"propayasgo\"; " +
			"edgepayasgo for edge clusters). That accepts the terms of service.",
		SourceURL: ackIssuesURL + "3886",
		Sample:    `Code: ErrorNotEnabled Message: please enable cskpro container service before creating cluster`,
	},
	{
		Name: "ack-balance-too-low",
		Patterns: []string{
			`NotEnoughBalance|InsufficientBalance|Account\.Arrearage|PAY\.INSUFFICIENT_BALANCE|account does not have enough balance|PaymentMethodNotFound|InvalidPayMethod`,
			ackOriginPattern,
		},
		Cause: "The account cannot pay for the order: its balance or credit is too low, it is in arrears, or it has " +
			"no valid payment method. Pay-as-you-go resources are refused too.",
		Remedy: "Add funds or a payment method in the billing console and settle overdue bills, then apply again. " +
			"An account on the China site needs a balance of at least CNY 100.",
		SourceURL: ackRunInstancesURL,
		Sample: `SDKError: StatusCode: 403 Code: InvalidAccountStatus.NotEnoughBalance Message: ` +
			`Your account does not have enough balance.`,
	},
	{
		Name: "ack-account-held",
		Patterns: []string{
			`RISK_CONTROL_REJECTION|Forbidden\.RiskControl|SecurityRisk\.3DVerification|RealNameAuthenticationError|not passed the real-name authentication`,
		},
		Cause: "Alibaba Cloud holds back the account's orders, for risk control or because its identity or card is " +
			"not verified. This is common with new accounts that have no funds. The configuration is not at fault.",
		Remedy: "Complete real-name verification, add and verify a payment method, and look for a mail from Alibaba " +
			"Cloud. If orders still fail, only customer service can lift the hold: open a ticket with the request id.",
		SourceURL: ackRunInstancesURL,
		Sample:    `Code: Forbidden.RiskControl Message: This operation is forbidden by Aliyun RiskControl system.`,
	},
	{
		Name: "ack-no-credentials",
		Patterns: []string{
			`no valid credential sources for Terraform Alibaba Cloud|"AccessKeyId\\?" that is mandatory|\bMissingAccessKeyId\b`,
		},
		Cause: "The alicloud provider found no credentials. It reads the aliyun CLI's file only if a profile is " +
			"named, and an ECS instance's role only if that is named.",
		Remedy: "Export ALIBABA_CLOUD_ACCESS_KEY_ID and ALIBABA_CLOUD_ACCESS_KEY_SECRET (ALICLOUD_ACCESS_KEY and " +
			"ALICLOUD_SECRET_KEY for old releases), or set profile, ecs_role_name or assume_role_with_oidc in the " +
			"provider block. A module with its own provider block does not inherit yours.",
		SourceURL: ackIssuesURL + "1547",
		Sample: `configuring Terraform Alibaba Cloud Provider: no valid credential sources for Terraform Alibaba ` +
			`Cloud Provider found.`,
	},
	{
		Name: "ack-token-expired",
		Patterns: []string{
			`SecurityToken\.(Expired|Malformed|MismatchWithAccessKey)|\bMissingSecurityToken\b`,
			ackOriginPattern,
		},
		Cause: "The credentials are temporary, and their STS token has expired, is missing or belongs to another " +
			"key.",
		Remedy: "Fetch new credentials and set all three parts, with the token in security_token or " +
			"ALIBABA_CLOUD_SECURITY_TOKEN. If they ran out during the apply, raise session_expiration in assume_role " +
			"and the role's max_session_duration. Unset a stale token when you use a permanent key.",
		SourceURL: "https://github.com/kubevela/terraform-controller/issues/52",
		Sample: `SDK.ServerError ErrorCode: InvalidParameter Message: The specified parameter ` +
			`"SecurityToken.Expired" is not valid.`,
	},
	{
		Name: "ack-access-key-invalid",
		Patterns: []string{
			`InvalidAccessKeyId|Forbidden\.AccessKeyDisabled|SignatureDoesNotMatch|IncompleteSignature`,
			ackOriginPattern,
		},
		Cause: "Alibaba Cloud does not accept the AccessKey. With InvalidAccessKeyId the id is wrong, deleted or " +
			"disabled; with a signature error the secret does not belong to it.",
		Remedy: "Check access_key and secret_key for swapped values, spaces and quotes. " +
			"The provider block wins over ALICLOUD_* and ALIBABA_CLOUD_*, and those over a profile. " +
			"Try the pair with `aliyun sts GetCallerIdentity`, and enable or replace the key in the RAM console.",
		SourceURL: "https://github.com/hashicorp/terraform/issues/13657",
		Sample: `Aliyun API Error: Status Code: 404 Code: InvalidAccessKeyId.NotFound Message: ` +
			`Specified access key is not found.`,
	},
	{
		Name:            "ack-cs-call-denied",
		Patterns:        []string{`(?:RAM|STSToken) policy Forbidden`},
		CapturePatterns: []string{`for action (?P<action>\w+:\w+)`},
		Cause:           "The RAM user or role that runs Terraform is not allowed {action|this call to ACK}.",
		Remedy: "Attach a RAM policy that allows {action|the action} on the cluster, or AliyunCSFullAccess. " +
			"With assume_role, its policy argument must allow it too. Rights inside the cluster are separate, and " +
			"granted with alicloud_cs_kubernetes_permissions.",
		SourceURL: ackAuthFAQURL,
		Sample:    `Code: StatusForbidden Message: RAM policy Forbidden for action cs:CreateCluster`,
	},
	{
		Name: "ack-rbac-denied",
		Patterns: []string{
			`ForbiddenQueryClusterNamespace|APISERVER_403|current RAM user does not have management permissions`,
		},
		Cause: "The caller may use ACK's API, but lacks the RBAC role for this inside the cluster. " +
			"RAM policies do not give that.",
		Remedy: `Have the account's owner or a cluster administrator grant it: on the ACK console's Authorizations ` +
			`page, or with alicloud_cs_kubernetes_permissions for the caller's uid. Granting rights to others takes ` +
			`role_name = "admin".`,
		SourceURL: ackAuthFAQURL,
		Sample:    `Code: ForbiddenQueryClusterNamespace Message: Forbidden query namespaces`,
	},
	{
		Name: "ack-region-unknown",
		Patterns: []string{
			`Invalid Alibaba Cloud region|SDK\.CanNotResolveEndpoint|InvalidRegionId\b`,
			`Alibaba Cloud|` + ackOriginPattern,
		},
		Cause: "The provider finds no endpoint for the region: it is misspelt, is a zone, or is newer than the " +
			"provider. Old releases also say this when the credentials are wrong.",
		Remedy: "Set region to an id such as cn-hangzhou, and check the AccessKey. For a new region, upgrade the " +
			"provider or set skip_region_validation = true.",
		SourceURL: "https://github.com/alibaba/terraform-provider/issues/761",
		Sample:    `Invalid Alibaba Cloud region: cn-hangzhou-b.`,
	},
}
