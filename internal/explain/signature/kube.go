package signature

import "slices"

const (
	kubeIssuesURL = "https://github.com/hashicorp/terraform-provider-kubernetes/issues/"
	kubeSourceURL = "https://github.com/hashicorp/terraform-provider-kubernetes/blob/main/"
	helmIssuesURL = "https://github.com/hashicorp/terraform-provider-helm/issues/"
	helmSourceURL = "https://github.com/helm/helm/blob/main/pkg/"
)

// Shared subpatterns. A resource type between addressPrefixPattern and addressSuffixPattern matches only in the address
// of the error, never in a module name.
const (
	addressPrefixPattern    = `(?:^| with )(?:\S+\.)?`
	addressSuffixPattern    = `\.[\w-]+(?:\[[^\]]*\])?(?:$|:)`
	inClusterAddressPattern = addressPrefixPattern + `(?:kubernetes|helm|kubectl)_\w+` + addressSuffixPattern
	apiServerRequestPattern = `Kubernetes cluster unreachable|kubernetes rest client|https?://[^/ ]+/(?:api/v1/(?:namespaces|nodes|persistentvolumes)|apis/[\w.]+/v\d|apis?(?:\?timeout|")|version(?:\?timeout|"))`
	apiServerHostPattern    = `https?://(?P<host>[^/ "]+)`
	waitTimeoutPattern      = `context deadline exceeded|timed out waiting for the condition|would exceed context deadline`
)

var kubeSignatures = slices.Concat(kubeConnectionSignatures, kubeObjectSignatures, kubeFallbackSignatures)
