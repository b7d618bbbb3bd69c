package apply

import (
	"fmt"
	"slices"

	"willapply/internal/addr"
	"willapply/internal/change"
	"willapply/internal/graph"
)

// hazard describes a guarantee of a single run that a stage gives up. The user must confirm such a stage explicitly.
type hazard string

func newHazard(format string, args ...any) hazard { return hazard(fmt.Sprintf(format, args...)) }

// findHazards returns the hazards of applying candidate before the other remaining changes, in a stable order.
func (s *search) findHazards(candidate *stage) []hazard {
	hazards := slices.Concat(s.findReversedReplacements(candidate), s.findEarlyDestroys(candidate))
	if candidate.skipsRefresh {
		hazards = append(hazards, "the refresh is skipped, so changes made outside the engine are not detected")
	}
	slices.Sort(hazards)
	return hazards
}

// findReversedReplacements finds create_before_destroy replacements whose prior object candidate destroys first.
// That includes a targeted plan which omits the dependent from which an object inherits create_before_destroy.
func (s *search) findReversedReplacements(candidate *stage) []hazard {
	var hazards []hazard
	for _, c := range s.remaining {
		replacement := candidate.actions[action{verbReplace, c.String()}]
		destroysFirst := replacement != nil && replacement.Actions == destroyThenCreate ||
			candidate.actions.contains(verbDestroy, c.String())
		if destroysFirst && c.Deposed == "" && c.Action != change.Delete && s.hasCreateBeforeDestroy(c) {
			hazards = append(hazards, newHazard(
				"%s is destroyed before its replacement exists, despite create_before_destroy", c))
		}
	}
	return hazards
}

// findEarlyDestroys finds objects that candidate destroys while a later stage still has to destroy one of their
// dependents or, with create_before_destroy, to update one.
func (s *search) findEarlyDestroys(candidate *stage) []hazard {
	destroyedByBlock := map[string][]*change.Change{}
	var postponed []*change.Change
	survivors := map[string]*change.Change{}
	for _, c := range s.remaining {
		address := formatAddress(c.Target, c.Deposed)
		if c.Action == change.Update {
			survivors[address] = c
		}
		switch {
		case candidate.actions.contains(verbDestroy, address), candidate.actions.contains(verbReplace, address):
			destroyedByBlock[c.BlockAddress()] = append(destroyedByBlock[c.BlockAddress()], c)
		case candidate.actions.contains(verbUpdate, address):
		case c.Destroys(), c.Action == change.Update:
			postponed = append(postponed, c)
		}
	}

	var hazards []hazard
	for _, dependent := range postponed {
		for _, block := range s.listPriorDependencies(dependent) {
			// A deposed object needs no protection from a dependency that its current object, which is only updated,
			// shares: a single run destroys that dependency while the current object still uses it.
			current := survivors[dependent.String()]
			isShared := current != nil && slices.Contains(s.listPriorDependencies(current), block)
			index := slices.IndexFunc(destroyedByBlock[block], func(dependency *change.Change) bool {
				isOrdered := dependent.Destroys() && !isShared || s.hasCreateBeforeDestroy(dependency)
				return isOrdered && !graph.AreInDifferentModuleInstances(dependent, dependency)
			})
			if index >= 0 {
				hazards = append(hazards, describeEarlyDestroy(destroyedByBlock[block][index], dependent))
			}
		}
	}
	return hazards
}

func describeEarlyDestroy(dependency, dependent *change.Change) hazard {
	dependencyAddress := formatAddress(dependency.Target, dependency.Deposed)
	dependentAddress := formatAddress(dependent.Target, dependent.Deposed)
	if dependent.Destroys() {
		return newHazard("%s is destroyed before its dependent %s", dependencyAddress, dependentAddress)
	}
	return newHazard("%s is destroyed before its dependent %s is updated, despite create_before_destroy",
		dependencyAddress, dependentAddress)
}

// hasCreateBeforeDestroy reports whether a single run would destroy the prior object of c last.
func (s *search) hasCreateBeforeDestroy(c *change.Change) bool {
	switch {
	case c.Deposed != "":
		return true
	case c.Action == change.Delete:
		return c.Object.CreateBeforeDestroy
	case c.IsPlanned:
		return c.CreateBeforeDestroy
	}
	return s.result.BlockGraph().FindCreateBeforeDestroyBlocks()[c.BlockAddress()]
}

// collectPriorDependencies returns the dependencies in the initial state, with the moves in actions applied.
func (r *run) collectPriorDependencies(actions actionSet) map[string][]string {
	movedObjects := map[string]addr.Target{}
	movedBlocks := map[string][]string{}
	for a, planned := range actions {
		previous, ok := addr.ParseTargetString(planned.MovedFrom)
		if a.verb != verbMove || !ok {
			continue
		}
		movedObjects[planned.MovedFrom] = planned.Target
		if !slices.Contains(movedBlocks[previous.BlockAddress()], planned.BlockAddress()) {
			movedBlocks[previous.BlockAddress()] = append(movedBlocks[previous.BlockAddress()], planned.BlockAddress())
		}
	}
	dependencies := map[string][]string{}
	for _, object := range r.initial.Objects {
		target, isMoved := movedObjects[object.String()]
		if !isMoved {
			target = object.Target
		}
		blocks := slices.Clone(object.Dependencies)
		for _, block := range object.Dependencies {
			blocks = append(blocks, movedBlocks[block]...)
		}
		slices.Sort(blocks)
		dependencies[formatAddress(target, object.Deposed)] = slices.Compact(blocks)
	}
	return dependencies
}

// listPriorDependencies returns the resource blocks on which the existing object of c depends.
func (r *run) listPriorDependencies(c *change.Change) []string {
	if c.Object == nil {
		return nil
	}
	if blocks, ok := r.priorDependencies[formatAddress(c.Target, c.Deposed)]; ok {
		return blocks
	}
	return c.Object.Dependencies
}
