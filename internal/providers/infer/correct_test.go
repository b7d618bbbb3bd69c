package infer

import (
	"slices"
	"testing"
	"testing/fstest"

	"willapply/internal/providers/infer/examples"
	"willapply/internal/schema"
)

func TestCorrectSchemas(t *testing.T) {
	const zone = "zone = var.zone\n"
	tests := []struct {
		name string
		// addFact, if set, adds an incorrect fact to the inferred schema.
		addFact func(*schema.Resource)
		body    string
		// expected are the corrected keys, and remaining the keys that are still rejected.
		expected, remaining []schema.Key
	}{
		{name: "invalid value", body: zone + `mode = "slow"`, remaining: []schema.Key{"mode"}},
		{name: "invalid map key", body: zone + `properties = { USER = "a" }`, remaining: []schema.Key{"properties"}},
		{name: "missing block", body: zone + "rule {}", remaining: []schema.Key{"rule.target"}},
		{name: "missing declared argument", remaining: []schema.Key{"zone"}},
		{name: "unlisted choice", body: zone + `mode = "legacy"`, expected: []schema.Key{"mode"}},
		{name: "value that another field permits", body: "zone = \"old\"\nmode = \"slow\"", expected: []schema.Key{"mode"}},
		{
			name:     "optional block",
			addFact:  func(resource *schema.Resource) { resource.Fields.Get("rule").MinItems = 1 },
			body:     zone,
			expected: []schema.Key{"rule"},
		},
		{
			name:     "repeatable block",
			addFact:  func(resource *schema.Resource) { resource.Fields.Lookup("rule.target").MaxItems = 1 },
			body:     zone + "rule {\n target {}\n target {}\n }",
			expected: []schema.Key{"rule.target"},
		},
		{
			name:     "optional argument",
			addFact:  func(resource *schema.Resource) { resource.Fields.Get("mode").Flags = schema.Required },
			body:     zone,
			expected: []schema.Key{"mode"},
		},
		{
			name: "compatible arguments",
			addFact: func(resource *schema.Resource) {
				resource.Groups = []schema.Group{{Kind: schema.AtMostOne, Keys: []schema.Key{"mode", "zone"}}}
			},
			body:     zone + `mode = "fast"`,
			expected: []schema.Key{"mode"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			schemas := generateFakeSchemas(t, Options{IsIncluded: isGateway})
			if test.addFact != nil {
				test.addFact(schemas[gatewayName])
			}
			text := "data \"fake_gateway\" \"a\" {\n" + test.body + "\n}\n"
			loaded, err := examples.Load(fstest.MapFS{"main.tf": {Data: []byte(text)}})
			if err != nil || len(loaded) != 1 {
				t.Fatalf("loaded %d examples: %v", len(loaded), err)
			}
			corrections, err := CorrectSchemas(t.Context(), getExecutable(t), schemas, loaded)
			if err != nil {
				t.Fatal(err)
			}
			var actual, remaining []schema.Key
			for _, correction := range corrections {
				actual = append(actual, correction.Key)
			}
			_, rejections := loaded[0].Check(schemas[gatewayName])
			for _, rejection := range rejections {
				remaining = append(remaining, rejection.Key)
			}
			if !slices.Equal(actual, test.expected) || !slices.Equal(remaining, test.remaining) {
				t.Errorf("corrected %q and rejects %q, expected %q and %q", actual, remaining, test.expected, test.remaining)
			}
		})
	}
}
