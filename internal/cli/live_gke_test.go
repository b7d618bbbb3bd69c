package cli_test

import (
	"io"
	"strings"
	"testing"
	"time"

	"willapply/internal/cli"
	"willapply/internal/rules/gke"
	"willapply/internal/testutil"
	"willapply/internal/testutil/fakecloud"
	"willapply/internal/testutil/fakecloud/fakegke"
)

func TestGKELiveExamples(t *testing.T) {
	fakegke.Start(t)
	verifyExamples(t, gke.Rules, true)
}

func TestGKELiveOutputRedactsSensitiveNames(t *testing.T) {
	const configuration = `
variable "name" {
  default   = "secret-name"
  sensitive = true
}
resource "google_container_node_pool" "new" {
  project    = var.name
  name       = "new"
  cluster    = "old"
  node_count = 1
}
resource "google_container_cluster" "main" {
  name               = "main"
  initial_node_count = 1
  network            = var.name
  node_config { service_account = "${var.name}@shop-prod.iam.gserviceaccount.com" }
}`
	cloud, server := fakegke.Start(t)
	cloud.Projects["secret-name"] = cloud.Projects[fakegke.ProjectWithoutGKE]
	server.Faults["clusters.get"] = fakecloud.Deny
	dir := testutil.WriteTempFiles(t, map[string]string{"main.tf": configuration})
	for _, format := range []string{"text", "json"} {
		t.Run(format, func(t *testing.T) {
			var output strings.Builder
			args := []string{"check", dir, "--live", "--engine", string(testutil.Terraform), "--format", format}
			status := cli.Main(t.Context(), args, &output, &output)
			if status != cli.Failed || strings.Contains(output.String(), "secret-") {
				t.Errorf("status = %v, expected %v and no secret in the output:\n%s", status, cli.Failed, &output)
			}
		})
	}
}

// BenchmarkGKELiveCheck measures a check with a latency of 100 ms per request, a key exchange and impersonation.
func BenchmarkGKELiveCheck(b *testing.B) {
	const configuration = `
provider "google" { impersonate_service_account = "admin@shop-host.iam.gserviceaccount.com" }
resource "google_container_cluster" "main" {
  name               = "main"
  initial_node_count = 1
  min_master_version = "1.34"
  network            = "projects/shop-host/global/networks/shared"
  subnetwork         = "projects/shop-host/regions/europe-west1/subnetworks/shop"
  database_encryption {
    state    = "ENCRYPTED"
    key_name = "projects/shop-prod/locations/europe-west1/keyRings/gke/cryptoKeys/secrets"
  }
  node_config { machine_type = "n2-standard-4" }
}`
	_, server := fakegke.Start(b)
	server.Delay = 100 * time.Millisecond
	b.Setenv("GOOGLE_OAUTH_ACCESS_TOKEN", "")
	b.Setenv("GOOGLE_CREDENTIALS", fakegke.GenerateKeyFile(b, fakegke.CallerEmail, server.URL))
	dir := testutil.WriteTempFiles(b, map[string]string{"main.tf": configuration})
	args := []string{"check", dir, "--live", "--fail-on=unchecked", "--engine", string(testutil.Terraform)}
	for b.Loop() {
		if status := cli.Main(b.Context(), args, io.Discard, io.Discard); status != cli.Passed {
			b.Fatalf("status = %v, expected %v", status, cli.Passed)
		}
	}
}
