package probe

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/providers/sample"
	"willapply/internal/schema"
	"willapply/internal/textfmt"
)

// condition contains the values of one field with which an error persists, and those that avoid it.
type condition struct {
	key          schema.Key
	field        *schema.Field
	isEnumerable bool
	// isRestrictive is false if the error does not depend on the field.
	isRestrictive     bool
	failing, avoiding []cty.Value
}

func (c *condition) addResult(value cty.Value, isFailing bool) {
	if isFailing {
		c.failing = append(c.failing, value)
	} else {
		c.avoiding = append(c.avoiding, value)
	}
}

// failsIfOmitted reports whether the error persists without the field.
func (c condition) failsIfOmitted() bool {
	return slices.ContainsFunc(c.failing, func(value cty.Value) bool { return value == sample.Unset })
}

// clause is a predicate with its descriptions.
type clause struct {
	predicate schema.Predicate
	// text states predicate, and remedy is an instruction that makes predicate false.
	text, remedy string
}

// buildClause returns the clause that is true for the failing values of c.
func (c condition) buildClause() clause {
	subject := schema.Operand{Key: c.key}
	name := string(c.key)
	isSet := schema.Predicate{Operator: schema.IsSet, Subject: subject}
	isNull := schema.Predicate{Operator: schema.IsNull, Subject: subject}
	isZeroValue := func(value cty.Value) bool { return value != sample.Unset && sample.IsZero(value) }
	switch {
	case c.isEnumerable:
		return c.buildChoiceClause()
	case !c.failsIfOmitted() && !slices.ContainsFunc(c.avoiding, isZeroValue) && c.field.Nesting == schema.Leaf:
		return clause{predicate: isNull.Negate(), text: name + " is set", remedy: "remove " + name}
	case !c.failsIfOmitted():
		return clause{predicate: isSet, text: name + " is set", remedy: "remove " + name}
	case slices.ContainsFunc(c.avoiding, isZeroValue):
		return clause{predicate: isNull, text: name + " is not set", remedy: "set " + name}
	}
	return clause{predicate: isSet.Negate(), text: name + " is not set", remedy: "set " + name}
}

// buildChoiceClause is like buildClause for a bool or an enum.
func (c condition) buildChoiceClause() clause {
	name := string(c.key)
	failing := listPrimitives(c.failing)
	avoiding := listPrimitives(c.avoiding)
	remedy := "set " + name + " to " + c.formatChoices(avoiding)
	switch {
	case len(failing) == 0:
		isNull := schema.Predicate{Operator: schema.IsNull, Subject: schema.Operand{Key: c.key}}
		return clause{predicate: isNull, text: name + " is not set", remedy: "set " + name}
	case c.failsIfOmitted():
		text := name + " is not " + c.formatChoices(avoiding)
		return clause{predicate: c.buildOneOf(avoiding, true).Negate(), text: text, remedy: remedy}
	case len(avoiding) == 0:
		return clause{predicate: c.buildOneOf(failing, false), text: name + " is set", remedy: "remove " + name}
	}
	return clause{predicate: c.buildOneOf(failing, false), text: name + " is " + c.formatChoices(failing), remedy: remedy}
}

func (c condition) buildOneOf(values []string, ignoresCase bool) schema.Predicate {
	constraint := &schema.Constraint{Kind: schema.OneOf, Values: values, IgnoresCase: ignoresCase}
	return schema.Predicate{Operator: schema.Satisfies, Subject: schema.Operand{Key: c.key}, Constraint: constraint}
}

func (c condition) formatChoices(choices []string) string {
	formatted := slices.Clone(choices)
	for i, choice := range choices {
		if c.field.Type() == cty.String {
			formatted[i] = strconv.Quote(choice)
		}
	}
	return textfmt.FormatList(formatted, "or")
}

func listPrimitives(values []cty.Value) (primitives []string) {
	for _, value := range values {
		if value != sample.Unset {
			primitives = append(primitives, sample.FormatValue(value))
		}
	}
	return primitives
}

// removeImpliedConditions removes the conditions that a condition on an enclosing or a nested field implies.
// It returns those on set fields first.
func removeImpliedConditions(conditions []condition) []condition {
	remaining := slices.DeleteFunc(slices.Clone(conditions), func(c condition) bool {
		return slices.ContainsFunc(conditions, func(other condition) bool {
			requiresBlock := other.key.IsWithin(c.key) && !other.failsIfOmitted()
			isInAbsentBlock := c.key.IsWithin(other.key) && other.failsIfOmitted()
			return other.key != c.key && (requiresBlock || isInAbsentBlock)
		})
	})
	slices.SortFunc(remaining, func(a, b condition) int {
		return cmp.Or(cmp.Compare(strconv.FormatBool(a.failsIfOmitted()), strconv.FormatBool(b.failsIfOmitted())),
			cmp.Compare(a.key, b.key))
	})
	return remaining
}

// buildRow returns the row that is violated if all of clauses and conditions are true.
func (p *prober) buildRow(conditions []condition, errorText string, clauses ...clause) schema.Row {
	for _, c := range conditions {
		clauses = append(clauses, c.buildClause())
	}
	var predicates []schema.Predicate
	var texts, remedies []string
	for _, c := range clauses {
		predicates = append(predicates, c.predicate)
		texts = append(texts, c.text)
		remedies = append(remedies, c.remedy)
	}
	message := texts[0]
	if len(texts) > 1 {
		message += " while " + textfmt.FormatList(texts[1:], "and")
	}
	remedy := strings.Join(append(remedies[1:], remedies[0]), ", or ") + "."
	return schema.Row{
		Require:   schema.Combine(schema.And, append(predicates, p.listGuards(conditions)...)...).Negate(),
		Message:   message,
		Remedy:    strings.ToUpper(remedy[:1]) + remedy[1:],
		ErrorText: errorText,
	}
}

// listGuards returns the predicates that exclude two kinds of input that were not probed: an argument that is set to
// its default, which equals omitting it, and a second block, which may set a field that the first one omits.
func (p *prober) listGuards(conditions []condition) (predicates []schema.Predicate) {
	var blockKeys []schema.Key
	for _, c := range conditions {
		defaultValue, hasDefault := p.behavior.FindDefault(c.key)
		switch {
		case c.failsIfOmitted():
			blockKeys = append(blockKeys, p.listRepeatableBlocks(c.key)...)
		case hasDefault && !c.isEnumerable:
			predicates = append(predicates, c.buildOneOf([]string{defaultValue}, false).Negate())
		}
	}
	slices.Sort(blockKeys)
	for _, key := range slices.Compact(blockKeys) {
		predicates = append(predicates, schema.Predicate{
			Operator:   schema.Satisfies,
			Subject:    schema.Operand{Key: key, IsLength: true},
			Constraint: &schema.Constraint{Kind: schema.Range, Max: new(1.0)},
		})
	}
	return predicates
}
