package report

import (
	"encoding/json"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestSchemaDocumentsEveryField(t *testing.T) {
	var schema struct {
		Definitions map[string]struct {
			Required   []string
			Properties map[string]json.RawMessage
		}
	}
	content, err := os.ReadFile("../../docs/output.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(content, &schema); err != nil {
		t.Fatal(err)
	}
	for name, jsonType := range map[string]reflect.Type{
		"check":     reflect.TypeFor[jsonResult](),
		"why":       reflect.TypeFor[jsonValues](),
		"explain":   reflect.TypeFor[jsonExplanation](),
		"root":      reflect.TypeFor[jsonRoot](),
		"finding":   reflect.TypeFor[jsonFinding](),
		"unchecked": reflect.TypeFor[jsonUnchecked](),
		"value":     reflect.TypeFor[jsonValue](),
		"diagnosis": reflect.TypeFor[jsonDiagnosis](),
		"note":      reflect.TypeFor[jsonNote](),
		"edge":      reflect.TypeFor[jsonEdge](),
		"location":  reflect.TypeFor[jsonLocation](),
	} {
		var keys, requiredKeys []string
		for field := range jsonType.Fields() {
			key, _, isOptional := strings.Cut(field.Tag.Get("json"), ",")
			keys = append(keys, key)
			if !isOptional {
				requiredKeys = append(requiredKeys, key)
			}
		}
		slices.Sort(keys)
		definition := schema.Definitions[name]
		if documented := slices.Sorted(maps.Keys(definition.Properties)); !slices.Equal(documented, keys) {
			t.Errorf("properties of %s = %v, expected %v", name, documented, keys)
		}
		if !slices.Equal(definition.Required, requiredKeys) {
			t.Errorf("required properties of %s = %v, expected %v", name, definition.Required, requiredKeys)
		}
	}
}
