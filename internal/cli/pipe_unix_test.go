//go:build unix

package cli_test

import (
	"fmt"
	"os"
	"testing"

	"willapply/internal/cli"
	"willapply/internal/testutil"
)

// TestVarFilePipeIsSharedByRootModules simulates process substitution, whose content can be read only once.
func TestVarFilePipeIsSharedByRootModules(t *testing.T) {
	const config = "variable \"size\" { type = number }\n"
	dir := testutil.WriteTempFiles(t, map[string]string{"a/main.tf": config, "b/main.tf": config})
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = reader.Close() }()
	if _, err := writer.WriteString(`size = "large"`); err != nil {
		t.Fatal(err)
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	output := assertCommand(t, cli.Failed, "check", "--recursive", dir, "--var-file", fmt.Sprint("/dev/fd/", reader.Fd()))
	assertContains(t, output, "does not match its type", "when checking a, b")
}
