package signature

import "willapply/internal/diag"

// eksFallbackSignatures match a whole error class, and apply only if no specific signature matches.
var eksFallbackSignatures = []Signature{
	{
		Name: "eks-quota-reached",
		Patterns: []string{
			`\b(?P<code>(?:Address|Vpc|NatGateway|InternetGateway|RulesPerSecurityGroup|SecurityGroup|NetworkInterface)LimitExceeded|ResourceLimitExceededException)(?::| -) `,
		},
		Cause: "A quota of the account in this region is used up ({code}). By default a region has five VPCs and " +
			"five elastic addresses, of which each NAT gateway takes one.",
		Remedy: "Delete what earlier runs left, or raise the quota in Service Quotas (`aws service-quotas " +
			"request-service-quota-increase`, or aws_servicequotas_service_quota). In the VPC module, " +
			"single_nat_gateway = true needs only one gateway and address.",
		IsFallback: true,
		Rules:      []diag.Rule{"eks-quota"},
		SourceURL:  eksEC2CodesURL,
		Sample:     `creating EC2 EIP: AddressLimitExceeded: The maximum number of addresses has been reached.`,
	},
	{
		Name:     "eks-launch-failed",
		Patterns: []string{`AsgInstanceLaunchFailures`},
		Cause:    "The node group's Auto Scaling group could not launch instances.",
		Remedy: "`aws autoscaling describe-scaling-activities --auto-scaling-group-name NAME` gives EC2's reason. " +
			"Check instance_types against the zones of subnet_ids, the launch template's image, key pair and disks, " +
			"and the account's quotas.",
		Retry:      RetryMaybe,
		IsFallback: true,
		Rules:      []diag.Rule{"eks-instance-not-offered", "eks-vcpu-quota", "eks-disk-too-small"},
		SourceURL:  eksHealthCodesURL,
		Sample: `waiting for EKS Node Group (shop:work) create: AsgInstanceLaunchFailures: ` +
			`Launching EC2 instance failed.`,
	},
	{
		Name:     "eks-nodes-denied",
		Patterns: []string{eksNodeGroupPattern, `(?:last error|_FAILED).*\bAccessDenied: `},
		Cause: "EKS reports AccessDenied as a health issue of {pool}. By that code it means that it or the nodes are " +
			"not let into the cluster's API.",
		Remedy: "Read the issue in `aws eks describe-nodegroup --cluster-name {cluster} --nodegroup-name {pool}`. " +
			"See that the nodes' role has an access entry or a well-formed line in the aws-auth config map, and that " +
			"the eks:node-manager role and binding are intact.",
		IsFallback: true,
		SourceURL:  eksHealthCodesURL,
		Sample: `waiting for EKS Node Group (shop:work) create: unexpected state 'CREATE_FAILED', wanted target ` +
			`'ACTIVE'. last error: AccessDenied: not let in`,
	},
	{
		Name: "eks-denied",
		Patterns: []string{
			`\b(?:UnauthorizedOperation|AccessDenied(?:Exception)?):`,
			`api error (?:UnauthorizedOperation|AccessDenied)|operation error \w+: |\baws_\w+\.|arn:aws|\bEKS\b`,
		},
		CapturePatterns: []string{`operation error (?P<call>[\w ]+: \w+)`},
		Cause:           "AWS denied the call ({call|see the message}).",
		Remedy: "See with `aws sts get-caller-identity` that this is the right identity and account, and allow it " +
			"the action. CloudTrail's event, or `aws sts decode-authorization-message` for an encoded message, names " +
			"what is missing.",
		IsFallback: true,
		SourceURL:  eksEC2CodesURL,
		Sample: `operation error EC2: CreateVpc, api error UnauthorizedOperation: You are not authorized to perform ` +
			`this operation.`,
	},
	{
		Name: "eks-throttled",
		Patterns: []string{
			`\bThrottling(?:Exception)?: Rate exceeded|\bRequestLimitExceeded: Request limit exceeded|\bTooManyRequestsException: |failed to get rate limit token, retry quota exceeded`,
		},
		Cause: "AWS throttled the calls for longer than the provider retried. All callers in the account and region " +
			"share the rate.",
		Remedy: "Run again. If it recurs, lower -parallelism, set retry_mode = \"adaptive\" or a higher max_retries " +
			"in the aws provider, and run fewer configurations at once.",
		Retry:      RetryLater,
		IsFallback: true,
		SourceURL:  eksEC2CodesURL,
		Sample:     `api error Throttling: Rate exceeded`,
	},
	{
		Name: "eks-endpoint-unreachable",
		Patterns: []string{
			`(?:send request failed|request send failed).{0,40}?https://(?P<host>[\w.-]+\.amazonaws\.com)`,
		},
		Cause: "The call to {host} got no answer.",
		Remedy: "If the host has a region in it, see that it is one, and not a zone or a typing error. " +
			"Otherwise check this machine's DNS, proxy (HTTPS_PROXY, AWS_CA_BUNDLE) and way out, and run again.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  "https://github.com/coreos/coreos-kubernetes/issues/151",
		Sample: `RequestError: send request failed caused by: Post https://eks.eu-west-1a.amazonaws.com/: dial tcp: ` +
			`no such host`,
	},
	{
		Name:     "eks-image-look-up-empty",
		Patterns: []string{`Your query returned no results\. Please change your search criteria`},
		Cause: "A data source of the aws provider, mostly an aws_ami, found nothing that fits its filters in the " +
			"region.",
		Remedy: "Try its owners and filters with `aws ec2 describe-images`. Images of old Kubernetes versions are " +
			"withdrawn, and amazon-eks-node-VERSION-v* (Amazon Linux 2) ended with 1.32: " +
			"use a current version and name, or give the image's id. To destroy an old cluster, try -refresh=false.",
		IsFallback: true,
		Rules:      []diag.Rule{"eks-image-ended", "eks-look-up-fails"},
		SourceURL:  eksModuleIssuesURL + "68",
		Sample: `Your query returned no results. Please change your search criteria and try again. ` +
			`with data.aws_ami.node`,
	},
	{
		Name: "eks-look-up-ambiguous",
		Patterns: []string{
			`multiple (?P<kind>[\w ]{1,50}?) matched; use additional constraints|Your query returned more than one result`,
		},
		Cause: "A data source that must find one object found several ({kind|see its type}).",
		Remedy: "Narrow it with an id, tags or another filter, and see that no variable in them is empty. " +
			"An aws_ami takes most_recent = true, an aws_vpc_endpoint_service takes service_type.",
		IsFallback: true,
		Rules:      []diag.Rule{"eks-look-up-fails"},
		SourceURL:  "https://github.com/howdio/terraform-aws-eks/pull/3",
		Sample:     `multiple EC2 VPCs matched; use additional constraints to reduce matches to a single EC2 VPC`,
	},
	{
		Name: "eks-look-up-empty",
		Patterns: []string{
			`no matching (?P<kind>(?:EC2|VPC|subnet|Route ?53|Security ?Group|IAM|EKS)[\w ]{0,40}?) found`,
		},
		Cause: "A data source found no {kind} that fits its arguments in the provider's account and region.",
		Remedy: "Check its name, tags and filters, and the region and profile. If this configuration makes the " +
			"object, refer to the resource instead. default = true needs a default VPC, which an account may lack.",
		IsFallback: true,
		Rules:      []diag.Rule{"eks-look-up-fails"},
		SourceURL:  "https://github.com/eana/bitwarden-tf-aws/issues/105",
		Sample:     `no matching EC2 VPC found with data.aws_vpc.this`,
	},
	{
		Name: "eks-request-incomplete",
		Patterns: []string{
			`\d+ validation error\(s\) found\. - (?P<fault>missing required field|minimum field (?:size|value) of \d+), (?P<field>[\w.\[\]]*\w)`,
		},
		Cause: "The AWS SDK did not send the request, because its field {field} is absent, empty or too small " +
			"({fault}).",
		Remedy: "Look for the argument behind that field: an empty string or list, often from an unset variable or a " +
			"resource that was not made. If you set no such argument, the fault is the provider's: upgrade it.",
		IsFallback: true,
		SourceURL:  eksModuleIssuesURL + "1219",
		Sample: `InvalidParameter: 1 validation error(s) found. - minimum field size of 1, ` +
			`DescribeClusterInput.Name.`,
	},
	{
		Name: "eks-template-refused",
		Patterns: []string{
			`You must use a valid fully-formed launch template|\bEc2LaunchTemplateInvalidConfiguration: `,
		},
		Cause: "The launch template was refused. The sentence after that in the message names the setting.",
		Remedy: "Correct it in the aws_launch_template, and see that the group uses the new version. " +
			"For a managed node group, a template may have no instance profile, subnet or shutdown behaviour, and " +
			"security groups in only one place.",
		IsFallback: true,
		Rules:      []diag.Rule{"eks-template-setting", "eks-template-groups-twice"},
		SourceURL:  "https://github.com/pangeo-data/terraform-deploy/issues/29",
		Sample: `creating Auto Scaling Group (work): ValidationError: You must use a valid fully-formed launch ` +
			`template. Specify a valid Placement Group and try again.`,
	},
	{
		Name: "eks-group-capacity-unmet",
		Patterns: []string{
			`(?:Need (?:at least|exactly)|want (?:at least|exactly)) (?P<want>\d+) healthy instance\S* in (?:ASG|Auto Scaling Group), have (?P<have>\d+)`,
		},
		Cause: "The Auto Scaling group had {have} healthy instances instead of {want} when the wait ended.",
		Remedy: "`aws autoscaling describe-scaling-activities --auto-scaling-group-name NAME` gives the reason of " +
			"each failed launch: mostly a quota, capacity or the disks' KMS key. If an autoscaler changes the size " +
			"meanwhile, put desired_capacity in ignore_changes. wait_for_capacity_timeout sets the wait.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  eksModuleIssuesURL + "3102",
		Sample: `waiting for Auto Scaling Group (work) capacity satisfied: timeout while waiting for state to become ` +
			`'ok' (last state: 'want at least 3 healthy instance(s) in Auto Scaling Group, have 0', timeout: 10m0s)`,
	},
	{
		Name:     "eks-policy-malformed",
		Patterns: []string{`\bMalformedPolicyDocument(?:Exception)?: `},
		Cause:    "AWS does not accept the policy document. The words after the code say which part.",
		Remedy: "Print the document from the plan. A trust policy needs a Principal and no Resource, a policy of " +
			"permissions the reverse. Look also for statements, lists or ARNs left empty by a variable. " +
			"`aws accessanalyzer validate-policy` checks a document.",
		IsFallback: true,
		Rules:      []diag.Rule{"eks-policy-shape"},
		SourceURL:  "https://github.com/terraform-aws-modules/terraform-aws-iam/issues/181",
		Sample:     `creating IAM Role (shop): MalformedPolicyDocument: Syntax errors in policy.`,
	},
	{
		Name:     "eks-iam-quota-reached",
		Patterns: []string{`Cannot exceed quota for (?P<quota>\w+): (?P<limit>\d+)`},
		Cause:    "The IAM quota {quota}, which is {limit}, is used up.",
		Remedy: "Remove or merge what is not needed, or ask for more in Service Quotas, where those of IAM are under " +
			"us-east-1. Not all can be raised.",
		IsFallback: true,
		SourceURL:  eksModuleIssuesURL + "3512",
		Sample:     `LimitExceeded: Cannot exceed quota for PoliciesPerRole: 10`,
	},
	{
		Name: "eks-service-error",
		Patterns: []string{
			`\b(?P<code>ServerException|ServiceUnavailable(?:Exception)?|ServiceFailure|Internal(?:Failure|Error|ServerError|ServerException)): `,
			eksOriginPattern,
		},
		Cause: "AWS reports a fault on its own side ({code}).",
		Remedy: "Plan again, since the call may have had an effect, and apply. If it recurs, look at the AWS Health " +
			"Dashboard, and give AWS Support the request id.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  "https://github.com/eksctl-io/eksctl/issues/7124",
		Sample: `operation error EKS: UpdateClusterVersion, https response error StatusCode: ` +
			`503, api error ServiceUnavailableException: try later`,
	},
	{
		Name: "eks-object-not-found",
		Patterns: []string{
			`\b(?P<code>Invalid\w+\.(?:Version)?NotFound(?:Exception)?|NoSuchEntity|(?:Resource|Parameter|Ec2\w+|Iam\w+|AutoScalingGroup)?NotFoundException|(?:Parameter|Ec2\w+|Iam\w+|AutoScalingGroup)NotFound)[:;] `,
			eksOriginPattern,
		},
		Cause: "AWS does not find an object that the call names ({code}).",
		Remedy: "Check the id or name in the message, and that it is of the provider's account and region; " +
			"the ARN of a managed policy needs its path and partition. If it was deleted outside Terraform, plan " +
			"again with refresh. If this run makes it, refer to its resource, and apply again: " +
			"new objects take a moment to show.",
		Retry:      RetryMaybe,
		IsFallback: true,
		Rules:      []diag.Rule{"eks-network-missing", "eks-policy-missing", "eks-role-missing"},
		SourceURL:  "https://github.com/AdminTurnedDevOps/DevOps-The-Hard-Way-AWS/issues/16",
		Sample:     `InvalidSubnetID.NotFound: The subnet ID 'subnet-0a1b' does not exist with aws_eks_cluster.this`,
	},
	{
		Name: "eks-read-finds-nothing",
		Patterns: []string{
			`(?:reading|waiting for) (?P<object>[\w -]{1,60} \([^)]*\))[^:]{0,120}: (?:couldn't find resource|empty result)`,
			eksOriginPattern,
		},
		Cause: "The aws provider looked for {object} and did not find what it expected.",
		Remedy: "For a data source, check the name, the region and the account. For a resource that was just made, " +
			"plan again: it may not have been visible yet. A security group rule that never shows may lack its " +
			"source, such as cidr_blocks or source_security_group_id.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  eksModuleIssuesURL + "3265",
		Sample: `waiting for Security Group (sg-0a1b) Rule (sgrule-1) create: couldn't find resource with ` +
			`aws_security_group_rule.this`,
	},
	{
		Name: "eks-object-exists",
		Patterns: []string{
			`\b(?P<code>\w*AlreadyExists(?:Exception)?|Invalid\w+\.(?:Duplicate|AlreadyExistsException)|Resource\.AlreadyAssociated): |(?P<code>ResourceInUseException): [^{"]{0,80}already exists`,
			eksOriginPattern,
			`\baws_\w+\.|\bEKS\b|request ?id`,
		},
		Cause: "AWS already has such an object ({code}): it is declared twice, lies outside this state, or is being " +
			"replaced create-first.",
		Remedy: "If it is this configuration's, check the backend and workspace, then adopt it with `terraform " +
			"import`. Otherwise keep one declaration, or use another name or name_prefix.",
		IsFallback: true,
		Rules:      []diag.Rule{"eks-name-exists", "eks-declared-twice"},
		SourceURL:  "https://github.com/eksctl-io/eksctl/issues/5652",
		Sample: `creating EKS Fargate Profile (shop:web): ResourceInUseException: A Fargate Profile already exists ` +
			`with this name in this cluster.`,
	},
	{
		Name: "eks-object-in-use",
		Patterns: []string{
			`\b(?P<code>ResourceInUse(?:Exception)?|DependencyViolation|DeleteConflict|IncorrectState|InvalidStateException|ScalingActivityInProgress): `,
			eksOriginPattern,
		},
		Cause: "The object is in use, or not in a state that allows the call ({code}).",
		Remedy: "If another operation is running on it, wait and run again. Otherwise remove what the message names " +
			"as using it; if that is in this configuration, order the two with depends_on.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  eksProviderIssuesURL + "16272",
		Sample:     `deleting EKS Cluster (shop): ResourceInUseException: busy`,
	},
	{
		Name: "eks-parameter-refused",
		Patterns: []string{
			`\b(?P<code>InvalidParameter(?:Value|Combination)|MissingParameter|InvalidParameterValueException|Invalid\w+\.(?:Malformed|Range)|InvalidBlockDeviceMapping|ValidationError|ValidationException): `,
			eksOriginPattern,
		},
		Cause: "AWS refused a value of the request ({code}). The words after the code say which.",
		Remedy: "Find the argument of that name in the plan, where it is written with underscores, and correct it. " +
			"An empty value mostly comes from an unset variable, and a malformed id from a name or ARN in its place.",
		IsFallback: true,
		SourceURL:  eksEC2CodesURL,
		Sample: `creating EC2 Launch Template (work): api error InvalidParameterValue: ` +
			`Value (x) for parameter volumeType is invalid.`,
	},
	{
		Name: "eks-setting-refused",
		Patterns: []string{
			`\bInvalid(?:Parameter|Request)Exception: [^{"]{0,160}?\b(?P<setting>launch ?template|security ?group|subnet|instance ?type|ami ?type|(?:kubernetes|release|add-?on) ?version|(?:node ?|pod ?execution ?|service ?account ?)?role(?: ?arn)?|node ?pool|(?:node ?group|cluster) ?name|(?:min|max|desired) ?size|label|taint|tag|CIDR|\w+Cidr|\w+Arn|selector|encryption|KMS|endpoint|username|kubernetes ?group|remote ?access|access (?:policy|entry)|logging)s?\b`,
			`\bEKS\b|\baws_eks_`,
		},
		Cause: "EKS refused the request, in a message that speaks of this setting: {setting}.",
		Remedy: "The words after the code give the rule. Compare them with that argument's value in the plan, and " +
			"change it; the same request will be refused again.",
		IsFallback: true,
		SourceURL:  eksProviderIssuesURL + "31168",
		Sample: `creating EKS Node Group (shop:work): InvalidRequestException: You do not have access to a default ` +
			`security group in VPC vpc-0a1b.`,
	},
	{
		Name:            "eks-node-group-failed",
		Patterns:        []string{`EKS Node Group \(`, eksFailedStatePattern},
		CapturePatterns: []string{eksNodeGroupPattern, eksHealthIssuePattern},
		Cause: "An operation on the node group {pool|in question} failed ({code|EKS gives no known code " +
			"here}).",
		Remedy: "The reason is under health.issues in `aws eks describe-nodegroup --cluster-name {cluster|CLUSTER} " +
			"--nodegroup-name {pool|GROUP}`; that of an update is in `aws eks describe-update`. " +
			"Usually instances cannot launch (template, quota) or cannot join (route out, role, user data), and a " +
			"retry alone does not help. The next apply replaces a group whose create failed.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  "https://github.com/umotif-public/terraform-aws-eks-node-group/issues/7",
		Sample: `waiting for EKS Node Group (shop:work) create: unexpected state 'CREATE_FAILED', wanted target ` +
			`'ACTIVE'. last error: ClusterUnreachable: no answer`,
	},
	{
		Name:            "eks-addon-failed",
		Patterns:        []string{`EKS Add-On \(`, eksFailedStatePattern + "|" + eksTimeoutPattern},
		CapturePatterns: []string{eksAddonPattern, eksHealthIssuePattern},
		Cause: "An operation on the add-on {addon|in question} failed or did not end in time ({code|EKS gives no " +
			"known code here}).",
		Remedy: "The reason is under health.issues in `aws eks describe-addon --cluster-name {cluster|CLUSTER} " +
			"--addon-name {addon|NAME}`. Usually its pods do not become ready (see `kubectl get pods -A`), or an " +
			"admission webhook refuses its objects. A retry helps only once that is mended.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  "https://github.com/aws/containers-roadmap/issues/2242",
		Sample: `waiting for EKS Add-On (shop:coredns) update (1a2b): unexpected state 'Failed', wanted target ` +
			`'Successful'. last error: AdmissionRequestDenied: refused`,
	},
	{
		Name:            "eks-cluster-failed",
		Patterns:        []string{`EKS Cluster \(`, eksFailedStatePattern},
		CapturePatterns: []string{eksClusterPattern, eksHealthIssuePattern},
		Cause: "EKS accepted the request for the cluster {cluster|in question}, and then failed to carry it out " +
			"({code|it gives no known code here}).",
		Remedy: "Look under health.issues in `aws eks describe-cluster --name {cluster|CLUSTER}`; " +
			"for an update, use `aws eks list-updates` and describe-update. CloudTrail shows calls that were denied " +
			"to the cluster's role. Usual causes: that role lacks AmazonEKSClusterPolicy, a subnet is full or gone, " +
			"a security group is gone, or the KMS key is unusable. If none applies, try again, then ask AWS Support.",
		Retry:      RetryMaybe,
		IsFallback: true,
		Rules:      []diag.Rule{"eks-role-policies", "eks-policy-not-awaited", "eks-secrets-key"},
		SourceURL:  eksModuleIssuesURL + "2913",
		Sample: `waiting for EKS Cluster (shop) update (1a2b): unexpected state 'Failed', wanted target ` +
			`'Successful'. last error: KmsKeyDisabled: see the key`,
	},
	{
		Name: "eks-wait-ended",
		Patterns: []string{
			`EKS (?P<kind>Cluster|Node Group|Fargate Profile|Identity Provider Config) \(`,
			eksTimeoutPattern,
		},
		Cause: "The provider stopped waiting for the {kind}. The message does not say why it took so long, and the " +
			"operation goes on in EKS.",
		Remedy: "See its status and health.issues with `aws eks describe-cluster`, describe-nodegroup or " +
			"describe-fargate-profile. If it has become ACTIVE, untaint or import it rather than have it made again, " +
			"and raise the resource's timeouts. Node groups are slow when they are large, when nodes do not join, or " +
			"when pods resist draining.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  "https://github.com/aws-samples/appmod-blueprints/pull/713",
		Sample: `waiting for EKS Cluster (shop) create: timeout while waiting for state to become 'ACTIVE' (last ` +
			`state: 'CREATING', timeout: 30m0s)`,
	},
}
