package schema

import "iter"

// Operator selects the fields of a Predicate that apply. Compiled rows store these strings.
type Operator string

// The operators of predicates.
const (
	And       Operator = "and"       // all Operands are true
	Or        Operator = "or"        // at least one of Operands is true
	Not       Operator = "not"       // the only element of Operands is false
	Some      Operator = "some"      // the only element of Operands is true for some element or block of Subject
	IsSet     Operator = "set"       // Subject is a block, or a value other than null, "", 0, false or an empty list
	IsNull    Operator = "null"      // Subject is omitted or null
	IsChanged Operator = "changed"   // Subject differs from its value in the state
	Satisfies Operator = "satisfies" // Subject satisfies Constraint
	Equals    Operator = "equals"    // Subject equals Other
	Exceeds   Operator = "exceeds"   // Subject is a greater number than Other
)

// Predicate is a condition on the arguments of a block. If Subject is omitted or "", a OneOf constraint is not
// satisfied, and every other comparison is neither true nor false.
type Predicate struct {
	Operator   Operator    `json:"op"`
	Operands   []Predicate `json:"of,omitempty"`
	Subject    Operand     `json:"a,omitzero"`
	Other      Operand     `json:"b,omitzero"`
	Constraint *Constraint `json:"c,omitempty"`
}

// Scope is the object in which the key of an Operand is resolved.
type Scope string

// The value of each Scope is the first name of a reference in a row file.
const (
	CurrentScope  Scope = ""         // the innermost block or element that a row or a Some predicate selects
	ResourceScope Scope = "resource" // the resource's top-level block
	PriorScope    Scope = "prior"    // the resource's object in the state
)

// Operand is a reference to an argument or a nested block.
type Operand struct {
	Scope Scope `json:"in,omitempty"`
	// Key is resolved through the first block of each list. The empty key is the current element itself.
	Key Key `json:"k,omitempty"`
	// IsLength selects the number of characters, elements or blocks instead of the value.
	IsLength bool `json:"len,omitempty"`
}

// Combine returns the And or Or of operands. A single operand is returned as it is.
func Combine(operator Operator, operands ...Predicate) Predicate {
	if len(operands) == 1 {
		return operands[0]
	}
	return Predicate{Operator: operator, Operands: operands}
}

// Negate returns the predicate that is true if p is false.
func (p Predicate) Negate() Predicate {
	if p.Operator == Not {
		return p.Operands[0]
	}
	return Predicate{Operator: Not, Operands: []Predicate{p}}
}

// IterateKeys yields the key of every operand in p, relative to the resource. currentKey is the key of CurrentScope.
func (p Predicate) IterateKeys(currentKey Key) iter.Seq[Key] {
	return func(yield func(Key) bool) { p.yieldKeys(currentKey, yield) }
}

func (p Predicate) yieldKeys(currentKey Key, yield func(Key) bool) bool {
	switch p.Operator {
	case And, Or, Not:
	case Some:
		currentKey = p.Subject.ResolveKey(currentKey)
		if !yield(currentKey) {
			return false
		}
	case Equals, Exceeds:
		return yield(p.Subject.ResolveKey(currentKey)) && yield(p.Other.ResolveKey(currentKey))
	default:
		return yield(p.Subject.ResolveKey(currentKey))
	}
	for _, operand := range p.Operands {
		if !operand.yieldKeys(currentKey, yield) {
			return false
		}
	}
	return true
}

// ResolveKey returns the key of o relative to the resource. currentKey is the key of CurrentScope.
func (o Operand) ResolveKey(currentKey Key) Key {
	switch {
	case o.Scope != CurrentScope:
		return o.Key
	case o.Key == "":
		return currentKey
	}
	return currentKey.Child(string(o.Key))
}
