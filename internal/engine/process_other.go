//go:build !unix

package engine

import "os/exec"

// runInterruptible runs cmd and forwards no signal, because the console sends Ctrl-C to all attached processes.
func runInterruptible(cmd *exec.Cmd, _ *SignalWatcher) error {
	cmd.Cancel = nil
	return cmd.Run()
}
