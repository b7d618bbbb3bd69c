package provenance

import (
	"slices"
	"testing"

	"willapply/internal/eval"
	"willapply/internal/testutil/evaltest"
)

var secretsConfig = evaltest.Config{Main: `
	variable "db_password" { default = "Xk29vLq8Zp" }
	variable "cluster_name" { default = "production" }
	locals {
		serial  = "Qw83nTr5Yb"
		regular = "frontend"
	}
	resource "test_server" "a" {
		name    = local.regular
		license = "${var.cluster_name}:${local.serial}"
		tags    = { copy = var.db_password, team = "web" }
	}`,
}

func TestFormatRedactedRedactsUnmarkedSecrets(t *testing.T) {
	tests := []struct{ name, expr, expected string }{
		{name: "variable with a sensitive name", expr: `var.db_password`, expected: `(sensitive)`},
		{name: "value derived from a credential", expr: `base64encode(var.db_password)`, expected: `(sensitive)`},
		{name: "component of a sensitive argument", expr: `local.serial`, expected: `(sensitive)`},
		{name: "component with a metadata name", expr: `var.cluster_name`, expected: `"production"`},
		{name: "one secret element", expr: `[local.regular, local.serial]`, expected: `["frontend", (sensitive)]`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			ev := evaltest.NewEvaluator(t, secretsConfig)
			RedactSecrets(ev)

			actual := TraceOrigin(evaltest.ParseExpr(t, ev, test.expr)).FormatRedacted()
			if actual != test.expected {
				t.Errorf("%s is formatted as %s, expected %s", test.expr, actual, test.expected)
			}
		})
	}
}

func TestMarkSecretsMarksOnlySecretParts(t *testing.T) {
	tests := []struct{ argument, expected string }{
		{argument: "name", expected: `"frontend"`},
		{argument: "license", expected: `(sensitive)`},
		{argument: "tags", expected: `{ copy = (sensitive), team = "web" }`},
	}
	for _, test := range tests {
		t.Run(test.argument, func(t *testing.T) {
			instance := slices.Collect(evaltest.NewEvaluator(t, secretsConfig).Root.Instances())[0]

			actual := eval.FormatValue(MarkSecrets(instance.Arg(test.argument)))
			if actual != test.expected {
				t.Errorf("marked value = %s, expected %s", actual, test.expected)
			}
		})
	}
}

func TestNewRedactorReplacesSecretValuesInExternalText(t *testing.T) {
	redactString := NewRedactor(evaltest.NewEvaluator(t, secretsConfig))

	actual := redactString("frontend rejected Xk29vLq8Zp")
	if expected := "frontend rejected (sensitive)"; actual != expected {
		t.Errorf("redacted text = %q, expected %q", actual, expected)
	}
}
