package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"willapply/internal/providers/azuretypes"
)

// sourceType is one element of a type file, which has the format of Bicep's type definitions.
type sourceType struct {
	Kind string `json:"$type"`
	Name string

	Value, Pattern                           string
	MinLength, MaxLength, MinValue, MaxValue *int64
	ItemType, AdditionalProperties, Body     *reference

	Properties, BaseProperties map[string]sourceProperty
	Discriminator              string
	Elements                   sourceElements

	// ReadableScopes replaced ScopeType.
	ScopeType, ReadableScopes azuretypes.Scope
}

type sourceProperty struct {
	Type  reference
	Flags int
}

// The bits of sourceProperty.Flags.
const (
	requiredFlag = 1 << iota
	readOnlyFlag
)

// sourceElements contains the members of a union or the variants of a discriminated object.
type sourceElements struct {
	members  []reference
	variants map[string]reference
}

func (e *sourceElements) UnmarshalJSON(content []byte) error {
	if content[0] == '[' {
		return json.Unmarshal(content, &e.members)
	}
	return json.Unmarshal(content, &e.variants)
}

// reference is the position of a sourceType. path is empty within one file.
type reference struct {
	path  string
	index int
}

func (r *reference) UnmarshalJSON(content []byte) error {
	var encoded struct {
		Target string `json:"$ref"`
	}
	err := json.Unmarshal(content, &encoded)
	if err != nil {
		return err
	}
	path, index, _ := strings.Cut(encoded.Target, "#/")
	r.path = path
	r.index, err = strconv.Atoi(index)
	return err
}

// converter converts the types of one file.
type converter struct {
	types []sourceType
	// objects contains the objects that have been converted, by a name that is unique in the file.
	objects map[string]*azuretypes.Object
	names   map[reference]string
}

// convertFile returns the covered resource types of a file by index, and the objects that a request body can contain.
func convertFile(types []sourceType) (map[int]azuretypes.Revision, map[string]*azuretypes.Object) {
	c := converter{types: types, objects: map[string]*azuretypes.Object{}, names: map[reference]string{}}
	revisions := map[int]azuretypes.Revision{}
	for index, source := range types {
		if source.Kind == "ResourceType" && coveredTypePattern.MatchString(source.Name) {
			revisions[index] = azuretypes.Revision{
				Body:   c.convertType(*source.Body).ObjectName,
				Scopes: cmp.Or(source.ReadableScopes, source.ScopeType),
			}
		}
	}
	return revisions, c.objects
}

func (c converter) convertType(ref reference) azuretypes.Type {
	source := c.types[ref.index]
	converted := azuretypes.Type{
		Min: cmp.Or(source.MinLength, source.MinValue),
		Max: cmp.Or(source.MaxLength, source.MaxValue),
	}
	switch source.Kind {
	case "StringType":
		converted.Kind = azuretypes.StringKind
		// The provider ignores a pattern that Go cannot compile.
		if _, err := regexp.Compile(source.Pattern); err == nil {
			converted.Pattern = source.Pattern
		}
	case "StringLiteralType":
		return c.convertUnion([]reference{ref})
	case "UnionType":
		return c.convertUnion(source.Elements.members)
	case "IntegerType":
		converted.Kind = azuretypes.NumberKind
	case "ArrayType":
		converted.Kind = azuretypes.ArrayKind
		converted.Element = new(c.convertType(*source.ItemType))
	case "ObjectType", "DiscriminatedObjectType":
		converted.Kind = azuretypes.ObjectKind
		converted.ObjectName = c.convertObject(ref)
	}
	return converted
}

// convertUnion returns an enum, or a type that accepts any value if some member is not a string.
func (c converter) convertUnion(members []reference) azuretypes.Type {
	enum := azuretypes.Type{Kind: azuretypes.StringKind}
	for _, member := range members {
		switch c.types[member.index].Kind {
		case "StringLiteralType":
			enum.Values = append(enum.Values, c.types[member.index].Value)
		case "StringType":
			enum.IsExtensible = true
		default:
			return azuretypes.Type{}
		}
	}
	return enum
}

// convertObject adds an object to c.objects, once, and returns its name.
func (c converter) convertObject(ref reference) string {
	if name, isConverted := c.names[ref]; isConverted {
		return name
	}
	source := c.types[ref.index]
	name := source.Name
	for ordinal := 2; name == "" || c.objects[name] != nil; ordinal++ {
		name = fmt.Sprintf("%s#%d", source.Name, ordinal)
	}
	object := &azuretypes.Object{Discriminator: source.Discriminator, Variants: map[string]string{}}
	c.names[ref] = name
	c.objects[name] = object

	object.Properties = c.convertProperties(source.Properties)
	if source.Discriminator != "" {
		object.Properties = c.convertProperties(source.BaseProperties)
	}
	if source.AdditionalProperties != nil {
		object.Additional = new(c.convertType(*source.AdditionalProperties))
	}
	for _, value := range slices.Sorted(maps.Keys(source.Elements.variants)) {
		object.Variants[value] = c.convertObject(source.Elements.variants[value])
	}
	return name
}

func (c converter) convertProperties(sources map[string]sourceProperty) map[string]azuretypes.Property {
	properties := map[string]azuretypes.Property{}
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		source := sources[name]
		switch source.Flags & (requiredFlag | readOnlyFlag) {
		case requiredFlag | readOnlyFlag:
			properties[name] = azuretypes.Property{} // the provider neither requires nor rejects it
		case readOnlyFlag:
			properties[name] = azuretypes.Property{IsReadOnly: true}
		default:
			isRequired := source.Flags&requiredFlag != 0
			properties[name] = azuretypes.Property{Type: c.convertType(source.Type), IsRequired: isRequired}
		}
	}
	return properties
}
