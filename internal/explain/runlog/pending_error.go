package runlog

import (
	"cmp"
	"slices"
	"strings"

	"willapply/internal/regexcache"
)

const (
	legacyHeadingPattern = `Error (?:applying plan|running plan|refreshing state|asking for user input|loading \w+|locking state|configuring).*|\d+ error\(s\) occurred:|!+ \w+ CRASH !+`
	headingPattern       = `^\s*(?:Error: ?(.*)|(` + legacyHeadingPattern + `))$`
	// prefixedHeadingPattern also accepts an escaped line break or color sequence before the heading.
	prefixedHeadingPattern = `(?:[^A-Za-z]|\\n|\[\d+m)(Error:(?: |$)|` + legacyHeadingPattern + `)`
	// failureSentencePattern matches errors without a heading, which the engine prints outside a plan or an apply.
	failureSentencePattern = `^(?:Error \w+ing\b|Failed to \w|Errors:$)`
	// errorListHeaderPattern matches the line that precedes a list of errors in Terraform 0.11.
	errorListHeaderPattern = `^(?:Error (?:applying plan|running plan|refreshing state|asking for user input): ?)?(?:\d+ error(?:s|\(s\))? occurred:)?$`
	errorListItemPattern   = `^\s*\* (` + resourceAddressPattern + `|` + providerAddressPattern + `|module\.[\w.-]+)(?: \([\w #]+\))?: (.*)$`
	// exitStatusReportPattern matches a wrapper's report of the engine's exit status.
	exitStatusReportPattern = `^(?i:Process completed with exit code|\S+ exited with code|The process '.*' failed with exit code|exit status \d+$|Bash exited with)`
	// trailerPattern matches a line that terminates an error without a box.
	trailerPattern = "^\\s*(?:╷|╵|```|Warning: |Terraform does not automatically rollback|" +
		"(?:Releasing|Acquiring) state lock|##\\[|::\\w|[$%] |PS \\S+>|\\S+@\\S+ ?\\S*[$#%]( |$)|" +
		`(?:ERRO|WARN)\[|time=|make(?:\[\d+\])?: |Cleaning up |(?:ERROR: )?Job failed|exit status \d+$|Operation failed: |\S+ invocation failed|error occurred:$|Plan: \d|</details>|TIP \()`

	maxErrorLines = 300
	maxCycleLines = 30_000
)

// pendingError is an error whose end has not been read.
type pendingError struct {
	address                   string
	lines                     []string
	isBoxed, isAfterBlankLine bool
	kind                      errorKind
	// prefix precedes the heading, if linePrefixPattern does not match the prefix.
	prefix       string
	wrapperDepth int
}

// scanDiagnosticLine starts, continues or finishes a pending error.
func (s *scanner) scanDiagnosticLine(text string) {
	prefix := ""
	if s.pending != nil && s.pending.prefix != "" {
		if rest, found := cutSimilarPrefix(text, s.pending.prefix); found {
			prefix = s.pending.prefix
			text = rest
		}
	}
	parsed := parseLine(text)
	switch {
	case parsed.isNoise:
	case parsed.isBoxed && strings.Contains(parsed.text, " │ ") && matchesPattern(headingPattern, parsed.text):
		// The line breaks were lost when the log was copied.
		for segment := range strings.SplitSeq(strings.TrimSuffix(parsed.text, "╵"), "│") {
			s.scanErrorLine(line{text: strings.TrimSpace(segment), isBoxed: true}, prefix)
		}
	case !s.scanErrorLine(parsed, prefix):
		s.scanUnconfirmedHeading(text, parsed)
	}
}

// scanErrorLine reports whether parsed starts or continues a pending error. prefix is the unknown prefix that was
// removed from the line.
func (s *scanner) scanErrorLine(parsed line, prefix string) bool {
	isInBox := s.pending != nil && s.pending.isBoxed
	headingMatch := regexcache.MustCompile(headingPattern).FindStringSubmatch(parsed.text)
	itemMatch := regexcache.MustCompile(errorListItemPattern).FindStringSubmatch(parsed.text)
	switch {
	case headingMatch != nil &&
		(s.pending == nil || s.pending.kind == kindWithoutHeading || !s.pending.isNestedHeading(parsed)):
		s.outerAddress = ""
		heading := headingMatch[1] + headingMatch[2]
		s.startPendingError(pendingError{lines: []string{heading}, isBoxed: parsed.isBoxed, prefix: prefix})
	case itemMatch != nil && !isInBox && itemMatch[2] != "" && matchesPattern(errorListHeaderPattern, itemMatch[2]):
		s.outerAddress = itemMatch[1]
		s.startPendingError(pendingError{lines: []string{""}, prefix: prefix})
	case itemMatch != nil && !isInBox:
		address := cmp.Or(s.outerAddress, itemMatch[1])
		s.startPendingError(pendingError{address: address, lines: []string{itemMatch[2]}, prefix: prefix})
	case s.pending == nil:
		return false
	case s.pending.isAtLineLimit(),
		!parsed.isBoxed && (matchesPattern(trailerPattern, parsed.text) || s.pending.endsBefore(parsed)),
		s.pending.isOutsideEngineOutput() && prefix == "" && strings.Contains(parsed.text, "Error: "):
		s.finishPendingError()
		return false
	case isInBox && !parsed.isBoxed && parsed.text == "":
		s.pending.isAfterBlankLine = true
	default:
		s.pending.lines = append(s.pending.lines, parsed.text)
		s.pending.isAfterBlankLine = false
	}
	return true
}

