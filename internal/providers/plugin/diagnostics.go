package plugin

import (
	"iter"
	"slices"
	"strings"

	"willapply/internal/regexcache"
	"willapply/internal/schema"
)

// Diagnostic is an error or a warning from a provider.
type Diagnostic struct {
	IsWarning bool   `json:"warning,omitempty"`
	Summary   string `json:"summary"`
	Detail    string `json:"detail,omitempty"`
	// Key is the diagnostic's attribute path. The plugin SDK truncates the path at a set,
	// and can corrupt its last steps in deeply nested blocks.
	Key schema.Key `json:"key,omitempty"`
}

// Message returns the summary followed by the detail.
func (d Diagnostic) Message() string {
	if d.Detail == "" {
		return d.Summary
	}
	return d.Summary + ": " + d.Detail
}

// FilterErrors removes the warnings from diags in place and returns the shortened slice.
func FilterErrors(diags []Diagnostic) []Diagnostic {
	return slices.DeleteFunc(diags, func(d Diagnostic) bool { return d.IsWarning })
}

// Relation is a constraint between fields that conflict with or require each other.
type Relation struct {
	Kind schema.GroupKind
	Keys []schema.Key
	// Owner is the field that declares the relation. It is empty for a resource-level relation.
	Owner schema.Key
}

// relationPattern matches one validator's message. The capture group "keys" contains a comma-separated
// list of fields, and the optional group "owner" contains Relation.Owner.
type relationPattern struct {
	pattern string
	kinds   []schema.GroupKind
}

var (
	atMostOne    = []schema.GroupKind{schema.AtMostOne}
	atLeastOne   = []schema.GroupKind{schema.AtLeastOne}
	exactlyOne   = []schema.GroupKind{schema.AtMostOne, schema.AtLeastOne}
	requiredWith = []schema.GroupKind{schema.RequiredWith}
)

var relationPatterns = []relationPattern{
	// The plugin SDK
	{`"(?P<owner>[^"]+)": conflicts with (?P<keys>\S+)`, atMostOne},
	{"\"(?P<owner>[^\"]+)\": only one of `(?P<keys>[^`]+)` can be specified", atMostOne},
	{"\"(?P<owner>[^\"]+)\": one of `(?P<keys>[^`]+)` must be specified", atLeastOne},
	{"\"(?P<owner>[^\"]+)\": all of `(?P<keys>[^`]+)` must be specified", requiredWith},

	// The plugin framework's validators
	{`Attribute "(?P<keys>[^"]+)" cannot be specified when "(?P<owner>[^"]+)" is specified`, atMostOne},
	{`Attribute "(?P<keys>[^"]+)" must be specified when "(?P<owner>[^"]+)" is specified`, requiredWith},
	{`These attributes cannot be configured together: \[(?P<keys>.+)\]`, atMostOne},
	{`At most one of these attributes can be configured: \[(?P<keys>.+)\]`, atMostOne},
	{`Exactly one of these attributes must be configured: \[(?P<keys>[\w,]+)\]`, exactlyOne},
	{`At least one of these attributes must be configured: \[(?P<keys>[\w,]+)\]`, atLeastOne},
}

// ParseRelations returns the relations that the message states, or nil if it matches no known validator.
func (d Diagnostic) ParseRelations() []Relation {
	message := d.Message()
	for _, candidate := range relationPatterns {
		expression := regexcache.MustCompile(candidate.pattern)
		match := expression.FindStringSubmatch(message)
		if match == nil {
			continue
		}
		var owner schema.Key
		var keys []schema.Key
		if i := expression.SubexpIndex("owner"); i > 0 {
			owner = schema.Key(RemoveIndexes(match[i]))
			keys = []schema.Key{owner}
		}
		for key := range strings.SplitSeq(RemoveIndexes(match[expression.SubexpIndex("keys")]), ",") {
			if !slices.Contains(keys, schema.Key(key)) {
				keys = append(keys, schema.Key(key))
			}
		}
		relations := make([]Relation, len(candidate.kinds))
		for i, kind := range candidate.kinds {
			relations[i] = Relation{Kind: kind, Keys: keys, Owner: owner}
		}
		return relations
	}
	return nil
}

const (
	removedFieldPattern  = `"([^"]+)": \[REMOVED\]`
	computedFieldPattern = `"([^"]+)": this field cannot be set|` +
		`(?:Can't configure a value for "|^: invalid or unknown key: )([^"]+)`
	unsetFieldPattern = `(?i)is required|required field|must be (specified|configured|set|provided)|` +
		`must have a configuration value|missing|no attribute specified|at least one`
	indexPattern = `\.\d+\b|\[\d+\]`
)

// FindUnsettableField returns the field that the diagnostic rejects regardless of its value.
// reason is schema.Removed or schema.Computed. ok is false for any other diagnostic.
func (d Diagnostic) FindUnsettableField() (key schema.Key, reason schema.Flags, ok bool) {
	message := d.Message()
	if match := regexcache.MustCompile(removedFieldPattern).FindStringSubmatch(message); match != nil {
		return schema.Key(RemoveIndexes(match[1])), schema.Removed, true
	}
	if match := regexcache.MustCompile(computedFieldPattern).FindStringSubmatch(message); match != nil {
		return schema.Key(RemoveIndexes(match[1] + match[2])), schema.Computed, true
	}
	if d.Summary == "Invalid or unknown key" {
		return d.Key, schema.Computed, true
	}
	return "", 0, false
}

// MayConcernUnsetField reports whether an unset field could have caused the diagnostic.
func (d Diagnostic) MayConcernUnsetField() bool {
	return regexcache.MustCompile(unsetFieldPattern).MatchString(d.Message())
}

// RemoveIndexes converts the attribute paths in message to keys: both a.0.b and a[0].b become a.b.
func RemoveIndexes(message string) string {
	return regexcache.MustCompile(indexPattern).ReplaceAllString(message, "")
}

// FindKey returns the innermost field that the diagnostic certainly concerns. The result is the first steps
// of d.Key, or a longer key from candidates that starts with those steps and occurs in the message.
func (d Diagnostic) FindKey(candidates iter.Seq[schema.Key]) schema.Key {
	const reliableStepCount = 3
	prefix := d.Key
	for strings.Count(string(prefix), ".") >= reliableStepCount {
		prefix = prefix.Parent()
	}
	message := RemoveIndexes(d.Message())
	innermost := prefix
	for key := range candidates {
		if key.IsWithin(prefix) && len(key) > len(innermost) && mentionsField(message, string(key)) {
			innermost = key
		}
	}
	return innermost
}

// MentionsKey reports whether the diagnostic's message names the field key.
func (d Diagnostic) MentionsKey(key schema.Key) bool {
	return mentionsField(RemoveIndexes(d.Message()), string(key))
}

// mentionsField reports whether key occurs in message in a phrase that validators use for a field name.
func mentionsField(message, key string) bool {
	if !strings.Contains(message, key) {
		return false
	}
	if strings.HasPrefix(message, key+" ") || strings.HasPrefix(message, key+":") ||
		strings.Contains(message, `"`+key+`"`) {
		return true
	}
	phrases := []string{"expected ", "value of ", "length of ", "value for ", "Attribute "}
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(message, phrase+key+" ") })
}
