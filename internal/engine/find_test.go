package engine_test

import (
	"strings"
	"testing"

	"willapply/internal/engine"
	"willapply/internal/testutil"
)

func TestFind(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	tests := []struct {
		name, selector string
		files          map[string]string
		// expected is the engine and its basis, or a part of the error.
		expected string
	}{
		{name: "no evidence", expected: "terraform 1.15.9 assumed"},
		{name: "product and version", selector: "OpenTofu@v1.9.0-rc1", expected: "tofu 1.9.0 given"},
		{name: "unknown product", selector: "pulumi@1.0", expected: "expected an executable"},
		{name: "missing executable", selector: "terraform", expected: "executable file not found"},
		{name: ".tofu file", files: map[string]string{"main.tofu": ""}, expected: "tofu 1.13.14 assumed"},
		{
			name:     "lock file of OpenTofu",
			files:    map[string]string{".terraform.lock.hcl": `provider "registry.opentofu.org/hashicorp/aws" {}`},
			expected: "tofu 1.13.14 assumed",
		},
		{
			name:     "version file with a byte order mark",
			files:    map[string]string{".terraform-version": "\ufeff1.5.7\r\n"},
			expected: "terraform 1.5.7 pinned",
		},
		{
			name:     ".tool-versions",
			files:    map[string]string{".tool-versions": "nodejs 26\nopentofu 1.8.0\n"},
			expected: "tofu 1.8.0 pinned",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			found, err := engine.Find(t.Context(), test.selector, testutil.WriteTempFiles(t, test.files), "")
			var actual string
			if err != nil {
				actual = err.Error()
			} else {
				actual = found.String() + " " + string(found.Basis)
			}
			if !strings.Contains(actual, test.expected) {
				t.Errorf("Find = %q, expected %q", actual, test.expected)
			}
		})
	}
}
