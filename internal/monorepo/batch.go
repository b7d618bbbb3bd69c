// Package monorepo finds the root modules of a repository, selects among them, and checks them in parallel.
package monorepo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"willapply/internal/check"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/git"
	"willapply/internal/paths"
	"willapply/internal/redact"
	"willapply/internal/settings"
	"willapply/internal/source"
	"willapply/internal/textfmt"
)

// Options selects the root modules to check.
type Options struct {
	settings.Request
	Settings *settings.Finder
	// Recursive selects all root modules in or below the directory of the request.
	Recursive bool
	// ChangedSince is a git ref. If it is set, only the roots that the changes since that ref affect are selected.
	ChangedSince string
	// ShardCount selects every ShardCount-th root, starting at the 1-based ShardNumber. Zero selects all.
	ShardNumber, ShardCount int
}

// Batch is the checks of one command.
type Batch struct {
	Jobs         []Job
	topDirectory string
	isRecursive  bool
}

// Job is the check of one root module with one input set.
type Job struct {
	check.RootSummary
	Options check.Options
	// Skipped is set if the root cannot be checked.
	Skipped *diag.Unchecked
}

// NewBatch lists the checks that options selects.
func NewBatch(ctx context.Context, options Options) (*Batch, error) {
	topDirectory, err := filepath.Abs(options.Dir)
	if err != nil {
		return nil, err
	}
	options.ModuleCache = cmp.Or(options.ModuleCache, new(config.ModuleCache))
	options.IgnoreScope = topDirectory

	var jobs []Job
	if options.Recursive {
		jobs, err = options.listRecursiveJobs(ctx, topDirectory)
	} else {
		jobs, err = options.listRootJobs(topDirectory, Root{Dir: topDirectory})
	}
	switch {
	case err != nil:
		return nil, err
	case len(jobs) > 1 && (options.StatePath != "" || options.PlanPath != ""):
		return nil, errors.New("--state and --plan apply to one root module and one input set; " +
			"specify the directory of the root module, and --inputs if it has several input sets")
	case len(jobs) == 1 && !options.Recursive:
		jobs[0].Name = ""
	case len(jobs) == 0 && !options.Recursive:
		rootSettings, _ := options.Settings.Find(topDirectory) // listRootJobs has returned any error
		_, err = rootSettings.SelectCheck(options.Request)     // the error lists the input sets
	}
	return &Batch{Jobs: jobs, topDirectory: topDirectory, isRecursive: options.Recursive}, err
}

// listRecursiveJobs lists the jobs of the selected roots in or below topDirectory.
func (o Options) listRecursiveJobs(ctx context.Context, topDirectory string) ([]Job, error) {
	topSettings, err := o.Settings.Find(topDirectory)
	if err != nil {
		return nil, err
	}
	index, err := NewModuleIndex(topDirectory, topSettings.IsExcluded, o.ModuleCache)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", o.Dir, err)
	}
	roots := index.ListRoots()
	if len(roots) == 0 {
		return nil, fmt.Errorf("there is no .tf, .tofu or .tf.json file in or below %s", o.Dir)
	}
	var changes *changeSet
	if o.ChangedSince != "" {
		changedPaths, err := git.ListChangedFiles(ctx, paths.ResolveSymlinks(topDirectory), o.ChangedSince)
		if err != nil {
			return nil, fmt.Errorf("--changed %s: %w", o.ChangedSince, err)
		}
		changes = newChangeSet(index, changedPaths)
	}

	o.Account.Progress = nil
	o.RerunArgs = "--recursive " + textfmt.QuoteShellWord(o.Dir)
	o.Vars = slices.Clone(o.Vars)
	for i := range o.Vars {
		o.Vars[i].IsOptional = true
	}
	jobs, err := o.selectJobs(topDirectory, roots, changes)

	// A full run that checks nothing must not pass. A change or a shard may legitimately select only Terragrunt units.
	isFullRun := changes == nil && o.ShardCount == 0
	if isFullRun && !slices.ContainsFunc(jobs, func(job Job) bool { return job.Skipped == nil }) {
		for _, job := range jobs {
			job.Skipped.IsFatal = true
		}
	}
	return jobs, err
}

