package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/monorepo"
	"willapply/internal/settings"
)

// checkFlags contains the flags of the check command.
type checkFlags struct {
	root                 *rootModuleFlags
	outputs              *outputFlags
	batchOptions         monorepo.Options
	failOn               *choiceFlag
	selectedRules        []string
	baselinePath         string
	shouldUpdateBaseline bool
	shouldFix            bool
}

func newCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [DIR]",
		Short: "Find errors that would fail a plan or an apply",
		Long: `Find errors that would fail a plan or an apply of the root module in DIR.
By default, check needs no init, credentials or network, and does not modify DIR.

Exit status: 0 no errors, 1 errors found, 2 could not run or a module is missing.`,
		Example: `  willapply check
  willapply check envs/prod --var-file prod.tfvars --format json
  willapply check --recursive --changed origin/main --output sarif=willapply.sarif
  willapply check --sweep modules/cluster`,
		Args: cobra.MaximumNArgs(1),
	}
	f := &checkFlags{root: addRootModuleFlags(cmd), outputs: addOutputFlags(cmd)}
	f.failOn = addChoiceFlag(cmd, "fail-on", "minimum level that causes exit status 1", "error", "warning", "unchecked")

	flags := cmd.Flags()
	flags.BoolVar(&f.root.Sweep, "sweep", false, "check a module with generated values that its variables accept")
	flags.BoolVarP(&f.batchOptions.Recursive, "recursive", "r", false,
		"check every root module in DIR and its subdirectories")
	flags.StringVar(&f.batchOptions.ChangedSince, "changed", "",
		"check only the root modules affected by changes since the git `REF`; implies --recursive")
	flags.Var(shardFlag{options: &f.batchOptions}, "shard",
		"split the root modules into N shards and check shard I; implies --recursive")
	flags.StringVar(&f.root.EachVarFile, "each-var-file", "",
		"check a root module once per variable file that matches `PATTERN`")
	flags.StringSliceVar(&f.selectedRules, "only", nil, "report only the findings of `RULE`")
	flags.StringVar(&f.baselinePath, "baseline", "", "suppress the findings listed in the baseline `FILE`")
	flags.BoolVar(&f.shouldUpdateBaseline, "update-baseline", false, "write the current findings to the baseline file")
	flags.BoolVar(&f.shouldFix, "fix", false, "apply the fixes of willapply fix before checking")
	cmd.MarkFlagsMutuallyExclusive("each-var-file", "inputs")
	cmd.RunE = f.runCheck
	return cmd
}

func (f *checkFlags) runCheck(cmd *cobra.Command, args []string) error {
	for _, name := range f.selectedRules {
		if err := settings.ValidateRuleName(name); err != nil {
			return fmt.Errorf("--only: %w", err)
		}
	}
	options := f.buildBatchOptions(args)
	rootSettings, err := f.root.settingsFinder.Find(options.Dir)
	if err != nil {
		return err
	}
	baseline, err := f.readBaseline(cmd, rootSettings)
	if err != nil {
		return err
	}
	batch, err := monorepo.NewBatch(cmd.Context(), options)
	if err != nil {
		return err
	}
	if f.shouldFix {
		if err := fixRoots(cmd, f.root.newRepository(args), batch); err != nil {
			return err
		}
	}
	result, err := batch.Run(cmd.Context(), newProgressReporter(cmd.ErrOrStderr(), "Checking root modules: %d of %d"))
	if err != nil {
		return err
	}
	if f.shouldUpdateBaseline {
		if err := baseline.Update(result); err != nil {
			return err
		}
	}
	f.filterFindings(result, baseline)
	if err := f.outputs.writeResult(cmd, result); err != nil {
		return err
	}
	return computeExitStatus(result, cmp.Or(f.failOn.value, rootSettings.FailOn, "error"))
}

func (f *checkFlags) buildBatchOptions(args []string) monorepo.Options {
	options := f.batchOptions
	options.Request = f.root.buildRequest(args)
	options.CollectRanges = f.outputs.hasFormat("html")
	options.Settings = &f.root.settingsFinder
	options.Recursive = options.Recursive || options.ChangedSince != "" || options.ShardCount > 0
	options.ChangedSince = resolveChangedRef(options.ChangedSince)
	return options
}

// readBaseline returns nil if no baseline is configured. --baseline overrides rootSettings, even with an empty value.
func (f *checkFlags) readBaseline(cmd *cobra.Command, rootSettings *settings.Settings) (*settings.Baseline, error) {
	path := rootSettings.Baseline
	if cmd.Flags().Changed("baseline") {
		path = f.baselinePath
	}
	if path != "" {
		return settings.ReadBaseline(path, f.shouldUpdateBaseline)
	}
	if f.shouldUpdateBaseline {
		return nil, errors.New("--update-baseline needs a file: pass --baseline, or set baseline in " + settings.FileName)
	}
	return nil, nil
}

// filterFindings removes the findings that baseline lists or that --only excludes. baseline may be nil.
func (f *checkFlags) filterFindings(result *check.Result, baseline *settings.Baseline) {
	if baseline != nil {
		baseline.Apply(result)
	}
	if len(f.selectedRules) > 0 {
		result.Findings = slices.DeleteFunc(result.Findings, func(finding diag.Finding) bool {
			return !slices.Contains(f.selectedRules, string(finding.Rule))
		})
	}
}

// computeExitStatus returns the exit status for result. failOn is "error", "warning" or "unchecked".
func computeExitStatus(result *check.Result, failOn string) Status {
	switch {
	case slices.ContainsFunc(result.Findings, diag.Finding.IsError), failOn != "error" && len(result.Findings) > 0:
		return Failed
	case slices.ContainsFunc(result.Unchecked, func(item diag.Unchecked) bool { return item.IsFatal }):
		return CouldNotRun
	case failOn == "unchecked" && len(result.Unchecked) > 0:
		return Failed
	}
	return Passed
}
