package azuretypes

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Callers do not handle a missing object, a missing element type or a malformed pattern.
func TestEveryDefinitionIsComplete(t *testing.T) {
	type visitKey struct {
		namespace *Namespace
		setIndex  int
		name      string
	}
	visited := map[visitKey]bool{}
	var visitType func(Definition, Type)
	visitType = func(definition Definition, ty Type) {
		if ty.Pattern != "" {
			if _, err := regexp.Compile(ty.Pattern); err != nil {
				t.Error(err)
			}
		}
		if ty.Kind == ArrayKind {
			visitType(definition, *ty.Element)
		}
		key := visitKey{definition.namespace, definition.SetIndex, ty.ObjectName}
		if ty.Kind != ObjectKind || visited[key] {
			return
		}
		visited[key] = true
		object := definition.FindObject(ty.ObjectName)
		if object == nil {
			t.Fatalf("%s refers to the missing object %s", definition.Body, ty.ObjectName)
		}
		for _, property := range object.Properties {
			visitType(definition, property.Type)
		}
		for _, name := range object.Variants {
			visitType(definition, Type{Kind: ObjectKind, ObjectName: name})
		}
		if object.Additional != nil {
			visitType(definition, *object.Additional)
		}
	}
	for _, file := range openArchive().File {
		namespace := loadNamespace(strings.TrimSuffix(file.Name, ".json"))
		for _, history := range namespace.Resources {
			for _, revision := range slices.Concat(slices.Collect(maps.Values(history))...) {
				if revision.Body != "" {
					visitType(Definition{revision, namespace}, Type{Kind: ObjectKind, ObjectName: revision.Body})
				}
			}
		}
	}
	if len(visited) == 0 {
		t.Error("the archive has no object")
	}
}

func TestFindDefinition(t *testing.T) {
	releases := ListReleases()
	oldest := releases[0]
	newest := releases[len(releases)-1]
	tests := []struct {
		release                  Release
		resourceType, apiVersion string
		expected                 bool
	}{
		{oldest, "Microsoft.ContainerService/managedClusters", "2023-01-01", true},
		{oldest, "Microsoft.ContainerService/managedClusters", "2025-01-01", false},
		{newest, "microsoft.containerservice/MANAGEDCLUSTERS", "2025-01-01", true},
		{newest, "Microsoft.Network/virtualNetworks/subnets", "2024-05-01", true},
		{newest, "Microsoft.Web/sites", "2023-01-01", false},
		{newest, "", "", false},
	}
	for _, test := range tests {
		if _, actual := test.release.FindDefinition(test.resourceType, test.apiVersion); actual != test.expected {
			t.Errorf("%s has %s@%s = %t, expected %t",
				test.release.Version, test.resourceType, test.apiVersion, actual, test.expected)
		}
	}
}