// selectJobs lists the jobs of the roots that are in the shard and that changes, unless nil, affects.
func (o Options) selectJobs(topDirectory string, roots []Root, changes *changeSet) (jobs []Job, err error) {
	affectedCount := 0
	hasInputSet := false
	for _, root := range roots {
		rootJobs, err := o.listRootJobs(topDirectory, root)
		if err != nil {
			return nil, err
		}
		if len(rootJobs) == 0 {
			continue
		}
		hasInputSet = true
		if changes != nil && !changes.affectsRoot(root, o.listInputFiles(root, rootJobs)) {
			continue
		}
		affectedCount++
		if o.ShardCount == 0 || (affectedCount-o.ShardNumber)%o.ShardCount == 0 {
			jobs = append(jobs, rootJobs...)
		}
	}
	if !hasInputSet {
		return nil, fmt.Errorf("--inputs %s: no root module has an input set with that name", o.Inputs)
	}
	return jobs, nil
}

// listRootJobs returns a job for each selected input set of root.
func (o Options) listRootJobs(topDirectory string, root Root) (jobs []Job, err error) {
	name := (&source.Files{RootDirectory: topDirectory}).Name(root.Dir)
	if o.Recursive {
		o.Dir = filepath.Join(o.Dir, name)
		o.AsModule = root.IsModule
	}
	if o.ChangedSince != "" || o.ShardCount > 1 {
		o.IgnoreScope = root.Dir // an unselected root may need an ignore comment in a shared module
	}
	rootSettings, err := o.Settings.Find(root.Dir)
	if err != nil {
		return nil, err
	}
	checks, err := rootSettings.ListChecks(o.Request)
	for _, rootCheck := range checks {
		if o.Inputs != "" && rootCheck.Inputs != o.Inputs {
			continue
		}
		job := Job{Name: name, Dir: name, Skipped: root.findSkipReason()}
		if job.Skipped != nil {
			return []Job{job}, nil
		}
		job.Inputs = rootCheck.Inputs
		job.Options = rootCheck.Options
		if job.Inputs != "" {
			job.Name = strings.TrimPrefix(name+" ["+job.Inputs+"]", ". ")
		}
		if o.Inputs != "" && len(checks) > 1 {
			job.Options.IgnoreScope = "" // the other input sets may need the ignore comments
		}
		jobs = append(jobs, job)
	}
	return jobs, err
}

// findSkipReason returns the reason why r cannot be checked, or nil.
func (r Root) findSkipReason() *diag.Unchecked {
	switch {
	case r.module != nil && r.module.readErr != nil:
		return describeFailedCheck(r.module.readErr)
	case r.IsTerragruntUnit():
		return &diag.Unchecked{
			What:   "the unit",
			Why:    "Terragrunt supplies its configuration and inputs",
			Remedy: "Run willapply check from a before_hook.",
		}
	}
	return nil
}

func describeFailedCheck(err error) *diag.Unchecked {
	return &diag.Unchecked{What: "the root", Why: redact.String(err.Error()), IsFatal: true}
}

// listInputFiles returns the paths of the settings file, variable files and version pin files that jobs read.
func (o Options) listInputFiles(root Root, jobs []Job) []string {
	inputPaths := engine.ListPinFiles(root.Dir)
	rootSettings, _ := o.Settings.Find(root.Dir) // listRootJobs has returned any error
	if rootSettings.Path != "" {
		inputPaths = append(inputPaths, rootSettings.Path)
	}
	for _, job := range jobs {
		inputPaths = append(inputPaths, job.ListVarFiles()...)
	}
	return inputPaths
}

// ListVarFiles returns the absolute paths of the variable files that flags or settings specify for job.
func (job Job) ListVarFiles() (varFiles []string) {
	directory, _ := filepath.Abs(job.Options.Dir) // NewBatch has returned any error
	for _, flag := range job.Options.Vars {
		if flag.IsFile {
			varFiles = append(varFiles, check.ResolveFlagPath(directory, flag.Value))
		}
	}
	return varFiles
}
