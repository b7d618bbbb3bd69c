package infer

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/providers/plugin"
	"willapply/internal/schema"
)

const (
	planTimeout = 5 * time.Second
	// maxPlanCalls is the budget of plan calls for one resource type.
	maxPlanCalls = 400
	// restartCost is the number of calls that a restart deducts from the budget.
	// A plan that needs the network times out or crashes, and either causes a restart.
	restartCost = 100
)

// planner infers the planning behavior of one resource type.
type planner struct {
	*schemaInference
	remainingCalls int
	// minimalConfig sets only the required fields.
	minimalConfig configuration
}

// inferPlanFlags sets the flags KnownAtPlan, UnknownAtPlan, Rewritten and ForcesNew.
// It sets none if the provider cannot plan the resource type.
func (s *schemaInference) inferPlanFlags() {
	if s.isTooSlow() {
		return
	}
	p := &planner{schemaInference: s, remainingCalls: maxPlanCalls, minimalConfig: configuration{}}
	p.addRequiredFields(p.minimalConfig, "")
	change, ok := p.planChange(nil, p.minimalConfig)
	if !ok {
		return
	}
	p.inferAbsentBlocks(change.Planned)
	for _, field := range s.resource.Fields {
		if !field.Is(schema.Computed) || field.IsSettable() && field.Name != "id" {
			continue
		}
		if change.Planned.GetAttr(field.Name).IsKnown() {
			field.Flags |= schema.KnownAtPlan
		} else {
			field.Flags |= schema.UnknownAtPlan
		}
	}

	var leafKeys, topLevelStringKeys []schema.Key
	for _, key := range s.settableKeys {
		field := s.fields[key]
		isExcluded := field.Is(schema.Removed|schema.WriteOnly) || key == "id" || key.IsWithin("timeouts")
		if field.Nesting != schema.Leaf || !field.IsSettable() || isExcluded {
			continue
		}
		leafKeys = append(leafKeys, key)
		if field.Type() == cty.String && key.Parent() == "" {
			topLevelStringKeys = append(topLevelStringKeys, key)
		}
	}
	p.bisectKeys(leafKeys, p.inferKnownAttributes)
	p.bisectKeys(topLevelStringKeys, p.inferRewrites)
	p.bisectKeys(leafKeys, p.inferReplacements)
}

// copyPlanFlags copies the flags that inferPlanFlags sets. destination and source must have the same fields.
func copyPlanFlags(destination, source schema.Fields) {
	const planFlags = schema.KnownAtPlan | schema.UnknownAtPlan | schema.Rewritten | schema.ForcesNew
	for i, field := range destination {
		field.Flags |= source[i].Flags & planFlags
		copyPlanFlags(field.Fields, source[i].Fields)
	}
}

// isPlanned reports whether resource has a flag that only a successful plan sets.
func isPlanned(resource *schema.Resource) bool {
	return slices.ContainsFunc(resource.Fields, func(field *schema.Field) bool {
		return field.Is(schema.KnownAtPlan | schema.UnknownAtPlan | schema.ForcesNew)
	})
}

// inferAbsentBlocks sets KnownAtPlan on each top-level block type of which planned, a minimal plan, has no blocks.
// The plugin SDK plans an unknown value for an omitted block that it may compute.
func (p *planner) inferAbsentBlocks(planned cty.Value) {
	for _, field := range p.resource.Fields {
		blocks := planned.GetAttr(field.Name)
		isEmpty := blocks.IsKnown() && !blocks.IsNull() && blocks.Type().IsCollectionType() && blocks.LengthInt() == 0
		if field.Is(schema.Block) && isEmpty {
			field.Flags |= schema.KnownAtPlan
		}
	}
}

// bisectKeys calls tryKeys with keys, and recursively with both halves if tryKeys returns false.
// tryKeys returns false if the provider cannot plan a configuration that sets all of its keys.
func (p *planner) bisectKeys(keys []schema.Key, tryKeys func([]schema.Key) bool) {
	if len(keys) == 0 || p.remainingCalls <= 0 {
		return
	}
	ok := tryKeys(keys)
	if !ok && len(keys) > 1 {
		p.bisectKeys(keys[:len(keys)/2], tryKeys)
		p.bisectKeys(keys[len(keys)/2:], tryKeys)
	}
}

// addRequiredFields sets placeholders in config for the unset required fields of blockKey, recursively.
func (p *planner) addRequiredFields(config configuration, blockKey schema.Key) {
	for _, field := range p.getBlockFields(blockKey) {
		key := blockKey.Child(field.Name)
		isRequired := field.Is(schema.Required) || field.Is(schema.Block) && field.MinItems > 0
		if isRequired && p.fields[key] != nil && !config.hasField(key) {
			config.setField(key, p.selectPlaceholder(key, 0))
			p.addRequiredFields(config, key)
		}
	}
}

// buildConfig returns the minimal configuration that sets each of keys to selectValue(key).
func (p *planner) buildConfig(keys []schema.Key, selectValue func(schema.Key) cty.Value) configuration {
	config := maps.Clone(p.minimalConfig)
	for _, key := range keys {
		config.setField(key, selectValue(key))
		for blockKey := key.Parent(); blockKey != ""; blockKey = blockKey.Parent() {
			p.addRequiredFields(config, blockKey)
		}
	}
	return config
}

