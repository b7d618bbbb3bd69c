package cli_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"willapply/internal/cli"
	"willapply/internal/rules/eks"
	"willapply/internal/testutil"
	"willapply/internal/testutil/fakecloud/fakeeks"
)

// writeEKSRoot creates a root module that triggers every AWS API call, and returns its directory.
func writeEKSRoot(t testing.TB) string {
	t.Helper()
	resources, err := os.ReadFile("../rules/eks/testdata/live/base.tf")
	if err != nil {
		t.Fatal(err)
	}
	return testutil.WriteTempFiles(t, map[string]string{
		"main.tf":     string(resources),
		"provider.tf": "provider \"aws\" {\nassume_role { role_arn = \"arn:aws:iam::123456789012:role/deploy\" }\n}",
	})
}

func TestLiveEKSExamples(t *testing.T) {
	fakeeks.New().Start(t)
	verifyExamples(t, eks.Rules, true)
}

func TestCheckCallsAWSOnlyWithLiveFlag(t *testing.T) {
	server := fakeeks.New().Start(t)
	directory := writeEKSRoot(t)
	if accounts := runJSONCheck(t, directory).Accounts; len(accounts) > 0 || len(server.CountCalls()) > 0 {
		t.Errorf("without --live: accounts = %q, calls = %v, expected none", accounts, server.CountCalls())
	}
	if accounts := runJSONCheck(t, directory, "--live").Accounts; len(accounts) != 1 {
		t.Errorf("with --live: accounts = %q, expected one account", accounts)
	}
}

func BenchmarkLiveEKS(b *testing.B) {
	fakeeks.New().Start(b).Delay = 100 * time.Millisecond
	args := []string{"check", writeEKSRoot(b), "--live", "--engine", string(testutil.Terraform)}
	for b.Loop() {
		var output strings.Builder
		status := cli.Main(b.Context(), args, &output, &output)
		if status == cli.Failed || !strings.Contains(output.String(), "AWS account 123456789012") {
			b.Fatal(&output)
		}
	}
}
