// Package eks contains the rules for Amazon EKS and the related EC2, VPC and IAM resources.
package eks

import (
	"embed"
	"slices"

	"willapply/internal/analysis/query"
)

//go:embed examples
var examples embed.FS

// Rules contains every EKS rule, in the order of the generated documentation.
var Rules = query.RuleSet{
	Title:    "EKS",
	Rules:    slices.Concat(networkRules, clusterRules, nodeGroupRules, accessRules, roleRules, policyRules, liveRules),
	Examples: examples,
}

const (
	userGuideURL          = "https://docs.aws.amazon.com/eks/latest/userguide/"
	apiReferenceURL       = "https://docs.aws.amazon.com/eks/latest/APIReference/"
	providerRepositoryURL = "https://github.com/hashicorp/terraform-provider-aws/"
	moduleRepositoryURL   = "https://github.com/terraform-aws-modules/terraform-aws-eks/"
)

const (
	clusterType          = "aws_eks_cluster"
	nodeGroupType        = "aws_eks_node_group"
	fargateProfileType   = "aws_eks_fargate_profile"
	addonType            = "aws_eks_addon"
	accessEntryType      = "aws_eks_access_entry"
	podIdentityType      = "aws_eks_pod_identity_association"
	vpcType              = "aws_vpc"
	subnetType           = "aws_subnet"
	roleType             = "aws_iam_role"
	policyAttachmentType = "aws_iam_role_policy_attachment"
)

var (
	clusterTypes   = []string{clusterType}
	nodeGroupTypes = []string{nodeGroupType}
)

// findCluster returns resource if it is a cluster, and otherwise the cluster that its cluster_name references.
func findCluster(resource query.Object) query.Object {
	if resource.Type() == clusterType {
		return resource
	}
	return resource.FollowReference("cluster_name", clusterType)
}

// isRegional is true if cluster runs in an AWS region and not on an Outpost.
func isRegional(cluster query.Object) query.Condition { return cluster.IsUnset("outpost_config") }

// usesConfigMapMode is true if cluster authenticates principals only through the aws-auth config map.
func usesConfigMapMode(cluster query.Object) query.Condition {
	return cluster.Get("access_config.authentication_mode").WithDefault("CONFIG_MAP").Is("CONFIG_MAP")
}
