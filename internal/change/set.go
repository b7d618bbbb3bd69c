package change

import (
	"encoding/json"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"willapply/internal/addr"
	"willapply/internal/config"
	"willapply/internal/eval"
	"willapply/internal/eval/funcs"
	"willapply/internal/limit"
	"willapply/internal/plan"
	"willapply/internal/schema"
	"willapply/internal/state"
)

// Behaviors provides the recorded behavior of providers.
type Behaviors interface {
	// Behavior returns nil if nothing is recorded for the managed resource type.
	Behavior(provider addr.Provider, typeName string) *schema.Behavior
}

// Set computes the changes of one run on demand. It implements eval.PriorState.
type Set struct {
	// Behaviors refines inferred actions. It may be nil, and must be set before the first change is computed.
	Behaviors Behaviors

	tree    *config.Tree
	objects []*state.Object // with moves applied
	hasPlan bool

	// The keys of these maps are results of formatObjectKey.
	objectsByKey   map[string]*state.Object
	plannedChanges map[string]plan.Change
	isRefreshed    map[string]bool // true for the objects in the plan's prior state

	// isInState is true for a resource that has an object in any module.
	isInState map[addr.Resource]bool

	changesByInstance map[*eval.Instance]*Change
	changes           []*Change // the cached result of ListChanges
}

// New returns the changes from objects, the prior state, to the configuration in tree. savedPlan may be nil.
func New(tree *config.Tree, objects []*state.Object, savedPlan *plan.Plan) *Set {
	s := &Set{
		tree:              tree,
		objects:           applyMoves(tree, objects),
		hasPlan:           savedPlan != nil,
		objectsByKey:      make(map[string]*state.Object, len(objects)),
		plannedChanges:    map[string]plan.Change{},
		isRefreshed:       map[string]bool{},
		isInState:         map[addr.Resource]bool{},
		changesByInstance: map[*eval.Instance]*Change{},
	}
	for _, object := range s.objects {
		s.objectsByKey[formatObjectKey(object.Target, object.Deposed)] = object
		s.isInState[object.Resource] = true
	}
	if savedPlan != nil {
		s.addPlan(savedPlan)
	}
	return s
}

// addPlan indexes the changes of savedPlan and merges its refreshed objects into the prior state.
func (s *Set) addPlan(savedPlan *plan.Plan) {
	for _, planned := range savedPlan.Changes {
		s.plannedChanges[formatObjectKey(planned.Target, planned.Deposed)] = planned
	}
	for _, refreshed := range savedPlan.Prior {
		key := formatObjectKey(refreshed.Target, refreshed.Deposed)
		s.isRefreshed[key] = true
		if object := s.objectsByKey[key]; object != nil {
			object.Attributes = refreshed.Attributes
			continue
		}
		s.objectsByKey[key] = refreshed
		s.isInState[refreshed.Resource] = true
		s.objects = append(s.objects, refreshed)
	}
}

// formatObjectKey returns a map key for an object. For a current object the key equals the instance address.
func formatObjectKey(target addr.Target, deposedKey string) string {
	return target.String() + deposedKey
}

// HasPlan reports whether the changes come from a plan.
func (s *Set) HasPlan() bool { return s.hasPlan }

// LookupChange returns the change of instance, computing it on the first call.
func (s *Set) LookupChange(instance *eval.Instance) *Change {
	if cached := s.changesByInstance[instance]; cached != nil {
		return cached
	}
	c := &Change{Instance: instance, Target: instance.Target(), Object: s.objectsByKey[instance.Address()]}
	c.behaviors = s.Behaviors
	// Caching c before inference ends the recursion in a dependency cycle, where the inner lookup sees NoOp.
	s.changesByInstance[instance] = c
	planned, isPlanned := s.plannedChanges[instance.Address()]
	switch {
	case isPlanned:
		c.setPlannedAction(planned)
	case s.hasPlan && instance.Condition == "":
		c.IsPlanned = true
	default:
		s.inferAction(c)
	}
	return c
}

