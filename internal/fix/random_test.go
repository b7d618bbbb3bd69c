package fix

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"willapply/internal/check"
	"willapply/internal/config"
	"willapply/internal/eval"
)

// expressionTemplates are by result type. S, L and M stand for a string, a list of strings and a map of strings.
// The first leafCount of each have no operands.
var expressionTemplates = map[rune][]string{
	'S': {
		`local.tier`, `var.string`, `"a"`, `"${<S>}-${<S>}"`, `lower(<S>)`, `(<S> == <S> ? <S> : <S>)`,
		`lookup(<M>, <S>, <S>)`, `try(<M>.a, <S>)`, `try(<L>[1], <S>)`, `element(<L>, 1)`, `coalesce(<S>, <S>)`,
		`tostring(length(<L>))`, `tostring(length(<M>))`, `{ a = <S>, b = <S> }.b`, `tostring(length(<S>))`,
	},
	'L': {
		`["a", local.tier]`, `[var.string]`, `["a"]`, `[<S>, <S>]`, `concat(<L>, <L>)`, `flatten([<L>, [<L>]])`,
		`keys(<M>)`, `values(<M>)`, `sort(<L>)`, `tolist(toset(<L>))`, `distinct(<L>)`,
		`[for v in <L> : v if v != <S>]`,
		`[for k, v in <M> : k]`, `[for v in toset(<L>) : lower(v)]`, `[{ a = <S>, b = <S> }][*].a`,
	},
	'M': {
		`{ b = local.tier }`, `{ a = var.string }`, `{ a = "a" }`, `{ (<S>) = <S> }`, `merge(<M>, <M>)`,
		`{ for k, v in <M> : k => <S> }`, `{ for v in toset(<L>) : v => "a" }`,
		`{ for k, v in <M> : k => v if v != <S> }`,
	},
}

const leafCount = 3

func generateExpression(random *rand.Rand, resultType rune, depth int) string {
	templates := expressionTemplates[resultType]
	if depth == 0 {
		templates = templates[:leafCount]
	}
	parts := strings.Split(templates[random.IntN(len(templates))], "<")
	for index := 1; index < len(parts); index++ {
		parts[index] = generateExpression(random, rune(parts[index][0]), depth-1) + parts[index][len("S>"):]
	}
	return strings.Join(parts, "")
}

// TestAcceptedFixKeepsValueForAnyInput verifies with var.string unknown, and then evaluates with known values.
func TestAcceptedFixKeepsValueForAnyInput(t *testing.T) {
	const expressionCount = 500
	random := rand.New(rand.NewPCG(1, 2))
	var module strings.Builder
	module.WriteString("variable \"string\" { type = string }\n")
	var expressions []string
	for index := range expressionCount {
		expressions = append(expressions, generateExpression(random, 'S', 3))
		blocks := fmt.Sprintf("%soutput \"new\" { value = %s }\n", invalidTier, expressions[index])
		module.WriteString(strings.NewReplacer(
			"local.tier", fmt.Sprint("local.tier", index),
			"{ tier", fmt.Sprint("{ tier", index),
			`"new"`, fmt.Sprintf(`"new%d"`, index),
			`"ingress"`, fmt.Sprintf(`"ingress%d"`, index),
		).Replace(blocks))
	}
	directory := createRepository(t, map[string]string{"main.tf": module.String()})
	result, _ := planFixes(t, directory, defaultEngine)
	t.Logf("%d fixes accepted, %d rejected", len(result.Fixed), len(result.Rejections))
	if len(result.Fixed) < expressionCount/4 || len(result.Rejections) < expressionCount/4 {
		t.Fatal("expected at least a quarter of each")
	}

	evaluate := func(content []byte, input string) *eval.Module {
		root, err := check.Load(t.Context(), check.Options{
			Dir:     directory,
			Engine:  defaultEngine,
			Vars:    []config.VarFlag{{Value: "string=" + input}},
			Overlay: map[string][]byte{"main.tf": content},
		})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(root.Close)
		return root.Eval.Root
	}
	for _, input := range []string{"a", "b", "Z", "premium", "PREMIUM"} {
		before := evaluate(result.Changes[0].Old, input)
		after := evaluate(result.Changes[0].New, input)
		for index, expression := range expressions {
			name := fmt.Sprint("new", index)
			expected := before.Attribute(name)
			if actual := after.Attribute(name); !actual.RawEquals(expected) {
				t.Errorf("with var.string = %q, %s changes from %#v to %#v", input, expression, expected, actual)
			}
		}
	}
}
