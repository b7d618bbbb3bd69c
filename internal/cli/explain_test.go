package cli_test

import (
	"io"
	"os"
	"os/exec"
	"testing"
)

func TestExplainEchoesPipeAndIgnoresInterrupt(t *testing.T) {
	// The prompt has no trailing newline, so line buffering would block the test.
	const prompt = "  Enter a value: "
	cmd := exec.CommandContext(t.Context(), "willapply", "explain")
	cmd.Dir = t.TempDir()
	stdin, _ := cmd.StdinPipe()
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = io.WriteString(stdin, prompt)
	echoedPrompt := make([]byte, len(prompt))
	if _, err := io.ReadFull(stdout, echoedPrompt); err != nil || string(echoedPrompt) != prompt {
		t.Fatalf("output = %q (%v), expected %q", echoedPrompt, err, prompt)
	}

	_ = cmd.Process.Signal(os.Interrupt) // Windows does not support this signal.
	_, _ = io.WriteString(stdin, "\nError: the widget is too round\n")
	_ = stdin.Close()
	output, _ := io.ReadAll(stdout)
	err := cmd.Wait()
	if cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("%v, expected exit status 1", err)
	}
	assertContains(t, string(output), "1 error, 1 not recognized")
}
