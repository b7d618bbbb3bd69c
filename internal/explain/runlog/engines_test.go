package runlog_test

import (
	"slices"
	"strings"
	"testing"

	"willapply/internal/testutil"
)

// TestReadParsesRealEngineOutput parses one failure in the colored, plain and JSON output of each engine.
func TestReadParsesRealEngineOutput(t *testing.T) {
	const configuration = `resource "terraform_data" "first" {}
resource "terraform_data" "second" {
  for_each = toset(["a b"])
  input    = terraform_data.first.id
  provisioner "local-exec" { command = "echo Error: invalid input; exit 3" }
}`
	for _, engine := range testutil.Engines {
		for _, flag := range []string{"-input=false", "-no-color", "-json"} {
			t.Run(string(engine)+flag, func(t *testing.T) {
				t.Parallel()
				workspace := engine.NewWorkspace(t, map[string]string{"main.tf": configuration})
				stdout, stderr, _ := workspace.TryRun("apply", "-auto-approve", flag)
				log := readLog(t, string(stdout)+string(stderr))
				if !slices.Equal(log.CreatedAddresses, []string{"terraform_data.first"}) {
					t.Errorf("Created = %q, expected only terraform_data.first", log.CreatedAddresses)
				}
				if expected := engine == testutil.OpenTofu; log.IsTofu != expected {
					t.Errorf("IsTofu = %t, expected %t", log.IsTofu, expected)
				}
				if len(log.Errors) != 1 {
					t.Fatalf("Errors = %+v, expected 1 error", log.Errors)
				}
				actual := log.Errors[0]
				if actual.Address != `terraform_data.second["a b"]` || actual.File != "main.tf" || actual.Line != 5 {
					t.Errorf("error = %+v, expected the instance of terraform_data.second at main.tf:5", actual)
				}
				message := strings.Join(strings.Fields(actual.Message), " ")
				if !strings.HasSuffix(message, "Output: Error: invalid input") {
					t.Errorf("Message = %q, expected the provisioner output as its suffix", message)
				}
			})
		}
	}
}
