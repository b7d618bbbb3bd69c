package providers

import (
	"embed"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/go-version"

	"willapply/internal/addr"
	"willapply/internal/providers/snapshot"
	"willapply/internal/schema"
)

const snapshotDirectory = "snapshots"

// snapshotFiles contains one file named PROVIDER_VERSION.snapshot for each snapshot.
//
//go:embed snapshots/*.snapshot
var snapshotFiles embed.FS

// Snapshot is the embedded schema snapshot of one provider version.
type Snapshot struct {
	Name       string
	Version    *version.Version
	openReader func() *snapshot.Reader[schema.Resource]
}

func (s *Snapshot) String() string { return s.Name + " " + s.Version.String() }

// HasMajorOf reports whether the snapshot and v have the same major version.
func (s *Snapshot) HasMajorOf(v *version.Version) bool { return getMajor(s.Version) == getMajor(v) }

// Schema returns the named schema, or nil if this provider version has no such schema.
func (s *Snapshot) Schema(name schema.Name) *schema.Resource {
	return must(s.openReader().Lookup(name))
}

// Names returns the names of all schemas. The first call decompresses the entire snapshot.
func (s *Snapshot) Names() []schema.Name { return must(s.openReader().Names()) }

// must returns value, and panics if err is not nil. Use it only for embedded data, which the tests decode in full.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// ListEmbedded returns the embedded snapshots by provider name, oldest first.
var ListEmbedded = sync.OnceValue(func() map[string][]*Snapshot {
	byProvider := map[string][]*Snapshot{}
	for _, entry := range must(snapshotFiles.ReadDir(snapshotDirectory)) {
		name, versionString, _ := strings.Cut(strings.TrimSuffix(entry.Name(), snapshot.Extension), "_")
		byProvider[name] = append(byProvider[name], &Snapshot{
			Name:    name,
			Version: must(version.NewVersion(versionString)),
			openReader: sync.OnceValue(func() *snapshot.Reader[schema.Resource] {
				filePath := path.Join(snapshotDirectory, entry.Name())
				return must(snapshot.OpenEmbedded[schema.Resource](snapshotFiles, filePath))
			}),
		})
	}
	for _, snapshots := range byProvider {
		slices.SortFunc(snapshots, func(a, b *Snapshot) int { return a.Version.Compare(b.Version) })
	}
	return byProvider
})

// FindEmbedded returns the embedded snapshot of exactly one provider version, or nil.
func FindEmbedded(providerName, providerVersion string) *Snapshot {
	for _, candidate := range ListEmbedded()[providerName] {
		if candidate.Version.String() == providerVersion {
			return candidate
		}
	}
	return nil
}

// findSnapshots returns the snapshots that describe source, oldest first.
// A provider of the same name from another registry or namespace has none.
func findSnapshots(source addr.Provider) []*Snapshot {
	metadata := findMetadata(source.Name)
	versions, isPublisher := metadata.findPublishedVersions(source.Namespace)
	if source.Host != "" || !isPublisher {
		return nil
	}
	snapshots := slices.Concat(ListEmbedded()[source.Name], ListEmbedded()[metadata.Name])
	snapshots = slices.DeleteFunc(snapshots, func(s *Snapshot) bool { return !versions.Check(s.Version) })
	// Of two snapshots with the same version, the provider's own comes first and is kept.
	slices.SortStableFunc(snapshots, func(a, b *Snapshot) int { return a.Version.Compare(b.Version) })
	return slices.CompactFunc(snapshots, func(a, b *Snapshot) bool { return a.Version.Equal(b.Version) })
}
