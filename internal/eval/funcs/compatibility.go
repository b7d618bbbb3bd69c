package funcs

import (
	"bytes"
	"encoding/json"
	"math/big"
	"slices"
	"strings"
	"time"

	ctyyaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"willapply/internal/engine"
	"willapply/internal/regexcache"
)

// EngineError is the error of a call that another engine or version accepts.
type EngineError string

func (e EngineError) Error() string { return string(e) }

// An interceptor implements a function in terms of wrapped. args may be unknown or marked.
type interceptor func(wrapped function.Function, args []cty.Value) (cty.Value, error)

// legacyBehaviors lists the differences between the libraries of this package and those of the engines. An entry
// applies to the engines before fixedIn. The versions follow from the changelogs and from runs of the binaries.
var legacyBehaviors = []struct {
	name      string
	fixedIn   engine.Since
	intercept interceptor
}{
	{"cidrsubnet", engine.NewSince("", "1.13"), allowNegativeNetworkNumber},
	{"contains", engine.NewSince("1.16", "1.13"), rejectNullValue},
	{"element", engine.NewSince("1.10", "1.10"), rejectNegativeIndex},
	{"element", engine.NewSince("1.12", "1.10"), rejectNegativeTupleIndex},
	{"formatdate", engine.NewSince("1.6", "1.6"), normalizeTimestamp(1)},
	{"jsondecode", engine.NewSince("1.13", "1.10"), allowDuplicateKeys},
	{"merge", engine.NewSince("1.16", "1.13"), rejectNullObjects},
	{"nonsensitive", engine.NewSince("1.7", "1.7"), rejectUnmarkedValue},
	{"signum", engine.NewSince("1.16", "1.14"), rejectNonInteger},
	{"timeadd", engine.NewSince("1.6", "1.6"), normalizeTimestamp(0)},
	{"yamldecode", engine.NewSince("1.10", "1.9"), skipDigitSeparators},
	{"yamldecode", engine.NewSince("1.16", "1.12"), rejectMergeSequence},
}

// applyEngineBehavior replaces the functions in table that behave differently in target.
func applyEngineBehavior(table map[string]function.Function, target engine.Engine) {
	for _, behavior := range legacyBehaviors {
		if !target.Has(behavior.fixedIn) {
			table[behavior.name] = interceptCalls(table[behavior.name], behavior.intercept)
		}
	}
	if target.Has(engine.NewSince("1.6", "1.6")) && !target.Has(engine.NewSince("1.13", "1.10")) {
		table["format"] = interceptCalls(table["format"], skipUntypedNull)
		table["formatlist"] = interceptCalls(table["formatlist"], skipUntypedNull)
	}
	if target.Has(engine.NewSince("1.16", "1.13")) {
		table["cidrsubnets"] = interceptCalls(table["cidrsubnets"], allowLongPrefixExtensions(table["cidrsubnet"]))
	}
	if !target.Has(engine.NewSince("0.15", "1.6")) {
		table["list"] = function.Unpredictable(variadicFunc)
		table["map"] = function.Unpredictable(variadicFunc)
	}
	if !target.Has(engine.OptionalAttributes) {
		table["defaults"] = function.Unpredictable(variadicFunc)
	}
}

// interceptCalls returns a function with the parameter types of wrapped that passes every call to intercept.
func interceptCalls(wrapped function.Function, intercept interceptor) function.Function {
	relaxParameter := func(param *function.Parameter) {
		param.AllowUnknown = true
		param.AllowMarked = true
		param.AllowDynamicType = true
	}
	spec := &function.Spec{
		Params:   wrapped.Params(),
		VarParam: wrapped.VarParam(),
		Type:     function.StaticReturnType(cty.DynamicPseudoType),
		Impl:     func(args []cty.Value, _ cty.Type) (cty.Value, error) { return intercept(wrapped, args) },
	}
	for i := range spec.Params {
		relaxParameter(&spec.Params[i])
	}
	if spec.VarParam != nil {
		relaxParameter(spec.VarParam)
	}
	return function.New(spec)
}

