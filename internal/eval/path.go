package eval

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/addr"
	"willapply/internal/config"
)

// ScopedExpr is an expression with its scope. Path selects a part of its value.
type ScopedExpr struct {
	Expr  config.Expr
	Scope *Scope
	Path  Path
}

// Value returns the selected part of the value, or unknown if the evaluation fails.
func (s ScopedExpr) Value() cty.Value { return s.Path.SelectValue(s.Scope.Eval(s.Expr)) }

// Range returns the source range of the expression.
func (s ScopedExpr) Range() hcl.Range { return s.Expr.Range() }

// Select returns a copy of s with steps appended to its path.
func (s ScopedExpr) Select(steps ...Step) ScopedExpr {
	s.Path = slices.Concat(s.Path, steps)
	return s
}

// Step selects one element of a value.
type Step struct {
	// Key is a string or a number. For a set member it is the element itself.
	Key cty.Value
	// IsSetMember is true for an element of a set.
	IsSetMember bool
	// UnknownOrdinal distinguishes the unknown elements of a set, which have equal keys.
	UnknownOrdinal int
	// SelectsKey is true if the step selects the element's key instead of its value.
	SelectsKey bool
}

// NewNameStep returns the step that selects the attribute or map key name.
func NewNameStep(name string) Step { return Step{Key: cty.StringVal(name)} }

// NewIndexStep returns the step that selects element i of a sequence.
func NewIndexStep(i int) Step { return Step{Key: cty.NumberIntVal(int64(i))} }

// AsString returns the key as a string, and false unless the key is a known primitive value.
func (s Step) AsString() (string, bool) { return AsString(s.Key) }

// AsInt returns the key as an index, and false for a set member or a key that is not an integer.
func (s Step) AsInt() (int, bool) {
	key, _ := s.AsString()
	index, err := strconv.Atoi(key)
	return index, err == nil && !s.IsSetMember
}

// Path is a sequence of steps that selects a part of a value.
type Path []Step

// NewPath converts the attribute and index steps of traversal. It skips a root step.
func NewPath(traversal hcl.Traversal) Path {
	path := make(Path, 0, len(traversal))
	for _, step := range traversal {
		switch step := step.(type) {
		case hcl.TraverseAttr:
			path = append(path, NewNameStep(step.Name))
		case hcl.TraverseIndex:
			path = append(path, Step{Key: step.Key})
		}
	}
	return path
}

// FindErrorPath returns the path in the conversion error err, or nil if err contains no cty.PathError.
func FindErrorPath(err error) (path Path) {
	pathErr, _ := errors.AsType[cty.PathError](err)
	for _, step := range pathErr.Path {
		switch step := step.(type) {
		case cty.GetAttrStep:
			path = append(path, NewNameStep(step.Name))
		case cty.IndexStep:
			path = append(path, Step{Key: step.Key})
		}
	}
	return path
}

// SelectValue returns the part of value at p, or unknown if that part does not exist.
func (p Path) SelectValue(value cty.Value) cty.Value {
	for _, step := range p {
		if step.IsSetMember || step.SelectsKey {
			value = step.Key.WithSameMarks(value)
			continue
		}
		value, _ = hcl.Index(value, step.Key, nil)
	}
	return value
}

// String formats p in HCL syntax. A set member, an unknown key and a marked key appear as [*].
func (p Path) String() string {
	var builder strings.Builder
	for _, step := range p {
		key, isKnown := step.AsString()
		switch {
		case step.SelectsKey:
		case step.IsSetMember || !isKnown || step.Key.IsMarked():
			builder.WriteString("[*]")
		case step.Key.Type() == cty.Number:
			builder.WriteString("[" + key + "]")
		case hclsyntax.ValidIdentifier(key):
			builder.WriteString("." + key)
		default:
			builder.WriteString(string(addr.StringKey(key)))
		}
	}
	return builder.String()
}

// Element is one element of a collection, and the step that selects it.
type Element struct {
	Step
	Value cty.Value
}

// ListElements returns the elements of value, each with the marks of value. It returns nil if value is unknown, null
// or not a collection.
func ListElements(value cty.Value) []Element {
	value, marks := value.Unmark()
	if !value.IsKnown() || value.IsNull() || !value.CanIterateElements() {
		return nil
	}
	isSet := value.Type().IsSetType()
	var elements []Element
	for key, element := range value.Elements() {
		step := Step{Key: key.WithMarks(marks), IsSetMember: isSet}
		if last := len(elements) - 1; isSet && last >= 0 && !key.IsKnown() && !elements[last].Key.IsKnown() {
			step.UnknownOrdinal = elements[last].UnknownOrdinal + 1
		}
		elements = append(elements, Element{step, element.WithMarks(marks)})
	}
	return elements
}

// IsLarge reports whether value has so many elements that a linear search per element would be too slow.
func IsLarge(value cty.Value) bool {
	const maxSmallLength = 64
	value, _ = value.Unmark()
	return value.IsKnown() && !value.IsNull() && value.CanIterateElements() && value.LengthInt() > maxSmallLength
}
