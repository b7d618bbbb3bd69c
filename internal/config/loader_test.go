package config_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"willapply/internal/addr"
	"willapply/internal/config"
	"willapply/internal/engine"
	"willapply/internal/source"
	"willapply/internal/testutil"
)

// loadTree loads the root module that files, a map from relative names to content, define.
func loadTree(t *testing.T, product engine.Product, files map[string]string) (*config.Tree, *source.Files) {
	t.Helper()
	loader := &config.Loader{Files: source.NewFiles(testutil.WriteTempFiles(t, files)), Engine: engine.FindNewest(product)}
	manifest, err := config.ReadManifest(loader.Files, ".terraform")
	if err != nil {
		t.Fatal(err)
	}
	loader.Manifests = []config.Manifest{manifest}
	tree, err := loader.Load()
	if err != nil {
		t.Fatal(err)
	}
	return tree, loader.Files
}

// formatFindings returns a line "LINE: SUMMARY" for each finding of module.
func formatFindings(module *config.Module) string {
	var lines []string
	for _, finding := range module.Findings {
		lines = append(lines, fmt.Sprintf("%d: %s", finding.Range.Start.Line, finding.Summary))
	}
	return strings.Join(lines, "\n")
}

func TestDescriptionErrors(t *testing.T) {
	const notConstant = "description must be a constant string, without references or function calls"
	tests := []struct{ name, body, expected string }{
		{name: "literal", body: `description = "one"`},
		{name: "heredoc with an escape", body: "description = <<E\none $${two}\nthree\nE"},
		{name: "number", body: "description = 1"},
		{name: "repeated", body: "description = \"one\"\ndescription = \"two\"", expected: "3: attribute redefined"},
		{
			name:     "repeated as a heredoc",
			body:     "description = \"one\"\ndescription = <<E\nE",
			expected: "3: attribute redefined",
		},
		{name: "repeated after a number", body: "description = 1\ndescription = \"two\"", expected: "3: attribute redefined"},
		{name: "invalid escape", body: `description = "\q"`, expected: "2: invalid escape sequence"},
		{name: "unescaped quote", body: `description = "a "b""`, expected: "2: missing newline after argument"},
		{name: "unclosed string", body: `description = "a`, expected: "2: invalid multi-line string"},
		{name: "reference", body: `description = "in ${var.region}"`, expected: "2: " + notConstant},
		{name: "function call", body: `description = upper("a")`, expected: "2: " + notConstant},
		{name: "list", body: `description = ["a"]`, expected: "2: " + notConstant},
		{name: "null", body: "description = null", expected: "2: " + notConstant},
	}
	blockFormats := []struct{ name, format string }{
		{name: "variable", format: "variable \"x\" {\n%s\ndefault = 1\n}\n"},
		{name: "output before another block", format: "output \"x\" {\n%s\nvalue = 1\n}\nlocals {\n}\n"},
	}
	for _, block := range blockFormats {
		for _, test := range tests {
			t.Run(block.name+"/"+test.name, func(t *testing.T) {
				tree, _ := loadTree(t, engine.Terraform, map[string]string{"main.tf": fmt.Sprintf(block.format, test.body)})
				if actual := formatFindings(tree.Module); actual != test.expected {
					t.Errorf("findings = %q, expected %q", actual, test.expected)
				}
			})
		}
	}
}

func TestStructureErrors(t *testing.T) {
	tests := []struct{ name, filename, content, expected string }{
		{name: "top-level argument", content: "a = 1", expected: `1: the argument "a" must be inside a block`},
		{name: "unknown block", content: "resorse {}", expected: `1: a "resorse" block is not expected here`},
		{name: "label count", content: `data "a" {}`, expected: "1: data blocks require 2 labels, but this block has 1"},
		{name: "unknown argument", content: `variable "a" { b = 1 }`, expected: `1: a variable block has no argument "b"`},
		{
			name:     "missing argument",
			content:  `output "a" {}`,
			expected: `1: this output block is missing the required argument "value"`,
		},
		{
			name:     "duplicate declaration",
			content:  "data \"a_b\" \"c\" {}\ndata \"a_b\" \"c\" {}",
			expected: "2: the resource data.a_b.c is declared twice in this module",
		},
		{
			name:     "count and for_each",
			content:  "data \"a_b\" \"c\" {\ncount = 1\nfor_each = {}\n}",
			expected: "3: a block can have only one of count, for_each and enabled",
		},
		{
			name:     "computed depends_on",
			content:  `data "a_b" "c" { depends_on = [a_b.d[var.e]] }`,
			expected: "1: depends_on accepts only static references, without computed parts",
		},
		{
			name:     "invalid required_version",
			content:  `terraform { required_version = "latest" }`,
			expected: `1: required_version must be a constant version constraint, such as ">= 1.2, < 2.0"`,
		},
		{
			name:     "sensitive default of the wrong type",
			content:  "variable \"a\" {\ntype = map(number)\nsensitive = true\ndefault = { secret = \"b\" }\n}",
			expected: "4: the default of var.a does not match its type",
		},
		{
			name:     "move from a module to a resource",
			content:  "moved {\nfrom = module.a\nto = a_b.c\n}",
			expected: "1: from and to must both be resources or both be modules",
		},
		{
			name:     "import without id",
			content:  "import { to = a_b.c }",
			expected: "1: an import block needs either id or identity",
		},
		{
			name:     "override without a base",
			filename: "override.tf",
			content:  `variable "a" {}`,
			expected: "1: there is no such variable block to override",
		},
		{
			name:     "repeated description in JSON",
			filename: "main.tf.json",
			content:  `{"variable": {"a": {"description": "one", "description": "two"}}}`,
			expected: `1: the argument "description" is set twice`,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			tree, _ := loadTree(t, engine.Terraform, map[string]string{cmp.Or(test.filename, "main.tf"): test.content})
			if actual := formatFindings(tree.Module); actual != test.expected {
				t.Errorf("findings = %q, expected %q", actual, test.expected)
			}
		})
	}
}

