package fix

import (
	"cmp"
	"strings"
	"testing"
)

// TestTierReaders adds a second reader of the invalid local.tier.
func TestTierReaders(t *testing.T) {
	const changesInput = "it would change terraform_data.other.input"
	tests := []struct {
		name, input, blocks, expectedReason string
	}{
		{name: "known value", input: `local.tier`, expectedReason: changesInput},
		{name: "partly unknown template", input: `"${var.unset}-${local.tier}"`, expectedReason: changesInput},
		{name: "function of an unknown", input: `md5("${var.unset}${local.tier}")`, expectedReason: changesInput},
		{name: "unknown condition", input: `var.unset ? local.tier : "a"`, expectedReason: changesInput},
		{
			name:           "condition that selects an unknown",
			input:          `local.tier == "premium" ? var.unset.a : var.unset.b`,
			expectedReason: changesInput,
		},
		{name: "index of an unknown", input: `var.unset[local.tier]`, expectedReason: changesInput},
		{name: "unknown key", input: `{ a = local.tier, b = "b" }[var.unset]`, expectedReason: changesInput},
		{name: "loop over an unknown", input: `[for v in var.unset : local.tier]`, expectedReason: changesInput},
		{name: "filter", input: `[for v in var.unset : v if v == local.tier]`, expectedReason: changesInput},
		{name: "object key", input: `{ (local.tier) = var.unset }`, expectedReason: changesInput},
		{name: "try", input: `try(var.unset.a, local.tier)`, expectedReason: changesInput},
		{name: "splat", input: `[{ a = local.tier, b = var.unset }][*].a`, expectedReason: changesInput},
		{name: "flatten of an unknown", input: `flatten([var.unset, [local.tier]])[0]`, expectedReason: changesInput},
		{name: "template directive", input: `"%{if var.unset}${local.tier}%{endif}"`, expectedReason: changesInput},
		{name: "normalized value", input: `"${var.unset}-${lower(local.tier)}"`},
		{name: "other attribute", input: `{ a = local.tier, b = var.unset }.b`},
		{name: "other attribute through merge", input: `merge({ a = local.tier }, var.unset).b`},
		{name: "other attribute through flatten", input: `flatten([[{ a = local.tier, b = var.unset }]])[0].b`},
		{name: "attribute of the fixed resource", input: `google_compute_address.new.network_tier`},
		{
			name:           "for_each key",
			blocks:         `resource "terraform_data" "a" { for_each = toset([local.tier]) }`,
			expectedReason: "the instances of terraform_data.a",
		},
		{
			name:           "unknown for_each",
			blocks:         `resource "terraform_data" "a" { for_each = toset([local.tier, var.unset]) }`,
			expectedReason: "the instances of terraform_data.a",
		},
		{
			name:   "unused for_each value",
			blocks: `resource "terraform_data" "a" { for_each = { a = local.tier } }`,
		},
		{
			name:           "count",
			blocks:         `resource "terraform_data" "a" { count = local.tier == "premium" ? 1 : 0 }`,
			expectedReason: "the instances of terraform_data.a",
		},
		{
			name:           "block with count = 0",
			blocks:         `resource "terraform_data" "a" { count = 0; input = local.tier }`,
			expectedReason: "terraform_data.a[*].input",
		},
		{
			name:   "block with count = 0 and the same error",
			blocks: `resource "google_compute_address" "a" { count = 0; name = "a"; network_tier = local.tier }`,
		},
		{
			name: "same error behind an unknown condition",
			blocks: `resource "google_compute_address" "a" { name = "a"
				network_tier = var.unset ? local.tier : null }`,
		},
		{
			name: "valid value of the same argument",
			blocks: `resource "google_compute_address" "a" { name = "a"
				network_tier = var.unset && local.tier == "premium" ? "PREMIUM" : "STANDARD" }`,
			expectedReason: "google_compute_address.a.network_tier",
		},
		{
			name: "other argument of an invalid resource",
			blocks: `resource "google_compute_address" "a" { name = "a"
				description = local.tier; network_tier = local.tier }`,
			expectedReason: "google_compute_address.a.description",
		},
		{
			name: "ignored finding",
			blocks: `# willapply:ignore invalid-value a newer provider accepts it
				resource "google_compute_address" "a" { name = "a"; network_tier = local.tier }`,
			expectedReason: "google_compute_address.a.network_tier",
		},
		{
			name: "number of dynamic blocks",
			blocks: `resource "google_storage_bucket" "a" { name = "a"; location = "EU"
				dynamic "versioning" { for_each = local.tier == "premium" ? [1] : []; content { enabled = true } } }`,
			expectedReason: "google_storage_bucket.a.versioning",
		},
		{
			name: "dynamic block without elements",
			blocks: `resource "google_storage_bucket" "a" { name = "a"; location = "EU"
				dynamic "logging" { for_each = []; content { log_bucket = local.tier } } }`,
			expectedReason: "google_storage_bucket.a.logging.log_bucket",
		},
		{
			name:           "provider argument",
			blocks:         `provider "google" { project = "${var.unset}-${local.tier}" }`,
			expectedReason: "provider.google.project",
		},
		{
			name:           "data source argument",
			blocks:         `data "google_compute_network" "a" { name = local.tier }`,
			expectedReason: "data.google_compute_network.a.name",
		},
		{name: "root output", blocks: `output "a" { value = local.tier }`, expectedReason: "output.a"},
		{
			name:           "import identifier",
			blocks:         `import { to = terraform_data.other; id = local.tier }`,
			expectedReason: "the import of terraform_data.other",
		},
		{
			name:           "provisioner",
			blocks:         `resource "terraform_data" "a" { provisioner "local-exec" { command = local.tier } }`,
			expectedReason: "terraform_data.a.provisioner.command",
		},
		{
			name:           "action",
			blocks:         `action "aws_lambda_invoke" "a" { config { payload = local.tier } }`,
			expectedReason: "action.config.payload",
		},
		{
			name: "precondition",
			blocks: `output "a" { value = 1
				precondition { condition = local.tier == "premium"; error_message = "Invalid." } }`,
			expectedReason: "it would make a precondition of output.a fail",
		},
		{
			name:           "unused local value that fails",
			blocks:         `locals { size = { premium = 1 }[local.tier] }`,
			expectedReason: "it would make local.size fail",
		},
		{
			name:           "module input",
			blocks:         `module "a" { source = "./child"; used = local.tier }`,
			expectedReason: "module.a.terraform_data.inner.input",
		},
		{
			name:           "module with count = 0",
			blocks:         `module "a" { source = "./child"; count = 0; used = local.tier }`,
			expectedReason: "module.a[*].terraform_data.inner.input",
		},
		{
			name:           "module instance keys",
			blocks:         `module "a" { source = "./child"; for_each = { (local.tier) = 1 } }`,
			expectedReason: "the instances of module.a",
		},
		{name: "unread module output", blocks: `module "a" { source = "./child"; echoed = local.tier }`},
		{
			name:           "module output",
			input:          `"${var.unset}${module.a["k"].echoed}"`,
			blocks:         `module "a" { source = "./child"; for_each = { k = local.tier }; echoed = each.value }`,
			expectedReason: changesInput,
		},
		{
			name:           "input of a missing module",
			blocks:         `module "a" { source = "example/missing/google"; tier = local.tier }`,
			expectedReason: "module.a.var.tier",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			input := test.input
			if input == "" {
				input = "null"
			}
			directory := createRepository(t, map[string]string{
				"main.tf":   invalidTier + `variable "unset" {}`,
				"other.tf":  "resource \"terraform_data\" \"other\" {\n  input = " + input + "\n}\n",
				"blocks.tf": expandBlocks(test.blocks),
				"child/child.tf": `variable "used" { default = "" }
					variable "echoed" { default = "" }
					resource "terraform_data" "inner" { input = var.used }
					output "echoed" { value = var.echoed }`,
			})
			result, _ := planFixes(t, directory, defaultEngine)
			assertOutcome(t, result, test.expectedReason)
		})
	}
}

