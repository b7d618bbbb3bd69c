package ack

import (
	"fmt"
	"time"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
	"willapply/internal/textfmt"
)

var clusterRules = []query.Rule{
	serviceActivationRule,
	clusterNameRule,
	versionFormatRule,
	dedicatedClusterRule,
	proFeaturesRule,
	basicClusterSizeRule,
	addonConflictsRule,
	maintenanceWindowRule,
	tagFormatRule,
	profileRule,
}

// basicClusterSpec is the cluster_spec of the Basic edition.
const basicClusterSpec = "ack.standard"

const basicQuotaCondition = "the account has the default quotas for Basic clusters"

func isBasicCluster(cluster query.Object) query.Condition {
	return cluster.Is("cluster_spec", basicClusterSpec)
}

var serviceActivationRule = query.Rule{
	Name:          "ack-service-activated",
	ResourceTypes: []string{"data.alicloud_ack_service"},
	FailsAt:       diag.Plan,
	OnlyIf:        "a plan is meant to leave the account as it is",
	Requirement: `Reading alicloud_ack_service with enable = "On" activates ACK and accepts its terms of service. ` +
		`That cannot be undone.`,
	Remedy:    "Activate ACK once, in a root module of its own.",
	SourceURL: "https://github.com/aliyun/terraform-provider-alicloud/blob/master/website/docs/d/ack_service.html.markdown",
	Run:       checkServiceActivation,
}

func checkServiceActivation(service query.Object) {
	service.ReportErrorIf("this data source activates ACK during a plan",
		service.Is("enable", "On"), query.NewCondition(service.IsReadWhilePlanning()))
}

var clusterNameRule = query.Rule{
	Name:          "ack-cluster-name",
	ResourceTypes: managedClusterTypes,
	OnlyIf:        "ACK holds to its API reference",
	Requirement: "A cluster is named with letters, digits, '-' and '_', and does not start with a dash. Its domain " +
		"has parts of lower-case letters, digits and dashes.",
	Remedy:    "Put dashes for the other characters.",
	SourceURL: clusterAPIURL,
	Run:       checkNameAndDomain,
}

func checkNameAndDomain(cluster query.Object) {
	nameFormat := query.StringFormat{Pattern: `[\p{L}\d][-\p{L}\d_]*`}
	cluster.ReportErrorIf("$1 is not a valid name for a cluster",
		cluster.Get("name", "name_prefix").ViolatesFormat(nameFormat))

	domainFormat := query.StringFormat{Pattern: query.DNSLabel.Pattern + `(\.` + query.DNSLabel.Pattern + `)*`}
	cluster.ReportErrorIf("$1 is not a valid domain", cluster.Get("cluster_domain").ViolatesFormat(domainFormat))
}

var versionFormatRule = query.Rule{
	Name:          "ack-version-form",
	ResourceTypes: managedClusterTypes,
	IsCreateOnly:  true,
	OnlyIf:        "ACK still refuses that, as users reported in 2026",
	Requirement:   "ACK names its versions in full, as in 1.35.7-aliyun.1.",
	Remedy:        "Take it from the data source alicloud_cs_kubernetes_version, or leave it out.",
	SourceURL:     clusterDocsURL,
	ErrorMessages: []string{"no ros component exists"},
	Run:           checkVersionFormat,
}

func checkVersionFormat(cluster query.Object) {
	cluster.ReportErrorIf("$1 is not a full version", cluster.Get("version").Matches(`^v?[\d.]+$`))
}

var dedicatedClusterRule = query.Rule{
	Name:          "ack-dedicated-ended",
	ResourceTypes: []string{dedicatedType},
	IsCreateOnly:  true,
	OnlyIf:        "your account has no quota of its own for them",
	Requirement:   "ACK stopped creating dedicated clusters in August 2024.",
	Remedy:        `Use alicloud_cs_managed_kubernetes with cluster_spec = "ack.pro.small".`,
	SourceURL:     providerDocsURL + "cs_kubernetes.html.markdown",
	Run:           reportDedicatedCluster,
}

func reportDedicatedCluster(cluster query.Object) {
	cluster.ReportErrorIf("a dedicated cluster can no longer be created", query.NewCondition(true, cluster.AsValue()))
}

var proFeaturesRule = query.Rule{
	Name:          "ack-needs-pro",
	ResourceTypes: managedClusterTypes,
	OnlyIf:        "ACK rejects the argument instead of ignoring it",
	Requirement:   "encryption_provider_key and auto_mode take effect only in a Pro cluster.",
	Remedy:        `Set cluster_spec = "ack.pro.small".`,
	SourceURL:     clusterDocsURL,
	Run:           checkProFeatures,
}

func checkProFeatures(cluster query.Object) {
	usesProFeature := query.Any(cluster.Has("encryption_provider_key"), cluster.Has("auto_mode.enabled"))
	cluster.ReportErrorIf("$0 is not supported with cluster_spec $2", usesProFeature, isBasicCluster(cluster))
}

