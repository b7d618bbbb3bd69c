package graph

import (
	"container/list"
	"slices"

	"willapply/internal/change"
	"willapply/internal/diag"
)

// maxSearchStarts limits the nodes of a component from which a shortest cycle is searched.
const maxSearchStarts = 30

// Cycle is a dependency cycle prepared for display: each path through intermediate values is one edge.
type Cycle struct {
	Edges []diag.Edge
	// Changes lists the changes on the cycle, in the order of Edges.
	Changes []*change.Change
	// DependsOnIndex is the index of the last edge that involves a depends_on argument, or -1.
	DependsOnIndex int
	// HasCreateBeforeDestroy is true if create_before_destroy causes an edge.
	HasCreateBeforeDestroy bool
}

// pathEdge is an edge together with the index of its source node.
type pathEdge struct {
	from int
	edge
}

// findShortestCycle returns a cycle in component with the fewest displayed nodes. Providers, destroys and nodes of
// displayedKind are displayed. If component has no such node, all of its nodes are displayed.
func (g graph) findShortestCycle(component []int, displayedKind nodeKind) Cycle {
	isDisplayed := func(index int) bool {
		kind := g[index].kind
		return kind == providerNode || kind == destroyNode || kind == displayedKind
	}
	starts := slices.DeleteFunc(slices.Clone(component), func(index int) bool { return !isDisplayed(index) })
	if len(starts) == 0 {
		starts = component
		isDisplayed = func(int) bool { return true }
	}

	var shortest []pathEdge
	minLength := len(g) + 1
	for _, start := range starts[:min(len(starts), maxSearchStarts)] {
		if path, length := g.findShortestClosedPath(start, component, isDisplayed); length < minLength {
			shortest = path
			minLength = length
		}
	}

	cycle := Cycle{DependsOnIndex: -1}
	for len(shortest) > 0 {
		segmentLength := 1 + slices.IndexFunc(shortest, func(e pathEdge) bool { return isDisplayed(e.to) })
		cycle.appendSegment(g, shortest[:segmentLength])
		shortest = shortest[segmentLength:]
	}
	return cycle
}

// findShortestClosedPath returns the path from start back to start, within the sorted component, that has the
// fewest displayed nodes, and the number of those nodes. It uses a 0-1 breadth-first search.
func (g graph) findShortestClosedPath(start int, component []int, isDisplayed func(int) bool) ([]pathEdge, int) {
	distances := map[int]int{}
	incomingEdges := map[int]pathEdge{}
	queue := list.New()
	queue.PushBack(start)
	for queue.Len() > 0 {
		current := queue.Remove(queue.Front()).(int)
		if current == start && len(incomingEdges) > 0 {
			break
		}
		currentDistance := distances[current]
		for _, e := range g[current].edges {
			distance := currentDistance
			enqueue := queue.PushFront
			if isDisplayed(e.to) {
				distance++
				enqueue = queue.PushBack
			}
			_, isMember := slices.BinarySearch(component, e.to)
			previousDistance, isVisited := distances[e.to]
			if isMember && (!isVisited || distance < previousDistance) {
				distances[e.to] = distance
				incomingEdges[e.to] = pathEdge{from: current, edge: e}
				enqueue(e.to)
			}
		}
	}
	var path []pathEdge
	for current := start; len(path) == 0 || current != start; current = incomingEdges[current].from {
		path = append(path, incomingEdges[current])
	}
	slices.Reverse(path)
	return path, distances[start]
}

// appendSegment appends one edge for segment, the path between two consecutive displayed nodes of g.
// The edge's range is that of the last depends_on in segment or, without a depends_on, of the first reference.
func (c *Cycle) appendSegment(g graph, segment []pathEdge) {
	from := g[segment[0].from]
	to := g[segment[len(segment)-1].to]
	merged := diag.Edge{From: from.String(), To: to.String(), Reason: g.describeSegment(segment)}
	for i, e := range segment {
		switch {
		case e.kind == dependsOnEdge:
			merged.Range = e.sourceRange
			c.DependsOnIndex = len(c.Edges)
		case merged.Range.Filename == "" && (e.kind.isReference() || i == len(segment)-1):
			merged.Range = e.sourceRange
		}
		if e.kind == createBeforeDestroyEdge || e.kind == delayedDestroyEdge {
			c.HasCreateBeforeDestroy = true
		}
	}
	if from.change != nil {
		c.Changes = append(c.Changes, from.change)
	}
	c.Edges = append(c.Edges, merged)
}
