package probe

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/providers/sample"
	"willapply/internal/schema"
)

// recordUpdateRejections adds rows for the transitions of one field that fail although a create would succeed.
func (p *prober) recordUpdateRejections(context sample.Config, transitions []transition) {
	for _, t := range transitions {
		if t.result.status != rejected {
			continue
		}
		message := trimMessage(t.result.message)
		// Other errors are usually caused by the generated state, which has no real ID or computed values.
		isNamed := slices.ContainsFunc(p.listNamedKeys(message), t.key.IsWithin)
		if !isNamed || strings.Contains(message, sample.PlainName) || p.isCreateError(message) {
			continue
		}
		failsToo := func(other transition) bool { return other.result.isRejectedWith(message) }
		isAccepted := func(other transition) bool { return other.effect == schema.Updates && !failsToo(other) }
		isBetweenValues := t.from != sample.Unset && t.to != sample.Unset
		anyChange := buildAnyChangeClause(t.key)
		change := p.buildChangeClause(t)
		switch {
		case isBetweenValues && !slices.ContainsFunc(transitions, isAccepted) && failsToo(findReverse(t, transitions)):
			change = anyChange
		case isBetweenValues && !p.isEnumerable(t.key):
			continue
		}
		probe := func(config sample.Config) *outcome { return p.probeTransition(config, t).result }
		r := &rejection{prober: p, probe: probe, config: context, message: message, changedKey: t.key}
		isRecorded := func(row schema.Row) bool {
			return strings.HasPrefix(row.Message, change.text) || strings.HasPrefix(row.Message, anyChange.text)
		}
		if slices.ContainsFunc(p.behavior.Rejections, isRecorded) || p.probeCreate(t.result.config).status != accepted {
			continue
		}
		if conditions, ok := r.findUpdateConditions(); ok && !r.mayCompareValues(conditions) {
			row := p.buildRow(conditions, message, change)
			row.Operation = schema.OnUpdate
			p.behavior.Rejections = append(p.behavior.Rejections, row)
		}
	}
}

// findUpdateConditions is like findConditions. If the error has occurred for another field, it tests only the fields
// that were relevant then, and those that the changed field needs.
func (r *rejection) findUpdateConditions() (conditions []condition, ok bool) {
	earlier, isRepeated := r.updateConditions[r.message]
	if !isRepeated {
		earlier.conditions, earlier.ok = r.findConditions()
		r.updateConditions[r.message] = earlier
	}
	if !isRepeated || !earlier.ok {
		return earlier.conditions, earlier.ok
	}
	keys := subtractConfig(r.config, r.base).ListKeys()
	for _, c := range earlier.conditions {
		keys = append(keys, c.key)
	}
	conditions, ok = r.listConditions(keys, r.listNamedKeys(r.message))
	return removeImpliedConditions(conditions), ok
}

// mayCompareValues reports whether the error names another free-form argument, and no missing field explains it.
// The provider may then accept the change together with a matching change of that argument.
func (r *rejection) mayCompareValues(conditions []condition) bool {
	namedKeys := r.listNamedKeys(r.message)
	isMissingField := func(c condition) bool { return c.failsIfOmitted() && slices.Contains(namedKeys, c.key) }
	isFreeForm := func(key schema.Key) bool { return key != r.changedKey && !r.isEnumerable(key) && !r.isBlock(key) }
	return !slices.ContainsFunc(conditions, isMissingField) && slices.ContainsFunc(namedKeys, isFreeForm)
}

// isCreateError reports whether some create was rejected with message.
func (p *prober) isCreateError(message string) bool {
	for _, create := range p.creates {
		if create.isRejectedWith(message) {
			return true
		}
	}
	return false
}

// buildAnyChangeClause returns the clause that is true if key changes from one value to another.
func buildAnyChangeClause(key schema.Key) clause {
	return clause{
		predicate: schema.Combine(schema.And,
			schema.Predicate{Operator: schema.IsChanged, Subject: schema.Operand{Key: key}},
			schema.Predicate{Operator: schema.IsNull, Subject: schema.Operand{Key: key}}.Negate()),
		text:   string(key) + " is changed",
		remedy: "restore the previous value of " + string(key),
	}
}

// buildChangeClause returns the clause that is true for the changes in the class of t.
func (p *prober) buildChangeClause(t transition) clause {
	c := condition{key: t.key, field: p.Fields.Lookup(t.key)}
	describeValue := func(value cty.Value, scope schema.Scope) (predicate schema.Predicate, text string) {
		predicate = schema.Predicate{Operator: schema.IsSet, Subject: schema.Operand{Scope: scope, Key: t.key}}
		switch {
		case value == sample.Unset && scope == schema.PriorScope:
			return predicate.Negate(), "unset"
		case value == sample.Unset:
			predicate.Operator = schema.IsNull
			return predicate, "unset"
		case !p.isEnumerable(t.key):
			return predicate, "set"
		}
		choices := []string{sample.FormatValue(value)}
		predicate = c.buildOneOf(choices, false)
		predicate.Subject.Scope = scope
		return predicate, c.formatChoices(choices)
	}
	from, fromText := describeValue(t.from, schema.PriorScope)
	to, toText := describeValue(t.to, schema.CurrentScope)
	isChanged := schema.Predicate{Operator: schema.IsChanged, Subject: schema.Operand{Key: t.key}}
	return clause{
		predicate: schema.Combine(schema.And, isChanged, from, to),
		text:      string(t.key) + " changes from " + fromText + " to " + toText,
		remedy:    "restore the previous value of " + string(t.key),
	}
}
