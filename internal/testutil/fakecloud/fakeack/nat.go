package fakeack

import (
	"fmt"
	"slices"
)

// natOperations are the VPC actions for NAT gateways, elastic IP addresses and SNAT entries.
var natOperations = []operation{
	{name: "vpc:CreateNatGateway", isWrite: true, handler: requireRegion(createNATGateway)},
	{name: "vpc:DescribeNatGateways", handler: requireRegion(describeNATGateways)},
	{name: "vpc:DeleteNatGateway", isWrite: true, handler: requireRegion(deleteNATGateway)},
	{name: "vpc:AllocateEipAddress", isWrite: true, handler: requireRegion(allocateEIP)},
	{name: "vpc:DescribeEipAddresses", handler: requireRegion(describeEIPs)},
	{name: "vpc:AssociateEipAddress", isWrite: true, handler: requireRegion(associateEIP)},
	{name: "vpc:UnassociateEipAddress", isWrite: true, handler: requireRegion(unassociateEIP)},
	{name: "vpc:ReleaseEipAddress", isWrite: true, handler: requireRegion(releaseEIP)},
	{name: "vpc:CreateSnatEntry", isWrite: true, handler: requireRegion(createSNATEntry)},
	{name: "vpc:DescribeSnatTableEntries", handler: requireRegion(describeSNATEntries)},
	{name: "vpc:DeleteSnatEntry", isWrite: true, handler: requireRegion(deleteSNATEntry)},
}

func createNATGateway(r apiRequest) any {
	gateway := NATGateway{
		ID:          r.generateID("ngw-"),
		VPCID:       r.FormValue("VpcId"),
		VSwitchID:   r.FormValue("VSwitchId"),
		SNATTableID: r.generateID("stb-"),
	}
	if vswitch := findByID(r.account.VSwitches, gateway.VSwitchID); vswitch == nil || vswitch.VPCID != gateway.VPCID {
		return newNotFoundError("VSwitchId")
	}
	r.account.NATGateways = append(r.account.NATGateways, gateway)
	return jsonObject{"NatGatewayId": gateway.ID, "SnatTableIds": jsonObject{"SnatTableId": []string{gateway.SNATTableID}}}
}

func describeNATGateways(r apiRequest) any {
	var items []jsonObject
	for _, gateway := range r.account.NATGateways {
		if r.matchesFilter("NatGatewayId", gateway.ID) && r.matchesFilter("VpcId", gateway.VPCID) {
			items = append(items, jsonObject{
				"NatGatewayId":          gateway.ID,
				"VpcId":                 gateway.VPCID,
				"Status":                "Available",
				"NatType":               "Enhanced",
				"InstanceChargeType":    "PostPaid",
				"NatGatewayPrivateInfo": jsonObject{"VswitchId": gateway.VSwitchID},
				"SnatTableIds":          jsonObject{"SnatTableId": []string{gateway.SNATTableID}},
				"ForwardTableIds":       jsonObject{"ForwardTableId": []string{}},
			})
		}
	}
	return r.buildPageResponse("NatGateways", "NatGateway", items)
}

func deleteNATGateway(r apiRequest) any {
	return r.deleteObject(&r.account.NATGateways, "NatGatewayId")
}

func allocateEIP(r apiRequest) any {
	eip := EIP{ID: r.generateID("eip-"), Name: r.FormValue("Name")}
	eip.Address = fmt.Sprint("203.0.113.", r.api.lastID%256)
	r.account.EIPs = append(r.account.EIPs, eip)
	return jsonObject{"AllocationId": eip.ID, "EipAddress": eip.Address}
}

func describeEIPs(r apiRequest) any {
	var items []jsonObject
	for _, eip := range r.account.EIPs {
		if !r.matchesFilter("AllocationId", eip.ID) {
			continue
		}
		status := "Available"
		if eip.InstanceID != "" {
			status = "InUse"
		}
		items = append(items, jsonObject{
			"AllocationId": eip.ID,
			"Name":         eip.Name,
			"IpAddress":    eip.Address,
			"InstanceId":   eip.InstanceID,
			"Status":       status,
		})
	}
	return r.buildPageResponse("EipAddresses", "EipAddress", items)
}

func associateEIP(r apiRequest) any {
	instanceID := r.FormValue("InstanceId")
	if findByID(r.account.NATGateways, instanceID) == nil {
		return newNotFoundError("InstanceId")
	}
	return setEIPInstance(r, instanceID)
}

func unassociateEIP(r apiRequest) any { return setEIPInstance(r, "") }

func setEIPInstance(r apiRequest, instanceID string) any {
	eip := findByID(r.account.EIPs, r.FormValue("AllocationId"))
	if eip == nil {
		return newNotFoundError("AllocationId")
	}
	eip.InstanceID = instanceID
	return jsonObject{}
}

func releaseEIP(r apiRequest) any { return r.deleteObject(&r.account.EIPs, "AllocationId") }

func createSNATEntry(r apiRequest) any {
	entry := SNATEntry{
		ID:          r.generateID("snat-"),
		SNATTableID: r.FormValue("SnatTableId"),
		VSwitchID:   r.FormValue("SourceVSwitchId"),
		Address:     r.FormValue("SnatIp"),
	}
	hasTable := func(gateway NATGateway) bool { return gateway.SNATTableID == entry.SNATTableID }
	if !slices.ContainsFunc(r.account.NATGateways, hasTable) {
		return newNotFoundError("SnatTableId")
	}
	r.account.SNATEntries = append(r.account.SNATEntries, entry)
	return jsonObject{"SnatEntryId": entry.ID}
}

func describeSNATEntries(r apiRequest) any {
	var items []jsonObject
	for _, entry := range r.account.SNATEntries {
		if r.matchesFilter("SnatEntryId", entry.ID) && r.matchesFilter("SnatTableId", entry.SNATTableID) {
			items = append(items, jsonObject{
				"SnatEntryId":     entry.ID,
				"SnatTableId":     entry.SNATTableID,
				"SourceVSwitchId": entry.VSwitchID,
				"SnatIp":          entry.Address,
				"Status":          "Available",
			})
		}
	}
	return r.buildPageResponse("SnatTableEntries", "SnatTableEntry", items)
}

func deleteSNATEntry(r apiRequest) any { return r.deleteObject(&r.account.SNATEntries, "SnatEntryId") }
