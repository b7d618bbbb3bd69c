package probe

import (
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/providers/sample"
	"willapply/internal/regexcache"
	"willapply/internal/schema"
)

// rejection is one provider error whose conditions are being determined.
type rejection struct {
	*prober
	// probe runs the create or the update that failed, with another configuration.
	probe   func(sample.Config) *outcome
	config  sample.Config
	message string
	// changedKey is the field that an update changes. It is empty for a create.
	changedKey schema.Key
}

// trimMessage returns the innermost cause in a provider's error, without the prefixes that name the object.
func trimMessage(message string) string {
	const prefixPattern = `^(?:.*(?:\)|wxyzst"?|\.go:\d+): |(?:\d+ errors? occurred: )?\* )`
	message = regexcache.MustCompile(prefixPattern).ReplaceAllString(message, "")
	message = regexcache.MustCompile(` (\*|Path:) .*`).ReplaceAllString(message, "")
	// Some providers repeat the summary as the detail.
	if half := len(message) / 2; half > 0 && message[:half-1]+": "+message[:half-1] == message {
		return message[:half-1]
	}
	return message
}

// recordCreateRejection adds a row for failure, unless its conditions cannot be stated.
func (p *prober) recordCreateRejection(failure *outcome) {
	r := &rejection{prober: p, probe: p.probeCreate, config: failure.config, message: trimMessage(failure.message)}
	r.minimizeConfig(subtractConfig(r.config, p.base).ListKeys())
	conditions, ok := r.findConditions()
	// If a field is rejected in every context that was tried, it probably requires one that was not.
	isUnconditional := len(conditions) == 1 && r.config.Has(conditions[0].key)
	if !ok || len(conditions) == 0 || isUnconditional || strings.Contains(r.message, sample.PlainName) {
		return
	}
	row := p.buildRow(conditions, r.message)
	row.Operation = failure.operation
	update := p.probeUpdateTo(r.config, conditions)
	switch {
	case row.Operation == schema.OnCreate && update.isRejectedWith(r.message):
		row.Operation = schema.OnApply
	case row.Operation == schema.OnPlan && update.status == accepted && len(update.change.RequiresReplace) == 0:
		row.Operation = schema.OnCreate
	}
	if !slices.ContainsFunc(p.behavior.Rejections, func(other schema.Row) bool { return other.Message == row.Message }) {
		p.behavior.Rejections = append(p.behavior.Rejections, row)
	}
}

// probeUpdateTo updates an object to config from an accepted configuration that differs in one of conditions.
func (p *prober) probeUpdateTo(config sample.Config, conditions []condition) *outcome {
	for _, c := range conditions {
		for _, value := range p.listAlternatives(c.key) {
			if create := p.creates[p.Set(config, c.key, value).String()]; create != nil && create.status == accepted {
				return p.probeUpdate(buildState(create), create, config)
			}
		}
	}
	return &outcome{}
}

// persistsWith reports whether the provider rejects config with the error of r.
func (r *rejection) persistsWith(config sample.Config) bool {
	return r.probe(config).isRejectedWith(r.message)
}

// minimizeConfig restores the base's value of as many of keys as possible, while the error persists.
func (r *rejection) minimizeConfig(keys []schema.Key) {
	reduced := r.config
	for _, key := range slices.Backward(keys) {
		if r.base.Has(key) || !sample.IsRequired(r.Fields.Lookup(key)) {
			reduced = r.Set(reduced, key, r.base[key])
		}
	}
	switch {
	case r.persistsWith(reduced):
		r.config = reduced
	case len(keys) > 1:
		r.minimizeConfig(keys[:len(keys)/2])
		r.minimizeConfig(keys[len(keys)/2:])
	}
}

