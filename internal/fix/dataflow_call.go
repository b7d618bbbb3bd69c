package fix

import (
	"bytes"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/eval"
	"willapply/internal/hclexpr"
)

// traceCall keeps the path through the functions that return parts of their arguments unmodified.
func (f *dataFlow) traceCall(pair exprPair, call *hclsyntax.FunctionCallExpr, to destination) {
	arguments := listOperands(pair)
	if len(arguments) == 0 {
		return
	}
	path := pair.path()
	first := arguments[0]
	name := hclexpr.GetFunctionName(call)
	switch {
	case call.ExpandFinal && name == "merge" && len(arguments) == 1:
		f.trace(first.selectPath(anyStep).selectPath(path...), to)
	case call.ExpandFinal:
		f.traceOperands(pair)
	case name == "lookup" && len(arguments) > 1:
		tableDestination := to
		tableDestination.mapsKeyToItself = len(arguments) == 3 && f.haveEqualSource(arguments[1], arguments[2])
		f.traceIndex(first, arguments[1], path, tableDestination)
		if len(arguments) == 3 {
			f.trace(arguments[2].withPath(path), to)
		}
	default:
		f.traceFunction(pair, name, arguments, to)
	}
}

func (f *dataFlow) traceFunction(pair exprPair, name string, arguments []exprPair, to destination) {
	path := pair.path()
	first := arguments[0]
	step, rest := splitPath(path)
	switch name {
	case "merge", "try", "coalesce", "coalescelist", "tomap", "tostring", "sensitive", "nonsensitive":
		for _, argument := range arguments {
			f.trace(argument.withPath(path), to)
		}
	case "keys", "length":
		if name == "keys" || hasKnownKeys(first.before.Value()) { // length also takes a string.
			f.traceOperand(first.selectPath(keysStep))
		} else {
			f.traceOperand(first)
		}
	case "element", "one":
		f.trace(first.selectPath(anyStep).selectPath(path...), to)
		for _, index := range arguments[1:] {
			f.traceOperand(index)
		}
	case "toset", "distinct", "compact", "sort":
		if step.SelectsKey {
			f.traceOperand(first)
		} else {
			f.trace(first.selectPath(anyStep).selectPath(rest...), to)
		}
	case "concat", "flatten", "values", "tolist":
		f.traceMembers(pair, to)
	default:
		f.traceOperands(pair)
	}
}

func (f *dataFlow) haveEqualSource(a, b exprPair) bool {
	content := f.before.Files.Content(a.before.Range().Filename)
	return bytes.Equal(a.before.Range().SliceBytes(content), b.before.Range().SliceBytes(content))
}

// listCallMembers returns the expressions of the elements that concat, flatten, values or tolist returns, in order.
// It reports false if their number or order is unknown, or differs between the evaluations.
func listCallMembers(pair exprPair, name string) (members []exprPair, isKnown bool) {
	var addElements func(collection exprPair) bool
	addElements = func(collection exprPair) bool {
		value := collection.before.Value()
		if value.Type().IsSetType() || !haveEqualKeys(value, collection.after.Value()) {
			return false
		}
		for _, element := range eval.ListElements(value) {
			member := collection.selectPath(element.Step)
			elementType := element.Value.Type()
			mayBeSequence := elementType.IsListType() || elementType.IsTupleType() || elementType.IsSetType() ||
				!element.Value.IsKnown() && elementType.HasDynamicTypes()
			if name != "flatten" || !mayBeSequence {
				members = append(members, member)
			} else if !addElements(member) {
				return false
			}
		}
		return true
	}
	for _, argument := range listOperands(pair) {
		if !addElements(argument) {
			return nil, false
		}
	}
	return members, true
}
