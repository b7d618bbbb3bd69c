package change

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/addr"
	"willapply/internal/config"
	"willapply/internal/eval"
	"willapply/internal/provenance"
	"willapply/internal/schema"
)

// inferAction sets c.Action without a plan. A value that cannot be evaluated offline is assumed to be unchanged.
func (s *Set) inferAction(c *Change) {
	instance := c.Instance
	switch {
	case c.Resource.Kind == schema.Data:
		if provenance.IsDeferred(instance) {
			c.Action = Read
		}
	case c.Resource.Kind != schema.Managed, c.Object == nil && (instance.IsImported() || s.mayMatchObject(c)):
		c.Action = NoOp
	case c.Object == nil:
		c.Action = Create
	case c.Object.Tainted || s.isReplacementTriggered(instance):
		c.Action = Replace
	default:
		c.applyDifferences(c.listDifferences())
	}
	if c.Action == Replace && instance.Resource.Config.SkipsDestroy {
		c.Action = Create // the prior object is forgotten
	}
}

// isReplacementTriggered reports whether any reference in the replace_triggered_by of instance changes.
func (s *Set) isReplacementTriggered(instance *eval.Instance) bool {
	isTriggered := false
	visitor := config.Visitor{OnReference: func(traversal hcl.Traversal) {
		if s.isTriggerChanged(instance.Resource.Module, traversal) {
			isTriggered = true
		}
	}}
	visitor.VisitExprs(instance.Resource.Config.ReplaceTriggeredBy...)
	return isTriggered
}

// isTriggerChanged reports whether trigger, a reference in module to a resource, an instance or an attribute,
// is updated or replaced.
func (s *Set) isTriggerChanged(module *eval.Module, trigger hcl.Traversal) bool {
	ref, err := addr.ParseRef(trigger)
	resource := module.Resource(ref.Resource)
	if err != nil || resource == nil {
		return false
	}
	key, attributePath := addr.SplitKey(ref.Rest)
	isChanged := false
	for _, instance := range resource.Expand().Instances {
		c := s.LookupChange(instance)
		if key != "" && key != instance.Key {
			continue
		}
		matchesField := len(attributePath) == 0 || eval.NewPath(attributePath).String() == "."+string(c.Field)
		if c.Action == Replace || c.Action == Update && matchesField {
			isChanged = true
		}
	}
	return isChanged
}

// applyDifferences sets the action that differences cause, and the field that explains the action.
func (c *Change) applyDifferences(differences []difference) {
	if len(differences) == 0 {
		return
	}
	decisive := slices.MaxFunc(differences, func(a, b difference) int { return cmp.Compare(a.effect, b.effect) })
	c.Action = Update
	if decisive.effect == replaces {
		c.Action = Replace
	}
	c.MayReplace = decisive.effect == mayReplace
	c.Field = decisive.key
	c.Arg = decisive.arg
	c.HasInPlaceChange = slices.ContainsFunc(differences, func(d difference) bool {
		return !d.isUncertain && d.effect != replaces
	})
}
