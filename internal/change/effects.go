package change

import (
	"encoding/json"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/eval"
	"willapply/internal/schema"
	"willapply/internal/state"
)

// effect is the action that a difference causes. The values are in increasing order of impact.
type effect uint8

const (
	suppressed effect = iota
	updates
	mayReplace
	replaces
)

var effectsByName = map[schema.Effect]effect{
	schema.Suppressed: suppressed,
	schema.Updates:    updates,
	schema.Replaces:   replaces,
}

var firstValueUpdates = schema.Transition{From: schema.Unset, To: schema.AnyValue, Effect: schema.Updates}

// inPlaceTransitions contains, by resource type, the changes of ForcesNew fields that the providers' CustomizeDiff
// functions apply in place. They also cover the provider versions that have no recorded behavior.
var inPlaceTransitions = map[string]*schema.Behavior{
	"aws_eks_cluster": {Transitions: map[schema.Key][]schema.Transition{
		"compute_config.node_role_arn": {firstValueUpdates},
	}},
	"azurerm_kubernetes_cluster": {Transitions: map[schema.Key][]schema.Transition{
		"network_profile.network_policy": {firstValueUpdates, {From: schema.AnyValue, To: "cilium", Effect: schema.Updates}},
		"network_profile.pod_cidr":       {firstValueUpdates},
		"network_profile.pod_cidrs":      {firstValueUpdates},
	}},
	"google_container_cluster": {Transitions: map[schema.Key][]schema.Transition{
		"enable_k8s_beta_apis.enabled_apis": {
			firstValueUpdates, {From: schema.AnyValue, To: schema.AnyValue, Effect: schema.Updates},
		},
	}},
}

// findTransition returns the known effect of changing key from recorded to configured, a schema.Transition value.
func (c comparison) findTransition(key schema.Key, recorded json.RawMessage, configured string) (effect, bool) {
	prior, isPrimitive := state.DecodeString(recorded)
	if !isPrimitive && !isUnset(recorded) {
		prior = schema.AnyValue
	}
	for _, behavior := range []*schema.Behavior{inPlaceTransitions[c.object.Resource.Type], c.behavior} {
		if name, found := behavior.FindEffect(key, prior, configured); found {
			return effectsByName[name], true
		}
	}
	return updates, false
}

// predictEffect returns the effect of changing the argument key from recorded to configured,
// a schema.Transition value.
func (c comparison) predictEffect(key schema.Key, recorded json.RawMessage, configured string) effect {
	transitionEffect, found := c.findTransition(key, recorded, configured)
	switch {
	case found:
		return transitionEffect
	case !c.instance.Resource.Schema.HasReplacementFlags():
		return mayReplace
	case hasFlag(c.instance.Fields.Lookup(key), schema.ForcesNew):
		return replaces
	}
	return updates
}

// predictBlockEffect returns the effect of removing or exchanging one of the blocks of field, which may be nil.
func predictBlockEffect(field *schema.Field) effect {
	if field == nil || (&schema.Resource{Fields: field.Fields}).HasReplacementFlags() {
		return mayReplace
	}
	return updates
}

// formatTransitionValue converts value, which must be set, to a schema.Transition value.
func formatTransitionValue(value cty.Value) string {
	if text, isPrimitive := eval.AsString(value); isPrimitive {
		return text
	}
	return schema.AnyValue
}
