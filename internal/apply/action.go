package apply

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"willapply/internal/addr"
	"willapply/internal/change"
	"willapply/internal/plan"
	"willapply/internal/schema"
)

// action is one operation of a plan on one object.
type action struct {
	verb verb
	// address includes the key of a deposed object.
	address string
}

func (a action) String() string { return string(a.verb) + " " + a.address }

type verb string

const (
	verbCreate  verb = "create"
	verbUpdate  verb = "update"
	verbReplace verb = "replace"
	verbDestroy verb = "destroy"
	verbForget  verb = "forget"
	verbMove    verb = "move"
	verbImport  verb = "import"
)

// isWrite reports whether the verb gives an object its planned values.
func (v verb) isWrite() bool { return v == verbCreate || v == verbUpdate || v == verbReplace }

// The values of plan.Change.Actions for the two orders of a replacement.
const (
	destroyThenCreate = "delete,create"
	createThenDestroy = "create,delete"
)

// verbsByPlanActions maps plan.Change.Actions to verbs.
var verbsByPlanActions = map[string]verb{
	"create":          verbCreate,
	"update":          verbUpdate,
	"delete":          verbDestroy,
	"forget":          verbForget,
	destroyThenCreate: verbReplace,
	createThenDestroy: verbReplace,
	"forget,create":   verbReplace,
	"create,forget":   verbReplace,
}

var verbsByChangeAction = map[change.Action]verb{
	change.Create:  verbCreate,
	change.Update:  verbUpdate,
	change.Replace: verbReplace,
	change.Delete:  verbDestroy,
	change.Forget:  verbForget,
}

func formatAddress(target addr.Target, deposedKey string) string {
	if deposedKey != "" {
		return fmt.Sprintf("%s (deposed %s)", target, deposedKey)
	}
	return target.String()
}

// convertToAction returns the action of c. Its verb is empty if c changes no managed object.
func convertToAction(c *change.Change) action {
	a := action{address: formatAddress(c.Target, c.Deposed)}
	if c.Resource.Kind == schema.Managed {
		a.verb = verbsByChangeAction[c.Action]
	}
	return a
}

// actionSet maps actions to the planned changes that contain their values.
type actionSet map[action]*plan.Change

// collectActions returns the actions of p on managed objects.
func collectActions(p *plan.Plan) actionSet {
	actions := actionSet{}
	for _, c := range p.Changes {
		if c.Resource.Kind != schema.Managed {
			continue
		}
		address := formatAddress(c.Target, c.Deposed)
		if c.MovedFrom != "" {
			actions[action{verbMove, address}] = &c
		}
		if c.Importing != nil {
			actions[action{verbImport, address}] = &c
		}
		if c.Actions != "no-op" {
			actions[action{cmp.Or(verbsByPlanActions[c.Actions], verb(c.Actions)), address}] = &c
		}
	}
	return actions
}

func (s actionSet) contains(v verb, address string) bool { return s[action{v, address}] != nil }

// findWrite returns the change that creates, updates or replaces the object at address, or nil.
func (s actionSet) findWrite(address string) *plan.Change {
	return cmp.Or(s[action{verbCreate, address}], s[action{verbUpdate, address}], s[action{verbReplace, address}])
}

func (s actionSet) containsVerb(v verb) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(s)), func(a action) bool { return a.verb == v })
}

// listSorted returns the actions ordered by address.
func (s actionSet) listSorted() []action {
	return slices.SortedFunc(maps.Keys(s), func(a, b action) int {
		return cmp.Or(cmp.Compare(a.address, b.address), cmp.Compare(a.verb, b.verb))
	})
}

// findMatch returns the action of s that equals a, or the replacement of which a is one half.
func (s actionSet) findMatch(a action) (action, bool) {
	if s[a] != nil {
		return a, true
	}
	replacement := action{verbReplace, a.address}
	if s[replacement] == nil {
		return action{}, false
	}
	destroysPriorObject := strings.Contains(s[replacement].Actions, "delete")
	return replacement, a.verb == verbCreate || a.verb == verbDestroy && destroysPriorObject
}

// subtract returns the actions of s that remain after performed. Destroying a replaced object leaves its creation.
func (s actionSet) subtract(performed actionSet) actionSet {
	remaining := maps.Clone(s)
	for a := range performed {
		match, ok := s.findMatch(a)
		if !ok {
			continue
		}
		delete(remaining, match)
		if match.verb == verbReplace && a.verb == verbDestroy && !performed.contains(verbCreate, a.address) {
			remaining[action{verbCreate, a.address}] = s[match]
		}
	}
	return remaining
}

// describeMismatch explains why s does not cover a with the values of planned. It returns "" if s covers it.
// It names attributes and never their values, which may be secret.
func (s actionSet) describeMismatch(a action, planned *plan.Change) string {
	match, ok := s.findMatch(a)
	if !ok {
		return "not in the approved plan"
	}
	reference := s[match]
	isSameObject := planned.HasSamePriorObject(reference)
	switch a.verb {
	case verbMove:
		isSameObject = isSameObject && planned.MovedFrom == reference.MovedFrom
	case verbImport:
		isSameObject = slices.Equal(planned.Importing, reference.Importing)
	}
	if !isSameObject {
		return "a different object than in the approved plan"
	}
	if !a.verb.isWrite() {
		return ""
	}
	if paths := planned.FindDifferences(reference); len(paths) > 0 {
		return "different values than in the approved plan for " + strings.Join(paths, ", ")
	}
	return ""
}

// formatActions lists actions on separate, indented lines.
func formatActions(actions []action) string {
	var text strings.Builder
	for _, a := range actions {
		fmt.Fprintf(&text, "\n   %-8s %s", a.verb, a.address)
	}
	return text.String()
}
