package gke_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"willapply/internal/check"
	"willapply/internal/testutil/fakecloud"
	"willapply/internal/testutil/fakecloud/fakegke"
	"willapply/internal/testutil/ruletest"
)

func TestAPIFaults(t *testing.T) {
	bothErrors := []substrings{{"error[gke-network-not-found]"}, {"error[gke-version-not-offered]"}}
	tests := []struct {
		name, action string
		fault        fakecloud.Fault
		expected     []substrings
	}{
		{
			name:   "permission denied",
			action: "*",
			fault:  fakecloud.Deny,
			expected: []substrings{
				{"unchecked", "networks/none", "denied", "compute.networks.get"},
				{"unchecked", "denied", "serviceusage.services.list"},
			},
		},
		{
			name:     "expired token",
			action:   "*",
			fault:    fakecloud.Expire,
			expected: []substrings{{"unchecked", "GKE versions", "expired"}},
		},
		{name: "temporary throttling", action: "networks.get", fault: fakecloud.Throttle, expected: bothErrors},
		{
			name:     "permanent throttling",
			action:   "*",
			fault:    fakecloud.ThrottleAlways,
			expected: []substrings{{"unchecked", "networks/none"}, {"unchecked", "GKE versions"}},
		},
		{
			name:     "timeout",
			action:   "getServerConfig",
			fault:    fakecloud.Hang,
			expected: []substrings{{"unchecked", "GKE versions", "in time"}, {"error[gke-network-not-found]"}},
		},
		{
			name:     "token request rejected",
			action:   "token",
			fault:    fakecloud.Expire,
			expected: []substrings{{"unchecked", "expired", "invalid_grant"}},
		},
		{name: "token request throttled", action: "token", fault: fakecloud.Throttle, expected: bothErrors},
		{
			name:     "token request timeout",
			action:   "token",
			fault:    fakecloud.Hang,
			expected: []substrings{{"unchecked", "in time"}},
		},
	}
	files := map[string]string{"main.tf": formatCluster(`min_master_version = "1.37"`, `network = "none"`)}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			_, server := fakegke.Start(t)
			server.Faults[test.action] = test.fault
			if test.action == "token" {
				t.Setenv("GOOGLE_OAUTH_ACCESS_TOKEN", "")
				t.Setenv("GOOGLE_CREDENTIALS", fakegke.GenerateKeyFile(t, fakegke.CallerEmail, server.URL))
			}
			setTimeout := func(options *check.Options) {
				if test.fault == fakecloud.Hang || test.fault == fakecloud.ThrottleAlways {
					options.Account.Timeout = time.Second
				}
			}
			assertMessages(t, ruletest.Check(t, files, ruletest.WithLive, setTimeout), test.expected...)
		})
	}
}

func TestProxyResponsesAreReportedAsUnchecked(t *testing.T) {
	tests := []struct {
		name, body string
		status     int
	}{
		{name: "HTML error page", body: "<html>Not Found</html>", status: http.StatusNotFound},
		{name: "login page", body: "<html>Sign in</html>", status: http.StatusOK},
		{name: "JSON null", body: "null", status: http.StatusOK},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			fakegke.Start(t)
			proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				w.WriteHeader(test.status)
				_, _ = io.WriteString(w, test.body)
			}))
			t.Cleanup(proxy.Close)
			for name, value := range fakegke.BuildEnvironment(proxy.URL) {
				t.Setenv(name, value)
			}
			assertMessages(t, checkLive(t, completeCluster),
				substrings{"unchecked", "the subnet"},
				substrings{"unchecked", "the enabled APIs"},
				substrings{"unchecked", "the caller's permissions"})
		})
	}
}

func TestInvalidSettingsPreventRequests(t *testing.T) {
	tests := []struct {
		name, providerArgument string
		env                    map[string]string
		expectedReason         string
	}{
		{
			name: "credentials that run a command",
			providerArgument: `credentials = jsonencode({
				type = "external_account", credential_source = { executable = { command = "false" } }
			})`,
			expectedReason: "can run a command",
		},
		{name: "file as access token", providerArgument: `access_token = "main.tf"`, expectedReason: "is a file path"},
		{name: "other universe", providerArgument: `universe_domain = "api.example"`, expectedReason: "universe domain"},
		{
			name:             "URL path as project",
			providerArgument: `project = "shop-prod/global/networks/apps?"`,
			expectedReason:   "contains characters other than",
		},
		{
			name:           "malformed credentials",
			env:            map[string]string{"GOOGLE_OAUTH_ACCESS_TOKEN": "", "GOOGLE_CREDENTIALS": `{"type": "secret-1"}`},
			expectedReason: "cannot be read",
		},
		{
			name: "OAuth client file",
			env: map[string]string{
				"GOOGLE_OAUTH_ACCESS_TOKEN": "",
				"GOOGLE_CREDENTIALS":        `{"installed": {"client_secret": "secret-1", "redirect_uris": ["urn:a"]}}`,
			},
			expectedReason: "no access token was issued",
		},
		{
			name: "missing credentials file",
			env: map[string]string{
				"GOOGLE_OAUTH_ACCESS_TOKEN":      "",
				"GOOGLE_APPLICATION_CREDENTIALS": "missing.json",
			},
			expectedReason: "no Google credentials",
		},
		{name: "no project", env: map[string]string{"GOOGLE_PROJECT": ""}, expectedReason: "project ID is unknown"},
		{name: "unknown setting", providerArgument: "access_token = timestamp()", expectedReason: "access_token"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			_, server := fakegke.Start(t)
			for name, value := range test.env {
				t.Setenv(name, value)
			}
			result := checkLive(t, formatProvider(test.providerArgument)+formatNetwork("apps"))
			assertMessages(t, result, substrings{"unchecked", test.expectedReason})
			if actual := server.CountCalls(); len(actual) > 0 {
				t.Errorf("requests = %v, expected none", actual)
			}
		})
	}
}
