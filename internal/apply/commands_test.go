package apply_test

import (
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"willapply/internal/testutil"
)

// runShell runs a printed command line with -auto-approve, and reports whether it succeeded.
func (f fixture) runShell(line string, env ...string) bool {
	cmd := exec.CommandContext(f.t.Context(), "sh", "-c", line+" -auto-approve")
	cmd.Env = slices.Concat(f.Env, env)
	output, err := cmd.CombinedOutput()
	f.t.Logf("%s\n%s", line, output)
	return err == nil
}

func TestDryRunCommandsApplyTheChange(t *testing.T) {
	runForEachEngine(t, func(t *testing.T, engine testutil.Engine) {
		f := newChangedFixture(t, engine, poolConfig, withoutPoolConfig)
		priorState := f.readFile("terraform.tfstate")
		commands := f.runApply(t.Context(), withDryRun).requireSuccess().listCommands("apply")
		if len(commands) != 2 || f.readFile("terraform.tfstate") != priorState {
			t.Fatalf("expected two commands and an unchanged state, found %q", commands)
		}
		if !f.runShell(commands[0]) || !f.runShell(commands[1]) || !f.isConverged() {
			t.Error("the commands did not apply the change")
		}
	})
}

func TestDryRunPrintsNeitherSecretsNorPlaceholders(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testutil.Terraform, map[string]string{"main.tf": `
variable "declared" {
  sensitive = true
  default   = "default"
}
variable "db-password" {}
variable "url" {}
variable "indirect" {}
variable "region" {}
resource "terraform_data" "database" {
  input = [var.declared, sensitive(var.db-password), sensitive(var.url), var.region]
  provisioner "local-exec" { command = "true" }
  connection {
    host     = "127.0.0.1"
    password = var.indirect
  }
}`})
	result := f.runApply(t.Context(), withDryRun,
		withVariable("declared=PLANTED1"),
		withVariable("db-password=PLANTED2"),
		withVariable("url=postgres://app:PLANTED3@db/orders"),
		withVariable("indirect=PLANTED4"),
		withVariable("region=eu"),
	).requireSuccess("Set TF_VAR_declared, TF_VAR_db_password, TF_VAR_url and TF_VAR_indirect first", "-var=region=eu")
	if strings.Contains(result.output, "PLANTED") {
		t.Fatalf("the output contains a secret:\n%s", result.output)
	}

	command := result.listCommands("apply")[0]
	if f.runShell(command) {
		t.Error("the command succeeded without the secret values")
	}
	env := []string{"TF_VAR_declared=a $b", "TF_VAR_db_password=c", "TF_VAR_url=d", "TF_VAR_indirect=e"}
	if !f.runShell(command, env...) || !strings.Contains(f.readFile("terraform.tfstate"), `"a $b"`) {
		t.Error("the command did not take the secret values from the environment")
	}
}

func TestUndoDestroysOnlyNewObjects(t *testing.T) {
	runForEachEngine(t, func(t *testing.T, engine testutil.Engine) {
		f := newChangedFixture(t, engine, `
resource "terraform_data" "database" { input = "none" }
resource "terraform_data" "cache" { input = "none" }
resource "terraform_data" "old_name" {}
`, `
resource "terraform_data" "network" {}
resource "terraform_data" "security_group" { input = terraform_data.network.id }
resource "terraform_data" "database" { input = terraform_data.security_group.id }
resource "terraform_data" "independent" {}
resource "terraform_data" "new_name" {}
moved {
  from = terraform_data.old_name
  to   = terraform_data.new_name
}
resource "terraform_data" "failing" {
  depends_on = [terraform_data.database, terraform_data.independent, terraform_data.subnet]
  provisioner "local-exec" { command = "exit 1" }
}
# The update of cache never runs, so only the configuration has its dependency on subnet.
resource "terraform_data" "subnet" {}
resource "terraform_data" "cache" { input = [terraform_data.subnet.id, terraform_data.failing.id] }
`)
		f.Env = append(f.Env, "TF_CLI_ARGS_destroy=-target=terraform_data.database")
		priorIDs := f.listIDs()
		f.writeFile("extra.tf", `resource "terraform_data" "removable" {}`)
		result := f.runApply(t.Context()).requireStop("existing objects depend on them")
		if !f.runShell(result.listCommands("destroy")[0]) {
			t.Fatal("the undo command failed")
		}

		objects := f.readState().indexObjects()
		remainingIDs := f.listIDs()
		isMissing := func(id string) bool { return !slices.Contains(remainingIDs, id) }
		if _, exists := objects["terraform_data.removable"]; exists || slices.ContainsFunc(priorIDs, isMissing) {
			t.Errorf("the undo command left %v", slices.Sorted(maps.Keys(objects)))
		}
	})
}

func TestPrintedCommandFixesTheWorkspace(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testutil.OpenTofu, map[string]string{"main.tf": `resource "terraform_data" "database" {}`})
	f.Run("workspace", "new", "dev")
	command := f.runApply(t.Context(), withDryRun).requireSuccess().listCommands("apply")[0]
	f.Run("workspace", "new", "prod")
	if !f.runShell(command) || !strings.Contains(f.readFile("terraform.tfstate.d/dev/terraform.tfstate"), "database") {
		t.Error("the command did not apply to the workspace dev")
	}
}
