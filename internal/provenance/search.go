package provenance

import (
	"slices"

	"willapply/internal/config"
	"willapply/internal/eval"
)

const (
	// maxVisits limits the number of paths that the search for one value visits.
	maxVisits = 5000
	// maxSearchPathLength limits the memory of a search, which copies the path at each computed value.
	maxSearchPathLength = 1000
)

// sourceSearch is a depth-first search for the sources of values: the origins that have no input to follow.
// It does not visit a source again for a later value.
type sourceSearch struct {
	shouldFollow func(input eval.ScopedExpr) bool
	// shouldPrune, if not nil, selects the paths that are neither visited nor extended.
	shouldPrune func(Path) bool
	visited     map[originKey]bool
	visitCount  int
}

type originKey struct {
	expr  config.Expr
	scope *eval.Scope
	path  string
}

// visitSources calls visit with the path from expr to each of its sources. It returns false if visit returns false or
// a limit is reached.
func (s *sourceSearch) visitSources(expr eval.ScopedExpr, visit func(Path) bool) bool {
	return s.visitPathSources(TraceOrigin(expr), visit)
}

// visitPathSources is visitSources for an expression that has already been traced.
func (s *sourceSearch) visitPathSources(path Path, visit func(Path) bool) bool {
	s.visitCount = 0
	if s.visited == nil {
		s.visited = map[originKey]bool{}
	}
	isComplete := s.visitInputs(path, visit)
	if !isComplete {
		s.visited = nil
	}
	return isComplete
}

func (s *sourceSearch) visitInputs(path Path, visit func(Path) bool) bool {
	s.visitCount++
	if s.visitCount > maxVisits {
		return false
	}
	if s.shouldPrune != nil && s.shouldPrune(path) {
		return true
	}
	origin := path.Origin()
	key := originKey{origin.Expr, origin.Scope, origin.Path.String()}
	// All set members format as [*], so key does not distinguish them.
	if s.visited[key] && !slices.ContainsFunc(origin.Path, func(step eval.Step) bool { return step.IsSetMember }) {
		return true
	}
	s.visited[key] = true
	isSource := true
	for _, input := range path.Inputs {
		if !s.shouldFollow(input) {
			continue
		}
		isSource = false
		if len(path.Steps) > maxSearchPathLength || !s.visitInputs(path.ExtendThrough(input), visit) {
			return false
		}
	}
	return !isSource || visit(path)
}
