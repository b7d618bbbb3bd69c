package azure_test

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"math/big"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"software.sslmate.com/src/go-pkcs12"

	"willapply/internal/live"
	"willapply/internal/live/azure"
	"willapply/internal/testutil"
	"willapply/internal/testutil/fakecloud"
	"willapply/internal/testutil/fakecloud/fakeaks"
)

const (
	certificatePassword = fakeaks.SecretMarker + "-password"
	invalidCredential   = fakeaks.SecretMarker + "-invalid"

	// Environment entries. $SERVER expands to the URL of the fake server.
	noSecret      = "ARM_CLIENT_SECRET="
	invalidSecret = "ARM_CLIENT_SECRET=" + invalidCredential
	validPassword = "ARM_CLIENT_CERTIFICATE_PASSWORD=" + certificatePassword
	useOIDC       = "ARM_USE_OIDC=true"
	useMSI        = "ARM_USE_MSI=true"
	useCLI        = "ARM_USE_CLI=true"
	requestToken  = "ACTIONS_ID_TOKEN_REQUEST_TOKEN=" + fakeaks.OIDCRequestToken
	githubURL     = "ACTIONS_ID_TOKEN_REQUEST_URL=$SERVER/pipeline"
)

const fakeCLIScript = `#!/bin/sh
case "$*" in
'account show'*) echo '{"id": "` + fakeaks.SubscriptionID + `"}';;
*get-access-token*--subscription\ ` + fakeaks.SubscriptionID + `)
  echo '{"accessToken": "` + fakeaks.AccessToken + `", "expires_on": 4000000000}';;
*) echo ` + fakeaks.SecretMarker + ` >&2; exit 1;;
esac
`

// authFixture is a root directory with credential files and a fake Azure CLI.
type authFixture struct {
	directory   string
	certificate *x509.Certificate
	bundle      []byte
}

func newAuthFixture(t *testing.T) authFixture {
	privateKey, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		t.Fatal(err)
	}
	template := &x509.Certificate{SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, privateKey.Public(), privateKey)
	if err != nil {
		t.Fatal(err)
	}
	certificate, err := x509.ParseCertificate(der)
	if err != nil {
		t.Fatal(err)
	}
	bundle, err := pkcs12.Modern2023.Encode(privateKey, certificate, nil, certificatePassword)
	if err != nil {
		t.Fatal(err)
	}
	directory := testutil.WriteTempFiles(t, map[string]string{
		"bundle":     string(bundle),
		"secret":     fakeaks.ClientSecret + "\n",
		"oidc-token": fakeaks.OIDCToken,
		"az":         fakeCLIScript,
	})
	if err := os.Chmod(filepath.Join(directory, "az"), 0o755); err != nil {
		t.Fatal(err)
	}
	return authFixture{directory: directory, certificate: certificate, bundle: bundle}
}

// startSession starts the fake server and sets the NAME=VALUE entries of environment. The returned session connects
// to the fake server for every host name, and allows the host allowed.example.com.
func (f authFixture) startSession(t *testing.T, environment []string) (*live.Session, *fakecloud.Server) {
	account := fakeaks.NewAccount()
	account.ClientCertificate = f.certificate
	server := account.StartServer(t)
	t.Setenv("PATH", f.directory)
	t.Setenv("ARM_MSI_ENDPOINT", server.URL+"/metadata/identity/oauth2/token")
	for _, entry := range environment {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, strings.ReplaceAll(value, "$SERVER", server.URL))
	}
	session := openSession(t, "allowed.example.com")
	transport := session.HTTPClient.Transport.(*http.Transport)
	transport.Proxy = nil
	transport.DialContext = func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
	}
	return session, server
}

