package ack

import (
	"slices"
	"strconv"

	"willapply/internal/analysis/query"
	"willapply/internal/live/alibaba"
	"willapply/internal/schema"
	"willapply/internal/textfmt"
)

var liveNetworkRules = []query.Rule{networkExistsRule, vswitchOverlapRule, zoneAvailabilityRule}

// vswitchIDKeys are the arguments that contain vSwitch IDs.
var vswitchIDKeys = []schema.Key{
	"vswitch_ids", "worker_vswitch_ids", "master_vswitch_ids", "pod_vswitch_ids", "vswitch_id",
}

var networkExistsRule = query.Rule{
	Name:          "ack-network-exists",
	ResourceTypes: slices.Concat(allClusterTypes, []string{poolType, natGatewayType, vswitchType}),
	IsCreateOnly:  true,
	IsLive:        true,
	Requirement: "A vSwitch or a VPC that is named by its id must be in the provider's account and region. The " +
		"other rules then see its ranges and its zone.",
	Remedy:        "Mend the id, or the provider's region.",
	SourceURL:     providerDocsURL + "vswitch.html.markdown",
	ErrorMessages: []string{"InvalidVSwitchId.NotFound", "InvalidVpcID.NotFound"},
	Run:           checkNetworksExist,
}

func checkNetworksExist(resource query.Object) {
	bindRemoteNetworks(resource, reportMissing)
	// The rule does not visit an existing cluster, but the rules for its new pools need its networks.
	if cluster := findCluster(resource); cluster.IsResolved() {
		bindRemoteNetworks(cluster, ignoreMissing)
	}
}

// bindRemoteNetworks makes the existing vSwitches and VPCs that resource references visible to later rules.
func bindRemoteNetworks(resource query.Object, onMissing missingAction) {
	vpcID := resource.Get("vpc_id")
	if vpc, ok := vpcResolver.resolveID(resource, vpcID, onMissing); ok {
		bindRemoteVPC(resource, vpcID, vpc.object)
	}
	for _, key := range vswitchIDKeys {
		for _, id := range resource.Get(key).AsList() {
			if vswitch, ok := vswitchResolver.resolveID(resource, id, onMissing); ok {
				bindRemoteVSwitch(resource, vswitch.client, id, vswitch.object)
			}
		}
	}
}

// bindRemoteVSwitch binds id to vswitch, and fetches and binds the VPC of vswitch.
func bindRemoteVSwitch(resource query.Object, client accountClient, id query.Value, vswitch alibaba.VSwitch) {
	id.BindRemoteObject(&query.RemoteObject{Type: vswitchType, Fields: map[schema.Key][]string{
		"id":         {vswitch.VSwitchID},
		"vpc_id":     {vswitch.VpcID},
		"zone_id":    {vswitch.ZoneID},
		"cidr_block": {vswitch.CidrBlock},
	}})
	vpc, exists, _ := vpcResolver.fetchByID(resource, client, vswitch.VpcID)
	if exists {
		bindRemoteVPC(resource, resource.NewLiteral(vswitch.VpcID), vpc)
	}
}

// bindRemoteVPC binds id to vpc. It skips a VPC that may also be declared as a resource,
// because the rules would treat the resource and the remote object as two VPCs.
func bindRemoteVPC(resource query.Object, id query.Value, vpc alibaba.Network) {
	declaredVPCs, _ := resource.ListResources(vpcType)
	mayBeDeclared := slices.ContainsFunc(declaredVPCs, func(declared query.Object) bool {
		return declared.Get("cidr_block").MayEqual(vpc.CidrBlock)
	})
	if mayBeDeclared {
		return
	}
	secondaryCIDRs := vpc.SecondaryCidrBlocks.SecondaryCidrBlock
	if len(secondaryCIDRs) == 0 {
		secondaryCIDRs = []string{""} // An empty string means unset, whereas an empty list means unknown.
	}
	id.BindRemoteObject(&query.RemoteObject{Type: vpcType, Fields: map[schema.Key][]string{
		"id":                    {vpc.VpcID},
		"cidr_block":            {vpc.CidrBlock},
		"secondary_cidr_blocks": secondaryCIDRs,
		"enable_ipv6":           {strconv.FormatBool(vpc.Ipv6CidrBlock != "")},
	}})
}

var vswitchOverlapRule = query.Rule{
	Name:          "ack-vswitch-range-taken",
	ResourceTypes: []string{vswitchType},
	IsCreateOnly:  true,
	IsLive:        true,
	Requirement:   "A vSwitch must not overlap those that its VPC already has.",
	Remedy:        "Give it a free range, or import the other.",
	SourceURL:     providerDocsURL + "vswitch.html.markdown",
	ErrorMessages: []string{"InvalidCidrBlock.Overlapped"},
	Run:           checkVSwitchOverlap,
}

func checkVSwitchOverlap(vswitch query.Object) {
	vpcID := resolveVPCID(vswitch, vswitch.Get("vpc_id"))
	client, ok := connectAccountIfNew(vswitch)
	if !ok || vpcID == "" {
		return
	}
	existingVSwitches, _ := vswitch.FetchResult(client.ListVSwitches(alibaba.Filter{"VpcId": vpcID}))
	for _, existing := range existingVSwitches {
		overlaps := vswitch.Get("cidr_block").AsRanges().AnyOverlaps(vswitch.NewLiteral(existing.CidrBlock).AsRanges())
		if overlaps.IsTrue && isUnmanaged(vswitch, existing.VSwitchID, vswitchType) {
			existingID := query.EscapePlaceholders(existing.VSwitchID)
			vswitch.ReportErrorIf("the range $1 overlaps $2, which "+existingID+" has", overlaps)
			return
		}
	}
}

var zoneAvailabilityRule = query.Rule{
	Name:          "ack-zone-offered",
	ResourceTypes: []string{vswitchType},
	IsCreateOnly:  true,
	IsLive:        true,
	Requirement:   "A vSwitch lies in a zone that the account has in its region.",
	Remedy:        "Choose one of those.",
	SourceURL:     providerDocsURL + "vswitch.html.markdown",
	ErrorMessages: []string{"InvalidZoneId"},
	Run:           checkZoneAvailability,
}

func checkZoneAvailability(vswitch query.Object) {
	zone := vswitch.Get("zone_id", "availability_zone")
	client, ok := connectAccountIfNew(vswitch)
	if !ok || zone.AsString() == "" {
		return
	}
	zones, ok := vswitch.FetchResult(client.ListZones())
	if !ok {
		return
	}
	alternatives := query.EscapePlaceholders(textfmt.FormatList(zones, "and"))
	vswitch.ReportErrorIf(client.Region()+" has no zone $1, but "+alternatives, zone.IsNot(zones...))
}
