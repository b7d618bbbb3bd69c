package fakegke

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"
)

// newCompletedOperation returns a GKE operation with the status DONE, so that clients do not poll.
func newCompletedOperation(operationType string) jsonObject {
	name := "operation-" + strings.ToLower(operationType)
	return jsonObject{"name": name, "operationType": operationType, "status": "DONE"}
}

// findCluster returns the cluster in the path of r, or nil if it does not exist.
func (r request) findCluster() *Cluster { return r.project.Clusters[path.Join(r.names[:2]...)] }

// hasPool reports whether the node pool in the path of r exists.
func (r request) hasPool() bool {
	cluster := r.findCluster()
	if cluster == nil {
		return false
	}
	_, ok := cluster.Pools[r.names[2]]
	return ok
}

func (c *Cloud) getServerConfig(request) any {
	var channels []jsonObject
	for _, name := range slices.Sorted(maps.Keys(c.VersionsByChannel)) {
		channels = append(channels, jsonObject{"channel": name, "validVersions": c.VersionsByChannel[name]})
	}
	return jsonObject{"validMasterVersions": c.Versions, "validNodeVersions": c.Versions, "channels": channels}
}

func (c *Cloud) createCluster(r request) any {
	var body struct{ Cluster jsonObject }
	if json.NewDecoder(r.Body).Decode(&body) != nil {
		return invalidArgument
	}
	removeUnspecifiedEnums(body.Cluster)
	name, _ := body.Cluster["name"].(string)
	nodeCount, _ := body.Cluster["initialNodeCount"].(float64)
	nodeConfig, _ := body.Cluster["nodeConfig"].(jsonObject)
	location := r.formatKey()
	zones := c.listZones(location)
	if name == "" || nodeCount < 1 || len(zones) == 0 {
		return invalidArgument
	}
	key := path.Join(location, name)
	if r.project.Clusters[key] != nil {
		return alreadyExists
	}
	delete(body.Cluster, "nodeConfig") // getCluster returns the nodeConfig of the first pool.
	r.project.Clusters[key] = &Cluster{
		Version: c.Versions[0],
		Zones:   zones,
		Pools:   map[string]Pool{"default-pool": {NodeCount: int(nodeCount), Config: nodeConfig}},
		Fields:  body.Cluster,
	}
	return newCompletedOperation("CREATE_CLUSTER")
}

// removeUnspecifiedEnums removes the enum fields that have their default value, which responses omit.
func removeUnspecifiedEnums(object jsonObject) {
	for name, value := range object {
		switch value := value.(type) {
		case jsonObject:
			removeUnspecifiedEnums(value)
		case string:
			if strings.HasSuffix(value, "UNSPECIFIED") {
				delete(object, name)
			}
		}
	}
}

func (*Cloud) setLabels(r request) any {
	cluster := r.findCluster()
	if cluster == nil {
		return notFound
	}
	var body struct{ ResourceLabels map[string]string }
	if json.NewDecoder(r.Body).Decode(&body) != nil {
		return invalidArgument
	}
	cluster.Fields = mergeObjects(cluster.Fields, jsonObject{"resourceLabels": body.ResourceLabels})
	return newCompletedOperation("SET_LABELS")
}

func (c *Cloud) getCluster(r request) any {
	cluster := r.findCluster()
	if cluster == nil {
		return notFound
	}
	networkConfig, _ := cluster.Fields["networkConfig"].(jsonObject)
	networkNames := jsonObject{"network": cluster.Fields["network"], "subnetwork": cluster.Fields["subnetwork"]}
	pools := cluster.buildPoolResponses(r)
	response := mergeObjects(jsonObject{"legacyAbac": jsonObject{}}, cluster.Fields, jsonObject{
		"name":                 r.names[1],
		"location":             r.names[0],
		"locations":            cluster.Zones,
		"status":               "RUNNING",
		"currentMasterVersion": cluster.Version,
		"endpoint":             c.Endpoint,
		"masterAuth":           jsonObject{"clusterCaCertificate": c.CACertificate}, // encoded in base64
		"nodePools":            pools,
		"privateClusterConfig": jsonObject{"enablePrivateNodes": cluster.HasPrivateNodes},
		"networkConfig":        mergeObjects(networkConfig, networkNames),
	})
	if len(pools) > 0 {
		response["nodeConfig"] = pools[0]["config"]
	}
	return response
}

func (*Cloud) createPool(r request) any {
	cluster := r.findCluster()
	if cluster == nil {
		return notFound
	}
	var body struct{ NodePool jsonObject }
	err := json.NewDecoder(r.Body).Decode(&body)
	name, _ := body.NodePool["name"].(string)
	if err != nil || name == "" {
		return invalidArgument
	}
	if _, ok := cluster.Pools[name]; ok {
		return alreadyExists
	}
	removeUnspecifiedEnums(body.NodePool)
	nodeCount, _ := body.NodePool["initialNodeCount"].(float64)
	nodeConfig, _ := body.NodePool["config"].(jsonObject)
	cluster.Pools[name] = Pool{NodeCount: int(nodeCount), Config: nodeConfig, Fields: body.NodePool}
	return newCompletedOperation("CREATE_NODE_POOL")
}

func (*Cloud) deletePool(r request) any {
	if !r.hasPool() {
		return notFound
	}
	delete(r.findCluster().Pools, r.names[2])
	return newCompletedOperation("DELETE_NODE_POOL")
}

func (*Cloud) getPool(r request) any {
	if !r.hasPool() {
		return notFound
	}
	return r.findCluster().buildPoolResponse(r, r.names[2])
}

func (*Cloud) listPools(r request) any {
	if cluster := r.findCluster(); cluster != nil {
		return jsonObject{"nodePools": cluster.buildPoolResponses(r)}
	}
	return notFound
}

func (c *Cluster) buildPoolResponses(r request) []jsonObject {
	var pools []jsonObject
	for _, poolName := range slices.Sorted(maps.Keys(c.Pools)) {
		pools = append(pools, c.buildPoolResponse(r, poolName))
	}
	return pools
}

func (c *Cluster) buildPoolResponse(r request, poolName string) jsonObject {
	var groupLinks []string
	for _, zone := range c.Zones {
		groupLinks = append(groupLinks, formatGroupLink(r.projectID, zone, r.names[1], poolName))
	}
	return mergeObjects(jsonObject{"management": jsonObject{}}, c.Pools[poolName].Fields, jsonObject{
		"name":              poolName,
		"status":            "RUNNING",
		"version":           c.Version,
		"locations":         c.Zones,
		"initialNodeCount":  c.Pools[poolName].NodeCount,
		"config":            c.Pools[poolName].Config,
		"instanceGroupUrls": groupLinks,
	})
}
