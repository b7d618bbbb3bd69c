package report

import (
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"willapply/internal/source"
	"willapply/internal/textfmt"
)

// escapePatch returns a patch that has the effect of the unified diff patch and contains no workflow command.
// patch makes change to the file name.
func escapePatch(patch, name string, change source.Change) string {
	var rewritten strings.Builder
	for line := range strings.Lines(patch) {
		content, isContext := strings.CutPrefix(line, " ")
		if isContext && !isSafeInLog(line) {
			// Removing and adding a context line keeps the line counts, and "::" no longer starts the line.
			line = "-" + content + "+" + content
		}
		rewritten.WriteString(line)
	}
	if isSafeInLog(rewritten.String()) {
		return rewritten.String()
	}

	// A unified diff has no escape syntax, so it becomes a comment on a binary patch.
	var result strings.Builder
	result.WriteString("# This diff has a CI workflow command or a control character, so a binary patch follows.\n")
	result.WriteString("# Apply it with git apply. Below the top of a repository, add --directory=PATH_FROM_TOP.\n")
	for line := range strings.Lines(escapeText(patch)) {
		result.WriteString("# " + line)
	}
	return result.String() + formatBinaryPatch(name, change)
}

// isSafeInLog reports whether text needs no escaping. Invalid UTF-8 is safe.
func isSafeInLog(text string) bool {
	text = strings.ToValidUTF8(text, "?")
	return !strings.Contains(text, "\x1b") && textfmt.EscapeWorkflowCommands(text) == text
}

// formatBinaryPatch returns a git binary patch that replaces the whole file.
func formatBinaryPatch(name string, change source.Change) string {
	var compressed bytes.Buffer
	compressor := zlib.NewWriter(&compressed)
	_, _ = compressor.Write(change.New) // writing to a bytes.Buffer cannot fail
	_ = compressor.Close()

	var patch strings.Builder
	fmt.Fprintf(&patch, "diff --git %s %s\n", quoteGitPath("a/"+name), quoteGitPath("b/"+name))
	fmt.Fprintf(&patch, "index %x..%x\n", hashBlob(change.Old), hashBlob(change.New))
	fmt.Fprintf(&patch, "GIT binary patch\nliteral %d\n", len(change.New))
	const maxLineBytes = 24 // git accepts up to 52, and encodes the counts 1 to 26 as 'A' to 'Z'
	for chunk := range slices.Chunk(compressed.Bytes(), maxLineBytes) {
		fmt.Fprintf(&patch, "%c%s\n", 'A'+len(chunk)-1, encodeBase85(chunk))
	}
	return patch.String() + "\n"
}

// quoteGitPath quotes path as a C string, with an octal escape for each byte that is not alphanumeric or one of "./_-".
func quoteGitPath(path string) string {
	var quoted strings.Builder
	for _, character := range []byte(path) {
		if strings.IndexByte(alphanumerics+"./_-", character) >= 0 {
			quoted.WriteByte(character)
		} else {
			fmt.Fprintf(&quoted, `\%03o`, character)
		}
	}
	return `"` + quoted.String() + `"`
}

func hashBlob(content []byte) [sha1.Size]byte {
	return sha1.Sum(slices.Concat([]byte("blob "+strconv.Itoa(len(content))+"\x00"), content))
}

const alphanumerics = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

// encodeBase85 uses git's alphabet, which has neither '[' nor ':'.
func encodeBase85(data []byte) []byte {
	const alphabet = alphanumerics + "!#$%&()*+-;<=>?@^_`{|}~"
	var encoded []byte
	for chunk := range slices.Chunk(data, 4) {
		var padded [4]byte
		copy(padded[:], chunk)
		value := binary.BigEndian.Uint32(padded[:])
		for divisor := uint32(85 * 85 * 85 * 85); divisor > 0; divisor /= 85 {
			encoded = append(encoded, alphabet[value/divisor%85])
		}
	}
	return encoded
}
