package fakeack

var vpcOperations = []operation{
	{name: "vpc:DescribeZones", handler: requireRegion(describeZones)},
	{name: "vpc:DescribeVpcs", handler: requireRegion(describeVPCs)},
	{name: "vpc:DescribeVSwitches", handler: requireRegion(describeVSwitches)},
	{name: "vpc:CreateVpc", isWrite: true, handler: requireRegion(createVPC)},
	{name: "vpc:DescribeVpcAttribute", handler: requireRegion(describeVPC)},
	{name: "vpc:DeleteVpc", isWrite: true, handler: requireRegion(deleteVPC)},
	{name: "vpc:CreateVSwitch", isWrite: true, handler: requireRegion(createVSwitch)},
	{name: "vpc:DescribeVSwitchAttributes", handler: requireRegion(describeVSwitch)},
	{name: "vpc:DeleteVSwitch", isWrite: true, handler: requireRegion(deleteVSwitch)},
}

func describeZones(r apiRequest) any {
	zones := []jsonObject{}
	for _, zone := range r.account.Zones {
		zones = append(zones, jsonObject{"ZoneId": zone, "ZoneType": "AvailabilityZone"})
	}
	return jsonObject{"Zones": jsonObject{"Zone": zones}}
}

func describeVPCs(r apiRequest) any {
	var items []jsonObject
	for _, vpc := range r.account.VPCs {
		if r.matchesFilter("VpcId", vpc.ID) && r.matchesFilter("VpcName", vpc.Name) && r.matchesTags(vpc.Tags) {
			items = append(items, jsonObject{
				"VpcId":               vpc.ID,
				"VpcName":             vpc.Name,
				"RegionId":            r.account.Region,
				"Status":              "Available",
				"CidrBlock":           vpc.CIDR,
				"Ipv6CidrBlock":       vpc.IPv6CIDR,
				"SecondaryCidrBlocks": jsonObject{"SecondaryCidrBlock": append([]string{}, vpc.SecondaryCIDRs...)},
			})
		}
	}
	return r.buildPageResponse("Vpcs", "Vpc", items)
}

func createVPC(r apiRequest) any {
	vpc := VPC{ID: r.generateID("vpc-"), Name: r.FormValue("VpcName"), CIDR: r.FormValue("CidrBlock")}
	r.account.VPCs = append(r.account.VPCs, vpc)
	return jsonObject{"VpcId": vpc.ID}
}

func describeVPC(r apiRequest) any {
	if vpc := findByID(r.account.VPCs, r.FormValue("VpcId")); vpc != nil {
		return jsonObject{"VpcId": vpc.ID, "VpcName": vpc.Name, "CidrBlock": vpc.CIDR, "Status": "Available"}
	}
	return jsonObject{"VpcId": ""}
}

func deleteVPC(r apiRequest) any { return r.deleteObject(&r.account.VPCs, "VpcId") }

func describeVSwitches(r apiRequest) any {
	var items []jsonObject
	for _, vswitch := range r.account.VSwitches {
		isMatch := r.matchesFilter("VSwitchId", vswitch.ID) &&
			r.matchesFilter("VSwitchName", vswitch.Name) &&
			r.matchesFilter("VpcId", vswitch.VPCID) &&
			r.matchesFilter("ZoneId", vswitch.Zone) &&
			r.matchesTags(vswitch.Tags)
		if isMatch {
			items = append(items, vswitch.toJSONObject())
		}
	}
	return r.buildPageResponse("VSwitches", "VSwitch", items)
}

func createVSwitch(r apiRequest) any {
	vswitch := VSwitch{
		ID:    r.generateID("vsw-"),
		Name:  r.FormValue("VSwitchName"),
		VPCID: r.FormValue("VpcId"),
		Zone:  r.FormValue("ZoneId"),
		CIDR:  r.FormValue("CidrBlock"),
	}
	if findByID(r.account.VPCs, vswitch.VPCID) == nil {
		return newNotFoundError("VpcId")
	}
	r.account.VSwitches = append(r.account.VSwitches, vswitch)
	return jsonObject{"VSwitchId": vswitch.ID}
}

func describeVSwitch(r apiRequest) any {
	if vswitch := findByID(r.account.VSwitches, r.FormValue("VSwitchId")); vswitch != nil {
		return vswitch.toJSONObject()
	}
	return jsonObject{"VSwitchId": ""} // The provider interprets an empty ID as a deleted vSwitch.
}

func deleteVSwitch(r apiRequest) any { return r.deleteObject(&r.account.VSwitches, "VSwitchId") }

func (v VSwitch) toJSONObject() jsonObject {
	return jsonObject{
		"VSwitchId":   v.ID,
		"VSwitchName": v.Name,
		"VpcId":       v.VPCID,
		"ZoneId":      v.Zone,
		"CidrBlock":   v.CIDR,
		"Status":      "Available",
	}
}
