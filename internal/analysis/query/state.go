package query

import (
	"slices"
	"strings"

	"willapply/internal/change"
	"willapply/internal/schema"
)

// IsNew reports whether the apply creates or replaces the object. It assumes that an unread state is empty.
func (o Object) IsNew() bool {
	if o.block == nil {
		return false
	}
	instance := o.block.Instance
	if !isManaged(instance) {
		return true
	}
	if instance.IsImported() {
		return false
	}
	if o.runner.Changes == nil {
		return true
	}
	planned := o.runner.Changes.LookupChange(instance)
	return planned.Object == nil || planned.Action == change.Replace
}

// IsAdded reports whether the apply is certain to create the object without replacing a prior object.
func (o Object) IsAdded() bool {
	changes := o.runner.Changes
	return o.IsNew() && o.IsCertain() && (changes == nil || changes.LookupChange(o.block.Instance).Object == nil)
}

// WillBeCreated restricts a finding to a new object. The finding is dropped if the object exists,
// and becomes a warning if a state was not read.
func (o Object) WillBeCreated() Condition {
	// The absent value makes listInstancesAssumedNew return the object's instance.
	return NewCondition(o.block != nil, Value{runner: o.runner, block: o.block, isAbsent: true})
}

// IsCertain reports whether the object's instance exists regardless of unknown values.
func (o Object) IsCertain() bool { return o.block.Instance.Condition == "" }

// IsStateRead returns false if an object that appears to be new may exist in a state that was not read.
func (o Object) IsStateRead() bool { return o.runner.UnreadState == "" }

// FindInState searches the state for a managed object of one of types whose attribute at key equals value.
// isDestroyed reports whether the apply destroys or replaces the first match.
func (o Object) FindInState(value string, key schema.Key, types ...string) (found, isDestroyed bool) {
	return o.FindInStateFunc(func(recorded string) bool { return recorded == value }, key, types...)
}

// FindInStateFunc is like FindInState, but selects the first object whose attribute satisfies matches.
func (o Object) FindInStateFunc(matches func(string) bool, key schema.Key, types ...string) (found, isDestroyed bool) {
	for _, c := range o.runner.ListChanges() {
		if c.Object == nil || c.Resource.Kind != schema.Managed || !slices.Contains(types, c.Resource.Type) {
			continue
		}
		if recorded, _ := c.Object.Attributes.LookupString(key); matches(recorded) {
			return true, c.Destroys()
		}
	}
	return false, false
}

// Destroys reports whether the apply destroys or replaces any object of one of types.
func (o Object) Destroys(types ...string) bool {
	return slices.ContainsFunc(o.runner.ListChanges(), func(c *change.Change) bool {
		return c.Destroys() && slices.Contains(types, c.Resource.Type)
	})
}

// findUpdate returns the change of the object's instance if that change is certain not to create or replace it.
func (o Object) findUpdate() *change.Change {
	if o.runner.Changes == nil {
		return nil
	}
	planned := o.runner.Changes.LookupChange(o.block.Instance)
	if planned.Action != change.Update || planned.MayReplace || planned.Object == nil {
		return nil
	}
	return planned
}

// lookupPriorValue returns the primitive value at key in the state of an updated object, or an unknown value.
// The result may be a secret, and must not appear in a message.
func (o Object) lookupPriorValue(key schema.Key) Value {
	recorded := ""
	if update := o.findUpdate(); update != nil {
		recorded, _ = update.Object.Attributes.LookupString(key)
	}
	return o.NewLiteral(recorded)
}

// hasPriorValue reports whether the state of an updated object has a value at key that is not zero or empty.
func (o Object) hasPriorValue(key schema.Key) bool {
	recorded := strings.Join(strings.Fields(string(o.findUpdate().Object.Attributes.Lookup(key))), "")
	return !slices.Contains([]string{"", "null", `""`, "0", "false", "[]", "{}"}, recorded)
}
