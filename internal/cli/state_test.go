package cli_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"willapply/internal/cli"
	"willapply/internal/testutil"
)

// Applying configWithoutPool after configWithPool causes a dependency cycle.
const (
	configWithPool = `
resource "terraform_data" "template" { triggers_replace = 1 }
resource "terraform_data" "pool" {
  input = terraform_data.template.id
  lifecycle { create_before_destroy = true }
}
`
	configWithoutPool = `resource "terraform_data" "template" { triggers_replace = 2 }` + "\n"
)

func assertCycle(t *testing.T, result checkResult, expectedSeverity string) {
	t.Helper()
	isExpectedCycle := func(f finding) bool { return f.Rule == "dependency-cycle" && f.Severity == expectedSeverity }
	if !slices.ContainsFunc(result.Findings, isExpectedCycle) {
		t.Errorf("findings = %v, unchecked = %v, expected %s[dependency-cycle]",
			result.Findings, result.Unchecked, expectedSeverity)
	}
}

// startStateServer serves the state of configWithPool as a read-only http backend, and returns the URL.
func startStateServer(t *testing.T, engine testutil.Engine) string {
	workspace := engine.NewWorkspace(t, map[string]string{"main.tf": configWithPool})
	workspace.Run("apply", "-auto-approve")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			t.Errorf("request method = %s, expected GET", r.Method)
		}
		http.ServeFile(w, r, filepath.Join(workspace.Dir, "terraform.tfstate"))
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// TestCheckReadsSavedPlanAndRemoteState uses the plan file that the engine saves when it fails with a cycle.
func TestCheckReadsSavedPlanAndRemoteState(t *testing.T) {
	for _, engine := range testutil.Engines {
		t.Run(string(engine), func(t *testing.T) {
			backend := fmt.Sprintf("terraform {\n  backend \"http\" { address = %q }\n}\n", startStateServer(t, engine))
			workspace := engine.NewWorkspace(t, map[string]string{"main.tf": configWithoutPool + backend})
			workspace.Run("init")
			planErrors := workspace.CollectErrors("plan", "-out=saved")
			if len(planErrors) != 1 || !strings.HasPrefix(planErrors[0].Summary, "Cycle") {
				t.Fatalf("plan errors = %v, expected one cycle", planErrors)
			}

			dir := workspace.Dir
			engineFlag := "--engine=" + engine.Path(t)
			assertUnchecked(t, runJSONCheck(t, dir, engineFlag), "the state is remote")
			assertCycle(t, runJSONCheck(t, dir, engineFlag, "--live"), "warning")
			assertCycle(t, runJSONCheck(t, dir, engineFlag, "--plan=saved"), "error")

			backendConfigs := []string{
				`{"address": "https://state.invalid/a"}`,
				`{"endpoints": {"s3": "state.invalid", "sts": null}}`,
			}
			for _, backendConfig := range backendConfigs {
				testutil.WriteFiles(t, dir, map[string]string{
					".terraform/terraform.tfstate": `{"backend": {"config": ` + backendConfig + `}}`,
				})
				assertUnchecked(t, runJSONCheck(t, dir, engineFlag, "--live"), "--allow-endpoint state.invalid")
			}
			// With the host allowed, the engine runs and rejects the incomplete backend state file.
			assertUnchecked(t, runJSONCheck(t, dir, engineFlag, "--live", "--allow-endpoint=state.invalid"), "exit status 1")

			if err := os.Truncate(filepath.Join(dir, "saved"), 100); err != nil {
				t.Fatal(err)
			}
			assertContains(t, assertCommand(t, cli.CouldNotRun, "check", dir, engineFlag, "--plan=saved"), "truncated")
		})
	}
}
