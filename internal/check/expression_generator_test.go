package check_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
)

// valueKinds are the nonterminals of grammar: strings, numbers, bools, sequences and maps.
var valueKinds = []byte("SNBLM")

// grammar contains the productions of each value kind. In a template, a placeholder such as <S> is a
// subexpression of that kind, <A> has any kind, and <V> may also be the variable v of a for expression.
var grammar = map[byte]struct{ leaves, templates []string }{
	'S': {
		leaves: []string{
			`"a"`, `"b-c"`, `""`, `"7"`, `"name"`, `"true"`, `"Ünï"`, "local.pool.name", "var.hidden_string",
			"var.secret", "terraform_data.later.id", "local.partly.name",
		},
		templates: []string{
			`"${<S>}-${<N>}"`, `"%{ if <B> }x%{ else }${<S>}%{ endif }"`, `"%{ for v in <L> }${<V>},%{ endfor }"`,
			"upper(<S>)", `join(",", <L>)`, "<L>[<N>]", "element(<L>, <N>)", "lookup(<M>, <S>, <S>)",
			"lookup(<M>, <S>)", "coalesce(<S>, <S>)", `format("%s/%v", <S>, <A>)`, "substr(<S>, <N>, <N>)",
			"replace(<S>, <S>, <S>)", "tostring(<A>)", "jsonencode(<A>)", "one(<L>)",
		},
	},
	'N': {
		leaves: []string{
			"0", "1", "2", "-1", "1.5", "local.pool.size", `"2"`, "var.hidden_list[0]",
		},
		templates: []string{
			"<N> + <N>", "<N> * <N>", "<N> % <N>", "-(<N>)", "length(<L>)", "length(<M>)", "length(<S>)",
			"max(<N>, <N>)", "min(<L>...)", "tonumber(<S>)", "index(<L>, <A>)", "ceil(<N>)",
		},
	},
	'B': {
		leaves: []string{
			"true", "false", `"true"`,
		},
		templates: []string{
			"<A> == <A>", "<A> != null", "<A> == null", "<N> < <N>", "<B> && <B>", "<B> || <B>", "!(<B>)",
			"can(<A>)", "contains(<L>, <A>)", "startswith(<S>, <S>)", "alltrue([<B>, <B>])", "issensitive(<S>)",
		},
	},
	'L': {
		leaves: []string{
			"[]", "local.names", "local.zones", "local.pools", "local.many", "var.hidden_list",
			"local.pools[*].name",
		},
		templates: []string{
			"[<A>, <A>]", "[<S>, <S>]", "[for v in <L> : <V>]", "[for k, v in <M> : k if <B>]", "concat(<L>, <L>)",
			"flatten([<L>, <A>])", "distinct(<L>)", "compact(<L>)", "toset(<L>)", "tolist(<L>)", "keys(<M>)",
			"values(<M>)", "slice(<L>, 0, <N>)", "(<A>)[*]", "(<L>)[*].name", "sort(<L>)", "setunion(<L>, <L>)",
			"coalescelist(<L>, <L>)",
		},
	},
	'M': {
		leaves: []string{
			"{}", "local.pool", "local.sizes", "local.partly", "local.pool.labels",
		},
		templates: []string{
			"{ name = <A>, a = <A> }", "{ (<S>) = <A> }", "{ for v in <L> : <S> => <V>... }",
			"{ for k, v in <M> : k => <V> if <B> }", "merge(<M>, <M>)", "merge(<L>...)", "tomap(<M>)",
			"zipmap(<L>, <L>)",
		},
	},
}

// genericTemplates are productions of every value kind, which replaces <X>.
var genericTemplates = []string{
	"<B> ? <X> : <X>", "<B> ? <X> : <A>", "<B> ? <X> : null", "try(<X>, <X>)", "try((<M>).name, <X>)", "(<M>)[<S>]",
	"sensitive(<X>)",
}

var placeholderPattern = regexp.MustCompile(`<[A-Z]>`)

// generateExpr returns a random expression of kind that nests at most maxDepth templates.
func generateExpr(random *rand.Rand, kind byte, maxDepth int) string {
	switch {
	case kind == 'V' && random.IntN(2) == 0:
		return pickRandom(random, []string{"v", "v", "v.name", "[v]"})
	case kind == 'A' && random.IntN(8) == 0:
		return pickRandom(random, []string{"null", "var.hidden_any"})
	case kind == 'A' || kind == 'V':
		kind = pickRandom(random, valueKinds)
	}
	if maxDepth == 0 || random.IntN(5) == 0 {
		return pickRandom(random, grammar[kind].leaves)
	}
	template := pickRandom(random, grammar[kind].templates)
	if random.IntN(4) == 0 {
		template = strings.ReplaceAll(pickRandom(random, genericTemplates), "<X>", "<"+string(kind)+">")
	}
	expr := placeholderPattern.ReplaceAllStringFunc(template, func(placeholder string) string {
		return generateExpr(random, placeholder[1], random.IntN(maxDepth))
	})
	return "(" + expr + ")"
}
