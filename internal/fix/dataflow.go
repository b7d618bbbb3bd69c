package fix

import (
	"reflect"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/config"
	"willapply/internal/eval"
	"willapply/internal/hclexpr"
	"willapply/internal/schema"
)

// dataFlow searches backward from sinks for the edited constants that can change them, and rejects their fixes.
//
// The search stops at a value that is known and equal in both evaluations. It continues through an unknown
// value, whose real value may differ. It also stops at a resource attribute, because the arguments of that
// resource are sinks themselves. Each expression is visited once for all sinks, which keeps the cost linear.
type dataFlow struct {
	comparison
	violations []violation

	reason    string
	constants map[constantKey]*candidate
	visited   map[visitKey]bool
	// isUnchanged and members cache results for whole expressions.
	isUnchanged map[exprKey]bool
	members     map[exprKey]*memberIndex
	// isActive has the expressions on the current search path, to stop at a reference cycle.
	isActive map[exprKey]bool
}

// constantKey is the range of an edited constant before the batch.
type constantKey struct {
	file       *editedFile
	start, end int
}

// destination is the argument that receives a value unmodified. It is the zero value for a computation's operand.
type destination struct {
	field *schema.Field
	// mapsKeyToItself is set for the table of lookup(table, key, key).
	mapsKeyToItself bool
}

type visitKey struct {
	exprKey
	destination
}

// maxPathLength bounds the number of distinct paths. A truncated path selects a superset of the value.
const maxPathLength = 12

func newDataFlow(c comparison) *dataFlow {
	f := &dataFlow{
		comparison:  c,
		constants:   map[constantKey]*candidate{},
		visited:     map[visitKey]bool{},
		isUnchanged: map[exprKey]bool{},
		members:     map[exprKey]*memberIndex{},
		isActive:    map[exprKey]bool{},
	}
	for _, file := range c.files {
		for _, edit := range file.edits {
			f.constants[constantKey{file, edit.Range.Start.Byte, edit.Range.End.Byte}] = edit.fix
		}
	}
	return f
}

// rejectSources adds a violation for each fix that can change pair, unless it corrects an invalid value of field.
func (f *dataFlow) rejectSources(pair exprPair, field *schema.Field, reason string) {
	f.reason = reason
	f.trace(pair, destination{field: field})
}

// rejectArgumentSources is rejectSources for an argument that may have nested attributes with their own schemas.
func (f *dataFlow) rejectArgumentSources(pair exprPair, field *schema.Field, reason string) {
	value := pair.before.Value()
	if field == nil || len(field.Fields) == 0 || !haveEqualKeys(value, pair.after.Value()) {
		f.rejectSources(pair, field, reason)
		return
	}
	for _, element := range eval.ListElements(value) {
		elementField := field
		if name, _ := element.AsString(); field.Fields.Get(name) != nil {
			elementField = field.Fields.Get(name)
		}
		f.rejectArgumentSources(pair.selectPath(generalizeStep(element.Step)), elementField, reason)
	}
}

// generalizeStep replaces the step to a set element, whose key may differ between the evaluations.
func generalizeStep(step eval.Step) eval.Step {
	if step.IsSetMember {
		return anyStep
	}
	return step
}

func (f *dataFlow) traceOperand(pair exprPair) { f.trace(pair, destination{}) }

func (f *dataFlow) trace(pair exprPair, to destination) {
	if len(pair.path()) > maxPathLength {
		pair = pair.withPath(pair.path()[:maxPathLength])
	}
	whole := pair.withPath(nil)
	key := visitKey{pair.key(), to}
	if f.visited[key] || f.isActive[whole.key()] {
		return
	}
	f.visited[key] = true
	if f.checkUnchanged(whole) {
		return
	}
	pair, to, mayDiffer := compareSelectedValues(pair, to)
	if !mayDiffer || f.rejectConstant(pair.before.Expr) {
		return
	}
	if reflect.TypeOf(pair.before.Expr) != reflect.TypeOf(pair.after.Expr) {
		f.violations = append(f.violations, newViolation(f.reason, f.batch...))
		return
	}
	f.isActive[whole.key()] = true
	f.traceExpr(pair, to)
	delete(f.isActive, whole.key())
}

func (f *dataFlow) checkUnchanged(pair exprPair) bool {
	isUnchanged, isCached := f.isUnchanged[pair.key()]
	if !isCached {
		// A large collection that many references select from is compared once, at its definition.
		_, isReference := pair.before.Expr.(*hclsyntax.ScopeTraversalExpr)
		isUnchanged = !isReference && areEqual(pair.before.Value(), pair.after.Value())
		f.isUnchanged[pair.key()] = isUnchanged
	}
	return isUnchanged
}

