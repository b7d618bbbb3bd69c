package signature

import "willapply/internal/diag"

// kubeFallbackSignatures match a whole error class, and apply only if no specific signature matches.
var kubeFallbackSignatures = []Signature{
	{
		Name: "k8s-object-invalid",
		Patterns: []string{
			`(?P<object>[\w.]+ "[^"]+") is invalid: \[?(?P<field>[^ :]+): (?:Invalid|Required|Unsupported|Duplicate|Forbidden|Not found|Too long)`,
		},
		Cause: "The API server refuses {field} of {object}.",
		Remedy: "Correct that field in the resource, the manifest or the chart's values, by the demand that follows " +
			"it in the message. `kubectl explain` describes each field.",
		IsFallback: true,
		SourceURL:  helmIssuesURL + "526",
		Sample:     `Service "web" is invalid: spec.sessionAffinity: Unsupported value: "Sticky"`,
	},
	{
		Name:     "k8s-path-unserved",
		Patterns: []string{`the server could not find the requested resource`},
		Cause: "The server answered 404 for this kind of object. Either the cluster does not serve that API version, " +
			"or host leads to something other than its API server.",
		Remedy: "Compare with `kubectl api-resources`, and use the provider release and _v1 type that fit the " +
			"cluster. If even namespaces fail, check host (scheme, port, no extra path) and any proxy: " +
			"a provider without settings calls localhost.",
		IsFallback: true,
		SourceURL:  kubeIssuesURL + "790",
		Sample:     `the server could not find the requested resource (post namespaces)`,
	},
	{
		Name:     "k8s-object-missing",
		Patterns: []string{`(?P<object>[\w.]+ "[^"]+") (?:not found|does not exist)`, inClusterAddressPattern},
		Cause:    "The cluster has no {object}.",
		Remedy: "Check its name and namespace, and that the provider points at the cluster you mean. " +
			"If something else makes it, depend on that. A token Secret is deleted at once if its service account is " +
			"not in the same namespace.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  kubeIssuesURL + "1879",
		Sample:     `secrets "web" not found with kubernetes_secret.web`,
	},
	{
		Name:     "helm-uninstall-failed",
		Patterns: []string{`uninstallation completed with \d+ error|failed to delete release`},
		Cause:    "Helm could not remove all objects of the release.",
		Remedy: "Look at what is left in the namespace, and at its finalizers. Their controller, its CRDs and the " +
			"nodes must outlive the release: say so with depends_on. `helm uninstall --debug` shows each step.",
		Retry:      RetryMaybe,
		IsFallback: true,
		Rules:      []diag.Rule{"stranded-object"},
		SourceURL:  helmSourceURL + "action/uninstall.go",
		Sample:     `failed to delete release: web`,
	},
	{
		Name:     "k8s-wait-timed-out",
		Patterns: []string{`timed out waiting for the condition`},
		Cause: "A wait for Kubernetes objects ran out, typically that of a helm_release whose pods did not become " +
			"ready. The message does not say which.",
		Remedy: "The last \"Still creating\" or \"Still modifying\" lines name the resource. " +
			"Read `kubectl get pods -A` and the events of those that are not ready: scheduling, image, crash or " +
			"probe. Raise the timeout only if it is merely slow.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  helmIssuesURL + "472",
		Sample:     `timed out waiting for the condition`,
	},
	{
		Name: "k8s-unreachable",
		Patterns: []string{
			`Kubernetes cluster unreachable|failed to create kubernetes rest client|Failed to get RESTMapper client|Invalid configuration for API client`,
		},
		Cause: "The provider could not open a session with the API server. Any reason that it was given ends the " +
			"message.",
		Remedy: "Try `kubectl version` with the same host and credentials from this machine. " +
			"Check that the cluster exists and runs, and that this run does not replace it; " +
			"if so, apply it first with -target.",
		Retry:      RetryMaybe,
		IsFallback: true,
		Rules:      []diag.Rule{"unreachable-cluster"},
		SourceURL:  "https://github.com/rancher/tf-rancher-up/issues/157",
		Sample:     `Kubernetes cluster unreachable`,
	},
}
