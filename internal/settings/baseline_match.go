package settings

import (
	"strings"
	"unicode/utf8"

	"willapply/internal/redact"
	"willapply/internal/source"
)

// currentEntry is the entry for a finding of this run.
type currentEntry struct {
	entry
	// unredactedSource is for comparison only, and is never written.
	unredactedSource string
}

// matchEntries pairs current with stored entries, one to one, and reports which entries of each are matched.
// Closer matches take precedence, so that of two findings at one location the new one stays unmatched.
func matchEntries(current []currentEntry, stored []entry) (isCurrentMatched, isStoredMatched []bool) {
	m := matcher{current, stored, make([]bool, len(current)), make([]bool, len(stored))}
	acceptAll := func(currentEntry, entry) bool { return true }
	m.matchByKey(func(e entry) entry { return e }, acceptAll)
	m.matchByKey(func(e entry) entry { return entry{fingerprint: e.fingerprint} }, acceptAll)
	m.matchByKey(omitRedactable, differsOnlyInRedaction)
	return m.isCurrentMatched, m.isStoredMatched
}

type matcher struct {
	current                           []currentEntry
	stored                            []entry
	isCurrentMatched, isStoredMatched []bool
}

// matchByKey pairs the unmatched entries that have equal keys and for which isMatch returns true.
func (m matcher) matchByKey(computeKey func(entry) entry, isMatch func(currentEntry, entry) bool) {
	candidates := map[entry][]int{}
	for i, stored := range m.stored {
		if !m.isStoredMatched[i] {
			key := computeKey(stored)
			candidates[key] = append(candidates[key], i)
		}
	}
	for i, current := range m.current {
		if m.isCurrentMatched[i] {
			continue
		}
		key := computeKey(current.entry)
		indexes := candidates[key]
		for position, index := range indexes {
			if isMatch(current, m.stored[index]) {
				m.isCurrentMatched[i] = true
				m.isStoredMatched[index] = true
				indexes[position] = indexes[0]
				candidates[key] = indexes[1:]
				break
			}
		}
	}
}

// omitRedactable returns e without the text that redaction can change.
func omitRedactable(e entry) entry {
	e.Address, _, _ = strings.Cut(e.Address, `["`)
	e.Source = ""
	e.Summary = ""
	return e
}

// differsOnlyInRedaction reports whether stored describes the same finding as current, but was written when more
// or less of its text was redacted.
func differsOnlyInRedaction(current currentEntry, stored entry) bool {
	isTruncated := utf8.RuneCountInString(stored.Source) == source.MaxCompactLength
	return matchesRedacted(current.Address, stored.Address, false) &&
		(stored.Source == current.Source || matchesRedacted(stored.Source, current.unredactedSource, isTruncated))
}

// matchesRedacted reports whether redacted can result from text: each placeholder matches any substring.
// If isTruncated is set, redacted may be the result for a prefix of text.
func matchesRedacted(redacted, text string, isTruncated bool) bool {
	parts := strings.Split(redacted, redact.Placeholder)
	last := len(parts) - 1
	if start := strings.LastIndexByte(parts[last], '('); isTruncated && start >= 0 {
		if strings.HasPrefix(redact.Placeholder, parts[last][start:]) { // the placeholder itself is truncated
			parts[last] = parts[last][:start]
		}
	}
	rest, found := strings.CutPrefix(text, parts[0])
	if !found || last == 0 {
		return found && (isTruncated || rest == "")
	}
	for _, part := range parts[1:last] {
		_, rest, found = strings.Cut(rest, part)
		if !found {
			return false
		}
	}
	return strings.HasSuffix(rest, parts[last]) || isTruncated && strings.Contains(rest, parts[last])
}

// redactEntry redacts an entry that an earlier version may have written.
func redactEntry(e entry) entry {
	if utf8.RuneCountInString(e.Source) < source.MaxCompactLength {
		e.Source = redact.String(e.Source)
	} else if redacted := redact.String(e.Source); redacted != e.Source {
		e.Source = redacted + redact.Placeholder // the placeholder matches the truncated rest
	}
	e.Address = redact.String(e.Address)
	e.Summary = redact.String(e.Summary)
	return e
}
