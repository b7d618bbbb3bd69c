package eval

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/addr"
	"willapply/internal/config"
)

// A placeholder represents any instance of a block that has no instance under the current inputs.
// Its key and value are unknown, and no reference resolves to it.

const placeholderCondition = "other input values create the block"

// placeholderElement has an unknown key and an unknown value.
var placeholderElement = Element{Step{Key: unknown}, unknown}

// NewPlaceholder returns a placeholder instance of the resource or module call.
func (r *repeatableBlock[T]) NewPlaceholder() T {
	scope := r.module.scope.newChild(r.newLoop(), placeholderElement)
	return r.newInstance(addr.AnyKey, scope, placeholderCondition)
}

// DynamicBlock is the for_each argument of a dynamic block, and a placeholder for the blocks that it generates.
type DynamicBlock struct {
	ForEach     ScopedExpr
	Placeholder *Block
}

// ListDynamicBlocks returns the dynamic blocks that generate nested blocks of type name.
func (b *Block) ListDynamicBlocks(name string) (blocks []DynamicBlock) {
	for _, block := range config.ListNestedBlocks(b.body, name, b.Fields.Get(name)) {
		if block.Type != "dynamic" {
			continue
		}
		if dynamic, ok := config.AsDynamic(block); ok {
			forEach := b.scope.NewScopedExpr(dynamic.ForEach)
			scope := b.scope.newChild(&loop{collection: forEach, iteratorName: dynamic.Iterator}, placeholderElement)
			placeholder := b.newChild(name, block, dynamic.Content, scope)
			placeholder.Condition = placeholderCondition
			blocks = append(blocks, DynamicBlock{forEach, placeholder})
		}
	}
	return blocks
}

// NewPlaceholderIteration returns the scope of the body of expr for an unknown element.
func (s *Scope) NewPlaceholderIteration(expr *hclsyntax.ForExpr) *Scope {
	return s.newChild(s.newForLoop(expr), placeholderElement)
}

// NewPlaceholderEach returns a scope in which "each" is an unknown element of forEach.
func (s *Scope) NewPlaceholderEach(forEach config.Expr) *Scope {
	return s.newChild(&loop{collection: s.NewScopedExpr(forEach), iteratorName: "each"}, placeholderElement)
}
