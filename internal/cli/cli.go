// Package cli defines the commands, their flags and their exit statuses.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"willapply/internal/report"
)

// Status is a process exit status. It implements error, so that a command can set the status without a message.
type Status int

// The exit statuses of all commands.
const (
	Passed Status = iota
	Failed
	CouldNotRun
)

func (s Status) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// Main runs the command that args selects and returns the exit status. args excludes the executable name.
func Main(ctx context.Context, args []string, stdout, stderr io.Writer) Status {
	rootCommand := newRootCommand(stdout, stderr)
	args = normalizeEngineFlags(args)
	err := prepareEngineFlags(rootCommand, args)
	if err == nil {
		rootCommand.SetArgs(args)
		err = rootCommand.ExecuteContext(ctx)
	}
	if err == nil {
		return Passed
	}
	if status, ok := errors.AsType[Status](err); ok {
		return status
	}
	_ = report.WriteError(stderr, err) // A write error on stderr cannot be reported.
	return CouldNotRun
}

func newRootCommand(stdout, stderr io.Writer) *cobra.Command {
	cmd := &cobra.Command{
		Use:           "willapply",
		Short:         "Find Terraform and OpenTofu apply failures before running apply",
		Example:       "  willapply check envs/prod\n  terraform apply 2>&1 | willapply explain",
		Version:       resolveVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	cmd.PersistentFlags().Bool("no-color", false, "disable colored output, like NO_COLOR")
	workingDirectory := cmd.PersistentFlags().String("chdir", ".", "change the working directory to `DIR` first")
	cmd.PersistentPreRunE = func(*cobra.Command, []string) error { return os.Chdir(*workingDirectory) }
	cmd.AddCommand(
		newCheckCommand(),
		newExplainCommand(),
		newFixCommand(),
		newWhyCommand(),
		newRulesCommand(),
		newLSPCommand(),
		newVersionCommand(),
		newApplyCommand("apply", "Check, plan and apply, in stages if a single run would fail"),
		newApplyCommand("destroy", "Check, plan and destroy, in stages if a single run would fail"),
	)
	configureUsageErrors(cmd)
	cmd.SetOut(stdout)
	cmd.SetErr(stderr)
	addCompletion(cmd)
	return cmd
}
