package tf011

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"willapply/internal/diag"
	"willapply/internal/limit"
	"willapply/internal/regexcache"
)

// exprSlot points to the field of a parent node that stores an expression. A rewrite assigns to it.
type exprSlot = *hclsyntax.Expression

// listFunctions names functions of Terraform 0.11 that always return a list.
var listFunctions = []string{
	"coalescelist", "compact", "concat", "distinct", "flatten", "formatlist", "keys", "list", "slice", "sort", "split",
	"values",
}

// scanExpr finds the constructs in *slot in postorder, so that each rewrite uses operands that are already rewritten.
func (u *upgrader) scanExpr(slot exprSlot) {
	switch expr := (*slot).(type) {
	case *hclsyntax.TemplateWrapExpr:
		u.scanExpr(&expr.Wrapped)
	case *hclsyntax.TemplateExpr:
		u.scanExprs(expr.Parts)
	case *hclsyntax.ParenthesesExpr:
		u.scanExpr(&expr.Expression)
	case *hclsyntax.UnaryOpExpr:
		u.scanExpr(&expr.Val)
	case *hclsyntax.RelativeTraversalExpr:
		u.scanExpr(&expr.Source)
	case *hclsyntax.IndexExpr:
		u.scanExpr(&expr.Collection)
		u.scanExpr(&expr.Key)
	case *hclsyntax.ConditionalExpr:
		u.scanExpr(&expr.Condition)
		u.scanExpr(&expr.TrueResult)
		u.scanExpr(&expr.FalseResult)
	case *hclsyntax.ObjectConsExpr:
		for i := range expr.Items {
			u.checkObjectKey(&expr.Items[i].KeyExpr)
			u.scanExpr(&expr.Items[i].ValueExpr)
		}
	case *hclsyntax.BinaryOpExpr:
		u.scanExpr(&expr.LHS)
		u.scanExpr(&expr.RHS)
		switch expr.Op {
		case hclsyntax.OpDivide:
			u.checkDivision(slot, expr)
		case hclsyntax.OpEqual, hclsyntax.OpNotEqual:
			u.checkComparison(expr)
		}
	case *hclsyntax.TupleConsExpr:
		u.scanExprs(expr.Exprs)
		u.checkNestedList(slot, expr)
	case *hclsyntax.FunctionCallExpr:
		u.scanExprs(expr.Args)
		u.checkListCall(slot, expr)
		u.checkMapCall(slot, expr)
	case *hclsyntax.ScopeTraversalExpr:
		u.checkCountIndex(slot, expr)
		u.checkInstanceIndex(expr)
	}
}

func (u *upgrader) scanExprs(exprs []hclsyntax.Expression) {
	for i := range exprs {
		u.scanExpr(&exprs[i])
	}
}

// checkCountIndex finds count.index in a block without count, which Terraform 0.11 evaluated as 0.
func (u *upgrader) checkCountIndex(slot exprSlot, expr *hclsyntax.ScopeTraversalExpr) {
	if len(expr.Traversal) != 2 || expr.Traversal.RootName() != "count" || u.block.hasCount {
		return
	}
	construct := newConstruct(expr.SrcRange, "count.index is used in a block without count", "Write 0.",
		newReplaceEdits(expr.SrcRange, "0"))
	u.addConstruct(construct, func() { *slot = newLiteralExpr(cty.Zero, expr.SrcRange) })
}

// checkInstanceIndex finds a reference that omits the index of a resource with count, or that has an index although
// the resource has no count.
func (u *upgrader) checkInstanceIndex(expr *hclsyntax.ScopeTraversalExpr) {
	traversal := expr.Traversal
	addressLength := 2
	if traversal.RootName() == "data" {
		addressLength = 3
	}
	if len(traversal) <= addressLength || traversal.RootName() == "module" {
		return
	}
	address := joinNames(traversal[:addressLength])
	hasCount, isDeclared := u.hasCount[address]
	if !isDeclared || u.hasForEach[address] {
		return
	}
	index, hasIndex := traversal[addressLength].(hcl.TraverseIndex)
	switch {
	case hasCount && !hasIndex:
		addressRange := traversal[:addressLength].SourceRange()
		indexRange := collapseToEnd(addressRange)
		construct := newConstruct(addressRange, address+" has count, but the reference has no index",
			"Write "+address+"[0].", newReplaceEdits(indexRange, "[0]"))
		u.addConstruct(construct, func() {
			var zeroIndex hcl.Traverser = hcl.TraverseIndex{Key: cty.Zero, SrcRange: indexRange}
			expr.Traversal = slices.Insert(slices.Clone(traversal), addressLength, zeroIndex)
		})
	case !hasCount && hasIndex && index.Key.Type() == cty.Number: // A string key selects an attribute.
		construct := newConstruct(index.SrcRange, address+" has no count, but the reference has an index",
			"Remove the index.", newReplaceEdits(index.SrcRange, ""))
		u.addConstruct(construct, func() {
			expr.Traversal = slices.Delete(slices.Clone(traversal), addressLength, addressLength+1)
		})
	}
}

