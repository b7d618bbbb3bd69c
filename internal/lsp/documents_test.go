package lsp

import "testing"

func TestMayChangeModuleGraph(t *testing.T) {
	tests := []struct {
		name     string
		before   string
		after    string
		expected bool
	}{
		{name: "source changed", before: `source = "./a"`, after: `source = "./b"`, expected: true},
		{name: "JSON source changed", before: `"source": "./a"`, after: `"source": "./b"`, expected: true},
		{name: "backend added", before: "", after: `backend "s3" {}`, expected: true},
		{name: "block comment opened", before: `module "a" {`, after: "/*\nmodule \"a\" {", expected: true},
		{name: "argument changed", before: "source = \"./a\"\nn = 1", after: "source = \"./a\"\nn = 2", expected: false},
		{name: "module reference changed", before: "n = module.a.n", after: "n = module.b.n", expected: false},
		{name: "resource renamed", before: `resource "a" "b" {`, after: `resource "a" "c" {`, expected: false},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if actual := mayChangeModuleGraph([]byte(test.before), []byte(test.after)); actual != test.expected {
				t.Errorf("mayChangeModuleGraph(%q, %q) = %t, expected %t", test.before, test.after, actual, test.expected)
			}
		})
	}
}
