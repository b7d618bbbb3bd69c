package probe

import (
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/providers/sample"
	"willapply/internal/schema"
)

// combinationCount is the number of random combinations of patches. Two given bool values meet in one of them
// with a probability of about 80%.
const combinationCount = 6

// findBase sets p.base, and reports whether the provider accepts at least the plan of some configuration.
func (p *prober) findBase() bool {
	minimal := p.BuildMinimal()
	base := p.repairConfig(minimal, nil)
	if base == nil {
		p.isPlanOnly = true
		clear(p.creates)
		base = p.repairConfig(minimal, nil)
	}
	p.base = base
	return base != nil
}

// repairConfig returns an accepted configuration that differs from config in a few fields that the provider's errors
// name, or nil. It does not change fixedKeys.
func (p *prober) repairConfig(config sample.Config, fixedKeys []schema.Key) sample.Config {
	const maxStepCount = 5
	current := p.probeCreate(config)
	for range maxStepCount {
		if current == nil || current.status == accepted || current.status == inconclusive {
			break
		}
		var changedKey schema.Key
		current, changedKey = p.findImprovement(current, fixedKeys)
		fixedKeys = append(slices.Clip(fixedKeys), changedKey)
	}
	if current == nil || current.status != accepted {
		return nil
	}
	return current.config
}

// findImprovement changes one field that the error of failure names, so that the provider accepts the configuration
// or else gives another error. The outcome is nil if no such change does either.
func (p *prober) findImprovement(failure *outcome, fixedKeys []schema.Key) (best *outcome, changedKey schema.Key) {
	const maxValueCount = 6
	for _, key := range p.listRelatedKeys(failure) {
		if slices.ContainsFunc(fixedKeys, func(fixed schema.Key) bool { return fixed.IsWithin(key) }) {
			continue
		}
		values := p.listVariants(key)
		if failure.config.Has(key) {
			values = p.ListValues(key)
		}
		for _, value := range values[:min(len(values), maxValueCount)] {
			config := p.Set(failure.config, key, value)
			isAddedOrRemoved := func(fixed schema.Key) bool { return config.Has(fixed) != failure.config.Has(fixed) }
			if slices.ContainsFunc(fixedKeys, isAddedOrRemoved) {
				continue
			}
			result := p.probeCreate(config)
			if result.status == accepted {
				return result, key
			}
			if best == nil && result.status == rejected && result.message != failure.message {
				best = result
				changedKey = key
			}
		}
	}
	return best, changedKey
}

// listRelatedKeys returns the fields that the error of failure names. A common name, such as "enabled",
// counts only in a block that the configuration has or that the error names too.
func (p *prober) listRelatedKeys(failure *outcome) []schema.Key {
	named := p.listNamedKeys(trimMessage(failure.message))
	return slices.DeleteFunc(slices.Clone(named), func(key schema.Key) bool {
		isAmbiguous := slices.ContainsFunc(named, func(other schema.Key) bool {
			return other != key && other.Name() == key.Name()
		})
		parent := key.Parent()
		return isAmbiguous && parent != "" && !failure.config.Has(parent) && !slices.Contains(named, parent)
	})
}

// probeCreates records the defaults, and the rejections of single fields and of their combinations.
func (p *prober) probeCreates() {
	p.recordDefaults(p.probeCreate(p.base))
	var failures []*outcome
	for _, key := range p.keys {
		failures = append(failures, p.probeField(key)...)
	}
	failures = append(failures, p.probeCombinations()...)
	const maxAttemptCount = 3
	attemptCounts := map[string]int{}
	for _, failure := range failures {
		coversFailure := func(row schema.Row) bool { return p.Satisfies(failure.config, row.BuildViolation()) }
		if attemptCounts[failure.message] < maxAttemptCount && !slices.ContainsFunc(p.behavior.Rejections, coversFailure) {
			attemptCounts[failure.message]++
			p.recordCreateRejection(failure)
		}
	}
}

