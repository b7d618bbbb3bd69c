package providerschema

import (
	"slices"
	"strconv"
	"strings"

	"willapply/internal/eval"
	"willapply/internal/providers"
	"willapply/internal/regexcache"
	"willapply/internal/schema"
	"willapply/internal/textfmt"
)

// buildRejection describes v, which was found with the snapshot of provider.
func (v violation) buildRejection(provider *providers.Resolved) rejection {
	instance := v.block.Instance
	name := instance.Resource.Config.Schema()
	relaxations := provider.FindRelaxations(name)
	r := rejection{
		schemaName: name,
		isRelaxed:  relaxations.Relaxes(v.key) || v.group != nil && slices.ContainsFunc(v.group.Keys, relaxations.Relaxes),
		rejects: func(other *schema.Resource) bool {
			isFieldUnknown := v.kind != missingField && v.key != "" && other.Fields.Lookup(v.key) == nil
			return isFieldUnknown || slices.ContainsFunc(findViolations(instance, other), v.equals)
		},
	}
	switch {
	case v.kind == typeMismatch && v.concernsAddedAttribute(provider):
		// The previous snapshot has no such attribute, but the selected version is known to have it.
		r.isStructural = true
		r.rejects = func(*schema.Resource) bool { return true }
	case v.kind == typeMismatch, v.message == removedMessage, v.message == nullElementMessage:
		r.class = permanent
	case v.kind == constraintViolation && v.constraint.Kind == schema.OneOf:
		value, _ := eval.AsString(v.selectExpr().Value())
		r.class = v.classifyChoice(provider, value)
		r.isStructural = r.class == typo || r.class == addition
		r.isRelaxed = r.isRelaxed || relaxations.AddsChoice(v.key, value)
	case v.kind == missingField && v.group != nil:
		// A field that is missing from the snapshot may satisfy the group.
		if provider.IsSupersetOfSnapshot() || provider.VersionMatch != providers.Exact && instance.HasUnknownFields() {
			r.class = addition
			r.isRelaxed = true
		}
	}
	return r
}

// concernsAddedAttribute reports whether the message of v names a field whose addition is recorded.
func (v violation) concernsAddedAttribute(provider *providers.Resolved) bool {
	for fieldName := range provider.FindAdditions(v.block.Instance.Resource.Config.Schema()) {
		if strings.Contains(v.message, strconv.Quote(fieldName)) {
			return true
		}
	}
	return false
}

// classifyChoice classifies value, which violates the OneOf constraint of v.
func (v violation) classifyChoice(provider *providers.Resolved, value string) rejectionClass {
	choices := v.constraint.Values
	isRespelling := slices.ContainsFunc(choices, func(c string) bool { return textfmt.EqualNormalized(c, value) })
	switch {
	case isRespelling || v.isRemovedChoice(provider, value):
		return permanent
	case continuesSeries(choices, value):
		return addition
	case textfmt.FindTypoTarget(value, slices.Values(choices)) != "":
		return typo
	}
	return relaxable
}

// continuesSeries reports whether several choices differ from value only in their numbers, and all precede it.
func continuesSeries(choices []string, value string) bool {
	const minChoiceLength = 4 // shorter choices match by chance
	digits := regexcache.MustCompile(`\d+`)
	seriesLength := 0
	for _, choice := range choices {
		if len(choice) < minChoiceLength || digits.ReplaceAllString(choice, "0") != digits.ReplaceAllString(value, "0") {
			continue
		}
		if len(choice) > len(value) || len(choice) == len(value) && choice > value {
			return false
		}
		seriesLength++
	}
	return seriesLength > 1
}

// isRemovedChoice reports whether only snapshots older than the selected snapshot list value for the field of v.
func (v violation) isRemovedChoice(provider *providers.Resolved, value string) bool {
	listsValue := func(c schema.Constraint) bool { return c.Kind == schema.OneOf && c.Accepts(value) }
	older, _ := findNearestSnapshot(provider, func(snapshot *providers.Snapshot) bool {
		resource := snapshot.Schema(v.block.Instance.Resource.Config.Schema())
		if resource == nil {
			return false
		}
		field := resource.Fields.Lookup(v.key)
		return field != nil && slices.ContainsFunc(field.Constraints, listsValue)
	})
	return older != nil
}
