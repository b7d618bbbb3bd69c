package lsp

import (
	"strings"
	"testing"

	"willapply/internal/testutil"
)

func TestCodeActionRemovesDiagnostic(t *testing.T) {
	tests := []struct {
		name              string
		actionIndex       int
		expectedSubstring string
	}{
		{name: "suggested fix", actionIndex: 0, expectedSubstring: `EXPOSE = "GCE_METADATA" }`},
		{
			name:              "ignore comment",
			actionIndex:       1,
			expectedSubstring: "\r\n  # willapply:ignore invalid-value TODO: add a reason\r\n  new_names",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			client := startClient(t, copyExample(t), Options{})
			client.openBuffer(poolFile, "\ufeff# 😀\r\n"+strings.ReplaceAll(client.readFile(poolFile), "\n", "\r\n"))
			client.replaceSubstring(poolFile, "{ GKE", `{ "😀" = "GKE_METADATA", GKE`)
			cursor := client.expectDiagnostics(poolFile, "invalid-value")[0].Range.Start
			if actions := client.requestCodeActions(poolFile, textRange{}); len(actions) > 0 {
				t.Errorf("actions outside the diagnostic = %+v, expected none", actions)
			}
			actions := client.requestCodeActions(poolFile, textRange{Start: cursor, End: cursor})
			if len(actions) != 2 || !actions[0].IsPreferred {
				t.Fatalf("actions = %+v, expected a preferred fix and an ignore comment", actions)
			}
			client.applyCodeAction(poolFile, actions[test.actionIndex])
			client.expectDiagnostics(poolFile)
			if actual := client.contents[poolFile]; !strings.Contains(actual, test.expectedSubstring) {
				t.Errorf("content = %q, expected substring %q", actual, test.expectedSubstring)
			}
		})
	}
}

func TestFixIsVerifiedInEveryRoot(t *testing.T) {
	client := startClient(t, copyExample(t), Options{})
	client.openFile(poolFile)
	client.openBuffer("modules/pool/more.tf", "output \"names\" { value = keys(local.new_names) }\n")
	hasFix := func() bool {
		actions := client.requestCodeActions(poolFile, client.expectDiagnostics(poolFile, "invalid-value")[0].Range)
		return len(actions) > 0 && actions[0].IsPreferred
	}
	if !hasFix() {
		t.Fatal("no quick fix, expected one while no root module reads output.names")
	}
	testutil.WriteFiles(t, client.dir, map[string]string{"other/main.tf": `
		module "pool" {
			source        = "../modules/pool"
			cluster       = "other"
			node_metadata = "GKE_METADATA"
		}
		output "names" { value = module.pool.names }`})
	if hasFix() {
		t.Error("a quick fix changes output.names of root module other")
	}
}

func TestCodeActionsOmitEditsThatFailVerification(t *testing.T) {
	const outputsFile = "modules/pool/more.tf"
	client := startClient(t, copyExample(t), Options{})
	client.openFile(poolFile)
	client.openBuffer(outputsFile, `output "a" { value = local.new_names.GCE_METADATA }
output "b" {
  value = <<-E
    ${local.absent}
  E
}
`)
	actions := client.requestCodeActions(poolFile, client.expectDiagnostics(poolFile, "invalid-value")[0].Range)
	if len(actions) != 1 || !strings.HasPrefix(actions[0].Title, "Ignore") {
		t.Errorf("actions = %+v, expected only the ignore comment, because the fix invalidates output.a", actions)
	}
	actions = client.requestCodeActions(outputsFile, client.expectDiagnostics(outputsFile, `"absent"`)[0].Range)
	if len(actions) > 0 {
		t.Errorf("actions = %+v, expected none, because a heredoc cannot contain a comment", actions)
	}
}
