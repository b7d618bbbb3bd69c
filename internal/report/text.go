// Package report writes results as text, JSON, HTML and the formats of CI systems.
package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/source"
)

// WriteText writes result for a terminal. Findings with the same cause are printed once.
func WriteText(w io.Writer, result *check.Result, useColor bool) error {
	var sweepWarnings, legacyFindings []diag.Finding
	var groups []findingGroup
	for _, group := range groupByCause(result.Findings) {
		switch {
		case group[0].Input != "" && !group[0].IsError():
			sweepWarnings = append(sweepWarnings, group...)
		case group[0].Rule == diag.Terraform011:
			legacyFindings = append(legacyFindings, group[0])
		default:
			groups = append(groups, group)
		}
	}
	p := newPrinter(result.Files, useColor)
	for _, similar := range groupByKey(groups, computeSimilarityKey) {
		p.printSimilarFindings(similar)
	}
	p.printSweepWarnings(sweepWarnings)
	p.printLegacyFindings(legacyFindings)
	p.printUnchecked(result.Unchecked)

	for _, account := range result.Accounts {
		p.printLine(sanitizeLine("Queried " + account + "."))
	}
	if advice := formatBaselineAdvice(result); advice != "" {
		p.printLine(advice)
	}
	p.printLine(p.applyStyle(bold, formatTotals(result)) + " " + sanitizeLine(formatCoverage(result)))
	return p.flushTo(w)
}

// WriteValuesText writes the result of the why command for a terminal.
func WriteValuesText(w io.Writer, files *source.Files, values []check.ValueExplanation, useColor bool) error {
	p := newPrinter(files, useColor)
	for i, value := range values {
		if i > 0 {
			p.printLine("")
		}
		p.printLine(p.applyStyle(bold, value.Address+" = "+value.Value))
		p.printExcerpt(value.Range, value.Label, blue)
		p.printNotes(value.Trace)
	}
	return p.flushTo(w)
}

// computeSimilarityKey returns the same key for warnings with one condition and for errors that differ only in range.
func computeSimilarityKey(group findingGroup) string {
	finding := group[0]
	switch {
	case !finding.IsError():
		return fmt.Sprint("warning", finding.Rule, finding.Condition, finding.Remedy)
	case len(finding.Trace) == 0 && len(finding.Cycle) == 0:
		return fmt.Sprint("error", finding.Rule, finding.Summary, finding.Detail, finding.Remedy)
	}
	return fmt.Sprint(finding.Rule, finding.Range, finding.Summary, finding.Address)
}

// printSimilarFindings prints a few groups in full. Of more, it prints the first in full and the others on a line each.
func (p *printer) printSimilarFindings(groups []findingGroup) {
	const maxInFull = 3
	const maxWarningLines = 10
	if len(groups) <= maxInFull {
		for _, group := range groups {
			p.printFinding(group)
		}
		return
	}
	p.printFinding(groups[0])
	others := mapSlice(groups[1:], func(group findingGroup) diag.Note {
		return diag.Note{Range: group[0].Range, Text: group[0].Summary}
	})
	heading := fmt.Sprintf("%d similar findings", len(others))
	if !groups[0][0].IsError() && len(others) > maxWarningLines {
		heading += ", all of which --format compact lists"
		others = others[:maxWarningLines]
	}
	p.printLine("  " + p.applyStyle(bold, heading+":"))
	p.printNotes(others)
	p.printLine("")
}

func getSeverityStyle(finding diag.Finding) style {
	if finding.IsError() {
		return red
	}
	return yellow
}

// printHeading prints the severity and rule of finding, followed by summary.
func (p *printer) printHeading(finding diag.Finding, summary string) {
	label := fmt.Sprintf("%s[%s]", finding.Severity(), finding.Rule)
	p.printLine(p.applyStyle(getSeverityStyle(finding), label) + p.applyStyle(bold, ": "+summary))
}

func (p *printer) printFinding(group findingGroup) {
	finding := group[0]
	p.printHeading(finding, finding.Summary)
	p.printExcerpt(finding.Range, finding.Label, getSeverityStyle(finding))

	addresses := group.formatAddresses()
	notes := slices.Clone(finding.Trace)
	if last := len(notes) - 1; last >= 0 && notes[last].Text == finding.Address {
		notes[last].Text = addresses
		addresses = ""
	}
	p.printNotes(notes)
	p.printCycle(finding.Cycle)
	if len(finding.Cycle) == 0 && !strings.Contains(finding.Summary, addresses) {
		p.printDetail("in " + addresses)
	}
	p.printDetail(group.formatRoots())
	if finding.Input != "" {
		p.printDetail("with " + finding.Input)
	}
	p.printDetail(finding.Detail)
	p.printDetail(FormatCondition(finding))
	p.printDetail(finding.Remedy)
	if finding.Grant.Command != "" {
		p.printDetail("With the cloud's CLI:\n" + finding.Grant.Command)
	}
	if finding.Grant.Terraform != "" {
		p.printDetail("Or in a separate root module:\n" + strings.TrimSpace(finding.Grant.Terraform))
	}
	p.printLine("")
}

// printSweepWarnings prints one line for each failure with a null or empty input, because there are often dozens.
func (p *printer) printSweepWarnings(findings []diag.Finding) {
	slices.SortStableFunc(findings, func(a, b diag.Finding) int { return strings.Compare(a.Remedy, b.Remedy) })
	for _, group := range groupByKey(findings, func(finding diag.Finding) string { return finding.Remedy }) {
		p.printLine(p.applyStyle(yellow, "warning") + p.applyStyle(bold, ": inputs that the variables accept cause errors"))
		p.printNotes(mapSlice(group, func(finding diag.Finding) diag.Note {
			return diag.Note{Range: finding.Range, Text: "with " + finding.Input + ": " + finding.Summary}
		}))
		p.printDetail(group[0].Remedy)
		p.printLine("")
	}
}

// printLegacyFindings prints one line for each use of Terraform 0.11 syntax, grouped by severity.
func (p *printer) printLegacyFindings(findings []diag.Finding) {
	for _, group := range groupByKey(findings, diag.Finding.IsError) {
		first := group[0]
		p.printHeading(first, "the configuration uses Terraform 0.11 syntax")
		p.printNotes(mapSlice(group, func(finding diag.Finding) diag.Note {
			summary := finding.Summary
			if !strings.Contains(first.Condition, finding.Condition) {
				summary += " (only if " + finding.Condition + ")"
			}
			return diag.Note{Range: finding.Range, Text: strings.TrimSpace(summary + ". " + finding.Remedy)}
		}))
		p.printDetail(FormatCondition(first))
		p.printLine("")
	}
}

func (p *printer) printCycle(edges []diag.Edge) {
	for i, edge := range edges {
		p.printLine(fmt.Sprintf("  %d. %s waits for %s", i+1, p.applyStyle(bold, edge.From), p.applyStyle(bold, edge.To)))
		location := ""
		if edge.Range.Filename != "" {
			location = p.applyStyle(faint, formatLocation(edge.Range)) + "  "
		}
		p.printLine("     " + location + sanitizeLine(edge.Reason))
	}
}
