package eval

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/gocty"

	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/eval/funcs"
)

// evalRepetition returns one element for each instance of the block blockName. If isKnown is false, it returns one
// placeholder element, or none after an error.
func (s *Scope) evalRepetition(repetition config.Repetition, blockName string) (elements []Element, isKnown bool) {
	if repetition.Expr() == nil {
		return []Element{placeholderElement}, true
	}
	ev := s.Module.ev
	expr := s.NewScopedExpr(repetition.Expr())
	initialCount := len(ev.currentCell.problems)
	argumentName := "enabled"
	evalArgument := s.evalAndReport
	expandValue := expandEnabled
	switch {
	case repetition.Count != nil:
		argumentName = "count"
		expandValue = expandCount
	case repetition.ForEach != nil:
		argumentName = "for_each"
		evalArgument = s.evalForEach
		expandValue = expandForEach
	}
	value := evalArgument(expr.Expr)
	if len(ev.currentCell.problems) > initialCount {
		return nil, false
	}

	if repetition.Count != nil && value.HasMark(funcs.Ephemeral) && !ev.Engine.Has(engine.NewSince("1.10", "1.12")) {
		value, _ = value.Unmark() // OpenTofu 1.11 accepts an ephemeral count
	}
	elements, isKnown, violation := expandValue(value)
	if isKnown {
		return elements, true
	}
	const format = "the %s of %s %s"
	if violation.reason == "" {
		finding := diag.Errorf(diag.UnknownInstances, expr.Range(), format,
			argumentName, blockName, "is not known until apply")
		ev.reportProblem(Problem{Finding: finding, UnknownExpr: &expr})
		return elements, false
	}
	finding := diag.Errorf(diag.InvalidInstances, expr.Range(), format, argumentName, blockName, violation.reason)
	if violation == limitViolation {
		finding.Rule = diag.LimitExceeded
	}
	ev.reportProblem(Problem{Finding: finding.WithRemedy(violation.remedy), Operands: []ScopedExpr{expr}})
	return nil, false
}

// repetitionViolation describes an invalid count, for_each or enabled argument. The zero value means valid.
type repetitionViolation struct{ reason, remedy string }

var (
	nullViolation      = repetitionViolation{reason: "is null"}
	ephemeralViolation = repetitionViolation{reason: "is ephemeral"}
	limitViolation     = repetitionViolation{reason: fmt.Sprintf("exceeds the limit of %d instances", MaxInstances)}
)

func expandEnabled(value cty.Value) (elements []Element, isKnown bool, violation repetitionViolation) {
	isEnabled, isBool := AsBool(value)
	switch {
	case !value.IsKnown():
		return []Element{placeholderElement}, false, repetitionViolation{}
	case !isBool:
		return nil, false, repetitionViolation{reason: "is not true or false"}
	case value.HasMark(funcs.Sensitive):
		return nil, false, repetitionViolation{reason: "is sensitive", remedy: "Wrap the value in nonsensitive()."}
	case !isEnabled:
		return nil, true, repetitionViolation{}
	}
	return []Element{placeholderElement}, true, repetitionViolation{}
}

func expandCount(value cty.Value) (elements []Element, isKnown bool, violation repetitionViolation) {
	unmarked, _ := value.Unmark()
	number, err := convert.Convert(unmarked, cty.Number)
	switch {
	case value.Type() == cty.Bool:
		return nil, false, repetitionViolation{reason: "is a bool, not a number", remedy: "Write CONDITION ? 1 : 0."}
	case err == nil && !number.IsKnown():
		return []Element{{Step{Key: cty.UnknownVal(cty.Number).RefineNotNull()}, unknown}}, false, repetitionViolation{}
	case value.IsNull():
		return nil, false, nullViolation
	case value.HasMark(funcs.Ephemeral):
		return nil, false, ephemeralViolation
	}
	var count int64
	if err == nil {
		err = gocty.FromCtyValue(number, &count)
	}
	if err != nil || count < 0 {
		return nil, false, repetitionViolation{reason: "is " + FormatValue(value) + ", not a non-negative integer"}
	}
	if count > MaxInstances {
		return nil, false, limitViolation
	}
	elements = make([]Element, count)
	for i := range elements {
		elements[i] = Element{NewIndexStep(i), unknown}
	}
	return elements, true, repetitionViolation{}
}

func expandForEach(value cty.Value) (elements []Element, isKnown bool, violation repetitionViolation) {
	ty := value.Type()
	switch {
	case value.IsNull():
		return nil, false, nullViolation
	case ty.IsListType() || ty.IsTupleType():
		return nil, false, repetitionViolation{
			reason: "is a list, not a map or a set of strings",
			remedy: "Wrap a list of strings in toset(), or build a map with a for expression.",
		}
	case ty.IsPrimitiveType():
		return nil, false, repetitionViolation{reason: "is a " + ty.FriendlyName() + ", not a map or a set of strings"}
	case !value.IsKnown() || isOpen(value) || ty.IsSetType() && !value.IsWhollyKnown():
		placeholder := newUnknownElement(value)
		placeholder.Key = cty.UnknownVal(cty.String).RefineNotNull()
		if ty.IsSetType() {
			placeholder.Value = placeholder.Key
		}
		return []Element{placeholder}, false, repetitionViolation{}
	case value.HasMark(funcs.Sensitive):
		return nil, false, repetitionViolation{
			reason: "is sensitive, and instance addresses would expose its keys",
			remedy: "If the keys are not secret, iterate over nonsensitive(toset(keys(...))).",
		}
	case value.HasMark(funcs.Ephemeral):
		return nil, false, ephemeralViolation
	}
	elements = ListElements(value)
	for _, element := range elements {
		if element.Key.IsNull() {
			return nil, false, repetitionViolation{
				reason: "contains a null element",
				remedy: "Remove null elements with compact().",
			}
		}
		if element.Key.Type() != cty.String {
			return nil, false, repetitionViolation{
				reason: "is a " + ty.FriendlyName() + ", not a set of strings",
				remedy: "Build a map with a for expression.",
			}
		}
	}
	return elements, true, repetitionViolation{}
}

// evalForEach is evalAndReport for a for_each argument. If expr is a conditional whose selected result is empty, the
// value is empty even if the other result makes its type unknown.
func (s *Scope) evalForEach(expr config.Expr) cty.Value {
	value := s.evalAndReport(expr)
	if value.IsKnown() {
		return value
	}
	selected := s.evalSelectedResult(expr)
	if selected.RawEquals(cty.EmptyObjectVal) || selected.RawEquals(cty.EmptyTupleVal) {
		return cty.EmptyObjectVal
	}
	return value
}

// newUnknownElement returns an element that represents any element of the unknown collection.
func newUnknownElement(collection cty.Value) Element {
	element := placeholderElement
	if ty := collection.Type(); ty.IsCollectionType() {
		element.Value = cty.UnknownVal(ty.ElementType())
	}
	element.Value = element.Value.WithSameMarks(collection)
	return element
}
