package check

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"willapply/internal/change"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/eval"
	"willapply/internal/source"
	"willapply/internal/state"
)

// MaxStateSize is the maximum size of a state or a plan, in bytes.
const MaxStateSize = 1 << 30

var (
	errStateTooLarge = fmt.Errorf("the file is larger than the limit of %d MiB", MaxStateSize>>20)
	errSharedState   = errors.New("the state may belong to another input set")
)

// readStateAndPlan sets Plan, Objects and Changes. It replaces entries of evalOptions.Inputs
// with the plan's variable values.
func (r *Root) readStateAndPlan(ctx context.Context, evalOptions eval.Options) (err error) {
	if r.options.Sweep {
		return nil // a sweep checks a module without a caller, which has no state
	}
	r.Plan, r.Objects, err = r.readPlan(ctx, evalOptions)
	if err != nil {
		return fmt.Errorf("the plan %s: %w", r.options.PlanPath, err)
	}
	if r.Objects == nil || r.options.StatePath != "" {
		r.Objects, err = r.readState(ctx, evalOptions)
		if err != nil {
			return err
		}
	}
	if r.Plan != nil {
		r.applyPlanVariables(evalOptions.Inputs)
	}
	if r.Plan != nil || len(r.Objects) > 0 {
		r.Changes = change.New(r.Tree, r.Objects, r.Plan)
	}
	return nil
}

// readState returns the objects of the prior state, from a file or, with Options.Live, through the engine.
// If the state is unavailable and there is no plan, it records the state as unchecked and returns no objects.
func (r *Root) readState(ctx context.Context, evalOptions eval.Options) ([]*state.Object, error) {
	objects, unread, err := r.readLocalState(evalOptions.Workspace)
	if unread == nil {
		return objects, err
	}
	switch {
	case r.options.SharesState:
		unread.Remedy = "Use a separate workspace for each input set, or select one with --inputs and pass --state."
	case !r.options.Live:
		unread.Remedy = "Pass --live to pull the state through the engine, or pass --state or --plan."
	default:
		content, remedy, err := r.pullStateIfAllowed(ctx, evalOptions)
		if err == nil {
			return state.Parse(content)
		}
		unread.Why = err.Error()
		unread.Remedy = remedy
	}
	if r.Plan == nil {
		r.UnreadState = unread.What
		r.addUnchecked(*unread)
	}
	return nil, nil
}

// readLocalState reads the file Options.StatePath or the local backend's file for workspace.
// unread is not nil if the state may exist but cannot be used without the engine.
func (r *Root) readLocalState(workspace string) (objects []*state.Object, unread *diag.Unchecked, err error) {
	path, unread := r.findStatePath(workspace)
	if unread != nil {
		return nil, unread, nil
	}
	isExplicit := r.options.StatePath != ""
	objects, err = parseStateFile(path, isExplicit)
	if len(objects) > 0 && r.options.SharesState {
		err = errSharedState
	}
	if err == nil || !isExplicit && errors.Is(err, fs.ErrNotExist) {
		return objects, nil, nil
	}

	description := "the state in " + r.Files.Name(path)
	// `state pull` decrypts a state and upgrades an old format.
	requiresEngine := errors.Is(err, state.ErrEncrypted) || !isExplicit && errors.Is(err, state.ErrOldFormat)
	if requiresEngine || errors.Is(err, errSharedState) {
		return nil, &diag.Unchecked{What: description, Why: err.Error()}, nil
	}
	return nil, nil, fmt.Errorf("%s: %w", description, err)
}

// findStatePath returns the absolute path of the state file, or the reason why there is no such path.
func (r *Root) findStatePath(workspace string) (path string, unread *diag.Unchecked) {
	if r.options.StatePath != "" {
		return ResolveFlagPath(r.Files.RootDirectory, r.options.StatePath), nil
	}
	backend := r.Tree.Module.Backend
	reason := "the state is remote"
	if backend == nil || backend.Type == "local" {
		if path := getLocalStatePath(backend, workspace); path != "" {
			return r.Files.Path(path), nil
		}
		reason = "the state path is not a constant"
	}
	return "", &diag.Unchecked{What: "the state of the " + backend.Type + " backend", Why: reason, Range: backend.Range}
}

