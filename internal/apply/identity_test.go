package apply_test

import (
	"bytes"
	"os"
	"testing"

	"willapply/internal/testutil"
)

// newClusterFixture returns a fixture with source as main.tf, whose kubernetes provider uses a real API server.
func newClusterFixture(t *testing.T, engine testutil.Engine, source string) (fixture, *testutil.Cluster) {
	cluster := testutil.StartCluster(t)
	environment := append(cluster.Env()[1:], "TF_VAR_endpoint="+cluster.URL)
	f := newFixture(t, engine, map[string]string{"main.tf": source}, environment...)
	f.AddProvider("kubernetes", "2.38.0", testutil.FindProvider(t, "kubernetes", "2.38.0"))
	return f, cluster
}

func hasServiceAccount(t *testing.T, cluster *testutil.Cluster, name string) bool {
	_, found := cluster.Get(t, "/api/v1/namespaces/default/serviceaccounts/"+name)
	return found
}

func TestClusterIsReplacedWhileAnIdentityIsRemoved(t *testing.T) {
	t.Parallel()
	source, err := os.ReadFile("../../examples/workload-identity/replaced-cluster/main.tf")
	if err != nil {
		t.Fatal(err)
	}
	f, cluster := newClusterFixture(t, testutil.OldestTerraform, string(source))
	f.AddProvider("null", "3.3.0", testutil.FindProvider(t, "null", "3.3.0"))
	f.Run("init")
	f.Run("apply", "-auto-approve")
	f.writeFile("terraform.tfvars", "generation = 2\nidentities = []\n")
	if _, stderr, _ := f.TryRun("apply", "-auto-approve", "-no-color"); !bytes.Contains(stderr, []byte("Cycle:")) {
		t.Fatalf("the plain engine reported no cycle:\n%s", stderr)
	}
	f.runApply(t.Context()).requireSuccess("A new plan has no changes")
	if hasServiceAccount(t, cluster, "app") {
		t.Error("the service account still exists")
	}
}

// TestClusterIsAppliedBeforeItsManifests has a final stage that cannot be planned at the start.
func TestClusterIsAppliedBeforeItsManifests(t *testing.T) {
	t.Parallel()
	f, cluster := newClusterFixture(t, testutil.OpenTofu, `
variable "endpoint" {}
resource "terraform_data" "cluster" { input = var.endpoint }
provider "kubernetes" { host = terraform_data.cluster.id == "" ? "" : var.endpoint }
resource "kubernetes_manifest" "account" {
  manifest = { apiVersion = "v1", kind = "ServiceAccount", metadata = { name = "app", namespace = "default" } }
}`)
	f.Run("init")
	if _, _, ok := f.TryRun("plan"); ok {
		t.Fatal("the plain engine planned the change")
	}
	var questions []string
	f.runApply(t.Context(), withAnswers(&questions, answerYes)).requireSuccess("cannot be planned yet")
	if hasAccount := hasServiceAccount(t, cluster, "app"); !hasAccount || len(questions) != 2 {
		t.Errorf("the account exists: %t; the questions were %q, expected two", hasAccount, questions)
	}

	f.runApply(t.Context(), withDestroy).requireSuccess()
	f.runApply(t.Context()).requireSuccess("cannot be planned yet", "A new plan has no changes")
}
