package plugin

import (
	"os/exec"
	"syscall"
)

// setParentDeathSignal makes the kernel kill the process of cmd when this process exits, even on SIGKILL.
func setParentDeathSignal(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
