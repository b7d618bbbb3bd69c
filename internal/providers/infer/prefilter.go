package infer

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

// prefilteredRegexp is a regular expression with a substring test that rules out most texts.
// Without that test, matching the providers' messages takes most of the time of inference.
type prefilteredRegexp struct {
	*regexp.Regexp
	// literals are in lower case. Every match contains one of them, ignoring case.
	literals []string
}

// compilePrefiltered is like regexp.MustCompile.
func compilePrefiltered(expression string) prefilteredRegexp {
	compiled := regexp.MustCompile(expression)
	tree, _ := syntax.Parse(expression, syntax.Perl) // cannot fail: the expression compiled
	return prefilteredRegexp{Regexp: compiled, literals: listRequiredLiterals(tree)}
}

// findSubmatch is like FindStringSubmatch. lowercaseText must be text in lower case.
func (r prefilteredRegexp) findSubmatch(text, lowercaseText string) []string {
	if !containsAny(lowercaseText, r.literals...) {
		return nil
	}
	return r.FindStringSubmatch(text)
}

// listRequiredLiterals returns lowercase strings of which every match of tree contains at least one.
func listRequiredLiterals(tree *syntax.Regexp) []string {
	literals := []string{""}
	switch tree.Op {
	case syntax.OpLiteral:
		return []string{strings.ToLower(string(tree.Rune))}
	case syntax.OpAlternate:
		literals = nil
		for _, operand := range tree.Sub {
			literals = append(literals, listRequiredLiterals(operand)...)
		}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		for _, operand := range tree.Sub {
			if candidates := listRequiredLiterals(operand); getMinLength(candidates) > getMinLength(literals) {
				literals = candidates
			}
		}
	}
	return literals
}

func getMinLength(texts []string) int {
	return len(slices.MinFunc(texts, func(a, b string) int { return len(a) - len(b) }))
}

func containsAny(text string, substrings ...string) bool {
	return slices.ContainsFunc(substrings, func(substring string) bool { return strings.Contains(text, substring) })
}
