package eval

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/eval/funcs"
	"willapply/internal/hclexpr"
	"willapply/internal/source"
	"willapply/internal/textfmt"
)

// RedactedDetail replaces the detail of a problem that has a sensitive operand.
const RedactedDetail = "The details are omitted because a value is sensitive."

// missingFileCondition downgrades the error for a missing file that is probably a credential, which may exist only on
// the machine that runs the engine.
const missingFileCondition = diag.SameMachineCondition

// errorOrigin is stored in hcl.Diagnostic.Extra. It is the innermost expression that produced the diagnostic.
type errorOrigin struct {
	ScopedExpr
	originalExtra any
}

func newErrorDiags(subject hcl.Range, summary, detailFormat string, args ...any) hcl.Diagnostics {
	detail := fmt.Sprintf(detailFormat, args...)
	return hcl.Diagnostics{{Severity: hcl.DiagError, Summary: summary, Detail: detail, Subject: &subject}}
}

// evalAndReport evaluates expr and records its errors in the current memo cell. It returns unknown after an error.
func (s *Scope) evalAndReport(expr config.Expr) cty.Value {
	value, diags, abort := s.evalWithinLimits(expr)
	if abort != nil {
		finding := diag.Errorf(diag.LimitExceeded, abort.sourceRange, "%v", abort.err)
		s.Module.ev.reportProblem(Problem{Finding: finding})
		return unknown
	}
	if !diags.HasErrors() {
		return value
	}
	// An expression is reported once, even if it fails in many iterations.
	var reportedRanges []hcl.Range
	for _, diagnostic := range diags {
		origin := diagnostic.Extra.(*errorOrigin)
		if !slices.Contains(reportedRanges, origin.Range()) {
			reportedRanges = append(reportedRanges, origin.Range())
			s.Module.ev.reportProblem(origin.buildProblem(diagnostic))
		}
	}
	return unknown
}

// buildProblem converts diagnostic to a Problem whose message and operands identify the invalid value.
func (o *errorOrigin) buildProblem(diagnostic *hcl.Diagnostic) Problem {
	p := Problem{Finding: diag.ConvertDiagnostics(diag.ExpressionError, hcl.Diagnostics{diagnostic}, o.Range())[0]}
	for _, operand := range hclexpr.ListOperands(o.Expr) {
		p.Operands = append(p.Operands, o.Scope.NewScopedExpr(operand))
	}
	switch expr := o.Expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		o.describeTraversalError(&p, expr.Traversal, func(prefix hcl.Traversal) config.Expr {
			return &hclsyntax.ScopeTraversalExpr{Traversal: prefix, SrcRange: prefix.SourceRange()}
		})
	case *hclsyntax.RelativeTraversalExpr:
		o.describeTraversalError(&p, expr.Traversal, func(prefix hcl.Traversal) config.Expr {
			prefixRange := hcl.RangeBetween(expr.Source.Range(), prefix.SourceRange())
			return &hclsyntax.RelativeTraversalExpr{Source: expr.Source, Traversal: prefix, SrcRange: prefixRange}
		})
	case *hclsyntax.IndexExpr:
		o.describeMissingElement(&p, p.Operands[0], Step{Key: p.Operands[1].Value()})
	case *hclsyntax.FunctionCallExpr:
		o.describeCallError(&p, expr)
	case *hclsyntax.TemplateExpr, *hclsyntax.BinaryOpExpr, *hclsyntax.ObjectConsExpr:
		// The diagnostic may identify the single invalid operand.
		index := slices.IndexFunc(p.Operands, func(operand ScopedExpr) bool {
			return diagnostic.Expression != nil && operand.Range() == diagnostic.Expression.Range()
		})
		if index >= 0 {
			p.Operands = p.Operands[index : index+1]
		}
	}
	o.describeNullOperand(&p)
	if o.mayExposeSecret(p.Operands) {
		p.Detail = RedactedDetail
		p.Remedy = ""
	}
	return p
}

