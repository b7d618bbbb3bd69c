package apply

import (
	"bytes"
	"context"
	"io"

	"willapply/internal/state"
	"willapply/internal/textfmt"
)

// verifyOutcome confirms that every approved action has been performed, after final has been applied.
func (r *run) verifyOutcome(ctx context.Context, final *stage) error {
	r.hasAppliedAllStages = true
	if len(r.approval.pending) > 0 {
		return r.stop("All stages were applied, but the engine no longer planned these approved actions:%s",
			formatActions(r.approval.pending.listSorted()))
	}
	if final.hasNoChanges() && len(r.approval.performed) == 0 {
		r.printStatus("There is nothing to do.")
		return nil
	}
	if description := r.inputs.describeChange(); description != "" {
		r.printStatus("All stages were applied. %s The result was therefore not verified.", description)
		return nil
	}
	if r.Destroy {
		return r.verifyWithState(ctx)
	}
	return r.verifyWithPlan(ctx)
}

// verifyWithPlan fails if a new plan still has a performed action that cannot recur by itself.
func (r *run) verifyWithPlan(ctx context.Context) error {
	var engineErrors bytes.Buffer
	verification := &stage{isFinal: true}
	err := r.planStage(ctx, verification, io.Discard, &engineErrors)
	if listCycleAddresses(err) != nil && r.hasReplacedVolatileObject() {
		r.printStatus("All stages were applied. A new plan has a dependency cycle again, " +
			"because an argument that changes in every run forces a replacement.")
		return nil
	}
	if err != nil {
		_, _ = engineErrors.WriteTo(r.Stderr)
		return r.stop("All stages were applied, but the plan that verifies the result failed.")
	}
	var ineffective, recurring []string
	for _, a := range verification.actions.listSorted() {
		planned := verification.actions[a]
		isUnfinishedReplacement := planned.Deposed != "" && r.approval.performed.contains(verbReplace, planned.String())
		isPerformed := r.approval.performed[a] != nil && a.verb != verbUpdate && a.verb != verbReplace
		if isPerformed || isUnfinishedReplacement {
			ineffective = append(ineffective, a.String())
		} else {
			recurring = append(recurring, a.String())
		}
	}
	switch {
	case len(ineffective) > 0:
		return r.stop("All stages were applied, but a new plan would still %s.", textfmt.FormatList(ineffective, "and"))
	case len(recurring) > 0:
		r.printStatus("All stages were applied. A new plan would %s: an argument changes in every run, "+
			"or the provider reads back a different value.", textfmt.FormatList(recurring, "and"))
	default:
		r.printStatus("Done. A new plan has no changes.")
	}
	return nil
}

// verifyWithState verifies a destroy. A new plan could fail, because a provider may need a destroyed object.
func (r *run) verifyWithState(ctx context.Context) error {
	objects, err := r.pullState(ctx)
	if err != nil {
		return err
	}
	for _, object := range objects {
		if address := formatAddress(object.Target, object.Deposed); r.approval.performed.contains(verbDestroy, address) {
			return r.stop("The state still contains %s.", address)
		}
	}
	r.printStatus("Done. The state contains none of the destroyed objects.")
	return nil
}

func (r *run) pullState(ctx context.Context) ([]*state.Object, error) {
	content, err := r.initial.PullState(ctx)
	if err != nil {
		return nil, err
	}
	return state.Parse(content)
}
