package plan

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// valueChange is the planned change of one value, in the plan's JSON representation. unknown has the structure of
// after and is true wherever a value is known only after apply; after omits those values or has null instead.
type valueChange struct{ before, after, unknown jsontext.Value }

// HasSamePriorObject reports whether c and other act on the same remote object, judging by the id attribute.
func (c *Change) HasSamePriorObject(other *Change) bool {
	id := decodeObject(c.values.before)["id"]
	otherID := decodeObject(other.values.before)["id"]
	return id == nil || otherID == nil || bytes.Equal(id, otherID)
}

// FindDifferences returns the attribute paths at which c plans a value that reference does not allow.
// A value that is unknown in reference allows any value.
func (c *Change) FindDifferences(reference *Change) []string {
	expected := reference.values
	actual := c.values
	if reference.Actions != "update" {
		// A new object is written in full, whatever its predecessor contained.
		expected.before = nil
		actual.before = nil
	}
	return findDifferences("", expected, actual)
}

// ListChangedAttributes returns the names of the top-level attributes that c changes or that become unknown.
func (c *Change) ListChangedAttributes() []string {
	var names []string
	for name, attribute := range c.values.splitAttributes() {
		if !attribute.isUnchanged() {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func findDifferences(path string, expected, actual valueChange) []string {
	switch {
	case expected.isUnknown():
		return nil
	case actual.isUnknown():
		return []string{path}
	case expected.isUnchanged() && actual.isUnchanged():
		// Neither plan writes this value. A refresh may have changed it, as it does for an etag.
		return nil
	case hasKind('{', expected.after, actual.after):
		return findAttributeDifferences(path, expected.splitAttributes(), actual.splitAttributes())
	case hasKind('[', expected.after, actual.after):
		return findElementDifferences(path, expected, actual)
	case bytes.Equal(expected.after, actual.after):
		return nil
	}
	return []string{path}
}

func findAttributeDifferences(path string, expected, actual map[string]valueChange) []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(expected)), maps.Keys(actual))
	slices.Sort(names)
	var differences []string
	for _, name := range slices.Compact(names) {
		attributePath := strings.TrimPrefix(path+"."+name, ".")
		differences = append(differences, findDifferences(attributePath, expected[name], actual[name])...)
	}
	return differences
}

func findElementDifferences(path string, expected, actual valueChange) []string {
	expectedElements := expected.splitElements()
	actualElements := actual.splitElements()
	differences := []string{path}
	if len(expectedElements) == len(actualElements) {
		differences = nil
		for index, element := range expectedElements {
			elementPath := fmt.Sprintf("%s[%d]", path, index)
			differences = append(differences, findDifferences(elementPath, element, actualElements[index])...)
		}
	}
	// Sets are arrays too. Their elements are reordered, and can coalesce, when unknown values become known.
	if len(differences) > 0 && expected.containsUnknown() && matchAsSets(expectedElements, actualElements) {
		return nil
	}
	return differences
}

// matchAsSets reports whether every element of each slice matches an element of the other.
func matchAsSets(expected, actual []valueChange) bool {
	isActualMatched := make([]bool, len(actual))
	for _, expectedElement := range expected {
		isExpectedMatched := false
		for index, actualElement := range actual {
			if isExpectedMatched && isActualMatched[index] {
				continue
			}
			// Prior values are aligned by index, which does not identify an element of a set.
			expectedElement.before = nil
			actualElement.before = nil
			if len(findDifferences("", expectedElement, actualElement)) == 0 {
				isExpectedMatched = true
				isActualMatched[index] = true
			}
		}
		if !isExpectedMatched {
			return false
		}
	}
	return !slices.Contains(isActualMatched, false)
}

func (v valueChange) isUnknown() bool { return v.unknown.Kind() == 't' }

func (v valueChange) containsUnknown() bool {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(v.unknown))
	for {
		token, err := decoder.ReadToken()
		if err != nil || token.Kind() == 't' {
			return err == nil
		}
	}
}

func (v valueChange) isUnchanged() bool {
	isEqual := bytes.Equal(v.before, v.after) || isNull(v.before) && isNull(v.after)
	return isEqual && !v.containsUnknown()
}

func (v valueChange) splitAttributes() map[string]valueChange {
	before := decodeObject(v.before)
	after := decodeObject(v.after)
	unknown := decodeObject(v.unknown)
	attributes := map[string]valueChange{}
	for _, object := range []map[string]jsontext.Value{before, after, unknown} {
		for name := range object {
			attributes[name] = valueChange{before: before[name], after: after[name], unknown: unknown[name]}
		}
	}
	return attributes
}

func (v valueChange) splitElements() []valueChange {
	before := decodeArray(v.before)
	unknown := decodeArray(v.unknown)
	var elements []valueChange
	for index, after := range decodeArray(v.after) {
		element := valueChange{after: after}
		if index < len(before) {
			element.before = before[index]
		}
		if index < len(unknown) {
			element.unknown = unknown[index]
		}
		elements = append(elements, element)
	}
	return elements
}

// hasKind reports whether both values are of kind. Null counts as an empty collection, as in the plugin SDK.
func hasKind(kind jsontext.Kind, a, b jsontext.Value) bool {
	return (a.Kind() == kind || isNull(a)) && (b.Kind() == kind || isNull(b))
}

func isNull(value jsontext.Value) bool { return len(value) == 0 || value.Kind() == 'n' }

// decodeObject returns nil if value is not an object.
func decodeObject(value jsontext.Value) (members map[string]jsontext.Value) {
	_ = json.Unmarshal(value, &members)
	return members
}

// decodeArray returns nil if value is not an array.
func decodeArray(value jsontext.Value) (elements []jsontext.Value) {
	_ = json.Unmarshal(value, &elements)
	return elements
}
