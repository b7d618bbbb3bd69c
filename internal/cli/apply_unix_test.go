//go:build unix

package cli_test

import (
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"willapply/internal/testutil"
)

// newApplyCommand returns an apply --auto-approve command for dir, and the directory for its plan files.
func newApplyCommand(t *testing.T, engine testutil.Engine, dir string, args ...string) (*exec.Cmd, string) {
	temporaryDirectory := t.TempDir()
	args = append([]string{"apply", "--auto-approve", "--engine", engine.Path(t)}, args...)
	cmd := exec.CommandContext(t.Context(), "willapply", args...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "TMPDIR="+temporaryDirectory, "CHECKPOINT_DISABLE=1")
	cmd.Env = append(cmd.Env, "WORK="+dir) // If WORK is set, TestMain keeps the TF_ variables.
	return cmd, temporaryDirectory
}

func waitForFile(t *testing.T, path string) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if _, err := os.Stat(path); err == nil {
			return
		}
	}
	t.Fatalf("%s was not created", path)
}

// startOnTerminal starts cmd in a new session with a controlling terminal.
// The channel receives the terminal's output when the terminal is closed.
func startOnTerminal(t *testing.T, cmd *exec.Cmd) (*os.File, <-chan []byte) {
	terminal, err := pty.Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = terminal.Close() })
	output := make(chan []byte, 1)
	go func() {
		content, _ := io.ReadAll(terminal) // Linux reports the end of the output as EIO.
		output <- content
	}()
	return terminal, output
}

func TestVarFileFromEnvironmentIsRelativeToRootModule(t *testing.T) {
	dir := testutil.WriteTempFiles(t, map[string]string{
		"env.tfvars":      `name = "sandbox"`,
		"prod/env.tfvars": `name = "orders"`,
		"prod/main.tf":    "variable \"name\" {}\nresource \"terraform_data\" \"database\" { input = var.name }",
	})
	cmd, _ := newApplyCommand(t, testutil.Terraform, dir, "prod")
	cmd.Env = append(cmd.Env, "TF_CLI_ARGS_apply=-var-file env.tfvars -refresh", "TF_CLI_ARGS_plan=-var=name=plan")
	output, err := cmd.CombinedOutput()
	if err != nil || !strings.Contains(readFile(t, dir, "prod/terraform.tfstate"), `"orders"`) {
		t.Errorf("apply did not use prod/env.tfvars: %v\n%s", err, output)
	}
}

func TestProvisionerReadsTheTerminal(t *testing.T) {
	dir := testutil.WriteTempFiles(t, map[string]string{"main.tf": `
resource "terraform_data" "login" {
  provisioner "local-exec" { command = "touch prompted; read code </dev/tty; echo $code >code; mv code response" }
}`})
	cmd, _ := newApplyCommand(t, testutil.Terraform, dir)
	terminal, output := startOnTerminal(t, cmd)
	waitForFile(t, filepath.Join(dir, "prompted"))
	if _, err := terminal.WriteString("123456\n"); err != nil {
		t.Fatal(err)
	}
	waitForFile(t, filepath.Join(dir, "response"))
	if err := cmd.Wait(); err != nil || readFile(t, dir, "response") != "123456\n" {
		t.Errorf("the provisioner did not read the response: %v\n%s", err, <-output)
	}
}

// TestSignalInterruptsTheEngineOnce asserts that the engine saves its state and that no plan file remains.
func TestSignalInterruptsTheEngineOnce(t *testing.T) {
	// Under nohup, child processes would inherit an ignored SIGHUP.
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	defer signal.Stop(hangups)

	tests := []struct {
		name                      string
		signal                    syscall.Signal
		hasTerminal, targetsGroup bool
	}{
		{name: "SIGHUP", signal: syscall.SIGHUP},
		{name: "SIGINT to the group", signal: syscall.SIGINT, targetsGroup: true},
		{name: "SIGINT on a terminal", signal: syscall.SIGINT, hasTerminal: true},
		{name: "Ctrl-C", signal: syscall.SIGINT, hasTerminal: true, targetsGroup: true},
		{name: "SIGTERM to the group on a terminal", signal: syscall.SIGTERM, hasTerminal: true, targetsGroup: true},
		{name: "closed terminal", signal: syscall.SIGHUP, hasTerminal: true, targetsGroup: true},
	}
	for index, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			dir := testutil.WriteTempFiles(t, map[string]string{"main.tf": `
resource "terraform_data" "first" {}
resource "terraform_data" "slow" {
  depends_on = [terraform_data.first]
  provisioner "local-exec" { command = "trap '' INT TERM; touch started; exec sleep 60" }
}`})
			cmd, temporaryDirectory := newApplyCommand(t, testutil.Engines[index%2], dir)
			var output strings.Builder
			cmd.Stdout = &output
			cmd.Stderr = &output
			if test.hasTerminal {
				startOnTerminal(t, cmd)
			} else {
				cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
				if err := cmd.Start(); err != nil {
					t.Fatal(err)
				}
			}
			waitForFile(t, filepath.Join(dir, "started"))
			recipient := cmd.Process.Pid
			if test.targetsGroup {
				recipient = -recipient
			}
			if err := syscall.Kill(recipient, test.signal); err != nil {
				t.Fatal(err)
			}
			_ = cmd.Wait() // The exit status is asserted below.

			isGraceful := strings.Contains(output.String(), "Interrupt received") &&
				!strings.Contains(output.String(), "Two interrupts")
			if cmd.ProcessState.ExitCode() != 1 || !isGraceful {
				t.Errorf("expected exit status 1 after one interrupt: %v\n%s", cmd.ProcessState, &output)
			}
			planFiles, _ := filepath.Glob(filepath.Join(temporaryDirectory, "willapply-*", "*"))
			if state := readFile(t, dir, "terraform.tfstate"); len(planFiles) > 0 || !strings.Contains(state, `"slow"`) {
				t.Errorf("%v remain, and the state is %s", planFiles, state)
			}
		})
	}
}
