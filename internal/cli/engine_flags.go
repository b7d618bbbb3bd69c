package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"willapply/internal/apply"
	"willapply/internal/engine"
)

// supportedEngineFlags are the engine's flags that willapply accepts, with one dash or two.
var supportedEngineFlags = []string{
	"auto-approve", "chdir", "compact-warnings", "exclude", "input", "lock", "lock-timeout", "no-color", "parallelism",
	"refresh", "replace", "state", "target", "var", "var-file",
}

// unsupportedEngineFlags are the flags of the engines' apply and plan commands that apply and destroy reject.
var unsupportedEngineFlags = []string{
	"backup", "concise", "consolidate-errors", "consolidate-warnings", "deprecation", "destroy", "detailed-exitcode",
	"exclude-file", "generate-config-out", "ignore-remote-version", "invoke", "json", "json-into", "out",
	"refresh-only", "show-sensitive", "state", "state-out", "suppress-forget-errors", "target-file",
}

// forwardedFlag appends each occurrence of a flag to a list of engine arguments.
type forwardedFlag struct {
	name, valueName string
	arguments       *[]string
}

func (forwardedFlag) String() string { return "" }
func (f forwardedFlag) Type() string { return f.valueName }

func (f forwardedFlag) Set(value string) error {
	*f.arguments = append(*f.arguments, "-"+f.name+"="+value)
	return nil
}

// engineFlags contains the boolean engine flags that have no direct field in apply.Options.
type engineFlags struct{ refresh, lock, compactWarnings bool }

// addEngineFlags defines the flags that apply and destroy share with the engine.
func addEngineFlags(cmd *cobra.Command, options *apply.Options) *engineFlags {
	flags := cmd.Flags()
	addForwardedFlag := func(name, valueName string, arguments *[]string, usage string) {
		flags.Var(forwardedFlag{name: name, valueName: valueName, arguments: arguments}, name, usage)
	}
	addForwardedFlag("target", "ADDRESS", &options.ScopeFlags, "limit the run to an address and its dependencies")
	addForwardedFlag("exclude", "ADDRESS", &options.ScopeFlags, "exclude an address and its dependents (OpenTofu)")
	addForwardedFlag("parallelism", "N", &options.CommonFlags, "limit the engine's concurrent operations")
	addForwardedFlag("lock-timeout", "DURATION", &options.CommonFlags, "wait for the state lock")
	if !options.Destroy {
		flags.StringArrayVar(&options.ReplaceAddresses, "replace", nil, "force the replacement of `ADDRESS`")
	}
	flags.BoolVar(&options.AutoApprove, "auto-approve", false,
		"approve the plan without a prompt; grants and stages with a caution still need confirmation")
	flags.Bool("input", false, "no effect: the engine never prompts for input")

	values := &engineFlags{}
	flags.BoolVar(&values.refresh, "refresh", true, "refresh the state before planning")
	flags.BoolVar(&values.lock, "lock", true, "lock the state; false is not supported")
	flags.BoolVar(&values.compactWarnings, "compact-warnings", false, "shorten the engine's warnings")
	return values
}

func (f *engineFlags) updateOptions(options *apply.Options) error {
	if !f.lock {
		return errors.New("the engine flag -lock=false is not supported; use -lock-timeout to wait for the lock")
	}
	options.SkipRefresh = !f.refresh
	if !options.UseColor {
		options.CommonFlags = append(options.CommonFlags, "-no-color")
	}
	if f.compactWarnings {
		options.CommonFlags = append(options.CommonFlags, "-compact-warnings")
	}
	return nil
}

// normalizeEngineFlags returns args with a second dash added to each supported engine flag that has a single dash.
func normalizeEngineFlags(args []string) []string {
	args = slices.Clone(args)
	for index, arg := range args {
		name, _, _ := strings.Cut(arg, "=")
		if name, hasDash := strings.CutPrefix(name, "-"); hasDash && slices.Contains(supportedEngineFlags, name) {
			args[index] = "-" + arg
		}
	}
	return args
}

// prepareEngineFlags does nothing unless args select apply or destroy. For those commands it rejects unsupported
// engine flags, and sets the flags from TF_CLI_ARGS, which the command line then overrides or extends.
func prepareEngineFlags(root *cobra.Command, args []string) error {
	cmd, commandArgs, _ := root.Find(args) // ExecuteContext reports an unknown command.
	if !isApplyCommand(cmd) {
		return nil
	}
	for _, arg := range commandArgs {
		name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		isEngineFlag := slices.Contains(unsupportedEngineFlags, name) || slices.Contains(supportedEngineFlags, name)
		if strings.HasPrefix(arg, "-") && isEngineFlag && cmd.Flag(name) == nil {
			return newUnsupportedFlagError(cmd, name)
		}
	}

	arguments, err := engine.ParseEnvironmentArgs(os.Getenv, cmd.Name())
	if err != nil {
		return err
	}
	for _, argument := range arguments {
		if err := setEnvironmentFlag(cmd, argument); err != nil {
			return fmt.Errorf("%s: %w", argument.Variable, err)
		}
	}
	return nil
}

func setEnvironmentFlag(cmd *cobra.Command, argument engine.Argument) error {
	flag := cmd.Flag(argument.Name)
	switch {
	case argument.Name == "":
		return errors.New("an argument that is not a flag, such as a plan file, is not supported")
	case argument.Name == "var" || argument.Name == "var-file":
		return nil // check.Load reads these flags, because their file names are relative to DIR.
	case flag == nil || argument.Name == "chdir" || !slices.Contains(supportedEngineFlags, argument.Name):
		return newUnsupportedFlagError(cmd, argument.Name)
	}
	if err := flag.Value.Set(argument.Value); err != nil {
		return fmt.Errorf("invalid value for -%s: %w", argument.Name, err)
	}
	return nil
}

func newUnsupportedFlagError(cmd *cobra.Command, name string) error {
	remedy := "run the engine directly instead"
	if name == "destroy" {
		remedy = "use willapply destroy without the flag"
	}
	return fmt.Errorf("the engine flag -%s is not supported by %s; %s", name, cmd.CommandPath(), remedy)
}
