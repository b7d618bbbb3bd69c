//go:build unix

package engine

import (
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"
)

// sentinelTimeout is how long a signal to the process group may take to terminate the sentinel.
const sentinelTimeout = 500 * time.Millisecond

// runInterruptible runs cmd so that the cancellation of its context results in exactly one interrupt.
//
// Without a controlling terminal, cmd gets its own process group and receives signals only from this process.
// With one, cmd stays in this process group, since a background group is stopped when it reads /dev/tty, as ssh and
// sudo do in provisioners. A signal to the group, such as Ctrl-C, then reaches cmd directly and must not be forwarded.
func runInterruptible(cmd *exec.Cmd, watcher *SignalWatcher) error {
	interrupt := func() error { return cmd.Process.Signal(os.Interrupt) }
	if !hasControllingTerminal() {
		cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		cmd.Cancel = interrupt
		return cmd.Run()
	}

	// os/signal does not report a signal's recipient. The sentinel is an idle process in the same group,
	// which terminates if the signal was sent to the whole group.
	sentinel := exec.Command("cat")
	sentinelInput, err := sentinel.StdinPipe()
	if err != nil {
		return err
	}
	defer func() { _ = sentinelInput.Close() }()
	if err := startIgnoringHangup(sentinel, watcher); err != nil {
		return err
	}
	sentinelExited := make(chan error, 1)
	go func() { sentinelExited <- sentinel.Wait() }()

	cmd.Cancel = func() error {
		select {
		case <-sentinelExited: //nolint:errcheck // The exit of the sentinel matters, not its status.
			return nil
		case <-time.After(sentinelTimeout):
			return interrupt()
		}
	}
	if err := startIgnoringHangup(cmd, watcher); err != nil {
		return err
	}
	return cmd.Wait()
}

func hasControllingTerminal() bool {
	terminal, err := os.Open("/dev/tty")
	if err != nil {
		return false
	}
	_ = terminal.Close()
	return true
}

// startIgnoringHangup starts cmd with SIGHUP ignored, a disposition that child processes inherit.
// The engine does not handle SIGHUP, so a closed terminal would terminate it before it saves the state.
func startIgnoringHangup(cmd *exec.Cmd, watcher *SignalWatcher) error {
	signal.Ignore(syscall.SIGHUP)
	defer watcher.subscribeToHangup()
	return cmd.Start()
}
