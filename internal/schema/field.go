package schema

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// Flags is a bit set of the boolean properties of a field.
type Flags uint16

// Snapshots store these bits, so new flags must be appended.
const (
	Required Flags = 1 << iota
	Optional
	Computed
	Sensitive
	WriteOnly
	Deprecated
	Block         // uses nested block syntax
	BlockOrValue  // a list of objects that accepts both argument and block syntax
	Pruned        // a block whose nested fields are omitted from the snapshot because of their number
	Removed       // present in the schema, but rejected if set
	ForcesNew     // a change replaces the object
	UnknownAtPlan // unknown in a plan that creates the object
	KnownAtPlan   // computed by a plan that creates the object
	Rewritten     // the provider plans a value that differs from the configured value
)

// Nesting is the kind of collection that contains the objects of a nested field.
type Nesting uint8

// The values equal those of the plugin protocol.
const (
	Leaf Nesting = iota // no nested fields
	Single
	List
	Set
	Map
	SingleNonNull // one object that is not null even if the block is omitted
)

// Field is an argument, a read-only attribute or a nested block.
type Field struct {
	Name  string `json:"n"`
	Flags Flags  `json:"x,omitempty"`
	// TypeJSON is the JSON encoding of the declared cty type. If it is empty, a Leaf is a string.
	TypeJSON string  `json:"t,omitempty"`
	Nesting  Nesting `json:"s,omitempty"`
	Fields   Fields  `json:"f,omitempty"`
	MinItems int     `json:"lo,omitempty"`
	MaxItems int     `json:"hi,omitempty"` // 0 means no limit
	// Constraints apply to a primitive value, or to each element of a collection.
	Constraints []Constraint `json:"c,omitempty"`
	// KeyConstraints apply to each key of a map.
	KeyConstraints []Constraint `json:"k,omitempty"`

	cachedType, cachedTypeConstraint, cachedWidenedType atomic.Pointer[cty.Type]
}

// Is reports whether f has at least one of flags.
func (f *Field) Is(flags Flags) bool { return f.Flags&flags != 0 }

// IsSettable reports whether a configuration may set f.
func (f *Field) IsSettable() bool { return f.Is(Required | Optional | Block) }

// Type returns the type of the field's value.
func (f *Field) Type() cty.Type {
	return loadOrBuildType(&f.cachedType, func() cty.Type { return f.buildType(false) })
}

// TypeConstraint returns the type to which an argument is converted.
// Unlike Type, it allows the optional attributes of nested objects to be omitted.
func (f *Field) TypeConstraint() cty.Type {
	return loadOrBuildType(&f.cachedTypeConstraint, func() cty.Type { return f.buildType(true) })
}

// WidenType returns widen(f.Type()). The result is cached, so all callers must pass the same function.
func (f *Field) WidenType(widen func(cty.Type) cty.Type) cty.Type {
	return loadOrBuildType(&f.cachedWidenedType, func() cty.Type { return widen(f.Type()) })
}

// loadOrBuildType returns the type in cache, after filling an empty cache. Concurrent callers may each call build.
func loadOrBuildType(cache *atomic.Pointer[cty.Type], build func() cty.Type) cty.Type {
	if cache.Load() == nil {
		cache.Store(new(build()))
	}
	return *cache.Load()
}

func (f *Field) buildType(allowsOmission bool) cty.Type {
	switch {
	case f.TypeJSON != "":
		return parseType(f.TypeJSON)
	case f.Nesting == Leaf:
		return cty.String
	case f.Is(Pruned):
		return cty.DynamicPseudoType
	}
	objectType := f.Fields.buildObjectType(allowsOmission)
	switch {
	case f.Nesting == Single || f.Nesting == SingleNonNull:
		return objectType
	case objectType.HasDynamicTypes():
		return cty.DynamicPseudoType
	case f.Nesting == List:
		return cty.List(objectType)
	case f.Nesting == Set:
		return cty.Set(objectType)
	}
	return cty.Map(objectType)
}

// parsedTypes caches the results of parseType by their JSON encoding.
var parsedTypes sync.Map

// parseType decodes a cty type. An unrecognized type, as from a later protocol version, accepts any value.
func parseType(typeJSON string) cty.Type {
	if cached, ok := parsedTypes.Load(typeJSON); ok {
		return cached.(cty.Type)
	}
	parsed, err := ctyjson.UnmarshalType([]byte(typeJSON))
	if err != nil {
		parsed = cty.DynamicPseudoType
	}
	parsedTypes.Store(typeJSON, parsed)
	return parsed
}

// Fields lists the fields of an object, sorted by name.
type Fields []*Field

// Sort sorts fs by name, as Get requires.
func (fs Fields) Sort() {
	slices.SortFunc(fs, func(a, b *Field) int { return strings.Compare(a.Name, b.Name) })
}

// Get returns the field with the given name, or nil.
func (fs Fields) Get(name string) *Field {
	compareName := func(f *Field, name string) int { return strings.Compare(f.Name, name) }
	index, found := slices.BinarySearchFunc(fs, name, compareName)
	if !found {
		return nil
	}
	return fs[index]
}

// Lookup returns the possibly nested field at key, or nil.
func (fs Fields) Lookup(key Key) *Field {
	var field *Field
	for name := range strings.SplitSeq(string(key), ".") {
		field = fs.Get(name)
		if field == nil {
			return nil
		}
		fs = field.Fields
	}
	return field
}

// Type returns the type of an object with these fields.
func (fs Fields) Type() cty.Type { return fs.buildObjectType(false) }

// buildObjectType returns an object type. If allowsOmission is true, only Required attributes are mandatory.
func (fs Fields) buildObjectType(allowsOmission bool) cty.Type {
	attributeTypes := make(map[string]cty.Type, len(fs))
	var optionalNames []string
	for _, f := range fs {
		if !allowsOmission {
			attributeTypes[f.Name] = f.Type()
			continue
		}
		attributeTypes[f.Name] = f.TypeConstraint()
		if !f.Is(Required) {
			optionalNames = append(optionalNames, f.Name)
		}
	}
	return cty.ObjectWithOptionalAttrs(attributeTypes, optionalNames)
}
