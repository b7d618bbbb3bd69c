package language

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/analysis"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/hclexpr"
)

// errorGuards lists the visited expressions in which an unknown function does not necessarily cause an error.
// The engine resolves a function name only when it evaluates the call.
type errorGuards struct {
	// conditional contains the expressions that the engine may not evaluate.
	conditional []config.Expr
	// caught contains the calls to try and can.
	caught []config.Expr
}

func (g *errorGuards) recordExpr(expr config.Expr) {
	switch expr := expr.(type) {
	case *hclsyntax.ConditionalExpr:
		g.conditional = append(g.conditional, expr.TrueResult, expr.FalseResult)
	case *hclsyntax.ForExpr:
		g.conditional = append(g.conditional, expr.KeyExpr, expr.ValExpr, expr.CondExpr)
	case *hclsyntax.BinaryOpExpr:
		if expr.Op.ShortCircuit != nil {
			g.conditional = append(g.conditional, expr)
		}
	case *hclsyntax.FunctionCallExpr:
		if name := hclexpr.GetFunctionName(expr); name == "try" || name == "can" {
			g.caught = append(g.caught, expr)
		}
	}
}

func isInsideAny(inner config.Expr, outerExprs []config.Expr) bool {
	return slices.ContainsFunc(outerExprs, func(outer config.Expr) bool {
		return outer != nil && outer.Range().Overlaps(inner.Range())
	})
}

func (c referenceChecker) checkFunctionCall(call *hclsyntax.FunctionCallExpr, guards errorGuards) {
	name := hclexpr.GetFunctionName(call)
	if qualifiedName, isProviderFunction := strings.CutPrefix(name, "provider::"); isProviderFunction {
		provider, _, _ := strings.Cut(qualifiedName, "::")
		if c.tree.Module.Requirements.Get(provider) == nil {
			c.reportFinding(diag.Errorf(diag.UndeclaredReference, call.NameRange,
				"%s needs the provider %q in this module's required_providers", name, provider))
		}
	}
	if strings.Contains(call.Name, "::") && !c.Engine.Has(namespacedFunctions) {
		c.checkEngineSupport(namespacedFunctions, "the syntax of "+call.Name, call.NameRange)
		return
	}
	finding, isUnknown := c.Eval.CheckFunctionName(call)
	if !isUnknown || isInsideAny(call, guards.caught) {
		return
	}
	if isInsideAny(call, guards.conditional) {
		finding = finding.WithCondition("the call to " + name + " is evaluated")
	}
	c.reportFinding(finding)
}

// namespacedFunctions is the syntax of function names that contain "::".
var namespacedFunctions = engine.NewSince("1.8", "1.7")

// isUnknownFunction reports whether f is a result of eval.Evaluator.CheckFunctionName.
func isUnknownFunction(f diag.Finding) bool {
	return strings.HasPrefix(f.Summary, "there is no function ") || strings.Contains(f.Summary, " have the function ")
}

// mergeUnknownFunctions keeps only the most certain finding for each call to an unknown function.
// Both the reference check and the evaluation report such a call.
func mergeUnknownFunctions(pass *analysis.Pass) {
	mostCertain := map[hcl.Range]diag.Finding{}
	for _, finding := range pass.Findings {
		previous, found := mostCertain[finding.Range]
		if isUnknownFunction(finding) && (!found || finding.Certainty <= previous.Certainty) {
			mostCertain[finding.Range] = finding
		}
	}
	pass.Findings = slices.AppendSeq(slices.DeleteFunc(pass.Findings, isUnknownFunction), maps.Values(mostCertain))
}
