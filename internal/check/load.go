package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"willapply/internal/analysis"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/eval"
	"willapply/internal/plan"
	"willapply/internal/providers"
	"willapply/internal/source"
	"willapply/internal/state"
)

// Root is a loaded root module that is ready for evaluation.
type Root struct {
	*analysis.Input
	// Plan is nil if Options.PlanPath is empty.
	Plan *plan.Plan
	// Objects are the resource instances in the prior state.
	Objects []*state.Object
	// VarFlags are the variable flags from TF_CLI_ARGS and Options.Vars, with resolved file paths.
	VarFlags []config.VarFlag

	options       Options
	loadFindings  []diag.Finding
	loadUnchecked []diag.Unchecked
	// varFileIgnores are the ignore comments in variable files.
	varFileIgnores []config.Ignore
}

// Close terminates the provider processes.
func (r *Root) Close() { r.Providers.Close() }

// Load reads the root module in options.Dir with its child modules, variable values, state and plan.
// The caller must call Close.
func Load(ctx context.Context, options Options) (*Root, error) {
	r, err := newRoot(options)
	if err != nil {
		return nil, err
	}
	if err := r.selectEngine(ctx); err != nil {
		return nil, err
	}
	loader := r.newLoader()
	if err := r.loadTree(loader); err != nil {
		return nil, err
	}
	evalOptions, err := r.readVariables()
	if err != nil {
		return nil, err
	}
	if err := r.loadMissingModules(ctx, loader, evalOptions); err != nil {
		return nil, err
	}
	r.constrainAssumedEngine()
	if err := r.readStateAndPlan(ctx, evalOptions); err != nil {
		return nil, err
	}
	r.loadProviders(ctx)
	if r.Changes != nil {
		r.Changes.Behaviors = r.Providers
	}
	r.collectModuleProblems()
	r.createEvaluator(evalOptions)
	return r, nil
}

// newRoot returns an empty Root, or an error if options.Dir is not a directory.
func newRoot(options Options) (*Root, error) {
	directory, err := filepath.Abs(options.Dir)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(directory)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", options.Dir, source.UnwrapPathError(err))
	}
	if !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; pass the directory of a root module", options.Dir)
	}
	files := source.NewFiles(directory)
	files.Overlay = options.Overlay
	files.EditorOverlay = options.EditorOverlay
	return &Root{Input: &analysis.Input{Files: files}, options: options}, nil
}

func (r *Root) selectEngine(ctx context.Context) (err error) {
	// Terragrunt passes the path of its engine to hooks in TG_CTX_TF_PATH.
	requested := cmp.Or(r.options.Engine, r.getenv("TG_CTX_TF_PATH"))
	findEngine := engine.Find
	if r.options.CachedOnly {
		findEngine = engine.FindCached
	}
	r.Engine, err = findEngine(ctx, requested, r.Files.RootDirectory, r.options.Cache)
	return err
}

func (r *Root) newLoader() *config.Loader {
	return &config.Loader{
		Files:       r.Files,
		Engine:      r.Engine,
		Manifests:   r.readManifests(),
		Sources:     map[string]string{},
		ModuleCache: r.options.ModuleCache,
	}
}

// loadTree loads the root module and the child modules that have a constant source and are on disk.
func (r *Root) loadTree(loader *config.Loader) (err error) {
	r.Tree, err = loader.Load()
	if errors.Is(err, config.ErrNoFiles) {
		return r.newNoFilesError()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", r.options.Dir, err)
	}
	return nil
}

func (r *Root) newNoFilesError() error {
	if source.CheckRegular(r.Files.Path("terragrunt.hcl")) == nil {
		return fmt.Errorf("%s is a Terragrunt unit; run willapply check from a before_hook", r.options.Dir)
	}
	extensions := ".tf or .tf.json"
	if r.Engine.Product == engine.OpenTofu {
		extensions = ".tf, .tofu or .tf.json"
	}
	return fmt.Errorf("%s has no %s files; pass the directory of a root module, "+
		"or use check --recursive to search subdirectories", r.options.Dir, extensions)
}

// readVariables reads the values of the root variables. It returns evaluation options
// without schemas or prior state, which suffice for module sources and encryption settings.
func (r *Root) readVariables() (evalOptions eval.Options, err error) {
	r.VarFlags, err = r.collectVarFlags()
	if err != nil {
		return eval.Options{}, err
	}
	inputs, err := config.ReadInputs(r.Files, r.Tree.Module, r.options.Environ, r.VarFlags)
	if err != nil {
		return eval.Options{}, err
	}
	r.varFileIgnores = inputs.Ignores
	r.loadFindings = append(r.loadFindings, inputs.Findings...)
	return eval.Options{
		Files:       r.Files,
		Engine:      r.Engine,
		Workspace:   r.ReadWorkspace(),
		Inputs:      inputs.Values,
		Incremental: r.options.Sweep,
		AsModule:    r.options.AsModule || r.options.Sweep && r.Tree.Module.CanBeChildModule(),
	}, nil
}

// constrainAssumedEngine replaces an assumed engine version that violates required_version
// with the newest version that satisfies it.
func (r *Root) constrainAssumedEngine() {
	constraints := config.JoinConstraints(r.Tree.ListEngineConstraints(r.Engine))
	if r.Engine.Basis != engine.Assumed || constraints.Check(r.Engine.Version) {
		return
	}
	if allowed := engine.ListAllowed(r.Engine.Product, constraints); len(allowed) > 0 {
		r.Engine.Version = allowed[len(allowed)-1].Version
	}
}

// loadProviders reads the dependency lock file and creates the provider catalog.
func (r *Root) loadProviders(ctx context.Context) {
	locks, lockFindings := config.ReadLocks(r.Files)
	r.loadFindings = append(r.loadFindings, lockFindings...)
	options := providers.Options{Locks: locks, Cache: r.options.Cache, CachedOnly: r.options.CachedOnly}
	if !r.options.EmbeddedOnly {
		options.DataDir = r.DataDirectory()
	}
	r.Providers = providers.NewCatalog(ctx, r.Tree, options)
}

// createEvaluator adds the final engine version, the schemas and the prior state to options and sets r.Eval.
func (r *Root) createEvaluator(options eval.Options) {
	options.Engine = r.Engine
	options.Schemas = r.Providers
	options.MayExist = r.UnreadState != ""
	// PriorState is an interface, which must not contain a nil pointer.
	if r.Changes != nil {
		options.PriorState = r.Changes
	}
	r.Eval = eval.New(r.Tree, options)
}
