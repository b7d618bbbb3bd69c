package fakeack

import (
	"encoding/json"
	"net/http"
	"path"
	"slices"
	"strings"
)

var csOperations = []operation{
	{name: "cs:DescribeClustersV1", route: "GET /api/v1/clusters", handler: describeClusters},
	{name: "cs:DescribeKubernetesVersionMetadata", route: "GET /api/v1/metadata/versions", handler: describeVersions},
	{name: "cs:DescribeUserQuota", route: "GET /quota", handler: describeQuota},
	{name: "cs:CreateCluster", route: "POST /clusters", isWrite: true, handler: createCluster},
	{name: "cs:DescribeClusterDetail", route: "GET /clusters/*", handler: requireCluster(describeCluster)},
	{name: "cs:DeleteCluster", route: "DELETE /clusters/*", isWrite: true, handler: requireCluster(deleteCluster)},
}

// requiredRoles are the service roles whose absence has a specific error code. ACK does not document the mapping,
// so the codes of the last two roles are inferred from their names.
var requiredRoles = []struct{ name, errorCode string }{
	{"AliyunCSDefaultRole", "EntityNotExist.Role"},
	{"AliyunCSManagedKubernetesRole", "ErrManagedKuberneteRoleNotAttach"},
	{"AliyunCSKubernetesAuditRole", "ErrKubernetesAuditRoleNotAttach"},
}

func describeClusters(r apiRequest) any {
	page, number, size := r.selectPage(r.account.Clusters, "page_number", "page_size")
	return jsonObject{
		"clusters":  page,
		"page_info": jsonObject{"page_number": number, "page_size": size, "total_count": len(r.account.Clusters)},
	}
}

func describeVersions(r apiRequest) any {
	if r.FormValue("Region") == "" || r.FormValue("ClusterType") == "" {
		return apiError{http.StatusBadRequest, "InvalidParameter", "Region and ClusterType are required."}
	}
	versions := []Version{}
	for _, version := range r.account.Versions {
		if version.IsCreatable || r.FormValue("Mode") == "supported" {
			versions = append(versions, version)
		}
	}
	return versions
}

func describeQuota(r apiRequest) any { return r.account.Quota }

func createCluster(r apiRequest) any {
	var body struct {
		Cluster
		VSwitchIDs []string `json:"vswitch_ids"`
	}
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
		return apiError{http.StatusBadRequest, "InvalidParameter", err.Error()}
	}
	for _, required := range requiredRoles {
		if !r.account.hasServiceRole(required.name) {
			return apiError{http.StatusBadRequest, required.errorCode, "service role not attach"}
		}
	}
	for _, id := range body.VSwitchIDs {
		if findByID(r.account.VSwitches, id) == nil {
			return newNotFoundError("VSwitchId")
		}
	}
	body.ID = r.generateID("c")
	body.State = "running"
	r.account.Clusters = append(r.account.Clusters, body.Cluster)
	return jsonObject{"cluster_id": body.ID, "task_id": r.generateID("T-")}
}

// hasServiceRole reports whether the role called name exists, trusts ACK and has its system policy.
func (a *Account) hasServiceRole(name string) bool {
	role := a.Roles[name]
	return role != nil &&
		strings.Contains(role.TrustPolicy, `"cs.aliyuncs.com"`) &&
		slices.Contains(role.Policies, Policy{PolicyName: name + "Policy", PolicyType: "System"})
}

// requireCluster returns a handler that passes the cluster in the URL path to next, or responds with an error.
func requireCluster(next func(apiRequest, Cluster) any) handler {
	return func(r apiRequest) any {
		if cluster := findByID(r.account.Clusters, path.Base(r.URL.Path)); cluster != nil {
			return next(r, *cluster)
		}
		return apiError{http.StatusNotFound, "ErrorClusterNotFound", "The cluster is not found."}
	}
}

func describeCluster(_ apiRequest, cluster Cluster) any { return cluster }

func deleteCluster(r apiRequest, cluster Cluster) any {
	r.account.Clusters = slices.DeleteFunc(r.account.Clusters, func(other Cluster) bool { return other.ID == cluster.ID })
	return jsonObject{"cluster_id": cluster.ID, "task_id": r.generateID("T-")}
}
