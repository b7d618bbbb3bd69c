package runlog

import (
	"slices"
	"strings"

	"willapply/internal/regexcache"
)

const (
	// applySummaryPattern and planSummaryPattern match the engine's output for a successful command or phase.
	applySummaryPattern = `(?:Apply|Destroy) complete!`
	planSummaryPattern  = `No changes\.|Plan: \d+ to (?:add|import)|(?:Changes to )?Outputs:(?: \d+)?"?$|Saved the plan to|This plan was saved to|Note: You didn't (?:use|specify)`
	summaryPattern      = applySummaryPattern + `|` + planSummaryPattern +
		`|Success!|Import successful!|(?:Terraform|OpenTofu) has been successfully initialized`

	// exitStatusPattern matches a report of a non-zero exit status by a shell, a wrapper or a CI runner.
	exitStatusPattern = `(?:[Ee]xit(?:ed with)?(?: exit)? (?:code|status)|non-zero (?:exit )?(?:status|code)):? '?-?([1-9]\d*)\b|\*\*\* \[.*\] Error \d+$`

	// failureLinePattern matches the other lines that indicate a failed or interrupted run.
	failureLinePattern = `\b(?:panic|fatal error): \S|(?:Terraform|OpenTofu|plugin) crashed!` +
		`|\b(?:Killed|Terminated)(?:: \d+|  +\S.*)?$|signal: killed|Interrupt received\.|Two interrupts received` +
		`|(?:Apply|Destroy) cancelled\.|The operation was canceled\.` +
		`|Finished: (?:FAILURE|ABORTED)|(?:Job|Run|Planning|Operation) failed[:.]` +
		`|but then encountered a problem|: \w+ errored after |Failure! \d+ passed|"error_count": ?[1-9]` +
		`|\[ERROR\] vertex ".* error: |\* Failed to execute "|^[\d:.]+ ERROR  |^ERRO\[\d+\]|^time=\S+ level=error `

	// vertexErrorPattern matches the debug log entry for a failed graph node.
	vertexErrorPattern = `\[ERROR\] vertex "(.*?)(?: \([\w ]+\))?" error: (.+)`

	// debugErrorPattern matches a debug log line that may be the only record of an error. A successful retry may follow
	// the line.
	debugErrorPattern = `\bError: |\[ERROR\] .*(?:\berr(?:or)?: |error diagnostic)`
)

// unconfirmedError is an error that may instead be another program's output or part of a warning.
type unconfirmedError struct {
	Error
	kind   errorKind
	prefix string
}

// errorKind is the reason why an error is unconfirmed.
type errorKind uint8

const (
	kindConfirmed errorKind = iota
	// kindAfterUnknownPrefix is an "Error:" heading that follows unrecognized text.
	kindAfterUnknownPrefix
	// kindInWarning is a heading that may be a line of a warning's detail.
	kindInWarning
	// kindWithoutHeading is a sentence such as "Error downloading modules: ...".
	kindWithoutHeading
	kindInDebugLine
)

// scanSummary reports whether text is the summary of a successful phase. A summary discards the preceding unconfirmed
// errors, except those with the prefix of the engine's own lines, which belong to another run in the same log.
func (s *scanner) scanSummary(text string) bool {
	span := regexcache.MustCompile(summaryPattern).FindStringIndex(text)
	if span == nil || isInValue(text, span[0]) || matchesPattern(`│|Error: `, text[:span[0]]) {
		return false
	}
	if s.pending != nil && s.pending.kind != kindConfirmed {
		s.finishPendingError()
	}
	s.endWarning()
	s.confirmErrors(text[:span[0]], kindAfterUnknownPrefix, kindInDebugLine)
	s.unconfirmed = nil

	s.hasSummary = true
	s.progress.isPlanning = false
	s.isAfterPlan = matchesPattern(planSummaryPattern, text[span[0]:]) && !s.progress.isApplying
	if matchesPattern(applySummaryPattern, text) {
		s.progress.isApplying = false
		s.progress.hasApplied = true
		clear(s.progress.inProgress)
	}
	return true
}

