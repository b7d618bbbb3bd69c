package google

import (
	"errors"
	"strings"
	"testing"
	"time"

	"willapply/internal/live"
	"willapply/internal/testutil/fakecloud"
)

func TestMain(m *testing.M) {
	fakecloud.IsolateEnvironment()
	m.Run()
}

func newTestClient(t *testing.T, settings Settings, allowedHosts ...string) *Client {
	session := live.Open(t.Context(), live.Options{Timeout: time.Minute, AllowedHosts: allowedHosts})
	t.Cleanup(session.Close)
	return NewClient(session, settings)
}

// assertError asserts that err contains expected, or that err is nil if expected is empty.
func assertError(t *testing.T, err error, expected string) {
	t.Helper()
	if (err == nil) != (expected == "") || err != nil && !strings.Contains(err.Error(), expected) {
		t.Errorf("error = %v, expected %q", err, expected)
	}
}

func TestResolveBaseURL(t *testing.T) {
	tests := []struct {
		name                        string
		service                     Service
		configEndpoint, envEndpoint string
		allowedHosts                []string
		expected, expectedError     string
	}{
		{name: "Compute default", service: Compute, expected: "https://compute.googleapis.com/compute/v1/"},
		{name: "Container default", service: Container, expected: "https://container.googleapis.com/v1/"},
		{
			name:           "default host with another version",
			service:        Container,
			configEndpoint: "https://container.googleapis.com/v1beta1/",
			expected:       "https://container.googleapis.com/v1/",
		},
		{
			name:           "configured host not in the allowlist",
			service:        Compute,
			configEndpoint: "https://api.example/compute/v1/",
			expectedError:  "not in the allowlist",
		},
		{
			name:           "impersonation host not in the allowlist",
			service:        iamCredentials,
			configEndpoint: "https://api.example/v1/",
			expectedError:  "not in the allowlist",
		},
		{
			name:           "configured host in the allowlist",
			service:        Compute,
			configEndpoint: "https://api.example/compute/beta/",
			allowedHosts:   []string{"api.example"},
			expected:       "https://api.example/compute/beta/",
		},
		{
			name:        "host from the environment",
			service:     IAM,
			envEndpoint: "https://api.example/iam/v2/",
			expected:    "https://api.example/iam/v1/",
		},
		{
			name:          "no trailing slash",
			service:       kms,
			envEndpoint:   "https://api.example/v1",
			expectedError: "kms_custom_endpoint must be",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			argument := Settings{}.ListEndpointArguments()[test.service]
			t.Setenv("GOOGLE_"+strings.ToUpper(argument), test.envEndpoint)
			settings := Settings{Endpoints: map[string]string{argument: test.configEndpoint}}

			actual, err := newTestClient(t, settings, test.allowedHosts...).resolveBaseURL(test.service)
			assertError(t, err, test.expectedError)
			if actual != test.expected {
				t.Errorf("resolveBaseURL() = %q, expected %q", actual, test.expected)
			}
		})
	}
}

func TestBuildURLValidatesNames(t *testing.T) {
	tests := []struct {
		name, project, network string
		expectedError          error
	}{
		{name: "valid names", project: "shop", network: "apps"},
		{name: "domain-scoped project", project: "example.com:shop", network: "apps"},
		{name: "colon in a name", project: "shop", network: "example.com:delete", expectedError: errInvalidName},
		{name: "custom method", project: "shop:undelete", network: "apps", expectedError: errInvalidName},
		{name: "slash", project: "shop", network: "a/b", expectedError: errInvalidName},
		{name: "parent segment", project: "shop", network: "..", expectedError: errInvalidName},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			request := newRequest(Compute, "projects/%s/global/networks/%s", test.project, test.network)
			if _, err := newTestClient(t, Settings{}).buildURL(request); !errors.Is(err, test.expectedError) {
				t.Errorf("buildURL() error = %v, expected %v", err, test.expectedError)
			}
		})
	}
}
