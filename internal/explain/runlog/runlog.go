// Package runlog extracts errors from engine output, including output reformatted by terminals, wrappers and CI
// systems.
package runlog

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
)

// Log is the result of reading a run's output.
type Log struct {
	// Errors are the distinct errors, and OmittedCount is the number of errors beyond maxErrors.
	Errors       []Error
	OmittedCount int

	// The next four fields are weaker evidence of a failure, and are set only if Errors is empty.

	// Unconfirmed are errors that have an unknown prefix, have no heading or occur in the debug log, and that are not
	// followed by a success summary.
	Unconfirmed []Error
	// Fragment is the content of a short log that has neither an error heading nor a success summary, and may therefore
	// be part of an error message.
	Fragment *Error
	// Failure is the first line that reports a crash, an interrupt or a non-zero exit status.
	Failure *Error
	// Incomplete describes a plan or an apply that starts but does not complete in the log.
	Incomplete *Error

	// CreatedAddresses are the addresses whose creation completed. Removed are the addresses that a plan deletes without
	// replacement.
	CreatedAddresses, Removed []string
	// IsTofu is set if the log mentions OpenTofu.
	IsTofu bool
}

// Error is one error of the engine or a provider. Recognizable secrets in it are redacted.
type Error struct {
	// Address includes the module path and instance key if the log provides them. It may be empty.
	Address string
	Message string
	// File and Line are the source location of the diagnostic. Excerpt contains its source lines and expression values.
	File    string
	Line    int
	Excerpt string
}

const (
	maxFragmentLength = 16 << 10
	maxErrors         = 1000
)

// Errors that Read returns for input that is not a log.
var (
	ErrEmpty  = errors.New("the log is empty; the engine writes its errors to standard error, so a pipe needs 2>&1")
	ErrBinary = errors.New("the log is not text; decompress a compressed log first")
)

// Read parses the log in r until EOF, in linear time. It returns ErrEmpty for blank input and ErrBinary for binary
// input.
func Read(r io.Reader) (*Log, error) {
	var decoder lineDecoder
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 256<<10), maxLineLength)
	lines.Split(decoder.splitLine)

	s := newScanner()
	var head []byte
	isBlank := true
	for lines.Scan() {
		line := lines.Bytes()
		// After the first line, a NUL may be a provisioner's output.
		if head == nil && (decoder.hasNUL || decoder.order != nil && bytes.ContainsFunc(line, isBinary)) {
			return nil, ErrBinary
		}
		head = append(head, line[:min(len(line), maxFragmentLength-len(head))]...)
		isBlank = isBlank && len(bytes.TrimSpace(line)) == 0
		s.scanLines(line)
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	if isBlank {
		return nil, ErrEmpty
	}

	s.finishLog()
	s.log.CreatedAddresses = slices.Compact(slices.Sorted(slices.Values(s.log.CreatedAddresses)))
	s.log.IsTofu = s.log.IsTofu || mentionsOpenTofu(string(head))
	if len(s.log.Errors) == 0 && len(head) < maxFragmentLength && !s.hasSummary {
		s.log.Fragment = parseFragment(string(head))
	}
	return &s.log, nil
}

// isBinary reports whether character is a control character that terminal output does not contain.
func isBinary(character rune) bool { return character < '\t' }
