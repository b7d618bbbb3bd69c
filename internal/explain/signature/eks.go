package signature

import "slices"

const (
	eksModuleIssuesURL   = "https://github.com/terraform-aws-modules/terraform-aws-eks/issues/"
	eksProviderIssuesURL = "https://github.com/hashicorp/terraform-provider-aws/issues/"
	eksHealthCodesURL    = "https://docs.aws.amazon.com/eks/latest/APIReference/API_Issue.html"
	eksEC2CodesURL       = "https://docs.aws.amazon.com/AWSEC2/latest/APIReference/errors-overview.html"
)

// Patterns shared by several signatures.
const (
	eksNodeGroupPattern   = `EKS Node Group \((?P<cluster>[\w-]+):(?P<pool>[\w-]+)\)`
	eksAddonPattern       = `EKS Add-On \((?P<cluster>[\w-]+):(?P<addon>[\w-]+)\)`
	eksAccessEntryPattern = `EKS Access Entry \((?P<cluster>[\w-]+):(?P<principal>arn:[^\s)]+)\)`
	eksClusterPattern     = `EKS Cluster \((?P<cluster>[\w-]+)\)`
	// eksOriginPattern matches AWS responses. It disambiguates error codes that other clouds also use.
	eksOriginPattern      = `status code: \d+, request id|RespMetadata|https response error StatusCode|\bapi error \w|\baws_\w+\.|\bEKS\b`
	eksTimeoutPattern     = `timeout while waiting for (?:state to become|resource to be gone)|context deadline exceeded`
	eksFailedStatePattern = `unexpected state '\w*(?:FAILED|DEGRADED|Cancelled)'|(?:CREATE|DELETE|UPDATE)_FAILED|\bstatus \(?Failed\b`
	eksHealthIssuePattern = `(?:last error|occurred):.*?\b(?P<code>(?:Ec2|Iam|Asg|AutoScaling|Kms|K8s|Node|Cluster|Instance|Admission|Internal|Unsupported|Configuration)[a-z0-9]+): `
	eksCallerPattern      = `User: (?P<caller>arn:aws\S+)`
	eksActionPattern      = `not authorized to perform: (?P<action>[\w-]+:\w+)`
)

var eksSignatures = slices.Concat(
	eksAccessSignatures,
	eksNodeSignatures,
	eksClusterSignatures,
	eksNameSignatures,
	eksProviderSignatures,
	eksFallbackSignatures,
)
