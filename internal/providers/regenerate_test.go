package providers

import (
	"fmt"
	"slices"
	"testing"

	"willapply/internal/providers/infer"
	"willapply/internal/schema"
	"willapply/internal/testutil"
)

func TestSnapshotsMatchInferenceFromRealProviders(t *testing.T) {
	tests := []struct{ name, provider, version, resourceType string }{
		{name: "protocol 5", provider: "google", version: "7.33.0", resourceType: "google_container_node_pool"},
		{name: "protocol 6", provider: "helm", version: "3.1.2", resourceType: "helm_release"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			name := schema.Name{Kind: schema.Managed, Type: test.resourceType}
			binaryPath := testutil.FindProvider(t, test.provider, test.version)
			inferred, err := infer.GenerateSchemas(t.Context(), binaryPath, infer.Options{
				IsIncluded: func(other schema.Name) bool { return other == name },
				Settings:   FindOfflineSettings(test.provider),
			})
			if err != nil {
				t.Fatal(err)
			}
			actual := describeFields(inferred[name].Fields)
			provider := resolveProvider(test.provider, ListEmbedded()[test.provider], test.version, "")
			expected := describeFields(provider.SnapshotSchema(name).Fields)
			if !slices.Equal(actual, expected) {
				t.Errorf("inferred\n%s\nbut the snapshot has\n%s", actual, expected)
			}
		})
	}
}

// describeFields returns one line for the flags and for each constraint of every field.
// The lines are sorted, because a provider returns its diagnostics in no fixed order.
func describeFields(fields schema.Fields) (lines []string) {
	for _, field := range fields {
		lines = append(lines, fmt.Sprintf("%s %d", field.Name, field.Flags))
		for _, constraint := range field.Constraints {
			lines = append(lines, field.Name+" "+constraint.String())
		}
		lines = append(lines, describeFields(field.Fields)...)
	}
	slices.Sort(lines)
	return lines
}
