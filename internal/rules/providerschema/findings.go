package providerschema

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"willapply/internal/analysis"
	"willapply/internal/cloudmeta"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/eval"
	"willapply/internal/provenance"
	"willapply/internal/providers"
	"willapply/internal/schema"
	"willapply/internal/textfmt"
)

// buildFinding converts v to a finding that is located at the expression to fix.
func (v violation) buildFinding(pass *analysis.Pass, provider *providers.Resolved) diag.Finding {
	pass.RedactSecrets()
	instance := v.block.Instance
	finding := diag.Finding{
		Rule:    InvalidValue,
		Address: instance.Address(),
		Range:   v.block.Range,
		Summary: abbreviateKey(v.key) + " " + v.message,
		FailsAt: v.findFailingPhase(),
	}
	switch {
	case v.group != nil:
		finding = v.describeGroupViolation(finding)
	case v.kind == constraintViolation:
		finding = v.describeConstraintViolation(finding, provider)
	case v.arg == nil:
		finding = v.describeBlockViolation(finding, provider)
	case v.kind == unsettableField:
		finding.Rule = UnsupportedArgument
		finding.Range = v.arg.Range()
		finding.Summary += " in " + provider.String()
		finding.Trace = analysis.ExplainValue(v.selectExpr())
		finding.Remedy = cloudmeta.FindSuccessor(instance.Resource.Config.Type, v.key)
	default:
		finding = v.describeArgumentViolation(finding, provider)
	}
	// The provider looks for null elements only after ignore_changes has restored the prior value.
	if v.message == nullElementMessage && instance.MayHaveDrifted(v.key.Names()[0]) {
		finding = finding.WithCondition(instance.Address() + " has yet to be created")
	}
	if finding.FailsAt == diag.Apply {
		finding.Detail = strings.TrimSpace(finding.Detail + " A first plan passes; the apply fails.")
	}
	if finding.FailsAt == diag.Validate {
		return finding // validate checks a block even if it has no instances
	}
	return finding.WithCondition(v.block.Condition)
}

func (v violation) describeBlockViolation(finding diag.Finding, provider *providers.Resolved) diag.Finding {
	if v.kind == providerDiagnostic {
		finding.Summary = provider.String() + " rejects " + describeBlock(v.block)
		finding.Detail = v.message
		return finding
	}
	if v.kind == unsettableField {
		finding.Rule = UnsupportedArgument
	}
	if v.block.ForEach != nil {
		finding.Trace = analysis.ExplainValue(*v.block.ForEach)
	}
	return finding
}

func (v violation) describeArgumentViolation(finding diag.Finding, provider *providers.Resolved) diag.Finding {
	path := provenance.TraceOrigin(v.selectExpr())
	switch v.kind {
	case providerDiagnostic:
		finding.Summary = fmt.Sprintf("%s is not a valid %s", path.FormatRedacted(), abbreviateKey(v.key))
		finding.Detail = provider.String() + " reports: " + v.message
	case typeMismatch:
		finding.Rule = diag.WrongType
		finding.Summary = fmt.Sprintf("%s is the wrong type for %s", path.FormatRedacted(), abbreviateKey(v.key))
		finding.Detail = v.message
	case missingField:
		finding.Rule = MissingArgument
	}
	if v.arg.RawValue.ContainsMarked() {
		finding.Detail = ""
	}
	return analysis.LocateAtOrigin(finding, path, analysis.NewUseNote(v.arg))
}

func (v violation) describeConstraintViolation(finding diag.Finding, provider *providers.Resolved) diag.Finding {
	var choices []string
	if v.constraint.Kind == schema.OneOf {
		choices = v.constraint.Values
	}
	path := provenance.TraceOrigin(v.selectExpr())
	value, _ := eval.AsString(path.Value())
	formatted := path.FormatRedacted()
	isRedacted := !strings.HasPrefix(formatted, `"`) && formatted != value

	finding.Summary = fmt.Sprintf("%s is not a valid %s", formatted, abbreviateKey(v.key))
	if len(v.path) > 0 && v.path[len(v.path)-1].SelectsKey {
		finding.Summary = fmt.Sprintf("%s is not a valid key in %s", formatted, abbreviateKey(v.key))
	}
	finding.Detail = fmt.Sprintf("%s accepts %s.", provider, v.constraint)
	if v.constraint.Kind == schema.Length && !isRedacted {
		length := textfmt.FormatCount(utf8.RuneCountInString(value), "character")
		finding.Detail = fmt.Sprintf("The value is %s long; %s", length, finding.Detail)
	}
	if choices != nil && !isRedacted {
		if entry, key, isReversed := provenance.FindReversedEntry(path, v.constraint.Accepts); isReversed {
			finding.Remedy = "The map entry looks reversed: its key is valid and its value is not. " +
				"`willapply fix` swaps the key and the value."
			finding.Edits = analysis.SuggestSwap(entry)
			finding = analysis.LocateAtOrigin(finding, entry, analysis.NewUseNote(v.arg))
			if key.Value().RawEquals(path.Value()) {
				inputNotes := provenance.DescribeInputs(key, "finds no entry, and is passed through unchanged")
				finding.Trace = append(inputNotes, finding.Trace...)
			}
			return finding
		}
		finding.Remedy = textfmt.FormatSuggestion(value, slices.Values(choices))
		if corrected, ok := findRespelling(value, choices); ok {
			finding.Edits = analysis.SuggestReplacement(path, corrected)
		}
	}
	invalidInput := provenance.FindInvalidInput(v.selectExpr(), v.constraint.Accepts, choices)
	return analysis.LocateAtOrigin(finding, invalidInput, analysis.NewUseNote(v.arg))
}

