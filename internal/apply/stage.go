package apply

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"willapply/internal/check"
	"willapply/internal/config"
	"willapply/internal/engine"
)

// planMode is the flag that selects the engine's planning mode.
type planMode string

const (
	normalMode      planMode = ""
	destroyMode     planMode = "-destroy"
	refreshOnlyMode planMode = "-refresh-only"
)

// stage is one plan and apply of the engine.
type stage struct {
	title string
	mode  planMode
	// targets restricts a stage that is not final. A final stage has the user's scope instead.
	targets      []string
	isFinal      bool
	skipsRefresh bool
	// replaceAddresses are the objects whose replacement the stage requests with -replace.
	replaceAddresses []string

	// actions is nil if the stage has not been planned.
	actions actionSet
	hazards []hazard
	// repeats are the changes of this stage that later plans contain again.
	repeats []repeat
	// failureRisk is a reason why the stage may fail, or empty.
	failureRisk string

	// planFile is the saved plan, planOutput the engine's rendering of it, and result its check.
	planFile   string
	planOutput []byte
	result     *check.EvaluatedResult
}

// hasNoChanges reports whether s is a final stage that changes no object and no output value.
func (s *stage) hasNoChanges() bool {
	return s.isFinal && len(s.actions) == 0 && !s.result.Plan.ChangesOutputs
}

// computeID returns the value of --confirm-stage for s. It changes with the workspace, the actions and the hazards.
func (s *stage) computeID(workspace string) string {
	digest := sha256.Sum256(fmt.Appendln(nil, workspace, s.actions.listSorted(), s.hazards))
	return fmt.Sprintf("%x", digest[:4])
}

// newFinalStage returns the stage that makes all changes that remain after pending were approved.
func (r *run) newFinalStage(pending actionSet) *stage {
	s := &stage{title: finalTitle, isFinal: true}
	if r.Destroy {
		s.title = "Destroy the remaining objects"
		s.mode = destroyMode
		return s
	}
	s.replaceAddresses = r.listReplacements(pending, r.approval.performed)
	return s
}

// listReplacements returns the addresses to pass with -replace: the user's, unless performed has dealt with them,
// and the replacements in pending. A plan would otherwise lose one whose trigger an earlier stage has applied.
func (r *run) listReplacements(pending, performed actionSet) []string {
	addresses := slices.DeleteFunc(slices.Clone(r.ReplaceAddresses), func(address string) bool {
		return performed.contains(verbReplace, address) ||
			performed.contains(verbDestroy, address) ||
			performed.contains(verbCreate, address)
	})
	for _, a := range pending.listSorted() {
		if a.verb == verbReplace && r.initial.Root.Engine.Has(replaceFlagSupport) {
			addresses = append(addresses, a.address)
		}
	}
	slices.Sort(addresses)
	return slices.Compact(addresses)
}

var (
	// replaceFlagSupport is the first minor version in which every patch version has -replace.
	replaceFlagSupport = engine.Since{Terraform: engine.MinorVersion{1, 0}, OpenTofu: engine.Always}
	// applyVariablesSupport is the first version that accepts variables together with a saved plan.
	applyVariablesSupport = engine.Since{Terraform: engine.MinorVersion{1, 10}, OpenTofu: engine.MinorVersion{1, 11}}
)

// buildPlanFlags returns the flags that plan s, without the variables.
func (r *run) buildPlanFlags(s *stage) []string {
	var flags []string
	if s.mode != normalMode {
		flags = append(flags, string(s.mode))
	}
	if s.isFinal {
		flags = append(flags, r.ScopeFlags...)
	}
	flags = slices.Concat(flags, formatFlags("-target", s.targets), formatFlags("-replace", s.replaceAddresses))
	if s.skipsRefresh || r.SkipRefresh && s.mode != refreshOnlyMode {
		flags = append(flags, "-refresh=false")
	}
	return append(flags, r.CommonFlags...)
}

func formatFlags(name string, values []string) []string {
	var flags []string
	for _, value := range values {
		flags = append(flags, name+"="+value)
	}
	return flags
}

// planStage saves and checks the plan of s. The engine saves a plan that fails on a cycle too,
// so s can have actions although planStage returns an error.
func (r *run) planStage(ctx context.Context, s *stage, stdout, stderr io.Writer) error {
	r.planCount++
	s.planFile = filepath.Join(r.planDirectory, fmt.Sprint("plan", r.planCount))
	args := slices.Concat(
		[]string{"plan", "-input=false", "-out=" + s.planFile},
		r.buildPlanFlags(s),
		config.FormatVarFlags(r.initial.VarFlags),
	)
	planErr := r.runEngine(ctx, stdout, stderr, args...)
	_, statErr := os.Stat(s.planFile)
	if planErr != nil && (statErr != nil || listCycleAddresses(planErr) == nil) {
		return planErr
	}

	result, err := r.checkWithState(ctx, s.planFile)
	if err != nil {
		return errors.Join(planErr, err)
	}
	s.result = result
	s.actions = collectActions(result.Plan)
	return planErr
}

// checkWithState checks the root module against the current state and planFile, which may be empty.
func (r *run) checkWithState(ctx context.Context, planFile string) (*check.EvaluatedResult, error) {
	options := r.Options.Options
	options.PlanPath = planFile
	options.Live = true
	options.SkipAccounts = true
	return check.Run(ctx, options)
}

// applyStage applies the saved plan of s and consumes the approval of its actions. A plan without actions is applied
// too, because the engine then records refreshed values, dependencies and create_before_destroy in the state.
func (r *run) applyStage(ctx context.Context, s *stage) error {
	if err := r.verifyInputs(ctx); err != nil {
		return err
	}
	if !s.isFinal {
		r.printStatus("Stage: %s.", s.title)
	}
	if s.isFinal && s.mode == refreshOnlyMode && s.result.Plan.IsRejectedByApply {
		r.printStatus("The engine cannot remove output values in a refresh-only plan. The next apply removes them.")
		return nil
	}
	args := slices.Concat([]string{"apply", "-input=false"}, r.CommonFlags, r.listApplyVariables(), []string{s.planFile})
	err := r.runEngine(ctx, r.Stdout, r.Stderr, args...)
	if listCycleAddresses(err) != nil {
		return err
	}
	r.hasModifiedState = true
	r.unfinishedStage = s
	if err != nil {
		return err
	}
	// An interrupted engine can exit with status 0 although it has skipped actions.
	if err := ctx.Err(); err != nil {
		return err
	}
	r.approval.consume(s.actions)
	r.unfinishedStage = nil
	r.cycleAddresses = nil
	return nil
}

// listApplyVariables returns the variable flags if a saved plan needs them: it omits ephemeral values,
// and a variable can contain the key that decrypts it.
func (r *run) listApplyVariables() []string {
	module := r.initial.Tree.Module
	hasEphemeral := slices.ContainsFunc(module.Variables.All(), func(v *config.Variable) bool { return v.Ephemeral })
	if r.initial.Root.Engine.Has(applyVariablesSupport) && (hasEphemeral || len(module.Encryption) > 0) {
		return config.FormatVarFlags(r.initial.VarFlags)
	}
	return nil
}
