package provenance

import (
	"slices"
	"testing"

	"willapply/internal/eval"
	"willapply/internal/testutil/evaltest"
)

func TestFindCauses(t *testing.T) {
	const main = `
		variable "unset" {}
		resource "test_server" "a" { name = "web" }
		resource "test_server" "imported" {}
		resource "other_server" "a" {}
		import {
			to = test_server.imported
			id = "i-1"
		}
		locals { id = test_server.a.id }
		data "test_image" "immediate" {}
		data "test_image" "explicit" { depends_on = [test_server.a] }
		data "test_image" "direct" { filter = test_server.a.name }
		data "test_image" "indirect" { filter = local.id }`
	const idCause = "test_server.a.id is not known until the object is created"
	tests := []struct {
		name, expr     string
		state          eval.PriorState
		expectedPhase  Phase
		expectedCauses []string
	}{
		{
			name:           "attribute that is unknown during a plan",
			expr:           `"${local.id}-${upper(local.id)}-${test_server.a.name}"`,
			expectedPhase:  AfterApply,
			expectedCauses: []string{idCause},
		},
		{
			name:           "computed attribute without inferred behavior",
			expr:           `test_server.a.arn`,
			expectedPhase:  LikelyAfterApply,
			expectedCauses: []string{"test_server.a.arn is not known until the object is created"},
		},
		{
			name:           "attribute that a plan computes",
			expr:           `test_server.a.region`,
			expectedPhase:  DuringPlan,
			expectedCauses: []string{"the provider computes test_server.a.region"},
		},
		{
			name:           "attribute that a plan partly computes",
			expr:           `test_server.a.domain_validation_options`,
			expectedPhase:  DuringPlan,
			expectedCauses: []string{"the provider computes test_server.a.domain_validation_options"},
		},
		{
			name:           "id without a schema",
			expr:           `other_server.a.id`,
			expectedPhase:  AfterApply,
			expectedCauses: []string{"other_server.a.id is not known until the object is created"},
		},
		{
			name:           "imported object",
			expr:           `test_server.imported.id`,
			expectedPhase:  DuringPlan,
			expectedCauses: []string{"the provider computes test_server.imported.id"},
		},
		{
			name:           "existing object",
			expr:           `local.id`,
			state:          evaltest.State{Action: eval.Unchanged},
			expectedPhase:  DuringPlan,
			expectedCauses: []string{"the provider computes test_server.a.id"},
		},
		{
			name:           "possible replacement",
			expr:           `local.id`,
			state:          evaltest.State{Action: eval.MayBeCreated},
			expectedPhase:  DuringPlan,
			expectedCauses: []string{"test_server.a.id is not known if the object is replaced"},
		},
		{
			name:           "impure function",
			expr:           `length(uuid())`,
			expectedPhase:  AfterApply,
			expectedCauses: []string{"uuid() is not known until apply"},
		},
		{
			name:           "least certain cause determines the phase",
			expr:           `[local.id, var.unset]`,
			expectedPhase:  DuringPlan,
			expectedCauses: []string{idCause, "var.unset has no value"},
		},
		{
			name:           "data source without dependencies",
			expr:           `data.test_image.immediate.id`,
			expectedPhase:  DuringPlan,
			expectedCauses: []string{"data.test_image.immediate.id is read from the provider"},
		},
		{
			name:           "data source with depends_on",
			expr:           `data.test_image.explicit.id`,
			expectedPhase:  AfterApply,
			expectedCauses: []string{"data.test_image.explicit is not read until test_server.a is created"},
		},
		{
			name:           "data source that references a known argument",
			expr:           `data.test_image.direct.id`,
			expectedPhase:  AfterApply,
			expectedCauses: []string{"data.test_image.direct is not read until test_server.a is created"},
		},
		{
			name:           "data source with an unknown argument",
			expr:           `data.test_image.indirect.id`,
			expectedPhase:  AfterApply,
			expectedCauses: []string{"data.test_image.indirect is not read until test_server.a is created"},
		},
		{
			name:           "data source whose dependency is updated",
			expr:           `data.test_image.explicit.id`,
			state:          evaltest.State{Action: eval.Updated},
			expectedPhase:  DuringPlan,
			expectedCauses: []string{"data.test_image.explicit is not read until test_server.a has changed"},
		},
		{
			name:           "data source whose dependency is unchanged",
			expr:           `data.test_image.explicit.id`,
			state:          evaltest.State{Action: eval.Unchanged},
			expectedPhase:  DuringPlan,
			expectedCauses: []string{"data.test_image.explicit.id is read from the provider"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			c := evaltest.Config{Main: main, Options: eval.Options{PriorState: test.state}}

			causes, phase := FindCauses(parseExpr(t, c, test.expr))
			var actual []string
			for _, cause := range causes {
				actual = append(actual, cause.Explanation)
			}
			if phase != test.expectedPhase || !slices.Equal(actual, test.expectedCauses) {
				t.Errorf("phase %d, causes %q, expected %d, %q", phase, actual, test.expectedPhase, test.expectedCauses)
			}
		})
	}
}

func TestFindDecisiveCausesStopsAtFirstDuringPlanCause(t *testing.T) {
	expr := parseExpr(t, evaltest.Config{Main: `variable "unset" {}`}, `[uuid(), var.unset, timestamp()]`)

	causes, phase := FindDecisiveCauses(expr)
	if len(causes) != 2 || phase != DuringPlan {
		t.Errorf("%d causes with phase %d, expected 2 with DuringPlan", len(causes), phase)
	}
}
