package runlog

import (
	"strings"
	"unicode"

	"willapply/internal/regexcache"
)

const (
	// corruptedColorPattern matches a color sequence whose escape character was dropped or corrupted by copying.
	corruptedColorPattern = `(?:\x{FFFD}|\^\[|␛|←)?\[(?:[014]|[39]\d)(?:;\d+)*m`

	// linePrefixPattern matches the prefixes that wrappers and CI systems add to each line.
	linePrefixPattern = `^(?:[^\t]+\t[^\t]+\t\x{FEFF}?\d{4}-\S+Z ?)?(?: *(?:` +
		`\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d[.,\d]*(?:Z|[+-]\d\d:?\d\d)?\]?` + // timestamp
		`(?: \d\d[OE]\+?)?` + // GitLab stream ID
		`|(?:STDOUT|STDERR|INFO|WARN|ERROR) +|\[[\w./@ -]+\]:?|(?:terraform|tofu)(?:\.exe)? ?:` + // Terragrunt, PowerShell
		`|##\[error\]|::error::|#\d+ [\d.]+|[\w.-]* *\||>` + // Actions, Pipelines, Docker, Compose, Markdown
		`|Step #\d+(?: - "[^"]*")?:|level=\w+ msg=` + // Cloud Build, logfmt
		`) ?)*`

	// wrapperNoisePattern matches the lines that shells and wrappers print between the lines of an error.
	wrapperNoisePattern = `(?:::|##\[)debug|^At (?:line|\S+\.ps1):\d+ char:|^\s*\+ (?:~+|CategoryInfo|FullyQualifiedErrorId|(?:& )?terraform |tofu )`

	instanceKeyPattern = `(?:\[(?:\d+|"(?:[^"\\]|\\.)*")\])?`
	modulePathPattern  = `(?:module\.[\w-]+` + instanceKeyPattern + `\.)*`
	// resourceAddressPattern also matches the ".0" index syntax of Terraform 0.11.
	resourceAddressPattern = modulePathPattern + `(?:data\.|ephemeral\.)?[a-z][a-z\d]*_[\w-]+\.[\w-]+` +
		instanceKeyPattern + `(?:\.\d+)?`
	providerAddressPattern = modulePathPattern + `provider(?:\["[^"]*"\]|\.[\w-]+)(?:\.[\w-]+)?`
)

// mojibakeReplacer restores box-drawing characters that Windows decoded with a legacy code page.
var mojibakeReplacer = strings.NewReplacer(
	"Γöé", "│", "â”‚", "│", "Ôöé", "│",
	"Γò╡", "╵", "â•µ", "╵", "ÔòÁ", "╵",
	"Γò╖", "╷", "â•·", "╷", "ÔòÀ", "╷",
	"\u00a0", " ",
)

func matchesPattern(pattern, text string) bool {
	return regexcache.MustCompile(pattern).MatchString(text)
}

// line is a line of the log without its prefixes.
type line struct {
	text string
	// isBoxed is set if the text followed the vertical bar of the engine's box.
	isBoxed, isNoise bool
}

// normalizeLine removes colors and trailing white space from raw, and repairs its encoding.
func normalizeLine(raw string) string {
	text := removeEscapeSequences(raw)
	if strings.ContainsFunc(text, func(character rune) bool { return character > unicode.MaxASCII }) {
		text = mojibakeReplacer.Replace(strings.ToValidUTF8(text, "\uFFFD"))
	}
	if strings.Contains(text, "[0m") || strings.Contains(text, "[1m") {
		text = regexcache.MustCompile(corruptedColorPattern).ReplaceAllString(text, "")
	}
	return strings.TrimRight(text, " \t\r\n")
}

func removeEscapeSequences(text string) string {
	if !strings.Contains(text, "\x1b[") {
		return text
	}
	var result strings.Builder
	for {
		before, after, found := strings.Cut(text, "\x1b[")
		result.WriteString(before)
		if !found {
			return result.String()
		}
		text = strings.TrimLeft(after, "0123456789;?")
		text = text[min(len(text), 1):] // the final byte
	}
}

// parseLine removes the known prefixes and the box from normalized text.
func parseLine(text string) line {
	before, after, hasBar := strings.Cut(text, "│")
	if isDebugLine(text) || matchesPattern(wrapperNoisePattern, before) && (!hasBar || strings.Contains(before, "debug")) {
		return line{isNoise: true}
	}
	prefixLength := len(regexcache.MustCompile(linePrefixPattern).FindString(before))

	// The bar identifies a box after any prefix. An indented bar may instead precede a value in an error without a box.
	isIndented := strings.HasPrefix(before[prefixLength:], "    ") && strings.TrimSpace(before[prefixLength:]) == ""
	isValue := isIndented && matchesPattern(`^ \S+ (?:is|has|will be) `, after) || isInValue(text, len(before))
	if !hasBar || isValue {
		return line{text: text[prefixLength:]}
	}
	if endsInCSVField(before) || before == `"` {
		after = strings.TrimRight(unquoteCSV(after), " ")
	}
	return line{text: strings.TrimPrefix(after, " "), isBoxed: true}
}

func trimPrefixes(text string) string {
	return strings.TrimSpace(text[len(regexcache.MustCompile(linePrefixPattern).FindString(text)):])
}

// isDebugLine reports whether text has the timestamp and level of a TF_LOG line, and is not part of a box.
func isDebugLine(text string) bool {
	const maxLevelOffset = 100
	start := text[:min(len(text), maxLevelOffset)]
	for _, level := range []string{" [DEBUG] ", " [TRACE] ", " [INFO] ", " [WARN] ", " [ERROR] "} {
		if before, _, found := strings.Cut(start, level); found {
			return strings.Count(before, ":") >= 2 && !strings.Contains(text, "│") && !strings.Contains(before, "Error: ")
		}
	}
	return false
}

// isProvisionerOutput reports whether text is a line that the engine relays from a provisioner's command.
func isProvisionerOutput(text string) bool {
	before, _, found := strings.Cut(text, "-exec): ")
	if !found || !strings.HasSuffix(before, " (local") && !strings.HasSuffix(before, " (remote") {
		return false
	}
	headingOffset := strings.Index(before, "Error: ")
	return headingOffset < 0 || isInValue(text, headingOffset)
}

func mentionsOpenTofu(text string) bool {
	return matchesPattern(`OpenTofu|\btofu\b|opentofu\.org`, text)
}
