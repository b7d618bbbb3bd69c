package lifecycle_test

import (
	"fmt"
	"slices"
	"testing"

	"willapply/internal/diag"
	"willapply/internal/testutil/ruletest"
)

// clusterSource takes the datapath provider and the value of a label.
const clusterSource = `
resource "google_container_cluster" "main" {
  name               = "main"
  location           = "us-east1"
  initial_node_count = 1
  datapath_provider  = %q
  resource_labels    = { team = %q }
}
provider "kubernetes" { host = google_container_cluster.main.endpoint }`

// identityState contains the cluster, and a workload identity that clusterSource does not declare.
const identityState = `{"version": 4, "resources": [{
  "mode": "managed", "type": "google_container_cluster", "name": "main",
  "provider": "provider[\"registry.terraform.io/hashicorp/google\"]",
  "instances": [{"attributes": {"endpoint": "10.0.0.2", "datapath_provider": "", "resource_labels": {"team": "shop"}}}]
}, {
  "mode": "managed", "type": "google_service_account", "name": "app",
  "provider": "provider[\"registry.terraform.io/hashicorp/google\"]",
  "instances": [{"attributes": {}, "dependencies": ["google_container_cluster.main"]}]
}, {
  "mode": "managed", "type": "kubernetes_service_account_v1", "name": "app",
  "provider": "provider[\"registry.terraform.io/hashicorp/kubernetes\"]",
  "instances": [{"attributes": {}, "dependencies": ["google_container_cluster.main", "google_service_account.app"]}]
}]}`

func TestCycleDependsOnReplacementOnlyIfNoUpdateCausesIt(t *testing.T) {
	tests := []struct {
		name, datapath, team string
		expected             []string
	}{
		{name: "unchanged", datapath: "DATAPATH_PROVIDER_UNSPECIFIED", team: "shop"},
		{
			name: "update", datapath: "DATAPATH_PROVIDER_UNSPECIFIED", team: "billing",
			expected: []string{"google_container_cluster.main is updated"},
		},
		{
			name: "replacement", datapath: "ADVANCED_DATAPATH", team: "shop",
			expected: []string{"google_container_cluster.main is replaced"},
		},
		{
			name: "replacement and update", datapath: "ADVANCED_DATAPATH", team: "billing",
			expected: []string{"google_container_cluster.main is updated or replaced"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			source := fmt.Sprintf(clusterSource, test.datapath, test.team)
			result := ruletest.Check(t, map[string]string{"main.tf": source, "terraform.tfstate": identityState})
			var actual []string
			for _, finding := range result.Findings {
				if finding.Rule == diag.DependencyCycle {
					actual = append(actual, finding.Condition)
				}
			}
			if !slices.Equal(actual, test.expected) {
				t.Errorf("conditions of cycles = %q, expected %q", actual, test.expected)
			}
		})
	}
}
