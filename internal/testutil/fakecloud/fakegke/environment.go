package fakegke

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"testing"

	"willapply/internal/testutil/fakecloud"
)

// TokenPath is the URL path of the OAuth 2.0 token endpoint.
const TokenPath = "/" + oauthService + "/token"

// BuildEnvironment returns the environment variables that direct the google provider to the server at serverURL.
func BuildEnvironment(serverURL string) map[string]string {
	serviceByVariable := map[string]string{
		"CONTAINER":        containerService,
		"IAM":              iamService,
		"IAM_BETA":         iamService,
		"IAM_CREDENTIALS":  iamCredentialsService,
		"KMS":              kmsService,
		"RESOURCE_MANAGER": resourceManagerService,
		"SERVICE_USAGE":    serviceUsageService,
	}
	variables := map[string]string{"GOOGLE_COMPUTE_CUSTOM_ENDPOINT": serverURL + "/" + computeService + "/compute/v1/"}
	for name, service := range serviceByVariable {
		variables["GOOGLE_"+name+"_CUSTOM_ENDPOINT"] = serverURL + "/" + service + "/v1/"
	}
	return variables
}

// Start serves a new Cloud until the test ends. It sets the environment variables for the endpoints,
// AccessToken, MainProject and Region.
func Start(t testing.TB) (*Cloud, *fakecloud.Server) {
	t.Helper()
	cloud := New()
	server := fakecloud.Start(t, cloud)
	for name, value := range BuildEnvironment(server.URL) {
		t.Setenv(name, value)
	}
	t.Setenv("GOOGLE_OAUTH_ACCESS_TOKEN", AccessToken)
	t.Setenv("GOOGLE_PROJECT", MainProject)
	t.Setenv("GOOGLE_REGION", Region)
	return cloud, server
}

// GenerateKeyFile returns the JSON of a new key for the service account email, valid at the server at serverURL.
func GenerateKeyFile(t testing.TB, email, serverURL string) string {
	t.Helper()
	key, err := rsa.GenerateKey(rand.Reader, 1024)
	if err != nil {
		t.Fatal(err)
	}
	keyPEM := pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})
	content, err := json.Marshal(map[string]string{
		"type":         "service_account",
		"client_email": email,
		"private_key":  string(keyPEM),
		"token_uri":    serverURL + TokenPath,
	})
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
