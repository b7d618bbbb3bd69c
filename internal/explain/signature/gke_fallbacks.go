package signature

import "willapply/internal/diag"

// gkeFallbackSignatures match a whole error class, and apply only if no specific signature matches.
var gkeFallbackSignatures = []Signature{
	{
		Name:     "gke-throttled",
		Patterns: []string{`googleapi: Error (429|403)`, `Error 429|rateLimitExceeded|RATE_LIMIT_EXCEEDED`},
		Cause:    "Google throttled the call: the project sent this API more requests than its quota allows.",
		Remedy: "Run again in a few minutes, with a lower -parallelism. If it recurs, split the state, or ask for " +
			"more of the quota that the message names.",
		Retry:      RetryLater,
		IsFallback: true,
		SourceURL:  gkeProviderIssuesURL + "8360",
		Sample:     `googleapi: Error 403: Quota exceeded for quota group 'ReadGroup', rateLimitExceeded`,
	},
	{
		Name:     "gke-denied",
		Patterns: []string{`googleapi: Error 403`},
		Cause: "Google denied the call. The caller, or a service account that the message names, lacks access; " +
			"or the id of the project or resource is wrong.",
		Remedy: "Check the project id and who the caller is: GOOGLE_CREDENTIALS, GOOGLE_APPLICATION_CREDENTIALS and " +
			"impersonate_service_account come before gcloud's login. The audit log names the missing permission. " +
			"A new grant takes a few minutes.",
		IsFallback: true,
		Rules:      []diag.Rule{diag.AccountPrerequisite},
		SourceURL:  "https://github.com/terraform-google-modules/terraform-example-foundation/issues/646",
		Sample:     `googleapi: Error 403: The caller does not have permission, forbidden`,
	},
	{
		Name: "gke-failed-without-reason",
		Patterns: []string{
			`GKE cluster: Failed to create cluster|(NodePool|Cluster) (\S+ )?was created in the error state|Not all instances running in IGM`,
		},
		Cause: "GKE accepted the request, but could not bring the cluster or its nodes up.",
		Remedy: "Read the reason with `gcloud container operations describe`, and `gcloud compute instance-groups " +
			"managed list-errors` for a pool. Usual ones are quota, capacity, a full pod range, a disabled node " +
			"service account and service agents without their roles. Mend it, and let the next apply replace what " +
			"failed.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  gkeProviderIssuesURL + "11431",
		Sample:     `Error waiting for creating GKE cluster: Failed to create cluster`,
	},
	{
		Name: "gke-request-unanswered",
		Patterns: []string{
			`timeout while waiting for state to become 'success' \(timeout: 1m0s\)`,
			`google_container_`,
		},
		Cause: "The provider retried the request for a minute, and GKE never accepted it. " +
			"The message hides the answers, often an error 500.",
		Remedy: "Run with TF_LOG=DEBUG and read the response of container.googleapis.com. " +
			"Check the project id and the setting that you added last. The timeouts block does not lengthen this " +
			"wait.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  gkeProviderIssuesURL + "9691",
		Sample: `timeout while waiting for state to become 'success' (timeout: 1m0s) with ` +
			`google_container_cluster.this`,
	},
	{
		Name: "gke-server-error",
		Patterns: []string{
			`googleapi: (Error|got HTTP response code) 50[0234]\b|Error waiting .{0,120}Error code 13, message`,
		},
		Cause: "Google's service failed or was unavailable. The message does not show a fault in the " +
			"configuration.",
		Remedy: "Run again in a few minutes, and see status.cloud.google.com. If it recurs, check the project id and " +
			"the setting that you added last, since a bad value can cause this too; then give support the request " +
			"from a run with TF_LOG=DEBUG.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  "https://github.com/hashicorp/terraform/issues/20029",
		Sample:     `googleapi: Error 500: Internal error encountered., backendError`,
	},
	{
		Name:     "gke-operation-failed",
		Patterns: []string{`Error waiting for (?P<step>\w+ing) GKE [^:]{0,60}:`},
		Cause: "GKE accepted the request, and the operation did not end well while {step}. " +
			"What follows the colon is all that the provider learned.",
		Remedy: "Find it with `gcloud container operations list` and `describe`, and read the cluster's conditions " +
			"with `gcloud container clusters describe`. After an internal error, run again; " +
			"otherwise mend what it names. Plan first, as the change may have been made in part.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  gkeProviderIssuesURL + "4180",
		Sample:     `Error waiting for updating GKE cluster workload identity config: DeployPatch failed`,
	},
	{
		Name:            "gke-not-found",
		Patterns:        []string{`googleapi: Error 404`},
		CapturePatterns: []string{`(Not found: |The resource ')(?P<name>projects/[\w/:-]+)`},
		Cause: "Google does not find {name|something that the call names}. It is in another project or location, is " +
			"not created yet, or was deleted.",
		Remedy: "Check the name, project and location. If this configuration creates it, refer to its resource, so " +
			"that the call waits. If it was deleted by hand, plan again. After a failed create, see whether the " +
			"object exists after all, and import it.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  gkeProviderIssuesURL + "20087",
		Sample: `googleapi: Error 404: Not found: projects/shop/locations/us-east1/clusters/main/nodePools/work., ` +
			`notFound`,
	},
	{
		Name: "gke-field-refused",
		Patterns: []string{
			gkeBadRequestPattern,
			`Invalid(ValueError for| value for)? field \W{0,2}(?P<field>[\w.\[\]]*\w)`,
		},
		Cause: "Google refuses the value of {field}.",
		Remedy: "Correct the argument behind that field: it has much the same name, in snake case. " +
			"The rest of the message says what is allowed. An empty value often comes from an unset variable.",
		IsFallback: true,
		SourceURL:  "https://github.com/rancher/rancher/issues/12720",
		Sample: `googleapi: Error 400: Invalid value for field 'resource.network': ''. ` +
			`The URL is malformed., invalid`,
	},
	{
		Name:     "gke-argument-refused",
		Patterns: []string{`googleapi: Error 400: Request contains an invalid argument`},
		Cause:    "Google refuses a value in the request, and the summary does not say which.",
		Remedy: "Read the message's Details, if it has them. Otherwise run with TF_LOG=DEBUG, and look in the last " +
			"request for empty values, placeholders and names of the wrong form. Take optional settings out until it " +
			"passes.",
		IsFallback: true,
		SourceURL:  gkeModuleIssuesURL + "2016",
		Sample:     `googleapi: Error 400: Request contains an invalid argument., badRequest`,
	},
	{
		Name:     "gke-precondition-failed",
		Patterns: []string{gkeBadRequestPattern, `failedPrecondition|Precondition check failed`},
		Cause:    "The project or the resource is not in the state that the call needs.",
		Remedy: "Read the message's Details, or the call's entry in Logs Explorer, for the condition. " +
			"Check for a running operation with `gcloud container operations list`, an organization policy, and a " +
			"disabled service account or one without its roles.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  gkeProviderIssuesURL + "14668",
		Sample:     `googleapi: Error 400: Precondition check failed., failedPrecondition`,
	},
	{
		Name: "gke-setting-unsupported",
		Patterns: []string{
			`googleapi: Error 400: .{0,200}?\b(is|are) not (yet )?(supported|allowed)\b`,
			`google_container_|NodePool`,
		},
		Cause: "GKE does not support a setting, or this combination of settings, for this cluster or version. " +
			"The message names it.",
		Remedy: "Remove or change that setting. If you did not write it, it is a default of the module or the " +
			"provider: find it in the plan, and override it or upgrade them.",
		IsFallback: true,
		SourceURL:  "https://github.com/GoogleCloudPlatform/gke-poc-toolkit/issues/176",
		Sample: `error creating NodePool: googleapi: Error 400: Node version "1.35.5-gke.100" is not supported. ` +
			`Please use a version with COS 121 or lower`,
	},
	{
		Name: "gke-setting-demanded",
		Patterns: []string{
			`googleapi: Error 400: .{0,200}?\b(must (not )?be|cannot be|(is|are) required)\b`,
			`google_container_|NodePool`,
		},
		Cause: "The request breaks a rule of GKE's for its settings, which the message states.",
		Remedy: "Change the setting that it names; the argument has much the same name, in snake case. " +
			"If you did not write it, find it in the plan among the defaults of the module. " +
			"If one feature needs another, turn that on in an earlier apply.",
		IsFallback: true,
		SourceURL:  gkeProviderIssuesURL + "860",
		Sample: `error creating NodePool: googleapi: Error 400: Node labels with key "sandbox.gke.io/runtime" are ` +
			`managed by GKE and must not be manually specified.`,
	},
}
