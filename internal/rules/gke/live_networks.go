package gke

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/live/google"
	"willapply/internal/schema"
)

var networkNotFoundRule = query.Rule{
	Name:          "gke-network-not-found",
	ResourceTypes: []string{clusterType, subnetType},
	IsLive:        true,
	Requirement: "A network or a subnet that the configuration only names must exist. A bare name is looked up " +
		"in the resource's own project and region, and a cluster's network is called default unless it is set.",
	Remedy:    "Name one that exists by its id, or create it.",
	SourceURL: providerSourceURL + "resource_container_cluster.go",
	Run:       withProject(checkNetworkReferences),
}

func checkNetworkReferences(r projectResource) {
	network := r.Get("network")
	subnet := r.Get("subnetwork")
	usesNetworkArgument := r.Type() == subnetType || !network.IsUnset().IsTrue || r.IsNew() && subnet.IsUnset().IsTrue
	if usesNetworkArgument && !isDeclared(network.FindResource(networkType)) {
		r.checkNetwork(network.WithDefault("default"))
	}
	if r.Type() == clusterType && !isDeclared(subnet.FindResource(subnetType)) {
		r.checkSubnet(subnet)
	}
}

// isDeclared reports whether object is in the configuration, as opposed to unresolved or fetched from the account.
func isDeclared(object query.Object) bool {
	return object.IsResolved() && object.AsValue().AsString() == ""
}

// resolveLink parses reference, a self link or a bare name, as the provider does. It returns false if the result is
// unknown. project and region are the defaults. An empty region selects a network, and any other a subnet.
func resolveLink(reference query.Value, project, region string) (google.Link, bool) {
	resourceType := networkType
	pattern := `(?:^|projects/([^/]+)/)(?:global/networks/)?()([^/]+)$`
	if region != "" {
		resourceType = subnetType
		pattern = `(?:^|projects/([^/]+)/)(?:(?:regions|locations)/([^/]+)/subnetworks/)?([^/]+)$`
	}
	resource := reference.FindResource(resourceType, "data."+resourceType)
	if reference.AsString() == "" && isDeclared(resource) {
		if selfLink := resource.Get("self_link"); selfLink.AsString() != "" {
			return resolveLink(selfLink, project, region)
		}
		isQualified := reference.ComputedAttributeName() != "name"
		if isQualified {
			project = resolveProject(resource)
		}
		if isQualified && resourceType == subnetType {
			region = resolveLocation(resource)
			if region == "" {
				return google.Link{}, false
			}
		}
		reference = resource.Get("name")
	}
	match := findSubmatch(pattern, reference.AsString())
	if match == nil {
		return google.Link{}, false
	}
	link := google.Link{Project: cmp.Or(match[1], project), Region: cmp.Or(match[2], region), Name: match[3]}
	return link, link.Project != ""
}

// findLinkCreators returns the resources that may create the network or subnet at link.
func (r projectResource) findLinkCreators(link google.Link) creatingResources {
	resourceType := networkType
	if link.Region != "" {
		resourceType = subnetType
	}
	return r.findCreators(func(candidate query.Object) bool {
		return candidate.Get("name").MayEqual(link.Name) &&
			mayEqual(resolveProject(candidate), link.Project) &&
			(link.Region == "" || mayEqual(resolveLocation(candidate), link.Region))
	}, resourceType)
}

// verifyUnambiguous reports whether reference resolves to link in every cluster and subnet that has it at key.
// An ambiguous reference cannot be bound to a remote object, and is reported as unchecked.
func (r projectResource) verifyUnambiguous(reference query.Value, key schema.Key, link google.Link) bool {
	for _, other := range r.FindByAttribute(reference, key, clusterType, subnetType) {
		region := ""
		if link.Region != "" {
			region = parseRegion(resolveLocation(other))
		}
		if otherLink, _ := resolveLink(other.Get(key), resolveProject(other), region); otherLink != link {
			r.ReportUnchecked("the settings of "+link.String(),
				fmt.Sprintf("the same %s value resolves to another project or region in %s", key, other.Address()),
				fmt.Sprintf("Set %s to the full resource ID.", key))
			return false
		}
	}
	return true
}

