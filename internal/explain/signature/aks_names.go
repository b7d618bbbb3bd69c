package signature

import "willapply/internal/diag"

// aksNameSignatures match errors related to resource names, IDs and orphaned resources.
var aksNameSignatures = []Signature{
	{
		Name: "aks-already-exists",
		Patterns: []string{
			`resource with the ID \W{1,2}(?P<id>(/subscriptions/|https://)[^"\\]+)\W{1,2} already exists`,
		},
		Cause: "{id} exists, but not in this state. A create that failed or timed out left it, the state is another " +
			"or was lost, or two resources share a name.",
		Remedy: "Check the backend and workspace. Then adopt it with an import block for that id, delete it if it is " +
			"a failed leftover, or choose another name. For a renamed address add a moved block; " +
			"with create_before_destroy the name must change.",
		Rules:     []diag.Rule{"aks-name-in-use", "aks-pool-name", "missing-move", "replacement-keeps-name"},
		SourceURL: aksProviderSourceURL + "services/containers/kubernetes_cluster_resource.go",
		Sample: `A resource with the ID "/subscriptions/1/resourceGroups/a" already exists - to be managed via ` +
			`Terraform this resource needs to be imported into the State.`,
	},
	{
		Name: "aks-global-name-taken",
		Patterns: []string{
			`\b(VaultAlreadyExists|StorageAccountAlready(Taken|Exists)|StorageAccountInAnotherResourceGroup|DnsRecordInUse)\b|registry DNS name \S+ is already in use|Container Registry needs to be globally unique`,
		},
		Cause: "Names of registries, key vaults, storage accounts and DNS labels are shared with all of Azure, and " +
			"this one is taken. A deleted vault keeps its name until it is purged.",
		Remedy: "Add a suffix, as from random_string, to name or domain_name_label. If `az keyvault list-deleted` " +
			"shows the vault as yours, recover it with features.key_vault.recover_soft_deleted_key_vaults, or purge " +
			"it for good.",
		SourceURL: "https://github.com/Azure/ARO-Landing-Zone-Accelerator/issues/28",
		Sample:    `Code="VaultAlreadyExists" Message="The vault name 'a' is already in use."`,
	},
	{
		Name:     "aks-node-group-name-too-long",
		Patterns: []string{`length of the node resource group name is too long`},
		Cause: "The node resource group's name is over 80 characters. Unless it is set, AKS makes it as " +
			"MC_GROUP_CLUSTER_REGION.",
		Remedy: "Set node_resource_group to a shorter name that no group has yet, or shorten the names of the " +
			"cluster and its group.",
		Rules:     []diag.Rule{"aks-node-resource-group"},
		SourceURL: "https://github.com/Azure-Terraform/terraform-azurerm-kubernetes/issues/33",
		Sample:    `Code="InvalidParameter" Message="The length of the node resource group name is too long."`,
	},
	{
		Name:     "aks-diagnostic-retention",
		Patterns: []string{`Diagnostic settings does not support retention`},
		Cause:    "Azure no longer takes a retention period in a new diagnostic setting.",
		Remedy: "Remove the retention_policy blocks from azurerm_monitor_diagnostic_setting. " +
			"Set retention_in_days on the workspace, or an azurerm_storage_management_policy on the storage account.",
		SourceURL: "https://github.com/Azure-Samples/aks-openai-terraform/issues/23",
		Sample: `Code="BadRequest" Message="Diagnostic settings does not support retention for new diagnostic ` +
			`settings."`,
	},
	{
		Name: "aks-malformed-id",
		Patterns: []string{
			`parsing the \w+ ID: the (number of segments|segment at position \d+) didn.t match|ID was missing the .\w+. element|parsing segment \W+static\w+|\bLinkedInvalidPropertyId\b|Cannot parse Azure ID`,
		},
		Cause: "An argument, an import or the state holds an Azure id of the wrong form: " +
			"an empty string, a name, the id of another kind of resource, or other capitals than azurerm expects.",
		Remedy: "Compare it with the form that the message shows; resourceGroups and managedClusters are " +
			"case-sensitive. Pass the .id of the right resource, such as the subnet and not its network. " +
			"If the id is in the state, upgrade azurerm, or remove the resource from the state and import it with " +
			"the right spelling.",
		Rules:     []diag.Rule{"invalid-value"},
		SourceURL: "https://github.com/hashicorp/terraform-provider-azurerm/blob/main/vendor/github.com/hashicorp/go-azure-helpers/resourcemanager/resourceids/error_number_of_segments_didnt_match.go",
		Sample:    `parsing the Subnet ID: the number of segments didn't match`,
	},
	{
		Name: "aks-network-in-use",
		Patterns: []string{
			`\bInUse(Subnet|RouteTable|NetworkSecurityGroup)CannotBe(Deleted|Updated)|\bPublicIPAddressCannotBeDeleted|InUseByVirtualMachineScaleSet`,
		},
		CapturePatterns: []string{
			`(?:in use by|allocated to resource|following resources:) (?P<user>/subscriptions/[^\s,"]+[^\s,".])`,
		},
		Cause: "The subnet, address, route table or security group is still used by {user|the resource in the " +
			"message}.",
		Remedy: "Remove that first: a pool, private endpoint or gateway, or the LoadBalancer service that made it. " +
			"If it was just deleted, run again. If no deletion was meant, see what in the plan replaces it: " +
			"subnet blocks in azurerm_virtual_network remove separate azurerm_subnet resources. " +
			"To move a pool, give it a new subnet before dropping the old.",
		Retry:     RetryMaybe,
		SourceURL: aksErrorPagesURL + "publicipaddr-inusesubnet-netsecgrp-error.md",
		Sample: `InUseSubnetCannotBeDeleted: Subnet a is in use by /subscriptions/1/networkInterfaces/b and cannot ` +
			`be deleted.`,
	},
	{
		Name:     "aks-group-not-empty",
		Patterns: []string{`the Resource Group still contains Resources`},
		Cause: "The resource group holds resources that this state does not manage. With AKS these are often the " +
			"ContainerInsights solution, or data collection and Prometheus rules that monitoring made.",
		Remedy: "Delete those listed with `az resource delete --ids ID`, or manage them, as with " +
			"azurerm_log_analytics_solution. To delete all in the group unasked, set " +
			"prevent_deletion_if_contains_resources = false in the provider's features.resource_group block.",
		Retry:     RetryMaybe,
		SourceURL: "https://github.com/sassoftware/viya4-iac-azure/issues/306",
		Sample:    `deleting Resource Group "a": the Resource Group still contains Resources.`,
	},
}
