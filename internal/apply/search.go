package apply

import (
	"context"
	"maps"
	"slices"

	"willapply/internal/change"
	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/graph"
	"willapply/internal/rules/kubernetes"
	"willapply/internal/textfmt"
)

// maxCandidates limits the candidates that are planned in the search for one stage.
const maxCandidates = 24

// search splits the remaining changes into stages. It plans candidate stages with the engine,
// and uses the model of the engine's graph to predict whether the changes after a candidate have a cycle.
type search struct {
	*run
	// full is the single stage that would make all changes, and planErr the error of its plan.
	full    *stage
	planErr error
	// result is the check of the full plan, or of the configuration and the state if there is no such plan.
	result *check.EvaluatedResult

	// stages are those selected so far, scheduled their actions, and remaining the changes after them.
	stages    []*stage
	scheduled actionSet
	remaining []*change.Change
	// repeats are the changes of applied and selected stages that a full plan contains again. They count as scheduled.
	repeats []repeat
	// plannedCandidates caches the plans of candidates by their flags.
	plannedCandidates map[string]*stage
}

func newSearch(r *run, full *stage, result *check.EvaluatedResult, planErr error) *search {
	s := &search{
		run:               r,
		full:              full,
		planErr:           planErr,
		result:            result,
		scheduled:         actionSet{},
		plannedCandidates: map[string]*stage{},
	}
	repeated, repeats := s.findActualRepeats()
	maps.Copy(s.scheduled, repeated)
	s.repeats = repeats
	s.remaining = subtractActions(result.ListChanges(), repeated)
	return s
}

// findStages returns the stages, of which the last is final, or nil if no sequence of stages avoids the failure.
func (s *search) findStages(ctx context.Context) []*stage {
	needsCluster := s.planErr != nil && listCycleAddresses(s.planErr) == nil
	s.addUpcomingStages(ctx)
	if needsCluster || s.hasStrandedObjects() {
		s.addStage(s.evaluateCandidate(ctx, s.newClusterCleanupStage()))
	}
	if needsCluster && s.stages == nil {
		s.addStage(s.evaluateCandidate(ctx, s.newPrerequisiteStage()))
		if s.stages == nil {
			return nil
		}
		return s.completeStages(ctx)
	}
	if s.stages == nil && s.cycleAddresses == nil {
		return s.avoidPredictedCycles(ctx)
	}
	if !s.breakCycles(ctx) || s.stages == nil {
		return nil
	}
	return s.completeStages(ctx)
}

// addUpcomingStages continues the schedule that the user has seen, as far as its stages are still valid.
func (s *search) addUpcomingStages(ctx context.Context) {
	for _, upcoming := range s.upcomingStages {
		if upcoming.isFinal {
			return
		}
		candidate := &stage{title: upcoming.title, mode: upcoming.mode, targets: upcoming.targets}
		if candidate.mode == normalMode {
			candidate.replaceAddresses = s.full.replaceAddresses
		}
		s.addStage(s.evaluateCandidate(ctx, candidate))
	}
}

// avoidPredictedCycles handles a full plan that succeeded. If its apply does not always cycle and no stages
// without hazards exist, the full plan is applied as it is: a cycle fails the apply before it changes anything.
func (s *search) avoidPredictedCycles(ctx context.Context) []*stage {
	certainty, _ := s.detectCycle(s.remaining, s.Destroy)
	isResolved := s.breakCycles(ctx)
	hasHazards := slices.ContainsFunc(s.stages, func(s *stage) bool { return len(s.hazards) > 0 })
	if s.stages != nil && (!isResolved || hasHazards && certainty != graph.Always) {
		*s = *newSearch(s.run, s.full, s.result, s.planErr)
	}
	return s.completeStages(ctx)
}

// breakCycles adds stages until the remaining changes have no cycle, and reports whether it succeeded.
func (s *search) breakCycles(ctx context.Context) bool {
	if slices.Contains(s.SkippedRules, string(diag.DependencyCycle)) {
		return true
	}
	for len(s.stages) < maxStages {
		cycle, hasCycle := s.findCycleChanges()
		if !hasCycle {
			return true
		}
		next := s.selectCandidate(ctx, cycle)
		if next == nil {
			return false
		}
		s.addStage(next)
		if next.isFinal {
			return true
		}
	}
	return false
}

func (s *search) hasStrandedObjects() bool {
	return !slices.Contains(s.SkippedRules, string(kubernetes.StrandedObject)) &&
		slices.ContainsFunc(s.result.Findings, func(f diag.Finding) bool { return f.Rule == kubernetes.StrandedObject })
}

func (s *search) detectCycle(changes []*change.Change, isDestroy bool) (graph.CycleCertainty, graph.Cycle) {
	dialect := graph.NewDialect(s.result.Root.Engine)
	dialect.DropsCrossProviderEdges = dialect.DropsCrossProviderEdges && !isDestroy
	return s.result.BlockGraph().DetectCycles(changes, dialect)
}

