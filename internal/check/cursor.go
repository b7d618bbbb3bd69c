package check

import (
	"context"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/config"
	"willapply/internal/eval"
	"willapply/internal/hclexpr"
	"willapply/internal/paths"
	"willapply/internal/source"
)

// maxExplanations is the maximum length of Inspection.Explanations.
const maxExplanations = 3

// Inspection explains the expression or the name at a position in a file.
type Inspection struct {
	Files *source.Files
	// Range is the source range of the expression or the name.
	Range hcl.Range
	// Explanations has one entry for each of the first instances in which Range is evaluated.
	Explanations []ValueExplanation
	// HasMore is true if Explanations omits some instances.
	HasMore bool
}

// ExplainValueAt explains the innermost expression or name at the byte offset in the file path.
// path must be absolute, with symbolic links resolved.
func ExplainValueAt(ctx context.Context, options Options, path string, offset int) (*Inspection, error) {
	root, err := Load(ctx, options)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	c := &cursor{Inspection: Inspection{Files: root.Files}, path: path, offset: offset, isTargetFile: map[string]bool{}}
	for tree := range root.Tree.All() {
		// An unparsable file may mark any value as sensitive, so no value is safe to display.
		if tree.Module != nil && tree.Module.HasSyntaxErrors {
			return &c.Inspection, nil
		}
	}
	root.redactAllSecrets()
	for module := range root.Eval.Root.All() {
		c.visitModule(module)
	}
	return &c.Inspection, nil
}

// cursor searches module instances for the expressions at one position and collects their explanations.
// In its methods, owner is the address of the enclosing module or resource instance.
type cursor struct {
	Inspection
	path   string
	offset int
	// isTargetFile caches, by file name, whether the file resolves to path.
	isTargetFile map[string]bool
}

// isWithin reports whether the position is in sourceRange. It is always false once the inspection is full.
func (c *cursor) isWithin(sourceRange hcl.Range) bool {
	if c.HasMore || !sourceRange.ContainsOffset(c.offset) {
		return false
	}
	isTarget, isCached := c.isTargetFile[sourceRange.Filename]
	if !isCached {
		isTarget = paths.ResolveSymlinks(c.Files.Path(sourceRange.Filename)) == c.path
		c.isTargetFile[sourceRange.Filename] = isTarget
	}
	return isTarget
}

func (c *cursor) visitModule(module *eval.Module) {
	scope := module.Scope()
	owner := string(module.Address)
	for _, variable := range module.Config().Variables.All() {
		if c.isWithin(variable.Range) {
			c.addExplanation(variable.Range, explainTarget{
				address: module.Address.Join("var." + variable.Name),
				expr:    scope.NewScopedExpr(&hclsyntax.ScopeTraversalExpr{Traversal: newVariableTraversal(variable.Name)}),
			})
		}
		c.visitConditions(owner, scope, variable.Validations)
	}
	for _, local := range module.Config().Locals.All() {
		c.visitAttribute(owner, module.Address.Join("local."+local.Name), scope, local)
	}
	for _, output := range module.Config().Outputs.All() {
		if c.isWithin(output.Range) {
			c.addExplanation(output.Range, explainTarget{
				address:      module.Address.Join("output." + output.Name),
				expr:         scope.NewScopedExpr(output.Value),
				isDefinition: true,
			})
		}
		c.visitExpr(owner, scope, output.Value)
		c.visitConditions(owner, scope, output.Preconditions)
	}
	for _, call := range module.Config().Calls.All() {
		c.visitExpr(owner, scope, call.Expr())
		for _, child := range module.Call(call.Name).Expand().Instances {
			for name, attribute := range call.Arguments {
				argument, _ := child.FindArgument(name)
				c.visitAttribute(string(child.Address), child.Address.Join(name), argument.Scope, attribute)
			}
		}
	}
	for _, resource := range module.ListResources() {
		c.visitExpr(owner, scope, resource.Config.Expr())
		for _, instance := range resource.Expand().Instances {
			c.visitBody(instance.Block, resource.Config.Body)
			c.visitConditions(instance.Address(), instance.Scope(), resource.Config.Preconditions)
		}
	}
}

