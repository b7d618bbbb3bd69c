package config

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/diag"
	"willapply/internal/engine"
)

const (
	nativeSeed = `terraform {
  required_providers { a = { source = "b/a", version = "~> 1", configuration_aliases = [a.c] } }
  backend "local" {}
}
variable "a" {
  type    = map(object({ b = optional(number, 1) }))
  default = { c = {} }
}
locals { a = [for b in var.a : "${b}"] } # willapply:ignore expression-error, wrong-type why
resource "a_b" "c" {
  count    = 1
  provider = a.c
  dynamic "d" {
    for_each = []
    content {}
  }
  lifecycle { ignore_changes = [d] }
}
/* willapply:ignore missing-module */
module "m" {
  source    = "./m"
  providers = { a = a.c }
}
moved {
  from = a_b.d[0]
  to   = module.m["a"].a_b.c
}
`
	overrideSeed = `resource "a_b" "c" {
  d {}
  lifecycle { prevent_destroy = true }
}
locals { a = 1 }
terraform {
  cloud {}
}
variable "a" { type = any }
`
	jsonSeed = `{"//": "a", "variable": {"a": {"type": "list(string)", "default": ["b"]}},
"locals": [{"a": "${var.a[0]}"}], "provider": {"a": [{"alias": "b"}]},
"resource": {"a_b": {"c": {"depends_on": ["module.m"], "dynamic": {"d": {"for_each": "${var.a}", "content": {}}},
"lifecycle": {"ignore_changes": "all"}}}}}`
	legacySeed = `variable "a" { type = "list" }
resource "a_b" "c"
{
  "name" = "${var.a[0] == "1" ? 5 / 2 : lookup(map("a", 1), "a")}",
  count = "${true}"
  ids = ["${a_b.d.*.id}"]
  tags { "a.b" = "${list("a")}" }
  depends_on = ["a_b.d"]
}
`
)

// parseAndCheckRanges parses files as one module, and fails t if a finding or an ignore comment has a range outside
// those files.
func parseAndCheckRanges(t *testing.T, files ...file) *Module {
	t.Helper()
	module := parseModule(".", files, newDialect(engine.FindNewest(engine.Terraform)), &ASTCache{})
	var ranges []hcl.Range
	for _, finding := range module.Findings {
		ranges = append(ranges, finding.Range)
	}
	for _, ignore := range module.Ignores {
		ranges = append(ranges, ignore.Range)
	}
	for _, sourceRange := range ranges {
		index := slices.IndexFunc(files, func(f file) bool { return f.name == sourceRange.Filename })
		// Offsets inside a JSON string refer to the unescaped string, and can exceed the file size.
		isInFile := index >= 0 && (IsJSON(sourceRange) || sourceRange.Start.Byte <= len(files[index].content))
		if !isInFile || sourceRange.Start.Line < 1 {
			t.Fatalf("%#v is outside the module's files; findings: %v", sourceRange, module.Findings)
		}
	}
	if module.HasSyntaxErrors && !slices.ContainsFunc(module.Findings, diag.Finding.IsError) {
		t.Fatal("HasSyntaxErrors is true, but Findings contains no error")
	}
	return module
}

// FuzzNative also exercises ignore comments and the upgrade from Terraform 0.11.
func FuzzNative(f *testing.F) {
	f.Add(nativeSeed)
	f.Add(legacySeed)
	f.Fuzz(func(t *testing.T, content string) {
		module := parseAndCheckRanges(t, file{name: "main.tf", content: []byte(content)})
		if maxCount := strings.Count(content, "willapply:"); len(module.Ignores) > maxCount {
			t.Errorf("Ignores = %v, expected at most %d", module.Ignores, maxCount)
		}
	})
}

func FuzzJSON(f *testing.F) {
	f.Add(jsonSeed)
	f.Fuzz(func(t *testing.T, content string) {
		module := parseAndCheckRanges(t, file{name: "main.tf.json", content: []byte(content)})
		for _, resource := range module.Resources.All() {
			resource.References() // must not panic
		}
	})
}

func FuzzOverrides(f *testing.F) {
	f.Add(overrideSeed, jsonSeed)
	f.Add(nativeSeed, "{}")
	f.Fuzz(func(t *testing.T, nativeOverride, jsonOverride string) {
		module := parseAndCheckRanges(t,
			file{name: "a_override.tf", content: []byte(nativeOverride)},
			file{name: "b_override.tf.json", content: []byte(jsonOverride)},
			file{name: "main.tf", content: []byte(nativeSeed)},
		)
		if count := len(module.Resources.All()); count > 1 {
			t.Errorf("the module has %d resources, expected at most the 1 in main.tf", count)
		}
	})
}
