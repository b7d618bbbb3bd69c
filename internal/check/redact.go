package check

import (
	"slices"

	"willapply/internal/diag"
	"willapply/internal/redact"
)

// redactMessages redacts every message of r, including those that quote a library, a provider or an API.
// Edits are not messages: they keep their text, and are applied but never printed.
func (r *Result) redactMessages(redactor redact.Redactor) {
	for i := range r.Findings {
		finding := &r.Findings[i]
		redactFields(redactor, &finding.Summary, &finding.Detail, &finding.Remedy, &finding.Label)
		redactFields(redactor, &finding.Condition, &finding.Input)
		finding.Address = redact.InstanceKeys(finding.Address, redactor.String)
		finding.Trace = redactNotes(redactor, finding.Trace)
		finding.Cycle = slices.Clone(finding.Cycle)
		for j := range finding.Cycle {
			edge := &finding.Cycle[j]
			edge.From = redact.InstanceKeys(edge.From, redactor.String)
			edge.To = redact.InstanceKeys(edge.To, redactor.String)
			edge.Reason = redactor.String(edge.Reason)
		}
	}
	for i := range r.Unchecked {
		unchecked := &r.Unchecked[i]
		redactFields(redactor, &unchecked.What, &unchecked.Why, &unchecked.Remedy)
	}
}

func (e *ValueExplanation) redactMessages(redactor redact.Redactor) {
	redactFields(redactor, &e.Address, &e.Value, &e.Label)
	e.Trace = redactNotes(redactor, e.Trace)
}

func redactFields(redactor redact.Redactor, fields ...*string) {
	for _, field := range fields {
		*field = redactor.String(*field)
	}
}

func redactNotes(redactor redact.Redactor, notes []diag.Note) []diag.Note {
	notes = slices.Clone(notes)
	for i := range notes {
		notes[i].Text = redactor.String(notes[i].Text)
	}
	return notes
}