// expandBlocks converts one-line blocks with semicolons between their arguments to valid HCL.
func expandBlocks(source string) string {
	return strings.NewReplacer("{ ", "{\n", " }", "\n}", "; ", "\n").Replace(source) + "\n"
}

// TestRejectionIsLimitedToItsElement has two invalid elements in one collection, of which only "standard" must stay.
func TestRejectionIsLimitedToItsElement(t *testing.T) {
	tests := []struct{ name, validation, output string }{
		{name: "index", output: `var.tiers.b`},
		{name: "loop with a filter", output: `[for key, tier in var.tiers : "${var.unset}${tier}" if key == "b"]`},
		{name: "concat", output: `concat(values(var.tiers), [var.unset])[1]`},
		{name: "validation", validation: `alltrue([for tier in var.tiers : tier != "STANDARD"])`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			directory := createRepository(t, map[string]string{"main.tf": expandBlocks(`variable "unset" {}
				variable "tiers" { default = { a = "premium", b = "standard" }
				validation { condition = ` + cmp.Or(test.validation, "var.tiers != null") + `
				error_message = "Invalid." } }
				resource "google_compute_address" "a" { for_each = var.tiers; name = each.key
				network_tier = each.value }
				output "a" { value = ` + cmp.Or(test.output, "1") + ` }`)})
			result, _ := planFixes(t, directory, defaultEngine)
			const expected = `a = "PREMIUM", b = "standard"`
			if len(result.Changes) != 1 || !strings.Contains(string(result.Changes[0].New), expected) {
				t.Errorf("changes = %s, expected %s; rejections: %s", result.Changes, expected, listReasons(result))
			}
		})
	}
}

