package fakeaks

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"willapply/internal/regexcache"
	"willapply/internal/testutil/fakecloud"
)

type jsonObject = map[string]any

// route maps requests to a handler.
type route struct {
	// action is the key of the route in fakecloud.Server.Faults and in the call counts.
	action string
	// pattern is a regular expression for "METHOD PATH". Its optional capture group is the handler's pathParameter.
	pattern       string
	handleRequest func(a *Account, r *http.Request, pathParameter string) (status int, response jsonObject)
}

// Prefixes of route patterns.
const (
	providersPrefix      = `GET /subscriptions/[^/]+/providers/`
	resourceGroupPrefix  = `GET /subscriptions/[^/]+/resourceGroups/[^/]+`
	groupProvidersPrefix = resourceGroupPrefix + `/providers/`
	clusterPrefix        = groupProvidersPrefix + `Microsoft.ContainerService/managedClusters/[^/]+`
	featuresPrefix       = providersPrefix + `Microsoft.Features/providers/`
	aksLocationsPrefix   = providersPrefix + `Microsoft.ContainerService/locations/`
)

// authenticationRoutes do not require an access token.
var authenticationRoutes = []route{
	{"Metadata", `GET /metadata/endpoints`, (*Account).getMetadata},
	{"Discovery", `GET /([^/]+)/v2.0/.well-known/openid-configuration`, (*Account).getOpenIDConfiguration},
	{"Token", `POST /([^/]+)/oauth2/v2.0/token`, (*Account).issueAccessToken},
	{"GitHubToken", `GET /pipeline`, (*Account).issueOIDCToken},
	{"PipelinesToken", `POST /pipeline`, (*Account).issueOIDCToken},
	{"IdentityToken", `GET /metadata/identity/oauth2/token`, (*Account).issueManagedIdentityToken},
}

var resourceManagerRoutes = []route{
	{"Provider", providersPrefix + `([^/]+)`, (*Account).getProvider},
	{"Feature", featuresPrefix + `Microsoft.Compute/features/([^/]+)`, (*Account).getFeature},
	{"Versions", aksLocationsPrefix + `([^/]+)/kubernetesVersions`, (*Account).listVersions},
	{"Sizes", providersPrefix + `Microsoft.Compute/skus`, (*Account).listSKUs},
	{"Usages", providersPrefix + `Microsoft.Compute/locations/([^/]+)/usages`, (*Account).listUsages},
	{"Assignments", `GET (.+)/providers/Microsoft.Authorization/roleAssignments`, (*Account).listRoleAssignments},
	{"Role", providersPrefix + `Microsoft.Authorization/roleDefinitions/([^/]+)`, (*Account).getRoleDefinition},
	{"Group", resourceGroupPrefix, (*Account).getResource},
	{"Cluster", clusterPrefix, (*Account).getResource},
	{"Pool", clusterPrefix + `/agentPools/([^/]+)`, (*Account).getResource},
	{"Identity", groupProvidersPrefix + `Microsoft.ManagedIdentity/userAssignedIdentities/[^/]+`, (*Account).getResource},
	{"Network", groupProvidersPrefix + `Microsoft.Network/virtualNetworks/[^/]+`, (*Account).getResource},
	{"Zone", groupProvidersPrefix + `Microsoft.Network/privateDnsZones/[^/]+`, (*Account).getResource},
}

// matchRoute returns the first of routes that matches r, ignoring case.
func matchRoute(r *http.Request, routes []route) (matched route, pathParameter string, ok bool) {
	for _, candidate := range routes {
		pattern := regexcache.MustCompile("(?i)^" + candidate.pattern + "$")
		submatches := pattern.FindStringSubmatch(r.Method + " " + r.URL.Path)
		if submatches == nil {
			continue
		}
		if len(submatches) > 1 {
			pathParameter = submatches[1]
		}
		return candidate, pathParameter, true
	}
	return route{}, "", false
}

// ClassifyRequest returns the action of the route that matches r. A request without a route counts as a write.
func (a *Account) ClassifyRequest(r *http.Request) (action string, isReadOnly bool) {
	if matched, _, ok := matchRoute(r, slices.Concat(authenticationRoutes, resourceManagerRoutes)); ok {
		return matched.action, true
	}
	return r.Method + " " + r.URL.Path, false
}

// WriteFault writes an error whose message echoes the credentials of r, so that tests detect a client that
// displays error messages.
func (a *Account) WriteFault(w http.ResponseWriter, r *http.Request, fault fakecloud.Fault) {
	writeError := func(status int, code string) {
		message := r.Header.Get("Authorization") + r.PostFormValue("client_secret")
		writeJSON(w, status, jsonObject{"error": jsonObject{"code": code, "message": message}})
	}
	switch fault {
	case fakecloud.Deny:
		writeError(http.StatusForbidden, "AuthorizationFailed")
	case fakecloud.Expire:
		writeError(http.StatusUnauthorized, "ExpiredAuthenticationToken")
	default:
		writeError(http.StatusTooManyRequests, "TooManyRequests")
	}
}

func (a *Account) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	matched, pathParameter, isAuthentication := matchRoute(r, authenticationRoutes)
	if !isAuthentication {
		if r.Header.Get("Authorization") != "Bearer "+AccessToken {
			writeJSON(w, http.StatusUnauthorized, newErrorResponse("InvalidAuthenticationToken"))
			return
		}
		if !strings.HasPrefix(r.URL.Query().Get("api-version"), "20") {
			writeJSON(w, http.StatusBadRequest, newErrorResponse("MissingApiVersionParameter"))
			return
		}
		matched, pathParameter, _ = matchRoute(r, resourceManagerRoutes)
	}
	if matched.action == a.EmptyResponseAction {
		writeJSON(w, http.StatusOK, jsonObject{})
		return
	}
	status, response := matched.handleRequest(a, r, pathParameter)
	writeJSON(w, status, response)
}

func newErrorResponse(code string) jsonObject {
	return jsonObject{"error": jsonObject{"code": code, "message": "The request failed."}}
}

func writeJSON(w http.ResponseWriter, status int, response jsonObject) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(response) // The client may have disconnected.
}
