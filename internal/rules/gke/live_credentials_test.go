package gke_test

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"willapply/internal/testutil"
	"willapply/internal/testutil/fakecloud/fakegke"
	"willapply/internal/testutil/ruletest"
)

func TestCredentialPrecedence(t *testing.T) {
	const keyEmail = "other@shop-host.iam.gserviceaccount.com"
	tests := []struct {
		name, providers, networkArgument string
		// In the values of env, $KEY expands to a key of keyEmail and $FILE to the path of that key.
		env map[string]string

		expectedAccount, expectedCaller, expectedQuotaProject string
		expectedDelegates                                     []string
	}{
		{
			name:            "access token overrides a key",
			env:             map[string]string{"GOOGLE_CREDENTIALS": "$KEY"},
			expectedAccount: "shop-prod",
			expectedCaller:  fakegke.CallerEmail,
		},
		{
			name:            "key file from the environment",
			env:             map[string]string{"GOOGLE_OAUTH_ACCESS_TOKEN": "", "GCLOUD_KEYFILE_JSON": "$FILE"},
			expectedAccount: "shop-prod as " + keyEmail,
			expectedCaller:  keyEmail,
		},
		{
			name: "Application Default Credentials",
			env: map[string]string{
				"GOOGLE_OAUTH_ACCESS_TOKEN":      "",
				"GOOGLE_APPLICATION_CREDENTIALS": "$FILE",
			},
			expectedAccount: "shop-prod as " + keyEmail,
			expectedCaller:  keyEmail,
		},
		{
			name:            "gcloud user credentials",
			env:             map[string]string{"GOOGLE_OAUTH_ACCESS_TOKEN": ""},
			expectedAccount: "shop-prod",
			expectedCaller:  "user",
		},
		{
			name:            "provider block overrides the environment",
			providers:       formatProvider(`credentials = "key.json"`, `project = "shop-bare"`),
			expectedAccount: "shop-bare as " + keyEmail,
			expectedCaller:  keyEmail,
		},
		{
			name: "provider alias with impersonation",
			providers: formatProvider(`project = "shop-host"`) +
				formatProvider(`alias = "b"`, `project = "shop-bare"`, impersonateAdmin),
			networkArgument: "provider = google.b",
			expectedAccount: "shop-bare as " + adminEmail,
			expectedCaller:  adminEmail,
		},
		{
			name: "google-beta",
			providers: formatProvider(`project = "shop-host"`) +
				formatBlock(`provider "google-beta"`, `project = "shop-bare"`, impersonateAdmin),
			networkArgument: "provider = google-beta",
			expectedAccount: "shop-bare as " + adminEmail,
			expectedCaller:  adminEmail,
		},
		{
			name:                 "resource project as quota project",
			providers:            formatProvider("user_project_override = true"),
			networkArgument:      `project = "shop-bare"`,
			expectedAccount:      "shop-bare",
			expectedCaller:       fakegke.CallerEmail,
			expectedQuotaProject: "shop-bare",
		},
		{
			name: "impersonation and quota project from the environment",
			env: map[string]string{
				"GOOGLE_IMPERSONATE_SERVICE_ACCOUNT": adminEmail,
				"USER_PROJECT_OVERRIDE":              "1",
				"GOOGLE_BILLING_PROJECT":             "shop-prod",
				"GOOGLE_CLOUD_QUOTA_PROJECT":         "shop-host",
			},
			expectedAccount:      "shop-prod as " + adminEmail,
			expectedCaller:       adminEmail,
			expectedQuotaProject: "shop-prod",
		},
		{
			name:              "delegation chain",
			providers:         formatProvider(impersonateAdmin, `impersonate_service_account_delegates = ["`+keyEmail+`"]`),
			expectedAccount:   "shop-prod as " + adminEmail,
			expectedCaller:    adminEmail,
			expectedDelegates: []string{"projects/-/serviceAccounts/" + keyEmail},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			cloud, server := fakegke.Start(t)
			key := fakegke.GenerateKeyFile(t, keyEmail, server.URL)
			userCredentials := fmt.Sprintf(
				`{"type": "authorized_user", "refresh_token": %q, "token_uri": %q, "quota_project_id": "shop-host"}`,
				fakegke.RefreshToken, server.URL+fakegke.TokenPath)
			homeDir := os.Getenv("HOME")
			testutil.WriteFiles(t, homeDir, map[string]string{
				".config/gcloud/application_default_credentials.json": userCredentials,
				"key.json": key,
			})
			replacer := strings.NewReplacer("$KEY", key, "$FILE", filepath.Join(homeDir, "key.json"))
			for name, value := range test.env {
				t.Setenv(name, replacer.Replace(value))
			}

			config := test.providers + formatNetwork("a", test.networkArgument)
			result := ruletest.Check(t, map[string]string{"main.tf": config, "key.json": key}, ruletest.WithLive)

			assertStrings(t, "accounts", result.Accounts, "Google Cloud project "+test.expectedAccount)
			assertStrings(t, "callers", slices.Sorted(maps.Keys(cloud.Callers)), test.expectedCaller)
			assertStrings(t, "quota projects", slices.Sorted(maps.Keys(cloud.QuotaProjects)), test.expectedQuotaProject)
			assertStrings(t, "delegates", cloud.Delegates, test.expectedDelegates...)
			if counts := server.CountCalls(); counts["token"] > 1 || counts["generateAccessToken"] > 1 {
				t.Errorf("requests = %v, expected at most one per token endpoint", counts)
			}
		})
	}
}

func TestMetadataServerCredentials(t *testing.T) {
	cloud, _ := fakegke.Start(t)
	cloud.IdentityByToken["secret-of-the-machine"] = "machine"
	metadataServer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/computeMetadata/v1/instance/service-accounts/default/token" {
			http.NotFound(w, r)
			return
		}
		_, _ = io.WriteString(w, `{"access_token": "secret-of-the-machine", "token_type": "Bearer", "expires_in": 60}`)
	}))
	t.Cleanup(metadataServer.Close)
	t.Setenv("GCE_METADATA_HOST", metadataServer.Listener.Addr().String())
	t.Setenv("GOOGLE_OAUTH_ACCESS_TOKEN", "")

	assertMessages(t, checkLive(t, formatNetwork("a")))
	assertStrings(t, "callers", slices.Sorted(maps.Keys(cloud.Callers)), "machine")
}

func assertStrings(t *testing.T, label string, actual []string, expected ...string) {
	t.Helper()
	if !slices.Equal(actual, expected) {
		t.Errorf("%s = %q, expected %q", label, actual, expected)
	}
}
