package provenance

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/config"
	"willapply/internal/eval"
	"willapply/internal/hclexpr"
)

// stringConstraint is a requirement on a string or on a part of a string.
type stringConstraint struct {
	isValid func(string) bool
	// allowedValues enumerates the valid strings, or is nil.
	allowedValues []string
}

// FindInvalidInput traces the invalid string expr to the expression that the user should edit. It continues into a
// template interpolation if another value of that interpolation would satisfy isValid. allowedValues enumerates the
// valid strings, or is nil.
func FindInvalidInput(expr eval.ScopedExpr, isValid func(string) bool, allowedValues []string) Path {
	path := TraceOrigin(expr)
	constraint := stringConstraint{isValid, allowedValues}
	for path.Kind == Computed {
		input, inputConstraint, ok := findInvalidOperand(path, constraint)
		if !ok {
			break
		}
		extended := path.ExtendThrough(input)
		if extended.Kind != Computed || len(extended.Inputs) == 1 && extended.Origin().isReference() {
			break // the value is generated, like count.index, and cannot be edited
		}
		path = extended
		constraint = inputConstraint
	}
	return path
}

// findInvalidOperand returns the input of the origin of path that violates constraint, and the constraint on that
// input.
func findInvalidOperand(path Path, constraint stringConstraint) (eval.ScopedExpr, stringConstraint, bool) {
	switch expr := path.Origin().Expr.(type) {
	case *hclsyntax.TemplateExpr:
		return findInvalidPart(path.Inputs, constraint)
	case *hclsyntax.FunctionCallExpr:
		normalize := lookupNormalizer(hclexpr.GetFunctionName(expr))
		if normalize == nil || len(path.Inputs) != 1 {
			break
		}
		// The argument is the cause only if it is invalid itself, and some allowed value stays valid after the call.
		argument, _ := eval.AsString(path.Inputs[0].Value())
		isValidInput := func(input string) bool { return constraint.isValid(normalize(input)) }
		isCause := !constraint.isValid(argument) &&
			(constraint.allowedValues == nil || slices.ContainsFunc(constraint.allowedValues, isValidInput))
		return path.Inputs[0], stringConstraint{isValidInput, constraint.allowedValues}, isCause
	}
	return eval.ScopedExpr{}, stringConstraint{}, false
}

// lookupNormalizer returns the implementation of a function that changes only case or whitespace, or nil.
func lookupNormalizer(functionName string) func(string) string {
	switch functionName {
	case "lower":
		return strings.ToLower
	case "upper":
		return strings.ToUpper
	case "trimspace":
		return strings.TrimSpace
	}
	return nil
}

// findInvalidPart returns the longest non-constant template part whose replacement alone can satisfy constraint.
func findInvalidPart(
	parts []eval.ScopedExpr, constraint stringConstraint,
) (invalidPart eval.ScopedExpr, partConstraint stringConstraint, found bool) {
	values := make([]string, len(parts))
	for i, part := range parts {
		values[i], _ = eval.AsString(part.Value())
	}
	maxLength := -1
	for i, part := range parts {
		if config.IsConstant(part.Expr) || len(values[i]) <= maxLength {
			continue
		}
		candidate := constraint.restrictToInfix(strings.Join(values[:i], ""), strings.Join(values[i+1:], ""))
		if candidate.isValid("a") || candidate.isValid("1") || len(candidate.allowedValues) > 0 {
			invalidPart = part
			partConstraint = candidate
			maxLength = len(values[i])
		}
	}
	return invalidPart, partConstraint, maxLength >= 0
}

// restrictToInfix returns the constraint on the substring between prefix and suffix.
func (c stringConstraint) restrictToInfix(prefix, suffix string) stringConstraint {
	restricted := stringConstraint{isValid: func(infix string) bool { return c.isValid(prefix + infix + suffix) }}
	for _, value := range c.allowedValues {
		if rest, ok := strings.CutPrefix(value, prefix); ok && strings.HasSuffix(rest, suffix) {
			restricted.allowedValues = append(restricted.allowedValues, strings.TrimSuffix(rest, suffix))
		}
	}
	return restricted
}

// FindReversedEntry finds a map entry whose key and value appear to be swapped: the key satisfies isValid, and the
// value is the invalid value of path. Either path passes through the entry, or a lookup on path misses it because of
// the swap. It returns the path to the entry's value and the key expression of the index or lookup.
func FindReversedEntry(path Path, isValid func(string) bool) (entry Path, key eval.ScopedExpr, found bool) {
	invalidValue, _ := eval.AsString(path.Value())
	for i, step := range path.Steps {
		if step.Key.Expr == nil || i+1 == len(path.Steps) {
			continue
		}
		requestedKey, _ := eval.AsString(step.Key.Value())
		if step.MissedLookup.Expr == nil {
			next := path.Steps[i+1]
			if isValid(requestedKey) && len(next.Path) == 1 && config.IsConstant(path.Origin().Expr) &&
				isOnlyInvalidEntry(next.ScopedExpr, isValid) {
				return path, step.Key, true
			}
			continue
		}
		for _, element := range eval.ListElements(step.MissedLookup.Value()) {
			elementKey, _ := element.AsString()
			elementValue, _ := eval.AsString(element.Value)
			if elementValue == invalidValue && requestedKey == invalidValue && isValid(elementKey) {
				prefix := Path{Steps: path.Steps[:i+1]}
				return prefix.ExtendThrough(step.MissedLookup.Select(element.Step)), step.Key, true
			}
		}
	}
	return Path{}, eval.ScopedExpr{}, false
}

// isOnlyInvalidEntry reports whether no other entry in the map of entry has the same value, or has both an invalid
// key and an invalid value.
func isOnlyInvalidEntry(entry eval.ScopedExpr, isValid func(string) bool) bool {
	invalidCount := 0
	for _, element := range eval.ListElements(entry.Scope.Eval(entry.Expr)) {
		key, _ := element.AsString()
		value, _ := eval.AsString(element.Value)
		if !isValid(value) && !isValid(key) || element.Value.RawEquals(entry.Value()) {
			invalidCount++
		}
	}
	return invalidCount == 1
}
