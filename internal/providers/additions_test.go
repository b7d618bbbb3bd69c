package providers

import (
	"testing"

	"willapply/internal/providers/plugin"
	"willapply/internal/schema"
	"willapply/internal/testutil"
)

// TestAdditionsAgreeWithProvider asserts that omitting later fields removes none that the real version has.
func TestAdditionsAgreeWithProvider(t *testing.T) {
	client, err := plugin.Start(testutil.FindProvider(t, "google", "4.50.0"))
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	schemas, err := client.FetchSchemas(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	google := resolveProvider("google", ListEmbedded()["google"], "4.50.0", "")
	for _, typeName := range []string{"google_container_cluster", "google_container_node_pool"} {
		name := schema.Name{Kind: schema.Managed, Type: typeName}
		expected := schemas.Decode(name).Fields
		actual := google.SnapshotSchema(name).Fields
		assertHasFields(t, actual, expected, "")

		const key = "node_config.guest_accelerator"
		if !actual.Lookup(key).Type().Equals(expected.Lookup(key).Type()) {
			t.Errorf("%s has type %#v, expected %#v", key, actual.Lookup(key).Type(), expected.Lookup(key).Type())
		}
	}
}

func assertHasFields(t *testing.T, actual, expected schema.Fields, parent schema.Key) {
	for _, field := range expected {
		if actual.Get(field.Name) == nil {
			t.Errorf("%s is omitted", parent.Child(field.Name))
			continue
		}
		assertHasFields(t, actual.Get(field.Name).Fields, field.Fields, parent.Child(field.Name))
	}
}
