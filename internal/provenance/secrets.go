package provenance

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/config"
	"willapply/internal/eval"
	"willapply/internal/redact"
)

// RedactSecrets redacts the source text of secrets in all excerpts, and sets ev.Secrets.
//
// Text that defines the entire value of a credential is always redacted. Text that is only a component of a secret, or
// is stored in a sensitive container, stays visible if it has a metadata name such as cluster_name, or if a plan prints
// it as part of another argument.
func RedactSecrets(ev *eval.Evaluator) { redactInventory(ev, collectSecrets(ev)) }

func redactInventory(ev *eval.Evaluator, inv *secretInventory) {
	exprs := slices.Concat(inv.credentials, inv.containers)
	ev.Secrets = eval.Secrets{Exist: len(exprs)+len(inv.embeddedSecrets) > 0, Exprs: map[config.Expr]bool{}}
	values := slices.Clone(inv.embeddedSecrets)
	for _, expr := range inv.credentials {
		redactCredential(ev, expr)
		if value := expr.Value(); !value.IsMarked() && value.Type() == cty.String {
			content, _ := eval.AsString(value)
			values = append(values, content)
		}
	}
	for expr := range ev.SensitiveArguments() {
		if config.IsConstant(expr.Expr) {
			ev.Files.Redact(expr.Range())
		}
	}
	components := findComponents(ev, exprs)
	removePublicComponents(components, inv.publicExprs)
	for sourceRange := range components {
		ev.Files.Redact(sourceRange)
	}
	ev.Secrets.Redactor = redact.NewRedactor(slices.DeleteFunc(values, func(content string) bool {
		return !redact.IsDistinctive(content) || redact.IsOrdinaryValue(content)
	}))
}

// redactCredential redacts the constants that define the entire value of expr, following functions such as
// base64decode. It stops at expressions that combine several parts or read a file.
func redactCredential(ev *eval.Evaluator, expr eval.ScopedExpr) {
	search := sourceSearch{shouldFollow: followAllInputs, shouldPrune: func(p Path) bool {
		origin := p.Origin()
		isBoundary := readsFile(origin.Expr) || isComposite(origin.Expr) && !config.IsConstant(origin.Expr)
		if isBoundary {
			ev.Secrets.Exprs[origin.Expr] = true
		}
		return isBoundary
	}}
	search.visitSources(expr, func(source Path) bool {
		if source.isConstant() {
			ev.Files.Redact(source.Origin().getSourceRange())
		}
		return true
	})
}

func followAllInputs(eval.ScopedExpr) bool { return true }

// readsFile reports whether expr is a call that returns the content of a file, so its argument is not in its result.
func readsFile(expr config.Expr) bool {
	call, isCall := expr.(*hclsyntax.FunctionCallExpr)
	return isCall && (call.Name == "file" || call.Name == "filebase64")
}

// isComposite reports whether expr assembles its value from several parts.
func isComposite(expr config.Expr) bool {
	switch expr := expr.(type) {
	case *hclsyntax.TemplateExpr:
		return len(expr.Parts) > 1
	case *hclsyntax.ObjectConsExpr, *hclsyntax.TupleConsExpr, *hclsyntax.ForExpr:
		return true
	case *hclsyntax.FunctionCallExpr:
		return expr.Name == "format" || expr.Name == "templatefile" || expr.Name == "templatestring"
	}
	return false
}

// isConstant reports whether p ends at a constant in a file, a flag or an environment variable.
func (p Path) isConstant() bool { return p.Kind == Computed && config.IsConstant(p.Origin().Expr) }

// findComponents returns the ranges of the unredacted constants from which the values of exprs are computed.
func findComponents(ev *eval.Evaluator, exprs []eval.ScopedExpr) map[hcl.Range]bool {
	components := map[hcl.Range]bool{}
	search := sourceSearch{shouldFollow: followAllInputs, shouldPrune: func(p Path) bool {
		origin := p.Origin().Expr
		if readsFile(origin) {
			ev.Secrets.Exprs[origin] = true
		}
		return readsFile(origin)
	}}
	for _, expr := range exprs {
		if len(expr.Path) == 0 {
			ev.Secrets.Exprs[expr.Expr] = true
		}
		isComplete := search.visitSources(expr, func(source Path) bool {
			sourceRange := source.Origin().getSourceRange()
			if source.isConstant() && !ev.Files.IsRedacted(sourceRange) && !source.isMetadataComponent() {
				components[sourceRange] = true
			}
			return true
		})
		if !isComplete || len(expr.Path) == 0 && isLiteral(expr.Expr) {
			ev.Files.Redact(expr.Range())
		}
	}
	return components
}

