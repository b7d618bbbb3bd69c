package apply

import (
	"maps"
	"slices"

	"willapply/internal/plan"
)

// approval records what the user has approved and what the run has performed. Performing an action consumes it.
type approval struct {
	isGiven bool
	// pending are the approved actions that have not been performed, with their approved values.
	pending actionSet
	// performed are the actions of the stages that have been applied.
	performed actionSet
	// repeats are the changes that the final stage may make a second time.
	repeats []repeat
	// isOpenEnded is true if the approved schedule stated that its final stage could not be planned yet.
	isOpenEnded bool
	// confirmedHazards are the hazards that the user has accepted.
	confirmedHazards map[hazard]bool
}

// deviation is an action that the approval does not cover.
type deviation struct {
	action
	reason string
	// isRepeat is true if an earlier stage has already written the object.
	isRepeat bool
}

func newApproval() approval {
	return approval{pending: actionSet{}, performed: actionSet{}, confirmedHazards: map[hazard]bool{}}
}

// add approves s. Its actions supersede the pending actions on the same objects.
func (a *approval) add(s *schedule) {
	addresses := map[string]bool{}
	for approved := range s.actions {
		addresses[approved.address] = true
	}
	maps.DeleteFunc(a.pending, func(pending action, _ *plan.Change) bool { return addresses[pending.address] })
	maps.Copy(a.pending, s.actions)
	a.repeats = append(a.repeats, s.repeats...)
	a.isGiven = true
	a.isOpenEnded = s.isOpenEnded()
}

// consume records that actions have been performed.
func (a *approval) consume(actions actionSet) {
	a.pending = a.pending.subtract(actions)
	maps.Copy(a.performed, actions)
}

// consumeSatisfied removes the pending actions whose result already exists according to p, a plan of all remaining
// changes. The engine skips such actions in a single run too: an update whose unknown values turn out to be
// unchanged, and the destruction of an object that no longer exists.
func (a *approval) consumeSatisfied(p *plan.Plan) {
	changes := map[string]*plan.Change{}
	for _, c := range p.Changes {
		changes[formatAddress(c.Target, c.Deposed)] = &c
	}
	maps.DeleteFunc(a.pending, func(pending action, approved *plan.Change) bool {
		current := changes[pending.address]
		switch pending.verb {
		case verbDestroy, verbForget:
			return current == nil
		case verbMove:
			return current == nil || current.MovedFrom == ""
		case verbUpdate:
			return current != nil && current.Actions == "no-op" && len(current.FindDifferences(approved)) == 0
		}
		return false
	})
}

// findDeviations returns the actions that the pending actions do not cover.
func (a *approval) findDeviations(actions actionSet) []deviation {
	var deviations []deviation
	for _, planned := range actions.listSorted() {
		reason := a.pending.describeMismatch(planned, actions[planned])
		if reason == "" || a.isApprovedRepeat(planned, actions[planned]) {
			continue
		}
		isRepeat := a.isRepeat(planned)
		if isRepeat {
			reason = "an earlier stage has already applied this object"
		}
		deviations = append(deviations, deviation{action: planned, reason: reason, isRepeat: isRepeat})
	}
	return deviations
}

// isRepeat reports whether planned changes an object that an earlier stage has written.
func (a *approval) isRepeat(planned action) bool {
	return a.performed.findWrite(planned.address) != nil
}

// isApprovedRepeat reports whether planned is an approved repeat, with values that its first write allows.
func (a *approval) isApprovedRepeat(planned action, values *plan.Change) bool {
	first := a.performed.findWrite(planned.address)
	return first != nil && len(values.FindDifferences(first)) == 0 && slices.ContainsFunc(a.repeats, func(r repeat) bool {
		return r.action == planned || r.address == planned.address && planned.verb == verbUpdate
	})
}

// permitsUnattended reports whether --auto-approve extends to deviations.
// It does for the first changes of a final stage that the approved schedule could not plan.
func (a *approval) permitsUnattended(deviations []deviation) bool {
	return a.isOpenEnded && !slices.ContainsFunc(deviations, func(d deviation) bool {
		isFirstUpdate := d.verb == verbUpdate && a.performed.contains(verbCreate, d.address)
		return d.isRepeat && !isFirstUpdate
	})
}

// isConfirmed reports whether the user has accepted all hazards of s.
func (a *approval) isConfirmed(s *stage) bool {
	return !slices.ContainsFunc(s.hazards, func(h hazard) bool { return !a.confirmedHazards[h] })
}

func (a *approval) confirmHazards(s *stage) {
	for _, h := range s.hazards {
		a.confirmedHazards[h] = true
	}
}
