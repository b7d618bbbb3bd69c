package infer

import (
	"maps"
	"math/bits"
	"regexp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/providers/plugin"
	"willapply/internal/schema"
)

// requiredBlockMessage is the plugin framework's error for a missing block that the schema declares as optional.
const requiredBlockMessage = "must have a configuration value as the provider has marked it as required"

// requiredBlockPattern captures the path in requiredBlockMessage. The diagnostic's own path ends at the first set.
var requiredBlockPattern = regexp.MustCompile(`(?s)Block (.+) ` + requiredBlockMessage)

// setElementPattern matches the step into a set in a path of the plugin framework.
var setElementPattern = regexp.MustCompile(`(?s)\[Value\(.*?\)\]`)

// requiredAttributePattern matches the plugin SDK's error for a missing attribute in a list of objects.
// The schema cannot declare such an attribute as required.
var requiredAttributePattern = regexp.MustCompile(`^The argument "(\w+\.[\w.]+)" is required`)

// inferGroups finds the fields that conflict with or require each other, and the fields that cannot be set.
func (s *schemaInference) inferGroups() {
	s.recordBaselineMessages()
	fullConfig := configuration{}
	for _, key := range s.settableKeys {
		fullConfig.setField(key, s.selectPlaceholder(key, 0))
	}
	s.inferConflicts("", fullConfig, s.collectRelations(fullConfig))
	s.inferRequirements("")
	for _, key := range s.settableKeys {
		if s.fields[key].Nesting != schema.Leaf {
			s.inferRequirements(key)
		}
	}
}

func (s *schemaInference) recordBaselineMessages() {
	baseline, _ := s.validateConfig(configuration{})
	for _, diagnostic := range baseline {
		s.baselineMessages[diagnostic.Message()] = true
	}
}

// removeUnconfirmedGroups removes the groups of a plugin framework type that depend on the values of their fields or
// on other fields. The plugin SDK has no such groups, and its errors hide each other.
func (s *schemaInference) removeUnconfirmedGroups() {
	if s.resource.UsesSDK {
		return
	}
	s.resource.Groups = slices.DeleteFunc(s.resource.Groups, func(group schema.Group) bool {
		return !s.isGroupEnforced(group, 0) || !s.isGroupEnforced(group, 1)
	})
}

// isGroupEnforced reports whether the provider states group for a minimal configuration that violates it.
func (s *schemaInference) isGroupEnforced(group schema.Group, variant int) bool {
	var setKeys []schema.Key
	switch {
	case group.Kind == schema.AtMostOne:
		setKeys = group.Keys[:2]
	case group.Kind == schema.RequiredWith:
		setKeys = group.Keys[:1]
	case group.ParentBlock != "":
		setKeys = []schema.Key{group.ParentBlock}
	}
	config := configuration{}
	for _, key := range setKeys {
		config.setField(key, s.selectPlaceholder(key, variant))
	}
	diags, _ := s.validateConfig(config)
	return slices.ContainsFunc(diags, func(diagnostic plugin.Diagnostic) bool {
		return slices.ContainsFunc(diagnostic.ParseRelations(), func(relation plugin.Relation) bool {
			isInGroup := func(key schema.Key) bool { return slices.Contains(group.Keys, key) }
			return relation.Kind == group.Kind && slices.ContainsFunc(relation.Keys, isInGroup)
		})
	})
}

// inferConflicts removes the conflicting fields of each field of blockKey from config until the provider reports
// no further conflict. A provider reports one conflict at a time and does not validate inside a rejected block.
// relations are the provider's response to config.
func (s *schemaInference) inferConflicts(blockKey schema.Key, config configuration, relations []plugin.Relation) {
	for _, field := range s.getBlockFields(blockKey) {
		key := blockKey.Child(field.Name)
		if !config.hasField(key) {
			continue
		}
		reducedConfig := config
		reducedRelations := relations
		for {
			conflicts := listConflictingKeys(key, reducedConfig, reducedRelations)
			if len(conflicts) == 0 {
				break
			}
			reducedConfig = reducedConfig.omitFields(conflicts)
			reducedRelations = s.collectRelations(reducedConfig)
		}
		if field.Nesting != schema.Leaf {
			s.inferConflicts(key, reducedConfig, reducedRelations)
		}
	}
}

// listConflictingKeys returns the fields of config that conflict with key according to relations.
func listConflictingKeys(key schema.Key, config configuration, relations []plugin.Relation) (conflicts []schema.Key) {
	for _, relation := range relations {
		if relation.Kind != schema.AtMostOne || relation.Owner != key {
			continue
		}
		for _, other := range relation.Keys {
			if config.hasField(other) && !key.IsWithin(other) {
				conflicts = append(conflicts, other)
			}
		}
	}
	return conflicts
}

// inferRequirements validates the block blockKey without fields and then with subsets of its optional fields.
// For every ordered pair of fields, some subset contains the first field and not the second.
func (s *schemaInference) inferRequirements(blockKey schema.Key) {
	emptyBlockConfig := configuration{}
	if blockKey != "" {
		s.setWithDependencies(emptyBlockConfig, blockKey, cty.NilVal)
	}
	s.collectRelations(emptyBlockConfig)

	var optionalKeys []schema.Key
	for _, field := range s.getBlockFields(blockKey) {
		key := blockKey.Child(field.Name)
		if s.fields[key] != nil && field.IsSettable() && !field.Is(schema.Required) {
			optionalKeys = append(optionalKeys, key)
		}
	}
	if len(optionalKeys) == 0 {
		return
	}
	// Any two indexes differ in some bit, so each subset contains the indexes with one value of one bit.
	bitCount := max(bits.Len(uint(len(optionalKeys)-1)), 1)
	for bit := range bitCount {
		for bitValue := range 2 {
			config := maps.Clone(emptyBlockConfig)
			for i, key := range optionalKeys {
				if i>>bit&1 == bitValue {
					config.setField(key, s.selectPlaceholder(key, 0))
				}
			}
			s.collectRelations(config)
		}
	}
}