// joinNames joins the root name and the attribute names of traversal with dots.
func joinNames(traversal hcl.Traversal) string {
	names := []string{traversal.RootName()}
	for _, step := range traversal[1:] {
		names = append(names, getAttributeName(step))
	}
	return strings.Join(names, ".")
}

// checkObjectKey finds an unquoted map key that contains dots, which Terraform 0.11 treated as a string.
func (u *upgrader) checkObjectKey(slot exprSlot) {
	key, _ := (*slot).(*hclsyntax.ObjectConsKeyExpr)
	if key == nil || key.ForceNonLiteral {
		return
	}
	dotted, isTraversal := key.Wrapped.(*hclsyntax.ScopeTraversalExpr)
	if !isTraversal || len(dotted.Traversal) == 1 {
		u.scanExpr(&key.Wrapped)
		return
	}
	construct := newConstruct(dotted.SrcRange, "a map key that contains dots is not quoted", "Quote the key.",
		newWrapEdits(dotted.SrcRange, `"`, `"`))
	u.addConstruct(construct, func() {
		*slot = newLiteralExpr(cty.StringVal(joinNames(dotted.Traversal)), dotted.SrcRange)
	})
}

// checkDivision adds a construct for division, which was an integer division in Terraform 0.11.
func (u *upgrader) checkDivision(slot exprSlot, division *hclsyntax.BinaryOpExpr) {
	construct := newConstruct(division.SrcRange, "division no longer truncates the result to an integer",
		"Wrap the division in floor().", newWrapEdits(division.SrcRange, "floor(", ")"))
	construct.Operand = division
	construct.IsAffected = func(value cty.Value) bool {
		return value.Type() == cty.Number && !value.AsBigFloat().IsInt()
	}
	construct.evaluatesDifferently = u.block.countExpr != division // A fractional count is an error.
	u.addConstruct(construct, func() { *slot = newCallExpr("floor", division) })
}

// checkComparison finds an equality test with a constant bool or integer, which may be quoted.
// Terraform 0.11 converted both operands to a common type.
func (u *upgrader) checkComparison(comparison *hclsyntax.BinaryOpExpr) {
	operand := &comparison.LHS
	constant := &comparison.RHS
	if len(comparison.LHS.Variables()) == 0 {
		operand, constant = constant, operand
	}
	constantValue, _ := limit.EvalConstant(*constant)
	stringValue, err := convert.Convert(constantValue, cty.String)
	if err != nil || !stringValue.IsKnown() || stringValue.IsNull() {
		return
	}
	if !regexcache.MustCompile(`^(true|false|\d+)$`).MatchString(stringValue.AsString()) {
		return
	}
	quoted := `"` + stringValue.AsString() + `"`
	edits := newWrapEdits((*operand).Range(), "tostring(", ")")
	edits = append(edits, diag.TextEdit{Range: (*constant).Range(), NewText: quoted})
	summary := "a " + constantValue.Type().FriendlyName() +
		" is compared with a value of another type, so the operands are never equal"
	construct := newConstruct(comparison.SrcRange, summary, "Compare tostring(...) with "+quoted+".", edits)
	construct.Operand = *operand
	construct.IsAffected = func(value cty.Value) bool {
		return value.Type().IsPrimitiveType() && value.Type() != constantValue.Type()
	}
	construct.evaluatesDifferently = true
	u.addConstruct(construct, func() {
		*operand = newCallExpr("tostring", *operand)
		*constant = newLiteralExpr(stringValue, (*constant).Range())
	})
}

// checkNestedList finds a list with an element "${...}" that may be a list, which Terraform 0.11 flattened.
func (u *upgrader) checkNestedList(slot exprSlot, list *hclsyntax.TupleConsExpr) {
	if !slices.ContainsFunc(list.Exprs, isSingleInterpolation) {
		return
	}
	construct := newConstruct(list.SrcRange, "a nested list is no longer flattened",
		"Wrap the outer list in flatten().", newWrapEdits(list.SrcRange, "flatten(", ")"))
	if len(list.Exprs) == 1 {
		elementRange := list.Exprs[0].Range()
		construct.Remedy = "Remove the brackets."
		construct.Edits = []diag.TextEdit{
			{Range: computeGap(collapseToStart(list.SrcRange), elementRange)},
			{Range: computeGap(elementRange, collapseToEnd(list.SrcRange))},
		}
	}
	if !u.block.isProviderResource || !slices.ContainsFunc(list.Exprs, u.isAlwaysList) {
		construct.Operand = list
		construct.IsAffected = func(value cty.Value) bool {
			return slices.ContainsFunc(value.Type().TupleElementTypes(), isSequenceType)
		}
	}
	construct.evaluatesDifferently = !u.block.isProviderResource // A provider rejects the nested list.
	u.addConstruct(construct, func() { *slot = newCallExpr("flatten", list) })
}

