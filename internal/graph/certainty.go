package graph

import (
	"maps"
	"math/rand/v2"
	"slices"

	"willapply/internal/change"
)

// CycleCertainty classifies an apply graph by the runs in which it has a cycle. Runs differ because the engine
// adds the edges of the destroy nodes in a random order.
type CycleCertainty uint8

// The certainties, in increasing order of severity.
const (
	Never CycleCertainty = iota
	// Unproven means that no simulated order has a cycle, but that some orders were not simulated.
	Unproven
	Sometimes
	Always
)

const (
	maxEnumeratedDestroys = 6          // with more destroy nodes, orders are sampled instead of enumerated
	maxSampledOrders      = 2000       // per apply graph
	maxSamplingCost       = 20_000_000 // nodes and edges examined, per apply graph
)

// DetectCycles classifies the apply graph of changes and, unless the result is Never, returns one cycle.
// The block graph b must be acyclic.
func (b *BlockGraph) DetectCycles(changes []*change.Change, dialect Dialect) (CycleCertainty, Cycle) {
	removesObject := func(c *change.Change) bool { return c.Destroys() || c.Action == change.Forget }
	if !slices.ContainsFunc(changes, removesObject) {
		return Never, Cycle{}
	}
	steps, isReduced := b.deduplicateSteps(b.buildSteps(changes, dialect))
	a := b.buildApplyGraph(steps, dialect)

	// Every order yields a subset of the maximal graph's edges and a superset of the minimal graph's edges.
	withAllEdges := a.cloneWithPendingEdges(true)
	maximal := a.finalizeEdges(withAllEdges)
	components := maximal.findCyclicComponents()
	if len(components) == 0 {
		return Never, Cycle{}
	}
	minimal := a.finalizeEdges(a.cloneWithPendingEdges(!dialect.DropsCrossProviderEdges))
	if unavoidable := minimal.findCyclicComponents(); len(unavoidable) > 0 {
		return Always, minimal.findShortestCycle(unavoidable[0], writeNode)
	}

	subgraph := a.extractSubgraph(slices.Concat(components, withAllEdges.findCyclicComponents()))
	if !subgraph.canRetainCycle() {
		return Never, Cycle{}
	}
	certainty, cycle := subgraph.simulateOrders()
	switch {
	case certainty == Unproven, certainty == Never && isReduced:
		return Unproven, maximal.findShortestCycle(components[0], writeNode)
	case certainty == Always && isReduced:
		return Sometimes, cycle
	}
	return certainty, cycle
}

// listOrderedDestroys returns the sorted indexes of the destroy nodes that have pending edges.
func (a *applyGraph) listOrderedDestroys() []int { return slices.Sorted(maps.Keys(a.pendingEdges)) }

// cloneWithPendingEdges returns a copy of the graph with the pending edges added. It omits the cross-provider edges
// unless includesCrossProvider is true.
func (a *applyGraph) cloneWithPendingEdges(includesCrossProvider bool) graph {
	g := a.clone()
	for _, destroy := range a.listOrderedDestroys() {
		for _, pending := range a.pendingEdges[destroy] {
			if includesCrossProvider || !pending.isCrossProvider {
				g.addEdge(pending.from, edge{to: destroy, kind: dependentDestroyEdge})
			}
		}
	}
	return g
}

// extractSubgraph returns the subgraph induced by the nodes of components, with new node indexes.
func (a *applyGraph) extractSubgraph(components [][]int) *applyGraph {
	members := slices.Compact(slices.Sorted(slices.Values(slices.Concat(components...))))
	subgraph := newApplyGraph(nil, a.Dialect)
	newIndexes := map[int]int{}
	for _, member := range members {
		copied := a.graph[member]
		copied.edges = nil
		index := subgraph.addNode(copied)
		newIndexes[member] = index
		subgraph.isPruned = append(subgraph.isPruned, a.isPruned[member])
		subgraph.createsBeforeDestroy[index] = a.createsBeforeDestroy[member]
	}
	for index, member := range members {
		for _, e := range a.graph[member].edges {
			if to, isMember := newIndexes[e.to]; isMember {
				e.to = to
				subgraph.addEdge(index, e)
			}
		}
		for _, pending := range a.pendingEdges[member] {
			if from, isMember := newIndexes[pending.from]; isMember {
				pending.from = from
				subgraph.pendingEdges[index] = append(subgraph.pendingEdges[index], pending)
			}
		}
	}
	return subgraph
}

