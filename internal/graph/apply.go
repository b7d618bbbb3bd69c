package graph

import (
	"slices"

	"willapply/internal/addr"
	"willapply/internal/change"
)

// pendingEdge is a dependentDestroyEdge that is not in the graph yet. The engine adds these edges one destroy node
// at a time, in a nondeterministic order.
type pendingEdge struct {
	from            int
	isCrossProvider bool
}

// applyGraph is the engine's apply graph without its dependentDestroyEdge edges.
type applyGraph struct {
	graph
	Dialect
	pendingEdges         map[int][]pendingEdge // by the index of the destroy node at which they end
	createsBeforeDestroy map[int]bool          // by the index of a destroy node
	isPruned             []bool                // by node index
}

func newApplyGraph(nodes graph, dialect Dialect) *applyGraph {
	return &applyGraph{
		graph:                nodes,
		Dialect:              dialect,
		pendingEdges:         map[int][]pendingEdge{},
		createsBeforeDestroy: map[int]bool{},
	}
}

// buildApplyGraph extends a copy of b with the nodes and edges of steps, and sets the node indexes in each step.
func (b *BlockGraph) buildApplyGraph(steps []*step, dialect Dialect) *applyGraph {
	a := newApplyGraph(b.clone(), dialect)
	stepsByBlock := map[string][]*step{}
	writesByBlock := map[int][]*step{}
	for _, s := range steps {
		stepsByBlock[s.blockAddress] = append(stepsByBlock[s.blockAddress], s)
		if s.Destroys() || s.Action == change.Forget {
			a.addDestroyNode(s)
		}
		blockIndex, isDeclared := b.blockByAddress[s.blockAddress]
		if isDeclared && s.Instance != nil && s.Action != change.Delete && s.Action != change.Forget {
			a.addWriteNode(s, blockIndex)
			writesByBlock[blockIndex] = append(writesByBlock[blockIndex], s)
		}
	}
	for i := range a.graph {
		a.graph[i].edges = a.resolveEdges(a.graph[i], writesByBlock)
	}
	for _, s := range steps {
		a.addDestroyEdges(s, stepsByBlock)
	}
	a.isPruned = make([]bool, len(a.graph))
	if dialect.prunesUnusedNodes {
		a.pruneUnusedNodes()
	}
	return a
}

func (a *applyGraph) addDestroyNode(s *step) {
	edges := []edge{{to: s.providerIndex, kind: providerEdge}}
	s.destroyIndex = a.addNode(node{kind: destroyNode, change: s.Change, edges: edges})
	a.createsBeforeDestroy[s.destroyIndex] = s.createsBeforeDestroy && s.Action != change.Forget
}

// addWriteNode adds the write of s, which depends on the node at blockIndex and on that node's dependencies.
func (a *applyGraph) addWriteNode(s *step, blockIndex int) {
	block := a.graph[blockIndex]
	edges := append(slices.Clip(block.edges), edge{to: blockIndex, kind: instanceEdge})
	s.writeIndex = a.addNode(node{kind: writeNode, change: s.Change, tree: block.tree, body: block.body, edges: edges})
}

// resolveEdges returns the edges of from in the apply graph, where a dependency on a block extends to the block's
// writes. A reference with a literal key that matches a write depends only on the matching writes.
func (a *applyGraph) resolveEdges(from node, writesByBlock map[int][]*step) []edge {
	var edges []edge
	for _, e := range from.edges {
		if from.kind == blockNode && !a.blocksKeepReferences && e.kind.isReference() && e.kind != repetitionEdge {
			continue
		}
		writes := selectStepsByKey(writesByBlock[e.to], e.key)
		if len(writes) == 0 {
			writes = writesByBlock[e.to]
			edges = append(edges, e)
		}
		if e.kind != moduleEndEdge && !e.kind.isReference() {
			continue
		}
		for _, write := range writes {
			if from.kind != writeNode || !AreInDifferentModuleInstances(from.change, write.Change) {
				edges = append(edges, edge{to: write.writeIndex, kind: e.kind, sourceRange: e.sourceRange})
			}
		}
	}
	return edges
}

// selectStepsByKey returns the steps whose instance key is key, or nil if key is empty.
func selectStepsByKey(steps []*step, key addr.Key) []*step {
	if key == "" {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(steps), func(s *step) bool { return s.Key != key })
}

