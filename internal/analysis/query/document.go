package query

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	yaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/eval"
	"willapply/internal/hclexpr"
	"willapply/internal/provenance"
	"willapply/internal/regexcache"
)

// maxDocumentBytes is the size above which a document is not parsed.
const maxDocumentBytes = 256 << 10

// yamlSyntaxErrorPattern matches errors of the YAML scanner.
// The library's other errors also occur for valid documents.
const yamlSyntaxErrorPattern = `mapping values are not allowed|could not find expected|` +
	`did not find expected (key|node content|'-')|cannot start any token|found unexpected end of stream`

// DecodeDocument parses v as JSON or YAML. Unknown parts of v become unknown parts of the result.
// The result is unknown if v does not parse or exceeds maxDocumentBytes.
func (v Value) DecodeDocument() Value {
	if v.arg == nil || v.isAbsent {
		return v
	}
	if document, found := v.FindCallArgument("jsonencode", "yamlencode"); found {
		return document
	}
	content := v.AsPartialString()
	if len(content) > maxDocumentBytes {
		return Value{runner: v.runner}
	}
	decoded, err := yaml.Standard.Unmarshal([]byte(content), cty.DynamicPseudoType)
	if err != nil || decoded.IsNull() {
		return Value{runner: v.runner}
	}
	v.value = decoded.WithSameMarks(v.rawValue())
	v.isDecoded = true
	return v
}

// IsInvalidYAML is true if v is a known string with a YAML syntax error.
func (v Value) IsInvalidYAML() Condition {
	return v.Satisfies(func(content string) bool {
		if len(content) > maxDocumentBytes || v.IsResultOf("yamlencode", "jsonencode").IsTrue {
			return false
		}
		_, err := yaml.Standard.ImpliedType([]byte(content))
		return err != nil && regexcache.MustCompile(yamlSyntaxErrorPattern).MatchString(err.Error())
	})
}

// FindCallArgument returns the argument if v is the result of a one-argument call to one of functions.
// Otherwise it returns v and false.
func (v Value) FindCallArgument(functions ...string) (Value, bool) {
	call, scope := v.findOriginCall(functions)
	if call == nil || len(call.Args) != 1 {
		return v, false
	}
	return v.withExpr(scope.NewScopedExpr(call.Args[0])), true
}

// IsResultOf is true if v is the result of a call to one of functions.
func (v Value) IsResultOf(functions ...string) Condition {
	call, _ := v.findOriginCall(functions)
	return NewCondition(call != nil, v)
}

// findOriginCall returns the call to one of functions that produces v, or nil, and the scope of the call.
func (v Value) findOriginCall(functions []string) (*hclsyntax.FunctionCallExpr, *eval.Scope) {
	if !v.hasOwnExpr() {
		return nil, nil
	}
	// Tracing evaluates the call again, so the argument's expression is tested first.
	if call := matchCall(v.expr, functions); call != nil {
		return call, v.expr.Scope
	}
	origin := provenance.TraceBounded(v.expr).Origin().ScopedExpr
	return matchCall(origin, functions), origin.Scope
}

// matchCall returns expr as a call if expr is the entire result of one of functions, and otherwise nil.
func matchCall(expr eval.ScopedExpr, functions []string) *hclsyntax.FunctionCallExpr {
	call, ok := expr.Expr.(*hclsyntax.FunctionCallExpr)
	if !ok || len(expr.Path) > 0 || !slices.Contains(functions, hclexpr.GetFunctionName(call)) {
		return nil
	}
	return call
}
