package query

import (
	"slices"

	"willapply/internal/schema"
)

// RemoteObject is an object in the account that the configuration references but does not declare.
type RemoteObject struct {
	// Type is the resource type that would manage the object.
	Type string
	// Fields has one string for a primitive attribute and several for a list. A missing key is unknown.
	Fields map[schema.Key][]string
	// Blocks contains the nested blocks. A missing key is unknown.
	Blocks map[schema.Key][]*RemoteObject
}

// remoteKey identifies a remote object by the value through which one provider configuration references it.
type remoteKey struct{ typeName, identity, providerID string }

func (r *runner) newRemoteKey(typeName, identity string) remoteKey {
	providerID := r.newObject(r.currentInstance).computeProviderID()
	return remoteKey{typeName: typeName, identity: identity, providerID: providerID}
}

// BindRemoteObject makes FindResource return remote for every value that equals v, in all later rules.
// If an object with the same "id" field is already bound, that object is used instead of remote.
func (v Value) BindRemoteObject(remote *RemoteObject) {
	identity, isKnown := v.computeIdentity()
	if !isKnown || identity == "" {
		return
	}
	for _, alias := range append(slices.Clone(remote.Fields["id"]), identity) {
		key := v.runner.newRemoteKey(remote.Type, alias)
		if v.runner.remoteObjects[key] == nil {
			v.runner.remoteObjects[key] = remote
		}
		remote = v.runner.remoteObjects[key]
	}
}

// findRemoteObject returns the remote object of one of types that is bound to v, or an unresolved object.
func (v Value) findRemoteObject(types []string) Object {
	if len(v.runner.remoteObjects) == 0 {
		return Object{runner: v.runner}
	}
	identity, _ := v.computeIdentity()
	for _, typeName := range types {
		if remote := v.runner.remoteObjects[v.runner.newRemoteKey(typeName, identity)]; remote != nil {
			return Object{remote: remote, runner: v.runner}
		}
	}
	return Object{runner: v.runner}
}

// newRemoteValue returns a value that consists of strings fetched from the account. It is unknown for nil.
func (r *runner) newRemoteValue(remoteStrings []string) Value {
	value := Value{runner: r, remoteStrings: remoteStrings}
	if len(remoteStrings) == 1 {
		value.fallback = remoteStrings[0]
	}
	return value
}

// IsFullyDescribed is true if an omitted attribute of the object is certain to be unset.
// That applies to a remote object and to an object that the apply creates.
func (o Object) IsFullyDescribed() Condition {
	if o.remote != nil {
		return NewCondition(true)
	}
	return o.WillBeCreated()
}
