package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/addr"
	"willapply/internal/config"
)

// Expansion contains the instances of a resource or a module call.
type Expansion[T Object] struct {
	// If IsKnown is false, Instances has one placeholder with the key addr.AnyKey, or none after an error.
	Instances []T
	IsKnown   bool

	forEachKeys []string // parallel to Instances
	byKey       map[addr.Key]T
}

// Get returns the instance with the given key.
func (x *Expansion[T]) Get(key addr.Key) (T, bool) {
	instance, ok := x.byKey[key]
	return instance, ok
}

// repeatableBlock implements count, for_each and enabled for resources and module calls.
type repeatableBlock[T Object] struct {
	module      *Module
	repetition  config.Repetition
	name        string
	declRange   hcl.Range
	newInstance func(key addr.Key, scope *Scope, condition string) T

	expansion memo[*Expansion[T]]
	value     memo[cty.Value]
}

// Address returns the absolute address of the block, without an instance key.
func (r *repeatableBlock[T]) Address() string { return r.module.Address.Join(r.name) }

// RepetitionExpr returns the count, for_each or enabled argument. Its Expr is nil if the block has none.
func (r *repeatableBlock[T]) RepetitionExpr() ScopedExpr {
	return r.module.scope.NewScopedExpr(r.repetition.Expr())
}

// repetitionRange returns the range of the repetition argument, or of the block header if there is none.
func (r *repeatableBlock[T]) repetitionRange() hcl.Range {
	if expr := r.repetition.Expr(); expr != nil {
		return expr.Range()
	}
	return r.declRange
}

// IsKeyed reports whether a reference must select an instance by key.
func (r *repeatableBlock[T]) IsKeyed() bool { return r.repetition.IsKeyed() }

// newLoop returns the loop that binds count or each in the block's instances.
func (r *repeatableBlock[T]) newLoop() *loop {
	instanceLoop := &loop{collection: r.RepetitionExpr()}
	switch {
	case r.repetition.Count != nil:
		instanceLoop.iteratorName = "count"
	case r.repetition.ForEach != nil:
		instanceLoop.iteratorName = "each"
	}
	return instanceLoop
}

// Expand returns the instances of the block.
func (r *repeatableBlock[T]) Expand() *Expansion[T] {
	return r.expansion.getOrCompute(r.module.ev, r.declRange, &Expansion[T]{}, r.computeExpansion)
}

func (r *repeatableBlock[T]) computeExpansion() *Expansion[T] {
	var elements []Element
	var isKnown bool
	if !r.module.ev.exceedsInstanceLimit() {
		elements, isKnown = r.module.scope.evalRepetition(r.repetition, r.name)
	}
	if !r.module.ev.reserveInstances(len(elements), r.repetitionRange()) {
		return &Expansion[T]{}
	}
	expansion := &Expansion[T]{IsKnown: isKnown, byKey: make(map[addr.Key]T, len(elements))}
	instanceLoop := r.newLoop()
	for _, element := range elements {
		keyString, _ := element.AsString()
		var key addr.Key
		switch {
		case r.repetition.Count != nil:
			key = addr.Key("[" + keyString + "]")
		case r.repetition.ForEach != nil:
			key = addr.StringKey(keyString)
			expansion.forEachKeys = append(expansion.forEachKeys, keyString)
		}
		condition := r.module.Condition
		if !isKnown {
			key = addr.AnyKey
			condition = r.Address() + " has any instances"
		}
		instance := r.newInstance(key, r.module.scope.newChild(instanceLoop, element), condition)
		expansion.Instances = append(expansion.Instances, instance)
		expansion.byKey[key] = instance
	}
	return expansion
}

// Value returns the value of a reference to the block: a tuple with count, an object with for_each, and otherwise
// the single instance, or null if it is disabled.
func (r *repeatableBlock[T]) Value() cty.Value {
	return r.value.getOrCompute(r.module.ev, r.declRange, unknown, func() cty.Value {
		expansion := r.Expand()
		if !expansion.IsKnown {
			return unknown
		}
		values := make([]cty.Value, len(expansion.Instances))
		valuesByKey := make(map[string]cty.Value, len(expansion.forEachKeys))
		for i, instance := range expansion.Instances {
			values[i] = instance.Value()
			if r.repetition.ForEach != nil {
				valuesByKey[expansion.forEachKeys[i]] = values[i]
			}
		}
		switch {
		case r.repetition.Count != nil:
			return cty.TupleVal(values)
		case r.repetition.ForEach != nil:
			return cty.ObjectVal(valuesByKey)
		case len(values) == 0:
			return cty.NullVal(cty.DynamicPseudoType)
		}
		return values[0]
	})
}

// evalTraversal applies steps to the block's value. If steps selects an instance, no other instance is evaluated.
func (r *repeatableBlock[T]) evalTraversal(steps hcl.Traversal) (cty.Value, hcl.Diagnostics) {
	var key addr.Key
	instanceSteps := steps
	if r.IsKeyed() {
		key, instanceSteps = addr.SplitKey(steps)
	}
	if instance, ok := r.Expand().Get(key); ok {
		return traverseObject(instance, instanceSteps)
	}
	return traverseValue(r.Value(), steps)
}
