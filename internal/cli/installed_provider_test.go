package cli_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"willapply/internal/addr"
	"willapply/internal/testutil"
)

// installedRoot is an initialized root module whose provider is a shell script.
type installedRoot struct {
	scenario
	dir            string
	cacheDirectory string
	// startLogPath receives one line per provider start, with the process ID and the environment.
	startLogPath string
}

// installProviderScript writes a root module with files, and installs a provider script that runs command.
func installProviderScript(t *testing.T, name, version, command string, files map[string]string) installedRoot {
	registry := addr.DefaultRegistries[0]
	files = maps.Clone(files)
	files[".terraform.lock.hcl"] = fmt.Sprintf("provider \"%s/hashicorp/%s\" {\n  version = %q\n}\n",
		registry, name, version)
	root := installedRoot{
		scenario:       scenario{files: files},
		dir:            testutil.WriteTempFiles(t, files),
		cacheDirectory: t.TempDir(),
		startLogPath:   filepath.Join(t.TempDir(), "starts"),
	}
	scriptPath := filepath.Join(t.TempDir(), "provider")
	script := fmt.Appendf(nil, "#!/bin/sh\necho started $$ $(env) >> %s\n%s\n", root.startLogPath, command)
	if err := os.WriteFile(scriptPath, script, 0o755); err != nil {
		t.Fatal(err)
	}
	testutil.InstallProvider(t, filepath.Join(root.dir, ".terraform", "providers", registry), name, version, scriptPath)
	t.Setenv("WILLAPPLY_CACHE_DIR", root.cacheDirectory)
	return root
}

// assertStartCount asserts the number of provider starts, and returns the lines of the start log.
func (r installedRoot) assertStartCount(t *testing.T, expected int) []string {
	t.Helper()
	lines := slices.Collect(strings.Lines(readFile(t, r.startLogPath)))
	if len(lines) != expected {
		t.Fatalf("the provider started %d times, expected %d", len(lines), expected)
	}
	return lines
}

var invalidPoolFiles = map[string]string{"main.tf": `
variable "password" {
  default   = "SECRET value"
  sensitive = true
}
variable "zones" { type = list(string) }
locals {
  mode = "EXPOSE" # error[invalid-value] google 4.50.0 accepts MODE_UNSPECIFIED
  asn  = 12       # error[invalid-value] google 4.50.0 reports: expected "bgp.0.asn"
}
resource "google_service_account" "nodes" { account_id = "cluster-nodes" }
resource "google_container_node_pool" "a" {
  cluster = var.password
  node_config {
    service_account = google_service_account.nodes.unique_id
    tags            = ["a", google_service_account.nodes.unique_id]
    workload_metadata_config { mode = local.mode }
    shielded_instance_config { enable_secure_boot = google_service_account.nodes.unique_id == "" }
    ephemeral_storage_local_ssd_config { local_ssd_count = 1 } # error[unsupported-argument] needs google 4.61.0
  }
}
resource "google_compute_router" "a" {
  name    = "a"
  network = "a"
  bgp {
    asn            = local.asn
    advertise_mode = var.zones[0]
  }
}
resource "google_container_cluster" "a" {
  name                     = "a"
  enable_autopilot         = false
  remove_default_node_pool = true # error[conflicting-arguments]
  release_channel { channel = google_service_account.nodes.unique_id }
  maintenance_policy {
    dynamic "daily_maintenance_window" {
      for_each = var.zones
      content { start_time = "03:00" }
    }
  }
}
resource "google_container_cluster" "secret" {
  name = sensitive("SECRET name") # error[invalid-value] (sensitive) is not a valid name
}
`}

func TestInstalledProviderResponsesAreCached(t *testing.T) {
	t.Setenv("GOOGLE_CREDENTIALS", "SECRET credentials")
	command := "exec " + testutil.FindProvider(t, "google", "4.50.0")
	root := installProviderScript(t, "google", "4.50.0", command, invalidPoolFiles)
	for range 2 {
		result := runJSONCheck(t, root.dir)
		root.assertAnnotations(t, result)
		if !slices.Contains(result.Providers, "google 4.50.0 (installed)") {
			t.Errorf("providers = %v, expected the installed google 4.50.0", result.Providers)
		}
	}
	startRecord := root.assertStartCount(t, 1)[0]
	if strings.Contains(startRecord, "SECRET") || !strings.Contains(startRecord, "GCE_METADATA_HOST=127.0.0.1:65536") {
		t.Errorf("the provider's environment is not isolated: %s", startRecord)
	}
	pid, _ := strconv.Atoi(strings.Fields(startRecord)[1])
	if process, err := os.FindProcess(pid); err == nil && process.Signal(syscall.Signal(0)) == nil {
		t.Errorf("provider process %d is still running", pid)
	}
	for path, content := range readTree(t, root.cacheDirectory) {
		if strings.Contains(content, "SECRET") {
			t.Errorf("cache file %s contains a secret", path)
		}
		_ = os.WriteFile(filepath.Join(root.cacheDirectory, path), []byte("{corrupt"), 0o600) // Fails for directories.
	}

	// The corrupt cache causes a second start, and --providers=embedded causes none.
	root.assertAnnotations(t, runJSONCheck(t, root.dir))
	runJSONCheck(t, root.dir, "--providers=embedded", "--var=password=other")
	root.assertStartCount(t, 2)
}

// TestInstalledProviderWithoutSnapshot installs a protocol 6 provider under a name that has no schema snapshot.
func TestInstalledProviderWithoutSnapshot(t *testing.T) {
	command := "exec " + testutil.FindProvider(t, "helm", "3.1.2")
	root := installProviderScript(t, "charts", "3.1.2", command, map[string]string{"main.tf": `
resource "terraform_data" "later" {}
locals { kind = "text" } # error[invalid-value] value must be one of
resource "helm_release" "a" {
  provider = charts
  name     = "a"
  chart    = "a"
  set      = [{ name = "a", value = terraform_data.later.id, type = local.kind }]
  timeuot  = 1 # error[unsupported-argument] Did you mean "timeout"?
}
`})
	root.assertAnnotations(t, runJSONCheck(t, root.dir))
}

var invalidNameFiles = map[string]string{
	"main.tf": `resource "google_container_cluster" "a" { name = "A" } # error[invalid-value]`,
}

func TestProviderCrashIsReportedAsUnchecked(t *testing.T) {
	root := installProviderScript(t, "google", "7.33.0", "exit 3", invalidNameFiles)
	result := runJSONCheck(t, root.dir)
	root.assertAnnotations(t, result)
	assertUnchecked(t, result, "did not start")
}

func TestTrackedProviderIsNotStarted(t *testing.T) {
	tests := []struct {
		name      string
		isSymlink bool
	}{
		{name: "tracked executable"},
		{name: "tracked symbolic link to a parent directory", isSymlink: true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			root := installProviderScript(t, "google", "7.33.0", "exit 0", invalidNameFiles)
			runGit(t, root.dir, "init")
			runJSONCheck(t, root.dir)
			root.assertStartCount(t, 1) // An untracked provider is started.

			if test.isSymlink {
				linkPath := filepath.Join(root.dir, ".terraform")
				targetPath := filepath.Join(t.TempDir(), "data")
				if err := errors.Join(os.Rename(linkPath, targetPath), os.Symlink(targetPath, linkPath)); err != nil {
					t.Fatal(err)
				}
			}
			runGit(t, root.dir, "add", "-f", ".terraform")
			result := runJSONCheck(t, root.dir)
			root.assertAnnotations(t, result)
			assertUnchecked(t, result, "git tracks")
			root.assertStartCount(t, 1)
		})
	}
}
