package provenance

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/config"
	"willapply/internal/eval"
)

// traceVariable returns the argument or default that defines the part of variable at path.
func traceVariable(module *eval.Module, variable *config.Variable, path eval.Path) (Step, Terminal) {
	name := "var." + variable.Name
	argument, isSet := module.FindArgument(variable.Name)
	if isSet && !variable.Nullable && argument.Value().IsNull() {
		isSet = false
	}
	switch {
	case !isSet && variable.IsRequired():
		return Step{}, newKnownAtPlanTerminal(name + " has no value")
	case !module.Variable(variable.Name).IsKnown() && (!isSet || argument.Value().IsKnown()):
		return Step{}, newKnownAtPlanTerminal("the value for " + name + " is invalid")
	}
	next := Step{ScopedExpr: argument.Select(path...), Name: variable.Name, Role: Argument}
	if !isSet {
		defaultExpr := module.Scope().NewScopedExpr(variable.DefaultExpr)
		next = Step{ScopedExpr: defaultExpr.Select(path...), Name: name, Role: Default}
	} else if sourceName := module.Evaluator().Inputs[variable.Name].Origin; module.Parent == nil && sourceName != "" {
		next.Name = sourceName
		next.Role = External
	}
	if variable.Defaults == nil {
		return next, Terminal{}
	}
	if defaultExpr, depth := findOptionalDefault(variable.TypeExpr, next.Scope.Eval(next.Expr), path); defaultExpr != nil {
		next.ScopedExpr = module.Scope().NewScopedExpr(defaultExpr).Select(path[depth:]...)
		next.Name = name + path[:depth].String()
		next.Role = Default
	}
	return next, Terminal{}
}

// findOptionalDefault returns the default of the innermost optional() in typeExpr that replaces a null or absent
// attribute of value along path, or nil. depth is the number of steps of path that select that attribute.
func findOptionalDefault(typeExpr config.Expr, value cty.Value, path eval.Path) (defaultExpr config.Expr, depth int) {
	for i, step := range path {
		typeCall, ok := typeExpr.(*hclsyntax.FunctionCallExpr)
		if !ok || len(typeCall.Args) != 1 || !value.IsKnown() {
			break
		}
		typeExpr = typeCall.Args[0]
		value = getElementOrNull(value, step)
		attributeTypes, ok := typeExpr.(*hclsyntax.ObjectConsExpr)
		if !ok {
			continue
		}
		name, _ := step.AsString()
		index := slices.IndexFunc(attributeTypes.Items, func(item hclsyntax.ObjectConsItem) bool {
			return hcl.ExprAsKeyword(item.KeyExpr) == name
		})
		if index < 0 {
			break
		}
		typeExpr = attributeTypes.Items[index].ValueExpr
		optional, ok := typeExpr.(*hclsyntax.FunctionCallExpr)
		if !ok || optional.Name != "optional" {
			continue
		}
		typeExpr = optional.Args[0]
		if len(optional.Args) == 2 && value.IsNull() {
			defaultExpr = optional.Args[1]
			depth = i + 1
			value, _ = defaultExpr.Value(nil)
		}
	}
	return defaultExpr, depth
}

func getElementOrNull(collection cty.Value, step eval.Step) cty.Value {
	if step.IsSetMember || collection.Type().IsSetType() {
		elements := eval.ListElements(collection)
		if index := findElementIndex(elements, step); index >= 0 {
			return elements[index].Value
		}
	} else if element, diags := hcl.Index(collection, step.Key, nil); !diags.HasErrors() {
		return element
	}
	return cty.NullVal(cty.DynamicPseudoType)
}
