package examples

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"willapply/internal/schema"
)

// Reason is the part of a schema that rejects an example.
type Reason string

// The reasons for a rejection.
const (
	UnknownField  Reason = "unknown-field"
	InvalidValue  Reason = "value"
	InvalidMapKey Reason = "map-key"
	TooFewItems   Reason = "min-items"
	TooManyItems  Reason = "max-items"
	MissingField  Reason = "required"
	Unsettable    Reason = "unsettable"
	ViolatedGroup Reason = "group"
)

// Rejection is one mismatch between an example and a schema.
type Rejection struct {
	Reason Reason
	// Key is the field. For ViolatedGroup, it is the first field of Group.
	Key schema.Key
	// Value is the rejected value, map key or number of items.
	Value string
	Group *schema.Group
}

// Check returns the example as a value of the type of resource, and its mismatches with resource.
// A value that cannot be converted becomes unknown.
func (e Example) Check(resource *schema.Resource) (config cty.Value, rejections []Rejection) {
	var c checker
	config = c.checkObject("", resource.Fields, e.Body)
	for _, group := range resource.Groups {
		if isViolated(group, e.Body) {
			c.rejections = append(c.rejections, Rejection{
				Reason: ViolatedGroup, Key: group.Keys[0], Value: fmt.Sprint(group.Kind, " ", group.Keys), Group: &group,
			})
		}
	}
	return config, c.rejections
}

// checker converts values to the types of their fields and accumulates the rejections.
type checker struct{ rejections []Rejection }

func (c *checker) addRejection(reason Reason, key schema.Key, value string) {
	c.rejections = append(c.rejections, Rejection{Reason: reason, Key: key, Value: value})
}

func (c *checker) checkObject(key schema.Key, fields schema.Fields, object cty.Value) cty.Value {
	if !object.IsKnown() || object.IsNull() || !object.Type().IsObjectType() {
		return cty.UnknownVal(fields.Type())
	}
	values := map[string]cty.Value{}
	for nameValue, value := range object.Elements() {
		name := nameValue.AsString()
		switch {
		case fields.Get(name) == nil:
			c.addRejection(UnknownField, key.Child(name), "")
		case !value.IsNull():
			values[name] = c.checkField(key.Child(name), fields.Get(name), value)
		}
	}
	for _, field := range fields {
		_, isSet := values[field.Name]
		switch {
		case !isSet && field.Is(schema.Required):
			c.addRejection(MissingField, key.Child(field.Name), "")
		case !isSet && field.Is(schema.Block):
			c.checkItemCount(key.Child(field.Name), field, 0)
		}
	}
	return fields.BuildObject(values)
}

func (c *checker) checkField(key schema.Key, field *schema.Field, value cty.Value) cty.Value {
	if field.Is(schema.Removed) || !field.IsSettable() {
		c.addRejection(Unsettable, key, "")
	}
	if field.Nesting == schema.Leaf {
		return c.checkLeaf(key, field, value)
	}
	if !value.IsKnown() || !value.CanIterateElements() || field.Is(schema.Pruned) {
		return cty.UnknownVal(field.Type())
	}
	if value.Type().IsObjectType() && field.Nesting != schema.Map {
		value = cty.TupleVal([]cty.Value{value})
	}
	var objects []cty.Value
	var labels []string
	for label, object := range value.Elements() {
		objects = append(objects, c.checkObject(key, field.Fields, object))
		labels = append(labels, formatPrimitive(label))
	}
	c.checkItemCount(key, field, len(objects))
	return field.BuildNestedValue(objects, labels)
}

func (c *checker) checkLeaf(key schema.Key, field *schema.Field, value cty.Value) cty.Value {
	converted, err := convert.Convert(value, field.Type())
	switch {
	case err != nil:
		return cty.UnknownVal(field.Type())
	case converted.IsKnown() && converted.Type().IsCollectionType():
		c.checkItemCount(key, field, converted.LengthInt())
		for mapKey, element := range converted.Elements() {
			c.checkConstraints(InvalidMapKey, key, field.KeyConstraints, mapKey)
			c.checkConstraints(InvalidValue, key, field.Constraints, element)
		}
	default:
		c.checkConstraints(InvalidValue, key, field.Constraints, converted)
	}
	return converted
}

func (c *checker) checkItemCount(key schema.Key, field *schema.Field, count int) {
	switch {
	case count < field.MinItems:
		c.addRejection(TooFewItems, key, strconv.Itoa(count))
	case field.MaxItems > 0 && count > field.MaxItems:
		c.addRejection(TooManyItems, key, strconv.Itoa(count))
	}
}

func (c *checker) checkConstraints(reason Reason, key schema.Key, constraints []schema.Constraint, value cty.Value) {
	if len(constraints) == 0 || !value.IsKnown() || value.IsNull() {
		return
	}
	text := formatPrimitive(value)
	if slices.ContainsFunc(constraints, func(constraint schema.Constraint) bool { return !constraint.Accepts(text) }) {
		c.addRejection(reason, key, text)
	}
}

// formatPrimitive returns the text of a known string or number.
func formatPrimitive(value cty.Value) string {
	if value.Type() == cty.Number {
		return value.AsBigFloat().Text('f', -1)
	}
	return value.AsString()
}

// isViolated reports whether body violates group.
func isViolated(group schema.Group, body cty.Value) bool {
	setCount := 0
	for _, key := range group.Keys {
		if isSet(body, key) {
			setCount++
		}
	}
	switch group.Kind {
	case schema.AtMostOne:
		return setCount > 1
	case schema.AtLeastOne:
		return setCount == 0 && (group.ParentBlock == "" || isSet(body, group.ParentBlock))
	}
	return isSet(body, group.Keys[0]) && setCount < len(group.Keys)
}

// isSet reports whether body sets key, which is resolved through the first block of each list.
func isSet(body cty.Value, key schema.Key) bool {
	value := body
	for _, name := range key.Names() {
		if value.IsKnown() && value.Type().IsTupleType() && value.LengthInt() > 0 {
			value = value.Index(cty.Zero)
		}
		if !value.Type().IsObjectType() || !value.Type().HasAttribute(name) || value.GetAttr(name).IsNull() {
			return false
		}
		value = value.GetAttr(name)
	}
	return true
}
