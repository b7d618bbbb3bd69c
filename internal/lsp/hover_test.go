package lsp

import (
	"fmt"
	"strings"
	"testing"

	"willapply/internal/testutil"
)

const hoverConfig = `variable "zones" { default = ["a", "b", "c", "d"] }
variable "unset" {}
locals {
  fence     = "` + "```" + ` [link](x)"
  uppercase = [for zone in var.zones : upper(zone) if zone != "a"]
}
resource "google_compute_firewall" "this" {
  for_each = toset(var.zones)
  name     = "saved-${each.key}"
  network  = google_compute_network.this.id
  dynamic "allow" {
    for_each = ["tcp"]
    content { protocol = allow.value }
  }
}
resource "google_compute_network" "this" { name = var.unset }
module "m" {
  source = "./m"
  n      = length(local.uppercase)
}
output "fence" { value = local.fence }
`

func TestHoverExplainsValue(t *testing.T) {
	client := startClientWithFiles(t, map[string]string{"main.tf": hoverConfig, "m/main.tf": indexingModule})
	client.openFile("main.tf")
	client.openFile("m/main.tf")
	client.replaceSubstring("main.tf", "saved-", "edited-")
	tests := []struct {
		file              string
		target            string
		expectedSubstring string
	}{
		{file: "main.tf", target: `variable "zones"`, expectedSubstring: `var.zones = ["a", "b", "c", "d"]`},
		{file: "main.tf", target: "uppercase", expectedSubstring: `local.uppercase = ["B", "C", "D"]`},
		{file: "main.tf", target: "upper(zone)", expectedSubstring: "text\nupper(zone) = \"B\""},
		{file: "main.tf", target: "each.key", expectedSubstring: `in google_compute_firewall.this["c"]: each.key = "c"`},
		{file: "main.tf", target: `"edited-${each.key}"`, expectedSubstring: "There are more instances."},
		{file: "main.tf", target: "name", expectedSubstring: `google_compute_firewall.this["a"].name = "edited-a"`},
		{file: "main.tf", target: "toset(var.zones)", expectedSubstring: `"d"`},
		{file: "main.tf", target: `["tcp"]`, expectedSubstring: `["tcp"] = ["tcp"]`},
		{file: "main.tf", target: "allow.value", expectedSubstring: `allow.value = "tcp"`},
		{file: "main.tf", target: "google_compute_network.this.id", expectedSubstring: "(known after apply)"},
		{file: "main.tf", target: "var.unset", expectedSubstring: "var.unset has no value"},
		{file: "main.tf", target: "length(local.uppercase)", expectedSubstring: "= 3"},
		{file: "main.tf", target: `output "fence"`, expectedSubstring: "````text\noutput.fence = \"```"},
		{file: "m/main.tf", target: "var.n", expectedSubstring: "--> main.tf:19"},
	}
	for _, test := range tests {
		t.Run(test.target, func(t *testing.T) {
			expectedRange := client.findRange(test.file, test.target)
			actual := client.requestHover(test.file, expectedRange.Start)
			if actual.Range != expectedRange || actual.Contents.Kind != "markdown" {
				t.Errorf("hover is %s at %v, expected markdown at %v", actual.Contents.Kind, actual.Range, expectedRange)
			}
			if !strings.Contains(actual.Contents.Value, test.expectedSubstring) {
				t.Errorf("hover = %q, expected substring %q", actual.Contents.Value, test.expectedSubstring)
			}
		})
	}
	actual := client.requestHover("main.tf", client.findRange("main.tf", "locals").Start)
	if actual != (hoverResult{}) {
		t.Errorf("hover on the locals keyword = %+v, expected null", actual)
	}
}

const secretsConfig = `variable "marked" {
  default   = "SECRET1"
  sensitive = true
}
variable "outside" {}
locals {
  bare    = "SECRET2"
  derived = upper(local.bare)
  all     = { a = local.derived, b = var.marked, c = var.outside }
  wrapped = sensitive("SECRET4")
  open    = "plain"
  db      = { user = "a", password = "SECRET5" }
  url     = "postgres://a:SECRET6@db/${upper(local.db.password)}"
}
resource "google_sql_user" "this" {
  for_each = { a = local.bare, b = var.outside }
  name     = local.open
  instance = "db"
  password = each.value
}
resource "google_compute_network" "this" {
  name         = "main"
  routing_mode = local.derived == var.outside ? "GLOBAL" : "other"
}
`

func TestResponsesRedactSecrets(t *testing.T) {
	dir := testutil.WriteTempFiles(t, map[string]string{"main.tf": secretsConfig})
	client := startClient(t, dir, Options{Environ: []string{"TF_VAR_outside=SECRET3"}})
	client.openFile("main.tf")
	diagnostics := client.expectDiagnostics("main.tf", "invalid-value")
	var responses strings.Builder
	fmt.Fprint(&responses, diagnostics, client.requestCodeActions("main.tf", diagnostics[0].Range))
	mapper := newPositionMapper([]byte(secretsConfig))
	for offset := 0; offset < len(secretsConfig); offset += 2 {
		responses.WriteString(client.requestHover("main.tf", mapper.toPosition(offset)).Contents.Value)
	}
	for line := range strings.Lines(responses.String()) {
		if strings.Contains(line, "SECRET") {
			t.Errorf("response contains a secret: %s", line)
		}
	}
	for _, expected := range []string{`local.open = "plain"`, "local.derived = (sensitive)"} {
		if !strings.Contains(responses.String(), expected) {
			t.Errorf("responses do not contain %q:\n%s", expected, responses.String())
		}
	}
}
