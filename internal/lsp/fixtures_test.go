package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"willapply/internal/testutil"
)

// poolFile contains the invalid value of the reversed-table example.
const poolFile = "modules/pool/main.tf"

// indexingModule has an out-of-range index if var.n is 0.
const indexingModule = `variable "n" { type = number }
output "share" {
  value = 1 % var.n + [1][var.n == 0 ? 5 : 0]
}
`

// formatModuleCall returns a module block that sets the variable n of the module at source to argument.
func formatModuleCall(source string, argument int) string {
	return fmt.Sprintf("module \"m\" {\n  source = %q\n  n = %d\n}\n", source, argument)
}

// copyExample copies the reversed-table example to a directory whose name requires percent-encoding in a URI.
func copyExample(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "a b é%")
	if err := os.CopyFS(dir, os.DirFS("../../examples/reversed-table")); err != nil {
		t.Fatal(err)
	}
	return dir
}

// startClientWithFiles starts a client whose workspace contains files, which maps relative paths to contents.
func startClientWithFiles(t *testing.T, files map[string]string) *testClient {
	t.Helper()
	return startClient(t, testutil.WriteTempFiles(t, files), Options{})
}

// newLineRange returns the range from startCharacter to endCharacter on one line.
func newLineRange(line, startCharacter, endCharacter int) textRange {
	return textRange{
		Start: position{Line: line, Character: startCharacter},
		End:   position{Line: line, Character: endCharacter},
	}
}
