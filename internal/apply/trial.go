package apply

import (
	"bytes"
	"context"
	"io"
	"maps"
	"slices"
	"strings"

	"willapply/internal/change"
	"willapply/internal/graph"
	"willapply/internal/plan"
)

// evaluateCandidate returns a copy of candidate with its actions and hazards as the next stage. It returns nil
// unless the candidate performs some of the remaining actions, performs nothing else, and has no cycle itself.
func (s *search) evaluateCandidate(ctx context.Context, candidate *stage) *stage {
	if candidate == nil || ctx.Err() != nil {
		return nil
	}
	targeted := s.targetAllActions(*candidate)
	next, changes := s.computeActions(ctx, targeted)
	for next.hasUntargetedActions() {
		targeted.targets = addTargets(targeted.targets, next.actions)
		next, changes = s.computeActions(ctx, targeted)
	}
	if next.mode == refreshOnlyMode && next.actions != nil {
		// A refresh-only plan records the moves without listing them as changes.
		next.actions = s.listUnscheduledActions()
		maps.DeleteFunc(next.actions, func(a action, _ *plan.Change) bool { return a.verb != verbMove })
	}
	if len(next.actions) == 0 || !s.isWithinRemainingActions(&next) {
		return nil
	}
	if next.mode == normalMode && !next.isFinal && s.includesRepeat(next.actions) {
		return nil
	}
	// A destroy plan that succeeded has no cycle, since its graph does not depend on a random order.
	if next.mode != destroyMode || s.stages != nil {
		if certainty, _ := s.detectCycle(changes, next.mode == destroyMode); certainty != graph.Never {
			return nil
		}
	}
	if next.mode == normalMode {
		next.replaceAddresses = s.listReplacements(next.actions, s.listPerformedActions())
	}
	if s.stages != nil && next.mode == destroyMode {
		// A later stage is planned again from another state. Explicit targets make it keep its actions.
		next.targets = addTargets(candidate.targets, next.actions)
	}
	next.hazards = s.findHazards(&next)
	next.repeats = s.predictRepeats(&next)
	next.failureRisk = s.describeDeferredRead(&next)
	return &next
}

// computeActions returns candidate with the actions that it would perform after the selected stages, and the
// corresponding changes. The actions are nil if the candidate cannot be planned.
func (s *search) computeActions(ctx context.Context, candidate stage) (stage, []*change.Change) {
	if s.scheduled.containsVerb(verbMove) {
		// The engine cannot plan a targeted stage until the moves are recorded.
		actions, changes := s.predictActions(&candidate)
		candidate.actions = actions
		return candidate, changes
	}
	// A plan that fails on a cycle is usable if other stages precede it, because they may remove the cycle.
	planned := *s.planWithCache(ctx, candidate)
	if planned.actions == nil || planned.planFile == "" && s.stages == nil {
		return candidate, nil
	}
	planned.actions = planned.actions.subtract(s.scheduled)
	return planned, subtractActions(planned.result.ListChanges(), s.scheduled)
}

// planWithCache returns candidate with its plan. planFile is empty if the plan cannot be applied.
func (s *search) planWithCache(ctx context.Context, candidate stage) *stage {
	key := strings.Join(s.buildPlanFlags(&candidate), " ")
	if s.plannedCandidates[key] == nil {
		var output bytes.Buffer
		if err := s.planStage(ctx, &candidate, &output, io.Discard); err != nil {
			candidate.planFile = ""
		}
		candidate.planOutput = output.Bytes()
		s.plannedCandidates[key] = &candidate
	}
	return s.plannedCandidates[key]
}

// isWithinRemainingActions reports whether the remaining changes include every action of candidate.
// This can be false because -destroy includes the dependents of its targets, which may have to stay.
func (s *search) isWithinRemainingActions(candidate *stage) bool {
	if s.full.actions == nil {
		return s.isWithinInferredChanges(candidate)
	}
	pending := s.listUnscheduledActions()
	for a, planned := range candidate.actions {
		if pending.describeMismatch(a, planned) != "" {
			return false
		}
	}
	return !candidate.isFinal || len(pending.subtract(candidate.actions)) == 0
}

// isWithinInferredChanges is isWithinRemainingActions for a change that has no full plan.
func (s *search) isWithinInferredChanges(candidate *stage) bool {
	// Only a plan shows which objects are within the user's scope.
	if len(s.ScopeFlags) > 0 && !candidate.isFinal && candidate.title != prerequisiteTitle {
		return false
	}
	if s.Destroy || candidate.mode != destroyMode {
		return true
	}
	unexpected := maps.Clone(candidate.actions)
	for _, c := range s.remaining {
		if c.Action == change.Delete || c.Action == change.Replace && c.IsCertain() {
			delete(unexpected, action{verbDestroy, formatAddress(c.Target, c.Deposed)})
		}
	}
	return !unexpected.containsVerb(verbDestroy)
}

// describeDeferredRead names a data source that is read only during the apply,
// and on which an object of a destroy stage depends. It returns "" if there is none.
func (s *search) describeDeferredRead(candidate *stage) string {
	if candidate.mode != destroyMode {
		return ""
	}
	reads := slices.DeleteFunc(slices.Clone(s.remaining), func(c *change.Change) bool { return c.Action != change.Read })
	for _, c := range s.remaining {
		if c.Object == nil || !candidate.actions.contains(verbDestroy, c.String()) {
			continue
		}
		for _, read := range reads {
			if slices.Contains(c.Object.Dependencies, read.BlockAddress()) {
				return read.String() + " cannot be read before other changes are applied"
			}
		}
	}
	return ""
}
