package sweep_test

import (
	"slices"
	"testing"

	"willapply/internal/check"
	"willapply/internal/check/sweep"
	"willapply/internal/testutil"
)

func TestGenerateCases(t *testing.T) {
	tests := []struct {
		name, root, child, tfvars string
		expected                  []string
	}{
		{
			name:     "bool omits its default",
			root:     `variable "a" { default = true }`,
			expected: []string{"a = false", "edge: a = null"},
		},
		{name: "variable with an input", root: `variable "a" { default = true }`, tfvars: "a = true"},
		{
			name: "empty collections follow regular values",
			root: `variable "a" { type = list(string) }
				variable "b" { default = "" }`,
			expected: []string{"b = (any value)", "edge: a = []", "edge: a = null", "edge: b = null"},
		},
		{
			name: "values from contains, regex and comparisons",
			root: `variable "a" {
					default  = "x"
					nullable = false
				}
				locals {
					contains = contains(["x", "y"], lower(var.a))
					regex    = can(regex("^(y|z)$", var.a))
					equals   = var.a != ""
				}`,
			expected: []string{`a = "y"`, `a = "z"`, `edge: a = ""`},
		},
		{
			name: "comparison in a child module",
			root: `variable "a" { default = "x" }
				module "child" {
					source = "./child"
					b      = var.a
				}`,
			child: `variable "b" {}
				output "b" { value = var.b == "y" }`,
			expected: []string{`a = "y"`, "edge: a = null"},
		},
		{
			name: "pairs of variables in one conditional",
			root: `variable "a" { default = true }
				variable "b" { default = true }
				variable "c" { default = true }
				locals { b = var.b }
				output "result" { value = var.a ? local.b : false }`,
			expected: []string{
				"a = false", "b = false", "c = false", "edge: a = null", "edge: b = null", "edge: c = null",
				"a = false, b = false",
			},
		},
		{
			name: "keys that lookup reads from an element",
			root: `variable "pools" {
					type     = list(any)
					default  = []
					nullable = false
				}
				output "spot" { value = [for pool in var.pools : lookup(pool, "spot", false)] }`,
			expected: []string{
				`control: pools = [{ name = "example" }]`,
				`pools = [{ name = "example", spot = true }]`,
				`pools = [{ name = "example", spot = false }]`,
			},
		},
		{
			name: "sensitive values are redacted",
			root: `variable "a" {
					default   = true
					sensitive = true
				}`,
			expected: []string{"a = (sensitive)", "edge: a = null"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			files := map[string]string{"main.tf": test.root, "child/main.tf": test.child, "terraform.tfvars": test.tfvars}
			root, err := check.Load(t.Context(), check.Options{
				Dir:          testutil.WriteTempFiles(t, files),
				Engine:       string(testutil.Terraform),
				EmbeddedOnly: true,
				Sweep:        true,
			})
			if err != nil {
				t.Fatal(err)
			}
			defer root.Close()

			var actual []string
			for _, inputCase := range sweep.GenerateCases(root.Eval) {
				actual = append(actual, describeCase(inputCase))
			}
			if !slices.Equal(actual, test.expected) {
				t.Errorf("GenerateCases() = %q, expected %q", actual, test.expected)
			}
		})
	}
}

// describeCase formats inputCase with a prefix that identifies control cases and edge cases.
func describeCase(inputCase sweep.InputCase) string {
	switch {
	case inputCase.IsControl:
		return "control: " + inputCase.String()
	case inputCase.Settings[0].IsEdgeCase:
		return "edge: " + inputCase.String()
	}
	return inputCase.String()
}
