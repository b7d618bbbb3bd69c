package providers

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/go-version"

	"willapply/internal/schema"
)

// relaxationFiles contains files named PROVIDER_FROM_TO.txt. relaxations/README.md describes their format.
//
//go:embed relaxations/*.txt
var relaxationFiles embed.FS

// relaxationFile lists what the releases after from, up to to, accept in addition to from.
type relaxationFile struct {
	from, to *version.Version
	// readLines returns the words of each line by the schema name that starts the line.
	readLines func() map[string]Relaxations
}

// listRelaxationFiles returns the embedded files by provider name, oldest first.
var listRelaxationFiles = sync.OnceValue(func() map[string][]relaxationFile {
	byProvider := map[string][]relaxationFile{}
	for _, filePath := range must(fs.Glob(relaxationFiles, "relaxations/*.txt")) {
		parts := strings.Split(strings.TrimSuffix(path.Base(filePath), ".txt"), "_")
		byProvider[parts[0]] = append(byProvider[parts[0]], relaxationFile{
			from:      must(version.NewVersion(parts[1])),
			to:        must(version.NewVersion(parts[2])),
			readLines: sync.OnceValue(func() map[string]Relaxations { return readRelaxationFile(filePath) }),
		})
	}
	for _, files := range byProvider {
		slices.SortFunc(files, func(a, b relaxationFile) int { return a.from.Compare(b.from) })
	}
	return byProvider
})

func readRelaxationFile(filePath string) map[string]Relaxations {
	lines := map[string]Relaxations{}
	for line := range strings.Lines(string(must(relaxationFiles.ReadFile(filePath)))) {
		words := strings.Fields(line)
		lines[words[0]] = words
	}
	return lines
}

// listRelaxationFiles returns the files that cover the releases after s without a gap, oldest first.
func (s *Snapshot) listRelaxationFiles() []relaxationFile {
	var files []relaxationFile
	last := s.Version
	for _, file := range listRelaxationFiles()[s.Name] {
		if file.from.LessThanOrEqual(last) && file.to.GreaterThan(last) {
			files = append(files, file)
			last = file.to
		}
	}
	return files
}

// findLastRecordedRelease returns the last release whose differences from s are recorded, or the version of s.
func (s *Snapshot) findLastRecordedRelease() *version.Version {
	files := s.listRelaxationFiles()
	if len(files) == 0 {
		return s.Version
	}
	return files[len(files)-1].to
}

// listKnownReleases returns the versions of snapshots and the last versions of their relaxation files, oldest first.
func listKnownReleases(snapshots []*Snapshot) []*version.Version {
	var releases []*version.Version
	for _, snapshot := range snapshots {
		releases = append(releases, snapshot.Version)
		for _, file := range snapshot.listRelaxationFiles() {
			releases = append(releases, file.to)
		}
	}
	slices.SortFunc(releases, (*version.Version).Compare)
	return releases
}

// AreRelaxationsRecorded reports whether FindRelaxations covers all releases from Snapshot to the selected version.
func (r *Resolved) AreRelaxationsRecorded() bool {
	return r.Version.Core().LessThanOrEqual(r.Snapshot.findLastRecordedRelease())
}

// FindRelaxations returns what the releases after Snapshot, up to the selected version, may accept in addition.
func (r *Resolved) FindRelaxations(name schema.Name) Relaxations {
	var entries Relaxations
	for _, file := range r.Snapshot.listRelaxationFiles() {
		if file.from.LessThan(r.Version) {
			entries = append(entries, file.readLines()[name.String()]...)
		}
	}
	return entries
}

// omitRetypedFields returns resource without the fields whose type a major version after Snapshot has changed.
func (r *Resolved) omitRetypedFields(name schema.Name, resource *schema.Resource) *schema.Resource {
	if resource == nil || r.Snapshot.HasMajorOf(r.Version) {
		return resource
	}
	entries := r.FindRelaxations(name)
	if len(entries) == 0 {
		return resource
	}
	isRetyped := func(field *schema.Field) bool { return slices.Contains(entries, "!"+field.Name) }
	reduced := *resource
	reduced.Fields = slices.DeleteFunc(slices.Clone(resource.Fields), isRetyped)
	return &reduced
}

// Relaxations are the words on the lines of one schema in the relaxation files.
type Relaxations []string

// AddsName reports whether the field at key, or the type itself if key is empty, may be new.
func (rs Relaxations) AddsName(key schema.Key) bool {
	if key == "" {
		return len(rs) > 0
	}
	return slices.Contains(rs, "+"+key.Name()) || slices.Contains(rs, "!"+key.Name())
}

// Relaxes reports whether the validation of the field at key may have changed.
func (rs Relaxations) Relaxes(key schema.Key) bool { return slices.Contains(rs, "~"+key.Name()) }

// AddsChoice reports whether value may be a new choice for the field at key.
func (rs Relaxations) AddsChoice(key schema.Key, value string) bool {
	return slices.ContainsFunc(rs, func(entry string) bool {
		choices, isForField := strings.CutPrefix(entry, key.Name()+"=")
		return isForField && slices.Contains(strings.Split(choices, ","), value)
	})
}
