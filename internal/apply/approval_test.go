package apply_test

import (
	"slices"
	"strings"
	"testing"

	"willapply/internal/apply"
	"willapply/internal/config"
	"willapply/internal/testutil"
)

// Changing poolConfig to withoutPoolConfig takes two stages: the first destroys the pool.
const (
	poolConfig = `
resource "terraform_data" "template" { triggers_replace = "v1" }
resource "terraform_data" "pool" {
  input = terraform_data.template.id
  lifecycle { create_before_destroy = true }
}
`
	withoutPoolConfig = `
resource "terraform_data" "template" { triggers_replace = "v2" }
`
	afterFirstStage = "Apply complete!"
)

func TestChangedInputStopsTheRun(t *testing.T) {
	t.Parallel()
	const disk = `
variable "size" {}
module "tags" { source = "./tags" }
resource "terraform_data" "disk" { input = var.size }
`
	tests := []struct{ name, file, content, expected string }{
		{name: "variable file", file: "terraform.tfvars", content: `size = 1`},
		{name: "variable file of a flag", file: "env/prod.tfvars", content: `size = 1`},
		{name: "new variable file", file: "new.auto.tfvars", content: `size = 1`},
		{name: "configuration", file: "main.tf", content: withoutPoolConfig},
		{name: "new file in a module", file: "tags/new.tf", content: `resource "terraform_data" "new" {}`},
		{name: "backend", file: ".terraform/terraform.tfstate", content: `{"version": 3}`},
		{name: "workspace", file: ".terraform/environment", content: "prod", expected: "changed from default to prod"},
	}
	for index, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, testutil.Engines[index%2], map[string]string{
				"main.tf":          poolConfig + disk,
				"tags/main.tf":     "",
				"terraform.tfvars": "size = 100",
				"env/prod.tfvars":  "",
			})
			f.Run("init")
			f.Run("apply", "-auto-approve")
			f.writeFile("main.tf", withoutPoolConfig+disk)
			f.writeFile("terraform.tfvars", "size = 200")
			expectedObjects := f.readState().indexObjects()
			if test.expected == "" {
				test.expected = test.file + " changed during the run"
			}

			withFile := func(options *apply.Options) {
				options.Vars = []config.VarFlag{{Value: "env/prod.tfvars", IsFile: true}}
			}
			edit := withOutputHook(afterFirstStage, func() { f.writeFile(test.file, test.content) })
			f.runApply(t.Context(), withFile, edit).requireStop(test.expected, "update   terraform_data.disk")

			objects := f.readState().indexObjects()
			const template = "terraform_data.template"
			if len(objects) != 2 || objects[template].ID() != expectedObjects[template].ID() {
				t.Errorf("the state has %v, expected only the first stage to be applied", objects)
			}
		})
	}
}

func TestInputChangedAtThePromptStopsTheRun(t *testing.T) {
	t.Parallel()
	f := newChangedFixture(t, testutil.Terraform, poolConfig, withoutPoolConfig)
	priorIDs := f.listIDs()
	editAndApprove := func(string) bool {
		f.writeFile("main.tf", "")
		return true
	}
	f.runApply(t.Context(), withAnswers(new([]string), editAndApprove)).requireStop("main.tf changed during the run")
	if !slices.Equal(priorIDs, f.listIDs()) {
		t.Error("the run changed the state")
	}
}

func TestApprovalCoversPlannedValues(t *testing.T) {
	runForEachEngine(t, func(t *testing.T, engine testutil.Engine) {
		const disk = `resource "terraform_data" "disk" { input = file("size.txt") }`
		const deviation = "update terraform_data.disk: different values than in the approved plan for input"
		newDiskFixture := func() (fixture, option) {
			f := newFixture(t, engine, map[string]string{"main.tf": poolConfig + disk, "size.txt": "100GB"})
			f.Run("apply", "-auto-approve")
			f.writeFile("main.tf", withoutPoolConfig+disk)
			f.writeFile("size.txt", "200GB")
			return f, withOutputHook(afterFirstStage, func() { f.writeFile("size.txt", "1GB") })
		}

		f, edit := newDiskFixture()
		f.runApply(t.Context(), edit).requireStop(deviation)
		if !strings.Contains(f.readFile("terraform.tfstate"), `"100GB"`) {
			t.Error("--auto-approve applied a value that the first plan did not contain")
		}

		var questions []string
		f, edit = newDiskFixture()
		f.runApply(t.Context(), edit, withAnswers(&questions, answerYes)).requireSuccess(deviation)
		if len(questions) != 2 {
			t.Errorf("the questions were %q, expected a second one for the new value", questions)
		}
	})
}

