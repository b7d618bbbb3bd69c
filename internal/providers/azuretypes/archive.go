package azuretypes

import (
	"archive/zip"
	_ "embed"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/go-version"
)

//go:embed types.zip
var archiveContent string

var openArchive = sync.OnceValue(func() *zip.Reader {
	return must(zip.NewReader(strings.NewReader(archiveContent), int64(len(archiveContent))))
})

// Release is an azapi release whose API types are embedded.
type Release struct {
	Version *version.Version
	index   int
}

// ListReleases returns the embedded releases, oldest first. Callers must not modify the result.
var ListReleases = sync.OnceValue(func() (releases []Release) {
	for index, name := range strings.Fields(string(must(fs.ReadFile(openArchive(), ReleasesFile)))) {
		releases = append(releases, Release{Version: must(version.NewVersion(name)), index: index})
	}
	return releases
})

// Definition is a resource type in one API version, as one release defines it.
type Definition struct {
	Revision
	namespace *Namespace
}

// FindDefinition returns the definition of resourceType, which is case-insensitive, in apiVersion.
func (r Release) FindDefinition(resourceType, apiVersion string) (definition Definition, found bool) {
	definition.namespace = loadNamespace(resourceType)
	for _, revision := range definition.namespace.Resources[strings.ToLower(resourceType)][apiVersion] {
		if revision.FirstRelease <= r.index {
			definition.Revision = revision
		}
	}
	return definition, definition.Body != ""
}

// ListAPIVersions returns the API versions of resourceType, oldest first.
func (r Release) ListAPIVersions(resourceType string) []string {
	apiVersions := slices.Sorted(maps.Keys(loadNamespace(resourceType).Resources[strings.ToLower(resourceType)]))
	return slices.DeleteFunc(apiVersions, func(apiVersion string) bool {
		_, found := r.FindDefinition(resourceType, apiVersion)
		return !found
	})
}

var (
	namespaces sync.Map // lowercase name to func() *Namespace
	objects    sync.Map // *StoredObject to *Object
)

// FindObject returns the named object, or nil if the definition has none. The result is cached and shared.
func (d Definition) FindObject(name string) *Object {
	candidates := d.namespace.Objects[name]
	index := slices.IndexFunc(candidates, func(stored StoredObject) bool { return stored.Sets.Bit(d.SetIndex) == 1 })
	if index < 0 {
		return nil
	}
	object, isCached := objects.Load(&candidates[index])
	if !isCached {
		object, _ = objects.LoadOrStore(&candidates[index], decodeJSON[Object](candidates[index].Object))
	}
	return object.(*Object)
}

// GetMemberName returns the name of the archive member that contains the namespace of resourceType.
func GetMemberName(resourceType string) string {
	namespace, _, _ := strings.Cut(strings.ToLower(resourceType), "/")
	return namespace + ".json"
}

// loadNamespace returns the namespace of resourceType, which is empty if it is not embedded.
func loadNamespace(resourceType string) *Namespace {
	name := GetMemberName(resourceType)
	load, _ := namespaces.LoadOrStore(name, sync.OnceValue(func() *Namespace {
		content, err := fs.ReadFile(openArchive(), name)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
			return &Namespace{}
		}
		return decodeJSON[Namespace](must(content, err))
	}))
	return load.(func() *Namespace)()
}

func decodeJSON[T any](content []byte) *T {
	decoded := new(T)
	return must(decoded, json.Unmarshal(content, decoded))
}

// must panics on err, which only a corrupt embedded archive causes.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
