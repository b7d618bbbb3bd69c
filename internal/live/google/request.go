package google

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"willapply/internal/live"
	"willapply/internal/regexcache"
)

// apiRequest is a GET request, or a POST request if body is not nil.
type apiRequest struct {
	service Service
	// pathFormat has one %s for each of pathArgs. The first argument is the project.
	pathFormat string
	pathArgs   []string
	parameters url.Values
	// body is encoded as JSON.
	body any
}

func newRequest(service Service, pathFormat string, pathArgs ...string) apiRequest {
	return apiRequest{service: service, pathFormat: pathFormat, pathArgs: pathArgs}
}

// errInvalidName omits the name, which may be derived from a sensitive value.
var errInvalidName = errors.New(
	`a project, location or resource name contains characters other than letters, digits, "-", "_", "." and "@"`)

// buildURL returns the URL of request. It rejects a path argument that would add a path segment or select a
// custom method. Only the project may contain a colon, as in the domain-scoped ID example.com:shop.
func (c *Client) buildURL(request apiRequest) (string, error) {
	formatArgs := make([]any, len(request.pathArgs))
	for i, name := range request.pathArgs {
		isValid := regexcache.MustCompile(`^\w[-\w.@]*$`).MatchString(name) ||
			i == 0 && regexcache.MustCompile(`^[-a-z0-9.]+\.[a-z]+:[-a-z0-9]+$`).MatchString(name)
		if !isValid {
			return "", errInvalidName
		}
		formatArgs[i] = name
	}
	baseURL, err := c.resolveBaseURL(request.service)
	if err != nil {
		return "", err
	}
	requestURL := baseURL + fmt.Sprintf(request.pathFormat, formatArgs...)
	if len(request.parameters) > 0 {
		requestURL += "?" + request.parameters.Encode()
	}
	return requestURL, nil
}

// fetchJSON sends request at most once per session and decodes the response, which must be a JSON object.
func (c *Client) fetchJSON[T any](request apiRequest) (T, error) {
	var response T
	requestURL, err := c.buildURL(request)
	if err != nil {
		return response, err
	}
	cacheKey := fmt.Sprint(c.cacheKey, requestURL, request.body)
	body, err := c.session.ComputeOnce(cacheKey, func(ctx context.Context) ([]byte, error) {
		caller, err := c.authenticate()
		if err != nil {
			return nil, err
		}
		project := request.pathArgs[0]
		accountName := "Google Cloud project " + project
		if caller.email != "" {
			accountName += " as " + caller.email
		}
		c.session.RecordAccount("%s", accountName)
		return c.sendRequest(ctx, requestURL, request.body, caller.token, c.ResolveQuotaProject(project))
	})
	if err != nil {
		return response, err
	}
	if !bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")) || json.Unmarshal(body, &response) != nil {
		return response, live.ErrInvalidResponse
	}
	return response, nil
}

// sendRequest sends an authorized request and returns the response body. It uses POST if body is not nil.
func (c *Client) sendRequest(
	ctx context.Context, requestURL string, body any, token, quotaProject string,
) ([]byte, error) {
	method := http.MethodGet
	var payload []byte
	if body != nil {
		method = http.MethodPost
		payload, _ = json.Marshal(body) // Bodies contain only strings and numbers, so encoding cannot fail.
	}
	headers := map[string]string{
		"Authorization":         "Bearer " + token,
		"Content-Type":          "application/json",
		"X-Goog-User-Project":   quotaProject,
		"X-Goog-Request-Reason": c.RequestReason,
	}

	var consumer string
	responseBody, err := c.session.Send(ctx, live.Call{
		Build: func(ctx context.Context) (*http.Request, error) {
			request, err := http.NewRequestWithContext(ctx, method, requestURL, bytes.NewReader(payload))
			if err != nil {
				return nil, err
			}
			for name, value := range headers {
				if value != "" {
					request.Header.Set(name, value)
				}
			}
			return request, nil
		},
		ParseError: func(errorBody []byte) (apiError live.APIError) {
			apiError, consumer = parseAPIError(errorBody)
			return apiError
		},
	})
	if live.ErrorCode(err) == codeServiceDisabled && regexcache.MustCompile(`^[-a-z0-9.:]+$`).MatchString(consumer) {
		err = &serviceDisabledError{error: err, project: consumer}
	}
	return responseBody, err
}

// Resource contains the fields that all API resources have.
type Resource struct{ Name string }

func (r Resource) hasName() bool { return r.Name != "" }

// newQuery returns a query that calls fetch. description must identify the result, because it is the cache key.
func (c *Client) newQuery[T any](description, permission string, fetch func() (T, error)) live.Query[T] {
	return live.Query[T]{
		Key:         c.cacheKey + description,
		Description: description,
		Permission:  permission,
		Fetch:       func(context.Context) (T, error) { return fetch() },
	}
}

// newResourceQuery returns a query for one resource. Its result is nil if the resource does not exist.
func (c *Client) newResourceQuery[T interface{ hasName() bool }](
	description, permission string, request apiRequest,
) live.Query[*T] {
	return c.newQuery(description, permission, func() (*T, error) {
		resource, err := c.fetchJSON[T](request)
		switch {
		case live.ErrorCode(err) == codeNotFound:
			return nil, nil
		case err != nil:
			return nil, err
		case !resource.hasName():
			return nil, live.ErrInvalidResponse
		}
		return &resource, nil
	})
}
