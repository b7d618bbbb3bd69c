package runlog

import (
	"bytes"
	"strings"

	"willapply/internal/redact"
)

// maxWrapperDepth limits the nesting of JSON records.
const maxWrapperDepth = 3

// scanner reads a log line by line.
type scanner struct {
	log         Log
	seen        map[Error]bool
	unconfirmed []unconfirmedError
	progress    progress

	// The blocks whose end has not been read.
	pending *pendingError
	warning *warning
	heredoc *heredoc

	// outerAddress is the address in the last Terraform 0.11 list item that introduced a nested list.
	outerAddress string
	// wrapperDepth is the number of JSON records around the current line.
	wrapperDepth int
	// hasSummary is set after any successful phase, and isAfterPlan if the last successful phase was a plan.
	hasSummary, isAfterPlan bool
}

func newScanner() *scanner {
	return &scanner{seen: map[Error]bool{}, progress: progress{inProgress: map[string]bool{}}}
}

func (s *scanner) isInBlock() bool { return s.pending != nil || s.warning != nil || s.heredoc != nil }

// scanLines splits data, which contains no LF except at its end, at carriage returns.
func (s *scanner) scanLines(data []byte) {
	for part := range bytes.SplitSeq(bytes.TrimRight(data, "\r\n"), []byte("\r")) {
		if categories := findCategories(part); categories != 0 || s.isInBlock() {
			s.scanRecord(string(part), categories)
		}
	}
}

// scanRecord processes a line that may wrap the engine's output in JSON.
func (s *scanner) scanRecord(text string, categories category) {
	if _, field, isCSV := strings.Cut(text, `"{""`); isCSV {
		text = `{"` + unquoteCSV(field)
	}
	if s.scanEvent(text) {
		return
	}

	// JSON inside an error or a warning is an API response, and inside a heredoc it is a value.
	isQuoted := s.pending != nil && s.pending.wrapperDepth == s.wrapperDepth ||
		s.warning != nil && s.warning.wrapperDepth == s.wrapperDepth
	if !isQuoted && s.wrapperDepth < maxWrapperDepth && isJSON(text) && !strings.Contains(text, `"format_version":`) {
		messages := unwrapJSON(text)
		s.wrapperDepth++
		for _, message := range messages {
			for line := range strings.SplitSeq(strings.TrimSuffix(message, "\n"), "\n") {
				s.scanLines([]byte(line))
			}
		}
		s.wrapperDepth--
		isMetadata := s.pending != nil || s.warning != nil
		if len(messages) > 0 || isMetadata {
			return
		}
	}

	text = normalizeLine(text)
	if !s.scanHeredoc(text) {
		s.scanEngineLine(text, categories)
	}
}

// scanEngineLine processes a normalized line of the engine's output, with its prefixes.
func (s *scanner) scanEngineLine(text string, categories category) {
	if isProvisionerOutput(text) {
		return
	}
	if categories.includes(categoryProgress) && s.scanProgress(text) {
		s.endWarning()
		if s.pending != nil && !s.pending.isBoxed {
			s.finishPendingError()
		}
		// Standard error may follow on the same line, and a copied log may have lost its line breaks.
		if categories.includes(categorySuccess) {
			s.scanSummary(text)
		}
		if categories.includes(categoryError) && s.pending == nil {
			s.scanUnconfirmedHeading(text, line{})
		}
		return
	}
	if categories.includes(categoryProgress) && strings.Contains(text, "Only 'yes' will be accepted") {
		s.progress.isApplying = true
	}
	isSummary := categories.includes(categorySuccess) && s.scanSummary(text)
	if !isSummary && !isDebugLine(text) {
		s.trackWarning(text, categories)
	}
	if categories.includes(categoryFailure) {
		s.scanFailure(text)
	}
	switch {
	case isDebugLine(text):
		if categories.includes(categoryError) {
			s.scanDebugLine(text)
		}
	case categories.includes(categoryError) || s.pending != nil:
		s.scanDiagnosticLine(text)
	}
}

func (s *scanner) addError(logError Error) {
	if len(s.log.Errors) == maxErrors {
		s.log.OmittedCount++
		return
	}
	logError.Address = s.progress.qualifyAddress(logError.Address)
	logError = redactError(logError)
	if !s.seen[logError] {
		s.seen[logError] = true
		s.log.Errors = append(s.log.Errors, logError)
		s.log.IsTofu = s.log.IsTofu || mentionsOpenTofu(logError.Message)
	}
}

func redactError(logError Error) Error {
	logError.Address = redact.String(logError.Address)
	logError.Message = redact.String(logError.Message)
	logError.Excerpt = redact.String(logError.Excerpt)
	return logError
}
