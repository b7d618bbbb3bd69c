package plugin

import (
	"context"
	"fmt"
	"iter"
	"maps"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"google.golang.org/protobuf/encoding/protowire"

	"willapply/internal/schema"
)

// Schemas contains all encoded schemas of a provider and decodes them on demand.
type Schemas struct {
	protocolVersion int
	encoded         map[schema.Name]message
}

var schemaKindsByFieldNumber = map[protowire.Number]schema.Kind{
	schemasResources:   schema.Managed,
	schemasDataSources: schema.Data,
	schemasEphemeral:   schema.Ephemeral,
}

// FetchSchemas requests all schemas from the provider.
func (c *Client) FetchSchemas(ctx context.Context) (*Schemas, error) {
	response, err := c.invokeMethod(ctx, getSchemaMethod, nil)
	if err != nil {
		return nil, err
	}
	if errs := FilterErrors(decodeDiagnostics(response, schemasDiagnostics)); len(errs) > 0 {
		return nil, fmt.Errorf("the provider returned no schema: %s", errs[0].Summary)
	}
	encoded := map[schema.Name]message{{Kind: schema.Provider}: response.getBytes(schemasProvider)}
	for fieldNumber, entry := range response.iterateFields() {
		if kind, ok := schemaKindsByFieldNumber[fieldNumber]; ok {
			name := schema.Name{Kind: kind, Type: string(entry.bytes.getBytes(mapEntryKey))}
			encoded[name] = entry.bytes.getBytes(mapEntryValue)
		}
	}
	return &Schemas{protocolVersion: c.protocolVersion, encoded: encoded}, nil
}

// Names yields the name of every schema, in unspecified order.
func (s *Schemas) Names() iter.Seq[schema.Name] { return maps.Keys(s.encoded) }

// Decode returns a new copy of the named schema, or nil if the provider has no such schema.
func (s *Schemas) Decode(name schema.Name) *schema.Resource {
	encoded, ok := s.encoded[name]
	if !ok {
		return nil
	}
	return &schema.Resource{Fields: s.decodeBlock(encoded.getBytes(schemaBlock))}
}

func (s *Schemas) decodeBlock(block message) schema.Fields {
	var fields schema.Fields
	for attribute := range block.iterateRepeated(blockAttributes) {
		fields = append(fields, s.decodeAttribute(attribute))
	}
	for nestedBlock := range block.iterateRepeated(blockNestedBlocks) {
		body := nestedBlock.getBytes(nestedBlockBody)
		field := &schema.Field{
			Name:     string(nestedBlock.getBytes(nestedBlockTypeName)),
			Flags:    schema.Block,
			Fields:   s.decodeBlock(body),
			Nesting:  schema.Nesting(nestedBlock.getVarint(nestedBlockNesting)),
			MinItems: int(nestedBlock.getVarint(nestedBlockMinItems)),
			MaxItems: int(nestedBlock.getVarint(nestedBlockMaxItems)),
		}
		if body.getVarint(blockDeprecated) != 0 {
			field.Flags |= schema.Deprecated
		}
		fields = append(fields, field)
	}
	fields.Sort()
	return fields
}

var attributeFlagsByFieldNumber = map[protowire.Number]schema.Flags{
	attributeRequired:    schema.Required,
	attributeOptional:    schema.Optional,
	attributeComputed:    schema.Computed,
	attributeSensitive:   schema.Sensitive,
	attributeDeprecated:  schema.Deprecated,
	attributeWriteOnlyV5: schema.WriteOnly,
	attributeWriteOnlyV6: schema.WriteOnly,
}

func (s *Schemas) decodeAttribute(attribute message) *schema.Field {
	field := &schema.Field{}
	for fieldNumber, value := range attribute.iterateFields() {
		switch {
		case fieldNumber == attributeName:
			field.Name = string(value.bytes)
		case fieldNumber == attributeType && string(value.bytes) != `"string"`:
			field.TypeJSON = string(value.bytes)
		case fieldNumber == attributeNestedTypeV6 && s.protocolVersion == 6:
			field.Nesting = schema.Nesting(value.bytes.getVarint(objectNesting))
			for nested := range value.bytes.iterateRepeated(objectAttributes) {
				field.Fields = append(field.Fields, s.decodeAttribute(nested))
			}
			field.Fields.Sort()
		case value.varint != 0:
			field.Flags |= attributeFlagsByFieldNumber[fieldNumber]
		}
	}
	allowBlockSyntax(field)
	return field
}

// allowBlockSyntax adds nested fields to field if it is a settable list or set of objects,
// because the engines also accept such an attribute as nested blocks.
func allowBlockSyntax(field *schema.Field) {
	if field.TypeJSON == "" || !field.IsSettable() {
		return
	}
	fieldType := field.Type()
	isListOrSet := fieldType.IsListType() || fieldType.IsSetType()
	if !isListOrSet || !fieldType.ElementType().IsObjectType() {
		return
	}
	field.Flags |= schema.BlockOrValue
	field.Nesting = schema.List
	if fieldType.IsSetType() {
		field.Nesting = schema.Set
	}
	for name, nestedType := range fieldType.ElementType().AttributeTypes() {
		nested := &schema.Field{Name: name, Flags: schema.Optional}
		if nestedType != cty.String {
			typeJSON, _ := ctyjson.MarshalType(nestedType) // cannot fail: the type was decoded from JSON
			nested.TypeJSON = string(typeJSON)
		}
		allowBlockSyntax(nested)
		field.Fields = append(field.Fields, nested)
	}
	field.Fields.Sort()
}
