package gke

import (
	"slices"
	"strings"

	"willapply/internal/analysis/query"
)

// memberState is a position in the suffix [NAMESPACE/NAME] of a Workload Identity member.
type memberState int

const (
	beforeBracket memberState = iota
	beforeNamespace
	inNamespace
	beforeName
	inName
	afterBracket
)

// mayBeWorkloadMember reports whether member can end in .svc.id.goog[NAMESPACE/NAME].
// Each query.StringWildcard in member matches any string, including brackets and the slash.
func mayBeWorkloadMember(member string) bool {
	_, suffix, _ := strings.Cut(member, workloadPoolSuffix)
	states := []memberState{beforeBracket}
	for _, char := range suffix {
		var nextStates []memberState
		if string(char) == query.StringWildcard {
			// Each state is reachable from every earlier state.
			for state := slices.Min(states); state <= afterBracket; state++ {
				nextStates = append(nextStates, state)
			}
		} else {
			for _, state := range states {
				if nextState, ok := state.consumeChar(char); ok {
					nextStates = append(nextStates, nextState)
				}
			}
		}
		if len(nextStates) == 0 {
			return false
		}
		states = nextStates
	}
	return slices.Contains(states, afterBracket)
}

// consumeChar returns the state after char, and false if char is invalid in state s.
func (s memberState) consumeChar(char rune) (memberState, bool) {
	isLabelChar := char == '-' || 'a' <= char && char <= 'z' || '0' <= char && char <= '9'
	switch {
	case s == beforeBracket && char == '[':
		return beforeNamespace, true
	case (s == beforeNamespace || s == inNamespace) && isLabelChar:
		return inNamespace, true
	case s == inNamespace && char == '/':
		return beforeName, true
	case (s == beforeName || s == inName) && (isLabelChar || char == '.'):
		return inName, true
	case s == inName && char == ']':
		return afterBracket, true
	}
	return s, false
}
