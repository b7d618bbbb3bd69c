package explain_test

import (
	"slices"
	"strings"
	"testing"

	"willapply/internal/check"
	"willapply/internal/explain"
	"willapply/internal/explain/runlog"
	"willapply/internal/testutil"
)

func diagnoseLog(t *testing.T, content string) []explain.Diagnosis {
	t.Helper()
	log, err := runlog.Read(strings.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	return explain.DiagnoseLog(log)
}

func TestDiagnoseLogSelectsSignature(t *testing.T) {
	const helmCycle = `Error: Cycle: provider["example.com/a/helm"], `
	tests := []struct{ name, log, expected string }{
		{
			name:     "fragment without a heading",
			log:      `Code:"ErrKubernetesAuditRoleNotAttach", Message:"service role not attach"`,
			expected: "ack-audit-role-missing",
		},
		{
			name:     "error message of a cloud rule",
			log:      "Error: aws_launch_template.a: Volume of size 2GB is smaller than snapshot",
			expected: "eks-disk-too-small",
		},
		{
			name: "rule message from another provider",
			log:  "Error: example_widget.a: Volume of size 2GB is smaller than\nsnapshot of the widget",
		},
		{name: "rule message too short", log: "Error: aws_eks_cluster.a: a STANDARD widget was not found"},
		{
			name:     "in-cluster destroy cycle",
			log:      helmCycle + "helm_release.a (destroy), aws_eks_cluster.a",
			expected: "cycle-leaving-a-changing-cluster",
		},
		{
			name:     "provider cycle",
			log:      helmCycle + "helm_release.a, data.aws_eks_cluster.a (expand)",
			expected: "cycle-through-provider",
		},
		{
			name:     "destroy cycle",
			log:      "Error: Cycle: aws_launch_template.a (destroy deposed 1a), aws_eks_node_group.a",
			expected: "cycle-of-destroys",
		},
		{
			name:     "reference cycle",
			log:      "Error: Cycle: module.a.var.b (expand), module.c.output.d (expand), module.c.aws_eip.e (expand)",
			expected: "cycle-of-references",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			actual := diagnoseLog(t, test.log)
			if len(actual) != 1 || actual[0].Name != test.expected {
				t.Errorf("diagnoses = %+v, expected one with signature %q", actual, test.expected)
			}
		})
	}
}

func TestInputWithoutFailureHasNoDiagnosis(t *testing.T) {
	if actual := diagnoseLog(t, "region = \"us-east-1\"\ncluster_name = \"shop\"\n"); len(actual) > 0 {
		t.Errorf("diagnoses = %+v, expected none", actual)
	}
}

func TestClusterChangeCycleHasCommandsAndEdges(t *testing.T) {
	diagnosis := diagnoseLog(t, `OpenTofu will perform the following actions:
  # kubernetes_namespace.b will be destroyed
  # aws_eip.c will be destroyed
Error: Cycle: aws_eks_cluster.a, helm_release.a (destroy), provider.helm, aws_eks_node_group.a (destroy)`)[0]

	const expectedCommands = "\ntofu destroy -target=helm_release.a -target=kubernetes_namespace.b\ntofu apply\n"
	if !strings.Contains(diagnosis.Remedy, expectedCommands) {
		t.Errorf("Remedy = %q, expected it to contain %q", diagnosis.Remedy, expectedCommands)
	}
	var actualEdges []string
	for _, edge := range diagnosis.InferredCycle {
		actualEdges = append(actualEdges, edge.From+" -> "+edge.To)
	}
	expectedEdges := []string{
		"helm_release.a (destroy) -> provider.helm",
		"provider.helm -> aws_eks_cluster.a",
		"aws_eks_cluster.a -> aws_eks_node_group.a (destroy)",
		"aws_eks_node_group.a (destroy) -> helm_release.a (destroy)",
	}
	if !slices.Equal(actualEdges, expectedEdges) {
		t.Errorf("edges = %q, expected %q", actualEdges, expectedEdges)
	}
}

func TestAttachFindingsSelectsMatchingCycle(t *testing.T) {
	directory := testutil.WriteTempFiles(t, map[string]string{"main.tf": `
resource "terraform_data" "node" { input = terraform_data.pool.id }
resource "terraform_data" "pool" { input = terraform_data.node.id }
resource "terraform_data" "nodes" { input = terraform_data.pools.id }
resource "terraform_data" "pools" { input = terraform_data.nodes.id }`})
	result, err := check.Run(t.Context(), check.Options{Engine: "terraform@1.15.5", Dir: directory})
	if err != nil {
		t.Fatal(err)
	}
	if len(result.Findings) != 2 {
		t.Fatalf("check findings = %+v, expected 2 cycles", result.Findings)
	}
	diagnoses := diagnoseLog(t, "Error: Cycle: terraform_data.pool, terraform_data.node")
	explain.AttachFindings(diagnoses, result)
	if actual := diagnoses[0].Findings; len(actual) != 1 || actual[0].Address != "terraform_data.node" {
		t.Errorf("attached findings = %+v, expected one for terraform_data.node", actual)
	}
}