// checkNetwork reports a missing network, or binds the existing network to reference for the offline rules.
func (r projectResource) checkNetwork(reference query.Value) {
	link, ok := resolveLink(reference, r.project, "")
	if !ok || r.isNewProject(link.Project) {
		return
	}
	network, ok := r.FetchResult(r.client.GetNetwork(link))
	creators := r.findLinkCreators(link)
	if ok && network == nil {
		r.reportMissing(missingPrerequisite{
			summary:  "the network " + link.String() + " does not exist",
			evidence: query.NewCondition(true, reference),
			creators: creators,
		})
	} else if ok && len(creators.resources) == 0 && r.verifyUnambiguous(reference, "network", link) {
		reference.BindRemoteObject(newRemoteNetwork(link, network))
	}
}

func newRemoteNetwork(link google.Link, network *google.Network) *query.RemoteObject {
	fields := map[schema.Key][]string{"id": {link.String()}, "name": {link.Name}}
	if network.AutoCreateSubnetworks != nil {
		fields["auto_create_subnetworks"] = []string{strconv.FormatBool(*network.AutoCreateSubnetworks)}
	}
	return &query.RemoteObject{Type: networkType, Fields: fields}
}

// checkSubnet reports a missing subnet, or binds the existing subnet to reference for the offline rules.
func (r projectResource) checkSubnet(reference query.Value) {
	link, ok := resolveLink(reference, r.project, r.region)
	if !ok && !reference.IsUnset().IsTrue {
		r.ReportUnchecked("the subnet of "+r.Address(), "the value of subnetwork is unknown", "")
	}
	if !ok || r.isNewProject(link.Project) {
		return
	}
	subnet, ok := r.FetchResult(r.client.GetSubnet(link))
	creators := r.findLinkCreators(link)
	if ok && subnet == nil {
		// A new auto mode network creates a subnet with the network's name in each region.
		networkCreators := r.findLinkCreators(google.Link{Project: link.Project, Name: link.Name})
		creators.resources = append(creators.resources, networkCreators.resources...)
		creators.isIncomplete = creators.isIncomplete || networkCreators.isIncomplete
		r.reportMissing(missingPrerequisite{
			summary:  "the subnet " + link.String() + " does not exist",
			evidence: query.NewCondition(true, reference),
			creators: creators,
		})
	}
	if subnet == nil || len(creators.resources) > 0 || !r.verifyUnambiguous(reference, "subnetwork", link) {
		return
	}

	remoteSubnet := r.newRemoteSubnet(link, subnet)
	networkLink, ok := resolveLink(r.NewLiteral(subnet.Network), link.Project, "")
	if ok && len(r.findLinkCreators(networkLink).resources) == 0 {
		remoteSubnet.Fields["network"] = []string{networkLink.String()}
		if network, _ := r.FetchResult(r.client.GetNetwork(networkLink)); network != nil {
			r.NewLiteral(networkLink.String()).BindRemoteObject(newRemoteNetwork(networkLink, network))
		}
	}
	reference.BindRemoteObject(remoteSubnet)
}

// newRemoteSubnet converts subnet. It omits the secondary CIDR ranges that GKE has added for a cluster in the
// configuration, so that the cluster's range is not reported as overlapping itself.
func (r projectResource) newRemoteSubnet(link google.Link, subnet *google.Subnet) *query.RemoteObject {
	var secondaryRanges []*query.RemoteObject
	for _, secondary := range subnet.SecondaryIPRanges {
		fields := map[schema.Key][]string{"range_name": {secondary.RangeName}}
		if !strings.HasPrefix(secondary.RangeName, "gke-") || !r.isManagedRange(secondary.IPCIDRRange) {
			fields["ip_cidr_range"] = []string{secondary.IPCIDRRange}
		}
		secondaryRanges = append(secondaryRanges, &query.RemoteObject{Fields: fields})
	}
	return &query.RemoteObject{
		Type: subnetType,
		Fields: map[schema.Key][]string{
			"id":            {link.String()},
			"name":          {link.Name},
			"region":        {link.Region},
			"ip_cidr_range": {subnet.IPCIDRRange},
		},
		Blocks: map[schema.Key][]*query.RemoteObject{"secondary_ip_range": secondaryRanges},
	}
}

// isManagedRange reports whether a cluster in the configuration requests cidr as its pod or service range.
func (r projectResource) isManagedRange(cidr string) bool {
	isEqual := func(managed query.Range) bool { return managed.Prefix.String() == cidr }
	clusters, _ := r.ListResources(clusterType)
	return slices.ContainsFunc(clusters, func(cluster query.Object) bool {
		podRanges, serviceRanges := listManagedRanges(cluster)
		return slices.ContainsFunc(podRanges, isEqual) || slices.ContainsFunc(serviceRanges, isEqual)
	})
}
