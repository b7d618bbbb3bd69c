package infer

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
)

// generateMatches returns a short and a longer string that are likely to match the valid expression pattern.
func generateMatches(pattern string) []string {
	tree, _ := syntax.Parse(pattern, syntax.Perl)
	return []string{generateMatch(tree, 0), generateMatch(tree, len(plainName))}
}

// generateMatch returns a string for tree in which each repetition is as close to repeatCount as tree allows.
func generateMatch(tree *syntax.Regexp, repeatCount int) string {
	switch tree.Op {
	case syntax.OpLiteral:
		return string(tree.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "x"
	case syntax.OpCharClass:
		return selectCharacter(tree.Rune)
	case syntax.OpCapture, syntax.OpAlternate:
		return generateMatch(tree.Sub[0], repeatCount)
	case syntax.OpStar:
		return strings.Repeat(generateMatch(tree.Sub[0], 0), repeatCount)
	case syntax.OpPlus:
		return strings.Repeat(generateMatch(tree.Sub[0], 0), max(repeatCount, 1))
	case syntax.OpRepeat:
		count := max(repeatCount, tree.Min)
		if tree.Max >= 0 {
			count = min(count, tree.Max)
		}
		return strings.Repeat(generateMatch(tree.Sub[0], 0), count)
	case syntax.OpConcat:
		var joined strings.Builder
		for _, operand := range tree.Sub {
			joined.WriteString(generateMatch(operand, repeatCount))
		}
		return joined.String()
	}
	return ""
}

// selectCharacter returns a member of the character class whose inclusive ranges are the pairs in bounds.
func selectCharacter(bounds []rune) string {
	for _, preferred := range "xa1A" {
		for pair := range slices.Chunk(bounds, 2) {
			if pair[0] <= preferred && preferred <= pair[1] {
				return string(preferred)
			}
		}
	}
	if index := slices.IndexFunc(bounds, unicode.IsPrint); index >= 0 {
		return string(bounds[index])
	}
	return ""
}
