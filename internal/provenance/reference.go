package provenance

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/addr"
	"willapply/internal/eval"
)

var undeclaredTerminal = newKnownAtPlanTerminal("the expression references an undeclared object")

// traceReference returns the definition of the symbol or object that traversal references.
func traceReference(step *Step, traversal hcl.Traversal) (Step, Terminal) {
	if binding, ok := step.Scope.LookupBinding(traversal.RootName()); ok {
		return traceBinding(binding, slices.Concat(eval.NewPath(traversal[1:]), step.Path))
	}
	ref, err := addr.ParseRef(traversal)
	if err != nil {
		return Step{}, undeclaredTerminal
	}
	module := step.Scope.Module
	path := slices.Concat(eval.NewPath(ref.Rest), step.Path)
	switch ref.Kind {
	case addr.VariableRef:
		if variable := module.Config().Variables.Get(ref.Name); variable != nil {
			return traceVariable(module, variable, path)
		}
	case addr.LocalRef:
		if local := module.Config().Locals.Get(ref.Name); local != nil {
			definition := module.Scope().NewScopedExpr(local.Expr)
			return Step{ScopedExpr: definition.Select(path...), Name: "local." + ref.Name}, Terminal{}
		}
	case addr.CallRef:
		if call := module.Call(ref.Name); call != nil {
			return traceModuleCall(step, call, path)
		}
	case addr.ResourceRef:
		if resource := module.Resource(ref.Resource); resource != nil {
			return traceResource(step, resource, path)
		}
	case addr.SelfRef:
		if self := step.Scope.Self(); self != nil {
			return traceAttribute(self, path)
		}
	case addr.PathRef, addr.EngineRef:
		if step.Value().IsKnown() {
			return Step{}, Terminal{}
		}
		return Step{}, newKnownAtPlanTerminal("the engine sets " + traversal.RootName() + "." + ref.Name)
	}
	return Step{}, undeclaredTerminal
}

// traceBinding returns the part of the loop's collection that the symbol of binding denotes at path.
func traceBinding(binding eval.Binding, path eval.Path) (Step, Terminal) {
	part := binding.Part
	if part == eval.KeyAndValue && len(path) > 0 {
		part = eval.KeyPart
		if name, _ := path[0].AsString(); name == "value" {
			part = eval.ValuePart
		}
		path = path[1:]
	}
	collection := binding.Collection
	selector := binding.Element.Step
	switch {
	case selector.Key == cty.NilVal: // a splat whose source is not a sequence
		return Step{ScopedExpr: collection.Select(path...)}, Terminal{}
	case !collection.Value().IsKnown() || !selector.IsSetMember && !selector.Key.IsKnown():
		return Step{}, newComputedTerminal(collection)
	case part == eval.KeyAndValue:
		return Step{}, newComputedTerminal(collection.Select(selector))
	case part == eval.KeyPart && !selector.IsSetMember && selector.Key.Type() == cty.Number:
		return Step{}, newComputedTerminal(collection) // an index has no source expression
	}
	selector.SelectsKey = part == eval.KeyPart && !selector.IsSetMember
	return Step{ScopedExpr: collection.Select(selector).Select(path...)}, Terminal{}
}

// splitInstanceKey splits path into an instance key and the remaining steps. ok is false if the block is keyed and
// path is empty.
func splitInstanceKey(isKeyed bool, path eval.Path) (key addr.Key, rest eval.Path, ok bool) {
	switch {
	case !isKeyed:
		return "", path, true
	case len(path) == 0:
		return "", nil, false
	}
	if index, isInt := path[0].AsInt(); isInt && path[0].Key.Type() == cty.Number {
		return addr.IntKey(index), path[1:], true
	}
	name, _ := path[0].AsString()
	return addr.StringKey(name), path[1:], true
}

// newAggregateTerminal ends a path at a collection of instances or outputs. Its inputs are the elements.
func newAggregateTerminal(step *Step, repetition eval.ScopedExpr) Terminal {
	terminal := Terminal{RepetitionExpr: repetition}
	for _, element := range eval.ListElements(step.Value()) {
		terminal.Inputs = append(terminal.Inputs, step.Select(element.Step))
	}
	return terminal
}

// traceModuleCall returns the output, or the for_each key, that path selects in call.
func traceModuleCall(step *Step, call *eval.Call, path eval.Path) (Step, Terminal) {
	expansion := call.Expand()
	key, rest, selectsInstance := splitInstanceKey(call.IsKeyed(), path)
	module, exists := expansion.Get(key)
	switch {
	case !expansion.IsKnown:
		return Step{}, newKnownAtPlanTerminal("the instances of " + call.Address() + " are not known")
	case call.IsKeyed() && selectsInstance && path[0].SelectsKey:
		return Step{ScopedExpr: call.RepetitionExpr().Select(path...)}, Terminal{}
	case exists && !module.Tree.IsUsable():
		return Step{}, newKnownAtPlanTerminal(call.Address() + " could not be loaded")
	case !selectsInstance || !exists || len(rest) == 0:
		return Step{}, newAggregateTerminal(step, call.RepetitionExpr())
	}
	name, _ := rest[0].AsString()
	output := module.Config().Outputs.Get(name)
	if output == nil {
		return Step{}, undeclaredTerminal
	}
	definition := module.Scope().NewScopedExpr(output.Value)
	return Step{ScopedExpr: definition.Select(rest[1:]...), Name: fmt.Sprintf("%s.%s", module.Address, name)}, Terminal{}
}

// traceResource returns the argument, or the for_each key, that path selects in resource.
func traceResource(step *Step, resource *eval.Resource, path eval.Path) (Step, Terminal) {
	expansion := resource.Expand()
	key, rest, selectsInstance := splitInstanceKey(resource.IsKeyed(), path)
	instance, exists := expansion.Get(key)
	switch {
	case !expansion.IsKnown:
		return Step{}, newKnownAtPlanTerminal("the instances of " + resource.Address() + " are not known")
	case resource.IsKeyed() && selectsInstance && path[0].SelectsKey:
		return Step{ScopedExpr: resource.RepetitionExpr().Select(path...)}, Terminal{}
	case !selectsInstance || !exists:
		return Step{}, newAggregateTerminal(step, resource.RepetitionExpr())
	}
	return traceAttribute(instance, rest)
}

// traceAttribute returns the argument that determines the attribute of instance at path, or a Provided terminal.
func traceAttribute(instance *eval.Instance, path eval.Path) (Step, Terminal) {
	if arg, rest := instance.FindArgAt(path); arg != nil {
		attributeName, _ := path[0].AsString()
		isDeterminedByArg := arg.Block.PreservesValue(arg) && arg.Block.Condition == instance.Condition &&
			!instance.MayHaveDrifted(attributeName)
		if isDeterminedByArg {
			name := instance.Address() + path[:len(path)-len(rest)].String()
			return Step{ScopedExpr: arg.Select(rest...), Name: name, Owner: instance}, Terminal{}
		}
	}
	return Step{}, Terminal{Kind: Provided, Instance: instance, Attribute: path}
}