func isSingleInterpolation(expr hclsyntax.Expression) bool {
	_, ok := expr.(*hclsyntax.TemplateWrapExpr)
	return ok
}

func isSequenceType(valueType cty.Type) bool {
	return valueType.IsListType() || valueType.IsSetType() || valueType.IsTupleType()
}

// isAlwaysList reports whether element interpolates a splat, a call of one of listFunctions, or a list variable.
func (u *upgrader) isAlwaysList(element hclsyntax.Expression) bool {
	quoted, ok := element.(*hclsyntax.TemplateWrapExpr)
	if !ok {
		return false
	}
	switch expr := quoted.Wrapped.(type) {
	case *hclsyntax.SplatExpr:
		return true
	case *hclsyntax.FunctionCallExpr:
		return slices.Contains(listFunctions, expr.Name)
	}
	return isSequenceType(u.lookupDefault(quoted.Wrapped).Type())
}

// checkListCall finds a call of the function list.
func (u *upgrader) checkListCall(slot exprSlot, call *hclsyntax.FunctionCallExpr) {
	if call.Name != "list" {
		return
	}
	openRange := hcl.RangeBetween(call.NameRange, call.OpenParenRange)
	edits := []diag.TextEdit{{Range: openRange, NewText: "["}, {Range: call.CloseParenRange, NewText: "]"}}
	construct := newConstruct(call.NameRange, "the function list has been removed", "Write [ ... ].", edits)
	u.addRemovedFunction(construct, slot, "tolist", func() hclsyntax.Expression {
		return &hclsyntax.TupleConsExpr{Exprs: call.Args, SrcRange: call.Range(), OpenRange: openRange}
	})
}

// checkMapCall finds a call of the function map that has a value for each key.
func (u *upgrader) checkMapCall(slot exprSlot, call *hclsyntax.FunctionCallExpr) {
	if call.Name != "map" || len(call.Args)%2 != 0 {
		return
	}
	openRange := hcl.RangeBetween(call.NameRange, call.OpenParenRange)
	edits := []diag.TextEdit{{Range: openRange, NewText: "{"}, {Range: call.CloseParenRange, NewText: "}"}}
	for pair := range slices.Chunk(call.Args, 2) {
		keyRange := pair[0].Range()
		if _, isQuoted := pair[0].(*hclsyntax.TemplateExpr); !isQuoted {
			edits = append(edits, newWrapEdits(keyRange, "(", ")")...)
		}
		edits = append(edits, diag.TextEdit{Range: computeGap(keyRange, pair[1].Range()), NewText: " = "})
	}
	construct := newConstruct(call.NameRange, "the function map has been removed", "Write { key = value }.", edits)
	u.addRemovedFunction(construct, slot, "tomap", func() hclsyntax.Expression {
		object := &hclsyntax.ObjectConsExpr{SrcRange: call.Range(), OpenRange: openRange}
		for pair := range slices.Chunk(call.Args, 2) {
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: pair[0], ValueExpr: pair[1]})
		}
		return object
	})
}

// addRemovedFunction adds construct, whose first two edits are the brackets of the result of buildLiteral.
// In Terraform 0.12 to 0.14, list and map convert their elements to one type. If those versions can run the module,
// the literal is passed to the function conversion, which preserves the value.
func (u *upgrader) addRemovedFunction(
	construct Construct, slot exprSlot, conversion string, buildLiteral func() hclsyntax.Expression,
) {
	index := len(u.constructs)
	u.finalizers = append(u.finalizers, func() {
		if u.requires011 {
			return
		}
		added := &u.constructs[index]
		added.Remedy = "Write " + conversion + "(" + added.Edits[0].NewText + " ... " + added.Edits[1].NewText + ")."
		added.Edits[0].NewText = conversion + "(" + added.Edits[0].NewText
		added.Edits[1].NewText += ")"
	})
	construct.IsAcceptedUntil015 = true
	u.addConstruct(construct, func() {
		*slot = buildLiteral()
		if !u.requires011 {
			*slot = newCallExpr(conversion, *slot)
		}
	})
}
