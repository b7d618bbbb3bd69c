package fix

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"testing"
)

func TestSharedModule(t *testing.T) {
	const call = `module "shared" { source = "../../modules/shared" }` + "\n"
	const output = `output "tier" { value = module.shared.tier }`
	const inProduction = "it would change output.tier in root module ../prod"
	tests := []struct {
		name, directory, expectedReason string
		files                           map[string]string
		isWithoutGit                    bool
	}{
		{name: "sibling with the same error", files: map[string]string{"envs/prod/main.tf": call}},
		{
			name:           "sibling that reads the value",
			files:          map[string]string{"envs/prod/main.tf": call + output},
			expectedReason: inProduction,
		},
		{
			name:           "sibling outside a git checkout",
			files:          map[string]string{"envs/prod/main.tf": call + output},
			isWithoutGit:   true,
			expectedReason: inProduction,
		},
		{
			name: "sibling that the settings exclude",
			files: map[string]string{
				"envs/prod/main.tf": call + output,
				".willapply.hcl":    `exclude = ["envs/prod"]`,
			},
			expectedReason: inProduction,
		},
		{
			name:           "sibling with a syntax error",
			files:          map[string]string{"envs/prod/main.tf": expandBlocks(call) + "{"},
			expectedReason: "cannot verify it without a successful check in root module ../prod",
		},
		{
			name:      "caller of the fixed directory",
			directory: "modules/shared",
			files: map[string]string{
				"modules/shared/output.tf": `variable "prefix" { default = null }
					resource "terraform_data" "a" { input = var.prefix == null ? "" : local.tier }`,
				"envs/prod/main.tf": expandBlocks(`module "shared" { source = "../../modules/shared"; prefix = "a" }`),
			},
			isWithoutGit:   true,
			expectedReason: "module.shared.terraform_data.a.input in root module ../../envs/prod",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			files := map[string]string{
				"modules/shared/main.tf":   invalidTier,
				"modules/shared/output.tf": `output "tier" { value = local.tier }`,
				"envs/dev/main.tf":         call,
			}
			maps.Copy(files, test.files)
			repository := createRepository(t, files)
			if test.isWithoutGit {
				if err := os.RemoveAll(filepath.Join(repository, ".git")); err != nil {
					t.Fatal(err)
				}
			}
			directory := test.directory
			if directory == "" {
				directory = "envs/dev"
			}
			result, _ := planFixes(t, filepath.Join(repository, directory), defaultEngine)
			assertOutcome(t, result, test.expectedReason)
		})
	}
}

func TestOtherInputs(t *testing.T) {
	tests := []struct {
		name, expectedReason string
		files                map[string]string
	}{
		{name: "no other inputs"},
		{name: "variable file without effect", files: map[string]string{"prod.tfvars": "enabled = false"}},
		{
			name:           "variable file",
			files:          map[string]string{"env/prod.tfvars": "enabled = true"},
			expectedReason: "terraform_data.a.input with inputs env/prod.tfvars",
		},
		{
			name: "input set",
			files: map[string]string{
				"prod.vars":      "enabled = true",
				".willapply.hcl": "inputs \"dev\" {}\ninputs \"prod\" { var_files = [\"prod.vars\"] }",
			},
			expectedReason: "terraform_data.a.input with inputs prod",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			files := map[string]string{"main.tf": invalidTier + `variable "enabled" { default = false }
				resource "terraform_data" "a" { input = var.enabled ? local.tier : "" }`}
			maps.Copy(files, test.files)
			result, _ := planFixes(t, createRepository(t, files), defaultEngine)
			assertOutcome(t, result, test.expectedReason)
		})
	}
}

func TestLinkedFile(t *testing.T) {
	tests := []struct {
		name string
		link func(target, path string) error
	}{
		{name: "symbolic link", link: os.Symlink},
		{name: "hard link", link: os.Link},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			repository := createRepository(t, map[string]string{
				"dev/main.tf":  invalidAddress,
				"dev/tier.tf":  `locals { tier = "premium" }`,
				"prod/main.tf": `output "tier" { value = local.tier }`,
			})
			err := test.link(filepath.Join(repository, "dev/tier.tf"), filepath.Join(repository, "prod/tier.tf"))
			if errors.Is(err, os.ErrPermission) {
				t.Skip(err)
			}
			result, _ := planFixes(t, filepath.Join(repository, "dev"), defaultEngine)
			assertOutcome(t, result, "output.tier in root module ../prod")
		})
	}
}

func TestVendorLeavesSharedCall(t *testing.T) {
	repository := createRepository(t, map[string]string{
		"dev/main.tf":     `module "wrapper" { source = "../wrapper" }`,
		"prod/main.tf":    `module "wrapper" { source = "../wrapper" }`,
		"wrapper/main.tf": `module "remote" { source = "acme/address/google" }`,

		"dev/.terraform/modules/wrapper.remote/main.tf": invalidTier,
		"dev/.terraform/modules/modules.json": `{"Modules": [{"Key": "wrapper.remote",
			"Source": "acme/address/google", "Dir": ".terraform/modules/wrapper.remote"}]}`,
	})
	result, _ := planFixes(t, filepath.Join(repository, "dev"), defaultEngine)
	copies, err := result.Vendor()
	if err != nil || len(copies) > 0 || len(result.Changes) > 0 || len(result.Patches) != 1 {
		t.Fatalf("Vendor() = %v, %v with changes %v, expected only a patch", copies, err, result.Changes)
	}
	const expected = "root module ../prod also reads ../wrapper/main.tf"
	if actual := result.Patches[0].Obstacle; actual != expected {
		t.Errorf("Obstacle = %q, expected %q", actual, expected)
	}
}
