package fakegke

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

const selfLinkPrefix = "https://www.googleapis.com/compute/v1/projects/"

func (*Cloud) getSharedVPCHost(r request) any {
	if r.project.SharedVPCHost == "" {
		return jsonObject{}
	}
	return jsonObject{"kind": "compute#project", "name": r.project.SharedVPCHost, "xpnProjectStatus": "HOST"}
}

// listZones returns the zones of location if it is a region, or location itself if it is a zone.
func (c *Cloud) listZones(location string) []string {
	zones := slices.Sorted(maps.Keys(c.MachineTypesByZone))
	return slices.DeleteFunc(zones, func(zone string) bool { return !strings.HasPrefix(zone+"-", location+"-") })
}

func (c *Cloud) getRegion(r request) any {
	region := r.formatKey()
	var zoneLinks []string
	for _, zone := range c.listZones(region) {
		if zone != region {
			zoneLinks = append(zoneLinks, selfLinkPrefix+r.projectID+"/zones/"+zone)
		}
	}
	if zoneLinks == nil {
		return notFound
	}
	var quotas []jsonObject
	for _, metric := range slices.Sorted(maps.Keys(r.project.Quotas)) {
		quota := r.project.Quotas[metric]
		quotas = append(quotas, jsonObject{"metric": metric, "limit": quota.Limit, "usage": quota.Usage})
	}
	return jsonObject{"kind": "compute#region", "name": region, "status": "UP", "zones": zoneLinks, "quotas": quotas}
}

func (c *Cloud) getMachineType(r request) any {
	zone := r.names[0]
	name := r.names[1]
	if !slices.Contains(c.MachineTypesByZone[zone], name) {
		return notFound
	}
	return jsonObject{
		"kind":        "compute#machineType",
		"name":        name,
		"zone":        zone,
		"guestCpus":   c.MachineTypes[name].CPUCount,
		"isSharedCpu": c.MachineTypes[name].IsSharedCPU,
	}
}

func (*Cloud) listReservations(r request) any {
	var items []jsonObject
	for _, reservation := range r.project.Reservations {
		items = append(items, jsonObject{"specificReservation": jsonObject{
			"count":              strconv.Itoa(reservation.Count),
			"inUseCount":         strconv.Itoa(reservation.InUseCount),
			"instanceProperties": jsonObject{"machineType": reservation.MachineType},
		}})
	}
	return jsonObject{"kind": "compute#reservationList", "items": items}
}

func (*Cloud) getNetwork(r request) any {
	name := r.formatKey()
	isAutoMode, ok := r.project.Networks[name]
	if !ok {
		return notFound
	}
	return jsonObject{
		"kind":                  "compute#network",
		"name":                  name,
		"autoCreateSubnetworks": isAutoMode,
		"selfLink":              selfLinkPrefix + r.projectID + "/global/networks/" + name,
	}
}

func (*Cloud) getSubnet(r request) any {
	subnet := r.project.Subnets[r.formatKey()]
	if subnet == nil {
		return notFound
	}
	var ranges []jsonObject
	for _, name := range slices.Sorted(maps.Keys(subnet.SecondaryRanges)) {
		ranges = append(ranges, jsonObject{"rangeName": name, "ipCidrRange": subnet.SecondaryRanges[name]})
	}
	return jsonObject{
		"kind":              "compute#subnetwork",
		"name":              r.names[1],
		"region":            selfLinkPrefix + r.projectID + "/regions/" + r.names[0],
		"network":           selfLinkPrefix + r.projectID + "/global/networks/" + subnet.Network,
		"ipCidrRange":       subnet.PrimaryRange,
		"secondaryIpRanges": ranges,
	}
}

func formatGroupLink(project, zone, clusterName, poolName string) string {
	return selfLinkPrefix + project + "/zones/" + zone + "/instanceGroupManagers/gke-" + clusterName + "-" +
		poolName + "-grp"
}

func (*Cloud) listGroups(r request) any {
	return jsonObject{"kind": "compute#instanceGroupManagerList", "items": buildGroupResponses(r)}
}

func (*Cloud) getGroup(r request) any {
	for _, group := range buildGroupResponses(r) {
		if group["name"] == r.names[1] {
			return group
		}
	}
	return notFound
}

// buildGroupResponses returns the instance group managers of the zone in the path of r,
// from which the provider reads the size of a node pool.
func buildGroupResponses(r request) []jsonObject {
	zone := r.names[0]
	var groups []jsonObject
	for clusterKey, cluster := range r.project.Clusters {
		if !slices.Contains(cluster.Zones, zone) {
			continue
		}
		for poolName, pool := range cluster.Pools {
			selfLink := formatGroupLink(r.projectID, zone, path.Base(clusterKey), poolName)
			groups = append(groups, jsonObject{
				"kind":       "compute#instanceGroupManager",
				"name":       path.Base(selfLink),
				"selfLink":   selfLink,
				"targetSize": pool.NodeCount,
			})
		}
	}
	return groups
}
