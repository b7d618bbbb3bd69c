package cli_test

import (
	"io"
	"testing"
	"time"

	"willapply/internal/cli"
	"willapply/internal/rules/aks"
	"willapply/internal/testutil"
	"willapply/internal/testutil/fakecloud/fakeaks"
)

func TestLiveAKSExamples(t *testing.T) {
	account := fakeaks.NewAccount()
	account.RegistrationStates["Microsoft.PolicyInsights"] = "NotRegistered"
	account.RegistrationStates["EncryptionAtHost"] = "NotRegistered"
	account.StartServer(t)
	verifyExamples(t, aks.Rules, true)
}

// BenchmarkLiveAKS measures a check that uses every kind of query, with a latency of 100 ms per API call.
func BenchmarkLiveAKS(b *testing.B) {
	account := fakeaks.NewAccount()
	account.RoleAssignments = append(account.RoleAssignments,
		fakeaks.RoleAssignment{Scope: fakeaks.DNSZoneID, RoleName: "network"})
	account.StartServer(b).Delay = 100 * time.Millisecond
	rootDirectory := testutil.WriteTempFiles(b, map[string]string{"main.tf": fakeaks.AllQueriesConfig})
	args := []string{"check", rootDirectory, "--live", "--fail-on=unchecked", "--engine", string(testutil.Terraform)}
	for b.Loop() {
		if status := cli.Main(b.Context(), args, io.Discard, io.Discard); status != cli.Passed {
			b.Fatalf("exit status = %v, expected %v", status, cli.Passed)
		}
	}
}
