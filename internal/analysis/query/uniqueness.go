package query

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"willapply/internal/provenance"
	"willapply/internal/schema"
)

// uniquenessKey is the concatenation of the identities of several values.
type uniquenessKey string

// rangeKey identifies a reserved prefix in a network.
type rangeKey struct {
	network uniquenessKey
	prefix  netip.Prefix
	// isSupernet is true if the reserved range is within prefix, and false if it equals prefix.
	isSupernet bool
}

// computeIdentity returns a string that is equal for two values only if they are certain to be equal.
// An unknown value is identified by its origin. ok is false if v has no such identity.
func (v Value) computeIdentity() (identity string, ok bool) {
	switch known := v.AsString(); {
	case known != "" || v.IsAbsent().IsTrue:
		return known, true
	case v.isBlock():
		return v.buildUseNote().Text, true
	case v.arg == nil:
		return "", false
	}
	path := provenance.TraceBounded(v.expr)
	if path.Instance != nil {
		return path.Instance.Address() + path.Attribute.String(), true
	}
	// A pure expression has one value in a given scope.
	origin := path.Origin()
	identity = fmt.Sprintf("%p %p %s", origin.Expr, origin.Scope, origin.Path)
	return identity, path.Kind != provenance.ImpureCall && len(origin.Path) == 0
}

// AreAllEqual is true if vs has at least two values, and all are set and certain to be equal.
func (vs Values) AreAllEqual() Condition {
	var firstIdentity string
	for i, value := range vs {
		identity, ok := value.computeIdentity()
		if i == 0 {
			firstIdentity = identity
		}
		if !ok || identity == "" || identity != firstIdentity {
			return Condition{}
		}
	}
	return NewCondition(len(vs) > 1, vs...)
}

// computeUniquenessKey combines components. ok is false if a component has no identity or o may not exist.
func (o Object) computeUniquenessKey(components ...Value) (key uniquenessKey, ok bool) {
	identities := make([]string, len(components))
	for i, component := range components {
		identities[i], ok = component.computeIdentity()
		if !ok {
			return "", false
		}
	}
	return uniquenessKey(strings.Join(identities, "\x00")), o.block.Condition == ""
}

// ReserveRange records r as used in network for the current rule.
// The result is true if r overlaps a range reserved earlier, which is then its second value.
func (o Object) ReserveRange(r Range, network Object) Condition {
	networkKey, ok := o.computeUniquenessKey(network.AsValue())
	if !ok {
		return Condition{}
	}
	// Two CIDR ranges overlap only if one contains the other. Indexing each range under all its supernets
	// finds both cases with one lookup per prefix length.
	reserved := o.runner.reservedRanges
	overlapping := reserved[rangeKey{network: networkKey, prefix: r.Masked(), isSupernet: true}]
	for bits := r.Bits(); bits >= 0; bits-- {
		supernet, _ := r.Addr().Prefix(bits)
		if container := reserved[rangeKey{network: networkKey, prefix: supernet}]; container != nil {
			overlapping = container
		}
		reserved[rangeKey{network: networkKey, prefix: supernet, isSupernet: true}] = &r.Value
	}
	reserved[rangeKey{network: networkKey, prefix: r.Masked()}] = &r.Value
	if overlapping == nil {
		return Condition{}
	}
	return NewCondition(true, r.Value, *overlapping).markOverlapping()
}

// HasDuplicateName records name as used in scope for the current rule. The result is true if an earlier object
// with the same provider configuration has an equal name and scope. The earlier name is then its second value.
func (o Object) HasDuplicateName(name Value, scope ...Value) Condition {
	if !name.IsSet().IsTrue {
		return Condition{}
	}
	key, ok := o.computeUniquenessKey(slices.Concat(Values{name}, scope, Values{o.NewLiteral(o.computeProviderID())})...)
	earlier, isReserved := o.runner.reservedNames[key]
	if ok && !isReserved {
		o.runner.reservedNames[key] = name
	}
	return NewCondition(ok && isReserved, name, earlier)
}

// HasDuplicate is true if two of blocks have the same known string at key.
// Its values are the first duplicate and the earlier occurrence.
func HasDuplicate(blocks []Object, key schema.Key) Condition {
	seen := map[string]Value{}
	for _, block := range blocks {
		value := block.Get(key)
		known := value.AsString()
		if earlier, found := seen[known]; found && known != "" {
			return NewCondition(true, value, earlier)
		}
		seen[known] = value
	}
	return Condition{}
}
