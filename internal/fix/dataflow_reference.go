package fix

import (
	"iter"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/addr"
	"willapply/internal/config"
	"willapply/internal/eval"
	"willapply/internal/hclexpr"
)

func (f *dataFlow) traceReference(pair exprPair, expr *hclsyntax.ScopeTraversalExpr, to destination) {
	name := expr.Traversal.RootName()
	if before, isBound := pair.before.Scope.LookupBinding(name); isBound {
		if after, isBound := pair.after.Scope.LookupBinding(name); isBound {
			f.traceBinding(before, after, append(eval.NewPath(expr.Traversal[1:]), pair.path()...), to)
		}
		return
	}
	reference, err := addr.ParseRef(expr.Traversal)
	if err != nil {
		return
	}
	before := pair.before.Scope.Module
	after := pair.after.Scope.Module
	path := append(eval.NewPath(reference.Rest), pair.path()...)
	switch reference.Kind {
	case addr.VariableRef:
		f.traceVariable(before, after, reference.Name, path, to)
	case addr.LocalRef:
		beforeLocal := before.Config().Locals.Get(reference.Name)
		afterLocal := after.Config().Locals.Get(reference.Name)
		if beforeLocal != nil && afterLocal != nil {
			f.trace(getModuleScopes(before, after).bindExprs(beforeLocal.Expr, afterLocal.Expr).withPath(path), to)
		}
	case addr.CallRef:
		f.traceOutputs(before.Call(reference.Name), after.Call(reference.Name), path, to)
	default:
	}
}

func getModuleScopes(before, after *eval.Module) scopePair {
	return scopePair{before.Scope(), after.Scope()}
}

// traceBinding follows a loop variable, each, count or a dynamic block's iterator to its collection.
func (f *dataFlow) traceBinding(before, after eval.Binding, path eval.Path, to destination) {
	collection := exprPair{before.Collection, after.Collection}
	selectsKey := before.Part == eval.KeyPart
	selectsValue := before.Part == eval.ValuePart
	if before.Part == eval.KeyAndValue {
		var step eval.Step
		step, path = splitPath(path)
		attribute, isKnown := step.AsString()
		selectsKey = !isKnown || attribute == "key"
		selectsValue = !isKnown || attribute == "value"
	}
	if selectsKey {
		f.traceOperand(collection.selectPath(keysStep))
	}
	if selectsValue {
		f.trace(collection.selectPath(generalizeStep(before.Element.Step)).selectPath(path...), to)
	}
}

func (f *dataFlow) traceVariable(before, after *eval.Module, name string, path eval.Path, to destination) {
	beforeVariable := before.Config().Variables.Get(name)
	afterVariable := after.Config().Variables.Get(name)
	if beforeVariable == nil || afterVariable == nil {
		return
	}
	beforeArgument, isSet := before.FindArgument(name)
	afterArgument, _ := after.FindArgument(name)
	usesDefault := !isSet
	if isSet && afterArgument.Expr != nil {
		f.trace(exprPair{beforeArgument, afterArgument}.withPath(path), to)
		value := beforeArgument.Value()
		usesDefault = !beforeVariable.Nullable && (!value.IsKnown() || value.IsNull())
	}
	scopes := getModuleScopes(before, after)
	if usesDefault && beforeVariable.DefaultExpr != nil && afterVariable.DefaultExpr != nil {
		f.trace(scopes.bindExprs(beforeVariable.DefaultExpr, afterVariable.DefaultExpr).withPath(path), to)
	}
	for before, after := range zip(listOptionalDefaults(beforeVariable), listOptionalDefaults(afterVariable)) {
		if rest, isSelected := before.matchPath(path); isSelected {
			f.trace(scopes.bindExprs(before.expr, after.expr).withPath(rest), to)
		}
	}
}

// traceOutputs follows a reference to a module call into the outputs that path selects.
func (f *dataFlow) traceOutputs(before, after *eval.Call, path eval.Path, to destination) {
	if before == nil || after == nil {
		return
	}
	instanceStep := anyStep
	if before.IsKeyed() {
		instanceStep, path = splitPath(path)
	}
	outputStep, rest := splitPath(path)
	if instanceStep.SelectsKey || outputStep.SelectsKey {
		return // The instance keys are a sink, and the output names are constant.
	}
	outputName, selectsOne := outputStep.AsString()
	for before, after := range selectModules(before, after, instanceStep) {
		outputs := before.Config().Outputs.All()
		if selectsOne {
			outputs = []*config.Output{before.Config().Outputs.Get(outputName)}
		}
		for _, beforeOutput := range outputs {
			if beforeOutput == nil {
				continue
			}
			if afterOutput := after.Config().Outputs.Get(beforeOutput.Name); afterOutput != nil {
				f.trace(getModuleScopes(before, after).bindExprs(beforeOutput.Value, afterOutput.Value).withPath(rest), to)
			}
		}
	}
}

// selectModules pairs the instances of a module call that step can select.
func selectModules(before, after *eval.Call, step eval.Step) iter.Seq2[*eval.Module, *eval.Module] {
	name, _ := step.AsString()
	key := addr.StringKey(name)
	if index, isIndex := step.AsInt(); isIndex && step.Key.Type() == cty.Number {
		key = addr.IntKey(index)
	}
	beforeModule, existsBefore := before.Expand().Get(key)
	afterModule, existsAfter := after.Expand().Get(key)
	if step.Key.IsKnown() && existsBefore && existsAfter {
		return zip([]*eval.Module{beforeModule}, []*eval.Module{afterModule})
	}
	return zip(before.Expand().Instances, after.Expand().Instances)
}

// optionalDefault is the default of an optional attribute in the type of a variable.
type optionalDefault struct {
	attribute string
	expr      config.Expr
}

func listOptionalDefaults(variable *config.Variable) (defaults []optionalDefault) {
	if variable.Defaults == nil {
		return nil
	}
	config.Visitor{OnNode: func(node config.Expr) {
		object, isObject := node.(*hclsyntax.ObjectConsExpr)
		if !isObject {
			return
		}
		for _, item := range object.Items {
			call, isCall := item.ValueExpr.(*hclsyntax.FunctionCallExpr)
			if isCall && hclexpr.GetFunctionName(call) == "optional" && len(call.Args) == 2 {
				defaults = append(defaults, optionalDefault{hcl.ExprAsKeyword(item.KeyExpr), call.Args[1]})
			}
		}
	}}.VisitExprs(variable.TypeExpr)
	return defaults
}

// matchPath reports whether path, which starts at the variable, can include the attribute.
// It returns the part of path that applies to the default.
func (d optionalDefault) matchPath(path eval.Path) (eval.Path, bool) {
	index := slices.IndexFunc(path, func(step eval.Step) bool {
		name, _ := step.AsString()
		return name == d.attribute
	})
	if index >= 0 {
		return path[index+1:], true
	}
	return nil, len(path) == 0 || !path[len(path)-1].SelectsKey
}
