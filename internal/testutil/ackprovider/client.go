package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	openapi "github.com/alibabacloud-go/openapi-util/service"
	"github.com/alibabacloud-go/tea/tea"
)

var (
	apiVersions = map[string]string{"cs": "2015-12-15", "ram": "2015-05-01", "vpc": "2016-04-28"}
	errNotFound = errors.New("not found")
)

// parameters contains the parameters of an API request by name.
type parameters map[string]any

// apiClient signs requests with the same legacy signatures as the real provider.
type apiClient struct{ accessKey, secretKey, region string }

func newAPIClient(providerConfig objectValue) apiClient {
	readSetting := func(argument, variableSuffix string) string {
		return cmp.Or(asString(providerConfig[argument]), os.Getenv("ALIBABA_CLOUD_"+variableSuffix))
	}
	return apiClient{
		accessKey: readSetting("access_key", "ACCESS_KEY_ID"),
		secretKey: readSetting("secret_key", "ACCESS_KEY_SECRET"),
		region:    readSetting("region", "REGION"),
	}
}

// callAPI calls operation, which has the form PRODUCT:ACTION, and returns the JSON response body.
// For HTTP status 404, the error wraps errNotFound.
func (c apiClient) callAPI(ctx context.Context, operation string, input parameters) (string, error) {
	product, action, _ := strings.Cut(operation, ":")
	endpointVariable := "ALIBABA_CLOUD_ENDPOINT_" + strings.ToUpper(product)
	host := os.Getenv(endpointVariable)
	if host == "" {
		return "", fmt.Errorf("%s: %s is not set", operation, endpointVariable)
	}
	buildRequest := c.buildRPCRequest
	if product == "cs" {
		buildRequest = c.buildROARequest
	}
	request, err := buildRequest(ctx, host, apiVersions[product], action, input)
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	switch response.StatusCode {
	case http.StatusOK:
		return string(body), err
	case http.StatusNotFound:
		return "", fmt.Errorf("%s: %w: %s", operation, errNotFound, body)
	}
	return "", fmt.Errorf("%s: %s", operation, body)
}

// buildRPCRequest returns a signed request for the RAM or VPC API.
func (c apiClient) buildRPCRequest(
	ctx context.Context, host, version, action string, input parameters,
) (*http.Request, error) {
	signedParameters := map[string]*string{
		"Action":           &action,
		"Version":          &version,
		"RegionId":         &c.region,
		"Format":           new("json"),
		"Timestamp":        openapi.GetTimestamp(),
		"AccessKeyId":      &c.accessKey,
		"SignatureMethod":  new("HMAC-SHA1"),
		"SignatureVersion": new("1.0"),
		"SignatureNonce":   new(rand.Text()),
	}
	for name, value := range input {
		signedParameters[name] = new(fmt.Sprint(value))
	}
	query := url.Values{"Signature": {*openapi.GetRPCSignature(signedParameters, new(http.MethodPost), &c.secretKey)}}
	for name, value := range signedParameters {
		query.Set(name, *value)
	}
	return http.NewRequestWithContext(ctx, http.MethodPost, "https://"+host+"/?"+query.Encode(), nil)
}

// buildROARequest returns a signed request that creates, describes or deletes a cluster.
func (c apiClient) buildROARequest(
	ctx context.Context, host, version, action string, input parameters,
) (*http.Request, error) {
	method := http.MethodGet
	path := fmt.Sprint("/clusters/", input["cluster_id"])
	var body []byte
	switch action {
	case "DeleteCluster":
		method = http.MethodDelete
	case "CreateCluster":
		method = http.MethodPost
		path = "/clusters"
		input["region_id"] = c.region
		encoded, err := json.Marshal(input)
		if err != nil {
			return nil, err
		}
		body = encoded
	}
	request, err := http.NewRequestWithContext(ctx, method, "https://"+host+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	headers := map[string]*string{
		"accept":                  new("application/json"),
		"content-type":            new("application/json"),
		"date":                    new(time.Now().UTC().Format(http.TimeFormat)),
		"x-acs-action":            &action,
		"x-acs-version":           &version,
		"x-acs-signature-method":  new("HMAC-SHA1"),
		"x-acs-signature-version": new("1.0"),
		"x-acs-signature-nonce":   new(rand.Text()),
	}
	stringToSign := openapi.GetStringToSign(&tea.Request{Method: &method, Pathname: &path, Headers: headers})
	request.Header.Set("Authorization", "acs "+c.accessKey+":"+*openapi.GetROASignature(stringToSign, &c.secretKey))
	for name, value := range headers {
		request.Header.Set(name, *value)
	}
	return request, nil
}
