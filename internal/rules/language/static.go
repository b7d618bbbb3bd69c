package language

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/addr"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/engine"
)

// checkBackend checks the expressions in a backend or cloud block, which the engine evaluates during init.
func (c referenceChecker) checkBackend(body *hclsyntax.Body) {
	for _, attribute := range body.Attributes {
		switch {
		case !config.IsComputed(attribute.Expr):
		case c.Engine.Has(engine.EarlyVariables):
			c.checkStaticExpr(attribute.Expr, "the backend")
		case !config.IsJSON(attribute.NameRange): // in JSON, the string is not a template
			feature := config.Feature{
				Since:       engine.EarlyVariables,
				Description: "references or function calls in a backend",
				Range:       attribute.Expr.Range(),
			}
			remedy := "Write a constant, or remove " + attribute.Name + " and pass it to init with -backend-config."
			c.reportFinding(feature.NewUnsupportedError(c.Engine).WithRemedy(remedy))
		}
	}
	for _, block := range body.Blocks {
		c.checkBackend(block.Body)
	}
}

// checkStaticArguments checks the arguments of call that the engine evaluates during init.
func (c referenceChecker) checkStaticArguments(call *config.Call) {
	if !c.Engine.Has(engine.ComputedSources) {
		return // the decoder records the features
	}
	c.checkStaticExpr(call.Source, "a module's source")
	c.checkStaticExpr(call.Version, "a module's version")
	child := c.tree.Children[call.Name]
	if !child.IsUsable() {
		return
	}
	for _, variable := range child.Module.Variables.All() {
		if argument := call.Arguments[variable.Name]; argument != nil && variable.IsConst != nil && *variable.IsConst {
			c.checkStaticReferences(argument.Expr, "the const variable "+variable.Name, map[string]bool{})
		}
	}
}

// checkStaticExpr checks that the references in expr exist and are available during init. usage describes expr.
func (c referenceChecker) checkStaticExpr(expr config.Expr, usage string) {
	if config.IsComputed(expr) {
		c.newVisitor().VisitExprs(expr)
		c.checkStaticReferences(expr, usage, map[string]bool{})
	}
}

// checkStaticReferences reports the references that are not available during init, in expr and in the local values
// that it uses.
func (c referenceChecker) checkStaticReferences(expr config.Expr, usage string, visitedLocals map[string]bool) {
	var guards errorGuards
	config.Visitor{OnNode: guards.recordExpr, OnReference: func(traversal hcl.Traversal) {
		ref, err := addr.ParseRef(traversal)
		if err != nil {
			return
		}
		local := c.tree.Module.Locals.Get(ref.Name)
		if ref.Kind == addr.LocalRef && local != nil && !visitedLocals[ref.Name] {
			visitedLocals[ref.Name] = true
			c.checkStaticReferences(local.Expr, usage, visitedLocals)
		}
		name := c.Eval.Files.FormatSnippet(traversal[:len(traversal)-len(ref.Rest)].SourceRange())
		finding := diag.Errorf(diag.InvalidConfiguration, traversal.SourceRange(),
			"%s cannot depend on %s, which is not available during init", usage, name)
		switch ref.Kind {
		case addr.LocalRef, addr.PathRef:
		case addr.VariableRef:
			if c.isStaticVariable(c.tree.Module.Variables.Get(ref.Name)) {
				return
			}
			reference := &hclsyntax.ScopeTraversalExpr{SrcRange: traversal.SourceRange()}
			if isInsideAny(reference, guards.conditional) || isInsideAny(reference, guards.caught) {
				finding = finding.WithCondition("the result depends on " + name)
			}
			finding.Remedy = "Add const = true to the variable."
			c.reportFinding(finding.WithCondition(c.Engine.DescribeAssumption()))
		case addr.EngineRef:
			if c.Engine.Product == engine.Terraform {
				c.reportFinding(finding.WithCondition(c.Engine.DescribeAssumption()))
			}
		default:
			if !c.tree.Module.HasSymbolLibraries {
				c.reportFinding(finding)
			}
		}
	}}.VisitExprs(expr)
}

// isStaticVariable reports whether variable has a value during init. It returns true for an undeclared variable.
func (c referenceChecker) isStaticVariable(variable *config.Variable) bool {
	switch {
	case variable == nil:
		return true
	case variable.IsConst == nil:
		return c.Engine.Product == engine.OpenTofu
	}
	return *variable.IsConst
}
