package fix

import (
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/eval"
	"willapply/internal/hclexpr"
)

// member is the source of one element of a collection.
type member struct {
	value exprPair
	// key is the key expression of an object element, or nil.
	key *exprPair
}

// memberIndex has the elements that an expression builds, so that selecting one does not scan all.
type memberIndex struct {
	all []member
	// byKey has each member under its keys in both evaluations. withUnknownKey has the others.
	byKey          map[string][]member
	withUnknownKey []member
	// selectors decide which elements exist.
	selectors []exprPair
	// isGrouped is set for a for expression whose elements are lists of members.
	isGrouped bool
}

// addMember indexes m under its key expression, or else under position, which is negative if unknown.
func (index *memberIndex) addMember(m member, position int) {
	index.all = append(index.all, m)
	keys := []string{strconv.Itoa(position)}
	isKnown := position >= 0
	if m.key != nil {
		before, isKnownBefore := eval.AsString(m.key.before.Value())
		after, isKnownAfter := eval.AsString(m.key.after.Value())
		keys = slices.Compact([]string{before, after})
		isKnown = isKnownBefore && isKnownAfter
	}
	if !isKnown {
		index.withUnknownKey = append(index.withUnknownKey, m)
		return
	}
	for _, key := range keys {
		index.byKey[key] = append(index.byKey[key], m)
	}
}

// traceMembers continues with the elements that the first step of the path selects.
func (f *dataFlow) traceMembers(pair exprPair, to destination) {
	whole := pair.withPath(nil)
	index := f.members[whole.key()]
	if index == nil {
		index = indexMembers(whole)
		f.members[whole.key()] = index
		for _, selector := range index.selectors {
			f.traceOperand(selector)
		}
	}
	step, rest := splitPath(pair.path())
	members := index.all
	if key, isKnown := step.AsString(); isKnown {
		members = slices.Concat(index.byKey[key], index.withUnknownKey)
	}
	if index.isGrouped {
		_, rest = splitPath(rest)
	}
	for _, m := range members {
		if m.key != nil && !isReversedEntry(m, to) {
			f.traceOperand(*m.key)
		}
		if !step.SelectsKey {
			f.trace(m.value.selectPath(rest...), destination{field: to.field})
		}
	}
}

// isReversedEntry reports whether the batch swaps the key and the invalid value of m in lookup(table, key, key).
// For either key, the result changes from the invalid value to the valid one, so the key may be unknown.
func isReversedEntry(m member, to destination) bool {
	if !to.mapsKeyToItself || to.field == nil {
		return false
	}
	before := m.value.before.Value()
	after := m.value.after.Value()
	return areEqual(before, m.key.after.Value()) && areEqual(after, m.key.before.Value()) &&
		isCorrection(before, after, to.field)
}

func indexMembers(pair exprPair) *memberIndex {
	index := &memberIndex{byKey: map[string][]member{}}
	operands := listOperands(pair)
	switch expr := pair.before.Expr.(type) {
	case *hclsyntax.TupleConsExpr:
		for position, operand := range operands {
			index.addMember(member{value: operand}, position)
		}
	case *hclsyntax.ObjectConsExpr:
		for item := range slices.Chunk(operands, 2) {
			index.addMember(member{value: item[1], key: &item[0]}, -1)
		}
	case *hclsyntax.ForExpr:
		index.addIterations(pair, expr, pair.after.Expr.(*hclsyntax.ForExpr))
	case *hclsyntax.FunctionCallExpr:
		index.addCallMembers(pair, hclexpr.GetFunctionName(expr))
	}
	return index
}

func (index *memberIndex) addCallMembers(pair exprPair, name string) {
	values, isKnown := listCallMembers(pair, name)
	for position, value := range values {
		index.addMember(member{value: value}, position)
	}
	if isKnown {
		return
	}
	for _, argument := range listOperands(pair) {
		if name == "flatten" { // The depth of the elements is unknown.
			index.selectors = append(index.selectors, argument)
			continue
		}
		index.selectors = append(index.selectors, argument.selectPath(keysStep))
		index.addMember(member{value: argument.selectPath(anyStep)}, -1)
	}
}

func (index *memberIndex) addIterations(pair exprPair, before, after *hclsyntax.ForExpr) {
	collection := pair.getOperand(before.CollExpr, after.CollExpr)
	index.isGrouped = before.Group
	hasSameElements := haveEqualLength(collection.before.Value(), collection.after.Value())
	if before.KeyExpr == nil || !hasSameElements { // The order of a set matters only to a tuple.
		index.selectors = append(index.selectors, collection.selectPath(keysStep))
	}

	beforeScopes := pair.before.Scope.ListIterations(before)
	afterScopes := pair.after.Scope.ListIterations(after)
	position := 0
	if !hasSameElements {
		beforeScopes = []*eval.Scope{pair.before.Scope.NewPlaceholderIteration(before)}
		afterScopes = []*eval.Scope{pair.after.Scope.NewPlaceholderIteration(after)}
		position = -1
	}
	for beforeScope, afterScope := range zip(beforeScopes, afterScopes) {
		scopes := scopePair{beforeScope, afterScope}
		if before.CondExpr != nil {
			condition := scopes.bindExprs(before.CondExpr, after.CondExpr)
			index.selectors = append(index.selectors, condition)
			isTrue, isKnown := eval.AsBool(condition.before.Value())
			if isKnown && !isTrue {
				continue
			}
			if !isKnown {
				position = -1
			}
		}
		m := member{value: scopes.bindExprs(before.ValExpr, after.ValExpr)}
		if before.KeyExpr != nil {
			m.key = new(scopes.bindExprs(before.KeyExpr, after.KeyExpr))
		}
		index.addMember(m, position)
		if position >= 0 {
			position++
		}
	}
}
