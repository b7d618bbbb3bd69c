package change

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"willapply/internal/schema"
	"willapply/internal/state"
)

// The facts in this file come from the DiffSuppressFunc fields of the google and aws providers.

// implicitValues maps an argument name to the default that the API returns as an empty value.
var implicitValues = map[string]string{
	"address_type":                 "EXTERNAL",
	"attempt_deadline":             "180s",
	"instance_redistribution_type": "PROACTIVE",
	"ip_version":                   "IPV4",
	"min_cpu_platform":             "automatic",
	"performance_monitoring_unit":  "STANDARD",
	"replacement_method":           "SUBSTITUTE",
	"stage":                        "ALPHA",
	"type":                         "BUILT_IN",
}

// modeSuppression lists the fields whose differences a provider ignores while the attribute mode has the given value.
type modeSuppression struct {
	mode  schema.Key
	value string
	keys  []schema.Key
}

var applicationLoadBalancerKeys = []schema.Key{
	"client_keep_alive", "desync_mitigation_mode", "drop_invalid_header_fields", "enable_http2",
	"enable_tls_version_and_cipher_suite_headers", "enable_waf_fail_open", "enable_xff_client_port", "idle_timeout",
	"preserve_host_header", "xff_header_processing_mode",
}

// modeSuppressions contains the suppressions of each resource type.
var modeSuppressions = map[string][]modeSuppression{
	"google_container_cluster": {
		{mode: "enable_autopilot", value: "true", keys: []schema.Key{
			"cluster_autoscaling.auto_provisioning_defaults.disk_size",
			"cluster_autoscaling.auto_provisioning_defaults.disk_type",
			"cluster_autoscaling.auto_provisioning_defaults.image_type",
			"cluster_autoscaling.autoscaling_profile", "cluster_autoscaling.resource_limits", "dns_config",
		}},
		{mode: "fleet.pre_registered", value: "true", keys: []schema.Key{"fleet"}},
	},
	"aws_lb": {
		{mode: "load_balancer_type", value: "application", keys: []schema.Key{"enable_cross_zone_load_balancing"}},
		{mode: "load_balancer_type", value: "network", keys: applicationLoadBalancerKeys},
		{mode: "load_balancer_type", value: "gateway", keys: applicationLoadBalancerKeys},
	},
}

// managedKeyMarkers are substrings of the label and tag keys that a cloud adds, and that providers ignore.
var managedKeyMarkers = []string{"goog-", "gke.io/", "kubernetes.io/", "aws:"}

// addedScope is the OAuth scope that GKE adds to the configured scopes of auto-provisioned nodes.
const addedScope = scopePrefix + "monitoring.write"

// isSuppressedByMode reports whether the provider ignores the field key in the mode that object has.
func isSuppressedByMode(object *state.Object, key schema.Key) bool {
	return slices.ContainsFunc(modeSuppressions[object.Resource.Type], func(suppression modeSuppression) bool {
		value, _ := object.Attributes.LookupString(suppression.mode)
		return value == suppression.value && slices.ContainsFunc(suppression.keys, key.IsWithin)
	})
}

// isImplicitString reports whether the argument name has the same meaning with value as without a value.
// The first member of a protocol buffer enum, which ends in UNSPECIFIED, is never serialized.
func isImplicitString(name, value string) bool {
	return strings.HasSuffix(value, "UNSPECIFIED") || value == implicitValues[name]
}

// isImplicitValue reports whether the provider treats recorded, the value of the argument name, as unset.
func isImplicitValue(name string, recorded json.RawMessage) bool {
	if value, isPrimitive := state.DecodeString(recorded); isPrimitive {
		return isImplicitString(name, value)
	}
	var members map[string]json.RawMessage
	if json.Unmarshal(recorded, &members) != nil {
		return false
	}
	maps.DeleteFunc(members, func(key string, _ json.RawMessage) bool { return isManagedKey(key) })
	return len(members) == 0
}

func isManagedKey(key string) bool {
	return slices.ContainsFunc(managedKeyMarkers, func(marker string) bool { return strings.Contains(key, marker) })
}
