package signature

import "slices"

const (
	engineSourceURL = "https://github.com/opentofu/opentofu/blob/main/internal/"
	hclSourceURL    = "https://github.com/hashicorp/hcl/blob/v2.25.0/"
	sdkSourceURL    = "https://github.com/hashicorp/terraform-plugin-sdk/blob/v2.41.1/helper/"
)

var engineSignatures = slices.Concat(
	engineRunSignatures,
	engineLanguageSignatures,
	engineCommandSignatures,
	engineSyntaxSignatures,
	engineHostSignatures,
	engineFallbackSignatures,
)
