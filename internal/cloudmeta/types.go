// Package cloudmeta contains static tables about the resource types of the supported clouds.
package cloudmeta

import (
	"strings"

	"willapply/internal/schema"
)

// Role is the function of a resource in a Kubernetes cluster.
type Role uint8

// The roles that rules distinguish.
const (
	Other Role = iota
	Cluster
	Pool
	Access // grants access to the cluster
)

// Type describes a resource type for the rules. A key is empty if the type has no such argument.
type Type struct {
	Role Role
	// Name must be unique among the objects that have equal values for the arguments in Scope.
	Name  schema.Key
	Scope []schema.Key

	// Version is the requested Kubernetes version, and RunningVersion the version that the state records.
	Version, RunningVersion schema.Key
	// VersionIsMinimum is true if the provider ignores a version below the running one.
	VersionIsMinimum bool
	// HasAutoUpgrade is true if the cloud can upgrade the cluster automatically.
	HasAutoUpgrade bool
	// LastEvenOnlyMinor is the minor version up to which the cloud offered only even minor versions.
	LastEvenOnlyMinor int
	// SkipRejectionCondition and DowngradeRejectionCondition are the conditions under which the cloud rejects
	// a skipped minor version and a downgrade. They are empty if it always does.
	SkipRejectionCondition, DowngradeRejectionCondition string

	// Cluster is the argument of a node pool that references its cluster.
	Cluster              schema.Key
	MinSize, DesiredSize schema.Key
}

type keys = []schema.Key

var ackCluster = Type{
	Role: Cluster, Name: "name", Version: "version", RunningVersion: "version",
	HasAutoUpgrade: true, LastEvenOnlyMinor: 30,
}

// Types maps resource types to their descriptions.
var Types = map[string]Type{
	"google_container_cluster": {
		Role: Cluster, Name: "name", Scope: keys{"project", "location"},
		Version: "min_master_version", RunningVersion: "master_version", VersionIsMinimum: true, HasAutoUpgrade: true,
	},
	"google_container_node_pool": {
		Role: Pool, Name: "name", Scope: keys{"project", "location", "cluster"}, Version: "version", Cluster: "cluster",
	},
	"google_service_account":    {Name: "account_id", Scope: keys{"project"}},
	"google_compute_network":    {Name: "name", Scope: keys{"project"}},
	"google_compute_subnetwork": {Name: "name", Scope: keys{"project", "region"}},

	"aws_eks_cluster": {
		Role: Cluster, Name: "name", Scope: keys{"region"}, Version: "version", RunningVersion: "version",
		// https://docs.aws.amazon.com/eks/latest/userguide/rollback-cluster.html
		DowngradeRejectionCondition: "the cluster was not upgraded in the last 7 days",
	},
	"aws_eks_node_group": {
		Role: Pool, Name: "node_group_name", Scope: keys{"region", "cluster_name"},
		Version: "version", Cluster: "cluster_name",
		MinSize: "scaling_config.min_size", DesiredSize: "scaling_config.desired_size",
	},
	"aws_eks_access_entry":              {Role: Access},
	"aws_eks_access_policy_association": {Role: Access},
	"aws_iam_role":                      {Name: "name"},
	"aws_launch_template":               {Name: "name", Scope: keys{"region"}},
	"aws_security_group":                {Name: "name", Scope: keys{"vpc_id"}},

	"azurerm_kubernetes_cluster": {
		Role: Cluster, Name: "name", Scope: keys{"resource_group_name"},
		Version: "kubernetes_version", RunningVersion: "kubernetes_version",
		HasAutoUpgrade: true, SkipRejectionCondition: "the cluster's version is supported and has no long-term support",
	},
	"azurerm_kubernetes_cluster_node_pool": {
		Role: Pool, Name: "name", Scope: keys{"kubernetes_cluster_id"},
		Version: "orchestrator_version", Cluster: "kubernetes_cluster_id",
	},

	"alicloud_cs_managed_kubernetes":    ackCluster,
	"alicloud_cs_kubernetes":            ackCluster,
	"alicloud_cs_serverless_kubernetes": ackCluster,
	"alicloud_cs_kubernetes_node_pool": {
		Role: Pool, Name: "node_pool_name", Scope: keys{"cluster_id"}, Cluster: "cluster_id",
	},
}

// IsCluster reports whether address, which has no instance key, is the address of a cluster resource.
func IsCluster(address string) bool {
	steps := strings.Split(address, ".")
	return len(steps) > 1 && Types[steps[len(steps)-2]].Role == Cluster
}
