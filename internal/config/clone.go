package config

import (
	"maps"
	"reflect"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// cloneBlocks copies the blocks and attribute maps of body, which overrides and decoding modify.
// The copy shares the attributes and their expressions with body.
func cloneBlocks(body *hclsyntax.Body) *hclsyntax.Body {
	clone := *body
	clone.Attributes = maps.Clone(body.Attributes)
	clone.Blocks = slices.Clone(body.Blocks)
	for i, block := range body.Blocks {
		clone.Blocks[i] = new(*block)
		clone.Blocks[i].Body = cloneBlocks(block.Body)
	}
	return &clone
}

// cloneWithFilename returns a deep copy of body in which every source range refers to filename.
func cloneWithFilename(body *hclsyntax.Body, filename string) *hclsyntax.Body {
	c := cloner{filename: filename, splatSymbols: map[*hclsyntax.AnonSymbolExpr]*hclsyntax.AnonSymbolExpr{}}
	c.cloneInPlace(reflect.ValueOf(&body).Elem())
	return body
}

type cloner struct {
	filename string
	// splatSymbols maps each splat symbol to its copy. A splat expression has two pointers to its symbol,
	// which must remain equal.
	splatSymbols map[*hclsyntax.AnonSymbolExpr]*hclsyntax.AnonSymbolExpr
}

// cloneInPlace replaces each pointer, slice and map in the addressable value with a deep copy.
func (c cloner) cloneInPlace(value reflect.Value) {
	switch value.Kind() {
	case reflect.Struct:
		c.cloneFields(value)
	case reflect.Interface, reflect.Pointer:
		if !value.IsNil() {
			value.Set(c.cloneNode(reflect.ValueOf(value.Interface())))
		}
	case reflect.Slice:
		if !value.IsNil() {
			value.Set(reflect.AppendSlice(reflect.MakeSlice(value.Type(), 0, value.Len()), value))
		}
		for i := range value.Len() {
			c.cloneInPlace(value.Index(i))
		}
	case reflect.Map:
		attributes := maps.Clone(value.Interface().(hclsyntax.Attributes))
		for name, attribute := range attributes {
			attributes[name] = c.cloneNode(reflect.ValueOf(attribute)).Interface().(*hclsyntax.Attribute)
		}
		value.Set(reflect.ValueOf(attributes))
	}
}

// cloneFields applies cloneInPlace to the exported fields of the struct value, and sets the filename of a range.
func (c cloner) cloneFields(value reflect.Value) {
	switch value.Type() {
	case reflect.TypeFor[hcl.Range]():
		if filename := value.Field(0); filename.Len() > 0 {
			filename.SetString(c.filename)
		}
	case reflect.TypeFor[cty.Value](): // immutable
	default:
		for i := range value.NumField() {
			if field := value.Field(i); field.CanSet() {
				c.cloneInPlace(field)
			}
		}
	}
}

// cloneNode returns a deep copy of value, which is a struct or a pointer to a struct.
func (c cloner) cloneNode(value reflect.Value) reflect.Value {
	switch node := value.Interface().(type) {
	case *hclsyntax.Operation: // Operators are compared by pointer.
		return value
	case *hclsyntax.AnonSymbolExpr:
		if c.splatSymbols[node] == nil {
			symbolRange := hcl.Range{Filename: c.filename, Start: node.SrcRange.Start, End: node.SrcRange.End}
			c.splatSymbols[node] = &hclsyntax.AnonSymbolExpr{SrcRange: symbolRange}
		}
		return reflect.ValueOf(c.splatSymbols[node])
	}
	clone := reflect.New(reflect.Indirect(value).Type())
	clone.Elem().Set(reflect.Indirect(value))
	c.cloneInPlace(clone.Elem())
	if value.Kind() != reflect.Pointer {
		return clone.Elem()
	}
	return clone
}
