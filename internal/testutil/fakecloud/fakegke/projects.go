package fakegke

import (
	"slices"
	"strconv"
)

func (*Cloud) getProject(r request) any {
	return jsonObject{"projectId": r.projectID, "projectNumber": r.project.Number, "lifecycleState": "ACTIVE"}
}

func (c *Cloud) listServices(r request) any {
	start, _ := strconv.Atoi(r.FormValue("pageToken")) // The first page has no token.
	pageSize, err := strconv.Atoi(r.FormValue("pageSize"))
	if err != nil {
		pageSize = 50
	}
	if pageSize > 200 || r.FormValue("filter") != "state:ENABLED" {
		return invalidArgument
	}
	end := min(start+min(pageSize, c.MaxPageSize), len(r.project.Services))
	var services []jsonObject
	for _, name := range r.project.Services[start:end] {
		services = append(services, jsonObject{"name": "projects/" + r.project.Number + "/services/" + name})
	}
	page := jsonObject{"services": services}
	if end < len(r.project.Services) {
		page["nextPageToken"] = strconv.Itoa(end)
	}
	return page
}

// enableService responds with a completed operation.
func (*Cloud) enableService(r request) any {
	name := r.formatKey()
	if !slices.Contains(r.project.Services, name) {
		r.project.Services = append(r.project.Services, name)
	}
	return jsonObject{
		"name": "operations/enable",
		"done": true,
		"response": jsonObject{
			"@type":   "type.googleapis.com/google.api.serviceusage.v1.EnableServiceResponse",
			"service": jsonObject{"name": "projects/" + r.project.Number + "/services/" + name, "state": "ENABLED"},
		},
	}
}
