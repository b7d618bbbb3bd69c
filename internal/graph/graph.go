// Package graph models the dependency graphs that the engines build, in order to predict their cycles.
//
// An edge from a to b means that a depends on b: the engine processes b first.
package graph

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/addr"
	"willapply/internal/change"
	"willapply/internal/config"
)

type nodeKind uint8

const (
	valueNode       nodeKind = iota // a local value, a variable, or an output of a child module
	rootOutputNode                  // an output of the root module, which is never pruned
	blockNode                       // a resource, data or ephemeral block
	providerNode                    // a provider configuration
	moduleStartNode                 // the expansion of a module call
	moduleEndNode                   // the completion of all objects in a module call
	writeNode                       // a create, an update or a deferred read of one instance
	destroyNode                     // a destroy or a forget of one object
)

type node struct {
	kind   nodeKind
	name   string          // empty for writeNode and destroyNode
	tree   *config.Tree    // the module that contains the node
	body   *hclsyntax.Body // the arguments of a resource or provider block, or nil
	change *change.Change  // set for writeNode and destroyNode
	edges  []edge
}

// edgeKind identifies the reason for a dependency.
type edgeKind uint8

const (
	referenceEdge   edgeKind = iota // a reference in an expression
	dependsOnEdge                   // a reference in depends_on
	repetitionEdge                  // a reference in count or for_each
	providerEdge                    // from a resource to its provider configuration
	moduleStartEdge                 // from an object to the expansion of its module
	moduleEndEdge                   // from the completion of a module to an object in the module
	instanceEdge                    // from a write to its resource block

	replaceEdge             // from the write of a replacement to its destroy
	dependencyDestroyEdge   // from a write to the destroy of a dependency
	dependentDestroyEdge    // from a write or a destroy to the destroy of a dependent
	createBeforeDestroyEdge // from the destroy of a create_before_destroy replacement to its write
	delayedDestroyEdge      // from a create_before_destroy destroy to the write of another instance
)

// isReference reports whether edges of kind k originate from a reference in the configuration.
func (k edgeKind) isReference() bool {
	return k == referenceEdge || k == dependsOnEdge || k == repetitionEdge
}

type edge struct {
	to          int
	kind        edgeKind
	sourceRange hcl.Range
	key         addr.Key // the literal instance key in the reference, or empty
}

// graph is an adjacency list. Nodes are identified by their indexes.
type graph []node

// addNode appends n and returns its index.
func (g *graph) addNode(n node) int {
	*g = append(*g, n)
	return len(*g) - 1
}

func (g graph) addEdge(from int, e edge) { g[from].edges = append(g[from].edges, e) }

// clone returns a copy to which nodes and edges can be added without modifying g.
func (g graph) clone() graph {
	copied := slices.Clone(g)
	for i := range copied {
		copied[i].edges = slices.Clip(copied[i].edges)
	}
	return copied
}

// markReachable sets isReached for each direct or transitive dependency of start, without traversing nodes that
// are already marked. It returns the number of edges examined.
func (g graph) markReachable(start int, isReached []bool) (edgeCount int) {
	for stack := []int{start}; len(stack) > 0; {
		current := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		edgeCount += len(g[current].edges)
		for _, e := range g[current].edges {
			if !isReached[e.to] {
				isReached[e.to] = true
				stack = append(stack, e.to)
			}
		}
	}
	return edgeCount
}

// findReachable returns the set of start and the nodes reachable from start over edges that satisfy isTraversable.
func (g graph) findReachable(start int, isTraversable func(edge) bool) map[int]bool {
	isReached := map[int]bool{start: true}
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		for _, e := range g[queue[0]].edges {
			if !isReached[e.to] && isTraversable(e) {
				isReached[e.to] = true
				queue = append(queue, e.to)
			}
		}
	}
	return isReached
}

// findCyclicComponents returns the strongly connected components that contain a cycle, using Tarjan's algorithm.
// The node indexes in each component are sorted.
func (g graph) findCyclicComponents() (components [][]int) {
	preorder := make([]int, len(g)) // zero for an unvisited node
	lowLink := make([]int, len(g))
	isOnStack := make([]bool, len(g))
	var stack []int
	visitCount := 0

	var visitNode func(int)
	visitNode = func(current int) {
		visitCount++
		preorder[current] = visitCount
		lowLink[current] = visitCount
		isOnStack[current] = true
		stackBase := len(stack)
		stack = append(stack, current)
		for _, e := range g[current].edges {
			if preorder[e.to] == 0 {
				visitNode(e.to)
				lowLink[current] = min(lowLink[current], lowLink[e.to])
			} else if isOnStack[e.to] {
				lowLink[current] = min(lowLink[current], preorder[e.to])
			}
		}
		if lowLink[current] != preorder[current] {
			return
		}
		members := stack[stackBase:]
		for _, member := range members {
			isOnStack[member] = false
		}
		isSelfLoop := func(e edge) bool { return e.to == current }
		if len(members) > 1 || slices.ContainsFunc(g[current].edges, isSelfLoop) {
			components = append(components, slices.Sorted(slices.Values(members)))
		}
		stack = stack[:stackBase]
	}
	for i := range g {
		if preorder[i] == 0 {
			visitNode(i)
		}
	}
	return components
}
