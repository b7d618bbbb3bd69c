package sample

import (
	"iter"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/schema"
)

// priorPrefix is the first name of a key in Config that holds a value of the prior state.
const priorPrefix = schema.Key(schema.PriorScope)

// literal requires the predicate, which has no nested predicates, to have the result expected.
type literal struct {
	schema.Predicate
	expected bool
	// keys are the resolved keys of the subject and of the other operand, if there is one.
	keys []schema.Key
}

// iterateConjunctions yields the alternative lists of literals that give predicate the result expected.
// It assumes that all elements of a collection are equal.
func iterateConjunctions(predicate schema.Predicate, expected bool, currentKey schema.Key) iter.Seq[[]literal] {
	switch predicate.Operator {
	case schema.Not:
		return iterateConjunctions(predicate.Operands[0], !expected, currentKey)
	case schema.And, schema.Or:
		var operands []iter.Seq[[]literal]
		for _, operand := range predicate.Operands {
			operands = append(operands, iterateConjunctions(operand, expected, currentKey))
		}
		if (predicate.Operator == schema.And) == expected {
			return multiplySequences(operands...)
		}
		return concatenateSequences(operands...)
	case schema.Some:
		isSet := schema.Predicate{Operator: schema.IsSet, Subject: predicate.Subject}
		withElement := multiplySequences(iterateConjunctions(isSet, true, currentKey),
			iterateConjunctions(predicate.Operands[0], expected, predicate.Subject.ResolveKey(currentKey)))
		if expected {
			return withElement
		}
		return concatenateSequences(withElement, iterateConjunctions(isSet, false, currentKey))
	}
	keys := []schema.Key{resolveKey(predicate.Subject, currentKey)}
	switch predicate.Operator {
	case schema.Equals, schema.Exceeds:
		keys = append(keys, resolveKey(predicate.Other, currentKey))
	case schema.IsChanged:
		keys = append(keys, priorPrefix.Child(string(keys[0])))
	}
	leaf := literal{Predicate: predicate, expected: expected, keys: keys}
	if predicate.Operator != schema.IsChanged || !expected {
		return slices.Values([][]literal{{leaf}})
	}
	// A change between two values is tried before an addition and a removal, which providers often suppress.
	isSet := literal{Operator: schema.IsSet, expected: true, keys: keys[:1]}
	wasSet := literal{Operator: schema.IsSet, expected: true, keys: keys[1:]}
	return slices.Values([][]literal{{leaf, isSet, wasSet}, {leaf, isSet}, {leaf}})
}

func resolveKey(operand schema.Operand, currentKey schema.Key) schema.Key {
	if operand.Scope == schema.PriorScope {
		return priorPrefix.Child(string(operand.Key))
	}
	return operand.ResolveKey(currentKey)
}

func concatenateSequences(sequences ...iter.Seq[[]literal]) iter.Seq[[]literal] {
	return func(yield func([]literal) bool) {
		for _, sequence := range sequences {
			for literals := range sequence {
				if !yield(literals) {
					return
				}
			}
		}
	}
}

// multiplySequences yields each concatenation of one element from each of sequences.
func multiplySequences(sequences ...iter.Seq[[]literal]) iter.Seq[[]literal] {
	if len(sequences) == 1 {
		return sequences[0]
	}
	return func(yield func([]literal) bool) {
		for first := range sequences[0] {
			for rest := range multiplySequences(sequences[1:]...) {
				if !yield(slices.Concat(first, rest)) {
					return
				}
			}
		}
	}
}

// Satisfies reports whether predicate, which must not read the prior state, is true for config.
func (g *Generator) Satisfies(config Config, predicate schema.Predicate) bool {
	for literals := range iterateConjunctions(predicate, true, "") {
		if !slices.ContainsFunc(literals, func(l literal) bool { return !g.isSatisfied(config, l) }) {
			return true
		}
	}
	return false
}

func (g *Generator) isSatisfied(config Config, l literal) bool {
	value := config[l.keys[0]]
	subject := g.formatOperand(config, l.keys[0], l.Subject)
	switch l.Operator {
	case schema.IsSet:
		return IsZero(value) != l.expected
	case schema.IsNull:
		return (value == Unset) == l.expected
	case schema.IsChanged:
		prior := config[l.keys[1]]
		return (FormatValue(value) != FormatValue(prior) && (!IsZero(value) || !IsZero(prior))) == l.expected
	case schema.Satisfies:
		_, err := strconv.ParseFloat(subject, 64)
		isComparable := subject != "" && (l.Constraint.Kind != schema.Range || err == nil)
		return (isComparable || l.Constraint.Kind == schema.OneOf) && l.Constraint.Accepts(subject) == l.expected
	}
	other := g.formatOperand(config, l.keys[1], l.Other)
	if l.Operator == schema.Equals {
		return subject != "" && other != "" && (subject == other) == l.expected
	}
	left, leftErr := strconv.ParseFloat(subject, 64)
	right, rightErr := strconv.ParseFloat(other, 64)
	return leftErr == nil && rightErr == nil && left > right == l.expected
}

// formatOperand returns the value at key, or its length if operand selects the length.
func (g *Generator) formatOperand(config Config, key schema.Key, operand schema.Operand) string {
	value := config[key]
	switch {
	case !operand.IsLength, g.lookupField(key).Nesting != schema.Leaf && value != Unset:
		return FormatValue(value)
	case value != Unset && value.Type() != cty.String && operand.Key != "":
		return strconv.Itoa(value.LengthInt())
	}
	return strconv.Itoa(utf8.RuneCountInString(FormatValue(value)))
}

// lookupField returns the field at key, which may start with priorPrefix, or nil.
func (g *Generator) lookupField(key schema.Key) *schema.Field {
	if key.IsWithin(priorPrefix) {
		key = key[len(priorPrefix)+1:]
	}
	return g.Fields.Lookup(key)
}