// canRetainCycle reports whether some order of the pending edges may leave a cycle. It is false if the edge that
// completes any cycle is a cross-provider edge, which the engine drops.
func (a *applyGraph) canRetainCycle() bool {
	if len(a.pendingEdges) == 0 {
		return false
	}
	for index := range a.graph {
		if a.createsBeforeDestroy[index] || a.hasSameProviderEdge(index) {
			return true
		}
	}
	return false
}

// hasSameProviderEdge reports whether the node at index has a pending edge within one provider configuration.
func (a *applyGraph) hasSameProviderEdge(index int) bool {
	return slices.ContainsFunc(a.pendingEdges[index], func(e pendingEdge) bool { return !e.isCrossProvider })
}

// simulateOrders classifies the graph by simulating orders of its destroy nodes, and returns the first cycle found.
func (a *applyGraph) simulateOrders() (CycleCertainty, Cycle) {
	destroys := a.listOrderedDestroys()
	if len(destroys) <= maxEnumeratedDestroys {
		return a.enumerateOrders(destroys)
	}
	return a.sampleOrders(destroys)
}

// enumerateOrders simulates the permutations of destroys until the certainty is determined.
func (a *applyGraph) enumerateOrders(destroys []int) (CycleCertainty, Cycle) {
	var cycle Cycle
	var hasCyclicOrder, hasAcyclicOrder bool
	visitPermutations(destroys, 0, func(order []int) bool {
		g, _ := a.simulateOrder(order)
		components := g.findCyclicComponents()
		switch {
		case len(components) == 0:
			hasAcyclicOrder = true
		case !hasCyclicOrder:
			hasCyclicOrder = true
			cycle = g.findShortestCycle(components[0], writeNode)
		}
		return !hasCyclicOrder || !hasAcyclicOrder
	})
	switch {
	case !hasCyclicOrder:
		return Never, cycle
	case !hasAcyclicOrder:
		return Always, cycle
	}
	return Sometimes, cycle
}

// sampleOrders simulates pseudorandom orders of destroys. It returns Sometimes or Unproven.
func (a *applyGraph) sampleOrders(destroys []int) (CycleCertainty, Cycle) {
	// The most common cycle requires the cross-provider edges to be added first, so the first sample does that.
	computeRank := func(index int) int {
		if a.hasSameProviderEdge(index) {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(destroys, func(x, y int) int { return computeRank(x) - computeRank(y) })

	random := rand.New(rand.NewPCG(1, 1))
	totalCost := 0
	for sampleCount := 0; sampleCount < maxSampledOrders && totalCost < maxSamplingCost; sampleCount++ {
		g, cost := a.simulateOrder(destroys)
		if components := g.findCyclicComponents(); len(components) > 0 {
			return Sometimes, g.findShortestCycle(components[0], writeNode)
		}
		totalCost += cost
		random.Shuffle(len(destroys), func(i, j int) { destroys[i], destroys[j] = destroys[j], destroys[i] })
	}
	return Unproven, Cycle{}
}

// visitPermutations permutes items[start:] in place and calls visit with items for each permutation.
// It stops and returns false as soon as visit returns false.
func visitPermutations(items []int, start int, visit func([]int) bool) bool {
	if start == len(items) {
		return visit(items)
	}
	for i := start; i < len(items); i++ {
		items[start], items[i] = items[i], items[start]
		shouldContinue := visitPermutations(items, start+1, visit)
		items[start], items[i] = items[i], items[start]
		if !shouldContinue {
			return false
		}
	}
	return true
}

// simulateOrder returns the final graph that the engine builds when it processes the destroy nodes in order,
// dropping each cross-provider edge with which the graph would be cyclic. cost counts the nodes and edges examined.
func (a *applyGraph) simulateOrder(order []int) (final graph, cost int) {
	g := a.clone()
	isCyclic := len(g.findCyclicComponents()) > 0
	isReached := make([]bool, len(g))
	for _, destroy := range order {
		clear(isReached)
		if !isCyclic {
			cost += len(g) + g.markReachable(destroy, isReached)
		}
		for _, pending := range a.pendingEdges[destroy] {
			isCyclicWithEdge := isCyclic || isReached[pending.from]
			if !isCyclicWithEdge || !pending.isCrossProvider {
				g.addEdge(pending.from, edge{to: destroy, kind: dependentDestroyEdge})
				isCyclic = isCyclicWithEdge
			}
		}
	}
	return a.finalizeEdges(g), cost
}
