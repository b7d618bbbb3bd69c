package aws

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"encoding/xml"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws/retry"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"

	"willapply/internal/live"
)

// sendRequest signs a request for path with Signature Version 4, sends it to svc and returns the response body.
// The method is GET if body is empty, and otherwise POST.
func (c connection) sendRequest(
	ctx context.Context, svc service, path string, header http.Header, body string,
) ([]byte, error) {
	endpoint, err := c.resolveEndpoint(ctx, svc)
	if err != nil {
		return nil, err
	}
	requestURL := strings.TrimSuffix(endpoint, "/") + path
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	bodyHash := sha256.Sum256([]byte(body))
	var headerErrorCode string
	return c.session.Send(ctx, live.Call{
		Build: func(ctx context.Context) (*http.Request, error) {
			request, err := http.NewRequestWithContext(ctx, method, requestURL, strings.NewReader(body))
			if err != nil {
				return nil, err
			}
			maps.Copy(request.Header, header)
			return request, v4.NewSigner().SignHTTP(ctx, c.credentials, request,
				hex.EncodeToString(bodyHash[:]), svc.name, c.selectSigningRegion(svc), time.Now())
		},
		Transport:     c.transport,
		OnErrorHeader: func(header http.Header) { headerErrorCode = header.Get("X-Amzn-Errortype") },
		ParseError: func(body []byte) live.APIError {
			return newAPIError(cmp.Or(headerErrorCode, parseErrorCode(body)))
		},
	})
}

// parseErrorCode returns the error code in a response body of the JSON, REST, Query or EC2 protocol, or "".
func parseErrorCode(body []byte) string {
	var response struct {
		JSONCode  string `json:"__type" xml:"-"`
		QueryCode string `json:"code" xml:"Error>Code"`
		EC2Code   string `json:"-" xml:"Errors>Error>Code"`
	}
	if json.Unmarshal(body, &response) != nil {
		_ = xml.Unmarshal(body, &response) // Without a code, the HTTP status classifies the error.
	}
	return cmp.Or(response.JSONCode, response.QueryCode, response.EC2Code)
}

// newAPIError classifies rawCode, which has the format [NAMESPACE#]CODE[:URL].
func newAPIError(rawCode string) live.APIError {
	qualifiedCode, _, _ := strings.Cut(rawCode, ":")
	apiError := live.APIError{Code: qualifiedCode[strings.LastIndex(qualifiedCode, "#")+1:]}
	switch apiError.Code {
	case "AccessDenied", "AccessDeniedException", "UnauthorizedOperation":
		apiError.Kind = live.Denied
	case "ExpiredToken", "ExpiredTokenException", "RequestExpired", "AuthFailure", "InvalidClientTokenId",
		"UnrecognizedClientException", "SignatureDoesNotMatch", "InvalidSignatureException", "InvalidIdentityToken":
		apiError.Kind = live.Expired
	}
	if _, isThrottled := retry.DefaultThrottleErrorCodes[apiError.Code]; isThrottled {
		apiError.Kind = live.Throttled
	}
	return apiError
}

// ignoreErrorCode returns nil if err is an API error with code, and otherwise err.
func ignoreErrorCode(code string, err error) error {
	if live.ErrorCode(err) == code {
		return nil
	}
	return err
}

// callQueryAPI posts action and parameters as a form to EC2, IAM or STS, and decodes the XML body into response.
// It returns live.ErrInvalidResponse if the root element is not the response element of action.
func (c connection) callQueryAPI(
	ctx context.Context, svc service, action string, parameters url.Values, response any,
) error {
	form := url.Values{"Action": {action}, "Version": {svc.apiVersion}}
	maps.Copy(form, parameters)
	header := http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}
	body, err := c.sendRequest(ctx, svc, "/", header, form.Encode())
	if err != nil {
		return err
	}
	decoder := xml.NewDecoder(bytes.NewReader(body))
	for {
		token, err := decoder.Token()
		if err != nil {
			return live.ErrInvalidResponse
		}
		root, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		if root.Name.Local != action+"Response" || decoder.DecodeElement(response, &root) != nil {
			return live.ErrInvalidResponse
		}
		return nil
	}
}

// addPageToken returns a copy of parameters in which name is set to token. An empty token is omitted.
func addPageToken(parameters url.Values, name, token string) url.Values {
	result := maps.Clone(parameters)
	if token != "" {
		result.Set(name, token)
	}
	return result
}

// decodeJSONField decodes the field name of the JSON object in body.
// It returns live.ErrInvalidResponse if the field is missing or is not a T.
func decodeJSONField[T any](body []byte, name string) (value T, err error) {
	var fields map[string]json.RawMessage
	if json.Unmarshal(body, &fields) != nil || json.Unmarshal(fields[name], &value) != nil {
		return value, live.ErrInvalidResponse
	}
	return value, nil
}
