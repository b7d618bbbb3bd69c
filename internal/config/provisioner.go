package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/addr"
	"willapply/internal/engine"
)

var vendorProvisioners = []string{"chef", "habitat", "puppet", "salt-masterless"}

func isDestroyProvisioner(block *hclsyntax.Block) bool {
	when := findArgument(block.Body, "when")
	return block.Type == "provisioner" && when != nil && hcl.ExprAsKeyword(unquoteExpr(when)) == "destroy"
}

// validateProvisioners records the removed features in blocks, the provisioners and the connection of one resource.
func (d *decoder) validateProvisioners(blocks []*hclsyntax.Block) {
	hasDestroyProvisioner := slices.ContainsFunc(blocks, isDestroyProvisioner)
	for _, block := range blocks {
		if block.Type == "provisioner" && slices.Contains(vendorProvisioners, block.Labels[0]) {
			d.recordRemovedFeature(engine.NewSince("0.15", "1.6"), "the "+block.Labels[0]+" provisioner", block.DefRange())
		}
		if isDestroyProvisioner(block) || block.Type == "connection" && hasDestroyProvisioner {
			Visitor{OnReference: d.validateDestroyReference}.VisitBody(block.Body)
		}
	}
}

// validateDestroyReference checks a reference in a destroy-time provisioner or in its connection.
func (d *decoder) validateDestroyReference(traversal hcl.Traversal) {
	ref, err := addr.ParseRef(traversal)
	switch {
	case err != nil: // a keyword, such as the value of when
	case ref.Kind == addr.EachRef && ref.Name == "key":
	case slices.Contains([]addr.RefKind{addr.SelfRef, addr.CountRef, addr.PathRef, addr.EngineRef}, ref.Kind):
	default:
		const description = "references other than self, count.index and each.key in a destroy-time provisioner"
		d.recordRemovedFeature(engine.NewSince("0.13", "1.6"), description, traversal.SourceRange())
	}
}