// collectRelations validates config, records the structural errors in the schema,
// and returns the relations that were recorded.
func (s *schemaInference) collectRelations(config configuration) (relations []plugin.Relation) {
	diags, _ := s.validateConfig(config)
	for _, diagnostic := range diags {
		if !s.isStructural(diagnostic) {
			continue
		}
		s.recordUnsettableField(diagnostic, config)
		s.recordRequiredField(diagnostic)
		for _, relation := range diagnostic.ParseRelations() {
			if group, ok := s.convertToGroup(relation); ok {
				s.addGroup(group)
				relations = append(relations, relation)
			}
		}
	}
	return relations
}

// recordUnsettableField updates the flags of a field in config that diagnostic rejects as removed or computed.
func (s *schemaInference) recordUnsettableField(diagnostic plugin.Diagnostic, config configuration) {
	key, reason, ok := diagnostic.FindUnsettableField()
	field := s.fields[key]
	switch {
	case !ok || field == nil || !config.hasField(key):
	case reason == schema.Removed:
		field.Flags |= schema.Removed
	case !field.Is(schema.Block):
		field.Flags = field.Flags&^schema.Optional | schema.Computed
		// The plugin SDK declares an optional id for every type, but rejects any value for it.
		if key == "id" {
			s.resource.UsesSDK = true
		}
	}
}

// recordRequiredField marks a field as required if diagnostic reports it missing and the schema declares it optional.
func (s *schemaInference) recordRequiredField(diagnostic plugin.Diagnostic) {
	if match := requiredBlockPattern.FindStringSubmatch(diagnostic.Detail); match != nil {
		block := s.fields[schema.Key(plugin.RemoveIndexes(setElementPattern.ReplaceAllString(match[1], "")))]
		if block != nil && block.Is(schema.Block) {
			block.MinItems = max(block.MinItems, 1)
		}
	}
	match := requiredAttributePattern.FindStringSubmatch(diagnostic.Detail)
	if match == nil {
		return
	}
	key := schema.Key(plugin.RemoveIndexes(match[1]))
	if field := s.fields[key]; field != nil && key.Parent() != "" && s.fields[key.Parent()].Is(schema.BlockOrValue) {
		field.Flags = field.Flags&^schema.Optional | schema.Required
	}
}

// convertToGroup returns the group for relation without the keys that are not in the schema, which providers
// sometimes list. ok is false if the relation is meaningless without those keys.
func (s *schemaInference) convertToGroup(relation plugin.Relation) (group schema.Group, ok bool) {
	if relation.Owner != "" && s.fields[relation.Owner] == nil {
		return schema.Group{}, false
	}
	keys := slices.DeleteFunc(slices.Clone(relation.Keys), func(key schema.Key) bool { return s.fields[key] == nil })
	group = schema.Group{Kind: relation.Kind, Keys: keys}
	switch relation.Kind {
	case schema.RequiredWith:
		// The order is significant: the first key requires the others.
		return group, len(keys) >= 2 && keys[0] == relation.Keys[0]
	case schema.AtLeastOne:
		slices.Sort(group.Keys)
		group.ParentBlock = relation.Owner.Parent()
		return group, len(keys) == len(relation.Keys)
	}
	// The owner's validator runs only if the owner's block exists, which the fields outside that block do not imply.
	isOutside := func(key schema.Key) bool { return !key.IsWithin(relation.Owner.Parent()) }
	if index := slices.IndexFunc(keys, isOutside); index >= 0 {
		group.Keys = append(keys[:index+1], slices.DeleteFunc(keys[index+1:], isOutside)...)
	}
	slices.Sort(group.Keys)
	return group, len(group.Keys) >= 2
}

// addGroup adds group to the schema, unless it is a duplicate.
func (s *schemaInference) addGroup(group schema.Group) {
	if !slices.ContainsFunc(s.resource.Groups, func(other schema.Group) bool { return isSameGroup(group, other) }) {
		s.resource.Groups = append(s.resource.Groups, group)
		s.indexGroup(group)
	}
}

func isSameGroup(a, b schema.Group) bool {
	return a.Kind == b.Kind && a.ParentBlock == b.ParentBlock && slices.Equal(a.Keys, b.Keys)
}

// indexGroup adds group to the conflict and requirement indexes.
func (s *schemaInference) indexGroup(group schema.Group) {
	keys := group.Keys
	switch group.Kind {
	case schema.RequiredWith:
		s.requiredWith[keys[0]] = append(s.requiredWith[keys[0]], keys[1:]...)
	case schema.AtMostOne:
		for i, key := range keys {
			s.conflictsWith[key] = slices.Concat(s.conflictsWith[key], keys[:i], keys[i+1:])
		}
	}
}

// setWithDependencies sets the field key in config, and placeholders for all fields that
// the field or its enclosing blocks require.
func (s *schemaInference) setWithDependencies(config configuration, key schema.Key, value cty.Value) {
	config.setField(key, value)
	for ; key != ""; key = key.Parent() {
		for _, required := range s.requiredWith[key] {
			if !config.hasField(required) {
				s.setWithDependencies(config, required, s.selectPlaceholder(required, 0))
			}
		}
	}
}
