package signature

import "willapply/internal/diag"

// aksFallbackSignatures match a whole error class, and apply only if no specific signature matches.
var aksFallbackSignatures = []Signature{
	{
		Name:     "aks-node-setup-failed",
		Patterns: []string{`VMExtensionProvisioning(Error|Timeout)|VMExtensionError_`},
		Cause: "A machine's setup script failed or timed out. On AKS nodes that is mostly blocked outbound traffic " +
			"or DNS.",
		Remedy: "Check that the subnet's firewall, routes, security group and dns_servers let nodes reach the hosts " +
			"of AKS's outbound rules and the API server. The exit status and /var/log/azure/cluster-provision.log on " +
			"a node name the step.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  aksErrorPagesURL + "vmextensionerror-provisioningtimeout.md",
		Sample: `Code="VMExtensionProvisioningTimeout" Message="Provisioning of VM extension vmssCSE has timed ` +
			`out."`,
	},
	{
		Name: "aks-call-denied",
		Patterns: []string{
			`does not have authorization[^.]{0,60} to perform action '(?P<action>Microsoft\.[^']+)'`,
		},
		CapturePatterns: []string{`with object id '(?P<who>[^']+)'`, `over scope '(?P<scope>[^']+)'`},
		Cause:           "The identity {who|in use} lacks {action} on {scope|the scope}, or the scope does not exist.",
		Remedy: "Check the subscription and names in the scope. Then run `az role assignment create --assignee " +
			"{who|OBJECT_ID} --role ROLE --scope SCOPE` with a role that has the action, such as Contributor or " +
			"Network Contributor. A new role takes minutes, and a new sign-in, to work.",
		Retry:      RetryMaybe,
		IsFallback: true,
		Rules:      []diag.Rule{diag.AccountPrerequisite},
		SourceURL:  "https://github.com/rancher/rancher/issues/11473",
		Sample: `AuthorizationFailed: The client 'a' with object id '11-22' does not have authorization to perform ` +
			`action 'Microsoft.ContainerService/managedClusters/write' over scope '/subscriptions/1'`,
	},
	{
		Name: "aks-throttled",
		Patterns: []string{
			`\b(Subscription|Tenant|ResourceCollection)RequestsThrottled|\bTooManyRequestsReceived|(StatusCode=|unexpected status )429\b.*(autorest|azurerm_|Microsoft\.)`,
		},
		Cause: "Azure is throttling the calls of this subscription or identity.",
		Remedy: "Wait as long as the message says, and run again with a lower -parallelism. " +
			"If it recurs, look for scripts, autoscalers or other clusters that use up the subscription's limit.",
		Retry:      RetryLater,
		IsFallback: true,
		SourceURL:  aksErrorPagesURL + "subscriptionrequeststhrottled.md",
		Sample:     `Status=429 Code="SubscriptionRequestsThrottled"`,
	},
	{
		Name: "aks-not-found",
		Patterns: []string{
			`(Code=.|error: |"code": ?"|ERROR CODE: )(ResourceGroupNotFound|ParentResourceNotFound)\b|The Resource .Microsoft\.\S+ under resource group \S+ was not found|Resource Group( Name)?:? "[^"]*"[^()]{0,200}\)? was not found`,
		},
		Cause: "A resource or its group is not in the provider's subscription: the name or subscription is wrong, it " +
			"is not created yet, or it was deleted.",
		Remedy: "Check name, resource_group_name and subscription_id. If this run creates it, refer to the " +
			"resource's attributes instead of a literal name or a data source, or add depends_on. " +
			"If it was created moments ago, run again.",
		Retry:      RetryMaybe,
		IsFallback: true,
		Rules:      []diag.Rule{"aks-lookup-not-found", "aks-id-not-found"},
		SourceURL:  aksCommonErrorsURL,
		Sample:     `unexpected status 404 with error: ResourceGroupNotFound: Resource group 'a' could not be found.`,
	},
	{
		Name: "aks-wait-timed-out",
		Patterns: []string{
			`context deadline exceeded`,
			`(creating|updating|deleting|waiting for \w+ of) (Default |Managed )*(Kubernetes Cluster|Agent Pool|Node Pool|Cluster):? (\(Subscription|\(Managed Cluster Name|"[^"]+" \((Resource Group|(Managed )?Kubernetes Cluster))`,
		},
		Cause: "azurerm stopped waiting for AKS. The operation may still be running there.",
		Remedy: "See provisioningState in `az aks show`, and the activity log: nodes without egress and slow drains " +
			"are the usual delays. Raise the resource's timeouts block, or upgrade_settings.max_surge. " +
			"If a create went on to succeed, import the result.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  aksIssuesURL + "26318",
		Sample: `creating Kubernetes Cluster (Subscription: "1"): polling after CreateOrUpdate: ` +
			`context deadline exceeded`,
	},
	{
		Name:            "aks-sign-in-failed",
		Patterns:        []string{`Unable to list provider registration status|\bAADSTS\d+`},
		CapturePatterns: []string{`(?P<code>AADSTS\d+)`},
		Cause: "The provider could not sign in to Azure, or could not make its first call. " +
			"The end of the message has the reason ({code|no Entra code is given}).",
		Remedy: "Check ARM_CLIENT_ID, ARM_TENANT_ID, ARM_SUBSCRIPTION_ID and the credential by signing in with `az " +
			"login` as the same identity, and check the proxy. Look an AADSTS code up at " +
			"https://login.microsoftonline.com/error. Upgrade an old azurerm.",
		IsFallback: true,
		SourceURL:  "https://github.com/Azure/AKS-Landing-Zone-Accelerator/issues/125",
		Sample: `Unable to list provider registration status, it is possible that this is due to invalid ` +
			`credentials: AADSTS53003`,
	},
	{
		Name:     "aks-nodes-not-ready",
		Patterns: []string{aksCodePrefixPattern + `NodesNotReady\b`},
		Cause:    "The nodes did not report ready before AKS gave up. The error does not say why.",
		Remedy: "Check that the subnet's routes, security group and dns_servers let nodes reach the API server and " +
			"the hosts of AKS's outbound rules, and that a service principal's secret is valid. " +
			"Look at `kubectl describe nodes`. If all is in order, see Service Health in the portal and try again.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  aksIssuesURL + "1969",
		Sample:     `Code="NodesNotReady" Message=""`,
	},
	{
		Name:     "aks-own-deployment-lost",
		Patterns: []string{`DeploymentsClient#Get.*\bDeploymentNotFound\b`, `Kubernetes Cluster|Node Pool`},
		Cause: "AKS could not find a deployment that it makes itself for the nodes. The error does not say why; " +
			"no argument names that deployment.",
		Remedy: "Apply again; delete a failed cluster first if it is not in the state. " +
			"If it recurs, check `az vm list-usage --location REGION -o table`, and " + aksActivityLogCommand +
			" for the node resource group.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  "https://github.com/microsoft/bedrock/issues/161",
		Sample: `waiting for completion of Managed Kubernetes Cluster "a": Code="NotFound" ` +
			`Message="resources.DeploymentsClient#Get: Status=404 Code=\"DeploymentNotFound\""`,
	},
	{
		Name: "aks-quota-exceeded",
		Patterns: []string{
			aksCodePrefixPattern + `(?P<code>\w*(?:QuotaExceeded|LimitReached|LimitExceeded))\b`,
			aksOriginPattern,
		},
		Cause: "The request goes over a quota or limit of Azure ({code}). The message names it.",
		Remedy: "Ask for less, or delete what is unused. See the usage under Quotas in the portal, and ask for more " +
			"there; some limits are fixed.",
		IsFallback: true,
		SourceURL:  aksCommonErrorsURL,
		Sample: `unexpected status 409 with error: ResourceQuotaExceeded: see the limit with ` +
			`azurerm_kubernetes_cluster.a`,
	},
	{
		Name: "aks-internal-error",
		Patterns: []string{
			`AKS encountered an internal error|unable to serve this request due to an internal error|\bInternal ?(Server ?|Operation|Execution)Error|(StatusCode=|unexpected status |RESPONSE )50[0234]\b`,
			`containerservice\.|Managed (Kubernetes )?Cluster( Name)? "|\(Subscription: |Client#|\bCode="\w*" Message="|\bwith \S*\baz(urerm|api)_|the Azure API`,
		},
		Cause: "Azure reports an error of its own, which seldom names the reason. AKS may go on trying, so the " +
			"operation can still succeed.",
		Remedy: "See provisioningState in `az aks show` or on the resource's page; import what was created, and " +
			"apply again. If it recurs, look for the reason in " + aksActivityLogCommand +
			", also for the node resource group: quota, policy, blocked egress and too small a vm_size can end like " +
			"this. Otherwise give Azure support the correlation id.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  "https://github.com/Azure/AKS/issues/1972",
		Sample: `Code="CreateVMSSAgentPoolFailed" Message="AKS encountered an internal error while attempting the ` +
			`requested Creating operation."`,
	},
	{
		Name:     "aks-thing-not-found",
		Patterns: []string{aksCodePrefixPattern + `(?P<code>\w*NotFound)\b`, aksOriginPattern},
		Cause:    "Azure did not find something that the request names or needs ({code}).",
		Remedy: "Check the name, group and subscription in the message with `az resource show --ids ID`. " +
			"If this run creates it, refer to its attributes or add depends_on; if it was just created, run again. " +
			"If it was deleted by hand, plan again.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  aksCommonErrorsURL,
		Sample:     `Code="NotFound" Message="The entity was not found."`,
	},
	{
		Name: "aks-not-allowed-now",
		Patterns: []string{
			aksCodePrefixPattern +
				`(?P<code>OperationNotAllowed|Conflict|ResourceGroupBeingDeleted)\b|(?:StatusCode=|unexpected status |RESPONSE )409\b`,
			aksOriginPattern,
		},
		CapturePatterns: []string{aksCodePrefixPattern + `(?P<code>\w+)`},
		Cause: "Azure does not allow the operation on the resource as it now is ({code|a conflict}). " +
			"The message says what stands in the way.",
		Remedy: "For a cluster, see provisioningState and powerState in `az aks show`: " +
			"wait for a running operation, start a stopped cluster with `az aks start`, and mend a failed one with " +
			"`az aks update -g GROUP -n CLUSTER`. If the message names a limit, a rule or a name in use, change the " +
			"configuration.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  aksCommonErrorsURL,
		Sample: `Code="OperationNotAllowed" Message="Operation is not allowed while cluster is being upgrading or ` +
			`failed in upgrade"`,
	},
	{
		Name:     "aks-refused-without-reason",
		Patterns: []string{`Status(Code)?=400\b.*\bCode="" Message=""`},
		Cause:    "Azure refused the request as bad, and the provider shows no reason.",
		Remedy: "Run again with TF_LOG=DEBUG and read the body of the 400 response, or look in " +
			aksActivityLogCommand + ". Upgrade an old azurerm, which may drop the reason.",
		IsFallback: true,
		SourceURL:  aksIssuesURL + "1421",
		Sample: `ManagedClustersClient#CreateOrUpdate: Failure sending request: StatusCode=400 -- Original Error: ` +
			`Code="" Message=""`,
	},
	{
		Name: "aks-operation-failed",
		Patterns: []string{
			aksCodePrefixPattern +
				`(?:(?:Create|Reconcile|Delete|Upgrade|Update|Scale)\w*Failed|DeploymentFailed|ResourceOperationFailure|Failed)\b|polling failed: the Azure API returned|Long running operation terminated with status .Failed`,
			aksOriginPattern,
		},
		Cause: "Azure accepted the operation, and it then failed. If the message has an inner error, that is the " +
			"reason.",
		Remedy: "Look in " + aksActivityLogCommand + ", also for the node resource group, and in `az aks operation " +
			"show-latest -g GROUP -n CLUSTER` (after `az extension add -n aks-preview`). With AKS, check quota, " +
			"policies, the subnet's egress and disruption budgets. Then resume with `az aks update -g GROUP -n " +
			"CLUSTER`; import or delete what a failed create left.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  aksIssuesURL + "10411",
		Sample:     `Code="DeleteVMSSAgentPoolFailed" Message="VMSSAgentPoolReconciler retry failed"`,
	},
	{
		Name: "aks-request-refused",
		Patterns: []string{
			aksCodePrefixPattern +
				`(?:BadRequest|Invalid(?:Parameter|Request|LoadBalancer)\w*|\w+NotSupported|Validation(?:Error|Failed)|UnmarshalError|PropertyChangeNotAllowed)\b|(?:Status(?:Code)?=|unexpected status |RESPONSE )400\b.*(?:Code="\w|with error: \w+:|"code": ?"\w|ERROR CODE: \w)`,
			aksOriginPattern,
		},
		CapturePatterns: []string{aksCodePrefixPattern + `(?P<code>\w+)`, `\bTarget(?:=|": ?)"(?P<target>[\w.]+)"`},
		Cause: "Azure refused the request as invalid ({code|see the message}). The message says what is wrong with " +
			"{target|it}.",
		Remedy: "Change the argument that stands for the property in the message: Azure's names are in camel case, " +
			"so vmSize is vm_size. If you set nothing of the kind, look for a module's default, then upgrade the " +
			"provider. TF_LOG=DEBUG shows the request that was sent.",
		IsFallback: true,
		SourceURL:  aksCommonErrorsURL,
		Sample: `Code="InvalidLoadBalancerProfile" Message="Load balancer profile must specify one of them." ` +
			`Target="networkProfile.loadBalancerProfile"`,
	},
	{
		Name: "aks-arguments-disagree",
		Patterns: []string{
			`^(?:expanding \S+ )?(?:when |either (?:an )?)?\x60(?P<name>[\w.]+)\x60[^:]{0,140}? (?:must|should|cannot|can only) |a user assigned identity or a service principal must be used`,
			`azurerm_kubernetes_cluster|default_node_pool`,
		},
		Cause: "azurerm refuses {name|an argument} together with the other arguments of the cluster or pool, by the " +
			"rule in the message.",
		Remedy: "Change one of the arguments that the message names. In a module, pass null for a variable whose " +
			"default gets in the way.",
		IsFallback: true,
		SourceURL:  aksProviderSourceURL + "services/containers/kubernetes_cluster_resource.go",
		Sample: "`eviction_policy` can only be set when `priority` is set to `Spot` with " +
			"azurerm_kubernetes_cluster_node_pool.a",
	},
}
