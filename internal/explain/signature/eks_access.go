package signature

import "willapply/internal/diag"

// eksAccessSignatures match errors related to credentials, permissions and roles.
var eksAccessSignatures = []Signature{
	// Credential signatures come first, because invalid credentials can fail any API call.
	{
		Name: "eks-token-expired",
		Patterns: []string{
			`security token included in the request is expired|\bExpiredToken(?:Exception)?: The provided token has expired|\bRequestExpired: Request has expired`,
		},
		Cause: "The temporary AWS credentials have expired, before the run or during a long wait.",
		Remedy: "Renew them, with a session that outlasts the run. Exported AWS_ACCESS_KEY_ID and AWS_SESSION_TOKEN " +
			"are never refreshed: unset them and use a profile or the provider's assume_role, which are. " +
			"If a create was cut off, the object may be healthy but tainted: look at it, and `terraform untaint` it " +
			"rather than have it replaced.",
		SourceURL: eksProviderIssuesURL + "32809",
		Sample: `waiting for EKS Cluster (shop) create: ExpiredTokenException: The security token included in the ` +
			`request is expired`,
	},
	{
		Name: "eks-sso-expired",
		Patterns: []string{
			`the SSO session has expired or is invalid|SSOProviderInvalidToken|refresh cached SSO token failed`,
		},
		Cause: "The profile signs in through IAM Identity Center, and its session has ended or was never started.",
		Remedy: "Run `aws sso login --profile PROFILE` for the profile of the provider and that of the backend. " +
			"If the AWS CLI works and this stays, the provider or the engine is too old for sso-session sections: " +
			"upgrade it.",
		SourceURL: eksProviderIssuesURL + "38965",
		Sample: `no valid credential sources for Terraform AWS Provider found. Error: failed to refresh cached ` +
			`credentials, the SSO session has expired or is invalid`,
	},
	{
		Name:     "eks-clock-skew",
		Patterns: []string{`Signature (?:expired|not yet current): \d{8}T\d{6}Z is`},
		Cause: "AWS refuses the time in the request's signature: this machine's clock is minutes off, or it slept " +
			"during the run.",
		Remedy: "Synchronise the clock (`timedatectl set-ntp true`; restart WSL or Docker's virtual machine) and run " +
			"again.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/aws/aws-cli/issues/6676",
		Sample:    `SignatureDoesNotMatch: Signature expired: 20260105T100000Z is now earlier than 20260105T101000Z`,
	},
	{
		Name: "eks-credentials-invalid",
		Patterns: []string{
			`security token included in the request is invalid|\bInvalidClientTokenId\b|AWS was not able to validate the provided access credentials|Check your AWS Secret Access Key and signing method`,
		},
		Cause: "AWS does not recognise the access key, its secret or its session token.",
		Remedy: "Test with `aws sts get-caller-identity`; `aws configure list` shows where the key comes from. " +
			"Usual causes: a deleted or mistyped key; an old AWS_ACCESS_KEY_ID in the environment that hides the " +
			"profile; a temporary key without its AWS_SESSION_TOKEN; a region that the account has not enabled, or " +
			"one of China or GovCloud.",
		SourceURL: "https://github.com/hashicorp/terraform/issues/13333",
		Sample: `validating provider credentials: api error InvalidClientTokenId: The security token included in the ` +
			`request is invalid.`,
	},
	{
		Name:     "eks-profile-missing",
		Patterns: []string{`failed to get shared config profile, (?P<profile>[\w.@+-]+)`},
		Cause:    "The AWS profile {profile} is not in this machine's ~/.aws/config or ~/.aws/credentials.",
		Remedy: "Create it with `aws configure --profile {profile}`, or correct `profile` in the provider or backend " +
			"block, or AWS_PROFILE. Where credentials come from the environment, as in CI, remove `profile`.",
		SourceURL: eksProviderIssuesURL + "25905",
		Sample:    `configuring Terraform AWS Provider: failed to get shared config profile, staging`,
	},
	{
		Name: "eks-web-identity-refused",
		Patterns: []string{
			`Not authorized to perform sts:AssumeRoleWithWebIdentity|No OpenIDConnect provider found in your account`,
		},
		Cause: "STS does not let the OIDC token of this job or pod assume the role.",
		Remedy: "Check the role's ARN, then its assume_role_policy. The Federated principal must be an " +
			"aws_iam_openid_connect_provider of this account for the token's issuer, ISSUER:aud is " +
			"sts.amazonaws.com, and ISSUER:sub matches in case too: system:serviceaccount:NAMESPACE:NAME for a pod, " +
			"repo:OWNER/REPO:... for GitHub Actions. Wildcards need StringLike.",
		Rules:     []diag.Rule{"eks-web-identity-trust", "eks-identity-link"},
		SourceURL: "https://github.com/aws-actions/configure-aws-credentials/issues/318",
		Sample: `failed to retrieve credentials: api error AccessDenied: Not authorized to perform ` +
			`sts:AssumeRoleWithWebIdentity`,
	},
	{
		Name: "eks-assume-role-refused",
		Patterns: []string{
			`arn:aws\S+ cannot be assumed|not authorized to perform: sts:(?:AssumeRole|TagSession) on resource: arn:aws`,
		},
		CapturePatterns: []string{
			eksCallerPattern,
			`(?P<role>arn:aws[\w-]*:iam::\d*:role/[\w+=,.@/-]+)\S? cannot be assumed`,
			`on resource: (?P<role>arn:aws[\w:+=,.@/-]+)`,
		},
		Cause: "The run's identity, {caller|that of its credentials}, cannot assume {role|the role}.",
		Remedy: "Check role_arn in assume_role: a role that does not exist gives the same answer. " +
			"Its trust policy must allow sts:AssumeRole to the caller (and sts:TagSession for session tags), with " +
			"any external_id or MFA that it demands. Across accounts, the caller's own policy must allow it too. " +
			"If the run already is that role, remove assume_role.",
		SourceURL: eksProviderIssuesURL + "42213",
		Sample: `IAM Role (arn:aws:iam::111122223333:role/deploy) cannot be assumed. AccessDenied: User: ` +
			`arn:aws:iam::111122223333:user/ci is not authorized to perform: sts:AssumeRole`,
	},
	{
		Name: "eks-no-credentials",
		Patterns: []string{
			`no valid credential sources (?:found )?for (?:Terraform )?AWS Provider|no EC2 IMDS role found|NoCredentialProviders: no valid providers in chain|No valid credential sources found.*(?:hashicorp|opentofu)/aws`,
		},
		Cause: "No AWS credentials were found in the configuration, the environment, the shared files or an " +
			"instance's role.",
		Remedy: "Set AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, where the run takes place, and " +
			"test with `aws sts get-caller-identity`. A remote run sees only its workspace's variables, and an s3 " +
			"backend does not use the provider's settings. A container on EC2 needs http_put_response_hop_limit = 2 " +
			"to reach the instance's role.",
		SourceURL: eksProviderIssuesURL + "36055",
		Sample: `No valid credential sources found Error: failed to refresh cached credentials, no EC2 IMDS role ` +
			`found`,
	},

	// Permissions and roles.
	{
		Name: "eks-organization-denies",
		Patterns: []string{
			`(?:explicit deny in an?|because no) (?P<policy>(?:service|resource) control policy)`,
			`arn:aws`,
		},
		CapturePatterns: []string{eksActionPattern},
		Cause: "A {policy} of the AWS organization forbids {action|the call}. No IAM policy in the account overrides " +
			"that.",
		Remedy: "Such policies mostly restrict regions, instance types, required tags, encryption or the making of " +
			"IAM roles. Ask the organization's administrator which statement applies, then meet it (region, " +
			"default_tags, permissions_boundary) or get an exception.",
		SourceURL: "https://github.com/aws/karpenter-provider-aws/issues/8190",
		Sample: `User: arn:aws:iam::111122223333:user/ci is not authorized to perform: ` +
			`eks:CreateCluster with an explicit deny in a service control policy`,
	},
	{
		Name: "eks-policy-denies",
		Patterns: []string{
			`User: arn:aws`,
			`(?:explicit deny in an?) (?P<policy>identity-based policy|permissions boundary|session policy|resource-based policy|VPC endpoint policy)|because no (?P<policy>permissions boundary|session policy|VPC endpoint policy) allows`,
		},
		CapturePatterns: []string{eksCallerPattern, eksActionPattern},
		Cause: "The {policy} that applies to {caller|the caller} blocks {action|the call}. " +
			"Attaching another Allow does not help.",
		Remedy: "Change that policy, or meet its condition, such as MFA, a region or a tag. " +
			"Where roles may be created only with a boundary, set permissions_boundary on aws_iam_role " +
			"(iam_role_permissions_boundary in the EKS module and each of its node groups).",
		SourceURL: "https://docs.aws.amazon.com/IAM/latest/UserGuide/troubleshoot_access-denied-authorization-id.html",
		Sample: `User: arn:aws:iam::111122223333:user/ci is not authorized to perform: ` +
			`iam:CreateRole with an explicit deny in a permissions boundary`,
	},
	{
		Name:     "eks-launch-template-denied",
		Patterns: []string{`You are not authorized to (?:launch instances with this|use) launch template`},
		Cause:    "A trial launch from the launch template, made with the caller's own rights, was denied.",
		Remedy: "Allow the caller ec2:RunInstances, ec2:CreateTags, and iam:PassRole on the nodes' role. " +
			"If it has those, a service control policy refuses the instance (its type, tags, encryption or IMDSv1), " +
			"or the image is not shared with the account. `aws sts decode-authorization-message` decodes an encoded " +
			"message.",
		SourceURL: "https://github.com/aws-samples/terraform-eks-code/issues/13",
		Sample: `creating EKS Node Group (shop:work): InvalidRequestException: You are not authorized to launch ` +
			`instances with this launch template`,
	},
	{
		Name: "eks-kms-key-denies",
		Patterns: []string{
			`not authorized to perform: (?P<action>kms:\w+) on resource: (?P<key>arn:aws\S+:key/\S+) because no resource-based policy allows`,
		},
		CapturePatterns: []string{eksCallerPattern},
		Cause: "The policy of the key {key} does not give {caller|the caller} {action}, and IAM policies count only " +
			"if it defers to them. Version 19 of the EKS module by default admits only the identity that applied it.",
		Remedy: "As that identity, list every role that runs Terraform in kms_key_administrators, or set " +
			"kms_key_enable_default_policy = true. For a key of your own, add the caller to its policy.",
		SourceURL: eksModuleIssuesURL + "2816",
		Sample: `User: arn:aws:iam::111122223333:user/ci is not authorized to perform: kms:DescribeKey on resource: ` +
			`arn:aws:kms:eu-west-1:111122223333:key/1a2b because no resource-based policy allows the kms:DescribeKey ` +
			`action`,
	},
	{
		Name:            "eks-action-not-allowed",
		Patterns:        []string{`User: (?P<caller>arn:aws\S+) is not authorized to perform: (?P<action>[\w-]+:\w+)`},
		CapturePatterns: []string{`on resource: (?P<resource>arn:aws\S*[^\s.,])`},
		Cause:           "{caller} is not allowed {action} on {resource|the resource}.",
		Remedy: "If that is the identity you meant to use, add {action} to one of its IAM policies, with a Resource " +
			"and conditions that cover this object. Each run shows only the first missing action of a resource: " +
			"the provider also reads, tags and deletes it, and needs iam:PassRole for each role that it hands to EKS.",
		SourceURL: "https://github.com/aws-samples/eks-workshop-v2/issues/1177",
		Sample: `AccessDeniedException: User: arn:aws:iam::111122223333:user/ci is not authorized to perform: ` +
			`iam:PassRole on resource: arn:aws:iam::111122223333:role/shop because no identity-based policy allows ` +
			`the iam:PassRole action`,
	},
	{
		Name: "eks-role-not-assumable",
		Patterns: []string{
			`could not be assumed because it does not exist or the trusted entity is not correct|were not found in the trust relationships|Misconfigured PodExecutionRole Trust Policy|Trust policy of the role provided is invalid`,
		},
		CapturePatterns: []string{`(?P<role>arn:aws[\w-]*:iam::\d+:role/[\w+=.@/-]+)`},
		Cause: "EKS cannot use {role|the role}: it trusts the wrong service, does not exist, or was made only " +
			"seconds ago.",
		Remedy: "Its assume_role_policy must allow sts:AssumeRole to eks.amazonaws.com for a cluster, " +
			"ec2.amazonaws.com for nodes, eks-fargate-pods.amazonaws.com for Fargate, or pods.eks.amazonaws.com, " +
			"with sts:TagSession, for Pod Identity. Check the ARN and its path. If all that is right, see that the " +
			"caller has iam:PassRole on it, and apply again.",
		Retry: RetryMaybe,
		Rules: []diag.Rule{
			"eks-role-trust",
			"eks-existing-role-trust",
			"eks-role-missing",
			"eks-tag-session",
		},
		SourceURL: eksModuleIssuesURL + "2406",
		Sample: `InvalidParameterException: Role with arn: arn:aws:iam::111122223333:role/shop, could not be assumed ` +
			`because it does not exist or the trusted entity is not correct`,
	},
	{
		Name: "eks-policy-principal-invalid",
		Patterns: []string{
			`Policy contains a statement with one or more invalid principals|MalformedPolicy\w*: Invalid principal in policy`,
		},
		Cause: "The policy names a principal that does not exist, or not yet.",
		Remedy: "Check each role and user in it, with its path (in the EKS module: kms_key_administrators, " +
			"kms_key_owners, kms_key_users). A new account lacks AWSServiceRoleForAutoScaling: " +
			"add an aws_iam_service_linked_role for autoscaling.amazonaws.com. Refer to a role of the same run by " +
			"its arn attribute, so that it is made first. A service is of type Service, not AWS.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/terraform-aws-modules/terraform-aws-kms/issues/30",
		Sample: `creating KMS Key: MalformedPolicyDocumentException: Policy contains a statement with one or more ` +
			`invalid principals.`,
	},
	{
		Name:     "eks-kms-lockout",
		Patterns: []string{`new key policy will not allow you to update the key policy in the future`},
		Cause:    "KMS refuses a key policy that does not leave the caller kms:PutKeyPolicy.",
		Remedy: "Give kms:* to the account's root principal in the policy, or name the role that runs Terraform as " +
			"administrator, and see that its IAM policy allows kms:PutKeyPolicy too. In the EKS module: " +
			"kms_key_enable_default_policy = true, or kms_key_administrators.",
		SourceURL: eksModuleIssuesURL + "2843",
		Sample: `creating KMS Key: MalformedPolicyDocumentException: The new key policy will not allow you to update ` +
			`the key policy in the future.`,
	},
	{
		Name:     "eks-role-params",
		Patterns: []string{`InvalidParameterException: Error in role params`},
		Cause: "EKS could not use the cluster's role, and does not say why. A role that was made moments ago may not " +
			"be visible to it yet.",
		Remedy: "Apply again. If it stays, see that role_arn is the ARN of a role that trusts eks.amazonaws.com, and " +
			"give the cluster a depends_on to the attachment of AmazonEKSClusterPolicy.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"eks-role-trust", "eks-role-not-an-arn", "eks-policy-not-awaited"},
		SourceURL: eksModuleIssuesURL + "225",
		Sample:    `error creating EKS Cluster (shop): InvalidParameterException: Error in role params`,
	},
	{
		Name: "eks-policy-too-long",
		Patterns: []string{
			`Cannot exceed quota for (?:PolicySize|ACLSizePerRole): (?P<limit>\d+)|Maximum policy size of (?P<limit>\d+) bytes exceeded`,
		},
		Cause: "The IAM policy is longer than the {limit} characters that IAM allows for its kind.",
		Remedy: "Split it into several managed policies, or shorten its lists with wildcards. " +
			"In the EKS module's karpenter submodule, set enable_inline_policy = true: " +
			"a role's inline policies hold 10,240 characters together. ACLSizePerRole is about assume_role_policy, " +
			"which should hold only the trust; that quota can be raised.",
		Rules:     []diag.Rule{"eks-policy-size"},
		SourceURL: eksModuleIssuesURL + "3692",
		Sample:    `creating IAM Policy (shop): LimitExceeded: Cannot exceed quota for PolicySize: 6144`,
	},
}
