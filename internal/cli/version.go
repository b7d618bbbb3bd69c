package cli

import (
	"cmp"
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// releaseVersion is set by tools/release with the linker flag -X. It is empty in other builds.
var releaseVersion string

// resolveVersion returns releaseVersion, or else the module version that the go command derived from git tags.
func resolveVersion() string {
	var moduleVersion string
	if info, ok := debug.ReadBuildInfo(); ok {
		moduleVersion = info.Main.Version
	}
	return cmp.Or(releaseVersion, moduleVersion, "(devel)")
}

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  willapply version",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// The format matches cobra's output for --version.
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "willapply version", resolveVersion())
			return err
		},
	}
}
