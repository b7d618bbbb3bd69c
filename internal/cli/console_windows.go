package cli

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapeSequences enables virtual terminal processing on console and reports success.
// Without that mode, a console prints escape sequences literally.
func enableEscapeSequences(console *os.File) bool {
	handle := windows.Handle(console.Fd())
	var mode uint32
	if err := windows.GetConsoleMode(handle, &mode); err != nil {
		return false
	}
	return windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
