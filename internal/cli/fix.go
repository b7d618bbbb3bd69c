package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"willapply/internal/diag"
	"willapply/internal/fix"
	"willapply/internal/monorepo"
	"willapply/internal/report"
	"willapply/internal/settings"
	"willapply/internal/source"
)

// fixFlags contains the flags of the fix command.
type fixFlags struct {
	root                    *rootModuleFlags
	isPreview, shouldVendor bool
}

func newFixCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fix [DIR]",
		Short: "Apply unambiguous fixes",
		Long: `Apply unambiguous fixes in the root module in DIR and its local modules.
A fix is kept only if it removes its finding, adds no finding, and changes no other value,
in every root module and input set that reads the edited file.

Exit status: 0 no errors remain, 1 errors remain, 2 could not run.`,
		Example: "  willapply fix --diff\n  willapply fix --vendor\n  willapply fix --live",
		Args:    cobra.MaximumNArgs(1),
	}
	flags := &fixFlags{root: addRootModuleFlags(cmd)}
	cmd.Flags().BoolVar(&flags.isPreview, "diff", false, "print the changes as a patch, and write nothing")
	cmd.Flags().BoolVar(&flags.shouldVendor, "vendor", false,
		"copy a downloaded module that needs a fix into "+fix.VendorDirectory+", and call the copy")
	cmd.RunE = flags.runFix
	return cmd
}

func (f *rootModuleFlags) newRepository(args []string) *fix.Repository {
	return &fix.Repository{Settings: &f.settingsFinder, Request: f.buildRequest(args)}
}

func (f *fixFlags) runFix(cmd *cobra.Command, args []string) error {
	options, err := f.root.resolveOptions(args, (*settings.Settings).SelectCheck)
	if err != nil {
		return err
	}
	result, err := f.root.newRepository(args).Plan(cmd.Context(), options)
	if err != nil {
		return err
	}
	var copies []fix.Copy
	if f.shouldVendor {
		copies, err = result.Vendor()
		if err != nil {
			return err
		}
	}
	messageWriter := cmd.OutOrStdout()
	if f.isPreview {
		messageWriter = cmd.ErrOrStderr()
		err = report.WriteDiff(cmd.OutOrStdout(), result.Before.Files, result.Changes, "")
	} else {
		err = result.Write(cmd.Context(), copies)
	}
	if err != nil {
		return err
	}
	useColor := shouldUseColor(cmd) && !f.isPreview
	if err := report.WriteFixResult(messageWriter, result, copies, !f.isPreview, useColor); err != nil {
		return err
	}
	if slices.ContainsFunc(result.ListRemainingFindings(), diag.Finding.IsError) {
		return Failed
	}
	return computeExitStatus(&result.After.Result, "error")
}

// fixRoots implements check --fix. It fixes one root module at a time, since they may share files.
func fixRoots(cmd *cobra.Command, repository *fix.Repository, batch *monorepo.Batch) error {
	for _, job := range batch.Jobs {
		if job.Skipped != nil {
			continue
		}
		result, err := repository.Plan(cmd.Context(), job.Options)
		if errors.Is(err, source.ErrModified) {
			return err
		}
		if err != nil {
			continue // The subsequent check reports the error.
		}
		if err := result.Write(cmd.Context(), nil); err != nil {
			return err
		}
		if err := report.WriteAppliedFixes(cmd.ErrOrStderr(), job.Name, result); err != nil {
			return err
		}
	}
	return nil
}
