package graph

import "github.com/hashicorp/hcl/v2"

// CyclicReference is a reference whose target, To, depends on the object that contains the reference, From.
type CyclicReference struct {
	From, To string
	Range    hcl.Range
}

// FindCyclicReferences returns each added reference that forms a cycle without any other added reference.
// isAdded identifies the added references by their source ranges.
func (b *BlockGraph) FindCyclicReferences(isAdded func(hcl.Range) bool) []CyclicReference {
	var references []CyclicReference
	for _, component := range b.findCyclicComponents() {
		isMember := map[int]bool{}
		for _, index := range component {
			isMember[index] = true
		}
		isOriginalEdge := func(e edge) bool { return isMember[e.to] && !isAdded(e.sourceRange) }
		reachableFrom := map[int]map[int]bool{}
		for _, from := range component {
			for _, e := range b.graph[from].edges {
				if !isMember[e.to] || !isAdded(e.sourceRange) {
					continue
				}
				if reachableFrom[e.to] == nil {
					reachableFrom[e.to] = b.findReachable(e.to, isOriginalEdge)
				}
				if reachableFrom[e.to][from] {
					reference := CyclicReference{From: b.graph[from].name, To: b.graph[e.to].name, Range: e.sourceRange}
					references = append(references, reference)
				}
			}
		}
	}
	return references
}
