package eval

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/config"
)

// Scope is the context of an expression: a module instance and the current element of each enclosing loop.
type Scope struct {
	Module *Module

	parent  *Scope
	loop    *loop
	element Element
	self    *Instance
	// templateDepth counts the enclosing templatefile and templatestring calls. Inside such a template, only the
	// template's variables are visible.
	templateDepth int
}

// loop is a construct that binds symbols to the elements of a collection.
type loop struct {
	collection ScopedExpr
	// keyName and valueName are the symbols of a for expression.
	keyName, valueName string
	// iteratorName is each, count or a dynamic block's iterator: an object that contains the key and the value.
	iteratorName string
	// splatSymbol is the anonymous symbol of a splat expression.
	splatSymbol *hclsyntax.AnonSymbolExpr
	// isTemplate is true for the variables of a template, where each key of collection is a symbol.
	isTemplate bool
}

func (s *Scope) newChild(l *loop, element Element) *Scope {
	return &Scope{Module: s.Module, parent: s, loop: l, element: element, self: s.self, templateDepth: s.templateDepth}
}

func (s *Scope) newChildren(l *loop, elements []Element) []*Scope {
	scopes := make([]*Scope, len(elements))
	for i, element := range elements {
		scopes[i] = s.newChild(l, element)
	}
	return scopes
}

// NewScopedExpr pairs expr with s.
func (s *Scope) NewScopedExpr(expr config.Expr) ScopedExpr { return ScopedExpr{Expr: expr, Scope: s} }

// Eval returns the value of expr, or unknown if the evaluation fails. It records no problem for expr.
func (s *Scope) Eval(expr config.Expr) cty.Value {
	value, ok := s.TryEval(expr)
	if !ok {
		return unknown
	}
	return value
}

// TryEval returns the value of expr and whether the evaluation succeeded.
func (s *Scope) TryEval(expr config.Expr) (value cty.Value, ok bool) {
	defer func() { _ = recover() }() // the memoized value that contains expr reports the panic
	result := s.cacheForTracing(s.Module.ev.resultCache, expr, func() evalResult {
		value, diags, abort := s.evalWithinLimits(expr)
		return evalResult{value, abort == nil && !diags.HasErrors()}
	})
	return result.value, result.ok
}

// Binding is the definition of a loop symbol.
type Binding struct {
	// Collection is the expression that the loop iterates over, and Element is its current element.
	Collection ScopedExpr
	Element    Element
	Part       Part
}

// Part is the part of an element that a loop symbol denotes.
type Part uint8

// The parts of an element. KeyAndValue is an iterator object, such as each.
const (
	ValuePart Part = iota
	KeyPart
	KeyAndValue
)

// LookupBinding returns the innermost binding of the symbol name.
func (s *Scope) LookupBinding(name string) (Binding, bool) {
	for ; s.loop != nil; s = s.parent {
		binding := Binding{Collection: s.loop.collection, Element: s.element}
		switch {
		case s.loop.isTemplate:
			step := NewNameStep(name)
			binding.Element = Element{step, Path{step}.SelectValue(s.element.Value)}
			return binding, true
		case name == s.loop.valueName:
			return binding, true
		case name == s.loop.keyName:
			binding.Part = KeyPart
			return binding, true
		case name == s.loop.iteratorName:
			binding.Part = KeyAndValue
			return binding, true
		}
	}
	return Binding{}, false
}

// LookupSplat returns the binding of a splat expression's anonymous symbol.
func (s *Scope) LookupSplat(symbol *hclsyntax.AnonSymbolExpr) (Binding, bool) {
	for ; s.loop != nil; s = s.parent {
		if s.loop.splatSymbol == symbol {
			return Binding{Collection: s.loop.collection, Element: s.element}, true
		}
	}
	return Binding{}, false
}

// Self returns the instance that self references, or nil.
func (s *Scope) Self() *Instance { return s.self }

// buildValue returns the value of the symbol name, which b defines.
func (b Binding) buildValue(name string) cty.Value {
	switch {
	case b.Part == ValuePart:
		return b.Element.Value
	case b.Part == KeyPart:
		return b.Element.Key
	case name == "count":
		return cty.ObjectVal(map[string]cty.Value{"index": b.Element.Key})
	}
	return cty.ObjectVal(map[string]cty.Value{"key": b.Element.Key, "value": b.Element.Value})
}

func (s *Scope) newForLoop(expr *hclsyntax.ForExpr) *loop {
	return &loop{collection: s.NewScopedExpr(expr.CollExpr), keyName: expr.KeyVar, valueName: expr.ValVar}
}

func (s *Scope) newSplatLoop(expr *hclsyntax.SplatExpr) *loop {
	return &loop{collection: s.NewScopedExpr(expr.Source), splatSymbol: expr.Item}
}

// ListIterations returns the scope of the body of expr for each element of its collection.
func (s *Scope) ListIterations(expr *hclsyntax.ForExpr) []*Scope {
	return s.cacheForTracing(s.Module.ev.iterationCache, expr, func() []*Scope {
		return s.newChildren(s.newForLoop(expr), ListElements(s.Eval(expr.CollExpr)))
	})
}

// ListSplatScopes returns the scope of expr.Each for each element of expr.Source. A source that is not a sequence has
// one scope, whose element has no key.
func (s *Scope) ListSplatScopes(expr *hclsyntax.SplatExpr) []*Scope {
	source := s.Eval(expr.Source)
	ty := source.Type()
	if ty.IsListType() || ty.IsSetType() || ty.IsTupleType() || !source.IsKnown() || source.IsNull() {
		return s.newChildren(s.newSplatLoop(expr), ListElements(source))
	}
	return s.newChildren(s.newSplatLoop(expr), []Element{{Value: source}})
}
