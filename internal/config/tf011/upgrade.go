// Package tf011 supports modules that were written for Terraform 0.11. It finds the constructs that later engines
// reject or evaluate differently, and rewrites the syntax tree as their fixes would, so that the rest of the module
// can be checked.
package tf011

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/diag"
)

// Construct is one use of a Terraform 0.11 language feature, with the finding that reports it.
type Construct struct {
	diag.Finding
	// Operand is the expression whose value determines whether the construct is a problem.
	// It is nil if current engines reject the construct regardless of values.
	Operand hclsyntax.Expression
	// IsAffected reports whether the construct is a problem for a value of Operand.
	IsAffected func(cty.Value) bool

	// IsAcceptedUntil015 is true if Terraform 0.12 to 0.14 accept the construct.
	IsAcceptedUntil015 bool
	// IsAmbiguous is true if the author may intend the semantics of later engines, which Edits would change.
	IsAmbiguous bool

	// evaluatesDifferently is true if later engines may accept the construct and compute a different value.
	evaluatesDifferently bool
	// rewriteTree applies the equivalent of Edits to the syntax tree. It may be nil.
	rewriteTree func()
}

// newConstruct returns a construct at subject that edits fix.
func newConstruct(subject hcl.Range, summary, remedy string, edits []diag.TextEdit) Construct {
	finding := diag.Finding{Rule: diag.Terraform011, Range: subject, Summary: summary, Remedy: remedy, Edits: edits}
	return Construct{Finding: finding}
}

// Result lists the Terraform 0.11 constructs in a module.
type Result struct {
	Constructs []Construct
	// IsLegacy is true if the module has a construct that current engines reject, or if the engine is 0.11.
	// The syntax tree has then been rewritten, except for the constructs with IsAmbiguous.
	IsLegacy bool
}

// upgrader collects the constructs of one module.
type upgrader struct {
	constructs []Construct

	// hasCount and hasForEach have an entry for the address of each resource, data and module block.
	hasCount, hasForEach map[string]bool
	variableDefaults     map[string]cty.Value

	// block describes the top-level block that is being scanned.
	block blockContext

	// requires011 is true if no later engine can run the module. It is set before the finalizers run.
	requires011 bool
	finalizers  []func()
}

type blockContext struct {
	hasCount bool
	// isProviderResource is true for a resource or data block whose argument types a provider checks.
	isProviderResource bool
	// countExpr is the expression inside count = "${...}", or nil.
	countExpr hclsyntax.Expression
}

// UpgradeModule finds the constructs in files, the bodies of one module, and rewrites them in place.
// syntaxConstructs are the results of ParseLegacySyntax for those files. A module that uses any later syntax is
// left unchanged unless isEngine011 is true.
func UpgradeModule(files []*hclsyntax.Body, syntaxConstructs []Construct, isEngine011 bool) Result {
	if !isEngine011 && slices.ContainsFunc(files, HasLaterSyntax) {
		return Result{Constructs: syntaxConstructs}
	}
	u := &upgrader{
		constructs:       syntaxConstructs,
		hasCount:         map[string]bool{},
		hasForEach:       map[string]bool{},
		variableDefaults: map[string]cty.Value{},
	}
	for _, file := range files {
		u.collectDeclarations(file)
	}
	for _, file := range files {
		for _, block := range file.Blocks {
			u.scanBlock(block)
		}
	}

	isRejected := func(c Construct) bool { return c.Operand == nil }
	isRejectedSince012 := func(c Construct) bool { return isRejected(c) && !c.IsAcceptedUntil015 }
	isLegacy := isEngine011 || slices.ContainsFunc(u.constructs, isRejected)
	u.requires011 = isEngine011 || slices.ContainsFunc(u.constructs, isRejectedSince012)
	for _, finalize := range u.finalizers {
		finalize()
	}
	for i := range u.constructs {
		construct := &u.constructs[i]
		construct.IsAmbiguous = !isLegacy || construct.evaluatesDifferently && !u.requires011
		if !construct.IsAmbiguous && construct.rewriteTree != nil {
			construct.rewriteTree()
		}
	}
	return Result{Constructs: u.constructs, IsLegacy: isLegacy}
}

// addConstruct records construct. UpgradeModule calls rewriteTree after the scan, unless construct is ambiguous.
func (u *upgrader) addConstruct(construct Construct, rewriteTree func()) {
	construct.rewriteTree = rewriteTree
	u.constructs = append(u.constructs, construct)
}

// HasLaterSyntax reports whether body uses syntax that Terraform 0.12 introduced: a dynamic block, an unquoted
// expression, or an interpolation that isLegacyTemplate rejects.
func HasLaterSyntax(body *hclsyntax.Body) bool {
	for _, attribute := range body.Attributes {
		if isLaterExpr(attribute.Expr) {
			return true
		}
	}
	return slices.ContainsFunc(body.Blocks, func(block *hclsyntax.Block) bool {
		return block.Type == "dynamic" || HasLaterSyntax(block.Body)
	})
}

// isLaterExpr reports whether expr is not a valid argument value in Terraform 0.11.
func isLaterExpr(expr hclsyntax.Expression) bool {
	switch expr := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return expr.Val.IsNull()
	case *hclsyntax.TemplateExpr, *hclsyntax.TemplateWrapExpr:
		return !isLegacyTemplate(expr)
	case *hclsyntax.UnaryOpExpr:
		return expr.Op != hclsyntax.OpNegate || isLaterExpr(expr.Val)
	case *hclsyntax.TupleConsExpr:
		return slices.ContainsFunc(expr.Exprs, isLaterExpr)
	case *hclsyntax.ObjectConsExpr:
		return slices.ContainsFunc(expr.Items, func(item hclsyntax.ObjectConsItem) bool {
			return isLaterExpr(item.ValueExpr)
		})
	}
	return true
}

// isLegacyTemplate reports whether template has no collection constructor, for expression, argument expansion, or
// call of try or can. Those two functions can make a reference valid that is otherwise rejected.
func isLegacyTemplate(template hclsyntax.Expression) bool {
	isLegacy := true
	_ = hclsyntax.VisitAll(template, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case *hclsyntax.TupleConsExpr, *hclsyntax.ObjectConsExpr, *hclsyntax.ForExpr:
			isLegacy = false
		case *hclsyntax.FunctionCallExpr:
			isLegacy = isLegacy && node.Name != "try" && node.Name != "can" && !node.ExpandFinal
		}
		return nil
	})
	return isLegacy
}
