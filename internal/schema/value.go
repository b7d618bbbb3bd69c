package schema

import "github.com/zclconf/go-cty/cty"

// AbsentValue returns the value that a provider receives if f is not set.
func (f *Field) AbsentValue() cty.Value {
	if !f.Is(Block) {
		return cty.NullVal(f.Type())
	}
	if f.Nesting == SingleNonNull {
		return f.Fields.BuildObject(nil)
	}
	return f.BuildNestedValue(nil, nil)
}

// BuildObject returns the value of a block. Each field that is missing from configured gets its AbsentValue.
func (fs Fields) BuildObject(configured map[string]cty.Value) cty.Value {
	attributes := make(map[string]cty.Value, len(fs))
	for _, f := range fs {
		if value, ok := configured[f.Name]; ok {
			attributes[f.Name] = value
		} else {
			attributes[f.Name] = f.AbsentValue()
		}
	}
	return cty.ObjectVal(attributes)
}

// BuildNestedValue combines the values of nested blocks as f.Nesting specifies. Only Map nesting reads labels,
// which must then have one element per object. If the element type is not uniform, the result is a tuple or an object.
func (f *Field) BuildNestedValue(objects []cty.Value, labels []string) cty.Value {
	valueType := f.Type()
	isUniform := valueType != cty.DynamicPseudoType && cty.CanListVal(objects)
	switch {
	case f.Nesting == Single || f.Nesting == SingleNonNull:
		if len(objects) == 0 {
			return cty.NullVal(valueType)
		}
		return objects[0]
	case f.Nesting == Map:
		objectsByLabel := make(map[string]cty.Value, len(objects))
		for i, object := range objects {
			objectsByLabel[labels[i]] = object
		}
		if !isUniform {
			return cty.ObjectVal(objectsByLabel)
		}
		if len(objects) == 0 {
			return cty.MapValEmpty(valueType.ElementType())
		}
		return cty.MapVal(objectsByLabel)
	case !isUniform:
		return cty.TupleVal(objects)
	case len(objects) == 0 && f.Nesting == Set:
		return cty.SetValEmpty(valueType.ElementType())
	case len(objects) == 0:
		return cty.ListValEmpty(valueType.ElementType())
	case f.Nesting == Set:
		return cty.SetVal(objects)
	}
	return cty.ListVal(objects)
}
