package multicloud

import (
	"fmt"
	"maps"
	"slices"

	"willapply/internal/analysis/query"
	"willapply/internal/cloudmeta"
	"willapply/internal/schema"
)

// extendedSupportArguments maps a cluster type to the argument and the value that enable extended support.
// EKS enables it by default, and aks-version-needs-long-term covers AKS.
var extendedSupportArguments = map[string]struct {
	key   schema.Key
	value string
}{
	"alicloud_cs_managed_kubernetes": {"support_policy", "Extended"},
	"google_container_cluster":       {"release_channel.channel", "EXTENDED"},
}

var versionUnsupportedRule = query.Rule{
	Name:           "version-unsupported",
	ResourceTypes:  slices.Sorted(maps.Keys(cloudmeta.Calendars)),
	IsCreateOnly:   true,
	UsesDatedTable: true,
	Requirement: "A new cluster needs a Kubernetes version whose support has not ended. After standard " +
		"support, GKE requires the EXTENDED release channel, and ACK a Pro cluster with extended support.",
	Remedy:    "Set a newer Kubernetes version.",
	SourceURL: "https://endoflife.date/kubernetes",
	ErrorMessages: []string{
		"unsupported Kubernetes version",
		"K8sVersionNotSupported",
		"No valid versions with the prefix",
	},
	OnlyIf: cloudmeta.CalendarCondition,
	Run:    checkVersionSupported,
}

func checkVersionSupported(cluster query.Object) {
	version := cluster.Get(cloudmeta.Types[cluster.Type()].Version)
	oldestStandard, oldestExtended := cloudmeta.Calendars[cluster.Type()].FindOldestMinors(cloudmeta.GetCurrentDate())
	hasEnded := cluster.ReportErrorIf(
		fmt.Sprintf("Kubernetes $1 is older than 1.%d, the oldest supported version", oldestExtended),
		version.IsMinorBelow(oldestExtended))
	argument, ok := extendedSupportArguments[cluster.Type()]
	if hasEnded || !ok {
		return
	}
	policy := cluster.Get(argument.key)
	cluster.ReportErrorIf(
		fmt.Sprintf("Kubernetes $1 is older than 1.%d, so it requires %s = %q",
			oldestStandard, argument.key, argument.value),
		version.IsMinorBelow(oldestStandard), query.Any(policy.IsAbsent(), policy.IsNot(argument.value)))
}