// findConditions returns a condition for each field on which the error depends.
// ok is false if it depends on a value that no condition can describe.
func (r *rejection) findConditions() (conditions []condition, ok bool) {
	namedKeys := r.listRelatedKeys(&outcome{config: r.config, message: r.message})
	keys := slices.Concat(subtractConfig(r.config, r.base).ListKeys(), subtractConfig(r.base, r.config).ListKeys())
	keys = append(keys, namedKeys...)
	conditions, ok = r.listConditions(keys, namedKeys)
	if !ok {
		return nil, false
	}
	avoidingKeys := append(r.findAvoidingKeys(r.listOtherPatches(keys)), r.findInconclusiveKeys(keys)...)
	others, ok := r.listConditions(avoidingKeys, namedKeys)
	for _, key := range avoidingKeys {
		// Any field of a missing block may avoid the error, so the whole block must be missing.
		if r.isBlock(key) && !slices.ContainsFunc(others, func(c condition) bool { return c.key == key }) {
			others = append(others, condition{key: key, field: r.Fields.Lookup(key), failing: []cty.Value{sample.Unset}})
		}
	}
	return removeImpliedConditions(append(conditions, others...)), ok
}

// listConditions returns the restrictive conditions on keys. ok is like that of findConditions.
func (r *rejection) listConditions(keys, namedKeys []schema.Key) (conditions []condition, ok bool) {
	for i, key := range keys {
		if r.changedKey.IsWithin(key) || slices.Contains(keys[:i], key) {
			continue
		}
		c, ok := r.findCondition(key, slices.Contains(namedKeys, key))
		if !ok {
			return nil, false
		}
		if c.isRestrictive {
			conditions = append(conditions, c)
		}
	}
	return conditions, true
}

// listOtherPatches returns the patches that set a field outside keys, without their values for keys.
func (r *rejection) listOtherPatches(keys []schema.Key) (patches []patch) {
	for _, candidate := range r.patches {
		values := maps.Clone(candidate.values)
		maps.DeleteFunc(values, func(key schema.Key, _ cty.Value) bool {
			isInUnsetBlock := func(other schema.Key) bool { return key.IsWithin(other) && !r.config.Has(other) }
			return key == r.changedKey || slices.Contains(keys, key) || slices.ContainsFunc(keys, isInUnsetBlock)
		})
		if values.Has(candidate.key) {
			patches = append(patches, patch{key: candidate.key, values: values})
		}
	}
	return patches
}

// findAvoidingKeys returns the fields of those patches with which the provider accepts the configuration.
func (r *rejection) findAvoidingKeys(patches []patch) (keys []schema.Key) {
	// One call tests all patches that agree with one combination, since those do not reject each other.
	for _, combination := range r.combinations {
		var group, remaining []patch
		for _, candidate := range patches {
			if len(subtractConfig(candidate.values, combination)) == 0 {
				group = append(group, candidate)
			} else {
				remaining = append(remaining, candidate)
			}
		}
		keys = append(keys, r.bisectPatches(group)...)
		patches = remaining
	}
	for _, candidate := range patches {
		// A value that no combination has is tested alone, if it is likely to select a mode.
		if r.isEnumerable(candidate.key) || candidate.key.Parent() == "" {
			keys = append(keys, r.bisectPatches([]patch{candidate})...)
		}
	}
	return keys
}

// findInconclusiveKeys returns the top-level fields outside keys that have no patch and that may avoid the error,
// because the provider then needs a response that the server does not have.
func (r *rejection) findInconclusiveKeys(keys []schema.Key) []schema.Key {
	return slices.DeleteFunc(slices.Clone(r.keys), func(key schema.Key) bool {
		if key.Parent() != "" || r.config.Has(key) || slices.Contains(keys, key) || r.findContext(key) != nil {
			return true
		}
		result := r.probe(r.Set(r.config, key, r.ListValues(key)[0]))
		return result.status != inconclusive && result.status != accepted
	})
}