// The cases also configure methods of lower precedence, which must not be used.
func TestAuthenticateSelectsMethodInProviderOrder(t *testing.T) {
	const application = "client " + fakeaks.ClientID
	fixture := newAuthFixture(t)
	encodedBundle := base64.StdEncoding.EncodeToString(fixture.bundle)
	tests := []struct {
		name              string
		environment       []string
		settings          azure.Settings
		expectedPrincipal string
		// expectedAction is the OIDC or managed identity endpoint that is called, if any.
		expectedAction string
	}{
		{
			name: "certificate",
			environment: []string{
				invalidSecret, validPassword, "ARM_CLIENT_CERTIFICATE=" + encodedBundle,
			},
			expectedPrincipal: application,
		},
		{
			name:              "certificate file relative to the root directory",
			environment:       []string{noSecret, validPassword},
			settings:          azure.Settings{"client_certificate_path": "bundle"},
			expectedPrincipal: application,
		},
		{
			name:              "secret",
			environment:       []string{useOIDC, "ARM_OIDC_TOKEN=" + invalidCredential, useMSI, useCLI},
			expectedPrincipal: application,
		},
		{
			name:              "secret file",
			environment:       []string{noSecret, "ARM_CLIENT_SECRET_FILE_PATH=secret"},
			expectedPrincipal: application,
		},
		{
			name:              "argument overrides the environment",
			environment:       []string{invalidSecret},
			settings:          azure.Settings{"client_secret": fakeaks.ClientSecret},
			expectedPrincipal: application,
		},
		{
			name: "OIDC token file",
			environment: []string{
				noSecret, useOIDC, requestToken, githubURL, "ARM_OIDC_TOKEN_FILE_PATH=oidc-token", useMSI, useCLI,
			},
			expectedPrincipal: application,
		},
		{
			name: "AKS workload identity",
			environment: []string{
				noSecret, "ARM_CLIENT_ID=", "AZURE_CLIENT_ID=" + fakeaks.ClientID,
				"AZURE_FEDERATED_TOKEN_FILE=oidc-token",
			},
			settings:          azure.Settings{"use_aks_workload_identity": "true"},
			expectedPrincipal: application,
		},
		{
			name:              "GitHub Actions",
			environment:       []string{noSecret, useOIDC, requestToken, githubURL, useMSI, useCLI},
			expectedPrincipal: application,
			expectedAction:    "GitHubToken",
		},
		{
			name: "Azure Pipelines",
			environment: []string{
				noSecret, useOIDC, requestToken, "SYSTEM_OIDCREQUESTURI=$SERVER/pipeline",
			},
			settings:          azure.Settings{"ado_pipeline_service_connection_id": "connection"},
			expectedPrincipal: application,
			expectedAction:    "PipelinesToken",
		},
		{
			name:              "managed identity",
			environment:       []string{noSecret, "ARM_OIDC_TOKEN=" + fakeaks.OIDCToken, useMSI, useCLI},
			expectedPrincipal: "a managed identity",
			expectedAction:    "IdentityToken",
		},
		{
			name:              "Azure CLI",
			environment:       []string{noSecret, "ARM_SUBSCRIPTION_ID=", "ARM_USE_CLI="},
			expectedPrincipal: "the Azure CLI's user",
		},
		{
			name:              "allowed metadata_host",
			settings:          azure.Settings{"metadata_host": "allowed.example.com"},
			expectedPrincipal: application,
		},
		{
			name:              "metadata host from the environment",
			environment:       []string{"ARM_METADATA_HOSTNAME=arm.example.com"},
			expectedPrincipal: application,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if test.name == "Azure CLI" && runtime.GOOS == "windows" {
				t.Skip("the fake Azure CLI is a shell script")
			}
			session, server := fixture.startSession(t, test.environment)
			client, err := azure.Authenticate(session, live.RootDirectory(fixture.directory), test.settings).Fetch(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			assertQueryResult(t, client.GetProviderState("Microsoft.Compute"), "Registered")
			expected := []string{"Azure subscription " + fakeaks.SubscriptionID + " as " + test.expectedPrincipal}
			if actual := session.Accounts(); !slices.Equal(actual, expected) {
				t.Errorf("Accounts() = %q, expected %q", actual, expected)
			}
			assertOnlyTokenAction(t, server, test.expectedAction)
		})
	}
}

