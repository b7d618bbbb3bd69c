package explain

import (
	"slices"
	"strings"

	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/explain/runlog"
	"willapply/internal/paths"
	"willapply/internal/provenance"
	"willapply/internal/redact"
	"willapply/internal/regexcache"
)

// AttachFindings adds the corresponding findings of result to each diagnosis, and redacts the configuration's
// sensitive values in each diagnosis.
func AttachFindings(diagnoses []Diagnosis, result *check.EvaluatedResult) {
	redactString := func(value string) string { return value }
	if result.Tree.IsUsable() {
		redactString = provenance.NewRedactor(result.Eval)
	}
	for i := range diagnoses {
		diagnosis := &diagnoses[i]
		diagnosis.Message = redactString(diagnosis.Message)
		diagnosis.Excerpt = redactString(diagnosis.Excerpt)
		diagnosis.Cause = redactString(diagnosis.Cause)
		diagnosis.Remedy = redactString(diagnosis.Remedy)
		diagnosis.addFindings(result.Findings)

		// Addresses are redacted last, because addFindings compares their instance keys.
		diagnosis.Address = redact.InstanceKeys(diagnosis.Address, redactString)
		for j := range diagnosis.InferredCycle {
			edge := &diagnosis.InferredCycle[j]
			edge.From = redact.InstanceKeys(edge.From, redactString)
			edge.To = redact.InstanceKeys(edge.To, redactString)
		}
	}
}

// addFindings appends the findings that correspond to the error. A finding's cycle replaces InferredCycle.
func (d *Diagnosis) addFindings(findings []diag.Finding) {
	// Without a specific signature, any error finding at the same location is a likely cause.
	acceptsAnyError := !d.isRecognized() || d.IsFallback
	for _, finding := range findings {
		isRelevant := slices.Contains(d.Rules, finding.Rule) || acceptsAnyError && finding.IsError()
		if !isRelevant || !d.matchesLocation(finding) {
			continue
		}
		d.Findings = append(d.Findings, finding)
		if len(finding.Cycle) > 0 {
			d.InferredCycle = nil
		}
	}
}

// matchesLocation reports whether finding refers to the same cycle, resource or source line as the error.
func (d *Diagnosis) matchesLocation(finding diag.Finding) bool {
	if len(finding.Cycle) > 0 {
		return slices.ContainsFunc(d.ParseCycle(), func(node runlog.Node) bool {
			return isResourceAddress(node.Address) && containsBlock(finding.Cycle, node.Address)
		})
	}
	if isResourceAddress(d.Address) && isResourceAddress(finding.Address) {
		return d.Address == finding.Address ||
			d.Address == runlog.ExtractBlockAddress(finding.Address) ||
			strings.HasPrefix(d.Address, finding.Address+"[")
	}
	filename := paths.NormalizeSeparators(d.File)
	return filename != "" && filename == finding.Range.Filename && d.Line == finding.Range.Start.Line
}

// containsBlock reports whether an edge of cycle starts at the block that declares address.
func containsBlock(cycle []diag.Edge, address string) bool {
	const nodeSuffixPattern = ` \([^"]*\)$` // such as " (destroy)"
	blockAddress := runlog.ExtractBlockAddress(address)
	return slices.ContainsFunc(cycle, func(edge diag.Edge) bool {
		sourceAddress := regexcache.MustCompile(nodeSuffixPattern).ReplaceAllString(edge.From, "")
		return runlog.ExtractBlockAddress(sourceAddress) == blockAddress
	})
}