var basicClusterSizeRule = query.Rule{
	Name:          "ack-basic-too-large",
	ResourceTypes: managedClusterTypes,
	OnlyIf:        basicQuotaCondition,
	Requirement:   "By default, a Basic cluster has at most 10 nodes and 10 node pools.",
	Remedy:        `Set cluster_spec = "ack.pro.small".`,
	SourceURL:     "https://help.aliyun.com/zh/ack/product-overview/limits",
	Run:           checkBasicClusterSize,
}

func checkBasicClusterSize(cluster query.Object) {
	const (
		maxNodeCount = 10
		maxPoolCount = 10
	)
	nodeCount, poolSizes := countInitialNodes(cluster)
	exceedsLimit := query.NewCondition(nodeCount > maxNodeCount || len(poolSizes) > maxPoolCount, poolSizes...)
	formattedPoolCount := textfmt.FormatCount(len(poolSizes), "pool")
	cluster.ReportErrorIf(fmt.Sprintf("a Basic cluster cannot have %d nodes in %s", nodeCount, formattedPoolCount),
		isBasicCluster(cluster), exceedsLimit)
}

var addonConflictsRule = query.Rule{
	Name:          "ack-addons-exclude",
	ResourceTypes: managedClusterTypes,
	Requirement:   "A cluster has Flannel or Terway, and FlexVolume or CSI.",
	Remedy:        "Keep one of each pair.",
	SourceURL:     clusterDocsURL,
	Run:           checkAddonConflicts,
}

func checkAddonConflicts(cluster query.Object) {
	for _, namePatterns := range [][2]string{{"flannel", "^terway-eni"}, {"^flexvolume$", "^csi-p"}} {
		cluster.ReportErrorIf("the add-ons $1 and $2 exclude each other",
			hasAddon(cluster, namePatterns[0]), hasAddon(cluster, namePatterns[1]))
	}
}

var maintenanceWindowRule = query.Rule{
	Name:          "ack-maintenance-window",
	ResourceTypes: managedClusterTypes,
	Requirement: "A maintenance window starts at an RFC 3339 time, lasts from 1h to 24h, and names its days in " +
		"full, with commas between.",
	Remedy:    `Write duration = "3h" and weekly_period = "Monday,Thursday".`,
	SourceURL: clusterDocsURL,
	Run:       checkMaintenanceWindow,
}

func checkMaintenanceWindow(cluster query.Object) {
	const weekdayPattern = "(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
	periodFormat := query.StringFormat{Pattern: "(?i)" + weekdayPattern + "(, ?" + weekdayPattern + ")*"}
	for _, window := range cluster.ListBlocks("maintenance_window") {
		period := window.Get("weekly_period")
		hasInvalidPeriod := query.All(period.ViolatesFormat(periodFormat), period.Matches("."))
		hasInvalidDuration := window.Get("duration").IsDurationOutside(time.Hour, 24*time.Hour)
		cluster.ReportErrorIf("$1 is not a valid $0",
			query.Any(hasInvalidDuration, hasInvalidPeriod), window.Has("enable"))
	}
}

var tagFormatRule = query.Rule{
	Name:          "ack-tag-form",
	ResourceTypes: []string{clusterType, poolType},
	Requirement:   "A tag does not start with aliyun or acs:, and holds no web address. A cluster has at most 20.",
	Remedy:        "Change the tag.",
	SourceURL:     clusterAPIURL,
	ErrorMessages: []string{"InvalidTag"},
	Run:           checkTags,
}

func checkTags(resource query.Object) {
	tags := resource.Get("tags")
	entries := tags.KnownEntries()
	for _, tag := range entries {
		resource.ReportErrorIf("$1 cannot be in a tag", query.Any(
			tag.Key.AlwaysMatches(`^(aliyun|acs:|https?://)`),
			tag.Value.AlwaysMatches(`^(acs:|https?://)`),
			tag.Value.ViolatesFormat(query.StringFormat{Pattern: "(?s).*", MaxLength: 128}),
		))
	}
	resource.ReportErrorIf("there are more than 20 tags",
		query.NewCondition(resource.Type() == clusterType && len(entries) > 20, tags))
}

var profileRule = query.Rule{
	Name:          "ack-profile",
	ResourceTypes: managedClusterTypes,
	OnlyIf:        "ACK has added no profile by that name",
	Requirement:   "The profile of a cluster is Default, Edge, Serverless, Acs or Lingjun.",
	Remedy:        "Use one of those.",
	SourceURL:     clusterDocsURL,
	Run:           checkProfile,
}

func checkProfile(cluster query.Object) {
	cluster.ReportErrorIf("$1 is not a profile",
		cluster.IsNot("profile", "Default", "Edge", "Serverless", "Acs", "Lingjun"))
}
