package signature

import (
	"slices"

	"willapply/internal/diag"
)

const (
	// ackOriginPattern matches the provider name or an SDK error format of Alibaba Cloud. It disambiguates error codes
	// that other clouds also use.
	ackOriginPattern = `alicloud|Aliyun API Error|alibaba-cloud-sdk|SDK\.ServerError|&common\.Error|\bSDKError:`
	// ackRoleRemedy explains how to grant a service role. Each signature appends the policy name.
	ackRoleRemedy = `Grant it once for the account: open the message's link, if it has one, as an administrator. ` +
		`Or declare an alicloud_ram_role that trusts cs.aliyuncs.com and an alicloud_ram_role_policy_attachment ` +
		`(policy_type = "System"), with a depends_on to that. ` + "`willapply check --live` prints the code for " +
		"missing roles. The policy is "

	ackGuideURL          = "https://www.alibabacloud.com/help/en/ack/ack-managed-and-ack-dedicated/user-guide/"
	ackAuthFAQURL        = ackGuideURL + "faq-about-authorization-management"
	ackScalingGuideURL   = ackGuideURL + "scale-a-node-pool"
	ackIssuesURL         = "https://github.com/aliyun/terraform-provider-alicloud/issues/"
	ackProviderSourceURL = "https://github.com/aliyun/terraform-provider-alicloud/blob/master/alicloud/"
	ackDocsURL           = "https://github.com/aliyun/terraform-provider-alicloud/blob/master/website/docs/r/"
	ackECSReferenceURL   = "https://github.com/AlibabaCloudDocs/ecs/blob/master/intl.en-US/API%20Reference/"
	ackRunInstancesURL   = ackECSReferenceURL + "Instances/RunInstances.md"
	ackNATReferenceURL   = "https://github.com/AlibabaCloudDocs/nat/blob/master/intl.en-US/API%20reference/"
)

var ackRoleRules = []diag.Rule{diag.AccountPrerequisite, "ack-service-roles"}

var ackSignatures = slices.Concat(
	ackRoleSignatures,
	ackAccountSignatures,
	ackClusterSignatures,
	ackNodeSignatures,
	ackDestroySignatures,
	ackFallbackSignatures,
)
