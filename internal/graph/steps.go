package graph

import (
	"fmt"
	"slices"
	"strings"

	"willapply/internal/addr"
	"willapply/internal/change"
)

// noNode is the index of a node that does not exist.
const noNode = -1

// step is a change with the attributes that determine its edges in the apply graph.
type step struct {
	*change.Change
	blockAddress string
	dependencies []string // block addresses
	// createsBeforeDestroy includes a create_before_destroy that is inherited or recorded in the state.
	createsBeforeDestroy bool

	providerIndex int
	writeIndex    int // noNode if the step has no writeNode
	destroyIndex  int // noNode if the step has no destroyNode
}

func (s *step) hasWrite() bool { return s.writeIndex != noNode }

func (s *step) hasDestroy() bool { return s.destroyIndex != noNode }

// buildSteps returns a step for each change that has a node in the apply graph, with the dependencies and the
// create_before_destroy setting that planning assigns to the change.
func (b *BlockGraph) buildSteps(changes []*change.Change, dialect Dialect) []*step {
	createBeforeDestroyBlocks := b.FindCreateBeforeDestroyBlocks()
	dependenciesByBlock := map[string][]string{}
	currentSteps := map[string]*step{}
	var steps []*step
	for _, c := range changes {
		s := b.newStep(c)
		if c.Instance != nil {
			dependencies, isCached := dependenciesByBlock[s.blockAddress]
			if !isCached {
				dependencies = b.ListDependencies(s.blockAddress)
				dependenciesByBlock[s.blockAddress] = dependencies
			}
			b.refreshStep(s, dependencies, createBeforeDestroyBlocks[s.blockAddress])
		}
		if c.Deposed == "" {
			currentSteps[c.String()] = s
		}
		if hasApplyNode(c, dialect) {
			steps = append(steps, s)
		}
	}

	// The engine orders a deposed object by the dependencies of the instance's current object.
	for _, s := range steps {
		if s.Deposed == "" {
			continue
		}
		s.createsBeforeDestroy = true
		s.dependencies = nil
		if current := currentSteps[s.String()]; current != nil {
			s.dependencies = current.dependencies
		}
	}
	return steps
}

// newStep returns the step of c with the attributes that the state records.
func (b *BlockGraph) newStep(c *change.Change) *step {
	s := &step{Change: c, blockAddress: c.BlockAddress(), writeIndex: noNode, destroyIndex: noNode}
	if c.Object != nil {
		provider, _ := FindProviderConfig(b.root, c.Object)
		s.providerIndex = b.ensureProviderNode(provider)
		s.dependencies = c.Object.Dependencies
		s.createsBeforeDestroy = c.Object.CreateBeforeDestroy
	}
	return s
}

// refreshStep updates s from the configuration as the engine's refresh does: it adds dependencies to the recorded
// dependencies, and overwrites create_before_destroy and the provider.
func (b *BlockGraph) refreshStep(s *step, dependencies []string, blockCreatesBeforeDestroy bool) {
	merged := slices.Concat(s.dependencies, dependencies)
	slices.Sort(merged)
	s.dependencies = slices.Compact(merged)

	isPlannedReplacement := s.IsPlanned && s.Action == change.Replace
	s.createsBeforeDestroy = s.CreateBeforeDestroy || blockCreatesBeforeDestroy && !isPlannedReplacement

	resource := s.Instance.Resource
	provider, _ := resource.Module.Tree.ResolveProvider(resource.Config.Provider.ProviderConfig)
	s.providerIndex = b.ensureProviderNode(provider)
}

// hasApplyNode reports whether the apply graph contains c. An unchanged instance has a node if the engine must
// evaluate its preconditions or postconditions.
func hasApplyNode(c *change.Change, dialect Dialect) bool {
	switch c.Action {
	case change.NoOp:
		if c.Instance == nil {
			return false
		}
		resource := c.Instance.Resource.Config
		return len(resource.Preconditions) > 0 || len(resource.Postconditions) > 0
	case change.Forget:
		return !dialect.prunesUnusedNodes
	default:
		return true
	}
}

// maxEquivalentSteps is the number of equivalent steps, and of equivalent module instances, that are retained.
const maxEquivalentSteps = 2

// deduplicateSteps retains maxEquivalentSteps of each class of steps that have equivalent edges, and then as many
// of each class of equivalent module instances. isReduced reports whether any step was removed.
func (b *BlockGraph) deduplicateSteps(steps []*step) (retained []*step, isReduced bool) {
	isReferencedByKey := b.findInstancesReferencedByKey()
	hasDeposedObject := map[string]bool{}
	for _, s := range steps {
		if s.Deposed != "" {
			hasDeposedObject[s.String()] = true
		}
	}

	var modules []addr.Module
	stepsByModule := map[addr.Module][]*step{}
	classesByModule := map[addr.Module][]string{}
	stepCounts := map[string]int{}
	for _, s := range steps {
		class := fmt.Sprint(s.blockAddress, s.Action, s.createsBeforeDestroy, s.providerIndex, s.dependencies)
		isDistinct := isReferencedByKey[s.blockAddress+string(s.Key)] ||
			len(hasDeposedObject) > 0 && hasDeposedObject[s.String()]
		if isDistinct {
			class += string(s.Key) + s.Deposed
		}
		module := s.Module()
		countKey := string(module) + class
		stepCounts[countKey]++
		if stepCounts[countKey] > maxEquivalentSteps {
			continue
		}
		if stepsByModule[module] == nil {
			modules = append(modules, module)
		}
		stepsByModule[module] = append(stepsByModule[module], s)
		classesByModule[module] = append(classesByModule[module], class)
	}

	moduleCounts := map[string]int{}
	for _, module := range modules {
		slices.Sort(classesByModule[module])
		moduleClass := strings.Join(classesByModule[module], "\n")
		moduleCounts[moduleClass]++
		if moduleCounts[moduleClass] <= maxEquivalentSteps {
			retained = append(retained, stepsByModule[module]...)
		}
	}
	return retained, len(retained) < len(steps)
}

// findInstancesReferencedByKey returns the set of block addresses, each followed by a literal instance key that a
// reference applies to the block.
func (b *BlockGraph) findInstancesReferencedByKey() map[string]bool {
	addresses := map[string]bool{}
	for _, n := range b.graph {
		for _, e := range n.edges {
			if e.key != "" {
				addresses[b.graph[e.to].name+string(e.key)] = true
			}
		}
	}
	return addresses
}
