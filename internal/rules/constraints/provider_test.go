package constraints_test

import (
	"slices"
	"testing"

	"willapply/internal/providers"
	"willapply/internal/providers/probe"
	"willapply/internal/rules/constraints"
	"willapply/internal/schema"
	"willapply/internal/testutil"
)

// TestRowsAgreeWithProviders sends violations of each row to the real provider, which must call no API for them.
func TestRowsAgreeWithProviders(t *testing.T) {
	const minConfirmedPercent = 50
	tests := []struct{ provider, version string }{
		{provider: "aws", version: "6.46.0"},
		{provider: "azurerm", version: "4.74.0"},
		{provider: "google", version: "7.33.0"},
	}
	for _, test := range tests {
		t.Run(test.provider, func(t *testing.T) {
			t.Parallel()
			binaryPath := testutil.FindProvider(t, test.provider, test.version)
			session, err := probe.Start(t.Context(), binaryPath, test.provider)
			if err != nil {
				t.Fatal(err)
			}
			defer session.Close()
			snapshot := providers.FindEmbedded(test.provider, test.version)
			var rowCount, confirmedCount int
			for _, name := range snapshot.Names() {
				rows := slices.DeleteFunc(slices.Clone(constraints.ListRows(name.Type)), func(row schema.Row) bool {
					return name.Kind != schema.Managed || !row.AppliesTo(snapshot.Version)
				})
				verifications, err := session.VerifyRows(name.Type, snapshot.Schema(name), rows)
				if err != nil {
					t.Fatal(err)
				}
				for i, verification := range verifications {
					rowCount++
					switch verification.Verdict {
					case probe.Confirmed:
						confirmedCount++
					case probe.Contradicted:
						t.Errorf("%s/%s: the provider accepts %s", name.Type, rows[i].Name, verification.Change.Config)
					}
				}
			}
			t.Logf("the provider confirms %d of %d rows", confirmedCount, rowCount)
			if 100*confirmedCount <= minConfirmedPercent*rowCount {
				t.Errorf("expected more than %d%% of the rows to be confirmed", minConfirmedPercent)
			}
		})
	}
}
