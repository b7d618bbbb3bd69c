package google

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	googleauth "golang.org/x/oauth2/google"
)

func TestLoadCredentialsChecksTokenURI(t *testing.T) {
	tests := []struct {
		name, tokenURI string
		isFromConfig   bool
		allowedHosts   []string
		expectedError  string
	}{
		{name: "default host", tokenURI: googleauth.JWTTokenURL, isFromConfig: true},
		{name: "other host from the environment", tokenURI: "https://api.example/token"},
		{
			name:          "other host in the configuration",
			tokenURI:      "https://api.example/token",
			isFromConfig:  true,
			expectedError: "not in the allowlist",
		},
		{
			name:         "host in the allowlist",
			tokenURI:     "https://api.example/token",
			isFromConfig: true,
			allowedHosts: []string{"api.example"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			// Loading sends no request; only the returned token source would.
			credentials := fmt.Sprintf(`{"type": "authorized_user", "token_uri": %q}`, test.tokenURI)
			client := newTestClient(t, Settings{}, test.allowedHosts...)
			_, err := client.loadCredentials(t.Context(), credentials, test.isFromConfig)
			assertError(t, err, test.expectedError)
		})
	}
}

// TestExternalCredentialsExchange redirects all connections to a loopback server,
// because no setting overrides the endpoints of the token exchange.
func TestExternalCredentialsExchange(t *testing.T) {
	const email = "ci@shop-prod.iam.gserviceaccount.com"
	const accountURL = "iamcredentials.googleapis.com/v1/projects/-/serviceAccounts/" + email
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.Host + r.URL.Path + " " + r.FormValue("subject_token") + r.Header.Get("Authorization") {
		case "sts.googleapis.com/v1/token subject":
			_, _ = io.WriteString(w, `{"access_token": "federated", "token_type": "Bearer", "expires_in": 3600}`)
		case accountURL + ":generateAccessToken Bearer federated":
			_, _ = io.WriteString(w, `{"accessToken": "final", "expireTime": "2100-01-01T00:00:00Z"}`)
		case "compute.googleapis.com/compute/v1/projects/shop-prod/getXpnHost Bearer final":
			_, _ = io.WriteString(w, `{"name": "shop-host"}`)
		default:
			t.Errorf("unexpected request to %s%s", r.Host, r.URL)
		}
	}))
	defer server.Close()
	transport := server.Client().Transport.(*http.Transport)
	transport.TLSClientConfig.ServerName, _, _ = strings.Cut(server.Listener.Addr().String(), ":")
	transport.DialContext = func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
	}
	client := newTestClient(t, Settings{ExternalCredentials: ExternalCredentials{
		Audience:       "//iam.googleapis.com/projects/1/locations/global/workloadIdentityPools/ci/providers/ci",
		ServiceAccount: email,
		Token:          "subject",
	}})
	client.session.HTTPClient.Transport = transport

	hostProject, err := client.GetSharedVPCHost("shop-prod").Fetch(t.Context())
	if err != nil || hostProject != "shop-host" {
		t.Errorf(`GetSharedVPCHost() = %q, %v, expected "shop-host"`, hostProject, err)
	}
	expected := []string{"Google Cloud project shop-prod as " + email}
	if actual := client.session.Accounts(); !slices.Equal(actual, expected) {
		t.Errorf("Accounts() = %q, expected %q", actual, expected)
	}
}
