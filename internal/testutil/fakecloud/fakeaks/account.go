// Package fakeaks is a fake of Azure Resource Manager and of the services that issue its access tokens.
package fakeaks

import (
	"crypto/x509"
	"testing"

	"willapply/internal/testutil/fakecloud"
)

// Identifiers of the default account.
const (
	SubscriptionID = "11111111-1111-1111-1111-111111111111"
	TenantID       = "22222222-2222-2222-2222-222222222222"
	ClientID       = "33333333-3333-3333-3333-333333333333"
	PrincipalID    = "44444444-4444-4444-4444-444444444444"
	Region         = "westeurope"

	ResourceGroupID = "/subscriptions/" + SubscriptionID + "/resourceGroups/shared"
	NetworkID       = ResourceGroupID + "/providers/Microsoft.Network/virtualNetworks/hub"
	DNSZoneID       = ResourceGroupID + "/providers/Microsoft.Network/privateDnsZones/privatelink.westeurope.azmk8s.io"
	IdentityID      = ResourceGroupID + "/providers/Microsoft.ManagedIdentity/userAssignedIdentities/cluster"
	ClusterID       = ResourceGroupID + "/providers/Microsoft.ContainerService/managedClusters/old"
)

// The credentials that the account accepts. Each starts with SecretMarker, so that tests can detect leaks.
const (
	SecretMarker     = "do-not-print"
	ClientSecret     = SecretMarker + "-client-secret"
	OIDCToken        = SecretMarker + "-oidc-token"
	OIDCRequestToken = SecretMarker + "-request-token"
	AccessToken      = SecretMarker + "-access-token"
)

// Account is the state of one subscription in Region. It implements fakecloud.API.
type Account struct {
	// RegistrationStates maps resource providers and features to their state. The default is Registered.
	RegistrationStates map[string]string
	KubernetesVersions []KubernetesVersion
	VMSizes            []VMSize
	Quotas             map[string]Quota
	// ResourceIDs lists all existing resources except subnets.
	ResourceIDs []string
	// AddressSpace and Subnets describe the virtual network NetworkID.
	AddressSpace string
	Subnets      []Subnet
	// RoleAssignments lists the role assignments of PrincipalID.
	RoleAssignments []RoleAssignment
	RoleDefinitions map[string]RoleDefinition
	// ClientCertificate, if not nil, is accepted as a credential of ClientID.
	ClientCertificate *x509.Certificate

	PageSize int
	// NextLinkHost, if not empty, replaces the server's host in pagination links.
	NextLinkHost string
	// EmptyResponseAction names an action that responds with status 200 and an empty JSON object.
	EmptyResponseAction string
}

// KubernetesVersion is a minor version of Kubernetes that Region offers.
type KubernetesVersion struct {
	MinorVersion                string
	PatchVersions, SupportPlans []string
}

// VMSize is a virtual machine size that exists in zones 1, 2 and 3.
type VMSize struct {
	Name, Family    string
	VCPUCount       int
	RestrictedZones []string
	// IsRestricted makes the size unavailable in the entire region.
	IsRestricted bool
}

// Quota is a vCPU limit and its current usage.
type Quota struct{ Usage, Limit int }

// Subnet is a subnet of NetworkID.
type Subnet struct {
	Name, AddressPrefix, DelegatedService string
	HasRouteTable, HasNATGateway          bool
}

// RoleAssignment assigns RoleName, a key of Account.RoleDefinitions, on Scope.
type RoleAssignment struct{ Scope, RoleName string }

// RoleDefinition lists the action patterns that a role includes and excludes.
type RoleDefinition struct{ Actions, NotActions []string }

// NewAccount returns an account in which a minimal cluster can be created.
// The identity IdentityID has a role only on the subnet "nodes".
func NewAccount() *Account {
	const (
		standardPlan = "KubernetesOfficial"
		longTermPlan = "AKSLongTermSupport"
	)
	return &Account{
		RegistrationStates: map[string]string{},
		KubernetesVersions: []KubernetesVersion{
			{"1.36", []string{"1.36.1"}, []string{standardPlan}},
			{"1.35", []string{"1.35.9", "1.35.10"}, []string{standardPlan, longTermPlan}},
			{"1.34", []string{"1.34.7"}, []string{longTermPlan}},
		},
		VMSizes: []VMSize{
			{Name: "Standard_D2s_v5", Family: "standardDSv5Family", VCPUCount: 2},
			{Name: "Standard_D4s_v5", Family: "standardDSv5Family", VCPUCount: 4},
			{Name: "Standard_E4s_v5", Family: "standardESv5Family", VCPUCount: 4, RestrictedZones: []string{"3"}},
			{Name: "Standard_M8ms", Family: "standardMSFamily", VCPUCount: 8, IsRestricted: true},
		},
		Quotas: map[string]Quota{
			"cores":              {Usage: 10, Limit: 100},
			"lowPriorityCores":   {Usage: 0, Limit: 8},
			"standardDSv5Family": {Usage: 10, Limit: 50},
			"standardESv5Family": {Usage: 0, Limit: 80},
		},
		ResourceIDs: []string{
			ResourceGroupID, NetworkID, DNSZoneID, IdentityID, ClusterID, ClusterID + "/agentPools/work",
		},
		AddressSpace: "10.16.0.0/16",
		Subnets: []Subnet{
			{Name: "nodes", AddressPrefix: "10.16.0.0/20"},
			{Name: "other", AddressPrefix: "10.16.16.0/27", HasRouteTable: true},
			{Name: "apps", AddressPrefix: "10.16.17.0/24", DelegatedService: "Microsoft.Web/serverFarms"},
		},
		RoleAssignments: []RoleAssignment{{Scope: NetworkID + "/subnets/nodes", RoleName: "network"}},
		RoleDefinitions: map[string]RoleDefinition{
			"network": {Actions: []string{"Microsoft.Network/*"}},
			"reader":  {Actions: []string{"*/read"}},
		},
		PageSize: 100,
	}
}

// StartServer serves the account until the test ends, and sets the provider's environment variables to the
// server's address and a valid client secret.
func (a *Account) StartServer(t testing.TB) *fakecloud.Server {
	server := fakecloud.Start(t, a)
	t.Setenv("ARM_METADATA_HOSTNAME", server.Listener.Addr().String())
	t.Setenv("ARM_SUBSCRIPTION_ID", SubscriptionID)
	t.Setenv("ARM_TENANT_ID", TenantID)
	t.Setenv("ARM_CLIENT_ID", ClientID)
	t.Setenv("ARM_CLIENT_SECRET", ClientSecret)
	return server
}
