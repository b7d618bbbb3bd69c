package eval

import (
	"path/filepath"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/addr"
	"willapply/internal/eval/funcs"
)

// evalReference evaluates only the part of the referenced object that traversal selects. An invalid or undeclared
// reference is unknown, because the reference check reports it.
func (s *Scope) evalReference(traversal hcl.Traversal) (cty.Value, hcl.Diagnostics) {
	rootName := traversal.RootName()
	if binding, ok := s.LookupBinding(rootName); ok {
		return traverseValue(binding.buildValue(rootName), traversal[1:])
	}
	ref, err := addr.ParseRef(traversal)
	if err != nil {
		return unknown, nil //nolint:nilerr // the reference check reports err
	}
	value := unknown
	switch ref.Kind {
	case addr.VariableRef:
		value = s.Module.Variable(ref.Name)
	case addr.LocalRef:
		value = s.Module.Local(ref.Name)
	case addr.PathRef, addr.EngineRef:
		value = s.Module.evalBuiltinValue(rootName, ref.Name)
	case addr.SelfRef:
		if s.self != nil {
			return traverseObject(s.self, ref.Rest)
		}
	case addr.ResourceRef:
		_, startsWithAttribute := getFirstAttributeName(ref.Rest)
		resource := s.Module.Resource(ref.Resource)
		if resource != nil && (!resource.IsKeyed() || !startsWithAttribute) {
			return resource.evalTraversal(ref.Rest)
		}
	case addr.CallRef:
		if call := s.Module.Call(ref.Name); call != nil {
			return call.evalTraversal(ref.Rest)
		}
	}
	return traverseValue(value, ref.Rest)
}

// evalBuiltinValue returns the attribute name of the path, terraform or tofu object.
func (m *Module) evalBuiltinValue(rootName, name string) cty.Value {
	switch rootName + "." + name {
	case "path.module":
		return cty.StringVal(m.Tree.Module.Dir)
	case "path.root":
		return cty.StringVal(".")
	case "path.cwd":
		return cty.StringVal(filepath.ToSlash(m.ev.Files.RootDirectory))
	case "terraform.workspace", "tofu.workspace":
		m.ev.ReadWorkspace = true
		if m.ev.Workspace == "" {
			return cty.UnknownVal(cty.String).RefineNotNull()
		}
		return cty.StringVal(m.ev.Workspace)
	case "terraform.applying", "tofu.applying":
		return cty.UnknownVal(cty.Bool).RefineNotNull().Mark(funcs.Ephemeral)
	}
	return unknown
}

// Object is an instance of a resource or of a module.
type Object interface {
	// Value returns the entire object.
	Value() cty.Value
	// Attribute returns the attribute or output name, or unknown if it does not exist.
	Attribute(name string) cty.Value
	// isUndeclared reports whether the evaluator must report a reference to the attribute name as an error.
	isUndeclared(name string) bool
}

func (m *Module) isUndeclared(name string) bool {
	return m.Tree.IsUsable() && m.config.Outputs.Get(name) == nil
}

// isUndeclared is always false: the reference check reports unknown attributes, and considers the provider version.
func (*Instance) isUndeclared(string) bool { return false }

// getFirstAttributeName returns the name in the first of steps, if that step is an attribute access.
func getFirstAttributeName(steps hcl.Traversal) (string, bool) {
	if len(steps) == 0 {
		return "", false
	}
	step, ok := steps[0].(hcl.TraverseAttr)
	return step.Name, ok
}

// traverseObject applies steps to object. If steps selects an attribute, no other attribute is evaluated.
func traverseObject(object Object, steps hcl.Traversal) (cty.Value, hcl.Diagnostics) {
	if name, ok := getFirstAttributeName(steps); ok && !object.isUndeclared(name) {
		return traverseValue(object.Attribute(name), steps[1:])
	}
	return traverseValue(object.Value(), steps)
}

// traverseValue applies steps to value. An unlisted attribute of an open object is unknown.
func traverseValue(value cty.Value, steps hcl.Traversal) (cty.Value, hcl.Diagnostics) {
	for i, step := range steps {
		next, diags := step.TraversalStep(value)
		if diags.HasErrors() {
			if name, _ := NewPath(steps[i:])[0].AsString(); mayHaveAttribute(value, name) {
				return unknown.WithSameMarks(value), nil
			}
			return unknown, diags
		}
		value = next
	}
	return value, nil
}
