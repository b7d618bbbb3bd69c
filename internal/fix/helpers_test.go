package fix

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"willapply/internal/check"
	"willapply/internal/settings"
	"willapply/internal/testutil"
)

const providerRequirements = `terraform {
  required_providers {
    google = { source = "hashicorp/google", version = "7.33.0" }
    aws    = { source = "hashicorp/aws", version = "6.46.0" }
  }
}
`

// invalidAddress reads local.tier, for which the provider accepts only PREMIUM and STANDARD.
const invalidAddress = `
resource "google_compute_address" "new" {
  name         = "ingress"
  network_tier = local.tier
}
`

const invalidTier = `locals { tier = "premium" }` + invalidAddress

// createRepository writes files below a new directory, with the provider requirements beside each main.tf.
func createRepository(tb testing.TB, files map[string]string) string {
	tb.Helper()
	directory := testutil.WriteTempFiles(tb, files)
	for name := range files {
		if filepath.Base(name) == "main.tf" {
			versions := filepath.Join(filepath.Dir(name), "versions.tf")
			testutil.WriteFiles(tb, directory, map[string]string{versions: providerRequirements})
		}
	}
	testutil.WriteFiles(tb, directory, map[string]string{".git/HEAD": ""})
	return directory
}

// planFixes plans the first input set of the root module in directory.
func planFixes(tb testing.TB, directory, engine string) (*Result, *Repository) {
	tb.Helper()
	request := settings.Request{Options: check.Options{Dir: directory, Engine: engine}}
	repository := &Repository{Settings: &settings.Finder{}, Request: request}
	checks, err := repository.listConfiguredChecks(request)
	if err != nil {
		tb.Fatal(err)
	}
	result, err := repository.Plan(tb.Context(), checks[0].Options)
	if err != nil {
		tb.Fatal(err)
	}
	return result, repository
}

const defaultEngine = "terraform@1.15.5"

func listReasons(result *Result) string {
	var reasons []string
	for _, rejection := range result.Rejections {
		reasons = append(reasons, rejection.Reason)
	}
	return strings.Join(reasons, "; ")
}

// assertOutcome asserts one rejection that contains expectedReason, or if that is empty, changes and no rejection.
func assertOutcome(t *testing.T, result *Result, expectedReason string) {
	t.Helper()
	reasons := listReasons(result)
	if expectedReason == "" && (len(result.Changes) == 0 || reasons != "") {
		t.Errorf("%d changes and rejections %q, expected the fix to apply", len(result.Changes), reasons)
	}
	if expectedReason != "" && (len(result.Changes) > 0 || !strings.Contains(reasons, expectedReason)) {
		t.Errorf("%d changes and rejections %q, expected only %q", len(result.Changes), reasons, expectedReason)
	}
}

func readFile(t *testing.T, elements ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(elements...))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
