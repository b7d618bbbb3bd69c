package runlog

import (
	"encoding/json/jsontext"
	"slices"
	"strings"
)

// messageKeys are the lowercase names under which log drivers and exports store a line.
var messageKeys = []string{"log", "message", "@message", "msg", "textpayload", "text", "line", "content", "body"}

// unwrapJSON returns the log lines in a JSON record, or in one line of an indented record. It reads the members without
// parsing the document, so it tolerates a prefix and a truncated record.
func unwrapJSON(text string) (messages []string) {
	for {
		before, after, found := strings.Cut(text, `":`)
		if !found {
			return messages
		}
		text = strings.TrimLeft(after, " ")
		if !strings.HasPrefix(text, `"`) {
			continue
		}
		literal := text[:findStringEnd(text)]
		text = text[len(literal):]
		key := strings.ToLower(before[strings.LastIndexByte(before, '"')+1:])
		isMultiline := key != "value" && strings.Contains(literal, `\n`) // "value" contains an output value
		if isMultiline || slices.Contains(messageKeys, key) {
			message, _ := jsontext.AppendUnquote(nil, literal) // on an error, message is the valid prefix
			messages = append(messages, string(message))
		}
	}
}

// findStringEnd returns the length of the JSON string at the start of text, or of text if the string is truncated.
func findStringEnd(text string) int {
	for index := 1; index < len(text); index++ {
		switch text[index] {
		case '\\':
			index++
		case '"':
			return index + 1
		}
	}
	return len(text)
}

// isJSON reports whether text may be a JSON record after a prefix, or a line of an indented record.
func isJSON(text string) bool {
	before, _, found := strings.Cut(text, `":`)
	if !found {
		return strings.Trim(text, " \t{}[],") == "" && strings.TrimSpace(text) != ""
	}
	prefix := strings.TrimSpace(before[:max(strings.LastIndexByte(before, '"'), 0)])
	isQuoted := strings.ContainsAny(prefix, "│=(") || strings.Contains(prefix, "rror")
	return prefix == "" || strings.HasSuffix(prefix, "{") && !isQuoted
}

// unquoteCSV returns the value of a quoted CSV field. field starts after the opening quote.
func unquoteCSV(field string) string {
	var value strings.Builder
	for {
		before, after, _ := strings.Cut(field, `"`)
		value.WriteString(before)
		rest, isEscaped := strings.CutPrefix(after, `"`)
		if !isEscaped {
			return value.String()
		}
		value.WriteByte('"')
		field = rest
	}
}
