package fakeack

import (
	"net/http"
	"path"
)

var ecsOperations = []operation{
	{name: "ecs:DescribeInstanceTypes", handler: describeInstanceTypes},
	{name: "ecs:DescribeAvailableResource", handler: requireRegion(describeAvailableResource)},
	{name: "ecs:DescribeKeyPairs", handler: requireRegion(describeKeyPairs)},
}

func describeInstanceTypes(r apiRequest) any {
	items := []jsonObject{}
	for _, instanceType := range r.account.InstanceTypes {
		if r.matchesFilter("InstanceTypes.1", instanceType.Name) {
			items = append(items, jsonObject{
				"InstanceTypeId":              instanceType.Name,
				"CpuCoreCount":                instanceType.CPUCount,
				"EniQuantity":                 instanceType.InterfaceCount,
				"EniPrivateIpAddressQuantity": instanceType.AddressesPerInterface,
			})
		}
	}
	return jsonObject{"InstanceTypes": jsonObject{"InstanceType": items}}
}

func describeAvailableResource(r apiRequest) any {
	if r.FormValue("DestinationResource") != "InstanceType" {
		return apiError{http.StatusBadRequest, "InvalidParameter", "DestinationResource must be InstanceType."}
	}
	zones := []jsonObject{}
	for _, zone := range r.account.Zones {
		var offers []jsonObject
		for _, instanceType := range r.account.InstanceTypes {
			status := instanceType.StatusByZone[zone]
			if status != "" && r.matchesFilter("InstanceType", instanceType.Name) {
				offers = append(offers, jsonObject{"Value": instanceType.Name, "Status": status})
			}
		}
		if len(offers) == 0 {
			continue
		}
		resource := jsonObject{"Type": "InstanceType", "SupportedResources": jsonObject{"SupportedResource": offers}}
		zones = append(zones, jsonObject{
			"ZoneId":             zone,
			"RegionId":           r.account.Region,
			"Status":             "Available",
			"AvailableResources": jsonObject{"AvailableResource": []jsonObject{resource}},
		})
	}
	return jsonObject{"AvailableZones": jsonObject{"AvailableZone": zones}}
}

func describeKeyPairs(r apiRequest) any {
	namePattern := r.FormValue("KeyPairName")
	var items []jsonObject
	for _, name := range r.account.KeyPairs {
		if isMatch, _ := path.Match(namePattern, name); isMatch || namePattern == "" {
			items = append(items, jsonObject{"KeyPairName": name})
		}
	}
	return r.buildPageResponse("KeyPairs", "KeyPair", items)
}
