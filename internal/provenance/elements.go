package provenance

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"willapply/internal/eval"
)

// adaptPath rewrites expr.Path for the value of expr.Expr. The path may have been built for a set that was converted
// from this list, or for a list that was converted from this set.
func adaptPath(expr eval.ScopedExpr) eval.Path {
	if len(expr.Path) == 0 {
		return nil
	}
	path := slices.Clone(expr.Path)
	value := expr.Scope.Eval(expr.Expr)
	for i, step := range path {
		if step.IsSetMember != value.Type().IsSetType() {
			elements := eval.ListElements(value)
			if index := findElementIndex(elements, step); index >= 0 {
				path[i] = elements[index].Step
			}
		}
		value = path[i : i+1].SelectValue(value)
	}
	return path
}

// hasElement reports whether step selects an element of the value of collection.
func hasElement(collection eval.ScopedExpr, step eval.Step) bool {
	return findElementIndex(eval.ListElements(collection.Value()), step) >= 0
}

// findElementIndex returns the index of the element that step selects, or -1.
func findElementIndex(elements []eval.Element, step eval.Step) int {
	if step.IsSetMember {
		return findMemberIndex(elements, step)
	}
	requestedKey, _ := step.AsString()
	for i, element := range elements {
		elementStep := element.Step
		if elementStep.IsSetMember {
			elementStep = eval.NewIndexStep(i)
		}
		if key, _ := elementStep.AsString(); key == requestedKey {
			return i
		}
	}
	return -1
}

// findMemberIndex returns the index of the element whose value converts to the set member member.Key, or -1.
func findMemberIndex(elements []eval.Element, member eval.Step) int {
	skipCount := member.UnknownOrdinal
	for i, element := range elements {
		if !convertsTo(element.Value, member.Key) {
			continue
		}
		if skipCount == 0 {
			return i
		}
		skipCount--
	}
	return -1
}

// convertsTo reports whether a type conversion of source can produce result. Any two unknown values match.
func convertsTo(source, result cty.Value) bool {
	source, _ = source.UnmarkDeep()
	result, _ = result.UnmarkDeep()
	if !source.IsKnown() || !result.IsKnown() {
		return source.IsKnown() == result.IsKnown()
	}
	// A conversion to an object type drops extra attributes and replaces nulls with defaults.
	if result.Type().IsObjectType() && !result.IsNull() && !source.IsNull() && source.CanIterateElements() {
		return !slices.ContainsFunc(eval.ListElements(source), func(element eval.Element) bool {
			name, _ := element.AsString()
			isRetained := result.Type().HasAttribute(name) && !element.Value.IsNull()
			return isRetained && !convertsTo(element.Value, result.GetAttr(name))
		})
	}
	converted, err := convert.Convert(source, result.Type())
	return err == nil && converted.RawEquals(result)
}

// FlattenSequences returns the elements of sequences in order. If isRecursive is true, it replaces each nested
// sequence with its elements.
func FlattenSequences(sequences []eval.ScopedExpr, isRecursive bool) (flattened []eval.ScopedExpr) {
	var addElements func(sequence eval.ScopedExpr, value cty.Value)
	addElements = func(sequence eval.ScopedExpr, value cty.Value) {
		for _, element := range eval.ListElements(value) {
			ty := element.Value.Type()
			if isRecursive && !element.Value.IsNull() && (ty.IsListType() || ty.IsSetType() || ty.IsTupleType()) {
				addElements(sequence.Select(element.Step), element.Value)
			} else {
				flattened = append(flattened, sequence.Select(element.Step))
			}
		}
	}
	for _, sequence := range sequences {
		addElements(sequence, sequence.Value())
	}
	return flattened
}
