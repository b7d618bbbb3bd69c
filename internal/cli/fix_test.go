package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"willapply/internal/cli"
	"willapply/internal/testutil"
)

const (
	reversedEntry          = `GCE_METADATA = "EXPOSE"`
	fixedEntry             = `EXPOSE = "GCE_METADATA"`
	containerServiceConfig = `resource "google_project_service" "gke" { service = "container.googleapis.com" }` + "\n"
)

func TestFixPreservesEncodingSymlinkAndMode(t *testing.T) {
	encodeForWindows := func(content string) string { return "\ufeff" + strings.ReplaceAll(content, "\n", "\r\n") }
	rootConfig := containerServiceConfig + readFile(t, reversedTableDirectory, "main.tf")
	poolConfig := readFile(t, reversedTableDirectory, poolModulePath)
	dir := testutil.WriteTempFiles(t, map[string]string{
		"main.tf":               encodeForWindows(rootConfig),
		"real/pool.tf":          encodeForWindows(poolConfig),
		"modules/pool/empty.tf": "",
	})
	targetPath := filepath.Join(dir, "real/pool.tf")
	if err := os.Symlink(targetPath, filepath.Join(dir, poolModulePath)); err != nil {
		t.Fatal(err)
	}
	if err := os.Chmod(targetPath, 0o600); err != nil {
		t.Fatal(err)
	}
	assertCommand(t, cli.Passed, "fix", dir)

	expectedFiles := map[string]string{
		"real/pool.tf": strings.Replace(poolConfig, reversedEntry, fixedEntry, 1),
		"main.tf":      strings.Replace(rootConfig, "true\n}", "true\n\n  depends_on = [google_project_service.gke]\n}", 1),
	}
	for path, content := range expectedFiles {
		expected := encodeForWindows(content)
		if actual := readFile(t, dir, path); actual != expected {
			t.Errorf("%s = %q, expected %q", path, actual, expected)
		}
	}
	entries, _ := os.ReadDir(filepath.Dir(targetPath))
	if info, err := os.Stat(targetPath); err != nil || info.Mode().Perm() != 0o600 || len(entries) != 1 {
		t.Errorf("file = %v (%v), directory = %v, expected one file with mode 0600", info, err, entries)
	}
}

// TestFixVendorsNestedModule fixes a module in a subdirectory of a package that another downloaded module calls.
func TestFixVendorsNestedModule(t *testing.T) {
	const (
		poolSource     = "git::https://user:hunter2@example.com/gke.git//modules/pool"
		downloadedPath = ".terraform/modules/platform.pool/modules/pool/main.tf"
	)
	poolConfig := readFile(t, reversedTableDirectory, poolModulePath)
	dir := testutil.WriteTempFiles(t, map[string]string{
		"main.tf": "module \"platform\" {\n  source  = \"acme/platform/google\"\n  version = \"1.0.0\"\n}\n",
		".terraform/modules/platform/main.tf": `module "pool" {
  source        = "` + poolSource + `"
  cluster       = "main"
  node_metadata = "EXPOSE"
}
`,
		".terraform/modules/platform.pool/LICENSE":   "License text",
		".terraform/modules/platform.pool/.git/HEAD": "",
		downloadedPath: poolConfig,
		".terraform/modules/modules.json": `{"Modules": [
  {"Key": "platform", "Source": "acme/platform/google", "Version": "1.0.0", "Dir": ".terraform/modules/platform"},
  {"Key": "platform.pool", "Source": "` + poolSource + `", "Dir": ".terraform/modules/platform.pool/modules/pool"}
]}`,
	})
	output := assertCommand(t, cli.Failed, "fix", dir)
	assertContains(t, output, "+++ b/modules/pool/main.tf", "A later version")
	assertNoSecret(t, "fix", output)

	assertCommand(t, cli.Passed, "fix", "--vendor", dir)
	if readFile(t, dir, downloadedPath) != poolConfig {
		t.Fatal("fix modified the downloaded module")
	}
	vendorDirectory := filepath.Join(dir, "vendored/platform.pool")
	if _, err := os.Stat(filepath.Join(vendorDirectory, ".git")); err == nil {
		t.Error("the vendored copy contains .git")
	}
	assertContains(t, readFile(t, vendorDirectory, "LICENSE"), "License text")
	assertContains(t, readFile(t, vendorDirectory, poolModulePath), fixedEntry)

	if err := os.RemoveAll(filepath.Join(dir, ".terraform")); err != nil {
		t.Fatal(err)
	}
	if result := runJSONCheck(t, dir); result.status != cli.Passed {
		t.Errorf("result without .terraform = %+v, expected %v", result, cli.Passed)
	}
}

func TestFixDiffContainsNoSecret(t *testing.T) {
	dir := testutil.WriteTempFiles(t, map[string]string{
		"main.tf": `
variable "password" { sensitive = true }
variable "effect" {}
resource "aws_eks_node_group" "a" {
  taint {
    key    = "a"
    effect = var.effect
  }
}
`,
		"terraform.tfvars": "password = \"hunter2\"\neffect = \"NoSchedule\"\n",
	})
	output, _ := runWillapply(t, "fix", "--diff", dir)
	assertNoSecret(t, "fix --diff", output)
	assertContains(t, output, "terraform.tfvars also changes")
}