// findCycleChanges returns the remaining changes in a cycle that the model predicts or that the engine has reported.
// A reported cycle counts as resolved by the first stage.
func (s *search) findCycleChanges() (changes []*change.Change, hasCycle bool) {
	certainty, cycle := s.detectCycle(s.remaining, s.Destroy)
	changes = slices.Clone(cycle.Changes)
	for _, c := range s.remaining {
		if slices.Contains(s.cycleAddresses, c.String()) || slices.Contains(s.cycleAddresses, c.BlockAddress()) {
			changes = append(changes, c)
		}
	}
	return changes, certainty != graph.Never || s.cycleAddresses != nil && s.stages == nil
}

// selectCandidate returns the least disruptive candidate. Among equals it prefers one that leaves no cycle.
func (s *search) selectCandidate(ctx context.Context, cycle []*change.Change) *stage {
	var best *stage
	var bestRank int
	candidates := s.listCandidates(cycle)
	for _, candidate := range candidates[:min(len(candidates), maxCandidates)] {
		candidate = s.evaluateCandidate(ctx, candidate)
		if candidate == nil {
			continue
		}
		rank := 2 * int(s.rankDisruption(candidate))
		certainty, _ := s.detectCycle(subtractActions(s.remaining, candidate.actions), s.Destroy)
		if certainty != graph.Never {
			rank++
		}
		if rank == 0 {
			return candidate
		}
		if best == nil || rank < bestRank {
			best = candidate
			bestRank = rank
		}
	}
	return best
}

// disruption ranks candidates. Lower values are preferred.
type disruption uint8

const (
	noDisruption disruption = iota
	// splitsReplacement lengthens the time between an object's destruction and its creation.
	splitsReplacement
	mayFailOnRead
	mayRepeatChange
	needsConfirmation
)

func (s *search) rankDisruption(candidate *stage) disruption {
	isSplit := func(c *change.Change) bool {
		return c.Action == change.Replace && candidate.actions.contains(verbDestroy, c.String())
	}
	switch {
	case len(candidate.hazards) > 0:
		return needsConfirmation
	case len(candidate.repeats) > 0:
		return mayRepeatChange
	case candidate.failureRisk != "":
		return mayFailOnRead
	case slices.ContainsFunc(s.remaining, isSplit):
		return splitsReplacement
	}
	return noDisruption
}

// subtractActions returns changes as they are after performed. It does not modify changes.
func subtractActions(changes []*change.Change, performed actionSet) []*change.Change {
	var remaining []*change.Change
	for _, c := range changes {
		a := convertToAction(c)
		isDestroyed := performed.contains(verbDestroy, a.address)
		isCreated := c.Action == change.Replace || c.Action == change.Create
		next := *c
		switch {
		case performed.contains(verbForget, a.address), isDestroyed && !isCreated:
			continue
		case performed.findWrite(a.address) != nil:
			next.Action = change.NoOp
			next.MayReplace = false
		case isDestroyed:
			next.Action = change.Create
			next.Object = nil
			next.CreateBeforeDestroy = false
		}
		remaining = append(remaining, &next)
	}
	return remaining
}

// addStage appends next to the schedule, unless it is nil.
func (s *search) addStage(next *stage) {
	if next == nil {
		return
	}
	s.stages = append(s.stages, next)
	s.remaining = subtractActions(s.remaining, next.actions)
	s.repeats = append(s.repeats, next.repeats...)
	maps.Copy(s.scheduled, next.actions)
}

// completeStages returns the selected stages, followed by those that make the remaining changes.
func (s *search) completeStages(ctx context.Context) []*stage {
	if s.stages != nil && s.stages[len(s.stages)-1].isFinal {
		return s.stages
	}
	pending := s.listUnscheduledActions()
	if len(s.repeats) > 0 && pending != nil && !s.includesRepeat(pending) {
		if last := s.listStagesWithoutRepeats(ctx, pending); last != nil {
			return append(s.stages, last...)
		}
	}
	if s.stages == nil {
		return []*stage{s.full}
	}
	final := s.newFinalStage(nil)
	final.actions = pending
	final.failureRisk = s.describeRepeatedCycle()
	if !s.Destroy {
		final.replaceAddresses = s.listReplacements(final.actions, s.listPerformedActions())
	}
	return append(s.stages, final)
}

// listUnscheduledActions returns the actions of the full plan that no selected stage performs, or nil without a plan.
func (s *search) listUnscheduledActions() actionSet { return s.full.actions.subtract(s.scheduled) }

// listPerformedActions returns the actions of the applied stages and of those selected so far.
func (s *search) listPerformedActions() actionSet {
	actions := maps.Clone(s.approval.performed)
	maps.Copy(actions, s.scheduled)
	return actions
}

// reportNoSchedule returns the error of a search that found no stages.
func (s *search) reportNoSchedule(ctx context.Context) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	cycle, hasCycle := s.findCycleChanges()
	if !hasCycle {
		return s.planErr
	}
	s.printFindings(s.result, slices.DeleteFunc(slices.Clone(s.result.Findings), func(f diag.Finding) bool {
		return !isResolvedByStaging(f)
	}))
	var addresses []string
	for _, c := range cycle {
		addresses = append(addresses, c.String())
	}
	slices.Sort(addresses)
	return s.stop("No sequence of stages avoids the dependency cycle between %s. "+
		"Split the change and apply each part separately.", textfmt.FormatList(slices.Compact(addresses), "and"))
}
