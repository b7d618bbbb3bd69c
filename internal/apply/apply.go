// Package apply runs a change through the user's engine, in several stages if a single run would fail.
// Only the engine changes objects and state, and only by applying saved plans that match the user's approval.
package apply

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"willapply/internal/check"
	"willapply/internal/config"
	"willapply/internal/engine"
	"willapply/internal/textfmt"
)

// Options configures an apply or a destroy.
type Options struct {
	check.Options
	Destroy bool
	// ScopeFlags are the engine's -target and -exclude flags.
	ScopeFlags []string
	// ReplaceAddresses are the values of the engine's -replace flags.
	ReplaceAddresses []string
	// SkipRefresh is the engine's -refresh=false.
	SkipRefresh bool
	// CommonFlags are passed to both plan and apply, such as -parallelism and -lock-timeout.
	CommonFlags []string
	// SkippedRules are the rules whose errors do not stop the run.
	SkippedRules []string
	// ConfirmedStages are the identifiers of stages that may run despite their hazards.
	ConfirmedStages []string

	AutoApprove, Grant, DryRun, UseColor bool
	// Prompt asks the user a question and reports whether the answer is yes. It is nil without a terminal.
	Prompt         func(ctx context.Context, question string) bool
	Stdout, Stderr io.Writer
}

// ErrStopped is returned by a run that did not complete and has already printed the reason.
var ErrStopped = errors.New("the run did not complete")

const (
	// maxStages limits the number of stages of one run.
	maxStages = 25
	// maxCycleFailures limits the applies that fail on a cycle. The engine orders its graph at random, so a stage
	// can pass its plan and fail its apply.
	maxCycleFailures = 5
)

// run is the state of one apply or destroy.
type run struct {
	Options
	signals *engine.SignalWatcher
	// inputs are the workspace and the files at the start of the run.
	inputs inputSnapshot
	// initial is the check of the configuration and the state before the first stage.
	initial *check.EvaluatedResult
	// planDirectory contains the saved plans, which include secrets. Only the owner can read it.
	planDirectory string
	planCount     int

	approval approval
	// upcomingStages are the stages of the last schedule that follow the one being applied.
	upcomingStages []*stage
	// priorDependencies are the dependencies that the state recorded at the start, by object address.
	// Applying a stage adds those of the new configuration, which the existing objects do not have.
	priorDependencies map[string][]string
	// cycleAddresses are the addresses in the cycles that the engine has reported since the last stage.
	cycleAddresses []string
	// printedFindings contains the keys of the findings that have been printed.
	printedFindings map[string]bool

	// unfinishedStage is the stage that is being applied, or whose apply has failed.
	unfinishedStage *stage

	hasGranted, hasModifiedState, hasAppliedAllStages bool
}

// Run applies or destroys the root module in options.Dir.
func Run(ctx context.Context, options Options) error {
	if options.Prompt == nil && !options.AutoApprove && !options.DryRun {
		return errors.New("approval requires a terminal; pass --auto-approve, or --dry-run to print the stages")
	}
	ctx, signals := engine.WatchSignals(ctx)
	defer signals.Stop()
	planDirectory, err := os.MkdirTemp("", "willapply-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(planDirectory) }()

	r := &run{
		Options:         options,
		signals:         signals,
		planDirectory:   planDirectory,
		approval:        newApproval(),
		printedFindings: map[string]bool{},
	}
	r.EngineCommand = "apply"
	if r.Destroy {
		r.EngineCommand = "destroy"
	}
	r.TrustBackend = true
	r.KeepIgnored = isResolvedByStaging
	r.ModuleCache = new(config.ModuleCache)

	if err := r.runPreflight(ctx); err != nil {
		return r.reportFailure(ctx, err)
	}
	return r.reportFailure(ctx, r.applyStages(ctx))
}

// applyStages plans the remaining changes and applies their first stage, until a single stage completes them.
func (r *run) applyStages(ctx context.Context) error {
	cycleFailureCount := 0
	for range maxStages {
		schedule, err := r.buildSchedule(ctx)
		if err != nil {
			return err
		}
		if r.DryRun {
			r.printStageCommands(schedule)
			return nil
		}
		if err := r.requestApproval(ctx, schedule); err != nil {
			return err
		}

		next := schedule.stages[0]
		r.upcomingStages = schedule.stages[1:]
		err = r.applyStage(ctx, next)
		switch {
		case r.recordCycle(err):
			// The engine builds its graph before it changes anything, so the stage can be planned again.
			cycleFailureCount++
			if cycleFailureCount == maxCycleFailures {
				return r.stop("No sequence of stages avoids the dependency cycle that the engine reports.")
			}
		case err != nil:
			return err
		case next.isFinal:
			return r.verifyOutcome(ctx, next)
		}
	}
	return r.stop("The change is incomplete after %d stages.", maxStages)
}

// runEngine runs an engine command in the root module's directory.
func (r *run) runEngine(ctx context.Context, stdout, stderr io.Writer, args ...string) error {
	options := engine.StreamOptions{
		Dir:     r.initial.Files.RootDirectory,
		Env:     r.Environ,
		Stdout:  stdout,
		Stderr:  stderr,
		Signals: r.signals,
	}
	return r.initial.Root.Engine.Stream(ctx, options, args...)
}

// printStatus prints a message between the engine's output. It ignores write errors, such as a closed pipe.
func (r *run) printStatus(format string, args ...any) {
	message := "\nwillapply: " + fmt.Sprintf(format, args...) + "\n"
	_, _ = io.WriteString(r.Stdout, textfmt.EscapeWorkflowCommands(message))
}

// stop prints why the run ends and returns ErrStopped.
func (r *run) stop(format string, args ...any) error {
	switch {
	case r.hasModifiedState:
	case r.hasGranted:
		format += " Only the grant was made."
	default:
		format += " Nothing was changed."
	}
	r.printStatus(format, args...)
	return ErrStopped
}
