package funcs

import (
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"willapply/internal/limit"
	"willapply/internal/source"
)

// decodeBase64Gzip returns source.ErrTooLarge if the decompressed content exceeds source.MaxFileSize.
func decodeBase64Gzip(encoded string) (string, error) {
	reader, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	if err != nil {
		return "", err
	}
	content, err := io.ReadAll(io.LimitReader(reader, source.MaxFileSize+1))
	if len(content) > source.MaxFileSize {
		return "", source.ErrTooLarge
	}
	return string(content), err
}

// newEncodeFunction returns a function that calls encode, or returns an unknown string for a partly unknown argument.
func newEncodeFunction(encode func(cty.Value) ([]byte, error)) function.Function {
	return function.New(&function.Spec{
		Params: []function.Parameter{
			{Name: "value", Type: cty.DynamicPseudoType, AllowNull: true, AllowDynamicType: true},
		},
		Type: function.StaticReturnType(cty.String),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			if !args[0].IsWhollyKnown() {
				return cty.UnknownVal(cty.String).RefineNotNull(), nil
			}
			content, err := encode(args[0])
			return cty.StringVal(string(content)), err
		},
	})
}

var encodeExprFunc = newEncodeFunction(func(value cty.Value) ([]byte, error) {
	return hclwrite.TokensForValue(value).Bytes(), nil
})

var encodeVariablesFunc = newEncodeFunction(func(value cty.Value) ([]byte, error) {
	if ty := value.Type(); value.IsNull() || !ty.IsObjectType() && !ty.IsMapType() {
		return nil, errors.New("the value must be an object or a map")
	}
	file := hclwrite.NewEmptyFile()
	for key, element := range value.Elements() {
		if !hclsyntax.ValidIdentifier(key.AsString()) {
			return nil, fmt.Errorf("%q is not a valid variable name", key.AsString())
		}
		file.Body().SetAttributeValue(key.AsString(), element)
	}
	return file.Bytes(), nil
})

var decodeVariablesFunc = function.New(&function.Spec{
	Params: []function.Parameter{{Name: "src", Type: cty.String}},
	Type:   function.StaticReturnType(cty.DynamicPseudoType),
	Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
		body, diags := limit.ParseConfig([]byte(args[0].AsString()), "<text>", hcl.InitialPos)
		if limitErr, ok := limit.FindError(diags); ok {
			return cty.NilVal, limitErr
		}
		if diags.HasErrors() {
			return cty.NilVal, diags
		}
		attrs, diags := body.JustAttributes()
		values := map[string]cty.Value{}
		for name, attr := range attrs {
			value, valueDiags := limit.EvalConstant(attr.Expr.(hclsyntax.Expression))
			values[name] = value
			diags = append(diags, valueDiags...)
		}
		if diags.HasErrors() {
			return cty.NilVal, diags
		}
		return cty.ObjectVal(values), nil
	},
})
