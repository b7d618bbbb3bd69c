// Package provenance traces a value to its origin. It walks the syntax backwards over the evaluator's memoized
// values, and tracks the path of the requested part of each value.
package provenance

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/eval"
)

// maxPathLength terminates the trace of a reference cycle.
const maxPathLength = 10_000

// Path is the data-flow path from a use of a value to its origin. All steps have the same value, except for type
// conversions.
type Path struct {
	Steps []Step
	Terminal
}

// Step is an expression that forwards the value unchanged, or the origin.
type Step struct {
	eval.ScopedExpr
	// Name is the local, variable, output or resource argument that the expression defines, or empty.
	Name string
	Role Role
	// Owner is the instance whose argument this step is, if the previous step references the argument as an attribute.
	Owner *eval.Instance
	// Key is the index or lookup key that selects the next step, and Condition is the condition that selects it.
	// Their Expr is nil if they do not apply.
	Key, Condition eval.ScopedExpr
	// MissedLookup is the map in which lookup() did not find Key.
	MissedLookup eval.ScopedExpr
}

// Role is the kind of definition of a named step.
type Role uint8

// The roles of a named step.
const (
	Definition Role = iota // a local, an output or a resource argument
	Argument               // a variable's value in a module block or a variable file
	Default                // the default of a variable or of an optional attribute
	External               // a variable's value in a flag or an environment variable
)

// Terminal describes the origin at which a path ends.
type Terminal struct {
	Kind OriginKind
	// Inputs are the operands of a Computed value.
	Inputs []eval.ScopedExpr
	// RepetitionExpr is the count or for_each of a block, if the value is the collection of the block's instances.
	RepetitionExpr eval.ScopedExpr
	// Instance and Attribute identify a Provided value. Attribute is empty for the entire object.
	Instance  *eval.Instance
	Attribute eval.Path
	// Reason explains why an ImpureCall or KnownAtPlan value is unknown.
	Reason string
}

// OriginKind classifies the origin of a value.
type OriginKind uint8

// The kinds of origin.
const (
	Computed    OriginKind = iota // a constant, or computed from Inputs
	Provided                      // computed by a provider
	ImpureCall                    // returned by an impure function
	KnownAtPlan                   // unknown to the evaluator, but possibly known to a plan
)

func newComputedTerminal(inputs ...eval.ScopedExpr) Terminal { return Terminal{Inputs: inputs} }

func newKnownAtPlanTerminal(reason string) Terminal {
	return Terminal{Kind: KnownAtPlan, Reason: reason}
}

// Origin returns the last step.
func (p Path) Origin() Step { return p.Steps[len(p.Steps)-1] }

// Value returns the value of the first step.
func (p Path) Value() cty.Value { return p.Steps[0].Value() }

// TraceOrigin follows expr backwards through every expression that forwards its value unchanged.
func TraceOrigin(expr eval.ScopedExpr) Path { return tracePath(expr, false) }

// TraceBounded is TraceOrigin for callers that trace many values. The path ends with KnownAtPlan at a step that
// requires a linear search of a large collection.
func TraceBounded(expr eval.ScopedExpr) Path { return tracePath(expr, true) }

func tracePath(expr eval.ScopedExpr, isBounded bool) Path {
	var steps []Step
	step := Step{ScopedExpr: expr}
	for len(steps) < maxPathLength {
		if isBounded && step.requiresSearch() && eval.IsLarge(step.Scope.Eval(step.Expr)) {
			return Path{append(steps, step), newKnownAtPlanTerminal("the value is an element of a large collection")}
		}
		step.Path = adaptPath(step.ScopedExpr)
		next, terminal := traceStep(&step)
		steps = append(steps, step)
		if next.Expr == nil {
			return Path{steps, terminal}
		}
		step = next
	}
	return Path{steps, newKnownAtPlanTerminal("the value depends on itself")}
}

// requiresSearch reports whether finding the next step visits all elements of the value of s.Expr.
func (s Step) requiresSearch() bool {
	return len(s.Path) > 0 && (s.Path[0].IsSetMember || !s.isReference())
}

// ExtendThrough returns p followed by the trace of input, which is usually one of p.Inputs.
func (p Path) ExtendThrough(input eval.ScopedExpr) Path {
	suffix := TraceOrigin(input)
	return Path{slices.Concat(p.Steps, suffix.Steps), suffix.Terminal}
}

// ListOwners returns the instances that have the value of expr as an argument or attribute, nearest first.
func ListOwners(expr eval.ScopedExpr) (owners []*eval.Instance) {
	path := TraceBounded(expr)
	for _, step := range path.Steps {
		if step.Owner != nil {
			owners = append(owners, step.Owner)
		}
	}
	if path.Instance != nil {
		owners = append(owners, path.Instance)
	}
	return owners
}
