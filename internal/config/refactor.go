package config

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/addr"
	"willapply/internal/engine"
	"willapply/internal/schema"
)

func (d *decoder) decodeMoved(block *hclsyntax.Block) {
	from, isFromValid := d.decodeTarget(block.Body, "from")
	to, isToValid := d.decodeTarget(block.Body, "to")
	switch {
	case !isFromValid || !isToValid:
	case from.IsModule() != to.IsModule():
		d.reportErrorf(block.DefRange(), "from and to must both be resources or both be modules")
	case from.String() == to.String():
		d.reportErrorf(block.DefRange(), "from and to are both %s", from)
	default:
		if from.Resource.Type != to.Resource.Type {
			d.recordFeature(engine.NewSince("1.8", "1.10"), "moves between resource types", block.DefRange())
		}
		d.Moved = append(d.Moved, &Moved{From: from, To: to, Range: block.DefRange()})
	}
}

func (d *decoder) decodeRemoved(block *hclsyntax.Block) {
	from, isValid := d.decodeTarget(block.Body, "from")
	if !isValid {
		return
	}
	switch {
	case from.String() != from.BlockAddress():
		d.reportErrorf(findArgument(block.Body, "from").Range(), "from cannot have an instance key in a removed block")
		return
	case from.Resource.Kind == schema.Data:
		d.reportErrorf(findArgument(block.Body, "from").Range(), "from cannot be a data source in a removed block")
	}
	for _, nested := range block.Body.Blocks {
		if nested.Type == "provisioner" && !isDestroyProvisioner(nested) {
			d.reportErrorf(nested.DefRange(), "a provisioner in a removed block needs when = destroy")
		}
	}
	// By default, Terraform destroys the objects and OpenTofu forgets them.
	destroy := d.decodeBool(d.decodeLifecycle(block), "destroy", !d.isOpenTofu)
	d.Removed = append(d.Removed, &Removed{From: from, Destroy: destroy, Range: block.DefRange()})
}

func (d *decoder) decodeImport(block *hclsyntax.Block) {
	id := findArgument(block.Body, "id")
	identity := findArgument(block.Body, "identity")
	if (id == nil) == (identity == nil) {
		d.reportErrorf(block.DefRange(), "an import block needs either id or identity")
		return
	}
	if id == nil {
		id = identity
	}
	if identity == nil && IsComputed(id) {
		d.recordFeature(engine.NewSince("1.6", "1.6"), "expressions in the id of an import block", id.Range())
	}
	to := unquoteExpr(findArgument(block.Body, "to"))
	var target addr.Target
	names, isValid := ExtractNames(to)
	if isValid {
		target, isValid = addr.ParseTarget(names)
	}
	if !isValid || target.Resource.Kind != schema.Managed {
		d.reportErrorf(to.Range(), "to must be the address of a managed resource")
		return
	}
	d.Imports = append(d.Imports, &Import{
		Range:      block.DefRange(),
		Repetition: Repetition{ForEach: findArgument(block.Body, "for_each")},
		To:         to,
		Target:     target,
		ID:         id,
	})
}

// decodeTarget decodes the required argument name in body as a resource or module address.
func (d *decoder) decodeTarget(body *hclsyntax.Body, name string) (addr.Target, bool) {
	expr := findArgument(body, name)
	traversal := d.decodeTraversal(expr, name)
	target, isValid := addr.ParseTarget(traversal)
	if !isValid {
		d.reportErrorf(expr.Range(), "%s must be the address of a resource or a module", name)
	}
	return target, isValid && traversal != nil
}
