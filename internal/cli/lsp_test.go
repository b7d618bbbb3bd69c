package cli_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"willapply/internal/testutil"
)

// TestNeovim runs testdata/neovim.lua in Neovim, with the configuration from docs/editor.md.
func TestNeovim(t *testing.T) {
	nvimPath := testutil.FindExecutable(t, "nvim", "0.12.2")
	documentation, err := os.ReadFile("../../docs/editor.md")
	if err != nil {
		t.Fatal(err)
	}
	_, initScript, _ := strings.Cut(string(documentation), "```lua")
	initScript, _, _ = strings.Cut(initScript, "```")
	homeDir := testutil.WriteTempFiles(t, map[string]string{"init.lua": initScript})
	workspaceDir := testutil.WriteTempFiles(t, map[string]string{".git/HEAD": ""})
	if err := os.CopyFS(workspaceDir, os.DirFS("../../examples/reversed-table")); err != nil {
		t.Fatal(err)
	}
	testScriptPath, err := filepath.Abs("testdata/neovim.lua")
	if err != nil {
		t.Fatal(err)
	}

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, nvimPath,
		"--headless", "-n", "-i", "NONE", "-u", filepath.Join(homeDir, "init.lua"), "-l", testScriptPath)
	cmd.Dir = workspaceDir
	cmd.Env = os.Environ() // TestMain adds willapply to PATH.
	for _, category := range []string{"CONFIG", "DATA", "STATE", "CACHE"} {
		cmd.Env = append(cmd.Env, "XDG_"+category+"_HOME="+homeDir)
	}
	output, err := cmd.CombinedOutput()
	if err != nil || !strings.Contains(string(output), "all passed") {
		t.Errorf("nvim returned error %v, expected success and the output \"all passed\":\n%s", err, output)
	}
}