// getString returns the content of a string argument that is not null, or "" if it is unknown.
func getString(arg cty.Value) string {
	arg, _ = arg.Unmark()
	if !arg.IsKnown() {
		return ""
	}
	return arg.AsString()
}

// getNumber returns the value of a number argument that is not null, or 0 if it is unknown.
func getNumber(arg cty.Value) *big.Float {
	arg, _ = arg.Unmark()
	if !arg.IsKnown() {
		return new(big.Float)
	}
	return arg.AsBigFloat()
}

// allowNegativeNetworkNumber returns unknown for a negative netnum, for which the engines return an unrelated prefix.
func allowNegativeNetworkNumber(wrapped function.Function, args []cty.Value) (cty.Value, error) {
	if getNumber(args[2]).Sign() < 0 {
		return cty.UnknownVal(cty.String).WithSameMarks(args...), nil
	}
	return wrapped.Call(args)
}

// rejectNullValue returns an ordinary error, because every Terraform version up to the assumed one rejects null.
func rejectNullValue(wrapped function.Function, args []cty.Value) (cty.Value, error) {
	if args[1].IsNull() {
		return cty.NilVal, function.NewArgErrorf(1, "argument must not be null")
	}
	return wrapped.Call(args)
}

func rejectNegativeIndex(wrapped function.Function, args []cty.Value) (cty.Value, error) {
	if getNumber(args[1]).Sign() < 0 && args[0].IsKnown() {
		return cty.NilVal, EngineError("the index must not be negative in this engine version")
	}
	return wrapped.Call(args)
}

func rejectNegativeTupleIndex(wrapped function.Function, args []cty.Value) (cty.Value, error) {
	if args[0].Type().IsTupleType() {
		return rejectNegativeIndex(wrapped, args)
	}
	return wrapped.Call(args)
}

// normalizeTimestamp accepts the deviations from RFC 3339 that time.Parse accepts in the argument at index.
func normalizeTimestamp(index int) interceptor {
	return func(wrapped function.Function, args []cty.Value) (cty.Value, error) {
		if parsed, err := time.Parse(time.RFC3339, getString(args[index])); err == nil {
			args = slices.Clone(args)
			args[index] = cty.StringVal(parsed.Format(time.RFC3339Nano)).WithSameMarks(args[index])
		}
		return wrapped.Call(args)
	}
}

// allowDuplicateKeys uses the last value of a duplicate key, even if the values have different types.
func allowDuplicateKeys(wrapped function.Function, args []cty.Value) (cty.Value, error) {
	result, err := wrapped.Call(args)
	if err == nil || !strings.Contains(err.Error(), "duplicate") {
		return result, err
	}
	content := []byte(getString(args[0]))
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.UseNumber()
	var document any
	if !json.Valid(content) || decoder.Decode(&document) != nil {
		return result, err
	}
	content, _ = json.Marshal(document) // a decoded document is always encodable
	return wrapped.Call([]cty.Value{cty.StringVal(string(content)).WithSameMarks(args[0])})
}

// rejectNullObjects fails if all arguments are null and have the same object type with at least one attribute.
func rejectNullObjects(wrapped function.Function, args []cty.Value) (cty.Value, error) {
	isMergeable := func(arg cty.Value) bool {
		ty := arg.Type()
		return !arg.IsNull() || !ty.IsObjectType() || len(ty.AttributeTypes()) == 0 || !ty.Equals(args[0].Type())
	}
	if len(args) > 0 && !slices.ContainsFunc(args, isMergeable) {
		return cty.NilVal, EngineError("this engine version needs an argument that is not null; add {}")
	}
	return wrapped.Call(args)
}

func rejectUnmarkedValue(wrapped function.Function, args []cty.Value) (cty.Value, error) {
	if args[0].IsWhollyKnown() && !args[0].ContainsMarked() {
		return cty.NilVal, EngineError("the value must be sensitive in this engine version")
	}
	return wrapped.Call(args)
}

