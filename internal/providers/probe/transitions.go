package probe

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/providers/sample"
	"willapply/internal/schema"
)

// transition is the change of one field between two values, with the provider's response.
type transition struct {
	key schema.Key
	// from is sample.Unset for a state without a value, in which the plugin SDK stores the zero value.
	from, to cty.Value
	// effect is empty if the plan is inconclusive.
	effect schema.Effect
	result *outcome
}

// probeTransitions records the effects and the rejections of changing each field that has an accepted value.
func (p *prober) probeTransitions() {
	for _, key := range p.keys {
		context := p.findContext(key)
		if context == nil {
			continue
		}
		var transitions []transition
		for _, candidate := range p.listTransitions(key, context) {
			transitions = append(transitions, p.probeTransition(context, candidate))
		}
		p.recordEffects(key, transitions)
		// A predicate cannot select the changed one of several blocks.
		if len(p.listRepeatableBlocks(key)) == 0 && (!p.isBlock(key) || !p.isRepeatable(key)) {
			p.recordUpdateRejections(context, transitions)
		}
	}
}

// listTransitions returns the changes to try for key, which context sets.
func (p *prober) listTransitions(key schema.Key, context sample.Config) (transitions []transition) {
	values := slices.Clone(p.listVariants(key))
	if !p.isEnumerable(key) && !slices.ContainsFunc(values, context[key].RawEquals) {
		values[0] = context[key]
	}
	// The pairs of a large enum are not tried, and a replacement usually applies to all of them.
	triesPairs := len(values) <= 4
	if !sample.IsRequired(p.Fields.Lookup(key)) {
		values = append(values, sample.Unset)
	}
	for i, from := range values {
		for j, to := range values {
			isOtherVariant := !p.isEnumerable(key) && i+j == len(values) && len(values) > 2 && i > 0 && j > 0
			isPair := from != sample.Unset && to != sample.Unset
			if i != j && !isOtherVariant && (triesPairs || !isPair) && (!sample.IsZero(from) || !sample.IsZero(to)) {
				transitions = append(transitions, transition{key: key, from: from, to: to})
			}
		}
	}
	return transitions
}

// probeTransition returns t with the result of changing an object that was created with context, except for t.key.
func (p *prober) probeTransition(context sample.Config, t transition) transition {
	t.result = &outcome{}
	create := p.probeCreate(context)
	if p.isBlock(t.key) && t.from == sample.Unset {
		create = p.probeCreate(p.Set(context, t.key, sample.Unset))
	}
	if create.status != accepted {
		return t
	}
	prior := buildState(create)
	switch {
	case p.isBlock(t.key):
	case t.from == sample.Unset && p.UsesSDK:
		prior = replaceValue(prior, t.key, sample.BuildZeroValue(p.Fields.Lookup(t.key).Type()))
	case t.from == sample.Unset:
		prior = replaceValue(prior, t.key, cty.NullVal(p.Fields.Lookup(t.key).Type()))
	default:
		prior = replaceValue(prior, t.key, t.from)
	}
	t.result = p.probeUpdate(prior, create, p.Set(context, t.key, t.to))
	planned := t.result.change.Planned
	switch {
	case t.result.status == rejected && planned == cty.NilVal:
		t.effect = schema.Updates // the plan has rejected the change, so it is not suppressed
	case planned == cty.NilVal:
	case slices.ContainsFunc(t.result.change.RequiresReplace, func(key schema.Key) bool { return key.IsWithin(t.key) }):
		t.effect = schema.Replaces
	case len(t.result.change.RequiresReplace) > 0:
		// After a replacement for another reason, the planned value is not based on the prior one.
	case isEquivalent(selectValue(planned, t.key), selectValue(prior, t.key)):
		t.effect = schema.Suppressed
	default:
		t.effect = schema.Updates
	}
	return t
}

// probeUpdate plans the change from prior, the state after create, to config. It applies the plan if it is an update.
func (p *prober) probeUpdate(prior cty.Value, create *outcome, config sample.Config) *outcome {
	planned := p.planChange(prior, create.log.Write, config)
	if planned.status != accepted || len(planned.change.RequiresReplace) > 0 || planned.change.Planned.RawEquals(prior) {
		return planned
	}
	return p.applyChange(prior, create.log.Write, planned)
}

func isEquivalent(planned, prior cty.Value) bool {
	if sample.IsZero(planned) || sample.IsZero(prior) {
		return sample.IsZero(planned) && sample.IsZero(prior)
	}
	return planned.IsWhollyKnown() && sample.FormatValue(planned) == sample.FormatValue(prior)
}

// recordEffects records those transitions of key whose effect the schema does not imply.
func (p *prober) recordEffects(key schema.Key, transitions []transition) {
	field := p.Fields.Lookup(key)
	for _, t := range transitions {
		recorded, ok := p.generalizeTransition(t, transitions)
		isRedundant := t.effect == p.findImpliedEffect(t) || slices.Contains(p.behavior.Transitions[key], recorded)
		// A rejected plan does not show whether a field that forces a replacement would have been updated.
		isGuess := t.result.status == rejected && t.result.operation == schema.OnPlan && field.Is(schema.ForcesNew)
		if t.effect == "" || isRedundant || isGuess || !ok {
			continue
		}
		if t.effect != schema.Replaces || field.Is(schema.ForcesNew) || p.isAlwaysReplaced(t) {
			p.behavior.Transitions[key] = append(p.behavior.Transitions[key], recorded)
		}
	}
}

// findImpliedEffect returns the effect of t according to the schema. It is empty for the removal of a field that is
// not computed, because the schema declares neither defaults nor computed blocks.
func (p *prober) findImpliedEffect(t transition) schema.Effect {
	switch field := p.Fields.Lookup(t.key); {
	case t.to == sample.Unset && field.Is(schema.Computed):
		return schema.Suppressed
	case t.to == sample.Unset:
		return ""
	case field.Is(schema.ForcesNew):
		return schema.Replaces
	}
	return schema.Updates
}

// generalizeTransition returns the class of t. ok is false if the effect seems to depend on the particular values.
func (p *prober) generalizeTransition(t transition, all []transition) (class schema.Transition, ok bool) {
	formatValue := func(value cty.Value) string {
		if p.isEnumerable(t.key) || value == sample.Unset {
			return sample.FormatValue(value)
		}
		return schema.AnyValue
	}
	class = schema.Transition{From: formatValue(t.from), To: formatValue(t.to), Effect: t.effect}
	if class.From != class.To || findReverse(t, all).effect == t.effect {
		return class, true
	}
	class.To = schema.LowerNumber
	return class, t.to.Type() == cty.Number && t.to.LessThan(t.from).True()
}

// findReverse returns the element of all that changes t.to to t.from, which must both be set.
func findReverse(t transition, all []transition) transition {
	return all[slices.IndexFunc(all, func(other transition) bool {
		return other.from != sample.Unset && other.to != sample.Unset && other.from.RawEquals(t.to)
	})]
}

// isAlwaysReplaced reports whether no combination of other fields turns the replacement t into an update.
func (p *prober) isAlwaysReplaced(t transition) bool {
	return !slices.ContainsFunc(p.combinations, func(combination sample.Config) bool {
		if !combination.Has(t.key) {
			return false
		}
		combined := p.probeTransition(combination, t)
		return combined.effect == schema.Updates && combined.result.change.Planned != cty.NilVal
	})
}
