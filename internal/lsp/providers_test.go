//go:build unix

package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"willapply/internal/addr"
	"willapply/internal/cache"
	"willapply/internal/testutil"
)

// routerConfig has an ASN outside the private range. The provider rejects the ASN, and the schema snapshot does not.
const routerConfig = `resource "google_compute_router" "a" {
  name    = "a"
  network = "a"
  bgp {
    asn            = 12
    advertise_mode = "DEFAULT"
  }
}
`

// writeLoggingScript writes an executable at path that appends its base name to logPath and then runs command.
func writeLoggingScript(t *testing.T, path, logPath, command string) {
	t.Helper()
	script := fmt.Appendf(nil, "#!/bin/sh\necho %s >> %s\n%s\n", filepath.Base(path), logPath, command)
	if err := os.WriteFile(path, script, 0o755); err != nil {
		t.Fatal(err)
	}
}

func TestProvidersStartOnlyIfAllowed(t *testing.T) {
	registry := addr.DefaultRegistries[0]
	dir := testutil.WriteTempFiles(t, map[string]string{
		"main.tf":             routerConfig,
		".terraform.lock.hcl": fmt.Sprintf("provider \"%s/hashicorp/google\" { version = \"4.50.0\" }\n", registry),
	})
	binDir := t.TempDir()
	logPath := filepath.Join(binDir, "executions.log")
	providerPath := filepath.Join(binDir, "provider")
	enginePath := filepath.Join(binDir, "terraform")
	writeLoggingScript(t, providerPath, logPath, "exec "+testutil.FindProvider(t, "google", "4.50.0"))
	writeLoggingScript(t, enginePath, logPath, "echo Terraform v1.15.5; exit")
	// A smaller executable would be classified as a version manager's shim.
	if err := os.Truncate(enginePath, 21<<20); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", binDir)
	testutil.InstallProvider(t, filepath.Join(dir, ".terraform", "providers", registry), "google", "4.50.0", providerPath)

	assertExecutions := func(expected string) {
		t.Helper()
		actual, _ := os.ReadFile(logPath) // The log does not exist before the first execution.
		if string(actual) != expected {
			t.Fatalf("executions = %q, expected %q", actual, expected)
		}
	}
	// On a cache miss, the schema snapshot must produce the only diagnostic, without a not-checked hint.
	assertSnapshotFallback := func(client *testClient) {
		t.Helper()
		client.replaceSubstring("main.tf", "DEFAULT", "OTHER")
		actual := client.waitForCurrentVersion("main.tf")
		if len(actual) != 1 || actual[0].Range != client.findRange("main.tf", `"OTHER"`) {
			t.Errorf("diagnostics = %+v, expected one for advertise_mode", actual)
		}
	}
	cacheDir := cache.Dir(t.TempDir())

	coldCacheClient := startClient(t, dir, Options{Cache: cacheDir})
	coldCacheClient.openFile("main.tf")
	assertSnapshotFallback(coldCacheClient)
	assertExecutions("")

	providerClient := startClient(t, dir, Options{Cache: cacheDir, StartProviders: true})
	providerClient.openFile("main.tf")
	providerClient.expectDiagnostics("main.tf", "bgp.0.asn")
	assertExecutions("terraform\nprovider\n")

	warmCacheClient := startClient(t, dir, Options{Cache: cacheDir})
	warmCacheClient.openFile("main.tf")
	warmCacheClient.expectDiagnostics("main.tf", "bgp.0.asn")
	assertSnapshotFallback(warmCacheClient)
	assertExecutions("terraform\nprovider\n")
}
