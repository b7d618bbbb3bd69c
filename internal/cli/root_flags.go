package cli

import (
	"errors"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"willapply/internal/cache"
	"willapply/internal/check"
	"willapply/internal/config"
	"willapply/internal/settings"
	"willapply/internal/source"
)

// rootModuleFlags contains the flags of all commands that load a root module.
type rootModuleFlags struct {
	settings.Request
	settingsFinder settings.Finder
	providerMode   *choiceFlag
	cmd            *cobra.Command
}

func addRootModuleFlags(cmd *cobra.Command) *rootModuleFlags {
	f := &rootModuleFlags{cmd: cmd}
	cmd.PreRunE = func(*cobra.Command, []string) error { return validateVarFlags(f.Vars) }
	if !isApplyCommand(cmd) {
		f.EditorOverlay = source.EditorOverlay{}
		f.addInputFlags()
	}
	flags := cmd.Flags()
	flags.StringVar(&f.settingsFinder.ExplicitPath, "config", "",
		"read the settings from `FILE` (default: the nearest "+settings.FileName+")")
	flags.StringVar(&f.Engine, "engine", "",
		"an executable, or a `VERSION` such as terraform@1.15.5 or tofu@1.11.5 (default: inferred)")
	flags.Var(variableFlag{values: &f.Vars}, "var", "set a root module variable")
	flags.Var(variableFlag{values: &f.Vars, isFile: true, pipeContents: f.EditorOverlay}, "var-file",
		"read root module variables from FILE")
	flags.StringSliceVar(&f.Account.AllowedHosts, "allow-endpoint", nil,
		"allow sending the environment's credentials to a `HOST` that only the configuration specifies")
	flags.DurationVar(&f.Account.Timeout, "live-timeout", 30*time.Second, "timeout for cloud API queries")
	f.providerMode = addChoiceFlag(cmd, "providers",
		"use installed providers if available, or only the embedded schemas", "auto", "embedded")
	return f
}

// addInputFlags defines the flags that apply and destroy omit, because the engine supplies those inputs.
func (f *rootModuleFlags) addInputFlags() {
	flags := f.cmd.Flags()
	flags.StringVar(&f.Inputs, "inputs", "", "use the input set `NAME` from the settings")
	flags.BoolVar(&f.Download, "download", false, "run the engine to download missing modules into willapply's cache")
	flags.StringVar(&f.StatePath, "state", "", "read the state from `FILE` (default: the local state)")
	flags.StringVar(&f.PlanPath, "plan", "", "read a saved plan, or the output of show -json, from `FILE`")
	flags.BoolVar(&f.Live, "live", false,
		"query the cloud accounts with read-only calls, and run the engine to pull a remote state")
	flags.StringArrayVar(&f.AllowedCommands, "allow-command", nil,
		"allow the engine to run `COMMAND` from an encryption or backend block to read a state or plan")
}

// validateVarFlags rejects `--var NAME VALUE` before VALUE, which may be a secret, is reported as a missing DIR.
func validateVarFlags(flags []config.VarFlag) error {
	for _, flag := range flags {
		if !flag.IsFile && !strings.Contains(flag.Value, "=") {
			return errors.New("--var needs NAME=VALUE")
		}
	}
	return nil
}

// buildRequest returns the request for the directory args[0], or for the working directory if args is empty.
func (f *rootModuleFlags) buildRequest(args []string) settings.Request {
	request := f.Request
	request.Dir = "."
	if len(args) > 0 {
		request.Dir = args[0]
	}
	request.Providers = f.providerMode.value
	request.Environ = os.Environ()
	request.Cache = cache.Default()
	request.Account.Progress = newProgressReporter(f.cmd.ErrOrStderr(), "Querying the account: %d of %d")
	return request
}

// mergeFunc combines a settings file with the command-line flags.
type mergeFunc func(*settings.Settings, settings.Request) (check.Options, error)

// resolveOptions builds the request for args and merges it with the settings that apply to its directory.
func (f *rootModuleFlags) resolveOptions(args []string, mergeSettings mergeFunc) (check.Options, error) {
	request := f.buildRequest(args)
	rootSettings, err := f.settingsFinder.Find(request.Dir)
	if err != nil {
		return check.Options{}, err
	}
	return mergeSettings(rootSettings, request)
}
