package query

import (
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/eval"
	"willapply/internal/provenance"
	"willapply/internal/schema"
)

// Value is an argument, an element of an argument, a nested block, or an attribute of a RemoteObject.
// It may be absent or unknown. A Value in which only runner is set is unknown.
type Value struct {
	runner *runner
	// block contains arg. If arg is nil, block is the value itself or, if isAbsent, the block that omits the value.
	block *eval.Block
	arg   *eval.Arg
	// expr and value are the selected part of arg, before type conversion.
	expr  eval.ScopedExpr
	value cty.Value
	// isDecoded is true if value is part of a decoded document. expr is then the entire encoded string.
	isDecoded bool

	isAbsent bool
	// absentKey is the key that block omits.
	absentKey schema.Key
	// fallback is the string to use if value has none: a default, a literal or a single remote string.
	fallback string
	// remoteStrings is the string or list that the account returned.
	remoteStrings []string

	// violatedPredicate lets a trace select the input that makes the string invalid.
	violatedPredicate func(string) bool
	// skipsTrace is set by WithoutTrace.
	skipsTrace bool
}

// Values is a list of values.
type Values []Value

// Entry is a key and its value in a map or an object.
type Entry struct{ Key, Value Value }

// NewLiteral returns a value for a constant of the rule, such as a component of a uniqueness scope.
func (o Object) NewLiteral(literal string) Value { return Value{runner: o.runner, fallback: literal} }

func (o Object) newArgumentValue(arg *eval.Arg) Value {
	return Value{runner: o.runner, block: o.block, arg: arg, expr: arg.ScopedExpr, value: arg.RawValue}
}

// rawValue returns the configured value before type conversion. It is null if v is absent,
// and unknown if v is not part of an argument.
func (v Value) rawValue() cty.Value {
	switch {
	case v.isAbsent:
		return cty.NullVal(cty.DynamicPseudoType)
	case v.arg == nil:
		return cty.DynamicVal
	}
	return v.value
}

func (v Value) isBlock() bool { return v.block != nil && v.arg == nil && !v.isAbsent }

// hasOwnExpr reports whether v.expr evaluates to v.
func (v Value) hasOwnExpr() bool { return v.arg != nil && !v.isAbsent && !v.isDecoded }

// withExpr returns the value of expr, attributed to the argument of v.
func (v Value) withExpr(expr eval.ScopedExpr) Value {
	v.expr = expr
	v.value = expr.Value()
	return v
}

// selectElement returns element, which step selects from v.
func (v Value) selectElement(step eval.Step, element cty.Value) Value {
	v.value = element
	if !v.isDecoded {
		v.expr = v.expr.Select(step)
	}
	return v
}

// WithDefault returns a value whose string is defaultValue if v is absent or "".
func (v Value) WithDefault(defaultValue string) Value {
	if v.isAbsent || v.rawValue().RawEquals(cty.StringVal("")) {
		v.fallback = defaultValue
	}
	return v
}

// AsString converts a known string, number or bool to a string. It returns "" for any other value.
func (v Value) AsString() string {
	converted, _ := eval.AsString(v.rawValue())
	if converted == "" || v.isDecoded && !PartialString(converted).isFullyKnown() {
		return v.fallback
	}
	return converted
}

// AsStrings returns the result of AsString for each value.
func (vs Values) AsStrings() []string {
	converted := make([]string, len(vs))
	for i, value := range vs {
		converted[i] = value.AsString()
	}
	return converted
}

// AsNumber returns a known number. It returns NaN for any other value, so that ordered comparisons are false.
func (v Value) AsNumber() float64 { return parseNumber(v.AsString()) }

// AsInt returns a known integer, or 0 for any other value.
func (v Value) AsInt() int {
	number, _ := strconv.Atoi(v.AsString())
	return number
}

