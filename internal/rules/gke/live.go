package gke

import (
	"cmp"
	"path"
	"slices"

	"willapply/internal/analysis/query"
	"willapply/internal/live/google"
	"willapply/internal/schema"
)

var liveRules = []query.Rule{
	apiDisabledRule,
	callerPermissionsRule,
	nodeAccountRule,
	sharedVPCRule,
	keyGrantRule,
	versionUnavailableRule,
	machineUnavailableRule,
	quotaRule,
	networkNotFoundRule,
	nameConflictRule,
}

// newClient returns a client with the settings of the provider of resource, or nil if a setting is unknown.
func newClient(resource query.Object) *google.Client {
	provider := resource.ProviderSettings()
	settings := google.Settings{
		RootDirectory:         resource.RootDirectory(),
		Project:               provider.GetString("project"),
		Region:                provider.GetString("region"),
		Zone:                  provider.GetString("zone"),
		BillingProject:        provider.GetString("billing_project"),
		UserProjectOverride:   provider.GetString("user_project_override"),
		UniverseDomain:        provider.GetString("universe_domain"),
		RequestReason:         provider.GetString("request_reason"),
		Credentials:           provider.GetString("credentials"),
		AccessToken:           provider.GetString("access_token"),
		Scopes:                provider.GetStrings("scopes"),
		ImpersonatedAccount:   provider.GetString("impersonate_service_account"),
		Delegates:             provider.GetStrings("impersonate_service_account_delegates"),
		Endpoints:             map[string]string{},
		UsesLegacyIAMEndpoint: resource.HasProviderVersion("< 7.30"),
	}
	for _, block := range provider.ListBlocks("external_credentials") {
		settings.ExternalCredentials = google.ExternalCredentials{
			Audience:       block.GetString("audience"),
			ServiceAccount: block.GetString("service_account_email"),
			Token:          block.GetString("identity_token"),
		}
	}
	for _, argument := range settings.ListEndpointArguments() {
		settings.Endpoints[argument] = provider.GetString(schema.Key(argument))
	}
	if !provider.AreKnown() {
		return nil
	}
	return google.NewClient(resource.Session(), settings)
}

// resolveArgument returns argument if it is set, and otherwise the default that getDefault reads from the provider
// settings of resource. It returns "" if the result is unknown.
func resolveArgument(resource query.Object, argument query.Value, getDefault func(*google.Client) string) string {
	if !argument.IsUnset().IsTrue {
		return argument.AsString()
	}
	if client := newClient(resource); client != nil {
		return getDefault(client)
	}
	return ""
}

// resolveProject returns the project ID of resource, or "" if it is unknown.
func resolveProject(resource query.Object) string {
	project := resource.Get("project")
	if resource.Type() == "data.google_project" {
		project = resource.Get("project_id")
	}
	attribute := project.ComputedAttributeName()
	if project.AsString() == "" && (attribute == "project" || attribute == "project_id") {
		source := project.FindResource("data.google_project", "data.google_client_config", serviceType)
		if source.IsResolved() && source != resource {
			return resolveProject(source)
		}
	}
	return resolveArgument(resource, project, func(client *google.Client) string { return client.Project })
}

// resolveLocation returns the zone or region of resource, or "" if it is unknown.
func resolveLocation(resource query.Object) string {
	if resource.Type() == subnetType || resource.Type() == "data."+subnetType {
		location := resolveArgument(resource, resource.Get("region"), func(client *google.Client) string {
			return cmp.Or(client.Region, client.Zone)
		})
		return parseRegion(path.Base(location))
	}
	return resolveArgument(resource, resource.Get("location"), func(client *google.Client) string {
		if resource.HasProviderVersion("< 5") {
			return client.Zone
		}
		return cmp.Or(client.Region, client.Zone)
	})
}

// mayEqual reports whether resolved, which is empty if it is unknown, can equal expected.
func mayEqual(resolved, expected string) bool { return resolved == "" || resolved == expected }

// projectResource is a resource with its resolved project and location, and a client for its provider.
type projectResource struct {
	query.Object
	client  *google.Client
	project string
	// location is the zone or region of a cluster, node pool or subnet, and region is its region.
	location, region string
	// clusterName is the name of a cluster, or of the cluster of a node pool. It is empty if unknown.
	clusterName string
}

// withProject returns a run function that resolves the project and location of a resource and calls check.
// It reports the resource as unchecked if either is unknown or if the project does not exist yet.
func withProject(check func(projectResource)) func(query.Object) {
	return func(object query.Object) {
		r := projectResource{Object: object, client: newClient(object)}
		if r.client == nil {
			return
		}
		r.resolveProjectAndLocation()
		r.region = parseRegion(r.location)
		requiresLocation := slices.Contains([]string{clusterType, poolType, subnetType}, r.Type())
		switch {
		case r.project == "":
			r.ReportUnchecked("the account of "+r.Address(), "the project ID is unknown",
				"Set project on the resource or in the provider block, or set GOOGLE_PROJECT.")
		case requiresLocation && r.region == "":
			r.ReportUnchecked("the account of "+r.Address(), "the location is unknown",
				"Set a region or a zone on the resource or in the provider block.")
		case r.isNewProject(r.project):
			r.reportNewProject(r.project)
		default:
			check(r)
		}
	}
}

