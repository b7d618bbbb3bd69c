// Package kubernetes contains the rules for Kubernetes objects, Helm releases and the providers that manage them.
package kubernetes

import (
	"embed"
	"slices"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
)

// The names of the rules that Analyzers report.
const (
	UnreachableCluster diag.Rule = "unreachable-cluster"
	StrandedObject     diag.Rule = "stranded-object"
)

//go:embed examples
var examples embed.FS

// Rules contains the rules for configurations that the API server, Helm or their providers reject.
var Rules = query.RuleSet{
	Title:    "Kubernetes and Helm",
	Rules:    slices.Concat(objectRules, podRules, serviceRules, helmRules, providerRules),
	Examples: examples,
}

const apiSourceURL = "https://github.com/kubernetes/api/blob/master/"

// IsInCluster reports whether the provider named providerName manages objects inside a cluster.
func IsInCluster(providerName string) bool {
	return providerName == "kubernetes" || providerName == "helm" || providerName == "kubectl"
}