// Elements returns the elements of a known list, set or tuple, or nil for any other value.
func (v Value) Elements() Values {
	raw := v.rawValue()
	if isMapOrObject(raw.Type()) {
		return nil
	}
	var elements Values
	if len(v.remoteStrings) > 1 {
		for element := range slices.Chunk(v.remoteStrings, 1) {
			elements = append(elements, v.runner.newRemoteValue(element))
		}
	}
	for _, element := range eval.ListElements(raw) {
		elements = append(elements, v.selectElement(element.Step, element.Value))
	}
	return elements
}

// AsList returns the elements of a known list, set or tuple, nil for an absent value, and otherwise only v.
func (v Value) AsList() Values {
	raw := v.rawValue()
	isSequence := raw.Type().IsListType() || raw.Type().IsSetType() || raw.Type().IsTupleType()
	if v.isAbsent || isSequence && raw.IsKnown() {
		return v.Elements()
	}
	return Values{v}
}

// Entries returns the non-null entries of a map or an object. isComplete is false if more entries may exist.
func (v Value) Entries() (entries []Entry, isComplete bool) {
	raw := v.rawValue()
	if !raw.IsKnown() && v.hasOwnExpr() {
		return v.listConstructorEntries()
	}
	if !isMapOrObject(raw.Type()) {
		return nil, v.isAbsent
	}
	isComplete = raw.IsKnown()
	for _, element := range eval.ListElements(raw) {
		keyStep := element.Step
		keyStep.SelectsKey = true
		if !element.Value.IsNull() {
			entries = append(entries, Entry{
				Key:   v.selectElement(keyStep, keyStep.Key),
				Value: v.selectElement(element.Step, element.Value),
			})
			continue
		}
		// In a document, a wildcard without a value may expand to any number of entries.
		if name, _ := eval.AsString(keyStep.Key); v.isDecoded && !PartialString(name).isFullyKnown() {
			isComplete = false
		}
	}
	return entries, isComplete
}

// listConstructorEntries reads the entries of an unknown value from its object constructor, if it has one.
// HCL makes the entire object unknown if a single key is unknown.
func (v Value) listConstructorEntries() (entries []Entry, isComplete bool) {
	origin := provenance.TraceBounded(v.expr).Origin()
	constructor, ok := origin.Expr.(*hclsyntax.ObjectConsExpr)
	if !ok || len(origin.Path) > 0 {
		return nil, false
	}
	for _, item := range constructor.Items {
		entries = append(entries, Entry{
			Key:   v.withExpr(origin.Scope.NewScopedExpr(item.KeyExpr)),
			Value: v.withExpr(origin.Scope.NewScopedExpr(item.ValueExpr)),
		})
	}
	return entries, true
}

// KnownEntries is like Entries for callers that do not need a complete list.
func (v Value) KnownEntries() []Entry {
	entries, _ := v.Entries()
	return entries
}

// Get follows names through nested maps and objects.
// The result is absent if a key is certain to be missing, and unknown if a key may be missing.
func (v Value) Get(names ...string) Value {
	for _, name := range names {
		entries, isComplete := v.Entries()
		index := slices.IndexFunc(entries, func(e Entry) bool { return e.Key.AsString() == name })
		switch {
		case index >= 0:
			v = entries[index].Value
		case isComplete && !slices.ContainsFunc(entries, func(e Entry) bool { return e.Key.MayEqual(name) }):
			v.isAbsent = true
		default:
			return Value{runner: v.runner}
		}
	}
	return v
}

// ComputeHoursBetween returns the hours from start to end, or NaN unless both are known RFC 3339 timestamps.
func ComputeHoursBetween(start, end Value) float64 {
	startTime, startErr := time.Parse(time.RFC3339, start.AsString())
	endTime, endErr := time.Parse(time.RFC3339, end.AsString())
	if startErr != nil || endErr != nil {
		return math.NaN()
	}
	return endTime.Sub(startTime).Hours()
}

func isMapOrObject(valueType cty.Type) bool { return valueType.IsMapType() || valueType.IsObjectType() }
