package fakeaks

import (
	"cmp"
	"maps"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
)

// paginateItems returns the page of items that the $skiptoken parameter of r selects.
func (a *Account) paginateItems(r *http.Request, items []jsonObject) (int, jsonObject) {
	parameters := r.URL.Query()
	start, _ := strconv.Atoi(parameters.Get("$skiptoken")) // The first request has no token.
	end := min(start+a.PageSize, len(items))
	response := jsonObject{"value": append([]jsonObject{}, items[start:end]...)}
	if end < len(items) {
		parameters.Set("$skiptoken", strconv.Itoa(end))
		host := cmp.Or(a.NextLinkHost, r.Host)
		response["nextLink"] = "https://" + host + r.URL.EscapedPath() + "?" + parameters.Encode()
	}
	return http.StatusOK, response
}

func (a *Account) getProvider(_ *http.Request, namespace string) (int, jsonObject) {
	state := cmp.Or(a.RegistrationStates[namespace], "Registered")
	return http.StatusOK, jsonObject{"namespace": namespace, "registrationState": state}
}

func (a *Account) getFeature(_ *http.Request, name string) (int, jsonObject) {
	state := cmp.Or(a.RegistrationStates[name], "Registered")
	return http.StatusOK, jsonObject{"name": "Microsoft.Compute/" + name, "properties": jsonObject{"state": state}}
}

func (a *Account) listVersions(_ *http.Request, region string) (int, jsonObject) {
	if region != Region {
		return http.StatusBadRequest, newErrorResponse("NoRegisteredProviderFound")
	}
	var values []jsonObject
	for _, version := range a.KubernetesVersions {
		patchVersions := jsonObject{}
		for _, patchVersion := range version.PatchVersions {
			patchVersions[patchVersion] = jsonObject{"upgrades": []string{}}
		}
		values = append(values, jsonObject{
			"version":       version.MinorVersion,
			"capabilities":  jsonObject{"supportPlan": version.SupportPlans},
			"patchVersions": patchVersions,
		})
	}
	return http.StatusOK, jsonObject{"values": values}
}

func (a *Account) listSKUs(r *http.Request, _ string) (int, jsonObject) {
	if r.URL.Query().Get("$filter") != "location eq '"+Region+"'" {
		return a.paginateItems(r, nil)
	}
	items := []jsonObject{{"resourceType": "disks", "name": "Premium_LRS", "locations": []string{Region}}}
	for _, size := range a.VMSizes {
		items = append(items, encodeVMSize(size))
	}
	return a.paginateItems(r, items)
}

func encodeVMSize(size VMSize) jsonObject {
	locations := []string{Region}
	restrictions := []jsonObject{}
	addRestriction := func(restrictionType string, info jsonObject) {
		restrictions = append(restrictions, jsonObject{
			"type":            restrictionType,
			"values":          locations,
			"restrictionInfo": info,
			"reasonCode":      "NotAvailableForSubscription",
		})
	}
	if size.IsRestricted {
		addRestriction("Location", jsonObject{"locations": locations})
	}
	if size.RestrictedZones != nil {
		addRestriction("Zone", jsonObject{"locations": locations, "zones": size.RestrictedZones})
	}
	return jsonObject{
		"resourceType": "virtualMachines",
		"name":         size.Name,
		"family":       size.Family,
		"locations":    locations,
		"restrictions": restrictions,
		"locationInfo": []jsonObject{{"location": Region, "zones": []string{"2", "3", "1"}}},
		"capabilities": []jsonObject{
			{"name": "MemoryGB", "value": "16"},
			{"name": "vCPUs", "value": strconv.Itoa(size.VCPUCount)},
		},
	}
}

func (a *Account) listUsages(r *http.Request, region string) (int, jsonObject) {
	if region != Region {
		return http.StatusBadRequest, newErrorResponse("NoRegisteredProviderFound")
	}
	var items []jsonObject
	for _, name := range slices.Sorted(maps.Keys(a.Quotas)) {
		items = append(items, jsonObject{
			"name":         jsonObject{"value": name},
			"unit":         "Count",
			"currentValue": a.Quotas[name].Usage,
			"limit":        a.Quotas[name].Limit,
		})
	}
	return a.paginateItems(r, items)
}

