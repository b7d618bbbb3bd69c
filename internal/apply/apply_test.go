package apply_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"willapply/internal/apply"
	"willapply/internal/testutil"
)

// renderPlatform returns a cluster, node pools that depend on it, and accounts in it.
// Removing a pool and an account while the cluster changes can cause a cycle.
func renderPlatform(version int, pools, accounts string) map[string]string {
	return map[string]string{"main.tf": fmt.Sprintf(`
resource "cloud_object" "cluster" {
  name  = "cluster"
  value = %d
}
resource "cloud_object" "pool" {
  for_each = toset(%s)
  name     = "pool-${each.key}"
  value    = cloud_object.cluster.id
}
locals { host = [cloud_object.cluster.id, cloud_object.pool][0] }
provider "kube" { host = local.host }
resource "kube_object" "account" {
  for_each = toset(%s)
  name     = "account-${each.key}"
}
`, version, pools, accounts)}
}

// newPlatformFixture returns a fixture whose next change needs stages, and the directory of the provider's objects.
func newPlatformFixture(t *testing.T, engine testutil.Engine, providers string) (fixture, string) {
	objectDirectory := t.TempDir()
	files := renderPlatform(1, `["a", "b"]`, `["a", "b"]`)
	f := newFixture(t, engine, files, providers, "TF_DISABLE_PLUGIN_TLS=1", "TESTPROVIDER_DIR="+objectDirectory)
	f.Run("apply", "-auto-approve")
	testutil.WriteFiles(t, f.Dir, renderPlatform(2, `["a", "c"]`, `["a"]`))
	return f, objectDirectory
}

// assertStateMatchesObjects asserts that the state records exactly the objects that exist.
func assertStateMatchesObjects(f fixture, objectDirectory string) {
	f.t.Helper()
	entries, err := os.ReadDir(objectDirectory)
	if err != nil {
		f.t.Fatal(err)
	}
	var existingIDs []string
	for _, entry := range entries {
		existingIDs = append(existingIDs, entry.Name())
	}
	if recordedIDs := f.listIDs(); !slices.Equal(existingIDs, recordedIDs) {
		f.t.Errorf("the objects %v exist, and the state records %v", existingIDs, recordedIDs)
	}
}

// TestStoppedRunIsResumed stops each stage with a provider error ("fail") or an interrupt during a write ("hold").
func TestStoppedRunIsResumed(t *testing.T) {
	t.Parallel()
	providers := testutil.BuildTestProviders(t, "cloud", "kube")
	markers := []string{"fail-account-b", "hold-account-b", "hold-pool-c", "fail-pool-c", "fail-pool-b", "hold-cluster"}
	for index, marker := range markers {
		t.Run(marker, func(t *testing.T) {
			t.Parallel()
			f, objectDirectory := newPlatformFixture(t, testutil.Engines[index%2], providers)
			testutil.WriteFiles(t, objectDirectory, map[string]string{marker: ""})
			heldPath := filepath.Join(objectDirectory, "held")
			removeMarker := func() { _ = os.Remove(filepath.Join(objectDirectory, marker)) }
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			go func() {
				for ctx.Err() == nil {
					if _, err := os.Stat(heldPath); err == nil {
						interrupt()
					}
					time.Sleep(10 * time.Millisecond)
				}
			}()

			f.runApply(ctx, withOutputHook("Interrupt received", removeMarker)).requireStop("Run the same command again")
			removeMarker()
			_ = os.Remove(heldPath)
			assertStateMatchesObjects(f, objectDirectory)

			f.runApply(t.Context()).requireSuccess()
			if !f.isConverged() {
				t.Error("the second run did not complete the change")
			}
			assertStateMatchesObjects(f, objectDirectory)
		})
	}
}

