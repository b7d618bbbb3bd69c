package providers

import (
	"embed"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/go-version"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"willapply/internal/schema"
)

// additionFiles contains one file for each provider. additions/README.md describes their format.
//
//go:embed additions/*.txt
var additionFiles embed.FS

// FindAdditions returns, by field name, the release of the selected major version that added the field to the
// named schema. It covers only some schemas, and only versions that are earlier than their snapshot.
func (r *Resolved) FindAdditions(name schema.Name) map[string]*version.Version {
	if r.VersionMatch != Earlier {
		return nil
	}
	content, _ := additionFiles.ReadFile("additions/" + r.Source.Name + ".txt") // most providers have no file
	additions := map[string]*version.Version{}
	prefix := name.String() + " "
	for line := range strings.Lines(string(content)) {
		if !strings.HasPrefix(line, prefix) {
			continue
		}
		words := strings.Fields(line)
		release := must(version.NewVersion(words[1]))
		for _, fieldName := range words[2:] {
			if r.Snapshot.HasMajorOf(release) {
				additions[fieldName] = release
			}
		}
	}
	return additions
}

// omitLaterFields returns the named schema of Snapshot without the fields that were added after Version.
func (r *Resolved) omitLaterFields(name schema.Name) *schema.Resource {
	load, _ := r.earlierSchemas.LoadOrStore(name, sync.OnceValue(func() *schema.Resource {
		resource := r.Snapshot.Schema(name)
		later := r.FindAdditions(name)
		maps.DeleteFunc(later, func(_ string, release *version.Version) bool {
			return release.LessThanOrEqual(r.Version.Core())
		})
		if resource == nil || len(later) == 0 {
			return resource
		}
		var reduced schema.Resource // a deep copy, because the snapshot's schema is shared
		must(0, json.Unmarshal(must(json.Marshal(resource)), &reduced))
		reduced.Fields = deleteFields(reduced.Fields, func(fieldName string) bool { return later[fieldName] != nil })
		return &reduced
	}))
	return load.(func() *schema.Resource)()
}

// deleteFields removes the fields and object attributes that isDeleted selects, at any depth. It modifies fields.
func deleteFields(fields schema.Fields, isDeleted func(name string) bool) schema.Fields {
	fields = slices.DeleteFunc(fields, func(field *schema.Field) bool { return isDeleted(field.Name) })
	for _, field := range fields {
		field.Fields = deleteFields(field.Fields, isDeleted)
		if strings.Contains(field.TypeJSON, `"object"`) {
			fieldType := must(ctyjson.UnmarshalType([]byte(field.TypeJSON)))
			field.TypeJSON = string(must(ctyjson.MarshalType(deleteAttributes(fieldType, isDeleted))))
		}
	}
	return fields
}

func deleteAttributes(original cty.Type, isDeleted func(name string) bool) cty.Type {
	switch {
	case original.IsListType():
		return cty.List(deleteAttributes(original.ElementType(), isDeleted))
	case original.IsSetType():
		return cty.Set(deleteAttributes(original.ElementType(), isDeleted))
	case !original.IsObjectType():
		return original
	}
	attributeTypes := map[string]cty.Type{}
	for name, attributeType := range original.AttributeTypes() {
		if !isDeleted(name) {
			attributeTypes[name] = deleteAttributes(attributeType, isDeleted)
		}
	}
	return cty.Object(attributeTypes)
}
