package change

import (
	"encoding/json"
	"slices"
	"strings"

	"willapply/internal/cloudmeta"
	"willapply/internal/eval"
	"willapply/internal/schema"
	"willapply/internal/state"
)

// FindIdentityDifference describes why instance may manage a different remote object than object.
// It returns "" if they have the same provider configuration and the same identifying arguments.
func FindIdentityDifference(instance *eval.Instance, object *state.Object) string {
	if !hasSameProvider(instance, object.Provider) {
		return "the provider configuration differs from the configuration recorded in the state"
	}
	if key := findProviderDefaultDifference(instance, object); key != "" {
		return "the provider's " + string(key) + " differs from the " + string(key) + " in the state"
	}
	return findArgumentDifference(instance.Block, object.Attributes())
}

func hasSameProvider(instance *eval.Instance, recorded state.ProviderConfig) bool {
	resource := instance.Resource
	configured, isResolved := resource.Module.Tree.ResolveProvider(resource.Config.Provider.ProviderConfig)
	if !isResolved || configured.Block != nil && configured.Block.ForEach != nil {
		return false // recorded has no instance key to compare.
	}
	var callNames []string
	for _, call := range recorded.Calls {
		callNames = append(callNames, call.Name)
	}
	// The host differs between Terraform and OpenTofu for the same provider.
	isSameSource := resource.Provider.Namespace == recorded.Source.Namespace &&
		resource.Provider.Name == recorded.Source.Name
	return isSameSource && configured.Alias == recorded.Alias && configured.Tree.Key == strings.Join(callNames, ".")
}

// findProviderDefaultDifference returns the first location argument that instance inherits from its provider
// block and whose value differs from the value in object, or "".
func findProviderDefaultDifference(instance *eval.Instance, object *state.Object) schema.Key {
	provider := instance.Resource.FindProviderInstance()
	if provider == nil {
		return ""
	}
	for _, key := range cloudmeta.LocationKeys {
		override := instance.FindArg(key)
		providerDefault := provider.FindArg(key)
		if providerDefault == nil || override != nil && !override.Value.IsNull() {
			continue
		}
		configured, isKnown := eval.AsString(providerDefault.Value)
		recorded, _ := object.Attributes.LookupString(key)
		if isKnown && recorded != "" && !AreEquivalentStrings(configured, recorded) {
			return key
		}
	}
	return ""
}

// findArgumentDifference describes the first identifying or required argument in block that does not match
// recorded, the block's attributes in the state. It returns "" if all of them match.
func findArgumentDifference(block *eval.Block, recorded map[string]json.RawMessage) string {
	resource := block.Instance.Resource
	for _, argument := range block.ListArgs() {
		field := block.Fields.Get(argument.Name)
		key := argument.Key()
		isIdentifying := !resource.Schema.HasReplacementFlags() || hasFlag(field, schema.ForcesNew) ||
			slices.Contains(cloudmeta.LocationKeys, key) ||
			slices.Contains(cloudmeta.Types[resource.Config.Type].Scope, key)
		// A required argument can be part of the identifier without forcing replacement, as a DNS record's type is.
		isRequired := block.Parent == nil && hasFlag(field, schema.Required)
		recordedValue := recorded[argument.Name]
		switch {
		case recordedValue == nil, hasFlag(field, schema.WriteOnly):
		case isIdentifying && !argument.Value.IsWhollyKnown():
			return string(key) + " is unknown"
		case (isIdentifying || isRequired) && !isEquivalentValue(argument.Value, recordedValue):
			return string(key) + " differs from the state"
		}
	}
	for _, name := range block.ListBlockNames() {
		var recordedBlocks []map[string]json.RawMessage
		if json.Unmarshal(recorded[name], &recordedBlocks) != nil {
			continue
		}
		if difference := findBlockDifference(block, name, recordedBlocks); difference != "" {
			return difference
		}
	}
	return ""
}

// findBlockDifference matches the nested blocks of type name to recordedBlocks in any order,
// because a set is unordered.
func findBlockDifference(parent *eval.Block, name string, recordedBlocks []map[string]json.RawMessage) string {
	blocks := parent.ListBlocks(name)
	field := parent.Fields.Get(name)
	if hasFlag(field, schema.ForcesNew) && len(blocks) != len(recordedBlocks) {
		return string(parent.Path.Child(name)) + " differs from the state"
	}
	for _, block := range blocks {
		difference := ""
		for _, recordedValue := range recordedBlocks {
			difference = findArgumentDifference(block, recordedValue)
			if difference == "" {
				break
			}
		}
		if difference != "" {
			return difference
		}
	}
	return ""
}
