package lsp

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/report"
	"willapply/internal/source"
)

// Diagnostic codes that are not rule names.
const (
	notCheckedCode      = "not-checked"
	invalidSettingsCode = "invalid-settings"
)

// rootDiagnostic is a diagnostic with a source range, from one check of one root module.
type rootDiagnostic struct {
	diagnostic
	// path is the file path with symbolic links resolved.
	path string
	// cause is the part of the message that is equal across instances and root modules.
	cause    string
	address  string
	inputSet string
	// locationDirs are the directories of path and of the related locations.
	locationDirs []string
}

func (d rootDiagnostic) fileRange() fileRange { return fileRange{path: d.path, textRange: d.Range} }

// convertResult converts the findings, unchecked items and used ignore comments of checkResult.
func (s *snapshot) convertResult(checkResult *check.Result) *rootResult {
	files := checkResult.Files
	result := &rootResult{hasFindings: len(checkResult.Findings) > 0}
	for _, finding := range checkResult.Findings {
		if finding.Range.Filename == "" {
			result.unlocatedDiagnostics = append(result.unlocatedDiagnostics, newFindingDiagnostic(finding))
			continue
		}
		result.diagnostics = append(result.diagnostics, s.locateFinding(files, finding)...)
	}
	for _, item := range checkResult.Unchecked {
		notChecked := newNotCheckedDiagnostic(severityHint, item.What, item.Why, item.Remedy)
		if item.IsFatal {
			notChecked.Severity = severityWarning
		}
		if item.Range.Filename == "" {
			result.unlocatedDiagnostics = append(result.unlocatedDiagnostics, notChecked)
			continue
		}
		result.diagnostics = append(result.diagnostics, s.locateDiagnostic(files, item.Range, notChecked, nil))
	}
	for _, commentRange := range checkResult.UsedIgnores {
		result.usedIgnores = append(result.usedIgnores, s.convertRange(files, commentRange))
	}
	return result
}

// newNotCheckedDiagnostic returns the diagnostic for a subject that was skipped. The remedy may be empty.
func newNotCheckedDiagnostic(level severity, subject, reason, remedy string) diagnostic {
	summary := "Not checked: " + subject + ": " + strings.TrimSuffix(reason, ".") + "."
	return diagnostic{
		Severity: level,
		Code:     notCheckedCode,
		Source:   serverName,
		Message:  joinNonEmptyLines(summary, remedy),
	}
}

// newFindingDiagnostic returns the diagnostic for finding, without a range or related locations.
func newFindingDiagnostic(finding diag.Finding) diagnostic {
	level := severityWarning
	if finding.IsError() {
		level = severityError
	}
	return diagnostic{
		Severity: level,
		Code:     string(finding.Rule),
		Source:   serverName,
		Message:  joinNonEmptyLines(finding.Summary, finding.Detail, report.FormatCondition(finding), finding.Remedy),
	}
}

// locateFinding returns a diagnostic at the range of finding. A finding in a downloaded module has a second
// diagnostic at the module call.
func (s *snapshot) locateFinding(files *source.Files, finding diag.Finding) []rootDiagnostic {
	unlocated := newFindingDiagnostic(finding)
	notes := slices.Clone(finding.Trace)
	for _, edge := range finding.Cycle {
		notes = append(notes, diag.Note{Range: edge.Range, Text: edge.From + " waits for " + edge.To + ": " + edge.Reason})
	}
	entries := []rootDiagnostic{s.locateDiagnostic(files, finding.Range, unlocated, notes)}
	if finding.EditableRange != finding.Range {
		notes = slices.Insert(notes, 0, diag.Note{Range: finding.Range, Text: "location in the downloaded module"})
		entries = append(entries, s.locateDiagnostic(files, finding.EditableRange, unlocated, notes))
	}
	for i := range entries {
		entries[i].cause = finding.Summary
		entries[i].address = finding.Address
		entries[i].inputSet = finding.Root
	}
	return entries
}

// locateDiagnostic returns unlocated with sourceRange as its range and notes as its related locations.
// A note without a range uses sourceRange.
func (s *snapshot) locateDiagnostic(
	files *source.Files, sourceRange hcl.Range, unlocated diagnostic, notes []diag.Note,
) rootDiagnostic {
	primary := s.convertRange(files, sourceRange)
	entry := rootDiagnostic{
		diagnostic:   unlocated,
		path:         primary.path,
		cause:        unlocated.Message,
		locationDirs: []string{filepath.Dir(primary.path)},
	}
	entry.Range = primary.textRange
	for _, note := range notes {
		target := primary
		if note.Range.Filename != "" {
			target = s.convertRange(files, note.Range)
		}
		entry.RelatedInformation = append(entry.RelatedInformation, relatedInformation{
			Location: location{URI: s.identifyDocument(target.path).URI, Range: target.textRange},
			Message:  note.Text,
		})
		entry.locationDirs = append(entry.locationDirs, filepath.Dir(target.path))
	}
	return entry
}

func joinNonEmptyLines(lines ...string) string {
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}
