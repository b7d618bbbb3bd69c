package source

import (
	"bytes"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/redact"
)

// Redact removes r, which contains a secret, from every excerpt.
func (f *Files) Redact(r hcl.Range) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.redacted[r.Filename] = f.redacted[r.Filename].insertSpan(span{r.Start.Byte, r.End.Byte})
}

// IsRedacted reports whether Redact was called for any part of r.
func (f *Files) IsRedacted(r hcl.Range) bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.redacted[r.Filename].overlapsSpan(span{r.Start.Byte, r.End.Byte})
}

// IsFullyRedacted reports whether Redact was called for all of r.
func (f *Files) IsFullyRedacted(r hcl.Range) bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.redacted[r.Filename].containsSpan(span{r.Start.Byte, r.End.Byte})
}

// OverlapsCredential reports whether the text of r's file identifies a part of r as a secret.
func (f *Files) OverlapsCredential(r hcl.Range) bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.findCredentials(r.Filename).overlapsSpan(span{r.Start.Byte, r.End.Byte})
}

// findCredentials returns the secrets that the text of the named file identifies. They include those in what is never
// evaluated: a backend, a block without instances and a file with a syntax error.
func (f *Files) findCredentials(name string) spans {
	found, isCached := f.credentials[name]
	if !isCached {
		for _, secret := range redact.FindSecrets(string(f.contents[name])) {
			found = append(found, span{secret.Start, secret.End})
		}
		f.credentials[name] = found
	}
	return found
}

// Excerpt is the line on which a range starts, in three parts.
type Excerpt struct{ Before, Inside, After string }

// Excerpt returns the first line of r, with secrets redacted.
func (f *Files) Excerpt(r hcl.Range) (Excerpt, bool) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	line, inside, ok := f.locateLine(r)
	if !ok {
		return Excerpt{}, false
	}
	// A secret has one placeholder, so the range grows to the ends of any that it splits.
	splitsSecret := func(offset int) bool {
		return offset > line.start && offset < line.end &&
			f.isSecretByte(r.Filename, offset-1) && f.isSecretByte(r.Filename, offset)
	}
	for splitsSecret(inside.start) {
		inside.start--
	}
	for splitsSecret(inside.end) {
		inside.end++
	}
	return Excerpt{
		Before: f.redactRange(r.Filename, line.start, inside.start),
		Inside: f.redactRange(r.Filename, inside.start, inside.end),
		After:  f.redactRange(r.Filename, inside.end, line.end),
	}, true
}

// locateLine returns the line on which r starts, and the part of r in it.
func (f *Files) locateLine(r hcl.Range) (line, inside span, ok bool) {
	text := f.contents[r.Filename]
	if r.Start.Line == 0 || r.Start.Byte > len(text) || text == nil {
		return span{}, span{}, false
	}
	rest, _, _ := bytes.Cut(text[r.Start.Byte:], []byte("\n"))
	line.start = bytes.LastIndexByte(text[:r.Start.Byte], '\n') + 1
	line.end = r.Start.Byte + len(bytes.TrimSuffix(rest, []byte("\r")))
	return line, span{r.Start.Byte, max(min(r.End.Byte, line.end), r.Start.Byte)}, true
}

// FormatSnippet returns the source of r on one short line, with secrets redacted.
func (f *Files) FormatSnippet(r hcl.Range) string {
	const maxLength = 60
	f.mutex.Lock()
	defer f.mutex.Unlock()
	end := min(r.End.Byte, len(f.contents[r.Filename]), r.Start.Byte+20*maxLength)
	text := []rune(strings.Join(strings.Fields(f.redactRange(r.Filename, r.Start.Byte, end)), " "))
	if len(text) > maxLength {
		return string(text[:maxLength-3]) + "..."
	}
	return string(text)
}

// MaxCompactLength is the number of characters at which FormatCompact truncates.
const MaxCompactLength = 80

// FormatCompact returns the start of r's first line without white space, and with secrets redacted.
func (f *Files) FormatCompact(r hcl.Range) string {
	excerpt, _ := f.Excerpt(r)
	text := []rune(strings.Join(strings.Fields(excerpt.Inside), ""))
	return string(text[:min(len(text), MaxCompactLength)])
}

// FormatCompactUnredacted is FormatCompact without redaction and truncation. Its result must not be printed.
func (f *Files) FormatCompactUnredacted(r hcl.Range) string {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	_, inside, _ := f.locateLine(r)
	return strings.Join(strings.Fields(string(f.contents[r.Filename][inside.start:inside.end])), "")
}

func (f *Files) isSecretByte(name string, offset int) bool {
	target := span{offset, offset + 1}
	return f.redacted[name].overlapsSpan(target) || f.findCredentials(name).overlapsSpan(target)
}

func (f *Files) redactRange(name string, start, end int) string {
	var result strings.Builder
	wasSecret := false
	for offset := start; offset < end; offset++ {
		isSecret := f.isSecretByte(name, offset)
		if !isSecret {
			result.WriteByte(f.contents[name][offset])
		} else if !wasSecret {
			result.WriteString(redact.Placeholder)
		}
		wasSecret = isSecret
	}
	return result.String()
}
