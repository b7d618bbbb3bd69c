package recorder

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"willapply/internal/regexcache"
)

// Request is a request to a cloud API.
type Request struct {
	Method, Host, Path string
	// Action is the name of the operation, if the protocol has one: a parameter, a header, or the end of a POST's path.
	Action string
	// Parameters are those of the query and of a form body.
	Parameters url.Values
	// Document is the body if it is a JSON object.
	Document map[string]any
}

func readRequest(httpRequest *http.Request) Request {
	// The protocols differ in their encoding, so either decoding may fail and leave its result empty.
	_ = httpRequest.ParseForm()
	body, _ := io.ReadAll(httpRequest.Body)
	request := Request{
		Method:     httpRequest.Method,
		Host:       httpRequest.Host,
		Path:       httpRequest.URL.Path,
		Parameters: httpRequest.Form,
	}
	_ = json.Unmarshal(body, &request.Document)

	header := httpRequest.Header
	request.Action = cmp.Or(request.Parameters.Get("Action"), header.Get("X-Acs-Action"), header.Get("X-Amz-Target"))
	if request.Action == "" && request.Method == http.MethodPost {
		request.Action = request.Path
	}
	request.Action = request.Action[strings.LastIndexAny(request.Action, "/:.")+1:]
	return request
}

// String returns the method, the host with the path, and the action, separated by spaces.
func (r Request) String() string { return r.Method + " " + r.Host + r.Path + " " + r.Action }

func (r Request) isWrite() bool {
	if r.Action == "" {
		return r.Method != http.MethodGet && r.Method != http.MethodHead
	}
	return !regexcache.MustCompile(`^(?i:describe|get|list|query|check)[A-Z]|^token$`).MatchString(r.Action)
}

// readsObjectOf reports whether r reads the object that write creates, by a PUT to it or a POST to its collection.
func (r Request) readsObjectOf(write Request) bool {
	objectPath := r.Path
	if write.Method == http.MethodPost {
		objectPath = path.Dir(objectPath)
	}
	return r.Method == http.MethodGet && strings.EqualFold(objectPath, write.Path)
}

// formatObject returns the JSON encoding of the object that the write r creates.
func (r Request) formatObject() []byte {
	members := r.Document
	// Google's create requests for clusters and node pools wrap the object in one member.
	for _, member := range members {
		if inner, isObject := member.(map[string]any); isObject && len(members) == 1 && r.Method == http.MethodPost {
			members = inner
		}
	}
	object := map[string]any{"status": "RUNNING"}
	if r.Method == http.MethodPut {
		object = map[string]any{"id": r.Path, "name": path.Base(r.Path)}
	}
	maps.Copy(object, members)
	encoded, _ := json.Marshal(object) // all values were decoded from JSON
	return encoded
}

// ListFields returns the values in the parameters and the document of r, by their dotted path without indexes.
func (r Request) ListFields() map[string][]string {
	fields := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(r.Parameters)) {
		fieldPath := regexcache.MustCompile(`(\.member)?\.\d+\b`).ReplaceAllString(name, "")
		fields[fieldPath] = append(fields[fieldPath], r.Parameters[name]...)
	}
	collectFields(fields, "", r.Document)
	return fields
}

// collectFields adds the primitive values in node, a decoded JSON value at fieldPath, to fields.
func collectFields(fields map[string][]string, fieldPath string, node any) {
	switch node := node.(type) {
	case map[string]any:
		for name, member := range node {
			collectFields(fields, strings.TrimPrefix(fieldPath+"."+name, "."), member)
		}
	case []any:
		for _, element := range node {
			collectFields(fields, fieldPath, element)
		}
	default:
		fields[fieldPath] = append(fields[fieldPath], fmt.Sprint(node))
	}
}
