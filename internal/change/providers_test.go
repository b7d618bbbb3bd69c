package change_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"willapply/internal/change"
	"willapply/internal/check"
	"willapply/internal/testutil"
	"willapply/internal/testutil/fakecloud"
	"willapply/internal/testutil/fakecloud/fakeaks"
	"willapply/internal/testutil/fakecloud/fakegke"
)

func TestMain(m *testing.M) {
	fakecloud.IsolateEnvironment()
	os.Exit(m.Run())
}

// actionMap contains the name of each action other than no-op, by instance address.
type actionMap = map[string]string

// edit is a variable file, and the plan that it causes.
type edit struct {
	variables string
	expected  actionMap
}

var googleEdits = []edit{
	{
		variables: "labels = { team = \"shop\" }\nmaximum_nodes = 4\nis_spot = true",
		expected: actionMap{
			"google_container_cluster.main":      "update",
			"google_container_node_pool.general": "update",
			"google_container_node_pool.batch":   "replace",
		},
	},
	{
		variables: `datapath = "ADVANCED_DATAPATH"`,
		expected:  actionMap{"google_container_cluster.main": "replace", "google_container_node_pool.general": "replace"},
	},
}

var awsEdits = []edit{
	{
		variables: "tags = {}\nactions = [\"s3:GetObject\"]\nport = 8443\nretention = 14\ninstance_type = \"m5.xlarge\"",
		expected: actionMap{
			"aws_vpc.main":                     "update",
			"aws_iam_policy.storage":           "update",
			"aws_security_group.nodes":         "update",
			"aws_cloudwatch_log_group.cluster": "update",
			"aws_eks_node_group.general":       "replace",
		},
	},
	{
		variables: "actions = [\"s3:GetObject\", \"s3:PutObject\"]\ncluster_name = \"next\"",
		expected:  actionMap{"aws_eks_cluster.main": "replace", "aws_eks_node_group.general": "replace"},
	},
}

var azureEdits = []edit{
	{
		variables: "tags = null\nservice_endpoints = []\nnetwork_policy = \"calico\"\npriority = \"Spot\"",
		expected: actionMap{
			"azurerm_resource_group.main":               "update",
			"azurerm_subnet.nodes":                      "update",
			"azurerm_kubernetes_cluster.main":           "update",
			"azurerm_kubernetes_cluster_node_pool.user": "replace",
		},
	},
	{
		variables: `dns_prefix = "next"`,
		expected: actionMap{
			"azurerm_kubernetes_cluster.main":           "replace",
			"azurerm_kubernetes_cluster_node_pool.user": "replace",
		},
	},
}

// TestInferredActionsAgreeWithProviders applies testdata/PROVIDER.tf with the real provider. It compares the inferred
// actions with the engine's plan for the unchanged configuration, and then for each edit.
func TestInferredActionsAgreeWithProviders(t *testing.T) {
	tests := []struct {
		provider, version string
		// startCloud returns the environment entries that direct the provider to a fake cloud.
		startCloud func(*testing.T) []string
		edits      []edit
	}{
		{provider: "google", version: "4.50.0", startCloud: startGoogle, edits: googleEdits},
		{provider: "google", version: "7.33.0", startCloud: startGoogle, edits: googleEdits},
		{provider: "aws", version: "6.46.0", startCloud: startAWS, edits: awsEdits},
		{provider: "azurerm", version: "4.74.0", startCloud: startAzure, edits: azureEdits},
	}
	for _, test := range tests {
		t.Run(test.provider+" "+test.version, func(t *testing.T) {
			source, err := os.ReadFile(filepath.Join("testdata", test.provider+".tf"))
			if err != nil {
				t.Fatal(err)
			}
			workspace := testutil.Terraform.NewWorkspace(t, map[string]string{"main.tf": string(source)})
			workspace.AddProvider(test.provider, test.version, testutil.FindProvider(t, test.provider, test.version))
			workspace.Env = append(workspace.Env, "SSL_CERT_FILE="+os.Getenv("SSL_CERT_FILE"))
			workspace.Env = append(workspace.Env, test.startCloud(t)...)
			workspace.Run("init")
			workspace.Run("apply", "-auto-approve", "-no-color")

			for _, edit := range append([]edit{{}}, test.edits...) {
				testutil.WriteFiles(t, workspace.Dir, map[string]string{"terraform.tfvars": edit.variables})
				if planned := planActions(t, workspace); !maps.Equal(planned, edit.expected) {
					t.Fatalf("with %q, the engine plans %v, expected %v:\n%s",
						edit.variables, planned, edit.expected, workspace.Run("plan", "-no-color"))
				}
				if inferred := inferActions(t, workspace.Dir, edit.expected); !maps.Equal(inferred, edit.expected) {
					t.Errorf("with %q, the inferred actions are %v, expected %v", edit.variables, inferred, edit.expected)
				}
			}
		})
	}
}

func startGoogle(t *testing.T) []string {
	server := fakecloud.Start(t, fakegke.New())
	server.AllowWrites = true
	environment := []string{"GOOGLE_OAUTH_ACCESS_TOKEN=" + fakegke.AccessToken}
	for name, value := range fakegke.BuildEnvironment(server.URL) {
		environment = append(environment, name+"="+value)
	}
	return environment
}

func startAWS(t *testing.T) []string {
	return []string{"AWS_ENDPOINT_URL=" + testutil.StartMoto(t), "AWS_ACCESS_KEY_ID=test", "AWS_SECRET_ACCESS_KEY=test"}
}

func startAzure(t *testing.T) []string {
	server := fakecloud.Start(t, fakeaks.NewStore())
	server.AllowWrites = true
	return fakeaks.BuildEnvironment(server)
}

// planActions returns the actions in the engine's plan.
func planActions(t *testing.T, workspace *testutil.Workspace) actionMap {
	t.Helper()
	actions := actionMap{}
	for line := range bytes.Lines(workspace.Run("plan", "-json")) {
		var message struct {
			Type   string
			Change struct {
				Resource struct{ Addr string }
				Action   string
			}
		}
		if err := json.Unmarshal(line, &message); err != nil {
			t.Fatal(err)
		}
		if message.Type == "planned_change" {
			actions[message.Change.Resource.Addr] = message.Change.Action
		}
	}
	return actions
}

// inferActions returns the actions that check infers from the state in directory. An update that may be a replacement,
// because it depends on another inferred replacement, counts as one if planned has it.
func inferActions(t *testing.T, directory string, planned actionMap) actionMap {
	t.Helper()
	options := check.Options{Dir: directory, Engine: string(testutil.Terraform), EmbeddedOnly: true}
	result, err := check.Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	if len(result.ListChanges()) == 0 {
		t.Fatal("the check did not read the state")
	}
	actions := actionMap{}
	for _, c := range result.ListChanges() {
		switch {
		case c.MayReplace && planned[c.String()] == "replace" && c.Arg != nil && !c.Arg.Value.IsWhollyKnown():
			actions[c.String()] = "replace"
		case c.Action != change.NoOp:
			actions[c.String()] = actionNames[c.Action]
		}
	}
	return actions
}
