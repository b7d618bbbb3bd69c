package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"willapply/internal/testutil"
)

// TestTerragruntHookBlocksInvalidInputs runs examples/terragrunt with the real Terragrunt.
func TestTerragruntHookBlocksInvalidInputs(t *testing.T) {
	workspace := testutil.OpenTofu.NewWorkspace(t, nil)
	if err := os.CopyFS(workspace.Dir, os.DirFS("../../examples/terragrunt")); err != nil {
		t.Fatal(err)
	}
	runPlan := func() (string, error) {
		cmd := exec.CommandContext(t.Context(), testutil.FindExecutable(t, "terragrunt", "1.0.6"),
			"plan", "--no-color", "--non-interactive", "--tf-path", testutil.OpenTofu.Path(t))
		cmd.Dir = filepath.Join(workspace.Dir, "live")
		cmd.Env = append(workspace.Env, "WORK="+workspace.Dir) // If WORK is set, TestMain keeps the TF_ variables.
		output, err := cmd.CombinedOutput()
		return string(output), err
	}
	output, err := runPlan()
	if err == nil || strings.Contains(output, "Error in function call") {
		t.Fatalf("expected the hook to fail before the engine plans: %v\n%s", err, output)
	}
	assertContains(t, output, "error[expression-error]", "TF_VAR_network")

	const unitPath = "live/terragrunt.hcl"
	validUnit := strings.Replace(readFile(t, workspace.Dir, unitPath), "subnets = 5", "subnets = 4", 1)
	testutil.WriteFiles(t, workspace.Dir, map[string]string{unitPath: validUnit})
	output, err = runPlan()
	if err != nil {
		t.Fatalf("the plan with valid inputs failed: %v\n%s", err, output)
	}
	assertContains(t, output, "No errors found. 0 resource instances, checked against tofu 1.11.5", "10.0.0.192/26")
}
