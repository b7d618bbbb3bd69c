package fakecloud

import (
	"crypto/x509"
	"encoding/pem"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// removedVariablePrefixes match the environment variables that select credentials or bypass the proxy.
var removedVariablePrefixes = []string{
	"ALIBABA", "ALICLOUD", "ARM_", "AWS_", "AZURE_", "CLOUDSDK_", "GCLOUD_", "GOOGLE_", "KUBE", "NO_PROXY",
}

// isolationVariables route proxied and metadata requests to invalid loopback ports, and disable metadata lookups.
var isolationVariables = map[string]string{
	"HTTP_PROXY":                          "http://127.0.0.1:0",
	"HTTPS_PROXY":                         "http://127.0.0.1:0",
	"GCE_METADATA_HOST":                   "127.0.0.1:65536",
	"AWS_EC2_METADATA_DISABLED":           "true",
	"ALIBABA_CLOUD_ECS_METADATA_DISABLED": "true",
	"ARM_USE_MSI":                         "false",
	"ARM_USE_CLI":                         "false",
}

// IsolateEnvironment removes the user's credentials from the environment, restricts HTTP requests to loopback
// hosts, and trusts the TLS certificate of the fake servers. Call it from TestMain.
func IsolateEnvironment() {
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		matchesName := func(prefix string) bool { return strings.HasPrefix(strings.ToUpper(name), prefix) }
		if slices.ContainsFunc(removedVariablePrefixes, matchesName) {
			_ = os.Unsetenv(name)
		}
	}
	for name, value := range isolationVariables {
		_ = os.Setenv(name, value)
	}
	trustServerCertificate()
}

// trustServerCertificate makes this process and its children trust the certificate that all httptest servers share.
func trustServerCertificate() {
	server := httptest.NewTLSServer(nil)
	server.Close()
	certificatePath := filepath.Join(os.TempDir(), "willapply-test-certificate.pem")
	content := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	_ = os.WriteFile(certificatePath, content, 0o644) // A write error fails the tests that need the file.
	_ = os.Setenv("SSL_CERT_FILE", certificatePath)

	// On Windows and macOS, Go does not read SSL_CERT_FILE.
	roots := x509.NewCertPool()
	roots.AddCert(server.Certificate())
	_ = os.Setenv("GODEBUG", "x509usefallbackroots=1")
	x509.SetFallbackRoots(roots)
}
