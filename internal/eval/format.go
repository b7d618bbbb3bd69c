package eval

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/eval/funcs"
	"willapply/internal/redact"
)

// DefaultMaxWidth is the default maximum width of a value in a message, in characters.
const DefaultMaxWidth = 72

// FormatValue formats value on one line of about DefaultMaxWidth characters, with secrets redacted.
func FormatValue(value cty.Value) string { return FormatWithin(value, DefaultMaxWidth) }

// FormatWithin formats value on one line of about width characters, with secrets redacted.
func FormatWithin(value cty.Value, width int) string {
	return FormatRedacted(value, width, func(Path) bool { return false })
}

// FormatRedacted is FormatWithin that also redacts the known parts of value for whose paths isSecret returns true.
func FormatRedacted(value cty.Value, width int, isSecret func(Path) bool) string {
	return formatter{value, isSecret}.formatPart(value, nil, width)
}

type formatter struct {
	root     cty.Value
	isSecret func(Path) bool
}

// formatPart formats value, which is at path in f.root.
func (f formatter) formatPart(value cty.Value, path Path, width int) string {
	switch {
	case value.HasMark(funcs.Ephemeral):
		return "(ephemeral)"
	case value.HasMark(funcs.Sensitive):
		return redact.Placeholder
	case value.IsMarked():
		return "(from state)"
	case !value.IsKnown():
		return "(unknown)"
	case value.IsNull():
		return "null"
	case IsCredentialAt(f.root, "", path) || f.isSecret(path):
		return redact.Placeholder
	}
	content, isPrimitive := AsString(value)
	if !isPrimitive {
		return f.formatCollection(value, path, width)
	}
	if value.Type() != cty.String {
		return truncateString(content, width)
	}
	return strconv.Quote(truncateString(redactPrefix(content, width), width))
}

// redactPrefix redacts a prefix of content that is long enough to fill width. Redaction must precede truncation, which
// can remove the context that identifies a secret, but a long string must not be scanned in full for each finding.
func redactPrefix(content string, width int) string {
	const lookahead = 16 << 10
	end := width*utf8.UTFMax + lookahead
	if len(content) <= end {
		return redact.String(content)
	}
	return redact.String(content[:end]) + "..."
}

// truncateString shortens content to about width characters, without splitting a redaction placeholder.
func truncateString(content string, width int) string {
	const minWidth = 20
	runes := []rune(content)
	width = max(width, minWidth)
	if len(runes) <= width {
		return content
	}
	truncated := string(runes[:width])
	start := strings.LastIndexByte(truncated, '(')
	if start >= 0 && strings.HasPrefix(content[start:], redact.Placeholder) {
		truncated = content[:max(len(truncated), start+len(redact.Placeholder))]
	}
	return truncated + "..."
}

func (f formatter) formatCollection(value cty.Value, path Path, width int) string {
	isKeyed := value.Type().IsObjectType() || value.Type().IsMapType()
	var parts []string
	for key, element := range value.Elements() {
		if width <= 0 {
			parts = append(parts, "...")
			break
		}
		step := Step{Key: key, IsSetMember: value.Type().IsSetType()}
		name, _ := step.AsString()
		if isKeyed && name == openAttribute {
			continue
		}
		part := f.formatPart(element, slices.Concat(path, Path{step}), width)
		if isKeyed {
			part = redact.String(strings.Trim(Path{step}.String(), ".[]")) + " = " + part
		}
		parts = append(parts, part)
		width -= len(part) + len(", ")
	}
	switch {
	case !isKeyed:
		return "[" + strings.Join(parts, ", ") + "]"
	case len(parts) == 0:
		return "{}"
	}
	return "{ " + strings.Join(parts, ", ") + " }"
}
