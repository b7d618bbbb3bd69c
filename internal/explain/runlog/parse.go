package runlog

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"willapply/internal/redact"
	"willapply/internal/regexcache"
)

const (
	addressLinePattern    = `^\s*with (` + resourceAddressPattern + `|` + providerAddressPattern + `),?$`
	sourceLocationPattern = `^\s*on (.+?) line (\d+)(?:, in (.*))?:$`
	// excerptPrefixPattern matches the start of a source line or an expression value below a source location.
	excerptPrefixPattern = `^\s*(?:\d+:(?: |$)|[├|]?[─-]{4,}$|[│|] )`
	// runOutputPattern matches output that occurs in the log of a run but not in an error fragment.
	runOutputPattern = `Warning: |"@level":|"format_version":|will perform the following actions|-exec\): `
)

// parseError separates the buffered lines into the message, the address, the source location and the excerpt.
func (p *pendingError) parseError() Error {
	result := Error{Address: p.address}
	var messageLines, excerptLines []string
	var blockHeader string
	isInExcerpt := false
	excerptPrefix := regexcache.MustCompile(excerptPrefixPattern)
	for _, text := range p.lines {
		if match := regexcache.MustCompile(addressLinePattern).FindStringSubmatch(text); match != nil {
			result.Address = match[1]
			continue
		}
		location := regexcache.MustCompile(sourceLocationPattern).FindStringSubmatch(text)
		if location != nil && result.File == "" {
			result.File = location[1]
			result.Line, _ = strconv.Atoi(location[2]) // the pattern permits only a range error, which clamps Line
			blockHeader = location[3]
			isInExcerpt = true
			continue
		}
		isInExcerpt = isInExcerpt && text != ""
		if isInExcerpt && (excerptPrefix.MatchString(text) || strings.HasPrefix(text, "  ")) {
			excerptLines = append(excerptLines, excerptPrefix.ReplaceAllString(text, ""))
		} else {
			messageLines = append(messageLines, text)
		}
	}
	messageLines = slices.DeleteFunc(messageLines, func(text string) bool {
		return matchesPattern(errorListHeaderPattern, strings.TrimSpace(text))
	})
	result.Message = strings.TrimPrefix(formatMessage(messageLines), "* ")
	result.Excerpt = formatMessage(excerptLines)
	result.Address = cmp.Or(result.Address, parseBlockHeader(blockHeader))
	if result.Address == "" {
		result.Address, result.Message = cutLeadingAddress(result.Message)
	}
	return result
}

// cutLeadingAddress splits "ADDRESS: MESSAGE". address is empty if message does not start with a resource address.
func cutLeadingAddress(message string) (address, rest string) {
	match := regexcache.MustCompile(`^(` + resourceAddressPattern + `): `).FindStringSubmatch(message)
	if match == nil {
		return "", message
	}
	return match[1], message[len(match[0]):]
}

// formatMessage redacts and joins lines, without indentation and blank lines.
func formatMessage(lines []string) string {
	var trimmedLines []string
	// Redaction runs first, because indentation delimits a YAML block scalar.
	for text := range strings.Lines(redact.String(strings.Join(lines, "\n"))) {
		if trimmed := strings.TrimSpace(text); trimmed != "" {
			trimmedLines = append(trimmedLines, trimmed)
		}
	}
	return strings.Join(trimmedLines, "\n")
}

// parseFragment parses content as one error without a heading. It returns nil if content is the log of a run.
func parseFragment(content string) *Error {
	if matchesPattern(runOutputPattern, content) {
		return nil
	}
	var pending pendingError
	for rawLine := range strings.Lines(content) {
		normalized := normalizeLine(rawLine)
		_, _, isProgress := parseProgress(normalized)
		parsed := parseLine(normalized)
		if !parsed.isNoise && !isProgress && !matchesPattern(`^\s*[╷╵]`, parsed.text) {
			pending.lines = append(pending.lines, strings.TrimPrefix(parsed.text, "* "))
		}
	}
	return new(redactError(pending.parseError()))
}
