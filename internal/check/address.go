package check

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/addr"
	"willapply/internal/config"
	"willapply/internal/eval"
	"willapply/internal/textfmt"
)

// findModules returns the module instances that calls select, starting at root.
func findModules(root *eval.Module, calls []addr.Call) ([]*eval.Module, error) {
	modules := []*eval.Module{root}
	for _, step := range calls {
		var children []*eval.Module
		for _, module := range modules {
			call := module.Call(step.Name)
			if call == nil {
				message := module.Address.Join("module."+step.Name) + " is not declared."
				return nil, newErrorWithSuggestion(message, step.Name, module.Config().Calls.Names())
			}
			if !module.Tree.Children[step.Name].IsUsable() {
				return nil, fmt.Errorf("%s could not be loaded; run `willapply check` for the reason", call.Address())
			}
			children = append(children, selectInstances(call.Expand(), step.Key)...)
		}
		if len(children) == 0 {
			return nil, fmt.Errorf("instance module.%s%s does not exist", step.Name, step.Key)
		}
		modules = children
	}
	return modules, nil
}

// selectInstances returns the instance with key. It returns all instances if key is empty or the keys are unknown.
func selectInstances[T eval.Object](expansion *eval.Expansion[T], key addr.Key) []T {
	if instance, ok := expansion.Get(key); ok {
		return []T{instance}
	}
	if key == "" || !expansion.IsKnown {
		return expansion.Instances
	}
	return nil
}

// newErrorWithSuggestion returns an error with message, followed by any of candidates that is similar to name.
func newErrorWithSuggestion(message, name string, candidates iter.Seq[string]) error {
	return errors.New(strings.TrimSpace(message + " " + textfmt.FormatSuggestion(name, candidates)))
}

// findTargets resolves traversal, an address relative to module, to a variable, a local value,
// an output, or an argument of each selected resource instance.
func findTargets(module *eval.Module, traversal hcl.Traversal) ([]explainTarget, error) {
	if len(traversal) == 0 {
		return nil, errors.New("add the name of an argument, an output, var.NAME or local.NAME to the module's address")
	}
	address := module.Address.Join(formatTraversal(traversal))
	name := traversal.RootName()
	path := eval.NewPath(traversal[1:])
	if name == "output" && len(path) > 0 {
		name, _ = path[0].AsString()
		path = path[1:]
	}
	declarations := module.Config()
	ref, err := addr.ParseRef(traversal)
	isValidRef := err == nil
	switch {
	case isValidRef && ref.Kind == addr.VariableRef && declarations.Variables.Get(ref.Name) != nil,
		isValidRef && ref.Kind == addr.LocalRef && declarations.Locals.Get(ref.Name) != nil:
		reference := module.Scope().NewScopedExpr(&hclsyntax.ScopeTraversalExpr{Traversal: traversal})
		return []explainTarget{{address: address, expr: reference}}, nil
	case isValidRef && module.Resource(ref.Resource) != nil:
		return findArguments(module.Resource(ref.Resource), ref.Rest)
	case declarations.Outputs.Get(name) != nil:
		value := module.Scope().NewScopedExpr(declarations.Outputs.Get(name).Value).Select(path...)
		return []explainTarget{{address: address, expr: value, isDefinition: true}}, nil
	case declarations.Variables.Get(name) != nil && module.Parent != nil:
		// name is an argument of the module block.
		return findTargets(module, slices.Concat(newVariableTraversal(name), traversal[1:]))
	}
	requested := formatTraversal(traversal[:len(traversal)-len(ref.Rest)])
	message := module.Address.Join(requested) + " is not declared."
	return nil, newErrorWithSuggestion(message, requested, slices.Values(listDeclaredAddresses(declarations)))
}

func formatTraversal(traversal hcl.Traversal) string {
	return traversal.RootName() + eval.NewPath(traversal[1:]).String()
}

// newVariableTraversal returns the traversal var.name.
func newVariableTraversal(name string) hcl.Traversal {
	return hcl.Traversal{hcl.TraverseRoot{Name: "var"}, hcl.TraverseAttr{Name: name}}
}

// listDeclaredAddresses returns the addresses of the variables, local values and resources of module.
func listDeclaredAddresses(module *config.Module) (addresses []string) {
	for _, variable := range module.Variables.All() {
		addresses = append(addresses, "var."+variable.Name)
	}
	for _, local := range module.Locals.All() {
		addresses = append(addresses, "local."+local.Name)
	}
	for _, resource := range module.Resources.All() {
		addresses = append(addresses, resource.String())
	}
	return addresses
}

// findArguments resolves traversal, an optional instance key followed by an argument path, in resource.
func findArguments(resource *eval.Resource, traversal hcl.Traversal) (targets []explainTarget, err error) {
	key, argumentTraversal := addr.SplitKey(traversal)
	path := eval.NewPath(argumentTraversal)
	suffix := path.String()
	instances := selectInstances(resource.Expand(), key)
	repetition := resource.RepetitionExpr()
	switch {
	case repetition.Expr != nil && (suffix == ".count" || suffix == ".for_each"):
		return []explainTarget{{address: resource.Address() + suffix, expr: repetition, isDefinition: true}}, nil
	case len(instances) == 0:
		return nil, fmt.Errorf("instance %s%s does not exist; run `willapply why %[1]s.count`, "+
			"or .for_each, for the reason", resource.Address(), key)
	case len(path) == 0:
		return nil, fmt.Errorf("add the name of an argument to %s", resource.Address())
	}
	for _, instance := range instances {
		argument, innerPath := instance.FindArgAt(path)
		if argument == nil {
			return nil, newUnsetArgumentError(instance, path)
		}
		targets = append(targets, explainTarget{
			address:      instance.Address() + suffix,
			expr:         argument.Select(innerPath...),
			isDefinition: true,
		})
	}
	return targets, nil
}

func newUnsetArgumentError(instance *eval.Instance, path eval.Path) error {
	var setKeys []string
	instance.Walk(func(block *eval.Block) {
		for _, argument := range block.ListArgs() {
			setKeys = append(setKeys, string(argument.Key()))
		}
	})
	name := strings.TrimPrefix(path.String(), ".")
	message := fmt.Sprintf("%s does not set %s, so the provider determines the value.", instance.Address(), name)
	return newErrorWithSuggestion(message, name, slices.Values(setKeys))
}
