package providerschema

import (
	"testing"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/eval/funcs"
	"willapply/internal/schema"
)

func TestSanitizeValueRemovesSecretsAndUnknowns(t *testing.T) {
	known := cty.StringVal("a")
	secret := cty.StringVal("hunter2").Mark(funcs.Sensitive)
	unknown := cty.UnknownVal(cty.String)
	newList := func(elements ...cty.Value) cty.Value { return cty.ListVal(elements) }
	newObject := func(value cty.Value) cty.Value { return cty.ObjectVal(map[string]cty.Value{"name": value}) }
	tests := []struct {
		name            string
		omitsUnknown    bool
		value, expected cty.Value
	}{
		{name: "known", value: known, expected: known},
		{name: "secret", value: secret, expected: unknown},
		{name: "secret element", value: newList(known, secret), expected: newList(known, unknown)},
		{name: "omitted elements", omitsUnknown: true, value: newList(known, secret, unknown), expected: newList(known)},
		{name: "emptied list", omitsUnknown: true, value: newList(unknown), expected: cty.NullVal(cty.List(cty.String))},
		{
			name:         "omitted attribute",
			omitsUnknown: true,
			value:        newObject(secret),
			expected:     newObject(cty.NullVal(cty.String)),
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			request := validationRequest{omitsUnknown: test.omitsUnknown, incompleteKeys: map[schema.Key]bool{}}
			if actual := request.sanitizeValue("key", test.value); !actual.RawEquals(test.expected) {
				t.Errorf("sanitizeValue() = %#v, expected %#v", actual, test.expected)
			}
		})
	}
}