// probeField adds a patch for each value of key that the provider can be made to accept. It returns the rejections.
func (p *prober) probeField(key schema.Key) (failures []*outcome) {
	context := p.base
	if parent := key.Parent(); parent != "" {
		context = p.findContext(parent)
	}
	if context == nil {
		return nil
	}
	values := p.listVariants(key)
	if !p.isEnumerable(key) {
		values = values[:1]
	}
	if context.Has(key) && !sample.IsRequired(p.Fields.Lookup(key)) {
		failures = append(failures, p.probeCreate(p.Set(context, key, sample.Unset)))
	}
	for _, value := range values {
		config := p.Set(context, key, value)
		if context.Has(key) && !p.isEnumerable(key) {
			config = context
		}
		result := p.probeCreate(config)
		failures = append(failures, result)
		if result.status != accepted && !p.isEnumerable(key) && slices.Contains(p.listRelatedKeys(result), key) {
			config = p.findAcceptedValue(config, key)
		}
		if repaired := p.repairConfig(config, []schema.Key{key}); repaired != nil {
			p.patches = append(p.patches, patch{key: key, values: subtractConfig(repaired, p.base)})
			p.recordDefaults(p.probeCreate(repaired))
		}
	}
	return slices.DeleteFunc(failures, func(result *outcome) bool { return result.status != rejected })
}

// findAcceptedValue returns config with another value of key if the error depends on the value, or else config.
func (p *prober) findAcceptedValue(config sample.Config, key schema.Key) sample.Config {
	const maxValueCount = 30
	first := p.probeCreate(config)
	values := p.ListValues(key)
	for i, value := range values[:min(len(values), maxValueCount)] {
		result := p.probeCreate(p.Set(config, key, value))
		if result.status == accepted {
			return result.config
		}
		if i > 1 && result.status == rejected && result.message == first.message {
			break
		}
	}
	return config
}

// findContext returns the base with the first patch of key, or nil if key has none.
func (p *prober) findContext(key schema.Key) sample.Config {
	index := slices.IndexFunc(p.patches, func(candidate patch) bool { return candidate.key == key })
	if index < 0 {
		return nil
	}
	return p.Merge(p.base, p.patches[index].values)
}

// subtractConfig returns the values of config that differ from those of base.
func subtractConfig(config, base sample.Config) sample.Config {
	difference := maps.Clone(config)
	maps.DeleteFunc(difference, func(key schema.Key, value cty.Value) bool {
		return base.Has(key) && base[key].RawEquals(value)
	})
	return difference
}

// recordDefaults records the planned values of the primitive arguments that the accepted create omits.
func (p *prober) recordDefaults(create *outcome) {
	for _, key := range p.keys {
		field := p.Fields.Lookup(key)
		isOmitted := !create.config.Has(key) && (key.Parent() == "" || create.config.Has(key.Parent()))
		// The planned value of a computed argument may come from the provider's settings or from other arguments.
		if !isOmitted || field.Is(schema.Computed) || !field.Type().IsPrimitiveType() {
			continue
		}
		if planned := sample.FormatValue(selectValue(create.change.Planned, key)); planned != "" {
			p.behavior.Defaults[key] = planned
		}
	}
}

// probeCombinations adds accepted configurations to p.combinations, each with a random patch of most fields.
// It returns the rejections that it meets.
func (p *prober) probeCombinations() (failures []*outcome) {
	random := rand.New(rand.NewPCG(1, 1))
	for range combinationCount {
		patches := slices.Clone(p.patches)
		random.Shuffle(len(patches), func(i, j int) { patches[i], patches[j] = patches[j], patches[i] })
		config := p.base
		var addPatches func([]patch)
		addPatches = func(patches []patch) {
			result := p.probeCreate(p.mergePatches(config, patches))
			switch {
			case result.status == accepted:
				config = result.config
			case len(patches) > 1:
				addPatches(patches[:len(patches)/2])
				addPatches(patches[len(patches)/2:])
			case result.status == rejected:
				failures = append(failures, result)
			}
		}
		addPatches(patches)
		p.combinations = append(p.combinations, config)
	}
	return failures
}

// mergePatches returns config with each of patches whose fields have no other value in an earlier one.
func (p *prober) mergePatches(config sample.Config, patches []patch) sample.Config {
	assigned := subtractConfig(config, p.base)
	for _, candidate := range patches {
		isConflicting := slices.ContainsFunc(subtractConfig(candidate.values, assigned).ListKeys(), assigned.Has)
		if !isConflicting {
			maps.Copy(assigned, candidate.values)
		}
	}
	return p.Merge(config, subtractConfig(assigned, config))
}
