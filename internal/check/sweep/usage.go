package sweep

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/addr"
	"willapply/internal/config"
	"willapply/internal/eval"
	"willapply/internal/hclexpr"
	"willapply/internal/limit"
	"willapply/internal/regexcache"
	"willapply/internal/schema"
)

// maxInteractingVariables is the maximum number of variables in one conditional or field group
// for which pairs are generated.
const maxInteractingVariables = 6

// alternationPattern matches a regular expression of the form ^(a|b)$ and captures the alternatives.
const alternationPattern = `^\^\((?:\?:)?([\w.-]+(?:\|[\w.-]+)*)\)\$$`

// variableUsage describes how the expressions of a configuration use the root variables.
type variableUsage struct {
	evaluator *eval.Evaluator
	// valuesByVariable contains the constants that each root variable is compared with.
	valuesByVariable map[string][]cty.Value
	// valuesByLookupKey contains the constants that the result of lookup is compared with, by the key argument.
	valuesByLookupKey map[string][]cty.Value
	// interactingPairs are the sorted pairs of variables that occur in the same conditional or field group.
	interactingPairs [][2]string
	// dependencies caches the root variables that each named value depends on.
	dependencies map[namedValue][]string
}

// namedValue identifies a local value or a variable in one module.
type namedValue struct {
	tree *config.Tree
	kind addr.RefKind
	name string
}

func collectVariableUsage(evaluator *eval.Evaluator) *variableUsage {
	u := &variableUsage{
		evaluator:         evaluator,
		valuesByVariable:  map[string][]cty.Value{},
		valuesByLookupKey: map[string][]cty.Value{},
		dependencies:      map[namedValue][]string{},
	}
	for tree := range evaluator.Root.Tree.All() {
		if tree.IsUsable() {
			u.visitModule(tree)
		}
	}
	return u
}

func (u *variableUsage) visitModule(tree *config.Tree) {
	visitor := config.Visitor{OnNode: func(expr config.Expr) { u.visitExpr(tree, expr) }}
	module := tree.Module
	for _, variable := range module.Variables.All() {
		visitor.VisitConditions(variable.Validations)
	}
	for _, local := range module.Locals.All() {
		visitor.VisitExprs(local.Expr)
	}
	for _, output := range module.Outputs.All() {
		visitor.VisitExprs(output.Value)
	}
	for _, call := range module.Calls.All() {
		visitor.VisitExprs(call.Expr())
		visitor.VisitBody(&hclsyntax.Body{Attributes: call.Arguments})
	}
	for _, resource := range module.Resources.All() {
		visitor.VisitExprs(resource.Expr())
		visitor.VisitBody(resource.Body)
		resourceSchema, _ := u.evaluator.Schemas.Schema(module.ProviderSource(resource.Provider.Name), resource.Schema())
		if resourceSchema != nil {
			u.addGroupPairs(tree, resource.Body, resourceSchema.Groups)
		}
	}
	slices.SortFunc(u.interactingPairs, func(a, b [2]string) int { return slices.Compare(a[:], b[:]) })
	u.interactingPairs = slices.Compact(u.interactingPairs)
}

func (u *variableUsage) visitExpr(tree *config.Tree, expr config.Expr) {
	switch expr := expr.(type) {
	case *hclsyntax.ConditionalExpr:
		u.addPairs(u.findRootVariables(tree, expr))
	case *hclsyntax.BinaryOpExpr:
		if expr.Op != hclsyntax.OpEqual && expr.Op != hclsyntax.OpNotEqual {
			return
		}
		if value, diags := limit.EvalConstant(expr.RHS); !diags.HasErrors() {
			u.recordComparison(tree, expr.LHS, value)
		}
	case *hclsyntax.FunctionCallExpr:
		u.visitCall(tree, expr)
	}
}

// visitCall records the values that a call of contains or regex compares its second argument with.
func (u *variableUsage) visitCall(tree *config.Tree, call *hclsyntax.FunctionCallExpr) {
	// The first argument is evaluated in the root scope, so in a child module it must be a constant.
	if len(call.Args) != 2 || tree.Parent != nil && !config.IsConstant(call.Args[0]) {
		return
	}
	switch hclexpr.GetFunctionName(call) {
	case "contains":
		if len(u.findRootVariables(tree, call.Args[0])) > 0 {
			return // the caller supplies the list
		}
		for _, element := range eval.ListElements(u.evaluator.Root.Scope().Eval(call.Args[0])) {
			u.recordComparison(tree, call.Args[1], element.Value)
		}
	case "regex":
		pattern, _ := config.AsConstantString(call.Args[0])
		if match := regexcache.MustCompile(alternationPattern).FindStringSubmatch(pattern); match != nil {
			for alternative := range strings.SplitSeq(match[1], "|") {
				u.recordComparison(tree, call.Args[1], cty.StringVal(alternative))
			}
		}
	}
}

