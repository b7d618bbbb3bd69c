package analysis

import (
	"slices"

	"willapply/internal/diag"
	"willapply/internal/eval"
	"willapply/internal/provenance"
)

// LocateAtOrigin moves finding to the origin of path and prepends the steps of path to its trace.
// The note use, unless empty, becomes the last note of the trace.
func LocateAtOrigin(finding diag.Finding, path provenance.Path, use diag.Note) diag.Finding {
	origin := path.Origin()
	finding.Range = origin.Range()
	switch {
	case origin.Role == provenance.External:
		finding.Label = path.FormatOrigin()
	case len(path.Steps) == 1:
		finding.Label = ""
	default:
		finding.Label = "the value comes from here"
	}
	finding.Trace = slices.Concat(path.BuildNotes(), finding.Trace)
	if use.Text != "" {
		finding.Trace = append(finding.Trace, use)
	}
	return finding
}

// NewUseNote returns the last note of a trace, which points to the argument that receives the value.
func NewUseNote(arg *eval.Arg) diag.Note {
	return diag.Note{Range: arg.Range(), Text: arg.Block.Instance.Address()}
}

// ExplainValue returns the notes that trace the value of expr from its origin.
func ExplainValue(expr eval.ScopedExpr) []diag.Note {
	path := provenance.TraceOrigin(expr)
	notes := path.BuildNotes()
	if path.Kind != provenance.Computed || !path.IsNamed() {
		return notes
	}
	// The finding is not located at the origin, so the origin needs a note before those of the steps.
	firstStepIndex := len(notes) - len(path.BuildStepNotes())
	return slices.Insert(notes, firstStepIndex, diag.Note{Range: path.Origin().Range(), Text: path.FormatOrigin()})
}
