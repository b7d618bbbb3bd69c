package eks

import (
	"fmt"
	"strings"

	"willapply/internal/analysis/query"
)

var policyRules = []query.Rule{
	policyStatementsRule,
	policySizeRule,
	managedPolicyPathRule,
	tagFormatRule,
}

var policyStatementsRule = query.Rule{
	Name:          "eks-policy-shape",
	ResourceTypes: []string{roleType, "aws_iam_policy", "aws_iam_role_policy"},
	Requirement: "A trust policy names principals and no resources, and a policy of permissions the reverse. Each " +
		"Sid is unique, and holds only letters and digits.",
	Remedy:    "Mend the statement.",
	SourceURL: "https://github.com/terraform-aws-modules/terraform-aws-iam/issues/603",
	ErrorMessages: []string{
		"Has prohibited field Resource",
		"Policy document should not specify a principal",
		"Policy statement must contain resources",
		"Statement IDs (SID)",
	},
	Run: checkPolicyStatements,
}

func checkPolicyStatements(resource query.Object) {
	policy := resource.Get("assume_role_policy", "policy")
	policyEvidence := query.NewCondition(true, policy)
	statements, _ := policy.ParseStatements()
	for _, statement := range statements {
		if resource.Type() == roleType {
			resource.ReportErrorIf("a trust policy names a resource",
				statement.Resources.Any(query.Value.IsSet), policyEvidence)
		} else {
			resource.ReportErrorIf("a statement has no resources", statement.HasNoResource, policyEvidence)
			resource.ReportErrorIf("a policy of permissions names a principal",
				statement.Principal.IsSet(), policyEvidence)
		}
		resource.ReportErrorIf("$1 is not a valid Sid",
			statement.Sid.ViolatesFormat(query.StringFormat{Pattern: "[A-Za-z0-9]*"}))
		resource.ReportErrorIf("the Sid $1 is given twice",
			resource.HasDuplicateName(statement.Sid, resource.AsValue()))
	}
}

var policySizeRule = query.Rule{
	Name:          "eks-policy-size",
	ResourceTypes: []string{"aws_iam_policy"},
	Requirement:   "A managed policy holds at most 6,144 characters, apart from white space.",
	Remedy:        "Split it, or make it an inline policy of the role.",
	SourceURL:     moduleRepositoryURL + "issues/3512",
	ErrorMessages: []string{"Cannot exceed quota for PolicySize"},
	Run:           checkPolicySize,
}

func checkPolicySize(policy query.Object) {
	const maxLength = 6144
	document := policy.Get("policy")
	if len(document.AsString()) <= maxLength {
		return
	}
	length := len(strings.Join(strings.Fields(document.AsString()), "")) // IAM does not count whitespace.
	policy.ReportErrorIf(fmt.Sprintf("the policy has %d characters", length),
		query.NewCondition(length > maxLength, document))
}

var managedPolicyPathRule = query.Rule{
	Name:          "eks-managed-policy-path",
	ResourceTypes: []string{"aws_iam_role_policy_attachment"},
	Requirement: "The policies of the CSI drivers lie under service-role/, those of clusters and nodes do not, " +
		"and those under aws-service-role/ cannot be attached.",
	Remedy:    "Take the ARN from the data source aws_iam_policy.",
	SourceURL: "https://github.com/terraform-aws-modules/terraform-aws-iam/issues/285",
	ErrorMessages: []string{
		"does not exist or is not attachable",
		"Cannot attach a Service Role Policy to a Customer Role",
	},
	Run: checkManagedPolicyPath,
}

func checkManagedPolicyPath(attachment query.Object) {
	const invalidARNPattern = `::aws:policy/(Amazon(EBS|EFS)CSIDriverPolicy$|aws-service-role/|` +
		`service-role/AmazonEKS(ClusterPolicy|WorkerNodePolicy|_CNI_Policy)$|` +
		`AmazonEKS_CNI_IPv6_Policy$|AmazonEKSCNIPolicy$)`
	attachment.ReportErrorIf("$1 is not a policy that can be attached",
		attachment.Get("policy_arn").AlwaysMatches(invalidARNPattern))
}

var tagFormatRule = query.Rule{
	Name:          "eks-tag-form",
	ResourceTypes: []string{roleType, "aws_iam_policy", "aws_iam_openid_connect_provider"},
	Requirement:   "IAM's tags hold only letters, digits, spaces and _.:/=+-@, which is less than EC2 takes.",
	Remedy:        "Remove the other characters, such as commas and brackets.",
	SourceURL:     "https://github.com/juspay/hyperswitch-suite/pull/323",
	ErrorMessages: []string{"member.value' failed to satisfy constraint", "member.key' failed to satisfy constraint"},
	Run:           checkTagFormat,
}

func checkTagFormat(resource query.Object) {
	resourceTags := resource.Get("tags")
	effectiveTags := resourceTags.KnownEntries()
	for _, defaultTag := range resource.Provider().Get("default_tags.tags").KnownEntries() {
		if resourceTags.Get(defaultTag.Key.AsString()).IsAbsent().IsTrue {
			effectiveTags = append(effectiveTags, defaultTag)
		}
	}
	format := query.StringFormat{Pattern: `[\p{L}\p{Z}\p{N}_.:/=+\-@]*`}
	resource.ReportMalformedEntries("tag", effectiveTags, format.WithMaxLength(128), format.WithMaxLength(256))
}
