package signature

import "willapply/internal/diag"

// eksProviderSignatures match errors related to the AWS provider and the EKS module.
var eksProviderSignatures = []Signature{
	{
		Name: "eks-module-before-provider-6",
		Patterns: []string{
			`Blocks of type "(?P<block>elastic_gpu_specifications|elastic_inference_accelerator)" are not expected here`,
		},
		Cause: "Version 6 of the aws provider removed {block} from launch templates, and this code, like the EKS " +
			"module before version 21, still has it.",
		Remedy: "Constrain the provider to \"~> 5.0\" in required_providers and run `terraform init -upgrade`, or " +
			"move to version 21 of the module, which renames its cluster_* variables. In your own code, delete the " +
			"block.",
		Rules:     []diag.Rule{"unsupported-argument", "version-skew"},
		SourceURL: eksModuleIssuesURL + "3407",
		Sample:    `Unsupported block type Blocks of type "elastic_gpu_specifications" are not expected here.`,
	},
	{
		Name: "eks-module-cluster-id-null",
		Patterns: []string{
			`The argument "(?:cluster_)?name" is required, but no definition was found`,
			`name = module\.[\w-]+\.cluster_id\b`,
			`aws_eks_`,
		},
		Cause:     "From version 19, the EKS module's output cluster_id is null except on an Outpost.",
		Remedy:    "Use its output cluster_name instead.",
		Rules:     []diag.Rule{"missing-argument"},
		SourceURL: "https://github.com/aws-ia/terraform-aws-eks-blueprints/issues/1743",
		Sample: `The argument "name" is required, but no definition was found. name = module.eks.cluster_id with ` +
			`data.aws_eks_cluster.this`,
	},
	{
		Name:     "eks-tags-changed-in-apply",
		Patterns: []string{`Provider produced inconsistent final plan`, `invalid new value for \W?\.tags_all`},
		Cause: "The aws provider planned tags_all without all the tags, because one in tags or default_tags was not " +
			"known until apply, such as a timestamp().",
		Remedy: "Use only values that are known in the plan: replace timestamp() with a variable, and keep the " +
			"attributes of resources out of default_tags. Versions of the provider before 5 fail more often in this " +
			"way. Unless the value changes in every run, a second apply passes.",
		Retry:     RetryMaybe,
		SourceURL: eksProviderIssuesURL + "19583",
		Sample: `Provider produced inconsistent final plan: provider "registry.terraform.io/hashicorp/aws" produced ` +
			`an invalid new value for .tags_all: new element "Name" has appeared.`,
	},
	{
		Name:      "eks-region-empty",
		Patterns:  []string{`lookup \w+\.\.amazonaws\.com`},
		Cause:     "No region is set, so the host name of the AWS service has a gap.",
		Remedy:    "Set region in the aws provider, or AWS_REGION.",
		SourceURL: "https://github.com/DataDog/managed-kubernetes-auditing-toolkit/issues/18",
		Sample:    `request send failed: dial tcp: lookup sts..amazonaws.com: no such host`,
	},
	{
		Name:     "eks-issuer-not-resolved",
		Patterns: []string{`lookup (?P<host>oidc\.eks\.[\w-]+\.amazonaws\.com)\b[^"]{0,60}no such host`},
		Cause: "This machine cannot resolve {host}, the cluster's OIDC issuer. Inside a VPC, an interface endpoint " +
			"for EKS with private DNS can hide that name.",
		Remedy: "Run from outside that VPC, or forward the name to a public resolver. With Pod Identity instead of " +
			"IRSA, enable_irsa = false in the EKS module avoids the look-up.",
		SourceURL: eksModuleIssuesURL + "2992",
		Sample:    `dial tcp: lookup oidc.eks.eu-west-1.amazonaws.com on 10.0.0.2:53: no such host`,
	},
}