// compareSelectedValues reports whether the part of the value that the path selects may have an
// unintended difference, and returns the pair and destination with which to search for its source.
func compareSelectedValues(pair exprPair, to destination) (exprPair, destination, bool) {
	if last := len(pair.path()) - 1; last >= 0 && pair.path()[last].SelectsKey {
		collection := pair.withPath(pair.path()[:last])
		if collection.before.Value().Type().IsSetType() {
			pair = collection.selectPath(anyStep)
		}
		return pair, destination{}, !haveEqualKeys(collection.before.Value(), collection.after.Value())
	}
	before := pair.before.Value()
	after := pair.after.Value()
	if !before.IsWhollyKnown() || !after.IsWhollyKnown() {
		return pair, to, true
	}
	return pair, destination{}, !areEqual(before, after) && (to.field == nil || !isCorrection(before, after, to.field))
}

// rejectConstant adds a violation if expr is an edited constant, and reports whether it is.
func (f *dataFlow) rejectConstant(expr config.Expr) bool {
	at := expr.Range()
	fix := f.constants[constantKey{f.findFile(f.before, at.Filename), at.Start.Byte, at.End.Byte}]
	if fix != nil {
		f.violations = append(f.violations, newViolation(f.reason, fix))
	}
	return fix != nil
}

// traceExpr continues with the operands of pair, whose two expressions have the same type.
func (f *dataFlow) traceExpr(pair exprPair, to destination) {
	path := pair.path()
	switch expr := pair.before.Expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		f.traceReference(pair, expr, to)
	case *hclsyntax.ParenthesesExpr, *hclsyntax.TemplateWrapExpr:
		f.trace(listOperands(pair)[0].withPath(path), to)
	case *hclsyntax.RelativeTraversalExpr:
		f.trace(listOperands(pair)[0].withPath(eval.NewPath(expr.Traversal)).selectPath(path...), to)
	case *hclsyntax.IndexExpr:
		operands := listOperands(pair)
		f.traceIndex(operands[0], operands[1], path, to)
	case *hclsyntax.ConditionalExpr:
		f.traceConditional(pair, to)
	case *hclsyntax.SplatExpr:
		f.traceSplat(pair, expr, to)
	case *hclsyntax.TupleConsExpr, *hclsyntax.ObjectConsExpr, *hclsyntax.ForExpr:
		f.traceMembers(pair, to)
	case *hclsyntax.FunctionCallExpr:
		f.traceCall(pair, expr, to)
	default:
		f.traceOperands(pair)
	}
}

func listOperands(pair exprPair) (operands []exprPair) {
	for before, after := range zip(hclexpr.ListOperands(pair.before.Expr), hclexpr.ListOperands(pair.after.Expr)) {
		operands = append(operands, pair.getOperand(before, after))
	}
	return operands
}

// traceOperands assumes that every part of every operand affects pair.
func (f *dataFlow) traceOperands(pair exprPair) {
	for _, operand := range listOperands(pair) {
		f.traceOperand(operand)
	}
}

func (f *dataFlow) traceConditional(pair exprPair, to destination) {
	operands := listOperands(pair)
	condition := operands[0]
	f.traceOperand(condition)
	isTrue, isKnown := eval.AsBool(condition.before.Value())
	if !isKnown || isTrue {
		f.trace(operands[1].withPath(pair.path()), to)
	}
	if !isKnown || !isTrue {
		f.trace(operands[2].withPath(pair.path()), to)
	}
}

func (f *dataFlow) traceIndex(collection, key exprPair, path eval.Path, to destination) {
	f.traceOperand(key)
	f.trace(collection.selectPath(eval.Step{Key: key.before.Value()}).selectPath(path...), to)
}

func (f *dataFlow) traceSplat(pair exprPair, expr *hclsyntax.SplatExpr, to destination) {
	source := listOperands(pair)[0]
	sourceType := source.before.Value().Type()
	each, isTraversal := expr.Each.(*hclsyntax.RelativeTraversalExpr)
	if !isTraversal || each.Source != expr.Item || !sourceType.IsListType() && !sourceType.IsTupleType() {
		f.traceOperands(pair)
		return
	}
	step, rest := splitPath(pair.path())
	if step.SelectsKey {
		f.traceOperand(source.selectPath(keysStep))
		return
	}
	f.trace(source.selectPath(step).selectPath(eval.NewPath(each.Traversal)...).selectPath(rest...), to)
}
