package azapi

import (
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/eval"
	"willapply/internal/provenance"
)

// node is an argument or a part of one. The zero node is an argument that is not set.
type node struct {
	value cty.Value
	arg   *eval.Arg
	// path leads from arg to the node, and expr is the node's expression.
	path eval.Path
	expr eval.ScopedExpr
	// isParsed is true inside a JSON string, where expr is the entire string.
	isParsed bool
	// overrides are the properties that other arguments add to an object.
	overrides map[string]node
}

// findArgument returns the named argument of block, or the zero node.
func findArgument(block *eval.Block, name string) node {
	arg := block.Arg(name)
	if arg == nil {
		return node{}
	}
	return node{value: arg.RawValue, arg: arg, expr: arg.ScopedExpr}
}

// isNull reports whether n is null or not set.
func (n node) isNull() bool { return n.arg == nil || n.value.IsNull() }

// hasValue reports whether n is known and not null.
func (n node) hasValue() bool { return !n.isNull() && n.value.IsKnown() }

func (n node) isObject() bool {
	return n.hasValue() && (n.value.Type().IsObjectType() || n.value.Type().IsMapType())
}

func (n node) isArray() bool {
	ty := n.value.Type()
	return n.hasValue() && (ty.IsTupleType() || ty.IsListType() || ty.IsSetType())
}

// asString converts a known string, number or bool to a string.
func (n node) asString() (string, bool) {
	if !n.hasValue() {
		return "", false
	}
	return eval.AsString(n.value)
}

// selectElement returns the node of an element of n.
func (n node) selectElement(element eval.Element) node {
	n.value = element.Value
	n.path = append(slices.Clip(n.path), element.Step)
	n.overrides = nil
	if !n.isParsed {
		n.expr = n.expr.Select(element.Step)
	}
	return n
}

// selectKey returns n with the expression of its property name instead of its value.
func (n node) selectKey() node {
	if last := len(n.expr.Path) - 1; last >= 0 && len(n.path) > 0 && !n.isParsed {
		n.expr.Path = slices.Clone(n.expr.Path)
		n.expr.Path[last].SelectsKey = true
	}
	return n
}

// listProperties returns the properties of n by name. It returns false if n is not an object with known names.
func (n node) listProperties() (map[string]node, bool) {
	if !n.isObject() {
		return nil, false
	}
	properties := map[string]node{}
	for _, element := range eval.ListElements(n.value) {
		name, _ := element.AsString()
		// The evaluator adds such a name to a resource object whose attributes it cannot enumerate.
		if strings.HasPrefix(name, "\x00") {
			return nil, false
		}
		properties[name] = n.selectElement(element)
	}
	maps.Copy(properties, n.overrides)
	return properties, true
}

// mayDefine reports whether merging n into another value may add or replace the part at path.
func (n node) mayDefine(path eval.Path) bool {
	if n.isNull() {
		return false
	}
	properties, ok := n.listProperties()
	if !ok || len(path) == 0 {
		return true
	}
	name, _ := path[0].AsString()
	property, found := properties[name]
	return found && (property.isNull() || property.mayDefine(path[1:]))
}

// String returns the name of n in messages, such as body.sku.tier.
func (n node) String() string { return string(n.arg.Key()) + n.path.String() }

// formatValue returns the value of n for a message. It returns false if the value may be a secret.
func (n node) formatValue() (string, bool) {
	if n.arg.Name == sensitiveBodyName || n.value.ContainsMarked() {
		return "", false
	}
	if n.isParsed {
		isSecret := provenance.IsComputedFromSecret(n.expr) ||
			slices.ContainsFunc(n.path.ListNames(), func(name string) bool { return eval.IsCredentialAt(n.value, name, nil) })
		return eval.FormatValue(n.value), !isSecret && n.value.Type().IsPrimitiveType()
	}
	formatted := provenance.TraceOrigin(n.expr).FormatRedacted()
	return formatted, formatted == eval.FormatValue(n.value)
}

// isSet reports whether n is certainly not null: it is known, or is the ID of a resource.
func (n node) isSet() bool { return n.hasValue() || n.findIdentifiedInstance() != nil }

// findIdentifiedInstance returns the instance whose id attribute is the unknown value of n, or nil.
func (n node) findIdentifiedInstance() *eval.Instance {
	if n.isNull() || n.value.IsKnown() {
		return nil
	}
	path := provenance.TraceBounded(n.expr)
	if path.Kind != provenance.Provided || path.Attribute.String() != ".id" {
		return nil
	}
	return path.Instance
}