func (p *planner) buildPlaceholderConfig(keys []schema.Key, variant int) configuration {
	return p.buildConfig(keys, func(key schema.Key) cty.Value { return p.selectPlaceholder(key, variant) })
}

// inferKnownAttributes sets KnownAtPlan on the computed attributes that become known when keys are set.
func (p *planner) inferKnownAttributes(keys []schema.Key) bool {
	for variant := range 2 {
		change, ok := p.planChange(nil, p.buildPlaceholderConfig(keys, variant))
		if !ok {
			return false
		}
		for _, field := range p.resource.Fields {
			if field.Is(schema.UnknownAtPlan) && change.Planned.GetAttr(field.Name).IsKnown() {
				field.Flags = field.Flags&^schema.UnknownAtPlan | schema.KnownAtPlan
			}
		}
	}
	return true
}

// inferRewrites sets Rewritten on each of keys whose planned value differs from its configured value.
func (p *planner) inferRewrites(keys []schema.Key) bool {
	isCaseSensitiveEnum := func(c schema.Constraint) bool { return c.Kind == schema.OneOf && !c.IgnoresCase }
	for _, unnormalized := range []string{`{"B": "Ab Cd",  "a": 1}`, " Ab/Cd. "} {
		configured := cty.StringVal(unnormalized)
		change, ok := p.planChange(nil, p.buildConfig(keys, func(schema.Key) cty.Value { return configured }))
		if !ok {
			return false
		}
		for _, key := range keys {
			field := p.fields[key]
			// The validation of a case-sensitive enum rejects unnormalized values before they are planned.
			if slices.ContainsFunc(field.Constraints, isCaseSensitiveEnum) {
				continue
			}
			if !change.Planned.GetAttr(string(key)).RawEquals(configured) {
				field.Flags |= schema.Rewritten
			}
		}
	}
	return true
}

// inferReplacements sets ForcesNew on each of keys that requires replacement when it changes in either direction.
// A key that also requires replacement when unchanged is excluded: the synthetic prior state is the cause.
func (p *planner) inferReplacements(keys []schema.Key) bool {
	first := p.buildPlaceholderConfig(keys, 0)
	second := p.buildPlaceholderConfig(keys, 1)
	forward, ok := p.planChange(first, second)
	if !ok {
		return false
	}
	backward, ok := p.planChange(second, first)
	if !ok {
		return false
	}
	unchanged, ok := p.planChange(first, first)
	if !ok {
		return false
	}
	for _, key := range keys {
		if slices.Contains(forward.RequiresReplace, key) && slices.Contains(backward.RequiresReplace, key) &&
			!slices.Contains(unchanged.RequiresReplace, key) {
			p.fields[key].Flags |= schema.ForcesNew
		}
	}
	return true
}

// planChange plans the change from prior to desired; a nil prior creates the instance.
// ok is false if the call fails, the provider returns errors, or the budget is exhausted.
func (p *planner) planChange(prior, desired configuration) (change plugin.Change, ok bool) {
	p.remainingCalls--
	if p.remainingCalls < 0 {
		return change, false
	}
	configValue := p.buildObject(desired, "")
	priorState := cty.NullVal(p.objectType)
	proposedState := configValue
	if prior != nil {
		priorState = p.buildState(prior)
		proposedState = p.buildState(desired)
	}
	ok = p.TryCall(planTimeout, func(ctx context.Context) (err error) {
		change, err = p.Client.Plan(ctx, p.name.Type, priorState, proposedState, configValue, p.objectType)
		return err
	})
	if !ok {
		p.remainingCalls -= restartCost
	}
	return change, ok && len(change.Errors) == 0 && !change.Planned.IsNull()
}

// buildState returns the state of an existing instance: the values of config and a placeholder id.
func (p *planner) buildState(config configuration) cty.Value {
	if id := p.fields["id"]; id != nil && id.Type() == cty.String && !config.hasField("id") {
		config = maps.Clone(config)
		config["id"] = cty.StringVal(plainName)
	}
	return p.buildObject(config, "")
}

// extrapolateRewrites sets Rewritten in the resource types that could not be planned, on each argument that
// is rewritten in the majority of planned types with an argument of that name, such as an Azure location.
func extrapolateRewrites(resources map[schema.Name]*schema.Resource) {
	votesByArgument := map[string]int{}
	for _, resource := range resources {
		if !isPlanned(resource) {
			continue
		}
		for _, field := range resource.Fields {
			if field.Is(schema.Rewritten) {
				votesByArgument[field.Name]++
			} else {
				votesByArgument[field.Name]--
			}
		}
	}
	for name, resource := range resources {
		if name.Kind != schema.Managed || isPlanned(resource) {
			continue
		}
		for _, field := range resource.Fields {
			if votesByArgument[field.Name] > 0 {
				field.Flags |= schema.Rewritten
			}
		}
	}
}
