package textfmt

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// ignorable matches what the GitHub runner's culture-sensitive string comparison may skip: control and format
// characters and combining marks. A color sequence is included, because log viewers remove it.
const ignorable = `(?:\x1b\[[0-9;]*m|[^\PC\n\r]|\pM)`

// workflowCommandPattern matches the start of a command. The one group that participates in a match is the
// character to encode.
var workflowCommandPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		// GitHub Actions: ::name:: after leading white space.
		`(?:^|\r)(?:\pZ|` + ignorable + `)*(:)` + ignorable + `*:`,
		// Anywhere in a line: ##[name] for GitHub Actions, ##vso[ for Azure Pipelines, ##teamcity[ for TeamCity.
		`#` + ignorable + `*(#)(?:[A-Za-z]|` + ignorable + `)*\[`,
		// GitLab: section_start:TIMESTAMP:NAME.
		`section_(?:start|end)(:)\d`,
	}, "|"))
})

// colorPattern matches a leading SGR sequence that resets the style, or sets the intensity or the foreground color.
var colorPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\x1b\[(?:[0-2]|(?:1;)?3[1-6])m`)
})

// EscapeWorkflowCommands makes text safe to print to a CI job log or a terminal. It inserts a backslash into each
// workflow command, and replaces control characters with U+FFFD. Tabs, LF, CRLF and color sequences are preserved.
// text must begin at the start of a line. The function is idempotent.
func EscapeWorkflowCommands(text string) string {
	return EncodeWorkflowCommands(replaceControlCharacters(text), `\%c`)
}

// EncodeWorkflowCommands replaces one ASCII character of each workflow command in text with its rendering by the fmt
// format, such as `\u%04x` for JSON or "&#%d;" for XML. The decoded document is then unchanged.
func EncodeWorkflowCommands(text, format string) string {
	var result strings.Builder
	for line := range strings.Lines(text) {
		copiedLength := 0
		if mayContainCommand(line) {
			for _, match := range workflowCommandPattern().FindAllStringSubmatchIndex(line, -1) {
				index := max(match[2], match[4], match[6])
				result.WriteString(line[copiedLength:index])
				fmt.Fprintf(&result, format, line[index])
				copiedLength = index + 1
			}
		}
		result.WriteString(line[copiedLength:])
	}
	return result.String()
}

// mayContainCommand is a fast prefilter for workflowCommandPattern.
func mayContainCommand(line string) bool {
	isUnprintable := func(character rune) bool { return character > '~' || character < ' ' && character != '\n' }
	return strings.Contains(line, "::") || strings.Contains(line, "##") || strings.Contains(line, "section_") ||
		strings.ContainsFunc(line, isUnprintable)
}

func replaceControlCharacters(text string) string {
	var result strings.Builder
	for index, character := range text {
		rest := text[index:]
		isPreserved := character == '\n' || character == '\t' || strings.HasPrefix(rest, "\r\n") ||
			character == '\x1b' && colorPattern().MatchString(rest)
		if !isPreserved && (unicode.IsControl(character) || unicode.Is(unicode.Bidi_Control, character)) {
			character = utf8.RuneError
		}
		result.WriteRune(character)
	}
	return result.String()
}