// resolveProjectAndLocation sets r.project, r.location and r.clusterName. Unknown values stay empty.
func (r *projectResource) resolveProjectAndLocation() {
	source := r.Object
	name := r.Get("name")
	if r.Type() == poolType {
		name = r.Get("cluster")
		if match := findSubmatch(`projects/([^/]+)/locations/([^/]+)/clusters/([^/]+)$`, name.AsString()); match != nil {
			r.project = match[1]
			r.location = match[2]
			r.clusterName = match[3]
			return
		}
		if cluster := name.FindResource(clusterType, "data."+clusterType); cluster.IsResolved() {
			source = cluster
			name = cluster.Get("name")
		} else if name.AsString() == "" {
			// The unknown value may be a cluster ID, which overrides the project and location of the pool.
			return
		}
	}
	switch r.Type() {
	case clusterType, poolType, subnetType:
		r.location = resolveLocation(source)
		r.clusterName = name.AsString()
	}
	r.project = resolveProject(source)
}

// isNewProject reports whether the apply creates project.
func (r projectResource) isNewProject(project string) bool {
	projects, _ := r.ListResources(projectType)
	return slices.ContainsFunc(projects, func(candidate query.Object) bool {
		return candidate.Is("project_id", project).IsTrue && candidate.IsNew()
	})
}

func (r projectResource) reportNewProject(project string) {
	r.ReportUnchecked("the project "+project, "the project does not exist until the apply creates it", "")
}

// fetchProjectNumber returns the number of r.project, and false if it is not available.
func (r projectResource) fetchProjectNumber() (string, bool) {
	services, ok := r.FetchResult(r.client.ListServices(r.project))
	if ok && services.ProjectNumber == "" {
		r.ReportUnchecked("the service agents of "+r.project, "the project has no API enabled", "")
	}
	return services.ProjectNumber, ok && services.ProjectNumber != ""
}

// locateProjectArgument returns a true condition that locates a finding at the project argument of r,
// or at r itself if that argument is unset or unknown.
func (r projectResource) locateProjectArgument() query.Condition {
	return query.Any(r.Get("project").WithoutTrace().Matches("."), query.NewCondition(true, r.AsValue()))
}

// listNewPools returns the node pools that r creates. The default pool is represented by its cluster.
func (r projectResource) listNewPools() []query.Object {
	inlinePools, isComplete := r.LookupBlocks("node_pool")
	switch {
	case !r.IsNew(), r.Type() == clusterType && (!isStandard(r.Object).IsTrue || omitsDefaultPool(r.Object).IsTrue):
		return nil
	case r.Type() == poolType, isComplete && len(inlinePools) == 0:
		return []query.Object{r.Object}
	}
	return inlinePools
}

// fetchCluster returns the existing cluster of r, or nil if it does not exist or is not available.
func (r projectResource) fetchCluster() *google.Cluster {
	if r.clusterName == "" {
		return nil
	}
	cluster, _ := r.FetchResult(r.client.GetCluster(r.project, r.location, r.clusterName))
	return cluster
}

// resolveZones returns the known zones of a new pool in sorted order.
// If isSelectedByGKE is true, zones contains all zones of the region, and GKE selects defaultZoneCount of them.
func (r projectResource) resolveZones(pool query.Object) (zones []string, isSelectedByGKE bool) {
	cluster := findCluster(pool)
	poolZones := pool.Get("node_locations")
	clusterZones := cluster.Get("node_locations")
	switch {
	case pool != cluster && !poolZones.IsUnset().IsTrue:
		zones = poolZones.Elements().AsStrings()
	case !cluster.IsNew() && !clusterZones.IsSet().IsTrue:
		if existing := r.fetchCluster(); existing != nil {
			zones = slices.Clone(existing.Locations)
		}
	case r.location != r.region:
		zones = append(clusterZones.Elements().AsStrings(), r.location)
	case clusterZones.IsUnset().IsTrue:
		region, _ := r.FetchResult(r.client.GetRegion(r.project, r.region))
		for _, zoneURL := range region.Zones {
			zones = append(zones, path.Base(zoneURL))
		}
		isSelectedByGKE = true
	default:
		zones = clusterZones.Elements().AsStrings()
	}
	slices.Sort(zones)
	return slices.DeleteFunc(slices.Compact(zones), func(zone string) bool { return zone == "" }), isSelectedByGKE
}
