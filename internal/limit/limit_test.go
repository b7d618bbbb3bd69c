package limit

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

type limitTest struct {
	name, content string
	expected      ExceededError
}

func runLimitTests(t *testing.T, check func([]byte) ExceededError, tests []limitTest) {
	t.Helper()
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if actual := check([]byte(test.content)); actual != test.expected {
				t.Errorf("error = %q, expected %q", actual, test.expected)
			}
		})
	}
}

// getLimitError returns the limit error in diags, "" if diags is empty, or the message of any other error.
func getLimitError(diags hcl.Diagnostics) ExceededError {
	err, ok := FindError(diags)
	if !ok && diags.HasErrors() {
		return ExceededError("other error: " + diags.Error())
	}
	return err
}

func nestBrackets(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }

func TestParseExpressionEnforcesLimits(t *testing.T) {
	parse := func(content []byte) ExceededError {
		_, diags := ParseExpression(content, "expr.tf", hcl.InitialPos)
		return getLimitError(diags)
	}
	runLimitTests(t, parse, []limitTest{
		{name: "maximum nesting", content: nestBrackets(MaxBrackets)},
		{name: "excessive nesting", content: nestBrackets(MaxBrackets + 1), expected: ErrBrackets},
		{name: "brackets in a string", content: `"` + nestBrackets(MaxBrackets+1) + `"`},
		{name: "nested directives", content: `"` + strings.Repeat("%{if a}", MaxBrackets) + `"`, expected: ErrBrackets},
		{name: "maximum operator chain", content: "1" + strings.Repeat("+1", MaxOperators)},
		{name: "excessive operator chain", content: "1" + strings.Repeat("+1", MaxOperators+1), expected: ErrOperators},
		{name: "operators in separate items", content: "[" + strings.Repeat("1+1,", MaxOperators+1) + "]"},
		{name: "conditional chain", content: strings.Repeat("a?b:", MaxOperators+1) + "c", expected: ErrOperators},
		{name: "maximum exponent", content: "1e10000"},
		{name: "excessive exponent", content: "1e10001", expected: ErrDigits},
		{name: "long heredoc", content: "<<E\n" + strings.Repeat("a\n", MaxLines+1) + "E\n", expected: ErrLines},
		{name: "too many tokens", content: strings.Repeat(",", MaxTokens+1), expected: ErrTokens},
	})
}

func TestCheckJSONEnforcesLimits(t *testing.T) {
	check := func(content []byte) ExceededError { return getLimitError(CheckJSON(content, "a.json")) }
	runLimitTests(t, check, []limitTest{
		{name: "maximum nesting", content: nestBrackets(MaxBrackets)},
		{name: "excessive nesting", content: nestBrackets(MaxBrackets + 1), expected: ErrBrackets},
		{name: "brackets after an escaped quote", content: `"\"` + nestBrackets(MaxBrackets+1) + `"`},
		{name: "newline ends a string", content: "\"\n" + nestBrackets(MaxBrackets+1), expected: ErrBrackets},
		{name: "long number", content: `[1e99999]`, expected: ErrDigits},
		{name: "long number in a string", content: `["1e99999"]`},
	})
}

func TestCheckJSONReportsThePosition(t *testing.T) {
	diags := CheckJSON([]byte("{\n\"é\": 1e99999}"), "a.json")
	expected := hcl.Pos{Line: 2, Column: 6, Byte: 8}
	if len(diags) != 1 || diags[0].Subject.Start != expected {
		t.Errorf("diagnostics = %v, expected one at %v", diags, expected)
	}
}

func TestCheckYAMLEnforcesLimits(t *testing.T) {
	runLimitTests(t, CheckYAML, []limitTest{
		{name: "maximum nesting", content: nestBrackets(10 * MaxBrackets)},
		{name: "excessive flow nesting", content: nestBrackets(10*MaxBrackets + 1), expected: ErrBrackets},
		{name: "excessive block nesting", content: strings.Repeat("- ", 10*MaxBrackets) + "a", expected: ErrBrackets},
		{name: "long list", content: strings.Repeat("- [a]\n", 20*MaxBrackets)},
	})
}

