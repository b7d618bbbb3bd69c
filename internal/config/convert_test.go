package config

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

func parseTestExpr(t *testing.T, source string) Expr {
	t.Helper()
	expr, diags := hclsyntax.ParseExpression([]byte(source), "", hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	return expr
}

// generateCollection returns the source of a tuple or an object with 20 elements. Each element is a random entry of
// templates in which every @ is replaced with a random entry of leaves.
func generateCollection(random *rand.Rand, isObject bool, templates, leaves []string) string {
	elements := make([]string, 20)
	for i := range elements {
		element := templates[random.IntN(len(templates))]
		for strings.Contains(element, "@") {
			element = strings.Replace(element, "@", leaves[random.IntN(len(leaves))], 1)
		}
		if isObject {
			element = fmt.Sprintf("k%d = %s", i, element)
		}
		elements[i] = element
	}
	if isObject {
		return "{" + strings.Join(elements, ", ") + "}"
	}
	return "[" + strings.Join(elements, ", ") + "]"
}

func TestConvertElementwiseMatchesCty(t *testing.T) {
	scope := &hcl.EvalContext{Variables: map[string]cty.Value{
		"unknown": cty.UnknownVal(cty.String),
		"dynamic": cty.DynamicVal,
		"secret":  cty.StringVal("2").Mark("secret"),
	}}
	leaves := []string{`"1"`, "2", "null", "unknown", "dynamic", "secret"}
	tests := []struct {
		name, elementType string
		templates         []string
	}{
		{name: "primitive", elementType: "string", templates: []string{"@"}},
		{name: "list", elementType: "list(number)", templates: []string{"[@]", "[]", "[@, @]", "null"}},
		{
			name: "object with optional attributes",
			elementType: `object({ a = number, b = optional(string, "b"), c = optional(map(string), {}),
				d = optional(object({ e = optional(number, 1) })) })`,
			templates: []string{
				"{ a = @ }", "{ a = @, b = @, c = { k = @ } }", "{ a = 1, d = {}, extra = @ }",
				"{ a = 1, d = { e = @ } }", "null",
			},
		},
	}
	for _, test := range tests {
		for _, kind := range []string{"list", "set", "map"} {
			t.Run(kind+" of "+test.name, func(t *testing.T) {
				random := rand.New(rand.NewPCG(1, 2))
				targetType, _ := ParseType(parseTestExpr(t, kind+"("+test.elementType+")"))
				for i := range 5 * len(leaves) {
					templates := test.templates[:1+i%len(test.templates)]
					source := generateCollection(random, kind == "map", templates, leaves[:1+i/5])
					value, _ := parseTestExpr(t, source).Value(scope)
					expected, err := targetType.convertWithCty(value)

					actual, ok := targetType.convertElementwise(value)
					if err != nil || !ok || !actual.RawEquals(expected) {
						t.Fatalf("convertElementwise(%s) = %#v, %v; expected %#v, %v", source, actual, ok, expected, err)
					}
				}
			})
		}
	}
}
