package query

import (
	"slices"
	"strings"

	"willapply/internal/analysis"
	"willapply/internal/diag"
	"willapply/internal/provenance"
	"willapply/internal/schema"
)

// WithoutTrace makes a finding point to the argument instead of to the origin of its value.
// Use it if the value is valid and only its use in this argument is wrong.
func (v Value) WithoutTrace() Value {
	v.skipsTrace = true
	return v
}

// String formats v for a message, with secrets redacted.
func (v Value) String() string {
	switch {
	case v.remoteStrings != nil:
		return strings.Join(v.remoteStrings, ", ") + " (in the account)"
	case v.fallback != "" && v.block == nil:
		return v.fallback
	case v.fallback != "":
		return v.fallback + " (the default)"
	case v.isAbsent:
		return "not set"
	case v.block == nil:
		return "(unknown)"
	case v.arg == nil:
		return v.buildUseNote().Text
	}
	v.runner.RedactSecrets()
	path := provenance.TraceOrigin(v.expr)
	raw := v.rawValue()
	if !v.isDecoded && raw.IsKnown() || raw.ContainsMarked() || provenance.IsSecret(v.arg) {
		return path.FormatRedacted()
	}
	partial := v.AsPartialString()
	if path.Instance != nil && partial.LongestKnownPart() == "" {
		return path.Instance.Address() + path.Attribute.String()
	}
	return partial.String()
}

// locateFinding moves finding to the first value outside downloaded modules, or to the first value if there is no
// such value. The other values are appended to the trace.
func (vs Values) locateFinding(finding diag.Finding) diag.Finding {
	configured := slices.DeleteFunc(slices.Clone(vs), func(v Value) bool { return v.block == nil })
	if len(configured) == 0 {
		return finding
	}
	primaryIndex := max(slices.IndexFunc(configured, Value.isEditable), 0)
	finding = configured[primaryIndex].locateFinding(finding)
	for _, value := range slices.Delete(configured, primaryIndex, primaryIndex+1) {
		// WillBeCreated adds an absent value without a key, which has nothing to show.
		hasContent := !value.isAbsent || value.absentKey != ""
		switch {
		case value.arg != nil:
			finding.Trace = append(finding.Trace, analysis.ExplainValue(value.expr)...)
			finding.Trace = append(finding.Trace, value.buildUseNote())
		case hasContent && value.block.Range != finding.Range:
			finding.Trace = append(finding.Trace, value.buildUseNote())
		}
	}
	return finding
}

func (v Value) locateFinding(finding diag.Finding) diag.Finding {
	if v.arg == nil {
		finding.Range = v.block.Range
		return finding
	}
	finding = analysis.LocateAtOrigin(finding, v.traceOrigin(), v.buildUseNote())
	if v.isDecoded {
		finding.Range = v.runner.Files.FindSubstring(finding.Range, v.AsPartialString().LongestKnownPart())
	}
	return finding
}

// isEditable reports whether the origin of v is outside downloaded modules.
func (v Value) isEditable() bool {
	if v.arg == nil {
		return !v.block.Instance.Resource.Module.Tree.IsDownloaded
	}
	return !v.traceOrigin().Origin().Scope.Module.Tree.IsDownloaded
}

// traceOrigin returns the path to the expression that defines v.
// For an attribute of another resource, the path ends at the reference.
func (v Value) traceOrigin() provenance.Path {
	if v.skipsTrace {
		return provenance.Path{Steps: []provenance.Step{{ScopedExpr: v.expr}}}
	}
	if v.violatedPredicate != nil && !v.isDecoded && v.AsString() != "" {
		return provenance.FindInvalidInput(v.expr, v.violatedPredicate, nil)
	}
	return provenance.TraceOrigin(v.expr)
}

// resolveKey returns the path of the argument or block of v within its resource.
func (v Value) resolveKey() schema.Key {
	switch {
	case v.arg != nil:
		return v.arg.Key()
	case v.block == nil:
		return ""
	case v.isAbsent:
		return v.block.Path.Child(string(v.absentKey))
	}
	return v.block.Path
}

// buildUseNote returns a trace note with the address and the range of the argument or block of v.
func (v Value) buildUseNote() diag.Note {
	address := v.block.Instance.Address()
	key := string(v.resolveKey())
	switch {
	case v.arg != nil:
		return diag.Note{Range: v.arg.Range(), Text: address + "." + key}
	case v.isAbsent:
		return diag.Note{Range: v.block.Range, Text: address + " has no " + key}
	}
	return diag.Note{Range: v.block.Range, Text: strings.TrimSuffix(address+"."+key, ".")}
}

func (v Value) buildSetting() diag.Setting {
	return diag.Setting{Argument: v.buildUseNote().Text, FormattedValue: v.String()}
}
