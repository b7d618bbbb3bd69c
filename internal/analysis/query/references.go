package query

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/eval"
	"willapply/internal/provenance"
	"willapply/internal/schema"
)

// typeAttribute is an attribute of a resource type.
type typeAttribute struct {
	typeName string
	key      schema.Key
}

// listOwners returns the instances from whose attributes v is copied, nearest first.
func (v Value) listOwners() []*eval.Instance {
	if !v.hasOwnExpr() {
		return nil
	}
	isEntireArgument := len(v.expr.Path) == 0 && v.expr.Expr == v.arg.Expr
	if !isEntireArgument {
		return provenance.ListOwners(v.expr)
	}
	owners, found := v.runner.ownersByArg[v.arg]
	if !found {
		owners = provenance.ListOwners(v.expr)
		v.runner.ownersByArg[v.arg] = owners
	}
	return owners
}

// findFirstOfType returns the first of instances that has one of types and is certain to exist.
func (r *runner) findFirstOfType(instances []*eval.Instance, types []string) Object {
	for _, instance := range instances {
		if slices.Contains(types, formatTypeName(instance.Resource)) && r.isCertain(instance.Block) {
			return r.newObject(instance)
		}
	}
	return Object{runner: r}
}

// hasInstances reports whether a loaded module has an instance of one of types.
func (r *runner) hasInstances(types []string) bool {
	return slices.ContainsFunc(types, func(typeName string) bool { return len(r.instancesByType[typeName]) > 0 })
}

// appendCertain appends the instances that are certain to exist to objects, and reports whether all instances are.
func (r *runner) appendCertain(objects []Object, instances []*eval.Instance) (_ []Object, areAllCertain bool) {
	areAllCertain = true
	for _, instance := range instances {
		if r.isCertain(instance.Block) {
			objects = append(objects, r.newObject(instance))
		} else {
			areAllCertain = false
		}
	}
	return objects, areAllCertain
}

// FindResource returns the resource of one of types from whose attribute v is copied.
// If there is none, it returns the remote object bound to v, or an unresolved object.
func (v Value) FindResource(types ...string) Object {
	if v.runner.hasInstances(types) {
		if owner := v.runner.findFirstOfType(v.listOwners(), types); owner.IsResolved() {
			return owner
		}
	}
	return v.findRemoteObject(types)
}

// FollowReference is shorthand for o.Get(key).FindResource(types...).
func (o Object) FollowReference(key schema.Key, types ...string) Object {
	return o.Get(key).FindResource(types...)
}

// FindResources returns the result of FindResource for each element of v.AsList(), including unresolved objects.
func (v Value) FindResources(types ...string) []Object {
	var resources []Object
	for _, element := range v.AsList() {
		resources = append(resources, element.FindResource(types...))
	}
	return resources
}

// FindReferencedResource returns the first resource of one of types that computes an unknown part of the string v.
func (v Value) FindReferencedResource(types ...string) Object {
	var builder partialStringBuilder
	if v.arg != nil && !v.isDecoded {
		builder.buildString(v.expr)
	}
	return v.runner.findFirstOfType(builder.referencedInstances, types)
}

// CollectFromReferenced returns the value at key of each resource of typeName that the list v references.
// isComplete is true if there is at least one value and all values are known, non-empty strings.
func (v Value) CollectFromReferenced(typeName string, key schema.Key) (values Values, isComplete bool) {
	for _, resource := range v.FindResources(typeName) {
		values = append(values, resource.Get(key))
	}
	return values, len(values) > 0 && !slices.Contains(values.AsStrings(), "")
}

// FirstTemplatePart returns the first part of the string template that produces v, or v if there is no template.
func (v Value) FirstTemplatePart() Value {
	if v.arg == nil || v.isDecoded {
		return v
	}
	path := provenance.TraceBounded(v.expr)
	if _, isTemplate := path.Origin().Expr.(*hclsyntax.TemplateExpr); isTemplate && len(path.Inputs) > 0 {
		return v.withExpr(path.Inputs[0])
	}
	return v
}

// ComputedAttributeName returns the name of the provider-computed attribute from which v is copied, or "".
func (v Value) ComputedAttributeName() string {
	if v.arg == nil || v.isDecoded {
		return ""
	}
	return strings.TrimPrefix(provenance.TraceBounded(v.expr).Attribute.String(), ".")
}

// ListResources returns the instances of types that are certain to exist.
// isComplete is false if more instances may exist.
func (o Object) ListResources(types ...string) (resources []Object, isComplete bool) {
	isComplete = !o.runner.hasUnreadModules
	for _, typeName := range types {
		var areAllCertain bool
		resources, areAllCertain = o.runner.appendCertain(resources, o.runner.instancesByType[typeName])
		isComplete = isComplete && areAllCertain
	}
	return resources, isComplete
}

