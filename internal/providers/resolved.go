package providers

import (
	"slices"
	"sync"

	"github.com/hashicorp/go-version"

	"willapply/internal/addr"
	"willapply/internal/config"
	"willapply/internal/schema"
)

// Resolved is one provider with its selected version, its snapshots and its installed binary.
type Resolved struct {
	Source      addr.Provider
	Constraints []config.Constraint
	// Lock has a nil Version if the lock file has no entry for the provider.
	Lock config.Lock

	// Version is the best estimate of the version that init selects. It is nil for a provider without snapshots.
	Version *version.Version

	// Snapshot is the snapshot to check against. It is nil if no snapshot is close enough to Version.
	Snapshot     *Snapshot
	VersionMatch VersionMatch
	// AdjacentSnapshot is the nearest snapshot on the other side of Version. It is nil if there is none,
	// or if VersionMatch is Exact.
	AdjacentSnapshot *Snapshot
	// Snapshots are all snapshots of the provider, oldest first.
	Snapshots []*Snapshot

	installed      *installedProvider
	mergedSchemas  sync.Map // schema.Name to func() *schema.Resource
	earlierSchemas sync.Map // the same, for omitLaterFields
}

// VersionMatch is the relation of the selected provider version to its snapshot.
type VersionMatch uint8

// The relations of Resolved.Version to Resolved.Snapshot.
const (
	Exact    VersionMatch = iota // the same version
	Earlier                      // before Snapshot, in the same major version
	Admitted                     // possibly after Snapshot, but nothing is locked and the constraints allow Snapshot
	Later                        // after Snapshot, with no breaking change that is not recorded
	NewMajor                     // in a major version after all known releases
)

// IsLockCurrent reports whether the lock file selects a version that the constraints allow.
func (r *Resolved) IsLockCurrent() bool {
	locked := r.Lock.Version
	return locked != nil && (locked.Prerelease() != "" || config.JoinConstraints(r.Constraints).Check(locked))
}

// IsSupersetOfSnapshot reports whether the provider uses the snapshot of another provider,
// which has only a subset of its fields.
func (r *Resolved) IsSupersetOfSnapshot() bool {
	return r.Snapshot != nil && r.Snapshot.Name != r.Source.Name
}

// Admits reports whether init may select providerVersion without a change to the constraints or the lock.
func (r *Resolved) Admits(providerVersion *version.Version) bool {
	return !r.IsLockCurrent() && config.JoinConstraints(r.Constraints).Check(providerVersion)
}

// selectVersion returns the locked version, or else the highest version that the constraints allow.
// If that is beyond the known releases of its major version, it prefers the last of those.
func (r *Resolved) selectVersion() *version.Version {
	if r.IsLockCurrent() {
		return r.Lock.Version
	}
	constraints := config.JoinConstraints(r.Constraints)
	releases := listKnownReleases(r.Snapshots)
	highest := findHighestVersion(constraints, getMajor(releases[len(releases)-1]))
	if highest == nil {
		return nil
	}
	for _, release := range slices.Backward(releases) {
		isLastOfMajor := getMajor(release) == getMajor(highest) && highest.Segments()[1] == maxSegment
		if (isLastOfMajor || isSameMinor(release, highest)) && constraints.Check(release) {
			return release
		}
	}
	return highest
}

// selectSnapshot sets Version, Snapshot, AdjacentSnapshot and VersionMatch from the lock and the constraints.
func (r *Resolved) selectSnapshot() {
	if len(r.Snapshots) == 0 {
		return
	}
	r.Version = r.selectVersion()
	if r.Version == nil {
		return
	}
	var previous, next *Snapshot // previous may equal Version
	for _, snapshot := range r.Snapshots {
		if snapshot.Version.GreaterThan(r.Version.Core()) {
			next = snapshot
			break
		}
		previous = snapshot
	}
	switch {
	case previous != nil && previous.Version.Equal(r.Version.Core()) && !r.mayExceed(previous):
		r.Snapshot = previous
	case next != nil && next.HasMajorOf(r.Version):
		r.Snapshot = next
		r.AdjacentSnapshot = previous
		r.VersionMatch = Earlier
	case previous != nil && (next == nil || previous.HasMajorOf(r.Version)):
		r.Snapshot = previous
		r.AdjacentSnapshot = next
		r.VersionMatch = r.classifyLaterVersion()
	}
}

// mayExceed reports whether init may select a later minor release of the major version of snapshot.
func (r *Resolved) mayExceed(snapshot *Snapshot) bool {
	lastMinor := newVersion([3]int{getMajor(snapshot.Version), maxSegment, 0})
	return r.Admits(lastMinor) &&
		!slices.Contains(findMetadata(snapshot.Name).FinalVersions, snapshot.Version.String())
}

// classifyLaterVersion returns the VersionMatch of a Version that may be after Snapshot.
func (r *Resolved) classifyLaterVersion() VersionMatch {
	switch {
	case getMajor(r.Version) > getMajor(r.Snapshot.findLastRecordedRelease()):
		return NewMajor
	case r.Admits(r.Snapshot.Version):
		return Admitted
	}
	return Later
}

// String returns the provider name and the version to display in findings.
func (r *Resolved) String() string {
	switch {
	case r.IsLockCurrent() && (r.IsInstalled() || r.VersionMatch != NewMajor):
		return r.Source.Name + " " + r.Lock.Version.String()
	case r.Snapshot != nil:
		return r.Snapshot.String()
	}
	return r.Source.Name
}

// SnapshotSchema returns the named schema from Snapshot, or nil.
// It omits the fields that the selected version is known not to have, or to declare with another type.
func (r *Resolved) SnapshotSchema(name schema.Name) *schema.Resource {
	if r.Snapshot == nil {
		return nil
	}
	if r.VersionMatch == Earlier {
		return r.omitLaterFields(name)
	}
	return r.omitRetypedFields(name, r.Snapshot.Schema(name))
}

// Schema returns the named schema, or nil. It prefers the installed provider and falls back to Snapshot.
func (r *Resolved) Schema(name schema.Name) *schema.Resource {
	if r.installed == nil {
		return r.SnapshotSchema(name)
	}
	load, _ := r.mergedSchemas.LoadOrStore(name, sync.OnceValue(func() *schema.Resource { return r.mergeSchemas(name) }))
	return load.(func() *schema.Resource)()
}

// loadSchemas loads the named schemas, so that later calls of Schema do not block.
func (r *Resolved) loadSchemas(names []schema.Name) {
	for _, name := range names {
		r.Schema(name)
	}
}

// mergeSchemas returns the installed provider's schema with the inferred properties of the snapshot's schema.
func (r *Resolved) mergeSchemas(name schema.Name) *schema.Resource {
	declared, err := r.installed.fetchSchema(name)
	inferred := r.SnapshotSchema(name)
	if err != nil {
		return inferred
	}
	if declared != nil && inferred != nil {
		declared.UsesSDK = inferred.UsesSDK
		copyPlanFlags(declared.Fields, inferred.Fields)
	}
	return declared
}

// copyPlanFlags copies the flags that the plugin protocol does not report from inferred to declared, recursively.
func copyPlanFlags(declared, inferred schema.Fields) {
	const planFlags = schema.ForcesNew | schema.UnknownAtPlan | schema.KnownAtPlan | schema.Rewritten
	for _, field := range declared {
		if inferredField := inferred.Get(field.Name); inferredField != nil {
			field.Flags |= inferredField.Flags & planFlags
			copyPlanFlags(field.Fields, inferredField.Fields)
		}
	}
}
