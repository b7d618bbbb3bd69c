package signature

import "willapply/internal/diag"

// gkeAccessSignatures match errors related to credentials, policies and permissions.
var gkeAccessSignatures = []Signature{
	// Credentials and the project.
	{
		Name: "gke-no-credentials",
		Patterns: []string{
			`Attempted to load application default credentials|google: could not find default credentials`,
		},
		Cause: "The google provider or the gcs backend found no credentials. `gcloud auth login` alone does not give " +
			"it any.",
		Remedy: "Run `gcloud auth application-default login`. In CI or a remote run, set " +
			"GOOGLE_APPLICATION_CREDENTIALS to the path of a key or federation file, or GOOGLE_CREDENTIALS to its " +
			"content.",
		SourceURL: "https://github.com/eatonc/actual-gcp/issues/3",
		Sample: `Attempted to load application default credentials since neither credentials nor access_token was ` +
			`set in the provider block.`,
	},
	{
		Name:     "gke-key-refused",
		Patterns: []string{`invalid_grant`, `Invalid JWT Signature|Invalid JWT: Token must be a short-lived token`},
		Cause: "Google refuses the service account key: it was deleted, disabled or rotated, or this machine's clock " +
			"is wrong.",
		Remedy: "Compare the file's private_key_id with `gcloud iam service-accounts keys list --iam-account EMAIL`, " +
			"and put a current key in credentials, GOOGLE_CREDENTIALS or GOOGLE_APPLICATION_CREDENTIALS. " +
			"If the message speaks of iat and exp, set the clock.",
		SourceURL: "https://github.com/hashicorp/terraform-provider-googleworkspace/issues/375",
		Sample: `oauth2: cannot fetch token: 400 Bad Request Response: ` +
			`{"error":"invalid_grant","error_description":"Invalid JWT Signature."}`,
	},
	{
		Name: "gke-login-expired",
		Patterns: []string{
			`invalid_grant`,
			`invalid_rapt|rapt_required|reauth related error|googleapis\.com.*(oauth2|auth): .*invalid_grant.{0,30}(Bad Request|expired or revoked)`,
		},
		Cause: "The login behind the application default credentials has expired or was revoked.",
		Remedy: "Run `gcloud auth application-default login` again; `gcloud auth login` does not renew it. " +
			"If GOOGLE_APPLICATION_CREDENTIALS names an old file, unset it.",
		SourceURL: "https://github.com/hashicorp/terraform/issues/24736",
		Sample: `Get "https://container.googleapis.com/v1/projects/shop": oauth2: "invalid_grant" "reauth related ` +
			`error (invalid_rapt)"`,
	},
	{
		Name: "gke-token-expired",
		Patterns: []string{
			`Error 401: Request had invalid authentication credentials|Reason: authError, Message: Invalid Credentials`,
		},
		Cause: "Google does not accept the access token. Most often it is a fixed token that has expired, by default " +
			"after an hour.",
		Remedy: "Renew GOOGLE_OAUTH_ACCESS_TOKEN or the provider's access_token, and plan anew: " +
			"a saved plan keeps the token of a google_service_account_access_token. Better, use " +
			"impersonate_service_account or application default credentials, which renew themselves.",
		Retry:     RetryMaybe,
		SourceURL: gkeProviderIssuesURL + "8521",
		Sample: `googleapi: Error 401: Request had invalid authentication credentials. ` +
			`Expected OAuth 2 access token`,
	},
	{
		Name:     "gke-token-scopes",
		Patterns: []string{`Request had insufficient authentication scopes|ACCESS_TOKEN_SCOPE_INSUFFICIENT`},
		Cause: "The token's OAuth scopes do not cover this API, whatever roles its owner has. " +
			"That is usual on a VM or node with the default scopes.",
		Remedy: "Give the VM (service_account.scopes) or the pool (node_config.oauth_scopes) that runs the command " +
			"the scope https://www.googleapis.com/auth/cloud-platform. If the provider sets scopes, add it there.",
		SourceURL: gkeProviderIssuesURL + "23987",
		Sample:    `googleapi: Error 403: Request had insufficient authentication scopes.`,
	},
	{
		Name:     "gke-impersonation-denied",
		Patterns: []string{`iam\.serviceAccounts\.getAccessToken\W+denied`},
		Cause: "The caller may not get a token for the service account that it impersonates, or that account does " +
			"not exist.",
		Remedy: "Check the address in impersonate_service_account. On that account, grant a user or service account " +
			"roles/iam.serviceAccountTokenCreator, or a federated identity roles/iam.workloadIdentityUser: " +
			"its principalSet for CI, serviceAccount:PROJECT.svc.id.goog[NAMESPACE/NAME] for a pod. " +
			"A new grant takes a few minutes.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"gke-identity-link"},
		SourceURL: "https://github.com/terraform-google-modules/terraform-example-foundation/issues/923",
		Sample: `googleapi: Error 403: Permission 'iam.serviceAccounts.getAccessToken' denied on resource (or it may ` +
			`not exist).`,
	},
	{
		Name:     "gke-quota-project",
		Patterns: []string{`API requires a quota project|USER_PROJECT_DENIED`},
		Cause: "The call needs a quota project. None is sent with a user's credentials, or the caller may not use " +
			"the one that is.",
		Remedy: "Set billing_project and user_project_override = true in the google and google-beta providers. " +
			"Enable the API in that project, and give the caller roles/serviceusage.serviceUsageConsumer on it.",
		Rules:     []diag.Rule{diag.AccountPrerequisite},
		SourceURL: "https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/issues/2622",
		Sample: `googleapi: Error 403: The orgpolicy.googleapis.com API requires a quota project, which is not set ` +
			`by default.`,
	},
	{
		Name:            "gke-api-disabled",
		Patterns:        []string{`API has not been used in project (?P<project>[\w:.-]+) before or it is disabled`},
		CapturePatterns: []string{`/apis/api/(?P<api>[\w.]+)/overview`},
		Cause: "The API {api|that the call needs} is off in project {project}, or was enabled only moments " +
			"ago.",
		Remedy: "Run `gcloud services enable {api|API} --project {project}`, or add a google_project_service and a " +
			"depends_on to it. If that is not the resource's project, it is the quota project of the credentials: " +
			"enable the API there, or set billing_project and user_project_override = true.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{diag.AccountPrerequisite, "gke-api-not-awaited"},
		SourceURL: "https://github.com/GoogleCloudPlatform/cloud-foundation-fabric/issues/697",
		Sample: `googleapi: Error 403: Kubernetes Engine API has not been used in project 4711 before or it is ` +
			`disabled. Enable it by visiting ` +
			`https://console.developers.google.com/apis/api/container.googleapis.com/overview?project=4711 then ` +
			`retry.`,
	},
	{
		Name: "gke-billing-off",
		Patterns: []string{
			`Billing must be enabled for activation|UREQ_PROJECT_BILLING_NOT_FOUND|googleapi.*(has billing disabled|requires billing to be enabled|billing account for the owning project is disabled)`,
		},
		Cause: "The project has no open billing account, which Compute Engine and GKE need.",
		Remedy: "Run `gcloud billing projects link PROJECT --billing-account ID`, or set billing_account on the " +
			"google_project. If one is linked, see that it is not closed.",
		SourceURL: "https://github.com/kyegomez/zeta/issues/71",
		Sample: `googleapi: Error 400: Billing must be enabled for activation of service(s) ` +
			`'container.googleapis.com' to proceed.`,
	},
	{
		Name:     "gke-billing-link-refused",
		Patterns: []string{`Error setting billing account`, `Precondition check failed`},
		Cause: "The billing account refused the project. Most often it has reached its quota of linked projects, " +
			"which is small for a new or trial account.",
		Remedy: "`gcloud billing projects link PROJECT --billing-account ID` prints the reason. " +
			"For the quota, unlink unused projects or ask for more. The project exists by now: " +
			"`terraform untaint` keeps it.",
		SourceURL: "https://github.com/terraform-google-modules/terraform-example-foundation/issues/269",
		Sample: `Error setting billing account "0A-1B" for project "projects/shop": googleapi: Error 400: ` +
			`Precondition check failed., failedPrecondition`,
	},
	{
		Name:     "gke-project-invalid",
		Patterns: []string{`Error 403: Permission denied on resource project|\bCONSUMER_INVALID\b`},
		Cause: "Google knows no usable project by this id: it is misspelt, is a display name or a placeholder, or " +
			"the project is deleted or not yet created.",
		Remedy: "Set project (the module's project_id) and billing_project to an id from `gcloud projects list`. " +
			"If this run creates it, refer to the google_project. `gcloud projects undelete` brings a deleted one " +
			"back.",
		SourceURL: "https://github.com/terraform-google-modules/terraform-example-foundation/issues/940",
		Sample:    `googleapi: Error 403: Permission denied on resource project my-shop.`,
	},
	{
		Name:     "gke-project-unset",
		Patterns: []string{`\bproject: required field is not set`},
		Cause:    "Neither the resource nor its provider has a project.",
		Remedy: "Set project on the resource or in the provider block, or set GOOGLE_PROJECT. " +
			"The google-beta provider needs a block of its own, and an aliased provider must be named by the " +
			"resource.",
		SourceURL: "https://github.com/jetstack/terraform-google-gke-cluster/issues/32",
		Sample:    `Failed to retrieve project, pid: , err: project: required field is not set`,
	},
	{
		Name: "gke-location-unknown",
		Patterns: []string{
			`googleapi: Error 40[03]`,
			`Location \W{0,2}(?P<location>[\w-]+)\W{0,2} (does not exist|is not found or access is unauthorized)|(?P<location>[\w-]+)\W+Unknown zone`,
		},
		Cause: "The API offers this project no location {location}. It is misspelt, or is a zone where a region is " +
			"wanted, or the reverse.",
		Remedy: "Compare location, region and zone with `gcloud compute regions list` and `gcloud compute zones " +
			"list`: us-east1 is a region, us-east1-b a zone. A backup plan takes a region also for a zonal cluster.",
		Rules:     []diag.Rule{"gke-pool-location"},
		SourceURL: gkeProviderIssuesURL + "25505",
		Sample:    `googleapi: Error 403: Location us-east1-b is not found or access is unauthorized.`,
	},
	{
		Name:     "gke-location-unset",
		Patterns: []string{`Cannot determine (?P<what>region|zone|location): set in this resource`},
		Cause:    "The provider has no {what} for this resource, or for a subnet that it names by a bare name.",
		Remedy: "Set location on the cluster and each pool, and region or zone in the google and google-beta " +
			"providers. Give subnetwork as an id or self_link, and a pool's cluster as the cluster's id.",
		Rules:     []diag.Rule{"gke-pool-location"},
		SourceURL: gkeProviderIssuesURL + "7747",
		Sample:    `Cannot determine region: set in this resource, or set provider-level 'region' or 'zone'.`,
	},

	// Organization policies.
	{
		Name:     "gke-external-ip-policy",
		Patterns: []string{`constraints/compute\.vmExternalIpAccess`},
		Cause: "An organization policy forbids VMs with external addresses, and nodes get one unless they are " +
			"private.",
		Remedy: "Set private_cluster_config.enable_private_nodes = true (with the module, use " +
			"modules/private-cluster and enable_private_nodes), and add a google_compute_router_nat for the way out. " +
			"Or have the project exempted from compute.vmExternalIpAccess.",
		SourceURL: "https://github.com/googlecodelabs/monolith-to-microservices/issues/113",
		Sample: `[CONDITION_NOT_MET]: Instance 'gke-a' creation failed: Constraint ` +
			`constraints/compute.vmExternalIpAccess violated for project 4711.`,
	},
	{
		Name:     "gke-key-policy",
		Patterns: []string{`constraints/gcp\.restrictNonCmekServices`},
		Cause: "An organization policy demands a customer-managed key, and something here has none. " +
			"The default pool counts even if it is removed.",
		Remedy: "Set node_config.boot_disk_kms_key on the cluster and on every pool (for Autopilot, in " +
			"cluster_autoscaling.auto_provisioning_defaults), and database_encryption on the cluster. " +
			"In the module these are boot_disk_kms_key, also in each of node_pools, and database_encryption.",
		SourceURL: gkeModuleIssuesURL + "2008",
		Sample: `googleapi: Error 400: Failed precondition: Constraint constraints/gcp.restrictNonCmekServices ` +
			`violated for projects/4711`,
	},
	{
		Name: "gke-member-domain-policy",
		Patterns: []string{
			`users named in the policy do not belong to a permitted customer|constraints/iam\.allowedPolicyMemberDomains`,
		},
		Cause: "The organization policy iam.allowedPolicyMemberDomains refuses a member from outside the allowed " +
			"organizations, which includes allUsers.",
		Remedy: "Grant the role to a member of your own organization, or have the member's customer id added to the " +
			"policy, or the project exempted from it.",
		SourceURL: "https://github.com/terraform-google-modules/terraform-example-foundation/issues/1454",
		Sample:    `googleapi: Error 400: One or more users named in the policy do not belong to a permitted customer.`,
	},
	{
		Name:            "gke-service-perimeter",
		Patterns:        []string{`vpcServiceControlsUniqueIdentifier`},
		CapturePatterns: []string{`vpcServiceControlsUniqueIdentifier: (?P<id>[\w-]+)`},
		Cause:           "A VPC Service Controls perimeter stopped the call. Roles do not change that.",
		Remedy: "Look up {id|the identifier} in the project's audit log for the rule at fault. " +
			"Run from inside the perimeter, or have an ingress or egress rule or an access level added for the " +
			"caller. A change of the perimeter takes some time to spread.",
		SourceURL: "https://github.com/GoogleCloudPlatform/terraform-google-cloud-functions/issues/109",
		Sample: `googleapi: Error 403: Request is prohibited by organization's policy. ` +
			`vpcServiceControlsUniqueIdentifier: Ab12`,
	},
	{
		Name:     "gke-organization-policy",
		Patterns: []string{`Constraint \W?constraints/(?P<constraint>\w+\.[\w.]+)\W? violated`},
		Cause:    "The organization policy {constraint} forbids the resource as it is configured.",
		Remedy: "Read it with `gcloud org-policies describe {constraint} --project PROJECT --effective`. " +
			"Make the resource comply, the default pool in the cluster's node_config too, or have the project " +
			"exempted. compute.requireShieldedVm, for one, needs shielded_instance_config.enable_secure_boot = true.",
		SourceURL: "https://github.com/googlecodelabs/monolith-to-microservices/issues/113",
		Sample:    `Constraint constraints/compute.requireShieldedVm violated for project 4711.`,
	},

	// Permissions and service accounts.
	{
		Name:     "gke-shared-vpc",
		Patterns: []string{`container\.hostServiceAgent\.use|does not have an associated Shared-VPC host project`},
		Cause: "The cluster's project is not set up to use the Shared VPC: its GKE service agent lacks a role in the " +
			"host project, or it is not attached to the host.",
		Remedy: "In the host project, enable container.googleapis.com and give " +
			"service-NUMBER@container-engine-robot.iam.gserviceaccount.com, with the number of the cluster's " +
			"project, roles/container.hostServiceAgentUser. Give it and NUMBER@cloudservices.gserviceaccount.com " +
			"roles/compute.networkUser on the subnet. Attach the project with " +
			"google_compute_shared_vpc_service_project, and let the cluster depend on all of these.",
		Rules:     []diag.Rule{diag.AccountPrerequisite},
		SourceURL: gkeModuleIssuesURL + "616",
		Sample: `googleapi: Error 403: Kubernetes Engine Service Agent is missing required permissions on this ` +
			`project: required "container.hostServiceAgent.use" permission(s) for "projects/host".`,
	},
	{
		Name:     "gke-node-start-denied",
		Patterns: []string{`Not all instances running in IGM`, `PERMISSIONS_ERROR`},
		Cause: "Compute Engine was denied something while it made the nodes. It does that as " +
			"NUMBER@cloudservices.gserviceaccount.com, not as you or as the nodes' account.",
		Remedy: "Give that agent its role on the project back (roles/editor by default), which a " +
			"google_project_iam_binding or google_project_iam_policy may have removed. " +
			"On a Shared VPC subnet it needs roles/compute.networkUser, and on a node account of another project " +
			"roles/iam.serviceAccountUser.",
		Rules:     []diag.Rule{diag.AccountPrerequisite},
		SourceURL: gkeProviderIssuesURL + "16559",
		Sample: `Google Compute Engine: Not all instances running in IGM after 14s. Current errors: ` +
			`[PERMISSIONS_ERROR]`,
	},
	{
		Name: "gke-agent-denied",
		Patterns: []string{
			`Google Compute Engine: Required '(?P<permission>[\w.]+)' permission|Kubernetes Engine Service Agent is missing required permissions`,
		},
		Cause: "GKE's own service agent, not the caller, lacks {permission|a permission}. " +
			"The network is in a Shared VPC, or the agent has lost its role.",
		Remedy: "For a Shared VPC, give service-NUMBER@container-engine-robot.iam.gserviceaccount.com and " +
			"NUMBER@cloudservices.gserviceaccount.com roles/compute.networkUser on the host's subnet. " +
			"Otherwise give the first roles/container.serviceAgent on the project again, and replace any " +
			"google_project_iam_policy or google_project_iam_binding that removed it with google_project_iam_member.",
		Rules:     []diag.Rule{diag.AccountPrerequisite},
		SourceURL: gkeModuleIssuesURL + "302",
		Sample: `Error waiting for creating GKE cluster: Google Compute Engine: Required 'compute.subnetworks.get' ` +
			`permission for 'projects/host'`,
	},
	{
		Name: "gke-key-denied",
		Patterns: []string{
			`MISSING_IAM_PERMISSIONS_ON_CRYPTO_KEY|cloudkms\.cryptoKeyVersions\.useTo(En|De)crypt\W+denied`,
		},
		Cause: "The service agent that encrypts for this resource may not use the Cloud KMS key, or the key does not " +
			"exist.",
		Remedy: "With a google_kms_crypto_key_iam_member, give roles/cloudkms.cryptoKeyEncrypterDecrypter to " +
			"service-NUMBER@container-engine-robot.iam.gserviceaccount.com for database_encryption, and to " +
			"service-NUMBER@compute-system.iam.gserviceaccount.com for boot disks. Add a depends_on to the grant. " +
			"The key must be enabled and in the cluster's region.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{diag.AccountPrerequisite, "gke-key-grant-not-awaited", "gke-key-location"},
		SourceURL: gkeProviderIssuesURL + "15415",
		Sample: `Permission 'cloudkms.cryptoKeyVersions.useToEncrypt' denied on resource ` +
			`'projects/shop/locations/us-east1/keyRings/a/cryptoKeys/b'`,
	},
	{
		Name: "gke-act-as-denied",
		Patterns: []string{
			`The user does not have access to service account|iam\.serviceAccounts\.actAs\W+denied`,
		},
		CapturePatterns: []string{`access to service account \W*(?P<account>[\w.@-]*\w)`},
		Cause: "The caller may not act as {account|the service account}, which the nodes or VMs are to run " +
			"as.",
		Remedy: "Give the caller roles/iam.serviceAccountUser on that account, with a " +
			"google_service_account_iam_member. If it is the default Compute Engine account and you meant another, " +
			"set node_config.service_account on the cluster too: the default pool uses it even if it is removed.",
		Rules:     []diag.Rule{diag.AccountPrerequisite},
		SourceURL: gkeModuleIssuesURL + "142",
		Sample: `googleapi: Error 400: The user does not have access to service account ` +
			`"nodes@shop.iam.gserviceaccount.com".`,
	},
	{
		Name: "gke-default-account-gone",
		Patterns: []string{
			`\d-compute@developer\.gserviceaccount\.com\W+(does not exist|is disabled)|Gaia id not found for email \d+-compute@developer`,
		},
		Cause: "The default Compute Engine service account is deleted, disabled or not yet created. " +
			"GKE uses it where no other is named, also for a default pool that is then removed.",
		Remedy: "Set node_config.service_account on the cluster and on each pool; for Autopilot, " +
			"cluster_autoscaling.auto_provisioning_defaults.service_account. Or restore it with `gcloud iam " +
			"service-accounts enable` or `undelete`. In a new project, enable compute.googleapis.com first.",
		Rules:     []diag.Rule{diag.AccountPrerequisite},
		SourceURL: "https://github.com/midl-dev/tezos-on-gke/issues/45",
		Sample: `googleapi: Error 400: Service account "4711-compute@developer.gserviceaccount.com" does not exist., ` +
			`badRequest`,
	},
	{
		Name:     "gke-account-missing",
		Patterns: []string{`Service account \W*(?P<account>[\w.@-]+\.gserviceaccount\.com)\W+does not exist`},
		Cause:    "The service account {account} does not exist, or is so new that IAM does not see it yet.",
		Remedy: "Refer to the google_service_account's email or member instead of spelling it out; " +
			"if it was just created, apply again. A Google service agent exists only once its API is enabled: " +
			"depend on the google_project_service, or create it with google_project_service_identity. " +
			"Remove grants to deleted accounts.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{diag.AccountPrerequisite},
		SourceURL: "https://github.com/GoogleCloudPlatform/genai-for-marketing/issues/139",
		Sample:    `googleapi: Error 400: Service account app@shop.iam.gserviceaccount.com does not exist., badRequest`,
	},
	{
		Name: "gke-account-not-visible",
		Patterns: []string{
			`When applying changes to (\S+\.)?google_service_account(_key)?\.`,
			`was present, but now absent`,
		},
		Cause: "IAM created the service account or key, but did not show it yet when the provider read it back. " +
			"It probably exists, outside the state.",
		Remedy: "Import the account as projects/PROJECT/serviceAccounts/EMAIL, or set create_ignore_already_exists = " +
			"true on it, and apply again. Delete a stray key. Upgrade the google provider if it is old.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/GoogleCloudPlatform/terraform-google-enterprise-application/issues/115",
		Sample: `Provider produced inconsistent result after apply When applying changes to ` +
			`google_service_account.app, provider produced an unexpected new value: Root object was present, but now ` +
			`absent.`,
	},
	{
		Name:            "gke-identity-pool-missing",
		Patterns:        []string{`Identity Pool does not exist`},
		CapturePatterns: []string{`Pool does not exist \((?P<pool>[^)]+)\)`},
		Cause: "The identity pool {pool|of the member} does not exist. GKE creates it with the project's first " +
			"cluster that has Workload Identity.",
		Remedy: "Let the IAM member, or the workload-identity module, depend on the cluster. " +
			"The cluster needs workload_identity_config.workload_pool (the module's identity_namespace), and the " +
			"pool is named after the id of the cluster's project: PROJECT_ID.svc.id.goog.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"gke-binding-before-cluster", "gke-member-form", "gke-identity-pool"},
		SourceURL: gkeModuleIssuesURL + "916",
		Sample:    `googleapi: Error 400: Identity Pool does not exist (shop.svc.id.goog).`,
	},
	{
		Name: "gke-role-not-grantable",
		Patterns: []string{
			`Role \(?(?P<role>[\w./-]*roles/[\w.]+)\)? (is not supported for this resource|does not exist in the resource's hierarchy)`,
		},
		Cause: "The role {role} does not exist, or cannot be granted on this kind of resource.",
		Remedy: "Check its spelling and case with `gcloud iam roles describe`. Name a custom role by its resource's " +
			"name, projects/PROJECT/roles/ID, in its own project only. To give a service account a role on the " +
			"project, use google_project_iam_member: google_service_account_iam_member grants roles on the account " +
			"itself.",
		SourceURL: gkeProviderIssuesURL + "5107",
		Sample:    `googleapi: Error 400: Role roles/deployer is not supported for this resource., badRequest`,
	},
	{
		Name:     "gke-pools-unreadable",
		Patterns: []string{`Required 'compute\.instanceGroupManagers\.(get|list)' permission`},
		Cause: "The caller may not read the instance groups behind the node pools, which the provider does on each " +
			"read of a cluster. GKE's roles do not include that.",
		Remedy: "Give the caller roles/compute.viewer on the project. If the cluster was just created and is now " +
			"tainted, `terraform untaint` keeps it.",
		Rules:     []diag.Rule{diag.AccountPrerequisite},
		SourceURL: "https://github.com/MinaProtocol/coda-automation/pull/428",
		Sample: `googleapi: Error 403: Required 'compute.instanceGroupManagers.get' permission for 'projects/shop', ` +
			`forbidden`,
	},
	{
		Name: "gke-permission-missing",
		Patterns: []string{
			`googleapi: Error 403`,
			`Required \W{1,2}(?P<permission>\w+\.\w+\.\w+)\W{1,2} permission|Permission \W{0,2}(?P<permission>\w+\.\w+\.\w+)\W{0,2} (denied|is required)`,
		},
		Cause: "The caller lacks the permission {permission}, or the call went to the wrong project.",
		Remedy: "Check the project id and who the caller is: GOOGLE_CREDENTIALS and GOOGLE_APPLICATION_CREDENTIALS " +
			"come before gcloud's login. Grant a role that has it: roles/container.admin for clusters, " +
			"roles/compute.networkAdmin for networks, roles/compute.securityAdmin for firewalls, " +
			"roles/iam.serviceAccountAdmin for service accounts, roles/cloudkms.admin for keys, " +
			"roles/serviceusage.serviceUsageAdmin for APIs, roles/storage.objectAdmin for a state bucket.",
		Rules:     []diag.Rule{diag.AccountPrerequisite},
		SourceURL: "https://github.com/jetstack/terraform-google-gke-cluster/issues/51",
		Sample: `googleapi: Error 403: Required "container.clusters.create" permission(s) for "projects/shop"., ` +
			`forbidden`,
	},
	{
		Name: "gke-iam-policy-denied",
		Patterns: []string{
			`Error (retrieving|setting|applying) IAM policy for (?P<kind>project|folder|organization).*Error 403: (The caller does not have permission|Policy update access denied)`,
		},
		Cause: "The caller may not read or change the IAM policy of the {kind}, or its id is wrong. " +
			"roles/editor cannot change it.",
		Remedy: "Check the id. Give the caller roles/resourcemanager.projectIamAdmin on a project, or folderIamAdmin " +
			"or organizationAdmin above it. The module grants roles to the node account that it makes: " +
			"create_service_account = false with service_account avoids that.",
		SourceURL: "https://github.com/terraform-google-modules/terraform-example-foundation/issues/558",
		Sample: `Error retrieving IAM policy for project "shop": googleapi: Error 403: ` +
			`The caller does not have permission, forbidden`,
	},
	{
		Name: "gke-service-agent-denied",
		Patterns: []string{
			`googleapi: Error 403`,
			`service (?:account|agent) (?:\S+ )?(?:does not have|doesn.t have|lacks) access`,
		},
		Cause: "A service account that Google's service acts as, and not the caller, lacks access to what the " +
			"message names.",
		Remedy: "Grant that account its role in the other project with a google_project_iam_member, and wait for it " +
			"with depends_on. For a fleet in another project, it is " +
			"service-NUMBER@gcp-sa-gkehub.iam.gserviceaccount.com of the fleet's project, with " +
			"roles/gkehub.serviceAgent in the cluster's.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/issues/1398",
		Sample:    `googleapi: Error 403: hub default service account does not have access to the GKE cluster project`,
	},
}
