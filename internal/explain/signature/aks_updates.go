package signature

import "willapply/internal/diag"

// aksUpdateSignatures match errors related to versions and updates.
var aksUpdateSignatures = []Signature{
	{
		Name:     "aks-upgrade-path",
		Patterns: []string{`Upgrading Kubernetes version (?P<from>[\d.]+) to (?P<to>[\d.]+) is not allowed`},
		Cause:    "AKS does not go from {from} to {to}: it takes one minor version at a time, and never goes back.",
		Remedy: "Set kubernetes_version to one that `az aks get-upgrades -g GROUP -n CLUSTER -o table` lists, and " +
			"apply once for each step. If an automatic upgrade is ahead of the configuration, raise the value to " +
			"match or put it in ignore_changes.",
		Rules:     []diag.Rule{"refused-update"},
		SourceURL: aksErrorPagesURL + "aks-upgrade-blocked.md",
		Sample:    `Upgrading Kubernetes version 1.24.9 to 1.26.6 is not allowed.`,
	},
	{
		Name: "aks-version-refused",
		Patterns: []string{
			`\b(AgentPool)?K8sVersionNotSupported|is only available for Long-Term Support|parameter orchestratorProfile\.OrchestratorVersion is invalid`,
		},
		CapturePatterns: []string{`version (?P<version>1\.\d+(?:\.\d+)?)`},
		Cause: "The Kubernetes version ({version|see the message}) is not offered in this region, or only with " +
			"long-term support.",
		Remedy: "Set kubernetes_version and orchestrator_version to one from `az aks get-versions --location REGION " +
			"-o table`; a minor version alone takes its latest patch. To stay on a long-term version, set sku_tier = " +
			"\"Premium\" and support_plan = \"AKSLongTermSupport\".",
		Rules:     []diag.Rule{"aks-version-not-offered", "aks-version-needs-long-term"},
		SourceURL: aksErrorPagesURL + "aks-upgrade-blocked.md",
		Sample: `K8sVersionNotSupported: Managed cluster a is on version 1.25.6 which is not supported in this ` +
			`region.`,
	},
	{
		Name:     "aks-pool-version-skew",
		Patterns: []string{`NodePoolMcVersionIncompatible|Orchestrator Version \S+ is not available for Node Pool`},
		Cause: "The pool's version does not fit the control plane's: it is newer, more than three minor versions " +
			"older, or no longer offered.",
		Remedy: "Raise kubernetes_version first, then orchestrator_version, to a version from `az aks nodepool " +
			"get-upgrades`. Bring pools that lag up to date before the next step of the control plane.",
		Rules:     []diag.Rule{"aks-pool-version", "refused-update"},
		SourceURL: aksErrorPagesURL + "aks-upgrade-blocked.md",
		Sample:    `The Kubernetes/Orchestrator Version "1.31.1" is not available for Node Pool "a".`,
	},
	{
		Name: "aks-pool-versions-mixed",
		Patterns: []string{
			`NotAllAgentPoolOrchestratorVersionSpecifiedAndUnchanged|OrchestratorVersion must be all specified or all unspecified`,
		},
		Cause: "An update of the cluster carried pool versions that AKS takes only in a call for each pool: " +
			"some were missing, or changed to another than the control plane's. Automatic upgrades often precede it.",
		Remedy: "Compare `az aks nodepool list -g GROUP --cluster-name CLUSTER -o table` with the control plane's " +
			"version. Bring each pool level with `az aks nodepool upgrade`, set kubernetes_version and " +
			"orchestrator_version to match, and use a current azurerm.",
		SourceURL: aksIssuesURL + "23436",
		Sample:    `"code": "NotAllAgentPoolOrchestratorVersionSpecifiedAndUnchanged"`,
	},
	{
		Name:     "aks-last-pool",
		Patterns: []string{`There has to be at least one agent pool`},
		Cause:    "The run deletes a pool that the cluster cannot be without: its last one.",
		Remedy: "Create another system pool first. To destroy the whole cluster, take this " +
			"azurerm_kubernetes_cluster_node_pool out of the state with `state rm`: deleting the cluster deletes its " +
			"pools.",
		SourceURL: "https://github.com/Azure/AKS/issues/2560",
		Sample:    `Code="OperationNotAllowed" Message="There has to be at least one agent pool."`,
	},
	{
		Name:     "aks-default-pool-gone",
		Patterns: []string{`The Default Agent Pool \S+ was not found|unable to Determine Default Agent Pool`},
		Cause: "azurerm cannot find the pool that default_node_pool stands for. It was deleted or replaced outside " +
			"this state, or the state is from before that block.",
		Remedy: "See the pools with `az aks nodepool list -g GROUP --cluster-name CLUSTER -o table`. " +
			"Add a system pool of the old name again, or describe an existing one in default_node_pool, then remove " +
			"the cluster from the state and import it.",
		SourceURL: aksProviderSourceURL + "services/containers/kubernetes_nodepool.go",
		Sample:    "flattening `default_node_pool`: The Default Agent Pool \"a\" was not found",
	},
	{
		Name: "aks-pools-need-scale-sets",
		Patterns: []string{
			`must be a VirtualMachineScaleSet to attach multiple node pools|multiple node pools are only supported when the Default Node Pool uses`,
		},
		Cause:     "The cluster's default pool is not a scale set, so azurerm adds no further pools to it.",
		Remedy:    "Set default_node_pool.type = \"VirtualMachineScaleSets\". That replaces the cluster.",
		SourceURL: aksIssuesURL + "5431",
		Sample: `The Default Node Pool for Kubernetes Cluster "a" must be a VirtualMachineScaleSet to attach ` +
			`multiple node pools!`,
	},
	{
		Name:     "aks-default-pool-tainted",
		Patterns: []string{`CanNotTaintAllAgentPools|removed support for tainting all nodes in the default node pool`},
		Cause: "The default pool, or every pool, would have a taint of your own, which leaves the system's pods " +
			"nowhere to run.",
		Remedy: "Take the taints off the default pool, and set only_critical_addons_enabled = true there to keep " +
			"workloads away. Put node_taints on user pools.",
		Rules:     []diag.Rule{"aks-system-pool"},
		SourceURL: "https://github.com/Azure/AKS/issues/1484",
		Sample:    `Code="CanNotTaintAllAgentPools"`,
	},
	{
		Name:     "aks-identity-sent-back",
		Patterns: []string{`InvalidIdentityValues|UserAssignedIdentities. property keys should only be empty`},
		Cause: "Azure refuses the form in which the update sent the user-assigned identity: " +
			"its entry must be empty, or the same as Azure has it. The provider builds that entry, not your " +
			"arguments.",
		Remedy: "Upgrade azurerm (`init -upgrade`); the reports are of 2.x. Check that the id is spelt as `az " +
			"identity show` prints it, and that the identity was not deleted and made again. " +
			"With azapi, send {} as the value of each id.",
		SourceURL: "https://github.com/Azure-Terraform/terraform-azurerm-kubernetes/issues/54",
		Sample:    `Code="InvalidIdentityValues" Message="Invalid value for the identities"`,
	},
	{
		Name:     "aks-entra-reset-refused",
		Patterns: []string{`resetAADProfile. is not allowed`},
		Cause: "azurerm tried to reset the Entra ID settings, which AKS does not allow in a cluster with managed " +
			"integration. Old 2.x releases did so on unrelated updates.",
		Remedy: "Upgrade azurerm. If the plan changes the Entra block, make that change with `az aks update`, and " +
			"match it in the configuration.",
		SourceURL: aksIssuesURL + "7325",
		Sample:    `Operation 'resetAADProfile' is not allowed for managed AAD enabled cluster.`,
	},
	{
		Name:     "aks-property-fixed",
		Patterns: []string{`Changing property '(?P<name>[^']+)' is not allowed`},
		Cause:    "Azure does not change {name} on a resource that exists.",
		Remedy: "Put the argument back to its present value, or replace the resource with -replace=ADDRESS; " +
			"for a pool, add a new one first. If the plan showed a create, a resource of that name exists outside " +
			"this state: import it or choose another name.",
		Rules:     []diag.Rule{"refused-update"},
		SourceURL: aksIssuesURL + "938",
		Sample: `Code="PropertyChangeNotAllowed" Message="Changing property 'agentPoolProfile.vmSize' is not ` +
			`allowed."`,
	},
	{
		Name:     "aks-status-not-understood",
		Patterns: []string{`result\.Status. was nil/empty`},
		Cause: "Azure reported a stage of the operation that azurerm does not know, so azurerm stopped waiting. " +
			"The operation itself goes on.",
		Remedy: "Wait until the resource's provisioningState is Succeeded (`az aks show`). " +
			"Import it if it was being created, then apply again. If it recurs, upgrade azurerm.",
		Retry:     RetryMaybe,
		SourceURL: aksIssuesURL + "28878",
		Sample: "polling after CreateOrUpdate: `result.Status` was nil/empty - `op.Status` was " +
			"\"ProvisionControlPlane\"",
	},
	{
		Name: "aks-drain-blocked",
		Patterns: []string{
			`\bPodDrainFailure|\bUnsatisfiablePDB|Drain (of )?node \S+ failed|Drain of aks-\S+ did not complete|aka\.ms/aks/debugdrainfailures`,
		},
		CapturePatterns: []string{`blocked by pdb (?P<pdb>[\w.-]+)`},
		Cause: "AKS cannot drain a node, usually because a PodDisruptionBudget ({pdb|see the message}) allows no " +
			"eviction, or a pod does not end.",
		Remedy: "Find budgets with no allowed disruptions in `kubectl get pdb -A`. Add replicas, mend unready pods, " +
			"or loosen or remove the budget; for slow pods raise upgrade_settings.drain_timeout_in_minutes. " +
			"Then apply again, or resume with `az aks update -g GROUP -n CLUSTER`.",
		SourceURL: "https://github.com/MicrosoftDocs/SupportArticles-docs/blob/main/support/azure/azure-kubernetes/create-upgrade-delete/error-code-poddrainfailure.md",
		Sample: `Drain node aks-a-1-vmss0 failed when evicting pod b failed with Too Many Requests error. ` +
			`PDB debug info: c/b blocked by pdb web with 0 unready pods.`,
	},
	{
		Name:     "aks-deprecated-api-in-use",
		Patterns: []string{`UpgradeBlockedOnDeprecatedAPIUsage`},
		Cause: "Within the last 12 hours something called a Kubernetes API that the new version removes, so AKS " +
			"stops the upgrade.",
		Remedy: "Update the charts and controllers that call it, and wait 12 hours. To go ahead regardless, add " +
			"upgrade_override with force_upgrade_enabled = true and an effective_until in the future.",
		Retry:     RetryMaybe,
		SourceURL: "https://learn.microsoft.com/azure/aks/stop-cluster-upgrade-api-breaking-changes",
		Sample:    `"code": "ValidationError", "subcode": "UpgradeBlockedOnDeprecatedAPIUsage"`,
	},
	{
		Name: "aks-operation-running",
		Patterns: []string{
			`Operation is not allowed:? (because there.s an in.progress|Another .{0,80}in progress)|aks-pending-operation|\b(AnotherOperationInProgress|AKSOperationPreempted\w*)\b|overridd?en and canceled by a later operation|EtagMismatch.*(managedCluster|AgentPool)|(managedCluster|Kubernetes Cluster).*EtagMismatch`,
		},
		Cause: "Another operation on the same cluster, pool or network was running: one of this run, an automatic " +
			"upgrade, or one that an interrupted run left.",
		Remedy: "Wait until its provisioningState is Succeeded (`az aks show`), and apply again. " +
			"If it recurs, order pools, subnets and azapi updates with depends_on, or use -parallelism=1. " +
			"`az aks operation-abort` ends an operation that is stuck.",
		Retry:     RetryLater,
		SourceURL: "https://github.com/Azure/terraform-azurerm-avm-ptn-aks-production/pull/25",
		Sample: `Operation is not allowed: Another operation (Updating) is in progress, please wait for it to ` +
			`finish`,
	},
	{
		Name:     "aks-rotation-name-missing",
		Patterns: []string{`temporary_name_for_rotation. must be specified`},
		Cause: "The change (vm_size, disk, zones, subnet, max_pods or the like) needs new nodes. " +
			"azurerm makes them by way of a temporary pool, which needs a name.",
		Remedy: "Set temporary_name_for_rotation in the pool or default_node_pool to an unused name of up to 12 " +
			"lower-case letters and digits. Both pools need quota and addresses at once, and the pods are moved. " +
			"If you changed nothing, find the drifted argument in the plan.",
		SourceURL: aksProviderSourceURL + "services/containers/kubernetes_cluster_resource.go",
		Sample:    "`temporary_name_for_rotation` must be specified when updating any of the following properties",
	},
	{
		Name:     "aks-count-under-autoscaler",
		Patterns: []string{`cannot change .node_count. when .(auto_scaling_enabled|enable_auto_scaling)`},
		Cause:    "The autoscaler owns the pool's size, and node_count differs from what it chose.",
		Remedy: "Leave node_count out (agents_count = null in the Azure/aks module), or add " +
			"default_node_pool[0].node_count to ignore_changes. Steer the size with min_count and max_count.",
		Rules:     []diag.Rule{"aks-autoscaling-bounds"},
		SourceURL: aksProviderSourceURL + "services/containers/kubernetes_nodepool.go",
		Sample:    "cannot change `node_count` when `auto_scaling_enabled` is set to `true`",
	},
	{
		Name:     "aks-counts-disagree",
		Patterns: []string{`\x60(node|min|max)_count\x60(\(\d+\))? must be (set to|equal to or|configured when|>=)`},
		Cause:    "The pool's node_count, min_count, max_count and auto_scaling_enabled do not fit together.",
		Remedy: "With the autoscaler on, set min_count and max_count, and leave node_count out or between them. " +
			"With it off, set both bounds to null. If the count comes from the state, first scale the pool into the " +
			"new bounds.",
		Rules:     []diag.Rule{"aks-autoscaling-bounds"},
		SourceURL: aksProviderSourceURL + "services/containers/kubernetes_nodepool.go",
		Sample: "expanding `default_node_pool`: `node_count`(1) must be equal to or greater than `min_count`(2) when " +
			"`auto_scaling_enabled` is set to `true`",
	},
	{
		Name:     "aks-issuer-stays-on",
		Patterns: []string{`OIDCIssuerFeatureCannotBeDisabled|OIDC issuer feature cannot be disabled`},
		Cause: "The cluster's OIDC issuer is on, as it is by default in new clusters from Kubernetes 1.34, and the " +
			"update would turn it off, which AKS never allows.",
		Remedy:    "Set oidc_issuer_enabled = true.",
		SourceURL: "https://github.com/Azure/AKS-Construction/issues/531",
		Sample:    `OIDC issuer feature cannot be disabled.`,
	},
	{
		Name: "aks-upgrade-override",
		Patterns: []string{
			`upgrade_override. cannot be unset|UnmarshalError.*(upgradeSettings|overrideSettings|parsing time \W+ as.*kubernetes_cluster)`,
		},
		Cause: "Once a cluster has an upgrade override, also from the portal, azurerm cannot remove it, and AKS " +
			"refuses one without an end time.",
		Remedy: "Keep an upgrade_override block with force_upgrade_enabled = false and an effective_until in RFC " +
			"3339 form, which may be in the past. Or put upgrade_override in ignore_changes.",
		SourceURL: "https://github.com/Azure/terraform-azurerm-avm-res-containerservice-managedcluster/pull/92",
		Sample:    "`upgrade_override` cannot be unset",
	},
	{
		Name:            "aks-api-version-retired",
		Patterns:        []string{`\bNoRegisteredProviderFound\b`},
		CapturePatterns: []string{`API version '?(?P<api>\d[\w-]+)`},
		Cause: "Azure does not serve API version {api|in use} for this type in this region. " +
			"Usually an old azurerm calls a preview version that has been retired.",
		Remedy: "Raise azurerm's version constraint and run `init -upgrade`; for azapi, put a listed version in " +
			"type. If the version is among those listed, change location to a listed region. " +
			"If none is listed, register the resource provider.",
		SourceURL: aksIssuesURL + "27921",
		Sample: `NoRegisteredProviderFound: No registered resource provider found for location 'eastus' and API ` +
			`version '2023-03-02-preview' for type 'managedClusters'.`,
	},
}