func TestFileSelectionAndOverrides(t *testing.T) {
	const first = `locals { a = "first" }`
	const second = `locals { a = "second" }`
	tests := []struct {
		name     string
		product  engine.Product
		filename string
		content  string
		expected string
	}{
		{
			name:     "Terraform ignores .tofu",
			product:  engine.Terraform,
			filename: "main.tofu",
			content:  second,
			expected: "first",
		},
		{
			name:     "OpenTofu prefers .tofu",
			product:  engine.OpenTofu,
			filename: "main.tofu",
			content:  second,
			expected: "second",
		},
		{name: "hidden file", product: engine.Terraform, filename: ".a.tf", content: second, expected: "first"},
		{name: "override", product: engine.Terraform, filename: "a_override.tf", content: second, expected: "second"},
		{
			name:     "JSON override",
			product:  engine.Terraform,
			filename: "override.tf.json",
			content:  `{"locals": {"a": "second"}}`,
			expected: "second",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			tree, _ := loadTree(t, test.product, map[string]string{"main.tf": first, test.filename: test.content})
			actual, _ := config.AsConstantString(tree.Module.Locals.Get("a").Expr)
			if actual != test.expected || len(tree.Module.Findings) > 0 {
				t.Errorf("local.a = %q with findings %q, expected %q", actual, formatFindings(tree.Module), test.expected)
			}
		})
	}
}

func TestLoadModuleCall(t *testing.T) {
	tests := []struct{ name, arguments, downloadedSource, expected string }{
		{name: "local directory", arguments: `source = "./child"`, expected: "loaded"},
		{
			name:      "recursive call",
			arguments: `source = "./"`,
			expected:  "cannot load the module in ./: the module calls form a cycle",
		},
		{
			name:      "path without a prefix",
			arguments: `source = "child"`,
			expected:  `"child" is not a module source; a local directory must start with ./ or ../`,
		},
		{
			name:             "registry download",
			arguments:        "source = \"a/b/c\"\nversion = \"~> 1.0\"",
			downloadedSource: "registry.terraform.io/a/b/c",
			expected:         "loaded",
		},
		{
			name:             "git shorthand",
			arguments:        `source = "github.com/a/b?ref=v1"`,
			downloadedSource: "git::https://github.com/a/b.git?ref=v1",
			expected:         "loaded",
		},
		{
			name:             "bucket shorthand",
			arguments:        `source = "a.s3.amazonaws.com/b.zip"`,
			downloadedSource: "s3::https://s3.amazonaws.com/a/b.zip",
			expected:         "loaded",
		},
		{
			name:             "changed git ref",
			arguments:        `source = "github.com/a/b?ref=v2"`,
			downloadedSource: "git::https://github.com/a/b.git?ref=v1",
			expected:         "source has changed since the module was downloaded",
		},
		{
			name:             "changed version",
			arguments:        "source = \"a/b/c\"\nversion = \"~> 2.0\"",
			downloadedSource: "a/b/c",
			expected:         "the downloaded version 1.2.0 does not match the constraint ~> 2.0",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			const manifestFormat = `{"Modules": [{"Key": "m", "Source": %q, "Version": "1.2.0", "Dir": "child"}]}`
			tree, _ := loadTree(t, engine.Terraform, map[string]string{
				"main.tf":                         "module \"m\" {\n" + test.arguments + "\n}",
				"child/main.tf":                   "",
				".terraform/modules/modules.json": fmt.Sprintf(manifestFormat, test.downloadedSource),
			})
			child := tree.Children["m"]
			actual := child.MissingReason
			if child.Failure != nil {
				actual += child.Failure.Summary
			}
			if child.IsUsable() {
				actual += "loaded"
			}
			if actual != test.expected {
				t.Errorf("result = %q, expected %q", actual, test.expected)
			}
		})
	}
}

