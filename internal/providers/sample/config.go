// Package sample generates configurations of a resource type from its schema: minimal ones, and ones that make
// a predicate true. The probes of real providers and the tests of constraint rows use them.
package sample

import (
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/schema"
)

// Config maps the fields that are set to their values. The value of a nested field is its number of objects,
// each of which consists of the entries below its key.
type Config map[schema.Key]cty.Value

// OneBlock is the value of a nested field that has one object.
var OneBlock = cty.NumberIntVal(1)

// Unset is the value of a field that a Config does not set. Generator.Set removes a field with this value.
var Unset = cty.NilVal

// Has reports whether c sets the field key.
func (c Config) Has(key schema.Key) bool {
	_, isSet := c[key]
	return isSet
}

// ListKeys returns the keys of c in sorted order, in which a block precedes its fields.
func (c Config) ListKeys() []schema.Key { return slices.Sorted(maps.Keys(c)) }

// String returns a canonical representation of c.
func (c Config) String() string {
	var assignments strings.Builder
	for _, key := range c.ListKeys() {
		assignments.WriteString(string(key) + "=" + FormatValue(c[key]) + "; ")
	}
	return assignments.String()
}

// Generator generates configurations of one resource type.
type Generator struct {
	*schema.Resource
	// Hints are tried, in order, before the generic values.
	Hints []Hint

	valuesByKey map[schema.Key][]cty.Value
}

// BuildMinimal returns a configuration with the required fields and one member of each group that needs one.
func (g *Generator) BuildMinimal() Config {
	config := Config{}
	g.completeBlock(config, "", g.Fields)
	g.completeGroups(config, nil)
	return config
}

// Set returns a copy of config in which key has value. It adds the fields that key requires, including its
// enclosing blocks, and removes those that conflict with it.
func (g *Generator) Set(config Config, key schema.Key, value cty.Value) Config {
	return g.Merge(config, Config{key: value})
}

// Merge is like Set for each value of patch.
func (g *Generator) Merge(config, patch Config) Config {
	config = maps.Clone(config)
	for _, key := range patch.ListKeys() {
		g.setField(config, key, patch[key])
	}
	g.completeGroups(config, patch)
	return config
}

func (g *Generator) setField(config Config, key schema.Key, value cty.Value) {
	if value == Unset {
		maps.DeleteFunc(config, func(other schema.Key, _ cty.Value) bool { return other.IsWithin(key) })
		return
	}
	isNew := !config.Has(key)
	if parent := key.Parent(); parent != "" && !config.Has(parent) {
		g.setField(config, parent, OneBlock)
	}
	config[key] = value
	if !isNew {
		return
	}
	g.satisfyGroups(config, key)
	if field := g.Fields.Lookup(key); field.Nesting != schema.Leaf {
		g.completeBlock(config, key, field.Fields)
	}
}

// satisfyGroups removes the fields that conflict with key, and adds those that key requires.
func (g *Generator) satisfyGroups(config Config, key schema.Key) {
	for _, other := range g.listConflicts(key) {
		g.setField(config, other, Unset)
	}
	for _, group := range g.Groups {
		if group.Kind != schema.RequiredWith || group.Keys[0] != key {
			continue
		}
		for _, other := range group.Keys {
			g.setPlaceholder(config, other)
		}
	}
}

// completeBlock sets the fields that the block blockKey requires.
func (g *Generator) completeBlock(config Config, blockKey schema.Key, fields schema.Fields) {
	for _, field := range fields {
		if IsRequired(field) {
			g.setPlaceholder(config, blockKey.Child(field.Name))
		}
	}
}

// completeGroups sets one member of each group that needs one, unless all members would undo a value of patch.
// It prefers the member with the fewest conflicts.
func (g *Generator) completeGroups(config, patch Config) {
	for _, group := range g.Groups {
		isApplicable := group.Kind == schema.AtLeastOne && (group.ParentBlock == "" || config.Has(group.ParentBlock))
		if !isApplicable || slices.ContainsFunc(group.Keys, config.Has) {
			continue
		}
		candidates := slices.DeleteFunc(slices.Clone(group.Keys), func(key schema.Key) bool {
			return patch.Has(key) || slices.ContainsFunc(g.listConflicts(key), config.Has)
		})
		if len(candidates) > 0 {
			compareConflicts := func(a, b schema.Key) int { return len(g.listConflicts(a)) - len(g.listConflicts(b)) }
			g.setPlaceholder(config, slices.MinFunc(candidates, compareConflicts))
			g.completeGroups(config, patch) // the new member may have added a block
			return
		}
	}
}

// listConflicts returns the fields that cannot be set together with key.
func (g *Generator) listConflicts(key schema.Key) (conflicts []schema.Key) {
	for _, group := range g.Groups {
		if group.Kind == schema.AtMostOne && slices.Contains(group.Keys, key) {
			conflicts = append(conflicts, slices.DeleteFunc(slices.Clone(group.Keys), key.IsWithin)...)
		}
	}
	return conflicts
}

func (g *Generator) setPlaceholder(config Config, key schema.Key) {
	if !config.Has(key) {
		g.setField(config, key, g.ListValues(key)[0])
	}
}

// IsRequired reports whether the block that contains field must set it.
func IsRequired(field *schema.Field) bool {
	return field.Is(schema.Required) || field.Is(schema.Block) && field.MinItems > 0
}

// BuildObject returns the value of config as the provider receives it.
func (g *Generator) BuildObject(config Config) cty.Value { return buildBlock(config, "", g.Fields) }

func buildBlock(config Config, blockKey schema.Key, fields schema.Fields) cty.Value {
	values := map[string]cty.Value{}
	for _, field := range fields {
		key := blockKey.Child(field.Name)
		value, isSet := config[key]
		if !isSet {
			continue
		}
		if field.Nesting != schema.Leaf {
			count, _ := value.AsBigFloat().Int64()
			objects := slices.Repeat([]cty.Value{buildBlock(config, key, field.Fields)}, int(count))
			value = field.BuildNestedValue(objects, slices.Repeat([]string{PlainName}, len(objects)))
		}
		values[field.Name] = value
	}
	return fields.BuildObject(values)
}

// ConvertObject is the inverse of BuildObject. It keeps the first object of each nested field,
// and replaces a value that is not wholly known with a generated one.
func (g *Generator) ConvertObject(object cty.Value) Config {
	config := Config{}
	g.convertBlock(config, "", g.Fields, object)
	return config
}

func (g *Generator) convertBlock(config Config, blockKey schema.Key, fields schema.Fields, object cty.Value) {
	for _, field := range fields {
		key := blockKey.Child(field.Name)
		switch value := object.GetAttr(field.Name); {
		case value.IsNull():
		case field.Nesting == schema.Leaf && value.IsWhollyKnown():
			config[key] = value
		case field.Nesting == schema.Leaf || !value.IsKnown():
			g.setPlaceholder(config, key)
		case value.Type().IsObjectType():
			config[key] = OneBlock
			g.convertBlock(config, key, field.Fields, value)
		case value.LengthInt() > 0:
			config[key] = OneBlock
			g.convertBlock(config, key, field.Fields, value.AsValueSlice()[0])
		}
	}
}
