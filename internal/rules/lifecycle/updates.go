package lifecycle

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"willapply/internal/analysis"
	"willapply/internal/change"
	"willapply/internal/cloudmeta"
	"willapply/internal/diag"
	"willapply/internal/eval"
	"willapply/internal/eval/funcs"
	"willapply/internal/provenance"
)

// minorVersion is the minor number of a Kubernetes version: 31 for 1.31.
type minorVersion int

func (m minorVersion) String() string { return "1." + strconv.Itoa(int(m)) }

// findNextVersion returns the minor version that the cloud offers after m.
func (m minorVersion) findNextVersion(metadata cloudmeta.Type) minorVersion {
	if int(m) < metadata.LastEvenOnlyMinor {
		return m + 2 - m%2
	}
	return m + 1
}

func parseMinorVersion(version string) (minorVersion, bool) {
	rest, hasMajor := strings.CutPrefix(strings.TrimPrefix(version, "v"), "1.")
	digits, _, _ := strings.Cut(rest, ".")
	number, err := strconv.Atoi(digits)
	return minorVersion(number), hasMajor && err == nil
}

// findRequestedVersion returns the version argument of c and its value.
// ok is false if the argument is absent, ignored, unknown or sensitive.
func findRequestedVersion(c *change.Change) (arg *eval.Arg, requested minorVersion, ok bool) {
	key := cloudmeta.Types[c.Resource.Type].Version
	arg = c.Instance.FindArg(key)
	if arg == nil || c.Object != nil && c.Instance.IgnoresKey(key) {
		return nil, 0, false
	}
	configured, _ := eval.AsString(arg.Value)
	requested, ok = parseMinorVersion(configured)
	return arg, requested, ok && !arg.Value.HasMark(funcs.Sensitive)
}

// findRunningVersion returns the version in the state of the cluster c, unless the cluster is new or destroyed.
func findRunningVersion(c *change.Change) (minorVersion, bool) {
	if c.Object == nil || c.Destroys() {
		return 0, false
	}
	recorded, _ := c.Object.Attributes.LookupString(cloudmeta.Types[c.Resource.Type].RunningVersion)
	return parseMinorVersion(recorded)
}

// checkUpdates reports the updates of clusters and node pools that the cloud rejects.
func checkUpdates(pass *analysis.Pass) {
	for _, c := range pass.ListChanges() {
		if c.Instance == nil || c.Action == change.Delete {
			continue
		}
		switch metadata := cloudmeta.Types[c.Resource.Type]; metadata.Role {
		case cloudmeta.Cluster:
			checkClusterVersion(pass, c, metadata)
		case cloudmeta.Pool:
			checkPoolVersion(pass, c, metadata)
			checkIgnoredDesiredSize(pass, c, metadata)
		}
	}
}

func checkClusterVersion(pass *analysis.Pass, c *change.Change, metadata cloudmeta.Type) {
	arg, requested, isRequested := findRequestedVersion(c)
	running, isRunning := findRunningVersion(c)
	if !isRequested || !isRunning {
		return
	}
	switch next := running.findNextVersion(metadata); {
	case requested < running && !metadata.VersionIsMinimum:
		finding := newUpdateError(pass, arg, "%s cannot be downgraded from Kubernetes %s to %s", c, running, requested)
		finding.Remedy = fmt.Sprintf("Set %s to %s or later.", metadata.Version, running)
		if requested == running-1 {
			finding = finding.WithCondition(metadata.DowngradeRejectionCondition)
		}
		pass.Report(finding)
	case requested > next:
		finding := newUpdateError(pass, arg, "%s cannot skip from Kubernetes %s to %s", c, running, requested)
		finding.Remedy = fmt.Sprintf("Apply %s first, then upgrade one minor version at a time.", next)
		pass.Report(qualifyRecordedVersion(pass, finding.WithCondition(metadata.SkipRejectionCondition), metadata, running))
	}
}