// mayExposeSecret reports whether a message from HCL or cty, which quotes values, may contain a marked value.
func (o *errorOrigin) mayExposeSecret(operands []ScopedExpr) bool {
	_, isIndex := o.Expr.(*hclsyntax.IndexExpr) // an index error quotes no element
	hasMarkedOperand := slices.ContainsFunc(operands, func(operand ScopedExpr) bool {
		return operand.Value().IsMarked() || !isIndex && operand.Value().ContainsMarked()
	})
	_, isFor := o.Expr.(*hclsyntax.ForExpr)
	return hasMarkedOperand || isFor && o.referencesMarkedValue()
}

func (o *errorOrigin) referencesMarkedValue() (found bool) {
	config.Visitor{OnReference: func(traversal hcl.Traversal) {
		found = found || o.Scope.Eval(&hclsyntax.ScopeTraversalExpr{Traversal: traversal}).ContainsMarked()
	}}.VisitExprs(o.Expr)
	return found
}

// describeNullOperand rewrites p to name the operand, if HCL rejected exactly one operand for being null.
func (o *errorOrigin) describeNullOperand(p *Problem) {
	nulls := slices.DeleteFunc(slices.Clone(p.Operands), func(operand ScopedExpr) bool {
		return !operand.Value().IsNull()
	})
	index := slices.IndexFunc(nulls, func(operand ScopedExpr) bool { return operand.Range() == p.Range })
	if index >= 0 {
		nulls = nulls[index : index+1]
	}
	if len(nulls) != 1 || !strings.Contains(strings.ReplaceAll(p.Detail, "non-null", ""), "null") {
		return
	}
	name := "this value"
	if _, isReference := config.ExtractNames(nulls[0].Expr); isReference {
		name = o.Scope.Module.ev.Files.FormatSnippet(nulls[0].Range())
	}
	var usage string
	switch expr := o.Expr.(type) {
	case *hclsyntax.TemplateExpr:
		usage = "used in a string template"
	case *hclsyntax.BinaryOpExpr, *hclsyntax.UnaryOpExpr:
		usage = "used as an operand"
	case *hclsyntax.ConditionalExpr:
		usage = "used as a condition"
	case *hclsyntax.ForExpr:
		usage = "used in a for expression"
	case *hclsyntax.FunctionCallExpr:
		usage = "passed to " + expr.Name
	default:
		return
	}
	p.Summary = name + " is null and cannot be " + usage
	p.Detail = ""
}

// describeTraversalError rewrites p for the step that failed. newPrefixExpr returns the expression that consists of
// the preceding steps.
func (o *errorOrigin) describeTraversalError(
	p *Problem, steps hcl.Traversal, newPrefixExpr func(prefix hcl.Traversal) config.Expr,
) {
	index := slices.IndexFunc(steps, func(step hcl.Traverser) bool { return step.SourceRange() == p.Range })
	if index < 0 || len(NewPath(steps[index:index+1])) == 0 {
		return
	}
	if index > 0 {
		p.Operands = []ScopedExpr{o.Scope.NewScopedExpr(newPrefixExpr(steps[:index]))}
	}
	o.describeMissingElement(p, p.Operands[0], NewPath(steps[index:])[0])
}

