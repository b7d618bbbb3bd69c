package eval

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/config"
	"willapply/internal/redact"
)

// Secrets describes the secrets of a configuration that have no mark.
type Secrets struct {
	// Exist is true if the configuration has any secret.
	Exist bool
	// Exprs are the expressions whose entire value is a secret, although their source text may be displayed.
	Exprs map[config.Expr]bool
	// Redactor replaces the values of credentials in messages.
	Redactor redact.Redactor
}

// CanBeSecret reports whether value is a string or a number that may be a secret under a sensitive name.
func CanBeSecret(value cty.Value) bool {
	content, isPrimitive := AsString(value)
	return isPrimitive && !redact.IsOrdinaryValue(content)
}

// ListNames returns the attribute names and map keys in p, without its indexes.
func (p Path) ListNames() (names []string) {
	for _, step := range p {
		name, isKnown := step.AsString()
		if isKnown && !step.IsSetMember && step.Key.Type() == cty.String {
			names = append(names, name)
		}
	}
	return names
}

// IsCredentialAt reports whether the names in path identify the part of root at path as a credential. rootName is the
// name of root, or empty. The value of a name/value pair is treated as having the pair's name.
func IsCredentialAt(root cty.Value, rootName string, path Path) bool {
	if slices.ContainsFunc(path, func(step Step) bool { return step.SelectsKey }) {
		return false
	}
	names := append([]string{rootName}, path.ListNames()...)
	isPairValue := len(path) > 0 && names[len(names)-1] == "value" &&
		hasSensitiveNameField(path[:len(path)-1].SelectValue(root))
	return (isPairValue || redact.IsSensitivePath(names...)) && CanBeSecret(path.SelectValue(root))
}

// hasSensitiveNameField reports whether the name or key attribute of object is a sensitive name, as in
// { name = "DB_PASSWORD" }.
func hasSensitiveNameField(object cty.Value) bool {
	return slices.ContainsFunc([]string{"name", "key"}, func(field string) bool {
		name, _ := AsString(Path{NewNameStep(field)}.SelectValue(object))
		return redact.IsSensitiveName(name)
	})
}

// WalkPrimitives calls visit with the path and the value of each known string, number and bool in value.
func WalkPrimitives(value cty.Value, visit func(Path, cty.Value)) {
	var walkValue func(path Path, part cty.Value)
	walkValue = func(path Path, part cty.Value) {
		if part.Type().IsPrimitiveType() && part.IsKnown() && !part.IsNull() {
			visit(slices.Clone(path), part)
		}
		for _, element := range ListElements(part) {
			walkValue(append(path, element.Step), element.Value)
		}
	}
	walkValue(nil, value)
}
