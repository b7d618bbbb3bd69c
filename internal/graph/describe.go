package graph

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/change"
	"willapply/internal/config"
	"willapply/internal/textfmt"
)

// maxListedNodes limits the intermediate nodes that the reason of an edge lists.
const maxListedNodes = 4

// describeSegment returns the reason for the dependency along segment, a path between two displayed nodes.
func (g graph) describeSegment(segment []pathEdge) string {
	first := segment[0]
	reason := describeEdge(first.edge, g[first.from], g[segment[len(segment)-1].to])

	var intermediates []string
	for _, e := range segment[1:] {
		if e.kind != instanceEdge {
			intermediates = append(intermediates, g[e.from].name)
		}
	}
	if count := len(intermediates); count > maxListedNodes {
		omitted := textfmt.FormatCount(count-(maxListedNodes-1), "more step")
		intermediates = slices.Concat(intermediates[:maxListedNodes-2], []string{omitted}, intermediates[count-1:])
	}
	if len(intermediates) > 0 {
		reason += ", through " + textfmt.FormatList(intermediates, "and")
	}

	isDependsOn := func(e pathEdge) bool { return e.kind == dependsOnEdge }
	if !isDependsOn(first) && slices.ContainsFunc(segment, isDependsOn) {
		reason += ", because of a depends_on argument"
	}
	return reason
}

// describeEdge returns the reason why from depends on to. first is the first edge of the path between them.
func describeEdge(first edge, from, to node) string {
	source := from.formatAddress()
	target := to.formatAddress()
	switch first.kind {
	case dependsOnEdge:
		return "depends_on references " + to.formatBlockAddress()
	case repetitionEdge:
		return "count or for_each references " + to.formatBlockAddress()
	case providerEdge:
		if from.kind == destroyNode {
			return fmt.Sprintf("%s must be configured before %s can be destroyed", target, source)
		}
		return fmt.Sprintf("%s is managed by %s", source, target)
	case moduleStartEdge:
		return fmt.Sprintf("the module call that contains %s depends on %s", source, target)
	case moduleEndEdge:
		return "the module contains " + target
	case replaceEdge:
		return "the old object is destroyed before its replacement is created"
	case dependencyDestroyEdge:
		return fmt.Sprintf("%s depends on %s, which must be destroyed first (recorded in state)", source, target)
	case dependentDestroyEdge:
		return fmt.Sprintf("%s depends on %s and must be destroyed first (recorded in state)", target, source)
	case createBeforeDestroyEdge:
		return "create_before_destroy keeps the old object until its replacement exists"
	case delayedDestroyEdge:
		return fmt.Sprintf("create_before_destroy keeps %s until the change to %s is applied (recorded in state)",
			source, target)
	default:
		subject := cmp.Or(findArgumentPath(from.body, first.sourceRange), source)
		return subject + " references " + to.formatBlockAddress()
	}
}

// findArgumentPath returns the dotted path of the argument in body that contains reference.
// It returns "" if body is nil or has no such argument.
func findArgumentPath(body *hclsyntax.Body, reference hcl.Range) string {
	if body == nil {
		return ""
	}
	for name, attribute := range body.Attributes {
		if attribute.SrcRange.Overlaps(reference) {
			return name
		}
	}
	for _, block := range body.Blocks {
		nested := block.Body
		if dynamic, ok := config.AsDynamic(block); ok && dynamic.Content.SrcRange.Overlaps(reference) {
			nested = dynamic.Content
		}
		if path := findArgumentPath(nested, reference); path != "" {
			return config.BlockName(block) + "." + path
		}
	}
	return ""
}

// formatAddress returns the address of the instance or configuration object that n represents.
func (n node) formatAddress() string {
	if n.change == nil {
		return n.name
	}
	return n.change.String()
}

// formatBlockAddress returns the result of formatAddress without instance keys.
func (n node) formatBlockAddress() string {
	if n.change == nil {
		return n.name
	}
	return n.change.BlockAddress()
}

// String returns the address of n, followed by the operation for a write or a destroy.
func (n node) String() string {
	if n.change == nil {
		return n.name
	}
	return n.change.String() + " (" + n.formatOperation() + ")"
}

func (n node) formatOperation() string {
	switch {
	case n.change.Deposed != "":
		return "destroy deposed " + n.change.Deposed
	case n.change.Action == change.Forget:
		return "forget"
	case n.kind == destroyNode:
		return "destroy"
	case n.change.Action == change.NoOp:
		return "check"
	case n.change.Action == change.Read:
		return "read"
	case n.change.Action == change.Update:
		return "update"
	}
	return "create"
}
