package signature

import "slices"

const (
	gkeProviderIssuesURL = "https://github.com/hashicorp/terraform-provider-google/issues/"
	gkeModuleIssuesURL   = "https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/issues/"
	// gkeBadRequestPattern matches the start of an HTTP 400 response from a Google API.
	gkeBadRequestPattern = `googleapi: Error 400`
)

var gkeSignatures = slices.Concat(
	gkeAccessSignatures,
	gkeNodeSignatures,
	gkeSettingSignatures,
	gkeNetworkSignatures,
	gkeLifecycleSignatures,
	gkeFallbackSignatures,
)