func TestPrompts(t *testing.T) {
	t.Parallel()
	f, _ := newPlatformFixture(t, testutil.OpenTofu, testutil.BuildTestProviders(t, "cloud", "kube"))
	priorIDs := f.listIDs()

	result := f.runApply(t.Context(), func(options *apply.Options) { options.AutoApprove = false })
	if result.err == nil || !strings.Contains(result.err.Error(), "requires a terminal") {
		t.Errorf("without a terminal, Run returned %v", result.err)
	}

	var questions []string
	declineAndCheckPermissions := func(string) bool {
		planFiles, _ := filepath.Glob(filepath.Join(os.TempDir(), "willapply-*", "plan1"))
		if len(planFiles) == 0 {
			t.Error("no plan file exists at the prompt")
		}
		for _, planFile := range planFiles {
			if info, err := os.Stat(filepath.Dir(planFile)); err == nil && info.Mode().Perm() != 0o700 {
				t.Errorf("other users can read %s", planFile)
			}
		}
		return false
	}
	f.runApply(t.Context(), withAnswers(&questions, declineAndCheckPermissions)).
		requireStop(`destroy  cloud_object.pool["b"]`, "Nothing was changed")
	if !slices.Equal(priorIDs, f.listIDs()) {
		t.Error("a declined run changed the state")
	}

	f.runApply(t.Context(), withAnswers(&questions, answerYes)).requireSuccess("A new plan has no changes")
	f.runApply(t.Context(), withAnswers(&questions, answerYes)).requireSuccess("There is nothing to do")
	if expected := []string{"Apply these stages?", "Apply these stages?"}; !slices.Equal(questions, expected) {
		t.Errorf("the questions were %q, expected %q", questions, expected)
	}

	f.runApply(t.Context(), withDestroy).requireSuccess()
	if ids := f.listIDs(); len(ids) > 0 {
		t.Errorf("destroy left %v", ids)
	}
}

func TestCheckErrorsStopTheRun(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testutil.OpenTofu, map[string]string{"main.tf": `
variable "replicas" { default = 0 }
resource "terraform_data" "first" {}
resource "terraform_data" "second" {
  input = terraform_data.first.id
  lifecycle {
    postcondition {
      condition     = var.replicas > 0
      error_message = "No replicas."
    }
  }
}
resource "terraform_data" "third" {
  provisioner "local-exec" { command = "exit 1" }
  count      = var.replicas > 1 ? 1 : 0
  depends_on = [terraform_data.second]
}`})
	result := f.runApply(t.Context()).requireStop("--skip-check failed-condition")
	if strings.Contains(result.output, "Plan:") {
		t.Errorf("the engine planned despite the error:\n%s", result.output)
	}

	skipCheck := func(options *apply.Options) { options.SkippedRules = []string{"failed-condition"} }
	f.runApply(t.Context(), skipCheck).requireStop("Resource postcondition failed")

	f.runApply(t.Context(), withVariable("replicas=2")).requireStop(
		"error[provisioner-failed]",
		"Completed:\n   create   terraform_data.first\n",
		"not confirmed as completed:\n   create   terraform_data.third[0]\n",
	)

	// An error that only fails an apply does not stop a destroy.
	f.runApply(t.Context(), withDestroy).requireSuccess("contains none of the destroyed objects")
}

func TestOldEngineIsRejected(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testutil.Terraform, map[string]string{"main.tf": ""})
	executable := filepath.Join(t.TempDir(), "terraform")
	if err := os.WriteFile(executable, []byte("#!/bin/sh\necho 'Terraform v0.12.31'\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	result := f.runApply(t.Context(), func(options *apply.Options) { options.Engine = executable })
	if result.err == nil || !strings.Contains(result.err.Error(), "0.13 or later") {
		t.Errorf("Run returned %v", result.err)
	}
}

func TestPlanWithoutActionsUpdatesTheState(t *testing.T) {
	runForEachEngine(t, func(t *testing.T, engine testutil.Engine) {
		const role = `resource "terraform_data" "role" {}` + "\n"
		f := newChangedFixture(t, engine, role+`resource "terraform_data" "cluster" {}`, role+`
resource "terraform_data" "cluster" {
  depends_on = [terraform_data.role]
  lifecycle { create_before_destroy = true }
}`)
		f.runApply(t.Context()).requireSuccess("There is nothing to do")
		cluster := f.readState().indexObjects()["terraform_data.cluster"]
		if !slices.Equal(cluster.Dependencies, []string{"terraform_data.role"}) || !cluster.CreateBeforeDestroy {
			t.Errorf("the state records %+v", cluster)
		}
	})
}