// describeMissingElement rewrites p to name the key of step and the keys that the value of collectionExpr has.
func (o *errorOrigin) describeMissingElement(p *Problem, collectionExpr ScopedExpr, step Step) {
	ev := o.Scope.Module.ev
	collection := collectionExpr.Value()
	name := ev.Files.FormatSnippet(collectionExpr.Range())
	if _, isSplatElement := collectionExpr.Expr.(*hclsyntax.AnonSymbolExpr); isSplatElement {
		name = "an element"
	} else if _, isReference := config.ExtractNames(collectionExpr.Expr); !isReference && collection.ContainsMarked() {
		name = "a sensitive value"
	}
	ty := collection.Type()
	key, isKeyKnown := step.AsString()
	detail := ""
	switch {
	case isKeyKnown && !collection.IsKnown() && ty.IsObjectType():
		p.Summary = fmt.Sprintf("the type of %s has no attribute %s", name, FormatValue(step.Key))
	case !isKeyKnown || !collection.IsKnown():
		return
	case collection.IsNull():
		p.Summary = fmt.Sprintf("%s is null and has no element %s", name, FormatValue(step.Key))
	case ty.IsMapType() || ty.IsObjectType():
		p.Summary = fmt.Sprintf("%s has no key %s", name, FormatValue(step.Key))
		// Listing the keys of a large map for every miss would take quadratic time.
		const maxDetailedMisses = 20
		if IsLarge(collection) && ev.countMiss(o.Expr) > maxDetailedMisses {
			p.Operands = nil
			break
		}
		detail = "The collection is empty."
		if keys := listKeys(collection); len(keys) > 0 {
			detail = "Available keys: " + textfmt.FormatList(keys, "and") + "."
			p.Remedy = textfmt.FormatSuggestion(key, slices.Values(keys))
		}
	case (ty.IsListType() || ty.IsTupleType()) && step.Key.Type() == cty.Number:
		p.Summary = fmt.Sprintf("%s has no element %s", name, FormatValue(step.Key))
		detail = "The list has " + textfmt.FormatCount(len(ListElements(collection)), "element") + "."
	default:
		return
	}
	p.Detail = detail
	p.Range = o.Range()
}

// listKeys returns the keys of a map or object, except openAttribute.
func listKeys(collection cty.Value) (keys []string) {
	for _, element := range ListElements(collection) {
		if key, _ := element.AsString(); key != openAttribute {
			keys = append(keys, key)
		}
	}
	return keys
}

// countMiss increments and returns the number of times that expr has selected a missing key of a large map.
func (ev *Evaluator) countMiss(expr config.Expr) int {
	ev.missCounts[expr]++
	return ev.missCounts[expr]
}

// describeCallError rewrites p for an error in call.
func (o *errorOrigin) describeCallError(p *Problem, call *hclsyntax.FunctionCallExpr) {
	ev := o.Scope.Module.ev
	if finding, isUnknown := ev.CheckFunctionName(call); isUnknown && p.Range == call.NameRange {
		*p = Problem{Finding: finding}
		return
	}
	err, _ := o.originalExtra.(error)
	if extra, ok := o.originalExtra.(hclsyntax.FunctionCallDiagExtra); ok {
		err = extra.FunctionCallError()
	}
	isGeneric := strings.HasPrefix(p.Summary, "invalid function argument") ||
		strings.HasPrefix(p.Summary, "error in function call")
	if isGeneric {
		p.Summary = "the call to " + call.Name + " fails"
	}
	p.Detail, _, _ = strings.Cut(p.Detail, "\n") // removes the stack trace of a panic
	if i := slices.IndexFunc(call.Args, func(arg config.Expr) bool { return arg.StartRange() == p.Range }); i >= 0 {
		p.Range = call.Args[i].Range()
	}
	if missingFile, ok := errors.AsType[funcs.MissingFileError](err); ok {
		p.Summary = "there is no file " + FormatValue(p.Operands[0].Value())
		p.Detail = ""
		p.Range = call.Args[0].Range()
		p.Remedy = "A function can read only a file that exists before the run. " +
			"A relative path starts at the root module; use path.module for a file in a child module."
		if missingFile.IsAbsolute {
			p.Finding = p.WithCondition(missingFileCondition)
		}
		p.IsMissingFile = true
	} else if errors.Is(err, source.ErrTooLarge) {
		p.Rule = diag.LimitExceeded
	} else if _, ok := errors.AsType[funcs.EngineError](err); ok {
		p.Finding = p.WithCondition(ev.Engine.DescribeAssumption())
	}
}
