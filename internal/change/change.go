// Package change determines the action that a run performs on each object. It takes the action from a plan if
// one is available, and otherwise infers the action by comparing the configuration with the state.
package change

import (
	"slices"

	"willapply/internal/addr"
	"willapply/internal/eval"
	"willapply/internal/plan"
	"willapply/internal/schema"
	"willapply/internal/state"
)

// Action is the operation that a run performs on an object.
type Action uint8

// The actions that a plan can contain.
const (
	NoOp Action = iota
	Create
	Read // a data source read that is deferred until apply
	Update
	Replace
	Delete
	Forget // removal from the state without destroying the remote object
)

// actionsByName maps plan.Change.Actions to an Action. Any other value is NoOp.
var actionsByName = map[string]Action{
	"create":        Create,
	"read":          Read,
	"update":        Update,
	"delete":        Delete,
	"forget":        Forget,
	"delete,create": Replace,
	"create,delete": Replace,
	"forget,create": Create,
	"create,forget": Create,
}

// Change is the planned or inferred action on one object.
type Change struct {
	addr.Target
	Deposed string // the deposed key, or empty for the current object
	Action  Action
	// IsPlanned is true if Action comes from a plan. An inferred Action can differ from the provider's decision.
	IsPlanned bool
	// MayReplace is true for an inferred Update that the provider may plan as a replacement.
	MayReplace bool
	// HasInPlaceChange is true for an inferred Update or Replace with a difference that may be applied in place.
	// The object is then updated even if no predicted replacement occurs.
	HasInPlaceChange bool
	// CreateBeforeDestroy is true for a planned replacement that creates the new object first.
	CreateBeforeDestroy bool

	// Instance is nil for an object that is no longer in the configuration.
	Instance *eval.Instance
	// Object is nil for an instance that is not in the state.
	Object *state.Object
	// Field is the attribute that forces a replacement, or else the first attribute that differs.
	Field schema.Key
	// Arg is the argument that sets Field. It is nil if Field is a nested block or is omitted.
	Arg *eval.Arg

	behaviors Behaviors
}

// Destroys reports whether c destroys the existing object.
func (c *Change) Destroys() bool { return c.Action == Delete || c.Action == Replace }

// IsCertain reports whether Action is certain. An Update, Replace or Read is certain only if it is planned
// or the object is tainted.
func (c *Change) IsCertain() bool {
	requiresPlan := c.Action == Update || c.Action == Replace || c.Action == Read
	isTainted := c.Object != nil && c.Object.Tainted
	return c.IsPlanned || !requiresPlan || isTainted
}

// Differs reports whether the argument or block at key, or a field inside it, certainly differs from the state.
// An omitted block or primitive argument differs only if the recorded behavior shows that the provider did not fill
// it in. Differs is false under ignore_changes, and unless c has both an instance and an object.
func (c *Change) Differs(key schema.Key) bool {
	if c.Instance == nil || c.Object == nil || c.IsPlanned && c.Action == NoOp {
		return false
	}
	return slices.ContainsFunc(c.listDifferences(), func(d difference) bool {
		return !d.isUncertain && (d.key.IsWithin(key) || c.isRemovedWithBlock(d, key))
	})
}

// isRemovedWithBlock reports whether d is the removal of a block in which the state sets the argument key.
func (c *Change) isRemovedWithBlock(d difference, key schema.Key) bool {
	return key.IsWithin(d.key) && c.Instance.FindArg(key) == nil && !c.Instance.IgnoresKey(key) &&
		!containsOnlyZeros(c.Object.Attributes.Lookup(key)) && !hasFlag(c.Instance.Fields.Lookup(key), schema.Computed)
}

func (c *Change) listDifferences() []difference {
	return comparison{instance: c.Instance, object: c.Object, behavior: c.findBehavior()}.listDifferences()
}

// findBehavior returns the recorded behavior of the instance's resource type, or nil.
func (c *Change) findBehavior() *schema.Behavior {
	if c.behaviors == nil {
		return nil
	}
	return c.behaviors.Behavior(c.Instance.Resource.Provider, c.Resource.Type)
}

// setPlannedAction copies the action and the cause of a replacement from planned.
func (c *Change) setPlannedAction(planned plan.Change) {
	c.IsPlanned = true
	c.Action = actionsByName[planned.Actions]
	c.CreateBeforeDestroy = planned.Actions == "create,delete"
	if len(planned.ReplacePaths) > 0 && c.Instance != nil {
		c.Field = planned.ReplacePaths[0]
		c.Arg = c.Instance.FindArg(c.Field)
	}
}
