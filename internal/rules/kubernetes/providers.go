package kubernetes

import (
	"encoding/base64"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
	"willapply/internal/schema"
)

const providerDocsURL = "https://github.com/hashicorp/terraform-provider-kubernetes/blob/main/docs/index.md"

var (
	providerTypes = []string{"provider.kubernetes", "provider.helm", "provider.kubectl"}
	clusterTypes  = []string{"aws_eks_cluster", "azurerm_kubernetes_cluster", "google_container_cluster"}
	// credentialSourceTypes lists the resources and data sources that export a cluster's certificates in base64.
	credentialSourceTypes = append(
		[]string{"data.aws_eks_cluster", "data.azurerm_kubernetes_cluster", "data.google_container_cluster"},
		clusterTypes...)
)

// getConnectionArgument returns the argument key of provider. The helm provider nests it under kubernetes.
func getConnectionArgument(provider query.Object, key schema.Key) query.Value {
	return provider.Get(key, "kubernetes."+key)
}

var providerRules = []query.Rule{
	certificateEncodingRule,
	execAPIVersionRule,
	execCommandRule,
	tokenExpiryRule,
}

var certificateEncodingRule = query.Rule{
	Name:          "k8s-certificate-encoded",
	ResourceTypes: providerTypes,
	Requirement:   "The providers take certificates and keys as PEM text, and the clouds hand them out in base64.",
	Remedy:        "Wrap it in base64decode().",
	SourceURL:     providerDocsURL,
	ErrorMessages: []string{
		"unable to parse bytes as PEM block",
		"is not a valid PEM encoded certificate",
		"failed to find any PEM data",
	},
	Run: checkCertificateEncoding,
}

func checkCertificateEncoding(provider query.Object) {
	for _, key := range []schema.Key{"cluster_ca_certificate", "client_certificate", "client_key"} {
		provider.ReportErrorIf(string(key)+" is still in base64", isBase64PEM(getConnectionArgument(provider, key)))
	}
}

// isBase64PEM is true if value is a base64-encoded PEM block, or an attribute of a cluster's nested block.
func isBase64PEM(value query.Value) query.Condition {
	if value.FindResource(credentialSourceTypes...).IsResolved() {
		return query.NewCondition(strings.Contains(value.ComputedAttributeName(), "["), value)
	}
	return value.Satisfies(func(encoded string) bool {
		decoded, _ := base64.StdEncoding.DecodeString(encoded)
		return strings.HasPrefix(string(decoded), "-----BEGIN")
	})
}

// v1alpha1RemovalVersions maps a provider to the constraint on its versions that reject the v1alpha1 exec API.
var v1alpha1RemovalVersions = map[string]string{"provider.kubernetes": ">= 2.17", "provider.helm": ">= 2.9"}

var execAPIVersionRule = query.Rule{
	Name:          "k8s-exec-version",
	ResourceTypes: providerTypes,
	Requirement:   "The credential plug-ins of the clouds, and clients from Kubernetes 1.24, no longer speak v1alpha1.",
	Remedy:        `Set api_version = "client.authentication.k8s.io/v1beta1".`,
	SourceURL:     "https://github.com/hashicorp/terraform-provider-kubernetes/blob/main/kubernetes/provider.go",
	ErrorMessages: []string{`invalid apiVersion "client.authentication.k8s.io/v1alpha1"`},
	Run:           checkExecAPIVersion,
}

func checkExecAPIVersion(provider query.Object) {
	condition := ""
	if constraint, ok := v1alpha1RemovalVersions[provider.Type()]; !ok || !provider.HasProviderVersion(constraint) {
		condition = "the provider or the plug-in is from 2022 or later"
	}
	provider.ReportWarningIf(condition, "$1 is no longer spoken",
		getConnectionArgument(provider, "exec.api_version").Is("client.authentication.k8s.io/v1alpha1"))
}

var execCommandRule = query.Rule{
	Name:          "k8s-exec-program",
	ResourceTypes: providerTypes,
	OnlyIf:        diag.SameMachineCondition,
	Requirement:   "The program that exec names must be installed where the engine runs.",
	Remedy:        "Install it, or give the provider a token.",
	SourceURL:     providerDocsURL,
	ErrorMessages: []string{"getting credentials: exec: executable"},
	Run:           checkExecCommand,
}

func checkExecCommand(provider query.Object) {
	provider.ReportErrorIf("the program $1 is not on PATH",
		getConnectionArgument(provider, "exec.command").IsMissingExecutable())
}

var tokenExpiryRule = query.Rule{
	Name:          "k8s-token-expires",
	ResourceTypes: providerTypes,
	OnlyIf:        "more than 15 minutes pass from the plan until the provider is done",
	Requirement: "An EKS token lasts 15 minutes, and creating a cluster takes about as long. A data source that " +
		"waits for nothing is read while planning.",
	Remedy:        "Use exec with aws eks get-token, or give the data source a depends_on for the cluster.",
	SourceURL:     providerDocsURL,
	ErrorMessages: []string{"Unauthorized", "the server has asked for the client to provide credentials"},
	Run:           checkTokenExpiry,
}

func checkTokenExpiry(provider query.Object) {
	token := getConnectionArgument(provider, "token")
	tokenSource := token.FindResource("data.aws_eks_cluster_auth")
	isIssuedDuringPlan := tokenSource.IsResolved() && tokenSource.IsReadWhilePlanning()
	if !isIssuedDuringPlan || !getConnectionArgument(provider, "exec").IsAbsent().IsTrue {
		return
	}
	cluster := getConnectionArgument(provider, "host").FindResource("aws_eks_cluster")
	provider.ReportErrorIf("the token is made before the cluster is",
		query.NewCondition(true, tokenSource.Get("name").WithoutTrace(), token), cluster.WillBeCreated())
}
