package runlog

import (
	"slices"
	"strings"

	"willapply/internal/regexcache"
)

// The engine prints arbitrary text in two kinds of block: multi-line values and warnings.
const (
	heredocStartPattern = `<<-?EOT(?: # forces replacement)?"?$`
	heredocEndPattern   = `(?:^|[\s",])EOT(?:,| -> .*| # .*)?"?$`
	warningStartPattern = `\bWarning: |\bWarnings:$`

	maxHeredocLength = 16 << 20
)

// heredoc buffers a multi-line value. Its lines are discarded at the closing delimiter, and scanned as log output if
// the delimiter is missing.
type heredoc struct {
	lines  []string
	length int
}

// scanHeredoc reports whether text belongs to a multi-line value.
func (s *scanner) scanHeredoc(text string) bool {
	hasDelimiter := strings.Contains(text, "EOT")
	if hasDelimiter && matchesPattern(heredocStartPattern, text) {
		s.replayHeredoc()
		if s.pending != nil && s.pending.isOutsideEngineOutput() {
			s.finishPendingError()
		}
		if s.pending == nil && s.warning == nil { // otherwise text belongs to a source excerpt
			s.heredoc = &heredoc{}
		}
		return s.heredoc != nil
	}
	switch {
	case s.heredoc == nil:
		return false
	case hasDelimiter && matchesPattern(heredocEndPattern, text):
		s.heredoc = nil
		return true
	}
	s.heredoc.lines = append(s.heredoc.lines, text)
	s.heredoc.length += len(text) + 1
	if s.heredoc.length > maxHeredocLength {
		s.replayHeredoc()
	}
	return true
}

func (s *scanner) replayHeredoc() {
	if s.heredoc == nil {
		return
	}
	lines := s.heredoc.lines
	s.heredoc = nil
	for _, text := range lines {
		if categories := findCategories([]byte(text)); categories != 0 || s.isInBlock() {
			s.scanEngineLine(text, categories)
		}
	}
}

// warning is a warning whose end has not been read.
type warning struct {
	prefix                    string
	isBoxed                   bool
	lineCount, blankLineCount int
	wrapperDepth              int
}

// trackWarning starts and ends warnings.
func (s *scanner) trackWarning(text string, categories category) {
	if categories.includes(categoryBlock) {
		span := regexcache.MustCompile(warningStartPattern).FindStringIndex(text)
		if span != nil && !isInValue(text, span[0]) && !strings.Contains(text[:span[0]], "Error") {
			prefix, _, isBoxed := strings.Cut(text[:span[0]], "│")
			s.warning = &warning{prefix: truncatePrefix(prefix), isBoxed: isBoxed, wrapperDepth: s.wrapperDepth}
			return
		}
	}
	w := s.warning
	if w == nil {
		return
	}
	w.lineCount++
	w.blankLineCount++
	if rest, _ := cutSimilarPrefix(text, w.prefix); rest != "" {
		w.blankLineCount = 0
	}
	switch {
	case w.isBoxed && strings.Contains(text, "╵"):
		s.finishPendingError()
		s.unconfirmed = slices.DeleteFunc(s.unconfirmed, func(candidate unconfirmedError) bool {
			return candidate.kind == kindInWarning
		})
		s.endWarning()
	case w.isBoxed && w.blankLineCount == 0 && !strings.Contains(text, "│"),
		w.blankLineCount == 2, // the separator between diagnostics without a box
		w.lineCount > maxErrorLines,
		strings.Contains(text, "╷"):
		s.endWarning()
	}
}

func (s *scanner) endWarning() { s.warning = nil }
