package addr

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// Call is one module.NAME[KEY] step of an address.
type Call struct {
	Name string
	Key  Key
}

// Target is the address of a module call, a resource, or an instance of either.
type Target struct {
	Calls    []Call
	Resource Resource // zero for a module address
	Key      Key      // the instance key of Resource
}

// IsModule reports whether t is a module address.
func (t Target) IsModule() bool { return t.Resource == Resource{} }

// HasInstanceKey reports whether the last step of t has an instance key.
func (t Target) HasInstanceKey() bool {
	if t.IsModule() {
		return t.Calls[len(t.Calls)-1].Key != ""
	}
	return t.Key != ""
}

// Module returns the module part of t.
func (t Target) Module() Module {
	var module Module
	for _, call := range t.Calls {
		module = module.Child(call.Name, call.Key)
	}
	return module
}

// BlockAddress returns t without module and resource instance keys.
func (t Target) BlockAddress() string {
	var module Module
	for _, call := range t.Calls {
		module = module.Child(call.Name, "")
	}
	if t.IsModule() {
		return string(module)
	}
	return module.Join(t.Resource.String())
}

func (t Target) String() string {
	if t.IsModule() {
		return string(t.Module())
	}
	return t.Module().Join(t.Resource.String() + string(t.Key))
}

// ParseTarget parses traversal as an address. It returns false if any step is not part of the address.
func ParseTarget(traversal hcl.Traversal) (Target, bool) {
	calls, rest := SplitCalls(traversal)
	target := Target{Calls: calls}
	if len(rest) == 0 {
		return target, true
	}
	ref, err := ParseRef(rest)
	if err != nil || ref.Kind != ResourceRef {
		return target, false
	}
	target.Resource = ref.Resource
	target.Key, rest = SplitKey(ref.Rest)
	return target, len(rest) == 0
}

// ParseTargetString parses address as ParseTarget does. It also returns false for a syntax error.
func ParseTargetString(address string) (Target, bool) {
	traversal, diags := hclsyntax.ParseTraversalAbs([]byte(address), "", hcl.InitialPos)
	if diags.HasErrors() {
		return Target{}, false
	}
	return ParseTarget(traversal)
}

// SplitCalls splits traversal into its leading module steps and the rest, which is an absolute traversal or empty.
func SplitCalls(traversal hcl.Traversal) (calls []Call, rest hcl.Traversal) {
	rest = traversal
	for len(rest) > 0 && rest.RootName() == "module" {
		name, hasName := getAttributeName(rest, 1)
		if !hasName {
			break
		}
		key, afterCall := SplitKey(rest[2:])
		if len(afterCall) == 0 {
			return append(calls, Call{Name: name, Key: key}), nil
		}
		rootName, isAttribute := getAttributeName(afterCall, 0)
		if !isAttribute {
			break
		}
		calls = append(calls, Call{Name: name, Key: key})
		root := hcl.TraverseRoot{Name: rootName, SrcRange: afterCall[0].SourceRange()}
		rest = append(hcl.Traversal{root}, afterCall[1:]...)
	}
	return calls, rest
}

// SplitKey splits a relative traversal into its leading instance key, which may be empty, and the remaining steps.
func SplitKey(traversal hcl.Traversal) (Key, hcl.Traversal) {
	if len(traversal) == 0 {
		return "", traversal
	}
	step, isIndex := traversal[0].(hcl.TraverseIndex)
	switch {
	case !isIndex || step.Key.IsNull():
	case step.Key.Type() == cty.String:
		return StringKey(step.Key.AsString()), traversal[1:]
	case step.Key.Type() == cty.Number:
		index, _ := step.Key.AsBigFloat().Int64()
		return IntKey(int(index)), traversal[1:]
	}
	return "", traversal
}
