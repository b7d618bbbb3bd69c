package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"willapply/internal/textfmt"
)

// configureUsageErrors adds the usage line to argument errors, and a suggestion to unknown flag errors.
func configureUsageErrors(rootCommand *cobra.Command) {
	for _, cmd := range rootCommand.Commands() {
		cmd.Args = wrapArgsValidator(cmd.Args)
	}
	rootCommand.SetFlagErrorFunc(addFlagSuggestion)
}

// wrapArgsValidator returns a validator that calls validateCount and also rejects empty arguments.
func wrapArgsValidator(validateCount cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if validateCount(cmd, args) != nil {
			return fmt.Errorf("received %s; usage: %s", textfmt.FormatCount(len(args), "argument"), cmd.UseLine())
		}
		// An unset shell variable must not select the working directory.
		if slices.Contains(args, "") {
			return fmt.Errorf("an argument is empty; usage: %s", cmd.UseLine())
		}
		return nil
	}
}

// addFlagSuggestion appends the closest flag name to an unknown flag error, and returns other errors unchanged.
func addFlagSuggestion(cmd *cobra.Command, err error) error {
	unknownFlagError, isUnknownFlag := errors.AsType[*pflag.NotExistError](err)
	if !isUnknownFlag {
		return err
	}
	var flagNames []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { flagNames = append(flagNames, flag.Name) })

	suggestion := unknownFlagError.GetSpecifiedName()
	// pflag parses a long flag with one dash, which is the engines' syntax, as a sequence of shorthands.
	if shorthands := unknownFlagError.GetSpecifiedShortnames(); shorthands != "" {
		suggestion, _, _ = strings.Cut(shorthands, "=")
	}
	if !slices.Contains(flagNames, suggestion) {
		suggestion = textfmt.FindNearest(suggestion, slices.Values(flagNames))
	}
	if suggestion != "" {
		return fmt.Errorf("%w; did you mean --%s?", err, suggestion)
	}
	return fmt.Errorf("%w; %s --help lists the flags", err, cmd.CommandPath())
}
