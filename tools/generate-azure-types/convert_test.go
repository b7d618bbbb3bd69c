package main

import (
	"encoding/json"
	"reflect"
	"testing"

	"willapply/internal/providers/azuretypes"
)

func TestConvertFile(t *testing.T) {
	const file = `[
		{"$type": "ResourceType", "name": "Microsoft.ContainerService/a@1", "scopeType": 8, "body": {"$ref": "#/2"}},
		{"$type": "ResourceType", "name": "Microsoft.Web/sites@1", "body": {"$ref": "#/2"}},
		{"$type": "ObjectType", "name": "A", "properties": {
			"id": {"type": {"$ref": "#/3"}, "flags": 10},
			"mode": {"type": {"$ref": "#/5"}, "flags": 1},
			"name": {"type": {"$ref": "#/3"}, "flags": 0},
			"other": {"type": {"$ref": "#/6"}, "flags": 0}}},
		{"$type": "StringType", "maxLength": 5, "pattern": "(?!a)"},
		{"$type": "StringLiteralType", "value": "User"},
		{"$type": "UnionType", "elements": [{"$ref": "#/4"}, {"$ref": "#/3"}]},
		{"$type": "DiscriminatedObjectType", "name": "A", "discriminator": "kind", "elements": {"a": {"$ref": "#/2"}}}
	]`
	const expectedObjects = `{"A":{"properties":{"id":{"readOnly":true},` +
		`"mode":{"kind":"string","values":["User"],"extensible":true,"required":true},` +
		`"name":{"kind":"string","max":5},"other":{"kind":"object","name":"A#2"}}},` +
		`"A#2":{"discriminator":"kind","variants":{"a":"A"}}}`
	var types []sourceType
	if err := json.Unmarshal([]byte(file), &types); err != nil {
		t.Fatal(err)
	}
	revisions, objects := convertFile(types)
	expectedRevisions := map[int]azuretypes.Revision{0: {Body: "A", Scopes: azuretypes.ResourceGroup}}
	if !reflect.DeepEqual(revisions, expectedRevisions) {
		t.Errorf("revisions = %v, expected %v", revisions, expectedRevisions)
	}
	if actual, err := json.Marshal(objects); err != nil || string(actual) != expectedObjects {
		t.Errorf("objects = %s (%v), expected %s", actual, err, expectedObjects)
	}
}
