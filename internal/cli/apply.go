package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"willapply/internal/apply"
	"willapply/internal/config"
	"willapply/internal/settings"
	"willapply/internal/textfmt"
)

func newApplyCommand(name, summary string) *cobra.Command {
	cmd := &cobra.Command{
		Use:   name + " [DIR]",
		Short: summary,
		Args:  cobra.MaximumNArgs(1),
		Long: summary + `.
The command runs terraform or tofu in DIR, which must be initialized, and applies only saved plans.

Exit status: 0 done, 1 stopped or failed, 2 could not run.`,
		Example: fmt.Sprintf("  willapply %[1]s\n  willapply %[1]s envs/prod -var-file=prod.tfvars --dry-run", name),
	}
	options := &apply.Options{Destroy: name == "destroy"}
	root := addRootModuleFlags(cmd)
	engineFlags := addEngineFlags(cmd, options)
	flags := cmd.Flags()
	flags.BoolVar(&options.DryRun, "dry-run", false, "print the stages as engine commands, and change nothing")
	flags.StringSliceVar(&options.SkippedRules, "skip-check", nil, "continue despite the errors of `RULE`")
	flags.StringSliceVar(&options.ConfirmedStages, "confirm-stage", nil,
		"confirm the stage with this `ID` despite its caution; a run without the flag prints the ID")
	if !options.Destroy {
		flags.BoolVar(&options.Grant, "grant", false, "grant the missing account roles and APIs without a prompt")
	}

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		options.Options, err = root.resolveOptions(args, (*settings.Settings).MergeWithoutInputs)
		if err != nil {
			return err
		}
		options.UseColor = shouldUseColor(cmd)
		err = errors.Join(engineFlags.updateOptions(options), rejectAmbiguousVarFiles(options.Dir, root.Vars))
		if err != nil {
			return err
		}
		options.Stdout = cmd.OutOrStdout()
		options.Stderr = cmd.ErrOrStderr()
		if term.IsTerminal(int(os.Stdin.Fd())) {
			options.Prompt = newPrompt(cmd)
		}
		err = apply.Run(cmd.Context(), *options)
		if errors.Is(err, apply.ErrStopped) {
			return Failed
		}
		return err
	}
	return cmd
}

// rejectAmbiguousVarFiles rejects a relative -var-file that names different files in the working directory and in
// rootDirectory. The shell's completion suggests the former, and the engine's -chdir would read the latter.
func rejectAmbiguousVarFiles(rootDirectory string, flags []config.VarFlag) error {
	for _, flag := range flags {
		if !flag.IsFile || filepath.IsAbs(flag.Value) {
			continue
		}
		pathInRoot := filepath.Join(rootDirectory, flag.Value)
		info, err := os.Stat(flag.Value)
		infoInRoot, errInRoot := os.Stat(pathInRoot)
		if err == nil && errInRoot == nil && !os.SameFile(info, infoInRoot) {
			return fmt.Errorf("-var-file=%s is ambiguous, because both %[1]s and %s exist; pass an absolute path",
				flag.Value, pathInRoot)
		}
	}
	return nil
}

// newPrompt returns a function that prompts for approval on the terminal. As in the engines, only "yes" approves.
func newPrompt(cmd *cobra.Command) func(context.Context, string) bool {
	input := bufio.NewReader(os.Stdin)
	return func(ctx context.Context, message string) bool {
		_, _ = fmt.Fprintf(cmd.OutOrStdout(), "\n%s Only 'yes' approves: ", textfmt.EscapeWorkflowCommands(message))
		response := make(chan string, 1)
		go func() {
			line, _ := input.ReadString('\n') // End of file counts as a rejection.
			response <- line
		}()
		select {
		case line := <-response:
			return strings.TrimSpace(line) == "yes"
		case <-ctx.Done():
			return false
		}
	}
}

// isApplyCommand reports whether cmd is apply or destroy.
func isApplyCommand(cmd *cobra.Command) bool {
	return cmd.Name() == "apply" || cmd.Name() == "destroy"
}