// rejectNonInteger returns an ordinary error, because no known engine version accepts such a number.
func rejectNonInteger(wrapped function.Function, args []cty.Value) (cty.Value, error) {
	if _, accuracy := getNumber(args[0]).Int64(); accuracy != big.Exact {
		return cty.NilVal, function.NewArgErrorf(0, "the value must be a 64-bit integer")
	}
	return wrapped.Call(args)
}

// skipDigitSeparators returns unknown for a document with a scalar such as 1_000, which YAML 1.1 reads as a number.
func skipDigitSeparators(wrapped function.Function, args []cty.Value) (cty.Value, error) {
	content := getString(args[0])
	result, err := wrapped.Call(args)
	if err == nil && strings.Contains(content, "_") &&
		regexcache.MustCompile(`(?m)(^|[\s\[,])[-+]?\d+(_\d+)+(\.\d*)?\s*($|[,\]}#])`).MatchString(content) {
		return cty.DynamicVal.WithSameMarks(args...), nil
	}
	return result, err
}

// rejectMergeSequence fails if the value of a merge key is a sequence. To find such a key, it renames all of them.
func rejectMergeSequence(wrapped function.Function, args []cty.Value) (cty.Value, error) {
	const renamedKey = "willapplyMergeKey"
	content := getString(args[0])
	result, err := wrapped.Call(args)
	if err != nil || !strings.Contains(content, "<<:") {
		return result, err
	}
	// The type of an invalid document has no attributes.
	ty, _ := ctyyaml.Standard.ImpliedType([]byte(strings.ReplaceAll(content, "<<:", renamedKey+":")))
	if hasTupleAttribute(ty, renamedKey) {
		return cty.NilVal, EngineError("the merge key << accepts one mapping in this engine version, not a sequence")
	}
	return result, nil
}

// hasTupleAttribute reports whether ty or a nested type has an attribute name of a tuple type.
func hasTupleAttribute(ty cty.Type, name string) bool {
	switch {
	case ty.IsTupleType():
		return slices.ContainsFunc(ty.TupleElementTypes(), func(t cty.Type) bool { return hasTupleAttribute(t, name) })
	case ty.IsObjectType():
		for key, attributeType := range ty.AttributeTypes() {
			if key == name && attributeType.IsTupleType() || hasTupleAttribute(attributeType, name) {
				return true
			}
		}
	}
	return false
}

// skipUntypedNull returns unknown if a value to format is a null without a type, as the affected engines do.
func skipUntypedNull(wrapped function.Function, args []cty.Value) (cty.Value, error) {
	if slices.ContainsFunc(args, func(arg cty.Value) bool { return arg.IsNull() && arg.Type() == cty.DynamicPseudoType }) {
		return cty.DynamicVal.WithSameMarks(args...), nil
	}
	return wrapped.Call(args)
}

// allowLongPrefixExtensions makes cidrsubnets accept newbits over 32, by allocating each prefix with cidrsubnet.
func allowLongPrefixExtensions(cidrsubnet function.Function) interceptor {
	const addressBits = 128
	return func(wrapped function.Function, args []cty.Value) (cty.Value, error) {
		result, err := wrapped.Call(args)
		if err == nil || !strings.Contains(err.Error(), "more than 32 bits") {
			return result, err
		}
		var prefixes []cty.Value
		offset := new(big.Int) // the allocated fraction of args[0], times 2^addressBits
		for _, newBits := range args[1:] {
			bitCount, _ := getNumber(newBits).Int64()
			if bitCount < 1 || bitCount > addressBits {
				return result, err
			}
			shift := uint(addressBits - bitCount)
			number := new(big.Int).Neg(offset)
			number.Neg(number.Rsh(number, shift)) // divides and rounds up
			prefix, err := cidrsubnet.Call([]cty.Value{args[0], newBits, cty.NumberVal(new(big.Float).SetInt(number))})
			if err != nil {
				return cty.NilVal, err
			}
			prefixes = append(prefixes, prefix)
			offset.Lsh(number.Add(number, big.NewInt(1)), shift)
		}
		return cty.ListVal(prefixes), nil
	}
}