// getLocalStatePath returns the path of the state file for workspace in the local backend, which may be nil.
// It returns "" if the relevant argument of backend is not a constant.
func getLocalStatePath(backend *config.Backend, workspace string) string {
	getArgument := func(name, defaultValue string) string {
		if backend == nil || backend.Body.Attributes[name] == nil {
			return defaultValue
		}
		value, _ := config.AsConstantString(backend.Body.Attributes[name].Expr)
		return value
	}
	if workspace == "default" {
		return getArgument("path", "terraform.tfstate")
	}
	if directory := getArgument("workspace_dir", "terraform.tfstate.d"); directory != "" {
		return filepath.Join(directory, workspace, "terraform.tfstate")
	}
	return ""
}

// parseStateFile reads and parses the state at path. isExplicit is true if a flag specified path.
func parseStateFile(path string, isExplicit bool) ([]*state.Object, error) {
	readFile := readStateFile
	if isExplicit {
		readFile = readFlagFile
	}
	content, err := readFile(path)
	if err != nil {
		return nil, err
	}
	// The engine's own state file is legitimately empty before the first apply.
	if isExplicit && len(bytes.TrimSpace(content)) == 0 {
		return nil, errors.New("the file is empty; the export may have failed")
	}
	return state.Parse(content)
}

// readStateFile reads a file that the engine wrote, which must be a regular file.
func readStateFile(path string) ([]byte, error) { return readWithSizeLimit(path, 0) }

// readFlagFile reads a state or a plan that a flag specifies. The file may be a pipe or a socket,
// and a text file may have an encoding that the engine rejects.
func readFlagFile(path string) ([]byte, error) {
	content, err := readWithSizeLimit(path, fs.ModeNamedPipe|fs.ModeSocket)
	if err != nil || isSavedPlan(content) {
		return content, err
	}
	return source.DecodeText(content)
}

// readWithSizeLimit reads at most MaxStateSize bytes from a file that is regular or has one of allowedTypes.
func readWithSizeLimit(path string, allowedTypes fs.FileMode) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, source.UnwrapPathError(err)
	case !info.Mode().IsRegular() && info.Mode()&allowedTypes == 0:
		return nil, source.ErrIrregular
	case info.Size() > MaxStateSize:
		return nil, errStateTooLarge
	}
	return source.ReadUpTo(path, MaxStateSize, errStateTooLarge)
}

// pullStateIfAllowed pulls the state if the backend passes the allowlist checks. remedy is the advice for err.
func (r *Root) pullStateIfAllowed(
	ctx context.Context, evalOptions eval.Options,
) (content []byte, remedy string, err error) {
	if err := r.checkPullAllowed(ctx, evalOptions); err != nil {
		return nil, "Alternatively, pass --state or --plan.", err
	}
	content, err = r.PullState(ctx)
	return content, "Run init with credentials for the backend.", err
}

// PullState runs the engine's `state pull` and returns its output. It does not apply the allowlist checks.
func (r *Root) PullState(ctx context.Context) ([]byte, error) {
	args := append([]string{"state", "pull"}, r.buildReadFlags()...)
	return r.Engine.Run(ctx, r.Files.RootDirectory, r.options.Environ, args...)
}

// buildReadFlags returns the flags for `state pull` and `show`. They include the variable flags
// if the engine evaluates variables in the backend and encryption blocks, as OpenTofu does.
func (r *Root) buildReadFlags() []string {
	if r.Engine.Has(engine.EarlyVariables) {
		return append(config.FormatVarFlags(r.VarFlags), "-no-color")
	}
	return []string{"-no-color"}
}
