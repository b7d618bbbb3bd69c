package cloudmeta

import "willapply/internal/schema"

// SkipValidationVariables maps a provider name to the environment variable that, if "true", disables the
// provider's value constraints.
var SkipValidationVariables = map[string]string{"alicloud": "TF_SKIP_RESOURCE_SCHEMA_VALIDATION"}

// OutputPathArguments maps each data source type that writes a local file to the argument with the file's path.
var OutputPathArguments = map[string]string{"archive_file": "output_path"}

// DeletionProtectionKey is the attribute with which providers block the deletion of an object.
const DeletionProtectionKey schema.Key = "deletion_protection"

// NonNullAttributes lists the computed attributes that are never null after apply.
var NonNullAttributes = []string{"id", "arn", "self_link"}

// IdentifierSuffixPattern matches the traversal of a computed attribute that is never empty, such as ".vpc_id".
const IdentifierSuffixPattern = `[._](id|arn|name|self_link|email|value)$`

// SecondaryRanges maps a subnet type to its blocks of secondary ranges and to the range argument in each block.
var SecondaryRanges = map[string]struct{ Block, Argument schema.Key }{
	"google_compute_subnetwork": {Block: "secondary_ip_range", Argument: "ip_cidr_range"},
}

// PolicyDocumentType is the data source that renders statement blocks as a JSON policy.
const PolicyDocumentType = "data.aws_iam_policy_document"

// ChinaPrincipalSuffix is an optional suffix of AWS service principals in the China partition.
const ChinaPrincipalSuffix = ".cn"

// Names that the providers of in-cluster objects use.
const (
	KubernetesTypePrefix = "kubernetes_"
	HelmReleaseType      = "helm_release"
	// ClusterHostKey is the API server's address in the kubernetes and kubectl providers.
	ClusterHostKey schema.Key = "host"
	// HelmClusterHostKey is the API server's address in the helm provider.
	HelmClusterHostKey schema.Key = "kubernetes.host"
)