func assertOnlyTokenAction(t *testing.T, server *fakecloud.Server, expectedAction string) {
	t.Helper()
	calls := server.CountCalls()
	for _, action := range []string{"GitHubToken", "PipelinesToken", "IdentityToken"} {
		if wasCalled := calls[action] > 0; wasCalled != (action == expectedAction) {
			t.Errorf("calls = %v, expected the token action %q", calls, expectedAction)
		}
	}
}

func TestAuthenticateRejectsInvalidSettings(t *testing.T) {
	tests := []struct {
		name          string
		environment   []string
		settings      azure.Settings
		expectedError string
	}{
		{
			name:          "Azure CLI fails",
			environment:   []string{noSecret, useCLI, "ARM_SUBSCRIPTION_ID=" + fakeaks.TenantID},
			expectedError: "not signed in",
		},
		{
			name:          "no credentials",
			environment:   []string{noSecret},
			expectedError: "no credentials",
		},
		{
			name:          "empty argument overrides the environment",
			settings:      azure.Settings{"client_secret": ""},
			expectedError: "no credentials",
		},
		{
			name:          "no fallback after an invalid secret",
			environment:   []string{invalidSecret, useMSI, useCLI},
			expectedError: "invalid_client",
		},
		{
			name:          "incorrect certificate password",
			environment:   []string{"ARM_CLIENT_CERTIFICATE_PATH=bundle"},
			expectedError: "client_certificate_password is incorrect",
		},
		{
			name:          "certificate path is a directory",
			settings:      azure.Settings{"client_certificate_path": "."},
			expectedError: "not a readable regular file",
		},
		{
			name:          "conflicting secrets",
			environment:   []string{"ARM_CLIENT_SECRET_FILE_PATH=oidc-token"},
			expectedError: "two different values for client_secret",
		},
		{
			name:          "secret file in the configuration",
			environment:   []string{noSecret},
			settings:      azure.Settings{"client_secret_file_path": "secret"},
			expectedError: "set ARM_CLIENT_SECRET_FILE_PATH instead",
		},
		{
			name:          "invalid subscription_id",
			settings:      azure.Settings{"subscription_id": "../" + fakeaks.SecretMarker},
			expectedError: "no valid subscription_id",
		},
		{
			name:          "unknown environment",
			environment:   []string{"ARM_METADATA_HOSTNAME="},
			settings:      azure.Settings{"environment": "unknown"},
			expectedError: "no valid environment",
		},
		{
			name:          "unlisted metadata_host",
			settings:      azure.Settings{"metadata_host": "arm.example.com"},
			expectedError: "--allow-endpoint arm.example.com",
		},
		{
			name:          "metadata_host with localhost as user info",
			settings:      azure.Settings{"metadata_host": "localhost:1@arm.example.com/x://localhost"},
			expectedError: "--allow-endpoint arm.example.com",
		},
		{
			name:          "unlisted oidc_request_url",
			environment:   []string{noSecret, useOIDC, requestToken},
			settings:      azure.Settings{"oidc_request_url": "https://ci.example.com/pipeline"},
			expectedError: "--allow-endpoint ci.example.com",
		},
		{
			// This request bypasses the session's transport. The invalid port prevents any connection.
			name:          "unlisted msi_endpoint",
			environment:   []string{noSecret, useMSI, useCLI},
			settings:      azure.Settings{"msi_endpoint": "http://0.0.0.0:65536/token"},
			expectedError: "--allow-endpoint 0.0.0.0",
		},
	}
	fixture := newAuthFixture(t)
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			session, server := fixture.startSession(t, test.environment)
			_, err := azure.Authenticate(session, live.RootDirectory(fixture.directory), test.settings).Fetch(t.Context())
			if err == nil || !strings.Contains(err.Error(), test.expectedError) {
				t.Fatalf("Authenticate() error = %v, expected an error that contains %q", err, test.expectedError)
			}
			if strings.Contains(err.Error(), fakeaks.SecretMarker) {
				t.Errorf("the error contains a secret: %v", err)
			}
			assertOnlyTokenAction(t, server, "")
		})
	}
}
