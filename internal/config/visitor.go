package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/hclexpr"
)

// Visitor traverses expressions and calls its callbacks, either of which may be nil.
type Visitor struct {
	// OnReference receives each traversal whose root is not bound by a for expression or a dynamic block.
	OnReference func(hcl.Traversal)
	// OnNode receives every expression in preorder.
	OnNode func(Expr)
	// SkipContent omits the arguments in the content of dynamic blocks, except for those of nested dynamic blocks.
	SkipContent bool

	boundNames  []string
	isInContent bool
}

// bindNames returns a copy of v that does not report references to names.
func (v Visitor) bindNames(names ...string) Visitor {
	v.boundNames = slices.Concat(v.boundNames, names)
	return v
}

// VisitBody visits the arguments and nested blocks of body, whose schema a provider or a provisioner defines.
func (v Visitor) VisitBody(body *hclsyntax.Body) {
	for _, attribute := range body.Attributes {
		if blocks, ok := decodeJSONDynamicBlocks(attribute); ok {
			v.VisitBody(&hclsyntax.Body{Blocks: blocks})
		} else if !v.isInContent || !v.SkipContent {
			v.VisitExprs(attribute.Expr)
		}
	}
	for _, block := range body.Blocks {
		if block.Type != "dynamic" {
			v.VisitBody(block.Body)
		} else if dynamic, ok := AsDynamic(block); ok {
			v.VisitExprs(dynamic.ForEach)
			contentVisitor := v.bindNames(dynamic.Iterator)
			contentVisitor.isInContent = true
			contentVisitor.VisitExprs(dynamic.Labels)
			contentVisitor.VisitBody(dynamic.Content)
		}
	}
}

// decodeJSONDynamicBlocks decodes attribute as blocks if it is in a JSON file and contains the string "dynamic".
func decodeJSONDynamicBlocks(attribute *hclsyntax.Attribute) ([]*hclsyntax.Block, bool) {
	if !IsJSON(attribute.NameRange) {
		return nil, false
	}
	hasDynamicKeyword := false
	_ = hclsyntax.VisitAll(attribute.Expr, func(node hclsyntax.Node) hcl.Diagnostics {
		if template, ok := node.(*hclsyntax.TemplateExpr); ok && template.IsStringLiteral() {
			value, _ := AsConstantString(template)
			hasDynamicKeyword = hasDynamicKeyword || value == "dynamic"
		}
		return nil
	})
	if !hasDynamicKeyword {
		return nil, false
	}
	return DecodeJSONBlocks(attribute, 0)
}

// VisitConditions visits the condition and error_message arguments of conditions.
func (v Visitor) VisitConditions(conditions []Condition) {
	for _, condition := range conditions {
		v.VisitExprs(condition.Test, condition.Message)
	}
}

// VisitProvisioners visits the provisioner and connection blocks of resource. It does not report the keywords of
// the when and on_failure arguments as references.
func (v Visitor) VisitProvisioners(resource *Resource) {
	for _, block := range resource.Provisioners {
		v.bindNames("create", "destroy", "continue", "fail").VisitBody(block.Body)
	}
}

// VisitExprs visits each expression in exprs that is not nil.
func (v Visitor) VisitExprs(exprs ...Expr) {
	for _, expr := range exprs {
		v.visitExpr(expr)
	}
}

func (v *Visitor) visitExpr(expr Expr) {
	if expr != nil && v.OnNode != nil {
		v.OnNode(expr)
	}
	switch expr := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		isBound := len(v.boundNames) > 0 && slices.Contains(v.boundNames, expr.Traversal.RootName())
		if v.OnReference != nil && !isBound {
			v.OnReference(expr.Traversal)
		}
	case *hclsyntax.ForExpr:
		v.visitExpr(expr.CollExpr)
		v.bindNames(expr.KeyVar, expr.ValVar).VisitExprs(expr.KeyExpr, expr.ValExpr, expr.CondExpr)
	default:
		var buffer [8]Expr // avoids a heap allocation for most expressions
		for _, operand := range hclexpr.AppendOperands(buffer[:0], expr) {
			v.visitExpr(operand)
		}
	}
}

// References returns the references in r.Body, which excludes the meta-arguments. The result is cached.
func (r *Resource) References() []hcl.Traversal {
	r.referencesOnce.Do(func() {
		visitor := Visitor{OnReference: func(traversal hcl.Traversal) { r.references = append(r.references, traversal) }}
		visitor.VisitBody(r.Body)
	})
	return r.references
}

// IsConstant reports whether expr contains no references.
func IsConstant(expr Expr) bool {
	hasReference := false
	Visitor{OnReference: func(hcl.Traversal) { hasReference = true }}.VisitExprs(expr)
	return !hasReference
}

// IsComputed reports whether expr, which may be nil, contains a reference or a function call.
func IsComputed(expr Expr) bool {
	hasCall := false
	Visitor{OnNode: func(node Expr) {
		_, isCall := node.(*hclsyntax.FunctionCallExpr)
		hasCall = hasCall || isCall
	}}.VisitExprs(expr)
	return hasCall || !IsConstant(expr)
}
