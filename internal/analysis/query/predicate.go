package query

import (
	"math"
	"strconv"
	"unicode/utf8"

	"willapply/internal/schema"
)

// rowScope is the block or the collection element in which the operands of a predicate are resolved.
type rowScope struct {
	// object is the current block, or the block that contains element.
	object  Object
	element *Value
}

// prove returns a condition that is true if predicate is certain to have the result expected.
func (s rowScope) prove(predicate schema.Predicate, expected bool) Condition {
	switch predicate.Operator {
	case schema.Not:
		return s.prove(predicate.Operands[0], !expected)
	case schema.And, schema.Or:
		requiresAll := (predicate.Operator == schema.And) == expected
		return proveEach(predicate.Operands, requiresAll, func(operand schema.Predicate) Condition {
			return s.prove(operand, expected)
		})
	case schema.Some:
		scopes, isComplete := s.listScopes(predicate.Subject)
		condition := proveEach(scopes, !expected, func(inner rowScope) Condition {
			return inner.prove(predicate.Operands[0], expected)
		})
		if expected {
			return condition
		}
		return All(NewCondition(isComplete, s.resolveOperand(predicate.Subject)), condition)
	case schema.IsChanged:
		key := predicate.Subject.Key
		update := s.object.findUpdate()
		return NewCondition(expected && update != nil && update.Differs(key), s.object.lookupValue(key))
	}
	return s.proveComparison(predicate, expected)
}

// proveEach returns All or, unless requiresAll, Any of the results of proveItem. It stops at the deciding item.
func proveEach[T any](items []T, requiresAll bool, proveItem func(T) Condition) Condition {
	var proven []Condition
	for _, item := range items {
		condition := proveItem(item)
		if condition.IsTrue != requiresAll {
			return condition
		}
		proven = append(proven, condition)
	}
	if !requiresAll {
		return Condition{}
	}
	return All(proven...)
}

// proveComparison is like prove for the operators that test the value of predicate.Subject.
func (s rowScope) proveComparison(predicate schema.Predicate, expected bool) Condition {
	if predicate.Subject.Scope == schema.PriorScope && predicate.Operator == schema.IsSet {
		return NewCondition(s.object.findUpdate() != nil && s.object.hasPriorValue(predicate.Subject.Key) == expected)
	}
	subject := s.resolveOperand(predicate.Subject)
	switch predicate.Operator {
	case schema.IsSet:
		if expected {
			return subject.IsSet()
		}
		return subject.IsUnset()
	case schema.IsNull:
		if expected {
			return subject.IsAbsent()
		}
		raw := subject.rawValue()
		return NewCondition(subject.IsSet().IsTrue || raw.IsKnown() && !raw.IsNull(), subject)
	case schema.Satisfies:
		actual := s.formatOperand(predicate.Subject)
		if actual == "" {
			isEmpty := !predicate.Subject.IsLength && subject.IsUnset().IsTrue
			return NewCondition(!expected && isEmpty && predicate.Constraint.Kind == schema.OneOf, subject)
		}
		isComparable := predicate.Constraint.Kind != schema.Range || !math.IsNaN(parseNumber(actual))
		return NewCondition(isComparable && predicate.Constraint.Accepts(actual) == expected, subject)
	}
	left := s.formatOperand(predicate.Subject)
	right := s.formatOperand(predicate.Other)
	other := s.resolveOperand(predicate.Other)
	switch {
	case predicate.Operator == schema.Equals:
		return NewCondition(left != "" && right != "" && (left == right) == expected, subject, other)
	case expected:
		return NewCondition(parseNumber(left) > parseNumber(right), subject, other)
	}
	return NewCondition(parseNumber(left) <= parseNumber(right), subject, other)
}

// resolveOperand returns the value to which operand refers, regardless of operand.IsLength.
func (s rowScope) resolveOperand(operand schema.Operand) Value {
	switch {
	case operand.Scope == schema.PriorScope:
		return s.object.lookupPriorValue(operand.Key)
	case operand.Scope == schema.ResourceScope:
		return s.object.Resource().lookupValue(operand.Key)
	case s.element == nil:
		return s.object.lookupValue(operand.Key)
	case operand.Key == "":
		return *s.element
	}
	return s.element.Get(operand.Key.Names()...)
}

// formatOperand returns the primitive value or the length of operand as a string, or "" if it is not known.
func (s rowScope) formatOperand(operand schema.Operand) string {
	value := s.resolveOperand(operand)
	primitive := value.AsString()
	switch {
	case !operand.IsLength:
		return primitive
	case primitive != "":
		return strconv.Itoa(utf8.RuneCountInString(primitive))
	}
	scopes, isComplete := s.listScopes(operand)
	if !isComplete || hasDuplicateElements(scopes) {
		return ""
	}
	return strconv.Itoa(len(scopes))
}

// hasDuplicateElements reports whether two of scopes are the same known string, which a set would merge.
func hasDuplicateElements(scopes []rowScope) bool {
	isSeen := map[string]bool{}
	for _, scope := range scopes {
		if scope.element == nil {
			continue
		}
		primitive := scope.element.AsString()
		if primitive != "" && isSeen[primitive] {
			return true
		}
		isSeen[primitive] = true
	}
	return false
}

// listScopes returns a scope for each nested block, list element or map value of operand.
// isComplete is false if more may exist.
func (s rowScope) listScopes(operand schema.Operand) (scopes []rowScope, isComplete bool) {
	collection := s.resolveOperand(operand)
	if collection.arg == nil {
		return s.listBlockScopes(operand, collection)
	}
	entries, isComplete := collection.Entries()
	elements := collection.Elements()
	for _, entry := range entries {
		elements = append(elements, entry.Value)
	}
	for i := range elements {
		scopes = append(scopes, rowScope{object: s.object, element: &elements[i]})
	}
	raw := collection.rawValue()
	return scopes, isComplete || raw.IsKnown() && !isMapOrObject(raw.Type())
}

// listBlockScopes is like listScopes for an operand whose value, first, is not an argument.
func (s rowScope) listBlockScopes(operand schema.Operand, first Value) (scopes []rowScope, isComplete bool) {
	if first.block == nil {
		return nil, false
	}
	parent := s.object
	if operand.Scope == schema.ResourceScope {
		parent = parent.Resource()
	}
	blocks, isComplete := parent.LookupBlocks(operand.Key)
	for _, block := range blocks {
		scopes = append(scopes, rowScope{object: block})
	}
	return scopes, isComplete || first.isAbsent && len(blocks) == 0
}

// parseNumber returns NaN if value is not a number, so that every ordered comparison is false.
func parseNumber(value string) float64 {
	number, err := strconv.ParseFloat(value, 64)
	if err != nil {
		return math.NaN()
	}
	return number
}
