package signature

import (
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
)

// getRequiredLiterals maps each pattern to lowercase substrings of which every match contains at least one. Searching
// for the substrings first avoids compiling most patterns.
var getRequiredLiterals = sync.OnceValue(func() map[string][]string {
	literalsByPattern := map[string][]string{}
	for _, table := range Tables {
		for _, signature := range table.Signatures {
			for _, pattern := range signature.Patterns {
				tree, _ := syntax.Parse(pattern, syntax.Perl) // the tests compile every pattern
				literalsByPattern[pattern] = extractRequiredLiterals(tree)
			}
		}
	}
	return literalsByPattern
})

// extractRequiredLiterals returns lowercase substrings of which every match of tree contains at least one. The result
// includes the empty string if tree can match without a literal.
func extractRequiredLiterals(tree *syntax.Regexp) []string {
	literals := []string{""}
	switch tree.Op {
	case syntax.OpLiteral:
		return []string{strings.ToLower(string(tree.Rune))}
	case syntax.OpCapture, syntax.OpPlus, syntax.OpConcat:
		for _, subexpression := range tree.Sub {
			candidates := extractRequiredLiterals(subexpression)
			if findMinLength(candidates) > findMinLength(literals) {
				literals = candidates
			}
		}
	case syntax.OpAlternate:
		literals = nil
		for _, subexpression := range tree.Sub {
			literals = append(literals, extractRequiredLiterals(subexpression)...)
		}
	}
	return literals
}

func findMinLength(literals []string) int {
	return len(slices.MinFunc(literals, func(a, b string) int { return len(a) - len(b) }))
}

// matchesPattern reports whether pattern matches message. pattern must be in the Patterns of a signature, and
// lowercaseMessage must equal strings.ToLower(message).
func matchesPattern(pattern, message, lowercaseMessage string) bool {
	hasLiteral := slices.ContainsFunc(getRequiredLiterals()[pattern], func(literal string) bool {
		return strings.Contains(lowercaseMessage, literal)
	})
	return hasLiteral && compileCaseInsensitive(pattern).MatchString(message)
}