// recordComparison records that expr is compared with value, if expr is a root variable or a lookup call.
// It follows module arguments and the first argument of lower, upper and coalesce.
func (u *variableUsage) recordComparison(tree *config.Tree, expr config.Expr, value cty.Value) {
	if !value.IsKnown() || value.IsNull() || value.IsMarked() || !value.Type().IsPrimitiveType() {
		return
	}
	switch expr := expr.(type) {
	case *hclsyntax.FunctionCallExpr:
		switch name := hclexpr.GetFunctionName(expr); {
		case name == "lookup" && len(expr.Args) > 1:
			key, _ := config.AsConstantString(expr.Args[1])
			u.valuesByLookupKey[key] = append(u.valuesByLookupKey[key], value)
		case (name == "lower" || name == "upper" || name == "coalesce") && len(expr.Args) > 0:
			u.recordComparison(tree, expr.Args[0], value)
		}
	case *hclsyntax.ScopeTraversalExpr:
		ref, err := addr.ParseRef(expr.Traversal)
		if err != nil || ref.Kind != addr.VariableRef || len(ref.Rest) > 0 {
			return
		}
		if tree.Parent == nil {
			u.valuesByVariable[ref.Name] = append(u.valuesByVariable[ref.Name], value)
		} else if argument := tree.Call.Arguments[ref.Name]; argument != nil {
			u.recordComparison(tree.Parent, argument.Expr, value)
		}
	}
}

// addGroupPairs pairs the variables that control fields of body which conflict with or require each other.
func (u *variableUsage) addGroupPairs(tree *config.Tree, body *hclsyntax.Body, groups []schema.Group) {
	for _, group := range groups {
		var exprs []config.Expr
		for _, key := range group.Keys {
			exprs = append(exprs, listControllingExprs(body, key.Names())...)
		}
		u.addPairs(u.findRootVariables(tree, exprs...))
	}
}

// listControllingExprs returns the expressions that determine whether the field at path in body is set:
// its value, and the for_each of the dynamic blocks on path.
func listControllingExprs(body *hclsyntax.Body, path []string) (exprs []config.Expr) {
	if len(path) == 0 {
		return nil
	}
	if attribute := body.Attributes[path[0]]; attribute != nil {
		return []config.Expr{attribute.Expr}
	}
	for _, block := range config.ListNestedBlocks(body, path[0], nil) {
		nestedBody := block.Body
		if dynamic, ok := config.AsDynamic(block); ok {
			exprs = append(exprs, dynamic.ForEach)
			nestedBody = dynamic.Content
		}
		exprs = append(exprs, listControllingExprs(nestedBody, path[1:])...)
	}
	return exprs
}

// addPairs records every pair of variableNames, which must be sorted and distinct.
func (u *variableUsage) addPairs(variableNames []string) {
	if len(variableNames) > maxInteractingVariables {
		return
	}
	for i, first := range variableNames {
		for _, second := range variableNames[i+1:] {
			u.interactingPairs = append(u.interactingPairs, [2]string{first, second})
		}
	}
}

// findRootVariables returns the sorted names of the root variables that exprs reference,
// directly or through local values and module arguments.
func (u *variableUsage) findRootVariables(tree *config.Tree, exprs ...config.Expr) (names []string) {
	visitor := config.Visitor{OnReference: func(traversal hcl.Traversal) {
		if ref, err := addr.ParseRef(traversal); err == nil {
			names = append(names, u.resolveDependencies(namedValue{tree: tree, kind: ref.Kind, name: ref.Name})...)
		}
	}}
	visitor.VisitExprs(exprs...)
	slices.Sort(names)
	return slices.Compact(names)
}

// resolveDependencies returns the names of the root variables that value depends on.
func (u *variableUsage) resolveDependencies(value namedValue) []string {
	if names, isCached := u.dependencies[value]; isCached {
		return names
	}
	u.dependencies[value] = nil // terminates reference cycles
	tree := value.tree
	switch {
	case value.kind == addr.LocalRef && tree.Module.Locals.Get(value.name) != nil:
		u.dependencies[value] = u.findRootVariables(tree, tree.Module.Locals.Get(value.name).Expr)
	case value.kind == addr.VariableRef && tree.Parent == nil:
		u.dependencies[value] = []string{value.name}
	case value.kind == addr.VariableRef && tree.Call.Arguments[value.name] != nil:
		u.dependencies[value] = u.findRootVariables(tree.Parent, tree.Call.Arguments[value.name].Expr)
	}
	return u.dependencies[value]
}
