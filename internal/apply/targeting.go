package apply

import (
	"slices"

	"willapply/internal/change"
	"willapply/internal/graph"
	"willapply/internal/schema"
)

// predictActions computes the actions and the changes of candidate with a model of the engine's targeting.
// The actions are nil if a destroy plan would include an object that must be kept.
func (s *search) predictActions(candidate *stage) (actionSet, []*change.Change) {
	isIncluded := s.selectTargetedChanges(candidate)
	createBeforeDestroyBlocks := s.collectCreateBeforeDestroyBlocks(isIncluded)
	pending := s.full.actions.subtract(s.scheduled)
	actions := actionSet{}
	var changes []*change.Change
	for _, c := range s.remaining {
		predicted := *c
		a := convertToAction(c)
		switch {
		case !isIncluded[c] || c.Resource.Kind != schema.Managed:
			predicted.Action = change.NoOp
		case candidate.mode == destroyMode && c.Destroys():
			predicted.Action = change.Delete
			actions[action{verbDestroy, a.address}] = pending[a]
		case candidate.mode == destroyMode && c.Object != nil:
			return nil, nil
		case candidate.mode == destroyMode:
			predicted.Action = change.NoOp
		case c.CreateBeforeDestroy && pending[a] != nil && !createBeforeDestroyBlocks[c.BlockAddress()]:
			predicted.CreateBeforeDestroy = false
			actions[a] = new(*pending[a])
			actions[a].Actions = destroyThenCreate
		case pending[a] != nil:
			actions[a] = pending[a]
		}
		changes = append(changes, &predicted)
	}
	return actions, changes
}

// selectTargetedChanges returns the remaining changes that a plan of candidate includes: its targets, and
// their dependents in a destroy plan or their dependencies in any other.
func (s *search) selectTargetedChanges(candidate *stage) map[*change.Change]bool {
	dependencies := map[string][]string{}
	dependsOn := func(dependent, dependency *change.Change) bool {
		block := dependent.BlockAddress()
		if _, ok := dependencies[block]; !ok {
			dependencies[block] = s.result.BlockGraph().ListDependencies(block)
		}
		return slices.Contains(dependencies[block], dependency.BlockAddress())
	}
	includes := func(target, c *change.Change) bool {
		if candidate.mode != destroyMode {
			return c.Deposed == "" && dependsOn(target, c)
		}
		isDependent := dependsOn(c, target) || slices.Contains(s.listPriorDependencies(c), target.BlockAddress())
		return isDependent && !graph.AreInDifferentModuleInstances(c, target)
	}

	isIncluded := map[*change.Change]bool{}
	var queue []*change.Change
	for _, c := range s.remaining {
		if slices.Contains(candidate.targets, c.String()) {
			isIncluded[c] = true
			queue = append(queue, c)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, c := range s.remaining {
			if !isIncluded[c] && includes(queue[0], c) {
				isIncluded[c] = true
				queue = append(queue, c)
			}
		}
	}
	return isIncluded
}

// collectCreateBeforeDestroyBlocks returns the resource blocks that have create_before_destroy in a targeted plan.
// A block inherits the setting only from the dependents that the plan includes.
func (s *search) collectCreateBeforeDestroyBlocks(isIncluded map[*change.Change]bool) map[string]bool {
	blocks := map[string]bool{}
	for _, c := range s.remaining {
		resource := s.result.Tree.FindResource(c.Target)
		if !isIncluded[c] || blocks[c.BlockAddress()] || resource == nil || !resource.CreateBeforeDestroy {
			continue
		}
		blocks[c.BlockAddress()] = true
		for _, dependency := range s.result.BlockGraph().ListDependencies(c.BlockAddress()) {
			blocks[dependency] = true
		}
	}
	return blocks
}

// addTargets returns targets with the address of each of actions added.
func addTargets(targets []string, actions actionSet) []string {
	targets = slices.Clone(targets)
	for _, planned := range actions {
		targets = append(targets, planned.String())
	}
	slices.Sort(targets)
	return slices.Compact(targets)
}

// hasUntargetedActions reports whether s includes an action only as a dependency of its targets. A targeted apply
// skips such an action without an error unless a target waits for it, which no target does for an instance that it
// does not reference, or for the destroy of a create_before_destroy replacement.
func (s *stage) hasUntargetedActions() bool {
	isTargeted := s.mode == normalMode && !s.isFinal
	return isTargeted && len(addTargets(s.targets, s.actions)) > len(addTargets(s.targets, nil))
}

// targetAllActions returns candidate with explicit targets for the actions that the model predicts for it.
// The engine's plan can still have others, but predicting them saves a second plan in most cases.
func (s *search) targetAllActions(candidate stage) stage {
	if candidate.mode == normalMode && !candidate.isFinal && s.full.actions != nil {
		actions, _ := s.predictActions(&candidate)
		candidate.targets = addTargets(candidate.targets, actions)
	}
	return candidate
}