// ListChanges returns the changes of the configured instances, followed by the changes of the managed objects
// that no instance matches. It caches the result of the first call.
func (s *Set) ListChanges(evaluator *eval.Evaluator) []*Change {
	if s.changes != nil {
		return s.changes
	}
	hasInstance := map[*state.Object]bool{}
	for instance := range evaluator.Root.Instances() {
		c := s.LookupChange(instance)
		s.changes = append(s.changes, c)
		hasInstance[c.Object] = true
	}
	for _, object := range s.objects {
		if !hasInstance[object] && object.Resource.Kind == schema.Managed {
			s.changes = append(s.changes, s.computeOrphanChange(evaluator.Root, object))
		}
	}
	return s.changes
}

// computeOrphanChange returns the change of an object that matches no instance in root.
func (s *Set) computeOrphanChange(root *eval.Module, object *state.Object) *Change {
	c := &Change{Target: object.Target, Deposed: object.Deposed, Object: object, IsPlanned: s.hasPlan}
	planned, isPlanned := s.plannedChanges[formatObjectKey(object.Target, object.Deposed)]
	switch {
	case isPlanned:
		c.setPlannedAction(planned)
	case s.hasPlan, object.Deposed == "" && !isCertainOrphan(root, object.Target):
		c.Action = NoOp
	case isForgotten(s.tree, object):
		c.Action = Forget
	default:
		c.Action = Delete
	}
	return c
}

// isCertainOrphan reports whether target, which matches no evaluated instance, is absent from the configuration.
// It returns false if an unknown count or for_each, or a module that could not be loaded, may declare target.
func isCertainOrphan(module *eval.Module, target addr.Target) bool {
	for _, step := range target.Calls {
		call := module.Call(step.Name)
		if call == nil {
			return true
		}
		child, exists := call.Expand().Get(step.Key)
		if !exists {
			return call.Expand().IsKnown
		}
		if !child.Tree.IsUsable() {
			return false
		}
		module = child
	}
	resource := module.Resource(target.Resource)
	return resource == nil || resource.Expand().IsKnown
}

// PlannedAction implements eval.PriorState.
func (s *Set) PlannedAction(instance *eval.Instance) eval.PlannedAction {
	c := s.LookupChange(instance)
	switch {
	case s.mayMatchObject(c), c.MayReplace, c.Action == Replace && !c.IsCertain():
		return eval.MayBeCreated
	case c.Action == Create || c.Action == Replace || c.Action == Read:
		return eval.Created
	case c.Action == Update:
		return eval.Updated
	}
	return eval.Unchanged
}

// mayMatchObject reports whether c.Instance has no object at its address but may correspond to one in the state,
// because the instance is conditional on an unknown count or for_each.
func (s *Set) mayMatchObject(c *Change) bool {
	return c.Object == nil && c.Instance.Condition != "" && s.isInState[c.Resource]
}

// LookupAttribute implements eval.PriorState. It returns false for an object that may be created or replaced,
// and for a data source that no plan has refreshed, because its value in the state may be stale.
func (s *Set) LookupAttribute(instance *eval.Instance, name string, valueType cty.Type) (cty.Value, bool) {
	c := s.LookupChange(instance)
	action := s.PlannedAction(instance)
	if c.Object == nil || action == eval.Created || action == eval.MayBeCreated {
		return cty.NilVal, false
	}
	if c.Resource.Kind != schema.Managed && !s.isRefreshed[instance.Address()] {
		return cty.NilVal, false
	}
	value, ok := DecodeValue(c.Object.Attributes()[name], valueType)
	if !ok {
		return cty.NilVal, false
	}
	return value.Mark(funcs.FromState), true
}

// DecodeValue decodes encoded as valueType, or as its implied type if valueType contains a dynamic type.
// It returns false if encoded is invalid, does not conform to the type, or exceeds the JSON limits.
func DecodeValue(encoded json.RawMessage, valueType cty.Type) (cty.Value, bool) {
	if limit.CheckJSON(encoded, "") != nil {
		return cty.NilVal, false
	}
	if valueType.HasDynamicTypes() {
		impliedType, err := ctyjson.ImpliedType(encoded)
		if err != nil {
			return cty.NilVal, false
		}
		valueType = impliedType
	}
	value, err := ctyjson.Unmarshal(encoded, valueType)
	return value, err == nil
}
