package apply

import (
	"bytes"
	"context"
	"maps"
	"slices"

	"willapply/internal/addr"
	"willapply/internal/check"
	"willapply/internal/diag"
)

// schedule is the sequence of stages that makes the remaining changes. Only its first stage has an applicable plan.
type schedule struct {
	stages []*stage
	// actions are those that the engine has displayed for the stages, with their values.
	actions actionSet
	// repeats are the changes that the final stage makes a second time.
	repeats []repeat
}

// isOpenEnded reports whether the final stage could not be planned.
func (s *schedule) isOpenEnded() bool { return s.stages[len(s.stages)-1].actions == nil }

// buildSchedule plans all remaining changes, and splits them into stages if a single run can fail.
func (r *run) buildSchedule(ctx context.Context) (*schedule, error) {
	if err := r.verifyInputs(ctx); err != nil {
		return nil, err
	}
	// The engine's errors are withheld while staging may still resolve them.
	var engineErrors bytes.Buffer
	full := r.newFinalStage(r.approval.pending)
	planErr := r.planStage(ctx, full, r.Stdout, &engineErrors)
	if err := r.verifyInputs(ctx); err != nil {
		return nil, err
	}
	hasCycle := r.recordCycle(planErr)

	result := full.result
	if planErr != nil && len(full.actions) == 0 {
		full.actions = nil
		var err error
		result, err = r.checkWithState(ctx, "")
		if err != nil {
			return nil, err
		}
	}
	isOtherFailure := planErr != nil && !hasCycle
	if isOtherFailure && !r.isClusterUnreachable(result, planErr) {
		_, _ = engineErrors.WriteTo(r.Stderr)
		return nil, planErr
	}
	r.printFindings(result, r.takeNewFindings(result))
	if err := r.stopOnErrors(result); err != nil {
		return nil, err
	}
	if full.actions != nil {
		r.approval.consumeSatisfied(result.Plan)
	}
	if r.priorDependencies == nil {
		r.priorDependencies = r.collectPriorDependencies(full.actions)
	}

	search := newSearch(r, full, result, planErr)
	stages := search.findStages(ctx)
	if stages == nil {
		_, _ = engineErrors.WriteTo(r.Stderr)
		return nil, search.reportNoSchedule(ctx)
	}
	return search.newSchedule(stages), nil
}

func (s *search) newSchedule(stages []*stage) *schedule {
	result := &schedule{stages: stages, actions: s.full.actions, repeats: s.repeats}
	if s.full.actions == nil {
		// Without a full plan, the values have not been displayed yet.
		result.actions = actionSet{}
		for _, planned := range stages {
			_, _ = s.Stdout.Write(planned.planOutput)
			maps.Copy(result.actions, planned.actions)
		}
	}
	if stages[len(stages)-1].mode == refreshOnlyMode {
		repeated, _ := s.findActualRepeats()
		result.actions = result.actions.subtract(repeated)
		result.repeats = nil
	}
	if stages[0].isFinal {
		result.repeats = nil // The stage's own actions include them.
	}
	return result
}

// isClusterUnreachable reports whether planErr comes from a provider that needs a cluster which does not exist yet.
func (r *run) isClusterUnreachable(result *check.EvaluatedResult, planErr error) bool {
	if r.Destroy || len(listPrerequisites(result.Findings)) == 0 {
		return false
	}
	if len(r.ScopeFlags) == 0 {
		return true
	}
	// The cluster is within the user's scope only if an object that needs it is.
	failedBlocks := map[string]bool{}
	for _, engineErr := range parseEngineErrors(planErr).Errors {
		if target, ok := addr.ParseTargetString(engineErr.Address); ok {
			failedBlocks[target.BlockAddress()] = true
		}
	}
	return slices.ContainsFunc(result.Findings, func(f diag.Finding) bool {
		target, ok := addr.ParseTargetString(f.Address)
		return len(f.Prerequisites) > 0 && ok && failedBlocks[target.BlockAddress()]
	})
}

// listPrerequisites returns the addresses that findings require to be applied in an earlier stage.
func listPrerequisites(findings []diag.Finding) []string {
	var addresses []string
	for _, f := range findings {
		addresses = append(addresses, f.Prerequisites...)
	}
	slices.Sort(addresses)
	return slices.Compact(addresses)
}
