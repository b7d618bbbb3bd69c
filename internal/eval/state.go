package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/schema"
)

// PriorState describes the existing objects to the evaluator.
type PriorState interface {
	// PlannedAction returns the action that a plan would take for the instance.
	PlannedAction(*Instance) PlannedAction
	// LookupAttribute returns the recorded attribute name of an object that is not replaced, converted to ty.
	LookupAttribute(i *Instance, name string, ty cty.Type) (cty.Value, bool)
}

// PlannedAction is the action that a plan takes for an instance.
type PlannedAction uint8

// The planned actions. A replacement counts as Created.
const (
	Created PlannedAction = iota
	MayBeCreated
	Updated
	Unchanged
)

// PlannedAction returns the action for the instance. It is Created if there is no prior state.
func (i *Instance) PlannedAction() PlannedAction {
	priorState := i.evaluator().PriorState
	if priorState == nil || i.Resource.Config.Kind == schema.Provider {
		return Created
	}
	return priorState.PlannedAction(i)
}

// mayExist reports whether the instance may have an existing object that is not replaced.
func (i *Instance) mayExist() bool { return i.evaluator().MayExist || i.PlannedAction() != Created }

// MayHaveDrifted reports whether ignore_changes may keep the attribute name different from its argument.
func (i *Instance) MayHaveDrifted(name string) bool {
	resource := i.Resource.Config
	isIgnored := resource.IgnoreAllChanges || slices.ContainsFunc(resource.IgnoreChanges, func(t hcl.Traversal) bool {
		return t.RootName() == name
	})
	return isIgnored && i.mayExist()
}

// IgnoresKey reports whether ignore_changes covers the field at key or a part of its value.
func (i *Instance) IgnoresKey(key schema.Key) bool {
	resource := i.Resource.Config
	return resource.IgnoreAllChanges || slices.ContainsFunc(resource.IgnoreChanges, func(t hcl.Traversal) bool {
		ignoredKey := schema.Key(t.RootName())
		for _, step := range NewPath(t) {
			if name, _ := step.AsString(); step.Key.Type() == cty.String {
				ignoredKey = ignoredKey.Child(name)
			}
		}
		return key.IsWithin(ignoredKey) || ignoredKey.IsWithin(key) && i.FindArg(key) != nil
	})
}

// resolveFromState returns the recorded attribute name if value is unknown and the configuration does not determine
// the attribute. Otherwise it returns value.
func (i *Instance) resolveFromState(name string, value cty.Value) cty.Value {
	priorState := i.evaluator().PriorState
	if priorState == nil || value.IsKnown() {
		return value
	}
	if arg := i.Arg(name); arg != nil && !i.MayHaveDrifted(name) && !arg.Value.IsNull() {
		return value
	}
	ty := value.Type()
	if containsOpenObject(ty) {
		ty = cty.DynamicPseudoType
	}
	if recorded, ok := priorState.LookupAttribute(i, name, ty); ok {
		return recorded.WithSameMarks(value)
	}
	return value
}
