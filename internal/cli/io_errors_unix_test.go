//go:build unix

package cli_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"willapply/internal/cli"
	"willapply/internal/testutil"
)

// writeFixableRoot returns a root module with one fixable error in a small file and another in a 10 kB file.
func writeFixableRoot(t *testing.T) string {
	return testutil.WriteTempFiles(t, map[string]string{
		"main.tf":       containerServiceConfig + readFile(t, reversedTableDirectory, "main.tf"),
		poolModulePath:  readFile(t, reversedTableDirectory, poolModulePath) + strings.Repeat("# padding\n", 1000),
		"baseline.json": `{"version": 1, "findings": []}`,
		"report.json":   "an earlier report",
	})
}

// TestWriteErrorLeavesFilesUnchanged simulates a full disk with a file size limit.
func TestWriteErrorLeavesFilesUnchanged(t *testing.T) {
	tests := []struct {
		command   string
		maxBlocks int
	}{
		{command: "fix", maxBlocks: 4},
		{command: "check --fix", maxBlocks: 4},
		{command: "check --baseline baseline.json --update-baseline", maxBlocks: 0},
		{command: "check --output json=report.json", maxBlocks: 0},
		{command: "check --output html=new.html", maxBlocks: 4},
	}
	for _, test := range tests {
		t.Run(test.command, func(t *testing.T) {
			dir := writeFixableRoot(t)
			expected := readTree(t, dir)
			script := fmt.Sprintf("ulimit -f %d; exec willapply %s --engine terraform@1.15.5", test.maxBlocks, test.command)
			cmd := exec.CommandContext(t.Context(), "sh", "-c", script)
			cmd.Dir = dir
			output, err := cmd.CombinedOutput()
			if cmd.ProcessState.ExitCode() != int(cli.CouldNotRun) {
				t.Errorf("%v, expected %v", err, cli.CouldNotRun)
			}
			assertContains(t, string(output), "cannot write", ": file too large\n")
			if actual := readTree(t, dir); !maps.Equal(actual, expected) {
				t.Errorf("files changed: %v", actual)
			}
		})
	}
}

// failingWriter fails every write with ENOSPC.
type failingWriter struct{}

func (failingWriter) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestStdoutWriteErrorIsReported(t *testing.T) {
	t.Chdir(writeFixableRoot(t))
	commands := []string{
		"why module.pool.local.mode",
		"why module.pool.local.mode --format json",
		"fix --diff",
		"explain report.json",
		"rules",
		"version",
	}
	for _, format := range allFormats {
		commands = append(commands, "check --format "+format)
	}
	for _, command := range commands {
		t.Run(command, func(t *testing.T) {
			var stderr bytes.Buffer
			status := cli.Main(t.Context(), strings.Fields(command), failingWriter{}, &stderr)
			if status != cli.CouldNotRun {
				t.Errorf("%v, expected %v", status, cli.CouldNotRun)
			}
			assertContains(t, stderr.String(), "no space left")
		})
	}
}

func TestFilesAreWrittenDespiteClosedStdout(t *testing.T) {
	tests := []struct{ command, modifiedPath string }{
		{command: "fix", modifiedPath: poolModulePath},
		{command: "check --baseline baseline.json --update-baseline", modifiedPath: "baseline.json"},
		{command: "check --output json=report.json", modifiedPath: "report.json"},
	}
	for _, test := range tests {
		t.Run(test.command, func(t *testing.T) {
			dir := writeFixableRoot(t)
			originalContent := readFile(t, dir, test.modifiedPath)
			reader, writer, err := os.Pipe()
			if err != nil {
				t.Fatal(err)
			}
			_ = reader.Close()
			defer func() { _ = writer.Close() }()

			var stderr bytes.Buffer
			cmd := exec.CommandContext(t.Context(), "willapply", strings.Fields(test.command+" --engine terraform@1.15.5")...)
			cmd.Dir = dir
			cmd.Stdout = writer
			cmd.Stderr = &stderr
			if err := cmd.Run(); err == nil || stderr.Len() > 0 {
				t.Errorf("error = %v, stderr = %q, expected a failure without a message", err, &stderr)
			}
			if readFile(t, dir, test.modifiedPath) == originalContent {
				t.Errorf("%s was not written", test.modifiedPath)
			}
		})
	}
}

func TestEngineSavesStateDespiteClosedStdout(t *testing.T) {
	dir := testutil.WriteTempFiles(t, map[string]string{"main.tf": `
resource "terraform_data" "first" {
  provisioner "local-exec" { command = "until [ -e closed ]; do sleep 0.05; done; echo more" }
}
resource "terraform_data" "second" { input = terraform_data.first.id }`})
	cmd, temporaryDirectory := newApplyCommand(t, testutil.Terraform, dir)
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	scanner := bufio.NewScanner(stdout)
	for scanner.Scan() {
		if strings.Contains(scanner.Text(), "Executing:") {
			break
		}
	}
	_ = stdout.Close()
	testutil.WriteFiles(t, dir, map[string]string{"closed": ""})
	_ = cmd.Wait() // The command fails when it writes the summary.

	assertContains(t, readFile(t, dir, "terraform.tfstate"), `"second"`)
	if planFiles, _ := filepath.Glob(filepath.Join(temporaryDirectory, "*", "*")); len(planFiles) > 0 {
		t.Errorf("temporary files were not removed: %v", planFiles)
	}
}

func TestConcurrentFixesApplyEachEditOnce(t *testing.T) {
	referenceDirectory := writeFixableRoot(t)
	sharedDirectory := writeFixableRoot(t)
	runFix := func(dir string) {
		var stderr bytes.Buffer
		status := cli.Main(t.Context(), []string{"fix", dir, "--engine", string(testutil.Terraform)}, io.Discard, &stderr)
		isConflict := strings.Contains(stderr.String(), "since it was read") ||
			strings.Contains(stderr.String(), "another run")
		if status != cli.Passed && !isConflict {
			t.Errorf("%v, expected success or a conflict: %s", status, &stderr)
		}
	}
	var runs sync.WaitGroup
	for _, dir := range []string{referenceDirectory, sharedDirectory, sharedDirectory, sharedDirectory} {
		runs.Go(func() { runFix(dir) })
	}
	runs.Wait()
	runFix(sharedDirectory)

	expected := readTree(t, referenceDirectory)
	if actual := readTree(t, sharedDirectory); !maps.Equal(actual, expected) {
		t.Errorf("files = %v, expected %v", actual, expected)
	}
}

func TestConcurrentDownloadsShareCache(t *testing.T) {
	enginePath := testutil.Terraform.Path(t)
	repository := testutil.WriteTempFiles(t, map[string]string{"main.tf": ""})
	runGit(t, repository, "init")
	runGit(t, repository, "add", ".")
	runGit(t, repository, "commit", "-m", "first")
	config := `module "a" { source = "git::file://` + repository + `" }`
	dir := testutil.WriteTempFiles(t, map[string]string{"main.tf": config})
	args := []string{"check", dir, "--download", "--engine", enginePath}
	assertContains(t, assertCommand(t, cli.CouldNotRun, args...), "cannot write to the cache")

	t.Setenv("WILLAPPLY_CACHE_DIR", t.TempDir())
	args = append(args, "--fail-on=unchecked")
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			if output, status := runWillapply(t, args...); status != cli.Passed {
				t.Errorf("%v, expected %v:\n%s", status, cli.Passed, output)
			}
		})
	}
	runs.Wait()
}
