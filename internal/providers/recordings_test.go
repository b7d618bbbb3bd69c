package providers

import (
	"slices"
	"strings"
	"testing"

	"willapply/internal/schema"
)

func TestRecordingsMatchTheirSnapshots(t *testing.T) {
	for providerName, recordings := range listRecordings() {
		for _, recorded := range recordings {
			snapshot := FindEmbedded(providerName, recorded.version.String())
			if snapshot == nil {
				t.Fatalf("%s %s has a recording and no snapshot", providerName, recorded.version)
			}
			for name, behavior := range must(recorded.openReader().ReadAll()) {
				for _, row := range behavior.Rejections {
					for key := range row.BuildViolation().IterateKeys("") {
						if snapshot.Schema(name).Fields.Lookup(key) == nil {
							t.Errorf("%s has no field %s in %s", snapshot, key, name)
						}
					}
				}
			}
		}
	}
}

func TestListRejectionsNeedsAgreeingVersions(t *testing.T) {
	tests := []struct {
		name, provider, constraint, typeName, message string
		expected                                      bool
	}{
		{
			name: "recorded version", provider: "azurerm", constraint: "4.74.0",
			typeName: "azurerm_container_registry", message: "trust_policy_enabled", expected: true,
		},
		{
			name: "both sides agree", provider: "azurerm", constraint: "4.80.0",
			typeName: "azurerm_container_registry", message: "zone_redundancy_enabled", expected: true,
		},
		{
			name: "one side lacks the check", provider: "azurerm", constraint: "4.80.0",
			typeName: "azurerm_container_registry", message: "trust_policy_enabled",
		},
		{
			name: "before all recordings", provider: "azurerm", constraint: "2.99.0",
			typeName: "azurerm_container_registry", message: "zone_redundancy_enabled",
		},
		{
			name: "range with the newest recording", provider: "aws", constraint: "~> 6.0",
			typeName: "aws_nat_gateway", message: "allocation_id", expected: true,
		},
		{
			name: "after the newest recording", provider: "aws", constraint: "6.61.0",
			typeName: "aws_nat_gateway", message: "allocation_id",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			provider := resolveProvider(test.provider, ListEmbedded()[test.provider], "", test.constraint)
			rows := provider.ListRejections(test.typeName)
			hasMessage := func(row schema.Row) bool { return strings.Contains(row.Message, test.message) }
			if actual := slices.ContainsFunc(rows, hasMessage); actual != test.expected {
				t.Errorf("a rejection names %s: %t, expected %t", test.message, actual, test.expected)
			}
		})
	}
}
