package providers

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/go-version"

	"willapply/internal/providers/snapshot"
	"willapply/internal/schema"
)

// recordingFiles contains one file named PROVIDER_VERSION.snapshot for each recording.
//
//go:embed recordings/*.snapshot
var recordingFiles embed.FS

// recording contains the behavior of the common resource types in one provider version.
type recording struct {
	version    *version.Version
	openReader func() *snapshot.Reader[schema.Behavior]
}

func (r *recording) findBehavior(typeName string) *schema.Behavior {
	return must(r.openReader().Lookup(schema.Name{Kind: schema.Managed, Type: typeName}))
}

// listRecordings returns the embedded recordings by provider name, oldest first.
var listRecordings = sync.OnceValue(func() map[string][]*recording {
	byProvider := map[string][]*recording{}
	for _, filePath := range must(fs.Glob(recordingFiles, "recordings/*"+snapshot.Extension)) {
		name, versionString, _ := strings.Cut(strings.TrimSuffix(path.Base(filePath), snapshot.Extension), "_")
		byProvider[name] = append(byProvider[name], &recording{
			version: must(version.NewVersion(versionString)),
			openReader: sync.OnceValue(func() *snapshot.Reader[schema.Behavior] {
				return must(snapshot.OpenEmbedded[schema.Behavior](recordingFiles, filePath))
			}),
		})
	}
	for _, recordings := range byProvider {
		slices.SortFunc(recordings, func(a, b *recording) int { return a.version.Compare(b.version) })
	}
	return byProvider
})

// findAdjacentRecordings returns the nearest recordings at or before and at or after r.Version. Either may be nil.
func (r *Resolved) findAdjacentRecordings() (before, after *recording) {
	if r.Version == nil {
		return nil, nil
	}
	for _, candidate := range listRecordings()[findMetadata(r.Source.Name).Name] {
		order := candidate.version.Compare(r.Version.Core())
		if order <= 0 {
			before = candidate
		}
		if order >= 0 {
			return before, candidate
		}
	}
	return before, nil
}

// Behavior returns the behavior of a managed resource type in the nearest recorded version that has the same
// major version, or nil. ListRejections selects the rejections that are certain to apply.
func (r *Resolved) Behavior(typeName string) *schema.Behavior {
	before, after := r.findAdjacentRecordings()
	for _, candidate := range []*recording{after, before} {
		if candidate != nil && getMajor(candidate.version) == getMajor(r.Version) {
			return candidate.findBehavior(typeName)
		}
	}
	return nil
}

// ListRejections returns the recorded rejections of a managed resource type that the versions on both sides of
// the selected version share. The newest recording suffices if no lock or constraint excludes its version.
func (r *Resolved) ListRejections(typeName string) []schema.Row {
	before, after := r.findAdjacentRecordings()
	if before == nil {
		return nil
	}
	if after == nil {
		if !r.Admits(before.version) {
			return nil
		}
		after = before
	}
	pair := behaviorPair{earlier: before.findBehavior(typeName), later: after.findBehavior(typeName)}
	if pair.earlier == nil || pair.later == nil {
		return nil
	}
	load, _ := sharedRejections.LoadOrStore(pair, sync.OnceValue(pair.listSharedRejections))
	return load.(func() []schema.Row)()
}

// behaviorPair contains the behaviors of one resource type in two versions.
type behaviorPair struct{ earlier, later *schema.Behavior }

// sharedRejections maps a behaviorPair to a function that returns its listSharedRejections.
var sharedRejections sync.Map

func (p behaviorPair) listSharedRejections() []schema.Row {
	return slices.DeleteFunc(slices.Clone(p.earlier.Rejections), func(row schema.Row) bool {
		// The message of an inferred row is generated from its predicates.
		return !slices.ContainsFunc(p.later.Rejections, func(other schema.Row) bool { return other.Message == row.Message })
	})
}
