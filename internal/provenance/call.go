package provenance

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/eval"
	"willapply/internal/eval/funcs"
	"willapply/internal/hclexpr"
)

// traceCall traces into the argument that call returns unchanged, in full or in part. Any other call is an origin.
func traceCall(step *Step, call *hclsyntax.FunctionCallExpr) (Step, Terminal) {
	name := hclexpr.GetFunctionName(call)
	args := listOperands(step.ScopedExpr)
	terminal := newComputedTerminal(args...)
	if _, ok := step.Scope.TryEval(call); !ok {
		return Step{}, newKnownAtPlanTerminal("the call to " + name + " fails")
	}
	switch {
	case funcs.IsImpure(name):
		return Step{}, Terminal{Kind: ImpureCall, Reason: name + "() is not known until apply"}
	case !step.Scope.Module.Evaluator().HasFunction(name), !step.Value().IsKnown() && mayBeKnownToEngine(name):
		return Step{}, newKnownAtPlanTerminal("only the engine can evaluate " + name + "() here")
	case call.ExpandFinal:
		lastIndex := len(args) - 1
		expanded := args[lastIndex]
		if !expanded.Value().IsKnown() {
			return Step{}, terminal
		}
		args = slices.Clip(args[:lastIndex])
		for _, element := range eval.ListElements(expanded.Value()) {
			args = append(args, expanded.Select(element.Step))
		}
	}
	if len(args) > 0 {
		if next, ok := findForwardedArg(step, name, args); ok {
			return Step{ScopedExpr: next}, Terminal{}
		}
	}
	return Step{}, terminal
}

// mayBeKnownToEngine reports whether a plan may compute a result of the function name that is unknown to package eval.
func mayBeKnownToEngine(name string) bool {
	switch name {
	case "startswith", "plantimestamp", "base64gzip", "list", "map", "templatefile", "templatestring":
		return true
	}
	return false
}

// findForwardedArg returns the part of args that the function name returns at step.Path. args must not be empty.
func findForwardedArg(step *Step, name string, args []eval.ScopedExpr) (eval.ScopedExpr, bool) {
	switch name {
	case "tolist", "toset", "tomap", "tostring", "tonumber", "tobool", "convert", "sensitive", "nonsensitive":
		return args[0].Select(step.Path...), true
	case "try":
		return selectFirstArg(args, step.Path, func(arg eval.ScopedExpr) bool {
			_, ok := arg.Scope.TryEval(arg.Expr)
			return ok
		})
	case "coalesce":
		return selectFirstArg(args, step.Path, func(arg eval.ScopedExpr) bool {
			content, isPrimitive := eval.AsString(arg.Value())
			return !arg.Value().IsNull() && (!isPrimitive || content != "")
		})
	case "coalescelist":
		return selectFirstArg(args, step.Path, func(arg eval.ScopedExpr) bool {
			return !arg.Value().IsKnown() || len(eval.ListElements(arg.Value())) > 0
		})
	case "lookup":
		return findLookupResult(step, args)
	}
	if slices.ContainsFunc(args, func(arg eval.ScopedExpr) bool { return !arg.Value().IsKnown() }) {
		return eval.ScopedExpr{}, false
	}
	elements := eval.ListElements(args[0].Value())
	switch name {
	case "one":
		return selectElement(args[0], elements, 0, step.Path)
	case "element":
		index, _ := eval.Step{Key: args[1].Value()}.AsInt()
		step.Key = args[1]
		wrappedIndex := (index%len(elements) + len(elements)) % len(elements)
		return selectElement(args[0], elements, wrappedIndex, step.Path)
	}
	if len(step.Path) == 0 || !step.Scope.Eval(step.Expr).IsKnown() {
		return eval.ScopedExpr{}, false
	}
	return findForwardedElement(step, name, args, elements)
}

// findForwardedElement returns the part of args that becomes the element step.Path[0] of the collection that the
// function name returns. elements are the elements of args[0].
func findForwardedElement(
	step *Step, name string, args []eval.ScopedExpr, elements []eval.Element,
) (eval.ScopedExpr, bool) {
	selector := step.Path[0]
	rest := step.Path[1:]
	index, _ := selector.AsInt()
	switch name {
	case "merge":
		reversed := slices.Clone(args)
		slices.Reverse(reversed)
		return selectFirstArg(reversed, step.Path, func(arg eval.ScopedExpr) bool { return hasElement(arg, selector) })
	case "zipmap":
		index = findMemberIndex(elements, eval.Step{Key: selector.Key})
		if selector.SelectsKey {
			return selectElement(args[0], elements, index, nil)
		}
		return selectElement(args[1], eval.ListElements(args[1].Value()), index, rest)
	case "keys", "values":
		element, ok := selectElement(args[0], elements, index, rest)
		if ok && name == "keys" {
			element.Path[len(element.Path)-1].SelectsKey = true
		}
		return element, ok
	case "slice":
		start, _ := eval.Step{Key: args[1].Value()}.AsInt()
		return selectElement(args[0], elements, start+index, rest)
	case "reverse":
		return selectElement(args[0], elements, len(elements)-1-index, rest)
	case "concat", "flatten":
		origins := step.Scope.CacheElementOrigins(step.Expr, func() []eval.ScopedExpr {
			return FlattenSequences(args, name == "flatten")
		})
		if index < len(origins) {
			return origins[index].Select(rest...), true
		}
	case "distinct", "compact", "sort", "setunion", "setintersection", "setsubtract":
		// These functions change indexes, so the element is matched by value.
		member := eval.Step{Key: step.Path[:1].SelectValue(step.Scope.Eval(step.Expr)), IsSetMember: true}
		path := append(eval.Path{member}, rest...)
		return selectFirstArg(args, path, func(arg eval.ScopedExpr) bool { return hasElement(arg, member) })
	}
	return eval.ScopedExpr{}, false
}

// findLookupResult returns the element or the default that lookup(args...) returns, and stores the key in step.
func findLookupResult(step *Step, args []eval.ScopedExpr) (eval.ScopedExpr, bool) {
	collection := args[0]
	key := eval.Step{Key: args[1].Value()}
	if !key.Key.IsKnown() {
		return eval.ScopedExpr{}, false
	}
	step.Key = args[1]
	// An unknown result with a known default comes from an attribute that the schema does not list.
	returnsElement := len(args) == 2 || !collection.Value().IsKnown() || hasElement(collection, key) ||
		!step.Value().IsKnown() && args[2].Value().IsKnown()
	if returnsElement {
		return collection.Select(key).Select(step.Path...), true
	}
	step.MissedLookup = collection
	return args[2].Select(step.Path...), true
}

// selectFirstArg returns the part at path of the first of args for which isMatch returns true.
func selectFirstArg(
	args []eval.ScopedExpr, path eval.Path, isMatch func(eval.ScopedExpr) bool,
) (eval.ScopedExpr, bool) {
	index := slices.IndexFunc(args, isMatch)
	if index < 0 {
		return eval.ScopedExpr{}, false
	}
	return args[index].Select(path...), true
}

// selectElement returns the part at path of elements[index], where elements are those of collection. It returns false
// if index is out of range.
func selectElement(
	collection eval.ScopedExpr, elements []eval.Element, index int, path eval.Path,
) (eval.ScopedExpr, bool) {
	if index < 0 || index >= len(elements) {
		return eval.ScopedExpr{}, false
	}
	return collection.Select(elements[index].Step).Select(path...), true
}