// confirmErrors moves the unconfirmed errors that have one of kinds, and a prefix similar to prefix, to the log's
// errors.
func (s *scanner) confirmErrors(prefix string, kinds ...errorKind) {
	s.unconfirmed = slices.DeleteFunc(s.unconfirmed, func(candidate unconfirmedError) bool {
		isConfirmed := slices.Contains(kinds, candidate.kind) && isSimilarPrefix(prefix, candidate.prefix)
		if isConfirmed {
			s.addError(candidate.Error)
		}
		return isConfirmed
	})
}

func (s *scanner) addUnconfirmedError(candidate unconfirmedError) {
	if len(s.unconfirmed) < maxErrors {
		s.unconfirmed = append(s.unconfirmed, candidate)
	}
}

// scanFailure records the first line that shows a failure without being the engine's error.
func (s *scanner) scanFailure(text string) {
	if s.log.Failure != nil {
		return
	}
	span := regexcache.MustCompile(exitStatusPattern + `|` + failureLinePattern).FindStringSubmatchIndex(text)
	if span == nil || isInValue(text, span[0]) {
		return
	}
	// With -detailed-exitcode, 2 is the status of a successful plan that has changes.
	if s.isAfterPlan && span[2] >= 0 && text[span[2]:span[3]] == "2" {
		return
	}
	if isDebugLine(text) && !strings.Contains(text, "[ERROR] vertex") {
		s.scanDebugLine(text) // such as a provider's exit status
		return
	}
	failure := Error{Message: trimPrefixes(text)}
	if match := regexcache.MustCompile(vertexErrorPattern).FindStringSubmatch(text); match != nil {
		failure = Error{Address: strings.ReplaceAll(match[1], `\"`, `"`), Message: match[2]}
	}
	if strings.HasSuffix(text, " cancelled.") { // the prompt was declined, so no apply started
		s.progress.isApplying = false
	}
	switch {
	case s.warning == nil:
		s.log.Failure = &failure
	case strings.Contains(text, "│"), strings.Index(failure.Message, "exit status") > 0:
		// A warning's detail quotes a command's failure.
	default:
		s.addUnconfirmedError(unconfirmedError{Error: failure, kind: kindWithoutHeading})
	}
}

func (s *scanner) scanDebugLine(text string) {
	if !strings.Contains(text, "Error: ") && !strings.Contains(text, "[ERROR]") {
		return
	}
	span := regexcache.MustCompile(debugErrorPattern).FindStringIndex(text)
	if span == nil || isInValue(text, span[0]) {
		return
	}
	message := strings.TrimPrefix(text[span[0]:], "Error: ")
	prefix := truncatePrefix(text[:span[0]])
	s.addUnconfirmedError(unconfirmedError{Error: Error{Message: message}, kind: kindInDebugLine, prefix: prefix})
}

// finishLog flushes the open blocks and, if the log has no errors, records the weaker evidence of a failure.
func (s *scanner) finishLog() {
	s.replayHeredoc()
	s.finishPendingError()
	if len(s.log.Errors) > 0 {
		s.log.Failure = nil
		return
	}

	// The debug log repeats the engine's errors, so its entries are used only if there is no other unconfirmed error.
	isDebug := func(candidate unconfirmedError) bool { return candidate.kind == kindInDebugLine }
	if withoutDebug := slices.DeleteFunc(slices.Clone(s.unconfirmed), isDebug); len(withoutDebug) > 0 {
		s.unconfirmed = withoutDebug
	}
	for _, candidate := range s.unconfirmed {
		if redacted := redactError(candidate.Error); !slices.Contains(s.log.Unconfirmed, redacted) {
			s.log.Unconfirmed = append(s.log.Unconfirmed, redacted)
		}
	}
	if s.log.Failure != nil {
		s.log.Failure = new(redactError(*s.log.Failure))
	}
	if incomplete := s.progress.describeIncompleteRun(); incomplete != nil {
		s.log.Incomplete = new(redactError(*incomplete))
	}
}
