package sample

import (
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"willapply/internal/regexcache"
	"willapply/internal/schema"
)

// Hint suggests values for the arguments whose key matches Pattern.
type Hint struct {
	Pattern string   `hcl:"pattern,label"`
	Values  []string `hcl:"values"`
}

// PlainName satisfies most naming rules.
const PlainName = "wxyzst"

var (
	genericStrings = []string{
		PlainName, PlainName + "b", "10.0.0.0/16", "10.1.0.0/16", "10.0.0.0/28", "10.0.0.10", "10.0.0.11", "fd00::/56",
		"1", "2", "true", "false", "90s", "120s", "10m", "PT1H", "PT2H", "03:00", "04:00", "{}", `{"a":1}`, "YWJj",
		"2037-01-02T15:04:05Z", "2037-02-02T15:04:05Z", "https://example.com/a", "https://example.com/b",
		"12345678-1234-4234-8234-123456789012", "12345678-1234-4234-8234-123456789013", "123456789012",
		"arn:aws:iam::123456789012:role/a", "arn:aws:iam::123456789012:role/b", "user:user@example.com", "/a/", "v1.2.3",
	}
	genericNumbers = []string{"1", "2", "30", "100", "1000"}
)

// ListValues returns at least one value for the field key, and several if possible. For a bool or an enum,
// it returns all valid values. The values satisfy the field's constraints if any candidate does.
func (g *Generator) ListValues(key schema.Key) []cty.Value {
	if g.valuesByKey == nil {
		g.valuesByKey = map[schema.Key][]cty.Value{}
	}
	if g.valuesByKey[key] == nil {
		g.valuesByKey[key] = g.generateValues(key, g.Fields.Lookup(key))
	}
	return g.valuesByKey[key]
}

func (g *Generator) generateValues(key schema.Key, field *schema.Field) []cty.Value {
	if field.Nesting != schema.Leaf {
		return []cty.Value{OneBlock}
	}
	var candidates []string
	for _, hint := range g.Hints {
		if regexcache.MustCompile(hint.Pattern).MatchString(string(key)) {
			candidates = append(candidates, hint.Values...)
		}
	}
	if choices := ListChoices(field); choices != nil {
		candidates = append(candidates, choices...)
	} else {
		candidates = append(candidates, listGenericValues(field)...)
	}
	for _, constraint := range field.Constraints {
		candidates = append(candidates, listConstraintValues(constraint)...)
	}
	var values []cty.Value
	for i, candidate := range candidates {
		value, isConverted := BuildValue(field, candidate)
		if isConverted && candidate != "" && IsValid(field, candidate) && !slices.Contains(candidates[:i], candidate) {
			values = append(values, value)
		}
	}
	if len(values) > 0 {
		return values
	}
	if value, isConverted := BuildValue(field, "1"); isConverted {
		return []cty.Value{value}
	}
	return []cty.Value{cty.NullVal(field.Type())}
}

func listGenericValues(field *schema.Field) []string {
	if getElementType(field.Type()) == cty.Number {
		return genericNumbers
	}
	return genericStrings
}

// ListChoices returns all valid values of a bool or an enum, or of their elements. It returns nil for other fields.
func ListChoices(field *schema.Field) []string {
	if getElementType(field.Type()) == cty.Bool {
		return []string{"true", "false"}
	}
	for _, constraint := range field.Constraints {
		if constraint.Kind == schema.OneOf {
			return constraint.Values
		}
	}
	return nil
}

// IsValid reports whether primitive satisfies the constraints of field.
func IsValid(field *schema.Field, primitive string) bool {
	return !slices.ContainsFunc(field.Constraints, func(c schema.Constraint) bool { return !c.Accepts(primitive) })
}

// listConstraintValues returns strings that satisfy constraint or lie next to its bounds.
func listConstraintValues(constraint schema.Constraint) (values []string) {
	switch constraint.Kind {
	case schema.OneOf:
		return constraint.Values
	case schema.Matches:
		// The patterns of resource IDs accept more than providers do: any case, and no leading slash.
		strict := strings.NewReplacer("(?i)", "", "^/?", "^/").Replace(constraint.Pattern)
		parsed, _ := syntax.Parse(strict, syntax.Perl) // snapshots and rows contain only valid patterns
		return []string{generateMatch(parsed, 'a'), generateMatch(parsed, 'b')}
	}
	for _, alternative := range constraint.Alternatives {
		values = append(values, listConstraintValues(alternative)...)
	}
	for _, bound := range []*float64{constraint.Min, constraint.Max} {
		if bound == nil {
			continue
		}
		for _, number := range []float64{*bound, *bound + 1, *bound - 1} {
			values = append(values, formatMagnitude(constraint.Kind, number))
		}
	}
	return values
}

