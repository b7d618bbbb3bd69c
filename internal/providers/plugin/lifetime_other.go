//go:build !linux

package plugin

import "os/exec"

// setParentDeathSignal does nothing on this platform. Client.Close terminates the provider, also after an interrupt.
func setParentDeathSignal(*exec.Cmd) {}
