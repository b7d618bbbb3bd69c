package apply

import (
	"bytes"
	"context"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"willapply/internal/engine"
	"willapply/internal/explain"
	"willapply/internal/report"
	"willapply/internal/schema"
	"willapply/internal/state"
)

// reportFailure explains err and reports what the run has changed. It returns ErrStopped if that output
// is sufficient, and otherwise err, which may be nil.
func (r *run) reportFailure(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	isInterrupted := ctx.Err() != nil
	_, isEngineError := errors.AsType[*engine.CommandError](err)
	if isEngineError && !isInterrupted {
		r.printDiagnoses(err)
	}
	switch {
	case r.hasModifiedState && !r.hasAppliedAllStages:
		r.printProgress(context.WithoutCancel(ctx))
	case isInterrupted:
		return r.stop("Interrupted.")
	}
	if isEngineError || isInterrupted {
		return ErrStopped
	}
	return err
}

// printDiagnoses explains the engine's errors that match a signature. The engine has already printed all of them.
func (r *run) printDiagnoses(err error) {
	log := parseEngineErrors(err)
	log.IsTofu = r.initial.Root.Engine.Product == engine.OpenTofu
	diagnoses := slices.DeleteFunc(explain.DiagnoseLog(log), func(d explain.Diagnosis) bool { return d.Name == "" })
	if len(diagnoses) == 0 {
		return
	}
	explain.AttachFindings(diagnoses, r.initial)
	r.printStatus("Diagnosis of the engine's errors:\n")
	_ = report.WriteDiagnoses(r.Stdout, diagnoses, r.initial.Files, r.UseColor)
}

// printProgress lists the approved actions that were and were not completed, and the command that undoes the creates.
func (r *run) printProgress(ctx context.Context) {
	var text strings.Builder
	text.WriteString("The run stopped halfway. Run the same command again to continue.")
	if r.unfinishedStage != nil && r.unfinishedStage.failureRisk != "" {
		fmt.Fprintf(&text, "\nThe stage may have failed because %s. In that case it will fail again: "+
			"split the change and apply each part separately.", r.unfinishedStage.failureRisk)
	}
	appendSection := func(heading string, actions actionSet) {
		if len(actions) > 0 {
			text.WriteString("\n" + heading + formatActions(actions.listSorted()))
		}
	}

	// After an input change, the engine might read the state of another workspace or backend.
	var objects objectIndex
	if r.inputs.describeChange() == "" {
		current, err := r.pullState(ctx)
		if err != nil {
			text.WriteString("\nThe state could not be read: " + err.Error())
		} else {
			objects = indexObjects(current)
			r.approval.consume(r.findCompletedActions(objects))
		}
	}
	appendSection("Completed:", r.approval.performed)
	appendSection("Approved, but not confirmed as completed:", r.approval.pending)
	if objects != nil {
		text.WriteString(r.describeUndo(objects))
	}
	r.printStatus("%s", text.String())
}

// objectIndex contains the managed objects of a state by address.
type objectIndex map[string]*state.Object

func indexObjects(objects []*state.Object) objectIndex {
	index := objectIndex{}
	for _, object := range objects {
		if object.Resource.Kind == schema.Managed {
			index[formatAddress(object.Target, object.Deposed)] = object
		}
	}
	return index
}

// findCompletedActions returns the actions of the unfinished stage whose result is in current, the state after it.
func (r *run) findCompletedActions(current objectIndex) actionSet {
	if r.unfinishedStage == nil {
		return nil
	}
	initial := indexObjects(r.initial.Objects)
	hasNewDeposed := map[string]bool{}
	for address, object := range current {
		if object.Deposed != "" && initial[address] == nil {
			hasNewDeposed[object.String()] = true
		}
	}

	completed := maps.Clone(r.unfinishedStage.actions)
	for a, planned := range r.unfinishedStage.actions {
		before := initial[a.address]
		if planned.MovedFrom != "" {
			before = initial[planned.MovedFrom]
		}
		after := current[a.address]
		isIntact := after != nil && !after.Tainted
		isChanged := isIntact && (before == nil || hasChangedAttribute(before, after, planned.ListChangedAttributes()))

		var isCompleted bool
		switch a.verb {
		case verbDestroy, verbForget:
			isCompleted = after == nil
		case verbMove, verbImport:
			isCompleted = after != nil
		case verbCreate:
			isCompleted = isIntact
		case verbUpdate:
			isCompleted = isChanged
		case verbReplace:
			isCompleted = isChanged && !hasNewDeposed[a.address]
			if after == nil && current[planned.MovedFrom] == nil {
				completed[action{verbDestroy, a.address}] = planned
			}
		}
		if !isCompleted {
			delete(completed, a)
		}
	}
	return completed
}

func hasChangedAttribute(before, after *state.Object, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return !bytes.Equal(canonicalize(before.Attributes()[name]), canonicalize(after.Attributes()[name]))
	})
}

// canonicalize returns a copy of value without insignificant differences, such as indentation.
func canonicalize(value jsontext.Value) jsontext.Value {
	value = value.Clone()
	_ = value.Canonicalize() // An absent value stays empty.
	return value
}
