package fakeeks

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
)

// Cluster is an existing EKS cluster.
type Cluster struct {
	Version, VPCID string
	NodeGroups     []string
}

type jsonObject map[string]any

func (r apiRequest) writeJSON(response jsonObject) {
	_ = json.NewEncoder(r.writer).Encode(response) // The client may have disconnected.
}

// writeJSONPage writes the requested page of items in the response field fieldName.
func (r apiRequest) writeJSONPage[T any](fieldName string, items []T, pageSize int) {
	page, nextToken := selectPage(items, r.parameters.Get("nextToken"), pageSize)
	response := jsonObject{fieldName: page, "nextToken": nil}
	if nextToken != "" {
		response["nextToken"] = nextToken
	}
	r.writeJSON(response)
}

func (a *API) serveEKS(request apiRequest) {
	cluster, clusterExists := a.Clusters[request.clusterName]
	switch {
	case request.action == "DescribeClusterVersions":
		request.writeJSONPage("clusterVersions", a.listClusterVersions(), a.PageSize)
	case request.action == "DescribeAddonVersions":
		request.writeJSONPage("addons", a.listAddons(request.parameters.Get("addonName")), a.PageSize)
	case request.action == "ListClusters":
		request.writeJSONPage("clusters", slices.Sorted(maps.Keys(a.Clusters)), a.PageSize)
	case !clusterExists:
		request.writeError(http.StatusNotFound, "ResourceNotFoundException")
	case request.action == "ListNodegroups":
		request.writeJSONPage("nodegroups", cluster.NodeGroups, a.PageSize)
	default:
		request.writeJSON(jsonObject{"cluster": jsonObject{
			"name":               request.clusterName,
			"version":            cluster.Version,
			"status":             "ACTIVE",
			"resourcesVpcConfig": jsonObject{"vpcId": cluster.VPCID},
		}})
	}
}

func (a *API) listClusterVersions() []jsonObject {
	var items []jsonObject
	for _, version := range slices.Sorted(maps.Keys(a.VersionStatuses)) {
		status := a.VersionStatuses[version]
		items = append(items, jsonObject{"clusterVersion": version, "clusterType": "eks", "versionStatus": status})
	}
	return items
}

// listAddons returns the add-on name with its versions in descending order, or nil if the add-on does not exist.
func (a *API) listAddons(name string) []jsonObject {
	var versions []jsonObject
	for _, addonVersion := range slices.Backward(slices.Sorted(maps.Keys(a.Addons[name]))) {
		var compatibilities []jsonObject
		for _, clusterVersion := range a.Addons[name][addonVersion] {
			compatibilities = append(compatibilities,
				jsonObject{"clusterVersion": clusterVersion, "platformVersions": []string{"*"}})
		}
		versions = append(versions, jsonObject{"addonVersion": addonVersion, "compatibilities": compatibilities})
	}
	if len(versions) == 0 {
		return nil
	}
	return []jsonObject{{"addonName": name, "addonVersions": versions}}
}

func (a *API) serveQuotas(request apiRequest) {
	var id struct{ ServiceCode, QuotaCode string }
	err := json.Unmarshal(request.body, &id)
	quotasByAction := map[string]map[string]int{
		"GetServiceQuota":           a.AppliedQuotas,
		"GetAWSDefaultServiceQuota": a.DefaultQuotas,
	}
	value, exists := quotasByAction[request.action][id.QuotaCode]
	if err != nil || !exists {
		request.writeError(http.StatusBadRequest, "NoSuchResourceException")
		return
	}
	quota := jsonObject{"ServiceCode": id.ServiceCode, "QuotaCode": id.QuotaCode, "Value": float64(value)}
	request.writeJSON(jsonObject{"Quota": quota})
}