// isLiteral reports whether the source text of expr contains its entire value.
func isLiteral(expr config.Expr) bool {
	hasFileCall := false
	config.Visitor{OnNode: func(node config.Expr) { hasFileCall = hasFileCall || readsFile(node) }}.VisitExprs(expr)
	return !hasFileCall && config.IsConstant(expr)
}

// isMetadataComponent reports whether p leads from a part of a composite value to a variable or a local with a
// metadata name such as cluster_name or region.
func (p Path) isMetadataComponent() bool {
	first := slices.IndexFunc(p.Steps, func(s Step) bool { return len(s.Path) == 0 && isComposite(s.Expr) })
	return first >= 0 && slices.ContainsFunc(p.Steps[first+1:], func(s Step) bool {
		names := append([]string{s.getShortName()}, s.Path.ListNames()...)
		return s.Name != "" && redact.IsMetadataName(names[len(names)-1])
	})
}

// removePublicComponents deletes from components each constant that flows into one of publicExprs along a
// path without a secret.
func removePublicComponents(components map[hcl.Range]bool, publicExprs []eval.ScopedExpr) {
	isUnmarked := func(expr eval.ScopedExpr) bool { return !expr.Value().IsMarked() }
	search := sourceSearch{shouldFollow: isUnmarked, shouldPrune: func(p Path) bool {
		return slices.ContainsFunc(p.Steps, Step.isSecretExpr) || slices.ContainsFunc(p.Steps, Step.isCredential)
	}}
	for _, expr := range publicExprs {
		if len(components) == 0 {
			return
		}
		if config.IsConstant(expr.Expr) || !isUnmarked(expr) {
			continue
		}
		search.visitSources(expr, func(source Path) bool {
			delete(components, source.Origin().getSourceRange())
			return true
		})
	}
}

// The minimum lengths of the values that NewRedactor replaces. A secret argument is more often a common word.
const (
	minVariableLength = 4
	minArgumentLength = 8
)

// NewRedactor returns a function that redacts text from outside the configuration, such as a log or an API response.
// Such text has no marks, so the function replaces the values of all secrets of the configuration.
func NewRedactor(ev *eval.Evaluator) func(string) string {
	inv := collectSecrets(ev)
	redactInventory(ev, inv)
	values := slices.DeleteFunc(inv.embeddedSecrets, func(content string) bool { return !redact.IsDistinctive(content) })
	for module := range ev.Root.All() {
		for _, variable := range module.Config().Variables.All() {
			if variable.Sensitive || variable.Ephemeral {
				values = appendStrings(values, module.RawVariable(variable), minVariableLength)
			}
		}
	}
	for _, expr := range slices.Concat(inv.credentials, inv.containers) {
		for _, path := range listPrimitivePaths(expr) {
			part := expr.Select(path...)
			if part.Value().IsMarked() || TraceBounded(part).isSecret() {
				values = appendStrings(values, part.Value(), minArgumentLength)
			}
		}
	}
	return redact.NewRedactor(values).String
}

// appendStrings appends the strings in value that have at least minLength bytes.
func appendStrings(values []string, value cty.Value, minLength int) []string {
	eval.WalkPrimitives(value, func(_ eval.Path, part cty.Value) {
		content, _ := eval.AsString(part)
		if part.Type() == cty.String && len(content) >= minLength {
			values = append(values, content)
		}
	})
	return values
}

func listPrimitivePaths(expr eval.ScopedExpr) (paths []eval.Path) {
	eval.WalkPrimitives(expr.Value(), func(path eval.Path, _ cty.Value) { paths = append(paths, path) })
	return paths
}
