package main

import (
	"log"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// argumentTypes contains the type of each argument that is not a string.
var argumentTypes = map[string]tftypes.Type{
	"tags":            tftypes.Map{ElementType: tftypes.String},
	"vswitch_ids":     tftypes.List{ElementType: tftypes.String},
	"new_nat_gateway": tftypes.Bool,
}

// buildSchema returns a schema with optional arguments and computed string attributes.
func buildSchema(argumentNames, computedNames []string) *proto.Schema {
	var attributes []*proto.SchemaAttribute
	for _, name := range argumentNames {
		argumentType, ok := argumentTypes[name]
		if !ok {
			argumentType = tftypes.String
		}
		attributes = append(attributes, &proto.SchemaAttribute{Name: name, Type: argumentType, Optional: true})
	}
	for _, name := range computedNames {
		attributes = append(attributes, &proto.SchemaAttribute{Name: name, Type: tftypes.String, Computed: true})
	}
	return &proto.Schema{Block: &proto.SchemaBlock{Attributes: attributes}}
}

// objectValue contains the attributes of an object by name. A nil map represents a null object.
type objectValue map[string]tftypes.Value

// decodeObject decodes encoded. It terminates the process if encoded does not match schema.
func decodeObject(schema *proto.Schema, encoded *proto.DynamicValue) objectValue {
	var attributes map[string]tftypes.Value
	value, err := encoded.Unmarshal(schema.ValueType())
	if err == nil && !value.IsNull() {
		err = value.As(&attributes)
	}
	if err != nil {
		log.Fatal(err)
	}
	return attributes
}

// encodeObject encodes object. It terminates the process if object does not match schema.
func encodeObject(schema *proto.Schema, object objectValue) *proto.DynamicValue {
	value := tftypes.NewValue(schema.ValueType(), nil)
	if object != nil {
		value = tftypes.NewValue(schema.ValueType(), map[string]tftypes.Value(object))
	}
	encoded, err := proto.NewDynamicValue(schema.ValueType(), value)
	if err != nil {
		log.Fatal(err)
	}
	return &encoded
}

// asString returns value as a Go string, or "" if value is null or not a string.
func asString(value tftypes.Value) string {
	var result string
	_ = value.As(&result)
	return result
}

// toJSONValue converts a string, a bool or a list of such values to a value that encoding/json can encode.
func toJSONValue(value tftypes.Value) any {
	var boolValue bool
	if value.As(&boolValue) == nil {
		return boolValue
	}
	var elements []tftypes.Value
	if value.As(&elements) != nil {
		return asString(value)
	}
	var list []any
	for _, element := range elements {
		list = append(list, toJSONValue(element))
	}
	return list
}
