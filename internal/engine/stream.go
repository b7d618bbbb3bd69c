package engine

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"

	"golang.org/x/term"
)

// maxCapturedStderr is the number of bytes of standard error that a CommandError retains.
const maxCapturedStderr = 4 << 20

// StreamOptions describes the process of a command that can lock the state.
type StreamOptions struct {
	Dir            string
	Env            []string
	Stdout, Stderr io.Writer
	// Signals is the watcher that cancels the command's context.
	Signals *SignalWatcher
}

// CommandError reports an engine command that did not exit with status 0.
type CommandError struct {
	Command string
	// Stderr is the beginning of the command's standard error.
	Stderr []byte
	cause  error
}

func (e *CommandError) Error() string { return fmt.Sprintf("%s: %v", e.Command, e.cause) }

// prefixBuffer retains the first maxCapturedStderr bytes and discards the rest.
type prefixBuffer struct{ content bytes.Buffer }

func (b *prefixBuffer) Write(data []byte) (int, error) {
	b.content.Write(data[:min(len(data), maxCapturedStderr-b.content.Len())])
	return len(data), nil
}

// BestEffortWriter discards write errors. A broken pipe would terminate the engine before it saves the state.
type BestEffortWriter struct{ io.Writer }

func (w BestEffortWriter) Write(data []byte) (int, error) {
	_, _ = w.Writer.Write(data)
	return len(data), nil
}

// Stream runs a command and waits until it exits. When ctx is canceled, the engine is interrupted once and never
// killed, because a second signal makes it exit without saving the state.
func (e Engine) Stream(ctx context.Context, options StreamOptions, args ...string) error {
	var stderr prefixBuffer
	cmd := exec.CommandContext(ctx, e.Path, args...)
	cmd.Dir = options.Dir
	cmd.Env = append(removeEnvironmentArgs(options.Env), "TF_IN_AUTOMATION=1")
	cmd.Stdout = BestEffortWriter{options.Stdout}
	cmd.Stderr = io.MultiWriter(&stderr, BestEffortWriter{options.Stderr})
	if file, ok := options.Stdout.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		cmd.Stdout = file // The engine wraps its output at the terminal width.
	}
	err := runInterruptible(cmd, options.Signals)
	if err == nil || cmd.ProcessState != nil && cmd.ProcessState.Success() {
		return nil
	}
	return &CommandError{Command: string(e.Product) + " " + args[0], Stderr: stderr.content.Bytes(), cause: err}
}