func TestApprovedActionThatIsNoLongerPlannedFailsTheRun(t *testing.T) {
	t.Parallel()
	const disks = `resource "terraform_data" "disk" { count = tonumber(file("count.txt")) }`
	f := newChangedFixture(t, testutil.Terraform, poolConfig, withoutPoolConfig+disks)
	f.writeFile("count.txt", "2")
	edit := withOutputHook(afterFirstStage, func() { f.writeFile("count.txt", "1") })
	f.runApply(t.Context(), edit).
		requireStop("no longer planned these approved actions:\n   create   terraform_data.disk[1]")
}

// Changing firewallConfig to withoutFirewallConfig takes two stages: the first targets the pool.
const (
	firewallConfig = `
resource "terraform_data" "firewall" {}
resource "terraform_data" "pool" { triggers_replace = "small-${terraform_data.firewall.id}" }
`
	withoutFirewallConfig = `
resource "terraform_data" "pool" {
  triggers_replace = "small"
  lifecycle { create_before_destroy = true }
}
`
)

func TestTriggeredReplacementSurvivesTargeting(t *testing.T) {
	runForEachEngine(t, func(t *testing.T, engine testutil.Engine) {
		// restart depends on the pool only in the new configuration, so the stages need no confirmation.
		const restart = `
resource "terraform_data" "restart" {
  lifecycle { replace_triggered_by = [terraform_data.pool] }
}`
		before := firewallConfig + `resource "terraform_data" "restart" {}`
		f := newChangedFixture(t, engine, before, withoutFirewallConfig+restart)
		priorID := f.readState().indexObjects()["terraform_data.restart"].ID()
		f.runApply(t.Context(), withDryRun).requireSuccess("apply -replace=terraform_data.restart")
		f.runApply(t.Context()).requireSuccess("It takes 2 stages", "A new plan has no changes")
		if f.readState().indexObjects()["terraform_data.restart"].ID() == priorID {
			t.Error("terraform_data.restart was not replaced")
		}
	})
}

func TestVolatileTrigger(t *testing.T) {
	t.Parallel()
	volatilePool := strings.Replace(withoutFirewallConfig, `"small"`, "timestamp()", 1)
	tests := []struct {
		name, after   string
		expectedCount int
	}{
		{
			name:          "later stages exclude the object",
			after:         volatilePool + `output "constant" { value = "new" }`,
			expectedCount: 1,
		},
		{
			name: "the final stage depends on the object",
			after: volatilePool + `output "constant" { value = "new" }
resource "terraform_data" "workload" { input = terraform_data.pool.id }`,
			expectedCount: 2,
		},
	}
	for index, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			f := newChangedFixture(t, testutil.Engines[index%2], firewallConfig, test.after)
			result := f.runApply(t.Context()).requireSuccess()
			listedCount := strings.Count(result.output, "\n   replace  terraform_data.pool")
			replacedCount := strings.Count(result.output, "terraform_data.pool: Creation complete")
			if listedCount != test.expectedCount || replacedCount != test.expectedCount {
				t.Errorf("the pool was listed %d times and replaced %d times, expected %d:\n%s",
					listedCount, replacedCount, test.expectedCount, result.output)
			}
			if f.readState().Outputs["constant"] == nil {
				t.Error("the output value was not written")
			}
		})
	}
}

// In this change every plan replaces migration, and every plan that removes the deposed pool has a cycle.
func TestVolatileTriggerInCycleIsNotRepeated(t *testing.T) {
	t.Parallel()
	const migration = `resource "terraform_data" "migration" { triggers_replace = timestamp() }`
	before := strings.Replace(poolConfig, `{ triggers_replace = "v1" }`,
		"{\ntriggers_replace = \"v1\"\ndepends_on = [terraform_data.migration]\n}", 1) + migration
	after := strings.NewReplacer(`"v1"`, `"v2"`, "lifecycle { create_before_destroy = true }", "").Replace(before)
	f := newChangedFixture(t, testutil.Terraform, before, after)
	f.addDeposedObject("pool")
	result := f.runApply(t.Context()).requireStop(
		"a repeated replacement can cause the dependency cycle again",
		"not confirmed as completed:\n   update   terraform_data.pool\n",
	)
	if count := strings.Count(result.output, "terraform_data.migration: Creation complete"); count != 1 {
		t.Errorf("migration was replaced %d times, expected once:\n%s", count, result.output)
	}
}
