package azure_test

import (
	"slices"
	"strings"
	"testing"

	"willapply/internal/live/azure"
	"willapply/internal/testutil/fakecloud/fakeaks"
)

const subnetID = fakeaks.NetworkID + "/subnets/nodes"

func TestParseSubnetID(t *testing.T) {
	tests := []struct {
		name, rawID string
		// expectedNames is nil if rawID is invalid.
		expectedNames []string
	}{
		{name: "valid", rawID: subnetID, expectedNames: []string{"shared", "hub", "nodes"}},
		{name: "uppercase", rawID: strings.ToUpper(subnetID), expectedNames: []string{"SHARED", "HUB", "NODES"}},
		{name: "empty"},
		{name: "parent resource", rawID: fakeaks.NetworkID},
		{name: "other resource type", rawID: fakeaks.ClusterID + "/agentPools/work"},
		{name: "dot segment", rawID: fakeaks.NetworkID + "/subnets/.."},
		{name: "invalid subscription", rawID: strings.Replace(subnetID, fakeaks.SubscriptionID, "0", 1)},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			id, isValid := azure.SubnetType.ParseID(test.rawID)
			if isValid != (test.expectedNames != nil) || isValid && !slices.Equal(id.Names, test.expectedNames) {
				t.Errorf("ParseID(%q) = %q, %v, expected names %q", test.rawID, id.Names, isValid, test.expectedNames)
			}
		})
	}
}

func TestIsWithinScope(t *testing.T) {
	tests := []struct {
		name, scope string
		expected    bool
	}{
		{name: "same resource", scope: subnetID, expected: true},
		{name: "uppercase ancestor with slash", scope: strings.ToUpper(fakeaks.ResourceGroupID) + "/", expected: true},
		{name: "prefix of the name", scope: fakeaks.NetworkID + "/subnets/node"},
		{name: "unrelated resource", scope: fakeaks.DNSZoneID},
	}
	id, _ := azure.SubnetType.ParseID(subnetID)
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if actual := id.IsWithinScope(test.scope); actual != test.expected {
				t.Errorf("IsWithinScope(%q) = %v, expected %v", test.scope, actual, test.expected)
			}
		})
	}
}
