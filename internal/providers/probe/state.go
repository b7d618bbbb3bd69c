package probe

import (
	"net/http"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/providers/sample"
	"willapply/internal/schema"
)

// buildState returns the state after the accepted create: its plan, with zero values for the unknown ones.
func buildState(create *outcome) cty.Value {
	state, _ := cty.Transform(create.change.Planned, func(_ cty.Path, value cty.Value) (cty.Value, error) {
		if value.IsKnown() {
			return value, nil
		}
		return sample.BuildZeroValue(value.Type()), nil
	})
	id := sample.PlainName
	// Azure's IDs, which the provider parses, are the paths to which it writes.
	if write := create.log.Write; write != nil && write.Method == http.MethodPut {
		id = write.Path
	}
	if !state.Type().HasAttribute("id") {
		return state
	}
	return replaceValue(state, "id", cty.StringVal(id))
}

// selectValue returns the value at key in object, through the first object of each collection, or sample.Unset.
func selectValue(object cty.Value, key schema.Key) cty.Value {
	for _, name := range key.Names() {
		if object.IsNull() || !object.IsKnown() || object.Type().IsCollectionType() && object.LengthInt() == 0 {
			return sample.Unset
		}
		if object.Type().IsCollectionType() {
			object = object.AsValueSlice()[0]
		}
		object = object.GetAttr(name)
	}
	return object
}

// replaceValue returns object with replacement at key in every nested object.
func replaceValue(object cty.Value, key schema.Key, replacement cty.Value) cty.Value {
	replaced, _ := cty.Transform(object, func(path cty.Path, value cty.Value) (cty.Value, error) {
		var pathKey schema.Key
		isAttribute := false
		for _, step := range path {
			var attribute cty.GetAttrStep
			attribute, isAttribute = step.(cty.GetAttrStep)
			if isAttribute {
				pathKey = pathKey.Child(attribute.Name)
			}
		}
		if isAttribute && pathKey == key {
			return replacement, nil
		}
		return value, nil
	})
	return replaced
}

// proposeState returns config with the prior value of each omitted computed field, as the engine sends it to a plan.
// It matches the objects of a nested field only if both sides have exactly one.
func proposeState(fields schema.Fields, prior, config cty.Value) cty.Value {
	if prior.IsNull() || config.IsNull() {
		return config
	}
	attributes := config.AsValueMap()
	for _, field := range fields {
		configured := attributes[field.Name]
		recorded := prior.GetAttr(field.Name)
		switch {
		case configured.IsNull() && field.Is(schema.Computed):
			attributes[field.Name] = recorded
		case field.Nesting == schema.Single:
			attributes[field.Name] = proposeState(field.Fields, recorded, configured)
		case field.Nesting != schema.Leaf && hasOneObject(configured) && hasOneObject(recorded):
			object := proposeState(field.Fields, recorded.AsValueSlice()[0], configured.AsValueSlice()[0])
			attributes[field.Name] = field.BuildNestedValue([]cty.Value{object}, []string{sample.PlainName})
		}
	}
	return cty.ObjectVal(attributes)
}

func hasOneObject(collection cty.Value) bool {
	return !collection.IsNull() && collection.Type().IsCollectionType() && collection.LengthInt() == 1
}
