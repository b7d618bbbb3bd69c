package report

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"willapply/internal/redact"
	"willapply/internal/textfmt"
)

// WriteError writes the error that ended a command. Its message may quote file names, flags and engine output.
func WriteError(w io.Writer, failure error) error {
	_, err := fmt.Fprintln(w, "willapply:", escapeText(redact.String(failure.Error())))
	return err
}

// isUnsafe reports whether character can control a terminal or reorder the surrounding text.
func isUnsafe(character rune) bool {
	return character != '\n' && character != '\t' && unicode.IsControl(character) ||
		character > unicode.MaxASCII && unicode.Is(unicode.Bidi_Control, character)
}

func replaceUnsafe(text string) string {
	return strings.Map(func(character rune) rune {
		if isUnsafe(character) {
			return unicode.ReplacementChar
		}
		return character
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// sanitizeLine replaces line breaks and tabs with spaces, and unsafe characters with U+FFFD.
func sanitizeLine(text string) string {
	return strings.Map(func(character rune) rune {
		switch {
		case character == '\t' || character == '\n' || character == '\r':
			return ' '
		case isUnsafe(character):
			return unicode.ReplacementChar
		}
		return character
	}, text)
}

// escapeText escapes the workflow commands and unsafe characters in text, which has no color sequences.
func escapeText(text string) string { return textfmt.EscapeWorkflowCommands(replaceUnsafe(text)) }

// escapeMarkup encodes the workflow commands in an XML or HTML document as character references.
func escapeMarkup(document string) string {
	return textfmt.EncodeWorkflowCommands(replaceUnsafe(document), "&#%d;")
}

// escapeJSON encodes workflow commands and unsafe characters as \u escapes, so document decodes to the same value.
func escapeJSON(document string) string {
	const format = `\u%04x`
	var result strings.Builder
	for _, character := range textfmt.EncodeWorkflowCommands(document, format) {
		if isUnsafe(character) {
			fmt.Fprintf(&result, format, character)
		} else {
			result.WriteRune(character)
		}
	}
	return result.String()
}
