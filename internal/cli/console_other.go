//go:build !windows

package cli

import "os"

// enableEscapeSequences returns true, because Unix terminals always interpret escape sequences.
func enableEscapeSequences(*os.File) bool { return true }
