package fakeeks

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
)

// apiRequest is a parsed request and its response writer.
type apiRequest struct {
	*http.Request
	writer     http.ResponseWriter
	body       []byte
	parameters url.Values
	// These fields come from the Authorization header. The service of an unsigned request is "sts".
	accessKeyID, region, service, signedHeaders string
	action                                      string
	// clusterName is the path parameter of an EKS request.
	clusterName string
}

var authorizationPattern = regexp.MustCompile(
	`^AWS4-HMAC-SHA256 Credential=(\w+)/\d+/([-\w]+)/(\w+)/aws4_request, SignedHeaders=([-\w;]+),`)

// eksPathPatterns maps an EKS action to its path. The first group captures the cluster name, if any.
var eksPathPatterns = map[string]*regexp.Regexp{
	"DescribeClusterVersions": regexp.MustCompile(`^/cluster-versions()$`),
	"DescribeAddonVersions":   regexp.MustCompile(`^/addons/supported-versions()$`),
	"ListClusters":            regexp.MustCompile(`^/clusters()$`),
	"DescribeCluster":         regexp.MustCompile(`^/clusters/([^/]+)$`),
	"ListNodegroups":          regexp.MustCompile(`^/clusters/([^/]+)/node-groups$`),
}

// parseRequest parses r and restores its body, so that r can be parsed again.
func parseRequest(w http.ResponseWriter, r *http.Request) apiRequest {
	request := apiRequest{Request: r, writer: w, service: "sts", parameters: r.URL.Query()}
	request.body, _ = io.ReadAll(r.Body) // A truncated body fails signature verification.
	r.Body = io.NopCloser(bytes.NewReader(request.body))
	if match := authorizationPattern.FindStringSubmatch(r.Header.Get("Authorization")); match != nil {
		request.accessKeyID = match[1]
		request.region = match[2]
		request.service = match[3]
		request.signedHeaders = match[4]
	}
	switch request.service {
	case "eks":
		for action, pattern := range eksPathPatterns {
			if match := pattern.FindStringSubmatch(r.URL.EscapedPath()); match != nil && r.Method == http.MethodGet {
				request.action = action
				request.clusterName = match[1]
			}
		}
	case "servicequotas":
		request.action = strings.TrimPrefix(r.Header.Get("X-Amz-Target"), "ServiceQuotasV20190624.")
	default:
		request.parameters, _ = url.ParseQuery(string(request.body))
		request.action = request.parameters.Get("Action")
	}
	return request
}

// isAuthenticated reports whether r has a valid web identity token or signature.
// IAM accepts only signatures for us-east-1.
func (r apiRequest) isAuthenticated() bool {
	if r.action == "AssumeRoleWithWebIdentity" {
		return r.parameters.Get("WebIdentityToken") == WebIdentityToken
	}
	expected, err := http.NewRequestWithContext(
		r.Context(), r.Method, "https://"+r.Host+r.RequestURI, bytes.NewReader(r.body))
	signingTime, timeErr := time.Parse("20060102T150405Z", r.Header.Get("X-Amz-Date"))
	if err != nil || timeErr != nil || r.service == "iam" && r.region != "us-east-1" {
		return false
	}
	for name := range strings.SplitSeq(r.signedHeaders, ";") {
		if name != "host" && name != "content-length" {
			expected.Header.Set(name, r.Header.Get(name))
		}
	}
	credentials := aws.Credentials{AccessKeyID: r.accessKeyID, SecretAccessKey: SecretKey}
	if strings.HasPrefix(r.accessKeyID, sessionKeyPrefix) {
		credentials.SessionToken = SessionToken
	}
	bodyHash := sha256.Sum256(r.body)
	err = v4.NewSigner().SignHTTP(
		r.Context(), credentials, expected, hex.EncodeToString(bodyHash[:]), r.service, r.region, signingTime)
	return err == nil && expected.Header.Get("Authorization") == r.Header.Get("Authorization")
}

func (r apiRequest) extractAccountID() string {
	return r.accessKeyID[min(len(AccessKeyPrefix), len(r.accessKeyID)):]
}

// writeError writes an error in the protocol of r.service.
// The message includes the request's credentials, as the AWS error for an invalid signature does.
func (r apiRequest) writeError(status int, code string) {
	token := r.Header.Get("X-Amz-Security-Token") + r.parameters.Get("WebIdentityToken")
	message := "rejected " + r.accessKeyID + " " + token
	xmlFields := fmt.Sprintf("<Code>%s</Code><Message>%s</Message>", code, message)
	var body string
	switch r.service {
	case "ec2":
		body = "<Response><Errors><Error>" + xmlFields + "</Error></Errors></Response>"
	case "eks":
		r.writer.Header().Set("X-Amzn-Errortype", code+":http://errors.example/")
		body = fmt.Sprintf(`{"message":%q}`, message)
	case "servicequotas":
		body = fmt.Sprintf(`{"__type":"com.amazonaws.servicequotas#%s","Message":%q}`, code, message)
	default:
		body = "<ErrorResponse><Error><Type>Sender</Type>" + xmlFields + "</Error></ErrorResponse>"
	}
	r.writer.WriteHeader(status)
	_, _ = io.WriteString(r.writer, body)
}
