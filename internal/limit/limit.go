// Package limit prevents any input from exhausting the stack, memory or time of a run.
// HCL, cty and the YAML decoder enforce no limits themselves.
package limit

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
)

// The limits on source text and values.
const (
	MaxBrackets  = 1000
	MaxOperators = 10_000
	MaxTokens    = 5_000_000
	MaxLines     = 50_000
	MaxDigits    = 10_000
	MaxValueSize = 128 << 20
)

// ExceededError names the limit that an input exceeds. It never quotes the input. The empty string means no error.
type ExceededError string

func (e ExceededError) Error() string { return string(e) }

// The error for each limit.
var (
	ErrBrackets   = newExceededError("brackets nest more than %d deep", MaxBrackets)
	ErrOperators  = newExceededError("an expression has a chain of more than %d operators", MaxOperators)
	ErrTokens     = newExceededError("a block or a document has more than %d tokens", MaxTokens)
	ErrLines      = newExceededError("a string has more than %d consecutive lines and escapes", MaxLines)
	ErrDigits     = newExceededError("a number has more than %d digits", MaxDigits)
	ErrValueSize  = newExceededError("a value grows larger than %d MiB", MaxValueSize>>20)
	ErrValueDepth = newExceededError("a value nests more than %d deep", MaxBrackets)
)

func newExceededError(format string, maximum int) ExceededError {
	return ExceededError(fmt.Sprintf(format, maximum))
}

// AsDiagnostics returns one error diagnostic at subject, with e as its Extra.
func (e ExceededError) AsDiagnostics(subject hcl.Range) hcl.Diagnostics {
	return hcl.Diagnostics{{Severity: hcl.DiagError, Summary: string(e), Subject: &subject, Extra: e}}
}

// FindError returns the ExceededError from which AsDiagnostics created diags, if any.
func FindError(diags hcl.Diagnostics) (e ExceededError, found bool) {
	if len(diags) > 0 {
		e, found = diags[0].Extra.(ExceededError)
	}
	return e, found
}
