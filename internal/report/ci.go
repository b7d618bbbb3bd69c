package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/check"
	"willapply/internal/regexcache"
	"willapply/internal/source"
	"willapply/internal/textfmt"
)

// These escape the message and the property values of a GitHub workflow command.
var (
	messageEscaper  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	propertyEscaper = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// WriteGitHub writes a workflow command for each finding, and a notice for the unchecked items.
// Paths are relative to baseDirectory.
func WriteGitHub(w io.Writer, result *check.Result, baseDirectory string) error {
	var output strings.Builder
	for _, group := range groupByCause(result.Findings) {
		finding := group[0]
		properties := "title=" + propertyEscaper.Replace("willapply: "+string(finding.Rule))
		if editable := finding.EditableRange; editable.Filename != "" {
			file := propertyEscaper.Replace(escapeText(formatRelativePath(baseDirectory, result, editable)))
			properties += fmt.Sprintf(",file=%s,line=%d,endLine=%d", file, editable.Start.Line, editable.End.Line)
		}
		message := messageEscaper.Replace(escapeText(formatFindingText(result, group)))
		fmt.Fprintf(&output, "::%s %s::%s\n", finding.Severity(), properties, message)
	}
	if unchecked := formatUncheckedText(result); unchecked != "" {
		fmt.Fprintf(&output, "::notice title=willapply::%s\n", messageEscaper.Replace(escapeText(unchecked)))
	}
	_, err := io.WriteString(w, output.String()+formatTotals(result)+"\n")
	return err
}

// WriteMarkdown writes a pull request comment. All text from the checked files is in code blocks.
func WriteMarkdown(w io.Writer, result *check.Result) error {
	// GitHub accepts 65,536 characters.
	const maxFindingsLength = 60_000
	const maxUncheckedLength = 4000
	comment := "### willapply: " + formatTotals(result) + "\n"
	groups := groupByCause(result.Findings)
	for i, group := range groups {
		codeBlock := FormatCodeBlock(formatFindingText(result, group))
		section := fmt.Sprintf("\n**%s** `%s`\n%s", group[0].Severity(), group[0].Rule, codeBlock)
		if len(comment)+len(section) > maxFindingsLength {
			comment += fmt.Sprintf("\n%d more omitted because of the comment size limit.\n", len(groups)-i)
			break
		}
		comment += section
	}
	if unchecked := formatUncheckedText(result); unchecked != "" {
		comment += FormatCodeBlock(truncateEnd(unchecked, maxUncheckedLength))
	}
	_, err := io.WriteString(w, textfmt.EscapeWorkflowCommands(comment))
	return err
}

// FormatCodeBlock returns a Markdown code block whose fence is longer than any run of backticks in content.
func FormatCodeBlock(content string) string {
	backtickRuns := regexcache.MustCompile("`+").FindAllString(content, -1)
	fence := slices.Max(append(backtickRuns, "``")) + "`"
	return "\n" + fence + "text\n" + content + "\n" + fence + "\n"
}

// WriteCompact writes one FILE:LINE:COLUMN line for each finding. Paths are relative to baseDirectory.
func WriteCompact(w io.Writer, result *check.Result, baseDirectory string) error {
	p := newPrinter(result.Files, false)
	for _, group := range groupByCause(result.Findings) {
		finding := group[0]
		path := formatRelativePath(baseDirectory, result, finding.Range)
		position := fmt.Sprintf("%s:%d:%d", path, finding.Range.Start.Line, finding.Range.Start.Column)
		line := fmt.Sprintf("%s: %s: %s [%s]", position, finding.Severity(), group.formatOneLine(), finding.Rule)
		p.printLine(sanitizeLine(line))
	}
	p.printLine(formatTotals(result))
	return p.flushTo(w)
}

// formatFindingText returns group in the text format, without color.
func formatFindingText(result *check.Result, group findingGroup) string {
	p := newPrinter(result.Files, false)
	p.printFinding(group)
	return strings.TrimSpace(p.buffer.String())
}

// formatUncheckedText returns the unchecked items of result in the text format, without color.
func formatUncheckedText(result *check.Result) string {
	p := newPrinter(result.Files, false)
	p.printUnchecked(result.Unchecked)
	return strings.TrimSpace(p.buffer.String())
}

// formatRelativePath returns the path of the file of sourceRange relative to baseDirectory.
func formatRelativePath(baseDirectory string, result *check.Result, sourceRange hcl.Range) string {
	return (&source.Files{RootDirectory: baseDirectory}).Name(result.Files.Path(sourceRange.Filename))
}