// formatMagnitude returns a string whose value, length or prefix length, according to kind, is magnitude.
func formatMagnitude(kind schema.ConstraintKind, magnitude float64) string {
	const maxLength = 1 << 16
	number := strconv.FormatFloat(magnitude, 'f', -1, 64)
	switch kind {
	case schema.Length:
		return strings.Repeat("x", int(min(max(magnitude, 0), maxLength)))
	case schema.PrefixLength:
		return "10.0.0.0/" + number
	}
	return number
}

// generateMatch returns a short string that matches pattern, and uses letter where pattern allows it.
func generateMatch(pattern *syntax.Regexp, letter rune) string {
	switch pattern.Op {
	case syntax.OpLiteral:
		return string(pattern.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return string(letter)
	case syntax.OpCharClass:
		for bounds := range slices.Chunk(pattern.Rune, 2) {
			if bounds[0] <= letter && letter <= bounds[1] {
				return string(letter)
			}
		}
		return string(pattern.Rune[1])
	case syntax.OpAlternate:
		return generateMatch(pattern.Sub[0], letter)
	case syntax.OpQuest:
		return ""
	}
	var match strings.Builder
	for _, part := range pattern.Sub {
		match.WriteString(generateMatch(part, letter))
	}
	return strings.Repeat(match.String(), max(pattern.Min, 1))
}

func getElementType(valueType cty.Type) cty.Type {
	if valueType.IsCollectionType() {
		return valueType.ElementType()
	}
	return valueType
}

// BuildValue converts primitives to the type of field. A field that is not a collection takes the first of them.
func BuildValue(field *schema.Field, primitives ...string) (value cty.Value, ok bool) {
	elements := make([]cty.Value, len(primitives))
	elementsByName := map[string]cty.Value{}
	for i, primitive := range primitives {
		elements[i] = cty.StringVal(primitive)
		elementsByName[PlainName+strings.Repeat("x", i)] = elements[i]
	}
	switch {
	case field.Type().IsMapType():
		value = cty.ObjectVal(elementsByName)
	case field.Type().IsCollectionType():
		value = cty.TupleVal(elements)
	case len(elements) > 0:
		value = elements[0]
	default:
		return Unset, false
	}
	value, err := convert.Convert(value, field.Type())
	return value, err == nil
}

// BuildZeroValue returns "", 0, false or an empty collection, or null for any other valueType.
func BuildZeroValue(valueType cty.Type) cty.Value {
	switch {
	case valueType == cty.String:
		return cty.StringVal("")
	case valueType == cty.Number:
		return cty.Zero
	case valueType == cty.Bool:
		return cty.False
	case valueType.IsListType():
		return cty.ListValEmpty(valueType.ElementType())
	case valueType.IsSetType():
		return cty.SetValEmpty(valueType.ElementType())
	case valueType.IsMapType():
		return cty.MapValEmpty(valueType.ElementType())
	}
	return cty.NullVal(valueType)
}

// IsZero reports whether value is Unset, null or a result of BuildZeroValue.
func IsZero(value cty.Value) bool {
	return value == Unset || value.IsNull() || value.RawEquals(BuildZeroValue(value.Type()))
}

// FormatValue returns a primitive value as a string, and the elements of a collection separated by commas.
// It returns "" if value is Unset, null or unknown.
func FormatValue(value cty.Value) string {
	if value == Unset || value.IsNull() || !value.IsKnown() {
		return ""
	}
	if !value.CanIterateElements() {
		converted, _ := convert.Convert(value, cty.String) // every primitive value converts
		return converted.AsString()
	}
	var elements []string
	for _, element := range value.Elements() {
		elements = append(elements, FormatValue(element))
	}
	return strings.Join(elements, ",")
}
