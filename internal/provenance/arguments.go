package provenance

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/config"
	"willapply/internal/eval"
	"willapply/internal/eval/funcs"
	"willapply/internal/redact"
	"willapply/internal/schema"
)

const secretFlags = schema.Sensitive | schema.WriteOnly

// IsSecret reports whether the schema or the name of arg makes its entire value a secret, regardless of marks.
func IsSecret(arg *eval.Arg) bool {
	field := arg.Block.Fields.Get(arg.Name)
	return field != nil && field.Is(secretFlags) || isCredentialArgument(arg)
}

// isCredentialArgument reports whether arg has a sensitive name, or is the value of a name/value block with such a
// name. Provider schemas do not flag every credential as sensitive.
func isCredentialArgument(arg *eval.Arg) bool {
	name := arg.Name
	if name == "value" && arg.Block.Parent != nil {
		if sibling := arg.Block.Arg("name"); sibling != nil {
			name, _ = eval.AsString(sibling.RawValue)
		}
	}
	if !redact.IsSensitiveName(name) {
		return false
	}
	if arg.Block.Instance.Resource.Config.Kind == schema.Provider {
		return true
	}
	field := arg.Block.Fields.Get(arg.Name)
	canBeSecret := !arg.RawValue.IsKnown() || eval.CanBeSecret(arg.RawValue)
	if field == nil {
		return canBeSecret
	}
	isEnum := slices.ContainsFunc(field.Constraints, func(constraint schema.Constraint) bool {
		return constraint.Kind == schema.OneOf
	})
	isReference := name == "secret" && !field.Is(secretFlags) // the identifier of another resource
	return field.Type() == cty.String && !isEnum && !isReference && canBeSecret
}

// isSensitiveAttribute reports whether the schema flags any nested attribute of field along path as sensitive.
func isSensitiveAttribute(field *schema.Field, path eval.Path) bool {
	isMapKey := field != nil && field.Nesting == schema.Map
	for _, name := range path.ListNames() {
		if field == nil {
			return false
		}
		if isMapKey {
			isMapKey = false
			continue
		}
		field = field.Fields.Get(name)
		if field != nil && field.Is(secretFlags) {
			return true
		}
		isMapKey = field != nil && field.Nesting == schema.Map
	}
	return false
}

// MarkSecrets returns the value of arg with a sensitive mark on each part that must not leave the process.
// It does not require RedactSecrets, so it is cheap enough for a check without findings.
func MarkSecrets(arg *eval.Arg) cty.Value {
	if arg.Value.IsNull() {
		return arg.Value
	}
	if IsSecret(arg) {
		return arg.Value.Mark(funcs.Sensitive)
	}
	field := arg.Block.Fields.Get(arg.Name)
	mayCopyCredential := referencesCredential(arg.Expr)
	var marks []cty.PathValueMarks
	eval.WalkPrimitives(arg.Value, func(path eval.Path, part cty.Value) {
		content, _ := eval.AsString(part)
		isSecret := isSensitiveAttribute(field, path) || redact.ContainsSecret(content) ||
			len(path) > 0 && eval.IsCredentialAt(arg.Value, arg.Name, path) ||
			mayCopyCredential && part.Type() == cty.String && TraceBounded(arg.Select(path...)).isDerivedFromSecret()
		if isSecret {
			marks = append(marks, cty.PathValueMarks{
				Path:  convertPath(arg.Value, path),
				Marks: cty.NewValueMarks(funcs.Sensitive),
			})
		}
	})
	if len(marks) == 0 {
		return arg.Value
	}
	return arg.Value.MarkWithPaths(marks)
}

// convertPath converts path, which selects a part of value, to a cty.Path. The result ends at the first set, because
// set elements cannot have marks.
func convertPath(value cty.Value, path eval.Path) (converted cty.Path) {
	for i, step := range path {
		key, _ := step.Key.Unmark()
		switch {
		case step.IsSetMember:
			return converted
		case value.Type().IsObjectType():
			converted = converted.GetAttr(key.AsString())
		default:
			converted = converted.Index(key)
		}
		value = path[i : i+1].SelectValue(value)
	}
	return converted
}

// referencesCredential reports whether expr contains a reference such as var.db_password.
func referencesCredential(expr config.Expr) (found bool) {
	config.Visitor{OnReference: func(traversal hcl.Traversal) {
		found = found || redact.IsSensitivePath(eval.NewPath(traversal[1:]).ListNames()...)
	}}.VisitExprs(expr)
	return found
}
