package sample

import (
	"iter"
	"maps"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/schema"
)

// Change is the input of an update.
type Change struct{ Prior, Config Config }

// DeriveViolations yields changes that extend base and violate row. Prior matters only if row applies to updates.
func (g *Generator) DeriveViolations(base Config, row *schema.Row) iter.Seq[Change] {
	return g.deriveChanges(base, row.Block, row.BuildViolation())
}

// DeriveValidChanges yields changes that extend base and do not violate row. In the first ones, its condition is true.
func (g *Generator) DeriveValidChanges(base Config, row *schema.Row) iter.Seq[Change] {
	if row.When == nil {
		return g.deriveChanges(base, row.Block, row.Require)
	}
	isFulfilled := schema.Combine(schema.And, row.Require, *row.When)
	return g.deriveChanges(base, row.Block, schema.Combine(schema.Or, isFulfilled, row.When.Negate()))
}

// deriveChanges yields at most one change for each alternative way to make predicate true in the block blockKey.
func (g *Generator) deriveChanges(base Config, blockKey schema.Key, predicate schema.Predicate) iter.Seq[Change] {
	if blockKey != "" {
		subject := schema.Operand{Key: blockKey}
		predicate = schema.Predicate{Operator: schema.Some, Subject: subject, Operands: []schema.Predicate{predicate}}
	}
	return func(yield func(Change) bool) {
		for literals := range iterateConjunctions(predicate, true, "") {
			s := solver{Generator: g, base: base, literals: literals, assigned: Config{}}
			for _, l := range literals {
				s.keys = append(s.keys, l.keys...)
			}
			slices.Sort(s.keys)
			s.keys = slices.Compact(s.keys)
			if s.assignKeys(s.keys) && !yield(s.buildChange()) {
				return
			}
		}
	}
}

// solver searches for values that satisfy all literals, by backtracking.
type solver struct {
	*Generator
	base     Config
	literals []literal
	// keys are the keys of all literals, sorted. assigned has an entry, which may be Unset, for a prefix of them.
	keys     []schema.Key
	assigned Config
}

// assignKeys assigns a value to each of keys, and reports whether it succeeded.
func (s *solver) assignKeys(keys []schema.Key) bool {
	if len(keys) == 0 {
		return true
	}
	key := keys[0]
	isViolated := func(l literal) bool {
		return slices.Max(l.keys) == key && !s.isSatisfied(s.assigned, l)
	}
	for _, value := range s.listCandidates(key) {
		s.assigned[key] = value
		if !slices.ContainsFunc(s.literals, isViolated) && s.assignKeys(keys[1:]) {
			return true
		}
	}
	delete(s.assigned, key)
	return false
}

// listCandidates returns the values to try for key. The first are those that change base least.
func (s *solver) listCandidates(key schema.Key) []cty.Value {
	field := s.lookupField(key)
	isInUnsetBlock := func(block schema.Key) bool {
		return block != key && key.IsWithin(block) && s.assigned.Has(block) && s.assigned[block] == Unset
	}
	if field == nil || slices.ContainsFunc(s.keys, isInUnsetBlock) {
		return []cty.Value{Unset}
	}
	fieldKey := key
	if key.IsWithin(priorPrefix) {
		fieldKey = key[len(priorPrefix)+1:]
	}
	var candidates []cty.Value
	if s.base.Has(fieldKey) || !IsRequired(field) {
		candidates = append(candidates, s.base[fieldKey])
	}
	candidates = append(candidates, s.ListValues(fieldKey)...)
	for _, l := range s.literals {
		if l.Constraint != nil && l.keys[0] == key {
			candidates = append(candidates, s.listBoundaryValues(field, fieldKey, l)...)
		}
	}
	if !IsRequired(field) {
		candidates = append(candidates, Unset)
	}
	if field.Nesting == schema.Leaf {
		candidates = append(candidates, BuildZeroValue(field.Type()))
	}
	return append(candidates, Unset)
}

// listBoundaryValues returns values of field on both sides of the constraint of l.
func (s *solver) listBoundaryValues(field *schema.Field, key schema.Key, l literal) (values []cty.Value) {
	for _, boundary := range listConstraintValues(*l.Constraint) {
		count, _ := strconv.Atoi(boundary)
		primitives := []string{boundary}
		switch {
		case !l.Subject.IsLength:
		case count < 1:
			continue
		case field.Nesting != schema.Leaf:
			values = append(values, cty.NumberIntVal(int64(count)))
			continue
		case field.Type().IsCollectionType() && l.Subject.Key != "":
			primitives = s.listDistinctElements(key, count)
		default:
			primitives = []string{formatMagnitude(schema.Length, float64(count))}
		}
		if value, ok := BuildValue(field, primitives...); ok {
			values = append(values, value)
		}
	}
	return values
}

// listDistinctElements returns count different elements for the collection key, valid ones first.
func (s *solver) listDistinctElements(key schema.Key, count int) (elements []string) {
	for _, value := range s.ListValues(key) {
		elements = append(elements, FormatValue(value))
	}
	for i := len(elements); i < count; i++ {
		elements = append(elements, elements[0]+strconv.Itoa(i))
	}
	return elements[:count]
}

// buildChange applies the assigned values to base.
func (s *solver) buildChange() Change {
	patch := Config{}
	priorPatch := Config{}
	for key, value := range s.assigned {
		switch {
		case s.lookupField(key) == nil:
		case key.IsWithin(priorPrefix):
			priorPatch[key[len(priorPrefix)+1:]] = value
		default:
			patch[key] = value
		}
	}
	config := s.mergeExactly(s.base, patch)
	return Change{Prior: s.mergeExactly(config, priorPatch), Config: config}
}

// mergeExactly is like Merge, but no group adds or removes a field of patch.
func (s *solver) mergeExactly(config, patch Config) Config {
	config = s.Merge(config, patch)
	for _, key := range patch.ListKeys() {
		if patch[key] == Unset {
			maps.DeleteFunc(config, func(other schema.Key, _ cty.Value) bool { return other.IsWithin(key) })
		} else {
			config[key] = patch[key]
		}
	}
	return config
}
