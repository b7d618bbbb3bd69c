package report

import (
	"fmt"
	"io"
	"strings"

	"willapply/internal/explain"
	"willapply/internal/explain/runlog"
	"willapply/internal/explain/signature"
	"willapply/internal/source"
	"willapply/internal/textfmt"
)

var retryAdvice = map[signature.Retry]string{
	signature.RetryNever: "A retry alone will not help.",
	signature.RetryMaybe: "A retry may help.",
	signature.RetryLater: "A later retry should pass.",
}

// WriteExplanation writes the diagnoses of log for a terminal. files may be nil if no diagnosis has findings.
func WriteExplanation(
	w io.Writer, log *runlog.Log, diagnoses []explain.Diagnosis, files *source.Files, useColor bool,
) error {
	p := newPrinter(files, useColor)
	if len(diagnoses) == 0 {
		p.printLine("The log contains no errors.")
		return p.flushTo(w)
	}
	p.printDiagnoses(diagnoses)
	if len(log.CreatedAddresses) > 0 {
		p.printLine(p.applyStyle(bold, "The run had already created:"))
		for _, address := range log.CreatedAddresses {
			p.printLine("  " + sanitizeLine(address))
		}
		p.printLine("")
	}

	unrecognizedCount := 0
	for _, diagnosis := range diagnoses {
		if diagnosis.Name == "" {
			unrecognizedCount++
		}
	}
	totals := textfmt.FormatCount(len(diagnoses)+log.OmittedCount, "error")
	if unrecognizedCount > 0 {
		totals += fmt.Sprintf(", %d not recognized", unrecognizedCount)
	}
	if log.OmittedCount > 0 {
		totals += fmt.Sprintf(", %d not shown", log.OmittedCount)
	}
	p.printLine(p.applyStyle(bold, totals+"."))
	return p.flushTo(w)
}

// WriteDiagnoses writes diagnoses for a terminal, without totals.
func WriteDiagnoses(w io.Writer, diagnoses []explain.Diagnosis, files *source.Files, useColor bool) error {
	p := newPrinter(files, useColor)
	p.printDiagnoses(diagnoses)
	return p.flushTo(w)
}

// printDiagnoses prints a cause and a remedy once for all errors that share them.
func (p *printer) printDiagnoses(diagnoses []explain.Diagnosis) {
	groups := groupByKey(diagnoses, func(diagnosis explain.Diagnosis) string {
		if diagnosis.Name == "" || len(diagnosis.Findings) > 0 {
			return diagnosis.Cause + diagnosis.Remedy + diagnosis.Message
		}
		return diagnosis.Cause + diagnosis.Remedy
	})
	for _, group := range groups {
		if group[0].Name == "" {
			p.printUnrecognizedError(group)
		} else {
			p.printRecognizedError(group)
		}
		p.printLine("")
		if len(group[0].Findings) > 0 {
			p.printLine(p.applyStyle(bold, "At that location, willapply check reports:"))
		}
		for _, findings := range groupByCause(group[0].Findings) {
			p.printFinding(findings)
		}
	}
}

func (p *printer) printUnrecognizedError(group []explain.Diagnosis) {
	const maxMessageLength = 4000
	p.printLine(p.applyStyle(red, "error") + p.applyStyle(bold, ": not recognized"))
	p.printErrorLocations(group)
	for line := range strings.Lines(truncateEnd(group[0].Message, maxMessageLength)) {
		p.printLine(p.applyStyle(blue, "  | ") + sanitizeLine(line))
	}
}

func (p *printer) printRecognizedError(group []explain.Diagnosis) {
	const maxMessageLength = 200
	diagnosis := group[0]
	firstLine, otherLines, _ := strings.Cut(diagnosis.Cause, "\n")
	p.printLine(p.applyStyle(red, "error["+diagnosis.Name+"]") + p.applyStyle(bold, ": "+firstLine))
	p.printIndented("    ", otherLines)
	p.printErrorLocations(group)
	p.printLine(p.applyStyle(blue, "  | ") + p.applyStyle(faint, truncateEnd(diagnosis.Message, maxMessageLength)))
	p.printCycle(diagnosis.InferredCycle)
	p.printDetail(diagnosis.Remedy)
	p.printDetail(strings.TrimSpace(retryAdvice[diagnosis.Retry] + " " + diagnosis.SourceURL))
}

// printErrorLocations prints the address and the source line of each diagnosis that has either.
func (p *printer) printErrorLocations(group []explain.Diagnosis) {
	for _, diagnosis := range group {
		location := diagnosis.Address
		if diagnosis.File != "" {
			location = strings.TrimSpace(fmt.Sprintf("%s  %s:%d", location, diagnosis.File, diagnosis.Line))
		}
		if location != "" {
			p.printLine(p.applyStyle(blue, "  --> ") + sanitizeLine(location))
		}
	}
}

type (
	jsonDiagnosis struct {
		Address      string        `json:"address"`
		Error        string        `json:"error"`
		File         string        `json:"file,omitempty"`
		Line         int           `json:"line,omitempty"`
		IsRecognized bool          `json:"recognised"`
		Signature    string        `json:"signature,omitempty"`
		Cause        string        `json:"cause"`
		Remedy       string        `json:"remedy"`
		Retry        string        `json:"retry,omitempty"`
		Source       string        `json:"source,omitempty"`
		Cycle        []jsonEdge    `json:"cycle,omitempty"`
		Findings     []jsonFinding `json:"findings,omitempty"`
	}
	jsonExplanation struct {
		Version   int             `json:"version"`
		Diagnoses []jsonDiagnosis `json:"diagnoses"`
		Omitted   int             `json:"omitted,omitempty"`
		Created   []string        `json:"created"`
	}
)

// WriteExplanationJSON writes the diagnoses of log as JSON.
func WriteExplanationJSON(w io.Writer, log *runlog.Log, diagnoses []explain.Diagnosis) error {
	return writeJSON(w, jsonExplanation{
		Version:   formatVersion,
		Diagnoses: mapSlice(diagnoses, convertDiagnosis),
		Omitted:   log.OmittedCount,
		Created:   append([]string{}, log.CreatedAddresses...),
	})
}

func convertDiagnosis(diagnosis explain.Diagnosis) jsonDiagnosis {
	converted := jsonDiagnosis{
		Address:      diagnosis.Address,
		Error:        diagnosis.Message,
		File:         diagnosis.File,
		Line:         diagnosis.Line,
		IsRecognized: diagnosis.Name != "",
		Signature:    diagnosis.Name,
		Cause:        diagnosis.Cause,
		Remedy:       diagnosis.Remedy,
		Source:       diagnosis.SourceURL,
		Cycle:        mapSlice(diagnosis.InferredCycle, convertEdge),
		Findings:     mapSlice(diagnosis.Findings, convertFinding),
	}
	if converted.IsRecognized {
		converted.Retry = diagnosis.Retry.String()
	}
	return converted
}
