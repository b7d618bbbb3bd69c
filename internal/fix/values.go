package fix

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/diag"
	"willapply/internal/eval"
	"willapply/internal/eval/funcs"
	"willapply/internal/schema"
)

// findFailingExpressions rejects the constants that make a condition, a local value or an output fail.
// A failed value is unknown, which would implicate other fixes, so this precedes findChangedValues.
func (c comparison) findFailingExpressions() []violation {
	if !c.batch[0].changesValue() {
		return nil
	}
	// A variable that fails a validation is unknown, even to that validation once it has run.
	after := c.after.Eval
	if slices.ContainsFunc(c.after.Findings, func(f diag.Finding) bool { return f.Rule == diag.FailedCondition }) {
		options := after.Options
		options.SkipsValidations = true
		after = after.CloneWithOptions(options)
	}
	flow := newDataFlow(c)
	c.walkSinks(after, func(s sink) {
		isBroken := false
		switch s.kind {
		case conditionSink:
			isTrue, isKnown := eval.AsBool(s.after.Value())
			isBroken = isKnown && !isTrue
		case namedValue:
			_, succeeds := s.after.Scope.TryEval(s.after.Expr)
			_, succeeded := s.before.Scope.TryEval(s.before.Expr)
			isBroken = succeeded && !succeeds
		case valueSink, keysSink, dynamicSink:
		}
		if isBroken {
			flow.rejectSources(s.exprPair, nil, "it would make "+s.address+" fail")
		}
	})
	return flow.violations
}

// findChangedValues rejects the constants that reach a sink, unless they replace an invalid argument value.
func (c comparison) findChangedValues() []violation {
	if !c.batch[0].changesValue() {
		return nil
	}
	flow := newDataFlow(c)
	c.walkSinks(c.after.Eval, func(s sink) {
		reason := "it would change " + s.address
		switch s.kind {
		case conditionSink:
			if !s.after.Value().IsKnown() {
				flow.rejectSources(s.exprPair, nil, reason)
			}
		case dynamicSink:
			// The arguments of the generated blocks are sinks too, so only their number matters here.
			if !haveEqualLength(s.before.Value(), s.after.Value()) {
				flow.rejectSources(s.selectPath(keysStep), nil, reason)
			}
		case keysSink:
			flow.rejectSources(s.selectPath(keysStep), nil, reason)
		case valueSink:
			flow.rejectArgumentSources(s.exprPair, s.field, reason)
		case namedValue:
		}
	})
	return flow.violations
}

// findUpgradeDifferences compares known values. The loader evaluates a Terraform 0.11 module
// with the semantics of 0.11, so a difference means that the upgrade did not preserve them.
func (c comparison) findUpgradeDifferences() (violations []violation) {
	if !slices.ContainsFunc(c.batch, (*candidate).isUpgrade) {
		return nil
	}
	suspects := c.indexSuspects()
	c.walkSinks(c.after.Eval, func(s sink) {
		if s.kind != namedValue && haveKnownDifference(s.before.Value(), s.after.Value()) {
			directory := s.before.Scope.Module.Config().Dir
			violations = append(violations, newViolation("it would change "+s.address, suspects.find("", directory)...))
		}
	})
	return violations
}

// haveKnownDifference ignores types, unknown parts, and the parts that come from the state.
func haveKnownDifference(before, after cty.Value) bool {
	if !before.IsKnown() || !after.IsKnown() || before.HasMark(funcs.FromState) || after.HasMark(funcs.FromState) {
		return false
	}
	beforeString, _ := eval.AsString(before)
	afterString, _ := eval.AsString(after)
	priorElements := eval.ListElements(before)
	haveEqualElements := slices.EqualFunc(priorElements, eval.ListElements(after), func(a, b eval.Element) bool {
		return !haveKnownDifference(a.Value, b.Value)
	})
	return beforeString != afterString || !haveEqualElements
}

// areEqual reports whether before and after are wholly known and equal, regardless of marks.
func areEqual(before, after cty.Value) bool {
	if !before.IsWhollyKnown() {
		return false
	}
	before, _ = before.UnmarkDeep()
	after, _ = after.UnmarkDeep()
	return before.RawEquals(after)
}

// hasKnownKeys reports whether value is a collection whose keys are known. The keys of a set are its elements.
func hasKnownKeys(value cty.Value) bool {
	value, _ = value.Unmark()
	return value.IsKnown() && !value.IsNull() && value.CanIterateElements() &&
		(!value.Type().IsSetType() || value.IsWhollyKnown())
}

func haveEqualLength(before, after cty.Value) bool {
	return before.IsKnown() && after.IsKnown() && len(eval.ListElements(before)) == len(eval.ListElements(after))
}

func haveEqualKeys(before, after cty.Value) bool {
	return hasKnownKeys(before) && hasKnownKeys(after) &&
		slices.EqualFunc(eval.ListElements(before), eval.ListElements(after), func(a, b eval.Element) bool {
			return areEqual(a.Key, b.Key)
		})
}

// isCorrection reports whether after differs from before only where it replaces a value that field rejects
// with one that field accepts. Both are wholly known.
func isCorrection(before, after cty.Value, field *schema.Field) bool {
	if areEqual(before, after) {
		return true
	}
	if beforeString, isPrimitive := eval.AsString(before); isPrimitive {
		afterString, isPrimitive := eval.AsString(after)
		return isPrimitive && !isAccepted(field, beforeString) && isAccepted(field, afterString)
	}
	if !hasKnownKeys(before) || !hasKnownKeys(after) {
		return false
	}
	if before.Type().IsSetType() {
		return isSetCorrection(before, after, field)
	}
	return slices.EqualFunc(eval.ListElements(before), eval.ListElements(after), func(a, b eval.Element) bool {
		return areEqual(a.Key, b.Key) && isCorrection(a.Value, b.Value, field)
	})
}

// isSetCorrection reports whether every removed element is invalid and every added element is valid.
func isSetCorrection(before, after cty.Value, field *schema.Field) bool {
	removed := map[string]bool{}
	for _, element := range eval.ListElements(before) {
		value, isPrimitive := eval.AsString(element.Value)
		if !isPrimitive {
			return false
		}
		removed[value] = true
	}
	for _, element := range eval.ListElements(after) {
		value, _ := eval.AsString(element.Value)
		if !removed[value] && !isAccepted(field, value) {
			return false
		}
		delete(removed, value)
	}
	for value := range removed {
		if isAccepted(field, value) {
			return false
		}
	}
	return len(removed) > 0
}

func isAccepted(field *schema.Field, value string) bool {
	return !slices.ContainsFunc(field.Constraints, func(check schema.Constraint) bool { return !check.Accepts(value) })
}
