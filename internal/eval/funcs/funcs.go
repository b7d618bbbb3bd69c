// Package funcs provides the built-in functions of the Terraform language.
//
// Most come from tflint v0.50.3, whose copy is licensed under the MPL and frozen at Terraform 1.5. This package adds
// the newer functions, and replaces those whose behavior has changed since or whose cost is quadratic.
package funcs

import (
	"io"
	"log"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/terraform-linters/tflint/terraform/lang"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"willapply/internal/engine"
	"willapply/internal/limit"
)

// init disables the standard logger, to which tflint's functions write undecodable values that may be secrets.
func init() { log.SetOutput(io.Discard) }

// NewTable returns the functions of both engines, with the behavior of the engine target. Relative paths are resolved
// against rootDirectory. The evaluator itself implements try, can, convert, templatefile and templatestring.
func NewTable(rootDirectory string, target engine.Engine) map[string]function.Function {
	table := (&lang.Scope{BaseDir: rootDirectory, PureOnly: true}).Functions()
	for _, name := range []string{"file", "filebase64"} {
		table[name] = wrapFileFunction(rootDirectory, table[name], false)
	}
	hashFunctions := []string{"filebase64sha256", "filebase64sha512", "filemd5", "filesha1", "filesha256", "filesha512"}
	for _, name := range hashFunctions {
		table[name] = wrapFileFunction(rootDirectory, table[name], true)
	}
	maps.Copy(table, newAssumeFunctions())
	maps.Copy(table, map[string]function.Function{
		"abspath":         newAbspathFunction(rootDirectory),
		"base64gunzip":    newStringFunction(decodeBase64Gzip),
		"cidrcontains":    cidrContainsFunc,
		"csvdecode":       memoizeDecoder(table["csvdecode"], limit.CheckText),
		"distinct":        wrapDistinct(table["distinct"]),
		"ephemeralasnull": ephemeralAsNullFunc,
		"fileset":         newFilesetFunction(rootDirectory, target),
		"issensitive":     isSensitiveFunc,
		"jsondecode":      memoizeDecoder(table["jsondecode"], checkJSONLimits),
		"nonsensitive":    nonsensitiveFunc,
		"plantimestamp":   function.Unpredictable(table["plantimestamp"]),
		"sensitive":       sensitiveFunc,
		"urldecode":       newStringFunction(url.QueryUnescape),
		"yamldecode":      memoizeDecoder(table["yamldecode"], checkYAMLLimits),

		"provider::terraform::decode_tfvars": decodeVariablesFunc,
		"provider::terraform::encode_expr":   encodeExprFunc,
		"provider::terraform::encode_tfvars": encodeVariablesFunc,
	})
	// The compressed bytes depend on the Go version that built the engine.
	table["base64gzip"] = function.Unpredictable(table["base64gzip"])
	applyEngineBehavior(table, target)
	return table
}

// EvaluatorFunctions lists the functions that the evaluator implements and NewTable does not contain.
var EvaluatorFunctions = []string{"convert", "templatestring"}

// LookupMinVersion returns the first engine versions that have the function name. It returns false if no minimum is
// recorded.
func LookupMinVersion(name string) (engine.Since, bool) {
	switch {
	case strings.HasPrefix(name, "assume"):
		return engine.NewSince("", "1.13"), true
	case strings.HasPrefix(name, "provider::terraform::"):
		return engine.NewSince("1.8", "1.10"), true
	}
	since, ok := minVersions[name]
	return since, ok
}

var minVersions = map[string]engine.Since{
	"sum":              engine.NewSince("0.13", "1.6"),
	"alltrue":          engine.NewSince("0.14", "1.6"),
	"anytrue":          engine.NewSince("0.14", "1.6"),
	"textdecodebase64": engine.NewSince("0.14", "1.6"),
	"textencodebase64": engine.NewSince("0.14", "1.6"),
	"sensitive":        engine.NewSince("0.14", "1.6"),
	"nonsensitive":     engine.NewSince("0.14", "1.6"),
	"one":              engine.NewSince("0.15", "1.6"),
	"startswith":       engine.NewSince("1.3", "1.6"),
	"endswith":         engine.NewSince("1.3", "1.6"),
	"timecmp":          engine.NewSince("1.3", "1.6"),
	"strcontains":      engine.NewSince("1.5", "1.6"),
	"plantimestamp":    engine.NewSince("1.5", "1.6"),
	"issensitive":      engine.NewSince("1.8", "1.7"),
	"templatestring":   engine.NewSince("1.9", "1.7"),
	"ephemeralasnull":  engine.NewSince("1.10", "1.11"),
	"convert":          engine.NewSince("1.15", "1.13"),
	"base64gunzip":     engine.NewSince("", "1.7"),
	"cidrcontains":     engine.NewSince("", "1.7"),
	"urldecode":        engine.NewSince("", "1.7"),
}

// IsImpure reports whether the result of the function name is unknown until apply.
func IsImpure(name string) bool { return name == "uuid" || name == "timestamp" || name == "bcrypt" }

// MayReturnNull reports whether the function name can return null.
func MayReturnNull(name string) bool {
	return strings.HasPrefix(name, "to") || strings.HasPrefix(name, "assume") ||
		strings.HasSuffix(name, "sensitive") || slices.Contains(nullableFunctions, name)
}

var nullableFunctions = []string{"lookup", "element", "one", "merge", "ephemeralasnull", "jsondecode", "yamldecode"}

// newAnyParameter returns a parameter that accepts any value unchanged, including unknown, null and marked values.
func newAnyParameter(name string) function.Parameter {
	return function.Parameter{
		Name:             name,
		Type:             cty.DynamicPseudoType,
		AllowUnknown:     true,
		AllowNull:        true,
		AllowMarked:      true,
		AllowDynamicType: true,
	}
}

func getFirstArgType(args []cty.Value) (cty.Type, error) { return args[0].Type(), nil }

// variadicFunc accepts any arguments. It has no implementation, so it must be wrapped in function.Unpredictable.
var variadicFunc = function.New(&function.Spec{
	VarParam: new(newAnyParameter("values")),
	Type:     function.StaticReturnType(cty.DynamicPseudoType),
})

// newStringFunction returns a function that applies transform to its single string argument.
func newStringFunction(transform func(string) (string, error)) function.Function {
	return function.New(&function.Spec{
		Params: []function.Parameter{{Name: "str", Type: cty.String}},
		Type:   function.StaticReturnType(cty.String),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			result, err := transform(args[0].AsString())
			return cty.StringVal(result), err
		},
	})
}