func (a *Account) listRoleAssignments(r *http.Request, scope string) (int, jsonObject) {
	const roleIDPrefix = "/subscriptions/" + SubscriptionID + "/providers/Microsoft.Authorization/roleDefinitions/"
	if r.URL.Query().Get("$filter") != "atScope() and assignedTo('"+PrincipalID+"')" {
		return http.StatusBadRequest, newErrorResponse("UnsupportedQuery")
	}
	var items []jsonObject
	for _, assignment := range a.RoleAssignments {
		if strings.HasPrefix(strings.ToLower(scope)+"/", strings.ToLower(assignment.Scope)+"/") {
			items = append(items, jsonObject{"properties": jsonObject{
				"scope":            assignment.Scope,
				"principalId":      PrincipalID,
				"roleDefinitionId": roleIDPrefix + assignment.RoleName,
			}})
		}
	}
	return a.paginateItems(r, items)
}

func (a *Account) getRoleDefinition(_ *http.Request, name string) (int, jsonObject) {
	role, ok := a.RoleDefinitions[name]
	if !ok {
		return http.StatusNotFound, newErrorResponse("RoleDefinitionDoesNotExist")
	}
	permissions := []jsonObject{{"actions": role.Actions, "notActions": role.NotActions}}
	return http.StatusOK, jsonObject{"name": name, "properties": jsonObject{"permissions": permissions}}
}

// findResourceID returns the element of a.ResourceIDs that equals id ignoring case, or "".
func (a *Account) findResourceID(id string) string {
	for _, existingID := range a.ResourceIDs {
		if strings.EqualFold(existingID, id) {
			return existingID
		}
	}
	return ""
}

// getResource returns the resource at the request path. poolName is empty unless the resource is an agent pool.
func (a *Account) getResource(r *http.Request, poolName string) (int, jsonObject) {
	resourceGroupID, _, _ := strings.Cut(r.URL.Path, "/providers/")
	clusterID, _, _ := strings.Cut(r.URL.Path, "/agentPools/")
	id := a.findResourceID(r.URL.Path)
	properties := jsonObject{}
	switch {
	case a.findResourceID(resourceGroupID) == "":
		return http.StatusNotFound, newErrorResponse("ResourceGroupNotFound")
	case id == "" && poolName != "" && a.findResourceID(clusterID) != "":
		return http.StatusNotFound, jsonObject{"code": "NotFound", "subcode": "GetAgentPool_NotFound"}
	case id == "":
		return http.StatusNotFound, newErrorResponse("ResourceNotFound")
	case id == IdentityID:
		properties = jsonObject{"principalId": PrincipalID, "tenantId": TenantID}
	case id == NetworkID:
		properties = jsonObject{
			"addressSpace": jsonObject{"addressPrefixes": []string{a.AddressSpace}},
			"subnets":      a.encodeSubnets(),
		}
	}
	return http.StatusOK, jsonObject{"id": id, "name": path.Base(id), "location": Region, "properties": properties}
}

// encodeSubnets alternates between the API's addressPrefix and addressPrefixes fields, so that tests cover both.
func (a *Account) encodeSubnets() []jsonObject {
	var items []jsonObject
	for i, subnet := range a.Subnets {
		properties := jsonObject{"addressPrefix": subnet.AddressPrefix}
		if i%2 == 1 {
			properties = jsonObject{"addressPrefixes": []string{subnet.AddressPrefix}}
		}
		if subnet.DelegatedService != "" {
			properties["delegations"] = []jsonObject{
				{"name": "delegation", "properties": jsonObject{"serviceName": subnet.DelegatedService}},
			}
		}
		if subnet.HasRouteTable {
			properties["routeTable"] = jsonObject{"id": ResourceGroupID + "/providers/Microsoft.Network/routeTables/egress"}
		}
		if subnet.HasNATGateway {
			properties["natGateway"] = jsonObject{"id": ResourceGroupID + "/providers/Microsoft.Network/natGateways/egress"}
		}
		subnetID := NetworkID + "/subnets/" + subnet.Name
		items = append(items, jsonObject{"id": subnetID, "name": subnet.Name, "properties": properties})
	}
	return items
}