// HasNoResources reports whether the configuration is certain to have no instance of any of types.
func (o Object) HasNoResources(types ...string) bool {
	return !o.runner.hasUnreadModules && !o.runner.hasInstances(types)
}

// ListReferrers returns the instances of typeName whose argument at key, or at one of aliases, references o.
// isComplete is false if more may exist, as when the target of some instance's argument cannot be resolved.
func (o Object) ListReferrers(
	typeName string, key schema.Key, aliases ...schema.Key,
) (referrers []Object, isComplete bool) {
	if o.block == nil {
		return nil, false
	}
	referrersByTarget := o.runner.indexReferrers(typeAttribute{typeName: typeName, key: key}, aliases)
	referrers, areAllCertain := o.runner.appendCertain(nil, referrersByTarget[o.block.Instance])
	return referrers, areAllCertain && len(referrersByTarget[nil]) == 0 && !o.runner.hasUnreadModules
}

// indexReferrers groups the instances of a type by the instance that attribute references.
// The nil key has the instances with an unresolved reference. The result is cached by attribute.
func (r *runner) indexReferrers(attribute typeAttribute, aliases []schema.Key) map[*eval.Instance][]*eval.Instance {
	if index, found := r.referrerIndexes[attribute]; found {
		return index
	}
	index := map[*eval.Instance][]*eval.Instance{}
	savedInstance := r.currentInstance
	for _, referrer := range r.instancesByType[attribute.typeName] {
		// isCertain must evaluate nested blocks relative to the referrer.
		r.currentInstance = referrer
		for _, reference := range r.newObject(referrer).Get(attribute.key, aliases...).AsList() {
			targets := reference.listOwners()
			if len(targets) == 0 {
				targets = []*eval.Instance{nil}
			}
			for _, target := range targets {
				index[target] = append(index[target], referrer)
			}
		}
	}
	r.currentInstance = savedInstance
	r.referrerIndexes[attribute] = index
	return index
}

// FindByAttribute returns the instances of types whose argument at key is certain to equal value.
// It excludes instances that may not exist, and those with another configuration of the provider of o.
func (o Object) FindByAttribute(value Value, key schema.Key, types ...string) []Object {
	identity, ok := value.computeIdentity()
	if !ok || identity == "" {
		return nil
	}
	var matches []Object
	for _, typeName := range types {
		for _, instance := range o.runner.indexByAttribute(typeAttribute{typeName: typeName, key: key})[identity] {
			candidate := o.runner.newObject(instance)
			if o.runner.isCertain(instance.Block) && o.mayShareProvider(candidate) {
				matches = append(matches, candidate)
			}
		}
	}
	return matches
}

// FindByName is like FindByAttribute for the constant name.
func (o Object) FindByName(name string, key schema.Key, types ...string) []Object {
	return o.FindByAttribute(o.NewLiteral(name), key, types...)
}

// indexByAttribute groups the instances of a type by the identity of attribute. The result is cached.
func (r *runner) indexByAttribute(attribute typeAttribute) map[string][]*eval.Instance {
	if index, found := r.attributeIndexes[attribute]; found {
		return index
	}
	index := map[string][]*eval.Instance{}
	for _, instance := range r.instancesByType[attribute.typeName] {
		if identity, ok := r.newObject(instance).Get(attribute.key).computeIdentity(); ok {
			index[identity] = append(index[identity], instance)
		}
	}
	r.attributeIndexes[attribute] = index
	return index
}

// DependsOn reports whether the resource of o depends on the resource of other, directly or transitively.
func (o Object) DependsOn(other Object) bool {
	address := o.block.Instance.Target().BlockAddress()
	dependencies, found := o.runner.dependenciesByBlock[address]
	if !found {
		dependencies = o.runner.BlockGraph().ListDependencies(address)
		o.runner.dependenciesByBlock[address] = dependencies
	}
	_, isDependency := slices.BinarySearch(dependencies, other.block.Instance.Target().BlockAddress())
	return isDependency
}

// IsMissingDependencyOn is true if the apply creates other and o does not depend on other.
// The finding suggests a depends_on argument unless that would create a cycle.
func (o Object) IsMissingDependencyOn(other Object) Condition {
	isMissing := other.IsNew() && !o.DependsOn(other)
	condition := All(NewCondition(isMissing, o.AsValue(), other.AsValue()), other.WillBeCreated())
	if condition.IsTrue && !other.DependsOn(o) {
		condition.missingDependency = other.block.Instance
	}
	return condition
}

// IsReadWhilePlanning reports whether the engine reads the data source o during the plan instead of the apply.
func (o Object) IsReadWhilePlanning() bool { return !provenance.IsDeferred(o.block.Instance) }