func TestCheckConstantBoundsLoopsAndArithmetic(t *testing.T) {
	check := func(content []byte) ExceededError {
		expr, diags := ParseExpression(content, "expr.tf", hcl.InitialPos)
		return getLimitError(append(diags, CheckConstant(expr)...))
	}
	nestLoops := func(depth int) string {
		return strings.Repeat("[for n in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] : ", depth) + "n" + strings.Repeat("]", depth)
	}
	runLimitTests(t, check, []limitTest{
		{name: "two nested loops", content: nestLoops(2)},
		{name: "nine nested loops", content: nestLoops(9), expected: ErrValueSize},
		{name: "sum of large numbers", content: "1e9000 + 1e9000"},
		{name: "product of large numbers", content: "1e9000 * 1e9000", expected: ErrDigits},
		{name: "numeric string as an operand", content: `"1e99999" + 1`, expected: ErrDigits},
		{name: "numeric string alone", content: `"1e99999"`},
	})
}

func TestMakesLongNumberFollowsTheTargetType(t *testing.T) {
	long := cty.StringVal("1e99999")
	object := cty.ObjectVal(map[string]cty.Value{"a": long})
	tests := []struct {
		name     string
		value    cty.Value
		target   cty.Type
		expected bool
	}{
		{name: "string to number", value: long, target: cty.Number, expected: true},
		{name: "marked string", value: long.Mark("secret"), target: cty.Number, expected: true},
		{name: "string to string", value: long, target: cty.String},
		{name: "short number", value: cty.StringVal("1e3"), target: cty.Number},
		{name: "unknown string", value: cty.UnknownVal(cty.String), target: cty.Number},
		{name: "map element", value: object, target: cty.Map(cty.Number), expected: true},
		{name: "attribute", value: object, target: cty.Object(map[string]cty.Type{"a": cty.Number}), expected: true},
		{name: "dropped attribute", value: object, target: cty.EmptyObject},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if actual := MakesLongNumber(test.value, test.target); actual != test.expected {
				t.Errorf("MakesLongNumber() = %t, expected %t", actual, test.expected)
			}
		})
	}
}

// nestTuples returns depth levels of tuples, each of which has width references to the next level.
func nestTuples(depth, width int) cty.Value {
	value := cty.True
	for range depth {
		value = cty.TupleVal(slices.Repeat([]cty.Value{value}, width))
	}
	return value
}

func TestComputeSizeDetectsExcessiveValues(t *testing.T) {
	tests := []struct {
		name     string
		value    cty.Value
		expected ExceededError
	}{
		{name: "maximum depth", value: nestTuples(MaxBrackets, 1)},
		{name: "excessive depth", value: nestTuples(MaxBrackets+1, 1), expected: ErrValueDepth},
		{name: "shared elements count once per reference", value: nestTuples(70, 2), expected: ErrValueSize},
		{name: "long number", value: cty.MustParseNumberVal("1e20000"), expected: ErrDigits},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if actual := new(SizeCache).ComputeSize(test.value).CheckLimit(); actual != test.expected {
				t.Errorf("error = %q, expected %q", actual, test.expected)
			}
		})
	}
}

func TestSizeCacheTraversesLargeCollectionOnce(t *testing.T) {
	list := cty.ListVal(slices.Repeat([]cty.Value{cty.StringVal("abc")}, 100))
	expected := Size{ElementCount: 100, Bytes: 300, Depth: 1}
	var cache SizeCache
	for range 2 {
		if actual := cache.ComputeSize(list); actual != expected {
			t.Errorf("size = %+v, expected %+v", actual, expected)
		}
	}
	if cache.Visited.ElementCount != expected.ElementCount {
		t.Errorf("visited %d elements, expected %d", cache.Visited.ElementCount, expected.ElementCount)
	}
}
