// Package google sends read-only requests to Google Cloud with the identity that the google provider would use.
package google

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"

	"willapply/internal/live"
	"willapply/internal/regexcache"
)

// Settings contains the arguments of a provider block.
type Settings struct {
	Project, Region, Zone               string
	BillingProject, UserProjectOverride string
	UniverseDomain, RequestReason       string

	// RootDirectory is the base of relative paths in Credentials and AccessToken.
	RootDirectory            live.RootDirectory
	Credentials, AccessToken string
	ExternalCredentials      ExternalCredentials
	ImpersonatedAccount      string
	Delegates, Scopes        []string

	// Endpoints maps the argument names from ListEndpointArguments to custom endpoint URLs.
	Endpoints map[string]string
	// UsesLegacyIAMEndpoint is true for provider versions that access service accounts through iam_custom_endpoint.
	UsesLegacyIAMEndpoint bool
}

// ExternalCredentials is an external_credentials block.
type ExternalCredentials struct{ Audience, ServiceAccount, Token string }

// Service is the name of an API, which is also its host name.
type Service string

// The APIs that Client calls.
const (
	Compute         Service = "compute.googleapis.com"
	Container       Service = "container.googleapis.com"
	IAM             Service = "iam.googleapis.com"
	iamCredentials  Service = "iamcredentials.googleapis.com"
	kms             Service = "cloudkms.googleapis.com"
	resourceManager Service = "cloudresourcemanager.googleapis.com"
	serviceUsage    Service = "serviceusage.googleapis.com"
)

// ListEndpointArguments maps each service to the provider argument that overrides its endpoint.
func (s Settings) ListEndpointArguments() map[Service]string {
	arguments := map[Service]string{
		Compute:         "compute_custom_endpoint",
		Container:       "container_custom_endpoint",
		IAM:             "iam_beta_custom_endpoint",
		iamCredentials:  "iam_credentials_custom_endpoint",
		kms:             "kms_custom_endpoint",
		resourceManager: "resource_manager_custom_endpoint",
		serviceUsage:    "service_usage_custom_endpoint",
	}
	if s.UsesLegacyIAMEndpoint {
		arguments[IAM] = "iam_custom_endpoint"
	}
	return arguments
}

// Client builds the queries for one provider configuration. A query sends no request until it is fetched.
type Client struct {
	// Settings includes the defaults from environment variables, except for credentials and endpoints.
	Settings
	session *live.Session
	// cacheKey is equal for clients that receive the same response to a request.
	cacheKey string
}

// NewClient returns a client for settings. It reads no file and opens no connection.
func NewClient(session *live.Session, settings Settings) *Client {
	settings.applyDefaults()

	// Each request specifies its project and location, so clients with different defaults share responses.
	keySettings := settings
	keySettings.Project = ""
	keySettings.Region = ""
	keySettings.Zone = ""
	return &Client{Settings: settings, session: session, cacheKey: fmt.Sprintf("google %#v ", keySettings)}
}

// applyDefaults fills unset fields from the environment variables and defaults of the provider.
func (s *Settings) applyDefaults() {
	s.Project = cmp.Or(s.Project,
		getFirstEnv("GOOGLE_PROJECT", "GOOGLE_CLOUD_PROJECT", "GCLOUD_PROJECT", "CLOUDSDK_CORE_PROJECT"))
	s.Region = cmp.Or(s.Region, getFirstEnv("GOOGLE_REGION", "GCLOUD_REGION", "CLOUDSDK_COMPUTE_REGION"))
	if s.Region != "" {
		s.Region = path.Base(s.Region) // The provider accepts a self link.
	}
	s.Zone = cmp.Or(s.Zone, getFirstEnv("GOOGLE_ZONE", "GCLOUD_ZONE", "CLOUDSDK_COMPUTE_ZONE"))
	s.BillingProject = cmp.Or(s.BillingProject, os.Getenv("GOOGLE_BILLING_PROJECT"))
	s.UserProjectOverride = cmp.Or(s.UserProjectOverride, os.Getenv("USER_PROJECT_OVERRIDE"))
	s.RequestReason = cmp.Or(s.RequestReason, os.Getenv("CLOUDSDK_CORE_REQUEST_REASON"))
	s.ImpersonatedAccount = cmp.Or(s.ImpersonatedAccount, os.Getenv("GOOGLE_IMPERSONATE_SERVICE_ACCOUNT"))
	if len(s.Scopes) == 0 {
		s.Scopes = []string{cloudPlatformScope, userEmailScope}
	}
}

// getFirstEnv returns the first non-empty value of the environment variables called names.
func getFirstEnv(names ...string) string {
	for _, name := range names {
		if value := os.Getenv(name); value != "" {
			return value
		}
	}
	return ""
}

// ResolveQuotaProject returns the project to which the provider bills a request about project.
// It returns "" if the provider leaves the choice to the API.
func (c *Client) ResolveQuotaProject(project string) string {
	environmentProject := os.Getenv("GOOGLE_CLOUD_QUOTA_PROJECT")
	// The error is ignored because the provider itself rejects a value that is not a boolean.
	if isOverridden, _ := strconv.ParseBool(c.UserProjectOverride); isOverridden {
		return cmp.Or(c.BillingProject, environmentProject, project)
	}
	return environmentProject
}

// resolveBaseURL returns the URL of service up to and including the API version.
// It fails if a custom endpoint is malformed, or is set in the configuration and not in the allowlist.
func (c *Client) resolveBaseURL(service Service) (string, error) {
	argument := c.ListEndpointArguments()[service]
	endpoint := c.Endpoints[argument]
	defaultRoot := "https://" + string(service) + "/"
	defaultPattern := "^" + regexp.QuoteMeta(defaultRoot) + `(compute/)?\w+/$`
	if endpoint != "" && !regexcache.MustCompile(defaultPattern).MatchString(endpoint) {
		if err := c.session.CheckEndpointAllowed(endpoint); err != nil {
			return "", err
		}
	}

	endpoint = cmp.Or(endpoint, os.Getenv("GOOGLE_"+strings.ToUpper(argument)))
	switch {
	case endpoint == "" && service == Compute:
		return defaultRoot + "compute/v1/", nil
	case endpoint == "":
		return defaultRoot + "v1/", nil
	case !regexcache.MustCompile(`^https?://[^/?#]+/([^?#]*/)?$`).MatchString(endpoint):
		return "", fmt.Errorf("%s must be an HTTP or HTTPS URL that ends with a slash", argument)
	case service == Compute || service == kms:
		return endpoint, nil
	}
	// For the other services, the provider removes the version segment and its client library appends v1.
	return regexcache.MustCompile(`^(https?://.+/)[^/]+/$`).ReplaceAllString(endpoint, "$1") + "v1/", nil
}
