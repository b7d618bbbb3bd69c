package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"willapply/internal/cache"
	"willapply/internal/lsp"
)

func newLSPCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Run the language server: diagnostics, values on hover, and quick fixes",
		Long: `Run a Language Server Protocol server on standard input and output.
The server uses the embedded schemas and the provider data that check has cached.
It starts no subprocess unless --start-providers is set.

Exit status: 0 after a shutdown request from the editor, 1 otherwise.`,
		Example: "  willapply lsp\n  willapply lsp --start-providers",
		Args:    cobra.NoArgs,
	}
	cmd.Flags().Bool("stdio", true, "no effect: the server always uses standard input and output")
	shouldStartProviders := cmd.Flags().Bool("start-providers", false,
		"start the installed providers and the engine on a cache miss, as check does")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		err := lsp.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), lsp.Options{
			Version:        resolveVersion(),
			Environ:        os.Environ(),
			Cache:          cache.Default(),
			StartProviders: *shouldStartProviders,
		})
		if errors.Is(err, lsp.ErrNoShutdown) {
			return Failed
		}
		return err
	}
	return cmd
}