// findRespelling returns the only element of choices that differs from value just in case and punctuation.
// It rejects a value with digits, where other punctuation may denote another number.
func findRespelling(value string, choices []string) (corrected string, ok bool) {
	matches := slices.DeleteFunc(slices.Clone(choices), func(choice string) bool {
		return !textfmt.EqualNormalized(choice, value)
	})
	if len(matches) != 1 || strings.ContainsAny(value, "0123456789") {
		return "", false
	}
	return matches[0], true
}

func (v violation) describeGroupViolation(finding diag.Finding) diag.Finding {
	var setKeys, unsetKeys []string
	for _, key := range v.group.Keys {
		if slices.ContainsFunc(v.members, func(m groupMember) bool { return m.key == key }) {
			setKeys = append(setKeys, string(key))
		} else {
			unsetKeys = append(unsetKeys, string(key))
		}
	}
	finding.Rule = MissingArgument
	switch v.group.Kind {
	case schema.AtLeastOne:
		finding.Summary = fmt.Sprintf("%s needs one of %s", describeBlock(v.block), textfmt.FormatList(unsetKeys, "or"))
	case schema.RequiredWith:
		finding.Summary = fmt.Sprintf("%s needs %s to be set too", v.group.Keys[0], textfmt.FormatList(unsetKeys, "and"))
		finding = v.members[0].addToTrace(finding)
	case schema.AtMostOne:
		finding.Rule = ConflictingArguments
		finding.Summary = textfmt.FormatList(setKeys, "and") + " cannot be set together"
		finding.Remedy = "Set all but one of these arguments to null. A false or empty value counts as set."
		for _, member := range v.members {
			finding = member.addToTrace(finding)
		}
	}
	return finding
}

// addToTrace moves finding to m and appends the origin of m to its trace.
func (m groupMember) addToTrace(finding diag.Finding) diag.Finding {
	if m.arg == nil {
		finding.Range = m.block.Range
		if m.block.ForEach != nil {
			finding.Trace = append(finding.Trace, analysis.ExplainValue(*m.block.ForEach)...)
		}
		finding.Trace = append(finding.Trace, diag.Note{Range: finding.Range, Text: string(m.key) + " is set"})
		return finding
	}
	finding.Range = m.arg.Range()
	assignment := string(m.key) + " = " + provenance.TraceOrigin(m.arg.ScopedExpr).FormatRedacted()
	finding.Trace = append(finding.Trace, analysis.ExplainValue(m.arg.ScopedExpr)...)
	finding.Trace = append(finding.Trace, diag.Note{Range: finding.Range, Text: assignment})
	return finding
}

// findFailingPhase returns the first engine command that reports v.
func (v violation) findFailingPhase() diag.Phase {
	if v.arg == nil || v.kind == typeMismatch {
		return diag.Plan
	}
	if v.block.Parent == nil && config.IsConstant(v.arg.Expr) && v.kind != invalidCollection {
		return diag.Validate
	}
	if !v.isMaskedByUnknowns && !v.block.Instance.Resource.Schema.UsesSDK {
		return diag.Plan
	}
	// The provider validates the top-level field only when all of its arguments are known.
	fieldArgs := []*eval.Arg{v.arg}
	if v.block.Parent != nil {
		for _, block := range v.block.Instance.ListBlocks(v.key.Names()[0]) {
			block.Walk(func(nested *eval.Block) { fieldArgs = append(fieldArgs, nested.ListArgs()...) })
		}
	}
	for _, arg := range fieldArgs {
		if arg.RawValue.IsWhollyKnown() {
			continue
		}
		if _, knownAt := provenance.FindDecisiveCauses(arg.ScopedExpr); knownAt != provenance.DuringPlan {
			return diag.Apply
		}
	}
	return diag.Plan
}

// abbreviateKey returns the last two segments of key.
func abbreviateKey(key schema.Key) string {
	names := key.Names()
	return strings.Join(names[max(len(names)-2, 0):], ".")
}

func describeBlock(block *eval.Block) string {
	if block.Path == "" {
		return "this " + block.Instance.Resource.Config.Type
	}
	return "this " + abbreviateKey(block.Path) + " block"
}
