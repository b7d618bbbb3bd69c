package eks

import (
	"slices"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
	"willapply/internal/live/aws"
	"willapply/internal/regexcache"
)

// liveRules contains the rules that query the AWS account.
var liveRules = slices.Concat(liveAccountRules, liveRoleRules, liveNetworkRules, liveClusterRules, liveQuotaRules)

var liveAccountRules = []query.Rule{
	allowedAccountRule,
}

var allowedAccountRule = query.Rule{
	Name:          "eks-account-not-allowed",
	ResourceTypes: []string{clusterType, nodeGroupType, fargateProfileType, addonType, roleType, subnetType, vpcType},
	IsLive:        true,
	FailsAt:       diag.Plan,
	Requirement:   "The provider refuses an account that is in forbidden_account_ids, or not in allowed_account_ids.",
	Remedy:        "Choose the credentials of the right account.",
	SourceURL:     "https://github.com/hashicorp/aws-sdk-go-base/blob/main/internal/config/config.go",
	ErrorMessages: []string{"AWS account ID not allowed"},
	Run:           checkAllowedAccount,
}

func checkAllowedAccount(resource query.Object) {
	provider := resource.Provider()
	hasAccountList := provider.Has("allowed_account_ids", "forbidden_account_ids")
	if !hasAccountList.IsTrue {
		return
	}
	identity, ok := queryAccount(resource, aws.Client.GetIdentity)
	if !ok || !identity.IsForbidden {
		return
	}
	// Only the first resource of each provider configuration gets the finding.
	if isReported := resource.HasDuplicateName(provider.AsValue()).IsTrue; !isReported {
		resource.ReportErrorIf("the credentials are those of the account "+identity.AccountID+", which $0 rules out",
			hasAccountList)
	}
}

// resolveIAMARN returns the IAM ARN in value, or "" if the ARN is unknown or malformed. It substitutes the
// partition and the account ID where they come from the aws_partition and aws_caller_identity data sources.
func resolveIAMARN(value query.Value) string {
	const (
		stringPlaceholder    = "\x00"
		characterPlaceholder = "\x01"
		accountIDLength      = 12
	)
	arn := value.AsPartialString().FillWildcards(stringPlaceholder, characterPlaceholder)
	replacePlaceholder := func(dataSourceType, placeholder string, formatReplacement func(aws.Identity) string) {
		dataSource := value.FindReferencedResource(dataSourceType)
		if !dataSource.IsResolved() || !strings.Contains(arn, placeholder) {
			return
		}
		if identity, ok := queryAccount(dataSource, aws.Client.GetIdentity); ok && identity.AccountID != "" {
			arn = strings.Replace(arn, placeholder, formatReplacement(identity), 1)
		}
	}
	replacePlaceholder("data.aws_partition", "arn:"+stringPlaceholder+":iam:",
		func(identity aws.Identity) string { return "arn:" + identity.Partition + ":iam:" })
	replacePlaceholder("data.aws_caller_identity", strings.Repeat(characterPlaceholder, accountIDLength),
		func(identity aws.Identity) string { return identity.AccountID })

	if !regexcache.MustCompile(`^arn:[-a-z]+:iam::\w+:\w+/[!-~]+$`).MatchString(arn) {
		return ""
	}
	return arn
}

// extractARNName returns the resource name in arn, without the path.
func extractARNName(arn string) string { return arn[strings.LastIndex(arn, "/")+1:] }

// classifyMissingObject classifies an object of resourceType that consumer requires and the account does not have.
// isMissing is false if the configuration may create an object with that name before consumer.
// Otherwise condition is the condition of the finding, which is empty if the failure is certain.
func classifyMissingObject(consumer query.Object, name, resourceType string) (condition string, isMissing bool) {
	candidates, isComplete := consumer.ListResources(resourceType)
	for _, candidate := range candidates {
		candidateName := candidate.Get("name")
		hasName := candidateName.Is(name).IsTrue
		switch {
		case hasName && !consumer.DependsOn(candidate):
			condition = "it is needed before " + candidate.Address() +
				" is created, which a reference or depends_on would prevent"
		case hasName || candidateName.MayEqual(name):
			return "", false
		}
	}
	opaqueResources, _ := consumer.ListResources("aws_cloudformation_stack", "null_resource", "terraform_data")
	if condition == "" && (!isComplete || slices.ContainsFunc(opaqueResources, consumer.DependsOn)) {
		condition = "nothing else in the run creates it"
	}
	return condition, true
}