// addDestroyEdges adds the edges that order s relative to its own destroy and to the steps of its dependencies.
func (a *applyGraph) addDestroyEdges(s *step, stepsByBlock map[string][]*step) {
	if s.hasWrite() && s.hasDestroy() {
		a.addEdge(s.writeIndex, edge{to: s.destroyIndex, kind: replaceEdge})
	}
	for _, blockAddress := range s.dependencies {
		a.addDependencyEdges(s, stepsByBlock[blockAddress])
	}
	if s.Deposed == "" {
		return
	}
	for _, current := range stepsByBlock[s.blockAddress] {
		if current.hasWrite() && current.String() == s.String() {
			a.addEdge(current.writeIndex, edge{to: s.destroyIndex, kind: replaceEdge})
		}
	}
}

// addDependencyEdges adds the edges between dependent and blockSteps, the steps of a block on which it depends.
func (a *applyGraph) addDependencyEdges(dependent *step, blockSteps []*step) {
	dependencies := slices.DeleteFunc(slices.Clone(blockSteps), func(s *step) bool {
		return s.Action == change.NoOp || AreInDifferentModuleInstances(dependent.Change, s.Change)
	})
	addPendingEdge := func(from int, dependency *step) {
		pending := pendingEdge{from: from, isCrossProvider: dependency.providerIndex != dependent.providerIndex}
		a.pendingEdges[dependent.destroyIndex] = append(a.pendingEdges[dependent.destroyIndex], pending)
	}
	for _, dependency := range dependencies {
		if !dependency.hasDestroy() {
			continue
		}
		if dependent.hasWrite() && dependent.Action != change.NoOp {
			a.addEdge(dependent.writeIndex, edge{to: dependency.destroyIndex, kind: dependencyDestroyEdge})
		}
		if dependent.hasDestroy() && dependency != dependent {
			addPendingEdge(dependency.destroyIndex, dependency)
		}
	}
	if !dependent.hasDestroy() || !a.writesAwaitDependents {
		return
	}
	for _, dependency := range dependencies {
		if dependency.hasWrite() {
			addPendingEdge(dependency.writeIndex, dependency)
		}
	}
}

// AreInDifferentModuleInstances reports whether a and b are in different instances of the same module.
func AreInDifferentModuleInstances(a, b *change.Change) bool {
	hasSameName := func(x, y addr.Call) bool { return x.Name == y.Name }
	return !slices.Equal(a.Calls, b.Calls) && slices.EqualFunc(a.Calls, b.Calls, hasSameName)
}

// pruneUnusedNodes sets isPruned for each prunable node that no remaining node retains, transitively.
func (a *applyGraph) pruneUnusedNodes() {
	retainCounts := make([]int, len(a.graph))
	for _, from := range a.graph {
		for _, e := range from.edges {
			if from.kind.retainsDependency(a.graph[e.to].kind) {
				retainCounts[e.to]++
			}
		}
	}
	var pruneNode func(int)
	pruneNode = func(index int) {
		if retainCounts[index] > 0 || a.isPruned[index] || !a.graph[index].kind.isPrunable() {
			return
		}
		a.isPruned[index] = true
		for _, e := range a.graph[index].edges {
			retainCounts[e.to]--
			pruneNode(e.to)
		}
	}
	for i := range a.graph {
		pruneNode(i)
	}
}

// retainsDependency reports whether an edge from a node of kind k prevents the pruning of a node of kind dependency.
func (k nodeKind) retainsDependency(dependency nodeKind) bool {
	return k != moduleEndNode && (k != rootOutputNode || dependency == valueNode)
}

func (k nodeKind) isPrunable() bool {
	return k == valueNode || k == blockNode || k == moduleStartNode || k == providerNode
}

// finalizeEdges returns a copy of g, which is a.graph with pending edges added, after the engine's remaining
// transformations: it reverses the edges from writes to create_before_destroy destroys, and removes the edges of
// pruned nodes.
func (a *applyGraph) finalizeEdges(g graph) graph {
	final := slices.Clone(g)
	for i := range final {
		final[i].edges = nil
	}
	for index, from := range g {
		for _, e := range from.edges {
			switch {
			case a.isPruned[index] || a.isPruned[e.to]:
			case from.kind != writeNode || !a.createsBeforeDestroy[e.to]:
				final.addEdge(index, e)
			case e.kind == replaceEdge:
				final.addEdge(e.to, edge{to: index, kind: createBeforeDestroyEdge})
			default:
				final.addEdge(e.to, edge{to: index, kind: delayedDestroyEdge})
			}
		}
	}
	return final
}
