package signature

import "willapply/internal/diag"

// aksNodeSignatures match errors related to quota, capacity and nodes.
var aksNodeSignatures = []Signature{
	// Quota and capacity.
	{
		Name: "aks-cores-exhausted",
		Patterns: []string{
			`InsufficientVCPUQuota|Insufficient (regional )?vcpu quota|exceeding approved [\w ]{1,50}Cores quota|exceeding quota limits? of \w* ?Core`,
		},
		CapturePatterns: []string{
			`for family (?P<quota>\w+)`,
			`approved (?P<quota>[\w ]+?) quota`,
			`quota limit of (?P<quota>\w+ Cores)`,
			`(?:for region|left for location|Location:) (?P<region>\w+)`,
		},
		Cause: "The nodes need more vCPUs than the subscription has left of its quota ({quota|regional or per " +
			"family}) in {region|the region}. Surge nodes and a rotation's temporary pool count too.",
		Remedy: "See what is left with `az vm list-usage --location {region|REGION} -o table`. " +
			"Take a vm_size of a family that has quota, lower node_count or upgrade_settings.max_surge, or ask for " +
			"more under Quotas in the portal. Free and student subscriptions must be upgraded first.",
		Rules:     []diag.Rule{"aks-vcpu-quota"},
		SourceURL: "https://github.com/Azure/azure-cli/issues/15013",
		Sample: `ErrCode_InsufficientVCPUQuota: Insufficient vcpu quota requested 2, remaining 0 for family ` +
			`StandardDasv7Family for region eastus.`,
	},
	{
		Name:     "aks-public-ips-exhausted",
		Patterns: []string{`PublicIPCountLimitReached`},
		Cause: "The subscription has all the public IP addresses that it may have in the region. " +
			"A cluster takes one for outbound traffic, and each public LoadBalancer service another.",
		Remedy: "Delete unused ones (`az network public-ip list -o table`), lower managed_outbound_ip_count, turn " +
			"node_public_ip_enabled off, or ask for a higher networking quota.",
		SourceURL: aksErrorPagesURL + "publicipcountlimitreached-error.md",
		Sample:    `Code="PublicIPCountLimitReached"`,
	},
	{
		Name:     "aks-size-refused",
		Patterns: []string{`VM size of \S+ is (not|only) allowed|\b(VMSizeNotSupported|SkuNotAvailable)\b`},
		CapturePatterns: []string{
			`(?:VM size of|VM size is|size:?|Restrictions:) \W?(?P<size>Standard_\w+)`,
			`location '(?P<region>[\w ]+)'`,
		},
		Cause: "The machine size or SKU ({size|see the message}) is not offered to this subscription in {region|the " +
			"region}, or not in those zones.",
		Remedy: "Set vm_size (agents_size in the Azure/aks module) to one that the message lists, or that `az vm " +
			"list-skus --location {region|REGION} -o table` shows without restrictions. " +
			"Or change location or zones, or ask Azure support for access.",
		Rules:     []diag.Rule{"aks-size-not-offered"},
		SourceURL: "https://github.com/dotnet/core/issues/8181",
		Sample:    `The VM size of Standard_DS2_v2 is not allowed in your subscription in location 'westus'.`,
	},
	{
		Name:     "aks-system-size-too-small",
		Patterns: []string{`SystemPoolSkuTooLow|System node pool must use VM sku with more than`},
		Cause:    "The machine size is too small for a system pool, which the default pool always is.",
		Remedy: "Give the pool a vm_size with at least the cores and memory that the message asks for, such as " +
			"Standard_D4s_v5. Smaller sizes can go in pools with mode = \"User\".",
		Rules:     []diag.Rule{"aks-system-pool"},
		SourceURL: "https://github.com/MicrosoftDocs/azure-dev-docs/issues/213",
		Sample:    `Code="SystemPoolSkuTooLow"`,
	},
	{
		Name:     "aks-ephemeral-disk-too-large",
		Patterns: []string{`VMCacheSizeTooSmall|Use a VM size with larger cache`},
		Cause: "An ephemeral OS disk lies on the machine's own storage, and this vm_size has less than the disk " +
			"needs.",
		Remedy: "Lower os_disk_size_gb to what the message says the size has, take a size with more local storage, " +
			"or set os_disk_type = \"Managed\".",
		Rules:     []diag.Rule{"aks-ephemeral-disk"},
		SourceURL: "https://github.com/XenitAB/terraform-modules/pull/543",
		Sample:    `Code="VMCacheSizeTooSmall"`,
	},
	{
		Name:     "aks-image-generation",
		Patterns: []string{`cannot boot Hypervisor Generation`},
		Cause:    "The machine size cannot boot the generation of the image that was chosen for it.",
		Remedy: "Take a vm_size that boots the generation in the message, such as the series before; " +
			"`az vm list-skus --location REGION --size SIZE` lists HyperVGenerations. On a plain machine, pick an " +
			"image of the other generation.",
		SourceURL: aksIssuesURL + "28252",
		Sample:    `The selected VM size 'Standard_D8ads_v6' cannot boot Hypervisor Generation '1'.`,
	},
	{
		Name: "aks-zone-refused",
		Patterns: []string{
			`\bAvailabilityZoneNotSupported|The zone\(s\) .{1,20} for resource .{1,60} is not supported`,
		},
		CapturePatterns: []string{`supported zones for location '[^']*' are '(?P<zones>[\d,' ]*\d)'`},
		Cause: "A zone in zones cannot be used: the region has none, the size is not offered there, or the " +
			"subscription is restricted. Supported zones: {zones|none named}.",
		Remedy: "Set zones (agents_availability_zones in the Azure/aks module) to supported ones, or leave it out. " +
			"`az vm list-skus --location REGION --size SIZE --all -o table` shows zones and restrictions; " +
			"another vm_size may have more.",
		Rules:     []diag.Rule{"aks-zones", "aks-size-not-offered"},
		SourceURL: aksErrorPagesURL + "availabilityzonenotsupported-error.md",
		Sample: `The zone(s) '1' for resource 'a' is not supported. The supported zones for location 'eastus' are ` +
			`'2,3'`,
	},
	{
		Name:     "aks-allocation-failed",
		Patterns: []string{`\b(Zonal)?AllocationFailed\b|Overconstrained(Zonal)?AllocationRequest`},
		Cause: "Azure has no free machines of that size, with those options, in the zone or region. " +
			"This is not a quota.",
		Remedy: "Try later, or change vm_size or zones. Dropping proximity_placement_group_id or an ephemeral " +
			"os_disk_type widens the choice. In an upgrade, upgrade_settings.max_unavailable on a user pool needs no " +
			"extra machines.",
		Retry:     RetryMaybe,
		SourceURL: aksErrorPagesURL + "zonalallocation-allocationfailed-error.md",
		Sample:    `Code="ZonalAllocationFailed" Message="Allocation failed."`,
	},
	{
		Name:     "aks-region-full",
		Patterns: []string{`AKSCapacity(HeavyUsage|Error)|AKS is experiencing heavy usage`},
		Cause:    "AKS has no room for another control plane of this kind in the region.",
		Remedy: "Change location, or try later. Public and private clusters draw on different capacity, and " +
			"Enterprise Agreement subscriptions are limited last. If the message names the free tier, set sku_tier = " +
			"\"Standard\".",
		Retry:     RetryMaybe,
		SourceURL: aksErrorPagesURL + "akscapacityheavyusage-error.md",
		Sample:    `AKSCapacityHeavyUsage: AKS is experiencing heavy usage in region eastus.`,
	},

	// Node registration failures.
	{
		Name: "aks-nodes-cannot-resolve",
		Patterns: []string{
			`K8SAPIServerDNSLookupFail|ERR_K8S_API_SERVER_DNS_LOOKUP_FAIL|unable to resolve Kubernetes API server name|(vmssCSE|VMExtension|cse-agent).*exit ?(status|code)\W{1,4}52\b`,
		},
		Cause: "The nodes cannot resolve the API server's name. Usually the cluster is private, and the network's " +
			"own DNS servers do not see its private zone.",
		Remedy: "Link the zone privatelink.REGION.azmk8s.io to the network of the DNS servers with an " +
			"azurerm_private_dns_zone_virtual_network_link, pass it as private_dns_zone_id, and put the link and " +
			"peerings in depends_on. The servers in dns_servers must forward to 168.63.129.16 and be reachable on " +
			"port 53.",
		SourceURL: aksErrorPagesURL + "vmextensionerror-k8sapiserverdnslookupfail.md",
		Sample:    `VMExtensionProvisioningError: command terminated with exit status=52`,
	},
	{
		Name: "aks-nodes-cannot-reach-api",
		Patterns: []string{
			`K8SAPIServerConnFail|ERR_K8S_API_SERVER_CONN_FAIL|unable to establish connection (from agents )?to Kubernetes API server|(vmssCSE|VMExtension|cse-agent).*exit ?(status|code)\W{1,4}51\b`,
		},
		Cause: "The nodes cannot connect to the API server on port 443.",
		Remedy: "Add the public address of the firewall or NAT gateway to " +
			"api_server_access_profile.authorized_ip_ranges. Allow TCP 443 to the API server in the security group " +
			"and firewall, without TLS inspection, and check the subnet's routes. Put those rules in the cluster's " +
			"depends_on.",
		SourceURL: aksErrorPagesURL + "vmextensionerror-k8sapiserverconnfail.md",
		Sample:    `CSE failed with 'VMExtensionError_K8SAPIServerConnFail'.`,
	},
	{
		Name: "aks-nodes-without-egress",
		Patterns: []string{
			`OutboundConnFail|ERR_OUTBOUND_CONN_FAIL|Unable to establish outbound connection from agents|(Cni|K8s)DownloadTimeout|(vmssCSE|VMExtension|cse-agent).*exit ?(status|code)\W{1,4}50\b`,
		},
		Cause: "The nodes cannot reach mcr.microsoft.com or the other hosts that they install from. " +
			"A firewall, route, security group, proxy or DNS server is in the way.",
		Remedy: "Allow the subnet the FQDN tag AzureKubernetesService in Azure Firewall, or the hosts of AKS's " +
			"outbound rules elsewhere. Put the firewall rules, the 0.0.0.0/0 route, its subnet association and the " +
			"peerings in the cluster's depends_on. Check that dns_servers resolve public names, and " +
			"http_proxy_config.",
		Rules:     []diag.Rule{"aks-outbound-not-ready"},
		SourceURL: aksErrorPagesURL + "vmextensionerror-outboundconnfail.md",
		Sample:    `CSE failed with 'VMExtensionError_OutboundConnFail'.`,
	},
	{
		Name:     "aks-system-pods-not-ready",
		Patterns: []string{`ControlPlaneAddOnsNotReady`},
		Cause: "The pods of kube-system did not become ready in time. Usually the nodes cannot reach the API server " +
			"or a registry, or have no room for them.",
		Remedy: "Look at `kubectl get pods -n kube-system -o wide` and their events. Check the subnet's routes, " +
			"security group and firewall, and the default pool's vm_size, max_pods and taints. " +
			"Then run `az aks update -g GROUP -n CLUSTER` to finish the operation.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"aks-system-pool"},
		SourceURL: aksIssuesURL + "4653",
		Sample:    `Code="ControlPlaneAddOnsNotReady"`,
	},
}
