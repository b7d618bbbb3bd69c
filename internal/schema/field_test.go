package schema

import (
	"testing"

	"github.com/zclconf/go-cty/cty"
)

func TestAbsentValueMatchesNesting(t *testing.T) {
	objectType := cty.Object(map[string]cty.Type{"name": cty.String})
	newBlock := func(nesting Nesting) *Field {
		return &Field{Flags: Block, Nesting: nesting, Fields: Fields{{Name: "name"}}}
	}
	tests := []struct {
		name     string
		field    *Field
		expected cty.Value
	}{
		{name: "leaf", field: &Field{}, expected: cty.NullVal(cty.String)},
		{name: "declared type", field: &Field{TypeJSON: `["set","bool"]`}, expected: cty.NullVal(cty.Set(cty.Bool))},
		{name: "unrecognized type", field: &Field{TypeJSON: `"future"`}, expected: cty.NullVal(cty.DynamicPseudoType)},
		{name: "single", field: newBlock(Single), expected: cty.NullVal(objectType)},
		{name: "list", field: newBlock(List), expected: cty.ListValEmpty(objectType)},
		{name: "set", field: newBlock(Set), expected: cty.SetValEmpty(objectType)},
		{name: "map", field: newBlock(Map), expected: cty.MapValEmpty(objectType)},
		{name: "pruned", field: &Field{Flags: Block | Pruned, Nesting: List}, expected: cty.EmptyTupleVal},
		{
			name:     "non-null single",
			field:    newBlock(SingleNonNull),
			expected: cty.ObjectVal(map[string]cty.Value{"name": cty.NullVal(cty.String)}),
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if actual := test.field.AbsentValue(); !actual.RawEquals(test.expected) {
				t.Errorf("AbsentValue() = %#v, expected %#v", actual, test.expected)
			}
		})
	}
}

func TestLookupFollowsNestedFields(t *testing.T) {
	nested := &Field{Name: "size"}
	fields := Fields{{Name: "zone"}, {Name: "disk", Fields: Fields{nested}}, {Name: "name"}}
	fields.Sort()
	tests := []struct {
		key      Key
		expected *Field
	}{
		{key: "disk", expected: fields[0]},
		{key: "disk.size", expected: nested},
		{key: "size"},
		{key: "zone.size"},
	}
	for _, test := range tests {
		t.Run(string(test.key), func(t *testing.T) {
			if actual := fields.Lookup(test.key); actual != test.expected {
				t.Errorf("Lookup() = %v, expected %v", actual, test.expected)
			}
		})
	}
}

func TestKeyIsWithinComparesSegments(t *testing.T) {
	tests := []struct {
		key, outer Key
		expected   bool
	}{
		{key: "disk", outer: "", expected: true},
		{key: "disk.size", outer: "disk", expected: true},
		{key: "disk_size", outer: "disk", expected: false},
	}
	for _, test := range tests {
		t.Run(string(test.key), func(t *testing.T) {
			if actual := test.key.IsWithin(test.outer); actual != test.expected {
				t.Errorf("IsWithin(%q) = %t, expected %t", test.outer, actual, test.expected)
			}
		})
	}
}
