package report

import (
	"bytes"
	"cmp"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/rules"
	"willapply/internal/source"
)

const sarifSchemaURL = "https://json.schemastore.org/sarif-2.1.0.json"

// These types are a subset of SARIF 2.1.0. They include the properties that GitHub requires, except for
// partialFingerprints, which its upload action computes.
type (
	sarifText struct {
		Text string `json:"text"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine   int `json:"startLine"`
				StartColumn int `json:"startColumn"`
				EndLine     int `json:"endLine"`
				EndColumn   int `json:"endColumn"`
			} `json:"region"`
		} `json:"physicalLocation"`
		Message sarifText `json:"message,omitzero"`
	}
	sarifStep struct {
		Location sarifLocation `json:"location"`
	}
	sarifThread struct {
		Steps []sarifStep `json:"locations"`
	}
	sarifFlow struct {
		Threads []sarifThread `json:"threadFlows"`
	}
	sarifResult struct {
		Rule      diag.Rule       `json:"ruleId,omitempty"`
		Level     string          `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations,omitempty"`
		Flows     []sarifFlow     `json:"codeFlows,omitempty"`
	}
	sarifRule struct {
		ID               diag.Rule `json:"id"`
		ShortDescription sarifText `json:"shortDescription"`
		FullDescription  sarifText `json:"fullDescription"`
		Help             sarifText `json:"help"`
	}
	sarifInvocation struct {
		Successful    bool          `json:"executionSuccessful"`
		Notifications []sarifResult `json:"toolExecutionNotifications"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name  string      `json:"name"`
				Rules []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		ColumnKind  string            `json:"columnKind"`
		Invocations []sarifInvocation `json:"invocations"`
		Results     []sarifResult     `json:"results"`
	}
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
)

// WriteSARIF writes result for code scanning. A trace or a cycle becomes a code flow.
// Paths are relative to baseDirectory.
func WriteSARIF(w io.Writer, result *check.Result, baseDirectory string) error {
	converter := sarifConverter{result: result, baseDirectory: baseDirectory}
	ruleNames := listDistinct(result.Findings, func(finding diag.Finding) string { return string(finding.Rule) })
	run := sarifRun{
		ColumnKind: "utf16CodeUnits",
		Results:    mapSlice(groupByCause(result.Findings), converter.convertGroup),
		Invocations: []sarifInvocation{{
			Successful: !slices.ContainsFunc(result.Unchecked, func(item diag.Unchecked) bool { return item.IsFatal }),
			Notifications: mapSlice(result.Unchecked, func(item diag.Unchecked) sarifResult {
				summary := "Not checked: " + formatUncheckedItem(item) + ": " + item.Why + "."
				return sarifResult{Level: "note", Message: newSARIFMessage(summary, item.Remedy)}
			}),
		}},
	}
	run.Tool.Driver.Name = "willapply"
	run.Tool.Driver.Rules = mapSlice(ruleNames, newSARIFRule)
	return writeJSON(w, sarifLog{Schema: sarifSchemaURL, Version: "2.1.0", Runs: []sarifRun{run}})
}

func newSARIFRule(name string) sarifRule {
	description := describeRule(name)
	firstSentence, _, _ := strings.Cut(description, ". ")
	return sarifRule{
		ID:               diag.Rule(name),
		ShortDescription: sarifText{strings.TrimSuffix(firstSentence, ".") + "."},
		FullDescription:  sarifText{description},
		Help:             sarifText{cmp.Or(FormatRulePage(name), description)},
	}
}

// describeRule returns the requirement or the description of the named rule, or name if there is no such rule.
func describeRule(name string) string {
	if rule, _, found := rules.FindCloudRule(name); found {
		return rule.Requirement
	}
	for _, group := range rules.Groups {
		for _, rule := range group.Rules {
			if string(rule.Name) == name {
				return rule.Description
			}
		}
	}
	return name
}

type sarifConverter struct {
	result        *check.Result
	baseDirectory string
}

func (c sarifConverter) convertGroup(group findingGroup) sarifResult {
	finding := group[0]
	converted := sarifResult{
		Rule:    finding.Rule,
		Level:   finding.Severity(),
		Message: newSARIFMessage(group.formatOneLine(), finding.Detail, finding.Remedy),
	}
	// GitHub does not display a result without a location, so the default is the checked directory.
	primaryRange := finding.EditableRange
	primaryRange.Filename = cmp.Or(primaryRange.Filename, ".")
	converted.Locations = []sarifLocation{c.convertLocation(primaryRange, "")}

	var steps []sarifStep
	addStep := func(sourceRange hcl.Range, message string) {
		if sourceRange.Filename != "" {
			steps = append(steps, sarifStep{Location: c.convertLocation(sourceRange, message)})
		}
	}
	addStep(finding.Range, finding.Label)
	for _, note := range finding.Trace {
		addStep(note.Range, note.Text)
	}
	for _, edge := range finding.Cycle {
		addStep(edge.Range, edge.From+" waits for "+edge.To+": "+edge.Reason)
	}
	if len(steps) > 1 {
		converted.Flows = []sarifFlow{{Threads: []sarifThread{{Steps: steps}}}}
	}
	return converted
}

func (c sarifConverter) convertLocation(sourceRange hcl.Range, message string) sarifLocation {
	location := sarifLocation{Message: newSARIFMessage(message)}
	location.Physical.Artifact.URI = formatFileURI(formatRelativePath(c.baseDirectory, c.result, sourceRange))
	location.Physical.Region.StartLine = max(sourceRange.Start.Line, 1)
	location.Physical.Region.EndLine = max(sourceRange.End.Line, 1)
	content := source.TrimByteOrderMark(c.result.Files.Content(sourceRange.Filename))
	location.Physical.Region.StartColumn = computeUTF16Column(content, sourceRange.Start)
	location.Physical.Region.EndColumn = computeUTF16Column(content, sourceRange.End)
	return location
}

// computeUTF16Column returns the column of position in UTF-16 code units. HCL counts grapheme clusters instead.
func computeUTF16Column(content []byte, position hcl.Pos) int {
	if position.Byte <= 0 || position.Byte > len(content) {
		return max(position.Column, 1)
	}
	prefix := content[:position.Byte]
	linePrefix := prefix[bytes.LastIndexByte(prefix, '\n')+1:]
	return len(utf16.Encode(bytes.Runes(linePrefix))) + 1
}

// formatFileURI returns a relative URI, unless path is absolute because the file is on another Windows drive.
func formatFileURI(path string) string {
	if filepath.IsAbs(path) {
		return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}).String()
	}
	return (&url.URL{Path: path}).String()
}

// newSARIFMessage joins sentences on one line and breaks up link syntax.
func newSARIFMessage(sentences ...string) sarifText {
	line := strings.Join(strings.Fields(strings.Join(sentences, " ")), " ")
	return sarifText{strings.ReplaceAll(line, "](", "] (")}
}
