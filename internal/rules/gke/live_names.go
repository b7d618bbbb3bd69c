package gke

import (
	"path"
	"slices"

	"willapply/internal/analysis/query"
	"willapply/internal/live/google"
)

var nameConflictRule = query.Rule{
	Name:          "gke-name-taken",
	ResourceTypes: []string{clusterType, poolType, networkType, subnetType, serviceAccountType},
	IsLive:        true,
	IsCreateOnly:  true,
	Requirement:   "The name of a new cluster, pool, network, subnet or service account must be free.",
	Remedy:        "Import the one that exists, or take another name.",
	SourceURL:     providerSourceURL + "resource_container_node_pool.go",
	ErrorMessages: []string{"already exists"},
	Run:           withProject(checkNameAvailable),
}

func checkNameAvailable(r projectResource) {
	adoptsExisting := r.Type() == serviceAccountType && !r.IsUnset("create_ignore_already_exists").IsTrue
	if !r.IsNew() || adoptsExisting {
		return
	}
	id := r.formatID()
	if id == "" {
		return
	}
	if isInState, _ := r.FindInState(id, "id", r.Type()); isInState || !r.existsInAccount(path.Base(id)) {
		return
	}
	name := r.Get("name")
	if r.Type() == serviceAccountType {
		name = r.Get("account_id")
	}
	r.ReportErrorIf("the name $1 is taken by "+query.EscapePlaceholders(id)+", which is not in the state",
		query.NewCondition(true, name))
}

// formatID returns the id attribute that r will have in the state, or "" if it is unknown.
func (r projectResource) formatID() string {
	if r.Type() == serviceAccountType {
		email := resolveEmail(r.Object)
		if email == "" {
			return ""
		}
		return "projects/" + r.project + "/serviceAccounts/" + email
	}
	name := r.Get("name").AsString()
	clusterID := "projects/" + r.project + "/locations/" + r.location + "/clusters/" + r.clusterName
	switch {
	case name == "", r.Type() == poolType && r.clusterName == "":
		return ""
	case r.Type() == clusterType:
		return clusterID
	case r.Type() == poolType:
		return clusterID + "/nodePools/" + name
	}
	return google.Link{Project: r.project, Region: r.region, Name: name}.String()
}

// existsInAccount reports whether the account has an object called name with the type and parent of r.
func (r projectResource) existsInAccount(name string) bool {
	link := google.Link{Project: r.project, Region: r.region, Name: name}
	switch r.Type() {
	case clusterType:
		return r.fetchCluster() != nil
	case poolType:
		cluster := findCluster(r.Object)
		if cluster.IsNew() || name == "default-pool" && cluster.Has("remove_default_node_pool").IsTrue {
			return false
		}
		existing := r.fetchCluster()
		return existing != nil && slices.Contains(existing.NodePools, google.Resource{Name: name})
	case networkType:
		network, _ := r.FetchResult(r.client.GetNetwork(link))
		return network != nil
	case subnetType:
		subnet, _ := r.FetchResult(r.client.GetSubnet(link))
		return subnet != nil
	}
	account, _ := r.FetchResult(r.client.GetServiceAccount(r.project, name))
	return account != nil
}
