package fakegke

import (
	"net/http"
	"strings"

	"willapply/internal/regexcache"
)

// Host names of the APIs. The server uses each as the first segment of the URL path.
const (
	computeService         = "compute.googleapis.com"
	containerService       = "container.googleapis.com"
	iamService             = "iam.googleapis.com"
	iamCredentialsService  = "iamcredentials.googleapis.com"
	kmsService             = "cloudkms.googleapis.com"
	oauthService           = "oauth2.googleapis.com"
	resourceManagerService = "cloudresourcemanager.googleapis.com"
	serviceUsageService    = "serviceusage.googleapis.com"
)

// route is one method of an API.
type route struct {
	action string
	// pattern has the form "METHOD PATH", where each * matches a name. The first name is the project.
	pattern string
	// handle returns an apiError or the response to encode as JSON.
	handle func(*Cloud, request) any
}

const (
	projectPath        = "v1/projects/*"
	locationPath       = projectPath + "/locations/*"
	computePath        = "compute/" + projectPath
	subnetPath         = computePath + "/regions/*/subnetworks/*"
	serviceAccountPath = projectPath + "/serviceAccounts/*"
)

var routesByService = map[string][]route{
	oauthService: {
		{"token", "POST token", (*Cloud).exchangeToken},
	},
	iamCredentialsService: {
		{"generateAccessToken", "POST " + serviceAccountPath + ":generateAccessToken", (*Cloud).generateAccessToken},
	},
	serviceUsageService: {
		{"services.list", "GET " + projectPath + "/services", (*Cloud).listServices},
		{"services.enable", "POST " + projectPath + "/services/*:enable", (*Cloud).enableService},
	},
	resourceManagerService: {
		{"projects.get", "GET " + projectPath, (*Cloud).getProject},
		{"projects.testIamPermissions", "POST " + projectPath + ":testIamPermissions", (*Cloud).testProjectPermissions},
		{"projects.getIamPolicy", "POST " + projectPath + ":getIamPolicy", (*Cloud).getProjectPolicy},
	},
	iamService: {
		{"serviceAccounts.get", "GET " + serviceAccountPath, (*Cloud).getServiceAccount},
		{"serviceAccounts.create", "POST " + projectPath + "/serviceAccounts", (*Cloud).createServiceAccount},
		{"serviceAccounts.delete", "DELETE " + serviceAccountPath, (*Cloud).deleteServiceAccount},
		{"serviceAccounts.getIamPolicy", "POST " + serviceAccountPath + ":getIamPolicy", (*Cloud).getAccountPolicy},
		{"serviceAccounts.setIamPolicy", "POST " + serviceAccountPath + ":setIamPolicy", (*Cloud).setAccountPolicy},
		{
			"serviceAccounts.testIamPermissions", "POST " + serviceAccountPath + ":testIamPermissions",
			(*Cloud).testServiceAccountPermissions,
		},
	},
	kmsService: {
		{"keyRings.getIamPolicy", "GET " + locationPath + "/keyRings/*:getIamPolicy", (*Cloud).getKeyPolicy},
		{
			"cryptoKeys.getIamPolicy", "GET " + locationPath + "/keyRings/*/cryptoKeys/*:getIamPolicy",
			(*Cloud).getKeyPolicy,
		},
	},
	containerService: {
		{"getServerConfig", "GET " + locationPath + "/serverConfig", (*Cloud).getServerConfig},
		{"clusters.get", "GET " + locationPath + "/clusters/*", (*Cloud).getCluster},
		{"clusters.create", "POST " + locationPath + "/clusters", (*Cloud).createCluster},
		{"clusters.setResourceLabels", "POST " + locationPath + "/clusters/*:setResourceLabels", (*Cloud).setLabels},
		{"nodePools.list", "GET " + locationPath + "/clusters/*/nodePools", (*Cloud).listPools},
		{"nodePools.get", "GET " + locationPath + "/clusters/*/nodePools/*", (*Cloud).getPool},
		{"nodePools.create", "POST " + locationPath + "/clusters/*/nodePools", (*Cloud).createPool},
		{"nodePools.delete", "DELETE " + locationPath + "/clusters/*/nodePools/*", (*Cloud).deletePool},
	},
	computeService: {
		{"projects.getXpnHost", "GET " + computePath + "/getXpnHost", (*Cloud).getSharedVPCHost},
		{"regions.get", "GET " + computePath + "/regions/*", (*Cloud).getRegion},
		{"machineTypes.get", "GET " + computePath + "/zones/*/machineTypes/*", (*Cloud).getMachineType},
		{"instanceGroupManagers.list", "GET " + computePath + "/zones/*/instanceGroupManagers", (*Cloud).listGroups},
		{"instanceGroupManagers.get", "GET " + computePath + "/zones/*/instanceGroupManagers/*", (*Cloud).getGroup},
		{"reservations.list", "GET " + computePath + "/zones/*/reservations", (*Cloud).listReservations},
		{"networks.get", "GET " + computePath + "/global/networks/*", (*Cloud).getNetwork},
		{"subnetworks.get", "GET " + subnetPath, (*Cloud).getSubnet},
		{"subnetworks.getIamPolicy", "GET " + subnetPath + "/getIamPolicy", (*Cloud).getSubnetPolicy},
	},
}

// writeActions lists the actions that modify the cloud.
var writeActions = []string{
	"services.enable", "serviceAccounts.create", "serviceAccounts.delete", "serviceAccounts.setIamPolicy",
	"clusters.create", "clusters.setResourceLabels", "nodePools.create", "nodePools.delete",
}

// routeMatch is the route of a request, with the names that the wildcards of the pattern matched.
type routeMatch struct {
	route
	service string
	names   []string
}

// matchRoute returns the route of r. If no route matches, handle is nil and action describes r.
func matchRoute(r *http.Request) routeMatch {
	service, servicePath, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	for _, candidate := range routesByService[service] {
		pattern := regexcache.MustCompile("^" + strings.ReplaceAll(candidate.pattern, "*", `([^/:]+)`) + "$")
		if match := pattern.FindStringSubmatch(r.Method + " " + servicePath); match != nil {
			return routeMatch{route: candidate, service: service, names: match[1:]}
		}
	}
	return routeMatch{action: r.Method + " " + r.URL.Path}
}
