package cloudmeta

import "cmp"

// ServiceRole is a RAM role that ACK assumes in an account.
type ServiceRole struct {
	Name string
	// RequiredBy lists the add-ons and features that ACK is known to reject without the role.
	RequiredBy []string
	// UsedBy lists the other add-ons and features that use the role.
	UsedBy  []string
	service string
}

// Service returns the principal that the role trusts.
func (r ServiceRole) Service() string { return cmp.Or(r.service, "cs.aliyuncs.com") }

// Policy returns the system policy that is attached to the role.
func (r ServiceRole) Policy() string { return r.Name + "Policy" }

// The kinds of cluster, and the features of a cluster or a pool, that need a role.
const (
	Dedicated  = "a dedicated cluster"
	Edge       = "an edge cluster"
	Lingjun    = "a Lingjun cluster"
	Managed    = "a managed cluster"
	Serverless = "a serverless cluster"

	Audit      = "the audit log of a managed cluster"
	Encryption = "the encryption of secrets"

	AnyPool     = "a node pool"
	Autoscaling = "a pool that scales itself"
	Management  = "a managed pool"
	DesiredSize = "a pool with a desired size"
)

// ACKDefaultRole is the role with which ACK creates the resources of every cluster.
const ACKDefaultRole = "AliyunCSDefaultRole"

// ACKRoles is based on Alibaba Cloud's page "ACK roles" and, for add-ons, on
// github.com/AliyunContainerService/ack-ram-tool.
// A role is required where an error code is named after it, in ACK's FAQ on authorization or in users' reports.
var ACKRoles = []ServiceRole{
	{Name: ACKDefaultRole, RequiredBy: []string{Managed, Dedicated, Edge, Serverless}},
	{Name: "AliyunCSManagedKubernetesRole", RequiredBy: []string{Managed, Edge}},
	{Name: "AliyunCSServerlessKubernetesRole", UsedBy: []string{Serverless, Edge}},
	{
		Name:       "AliyunCSKubernetesAuditRole",
		RequiredBy: []string{Audit},
		UsedBy:     []string{Managed, Edge, Serverless},
	},
	{
		Name: "AliyunCSManagedNetworkRole",
		UsedBy: []string{
			"terway", "terway-eni", "terway-eniip", "terway-controlplane",
			Managed, Edge, Serverless,
		},
	},
	{
		Name: "AliyunCSManagedCsiRole",
		UsedBy: []string{
			"csi-plugin", "csi-provisioner", "flexvolume", "storage-operator", "alicloud-disk-controller",
			Managed, Edge, Serverless,
		},
	},
	{Name: "AliyunCSManagedCsiPluginRole", UsedBy: []string{"csi-plugin", Managed, Edge, Serverless}},
	{
		Name:   "AliyunCSManagedCsiProvisionerRole",
		UsedBy: []string{"csi-provisioner", "managed-csiprovisioner", Managed, Edge, Serverless},
	},
	{
		Name: "AliyunCSManagedLogRole",
		UsedBy: []string{
			"logtail-ds", "ack-node-problem-detector", "alicloud-monitor-controller",
			Managed, Edge, Serverless,
		},
	},
	{
		Name: "AliyunCSManagedCmsRole",
		UsedBy: []string{
			"metrics-server", "alicloud-monitor-controller", "ack-alibaba-cloud-metrics-adapter",
			Managed, Edge, Serverless,
		},
	},
	{
		Name: "AliyunCSManagedArmsRole",
		UsedBy: []string{
			"arms-cmonitor", "ack-onepilot", "alicloud-monitor-controller",
			Managed, Edge, Serverless,
		},
	},
	{
		Name:       "AliyunCSManagedAutoScalerRole",
		RequiredBy: []string{Autoscaling},
		UsedBy:     []string{"cluster-autoscaler", "ack-goatscaler"},
	},
	{
		Name:       "AliyunOOSLifecycleHook4CSRole",
		RequiredBy: []string{Autoscaling, DesiredSize},
		UsedBy:     []string{AnyPool},
		service:    "oos.aliyuncs.com",
	},
	{Name: "AliyunCSManagedNlcRole", UsedBy: []string{Management}},
	{Name: "AliyunCSManagedSecurityRole", RequiredBy: []string{Encryption}},
	{Name: "AliyunCSManagedEdgeRole", RequiredBy: []string{Edge}},
	{Name: "AliyunCSManagedNimitzRole", UsedBy: []string{Lingjun}},
	{Name: "AliyunCSManagedAcrRole", RequiredBy: []string{"aliyun-acr-credential-helper"}},
	{Name: "AliyunCSManagedCostRole", RequiredBy: []string{"ack-cost-exporter"}},
	{Name: "AliyunCSManagedBackupRestoreRole", UsedBy: []string{"migrate-controller"}},
}
