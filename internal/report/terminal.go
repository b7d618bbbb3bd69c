package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/rivo/uniseg"

	"willapply/internal/diag"
	"willapply/internal/source"
	"willapply/internal/textfmt"
)

// style is the parameter of an ANSI escape sequence.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	yellow style = "1;33"
	blue   style = "1;34"
)

// printer accumulates text for a terminal.
type printer struct {
	files    *source.Files
	useColor bool
	buffer   strings.Builder
}

func newPrinter(files *source.Files, useColor bool) *printer {
	return &printer{files: files, useColor: useColor}
}

// flushTo writes the accumulated text to w, with CI workflow commands escaped.
func (p *printer) flushTo(w io.Writer) error {
	_, err := io.WriteString(w, textfmt.EscapeWorkflowCommands(p.buffer.String()))
	return err
}

// printLine appends line, which the caller has sanitized.
func (p *printer) printLine(line string) {
	p.buffer.WriteString(strings.TrimRight(line, " ") + "\n")
}

// printParagraph sanitizes text and appends it as one line, followed by a blank line.
func (p *printer) printParagraph(text string) { p.printLine(sanitizeLine(text) + "\n") }

// applyStyle sanitizes text and, if color is enabled, wraps it in escape sequences.
func (p *printer) applyStyle(textStyle style, text string) string {
	text = sanitizeLine(text)
	if !p.useColor || text == "" {
		return text
	}
	return "\x1b[" + string(textStyle) + "m" + text + "\x1b[0m"
}

// printExcerpt prints the first source line of sourceRange, with the range underlined and labeled.
func (p *printer) printExcerpt(sourceRange hcl.Range, label string, underlineStyle style) {
	if sourceRange.Filename == "" {
		p.printDetail(label)
		return
	}
	lineNumber := strconv.Itoa(sourceRange.Start.Line)
	margin := strings.Repeat(" ", len(lineNumber))
	position := fmt.Sprintf("%s:%d", formatLocation(sourceRange), sourceRange.Start.Column)
	p.printLine(margin + p.applyStyle(blue, "--> ") + sanitizeLine(position))
	excerpt, ok := p.files.Excerpt(sourceRange)
	if !ok {
		return
	}
	const maxPartLength = 100 // keeps a minified file readable
	before := truncateStart(excerpt.Before, maxPartLength)
	inside := truncateEnd(excerpt.Inside, maxPartLength)
	after := truncateEnd(excerpt.After, maxPartLength/2)
	indent := strings.Repeat(" ", measureWidth(before))
	underline := strings.Repeat("^", max(measureWidth(inside), 1))
	p.printLine(p.applyStyle(blue, margin+" |"))
	p.printLine(p.applyStyle(blue, lineNumber+" | ") + sanitizeLine(before+inside+after))
	p.printLine(p.applyStyle(blue, margin+" | ") + indent + p.applyStyle(underlineStyle, underline+" "+label))
}

// printNotes prints the location and the text of each note in two aligned columns.
func (p *printer) printNotes(notes []diag.Note) {
	maxWidth := 0
	for _, note := range notes {
		maxWidth = max(maxWidth, measureWidth(formatLocation(note.Range)))
	}
	for _, note := range notes {
		location := formatLocation(note.Range)
		padding := strings.Repeat(" ", maxWidth-measureWidth(location)+2)
		p.printLine("  " + p.applyStyle(faint, location) + padding + sanitizeLine(note.Text))
	}
}

// printDetail prints text after an equals sign. It prints nothing if text is empty.
func (p *printer) printDetail(text string) { p.printIndented("  "+p.applyStyle(blue, "=")+" ", text) }

// printIndented prints the first line of text after prefix, which is four columns wide, and indents the other lines.
func (p *printer) printIndented(prefix, text string) {
	for line := range strings.Lines(text) {
		p.printLine(prefix + sanitizeLine(line))
		prefix = "    "
	}
}

// formatLocation returns FILE:LINE, or "" if sourceRange has no file.
func formatLocation(sourceRange hcl.Range) string {
	if sourceRange.Filename == "" {
		return ""
	}
	return sourceRange.Filename + ":" + strconv.Itoa(sourceRange.Start.Line)
}

// measureWidth returns the number of terminal columns that text occupies.
func measureWidth(text string) int { return uniseg.StringWidth(sanitizeLine(text)) }

// truncateEnd replaces the runes of text after the first maxLength with an ellipsis.
func truncateEnd(text string, maxLength int) string {
	if runes := []rune(text); len(runes) > maxLength {
		return string(runes[:maxLength]) + "..."
	}
	return text
}

// truncateStart replaces the runes of text before the last maxLength with an ellipsis.
func truncateStart(text string, maxLength int) string {
	if runes := []rune(text); len(runes) > maxLength {
		return "..." + string(runes[len(runes)-maxLength:])
	}
	return text
}