// scanUnconfirmedHeading starts a pending error if text has a heading after an unknown prefix, or if parsed.text
// matches failureSentencePattern.
func (s *scanner) scanUnconfirmedHeading(text string, parsed line) {
	if s.warning == nil && matchesPattern(failureSentencePattern, parsed.text) {
		s.startPendingError(pendingError{lines: []string{parsed.text}, isBoxed: parsed.isBoxed, kind: kindWithoutHeading})
		return
	}
	span := regexcache.MustCompile(prefixedHeadingPattern).FindStringSubmatchIndex(text)
	if span == nil || isInValue(text, span[2]) {
		return
	}
	prefix := truncatePrefix(text[:span[2]])
	if s.warning != nil && !isSimilarPrefix(prefix, s.warning.prefix) && (s.warning.isBoxed || s.isAfterPlan) {
		return // the middle of a warning's detail
	}
	rest, _ := cutSimilarPrefix(text[span[2]-len(prefix):], prefix)
	if !matchesPattern(headingPattern, rest) {
		rest = text[span[2]:]
	}
	s.scanErrorLine(line{text: rest}, prefix)
}

func (s *scanner) startPendingError(p pendingError) {
	s.finishPendingError()
	switch {
	case s.warning != nil:
		p.kind = kindInWarning
	case p.prefix != "":
		p.kind = kindAfterUnknownPrefix
	}
	p.wrapperDepth = s.wrapperDepth
	s.pending = &p
}

func (s *scanner) finishPendingError() {
	p := s.pending
	s.pending = nil
	if p == nil || matchesPattern(exitStatusReportPattern, p.lines[0]) {
		return
	}
	logError := p.parseError()
	switch {
	case logError.Message == "" && p.kind != kindInWarning:
		s.log.Failure = cmp.Or(s.log.Failure, &Error{Message: "The log has an error heading without a message."})
	case logError.Message == "":
	case p.kind == kindConfirmed || logError.File != "" || p.kind == kindAfterUnknownPrefix && logError.Address != "":
		s.confirmErrors(p.prefix, kindAfterUnknownPrefix, kindInWarning)
		s.addError(logError)
		s.endWarning()
	default:
		s.addUnconfirmedError(unconfirmedError{Error: logError, kind: p.kind, prefix: p.prefix})
	}
}

// isOutsideEngineOutput reports whether the error may be a single line of another program.
func (p *pendingError) isOutsideEngineOutput() bool {
	return (p.kind == kindAfterUnknownPrefix || p.kind == kindWithoutHeading) && !p.hasSourceLocation()
}

func (p *pendingError) isAtLineLimit() bool {
	if strings.HasPrefix(p.lines[0], "Cycle:") {
		return len(p.lines) >= maxCycleLines
	}
	return len(p.lines) >= maxErrorLines
}

func (p *pendingError) hasSourceLocation() bool {
	return slices.ContainsFunc(p.lines, func(text string) bool {
		return strings.Contains(text, " line ") && matchesPattern(sourceLocationPattern, text)
	})
}

// isNestedHeading reports whether the heading in parsed is part of the error's message, as in the output of a failed
// provisioner.
func (p *pendingError) isNestedHeading(parsed line) bool {
	lineCount := len(p.lines)
	isOutput := p.lines[lineCount-1] != "" &&
		slices.ContainsFunc(p.lines, func(text string) bool { return strings.Contains(text, "Output:") })
	return parsed.isBoxed == p.isBoxed && (isOutput || p.isBoxed && lineCount > 1 && !p.hasSourceLocation())
}

// endsBefore reports whether parsed, a line outside a box, follows the end of the error.
func (p *pendingError) endsBefore(parsed line) bool {
	lineCount := len(p.lines)
	hasTwoBlankLines := lineCount > 2 && p.lines[lineCount-1] == "" && p.lines[lineCount-2] == ""
	return parsed.text != "" && (p.isAfterBlankLine || hasTwoBlankLines && p.hasSourceLocation())
}
