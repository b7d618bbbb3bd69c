// Package azure queries an Azure subscription with the credentials that the azurerm provider would use.
package azure

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"willapply/internal/live"
	"willapply/internal/regexcache"
	"willapply/internal/source"
)

// Client builds read-only queries to Azure Resource Manager.
type Client struct {
	// SubscriptionID is the provider's subscription. A ResourceID may belong to another subscription.
	SubscriptionID string

	session            *live.Session
	queryKeyPrefix     string
	resourceManagerURL string
	accessToken        string
}

// notFoundCodes are the error codes that prove that a resource does not exist.
var notFoundCodes = []string{"ResourceNotFound", "ResourceGroupNotFound", "ParentResourceNotFound", "NotFound"}

// resource is the envelope of every Resource Manager resource. P contains the type-specific properties.
type resource[P any] struct {
	ID, Name, Location string
	Properties         P
}

// fetchFunc requests path, which includes the query string, and decodes the result.
type fetchFunc[T any] func(ctx context.Context, path string) (T, error)

// newQuery returns a query that calls fetch with path. Paths that differ only in case share one result.
func (c *Client) newQuery[T any](path, description, permission string, fetch fetchFunc[T]) live.Query[T] {
	return live.Query[T]{
		Key:         c.queryKeyPrefix + strings.ToLower(path),
		Description: description,
		Permission:  permission,
		Fetch:       func(ctx context.Context) (T, error) { return fetch(ctx, path) },
	}
}

// buildProviderPath returns the path of the resource provider namespace in the client's subscription.
func (c *Client) buildProviderPath(namespace string) string {
	return "/subscriptions/" + c.SubscriptionID + "/providers/" + namespace
}

// getJSON sends a GET request for path to Resource Manager and decodes the response.
func (c *Client) getJSON[T any](ctx context.Context, path string) (T, error) {
	return fetchJSON[T](ctx, c.session, http.MethodGet, c.resourceManagerURL+path, newBearerHeader(c.accessToken))
}

// findResource returns the resource at path, or nil if the resource does not exist.
func (c *Client) findResource[P any](ctx context.Context, path string) (*resource[P], error) {
	response, err := c.getJSON[resource[P]](ctx, path)
	if slices.Contains(notFoundCodes, live.ErrorCode(err)) {
		return nil, nil
	}
	if err != nil || response.ID == "" {
		return nil, cmp.Or(err, live.ErrInvalidResponse)
	}
	return &response, nil
}

// listItems returns the items of all pages of the collection at path. It uses only the path and query string of
// each nextLink, so the access token is never sent to another host.
func (c *Client) listItems[T any](ctx context.Context, path string) ([]T, error) {
	return live.FetchPages(func(nextPath string) ([]T, string, error) {
		page, err := c.getJSON[struct {
			Value    []T
			NextLink string
		}](ctx, cmp.Or(nextPath, path))
		if err != nil || page.Value == nil {
			return nil, "", cmp.Or(err, live.ErrInvalidResponse)
		}
		if page.NextLink == "" {
			return page.Value, "", nil
		}
		nextURL, err := url.Parse(page.NextLink)
		if err != nil || !strings.HasPrefix(nextURL.Path, "/") {
			return nil, "", live.ErrInvalidResponse
		}
		return page.Value, strings.ReplaceAll(nextURL.RequestURI(), " ", "%20"), nil
	})
}

func newBearerHeader(token string) http.Header {
	return http.Header{"Authorization": {"Bearer " + token}}
}

// fetchJSON sends a request without a body and decodes the response. Invalid JSON yields live.ErrInvalidResponse.
func fetchJSON[T any](
	ctx context.Context, session *live.Session, method, requestURL string, header http.Header,
) (response T, err error) {
	buildRequest := func(ctx context.Context) (*http.Request, error) {
		request, err := http.NewRequestWithContext(ctx, method, requestURL, nil)
		if err != nil {
			return nil, err
		}
		request.Header.Set("Accept", "application/json")
		maps.Copy(request.Header, header)
		return request, nil
	}
	body, err := session.Send(ctx, live.Call{Build: buildRequest, ParseError: parseAPIError})
	if err != nil {
		return response, err
	}
	if err := json.Unmarshal(source.TrimByteOrderMark(body), &response); err != nil {
		return response, live.ErrInvalidResponse
	}
	return response, nil
}

// parseAPIError extracts the error code from body. The code is in "error.code" for Resource Manager, in "code"
// for AKS, and in "error" for Microsoft Entra ID. A code that is not a single word is discarded.
func parseAPIError(body []byte) live.APIError {
	var managerError struct {
		Code  string
		Error struct{ Code string }
	}
	var entraError struct{ Error string }
	// At most one of the two formats matches, so decoding errors are expected.
	_ = json.Unmarshal(body, &managerError)
	_ = json.Unmarshal(body, &entraError)
	code := cmp.Or(managerError.Error.Code, managerError.Code, entraError.Error)
	if !regexcache.MustCompile(`^\w+$`).MatchString(code) {
		return live.APIError{}
	}
	return live.APIError{Code: code}
}
