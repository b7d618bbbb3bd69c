package azure_test

import (
	"reflect"
	"testing"

	"willapply/internal/live"
	"willapply/internal/live/azure"
	"willapply/internal/testutil/fakecloud/fakeaks"
)

func assertQueryResult[T any](t *testing.T, query live.Query[T], expected T) {
	t.Helper()
	actual, err := query.Fetch(t.Context())
	if err != nil || !reflect.DeepEqual(actual, expected) {
		t.Errorf("%s = %+v, %v, expected %+v", query.Description, actual, err, expected)
	}
}

func TestGetResource(t *testing.T) {
	tests := []struct {
		name         string
		resourceType azure.ResourceType
		names        []string
		expected     *azure.Resource
	}{
		{
			name:         "existing identity",
			resourceType: azure.IdentityType,
			names:        []string{"shared", "cluster"},
			expected:     &azure.Resource{Location: fakeaks.Region, PrincipalID: fakeaks.PrincipalID},
		},
		{name: "missing resource group", resourceType: azure.ResourceGroupType, names: []string{"missing"}},
		{name: "missing cluster", resourceType: azure.ClusterType, names: []string{"shared", "missing"}},
		{name: "missing pool", resourceType: azure.AgentPoolType, names: []string{"shared", "old", "missing"}},
	}
	client := startClient(t)
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			id, _ := test.resourceType.NewID(fakeaks.SubscriptionID, test.names...)
			assertQueryResult(t, client.GetResource(id), test.expected)
		})
	}
}

func TestGetNetworkDecodesSubnets(t *testing.T) {
	const prefix = fakeaks.NetworkID + "/subnets/"
	subnetID, _ := azure.SubnetType.ParseID(prefix + "nodes")
	assertQueryResult(t, startClient(t).GetNetwork(subnetID), &azure.VirtualNetwork{
		ID:           fakeaks.NetworkID,
		Location:     fakeaks.Region,
		AddressSpace: []string{"10.16.0.0/16"},
		Subnets: []azure.Subnet{
			{ID: prefix + "nodes", Name: "nodes", AddressPrefixes: []string{"10.16.0.0/20"}},
			{ID: prefix + "other", Name: "other", AddressPrefixes: []string{"10.16.16.0/27"}, HasRouteTable: true},
			{
				ID:                prefix + "apps",
				Name:              "apps",
				AddressPrefixes:   []string{"10.16.17.0/24"},
				DelegatedServices: []string{"Microsoft.Web/serverFarms"},
			},
		},
	})
}

func TestListKubernetesVersionsSortsNumerically(t *testing.T) {
	assertQueryResult(t, startClient(t).ListKubernetesVersions(fakeaks.Region), []azure.KubernetesVersion{
		{MinorVersion: "1.34", PatchVersions: []string{"1.34.7"}, SupportPlans: []string{"AKSLongTermSupport"}},
		{
			MinorVersion:  "1.35",
			PatchVersions: []string{"1.35.9", "1.35.10"},
			SupportPlans:  []string{"KubernetesOfficial", "AKSLongTermSupport"},
		},
		{MinorVersion: "1.36", PatchVersions: []string{"1.36.1"}, SupportPlans: []string{"KubernetesOfficial"}},
	})
}

func TestAllowsAction(t *testing.T) {
	excludesRead := azure.Permission{Actions: []string{"*"}, NotActions: []string{"*/read"}}
	tests := []struct {
		name        string
		permissions azure.Permissions
		expected    bool
	}{
		{name: "no permissions"},
		{name: "lowercase", permissions: azure.Permissions{{Actions: []string{"microsoft.network/*"}}}, expected: true},
		{name: "prefix without wildcard", permissions: azure.Permissions{{Actions: []string{"Microsoft.Network"}}}},
		{name: "excluded by NotActions", permissions: azure.Permissions{excludesRead}},
		{
			name:        "excluded by one entry and allowed by another",
			permissions: azure.Permissions{excludesRead, {Actions: []string{"*/read"}}},
			expected:    true,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if actual := test.permissions.AllowsAction("Microsoft.Network/privateDnsZones/read"); actual != test.expected {
				t.Errorf("AllowsAction() = %v, expected %v", actual, test.expected)
			}
		})
	}
}

func TestRegistersAtStartup(t *testing.T) {
	tests := []struct {
		name                    string
		majorVersion            int
		setName, environmentSet string
		expected                bool
	}{
		{name: "azurerm 3 ignores the set", majorVersion: 3, environmentSet: "none", expected: true},
		{name: "azurerm 4 defaults to legacy", majorVersion: 4, expected: true},
		{name: "azurerm 5 defaults to none", majorVersion: 5},
		{name: "environment variable", majorVersion: 4, environmentSet: "none"},
		{name: "argument precedence", majorVersion: 4, setName: "extended", environmentSet: "none", expected: true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Setenv("ARM_RESOURCE_PROVIDER_REGISTRATIONS", test.environmentSet)
			settings := azure.RegistrationSettings{ProviderMajorVersion: test.majorVersion, SetName: test.setName}
			if actual := settings.RegistersAtStartup("Microsoft.ContainerService"); actual != test.expected {
				t.Errorf("RegistersAtStartup() = %v, expected %v", actual, test.expected)
			}
		})
	}
}
