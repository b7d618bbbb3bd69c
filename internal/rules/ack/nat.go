package ack

import "willapply/internal/analysis/query"

const (
	natAPIURL     = "https://github.com/AlibabaCloudDocs/nat/blob/master/intl.en-US/API%20reference/"
	snatEntryType = "alicloud_snat_entry"
)

var natTypeRule = query.Rule{
	Name:          "ack-nat-kind",
	ResourceTypes: []string{natGatewayType},
	IsCreateOnly:  true,
	Requirement:   "Only enhanced NAT gateways can be created, and those need a vSwitch.",
	Remedy:        `Set nat_type = "Enhanced" and vswitch_id.`,
	SourceURL:     providerDocsURL + "nat_gateway.html.markdown",
	Run:           checkNATType,
}

func checkNATType(gateway query.Object) {
	if gateway.ReportErrorIf("a NAT gateway cannot be $1", gateway.Is("nat_type", "Normal")) {
		return
	}
	isEnhanced := gateway.Is("nat_type", "Enhanced")
	if gateway.ReportErrorIf("an enhanced NAT gateway has no vSwitch", gateway.IsUnset("vswitch_id"), isEnhanced) {
		return
	}
	gateway.ReportWarningIf("the API still needs them, as the provider's docs say",
		"the NAT gateway has neither nat_type nor vswitch_id", gateway.IsUnset("vswitch_id", "nat_type"))
}

var snatEntryRule = query.Rule{
	Name:          "ack-snat-entry",
	ResourceTypes: []string{"alicloud_snat_entry"},
	IsCreateOnly:  true,
	Requirement: "An SNAT entry uses an address that is associated with its gateway, and is the only one for its " +
		"vSwitch.",
	Remedy:    "Add an alicloud_eip_association, and one entry for each vSwitch.",
	SourceURL: natAPIURL + "CreateSnatEntry.md",
	ErrorMessages: []string{
		"InvalidSnatIp.NotFound",
		"EIP_NOT_IN_GATEWAY",
		"Forbidden.SourceVSwitchId.Duplicated",
	},
	Run: checkSNATEntry,
}

func checkSNATEntry(entry query.Object) {
	snatIP := entry.Get("snat_ip")
	eip := snatIP.FindResource("alicloud_eip_address", "alicloud_eip")
	associations, isComplete := eip.ListReferrers("alicloud_eip_association", "allocation_id")
	entry.ReportErrorIf("the address is not associated with the NAT gateway",
		query.NewCondition(isComplete && len(associations) == 0, snatIP), eip.WillBeCreated())
	entry.ReportErrorIf("$1 has two SNAT entries",
		entry.HasDuplicateName(entry.Get("source_vswitch_id"), entry.Get("snat_table_id")))
}

var nodeEgressRule = query.Rule{
	Name:          "ack-no-way-out",
	ResourceTypes: poolTypes,
	OnlyIf:        "the nodes need the internet while they start",
	Requirement: "With new_nat_gateway off, nodes reach the internet only through an SNAT entry that is there " +
		"before them.",
	Remedy:    "Declare the entry, and add a depends_on for it.",
	SourceURL: clusterAPIURL,
	Run:       checkNodeEgress,
}

func checkNodeEgress(pool query.Object) {
	cluster := findCluster(pool)
	isNATDisabled := cluster.Is("new_nat_gateway", "false")
	if !isNATDisabled.IsTrue || !pool.IsUnset("internet_max_bandwidth_out").IsTrue {
		return
	}
	for _, vswitch := range findNodeVSwitches(pool) {
		entries, _ := vswitch.ListReferrers(snatEntryType, "source_vswitch_id")
		// Creating a cluster takes longer than creating an SNAT entry, so the entry exists before the pool.
		if len(entries) > 0 && cluster.IsNew() {
			continue
		}
		for _, entry := range entries {
			pool.ReportErrorIf("the pool does not wait for $2", pool.IsMissingDependencyOn(entry), isNATDisabled)
		}
		hasNoRoute := query.NewCondition(pool.HasNoResources(snatEntryType, "alicloud_route_entry"))
		isNewVPC := vswitch.FindNetwork().WillBeCreated()
		if pool.ReportErrorIf("the nodes' VPC has no SNAT entry", isNATDisabled, hasNoRoute, isNewVPC) {
			return
		}
	}
}
