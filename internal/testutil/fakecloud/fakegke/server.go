package fakegke

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"

	"willapply/internal/testutil/fakecloud"
)

// request is an authenticated request.
type request struct {
	*http.Request
	projectID string
	project   *Project
	// names contains the names that follow the project in the URL path.
	names []string
}

// formatKey returns the key of the requested resource in the maps of Project.
func (r request) formatKey() string { return strings.Join(r.names, "/") }

// ClassifyRequest implements fakecloud.API. A request without a route counts as a write.
func (c *Cloud) ClassifyRequest(r *http.Request) (action string, isReadOnly bool) {
	match := matchRoute(r)
	return match.action, match.handle != nil && !slices.Contains(writeActions, match.action)
}

// WriteFault implements fakecloud.API.
func (c *Cloud) WriteFault(w http.ResponseWriter, r *http.Request, fault fakecloud.Fault) {
	errorByFault := map[fakecloud.Fault]apiError{
		fakecloud.Deny:     permissionDenied,
		fakecloud.Expire:   unauthenticated,
		fakecloud.Throttle: rateLimitExceeded,
	}
	response := errorByFault[fault]
	service := matchRoute(r).service
	if service == computeService && fault == fakecloud.Throttle {
		response.httpStatus = http.StatusForbidden
	}
	writeResponse(w, service, response)
}

// ServeHTTP implements fakecloud.API.
func (c *Cloud) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	match := matchRoute(r)
	writeResponse(w, match.service, c.handleRequest(match, r))
}

// handleRequest authenticates r, checks its quota project and calls the handler of match.
func (c *Cloud) handleRequest(match routeMatch, r *http.Request) any {
	if match.handle == nil {
		return apiError{httpStatus: http.StatusNotImplemented, status: "UNIMPLEMENTED"}
	}
	if match.service == oauthService {
		return match.handle(c, request{Request: r})
	}
	caller, ok := c.IdentityByToken[strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")]
	if !ok {
		return unauthenticated
	}
	if match.service == iamCredentialsService {
		return match.handle(c, request{Request: r, names: match.names[1:]})
	}

	quotaProjectID := r.Header.Get("X-Goog-User-Project")
	c.Callers[caller] = true
	c.QuotaProjects[quotaProjectID] = true
	projectID := match.names[0]
	project := c.Projects[projectID]
	billedProject := project
	if match.service == containerService || match.service == iamService {
		billedProject = c.Projects[cmp.Or(quotaProjectID, c.DefaultQuotaProject, projectID)]
	}
	quotaProject := c.Projects[quotaProjectID]
	canUseQuota := quotaProject != nil && !slices.Contains(quotaProject.DeniedPermissions, "serviceusage.services.use")
	switch {
	case quotaProjectID != "" && !canUseQuota:
		return newConsumerError("forbidden", "USER_PROJECT_DENIED", quotaProjectID)
	case project == nil:
		return permissionDenied
	case !slices.Contains(billedProject.Services, match.service):
		return newConsumerError("accessNotConfigured", "SERVICE_DISABLED", billedProject.Number)
	}
	return match.handle(c, request{Request: r, projectID: projectID, project: project, names: match.names[1:]})
}

// apiError is an error response.
type apiError struct {
	httpStatus int
	status     string
	// legacyReason is the reason in the error format of Compute Engine.
	legacyReason string
	// infoReason and consumer are the fields of an optional google.rpc.ErrorInfo.
	infoReason, consumer string
}

var (
	invalidArgument   = newAPIError(http.StatusBadRequest, "INVALID_ARGUMENT", "badRequest")
	unauthenticated   = newAPIError(http.StatusUnauthorized, "UNAUTHENTICATED", "authError")
	permissionDenied  = newAPIError(http.StatusForbidden, "PERMISSION_DENIED", "forbidden")
	notFound          = newAPIError(http.StatusNotFound, "NOT_FOUND", "notFound")
	alreadyExists     = newAPIError(http.StatusConflict, "ALREADY_EXISTS", "alreadyExists")
	rateLimitExceeded = apiError{
		httpStatus:   http.StatusTooManyRequests,
		status:       "RESOURCE_EXHAUSTED",
		legacyReason: "rateLimitExceeded",
		infoReason:   "RATE_LIMIT_EXCEEDED",
		consumer:     MainProjectNumber,
	}
)

func newAPIError(httpStatus int, status, legacyReason string) apiError {
	return apiError{httpStatus: httpStatus, status: status, legacyReason: legacyReason}
}

// newConsumerError returns a PERMISSION_DENIED error about the project consumer.
func newConsumerError(legacyReason, infoReason, consumer string) apiError {
	response := permissionDenied
	response.legacyReason = legacyReason
	response.infoReason = infoReason
	response.consumer = consumer
	return response
}

// buildResponse returns e in the error format of service.
func (e apiError) buildResponse(service string) (httpStatus int, body jsonObject) {
	// The message contains a secret, so that tests detect a client that prints it.
	const message = "request rejected for " + AccessToken
	if service == oauthService && e == unauthenticated {
		return http.StatusBadRequest, jsonObject{"error": "invalid_grant", "error_description": message}
	}
	fields := jsonObject{"code": e.httpStatus, "message": message}
	if service == computeService {
		fields["errors"] = []jsonObject{{"domain": "global", "reason": e.legacyReason}}
	} else {
		fields["status"] = e.status
	}
	if e.infoReason != "" {
		fields["details"] = []jsonObject{{
			"@type":    "type.googleapis.com/google.rpc.ErrorInfo",
			"domain":   "googleapis.com",
			"reason":   e.infoReason,
			"metadata": jsonObject{"consumer": "projects/" + e.consumer, "service": service},
		}}
	}
	return e.httpStatus, jsonObject{"error": fields}
}

type jsonObject = map[string]any

// mergeObjects returns the union of objects. A later object overrides the fields of an earlier one.
func mergeObjects(objects ...jsonObject) jsonObject {
	merged := jsonObject{}
	for _, object := range objects {
		maps.Copy(merged, object)
	}
	return merged
}

func writeResponse(w http.ResponseWriter, service string, response any) {
	httpStatus := http.StatusOK
	if errorResponse, ok := response.(apiError); ok {
		httpStatus, response = errorResponse.buildResponse(service)
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(httpStatus)
	_ = json.NewEncoder(w).Encode(response) // The client reports an incomplete response.
}
