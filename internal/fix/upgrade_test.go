package fix

import (
	"bytes"
	"strings"
	"testing"

	"willapply/internal/testutil"
)

// runsOn013 uses the constructs of Terraform 0.11 that Terraform 0.13 accepts.
const runsOn013 = `
variable "millicores" {
  type    = "string"
  default = "500"
}
variable "names" {
  type    = "list"
  default = ["a", "b"]
}
variable "enabled" { default = true }
variable "sizes" { default = [1, 2] }
output "division" { value = "${var.millicores / 1000}" }
output "comparison" { value = "${var.enabled == "true"}" }
output "nested" { value = ["${var.names}"] }
output "list" { value = "${list("a", 1)}" }
output "list_type" { value = "${list("a", "b") == var.names}" }
output "map" { value = "${map("a", 1, "b", "c")}" }
`

func TestUpgradeKeepsOutputsOfTerraform013(t *testing.T) {
	readOutputs := func(source string) []byte {
		workspace := testutil.Engine("terraform@0.13.7").NewWorkspace(t, map[string]string{"main.tf": source})
		workspace.Run("apply", "-auto-approve")
		return workspace.Run("output", "-json")
	}
	expected := readOutputs(runsOn013)
	for _, engine := range []string{"terraform@0.13.7", defaultEngine} {
		result, _ := planFixes(t, testutil.WriteTempFiles(t, map[string]string{"main.tf": runsOn013}), engine)
		if len(result.Changes) != 1 || bytes.Contains(result.Changes[0].New, []byte(`"string"`)) {
			t.Fatalf("%s: changes = %s, expected an upgrade (%s)", engine, result.Changes, listReasons(result))
		}
		if actual := readOutputs(string(result.Changes[0].New)); !bytes.Equal(actual, expected) {
			t.Errorf("%s: outputs = %s, expected %s", engine, actual, expected)
		}
		if count := len(result.ListRemainingFindings()); count != 3 {
			t.Errorf("%s: %d findings remain, expected warnings for division, comparison and nested", engine, count)
		}
	}
}

func TestUpgradeLeavesValidReferences(t *testing.T) {
	const division = `output "half" { value = "${1 / 2}" }` + "\n"
	tests := []struct{ name, source, override string }{
		{
			name: "for_each instance as an attribute",
			source: `variable "a" { default = { key = 1 } }
				resource "terraform_data" "a" { for_each = "${var.a}" }
				output "a" { value = "${terraform_data.a.key.id}" }`,
		},
		{
			name: "attribute as an index",
			source: `resource "terraform_data" "a" {}
				output "a" { value = "${terraform_data.a["id"]}" }`,
		},
		{
			name:     "count.index in an override file",
			source:   `resource "terraform_data" "a" { count = 2 }`,
			override: `resource "terraform_data" "a" { input = "${count.index}" }`,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			files := map[string]string{"main.tf": division + test.source, "override.tf": test.override}
			result, _ := planFixes(t, testutil.WriteTempFiles(t, files), defaultEngine)
			if len(result.Changes) > 0 {
				t.Errorf("changes = %s, expected none", result.Changes)
			}
		})
	}
}

func TestUpgradeIsRejectedForCallerOnTerraform011(t *testing.T) {
	repository := testutil.WriteTempFiles(t, map[string]string{
		".git/HEAD":      "",
		".willapply.hcl": `root "old" { engine = "terraform@0.11.14" }`,
		"old/main.tf":    `module "shared" { source = "../shared" }`,
		"new/main.tf":    `module "shared" { source = "../shared" }` + "\n" + `variable "a" { type = "string" }`,
		"shared/main.tf": expandBlocks(`variable "a" { type = "string"; default = "a" }`),
	})
	result, _ := planFixes(t, repository+"/new", defaultEngine)
	reasons := listReasons(result)
	if !strings.Contains(reasons, "Terraform 0.11 would not run it in root module ../old") {
		t.Errorf("rejections = %q, expected one for root module old", reasons)
	}
	if len(result.Changes) != 1 || result.Changes[0].Name != "main.tf" {
		t.Errorf("changes = %s, expected only the upgrade of the root module", result.Changes)
	}
}
