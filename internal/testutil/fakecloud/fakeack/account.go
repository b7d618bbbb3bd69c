package fakeack

import (
	"fmt"
	"strings"
)

// Region is the region of the accounts that NewAccount returns.
const Region = "cn-hangzhou"

// Account is the state of one account. All objects except Roles and Clusters are in Region.
type Account struct {
	ID, Region           string
	AccessKey, SecretKey string
	// Roles is keyed by role name. The access key of any account, or OIDCToken, can assume each role.
	Roles     map[string]*Role
	OIDCToken string

	Zones     []string
	VPCs      []VPC
	VSwitches []VSwitch

	NATGateways []NATGateway
	EIPs        []EIP
	SNATEntries []SNATEntry

	InstanceTypes []InstanceType
	KeyPairs      []string

	Clusters []Cluster
	Versions []Version
	Quota    Quota
}

// Role is a RAM role.
type Role struct {
	TrustPolicy string
	Policies    []Policy
}

// Policy is a policy attachment of a role. PolicyType is System or Custom.
type Policy struct{ PolicyName, PolicyType string }

// VPC is a virtual private cloud. IPv6CIDR is empty if IPv6 is disabled.
type VPC struct {
	ID, Name, CIDR, IPv6CIDR string
	SecondaryCIDRs           []string
	Tags                     map[string]string
}

// VSwitch is a subnet of a VPC.
type VSwitch struct {
	ID, Name, VPCID, Zone, CIDR string
	Tags                        map[string]string
}

// NATGateway is an enhanced NAT gateway with one SNAT table.
type NATGateway struct{ ID, VPCID, VSwitchID, SNATTableID string }

// EIP is an elastic IP address. InstanceID is empty if the address is not associated.
type EIP struct{ ID, Name, Address, InstanceID string }

// SNATEntry translates the outbound traffic of a vSwitch to a public address.
type SNATEntry struct{ ID, SNATTableID, VSwitchID, Address string }

// InstanceType is an ECS instance type.
type InstanceType struct {
	Name                                            string
	CPUCount, InterfaceCount, AddressesPerInterface int
	// StatusByZone contains the API's stock status, such as "Available", for each zone that offers the type.
	StatusByZone map[string]string
}

// Cluster is an ACK cluster.
type Cluster struct {
	ID      string `json:"cluster_id"`
	Name    string `json:"name"`
	Region  string `json:"region_id"`
	Type    string `json:"cluster_type"`
	Profile string `json:"profile"`
	Spec    string `json:"cluster_spec"`
	State   string `json:"state"`
}

// Version is a Kubernetes version that ACK supports.
type Version struct {
	Version     string `json:"version"`
	IsCreatable bool   `json:"creatable"`
}

// Quota contains the ACK limits of an account. MaxPools and MaxNodes apply to each cluster.
type Quota struct {
	MaxClusters           int `json:"cluster_quota"`
	MaxManagedClusters    int `json:"amk_cluster_quota"`
	MaxServerlessClusters int `json:"ask_cluster_quota"`
	MaxPools              int `json:"cluster_nodepool_quota"`
	MaxNodes              int `json:"node_quota"`
}

// serviceRoleNames deliberately duplicates cloudmeta.ACKRoles, so that a typo in either list fails a test.
const serviceRoleNames = `
AliyunCSDefaultRole AliyunCSManagedKubernetesRole AliyunCSServerlessKubernetesRole AliyunCSManagedNetworkRole
AliyunCSManagedCsiRole AliyunCSManagedCsiProvisionerRole AliyunCSManagedCsiPluginRole AliyunCSKubernetesAuditRole
AliyunCSManagedCmsRole AliyunCSManagedLogRole AliyunCSManagedArmsRole AliyunCISDefaultRole AliyunCSManagedAcrRole
AliyunCSManagedNlcRole AliyunCSManagedAutoScalerRole AliyunCSManagedSecurityRole AliyunCSManagedCostRole
AliyunCSManagedNimitzRole AliyunCSManagedBackupRestoreRole AliyunCSManagedEdgeRole`

// NewAccount returns an account with every service role, one VPC with two vSwitches, and no clusters.
func NewAccount(id string) *Account {
	const (
		zoneJ = Region + "-j"
		zoneK = Region + "-k"
	)
	account := &Account{
		ID:        id,
		Region:    Region,
		AccessKey: "key-of-" + id,
		SecretKey: "secret-of-" + id,
		OIDCToken: "secret-oidc-of-" + id,
		Roles: map[string]*Role{
			"AliyunOOSLifecycleHook4CSRole":   NewRole("oos.aliyuncs.com", "AliyunOOSLifecycleHook4CSRolePolicy"),
			"AliyunServiceRoleForAutoScaling": NewRole("ess.aliyuncs.com", "AliyunServiceRolePolicyForAutoScaling"),
			"AliyunServiceRoleForNatgw":       NewRole("nat.aliyuncs.com", "AliyunServiceRolePolicyForNatgw"),
		},
		Zones: []string{zoneJ, zoneK},
		VPCs:  []VPC{{ID: "vpc-a", Name: "shared", CIDR: "10.0.0.0/16"}},
		VSwitches: []VSwitch{
			{ID: "vsw-a", Name: "nodes-j", VPCID: "vpc-a", Zone: zoneJ, CIDR: "10.0.1.0/24"},
			{ID: "vsw-b", Name: "nodes-k", VPCID: "vpc-a", Zone: zoneK, CIDR: "10.0.2.0/24"},
		},
		InstanceTypes: []InstanceType{
			{"ecs.g7.xlarge", 4, 4, 15, map[string]string{zoneJ: "Available", zoneK: "Available"}},
			{"ecs.g6.large", 2, 2, 6, map[string]string{zoneJ: "Available", zoneK: "Available"}},
			{"ecs.g8y.xlarge", 4, 4, 15, map[string]string{zoneK: "Available"}},
		},
		KeyPairs: []string{"ops"},
		Versions: []Version{
			{Version: "1.36.2-aliyun.1", IsCreatable: true},
			{Version: "1.35.7-aliyun.1", IsCreatable: true},
			{Version: "1.34.10-aliyun.1", IsCreatable: true},
			{Version: "1.34.1-aliyun.1"},
		},
		Quota: Quota{MaxClusters: 50, MaxManagedClusters: 20, MaxServerlessClusters: 20, MaxPools: 20, MaxNodes: 100},
	}
	for name := range strings.FieldsSeq(serviceRoleNames) {
		account.Roles[name] = NewRole("cs.aliyuncs.com", name+"Policy")
	}
	return account
}

// NewRole returns a role that trusts service and has the system policies in policyNames.
func NewRole(service string, policyNames ...string) *Role {
	const trustPolicyTemplate = `{"Statement":[{"Action":"sts:AssumeRole","Effect":"Allow",` +
		`"Principal":{"Service":[%q]}}],"Version":"1"}`
	role := &Role{TrustPolicy: fmt.Sprintf(trustPolicyTemplate, service)}
	for _, name := range policyNames {
		role.Policies = append(role.Policies, Policy{PolicyName: name, PolicyType: "System"})
	}
	return role
}

// NewCluster returns a running managed cluster in Region.
func NewCluster(id, name, spec string) Cluster {
	return Cluster{
		ID:      id,
		Name:    name,
		Region:  Region,
		Type:    "ManagedKubernetes",
		Profile: "Default",
		Spec:    spec,
		State:   "running",
	}
}
