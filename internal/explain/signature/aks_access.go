package signature

import "willapply/internal/diag"

// aksAccessSignatures match errors related to authentication, permissions, policies and registrations.
var aksAccessSignatures = []Signature{
	// These errors wrap other errors, so their signatures must precede those of the wrapped errors.
	{
		Name: "aks-cluster-principal",
		Patterns: []string{
			`\bServicePrincipal(NotFound|ValidationClientError)|Service principal clientID: \S+ not found|credentials in ServicePrincipalProfile were invalid`,
		},
		CapturePatterns: []string{`clientID: (?P<id>[\w-]+)`},
		Cause: "Entra ID does not accept the cluster's own service principal ({id|its client id}): " +
			"it is too new to have replicated, its id is wrong, or its secret is wrong or expired.",
		Remedy: "If this run created it, apply again in a few minutes. Otherwise give service_principal the " +
			"application's client id and a valid secret's value. Best, replace the block with identity { type = " +
			"\"SystemAssigned\" }, which has no secret.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/Azure/AKS/issues/1092",
		Sample: `Code="ServicePrincipalNotFound" Message="Service principal clientID: 11-22 not found in Active ` +
			`Directory tenant 33-44"`,
	},
	{
		Name:     "aks-workspace-gone",
		Patterns: []string{`Unable to (get|retrieve) log analytics workspace`},
		Cause: "AKS cannot read the Log Analytics workspace of the monitoring add-on, usually because it or its " +
			"resource group was deleted.",
		Remedy: "Recover the workspace under the same name and group (possible for 14 days), or run `az aks " +
			"disable-addons -a monitoring -g GROUP -n CLUSTER` and point oms_agent.log_analytics_workspace_id at one " +
			"that exists.",
		SourceURL: "https://github.com/MicrosoftDocs/SupportArticles-docs/blob/main/support/azure/azure-kubernetes/create-upgrade-delete/aks-upgrade-scale-fail-log-analytics-workspace-missing.md",
		Sample:    `Unable to get log analytics workspace info. Status=404 Code='ResourceGroupNotFound'`,
	},
	{
		Name:     "aks-extension-failed",
		Patterns: []string{`\bExtensionOperationFailed\b`},
		Cause: "Azure could not install, update or remove a cluster extension. Its own agent runs the chart; " +
			"the reason is the innermost error in the message.",
		Remedy: "If pods did not become ready, see `kubectl get pods -A` and their events: " +
			"check room on the nodes, taints, admission policies and outbound access. `az k8s-extension show -t " +
			"managedClusters -g GROUP -c CLUSTER -n NAME` has the status (after `az extension add -n " +
			"k8s-extension`). Delete a failed extension that is not in the state before you apply again.",
		Retry:     RetryMaybe,
		SourceURL: aksIssuesURL + "24547",
		Sample: `Code: "ExtensionOperationFailed" Message: "release flux failed, and has been uninstalled due to ` +
			`atomic being set: timed out waiting for the condition"`,
	},
	{
		Name: "aks-registration-denied",
		Patterns: []string{
			`necessary permissions to register Resource Providers|Cannot register providers?:? Microsoft\..*AuthorizationFailed|perform action .Microsoft\.\w+/register/action`,
		},
		Cause: "azurerm registers resource providers when it starts, and the caller may not do that in this " +
			"subscription.",
		Remedy: "Set resource_provider_registrations = \"none\" in the provider block (skip_provider_registration = " +
			"true before azurerm 4), and have an administrator run `az provider register --namespace NAME` for those " +
			"in use. Or give the caller Contributor on the subscription.",
		SourceURL: aksProviderSourceURL + "resourceproviders/errors.go",
		Sample:    `Terraform does not have the necessary permissions to register Resource Providers.`,
	},

	// Authentication.
	{
		Name:     "aks-secret-refused",
		Patterns: []string{`AADSTS70002(15|22)\b`},
		Cause: "Entra ID refuses the client secret: it has expired (AADSTS7000222) or is wrong (AADSTS7000215), " +
			"often because the secret's id was copied in place of its value.",
		Remedy: "Make a new one with `az ad app credential reset --id CLIENT_ID --append`, and put its value in " +
			"ARM_CLIENT_SECRET or client_secret. A secret made moments ago may need a few minutes. " +
			"use_oidc = true needs no secret.",
		SourceURL: aksSignInErrorsURL,
		Sample:    `building account: AADSTS7000222: The provided client secret keys for app 11-22 are expired.`,
	},
	{
		Name:     "aks-application-unknown",
		Patterns: []string{`AADSTS(700016|90002)\b`},
		Cause: "Entra ID finds no such tenant (AADSTS90002), or no application with that client id in the tenant " +
			"(AADSTS700016).",
		Remedy: "ARM_CLIENT_ID or client_id must be the application (client) id, not an object id, and ARM_TENANT_ID " +
			"or tenant_id its tenant: compare with `az ad sp show --id CLIENT_ID`. In a national cloud, set " +
			"environment too.",
		SourceURL: aksSignInErrorsURL,
		Sample:    `AADSTS700016: Application with identifier '11-22' was not found in the directory 'example'.`,
	},
	{
		Name:     "aks-assertion-expired",
		Patterns: []string{`AADSTS700024\b`},
		Cause: "The OIDC token that the pipeline handed over has expired. It lives for minutes, and a long run needs " +
			"it again to renew its access token.",
		Remedy: "Let the provider fetch tokens itself: use_oidc = true with ARM_OIDC_REQUEST_URL and " +
			"ARM_OIDC_REQUEST_TOKEN (in GitHub Actions the permission id-token: write; " +
			"in Azure DevOps also ado_pipeline_service_connection_id), not a fixed ARM_OIDC_TOKEN or an earlier `az " +
			"login`. Keep the token out of saved plans and -backend-config.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/Azure/azure-cli/issues/28708",
		Sample:    `AADSTS700024: Client assertion is not within its valid time range.`,
	},
	{
		Name:            "aks-federation-mismatch",
		Patterns:        []string{`AADSTS70021[1-3]?\b|No matching federated identity record found`},
		CapturePatterns: []string{`assertion subject:? '(?P<subject>[^']+)'`},
		Cause: "The identity has no federated credential for the issuer, audience and subject ({subject|see the " +
			"message}) of the token presented.",
		Remedy: "Add or mend an azurerm_federated_identity_credential with exactly that subject and issuer, and the " +
			"audience api://AzureADTokenExchange. In CI, branches, pull requests and environments have different " +
			"subjects; a pod's is system:serviceaccount:NAMESPACE:NAME. A new credential takes some minutes to work.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"aks-federated-token", "aks-identity-link"},
		SourceURL: "https://github.com/MicrosoftDocs/entra-docs/blob/main/docs/workload-id/workload-identity-federation-considerations.md",
		Sample: `AADSTS70021: No matching federated identity record found for presented assertion subject ` +
			`'repo:a/b:pull_request'.`,
	},
	{
		Name: "aks-cli-login",
		Patterns: []string{
			`Please run .az login|log-?in with .az login|AADSTS(50173|70043|70008|700082|5007[689])\b|Azure CLI is only supported as a User|launching Azure CLI: exec|exec: .{1,2}az.{1,2}: executable file not found`,
		},
		Cause: "The provider or backend turned to the Azure CLI for credentials, and the CLI is missing, not signed " +
			"in as a user, or its session has expired or needs a second factor.",
		Remedy: "At a desk, run `az login --tenant TENANT` and `az account set --subscription ID`. " +
			"In a pipeline, set ARM_CLIENT_ID, ARM_TENANT_ID and ARM_SUBSCRIPTION_ID, with ARM_CLIENT_SECRET, " +
			"ARM_USE_OIDC=true or ARM_USE_MSI=true, for init as well as apply.",
		SourceURL: aksIssuesURL + "29235",
		Sample: `obtain subscription() from Azure CLI: exit status 1: ERROR: Please run 'az login' to setup ` +
			`account.`,
	},
	{
		Name: "aks-subscription-unset",
		Patterns: []string{
			`subscription_id. is a required provider property|subscription ID could not be determined and was not specified`,
		},
		Cause: "The provider has no subscription. azurerm 4 began to require one, also where the Azure CLI is signed " +
			"in.",
		Remedy: "Set subscription_id in each azurerm provider block, or export ARM_SUBSCRIPTION_ID. " +
			"`az account show --query id -o tsv` prints the current one.",
		Rules:     []diag.Rule{"missing-argument"},
		SourceURL: aksProviderSourceURL + "provider/provider.go",
		Sample:    "`subscription_id` is a required provider property when performing a plan/apply operation",
	},
	{
		Name:     "aks-subscription-unreachable",
		Patterns: []string{`\b(SubscriptionNotFound|InvalidAuthenticationTokenTenant)\b`},
		Cause: "The signed-in identity cannot see the subscription: its id is wrong, it is in another tenant, or the " +
			"identity has no role in it.",
		Remedy: "Compare subscription_id and tenant_id, or ARM_SUBSCRIPTION_ID and ARM_TENANT_ID, with `az account " +
			"list --refresh -o table`. Sign in to the subscription's tenant with `az login --tenant TENANT`.",
		SourceURL: aksCommonErrorsURL,
		Sample: `unexpected status 404 with error: SubscriptionNotFound: The subscription '11-22' could not be ` +
			`found.`,
	},

	// Permissions, policies and registrations.
	{
		Name: "aks-may-not-assign-roles",
		Patterns: []string{
			`does not have authorization[^.]{0,60} to perform action .Microsoft\.Authorization/roleAssignments/(write|delete)`,
		},
		CapturePatterns: []string{`with object id '(?P<who>[^']+)'`},
		Cause: "The caller ({who|see the message}) may not change role assignments at that scope. " +
			"Contributor does not include that right, and a condition on a role can limit which roles it hands out.",
		Remedy: "Give it Role Based Access Control Administrator, User Access Administrator or Owner on the scope of " +
			"the azurerm_role_assignment, then sign in again. If the message names an ABAC condition, let the " +
			"condition allow this role.",
		SourceURL: aksIssuesURL + "21841",
		Sample: `The client 'a' with object id '11-22' does not have authorization to perform action ` +
			`'Microsoft.Authorization/roleAssignments/write' over scope '/subscriptions/1'`,
	},
	{
		Name: "aks-may-not-read-credentials",
		Patterns: []string{
			`authorization[^.]{0,60} to perform action .Microsoft\.ContainerService/managedClusters/(listCluster\w+Credential|accessProfiles/listCredential)`,
		},
		CapturePatterns: []string{`with object id '(?P<who>[^']+)'`},
		Cause: "azurerm fetches the kubeconfig whenever it reads a cluster, also in a plan, and the caller ({who|see " +
			"the message}) may not. Reader is not enough.",
		Remedy: "Assign it Azure Kubernetes Service Cluster User Role on the cluster, and Azure Kubernetes Service " +
			"Cluster Admin Role if the action is listClusterAdminCredential. Old releases use " +
			"accessProfiles/listCredential, which the admin role has.",
		SourceURL: aksIssuesURL + "20843",
		Sample: `with object id '11-22' does not have authorization to perform action ` +
			`'Microsoft.ContainerService/managedClusters/listClusterUserCredential/action'`,
	},
	{
		Name:     "aks-linked-scope-denied",
		Patterns: []string{`\bLinkedAuthorizationFailed`},
		CapturePatterns: []string{
			`with object id '(?P<who>[^']+)'`,
			`(?:not|n't) have permission to perform action(?:\(s\))? '(?P<action>[^']+)'`,
			`linked scope\(s\) '(?P<scope>[^']+)'`,
		},
		Cause: "The identity {who|in the message} may change the resource, but lacks {action|a right} on " +
			"{scope|another one that it refers to}.",
		Remedy: "Add an azurerm_role_assignment for that object id on the linked scope, and a depends_on to it: " +
			"Network Contributor for a subnet, route table, public IP or DDoS plan, Managed Identity Operator for an " +
			"identity, Log Analytics Contributor for a workspace. The id is often the cluster's identity, not the " +
			"caller's. A new assignment takes minutes to work.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{diag.AccountPrerequisite},
		SourceURL: aksErrorPagesURL + "linkedauthorizationfailed-error.md",
		Sample: `LinkedAuthorizationFailed: The client 'a' with object id '11-22' has permission to perform action ` +
			`'x/write'; however, it does not have permission to perform action ` +
			`'Microsoft.Network/virtualNetworks/subnets/join/action' on the linked scope(s) ` +
			`'/subscriptions/1/subnets/a'`,
	},
	{
		Name: "aks-dns-zone-denied",
		Patterns: []string{
			`CustomPrivateDNSZoneMissingPermission|must be given permission to read and write to custom private dns zone`,
		},
		Cause: "The cluster's identity has no right on the zone in private_dns_zone_id, or got it only moments " +
			"ago.",
		Remedy: "Assign Private DNS Zone Contributor on the zone, and Network Contributor on the virtual network, to " +
			"the principal_id of the user-assigned identity. Put both assignments in the cluster's depends_on. " +
			"They can take up to an hour to work.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"aks-role-not-ready", diag.AccountPrerequisite},
		SourceURL: aksErrorPagesURL + "customprivatednszonemissingpermissions-error.md",
		Sample:    `Code="CustomPrivateDNSZoneMissingPermissionError"`,
	},
	{
		Name:     "aks-route-table-denied",
		Patterns: []string{`CustomRouteTableMissingPermission|permission to read and write to custom route table`},
		Cause:    "The cluster's identity may not read and write the route table of the nodes' subnet.",
		Remedy: "Give the cluster a user-assigned identity, assign it Network Contributor on the route table, and " +
			"put the assignment in the cluster's depends_on. A new assignment takes minutes to work.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"aks-route-table-identity", "aks-role-not-ready"},
		SourceURL: "https://github.com/Azure/AKS-Construction/issues/501",
		Sample:    `Code="CustomRouteTableMissingPermission"`,
	},
	{
		Name:     "aks-kms-denied",
		Patterns: []string{`AzureKeyVaultKmsValidateIdentityPermission|does not have keys encrypt/decrypt permission`},
		Cause: "AKS could not encrypt and decrypt with the key in key_management_service. " +
			"The cluster's identity lacks the right, or the key does not allow it.",
		Remedy: "Assign Key Vault Crypto User (or an access policy with Encrypt and Decrypt) to the cluster's " +
			"user-assigned identity, and put that in depends_on. Use an RSA key with encrypt and decrypt in " +
			"key_opts, and check that key_vault_network_access fits the vault's firewall.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/Azure/AKS/issues/3575",
		Sample:    `Code="AzureKeyVaultKmsValidateIdentityPermissionCustomerError"`,
	},
	{
		Name:     "aks-disk-key-denied",
		Patterns: []string{`\bKeyVaultAccessForbidden\b`},
		Cause: "The identity that the message names, usually a disk encryption set's, cannot use its key in the " +
			"vault.",
		Remedy: "Grant it get, wrapKey and unwrapKey (the role Key Vault Crypto Service Encryption User), and put " +
			"the grant in the depends_on of whatever uses disk_encryption_set_id.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/ansible-collections/azure/pull/1676",
		Sample:    `Code="KeyVaultAccessForbidden" Message="Unable to access key vault resource"`,
	},
	{
		Name:     "aks-kubelet-identity-denied",
		Patterns: []string{`CustomKubeletIdentityMissingPermission`},
		Cause: "The control plane's identity may not assign the identity in kubelet_identity to the nodes, or got " +
			"that right only moments ago.",
		Remedy: "Assign Managed Identity Operator to the principal_id of the cluster's identity, with the kubelet " +
			"identity's id as scope, and put the assignment in the cluster's depends_on.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"aks-role-not-ready"},
		SourceURL: "https://learn.microsoft.com/azure/aks/managed-identity-overview",
		Sample:    `"code": "CustomKubeletIdentityMissingPermissionError"`,
	},
	{
		Name:            "aks-assignment-exists",
		Patterns:        []string{`\bRoleAssignmentExists\b`},
		CapturePatterns: []string{`existing role assignment is (?P<id>[0-9a-f-]+)`},
		Cause: "The principal already has this role at this scope, under an assignment ({id|with another id}) that " +
			"this resource does not track. A second resource or module, an earlier run or `az aks update " +
			"--attach-acr` made it.",
		Remedy: "Remove the duplicate from the configuration, or find it with `az role assignment list --assignee " +
			"PRINCIPAL --scope SCOPE` and import its id into the azurerm_role_assignment. " +
			"If it is being replaced, drop create_before_destroy.",
		SourceURL: aksIssuesURL + "17421",
		Sample: `RoleAssignmentExists: The role assignment already exists. The ID of the existing role assignment is ` +
			`11aa22.`,
	},
	{
		Name:            "aks-principal-unknown",
		Patterns:        []string{`\bPrincipalNotFound\b`},
		CapturePatterns: []string{`Principal (?P<id>[\w-]+) does not exist`},
		Cause: "Entra ID has no principal with the object id {id|given}. It is a client id, or the principal is too " +
			"new to have replicated, deleted, or in another tenant.",
		Remedy: "Set principal_id to an object id: an identity's principal_id, kubelet_identity[0].object_id, or the " +
			"object_id of the azuread_service_principal, not of its application. For a new one, set principal_type = " +
			"\"ServicePrincipal\" or skip_service_principal_aad_check = true.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"aks-principal-id"},
		SourceURL: aksIssuesURL + "17357",
		Sample:    `Code="PrincipalNotFound" Message="Principal 11aa does not exist in the directory 33-44."`,
	},
	{
		Name:     "aks-graph-denied",
		Patterns: []string{`Authorization_RequestDenied`},
		Cause: "Microsoft Graph refuses the caller. Roles on a subscription, even Owner, give no rights in Entra " +
			"ID.",
		Remedy: "Grant the Graph application permission that the azuread resource's page lists, with admin consent " +
			"(Application.ReadWrite.OwnedBy or .All, Group.ReadWrite.All, or Directory.Read.All for look-ups), and " +
			"keep the caller in owners. A user needs a directory role such as Application Administrator.",
		SourceURL: "https://github.com/hashicorp/terraform-provider-azuread/issues/939",
		Sample: `unexpected status 403 with OData error: Authorization_RequestDenied: Insufficient privileges to ` +
			`complete the operation.`,
	},
	{
		Name: "aks-vault-firewall",
		Patterns: []string{
			`ForbiddenBy(Firewall|Connection)|Client address is not authorized and caller is not a trusted service`,
		},
		CapturePatterns: []string{`Client address: (?P<ip>[\d.]+\d)`},
		Cause:           "The key vault's network rules keep out the caller ({ip|its address}).",
		Remedy: "Add the address to network_acls.ip_rules, or run from a network with a private endpoint to the " +
			"vault. As a plan reads secrets first, open it once by hand: `az keyvault network-rule add --name VAULT " +
			"--ip-address ADDRESS`. Address rules need public_network_access_enabled = true.",
		SourceURL: aksIssuesURL + "20742",
		Sample: `Client address is not authorized and caller is not a trusted service.\r\nClient address: ` +
			`203.0.113.7`,
	},
	{
		Name: "aks-vault-denied",
		Patterns: []string{
			`ForbiddenByRbac|does not have (secrets|keys|certificates) \w+ permission on key vault|keyvault\.BaseClient#.*Code="Forbidden" Message="(Access denied|Caller is not authorized)`,
		},
		Cause: "The identity has no right to the contents of the key vault, or got it only moments ago. " +
			"Owner and Contributor do not give one.",
		Remedy: "In a vault with RBAC, assign Key Vault Secrets Officer, Crypto Officer or Certificates Officer to " +
			"the object id in the message. Otherwise add an azurerm_key_vault_access_policy with the permission " +
			"(keys also need GetRotationPolicy). Put the grant in the depends_on of the secret or key.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/piyushsachdeva/Terraform_AKS/issues/2",
		Sample:    `Status=403 Code="Forbidden" InnerError={"code":"ForbiddenByRbac"}`,
	},
	{
		Name: "aks-storage-denied",
		Patterns: []string{
			`KeyBasedAuthenticationNotPermitted|Key based authentication is not permitted|AuthorizationPermissionMismatch`,
		},
		Cause: "The storage account refuses the call: shared keys are off and one was used, or the Entra identity " +
			"has no role on the data.",
		Remedy: "Set storage_use_azuread = true in the provider block, or use_azuread_auth = true in the backend, " +
			"and assign the caller Storage Blob Data Contributor (or the queue, table or file role) on the account. " +
			"Owner does not include it.",
		SourceURL: "https://github.com/Azure/terraform-azurerm-avm-res-storage-storageaccount/issues/184",
		Sample:    `unexpected status 403 with KeyBasedAuthenticationNotPermitted`,
	},
	{
		Name:     "aks-policy-denied",
		Patterns: []string{`RequestDisallowedBy(Policy|Azure)`},
		CapturePatterns: []string{
			`Resource '(?P<what>[^']+)' was disallowed`,
			`policyAssignment\W+name\W+(?P<policy>[^"\\]+)`,
		},
		Cause: "An Azure Policy assignment ({policy|see the message}) denies {what|the resource}. " +
			"It can be one that AKS makes in the node resource group.",
		Remedy: "Read it with `az policy assignment list --disable-scope-strict-match`, and comply: " +
			"usually an allowed location (student subscriptions have few), required tags on the cluster and pools, " +
			"an allowed vm_size, or no public IP (outbound_type = \"userDefinedRouting\"). " +
			"Otherwise ask its owner for an exemption.",
		SourceURL: aksErrorPagesURL + "requestdisallowedbypolicy-error.md",
		Sample: `RequestDisallowedByPolicy: Resource 'MC_a' was disallowed by policy. Policy identifiers: ` +
			`'[{"policyAssignment":{"name":"Require a tag"}}]'`,
	},
	{
		Name:            "aks-scope-locked",
		Patterns:        []string{`\bScopeLocked\b`},
		CapturePatterns: []string{`are locked: '(?P<scope>[^']+)'`},
		Cause: "A management lock on {scope|the resource or above it} forbids the change. " +
			"It covers all below it, role assignments too.",
		Remedy: "Find it with `az lock list`, and remove it for the run with `az lock delete --ids ID`. " +
			"If it is an azurerm_management_lock of this configuration, let it depend on what it protects so that it " +
			"goes first; its removal takes a moment to count.",
		Retry:     RetryMaybe,
		SourceURL: aksIssuesURL + "17478",
		Sample: `ScopeLocked: cannot perform delete operation because following scope(s) are locked: ` +
			`'/subscriptions/1/resourceGroups/a'.`,
	},
	{
		Name: "aks-namespace-unregistered",
		Patterns: []string{
			`\b(MissingSubscriptionRegistration|SubscriptionNotRegistered|InvalidSubscriptionRegistrationState)\b`,
		},
		CapturePatterns: []string{`namespace '(?P<ns>[\w.]+)'`},
		Cause:           "The subscription is not registered for the resource provider {ns|that the call needs}.",
		Remedy: "Run `az provider register --namespace {ns|NAME} --wait`, or add it to " +
			"resource_providers_to_register in the provider block.",
		Rules:     []diag.Rule{diag.AccountPrerequisite},
		SourceURL: aksErrorPagesURL + "missingsubscriptionregistration-error.md",
		Sample: `MissingSubscriptionRegistration: The subscription is not registered to use namespace ` +
			`'Microsoft.OperationsManagement'.`,
	},
	{
		Name: "aks-feature-unregistered",
		Patterns: []string{
			`feature \W{0,2}Microsoft\.\w+/\w+\W{0,2} is not enabled|Microsoft\.\w+/\w+\W{0,2} feature is not enabled|Subscription does not enable EncryptionAtHost|Preview feature Microsoft\.\w+/\w+ not registered`,
		},
		CapturePatterns: []string{
			`feature \W{0,2}(?P<ns>Microsoft\.\w+)/(?P<feature>\w+)`,
			`(?P<ns>Microsoft\.\w+)/(?P<feature>\w+)\W{0,2} feature`,
			`enable (?P<feature>EncryptionAtHost)`,
		},
		Cause: "An argument needs the feature {feature|in the message}, which the subscription has not " +
			"registered.",
		Remedy: "Run `az feature register --namespace {ns|Microsoft.Compute} --name {feature|NAME}`, wait until `az " +
			"feature show` says Registered, then run `az provider register --namespace {ns|Microsoft.Compute}`. " +
			"Or drop the argument, such as host_encryption_enabled.",
		Rules:     []diag.Rule{diag.AccountPrerequisite},
		SourceURL: "https://github.com/Azure/azure-workload-identity/issues/307",
		Sample: `Enabling OIDC issuer is not allowed since feature ` +
			`'Microsoft.ContainerService/EnableOIDCIssuerPreview' is not enabled.`,
	},
	{
		Name:     "aks-local-accounts-off",
		Patterns: []string{`Getting static credentials? is not allowed`},
		Cause:    "The cluster has local accounts off, and something asked for its admin kubeconfig.",
		Remedy: "With local_account_disabled = true, keep RBAC on and add an " +
			"azure_active_directory_role_based_access_control block. Upgrade an old azurerm, drop --admin from " +
			"scripts, and sign the kubernetes and helm providers in with an exec block that runs kubelogin.",
		Rules:     []diag.Rule{"aks-local-accounts"},
		SourceURL: "https://github.com/hashicorp/terraform-provider-azurerm/pull/15489",
		Sample:    `Getting static credential is not allowed because this cluster is set to disable local accounts.`,
	},
}
