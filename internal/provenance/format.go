package provenance

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/config"
	"willapply/internal/eval"
	"willapply/internal/redact"
)

// FormatRedacted formats the value of p with its secrets redacted. RedactSecrets must have run.
func (p Path) FormatRedacted() string { return p.FormatRedactedWithin(eval.DefaultMaxWidth) }

// FormatRedactedWithin is FormatRedacted for a line of about width characters.
func (p Path) FormatRedactedWithin(width int) string {
	return eval.FormatRedacted(p.Value(), width, func(path eval.Path) bool {
		if len(path) == 0 {
			return p.isSecret()
		}
		return p.mayBeSecret() && TraceOrigin(p.Steps[0].Select(path...)).isSecret()
	})
}

// IsUnmarkedSecret reports whether the value of expr has no mark, but is a secret or is computed from one.
func IsUnmarkedSecret(expr eval.ScopedExpr) bool {
	value := expr.Value()
	if !value.IsKnown() || value.IsMarked() {
		return false
	}
	content, _ := eval.AsString(value)
	return redact.ContainsSecret(content) || TraceOrigin(expr).isSecret()
}

// IsComputedFromSecret reports whether expr has a secret among its inputs.
func IsComputedFromSecret(expr eval.ScopedExpr) bool {
	// A variable that fails its validation cannot be traced, so only its name can identify it as a secret.
	return referencesCredential(expr.Expr) || !config.IsConstant(expr.Expr) && TraceOrigin(expr).isSecret()
}

func (p Path) evaluator() *eval.Evaluator { return p.Steps[0].Scope.Module.Evaluator() }

// mayBeSecret reports whether the configuration has any secret. If it has none, no source search is needed.
func (p Path) mayBeSecret() bool { return p.evaluator().Secrets.Exist }

// isSecret reports whether the entire value of p must be redacted. The elements of a collection are checked
// separately.
func (p Path) isSecret() bool {
	value := p.Value()
	if !value.Type().IsPrimitiveType() {
		isRedacted := p.evaluator().Files.IsFullyRedacted(p.Origin().getSourceRange())
		return isRedacted || slices.ContainsFunc(p.Steps, Step.isSecretExpr)
	}
	if p.isSecretSource() {
		return true
	}
	return value.Type() != cty.Bool && len(p.Inputs) > 0 && p.mayBeSecret() && p.isDerivedFromSecret()
}

// isSecretSource reports whether a step of p has a sensitive name, or the origin is redacted in excerpts.
func (p Path) isSecretSource() bool {
	origin := p.Origin()
	files := p.evaluator().Files
	if len(p.Inputs) == 0 && files.IsRedacted(origin.getSourceRange()) || files.IsFullyRedacted(origin.getSourceRange()) {
		return true
	}
	if slices.ContainsFunc(p.Steps, Step.isCredential) || slices.ContainsFunc(p.Steps, Step.isSecretExpr) {
		return true
	}
	// The context of a literal, such as kind = "Secret", can identify it as a secret. A string that contains a secret
	// itself is only partly redacted.
	content, _ := eval.AsString(origin.Value())
	return content != "" && files.OverlapsCredential(origin.getSourceRange()) && config.IsConstant(origin.Expr) &&
		len(origin.Path) == 0 && !redact.ContainsSecret(content)
}

// isDerivedFromSecret reports whether the value of p may be computed from a secret without carrying its mark.
func (p Path) isDerivedFromSecret() bool {
	content, _ := eval.AsString(p.Value())
	isUnmarked := func(part eval.ScopedExpr) bool { return !part.Value().IsMarked() }
	search := sourceSearch{shouldFollow: isUnmarked}
	return !search.visitPathSources(p, func(source Path) bool {
		return !source.isSecretSource() && !disclosesEmbeddedSecret(source.Origin().Value(), content)
	})
}

// disclosesEmbeddedSecret reports whether result, which is computed from source, may expose a secret that is only a
// part of source, such as the password of a URL, in a form that redact.String does not detect.
func disclosesEmbeddedSecret(source cty.Value, result string) bool {
	content, isPrimitive := eval.AsString(source)
	if !isPrimitive && !eval.IsLarge(source) {
		content = eval.FormatWithin(source, 1<<12)
	}
	redacted := redact.String(content)
	hasSecret := redacted != content || !isPrimitive && strings.Contains(content, redact.Placeholder)
	return hasSecret && !strings.Contains(redacted, result) && !redact.ContainsSecret(result)
}

func (s Step) isSecretExpr() bool {
	return len(s.Path) == 0 && s.Scope.Module.Evaluator().Secrets.Exprs[s.Expr]
}

// isCredential reports whether s.Name or s.Path contains the name of a credential.
func (s Step) isCredential() bool {
	if s.Name == "" && len(s.Path) == 0 {
		return false
	}
	name := s.getShortName()
	if s.Owner != nil && name == "secret" {
		return false // see isCredentialArgument
	}
	return eval.IsCredentialAt(s.Scope.Eval(s.Expr), name, s.Path)
}

// getShortName returns s.Name without the address of its block.
func (s Step) getShortName() string { return s.Name[strings.LastIndexAny(s.Name, ". ")+1:] }

// getSourceRange returns the source range of s. For a flag or an environment variable, the file name is s.Name.
func (s Step) getSourceRange() hcl.Range {
	if s.Role == External {
		return hcl.Range{Filename: s.Name, End: hcl.Pos{Byte: 1}}
	}
	return s.Range()
}
