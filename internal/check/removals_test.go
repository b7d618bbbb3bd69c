package check_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"willapply/internal/check"
	"willapply/internal/diag"
)

// accountLayout is one way to declare many Kubernetes service accounts.
type accountLayout struct {
	name string
	// formatConfig returns the configuration of count service accounts.
	formatConfig func(count int) string
	// formatAddress returns the JSON members that identify a service account in a state's resource and instance.
	formatAddress func(index int) (resourceMembers, instanceMembers string)
}

const accountBody = `metadata { name = "app" }` + "\n"

var accountLayouts = []accountLayout{
	{
		name: "instances",
		formatConfig: func(count int) string {
			const format = "resource \"kubernetes_service_account_v1\" \"app\" {\ncount = %d\n%s}\n"
			return fmt.Sprintf(format, count, accountBody)
		},
		formatAddress: func(index int) (string, string) {
			return `"name": "app"`, fmt.Sprintf(`"index_key": %d,`, index)
		},
	},
	{
		name: "modules",
		formatConfig: func(count int) string {
			return fmt.Sprintf("module \"team\" {\nsource = \"./team\"\ncount = %d\n}\n", count)
		},
		formatAddress: func(index int) (string, string) {
			return fmt.Sprintf(`"module": "module.team[%d]", "name": "app"`, index), ""
		},
	},
	{
		name: "blocks",
		formatConfig: func(count int) string {
			return formatLines("resource \"kubernetes_service_account_v1\" \"app%[2]d\" {\n"+accountBody+"}", count)
		},
		formatAddress: func(index int) (string, string) { return fmt.Sprintf(`"name": "app%d"`, index), "" },
	},
}

// writeRemovalRoot writes a root module whose state has accountCount service accounts. Its plan updates
// the cluster, and destroys the node pool and 5% of the service accounts.
func (l accountLayout) writeRemovalRoot(tb testing.TB, accountCount int) check.Options {
	var state strings.Builder
	state.WriteString(`{"version": 4, "resources": [
{"mode": "managed", "type": "google_container_cluster", "name": "main",
  "provider": "provider[\"registry.terraform.io/hashicorp/google\"]",
  "instances": [{"attributes": {"name": "main", "endpoint": "10.0.0.2", "logging_service": "none"}}]},
{"mode": "managed", "type": "google_container_node_pool", "name": "old",
  "provider": "provider[\"registry.terraform.io/hashicorp/google\"]",
  "instances": [{"dependencies": ["google_container_cluster.main"], "attributes": {}}]}`)
	for i := range accountCount {
		resourceMembers, instanceMembers := l.formatAddress(i)
		fmt.Fprintf(&state, `,
{"mode": "managed", "type": "kubernetes_service_account_v1", %s,
  "provider": "provider[\"registry.terraform.io/hashicorp/kubernetes\"]",
  "instances": [{%s "dependencies": ["google_container_cluster.main", "google_container_node_pool.old"],
    "attributes": {"metadata": [{"name": "app"}]}}]}`, resourceMembers, instanceMembers)
	}
	return writeRoot(tb, fileMap{
		"terraform.tfstate": state.String() + "]}",
		"team/main.tf":      "resource \"kubernetes_service_account_v1\" \"app\" {\n" + accountBody + "}\n",
		"main.tf": `resource "google_container_cluster" "main" {
  name            = "main"
  logging_service = "logging.googleapis.com/kubernetes"
}
provider "kubernetes" { host = google_container_cluster.main.endpoint }
` + l.formatConfig(accountCount-accountCount/20),
	})
}

func TestManyRemovalsProduceAShortCycle(t *testing.T) {
	const maxEdgeCount = 4
	isShortCycle := func(f diag.Finding) bool { return f.Rule == diag.DependencyCycle && len(f.Cycle) <= maxEdgeCount }
	for _, layout := range accountLayouts {
		t.Run(layout.name, func(t *testing.T) {
			findings := runCheck(t, layout.writeRemovalRoot(t, 1000)).Findings
			if !slices.ContainsFunc(findings, isShortCycle) {
				t.Errorf("findings = %v, expected a cycle with at most %d edges", findings, maxEdgeCount)
			}
		})
	}
}

func BenchmarkRemovals(b *testing.B) {
	for _, layout := range accountLayouts {
		for _, accountCount := range []int{1000, 10_000} {
			b.Run(fmt.Sprint(layout.name, "/", accountCount), func(b *testing.B) {
				options := layout.writeRemovalRoot(b, accountCount)
				for b.Loop() {
					runCheck(b, options)
				}
			})
		}
	}
}
