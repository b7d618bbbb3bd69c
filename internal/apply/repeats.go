package apply

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/change"
	"willapply/internal/eval"
	"willapply/internal/eval/funcs"
	"willapply/internal/graph"
	"willapply/internal/hclexpr"
	"willapply/internal/plan"
	"willapply/internal/provenance"
	"willapply/internal/schema"
)

// repeat is a change that every plan contains, such as the replacement that a timestamp() trigger causes.
// Once a stage has made it, later stages exclude it with -target. If the remaining changes depend on the object,
// targeting cannot exclude it: the final stage then makes the change a second time, and the schedule lists it.
type repeat struct {
	action
	block  string
	reason string
}

// findActualRepeats returns the actions of the full plan on objects that an applied stage has written.
func (s *search) findActualRepeats() (actionSet, []repeat) {
	actions := maps.Clone(s.full.actions)
	maps.DeleteFunc(actions, func(a action, _ *plan.Change) bool { return !s.approval.isRepeat(a) })
	var repeats []repeat
	for _, a := range actions.listSorted() {
		block := actions[a].BlockAddress()
		repeats = append(repeats, repeat{action: a, block: block, reason: "because every plan changes it"})
	}
	return actions, repeats
}

// predictRepeats returns the changes of candidate that the next plan would contain again:
// those of objects with a volatile argument, and possibly those of their dependents.
func (s *search) predictRepeats(candidate *stage) []repeat {
	var repeats []repeat
	var stable []*change.Change
	for _, c := range s.remaining {
		written := candidate.actions.findWrite(c.String())
		if written == nil || c.Instance == nil || candidate.isFinal {
			continue
		}
		if predicted, ok := predictRepeat(c, written); ok {
			repeats = append(repeats, predicted)
		} else {
			stable = append(stable, c)
		}
	}
	if len(repeats) == 0 {
		return nil
	}
	volatile := repeats
	for _, c := range stable {
		if cause, ok := s.findRepeatedDependency(c.BlockAddress(), volatile); ok {
			a := action{verbReplace, c.String()}
			if c.Action == change.Update {
				a.verb = verbUpdate
			}
			reason := "if it uses a value of " + cause.address
			repeats = append(repeats, repeat{action: a, block: c.BlockAddress(), reason: reason})
		}
	}
	return repeats
}

// predictRepeat returns the repeat of c, whose first write is written, if an argument of c is volatile.
func predictRepeat(c *change.Change, written *plan.Change) (predicted repeat, ok bool) {
	c.Instance.Walk(func(block *eval.Block) {
		for _, arg := range block.ListArgs() {
			function := findVolatileFunction(arg)
			if function == "" || predicted.verb == verbReplace {
				continue
			}
			reason := fmt.Sprintf("because %s depends on %s()", arg.Key(), function)
			predicted = repeat{action: action{verbUpdate, c.String()}, block: c.BlockAddress(), reason: reason}
			field := block.Fields.Get(arg.Name)
			if slices.Contains(written.ReplacePaths, arg.Key()) || field != nil && field.Is(schema.ForcesNew) {
				predicted.verb = verbReplace
			}
		}
	})
	return predicted, predicted.verb != ""
}

// hasReplacedVolatileObject reports whether the run has written an object that every plan replaces.
func (r *run) hasReplacedVolatileObject() bool {
	return slices.ContainsFunc(r.initial.ListChanges(), func(c *change.Change) bool {
		written := r.approval.performed.findWrite(c.String())
		if written == nil || c.Instance == nil {
			return false
		}
		predicted, _ := predictRepeat(c, written)
		return predicted.verb == verbReplace
	})
}

// findVolatileFunction returns the name of a function that gives arg a new value in every plan, or "".
func findVolatileFunction(arg *eval.Arg) string {
	if arg.RawValue.IsWhollyKnown() || arg.Block.Instance.IgnoresKey(arg.Key()) {
		return ""
	}
	causes, _ := provenance.FindCauses(arg.ScopedExpr)
	for _, cause := range causes {
		call, ok := cause.Origin().Expr.(*hclsyntax.FunctionCallExpr)
		if ok && funcs.IsImpure(hclexpr.GetFunctionName(call)) {
			return hclexpr.GetFunctionName(call)
		}
	}
	return ""
}

// findRepeatedDependency returns one of repeats on which the resource block depends.
func (s *search) findRepeatedDependency(block string, repeats []repeat) (repeat, bool) {
	dependencies := s.result.BlockGraph().ListDependencies(block)
	for _, r := range repeats {
		if slices.Contains(dependencies, r.block) {
			return r, true
		}
	}
	return repeat{}, false
}

// includesRepeat reports whether targeting actions would include a repeat as a dependency.
func (s *search) includesRepeat(actions actionSet) bool {
	if len(s.repeats) == 0 {
		return false
	}
	isChecked := map[string]bool{}
	for _, planned := range actions {
		if isChecked[planned.BlockAddress()] {
			continue
		}
		isChecked[planned.BlockAddress()] = true
		if _, ok := s.findRepeatedDependency(planned.BlockAddress(), s.repeats); ok {
			return true
		}
	}
	return false
}

// describeRepeatedCycle returns a description if the repeats bring a cycle back into the final stage, and otherwise "".
func (s *search) describeRepeatedCycle() string {
	changes := slices.Clone(s.remaining)
	for index, c := range changes {
		if slices.ContainsFunc(s.repeats, func(r repeat) bool { return r.action == action{verbReplace, c.String()} }) {
			changes[index] = new(*c)
			changes[index].Action = change.Replace
		}
	}
	if certainty, _ := s.detectCycle(changes, s.Destroy); len(s.repeats) == 0 || certainty == graph.Never {
		return ""
	}
	return "a repeated replacement can cause the dependency cycle again"
}

// listStagesWithoutRepeats returns the stages that perform exactly pending, which must not depend on a repeat.
// A targeted plan leaves output values stale, so a refresh-only stage follows it.
// It returns nil if they cannot be planned.
func (s *search) listStagesWithoutRepeats(ctx context.Context, pending actionSet) []*stage {
	final := &stage{title: "Update the output values", mode: refreshOnlyMode, isFinal: true, actions: actionSet{}}
	if len(pending) == 0 {
		if s.stages == nil && s.planStage(ctx, final, io.Discard, io.Discard) != nil {
			return nil
		}
		return []*stage{final}
	}

	targeted := &stage{
		title:            finalTitle,
		targets:          addTargets(nil, pending),
		replaceAddresses: s.listReplacements(pending, s.listPerformedActions()),
	}
	targeted = s.evaluateCandidate(ctx, targeted)
	if targeted == nil || len(pending.subtract(targeted.actions)) > 0 {
		return nil
	}
	return []*stage{targeted, final}
}
