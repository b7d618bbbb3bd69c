package eval

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/diag"
)

// memoCell is the type-independent state of a memoized value.
type memoCell struct {
	state      memoState
	problems   []Problem
	dependents []*memoCell // recorded only with Options.Incremental
}

type memoState uint8

const (
	statePending memoState = iota
	stateComputing
	stateComputed
)

// invalidate resets c and its transitive dependents.
func (c *memoCell) invalidate() {
	dependents := c.dependents
	*c = memoCell{}
	for _, dependent := range dependents {
		dependent.invalidate()
	}
}

// addDependent records that dependent reads c. To take constant time, it checks only recent entries for duplicates.
func (c *memoCell) addDependent(dependent *memoCell) {
	const recentCount = 4
	recent := c.dependents[max(len(c.dependents)-recentCount, 0):]
	if !slices.Contains(recent, dependent) {
		c.dependents = append(c.dependents, dependent)
	}
}

// memo is a value that is computed at most once until it is invalidated.
type memo[T any] struct {
	memoCell
	value T
}

// getOrCompute returns the memoized result of compute. It returns fallback if compute panics, or if the value depends
// on itself, which cycle detection reports separately.
func (m *memo[T]) getOrCompute(ev *Evaluator, sourceRange hcl.Range, fallback T, compute func() T) T {
	if ev.Incremental && ev.currentCell != nil {
		m.addDependent(ev.currentCell)
	}
	if m.state == statePending {
		m.value = fallback
		m.state = stateComputing
		m.computeValue(ev, sourceRange, compute)
	}
	return m.value
}

// computeValue stores the result of compute, and converts a panic to an internal problem at sourceRange.
func (m *memo[T]) computeValue(ev *Evaluator, sourceRange hcl.Range, compute func() T) {
	outerCell := ev.currentCell
	ev.currentCell = &m.memoCell
	defer func() {
		ev.currentCell = outerCell
		m.state = stateComputed
		// cty panics on some type combinations. Its message may contain a secret, so only the type is recorded.
		recovered := recover()
		if recovered != nil {
			finding := diag.Finding{Range: sourceRange, Summary: fmt.Sprintf("%T", recovered)}
			m.problems = []Problem{{Finding: finding, IsInternal: true}}
		}
	}()
	m.value = compute()
}

// WatchReads calls read and returns a function that reports whether SetInput has since invalidated any value that
// read accessed.
func (ev *Evaluator) WatchReads(read func()) (hasChanged func() bool) {
	watcher := &memoCell{state: stateComputed}
	outerCell := ev.currentCell
	ev.currentCell = watcher
	defer func() { ev.currentCell = outerCell }()
	read()
	return func() bool { return watcher.state == statePending }
}

// getOrCreate returns the entry for key, and calls create if it is absent. It allocates the map on first use.
func getOrCreate[K comparable, V any](entries *map[K]*V, key K, create func() *V) *V {
	entry := (*entries)[key]
	if entry == nil {
		if *entries == nil {
			*entries = map[K]*V{}
		}
		entry = create()
		(*entries)[key] = entry
	}
	return entry
}

func newZero[V any]() *V { return new(V) }
