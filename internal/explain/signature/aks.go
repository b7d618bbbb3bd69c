package signature

import "slices"

const (
	aksErrorPagesURL     = "https://github.com/MicrosoftDocs/SupportArticles-docs/blob/main/support/azure/azure-kubernetes/error-codes/"
	aksIssuesURL         = "https://github.com/hashicorp/terraform-provider-azurerm/issues/"
	aksProviderSourceURL = "https://github.com/hashicorp/terraform-provider-azurerm/blob/main/internal/"
	aksCommonErrorsURL   = "https://github.com/MicrosoftDocs/azure-docs/blob/main/articles/azure-resource-manager/troubleshooting/common-deployment-errors.md"
	aksSignInErrorsURL   = "https://github.com/MicrosoftDocs/entra-docs/blob/main/docs/identity-platform/reference-error-codes.md"

	// aksOriginPattern matches Azure errors. It disambiguates error codes that other services also use.
	aksOriginPattern = `\baz(urerm|api)_|autorest|containerservice\.|\(Subscription: |Resource Group( Name)?:? "|/subscriptions/|the Azure API|\bCode="\w*" Message="`
	// aksCodePrefixPattern matches the prefix of an error code in every format that azurerm and azapi print.
	aksCodePrefixPattern = `(?:\bCode=\\*"|with error: |"code\\*": ?\\*"|\b(?:Code|Status): "|ERROR CODE: )`
	// aksActivityLogCommand lists failed Azure operations with their causes.
	aksActivityLogCommand = "`az monitor activity-log list -g GROUP --status Failed --offset 1d`"
)

var aksSignatures = slices.Concat(
	aksAccessSignatures,
	aksNodeSignatures,
	aksNetworkSignatures,
	aksUpdateSignatures,
	aksNameSignatures,
	aksFallbackSignatures,
)
