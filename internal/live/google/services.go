package google

import (
	"errors"
	"fmt"
	"net/url"
	"strings"

	"willapply/internal/live"
)

// Services lists the enabled APIs of a project.
type Services struct {
	// ProjectNumber is empty if no API is enabled, because it is parsed from the resource names of the services.
	ProjectNumber string
	IsEnabled     map[Service]bool
}

// ListServices returns the query for the enabled APIs of project.
func (c *Client) ListServices(project string) live.Query[Services] {
	return c.newQuery("the enabled APIs of "+project, "serviceusage.services.list", func() (Services, error) {
		resources, err := live.FetchPages(func(pageToken string) ([]Resource, string, error) {
			return c.fetchServicePage(project, pageToken)
		})
		services := Services{IsEnabled: map[Service]bool{}}
		for _, resource := range resources {
			projectNumber, name, ok := strings.Cut(strings.TrimPrefix(resource.Name, "projects/"), "/services/")
			if !ok {
				return Services{}, live.ErrInvalidResponse
			}
			services.ProjectNumber = projectNumber
			services.IsEnabled[Service(name)] = true
		}
		return services, err
	})
}

func (c *Client) fetchServicePage(project, pageToken string) (services []Resource, nextPageToken string, err error) {
	type servicePage struct {
		Services      []Resource
		NextPageToken string
	}
	request := newRequest(serviceUsage, "projects/%s/services", project)
	request.parameters = url.Values{
		"filter":   {"state:ENABLED"},
		"pageSize": {"200"},
		"fields":   {"services/name,nextPageToken"},
	}
	if pageToken != "" {
		request.parameters.Set("pageToken", pageToken)
	}
	page, err := c.fetchJSON[servicePage](request)
	return page.Services, page.NextPageToken, err
}

// Access describes why an API rejects the provider's requests. The zero value means that it accepts them.
type Access struct {
	// DisabledProject is the number of the project in which the API reports that it is disabled.
	DisabledProject string
	// IsQuotaProjectDenied is true if the caller is not permitted to use the quota project.
	IsQuotaProjectDenied bool
}

// CheckAccess returns the query that sends a read request as the provider would, because only the response reveals
// the billed project. readTarget is a location for Container, a region for Compute and an email address for IAM.
func (c *Client) CheckAccess(service Service, project, readTarget string) live.Query[Access] {
	var request apiRequest
	var permission string
	switch service {
	case Container:
		request = newServerConfigRequest(project, readTarget)
		permission = "container.clusters.list"
	case Compute:
		request = newRegionRequest(project, readTarget)
		permission = "compute.regions.get"
	default:
		request = newServiceAccountRequest(project, readTarget)
		permission = "iam.serviceAccounts.get"
	}
	description := fmt.Sprintf("access to %s for project %s", service, project)
	accessQuery := c.newQuery(description, permission, func() (Access, error) {
		_, err := c.fetchJSON[struct{}](request)
		if disabled, ok := errors.AsType[*serviceDisabledError](err); ok {
			return Access{DisabledProject: disabled.project}, nil
		}
		switch live.ErrorCode(err) {
		case codeUserProjectDenied:
			return Access{IsQuotaProjectDenied: true}, nil
		case codeNotFound:
			return Access{}, nil
		}
		return Access{}, err
	})
	accessQuery.Key += " " + readTarget
	return accessQuery
}