func TestOriginsOfInvalidValue(t *testing.T) {
	const addresses = `resource "google_compute_address" "all" { for_each = local.addresses
		name = each.key; network_tier = each.value.tier; description = each.value.note }
		variable "unset" {}
		`
	const reversedTable = `locals { table = { OLD = "STANDARD", PREMIUM = "BEST" } }
		resource "google_compute_address" "a" { name = "a"; network_tier = lookup(local.table, "PREMIUM", "PREMIUM") }
		variable "unset" {}
		`
	tests := []struct {
		name, source, expectedReason string
	}{
		{
			name:   "partly unknown map",
			source: addresses + `locals { addresses = { a = { tier = "premium", note = var.unset } } }`,
		},
		{
			name: "nested loops",
			source: addresses + `locals { groups = { g = [{ name = "a", tier = "premium" }] }
				list = flatten([for g, items in local.groups : [for i in items : merge(i, { note = var.unset })]])
				addresses = { for item in local.list : item.name => item } }`,
		},
		{
			name: "default of an optional attribute",
			source: addresses + `variable "a" { default = {}
				type = object({ tier = optional(string, "premium") }) }
				locals { addresses = { a = { tier = var.a.tier, note = var.a.tier } } }`,
			expectedReason: "description",
		},
		{
			name: "variable default with a validation",
			source: `variable "tier" { default = "premium"
				validation { condition = var.tier == lower(var.tier); error_message = "Use lower case." } }
				locals { tier = var.tier }` + invalidAddress,
			expectedReason: "it would make a validation of var.tier fail",
		},
		{
			name: "set of blocks",
			source: `variable "taints" { type = set(object({ key = string, effect = string }))
				default = [{ key = "a", effect = "NoSchedule" }, { key = "b", effect = "NoExecute" }] }
				resource "google_container_node_pool" "a" { cluster = "a"; node_config { dynamic "taint" {
				for_each = var.taints
				content { key = taint.value.key; value = "a"; effect = taint.value.effect } } } }`,
		},
		{
			name: "reversed entry that an unknown key reads",
			source: reversedTable + `resource "google_compute_address" "b" { name = "b"
				network_tier = lookup(local.table, var.unset, var.unset) }`,
		},
		{
			name: "reversed entry whose new key replaces a default",
			source: reversedTable + `resource "google_compute_address" "b" { name = "b"
				network_tier = lookup(local.table, var.unset, "STANDARD") }`,
			expectedReason: "google_compute_address.b.network_tier",
		},
		{
			name:           "reversed entry whose key is an instance key",
			source:         reversedTable + `resource "terraform_data" "b" { for_each = local.table }`,
			expectedReason: "the instances of terraform_data.b",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			directory := createRepository(t, map[string]string{"main.tf": expandBlocks(test.source)})
			result, _ := planFixes(t, directory, defaultEngine)
			assertOutcome(t, result, test.expectedReason)
		})
	}
}
