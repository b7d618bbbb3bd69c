package runlog

import (
	"encoding/binary"
	"strings"
	"sync"
)

// category is a bit set of the pattern groups that a line may match. A line without a category is skipped without
// running a regular expression.
type category uint8

const (
	categoryError category = 1 << iota
	categoryProgress
	categorySuccess
	categoryFailure
	categoryBlock // the start of a warning, or the delimiter of a heredoc
)

// keywords lists, for each category, substrings of at least four bytes of which a matching line contains one.
var keywords = map[category]string{
	categoryError: `Error:|Error |Errors:|[ERROR]|error(s)|: error |"error"|CRASH|Failed to`,
	categoryProgress: "ng...|ion complete|ions complete|Read complete|Refreshing state|" +
		"be destroyed|Plan to delete|Only 'yes'",
	categorySuccess: "complete!|No changes| to add|Success!|successful!|successfully initialized|Outputs:|" +
		"Saved the plan|plan was saved|You didn't",
	categoryFailure: "exit code|exit status|Exit code|Exit status|xited with|non-zero|panic: |crashed|fatal error|" +
		"Killed|signal: killed|Terminated|Interrupt |interrupts|" +
		"cancelled.|was canceled|Finished: |Failure!|" +
		"Job failed|Run failed|Planning failed|Operation failed|encountered a problem|errored after|" +
		"] Error |ERRO|level=error|error_count|Failed to execute",
	categoryBlock: "Warning:|Warnings:|<EOT|-EOT|u003cEOT",
}

type keyword struct {
	text     string
	category category
}

const hashBits = 12

func hashFourBytes(text []byte) uint32 {
	return binary.LittleEndian.Uint32(text) * 2654435761 >> (32 - hashBits)
}

// getKeywordIndex returns the keywords indexed by the hash of their first four bytes.
var getKeywordIndex = sync.OnceValue(func() *[1 << hashBits][]keyword {
	var index [1 << hashBits][]keyword
	for category, list := range keywords {
		for text := range strings.SplitSeq(list, "|") {
			hash := hashFourBytes([]byte(text))
			index[hash] = append(index[hash], keyword{text, category})
		}
	}
	return &index
})

// findCategories returns the categories of the keywords in line, in one pass.
func findCategories(line []byte) (categories category) {
	index := getKeywordIndex()
	for ; len(line) >= 4; line = line[1:] {
		for _, candidate := range index[hashFourBytes(line)] {
			if len(line) >= len(candidate.text) && string(line[:len(candidate.text)]) == candidate.text {
				categories |= candidate.category
			}
		}
	}
	return categories
}

func (t category) includes(other category) bool { return t&other != 0 }
