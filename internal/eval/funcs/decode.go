package funcs

import (
	"bytes"

	ctyyaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"willapply/internal/limit"
)

// memoizeDecoder caches the results of decode, because loops often decode the same file once per key. decode receives
// only content that passes checkLimits.
func memoizeDecoder(decode function.Function, checkLimits func([]byte) limit.ExceededError) function.Function {
	cache := map[string]cty.Value{}
	return function.New(&function.Spec{
		Params: decode.Params(),
		Type:   function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			content := args[0].AsString()
			if value, ok := cache[content]; ok {
				return value, nil
			}
			if limitErr := checkLimits([]byte(content)); limitErr != "" {
				return cty.NilVal, limitErr
			}
			value, err := decode.Call(args)
			if err == nil {
				cache[content] = value
			}
			return value, err
		},
	})
}

func checkJSONLimits(content []byte) limit.ExceededError {
	limitErr, _ := limit.FindError(limit.CheckJSON(content, ""))
	return limitErr
}

// checkYAMLLimits returns "" unless content exceeds a limit. If content may have aliases, it measures the implied type,
// in which aliased nodes are shared, whereas decoding copies them for each alias.
func checkYAMLLimits(content []byte) limit.ExceededError {
	mayHaveAliases := bytes.Contains(content, []byte("&")) && bytes.Contains(content, []byte("*"))
	if limitErr := limit.CheckYAML(content); limitErr != "" || !mayHaveAliases {
		return limitErr
	}
	ty, _ := ctyyaml.Standard.ImpliedType(content) // the decoder reports the same error
	return new(limit.SizeCache).ComputeSize(cty.NullVal(ty)).CheckLimit()
}
