package alibaba

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	openapi "github.com/alibabacloud-go/openapi-util/service"
	"github.com/alibabacloud-go/tea/tea"

	"willapply/internal/live"
	"willapply/internal/regexcache"
)

// apiRequest describes one API call.
type apiRequest struct {
	product Product
	action  string
	// path is empty for RPC-style APIs, which are all products except CS.
	path        string
	query, form parameters
}

func (r apiRequest) isRPC() bool { return r.path == "" }

// parameters contains query parameters, form fields or headers by name.
type parameters map[string]string

// toValues converts the parameters to url.Values and omits empty values.
func (p parameters) toValues() url.Values {
	values := url.Values{}
	for name, value := range p {
		if value != "" {
			values.Set(name, value)
		}
	}
	return values
}

// toPointers converts the parameters to the SDK's representation and omits empty values.
func (p parameters) toPointers() map[string]*string {
	pointers := map[string]*string{}
	for name, value := range p {
		if value != "" {
			pointers[name] = new(value)
		}
	}
	return pointers
}

// callAPI sends request with the provider's credentials and decodes the response as T.
func (c *Client) callAPI[T any](ctx context.Context, request apiRequest) (response T, err error) {
	keys, err := c.getCredentials()
	if err != nil {
		return response, err
	}
	return c.sendRequest[T](ctx, c.endpoints[request.product], keys, request)
}

// sendRequest sends request to target, signed with keys, and decodes the response as T.
// It returns live.ErrInvalidResponse if the response does not have the API's format.
func (c *Client) sendRequest[T any](
	ctx context.Context, target endpoint, keys credentials, request apiRequest,
) (response T, err error) {
	if err := c.checkEndpoint(target, keys.isAmbient); err != nil {
		return response, err
	}
	body, err := c.session.Send(ctx, live.Call{
		ParseError: parseAPIError,
		Build: func(ctx context.Context) (*http.Request, error) {
			return request.buildHTTPRequest(ctx, target.host, keys)
		},
	})
	if err != nil {
		return response, err
	}
	if json.Unmarshal(body, &response) != nil || request.isRPC() && !hasRequestID(body) {
		return response, live.ErrInvalidResponse
	}
	return response, nil
}

// hasRequestID reports whether body contains a request ID, as every RPC-style response does.
// The ID distinguishes an empty result of the API from the response of a proxy.
func hasRequestID(body []byte) bool {
	var envelope struct{ RequestID string }
	return json.Unmarshal(body, &envelope) == nil && envelope.RequestID != ""
}

// buildHTTPRequest returns the request for host. The request is signed only if keys is complete,
// and uses HTTPS regardless of the provider's protocol argument.
func (r apiRequest) buildHTTPRequest(ctx context.Context, host string, keys credentials) (*http.Request, error) {
	method := http.MethodGet
	if r.isRPC() {
		method = http.MethodPost
	}
	body := r.form.toValues().Encode()
	requestURL := url.URL{
		Scheme:   "https",
		Host:     host,
		Path:     cmp.Or(r.path, "/"),
		RawQuery: strings.ReplaceAll(r.query.toValues().Encode(), "+", "%20"),
	}
	httpRequest, err := http.NewRequestWithContext(ctx, method, requestURL.String(), strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	for name, value := range r.buildHeaders(method, host, body, keys) {
		httpRequest.Header.Set(name, value)
	}
	return httpRequest, nil
}

// buildHeaders returns the request headers, with a version 3 signature if keys is complete.
func (r apiRequest) buildHeaders(method, host, body string, keys credentials) parameters {
	bodyDigest := fmt.Sprintf("%x", sha256.Sum256([]byte(body)))
	headers := parameters{
		"host":                  host,
		"accept":                "application/json",
		"x-acs-action":          r.action,
		"x-acs-version":         apiVersions[r.product],
		"x-acs-date":            *openapi.GetTimestamp(),
		"x-acs-signature-nonce": rand.Text(),
		"x-acs-content-sha256":  bodyDigest,
	}
	if body != "" {
		headers["content-type"] = "application/x-www-form-urlencoded"
	}
	if keys.Token != "" {
		headers["x-acs-accesskey-id"] = keys.ID
		headers["x-acs-security-token"] = keys.Token
	}
	if keys.isComplete() {
		sdkRequest := &tea.Request{
			Method:   &method,
			Pathname: &r.path,
			Query:    r.query.toPointers(),
			Headers:  headers.toPointers(),
		}
		algorithm := "ACS3-HMAC-SHA256"
		headers["authorization"] = *openapi.GetAuthorization(sdkRequest, &algorithm, &bodyDigest, &keys.ID, &keys.Secret)
	}
	return headers
}

// parseAPIError classifies an error response by its error code. The HTTP status is misleading:
// it is 400 for throttling and 404 for an unknown access key.
func parseAPIError(body []byte) live.APIError {
	var response struct{ Code, Message string } // CS uses lowercase field names, which also match.
	_ = json.Unmarshal(body, &response)         // Without a code, the caller classifies the error by HTTP status.
	matchesCode := func(pattern string) bool { return regexcache.MustCompile(pattern).MatchString(response.Code) }

	apiError := live.APIError{Code: response.Code}
	switch {
	case matchesCode(`Throttling`), strings.Contains(response.Message, "QPS Limit Exceeded"):
		apiError.Kind = live.Throttled
	case matchesCode(`^ServiceUnavailable`):
		apiError.Kind = live.Unavailable
	case matchesCode(`^(InvalidAccessKeyId|InvalidSecurityToken|SignatureDoesNotMatch)`):
		apiError.Kind = live.Expired
	case matchesCode(`Forbidden|NoPermission`):
		apiError.Kind = live.Denied
	}
	return apiError
}
