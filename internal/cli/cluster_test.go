package cli_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"willapply/internal/diag"
	"willapply/internal/rules/kubernetes"
	"willapply/internal/testutil"
)

// TestAPIServerRejectsInvalidExamples applies each Kubernetes and Helm example to a real API server.
// The invalid example must fail with one of the rule's error messages, and the fixed example must succeed.
func TestAPIServerRejectsInvalidExamples(t *testing.T) {
	t.Parallel()
	cluster := testutil.StartCluster(t)
	workspace := testutil.Terraform.NewWorkspace(t, map[string]string{
		"main.tf":               `resource "helm_release" "a" {}` + "\n" + `resource "kubernetes_secret" "a" {}`,
		"charts/app/Chart.yaml": "apiVersion: v2\nname: app\nversion: 1.0.0\n",
		"charts/app/templates/config.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata:\n" +
			"  name: {{ .Release.Name }}\n  annotations: {{ toJson .Values.annotations }}\n",
	})
	workspace.AddProvider("kubernetes", "2.38.0", testutil.FindProvider(t, "kubernetes", "2.38.0"))
	workspace.AddProvider("helm", "3.1.2", testutil.FindProvider(t, "helm", "3.1.2"))
	workspace.Env = append(workspace.Env, cluster.Env()...)
	workspace.Run("init")

	// uniqueName gives each apply a separate state file and separate object names.
	applyExample := func(example, uniqueName string) (errorOutput string, ok bool) {
		config := strings.ReplaceAll(example, `= "app"`, `= "`+uniqueName+`"`)
		testutil.WriteFiles(t, workspace.Dir, map[string]string{"main.tf": config})
		_, stderr, ok := workspace.TryRun("apply", "-auto-approve", "-no-color", "-state="+uniqueName)
		return strings.Join(strings.Fields(string(stderr)), " "), ok
	}
	// The examples of these rules fail nondeterministically or after a long timeout.
	skippedRules := []diag.Rule{"k8s-namespace-not-awaited", "k8s-claim-waits-for-pod", "k8s-claim-misses-volume"}
	for index, rule := range kubernetes.Rules.Rules {
		example := kubernetes.Rules.ReadExample(rule)
		if slices.Contains(skippedRules, rule.Name) || strings.Contains(example, `provider "`) {
			continue
		}
		errorOutput, ok := applyExample(example, fmt.Sprintf("app%d-bad", index))
		isInOutput := func(message string) bool { return strings.Contains(errorOutput, message) }
		if ok || !slices.ContainsFunc(rule.ErrorMessages, isInOutput) {
			t.Errorf("%s: error output = %q, expected one of %q", rule.Name, errorOutput, rule.ErrorMessages)
		}
		errorOutput, ok = applyExample(applyExampleFix(example), fmt.Sprintf("app%d-good", index))
		if !ok {
			t.Errorf("%s: the fixed example failed: %s", rule.Name, errorOutput)
		}
	}
}
