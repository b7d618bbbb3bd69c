package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/check"
	"willapply/internal/diag"
)

type (
	junitMessage struct {
		Message string `xml:"message,attr"`
		Text    string `xml:",chardata"`
	}
	junitCase struct {
		Name    string        `xml:"name,attr"`
		Class   string        `xml:"classname,attr"`
		File    string        `xml:"file,attr,omitempty"`
		Line    int           `xml:"line,attr,omitempty"`
		Failure *junitMessage `xml:"failure"`
		Skipped *junitMessage `xml:"skipped"`
		Output  string        `xml:"system-out,omitempty"`
	}
	junitSuite struct {
		Name     string      `xml:"name,attr"`
		Tests    int         `xml:"tests,attr"`
		Failures int         `xml:"failures,attr"`
		Skipped  int         `xml:"skipped,attr"`
		Cases    []junitCase `xml:"testcase"`
	}
	junitSuites struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}
)

// WriteJUnit writes an error as a failed test, a warning as a passed test with output, and an unchecked item as a
// skipped test. Paths are relative to baseDirectory.
func WriteJUnit(w io.Writer, result *check.Result, baseDirectory string) error {
	suite := junitSuite{
		Name:    "willapply " + formatRelativePath(baseDirectory, result, hcl.Range{}),
		Skipped: len(result.Unchecked),
	}
	for _, group := range groupByCause(result.Findings) {
		finding := group[0]
		testCase := junitCase{
			Name:  strings.TrimSpace(finding.Root + " " + finding.Address + " " + finding.Summary),
			Class: string(finding.Rule),
		}
		if finding.EditableRange.Filename != "" {
			testCase.File = formatRelativePath(baseDirectory, result, finding.EditableRange)
			testCase.Line = finding.EditableRange.Start.Line
		}
		if finding.IsError() {
			testCase.Failure = &junitMessage{Message: finding.Summary, Text: formatFindingText(result, group)}
			suite.Failures++
		} else {
			testCase.Output = formatFindingText(result, group)
		}
		suite.Cases = append(suite.Cases, testCase)
	}
	for _, item := range result.Unchecked {
		reason := &junitMessage{Message: item.Why, Text: item.Remedy}
		suite.Cases = append(suite.Cases, junitCase{Name: formatUncheckedItem(item), Class: "unchecked", Skipped: reason})
	}
	if len(suite.Cases) == 0 { // some CI systems treat an empty report as a failure
		suite.Cases = []junitCase{{Name: "no findings", Class: "willapply"}}
	}
	suite.Tests = len(suite.Cases)
	return writeXML(w, junitSuites{Suite: suite})
}

type (
	checkstyleError struct {
		Line     int    `xml:"line,attr"`
		Column   int    `xml:"column,attr"`
		Severity string `xml:"severity,attr"`
		Message  string `xml:"message,attr"`
		Source   string `xml:"source,attr"`
	}
	checkstyleFile struct {
		Name   string            `xml:"name,attr"`
		Errors []checkstyleError `xml:"error"`
	}
	checkstyleReport struct {
		XMLName xml.Name          `xml:"checkstyle"`
		Version string            `xml:"version,attr"`
		Files   []*checkstyleFile `xml:"file"`
	}
)

// WriteCheckstyle writes the findings by file, and the unchecked items with the severity "info".
// Paths are relative to baseDirectory.
func WriteCheckstyle(w io.Writer, result *check.Result, baseDirectory string) error {
	report := checkstyleReport{Version: "5.0"}
	files := map[string]*checkstyleFile{}
	addError := func(sourceRange hcl.Range, severity, message string, rule diag.Rule) {
		name := formatRelativePath(baseDirectory, result, sourceRange)
		if files[name] == nil {
			files[name] = &checkstyleFile{Name: name}
			report.Files = append(report.Files, files[name])
		}
		files[name].Errors = append(files[name].Errors, checkstyleError{
			Line:     sourceRange.Start.Line,
			Column:   sourceRange.Start.Column,
			Severity: severity,
			Message:  message,
			Source:   "willapply." + string(rule),
		})
	}
	for _, group := range groupByCause(result.Findings) {
		addError(group[0].EditableRange, group[0].Severity(), group.formatOneLine(), group[0].Rule)
	}
	for _, item := range result.Unchecked {
		addError(item.Range, "info", "Not checked: "+formatUncheckedItem(item)+": "+item.Why, "unchecked")
	}
	return writeXML(w, report)
}

func writeXML[T junitSuites | checkstyleReport](w io.Writer, document T) error {
	encoded, err := xml.MarshalIndent(document, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, escapeMarkup(string(encoded)))
	return err
}
