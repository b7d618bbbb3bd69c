package query

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/cloudmeta"
	"willapply/internal/eval"
	"willapply/internal/hclexpr"
	"willapply/internal/provenance"
	"willapply/internal/regexcache"
)

const (
	// maxUnknownExprs limits the number of unknown expressions traced for one PartialString.
	maxUnknownExprs = 200
	// maxRepeatCount is the largest length argument for which a random string gets one wildcard per character.
	maxRepeatCount = 999
)

// partialStringBuilder decomposes an unknown string expression into known parts and wildcards.
type partialStringBuilder struct {
	unknownExprCount int
	// referencedInstances lists the instances that compute the unknown parts.
	referencedInstances []*eval.Instance
}

func (b *partialStringBuilder) buildString(expr eval.ScopedExpr) string {
	if known, isKnown := eval.AsString(expr.Value()); isKnown {
		return known
	}
	b.unknownExprCount++
	if b.unknownExprCount > maxUnknownExprs {
		return StringWildcard
	}
	path := provenance.TraceBounded(expr)
	if path.Instance != nil {
		b.referencedInstances = append(b.referencedInstances, path.Instance)
		return b.buildComputedAttribute(path.Instance, path.Attribute.String())
	}
	if path.Kind != provenance.Computed || len(path.Origin().Path) > 0 {
		return StringWildcard
	}
	switch origin := path.Origin().Expr.(type) {
	case *hclsyntax.TemplateExpr:
		return strings.Join(b.buildStrings(path.Inputs), "")
	case *hclsyntax.FunctionCallExpr:
		if !origin.ExpandFinal && len(path.Inputs) > 0 {
			return b.buildCallResult(hclexpr.GetFunctionName(origin), path.Inputs)
		}
	}
	return StringWildcard
}

func (b *partialStringBuilder) buildStrings(exprs []eval.ScopedExpr) []string {
	results := make([]string, len(exprs))
	for i, expr := range exprs {
		results[i] = b.buildString(expr)
	}
	return results
}

// buildCallResult supports join, lower and format. For any other function, it only records the referenced instances.
func (b *partialStringBuilder) buildCallResult(function string, args []eval.ScopedExpr) string {
	if function == "join" && len(args) == 2 && args[1].Value().IsKnown() {
		return strings.Join(b.buildStrings(provenance.FlattenSequences(args[1:], false)), b.buildString(args[0]))
	}
	argStrings := b.buildStrings(args)
	switch function {
	case "jsonencode":
		b.recordReferences(args[0])
	case "lower":
		return strings.ReplaceAll(strings.ToLower(argStrings[0]), mixedCaseWildcard, lowercaseWildcard)
	case "format":
		return expandFormat(argStrings[0], argStrings[1:])
	}
	return StringWildcard
}

// expandFormat substitutes operands into format. The result is unknown unless format has exactly one
// %s, %d or %v per operand and no other verb.
func expandFormat(format string, operands []string) string {
	literals := regexcache.MustCompile(`%[sdv]`).Split(format, -1)
	if strings.Count(format, "%") != len(operands) || len(literals) != len(operands)+1 {
		return StringWildcard
	}
	for i, operand := range operands {
		literals[i] += operand
	}
	return strings.Join(literals, "")
}

// recordReferences records the instances that compute the unknown elements of collection, at any depth.
func (b *partialStringBuilder) recordReferences(collection eval.ScopedExpr) {
	for _, element := range eval.ListElements(collection.Value()) {
		switch {
		case !element.Value.IsKnown():
			b.buildString(collection.Select(element.Step))
		case !element.Value.IsWhollyKnown():
			b.recordReferences(collection.Select(element.Step))
		}
	}
}

// buildComputedAttribute applies cloudmeta.ComputedStrings to traversal, which has the form ".NAME".
func (b *partialStringBuilder) buildComputedAttribute(instance *eval.Instance, traversal string) string {
	parts, found := cloudmeta.ComputedStrings[formatTypeName(instance.Resource)+traversal]
	if !found {
		return StringWildcard
	}
	var result strings.Builder
	for _, part := range parts {
		switch {
		case part.RandomLength > 0:
			result.WriteString(b.buildRandomPart(instance, part))
		case part.Argument != "" && part.IsEmptyIfUnset:
			result.WriteString(b.buildArgument(instance, part.Argument, ""))
		case part.Argument != "":
			result.WriteString(b.buildArgument(instance, part.Argument, StringWildcard))
		default:
			result.WriteString(part.Literal)
		}
	}
	return result.String()
}

func (b *partialStringBuilder) buildRandomPart(instance *eval.Instance, part cloudmeta.StringPart) string {
	wildcard := lowercaseWildcard
	if part.UppercaseArgument != "" && b.buildArgument(instance, part.UppercaseArgument, "true") == "true" {
		wildcard = mixedCaseWildcard
	}
	if part.RepeatArgument == "" {
		return strings.Repeat(wildcard, part.RandomLength)
	}
	repeatCount, err := strconv.Atoi(b.buildArgument(instance, part.RepeatArgument, ""))
	if err != nil || repeatCount <= 0 || repeatCount > maxRepeatCount {
		return StringWildcard
	}
	return strings.Repeat(wildcard, part.RandomLength*repeatCount)
}

// buildArgument returns the named argument of instance, or defaultValue if the argument is absent.
func (b *partialStringBuilder) buildArgument(instance *eval.Instance, name, defaultValue string) string {
	arg := instance.Arg(name)
	if arg == nil || arg.RawValue.IsNull() {
		return defaultValue
	}
	return b.buildString(arg.ScopedExpr)
}