// checkPoolVersion reports a node pool that requests a newer version than its control plane will run.
func checkPoolVersion(pass *analysis.Pass, c *change.Change, metadata cloudmeta.Type) {
	arg, poolVersion, isRequested := findRequestedVersion(c)
	if !isRequested || c.Action == change.NoOp {
		return
	}
	cluster := findCluster(c.Instance, metadata)
	if cluster == nil {
		return
	}
	clusterChange := pass.Changes.LookupChange(cluster)
	clusterMetadata := cloudmeta.Types[cluster.Resource.Config.Type]
	_, requested, isClusterVersionRequested := findRequestedVersion(clusterChange)
	running, isRunning := findRunningVersion(clusterChange)
	// A new cluster may start at a version above its minimum.
	if !isRunning && (!isClusterVersionRequested || clusterMetadata.VersionIsMinimum) {
		return
	}
	if clusterArg := cluster.FindArg(clusterMetadata.Version); clusterArg != nil && !clusterArg.Value.IsKnown() {
		return
	}
	controlPlaneVersion := max(requested, running)
	if poolVersion <= controlPlaneVersion {
		return
	}
	finding := newUpdateError(pass, arg,
		"%s would run Kubernetes %s, ahead of its control plane's %s", c, poolVersion, controlPlaneVersion)
	finding.Remedy = fmt.Sprintf("Upgrade %s first, or set the node pool's %s to the cluster's version.",
		cluster.Address(), metadata.Version)
	if isRunning {
		finding = qualifyRecordedVersion(pass, finding, clusterMetadata, running)
	}
	pass.Report(finding.WithCondition(c.Instance.Condition))
}

// findCluster returns the cluster instance that pool references, or nil.
func findCluster(pool *eval.Instance, metadata cloudmeta.Type) *eval.Instance {
	reference := pool.FindArg(metadata.Cluster)
	if reference == nil {
		return nil
	}
	owners := provenance.ListOwners(reference.ScopedExpr)
	index := slices.IndexFunc(owners, func(owner *eval.Instance) bool {
		return cloudmeta.Types[owner.Resource.Config.Type].Role == cloudmeta.Cluster
	})
	if index < 0 {
		return nil
	}
	return owners[index]
}

// checkIgnoredDesiredSize reports a minimum size above the recorded desired size, if ignore_changes keeps the latter.
func checkIgnoredDesiredSize(pass *analysis.Pass, c *change.Change, metadata cloudmeta.Type) {
	if metadata.DesiredSize == "" || c.Action != change.Update {
		return
	}
	arg := c.Instance.FindArg(metadata.MinSize)
	if arg == nil || !c.Instance.IgnoresKey(metadata.DesiredSize) || c.Instance.IgnoresKey(metadata.MinSize) {
		return
	}
	configured, _ := eval.AsString(arg.Value)
	recorded, _ := c.Object.Attributes.LookupString(metadata.DesiredSize)
	minSize, minSizeErr := strconv.Atoi(configured)
	desiredSize, desiredSizeErr := strconv.Atoi(recorded)
	if minSizeErr != nil || desiredSizeErr != nil || minSize <= desiredSize || arg.Value.IsMarked() {
		return
	}
	finding := newUpdateError(pass, arg, "%s (%d) exceeds %s (%d), which ignore_changes keeps unchanged",
		metadata.MinSize.Name(), minSize, metadata.DesiredSize.Name(), desiredSize)
	finding.Remedy = fmt.Sprintf("Raise the desired size in the cloud first, "+
		"or remove %s from ignore_changes for one apply.", metadata.DesiredSize)
	if !pass.Changes.HasPlan() {
		finding = finding.WithCondition("the node pool has not scaled up since the state was written")
	}
	pass.Report(finding)
}

// newUpdateError returns a refused-update finding that is located at the origin of arg.
func newUpdateError(pass *analysis.Pass, arg *eval.Arg, format string, args ...any) diag.Finding {
	pass.RedactSecrets()
	finding := diag.Finding{
		Rule:    RefusedUpdate,
		FailsAt: diag.Apply,
		Address: arg.Block.Instance.Address(),
		Summary: fmt.Sprintf(format, args...),
	}
	return analysis.LocateAtOrigin(finding, provenance.TraceOrigin(arg.ScopedExpr), analysis.NewUseNote(arg))
}

// qualifyRecordedVersion turns finding into a warning if an automatic upgrade may have made recorded obsolete.
// A plan has a refreshed state, so recorded is then current.
func qualifyRecordedVersion(
	pass *analysis.Pass, finding diag.Finding, metadata cloudmeta.Type, recorded minorVersion,
) diag.Finding {
	if pass.Changes.HasPlan() || !metadata.HasAutoUpgrade {
		return finding
	}
	return finding.WithCondition("the cluster still runs " + recorded.String())
}
