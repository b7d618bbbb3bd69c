// Package fakeack is a fake of the Alibaba Cloud CS, ECS, RAM, STS and VPC actions that an ACK cluster requires.
package fakeack

import (
	"cmp"
	"encoding/json"
	"net/http"
	"path"
	"slices"

	"willapply/internal/testutil/fakecloud"
)

// API serves all products at one address. The credentials of a request select the account.
type API struct {
	Accounts []*Account
	// PageSize overrides the page size of each request, unless it is 0.
	PageSize int

	// lastID is the numeric suffix of the most recently generated ID.
	lastID int
}

// New returns an API that serves accounts.
func New(accounts ...*Account) *API { return &API{Accounts: accounts} }

// handler returns the value to encode as the JSON response, or an apiError.
type handler func(apiRequest) any

// operation is one API action.
type operation struct {
	// name has the form PRODUCT:ACTION, as in a RAM policy.
	name string
	// route is the method and path of a CS action, with * for an ID. It is empty for an RPC-style action.
	route string
	// isWrite is true if the action modifies the account.
	isWrite bool
	// isAnonymous is true if the action requires no signature.
	isAnonymous bool
	handler     handler
}

var operations = slices.Concat(csOperations, ecsOperations, natOperations, ramOperations, stsOperations, vpcOperations)

var productsByVersion = map[string]string{
	"2015-12-15": "cs",
	"2014-05-26": "ecs",
	"2015-05-01": "ram",
	"2015-04-01": "sts",
	"2016-04-28": "vpc",
}

type jsonObject = map[string]any

// apiError is an error response.
type apiError struct {
	status        int
	code, message string
}

var accessDeniedError = apiError{http.StatusForbidden, "NoPermission", "You are not authorized to do this action."}

var faultErrors = map[fakecloud.Fault]apiError{
	fakecloud.Deny:     accessDeniedError,
	fakecloud.Expire:   {http.StatusBadRequest, "InvalidSecurityToken.Expired", "Specified SecurityToken is expired."},
	fakecloud.Throttle: {http.StatusBadRequest, "Throttling.User", "Request was denied due to user flow control."},
}

// findOperation returns the operation that r calls. An unknown action counts as a write and responds with an error.
func findOperation(r *http.Request) operation {
	query := r.URL.Query()
	version := cmp.Or(r.Header.Get("x-acs-version"), query.Get("Version"))
	action := cmp.Or(r.Header.Get("x-acs-action"), query.Get("Action"))
	name := productsByVersion[version] + ":" + action
	for _, op := range operations {
		matchesRoute, _ := path.Match(op.route, r.Method+" "+r.URL.Path)
		if op.name == name && (matchesRoute || op.route == "" && r.URL.Path == "/") {
			return op
		}
	}
	return operation{name: name, isWrite: true, handler: func(apiRequest) any {
		return apiError{http.StatusNotFound, "InvalidAction.NotFound", "Specified api is not found."}
	}}
}

// ClassifyRequest returns the action of r, such as ram:GetRole, and whether the action is read-only.
func (*API) ClassifyRequest(r *http.Request) (action string, isReadOnly bool) {
	op := findOperation(r)
	return op.name, !op.isWrite
}

// WriteFault writes the API's error response for fault.
func (*API) WriteFault(w http.ResponseWriter, r *http.Request, fault fakecloud.Fault) {
	writeResponse(w, findOperation(r), faultErrors[fault])
}

// ServeHTTP authenticates r and runs the handler of its action.
func (api *API) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	op := findOperation(r)
	request := apiRequest{Request: r, api: api}
	if !op.isAnonymous {
		account, authError := api.authenticateRequest(r)
		if authError != nil {
			writeResponse(w, op, *authError)
			return
		}
		request.account = account
	}
	writeResponse(w, op, op.handler(request))
}

// writeResponse encodes response, which can be an apiError, in the format of op's API style.
func writeResponse(w http.ResponseWriter, op operation, response any) {
	w.Header().Set("Content-Type", "application/json")
	isRPC := op.route == ""
	if failure, ok := response.(apiError); ok {
		w.WriteHeader(failure.status)
		response = jsonObject{"Code": failure.code, "Message": failure.message}
		if !isRPC {
			response = jsonObject{"code": failure.code, "message": failure.message, "status": failure.status}
		}
	}
	if fields, ok := response.(jsonObject); ok && isRPC {
		fields["RequestId"] = "00000000-0000-0000-0000-000000000000"
	}
	_ = json.NewEncoder(w).Encode(response) // The client may have disconnected.
}
