package cli

import (
	"github.com/spf13/cobra"

	"willapply/internal/check"
	"willapply/internal/report"
	"willapply/internal/settings"
)

func newWhyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "why ADDRESS.argument [DIR]",
		Short: "Show a value and its origin, or the reason that the value is unknown",
		Example: "  willapply why module.gke.google_container_cluster.primary.node_config.machine_type\n" +
			"  willapply why 'aws_subnet.private[0].cidr_block' envs/prod\n  willapply why module.gke.local.location",
		Args: cobra.RangeArgs(1, 2),
	}
	root := addRootModuleFlags(cmd)
	format := addFormatFlag(cmd, "text", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options, err := root.resolveOptions(args[1:], (*settings.Settings).SelectCheck)
		if err != nil {
			return err
		}
		files, explanations, err := check.ExplainValue(cmd.Context(), options, args[0])
		if err != nil {
			return err
		}
		if format.value == "json" {
			return report.WriteValuesJSON(cmd.OutOrStdout(), explanations)
		}
		return report.WriteValuesText(cmd.OutOrStdout(), files, explanations, shouldUseColor(cmd))
	}
	return cmd
}