func (c *cursor) visitConditions(owner string, scope *eval.Scope, conditions []config.Condition) {
	for _, condition := range conditions {
		c.visitExpr(owner, scope, condition.Test)
	}
}

// visitBody searches body, the syntax of the evaluated block.
func (c *cursor) visitBody(block *eval.Block, body *hclsyntax.Body) {
	formatAddress := func(name string) string { return block.Instance.Address() + "." + string(block.Path.Child(name)) }
	for name, attribute := range body.Attributes {
		if c.isWithin(attribute.SrcRange) {
			c.visitAttribute(block.Instance.Address(), formatAddress(name), block.Scope(), attribute)
		}
	}
	for _, nestedSyntax := range body.Blocks {
		if !c.isWithin(nestedSyntax.Range()) {
			continue
		}
		nestedBody := nestedSyntax.Body
		if dynamic, ok := config.AsDynamic(nestedSyntax); ok && nestedSyntax.Type == "dynamic" {
			address := formatAddress(nestedSyntax.Labels[0]) + ".for_each"
			c.visitAttribute(block.Instance.Address(), address, block.Scope(), nestedBody.Attributes["for_each"])
			nestedBody = dynamic.Content
		}
		for _, nested := range block.ListBlocks(config.BlockName(nestedSyntax)) {
			if nested.Range == nestedSyntax.DefRange() {
				c.visitBody(nested, nestedBody)
			}
		}
	}
}

func (c *cursor) visitAttribute(owner, address string, scope *eval.Scope, attribute *hclsyntax.Attribute) {
	if !c.isWithin(attribute.NameRange) {
		c.visitExpr(owner, scope, attribute.Expr)
		return
	}
	target := explainTarget{address: address, expr: scope.NewScopedExpr(attribute.Expr), isDefinition: true}
	c.addExplanation(attribute.NameRange, target)
}

// visitExpr explains the innermost part of expr at the position, and reports whether the position is in expr.
// expr may be nil.
func (c *cursor) visitExpr(owner string, scope *eval.Scope, expr config.Expr) bool {
	if expr == nil || !c.isWithin(expr.Range()) {
		return false
	}
	if forExpr, ok := expr.(*hclsyntax.ForExpr); ok && c.visitIterations(owner, scope, forExpr) {
		return true
	}
	for _, operand := range listExplainableOperands(expr) {
		if c.visitExpr(owner, scope, operand) {
			return true
		}
	}
	description := c.Files.FormatSnippet(expr.Range())
	if owner != "" {
		description = "in " + owner + ": " + description
	}
	c.addExplanation(expr.Range(), explainTarget{address: description, expr: scope.NewScopedExpr(expr)})
	return true
}

// visitIterations visits the condition, key and value of expr in each iteration that evaluates them.
// It reports whether any of them contains the position.
func (c *cursor) visitIterations(owner string, scope *eval.Scope, expr *hclsyntax.ForExpr) (isFound bool) {
	for _, iteration := range scope.ListIterations(expr) {
		if expr.CondExpr != nil {
			if c.visitExpr(owner, iteration, expr.CondExpr) {
				isFound = true
			}
			if isIncluded, isKnown := eval.AsBool(iteration.Eval(expr.CondExpr)); isKnown && !isIncluded {
				continue
			}
		}
		if c.visitExpr(owner, iteration, expr.KeyExpr) || c.visitExpr(owner, iteration, expr.ValExpr) {
			isFound = true
		}
	}
	return isFound
}

// listExplainableOperands returns the operands of expr that are not constants and can be evaluated separately.
func listExplainableOperands(expr config.Expr) []config.Expr {
	if splat, ok := expr.(*hclsyntax.SplatExpr); ok {
		return []config.Expr{splat.Source}
	}
	return slices.DeleteFunc(slices.Clone(hclexpr.ListOperands(expr)), config.IsConstant)
}

// addExplanation appends the explanation of target, or sets HasMore if there are already maxExplanations.
func (c *cursor) addExplanation(sourceRange hcl.Range, target explainTarget) {
	if len(c.Explanations) == maxExplanations {
		c.HasMore = true
		return
	}
	c.Range = sourceRange
	c.Explanations = append(c.Explanations, target.buildExplanation())
}