func TestResolveProvider(t *testing.T) {
	tests := []struct {
		name, providers, child, alias string
		expected                      string
		isResolved                    bool
	}{
		{name: "inherited default", expected: "x", isResolved: true},
		{name: "passed alias", providers: "providers = { x = x.east }", expected: "x.east", isResolved: true},
		{name: "proxy block", child: `provider "x" {}`, expected: "x", isResolved: true},
		{name: "block in the child", child: `provider "x" { a = 1 }`, expected: "module.m.x", isResolved: true},
		{name: "alias is not inherited", alias: "east", expected: "module.m.x.east"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			tree, _ := loadTree(t, engine.Terraform, map[string]string{
				"main.tf":       "module \"m\" {\nsource = \"./child\"\n" + test.providers + "\n}",
				"providers.tf":  "provider \"x\" { a = 1 }\nprovider \"x\" { alias = \"east\" }",
				"child/main.tf": test.child,
			})
			resolved, isResolved := tree.Children["m"].ResolveProvider(addr.ProviderConfig{Name: "x", Alias: test.alias})
			actual := addr.Module(resolved.Tree.Address()).Join(resolved.String())
			if actual != test.expected || isResolved != test.isResolved {
				t.Errorf("ResolveProvider() = %s, %v; expected %s, %v", actual, isResolved, test.expected, test.isResolved)
			}
		})
	}
}

func TestReadInputsPrecedence(t *testing.T) {
	tests := []struct {
		name      string
		filenames []string
		flags     []config.VarFlag
		expected  string
	}{
		{name: "environment", filenames: []string{"other.tfvars"}, expected: "environment"},
		{name: "default file", filenames: []string{"terraform.tfvars"}, expected: "terraform.tfvars"},
		{
			name:      "last automatic file",
			filenames: []string{"terraform.tfvars", "a.auto.tfvars", "b.auto.tfvars"},
			expected:  "b.auto.tfvars",
		},
		{name: "flag", filenames: []string{"a.auto.tfvars"}, flags: []config.VarFlag{{Value: "a=flag"}}, expected: "flag"},
		{
			name:      "last flag",
			filenames: []string{"other.tfvars"},
			flags:     []config.VarFlag{{Value: "a=flag"}, {Value: "other.tfvars", IsFile: true}},
			expected:  "other.tfvars",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			contents := map[string]string{"main.tf": `variable "a" {}`}
			for _, name := range test.filenames {
				contents[name] = fmt.Sprintf("a = %q", name)
			}
			tree, files := loadTree(t, engine.Terraform, contents)
			inputs, err := config.ReadInputs(files, tree.Module, []string{"TF_VAR_a=environment", "a=other"}, test.flags)
			if err != nil {
				t.Fatal(err)
			}
			if actual, _ := config.AsConstantString(inputs.Values["a"].Expr); actual != test.expected {
				t.Errorf("var.a = %q, expected %q", actual, test.expected)
			}
		})
	}
}

func TestIgnoreComments(t *testing.T) {
	tests := []struct{ name, content, expected string }{
		{
			name:     "comment before a block",
			content:  "# willapply:ignore a, B: known\ndata \"x_y\" \"z\" {\n}",
			expected: `[a b] "known" lines 2-3 "data.x_y.z"`,
		},
		{
			name:     "trailing comment",
			content:  "locals {\na = [ // willapply:ignore a known\n]\nb = 1\n}",
			expected: `[a] "known" lines 2-3 ""`,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			tree, _ := loadTree(t, engine.Terraform, map[string]string{"main.tf": test.content})
			ignore := tree.Module.Ignores[0]
			actual := fmt.Sprintf("%v %q lines %d-%d %q",
				ignore.Rules, ignore.Reason, ignore.CoveredRange.Start.Line, ignore.CoveredRange.End.Line, ignore.Block)
			if actual != test.expected {
				t.Errorf("ignore = %s, expected %s", actual, test.expected)
			}
		})
	}
}

func TestReferencesExcludeBoundNames(t *testing.T) {
	tests := []struct{ name, filename, content string }{
		{name: "for expression", filename: "main.tf", content: `data "x_y" "z" { a = [for b in var.b : b + local.c] }`},
		{
			name:     "dynamic block",
			filename: "main.tf",
			content:  "data \"x_y\" \"z\" {\ndynamic \"b\" {\nfor_each = var.b\ncontent { a = b.value + local.c }\n}\n}",
		},
		{
			name:     "nested dynamic block in JSON",
			filename: "main.tf.json",
			content: `{"data": {"x_y": {"z": {"outer": {"dynamic": {"b":
				{"for_each": "${var.b}", "content": {"a": "${b.value + local.c}"}}}}}}}}`,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			tree, _ := loadTree(t, engine.Terraform, map[string]string{test.filename: test.content})
			var actual []string
			for _, traversal := range tree.Module.Resources.All()[0].References() {
				actual = append(actual, traversal.RootName())
			}
			if expected := []string{"var", "local"}; !slices.Equal(actual, expected) {
				t.Errorf("root names = %q, expected %q", actual, expected)
			}
		})
	}
}
