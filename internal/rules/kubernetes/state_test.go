package kubernetes_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"willapply/internal/testutil/ruletest"
)

// formatStateResource returns a state entry for resourceType.main. dependencies is the body of a JSON array.
func formatStateResource(resourceType, dependencies string) string {
	providerName, _, _ := strings.Cut(resourceType, "_")
	return fmt.Sprintf(`{"mode": "managed", "type": %q, "name": "main",
		"provider": "provider[\"registry.terraform.io/hashicorp/%s\"]",
		"instances": [{"attributes": {"id": "main"}, "dependencies": [%s]}]}`,
		resourceType, providerName, dependencies)
}

func TestLifecycleRulesOnDestroy(t *testing.T) {
	const providerWithHost = `provider "kubernetes" { host = "https://cluster.example.com" }`
	nodeGroup := formatStateResource("aws_eks_node_group", "")
	namespace := formatStateResource("kubernetes_namespace_v1", "")
	configMap := formatStateResource("kubernetes_config_map_v1", "")
	tests := []struct {
		name, config                      string
		stateResources, expectedSummaries []string
	}{
		{
			name:           "namespace without a dependency on the last node group",
			config:         providerWithHost,
			stateResources: []string{nodeGroup, namespace},
			expectedSummaries: []string{
				"objects in the cluster may outlive aws_eks_node_group.main, the last node pool",
			},
		},
		{
			name:   "namespace with a dependency on the last node group",
			config: providerWithHost,
			stateResources: []string{
				nodeGroup, formatStateResource("kubernetes_namespace_v1", `"aws_eks_node_group.main"`),
			},
		},
		{
			name:           "config map does not require nodes",
			config:         providerWithHost,
			stateResources: []string{nodeGroup, configMap},
		},
		{
			name:           "config map without a dependency on the last access entry",
			config:         providerWithHost,
			stateResources: []string{formatStateResource("aws_eks_access_entry", ""), configMap},
			expectedSummaries: []string{
				"objects in the cluster may outlive aws_eks_access_entry.main, the last access grant",
			},
		},
		{
			name:              "empty host",
			config:            `provider "kubernetes" { host = "" }`,
			stateResources:    []string{configMap},
			expectedSummaries: []string{"provider.kubernetes no longer has a host, and still has objects to destroy"},
		},
		{
			name:           "empty host with a kubeconfig",
			config:         "provider \"kubernetes\" {\nhost = \"\"\nconfig_path = \"kubeconfig\"\n}",
			stateResources: []string{configMap},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			state := `{"version": 4, "resources": [` + strings.Join(test.stateResources, ",") + `]}`
			result := ruletest.Check(t, map[string]string{"main.tf": test.config, "terraform.tfstate": state})
			var summaries []string
			for _, finding := range result.Findings {
				summaries = append(summaries, finding.Summary)
			}
			if !slices.Equal(summaries, test.expectedSummaries) {
				t.Errorf("summaries = %q, expected %q", summaries, test.expectedSummaries)
			}
		})
	}
}
