package apply_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"willapply/internal/apply"
	"willapply/internal/testutil"
)

func TestCreateBeforeDestroyIsPreserved(t *testing.T) {
	runForEachEngine(t, func(t *testing.T, engine testutil.Engine) {
		f := newChangedFixture(t, engine, firewallConfig, withoutFirewallConfig)
		result := f.runApply(t.Context()).requireSuccess()
		var actual []string
		for _, performed := range parseOperations(result.output) {
			actual = append(actual, performed.String())
		}
		expected := []string{"create terraform_data.pool", "delete terraform_data.pool", "delete terraform_data.firewall"}
		if !slices.Equal(actual, expected) {
			t.Errorf("the operations were %q, expected %q", actual, expected)
		}
	})
}

// newHazardousFixture returns a change whose only stages destroy the template before restart, which depends on it.
func newHazardousFixture(t *testing.T, engine testutil.Engine) fixture {
	before := poolConfig + `
resource "terraform_data" "restart" {
  lifecycle { replace_triggered_by = [terraform_data.template] }
}`
	after := strings.NewReplacer(`"v1"`, `"v2"`, "lifecycle { create_before_destroy = true }", "").Replace(before)
	f := newChangedFixture(t, engine, before, after)
	f.addDeposedObject("pool")
	return f
}

const templateCaution = "Caution: terraform_data.template is destroyed before its dependent terraform_data.restart"

func TestAutoApproveDoesNotConfirmHazards(t *testing.T) {
	runForEachEngine(t, func(t *testing.T, engine testutil.Engine) {
		f := newHazardousFixture(t, engine)
		priorState := f.readFile("terraform.tfstate")
		withConfirmation := func(id string) option {
			return func(options *apply.Options) { options.ConfirmedStages = []string{id} }
		}
		result := f.runApply(t.Context(), withConfirmation("00000000")).requireStop(templateCaution, "Nothing was changed")
		if f.readFile("terraform.tfstate") != priorState {
			t.Fatal("an unconfirmed run changed the state")
		}

		id := confirmFlagPattern.FindStringSubmatch(result.output)[1]
		f.runApply(t.Context(), withConfirmation(id)).requireSuccess("terraform_data.restart: Creation complete")
		if !f.isConverged() {
			t.Error("the confirmed run did not converge")
		}
	})
}

func TestHazardsNeedTheirOwnPrompt(t *testing.T) {
	t.Parallel()
	f := newHazardousFixture(t, testutil.Terraform)
	var questions []string
	approveOnlyThePlan := func(question string) bool { return !strings.Contains(question, "caution") }
	f.runApply(t.Context(), withAnswers(&questions, approveOnlyThePlan)).requireStop("Nothing was changed")
	f.runApply(t.Context(), withAnswers(&questions, answerYes)).requireSuccess(templateCaution)
	expected := slices.Repeat([]string{"Apply these stages?", "Apply stage 1 despite the caution?"}, 2)
	if !slices.Equal(questions, expected) {
		t.Errorf("the questions were %q, expected %q", questions, expected)
	}
}

func TestDryRunCommentsOutHazardousStages(t *testing.T) {
	t.Parallel()
	result := newHazardousFixture(t, testutil.OpenTofu).runApply(t.Context(), withDryRun).requireSuccess(templateCaution)
	commented := regexp.MustCompile(`(?m)^# .* apply `).FindAllString(result.output, -1)
	if len(commented) != 2 || len(result.listCommands("apply")) > 0 {
		t.Errorf("expected two commented commands and no other:\n%s", result.output)
	}
}