func (r *rejection) bisectPatches(patches []patch) []schema.Key {
	config := r.config
	for _, candidate := range patches {
		config = r.Merge(config, candidate.values)
	}
	result := r.probe(config)
	// A patch that conflicts with a cause of the error removes that cause.
	isRemoved := func(key schema.Key) bool { return !config.Has(key) && !r.base.Has(key) }
	switch {
	case result.isRejectedWith(r.message):
		return nil
	case len(patches) > 1:
		return append(r.bisectPatches(patches[:len(patches)/2]), r.bisectPatches(patches[len(patches)/2:])...)
	case result.status != accepted || slices.ContainsFunc(r.config.ListKeys(), isRemoved):
		return nil
	}
	return subtractConfig(patches[0].values, r.config).ListKeys()
}

// findCondition determines the values of key with which the error persists. isNamed is true if the error names key.
func (r *rejection) findCondition(key schema.Key, isNamed bool) (c condition, ok bool) {
	field := r.Fields.Lookup(key)
	c = condition{key: key, field: field, isEnumerable: r.isEnumerable(key)}
	if parent := key.Parent(); parent != "" && !r.config.Has(parent) {
		// Setting key adds its block, so the block's condition must not decide alone.
		c.isRestrictive = r.persistsWith(r.Set(r.config, parent, sample.OneBlock)) || isNamed
		if !c.isRestrictive {
			return c, true
		}
	}
	for _, value := range r.listAlternatives(key) {
		config := r.Set(r.config, key, value)
		isInvalidZero := value != sample.Unset && sample.IsZero(value) && r.probe(config).status == invalid
		if !isInvalidZero {
			c.addResult(value, r.persistsWith(config))
		}
	}
	c.isRestrictive = len(c.avoiding) > 0
	switch {
	case c.isEnumerable || sample.IsZero(r.config[key]):
		return c, true
	case r.isBlock(key):
		return c, !r.isRepeatable(key) || r.persistsWith(r.Set(r.config, key, cty.NumberIntVal(2)))
	}
	return c, (isNamed || !c.isRestrictive) && r.isIndependentOfValue(key)
}

// isIndependentOfValue reports whether the error persists for other values of key, which r.config sets:
// typical ones, a longer collection, and the words of the message, which may name a special value.
func (r *rejection) isIndependentOfValue(key schema.Key) bool {
	const maxValueCount = 5
	field := r.Fields.Lookup(key)
	values := r.ListValues(key)
	values = slices.Clone(values[:min(len(values), maxValueCount)])
	if field.Type().IsCollectionType() && len(values) > 1 {
		pair, _ := sample.BuildValue(field, sample.FormatValue(values[0]), sample.FormatValue(values[1]))
		values = append(values, pair)
	}
	for _, word := range regexcache.MustCompile(`[\w./*-]*[\w*]`).FindAllString(r.message, -1) {
		isProse := regexcache.MustCompile(`^[a-z]{1,2}$|^[a-z]+_[a-z_.0]+$`).MatchString(word)
		if value, ok := sample.BuildValue(field, word); ok && !isProse && sample.IsValid(field, word) {
			values = append(values, value)
		}
	}
	return !slices.ContainsFunc(values, func(value cty.Value) bool {
		result := r.probe(r.Set(r.config, key, value))
		isConclusive := result.status == accepted || result.status == rejected
		return !sample.IsZero(value) && isConclusive && !result.isRejectedWith(r.message)
	})
}

// dropContradictedRejections removes each row for creates that some accepted and valid configuration violates.
func (p *prober) dropContradictedRejections() {
	p.behavior.Rejections = slices.DeleteFunc(p.behavior.Rejections, func(row schema.Row) bool {
		if row.Operation == schema.OnUpdate {
			return false
		}
		violation := row.BuildViolation()
		for _, create := range p.creates {
			if create.status == accepted && p.Satisfies(create.config, violation) && p.isValid(create.config) {
				return true
			}
		}
		return false
	})
}
