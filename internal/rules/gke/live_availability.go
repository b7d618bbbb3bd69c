package gke

import (
	"fmt"
	"slices"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/textfmt"
)

var versionUnavailableRule = query.Rule{
	Name:          "gke-version-not-offered",
	ResourceTypes: clusterAndPoolTypes,
	IsLive:        true,
	Requirement:   "A version must be one that GKE offers in the location, and in the cluster's release channel.",
	Remedy:        "Take one from `gcloud container get-server-config`, or leave it to the channel.",
	SourceURL:     clusterAPIURL,
	ErrorMessages: []string{"is unsupported", "No valid versions with the prefix", "channel supported versions"},
	Run:           withProject(checkVersionsAvailable),
}

func checkVersionsAvailable(r projectResource) {
	if r.Type() == clusterType {
		checkVersionAvailable(r, r.Get("min_master_version"), false)
	}
	for _, pool := range r.listNewPools() {
		isDefaultPool := pool.Type() == clusterType && pool == r.Object
		if !isDefaultPool {
			checkVersionAvailable(r, pool.Get("version"), true)
		}
	}
}

// checkVersionAvailable checks that GKE offers version, which is that of a node pool or of the control plane.
func checkVersionAvailable(r projectResource, version query.Value, isNodeVersion bool) {
	if !version.Matches(`^1\.\d`).IsTrue {
		return
	}
	serverConfig, ok := r.FetchResult(r.client.GetServerConfig(r.project, r.location))
	// The provider ignores a version that is below the running version.
	isApplied := r.IsNew() || r.isMinorUpgrade(version)
	if !ok || !isApplied {
		return
	}

	allVersions := slices.Clone(serverConfig.ValidMasterVersions)
	if isNodeVersion {
		allVersions = append(allVersions, serverConfig.ValidNodeVersions...)
	}
	var channelVersions []string
	channel := r.Get("release_channel.channel")
	for _, channelConfig := range serverConfig.Channels {
		allVersions = append(allVersions, channelConfig.ValidVersions...)
		if !isNodeVersion && channel.Is(channelConfig.Channel).IsTrue {
			channelVersions = channelConfig.ValidVersions
		}
	}

	requested := strings.TrimRight(version.AsString(), ".-")
	switch {
	case !containsVersion(allVersions, requested):
		r.ReportErrorIf(
			fmt.Sprintf("GKE does not offer $1 in %s; it has versions of %s", r.location, formatMinors(allVersions)),
			query.NewCondition(true, version))
	case len(channelVersions) == 0 || containsVersion(channelVersions, requested):
	case containsVersion(channelVersions, truncateToMinor(requested)):
		r.ReportWarningIf("GKE does not take that patch from another channel", "the channel $2 does not list $1",
			query.NewCondition(true, version, channel))
	default:
		r.ReportErrorIf("the channel $2 does not offer $1; it has versions of "+formatMinors(channelVersions),
			query.NewCondition(true, version, channel))
	}
}

// isMinorUpgrade reports whether version has a higher minor version than the existing cluster of r.
func (r projectResource) isMinorUpgrade(version query.Value) bool {
	cluster := r.fetchCluster()
	return cluster != nil && version.AsMinorVersion() > r.NewLiteral(cluster.CurrentMasterVersion).AsMinorVersion()
}

// containsVersion reports whether requested is one of versions, or an alias such as 1.34 or 1.34.4 for one of them.
func containsVersion(versions []string, requested string) bool {
	return slices.ContainsFunc(versions, func(version string) bool {
		suffix, ok := strings.CutPrefix(version, requested)
		return ok && (suffix == "" || suffix[0] == '.' || suffix[0] == '-')
	})
}

// truncateToMinor returns the MAJOR.MINOR prefix of version.
func truncateToMinor(version string) string {
	parts := strings.Split(version, ".")
	return strings.Join(parts[:min(len(parts), 2)], ".")
}

// formatMinors lists the distinct minor versions of versions, escaped for use in a summary.
func formatMinors(versions []string) string {
	var minors []string
	for _, version := range versions {
		minors = append(minors, truncateToMinor(version))
	}
	slices.Sort(minors)
	return query.EscapePlaceholders(textfmt.FormatList(slices.Compact(minors), "and"))
}

var machineUnavailableRule = query.Rule{
	Name:          "gke-machine-not-offered",
	ResourceTypes: clusterAndPoolTypes,
	IsLive:        true,
	IsCreateOnly:  true,
	Requirement:   "Each zone of a pool must offer its machine type.",
	Remedy:        "Take another type, or set node_locations to zones that have it.",
	SourceURL:     clusterAPIURL,
	Run:           withProject(checkMachineTypesAvailable),
}

func checkMachineTypesAvailable(r projectResource) {
	for _, pool := range r.listNewPools() {
		checkMachineTypeAvailable(r, pool)
	}
}

func checkMachineTypeAvailable(r projectResource, pool query.Object) {
	argument := getMachineType(pool)
	name := argument.AsString()
	if name == "" || strings.Contains(name, "custom-") {
		return
	}
	zones, isSelectedByGKE := r.resolveZones(pool)
	var unsupportedZones []string
	for _, zone := range zones {
		if machineType, ok := r.FetchResult(r.client.GetMachineType(r.project, zone, name)); ok && machineType == nil {
			unsupportedZones = append(unsupportedZones, zone)
		}
	}
	if len(unsupportedZones) == 0 {
		return
	}
	condition := ""
	if isSelectedByGKE && len(zones)-len(unsupportedZones) >= min(len(zones), defaultZoneCount) {
		condition = "GKE chooses such a zone for the cluster"
	}
	zoneList := query.EscapePlaceholders(textfmt.FormatList(unsupportedZones, "or"))
	r.ReportWarningIf(condition, "the machine type $1 is not offered in "+zoneList, query.NewCondition(true, argument))
}

func getMachineType(pool query.Object) query.Value {
	return pool.Get("node_config.machine_type").WithDefault(defaultMachineType)
}
