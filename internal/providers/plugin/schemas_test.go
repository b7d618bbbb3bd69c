package plugin

import (
	"encoding/json"
	"testing"

	"willapply/internal/schema"
)

func TestDecodeAttribute(t *testing.T) {
	// The literal field numbers are those of Schema.Attribute and Schema.Object in the .proto files.
	newAttribute := func(name, typeJSON string) message {
		return message(nil).appendBytes(1, []byte(name)).appendBytes(2, []byte(typeJSON))
	}
	singleObject := message(nil).appendBytes(1, newAttribute("b", `"string"`).appendTrue(4)).appendTrue(3)
	const objectSetType = `["set",["object",{"b":"number"}]]`
	tests := []struct {
		name            string
		protocolVersion int
		attribute       message
		expected        *schema.Field
	}{
		{
			name:      "string type is implicit",
			attribute: newAttribute("a", `"string"`).appendTrue(4).appendTrue(7),
			expected:  &schema.Field{Name: "a", Flags: schema.Required | schema.Sensitive},
		},
		{
			name:            "field 10 is write-only in protocol 5",
			protocolVersion: 5,
			attribute:       newAttribute("a", `"bool"`).appendTrue(10),
			expected:        &schema.Field{Name: "a", TypeJSON: `"bool"`, Flags: schema.WriteOnly},
		},
		{
			name:            "field 10 is a nested type in protocol 6",
			protocolVersion: 6,
			attribute:       message(nil).appendBytes(1, []byte("a")).appendBytes(10, singleObject).appendTrue(11),
			expected: &schema.Field{
				Name:    "a",
				Flags:   schema.WriteOnly,
				Nesting: schema.Single,
				Fields:  schema.Fields{{Name: "b", Flags: schema.Required}},
			},
		},
		{
			name:      "settable set of objects accepts block syntax",
			attribute: newAttribute("a", objectSetType).appendTrue(5),
			expected: &schema.Field{
				Name:     "a",
				TypeJSON: objectSetType,
				Flags:    schema.Optional | schema.BlockOrValue,
				Nesting:  schema.Set,
				Fields:   schema.Fields{{Name: "b", TypeJSON: `"number"`, Flags: schema.Optional}},
			},
		},
		{
			name:      "computed set of objects has no nested fields",
			attribute: newAttribute("a", objectSetType).appendTrue(6),
			expected:  &schema.Field{Name: "a", TypeJSON: objectSetType, Flags: schema.Computed},
		},
		{
			name:      "truncated field is ignored",
			attribute: newAttribute("a", `"bool"`)[:6],
			expected:  &schema.Field{Name: "a"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			schemas := &Schemas{protocolVersion: test.protocolVersion}
			actual, _ := json.Marshal(schemas.decodeAttribute(test.attribute))
			expected, _ := json.Marshal(test.expected)
			if string(actual) != string(expected) {
				t.Errorf("decodeAttribute() = %s, expected %s", actual, expected)
			}
		})
	}
}
