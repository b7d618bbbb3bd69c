package testutil

import (
	"bytes"
	"encoding/json"
)

// Diagnostic is an error or a warning in the engines' JSON output.
type Diagnostic struct {
	Severity, Summary, Detail string
	Range                     struct {
		Filename string
		Start    struct{ Line int }
	}
}

// Validate runs the engine's validate command and returns its errors.
func (w *Workspace) Validate() []Diagnostic {
	w.t.Helper()
	stdout, stderr, _ := w.TryRun("validate", "-json")
	var result struct{ Diagnostics []Diagnostic }
	if err := json.Unmarshal(stdout, &result); err != nil {
		w.t.Fatalf("validate: %v\n%s", err, stderr)
	}
	return filterErrors(result.Diagnostics)
}

// CollectErrors runs an engine command with -json and returns its errors.
func (w *Workspace) CollectErrors(command string, args ...string) []Diagnostic {
	stdout, stderr, ok := w.TryRun(append([]string{command, "-json"}, args...)...)
	var diagnostics []Diagnostic
	for line := range bytes.Lines(stdout) {
		var message struct{ Diagnostic *Diagnostic }
		if json.Unmarshal(line, &message) == nil && message.Diagnostic != nil {
			diagnostics = append(diagnostics, *message.Diagnostic)
		}
	}
	diagnostics = filterErrors(diagnostics)
	if !ok && len(diagnostics) == 0 {
		diagnostics = []Diagnostic{{Severity: "error", Summary: string(stderr)}}
	}
	return diagnostics
}

func filterErrors(diagnostics []Diagnostic) (errors []Diagnostic) {
	for _, diagnostic := range diagnostics {
		if diagnostic.Severity == "error" {
			errors = append(errors, diagnostic)
		}
	}
	return errors
}
