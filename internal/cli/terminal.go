package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// clearLineSequence moves the cursor to the first column and erases the line.
const clearLineSequence = "\r\x1b[K"

// shouldUseColor reports whether the standard output of cmd is an ANSI terminal and color is not disabled.
func shouldUseColor(cmd *cobra.Command) bool {
	isDisabled, _ := cmd.Flags().GetBool("no-color") // All commands inherit the flag.
	return !isDisabled && os.Getenv("NO_COLOR") == "" && isANSITerminal(cmd.OutOrStdout())
}

// isANSITerminal reports whether w is a terminal that interprets escape sequences. On Windows it enables them.
func isANSITerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && os.Getenv("TERM") != "dumb" && term.IsTerminal(int(file.Fd())) && enableEscapeSequences(file)
}

// newProgressReporter returns a callback that formats its two counts on one line of w, and clears the line when
// completed reaches total. The result is nil if w is not an ANSI terminal.
func newProgressReporter(w io.Writer, format string) func(completed, total int) {
	if !isANSITerminal(w) {
		return nil
	}
	return func(completed, total int) {
		line := clearLineSequence
		if completed < total {
			line += fmt.Sprintf(format, completed, total)
		}
		_, _ = io.WriteString(w, line) // Progress output is best-effort.
	}
}
