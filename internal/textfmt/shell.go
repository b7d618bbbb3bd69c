package textfmt

import (
	"runtime"
	"strings"
)

// shellMetacharacters need quoting in both POSIX shells and PowerShell.
const shellMetacharacters = " \t\n\"'$`&|;<>()*?[]#~!{}"

// QuoteShellWord quotes word if necessary, for PowerShell on Windows and for a POSIX shell elsewhere.
func QuoteShellWord(word string) string {
	if runtime.GOOS == "windows" {
		return quoteForPowerShell(word)
	}
	return quoteForPOSIX(word)
}

// QuoteShellCommand returns a command line with the arguments words.
func QuoteShellCommand(words ...string) string {
	quoted := make([]string, len(words))
	for index, word := range words {
		quoted[index] = QuoteShellWord(word)
	}
	return strings.Join(quoted, " ")
}

func quoteForPOSIX(word string) string {
	if strings.ContainsAny(word, shellMetacharacters+`\`) {
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return word
}

func quoteForPowerShell(word string) string {
	// PowerShell splits an unquoted flag at a dot.
	isFlagWithDot := strings.HasPrefix(word, "-") && strings.Contains(word, ".")
	if strings.ContainsAny(word, shellMetacharacters+",") || strings.HasPrefix(word, "@") || isFlagWithDot {
		return "'" + strings.ReplaceAll(word, "'", "''") + "'"
	}
	return word
}
